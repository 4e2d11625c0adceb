//! How a plan names a note in a link, and points existing links at another name.

use super::{Proposal, Work};
use crate::error::Result;
use crate::note::Document;
use crate::note::links::{retarget, wiki_links};
use crate::ops::{Catalog, Entry, Flag, Notebook, resolve_links};
use crate::workflow::linking::is_linkable;

impl Notebook {
    /// Whether a note holds nothing beyond what it started with.
    pub(super) fn is_unwritten(&self, note: &Document) -> bool {
        note.body().is_blank()
            || self.template(&note.kind()).is_ok_and(|template| note.has_body(template.borrowed()))
    }
}

/// The user's own notes that are in use.
pub fn live(catalog: &Catalog) -> impl Iterator<Item = &Entry> {
    catalog.notes().filter(|entry| !entry.is(Flag::Trashed) && !entry.is(Flag::System))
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
    if usable && !live(catalog).any(is_rival) { title.to_string() } else { note.name().to_owned() }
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
    for name in sources {
        let source = work.notes.read(&name)?;
        let source = proposal.edit(&source);
        let links = wiki_links(&source.masked_body());
        let links: Vec<&str> = links.iter().map(|(_, link)| &**link).collect();
        let leads: foldhash::HashMap<_, _> =
            links.iter().copied().zip(resolve_links(work.catalog, &links)).collect();
        let old_name = |link: &str| {
            let to = (*leads.get(link)?).filter(|to| to.entry.name() == old.name())?;
            (!by_title || !to.name.eq_ignore_ascii_case(old.name())).then(|| to.name.to_owned())
        };
        if !source.flag(crate::note::Key::Deleted) {
            source.set_body(retarget(source.body(), old_name, new).borrowed());
        }
    }
    Ok(())
}
