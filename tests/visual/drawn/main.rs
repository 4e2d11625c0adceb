//! Checks by outside programs.
