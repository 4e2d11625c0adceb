//! Errors of folders, tags, the trash, the board and clean-up.

kinds! {}
