//! The editor against outside references: real Vim and the CommonMark examples.

mod commonmark;
mod keys;
mod real_vim;
mod vim;
