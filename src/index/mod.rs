//! The catalog: one [`Entry`] for each file in the store, cached outside it.

mod cache;
mod check;
mod entry;
pub mod text;
pub mod vectors;

use foldhash::{HashMap, HashSet};

pub use cache::Cache;
pub use check::{Check, Progress, read_entries};
pub use entry::{Entry, Flag};

#[derive(Clone, Default)]
pub struct Catalog {
    entries: Vec<Entry>,
}

/// How the files differ from a catalog.
#[derive(Default)]
pub struct Delta {
    changed: Vec<Entry>,
    removed: Vec<String>,
    /// None of `changed` is in the catalog yet, which spares a search for each.
    all_new: bool,
}

impl Catalog {
    /// Every entry, whether or not it is a readable note.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The readable notes, trashed ones included, in no particular order.
    pub fn notes(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_note())
    }

    /// The user's own notes that are in use: not in the trash, and not kept by a program.
    pub fn own(&self) -> impl Iterator<Item = &Entry> {
        self.notes().filter(|entry| !entry.is(Flag::Trashed) && !entry.is(Flag::System))
    }

    pub fn named(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name() == name && !entry.is(Flag::Absent))
    }

    /// The note that links and mounts mean by `id`: the file of that name, or a renamed one.
    pub fn with_id(&self, id: &str) -> Option<&Entry> {
        self.named(id).or_else(|| {
            self.notes().find(|entry| entry.other_id() == Some(id) && !entry.is(Flag::Copy))
        })
    }

    /// Returns whether a text left the catalog, such as the title of a note that is now sensitive.
    pub fn apply(&mut self, delta: &Delta) -> bool {
        let mut forgot = !delta.removed.is_empty();
        if forgot {
            let removed: HashSet<&str> = delta.removed.iter().map(String::as_str).collect();
            self.entries.retain(|entry| !removed.contains(entry.name()));
        }
        if delta.all_new {
            self.entries.extend_from_slice(&delta.changed);
        } else if !delta.changed.is_empty() {
            let mut changed: HashMap<&str, &Entry> =
                delta.changed.iter().map(|entry| (entry.name(), entry)).collect();
            for entry in &mut self.entries {
                if let Some(new) = changed.remove(entry.name()) {
                    forgot |= !new.same_texts(entry);
                    *entry = new.clone();
                }
            }
            self.entries.extend(
                delta.changed.iter().filter_map(|entry| changed.remove(entry.name())).cloned(),
            );
        }
        self.mark_copies();
        forgot
    }

    /// Of the files that claim one id, the one named after it is the note; failing that, the first.
    fn mark_copies(&mut self) {
        let mut owners: HashMap<String, String> = HashMap::default();
        for (id, name) in
            self.entries.iter().filter_map(|entry| Some((entry.other_id()?, entry.name())))
        {
            let owner = owners.entry(id.to_owned()).or_insert_with(|| name.to_owned());
            if name < owner.as_str() {
                name.clone_into(owner);
            }
        }
        if owners.is_empty() {
            return;
        }
        for entry in self.entries.iter().filter(|entry| !entry.is(Flag::Absent)) {
            if let Some(owner) = owners.get_mut(entry.name()) {
                entry.name().clone_into(owner);
            }
        }
        for entry in &mut self.entries {
            let copy = entry.other_id().is_some_and(|id| owners[id] != entry.name());
            entry.mark(Flag::Copy, copy);
        }
    }
}
