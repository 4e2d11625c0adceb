//! Windows, with the standard library alone. Where it has no counterpart, a call fails or does
//! nothing, as it does on a Unix file system without it; `docs/install.md` lists what that costs.

use std::fs::{DirBuilder, DirEntry, File, Metadata, OpenOptions};
use std::io;
/// Never connected: DSH would listen on a named pipe here.
pub use std::net::TcpStream as Socket;
pub use std::os::windows::fs::symlink_dir as link_dir;
use std::os::windows::fs::{FileExt as _, MetadataExt};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::UNIX_EPOCH;

use signal_hook::consts::{SIGINT, SIGTERM};

use super::{Stat, Stop};

pub const STOP_SIGNALS: &[i32] = &[SIGINT, SIGTERM];
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub trait FileExt {
    fn read_exact_at(&self, bytes: &mut [u8], at: u64) -> io::Result<()>;
    fn write_all_at(&self, bytes: &[u8], at: u64) -> io::Result<()>;
}

/// On a file, a call is short only at its end or on a full disk.
impl FileExt for File {
    fn read_exact_at(&self, bytes: &mut [u8], at: u64) -> io::Result<()> {
        let whole = self.seek_read(bytes, at)? == bytes.len();
        whole.then_some(()).ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    fn write_all_at(&self, bytes: &[u8], at: u64) -> io::Result<()> {
        let whole = self.seek_write(bytes, at)? == bytes.len();
        whole.then_some(()).ok_or(io::ErrorKind::WriteZero.into())
    }
}

pub struct Dir(PathBuf);

impl Dir {
    pub fn open(path: &Path) -> io::Result<Self> {
        path.read_dir().map(|_| Self(path.to_owned()))
    }

    pub fn stat(&self, name: &str) -> io::Result<Stat> {
        let path = self.0.join(name);
        let (symlink, about) = (path.symlink_metadata()?.is_symlink(), path.metadata()?);
        let modified = about.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Ok(Stat {
            size: about.len(),
            modified_ms: modified.as_millis() as i64,
            changed_ns: modified.as_nanos() as i64,
            inode: about.creation_time(),
            regular: about.is_file(),
            symlink,
        })
    }

    pub fn dates_its_changes(&self) -> bool {
        false
    }

    pub fn file(&self, name: &str) -> io::Result<File> {
        File::open(self.0.join(name))
    }
}

pub fn inode(_: &DirEntry) -> u64 {
    0
}

// What is under the user's profile inherits its access list, which is private.

pub fn private_dir_builder() -> DirBuilder {
    DirBuilder::new()
}

pub fn private_file_options() -> OpenOptions {
    File::options()
}

pub fn private_dir() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

pub fn is_shared(_: &Metadata) -> bool {
    false
}

pub fn owner(_: &Metadata) -> u32 {
    0
}

pub fn copy_owner(_: &Metadata, _: &File) {}

pub fn is_program(about: &Metadata) -> bool {
    about.is_file()
}

pub fn connect(_: &Path) -> io::Result<Socket> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn sync_file_system(_: &Path) -> Option<io::Result<()>> {
    None
}

pub fn wait_for_writers(_: &File) {}

pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

pub fn in_own_session(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW)
}

pub fn ending_with_us(command: &mut Command) -> &mut Command {
    command
}

pub fn stop_group(leader: u32, _: Stop) -> bool {
    let mut kill = Command::new("taskkill");
    kill.args(["/T", "/F", "/PID", &leader.to_string()])
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    kill.status().is_ok_and(|status| status.success())
}

pub fn on_stop(_: impl Fn(Stop) + Send + 'static) -> io::Result<()> {
    Ok(())
}

pub fn feign_resize() {}

pub fn terminal_columns() -> Option<usize> {
    None
}

pub fn is_root() -> bool {
    false
}

pub fn take_lowest_priority() {}

pub fn announce_unread_keys() {}

pub fn give_back_large_blocks() {}

pub fn give_back_free_memory() {}

pub fn give_way_to_typing() {}
