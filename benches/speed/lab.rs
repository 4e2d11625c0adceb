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
    binary: PathBuf,
    runs: usize,
}

impl Lab {
    pub fn new(binary: &Path, peers: &Path, runs: usize) -> Self {
        let [binary, peers] = [binary, peers].map(|path| std::path::absolute(path).unwrap());
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers.sh");
        assert!(Command::new(script).arg(&peers).status().unwrap().success(), "a peer is missing");
        let search_path = format!("{}/bin:{}", peers.display(), std::env::var("PATH").unwrap());
        Self { home: Self::new_home(), search_path, binary, runs }
    }

    /// The same programs, in a home that nothing has used.
    pub fn another(&self) -> Self {
        let (search_path, binary) = (self.search_path.clone(), self.binary.clone());
        Self { home: Self::new_home(), search_path, binary, runs: self.runs }
    }

    fn new_home() -> tempfile::TempDir {
        // Not in the system's temporary folder, which is often memory and not a disk.
        let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        SETTINGS.iter().for_each(|(file, text)| write(&home.path().join(file), text));
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, file: &str, text: &str) -> PathBuf {
        let path = self.path(file);
        write(&path, text);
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
        let mut command = self.program(&self.binary);
        command.env("DSH_NOTES_DIR", store).args(args);
        command
    }

    /// Has these read from the disk again, as after starting the machine. The kernel maps a program
    /// in the pieces in which it has cached it, and those of a file that was just written are huge.
    pub fn forget_programs(&self) {
        for program in [self.binary.as_os_str(), "basalt".as_ref()] {
            let file = fs::File::open(self.program(program).get_program()).unwrap();
            file.sync_all().unwrap();
            rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed).unwrap();
        }
    }

    /// Gives each of `subjects` a turn in each round, so that a busy spell of the machine hits all
    /// alike. `turn` returns its timings; those of a first round that warms up are dropped.
    pub fn take_turns<S, T: IntoIterator<Item = f64>, const N: usize>(
        &self,
        subjects: [S; N],
        turn: impl FnMut(&mut S) -> T,
    ) -> [Timings; N] {
        self.take_many_turns(1, subjects, turn)
    }

    /// [`Lab::take_turns`] with `times` the rounds, and as many times the patience.
    pub fn take_many_turns<S, T: IntoIterator<Item = f64>, const N: usize>(
        &self,
        times: usize,
        mut subjects: [S; N],
        mut turn: impl FnMut(&mut S) -> T,
    ) -> [Timings; N] {
        let most = MOST_PER_ROW * times as u32;
        let mut timings = [(); N].map(|()| Vec::new());
        let mut used = [Duration::ZERO; N];
        for round in 0..=self.runs * times {
            for at in (0..N).map(|at| (at + round) % N) {
                if used[at] < most {
                    let started = Instant::now();
                    let taken = turn(&mut subjects[at]);
                    used[at] += started.elapsed();
                    if round > 0 || used[at] >= most {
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

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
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
