//! Errors of sessions, quotes and the status note.

kinds! {}
