//! Cuts a masked body into pieces that can be quoted, and weighs them.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::rank::relevance;
use super::{Query, fold};
use crate::note::links::markdown_options;
use crate::text;

/// Whole lines under one heading, or part of a line that is too long by itself.
pub struct Piece {
    pub range: Range<usize>,
    /// The headings above it, outermost first.
    pub headings: Vec<String>,
}

/// Each heading's line, level and text.
fn headings(body: &str) -> Vec<(usize, usize, String)> {
    let (mut found, mut inside) = (Vec::<(usize, usize, String)>::new(), false);
    for (event, range) in Parser::new_ext(body, markdown_options()).into_offset_iter() {
        match (event, found.last_mut()) {
            (Event::Start(Tag::Heading { level, .. }), _) => {
                let line = body[..range.start].rfind('\n').map_or(0, |at| at + 1);
                found.push((line, level as usize, String::new()));
                inside = true;
            }
            (Event::End(TagEnd::Heading(_)), _) => inside = false,
            (Event::Text(text) | Event::Code(text), Some(last)) if inside => last.2 += &text,
            _ => {}
        }
    }
    found
}

impl Query {
    /// The sections of `body`, with those over `most` characters cut up.
    pub fn pieces(&self, body: &str, most: usize) -> Vec<Piece> {
        let (mut pieces, mut above, mut start) = (Vec::new(), Vec::<(usize, String)>::new(), 0);
        for (end, level, heading) in
            headings(body).into_iter().chain([(body.len(), 0, String::new())])
        {
            while let Some(skipped) = body[start..end].find(|c: char| !c.is_whitespace()) {
                start += body[start..start + skipped].rfind('\n').map_or(0, |at| at + 1);
                let len = self.first_piece(&body[start..end], most);
                let range = start..start + body[start..start + len].trim_end().len();
                let headings = above.iter().map(|(_, text)| text::one_line(text)).collect();
                pieces.extend((!range.is_empty()).then_some(Piece { range, headings }));
                start += len;
            }
            above.retain(|(outer, _)| *outer < level);
            above.push((level, heading));
            start = end;
        }
        pieces
    }

    /// How much of `text` to take: up to a blank line if possible, else to a line end, else to any
    /// place that is not within a hit.
    fn first_piece(&self, text: &str, most: usize) -> usize {
        let Some((end, _)) = text.char_indices().nth(most.max(1)) else { return text.len() };
        let after = |mark: &str| text[..end].rfind(mark).map(|at| at + mark.len());
        after("\n\n").or_else(|| after("\n\r\n")).or_else(|| after("\n")).unwrap_or_else(|| {
            let hits = self.hits(&text[..text.floor_char_boundary(2 * end)]);
            hits.iter()
                .find(|hit| (1..end).contains(&hit.start) && end < hit.end)
                .map_or(end, |hit| hit.start)
        })
    }

    /// How many of the words a piece holds, and then how densely. Words in the headings above it
    /// count only as held.
    pub fn weigh(&self, body: &str, piece: &Piece) -> (usize, u32) {
        let (text, above) = (fold(&body[piece.range.clone()]), fold(&piece.headings.join("\0")));
        self.wanted().fold((0, 0), |(held, score), term| {
            let count = term.places(&text).count() as u32;
            let holds = count > 0 || term.places(&above).next().is_some();
            (held + usize::from(holds), score + relevance(count, 0))
        })
    }
}
