//! Operations on import, export and sync.
