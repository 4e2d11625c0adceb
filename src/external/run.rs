//! Runs a program in a scratch directory: no shell, no terminal, none of the user's keys, and not
//! for ever.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::Cancelled;
use crate::error::{At, Error, Result};
use crate::secret::{Masked, scrub};
use crate::{error, t, text};

/// What programs need to find themselves, their fonts and a display.
const KEPT_VARIABLES: [&str; 13] = [
    "PATH",
    "HOME",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "XDG_CACHE_HOME",
    "XDG_DATA_HOME",
    "FONTCONFIG_PATH",
    "FONTCONFIG_FILE",
];
/// TeX reads and writes only in its own trees and here.
const SET_VARIABLES: [(&str, &str); 3] =
    [("openin_any", "p"), ("openout_any", "p"), ("NO_COLOR", "1")];
const LOG: &str = "program.log";
const LOG_BYTES: u64 = 64 << 10;
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// For closing a browser, which is in a process group of its own.
const TIME_TO_LEAVE: Duration = Duration::from_secs(2);
const MOST_OUTPUT_BYTES: u64 = 50 << 20;

/// A private directory, removed when this is dropped.
pub struct Scratch<'a> {
    dir: tempfile::TempDir,
    /// For each program.
    patience: Duration,
    cancelled: Cancelled<'a>,
    /// The program that ran last, whose output is being read.
    last: String,
}

impl<'a> Scratch<'a> {
    pub fn new(patience: Duration, cancelled: Cancelled<'a>) -> Result<Self> {
        let dir =
            crate::os::private_dir().prefix("dsh-notes-").tempdir().at(&std::env::temp_dir())?;
        Ok(Self { dir, patience, cancelled, last: String::new() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        fs::write(self.path(name), bytes).at(&self.path(name))
    }

    pub fn run(&mut self, program: &Path, args: &[impl AsRef<OsStr>]) -> Result<()> {
        self.last = program.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let log = File::create(self.path(LOG)).at(&self.path(LOG))?;
        let kept = KEPT_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(&self.dir)
            .env_clear()
            .envs(kept)
            .envs(SET_VARIABLES)
            .env("TMPDIR", self.dir.path());
        command.stdin(Stdio::null()).stderr(log.try_clone().at(&self.path(LOG))?).stdout(log);
        crate::os::ending_with_us(crate::os::in_own_session(&mut command));
        let failed = |cause: &dyn std::fmt::Display| {
            error!(ProgramFailed, program = self.last, cause = cause)
        };
        let mut child = Group(command.spawn().map_err(|cause| failed(&cause))?);
        let started = Instant::now();
        loop {
            match child.0.try_wait().map_err(|cause| failed(&cause))? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => return Err(failed(&format!("{status}{}", self.complaint()))),
                None if (self.cancelled)() => {
                    return Err(error!(ProgramCancelled, program = self.last));
                }
                None if started.elapsed() > self.patience => {
                    return Err(error!(
                        ProgramTimeout,
                        program = self.last,
                        seconds = self.patience.as_secs()
                    ));
                }
                None => std::thread::sleep(LOOK_EVERY),
            }
        }
    }

    /// The end of what the last program printed.
    pub fn log(&self) -> Masked {
        let mut end = Vec::new();
        let _ = File::open(self.path(LOG)).and_then(|mut log| {
            log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(LOG_BYTES)))?;
            log.take(LOG_BYTES).read_to_end(&mut end)
        });
        scrub(String::from_utf8_lossy(&end))
    }

    /// The first lines of that which name an error, or else its last.
    pub fn complaint(&self) -> String {
        let lines: Vec<_> =
            self.log().lines().map(text::one_line).filter(|line| !line.is_empty()).collect();
        let first = lines
            .iter()
            .position(|line| line.starts_with('!') || line.to_lowercase().contains("error"));
        let shown = lines.iter().skip(first.unwrap_or(lines.len().saturating_sub(3))).take(3);
        shown.map(|line| format!("\n  {}", text::clip(line, 200))).collect()
    }

    pub fn bad_output(&self, cause: impl std::fmt::Display) -> Error {
        error!(ProgramOutput, program = self.last, cause = cause)
    }

    /// A file that the program should have written, if it is a plain file that passes `is_whole`.
    pub fn output(&self, name: &str, is_whole: impl FnOnce(&[u8]) -> bool) -> Result<Vec<u8>> {
        let path = self.path(name);
        match path.symlink_metadata().ok().filter(fs::Metadata::is_file).map(|about| about.len()) {
            None => Err(self.bad_output(format!(
                "{}{}",
                t!("output-absent", file = name),
                self.complaint()
            ))),
            Some(bytes) if bytes > MOST_OUTPUT_BYTES => {
                Err(self.bad_output(t!("output-large", file = name)))
            }
            Some(_) => Some(fs::read(&path).at(&path)?)
                .filter(|bytes| is_whole(bytes))
                .ok_or_else(|| self.bad_output(t!("output-wrong", file = name))),
        }
    }
}

/// Ends a program, and whatever it started, when it is dropped.
struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        let (group, asked) = (self.0.id(), Instant::now());
        if crate::os::stop_group(group, crate::os::Stop::Terminate) {
            while matches!(self.0.try_wait(), Ok(None)) && asked.elapsed() < TIME_TO_LEAVE {
                std::thread::sleep(LOOK_EVERY);
            }
            crate::os::stop_group(group, crate::os::Stop::Kill);
        }
        let _ = self.0.wait();
    }
}
