//! Images, rich text, and the desktop's clipboard and viewers.

pub mod clipboard;
pub mod dropped;
pub mod html;
pub mod picture;
pub mod shrink;
pub mod vector;
pub mod viewer;
