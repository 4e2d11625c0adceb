//! Gathers notes into one segment.

use compact_str::CompactString;
use foldhash::HashMap;

use super::postings::{List, STRIDE, tokens};
use super::segment::Notes;
use crate::query::Fields;

/// Grams are numbered by their two bytes, of which the first is 0 if there is only one.
const GRAMS: usize = 1 << 14;

pub struct Builder {
    pub notes: Notes,
    /// Of the folded text that was added.
    pub bytes: usize,
    words: HashMap<CompactString, List>,
    signs: HashMap<char, List>,
    grams: Vec<List>,
    /// The grams of the field being added.
    gram_counts: Vec<u32>,
    grams_seen: Vec<usize>,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            notes: Notes::default(),
            bytes: 0,
            words: HashMap::default(),
            signs: HashMap::default(),
            grams: vec![List::default(); GRAMS],
            gram_counts: vec![0; GRAMS],
            grams_seen: Vec::new(),
        }
    }
}

impl Builder {
    pub fn add(&mut self, key: u64, name: u32, fields: &Fields) {
        self.notes.keys.push(key);
        self.notes.names.push(name);
        self.notes.lengths.push(fields.length());
        fields.0.iter().for_each(|field| self.add_field(field));
    }

    fn add_field(&mut self, folded: &str) {
        let mut position = self.notes.field_ends.last().copied().unwrap_or(0);
        for token in tokens(folded) {
            let list = if token.is_word {
                self.count_grams(token.text);
                self.words.entry(token.text.into()).or_default()
            } else {
                self.signs.entry(token.text.chars().next().unwrap_or_default()).or_default()
            };
            list.push(position + u32::from(token.after_space));
            position += 2;
        }
        for gram in self.grams_seen.drain(..) {
            self.grams[gram].push(self.notes.field_ends.len() as u32);
            self.grams[gram].push_plain(std::mem::take(&mut self.gram_counts[gram]));
        }
        // The gap keeps a phrase from running into the next field.
        self.notes.field_ends.push((position + 2).next_multiple_of(STRIDE));
        self.bytes += folded.len();
    }

    fn count_grams(&mut self, word: &str) {
        let mut count = |gram: usize| {
            if self.gram_counts[gram] == 0 {
                self.grams_seen.push(gram);
            }
            self.gram_counts[gram] += 1;
        };
        let mut before = 0;
        for byte in word.bytes().map(|byte| if byte.is_ascii() { usize::from(byte) } else { 0 }) {
            if byte != 0 {
                count(byte);
                if before != 0 {
                    count(before << 7 | byte);
                }
            }
            before = byte;
        }
    }

    /// The notes, and the sorted lists of the signs and of the words.
    pub fn finish(self) -> (Notes, [Vec<(CompactString, List)>; 2]) {
        let spelled = |gram: usize| {
            let bytes = [gram >> 7, gram & 0x7f].into_iter().filter(|&byte| byte != 0);
            bytes.map(|byte| char::from(byte as u8)).collect()
        };
        let grams = self.grams.into_iter().enumerate().filter(|(_, list)| !list.bytes.is_empty());
        let signs = self.signs.into_iter().map(|(sign, list)| ([sign].iter().collect(), list));
        let mut lexicons: [Vec<(CompactString, List)>; 2] = [
            signs.chain(grams.map(|(gram, list)| (spelled(gram), list))).collect(),
            self.words.into_iter().collect(),
        ];
        lexicons.iter_mut().for_each(|lists| lists.sort_unstable_by(|a, b| a.0.cmp(&b.0)));
        (self.notes, lexicons)
    }
}
