//! Errors of folders, tags, the trash, the board and clean-up.

kinds! {
    BadFolderName "bad-folder-name",
    FolderExists "folder-exists",
    FolderCycle "folder-cycle",
    FoldersMoved "folders-moved",
}
