//! A program in a real pseudo-terminal, with its screen as a terminal would show it.

use std::io::{Read, Write};
use std::os::fd::BorrowedFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{Sandbox, eventually};

/// The bytes that a plain terminal sends.
pub mod keys {
    pub const ALT_N: &str = "\x1bn";
    pub const ENTER: &str = "\r";
    pub const TAB: &str = "\t";
    pub const SHIFT_TAB: &str = "\x1b[Z";
    pub const BACKSPACE: &str = "\x7f";
    pub const ESC: &str = "\x1b";
    pub const UP: &str = "\x1b[A";
    pub const DOWN: &str = "\x1b[B";
    pub const RIGHT: &str = "\x1b[C";
    pub const LEFT: &str = "\x1b[D";
    pub const HOME: &str = "\x1b[H";
    pub const END: &str = "\x1b[F";
    pub const CTRL_END: &str = "\x1b[1;5F";
    pub const F1: &str = "\x1bOP";

    pub fn ctrl(letter: char) -> String {
        char::from(letter as u8 & 0x1f).to_string()
    }
}

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    /// The screen, and every byte that made it.
    seen: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    closing: Arc<AtomicBool>,
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, pixel_width: 0, pixel_height: 0 }
}

/// The emulator cannot be one cell wide or high, though the program's terminal can.
fn emulated(columns: u16, rows: u16) -> (std::num::NonZeroU16, std::num::NonZeroU16) {
    (rows.max(2).try_into().unwrap(), columns.max(2).try_into().unwrap())
}

impl Pty {
    pub fn spawn(sandbox: &Sandbox, program: &str, args: &[&str], columns: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.env_clear();
        sandbox.env.iter().for_each(|(name, value)| command.env(name, value));
        command.cwd(&sandbox.project);
        let child = pair.slave.spawn_command(command).unwrap();
        let (rows, columns) = emulated(columns, rows);
        let seen = Arc::new(Mutex::new((vt100::Parser::new(rows, columns, 0), Vec::new())));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), seen.clone());
        let closing = Arc::new(AtomicBool::new(false));
        let closed = closing.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = output.read(&mut bytes)
                && !closed.load(Ordering::Relaxed)
            {
                let mut seen = shared.lock().unwrap();
                seen.0.process(&bytes[..count]);
                seen.1.extend(&bytes[..count]);
            }
        });
        // SAFETY: the descriptor is open for as long as `pair.master` lives.
        let master = unsafe { BorrowedFd::borrow_raw(pair.master.as_raw_fd().unwrap()) };
        // The library's own writer types Enter and Ctrl+D as it is dropped.
        let input = Box::new(std::fs::File::from(master.try_clone_to_owned().unwrap()));
        Self { input, master: pair.master, child, seen, closing }
    }

    /// Sends bytes in one piece, and waits until the program has read them: keys that arrive
    /// together count as a paste, and Esc followed by a letter as Alt.
    pub fn send(&mut self, bytes: impl AsRef<str>) -> &mut Self {
        let drawn = self.output_len();
        self.input.write_all(bytes.as_ref().as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(2));
        eventually(|| self.unread().is_none_or(|bytes| bytes == 0));
        // A key that changes nothing draws nothing.
        for _ in 0..100 {
            std::thread::sleep(Duration::from_millis(3));
            if self.output_len() > drawn {
                break;
            }
        }
        self
    }

    fn unread(&mut self) -> Option<u64> {
        use rustix::fs::{Mode, OFlags, open};
        self.child.try_wait().unwrap().is_none().then_some(())?;
        let terminal = open(
            self.master.tty_name()?,
            OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC,
            Mode::empty(),
        )
        .ok()?;
        rustix::io::ioctl_fionread(terminal).ok()
    }

    /// Like [`Pty::send`], without waiting for the screen.
    pub fn press(&mut self, bytes: impl AsRef<str>) {
        self.input.write_all(bytes.as_ref().as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(4));
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(format!("\x1b[200~{text}\x1b[201~"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        let (emulated_rows, emulated_columns) = emulated(columns, rows);
        self.seen.lock().unwrap().0.set_size(emulated_rows, emulated_columns);
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.seen.lock().unwrap().0.screen().clone()
    }

    pub fn rows(&self) -> Vec<String> {
        let screen = self.screen();
        screen.rows(0, screen.size().1.get()).collect()
    }

    pub fn text(&self) -> String {
        self.rows().join("\n")
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.seen.lock().unwrap().1).into_owned()
    }

    pub fn output_len(&self) -> usize {
        self.seen.lock().unwrap().1.len()
    }

    /// Column and row of the terminal's own cursor, if it is shown.
    pub fn cursor(&self) -> Option<(u16, u16)> {
        let screen = self.screen();
        (!screen.hide_cursor()).then(|| (screen.cursor_position().1, screen.cursor_position().0))
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut test: impl FnMut(&Self) -> bool) -> &mut Self {
        assert!(eventually(|| test(self)), "waited in vain for {what}:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |pty| pty.text().contains(text))
    }

    #[track_caller]
    pub fn wait_gone(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("the end of {text}"), |pty| !pty.text().contains(text))
    }

    /// Closes the terminal under the program, as closing its window does, and waits for the end.
    #[track_caller]
    pub fn hang_up(&mut self) {
        let spare = native_pty_system().openpty(size(1, 1)).unwrap().master;
        // The reading thread holds the terminal too, and lets go of it at the next frame.
        self.closing.store(true, Ordering::Relaxed);
        self.resize(2, 2);
        self.master = spare;
        self.input = Box::new(std::io::sink());
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()), "still running");
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Waits for the program to end, and returns its exit code.
    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        assert!(
            eventually(|| self.child.try_wait().unwrap().is_some()),
            "still running:\n{}",
            self.text()
        );
        self.child.wait().unwrap().exit_code()
    }

    /// Presses Ctrl+Q and expects a clean exit.
    #[track_caller]
    pub fn quit(&mut self) {
        assert_eq!(self.send(keys::ctrl('q')).exit_code(), 0, "{}", self.text());
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

/// Runs a command through the palette, which needs neither Alt nor a bare letter.
pub fn command<'a>(app: &'a mut Pty, name: &str) -> &'a mut Pty {
    app.send(keys::ctrl('p')).paste(name).send(keys::ENTER)
}

/// The column and row at which `text` stands on the screen.
#[track_caller]
pub fn find(app: &mut Pty, text: &str) -> (u16, u16) {
    let rows = app.wait_for(text).rows();
    let row = rows.iter().position(|row| row.contains(text)).unwrap();
    (dsh_notes::text::width(&rows[row][..rows[row].find(text).unwrap()]) as u16, row as u16)
}

pub fn mouse(button: u8, (column, row): (u16, u16), end: char) -> String {
    format!("\x1b[<{button};{};{}{end}", column + 1, row + 1)
}
