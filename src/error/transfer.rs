//! Errors of import, export and sync.

kinds! {
    UnknownSource "unknown-source",
    UnknownPlugin "unknown-plugin",
    UnclearDate "unclear-date",
    FileTooLarge "file-too-large",
    NothingToImport "nothing-to-import",
    HoldsNul "holds-nul",
    NoNotesThere "no-notes-there",
    NoTransfer "no-transfer",
    NothingToExport "nothing-to-export",
    ExportExists "export-exists",
    ExportNotEmpty "export-not-empty",
    NoGit "no-git",
    Git "git",
    NoRemote "no-remote",
    BadRemote "bad-remote",
    SyncRunning "sync-running",
    SyncRemovesMany "sync-removes-many",
    NotPushed "not-pushed",
    NoConflict "no-conflict",
}
