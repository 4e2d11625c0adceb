//! A note as a deck: to present, as Slidev Markdown, and exported by Slidev.

use std::path::{Path, PathBuf};

use super::each_note;
use super::files::{digest, is_artifact, is_picture, new_stem};
use crate::artifact::linking::{Linked, line, linked, with_lines, without_lines};
use crate::artifact::slides::{Deck, Sources};
use crate::error::Result;
use crate::external::Cancelled;
use crate::external::slidev::{Export, Exporter};
use crate::note::Document;
use crate::ops::model::{Chosen, Proposal, Work};
use crate::ops::{Catalog, Notebook, resolve_links};
use crate::secret::Masked;
use crate::store::assets::{address_of, stored_form};
use crate::store::atomic;
use crate::{error, t};

/// Slidev Markdown, and what Slidev makes of it.
pub const EXPORTS: [&str; 6] = ["md", "html", "pdf", "png", "pptx", "mp4"];
/// Stands before the ending of every file of a deck.
const MARK: &str = ".slides.";

fn is_deck_file(address: &str) -> bool {
    address.contains(MARK) && (is_artifact(address) || is_picture(address))
}

/// `None` for Markdown, which needs no program.
fn exporter(format: &str) -> Result<Option<Exporter>> {
    let find = |export| {
        Exporter::find(export).map_err(|missing| {
            missing.error(&t!("capability-slides", format = format.to_uppercase()))
        })
    };
    Export::named(format).map(find).transpose()
}

struct Surroundings<'a>(&'a Notebook, &'a Catalog, &'a Document);

impl Sources for Surroundings<'_> {
    fn image(&self, address: &str) -> Option<String> {
        self.0.data_address(address, self.2.mask()).ok()
    }

    fn title(&self, link: &str) -> Option<String> {
        let title = resolve_links(self.1, &[link])[0]?.entry.title();
        Some(crate::secret::scrub(title).for_people().to_string())
    }
}

impl Notebook {
    /// Links to earlier exports and to diagrams' sources are not part of it.
    pub fn deck(&self, note: &Document) -> Result<Deck> {
        let unwanted = |link: &Linked| {
            is_deck_file(&link.address) || !link.is_image && is_artifact(&link.address)
        };
        Deck::of(
            &note.masked_title(),
            &note.masked_body().map(|body| without_lines(body, unwanted)),
            &|id| self.title_by_id(id),
        )
    }

    /// The deck as Slidev Markdown, with its images in it, and how many slides it has.
    pub fn slidev(&self, catalog: &Catalog, note: &Document) -> Result<(Masked, usize)> {
        let deck = self.deck(note)?;
        Ok((
            Masked::default().map(|_| deck.slidev(&Surroundings(self, catalog, note))),
            deck.slides.len(),
        ))
    }

    fn deck_files(
        &self,
        (markdown, slides): &(Masked, usize),
        format: &str,
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<Vec<u8>>> {
        match exporter(format)? {
            Some(exporter) => exporter.run(markdown, *slides, self.patience(), cancelled),
            None => Ok(vec![markdown.as_bytes().to_owned()]),
        }
    }

    /// Writes a deck outside the store: to the file `to`, or for PNG into that folder.
    pub fn export_deck(
        &self,
        note: &Document,
        format: &str,
        to: &Path,
        replace: bool,
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<PathBuf>> {
        exporter(format)?;
        let to = self.expand(to);
        if self.is_in_store(&to) {
            return Err(error!(DeckInStore, path = to.display()));
        }
        let deck = self.slidev(&self.catalog()?, note)?;
        let paths = match format {
            "png" => (1..=deck.1).map(|number| to.join(format!("{number}.png"))).collect(),
            _ => vec![to],
        };
        if let Some(taken) = paths.iter().find(|path| path.is_dir() || !replace && path.exists()) {
            return Err(error!(DeckExists, path = taken.display()));
        }
        for (path, bytes) in paths.iter().zip(self.deck_files(&deck, format, cancelled)?) {
            path.parent().map_or(Ok(()), atomic::create_dir)?;
            atomic::write(path, &bytes)?;
        }
        Ok(paths)
    }
}

pub(super) fn ready(chosen: &Chosen<'_>) -> Result<Vec<Vec<String>>> {
    exporter(chosen.options.to.as_deref().unwrap_or(EXPORTS[0]))?;
    each_note(chosen, "slides")
}

pub(super) fn make(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let (note, format) = (&notes[0], work.options.to.as_deref().unwrap_or(EXPORTS[0]));
    let (deck, end) = (work.notes.slidev(work.catalog, note)?, format!("{MARK}{format}"));
    let superseded = |address: &str| is_deck_file(address) && address.ends_with(&end);
    let same = digest(deck.0.as_bytes());
    if linked(note.body())
        .iter()
        .any(|link| superseded(&link.address) && link.address.contains(&same))
    {
        return Ok(Proposal::only(t!("slides-current")));
    }
    let files = work.notes.deck_files(&deck, format, &|| work.control.is_cancelled())?;
    let stem = new_stem(&note.masked_title().for_people(), deck.0.as_bytes());
    let (mut proposal, mut lines) = (Proposal::default(), String::new());
    for (bytes, number) in files.into_iter().zip(1..) {
        if format == "png" {
            let name = format!("{stem}-{number}{end}");
            lines += &line(true, &t!("link-slide", number = number), &address_of(&name));
            proposal.attach(&name, stored_form(&name, bytes))?;
        } else {
            let (name, shown) = (
                format!("{stem}{end}"),
                if format == "md" { "Slidev".into() } else { format.to_uppercase() },
            );
            lines += &line(false, &t!("link-slides", format = shown), &address_of(&name));
            proposal.attach(&name, bytes)?;
        }
    }
    proposal.edit(note).set_body(with_lines(note.body(), &lines, superseded, None).borrowed());
    proposal.remark(t!("slides-made", count = deck.1));
    Ok(proposal)
}
