//! Titles that nearly match: by their letters, or by their sound.

use super::{Query, Rank};
use crate::text::fuzzy::{Fuzzy, Sound};

/// What a letter must earn on average. Letters strewn across a long title get less.
const LEAST_PER_LETTER: u32 = 15;

pub struct Near {
    fuzzy: Fuzzy,
    least: u32,
    has_latin: bool,
    sound: Option<Sound>,
}

/// An ASCII letter, or the first byte of a character that could be one with an accent.
fn may_be_latin(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || (0xc2..=0xe2).contains(&byte)
}

impl Query {
    /// `None` where only the very words will do: there are none, or one is in quotes.
    pub fn near(&self) -> Option<Near> {
        let words = Some(self.words()).filter(|words| !words.is_empty() && !self.quoted)?;
        let words = super::fold(words);
        let letters = words.chars().filter(|&c| c != ' ').count() as u32;
        Some(Near {
            fuzzy: Fuzzy::new(&words),
            has_latin: words.bytes().any(|byte| byte.is_ascii_alphabetic()),
            least: LEAST_PER_LETTER * letters,
            // One letter is the initial of some character in most titles.
            sound: Sound::new(&words).filter(|_| letters > 1),
        })
    }
}

impl Near {
    pub fn rank(&mut self, title: &str) -> Option<(Rank, u32)> {
        if self.sound.as_mut().is_some_and(|sound| sound.is_in(title)) {
            // The shorter the title, the more of it was spelled.
            return Some((Rank::Pinyin, u32::MAX - title.len() as u32));
        }
        // Most titles in the other script end here, before the matcher has to decode them.
        if self.has_latin && !title.bytes().any(may_be_latin) {
            return None;
        }
        let score = self.fuzzy.score(title).filter(|&score| score >= self.least)?;
        Some((Rank::Fuzzy, score))
    }
}
