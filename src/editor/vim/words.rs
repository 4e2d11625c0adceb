//! Words: Vim's classes of character, and walks over them.

use std::sync::LazyLock;

use regex::Regex;

use super::text::Text;

/// A word is a run of one class.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Space,
    Sign,
    Letter,
    Emoji,
    Han,
    Hiragana,
    Katakana,
    Hangul,
}

impl Class {
    pub fn of(c: char) -> Self {
        static EMOJI: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\p{Emoji}").expect("valid pattern"));
        match c {
            ' ' | '\t' | '\n' | '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' => {
                Self::Space
            }
            '0'..='9' | 'a'..='z' | 'A'..='Z' | '_' | 'µ' | 'À'..='ÿ' => Self::Letter,
            '\0'..='¿' => Self::Sign,
            '\u{3040}'..='\u{309f}' => Self::Hiragana,
            '\u{30a0}'..='\u{30ff}' => Self::Katakana,
            '\u{3300}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' => {
                Self::Han
            }
            '\u{ac00}'..='\u{d7a3}' => Self::Hangul,
            _ if EMOJI.is_match(c.encode_utf8(&mut [0; 4])) => Self::Emoji,
            '\u{2000}'..='\u{27ff}' | '\u{3001}'..='\u{3020}' | '＿' => Self::Sign,
            _ if c.is_alphanumeric() => Self::Letter,
            _ => Self::Sign,
        }
    }

    pub fn is_word(self) -> bool {
        !matches!(self, Self::Space | Self::Sign)
    }
}

/// A position that moves by words. A move gives `None` if the text ran out, and stays where it got to.
pub struct Walk<'a> {
    pub text: Text<'a>,
    pub at: usize,
    pub big: bool,
}

impl Walk<'_> {
    fn class(&self) -> Class {
        match Class::of(self.text.char(self.at)) {
            Class::Space => Class::Space,
            _ if self.big => Class::Sign,
            class => class,
        }
    }

    pub fn on_space(&self) -> bool {
        self.class() == Class::Space
    }

    fn step(&mut self, forward: bool) -> Option<()> {
        self.text.step(self.at, forward).map(|to| self.at = to)
    }

    /// Steps for as long as `goes_on` holds.
    fn skip(&mut self, forward: bool, goes_on: impl Fn(&Self) -> bool) -> Option<()> {
        while goes_on(self) {
            self.step(forward)?;
        }
        Some(())
    }

    fn skip_word(&mut self, class: Class, forward: bool) -> Option<()> {
        self.skip(forward, |walk| class != Class::Space && walk.class() == class)
    }

    /// An empty line counts as a word.
    fn between_words(&self) -> bool {
        self.on_space() && !self.text.is_empty_line(self.at)
    }

    /// To the start of the run of one class that the position is in, within its line.
    pub fn run_start(&mut self) {
        let same = |&at: &usize| Walk { at, ..*self }.class() == self.class();
        self.at = self.text.leftwards(self.at).take_while(same).last().unwrap_or(self.at);
    }

    /// `w`. With `in_line` it stops at the end of the line.
    pub fn next_start(&mut self, in_line: bool) -> Option<()> {
        let (class, from_line_end) = (self.class(), self.text.ends_line(self.at));
        self.step(true)?;
        if self.at == self.text.end() && !from_line_end {
            return None;
        }
        if !(in_line && from_line_end) {
            self.skip_word(class, true);
            self.skip(true, |walk| {
                walk.between_words() && !(in_line && walk.text.ends_line(walk.at))
            });
        }
        Some(())
    }

    /// `e`. With `stay`, the end of a word is far enough; with `empty_lines`, so is an empty line.
    pub fn next_end(&mut self, stay: bool, empty_lines: bool) -> Option<()> {
        let class = self.class();
        self.step(true)?;
        if class == Class::Space || !stay || self.class() == class {
            self.skip(
                true,
                |walk| if empty_lines { walk.between_words() } else { walk.on_space() },
            )?;
            if self.on_space() {
                return Some(());
            }
            self.skip_word(self.class(), true)?;
        }
        self.step(false)
    }

    /// `b`. With `stay`, the start of a word is far enough.
    pub fn previous_start(&mut self, stay: bool) -> Option<()> {
        let class = self.class();
        self.step(false)?;
        if class == Class::Space || !stay || self.class() == class {
            self.skip(false, Self::between_words);
            if !self.on_space() {
                self.run_start();
            }
            return Some(());
        }
        self.step(true)
    }

    /// Whether all from the position up to `later` is one word.
    pub fn same_word(&self, later: usize) -> bool {
        let mut walk = Walk { at: later, ..*self };
        walk.run_start();
        walk.at <= self.at
    }

    /// `ge`. With `in_line` it stops at the end of the line above.
    pub fn previous_end(&mut self, in_line: bool) -> Option<()> {
        let class = self.class();
        self.step(false)?;
        self.skip_word(class, false);
        self.skip(false, |walk| walk.between_words() && !(in_line && walk.text.ends_line(walk.at)));
        Some(())
    }
}
