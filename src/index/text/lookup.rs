//! Answers a query from one segment, with the counts that reading the notes would give.

use std::ops::Range;

use memchr::memmem::Finder;

use super::postings::{STRIDE, is_gram, positions, take_number, tokens};
use super::segment::{BLOCK, Segment};
use crate::query::{Query, Standing};

/// Space that one thread uses again for each segment.
#[derive(Default)]
pub struct Scratch {
    buffer: Vec<u8>,
    /// How often the term occurs in each field.
    counts: Vec<[u32; 3]>,
    /// The field of each stride of positions.
    fields: Vec<u32>,
    /// The positions at which the term's tokens so far have ended.
    reached: Vec<u32>,
    /// A bit for each position at which the next token would continue one of those.
    expected: Vec<u64>,
}

impl Segment {
    /// One standing for each note. `None` if the file is damaged.
    pub fn standings(&self, query: &Query, scratch: &mut Scratch) -> Option<Vec<Standing>> {
        let mut standings = vec![Standing::default(); self.notes.keys.len()];
        scratch.fields.clear();
        for (field, end) in self.notes.field_ends.iter().enumerate() {
            scratch.fields.resize((end / STRIDE) as usize, field as u32);
        }
        for term in query.terms() {
            scratch.counts.clear();
            scratch.counts.resize(standings.len(), [0; 3]);
            self.count(term.text(), scratch)?;
            let notes = scratch.counts.iter().zip(&self.notes.lengths);
            for (standing, (counts, length)) in standings.iter_mut().zip(notes) {
                standing.weigh(term, *counts, *length);
            }
        }
        Some(standings)
    }

    fn count(&self, term: &str, scratch: &mut Scratch) -> Option<()> {
        let Scratch { buffer, counts, fields, reached, expected } = scratch;
        let counts = counts.as_flattened_mut();
        if is_gram(term) {
            return self.lists(false, &format!("\n{term}\n"), buffer, |mut list| {
                let mut field = 0;
                while let Some((step, count)) = take_number(&mut list).zip(take_number(&mut list)) {
                    field += step as usize;
                    counts[field] = count;
                }
            });
        }
        let tokens: Vec<_> = tokens(term).collect();
        for (at, token) in tokens.iter().enumerate() {
            let (first, last) = (at == 0, at + 1 == tokens.len());
            if !first {
                if reached.is_empty() {
                    break;
                }
                expected.clear();
                expected.resize(fields.len(), 0);
                for next in reached.iter().map(|at| (at | 1) + 1 + u32::from(token.after_space)) {
                    expected[(next / STRIDE) as usize] |= 1 << (next % STRIDE);
                }
            }
            reached.clear();
            let edge = |open: bool| if open && token.is_word { "" } else { "\n" };
            let name = [edge(first), token.text, edge(last)].concat();
            self.lists(token.is_word, &name, buffer, |list| {
                let continues =
                    |at: &u32| expected[(at / STRIDE) as usize] >> (at % STRIDE) & 1 != 0;
                let count = |at: u32| counts[fields[(at / STRIDE) as usize] as usize] += 1;
                match (first, last) {
                    (true, true) => positions(list).for_each(count),
                    (true, false) => reached.extend(positions(list)),
                    (false, false) => reached.extend(positions(list).filter(continues)),
                    (false, true) => positions(list).filter(continues).for_each(count),
                }
            })?;
        }
        Some(())
    }

    /// Visits a name's list once for each time that `part` occurs in the name. A line end in `part`
    /// ties it to the name's start or end.
    fn lists(
        &self,
        of_words: bool,
        part: &str,
        buffer: &mut Vec<u8>,
        mut visit: impl FnMut(&[u8]),
    ) -> Option<()> {
        let place = self.names(of_words);
        let (names, finder) = (self.read(place.clone(), buffer)?, Finder::new(part));
        let (mut found, mut from, mut lines) = (Vec::new(), 0, 0);
        while let Some(skipped) = finder.find(&names[from..]) {
            lines += memchr::memchr_iter(b'\n', &names[from..=from + skipped]).count();
            found.push(lines - 1);
            from += skipped + 1;
        }
        let offsets = found.iter().map(|line| place.end + 4 * line..place.end + 4 * line + 8);
        let mut lists = Vec::with_capacity(found.len());
        self.read_each(&Vec::from_iter(offsets), buffer, |bytes| {
            let offset = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]) as usize;
            lists.push(offset(0)..offset(1));
        })?;
        self.read_each(&lists, buffer, &mut visit)
    }

    /// Reads sorted ranges, taking those that lie close together in one call.
    fn read_each(
        &self,
        ranges: &[Range<usize>],
        buffer: &mut Vec<u8>,
        mut visit: impl FnMut(&[u8]),
    ) -> Option<()> {
        const WINDOW: usize = 32 * BLOCK;
        let close = |a: &Range<usize>, b: &Range<usize>| {
            b.start <= a.end + BLOCK && a.start / WINDOW == b.start / WINDOW
        };
        for run in ranges.chunk_by(close) {
            let start = run[0].start;
            let bytes = self.read(start..run[run.len() - 1].end, buffer)?;
            run.iter().for_each(|range| visit(&bytes[range.start - start..range.end - start]));
        }
        Some(())
    }
}
