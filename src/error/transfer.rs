//! Errors of import, export and sync.

kinds! {}
