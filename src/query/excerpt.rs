//! Where the words are in a text, and the piece of it to show.

use std::ops::Range;

use super::Query;
use super::fold::{fold, unfold};
use crate::secret::Masked;
use crate::{outbound, text};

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

impl Query {
    /// The byte ranges of hits in `text`, sorted and disjoint.
    pub fn hits(&self, text: &str) -> Vec<Range<usize>> {
        let folded = fold(text);
        let ranges = self.wanted().flat_map(|term| term.places(&folded)).collect();
        unfold(text, &text::union(ranges))
    }

    pub fn first_hit(&self, text: &str) -> Option<Range<usize>> {
        // Most hits come early, so a long text is folded only as far as it has to be.
        let mut end = 512;
        loop {
            let start = &text[..text.floor_char_boundary(end)];
            let folded = fold(start);
            let firsts = self.wanted().filter_map(|term| term.places(&folded).next());
            let first = firsts.min_by_key(|hit| hit.start);
            // A longer term could begin before this hit and end past the cut.
            let longest = self.wanted().map(|term| term.text().len()).max()?;
            let certain = first.as_ref().is_some_and(|hit| hit.start + longest <= folded.len());
            if certain || start.len() == text.len() {
                return unfold(start, &[first?]).pop();
            }
            end *= 8;
        }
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
        let offset = text::utf16_len(dots(start > 0));
        let piece = &body[start..end];
        let mark = |hit: Range<usize>| Mark {
            start: offset + text::utf16_len(&piece[..hit.start]),
            len: text::utf16_len(&piece[hit]),
        };
        Excerpt { marks: self.hits(piece).into_iter().map(mark).collect(), text }
    }
}
