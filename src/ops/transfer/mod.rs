//! Operations on import, export and sync.

mod bulk;
