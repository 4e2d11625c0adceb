//! Runs the real binary for a made-up user, as a command or in a pseudo-terminal.
#![allow(dead_code, reason = "each test binary uses a part of this")]

mod pty;
pub mod server;
mod shorthands;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant, SystemTime};

#[allow(unused_imports, reason = "each test binary uses a part of this")]
pub use {
    pty::{Pty, command, find, keys, mouse},
    shorthands::{assert_has, assert_lacks},
};

pub const BIN: &str = env!("CARGO_BIN_EXE_dsh-notes");

/// A home directory of its own, with a project directory to work in.
pub struct Sandbox {
    _dir: tempfile::TempDir,
    pub home: PathBuf,
    /// `~/.dsh/notes`, which does not exist at first.
    pub store: PathBuf,
    /// `~/project`, the working directory.
    pub project: PathBuf,
    /// The whole environment of what is started.
    pub env: BTreeMap<String, OsString>,
}

impl Sandbox {
    pub fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let home = dir.path().canonicalize().unwrap();
        let project = home.join("project");
        fs::create_dir(&project).unwrap();
        let env = [
            ("HOME", home.clone().into()),
            ("PATH", std::env::var_os("PATH").unwrap()),
            ("LANG", "C.UTF-8".into()),
            ("TERM", "xterm-256color".into()),
        ];
        let env = env.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Self { _dir: dir, store: home.join(".dsh/notes"), home, project, env }
    }

    /// With a copy of the store in `tests/fixtures/plugin-store`.
    pub fn with_sample() -> Self {
        Self::with_store("plugin-store")
    }

    pub fn with_store(fixture: &str) -> Self {
        let sandbox = Self::new();
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture);
        for (path, (bytes, _)) in snapshot(&sample) {
            sandbox.write(path.to_str().unwrap(), bytes);
        }
        sandbox
    }

    pub fn set_env(&mut self, name: &str, value: impl Into<OsString>) {
        self.env.insert(name.to_owned(), value.into());
    }

    /// Any program, in this user's environment and project directory.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.env).current_dir(&self.project).stdin(Stdio::null());
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(BIN);
        command.args(args);
        command
    }

    pub fn pipe(&self, args: &[&str], input: impl AsRef<[u8]>) -> Output {
        let mut child = self
            .command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The command may refuse the input before it has read all of it.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap()
    }

    /// Runs a command that must succeed, and returns its stdout without the last line end.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        stdout(self.command(args).output().unwrap())
    }

    /// Runs a command that must exit with 1, and returns its stderr.
    #[track_caller]
    pub fn fails(&self, args: &[&str]) -> String {
        stderr(self.command(args).output().unwrap())
    }

    #[track_caller]
    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.ok(&[args, &["--json"]].concat())).unwrap()
    }

    /// One call as the DSH bridge makes it.
    pub fn bridge(&self, verb: &str, request: serde_json::Value) -> serde_json::Value {
        serde_json::from_str(&stdout(self.pipe(&["bridge", verb], format!("{request}\n")))).unwrap()
    }

    /// Writes a file in the store.
    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let path = self.store.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// The text of a note's file.
    pub fn note(&self, id: &str) -> String {
        fs::read_to_string(self.store.join(format!("{id}.md"))).unwrap()
    }

    /// Starts the app, without waiting for it to draw.
    pub fn tui(&self, args: &[&str], columns: u16, rows: u16) -> Pty {
        Pty::spawn(self, BIN, &[&["tui"], args].concat(), columns, rows)
    }
}

#[track_caller]
pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end_matches('\n').to_owned()
}

#[track_caller]
pub fn stderr(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// Every file under `root`, with its bytes and modification time.
pub fn snapshot(root: &Path) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
    let file = |path: PathBuf| {
        let content = (fs::read(&path).ok()?, path.metadata().ok()?.modified().unwrap());
        Some((path.strip_prefix(root).unwrap().to_owned(), content))
    };
    let entries = walkdir::WalkDir::new(root).follow_links(true).into_iter().flatten();
    entries.filter_map(|entry| file(entry.into_path())).collect()
}

/// Polls until `test` holds. False if it has not after 30 seconds.
pub fn eventually(mut test: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !test() {
        if started.elapsed() > Duration::from_secs(30) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}
