//! A program in a real pseudo-terminal.
//!
//! Output is stamped with the time as it is read, and only then goes through the emulator. A
//! result is the stamp of the bytes that completed it, so emulating is no part of any timing.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};

use crate::lab::millis;

/// What is waited for in vain counts as taking this long.
pub const PATIENCE_MS: f64 = 30_000.0;
const ASLEEP_FOR: Duration = Duration::from_millis(40);
const SIZE: PtySize = PtySize { rows: 40, cols: 120, pixel_width: 1200, pixel_height: 800 };

/// Answers a program's questions as a plain terminal does, so that none waits for a time-out.
struct Keyboard(Box<dyn Write + Send>);

impl Keyboard {
    fn send(&mut self, bytes: &str) {
        self.0.write_all(bytes.as_bytes()).unwrap();
    }
}

impl vt100::Callbacks for Keyboard {
    fn unhandled_csi(
        &mut self,
        screen: &mut vt100::Screen,
        private: Option<u8>,
        _: Option<u8>,
        params: &[&[u16]],
        action: char,
    ) {
        let (row, column) = screen.cursor_position();
        match (private, params.first().map_or(0, |param| param[0]), action) {
            (None, 0, 'c') => self.send("\x1b[?62;22c"),
            (Some(b'>'), 0, 'c') => self.send("\x1b[>1;10;0c"),
            (None, 5, 'n') => self.send("\x1b[0n"),
            (None, 6, 'n') => self.send(&format!("\x1b[{};{}R", row + 1, column + 1)),
            (None, 16, 't') => self.send("\x1b[6;20;10t"),
            _ => {}
        }
    }

    fn unhandled_osc(&mut self, _: &mut vt100::Screen, params: &[&[u8]]) {
        match params {
            [b"10", b"?"] => self.send("\x1b]10;rgb:ffff/ffff/ffff\x1b\\"),
            [b"11", b"?"] => self.send("\x1b]11;rgb:0000/0000/0000\x1b\\"),
            _ => {}
        }
    }
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<(Instant, Vec<u8>)>,
    emulator: vt100::Parser<Keyboard>,
    /// When the program was started, or last given something to react to.
    since: Instant,
}

impl Terminal {
    pub fn start(command: &Command) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env_clear();
        command.get_envs().for_each(|(name, value)| builder.env(name, value.unwrap()));
        let pair = native_pty_system().openpty(SIZE).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send((Instant::now(), bytes[..count].to_vec()));
            }
        });
        let keyboard = Keyboard(pair.master.take_writer().unwrap());
        let (rows, columns) = (SIZE.rows.try_into().unwrap(), SIZE.cols.try_into().unwrap());
        let emulator = vt100::Parser::new_with_callbacks(rows, columns, 0, keyboard);
        let since = Instant::now();
        Self { child: pair.slave.spawn_command(builder).unwrap(), output, emulator, since }
    }

    pub fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    pub fn start_clock(&mut self) {
        self.since = Instant::now();
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.start_clock();
        self.emulator.callbacks_mut().send(keys);
        self
    }

    /// Shows the next piece of output, and returns when it was read.
    fn advance(&mut self, deadline: Instant) -> Option<Instant> {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok((stamp, bytes)) => {
                self.emulator.process(&bytes);
                Some(stamp)
            }
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                panic!("the program has ended:\n{}", self.text())
            }
        }
    }

    /// Milliseconds from the start, or the last key, until the screen passes `test`.
    pub fn until(&mut self, test: impl Fn(&str) -> bool) -> f64 {
        assert!(!test(&self.text()), "the screen is there before it was drawn:\n{}", self.text());
        let deadline = self.since + Duration::from_secs_f64(PATIENCE_MS / 1000.0);
        while let Some(stamp) = self.advance(deadline) {
            if test(&self.text()) {
                return millis(stamp - self.since);
            }
        }
        eprintln!("Gave up waiting on this screen:\n{}", self.text());
        PATIENCE_MS
    }

    pub fn until_shown(&mut self, text: &str) -> f64 {
        self.until(|screen| screen.contains(text))
    }

    /// Lets time pass, and returns how many times output came.
    pub fn rest(&mut self, ms: u64) -> u64 {
        let deadline = Instant::now() + Duration::from_millis(ms);
        std::iter::from_fn(|| self.advance(deadline)).count() as u64
    }

    /// Waits until the program has all but stopped using the processor.
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..100 {
            let before = self.ticks();
            self.rest(300);
            if self.ticks() <= before + 1 {
                break;
            }
        }
        self
    }

    /// Milliseconds from the last key to the last output before all threads have gone to sleep.
    pub fn until_idle(&mut self) -> f64 {
        let (mut drawn, mut busy) = (self.since, Instant::now());
        while busy.elapsed() < ASLEEP_FOR && millis(self.since.elapsed()) < PATIENCE_MS {
            let output = self.advance(Instant::now() + Duration::from_millis(2));
            drawn = output.unwrap_or(drawn);
            if output.is_some() || self.is_working() {
                busy = Instant::now();
            }
        }
        millis(drawn - self.since)
    }

    fn is_working(&self) -> bool {
        let threads = std::fs::read_dir(self.proc("task")).unwrap().flatten();
        let mut states = threads.flat_map(|it| std::fs::read_to_string(it.path().join("stat")));
        states.any(|stat| stat.rsplit_once(") ").is_some_and(|(_, it)| it.starts_with(['R', 'D'])))
    }

    fn proc(&self, file: &str) -> std::path::PathBuf {
        format!("/proc/{}/{file}", self.child.process_id().unwrap()).into()
    }

    fn ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(self.proc("stat")).unwrap();
        let user_and_system = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
        user_and_system.map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    pub fn resident_mebibytes(&self) -> f64 {
        status_field(&self.proc(""), "VmRSS:") as f64 / 1024.0
    }

    /// How often its threads have gone to sleep so far.
    pub fn sleeps(&self) -> u64 {
        let threads = std::fs::read_dir(self.proc("task")).unwrap();
        threads
            .map(|thread| status_field(&thread.unwrap().path(), "voluntary_ctxt_switches:"))
            .sum()
    }
}

fn status_field(task: &std::path::Path, name: &str) -> u64 {
    let status = std::fs::read_to_string(task.join("status")).unwrap();
    let value = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    value.split_whitespace().next().unwrap().parse().unwrap()
}

impl Drop for Terminal {
    /// A gentler signal would have the program finish its work during the next measurement.
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process};
        if let Some(pid) = self.child.process_id().and_then(|pid| Pid::from_raw(pid as i32)) {
            let _ = kill_process(pid, Signal::KILL);
        }
        let _ = self.child.wait();
    }
}
