//! How a plan names a note in a link, and points existing links at another name.

use super::{Proposal, Work};
use crate::error::Result;
use crate::note::Document;
use crate::note::links::retarget;
use crate::ops::links::spellings;
use crate::ops::{Catalog, Entry, Notebook};
use crate::workflow::linking::is_linkable;

impl Notebook {
    /// Whether a note holds nothing beyond what it started with.
    pub(super) fn is_unwritten(&self, note: &Document) -> bool {
        note.body().is_blank()
            || self.template(&note.kind()).is_ok_and(|template| note.has_body(template.borrowed()))
    }
}

/// The note's title if a link by it leads there once the notes that are `leaving` have gone, and
/// otherwise its id.
pub fn link_name(catalog: &Catalog, note: &Document, leaving: &[&str]) -> String {
    let title = note.masked_title();
    let is_rival = |entry: &Entry| {
        (entry.title() == &*title || entry.name() == &*title)
            && entry.name() != note.name()
            && !leaving.contains(&entry.name())
    };
    let usable = is_linkable(&title) && note.title() == (&*title).into();
    if usable && !catalog.own().any(is_rival) { title.to_string() } else { note.name().to_owned() }
}

/// Gives the links that lead to `old`, or only those that name it `by_title`, the name `new`.
pub fn redirect(
    work: &Work<'_>,
    proposal: &mut Proposal,
    old: &Document,
    new: &str,
    by_title: bool,
) -> Result<()> {
    let rows = work.notes.backlinks(work.catalog, old.name());
    let mut sources: Vec<String> =
        rows.into_iter().filter_map(|row| Some(row.id?.to_string())).collect();
    sources.extend(proposal.names());
    sources.sort();
    sources.dedup();
    let mut edited = Vec::new();
    for name in sources {
        edited.push(proposal.edit(&work.notes.read(&name)?).clone());
    }
    let names = spellings(work.catalog, &edited, |to| {
        to.entry.name() == old.name() && !(by_title && to.name.eq_ignore_ascii_case(old.name()))
    });
    for source in edited.iter().filter(|source| !source.flag(crate::note::Key::Deleted)) {
        let body = retarget(source.body(), |link| names.get(link).cloned(), new);
        proposal.edit(source).set_body(body.borrowed());
    }
    Ok(())
}
