//! Errors of dispatches and schedules.

kinds! {
    DshDown "dsh-down",
    DshSilent "dsh-silent",
    DshRefused "dsh-refused",
}
