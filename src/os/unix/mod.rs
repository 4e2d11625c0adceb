//! Linux and macOS.

mod files;
mod processes;

pub use files::*;
pub use processes::*;
