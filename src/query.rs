//! What a search asks for: words that must all occur, each as a substring in any letter case.

use std::ops::Range;

use regex::{Regex, RegexBuilder};

use crate::error::Result;
use crate::secret::{Masked, Raw};
use crate::text::fuzzy::Fuzzy;
use crate::{error, outbound, text};

const MAX_QUERY_CHARS: usize = 1000;
/// UTF-16 code units kept on each side of a hit.
const CONTEXT: usize = 50;

outbound! {
    pub struct Excerpt {
        pub text: Masked,
        pub marks: Vec<Mark>,
    }

    /// A hit within an excerpt, in UTF-16 code units.
    pub struct Mark {
        pub start: usize,
        pub len: usize,
    }
}

/// Where a note matched, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Title,
    Tags,
    Body,
    /// The title holds the letters in order, but not side by side.
    Fuzzy,
}

#[derive(Clone)]
pub struct Query {
    text: String,
    words: Vec<Regex>,
}

impl Query {
    pub fn parse(text: &str) -> Result<Self> {
        let too_long = || error!(QueryTooLong, count = MAX_QUERY_CHARS);
        if text.chars().count() > MAX_QUERY_CHARS {
            return Err(too_long());
        }
        let word = |word| {
            RegexBuilder::new(&regex::escape(word))
                .case_insensitive(true)
                .build()
                .map_err(|_| too_long())
        };
        Ok(Self {
            text: text.to_owned(),
            words: text.split_whitespace().map(word).collect::<Result<_>>()?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    fn all_in(&self, texts: &[&str]) -> bool {
        self.words.iter().all(|word| texts.iter().any(|text| word.is_match(text)))
    }

    pub fn any_in(&self, text: &str) -> bool {
        self.words.iter().any(|word| word.is_match(text))
    }

    /// The rank that title and tags alone give, if they hold every word.
    pub fn rank_by_label(&self, title: &str, tags: &str) -> Option<Rank> {
        if self.all_in(&[title]) {
            Some(Rank::Title)
        } else {
            self.all_in(&[title, tags]).then_some(Rank::Tags)
        }
    }

    /// Whether the body supplies the words that title and tags lack. Only masked text can match;
    /// the raw text is tried first because most notes fail there, and need no masking.
    pub fn matches_body(
        &self,
        title: &str,
        tags: &str,
        raw: Raw<&str>,
        masked: impl FnOnce() -> Masked,
    ) -> bool {
        self.all_in(&[title, tags, raw.expose()]) && self.all_in(&[title, tags, &masked()])
    }

    /// A test for titles that nearly match. Letters strewn across a long title do not count.
    pub fn fuzzy(&self) -> impl FnMut(&str) -> bool + use<> {
        let mut fuzzy = Fuzzy::new(&self.text);
        let least = 15 * self.text.chars().filter(|c| !c.is_whitespace()).count() as u32;
        move |title| fuzzy.score(title).is_some_and(|score| score >= least)
    }

    /// The byte ranges of hits in `text`, sorted and disjoint.
    pub fn hits(&self, text: &str) -> Vec<Range<usize>> {
        text::union(
            self.words
                .iter()
                .flat_map(|word| word.find_iter(text))
                .map(|hit| hit.range())
                .collect(),
        )
    }

    pub fn first_hit(&self, text: &str) -> Option<Range<usize>> {
        self.words
            .iter()
            .filter_map(|word| word.find(text))
            .map(|hit| hit.range())
            .min_by_key(|hit| hit.start)
    }

    /// The text around the first hit, or the start of the body if there is none.
    pub fn excerpt(&self, body: &Masked) -> Excerpt {
        let Some(hit) = self.first_hit(body) else {
            return Excerpt {
                text: body.map(|body| text::utf16_prefix(body, 80).to_owned()),
                marks: Vec::new(),
            };
        };
        let before: String = body[..hit.start].chars().rev().take(CONTEXT).collect();
        let start = hit.start - text::utf16_prefix(&before, CONTEXT).len();
        let end = hit.end + text::utf16_prefix(&body[hit.end..], CONTEXT).len();
        let dots = |cut: bool| if cut { "…" } else { "" };
        let text =
            body.map(|body| [dots(start > 0), &body[start..end], dots(end < body.len())].concat());
        let mark = |hit: Range<usize>| Mark {
            start: text::utf16_len(&text[..hit.start]),
            len: text::utf16_len(&text[hit]),
        };
        Excerpt { marks: self.hits(&text).into_iter().map(mark).collect(), text }
    }
}
