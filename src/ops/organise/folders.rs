//! Renaming, moving, hiding and deleting folders.

use serde_json::Value;

use super::Done;
use super::batch::Batch;
use crate::error::Result;
use crate::note::Key;
use crate::note::folder_edit::{self, Spot};
use crate::note::folders::Folders;
use crate::ops::folders::only_folder;
use crate::ops::{Catalog, Flag, FolderRow, Notebook};
use crate::secret::Masked;
use crate::{outbound, t};

/// Where a folder is to go. Folders are given by id, path or name.
#[derive(Clone, PartialEq)]
pub enum Destination {
    Top,
    Inside(String),
    Before(String),
    After(String),
}

outbound! {
    pub struct FolderCount {
        #[serde(flatten)]
        pub folder: FolderRow,
        /// Its notes and those of the folders inside it, without the trashed.
        pub notes: usize,
        pub hidden: bool,
    }
}

/// What goes if a folder is deleted.
pub struct Removal {
    pub path: Masked,
    /// It, and those inside it.
    pub folders: usize,
    pub notes: Vec<String>,
}

impl Removal {
    fn of(folders: &Folders, place: usize, catalog: &Catalog) -> Self {
        let inside = folders.subtree(place);
        let notes = catalog.notes().filter(|entry| {
            !entry.is(Flag::Trashed)
                && folders.place_of(entry.folder()).is_some_and(|at| inside.contains(&at))
        });
        Self {
            path: FolderRow::of(folders, place).path,
            folders: inside.len(),
            notes: notes.map(|entry| entry.name().to_owned()).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.folders == 1 && self.notes.is_empty()
    }

    /// Fills in a message that names the folder and says how many folders and notes go.
    pub fn describe(&self, key: &str) -> Masked {
        let folders = t!("folder-count", count = self.folders);
        t!(
            key,
            folder = self.path,
            folders = folders,
            notes = t!("notes-count", count = self.notes.len())
        )
    }
}

impl Notebook {
    /// Every folder, in the tree's order.
    pub fn folder_counts(&self, catalog: &Catalog) -> Result<Vec<FolderCount>> {
        let folders = self.folders()?;
        let mut counts = vec![0; folders.all().len()];
        let live = catalog.notes().filter(|entry| !entry.is(Flag::Trashed));
        for place in live.filter_map(|entry| folders.place_of(entry.folder())) {
            folders.ancestry(place).for_each(|above| counts[above] += 1);
        }
        let row = |(place, notes)| FolderCount {
            folder: FolderRow::of(&folders, place),
            notes,
            hidden: folders.all()[place].concealed,
        };
        Ok(counts.into_iter().enumerate().map(row).collect())
    }

    /// Creates the folders of a path such as `Work/Ops` that do not exist yet.
    pub fn new_folder(&self, path: &str) -> Result<(FolderRow, Done)> {
        // A refused path must not even create the store.
        self.stage_folder(&mut Vec::new(), path).map(drop)?;
        self.add_folder(|entries| self.stage_folder(entries, path))
    }

    /// [`Notebook::new_folder`] inside a folder that exists.
    pub fn new_folder_in(&self, parent: &str, path: &str) -> Result<(FolderRow, Done)> {
        self.add_folder(|entries| {
            let folders = Folders::new(entries);
            let above = folders.ancestry(only_folder(&folders, parent)?);
            let mut names: Vec<String> = above.map(|at| folders.all()[at].name.clone()).collect();
            names.reverse();
            self.stage_folder_under(entries, names, path)
        })
    }

    fn add_folder(
        &self,
        stage: impl FnOnce(&mut Vec<Value>) -> Result<FolderRow>,
    ) -> Result<(FolderRow, Done)> {
        let (lock, before) = (self.lock()?, self.store.folder_entries()?);
        let mut after = before.clone();
        let folder = stage(&mut after)?;
        let batch = Batch { folders: Some([before, after]), ..Batch::default() };
        let done = self.run_batch(&lock, batch, |_| t!("folder-made", folder = folder.path))?;
        Ok((folder, done))
    }

    /// `message` is told the folder's path before and after.
    fn edit_folder(
        &self,
        wanted: &str,
        message: &str,
        edit: impl FnOnce(&mut [Value], &Folders, usize) -> Result<()>,
    ) -> Result<Done> {
        only_folder(&self.folders()?, wanted)?;
        let (lock, before) = (self.lock()?, self.store.folder_entries()?);
        let (folders, mut after) = (Folders::new(&before), before.clone());
        let place = only_folder(&folders, wanted)?;
        edit(&mut after, &folders, place)?;
        let now = Folders::new(&after);
        let (old, new) =
            (folders.path(place), now.path(only_folder(&now, &folders.all()[place].id)?));
        let message =
            if message == "folder-moved" && old == new { "folder-reordered" } else { message };
        let batch = Batch { folders: Some([before, after]), ..Batch::default() };
        self.run_batch(&lock, batch, |_| t!(message, folder = old, path = new))
    }

    pub fn rename_folder(&self, wanted: &str, name: &str) -> Result<Done> {
        self.edit_folder(wanted, "folder-renamed", |entries, folders, place| {
            folder_edit::rename(entries, folders, place, name)
        })
    }

    pub fn hide_folder(&self, wanted: &str, hidden: bool) -> Result<Done> {
        let message = if hidden { "folder-hidden" } else { "folder-unhidden" };
        self.edit_folder(wanted, message, |entries, folders, place| {
            folder_edit::hide(entries, folders, place, hidden);
            Ok(())
        })
    }

    pub fn move_folder(&self, wanted: &str, to: &Destination) -> Result<Done> {
        self.edit_folder(wanted, "folder-moved", |entries, folders, place| {
            let spot = match to {
                Destination::Top => Spot::Inside(None),
                Destination::Inside(other) => Spot::Inside(Some(only_folder(folders, other)?)),
                Destination::Before(other) => Spot::Before(only_folder(folders, other)?),
                Destination::After(other) => Spot::After(only_folder(folders, other)?),
            };
            let deepest = self.store.settings()?.max_folder_depth();
            folder_edit::place(entries, folders, place, spot, deepest)
        })
    }

    pub fn folder_removal(&self, catalog: &Catalog, wanted: &str) -> Result<Removal> {
        let folders = self.folders()?;
        Ok(Removal::of(&folders, only_folder(&folders, wanted)?, catalog))
    }

    /// Removes a folder and those inside it. Their notes go to the trash, and remember where they were.
    pub fn delete_folder(&self, wanted: &str) -> Result<Done> {
        let (lock, before) = (self.lock()?, self.store.folder_entries()?);
        let (folders, mut after) = (Folders::new(&before), before.clone());
        let place = only_folder(&folders, wanted)?;
        let removal = Removal::of(&folders, place, &self.catalog()?);
        folder_edit::remove(&mut after, &folders, place);
        let changes = self.stage_many(&removal.notes, None, |note| {
            note.set_flag(Key::Deleted, true);
            Ok(())
        })?;
        let batch = Batch { folders: Some([before, after]), ..Batch::of(changes) };
        let key = if removal.is_empty() { "folder-deleted-empty" } else { "folder-deleted" };
        self.run_batch(&lock, batch, |_| removal.describe(key))
    }
}
