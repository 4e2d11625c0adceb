//! Other processes, signals, and this process's share of the machine.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Pid, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};

use crate::os::Stop;

pub const STOP_SIGNALS: &[i32] = &[SIGINT, SIGTERM, SIGHUP];

/// Ctrl+C spares it, and [`stop_group`] reaches all that it starts.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Like [`in_own_group`], and it has no terminal to write over or to end with.
pub fn in_own_session(command: &mut Command) -> &mut Command {
    // SAFETY: `setsid` is one system call, which is safe between fork and exec.
    unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) }
}

/// On Linux it then cannot outlive us, even if we are killed.
pub fn ending_with_us(command: &mut Command) -> &mut Command {
    #[cfg(target_os = "linux")]
    // SAFETY: this is one system call, which is safe between fork and exec.
    unsafe {
        command
            .pre_exec(|| Ok(rustix::process::set_parent_process_death_signal(Some(Signal::TERM))?));
    }
    command
}

/// False if there is no such group.
pub fn stop_group(leader: u32, how: Stop) -> bool {
    let signal = match how {
        Stop::Interrupt => Signal::INT,
        Stop::Terminate => Signal::TERM,
        Stop::Kill => Signal::KILL,
    };
    // Group 1 would mean every process.
    let group = i32::try_from(leader).ok().filter(|&id| id > 1).and_then(Pid::from_raw);
    group.is_some_and(|group| rustix::process::kill_process_group(group, signal).is_ok())
}

/// Passes on each request to stop, from a thread of its own.
pub fn on_stop(heard: impl Fn(Stop) + Send + 'static) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            heard(if matches!(signal, SIGINT | SIGQUIT) {
                Stop::Interrupt
            } else {
                Stop::Terminate
            });
        }
    });
    Ok(())
}

/// Ends the wait of whoever reads the terminal.
pub fn feign_resize() {
    let _ = signal_hook::low_level::raise(SIGWINCH);
}

/// Has the kernel announce unread keys again, which setting the same modes does. Crossterm
/// overlooks a key that arrives together with a resize.
pub fn announce_unread_keys() {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    let _ =
        tcgetattr(io::stdout()).and_then(|it| tcsetattr(io::stdout(), OptionalActions::Now, &it));
}

pub fn terminal_columns() -> Option<usize> {
    rustix::termios::tcgetwinsize(io::stdout()).ok().map(|size| size.ws_col.into())
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

pub fn take_lowest_priority() {
    let _ = rustix::process::nice(19);
}

/// Keeps large blocks of memory apart, so that freeing one gives it back. Left to itself, glibc
/// learns to keep them, once for each thread that has searched a large store.
pub fn give_back_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes two integers, and only changes where later allocations are placed.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
    }
}

/// Returns freed memory that lies between blocks still in use.
pub fn give_back_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes an integer, locks the allocator, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Marks this thread, and those that it starts, as background work. Since Linux 6.12 a thread that
/// wakes up takes the core from one with a longer time slice, so a key never waits for a large save.
/// Unlike a lower priority, this leaves the work its full share of a busy machine.
pub fn give_way_to_typing() {
    #[cfg(target_os = "linux")]
    // SAFETY: zero is valid for every field, and both calls stay within the struct's size.
    unsafe {
        let mut attributes: libc::sched_attr = std::mem::zeroed();
        let size = size_of::<libc::sched_attr>();
        if libc::syscall(libc::SYS_sched_getattr, 0, &raw mut attributes, size, 0) == 0 {
            attributes.sched_runtime = 10_000_000;
            libc::syscall(libc::SYS_sched_setattr, 0, &raw const attributes, 0);
        }
    }
}
