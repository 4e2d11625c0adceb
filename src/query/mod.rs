//! What a search asks for: words and phrases that must occur, words that must not, and filters.
//! Any text is a query; what is not syntax is looked for as it stands.

mod excerpt;
mod filter;
mod fold;
mod near;
mod passage;
mod rank;

use std::ops::Range;

pub use excerpt::{Excerpt, Mark};
pub use filter::{Condition, Facet, Filter, STATES, Sort, day};
pub use fold::fold;
use memchr::memmem::Finder;
pub use passage::Piece;
pub use rank::{Fields, Rank, Standing};

use crate::error;
use crate::error::Result;

const MAX_QUERY_CHARS: usize = 1000;
/// A Chinese input method types the curly ones, in either order.
pub const QUOTES: [char; 4] = ['"', '“', '”', '＂'];

/// A word or a phrase, folded.
#[derive(Clone)]
pub struct Term {
    text: String,
    finder: Finder<'static>,
    pub excludes: bool,
}

impl Term {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each occurrence in folded text, also those that overlap.
    fn places<'a>(&'a self, folded: &'a str) -> impl Iterator<Item = Range<usize>> {
        let find = move |from: usize| Some(from + self.finder.find(&folded.as_bytes()[from..])?);
        std::iter::successors(find(0), move |at| find(at + 1)).map(|at| at..at + self.text.len())
    }
}

#[derive(Clone, Default)]
pub struct Query {
    terms: Vec<Term>,
    conditions: Vec<Condition>,
    words: String,
    quoted: bool,
}

/// The text within the quotes that open `text`, and what follows them. A phrase that is still being
/// typed runs to the end.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(QUOTES)?;
    Some(inside.split_once(QUOTES).unwrap_or((inside, "")))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The filter that opens `text`, and what follows it.
fn first_condition(text: &str, negated: bool) -> Option<(Condition, &str)> {
    let (name, rest) = text.split_once([':', '：'])?;
    let (value, rest) =
        quoted(rest).or_else(|| Some(first_word(rest)).filter(|(word, _)| !word.is_empty()))?;
    Some((Condition::typed(name, value, negated)?, rest))
}

impl Query {
    /// Fails only on a text that is too long.
    pub fn parse(text: &str) -> Result<Self> {
        if text.chars().count() > MAX_QUERY_CHARS {
            return Err(error!(QueryTooLong, count = MAX_QUERY_CHARS));
        }
        let (text, mut query) = (text.replace(fold::TAG_BREAK, " "), Self::default());
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            // `--force` and `->` are things to look for.
            let negated = rest.strip_prefix(['-', '－']).filter(|rest| {
                rest.starts_with(|c: char| c.is_alphanumeric() || QUOTES.contains(&c))
            });
            let (item, excludes) = (negated.unwrap_or(rest), negated.is_some());
            if let Some((condition, after)) = first_condition(item, excludes) {
                query.conditions.push(condition);
                rest = after.trim_start();
                continue;
            }
            let phrase = quoted(item).filter(|(phrase, _)| !phrase.trim().is_empty());
            let (term, after) = phrase.unwrap_or_else(|| first_word(item));
            query.quoted |= phrase.is_some() && !excludes;
            query.push(term.trim(), excludes);
            rest = after.trim_start();
        }
        Ok(query)
    }

    fn push(&mut self, typed: &str, excludes: bool) {
        let text = fold(typed).trim().to_owned();
        let known = self.terms.iter().any(|term| term.text == text && term.excludes == excludes);
        if text.is_empty() || known {
            return;
        }
        if !excludes {
            self.words.extend([if self.words.is_empty() { "" } else { " " }, typed]);
        }
        self.terms.push(Term { finder: Finder::new(&text).into_owned(), text, excludes });
    }

    /// The words and phrases to find, as typed, without quotes, exclusions and filters.
    pub fn words(&self) -> &str {
        &self.words
    }

    /// Whether it has no words to find. It may still filter or exclude.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether it asks for a phrase in quotes.
    pub fn is_quoted(&self) -> bool {
        self.quoted
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    fn wanted(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| !term.excludes)
    }

    /// The filters that were typed among the words.
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }
}
