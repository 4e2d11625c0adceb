//! Operations on sessions, quotes and the status note.
