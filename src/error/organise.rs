//! Errors of folders, tags, the trash, the board and clean-up.

kinds! {
    BadFolderName "bad-folder-name",
    FolderExists "folder-exists",
    FolderCycle "folder-cycle",
    FoldersMoved "folders-moved",
    FolderAmbiguous "folder-ambiguous",
    NoTag "no-tag",
    NotTrashed "not-trashed",
    NotConfirmed "not-confirmed",
    MergeTooFew "merge-too-few",
    MergeTwice "merge-twice",
    MergeSystem "merge-system",
    NoMerge "no-merge",
    BoardFileExists "board-file-exists",
}
