//! The best sections of the best notes, cited so that they can be checked.

use std::cmp::Reverse;

use super::{Catalog, Notebook, Request};
use crate::error::Result;
use crate::note::Document;
use crate::outbound;
use crate::query::{Fields, Query};
use crate::secret::{Masked, scrub};
use crate::store::parallel;

/// In characters. A longer section is cut at its paragraphs.
const LONGEST: usize = 1200;

outbound! {
    pub struct Passage {
        pub id: Masked,
        pub title: Masked,
        /// The headings above it, joined by ` › `.
        pub heading: Masked,
        /// Lines of the file, counted from 1 with its header.
        pub first_line: usize,
        pub last_line: usize,
        /// A digest of the file as it was read for this passage.
        pub revision: Masked,
        pub text: Masked,
    }

    pub struct Passages {
        /// How many there are before the budget.
        pub count: usize,
        pub passages: Vec<Passage>,
    }
}

fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// A note's pieces that hold a word, with their weights; or if none does, those with the text
/// that is `nearest` in meaning, or else its first.
fn passages_of(
    note: &Document,
    nearest: Option<&str>,
    query: &Query,
    most: usize,
) -> Vec<((usize, u32), Passage)> {
    let (body, title) = (note.masked_body(), note.masked_title());
    let (sources, revision) = (note.masked_line_numbers(), scrub(note.revision()));
    let pieces = query.pieces(&body, most).into_iter();
    let mut pieces: Vec<_> = pieces.map(|piece| (query.weigh(&body, &piece), piece)).collect();
    if pieces.iter().any(|((held, _), _)| *held > 0) {
        pieces.retain(|((held, _), _)| *held > 0);
    } else if let Some(near) =
        nearest.and_then(|text| body.find(text).map(|at| at..at + text.len()))
    {
        pieces.retain(|(_, piece)| piece.range.start < near.end && near.start < piece.range.end);
    } else {
        pieces.truncate(1);
    }
    let (mut counted, mut line) = (0, 0);
    let cite = |(weight, piece): (_, crate::query::Piece)| {
        line += line_ends(&body[std::mem::replace(&mut counted, piece.range.start)..counted]);
        let passage = Passage {
            id: scrub(note.name()),
            title: title.clone(),
            heading: body.map(|_| piece.headings.join(" › ")),
            first_line: sources[line],
            last_line: sources[line + line_ends(&body[piece.range.clone()]) + 1] - 1,
            revision: revision.clone(),
            text: body.map(|body| body[piece.range].to_owned()),
        };
        (weight, passage)
    };
    pieces.into_iter().map(cite).collect()
}

impl Notebook {
    /// Passages from the notes that `request` finds, best first, of `budget` characters at most.
    pub fn passages(
        &self,
        catalog: &Catalog,
        request: Request<'_>,
        budget: usize,
    ) -> Result<Passages> {
        let found = self.search(catalog, Request { near: false, ..request })?;
        let read = parallel::filter_map(
            &found.hits,
            || (),
            |(), hit| {
                let note = self.store.read(hit.entry.name()).ok()??;
                // It may have changed since it was found.
                let fields =
                    Fields::new(hit.entry.title(), hit.entry.tag_lines(), &note.masked_body());
                let standing = request.query.standing(&fields);
                let still =
                    !standing.excluded && (!standing.lacks_a_word || hit.rank.badge().is_some());
                still.then(|| {
                    passages_of(&note, hit.passage.as_deref(), request.query, LONGEST.min(budget))
                })
            },
        );
        // The sort is stable, so of equal passages that of the better note comes first.
        let mut weighed: Vec<_> = read.into_iter().flatten().collect();
        weighed.sort_by_key(|(weight, _)| Reverse(*weight));
        let (count, mut left) = (weighed.len(), budget);
        let fits = |passage: &Passage| {
            left.checked_sub(passage.text.chars().count()).map(|rest| left = rest).is_some()
        };
        Ok(Passages {
            count,
            passages: weighed.into_iter().map(|(_, passage)| passage).filter(fits).collect(),
        })
    }
}
