//! The system calls that the standard library lacks.

use std::fs::{DirBuilder, File, Metadata};
use std::io;
use std::os::unix::fs::{DirBuilderExt, DirEntryExt, MetadataExt};
use std::path::Path;

use rustix::fs::{AtFlags, FileType, Mode, OFlags};

pub fn private_dir_builder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(0o700);
    builder
}

/// Whether other users may look into it.
pub fn is_shared(about: &Metadata) -> bool {
    about.mode() & 0o044 != 0
}

/// Only root may give a file away, and only root needs to.
pub fn copy_owner(from: &Metadata, to: &File) {
    let _ = std::os::unix::fs::fchown(to, Some(from.uid()), Some(from.gid()));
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

/// Swaps two names in one step. Not every file system can.
pub fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

/// Waits, for a second at most, until no process has `file` open for writing.
#[cfg(target_os = "linux")]
pub fn wait_for_writers(file: &File) {
    use std::os::fd::AsRawFd;
    const F_SETSIG: libc::c_int = 10;
    // SAFETY: these commands take an integer and touch no memory, and the descriptor is open.
    let control =
        |command, value: libc::c_int| unsafe { libc::fcntl(file.as_raw_fd(), command, value) };
    // A broken lease raises SIGIO, which kills; SIGURG is ignored.
    control(F_SETSIG, libc::SIGURG);
    for _ in 0..1000 {
        // The kernel refuses a read lease exactly while someone can write.
        if control(libc::F_SETLEASE, libc::F_RDLCK) == 0 {
            control(libc::F_SETLEASE, libc::F_UNLCK);
            return;
        }
        if io::Error::last_os_error().kind() != io::ErrorKind::WouldBlock {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

#[cfg(not(target_os = "linux"))]
pub fn wait_for_writers(_: &File) {}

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

/// An open directory. Looking a name up in it spares the kernel the walk down its path.
pub struct Dir(File);

impl Dir {
    pub fn open(path: &Path) -> io::Result<Self> {
        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
        Ok(Self(rustix::fs::open(path, flags, Mode::empty())?.into()))
    }

    /// Describes what `name` leads to.
    #[allow(clippy::unnecessary_cast, reason = "the field types differ between systems")]
    pub fn stat(&self, name: &str) -> io::Result<Stat> {
        let mut stat = rustix::fs::statat(&self.0, name, AtFlags::SYMLINK_NOFOLLOW)?;
        let symlink = FileType::from_raw_mode(stat.st_mode) == FileType::Symlink;
        if symlink {
            let dangling = |_| io::Error::other("broken symbolic link");
            stat = rustix::fs::statat(&self.0, name, AtFlags::empty()).map_err(dangling)?;
        }
        Ok(Stat {
            size: stat.st_size as u64,
            modified_ms: (stat.st_mtime as i64).saturating_mul(1000)
                + stat.st_mtime_nsec as i64 / 1_000_000,
            changed_ns: (stat.st_ctime as i64).saturating_mul(1_000_000_000)
                + stat.st_ctime_nsec as i64,
            inode: stat.st_ino as u64,
            regular: FileType::from_raw_mode(stat.st_mode) == FileType::RegularFile,
            symlink,
        })
    }

    /// Whether adding or removing a name is known to change the directory's own times. Network
    /// and foreign file systems make no such promise.
    pub fn dates_its_changes(&self) -> bool {
        // ext4, btrfs, xfs, zfs, f2fs, tmpfs, overlayfs
        const LOCAL: [u32; 7] =
            [0xef53, 0x9123_683e, 0x5846_5342, 0x2fc1_2fc1, 0xf2f5_2010, 0x0102_1994, 0x794c_7630];
        cfg!(target_os = "linux")
            && rustix::fs::fstatfs(&self.0).is_ok_and(|fs| LOCAL.contains(&(fs.f_type as u32)))
    }

    /// Opens `name` for reading, without blocking if it has turned into a pipe.
    pub fn file(&self, name: &str) -> io::Result<File> {
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        Ok(rustix::fs::openat(&self.0, name, flags, Mode::empty())?.into())
    }
}

pub fn inode(entry: &std::fs::DirEntry) -> u64 {
    entry.ino()
}
