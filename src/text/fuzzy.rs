//! Fuzzy matching of short labels such as titles and command names.

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

pub struct Fuzzy {
    pattern: Pattern,
    matcher: Matcher,
    scratch: Vec<char>,
}

impl Fuzzy {
    /// No character of `query` is special; words may match in any order.
    pub fn new(query: &str) -> Self {
        Self {
            pattern: Pattern::new(
                query,
                CaseMatching::Ignore,
                Normalization::Smart,
                AtomKind::Fuzzy,
            ),
            matcher: Matcher::new(Config::DEFAULT),
            scratch: Vec::new(),
        }
    }

    /// Higher is better; `None` is no match.
    pub fn score(&mut self, label: &str) -> Option<u32> {
        self.pattern.score(Utf32Str::new(label, &mut self.scratch), &mut self.matcher)
    }
}
