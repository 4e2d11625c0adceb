//! The terminal app. One channel carries keys, file changes and finished jobs to [`App`], which is
//! drawn once the channel is empty. When nothing happens, nothing runs.

mod action;
mod app;
mod commands;
mod dispatch;
mod draw;
mod field;
mod input;
mod jobs;
mod keymap;
mod model;
mod mouse;
mod notices;
mod open;
mod organise;
mod overlays;
mod pictures;
mod reach;
mod search;
mod sessions;
mod settings;
mod surroundings;
mod syntax;
mod terminal;
mod theme;
mod transfer;
mod tree;
mod typing;
mod visual;
mod work;

use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use app::App;
use jobs::{Event, Jobs};
pub use settings::{key_rows, review, test_keys};
use terminal::Terminal;
pub use visual::present;

use crate::error::{At, Result};
use crate::ops::Notebook;
use crate::{error, text};

/// While events keep coming, the screen is still drawn this often.
const LONGEST_UNDRAWN: Duration = Duration::from_millis(30);

/// Runs the app, with the focus in `note` if one is given.
pub fn run(notes: Notebook, note: Option<&str>) -> Result<()> {
    crate::os::give_back_large_blocks();
    session(notes.for_user(), note, event_loop)
}

/// Runs quick capture alone.
pub fn capture(notes: Notebook) -> Result<()> {
    session(notes.for_user(), None, |app, terminal, events| {
        app.start_capture(None);
        app.ends_with_popup = true;
        event_loop(app, terminal, events)
    })
}

/// Whatever way `run` ends, the terminal is restored and unsaved text is kept.
fn session(
    notes: Notebook,
    note: Option<&str>,
    run: impl FnOnce(&mut App, &mut Terminal, &Receiver<Event>) -> Result<()>,
) -> Result<()> {
    if !io::stdout().is_terminal() {
        return Err(error!(NoTerminal));
    }
    let first = note.map(|wanted| notes.resolve(wanted, false)).transpose()?;
    let (sender, events) = channel();
    let jobs = Jobs::new(sender);
    let mut app = App::new(Arc::new(notes), jobs.clone(), first)?;
    let mut terminal = Terminal::start(jobs).at(Path::new("terminal"))?;
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| run(&mut app, &mut terminal, &events)));
    let last_words = app.shut_down(outcome.is_ok());
    let crash = terminal.finish();
    for line in crash.iter().chain(&last_words) {
        let _ = writeln!(io::stderr(), "{}", text::harmless(line));
    }
    app.notes.tidy_drafts();
    // Dropping it stops the running jobs, and the programs that they have started.
    drop(std::mem::take(&mut app.model));
    // The process ends next, and freeing a large catalog entry by entry takes a while.
    std::mem::forget(app);
    outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
}

fn event_loop(app: &mut App, terminal: &mut Terminal, events: &Receiver<Event>) -> Result<()> {
    // Without a cache, the first titles take a few milliseconds: less than a flash of emptiness.
    let mut wait = app.is_blank().then_some(Duration::from_millis(50)).or(Some(Duration::ZERO));
    let mut held = None;
    loop {
        let mut next = held.take().or_else(|| match wait {
            Some(wait) => events.recv_timeout(wait).ok(),
            None => events.recv().ok(),
        });
        let started = Instant::now();
        while let Some(event) = next {
            app.handle(event);
            if app.quitting || app.ends_with_popup && app.overlays.is_empty() {
                return Ok(());
            }
            next = (started.elapsed() < LONGEST_UNDRAWN).then(|| events.try_recv().ok()).flatten();
            // What lies under the pointer is known from the last frame, which is now out of date.
            held = next.take_if(|event| matches!(event, Event::Typed(typed) if typed.is_click()));
        }
        if std::mem::take(&mut app.wants_external_editor) {
            terminal.suspend(|| app.edit_outside());
        }
        let due = app.tick(Instant::now());
        // A terminal that is gone cannot be told, and the text is saved on the way out.
        if terminal.draw(app).is_err() {
            return Ok(());
        }
        wait = due.map(|due| due.saturating_duration_since(Instant::now()));
    }
}

#[cfg(test)]
mod tests;
