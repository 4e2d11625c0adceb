//! Notes as cards.

use std::path::Path;

use crate::error::Result;
use crate::i18n::label;
use crate::note::derive::missing_fence;
use crate::note::{COLORS, Document};
use crate::ops::{Catalog, Entry, Flag, Notebook, Request};
use crate::query::Sort;
use crate::secret::{Masked, scrub};
use crate::store::{atomic, parallel};
use crate::{error, t, text};

/// More of a note than this fits on no card.
const CARD_BYTES: usize = 1200;
/// How wide a card likes to be, and the least that it can do with.
const CARD_CELLS: (usize, usize) = (25, 10);

/// How many columns a board of this width has. `wanted` is 2 to 5, or 0 to fit the width.
pub fn board_columns(wanted: u8, width: usize) -> usize {
    match wanted {
        0 => (width / CARD_CELLS.0).clamp(1, 6),
        wanted => usize::from(wanted.clamp(2, 5)).min(width / CARD_CELLS.1).max(1),
    }
}

/// Such as `#ops #redis`.
pub fn card_tags(entry: &Entry) -> Masked {
    scrub(text::one_line(&Vec::from_iter(entry.labels().map(|tag| format!("#{tag}"))).join(" ")))
}

/// The start of the text, without empty lines, heading marks and a first line that is the title.
fn card_text(note: &Document) -> Masked {
    let title = note.masked_title();
    note.masked_body().for_people().map(|body| {
        let lines = body[..body.floor_char_boundary(CARD_BYTES)].lines().map(|line| {
            let line = line.trim();
            let line = line.trim_start_matches('#').strip_prefix(' ').unwrap_or(line);
            let image = line.strip_prefix("![").filter(|_| line.ends_with(')'));
            if let Some((alt, _)) = image.and_then(|image| image.split_once("](")) {
                return text::one_line(&format!("▣ {alt}"));
            }
            let marks = [("- [ ] ", "☐ "), ("- [x] ", "☑ "), ("- ", "• "), ("* ", "• ")];
            let marked =
                marks.iter().find_map(|(mark, sign)| Some((*sign, line.strip_prefix(mark)?)));
            text::one_line(&marked.map_or(line.to_owned(), |(sign, rest)| format!("{sign}{rest}")))
        });
        let mut lines =
            lines.filter(|line| !line.is_empty() && !line.starts_with("```")).peekable();
        lines.next_if(|first| **first == *title);
        Vec::from_iter(lines).join("\n")
    })
}

impl Notebook {
    /// The hits that `keeps` lets through, pinned ones first.
    pub fn cards(
        &self,
        catalog: &Catalog,
        request: Request<'_>,
        keeps: impl Fn(&Entry) -> bool,
    ) -> Result<Vec<Entry>> {
        // Without words these two orders are one, and the second is much the quicker to make.
        let by_date = request.sort == Sort::Relevance && request.query.terms().is_empty();
        let sort = if by_date { Sort::Updated } else { request.sort };
        let hits = self.search(catalog, Request { limit: 0, sort, ..request })?.hits;
        let cards = hits.into_iter().map(|hit| hit.entry).filter(|entry| keeps(entry));
        let (mut pinned, others): (Vec<_>, Vec<_>) =
            cards.partition(|entry| entry.is(Flag::Pinned));
        pinned.extend(others);
        Ok(pinned)
    }

    fn read_cards<T: Send>(
        &self,
        cards: &[Entry],
        work: impl Fn(&Entry, Result<Document>) -> T + Sync,
    ) -> Vec<T> {
        parallel::filter_map(cards, || (), |(), card| Some(work(card, self.read(card.name()))))
    }

    /// What each card shows under its title.
    pub fn card_texts(&self, cards: &[Entry]) -> Vec<Masked> {
        self.read_cards(cards, |_, note| note.map(|note| card_text(&note)).unwrap_or_default())
    }

    /// The cards in full, and how many of them have something masked.
    pub fn board_markdown(&self, title: &Masked, cards: &[Entry]) -> Result<(Masked, usize)> {
        let section = |card: &Entry, note: Result<Document>| {
            let note = note?;
            let pinned = card.is(Flag::Pinned).then(|| label("status", "pinned"));
            let color = (card.color() != COLORS[0]).then(|| label("color", card.color()));
            let tags = Some(card_tags(card)).filter(|tags| !tags.is_empty());
            let about = Masked::join([pinned, color, tags].iter().flatten(), " · ");
            let body = note.masked_body().for_people().map(|body| {
                let fence = missing_fence(body).map(|fence| format!("\n{fence}"));
                body.trim_end().to_owned() + &fence.unwrap_or_default()
            });
            let heading = note.masked_title().for_people();
            let parts = [heading.map(|title| format!("## {}", text::one_line(title))), about, body];
            let text = Masked::join(parts.iter().filter(|part| !part.is_empty()), "\n\n");
            Ok((text, note.mask().hides_something(note.text())))
        };
        let sections = self.read_cards(cards, section).into_iter().collect::<Result<Vec<_>>>()?;
        let heading = title.map(|title| format!("# {}", text::one_line(title)));
        let mut text = Masked::join(
            [&heading].into_iter().chain(sections.iter().map(|(text, _)| text)),
            "\n\n",
        );
        text.push_literal("\n");
        Ok((text, sections.iter().filter(|(_, masked)| *masked).count()))
    }

    /// Writes [`Notebook::board_markdown`] to a new file, and says what was written.
    pub fn export_board(&self, title: &Masked, cards: &[Entry], path: &Path) -> Result<Masked> {
        let path = self.expand(path);
        self.refuse_in_store(&path)?;
        let (text, masked) = self.board_markdown(title, cards)?;
        if !atomic::create(&path, text.as_bytes())? {
            return Err(error!(BoardFileExists, path = path.display()));
        }
        let mut said = t!("board-exported", count = cards.len(), path = self.short_path(&path));
        if masked > 0 {
            said.push_literal(" ").push(&t!("board-masked", count = masked));
        }
        Ok(said)
    }
}
