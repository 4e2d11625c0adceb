//! Fuzzy matching of short labels such as titles and command names.

use std::sync::LazyLock;

use ib_pinyin::pinyin::{PinyinData, PinyinNotation};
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

/// The longest syllable, such as `zhuang`.
const SYLLABLE: usize = 6;

/// For each length, a bit for each place in the letters from which one character spells that many.
type Steps = [u32; SYLLABLE];

/// Finds Chinese by its pinyin or initials, of which the last syllable may be unfinished.
///
/// It follows all partial matches at once, as bits. The crate's own matcher tries them one by one,
/// which is too slow for every title on every key.
pub struct Sound {
    letters: String,
    known: foldhash::HashMap<char, Steps>,
}

impl Sound {
    /// `None` if `query` cannot be pinyin.
    pub fn new(query: &str) -> Option<Self> {
        let letters = query.replace([' ', '\''], "").to_lowercase();
        (letters.is_ascii() && (1..=32).contains(&letters.len()))
            .then(|| Self { letters, known: Default::default() })
    }

    fn steps(letters: &str, c: char) -> Steps {
        static DATA: LazyLock<PinyinData> =
            LazyLock::new(|| PinyinData::new(PinyinNotation::Ascii));
        let own = c.to_ascii_lowercase().to_string();
        let readings =
            DATA.get_pinyins(c).filter_map(|sound| sound.notation(PinyinNotation::Ascii));
        let mut steps = Steps::default();
        for reading in readings.chain([&*own]).filter(|reading| reading.len() <= SYLLABLE) {
            for (at, rest) in (0..letters.len()).map(|at| (at, &letters.as_bytes()[at..])) {
                let common = reading.bytes().zip(rest).take_while(|(a, b)| a == *b).count();
                if common > 0 {
                    steps[0] |= 1 << at;
                    if common == reading.len().min(rest.len()) {
                        steps[common - 1] |= 1 << at;
                    }
                }
            }
        }
        steps
    }

    pub fn is_in(&mut self, label: &str) -> bool {
        let mut spelled = 0u64;
        !label.is_ascii()
            && label.chars().any(|c| {
                let steps = self.known.entry(c).or_insert_with(|| Self::steps(&self.letters, c));
                let from = spelled | 1;
                let reach = |(len, starts): (usize, &u32)| (from & u64::from(*starts)) << (len + 1);
                spelled = steps.iter().enumerate().map(reach).fold(0, |all, one| all | one);
                spelled >> self.letters.len() != 0
            })
    }
}

/// The places of the labels that fit `query`, best first, and before all one that is just that. Letters also match Chinese by its pinyin
/// or initials: `huiyi` and `hyjl` both find 会议记录.
pub fn rank<'a>(query: &str, labels: impl Iterator<Item = &'a str>) -> Vec<usize> {
    let (mut fuzzy, mut sound) = (Fuzzy::new(query), Sound::new(query));
    // As good as the same letters standing together in the middle of a label.
    let mut by_sound = |label: &str| {
        let sound = sound.as_mut()?;
        sound.is_in(label).then_some(20 * sound.letters.len() as u32)
    };
    let is_it = |label: &str| {
        label.split(['\t', '（', '…']).any(|it| it.trim().eq_ignore_ascii_case(query.trim()))
    };
    let scored = labels.enumerate().filter_map(|(at, label)| {
        let score = fuzzy.score(label).max(by_sound(label))?;
        Some((if score > 0 && is_it(label) { u32::MAX } else { score }, at))
    });
    let mut scored: Vec<(u32, usize)> = scored.collect();
    scored.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    scored.into_iter().map(|(_, at)| at).collect()
}
