//! Files, their owners and their stamps.

use std::fs::{DirBuilder, File, Metadata, OpenOptions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, DirEntryExt, MetadataExt, OpenOptionsExt};
pub use std::os::unix::fs::{FileExt, symlink as link_dir};
pub use std::os::unix::net::UnixStream as Socket;
use std::path::Path;

use rustix::fs::{AtFlags, FileType, Mode, OFlags};

use crate::os::Stat;

pub fn private_dir_builder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(0o700);
    builder
}

pub fn private_file_options() -> OpenOptions {
    let mut options = File::options();
    options.mode(0o600);
    options
}

/// For a new directory that must be private from its first moment.
pub fn private_dir() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder
}

pub fn is_program(about: &Metadata) -> bool {
    about.is_file() && about.mode() & 0o111 != 0
}

pub fn owner(about: &Metadata) -> u32 {
    about.uid()
}

pub fn connect(socket: &Path) -> io::Result<Socket> {
    Socket::connect(socket)
}

/// Writes out everything on the file system of `path`. `None` where there is no such call.
#[cfg(target_os = "linux")]
pub fn sync_file_system(path: &Path) -> Option<io::Result<()>> {
    Some(File::open(path).and_then(|file| Ok(rustix::fs::syncfs(file)?)))
}

#[cfg(not(target_os = "linux"))]
pub fn sync_file_system(_: &Path) -> Option<io::Result<()>> {
    None
}

/// Whether other users may look into it.
pub fn is_shared(about: &Metadata) -> bool {
    about.mode() & 0o044 != 0
}

/// Only root may give a file away, and only root needs to.
pub fn copy_owner(from: &Metadata, to: &File) {
    let _ = std::os::unix::fs::fchown(to, Some(from.uid()), Some(from.gid()));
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
