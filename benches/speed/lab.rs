//! A made-up user in whose home every program runs, and the way in which runs take turns.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A program that has used this much on one row takes no more turns in it.
const MOST_PER_ROW: Duration = Duration::from_secs(20);

/// The peers' settings. ekphos would otherwise go online, and greet, before it draws.
const SETTINGS: [(&str, &str); 3] = [
    (
        ".config/ekphos/config.toml",
        "[general]\ncheck_updates = false\nwelcome_shown = true\n\
         last_seen_changelog_version = \"0.60.20\"\n[editor]\nmode = \"standard\"\n",
    ),
    (".config/obsidian/obsidian.json", r#"{"vaults":{}}"#),
    ("rich/dsh-notes/config.toml", "rich = true\n"),
];

pub struct Lab {
    home: tempfile::TempDir,
    search_path: String,
    runs: usize,
}

impl Lab {
    pub fn new(peers: &Path, runs: usize) -> Self {
        let peers = std::path::absolute(peers).unwrap();
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers.sh");
        assert!(Command::new(script).arg(&peers).status().unwrap().success(), "a peer is missing");
        let lab = Self {
            // Not in the system's temporary folder, which is often memory and not a disk.
            home: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
            search_path: format!("{}/bin:{}", peers.display(), std::env::var("PATH").unwrap()),
            runs,
        };
        for (file, text) in SETTINGS {
            lab.write(file, text);
        }
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, file: &str, text: &str) -> PathBuf {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// A program by its full path, so that no search for it is timed.
    pub fn program(&self, name: impl AsRef<OsStr>) -> Command {
        let mut places =
            std::env::split_paths(&self.search_path).map(|dir| dir.join(name.as_ref()));
        let mut command = Command::new(places.find(|path| path.is_file()).unwrap());
        command.env_clear().current_dir(self.home.path()).stdin(Stdio::null());
        command.env("HOME", self.home.path()).env("PATH", &self.search_path);
        command.env("LANG", "C.UTF-8").env("TERM", "xterm-256color");
        command
    }

    pub fn ours(&self, store: &Path, args: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_dsh-notes"));
        command.env("DSH_NOTES_DIR", store).args(args);
        command
    }

    /// Gives each of `subjects` a turn in each round, so that a busy spell of the machine hits all
    /// alike. `turn` returns its timings; those of a first round that warms up are dropped.
    pub fn take_turns<S, T: IntoIterator<Item = f64>, const N: usize>(
        &self,
        mut subjects: [S; N],
        mut turn: impl FnMut(&mut S) -> T,
    ) -> [Timings; N] {
        let mut timings = [(); N].map(|()| Vec::new());
        let mut used = [Duration::ZERO; N];
        for round in 0..=self.runs {
            for at in (0..N).map(|at| (at + round) % N) {
                if used[at] < MOST_PER_ROW {
                    let started = Instant::now();
                    let taken = turn(&mut subjects[at]);
                    used[at] += started.elapsed();
                    if round > 0 || used[at] >= MOST_PER_ROW {
                        timings[at].extend(taken);
                    }
                }
            }
        }
        timings.map(Timings)
    }

    /// The median of each of several ways to be timed.
    pub fn medians<const N: usize>(&self, subjects: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
        self.take_turns(subjects, |subject| [subject()]).map(|timings| timings.percentile(50))
    }
}

/// In milliseconds.
pub struct Timings(Vec<f64>);

impl Timings {
    pub fn percentile(mut self, percent: usize) -> f64 {
        self.0.sort_by(f64::total_cmp);
        self.0[(self.0.len() * percent).div_ceil(100) - 1]
    }
}

pub fn millis(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

/// Times a command from start to exit. It must print `expected`: a quick wrong answer is no result.
pub fn time(command: &mut Command, expected: &str) -> f64 {
    let started = Instant::now();
    let output = command.output().unwrap();
    let taken = millis(started.elapsed());
    let right = String::from_utf8_lossy(&output.stdout).contains(expected);
    assert!(output.status.success() && right, "{command:?} did not print {expected}: {output:?}");
    taken
}
