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

/// The places of the labels that fit `query`, best first. Letters also match Chinese by its pinyin
/// or initials: `huiyi` and `hyjl` both find 会议记录.
pub fn rank<'a>(query: &str, labels: impl Iterator<Item = &'a str>) -> Vec<usize> {
    use ib_pinyin::{matcher::PinyinMatcher, pinyin::PinyinNotation};
    let letters = query.replace([' ', '\''], "").to_lowercase();
    let notations = PinyinNotation::Ascii | PinyinNotation::AsciiFirstLetter;
    let pinyin = (letters.is_ascii() && (1..=32).contains(&letters.len())).then(|| {
        PinyinMatcher::builder(letters.as_str())
            .pinyin_notations(notations)
            .is_pattern_partial(true)
            .build()
    });
    let mut fuzzy = Fuzzy::new(query);
    // As good as the same letters standing together in the middle of a label.
    let by_sound = |label: &str| {
        (!label.is_ascii() && pinyin.as_ref()?.is_match(label)).then_some(20 * letters.len() as u32)
    };
    let scored = labels
        .enumerate()
        .filter_map(|(at, label)| Some((fuzzy.score(label).max(by_sound(label))?, at)));
    let mut scored: Vec<(u32, usize)> = scored.collect();
    scored.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    scored.into_iter().map(|(_, at)| at).collect()
}
