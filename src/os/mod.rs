//! Everything that differs between operating systems. `unix` documents each item.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// What a file's inode says about it.
#[derive(Clone, Copy)]
pub struct Stat {
    pub size: u64,
    pub modified_ms: i64,
    /// When the inode last changed, in nanoseconds. Unlike the modification time, no program can set it.
    pub changed_ns: i64,
    pub inode: u64,
    pub regular: bool,
    pub symlink: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// As Ctrl+C does.
    Interrupt,
    Terminate,
    Kill,
}

/// Is set by the first signal to stop, so that work can end in good order. A second ends the program.
pub fn stop_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in STOP_SIGNALS {
        let _ = signal_hook::flag::register_conditional_default(signal, flag.clone());
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
    flag
}
