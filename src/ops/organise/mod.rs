//! Operations on folders, tags, the trash, the board and clean-up.
