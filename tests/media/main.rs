//! Images, the clipboard and code colours, with real files, a real pty and a real X server.

#[path = "../common/mod.rs"]
mod common;

mod attach;
mod clipboard;
mod images;
mod opening;
mod prune;
mod rich_text;
mod screen;
