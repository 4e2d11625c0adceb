//! Keys as data: `assets/keymap.toml`, with the user's rows in place of the defaults.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::action::{Action, Input};
use crate::error;
use crate::error::Error;
use crate::ops::{Config, KeyTable};

/// The places whose keys apply, the first to bind a key winning.
pub type Places = &'static [&'static str];

pub const TREE: Places = &["tree", "global"];
pub const EDITOR: Places = &["editor", "text", "global"];
pub const CAPTURE: Places = &["capture", "text", "global"];
pub const DIALOG: Places = &["dialog", "text", "global"];
pub const MANAGER: Places = &["manager", "global"];
pub const SETTINGS: Places = &["settings", "reader", "global"];
pub const READER: Places = &["reader", "global"];

const NAMED: [(&str, &str, KeyCode); 14] = [
    ("enter", "Enter", KeyCode::Enter),
    ("tab", "Tab", KeyCode::Tab),
    ("esc", "Esc", KeyCode::Esc),
    ("space", "Space", KeyCode::Char(' ')),
    ("backspace", "Backspace", KeyCode::Backspace),
    ("delete", "Del", KeyCode::Delete),
    ("up", "↑", KeyCode::Up),
    ("down", "↓", KeyCode::Down),
    ("left", "←", KeyCode::Left),
    ("right", "→", KeyCode::Right),
    ("home", "Home", KeyCode::Home),
    ("end", "End", KeyCode::End),
    ("pageup", "PgUp", KeyCode::PageUp),
    ("pagedown", "PgDn", KeyCode::PageDown),
];

const MODIFIERS: [(&str, KeyModifiers); 3] = [
    ("Ctrl+", KeyModifiers::CONTROL),
    ("Alt+", KeyModifiers::ALT),
    ("Shift+", KeyModifiers::SHIFT),
];

/// A key in one spelling, however the terminal reports it.
#[derive(Clone, Copy, PartialEq)]
pub struct Chord(pub KeyCode, pub KeyModifiers);

impl Chord {
    pub fn of(key: KeyEvent) -> Self {
        let held = key.modifiers;
        let bare =
            !held.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT | KeyModifiers::SUPER);
        match key.code {
            KeyCode::BackTab => Self(KeyCode::Tab, held | KeyModifiers::SHIFT),
            KeyCode::Char(c) if bare => Self(
                KeyCode::Char(if held.contains(KeyModifiers::SHIFT) {
                    c.to_ascii_uppercase()
                } else {
                    c
                }),
                KeyModifiers::NONE,
            ),
            // Plain terminals send one byte for all three.
            KeyCode::Char('7' | '_') if held.contains(KeyModifiers::CONTROL) => {
                Self(KeyCode::Char('/'), KeyModifiers::CONTROL)
            }
            KeyCode::Char(c) if c.is_ascii_uppercase() => {
                Self(KeyCode::Char(c.to_ascii_lowercase()), held | KeyModifiers::SHIFT)
            }
            code => Self(code, held),
        }
    }

    pub fn parse(mut text: &str) -> Option<Self> {
        let mut held = KeyModifiers::NONE;
        while let Some((name, modifier)) = MODIFIERS.iter().find(|(name, _)| {
            text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
        }) {
            (held, text) = (held | *modifier, &text[name.len()..]);
        }
        let lower = text.to_lowercase();
        let named = NAMED.iter().find(|(name, ..)| *name == lower).map(|(.., code)| *code);
        let function = || lower.strip_prefix('f')?.parse().ok().map(KeyCode::F);
        let character =
            || if held.is_empty() { text } else { &lower }.parse().ok().map(KeyCode::Char);
        Some(Self::of(KeyEvent::new(named.or_else(function).or_else(character)?, held)))
    }

    pub fn label(self) -> String {
        let held = MODIFIERS
            .iter()
            .filter(|(_, modifier)| self.1.contains(*modifier))
            .map(|(name, _)| *name);
        let key = match (NAMED.iter().find(|(.., code)| *code == self.0), self.0) {
            (Some((_, shown, _)), _) => (*shown).to_owned(),
            (_, KeyCode::Char(c)) if !self.1.is_empty() => c.to_uppercase().to_string(),
            (_, code) => code.to_string(),
        };
        held.chain([&*key]).collect()
    }

    /// As `config.toml` spells it.
    pub fn spelling(self) -> String {
        match NAMED.iter().find(|(.., code)| *code == self.0) {
            Some((name, shown, _)) => self.label().replace(shown, name).to_lowercase(),
            None if self.typed().is_some() => self.label(),
            None => self.label().to_lowercase(),
        }
    }

    /// The character that this key types, if any.
    pub fn typed(self) -> Option<char> {
        self.0.as_char().filter(|c| self.1.is_empty() && !c.is_control())
    }
}

