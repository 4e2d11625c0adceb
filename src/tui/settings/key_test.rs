//! Asks for the keys that terminals often swallow, and finds out which of them arrive.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::error::{At, Result};
use crate::ops::Notebook;
use crate::ops::doctor::{Finding, Level};
use crate::tui::keymap::{self, Chord, Keymap, Places};
use crate::tui::terminal;
use crate::{error, t};

/// Each key, where it is used, and the message that says how to get it through.
const DOUBTFUL: [(&str, Places, &str); 5] = [
    ("alt+n", keymap::EDITOR, "doctor-fix-alt"),
    ("ctrl+/", keymap::EDITOR, "doctor-fix-taken"),
    ("shift+enter", keymap::CAPTURE, "doctor-fix-extended"),
    ("ctrl+shift+s", keymap::EDITOR, "doctor-fix-extended"),
    ("f5", keymap::EDITOR, "doctor-fix-taken"),
];

pub fn test_keys(notes: &Notebook) -> Result<Vec<Finding>> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(error!(NoTerminal));
    }
    let keymap = Keymap::load(&notes.config()).0;
    let findings = terminal::enter().and_then(|()| ask_for_each(&keymap));
    terminal::leave();
    findings.at(Path::new("terminal"))
}

fn ask_for_each(keymap: &Keymap) -> io::Result<Vec<Finding>> {
    let mut findings = Vec::new();
    write!(io::stdout(), "\x1b[H{}\r\n", t!("doctor-press-skip"))?;
    for (spelling, places, fix) in DOUBTFUL {
        let Some(wanted) = Chord::parse(spelling) else { continue };
        let Some(action) = keymap.action(places, wanted) else { continue };
        write!(io::stdout(), "\r\n{}", t!("doctor-press", key = wanted.label()))?;
        io::stdout().flush()?;
        let pressed = next_key()?;
        if pressed == Chord(KeyCode::Char('c'), KeyModifiers::CONTROL) {
            break;
        }
        let other = keymap.keys(places, action).find(|other| *other != wanted);
        let other = other.map_or_else(|| t!("action-palette").to_string(), Chord::label);
        let key = wanted.label();
        findings.push(if pressed == wanted {
            Finding::new("keys", Level::Fine, t!("doctor-key-arrives", key = key))
        } else {
            let lost = t!("doctor-key-lost", key = key, other = other, fix = t!(fix));
            Finding::new("keys", Level::Advice, lost)
        });
    }
    Ok(findings)
}

fn next_key() -> io::Result<Chord> {
    loop {
        match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => return Ok(Chord::of(key)),
            _ => {}
        }
    }
}
