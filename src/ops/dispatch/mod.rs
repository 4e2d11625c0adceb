//! Operations on dispatches and schedules.
