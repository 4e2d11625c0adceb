//! Actions of import, export and sync.

use super::Action;

actions! {
    commands:
    Import "import", UndoImport "undo-import", Export "export", Sync "sync",
    SyncSettings "sync-settings", SyncReport "sync-report", UndoSync "undo-sync",
    Conflicts "conflicts";
    motions: ;
}
