//! Titles that nearly match: by their letters, or by their sound.

use super::{Query, Rank};
use crate::text::fuzzy::{Fuzzy, Sound};

/// What a letter must earn on average. Letters strewn across a long title get less.
const LEAST_PER_LETTER: u32 = 15;

pub struct Near {
    fuzzy: Fuzzy,
    least: u32,
    sound: Option<Sound>,
}

impl Query {
    /// `None` where only the very words will do: there are none, or one is in quotes.
    pub fn near(&self) -> Option<Near> {
        let words = Some(self.words()).filter(|words| !words.is_empty() && !self.quoted)?;
        let words = super::fold(words);
        let letters = words.chars().filter(|&c| c != ' ').count() as u32;
        Some(Near {
            fuzzy: Fuzzy::new(&words),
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
        let score = self.fuzzy.score(title).filter(|&score| score >= self.least)?;
        Some((Rank::Fuzzy, score))
    }
}
