//! Find and replace within a note. Covered spans hold no matches.

use std::ops::Range;

use regex::{Regex, RegexBuilder};

use super::Buffer;
use crate::secret::Raw;
use crate::text;

pub struct Finder(Regex);

impl Finder {
    /// Finds the text as it is, in any letter case unless it has a capital. `None` if it is empty.
    pub fn new(wanted: Raw<&str>) -> Option<Self> {
        let wanted = Some(wanted.expose()).filter(|wanted| !wanted.is_empty())?;
        RegexBuilder::new(&regex::escape(wanted))
            .case_insensitive(!wanted.contains(char::is_uppercase))
            .build()
            .ok()
            .map(Self)
    }

    pub fn matches<'a>(
        &'a self,
        buffer: &'a Buffer,
        within: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        let found = self.0.find_iter(&buffer.text[within.clone()]);
        found.map(move |found| within.start + found.start()..within.start + found.end()).filter(
            |found| {
                let near = &buffer.secrets()
                    [buffer.secrets().partition_point(|span| span.end <= found.start)..];
                !near
                    .iter()
                    .take_while(|span| span.start < found.end)
                    .any(|span| buffer.covered_at(span.start).is_some())
            },
        )
    }

    /// Selects the first match at or after `from`, or the last before it, going round the ends.
    pub fn select(&self, buffer: &mut Buffer, from: usize, forward: bool) -> bool {
        let (before, after) = (0..from, from..buffer.end());
        let found = if forward {
            self.matches(buffer, after)
                .next()
                .or_else(|| self.matches(buffer, 0..buffer.end()).next())
        } else {
            self.matches(buffer, before)
                .last()
                .or_else(|| self.matches(buffer, 0..buffer.end()).last())
        };
        found.map(|found| buffer.select(found)).is_some()
    }

    /// Which match is selected, counting from 1, and how many there are.
    pub fn position(&self, buffer: &Buffer) -> (usize, usize) {
        let up_to = |(before, all): (usize, usize), found: Range<usize>| {
            (before + usize::from(found.start < buffer.cursor()), all + 1)
        };
        self.matches(buffer, 0..buffer.end()).fold((0, 0), up_to)
    }

    /// Replaces the selection if it is a match, and selects the next.
    pub fn replace_one(&self, buffer: &mut Buffer, with: Raw<&str>) {
        if buffer.selection().is_some_and(|selection| {
            self.matches(buffer, selection.clone()).next() == Some(selection)
        }) {
            buffer.insert(with);
        }
        self.select(buffer, buffer.cursor(), true);
    }

    /// Replaces every match in one undo step, and says how many there were.
    pub fn replace_all(&self, buffer: &mut Buffer, with: Raw<&str>) -> usize {
        let found: Vec<_> = self.matches(buffer, 0..buffer.end()).collect();
        let (Some(first), Some(last)) = (found.first(), found.last()) else { return 0 };
        let kept = found.windows(2).map(|pair| &buffer.text[pair[0].end..pair[1].start]);
        let parts: Vec<&str> = [""].into_iter().chain(kept).chain([""]).collect();
        let replaced = parts.join(&text::with_line_ends(with.expose(), buffer.line_end()));
        if buffer.put(first.start..last.end, &replaced) { found.len() } else { 0 }
    }
}
