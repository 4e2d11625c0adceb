//! Actions of dispatches and schedules.

use super::Action;

actions! {
    commands: Dispatch "dispatch", Tasks "tasks", Schedule "schedule", PauseSchedule "pause-schedule",
    ClearSchedule "clear-schedule", MarkDone "mark-done", CancelDispatch "cancel-dispatch",
    RunLog "run-log";
    motions: ReadReply "read-reply", TaskSession "task-session", RunAnyway "run-anyway",
    DismissReminder "dismiss-reminder", TakeOver "take-over";
}
