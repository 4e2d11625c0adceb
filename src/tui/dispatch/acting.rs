//! What can be done with a note's dispatches and schedule, from the task view or the palette.

use crate::error::Result;
use crate::ops::dispatch::TaskRow;
use crate::ops::{Changed, Notebook};
use crate::schedule::{Records, Schedule};
use crate::secret::Masked;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::Pager;
use crate::{error, t};

/// The commands that act on the open note.
pub const ON_A_NOTE: [Action; 7] = [
    Action::Dispatch,
    Action::Schedule,
    Action::PauseSchedule,
    Action::ClearSchedule,
    Action::MarkDone,
    Action::CancelDispatch,
    Action::RunLog,
];

impl App {
    /// Without a `task`, the note's latest is meant.
    pub(super) fn act_on_work(&mut self, action: Action, name: &str, task: Option<TaskRow>) {
        self.publish();
        let done = self.try_acting(action, name, task);
        self.report(done);
    }

    fn try_acting(&mut self, action: Action, name: &str, task: Option<TaskRow>) -> Result<()> {
        let (note, notes, catalog) =
            (self.notes.read(name)?, self.notes.clone(), self.catalog.clone());
        let lacking = match action {
            Action::PauseSchedule | Action::ClearSchedule
                if notes.schedule_row(&note).is_none() =>
            {
                Some(Action::Schedule)
            }
            Action::MarkDone | Action::CancelDispatch | Action::RunLog
                if Records::of(&note).is_ok_and(|all| all.iter().next().is_none())
                    && notes.run_log(&note).is_none() =>
            {
                Some(Action::Dispatch)
            }
            _ => None,
        };
        if let Some(first) = lacking {
            let (key, title) = (format!("lacks-{}", first.name()), note.masked_title());
            self.say(t!(&key, title = title, command = first.label()));
            return Ok(());
        }
        let wanted = name.to_owned();
        let task = move |notes: &Notebook| match &task {
            Some(task) => notes.task_of(&task.note, &task.id),
            None => notes.task(&catalog, &wanted),
        };
        match action {
            Action::Dispatch => self.choose_recipient(note),
            Action::Schedule => self.choose_scheduled_recipient(note),
            Action::PauseSchedule
                if Schedule::of(&note).is_some_and(|schedule| !schedule.is_on()) =>
            {
                self.rescheduled(notes.resume_schedule(name)?)
            }
            Action::PauseSchedule => self.rescheduled(notes.pause_schedule(name)?),
            Action::TakeOver => self.rescheduled(notes.resume_schedule(name)?),
            Action::ClearSchedule => self.rescheduled(notes.set_schedule(name, None)?),
            Action::RunAnyway => self.rescheduled(notes.run_anyway(name)?),
            Action::DismissReminder => self.rescheduled(notes.dismiss_reminder(name)?),
            Action::OpenNote => self.leave_for(name),
            Action::RunLog => self.leave_for(
                notes.run_log(&note).ok_or_else(|| error!(NoRunLog, note = name))?.name(),
            ),
            _ => self.jobs.then(
                move || {
                    let task = task(&notes)?;
                    match action {
                        Action::MarkDone => notes.mark_done(&task),
                        Action::CancelDispatch => notes.cancel_dispatch(&task).map(|()| task),
                        _ => Ok(task),
                    }
                },
                move |app, task| {
                    let Some(task) = app.report(task) else { return };
                    match action {
                        Action::MarkDone => app.say(t!("task-marked-done")),
                        Action::CancelDispatch => app.say(t!("task-cancelled")),
                        Action::TaskSession => app.open_transcript(&task.session_id),
                        _ => app.push(Pager::text(
                            task.title.clone(),
                            &task.summary(),
                            &Masked::join(&task.details(), "\n\n").for_people(),
                        )),
                    }
                },
            ),
        }
        Ok(())
    }

    fn leave_for(&mut self, name: &str) {
        self.changed(name);
        self.go_to(name);
        self.focus_editor();
        self.dispatch.leave_view = true;
    }

    pub(super) fn rescheduled(&mut self, changed: Changed) {
        self.changed(changed.note.name());
        self.undo.extend(changed.undo);
        self.dispatch.stale = true;
        self.say(
            self.notes
                .schedule_row(&changed.note)
                .map_or_else(|| t!("schedule-cleared"), |row| row.summary()),
        );
    }
}
