//! From what a person calls a note to the note.

use std::cell::OnceCell;

use super::{Catalog, Entry, Flag, Notebook};
use crate::error::Result;
use crate::note::{Document, Key};
use crate::{error, text};

fn refuse_trashed(note: Document) -> Result<Document> {
    if note.flag(Key::Deleted) { Err(error!(Trashed, note = note.name())) } else { Ok(note) }
}

fn name(note: Result<Document>) -> Result<String> {
    note.map(|note| note.name().to_owned())
}

fn listed(entries: &[&Entry], most: usize) -> String {
    let line = |entry: &&Entry| format!("\n  {}  {}", entry.name(), text::one_line(entry.title()));
    entries.iter().take(most).map(line).collect()
}

impl Notebook {
    /// Finds a note by id, exact title or unique id prefix. Only the first needs no catalog.
    /// Notes in the trash are tried last, or first if `trashed`.
    pub fn resolve(&self, wanted: &str, trashed: bool) -> Result<Document> {
        self.resolve_in(&OnceCell::new(), wanted, trashed)
    }

    /// [`Notebook::resolve`] for a note that is to be changed, or read by an agent.
    pub fn resolve_live(&self, wanted: &str) -> Result<Document> {
        refuse_trashed(self.resolve(wanted, false)?)
    }

    fn resolve_each(
        &self,
        wanted: &[String],
        trashed: bool,
    ) -> impl Iterator<Item = Result<Document>> {
        let catalog = OnceCell::new();
        wanted.iter().map(move |wanted| self.resolve_in(&catalog, wanted, trashed))
    }

    /// The file names of several notes. Finding all first means that a typing mistake changes nothing.
    pub fn names(&self, wanted: &[String], trashed: bool) -> Result<Vec<String>> {
        self.resolve_each(wanted, trashed).map(name).collect()
    }

    pub fn live_notes(&self, wanted: &[String]) -> Result<Vec<Document>> {
        self.resolve_each(wanted, false).map(|note| refuse_trashed(note?)).collect()
    }

    pub fn live_names(&self, wanted: &[String]) -> Result<Vec<String>> {
        self.resolve_each(wanted, false).map(|note| name(refuse_trashed(note?))).collect()
    }

    fn resolve_in(
        &self,
        catalog: &OnceCell<Result<Catalog>>,
        wanted: &str,
        trashed: bool,
    ) -> Result<Document> {
        if let Some(note) = self.store.read(wanted)? {
            return Ok(note);
        }
        let catalog = catalog.get_or_init(|| self.catalog()).as_ref().map_err(Clone::clone)?;
        if let Some(entry) = catalog.with_id(wanted) {
            return self.read(entry.name());
        }
        let tests: [&dyn Fn(&Entry) -> bool; 2] = [&|entry| entry.title() == wanted, &|entry| {
            !wanted.is_empty() && entry.name().starts_with(wanted)
        }];
        for (trashed, test) in
            [trashed, !trashed].into_iter().flat_map(|trashed| tests.map(|test| (trashed, test)))
        {
            let mut found: Vec<&Entry> = catalog
                .notes()
                .filter(|entry| entry.is(Flag::Trashed) == trashed && test(entry))
                .collect();
            found.sort_by_key(|entry| entry.list_order());
            match found[..] {
                [] => {}
                [entry] => return self.read(entry.name()),
                _ => {
                    let candidates = listed(&found, 20);
                    return Err(error!(
                        Ambiguous,
                        note = wanted,
                        count = found.len(),
                        candidates = candidates
                    ));
                }
            }
        }
        let words = wanted.to_lowercase();
        let holds =
            |entry: &&Entry| !words.is_empty() && entry.title().to_lowercase().contains(&words);
        let mut near = Vec::from_iter(catalog.own().filter(holds));
        near.sort_by_key(|entry| entry.list_order());
        Err(error!(NotFound, note = wanted, candidates = listed(&near, 5)))
    }
}