pub struct Keymap {
    rows: Vec<(String, Action, Vec<Chord>)>,
}

impl Keymap {
    /// The user's rows that make no sense are left out, and returned as errors.
    pub fn load(config: &Config) -> (Self, Vec<Error>) {
        let defaults: KeyTable = toml_edit::de::from_str(include_str!("../../assets/keymap.toml"))
            .expect("valid keymap");
        let (mut keymap, mut errors) = (Self { rows: Vec::new() }, Vec::new());
        let tables = [(&defaults, false), (&config.keys, true)];
        for (own, (place, rows)) in
            tables.iter().flat_map(|(it, own)| it.iter().map(move |it| (*own, it)))
        {
            for (name, keys) in rows {
                let row = || format!("keys.{place}.{name}");
                let bad = |name: &String| config.blame(&row(), error!(BadKey, name = name));
                let chords = keys
                    .iter()
                    .map(|key| Chord::parse(key).ok_or_else(|| bad(key)))
                    .collect::<Result<Vec<_>, _>>();
                match (defaults.contains_key(place), Action::named(name), chords) {
                    (true, Some(action), Ok(chords)) if own => keymap.bind(place, action, chords),
                    (true, Some(action), Ok(chords)) => {
                        keymap.rows.push((place.clone(), action, chords))
                    }
                    (false, ..) => errors.push(bad(place)),
                    (_, None, _) => errors.push(bad(name)),
                    (.., Err(error)) => errors.push(error),
                }
            }
        }
        (keymap, errors)
    }

    fn bind(&mut self, place: &str, action: Action, chords: Vec<Chord>) {
        self.rows.retain(|(known, bound, _)| known != place || *bound != action);
        for (.., taken) in self.rows.iter_mut().filter(|(known, ..)| known == place) {
            taken.retain(|chord| !chords.contains(chord));
        }
        self.rows.push((place.to_owned(), action, chords));
    }

    fn rows_in(&self, places: Places) -> impl Iterator<Item = &(String, Action, Vec<Chord>)> {
        places.iter().flat_map(|place| self.rows.iter().filter(move |(known, ..)| known == place))
    }

    /// Every place that has keys, the commonest first.
    pub fn places(&self) -> Vec<&str> {
        let mut places = vec!["global", "tree", "capture", "editor", "text"];
        for (place, ..) in &self.rows {
            places.extend((!places.contains(&place.as_str())).then_some(place.as_str()));
        }
        places
    }

    /// What is bound in one place, in the order of the actions.
    pub fn bound_in(&self, place: &str) -> Vec<(Action, &[Chord])> {
        let row = |action| self.rows.iter().find(|row| row.0 == place && row.1 == action);
        Action::ALL.iter().copied().filter_map(row).map(|row| (row.1, &row.2[..])).collect()
    }

    pub fn action(&self, places: Places, chord: Chord) -> Option<Action> {
        self.rows_in(places)
            .find(|(.., chords)| chords.contains(&chord))
            .map(|(_, action, _)| *action)
    }

    pub fn input(&self, places: Places, chord: Chord) -> Option<Input> {
        let shifted = || {
            self.action(places, Chord(chord.0, chord.1 - KeyModifiers::SHIFT)).map(Input::Select)
        };
        self.action(places, chord)
            .map(Input::Action)
            .or_else(shifted)
            .or(chord.typed().map(Input::Char))
    }

    /// The keys that do this in these places, the preferred one first.
    pub fn keys(&self, places: Places, action: Action) -> impl Iterator<Item = Chord> {
        let own = self
            .rows_in(places)
            .filter(move |(_, bound, _)| *bound == action)
            .flat_map(|(.., chords)| chords);
        own.copied().filter(move |&chord| self.action(places, chord) == Some(action))
    }

    /// The preferred key's label; empty if the action has no key there.
    pub fn key(&self, places: Places, action: Action) -> String {
        self.keys(places, action).next().map(Chord::label).unwrap_or_default()
    }
}
