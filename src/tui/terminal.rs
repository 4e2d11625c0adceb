//! The terminal itself: its modes, its signals, and sending it what has changed.

use std::io::{self, Write};
use std::sync::Arc;

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, MoveTo, SetCursorStyle, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::style::Print;
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap,
    EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use parking_lot::Mutex;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Position, Rect};

use super::app::App;
use super::input::Reader;
use super::jobs::{Event, Jobs};
use crate::secret::{Masked, Raw};
use crate::t;

/// Clicks, drags and the wheel. Crossterm's own command also asks for every move of the pointer.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";

pub struct Terminal {
    reader: Reader,
    shown: Buffer,
    cursor: Option<(Position, SetCursorStyle)>,
    /// Where the first panic happened. Its message may quote a note, so that is left out.
    crash: Arc<Mutex<Option<String>>>,
}

/// tmux passes Shift+Enter on only when asked in xterm's way, whose answers crossterm cannot read.
fn in_tmux(request: &str) -> Print<&str> {
    Print(if std::env::var_os("TMUX").is_some() { request } else { "" })
}

pub fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    // Asking whether the terminal knows the kitty protocol can take seconds; the request is harmless.
    let kitty = PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES);
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        DisableLineWrap,
        EnableBracketedPaste,
        EnableFocusChange,
        Print(MOUSE_ON),
        kitty,
        in_tmux("\x1b[>4;1m")
    )
}

pub fn leave() {
    let _ = execute!(
        io::stdout(),
        in_tmux("\x1b[>4m"),
        PopKeyboardEnhancementFlags,
        DisableMouseCapture,
        DisableFocusChange,
        DisableBracketedPaste,
        EnableLineWrap,
        SetCursorStyle::DefaultUserShape,
        LeaveAlternateScreen,
        Show
    );
    let _ = terminal::disable_raw_mode();
}

/// Puts text on the clipboard of the terminal, which may be on another machine.
pub fn copy(text: Raw<&str>) {
    let _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text.expose()));
}

impl Terminal {
    pub fn start(jobs: Jobs) -> io::Result<Self> {
        let crash = Arc::new(Mutex::new(None));
        let (on_signal, on_panic, place) = (jobs.clone(), jobs.clone(), crash.clone());
        crate::os::on_stop(move |how| {
            // In raw mode Ctrl+C is a key, so as a signal it was meant for the user's own editor.
            if how != crate::os::Stop::Interrupt || terminal::is_raw_mode_enabled().unwrap_or(true)
            {
                on_signal.send(Event::Terminate);
            }
        })?;
        std::panic::set_hook(Box::new(move |panic| {
            if crate::note::links::GUARDED.get() {
                return;
            }
            let mut place = place.lock();
            place.get_or_insert_with(|| {
                panic.location().map(ToString::to_string).unwrap_or_default()
            });
            // The drawing thread's own panic unwinds to the same end.
            if std::thread::current().name() != Some("main") {
                on_panic.send(Event::Crashed);
            }
        }));
        enter()?;
        Ok(Self { reader: Reader::start(jobs), shown: Buffer::default(), cursor: None, crash })
    }

    /// Restores the terminal, and says where the app crashed if it did.
    pub fn finish(self) -> Option<Masked> {
        leave();
        let place = self.crash.lock().take();
        place.map(|place| t!("crashed", place = place))
    }

    /// Lends the terminal to another program.
    pub fn suspend(&mut self, run: impl FnOnce()) {
        let paused = self.reader.pause();
        leave();
        run();
        let _ = enter();
        drop(paused);
        (self.shown, self.cursor) = (Buffer::default(), None);
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        let (columns, rows) = terminal::size()?;
        let mut next = Buffer::empty(Rect::new(0, 0, columns, rows));
        let cursor = super::draw::draw(app, &mut next).map(|at| (at, app.cursor_shape()));
        let mut bytes = Vec::new();
        // After a resize the terminal has rearranged what it showed, even if the size is back.
        if next.area != self.shown.area || std::mem::take(&mut app.repaint) {
            queue!(bytes, Print(app.around.pictures.wipe()), Clear(ClearType::All))?;
            self.shown = Buffer::empty(next.area);
            crate::os::announce_unread_keys();
        }
        let (width, mut painted) = (usize::from(columns).max(1), Vec::new());
        for (y, (old, new)) in
            (0..).zip(self.shown.content.chunks(width).zip(next.content.chunks(width)))
        {
            if old != new {
                paint_row(y, old, new, &mut bytes)?;
                painted.push(y);
            }
        }
        bytes.extend(app.around.pictures.pixels(&next, &painted).bytes());
        if bytes.is_empty() && cursor == self.cursor {
            return Ok(());
        }
        let mut frame = Vec::with_capacity(bytes.len() + 64);
        queue!(frame, BeginSynchronizedUpdate, Hide)?;
        frame.append(&mut bytes);
        if let Some((at, shape)) = cursor {
            if self.cursor.map(|(_, old)| old) != Some(shape) {
                queue!(frame, shape)?;
            }
            queue!(frame, MoveTo(at.x, at.y), Show)?;
        }
        queue!(frame, EndSynchronizedUpdate)?;
        (self.shown, self.cursor) = (next, cursor);
        io::stdout().write_all(&frame).and_then(|()| io::stdout().flush())
    }
}

/// Terminals disagree about how wide `⚠️` and `👩‍💻` are.
fn is_disputed(cell: &Cell) -> bool {
    cell.symbol().len() > 3
}

/// Sends the changed stretch of a row. A row with a disputed cell is wiped and sent whole, with the
/// cursor placed anew after each such cell, so that a wrong guess cannot move or leave anything.
fn paint_row(y: u16, old: &[Cell], new: &[Cell], bytes: &mut Vec<u8>) -> io::Result<()> {
    let differs = |x: &usize| old[*x] != new[*x];
    let mut stretch = (0..new.len()).find(differs).unwrap_or(0).saturating_sub(1)
        ..(0..new.len()).rfind(differs).unwrap_or(0) + 2;
    if old.iter().chain(new).any(is_disputed) {
        queue!(bytes, MoveTo(0, y), Clear(ClearType::CurrentLine))?;
        stretch = 0..new.len();
    }
    let starts = std::iter::successors(Some(0), |&x: &usize| {
        Some(x + usize::from(new[x].cell_width()).max(1)).filter(|&x| x < new.len())
    });
    let cells: Vec<(u16, u16, &Cell)> =
        starts.filter(|x| stretch.contains(x)).map(|x| (x as u16, y, &new[x])).collect();
    let mut backend = CrosstermBackend::new(bytes);
    cells
        .split_inclusive(|(.., cell)| is_disputed(cell))
        .try_for_each(|run| backend.draw(run.iter().copied()))
}
