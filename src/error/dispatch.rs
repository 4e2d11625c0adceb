//! Errors of dispatches and schedules.

kinds! {}
