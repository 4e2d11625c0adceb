//! Keeps edits from breaking the fences of secret spans, which would unmask them.

use std::borrow::Cow;
use std::ops::Range;

use super::{Buffer, motion};
use crate::secret::{self, Fence};

impl Buffer {
    /// Whether an edit would cut into a covered span, where nobody could see its effect.
    pub(super) fn cuts_covered_span(&self, range: &Range<usize>, with: &str) -> bool {
        let cuts = |span: &Range<usize>| {
            let (above, below) = (range.end == span.start, range.start == span.end);
            let beside = above && with.ends_with('\n') || below && with.starts_with(['\r', '\n']);
            let whole_lines = above && motion::line_start(&self.text, range.start) == range.start
                || below && motion::line_end(&self.text, range.end) == range.end;
            // A span may go or move whole, but not come back with marks stuck to its fences.
            let own = &self.text[span.clone()];
            let intact = || {
                !with.contains(own)
                    || secret::spans(with).into_iter().any(|kept| with[kept] == *own)
            };
            !(beside
                || with.is_empty() && whole_lines
                || range.start <= span.start && span.end <= range.end && intact())
        };
        let near = &self.secrets()[self.secrets().partition_point(|span| span.end < range.start)..];
        near.iter()
            .take_while(|span| span.start <= range.end)
            .any(|span| self.covered_at(span.start).is_some() && cuts(span))
    }

    /// Text as it must be to go in place of `range`: a span in it gets lines of its own, and a
    /// fence in it must not close a span that it lands in.
    pub(super) fn fitted<'a>(&self, range: &Range<usize>, with: &'a str) -> Cow<'a, str> {
        if !with.contains('\n') {
            return with.into();
        }
        let inside = self.secret_at(range.start).filter(|span| {
            span.start < range.start && motion::next_line(&self.text, range.end) <= span.end
        });
        if let Some(span) = inside {
            let indent = Fence::parse(&self.text[span]).map_or(0, |fence| fence.indent);
            let closes =
                |line: &str| Fence::parse(line).is_some_and(|fence| fence.indent <= indent);
            let line = |line: &str| {
                format!("{}{line}", " ".repeat(if closes(line) { indent + 1 } else { 0 }))
            };
            return with.split_inclusive('\n').map(line).collect::<String>().into();
        }
        let spans = secret::spans(with);
        let opens = spans.first().is_some_and(|span| span.start == 0)
            && motion::line_start(&self.text, range.start) < range.start;
        let closes = spans.last().is_some_and(|span| span.end == with.len())
            && range.end < motion::line_end(&self.text, range.end);
        let pad = |needed: bool| if needed { self.line_end() } else { "" };
        if opens || closes { [pad(opens), with, pad(closes)].concat().into() } else { with.into() }
    }
}
