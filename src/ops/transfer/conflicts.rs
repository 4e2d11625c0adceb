//! Conflicts that wait for the user: markers in notes, and the copies that sync programs leave.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::apply::Work;
use crate::error::Result;
use crate::exchange::{Row, Watcher, each};
use crate::history::plans::FileChange;
use crate::note::Document;
use crate::note::folder_edit::replay;
use crate::note::merge::files::merge_notes;
use crate::note::merge::{Keep, has_conflict};
use crate::ops::{Catalog, Flag, Notebook};
use crate::store::backups::Cause;
use crate::{error, outbound, t};

outbound! {
    pub struct Conflicts {
        /// Notes that hold both texts, between markers.
        pub notes: Vec<Row>,
        /// Files that Syncthing, Dropbox or Nextcloud made.
        pub copies: Vec<Row>,
    }
}

/// The name of the file that this one is a conflict copy of, both without their extension.
fn original_of(name: &str) -> Option<&str> {
    static COPY: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"\.sync-conflict-[0-9]{8}-[0-9]{6}| ?(?:\(|（)[^(]*(?:[Cc]onflicted [Cc]opy|冲突副本|衝突的?複本)";
        Regex::new(pattern).expect("valid pattern")
    });
    // The app asks for every note, and an id is shorter than a copy's mark and date alone.
    let found = (name.len() > 16).then(|| COPY.find(name))??;
    Some(&name[..found.start()]).filter(|original| !original.is_empty())
}

pub fn is_conflict_copy(name: &str) -> bool {
    original_of(name).is_some()
}

impl Notebook {
    pub fn conflicts(&self, catalog: &Catalog, watcher: Watcher<'_>) -> Conflicts {
        let mut entries = Vec::from_iter(catalog.notes());
        entries.retain(|entry| !entry.is(Flag::Trashed) || is_conflict_copy(entry.name()));
        entries.sort_unstable_by_key(|entry| entry.list_order());
        let found = each(&entries, (watcher, "transfer-reading"), |entry| {
            let (note, copy) = (self.read(entry.name()).ok()?, is_conflict_copy(entry.name()));
            let row = || {
                Row::note(&note).because(t!(if copy { "sync-is-copy" } else { "sync-has-markers" }))
            };
            (copy || has_conflict(note.body())).then(|| (copy, row()))
        });
        let (copies, notes): (Vec<_>, Vec<_>) = found.into_iter().flatten().partition(|it| it.0);
        let [copies, notes] = [copies, notes].map(|all| all.into_iter().map(|it| it.1).collect());
        Conflicts { notes, copies }
    }

    /// Puts each conflict copy's text into its note, with markers where the two differ, and moves the
    /// copies to one backup.
    fn merge_named(&self, copies: &[&str]) -> Result<()> {
        self.require_user()?;
        let (mut changes, mut removed) = (BTreeMap::<&str, FileChange>::new(), Vec::new());
        for name in copies {
            let original = original_of(name).ok_or_else(|| error!(NoConflict, note = name))?;
            let copy = self.read(name)?;
            let theirs = Document::parse(original, copy.text().owned())?;
            let (before, ours) = match changes.remove(original) {
                Some(change) => (change.before, Some(change.after)),
                None => self.store.read(original).map(|note| (note.clone(), note))?,
            };
            let merged = ours.map(|ours| merge_notes(None, &ours, &theirs)).transpose()?;
            changes.insert(original, FileChange::of(before, merged.unwrap_or(theirs)));
            removed.push(copy);
        }
        let (notes, folders) = (changes.into_values().collect(), self.with_copied_folders()?);
        let work = Work { notes, removed, folders, files: Vec::new() };
        match self.carry(work, Cause::Sync, &|_, _| {})?.overtaken.is_empty() {
            true => Ok(()),
            false => Err(error!(Busy, path = self.root().display())),
        }
    }

    /// Returns the note that the copy has gone into.
    pub fn merge_copy(&self, name: &str) -> Result<Document> {
        self.merge_named(&[name])?;
        self.read(original_of(name).unwrap_or(name))
    }

    pub fn merge_copies(&self, catalog: &Catalog) -> Result<()> {
        let mut copies = Vec::from_iter(catalog.notes().map(|entry| entry.name()));
        copies.retain(|name| is_conflict_copy(name));
        if copies.is_empty() { Ok(()) } else { self.merge_named(&copies) }
    }

    /// `folders.json` as it is, and with the folders that only its conflict copies have and that
    /// notes are filed in.
    fn with_copied_folders(&self) -> Result<[Vec<serde_json::Value>; 2]> {
        let (before, mut known) = (self.store.folder_entries()?, Vec::new());
        for file in std::fs::read_dir(self.root()).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            if name.strip_suffix(".json").and_then(original_of) == Some("folders") {
                let entries: Vec<_> = crate::store::json::read(&file.path()).unwrap_or_default();
                known = replay(&known, &[], &entries);
            }
        }
        let mut after = before.clone();
        if !known.is_empty() {
            let catalog = self.catalog()?;
            let live = catalog.notes().filter(|entry| !entry.is(Flag::Trashed));
            crate::note::merge::json::keep_used_folders(
                &mut after,
                &known,
                live.map(|it| it.folder().to_owned()).collect(),
            );
        }
        Ok([before, after])
    }

    /// Settles all of a note's conflicts the same way. Both texts stay in its history.
    pub fn resolve_conflicts(&self, name: &str, keep: Keep) -> Result<Document> {
        let merged = is_conflict_copy(name).then(|| self.merge_copy(name)).transpose()?;
        let name = merged.as_ref().map_or(name, Document::name);
        let settle = |note: &mut Document| match note.resolve_conflicts(keep)? {
            0 if merged.is_none() => Err(error!(NoConflict, note = name)),
            _ => Ok(()),
        };
        self.change_with(name, None, settle).map(|changed| changed.note)
    }

    /// Gives a note the header key that the user chose in a conflict.
    pub fn choose_key(&self, name: &str, chosen: &Document) -> Result<Document> {
        self.change_with(name, None, |note| note.take_keys(chosen)).map(|changed| changed.note)
    }
}
