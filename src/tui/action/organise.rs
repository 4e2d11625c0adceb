//! Actions of folders, tags, the trash, the board and clean-up.

use super::Action;

actions! {
    commands:
    Menu "menu", Board "board", Suggest "suggest", TrashView "trash-view",
    TickNote "tick-note", TickRange "tick-range", TickAll "tick-all", Untick "untick",
    SetColor "set-color", Duplicate "duplicate", Hide "hide", Merge "merge",
    NewFolder "new-folder", FolderUp "folder-up", FolderDown "folder-down",
    FolderIn "folder-in", FolderOut "folder-out", ManageTags "manage-tags",
    Purge "purge", EmptyTrash "empty-trash", Archive "archive", UndoArchive "undo-archive",
    BoardColumns "board-columns", BoardColor "board-color", BoardExport "board-export";
    motions: ;
}
