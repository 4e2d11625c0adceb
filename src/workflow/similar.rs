//! Finds notes that say nearly the same, without comparing every pair.
//!
//! A text is the set of its pairs of neighbouring words, a Chinese character counting as a word.
//! Its [`Sketch`] is a one-permutation MinHash of that set. Sketches that agree in a whole band are
//! candidates, and only candidates are compared in full.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::note::Document;

/// The share of word pairs, in percent, that near duplicates have in common.
pub const ALIKE: usize = 70;
/// And of runs of eight words, of which one edit breaks many more.
const RUNS_ALIKE: usize = 12;
/// A sketch's estimate is this far below the truth in about one case in a thousand.
const MARGIN: usize = 15;
const ROWS: usize = 4;
const BANDS: usize = 24;
const BINS: usize = ROWS * BANDS;
/// How many earlier notes of its bucket a note is held against, which keeps the work linear.
const NEIGHBOURS: usize = 8;
/// A text with fewer words, such as "done", says little without its title.
const FEW_WORDS: usize = 8;

fn mix(value: u64) -> u64 {
    let wide = u128::from(value ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    wide as u64 ^ (wide >> 64) as u64
}

/// A hash of each word, in any letter case, and of each character of a script without spaces.
pub(super) fn tokens(text: &str, mut each: impl FnMut(u64)) {
    let mut word = 0u64;
    for c in text.chars() {
        let letter = match c {
            'a'..='z' | '0'..='9' => Some(c),
            'A'..='Z' => Some(c.to_ascii_lowercase()),
            '\u{80}'..'\u{2e80}' if c.is_alphanumeric() => c.to_lowercase().next(),
            _ => None,
        };
        if let Some(letter) = letter {
            word = (word.rotate_left(5) ^ u64::from(letter)).wrapping_mul(0x100_0000_01b3);
            continue;
        }
        if word != 0 {
            each(std::mem::take(&mut word));
        }
        if matches!(c, '\u{4e00}'..='\u{9fff}') || c >= '\u{2e80}' && c.is_alphanumeric() {
            each(c.into());
        }
    }
    if word != 0 {
        each(word);
    }
}

/// Notes that hold different secrets share no pair. So they are never called duplicates, and how
/// alike a guess is to a secret cannot be learnt.
fn word_pairs(note: &Document, mut each: impl FnMut(u64)) {
    let body = note.body();
    let (text, hidden) = (body.expose(), note.mask().hidden_ranges(body));
    let seed =
        |seed, range| xxh3_64_with_seed(text[range as std::ops::Range<usize>].as_bytes(), seed);
    let (mut seed, mut words) = (hidden.into_iter().fold(0, seed), 0);
    tokens(&text[..text.floor_char_boundary(400)], |_| words += 1);
    if words < FEW_WORDS {
        seed = xxh3_64_with_seed(note.title().expose().as_bytes(), seed);
    }
    let mut last = seed;
    tokens(text, |token| {
        each(mix(last ^ token));
        last = mix(token) ^ seed;
    });
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sketch([u16; BINS]);

impl Sketch {
    /// `None` for a note without a word.
    pub fn of(note: &Document) -> Option<Self> {
        let mut least = [u32::MAX; BINS];
        word_pairs(note, |hash| {
            let bin = &mut least[(((hash >> 32) * BINS as u64) >> 32) as usize];
            *bin = (*bin).min(hash as u32);
        });
        least.iter().find(|&&value| value != u32::MAX)?;
        // An empty bin borrows from the first filled one in a random order of its own.
        let value = |bin: usize| {
            let others = (0..).map(|attempt| mix((attempt << 8) + bin as u64) as usize % BINS);
            [bin].into_iter().chain(others).map(|at| least[at]).find(|&value| value != u32::MAX)
        };
        Some(Self(std::array::from_fn(|bin| value(bin).unwrap_or_default() as u16)))
    }

    fn band(&self, band: usize) -> u64 {
        self.0[band * ROWS..][..ROWS].iter().fold(0, |key, &row| key << 16 | u64::from(row))
    }

    fn may_be_alike(&self, other: &Self) -> bool {
        let same = self.0.iter().zip(&other.0).filter(|(a, b)| a == b).count();
        100 * same >= (ALIKE - MARGIN) * BINS
    }
}

/// The pairs of sketches that are worth comparing in full, the lower index first.
pub fn candidates(sketches: &[Sketch]) -> Vec<(usize, usize)> {
    let mut pairs = foldhash::HashSet::default();
    for band in 0..BANDS {
        let mut keys: Vec<(u64, usize)> =
            sketches.iter().map(|it| it.band(band)).zip(0..).collect();
        keys.sort_unstable();
        for bucket in keys.chunk_by(|a, b| a.0 == b.0) {
            for (place, &(_, this)) in bucket.iter().enumerate().skip(1) {
                let earlier = bucket[..place].iter().rev().take(NEIGHBOURS).map(|(_, at)| *at);
                let alike = earlier.filter(|&other| sketches[other].may_be_alike(&sketches[this]));
                pairs.extend(alike.map(|other| (other, this)));
            }
        }
    }
    pairs.into_iter().collect()
}

/// All of a note's word pairs, and all its runs of about eight words, each sorted.
pub struct Wording([Vec<u64>; 2]);

impl Wording {
    pub fn of(note: &Document) -> Self {
        let (mut pairs, mut runs, mut run) = (Vec::new(), Vec::new(), 0u64);
        word_pairs(note, |hash| {
            // Each pair is shifted out again by the eighth after it.
            run = (run << 9).wrapping_add(hash);
            pairs.push(hash);
            runs.push(run);
        });
        Self([pairs, runs].map(|mut hashes| {
            hashes.sort_unstable();
            hashes.dedup();
            hashes
        }))
    }

    /// The share of pairs in common. Two long texts from a small stock of words, such as tables of
    /// figures, have all their pairs in common but no runs, and are not alike at all.
    pub fn likeness(&self, other: &Self) -> usize {
        let [pairs, runs] = [0, 1].map(|which| shared(&self.0[which], &other.0[which]));
        if runs >= RUNS_ALIKE { pairs } else { 0 }
    }
}

/// What both sorted sets have, as a percentage of what either has, rounded down.
fn shared(ours: &[u64], theirs: &[u64]) -> usize {
    let (mut rest, mut both) = (theirs.iter().peekable(), 0);
    for own in ours {
        while rest.next_if(|&other| other < own).is_some() {}
        both += usize::from(rest.peek() == Some(&own));
    }
    (100 * both).checked_div(ours.len() + theirs.len() - both).unwrap_or(0)
}

/// The groups that pairs join `count` items into, each with the least likeness among its pairs.
pub fn groups(count: usize, alike: &[(usize, usize, usize)]) -> Vec<(Vec<usize>, usize)> {
    let mut parent: Vec<usize> = (0..count).collect();
    let root = |parent: &mut [usize], mut at: usize| {
        while parent[at] != at {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        at
    };
    for &(a, b, _) in alike {
        let (a, b) = (root(&mut parent, a), root(&mut parent, b));
        parent[a.max(b)] = a.min(b);
    }
    let mut groups = std::collections::BTreeMap::new();
    for &(a, b, likeness) in alike {
        let (members, least) = groups.entry(root(&mut parent, a)).or_insert((Vec::new(), likeness));
        members.extend([a, b]);
        *least = likeness.min(*least);
    }
    let tidied = |(mut members, least): (Vec<usize>, usize)| {
        members.sort_unstable();
        members.dedup();
        (members, least)
    };
    groups.into_values().map(tidied).collect()
}
