//! Reads the terminal on a thread of its own, and tells typing from pasting.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent};

use super::jobs::{Event, Jobs};
use super::keymap::Chord;
use crate::secret::Raw;

/// A long paste reaches us in pieces, with pauses shorter than this.
const PASTE_PAUSE: Duration = Duration::from_millis(25);

pub enum Typed {
    Key(Chord),
    /// Text keys that arrived together: a word from an input method, or a one-line paste from a
    /// terminal that does not mark pastes. The text, and the same as keys.
    Burst(Raw, Vec<Chord>),
    Paste(Raw),
    Mouse(MouseEvent),
    Focus(bool),
    Resize,
}

impl Typed {
    pub fn is_click(&self) -> bool {
        matches!(self, Self::Mouse(MouseEvent { kind: event::MouseEventKind::Down(_), .. }))
    }
}

pub struct Reader {
    pause: Sender<(Sender<()>, Receiver<()>)>,
}

impl Reader {
    pub fn start(jobs: Jobs) -> Self {
        let (pause, pauses) = channel::<(Sender<()>, Receiver<()>)>();
        std::thread::spawn(move || {
            while read_batch(&jobs).is_ok() {
                if let Ok((paused, resumed)) = pauses.try_recv() {
                    drop(paused);
                    let _ = resumed.recv();
                }
            }
            jobs.send(Event::Terminate)
        });
        Self { pause }
    }

    /// Leaves the keyboard to another program until the result is dropped.
    pub fn pause(&self) -> Sender<()> {
        let ((paused, confirmed), (resume, resumed)) = (channel(), channel());
        let _ = self.pause.send((paused, resumed));
        // Only an event ends the thread's wait, and a resize is one that we can cause.
        crate::os::feign_resize();
        let _ = confirmed.recv_timeout(Duration::from_secs(2));
        resume
    }
}

fn as_text(key: KeyEvent) -> Option<char> {
    match (key.code, key.modifiers) {
        (KeyCode::Enter, KeyModifiers::NONE) => Some('\r'),
        (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        (KeyCode::Tab, KeyModifiers::NONE) => Some('\t'),
        _ => Chord::of(key).typed(),
    }
}

/// Nobody presses Enter and another key in the same instant.
fn is_paste(text: &str) -> bool {
    text.trim_matches(['\r', '\n', '\t']).contains('\r')
        || text.matches('\n').count() > 1 && !text.ends_with('\r')
}

fn read_batch(jobs: &Jobs) -> io::Result<()> {
    let (mut text, mut keys, mut pasting) = (String::new(), Vec::new(), false);
    let flush = |text: String, keys: Vec<Chord>| match keys[..] {
        [] => true,
        _ if is_paste(&text) => jobs.send(Event::Typed(Typed::Paste(text.into()))),
        [key] => jobs.send(Event::Typed(Typed::Key(key))),
        _ => jobs.send(Event::Typed(Typed::Burst(text.into(), keys))),
    };
    loop {
        let other = match event::read()? {
            event::Event::Key(key) if key.kind == KeyEventKind::Release => None,
            event::Event::Key(key) => {
                let typed = as_text(key);
                text.extend(typed);
                keys.extend(typed.map(|_| Chord::of(key)));
                typed.is_none().then_some(Typed::Key(Chord::of(key)))
            }
            event::Event::Paste(text) => Some(Typed::Paste(text.into())),
            event::Event::Mouse(mouse) => Some(Typed::Mouse(mouse)),
            event::Event::FocusGained => Some(Typed::Focus(true)),
            event::Event::FocusLost => Some(Typed::Focus(false)),
            event::Event::Resize(..) => Some(Typed::Resize),
        };
        let more = other.is_none()
            && (event::poll(Duration::ZERO)? || {
                pasting = pasting || keys.len() > 200 || is_paste(&text);
                pasting && event::poll(PASTE_PAUSE)?
            });
        if !more {
            let sent =
                flush(text, keys) && other.is_none_or(|other| jobs.send(Event::Typed(other)));
            return if sent { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) };
        }
    }
}
