//! Folders.

use serde_json::json;

use super::{Notebook, now};
use crate::error::Result;
use crate::note::folders::Folders;
use crate::note::new_id;
use crate::secret::{Masked, scrub};
use crate::{error, outbound};

outbound! {
    pub struct FolderRow {
        pub id: Masked,
        pub name: Masked,
        pub path: Masked,
    }
}

fn find(folders: &Folders, wanted: &str) -> Result<Option<usize>> {
    let wanted = wanted.trim();
    (!wanted.is_empty())
        .then(|| folders.find(wanted).ok_or_else(|| error!(NoFolder, folder = wanted)))
        .transpose()
}

fn row(folders: &Folders, place: usize) -> FolderRow {
    let folder = &folders.all()[place];
    FolderRow { id: scrub(&folder.id), name: scrub(&folder.name), path: scrub(folders.path(place)) }
}

impl Notebook {
    pub fn folders(&self) -> Result<Folders> {
        Ok(Folders::new(&self.store.folder_entries()?))
    }

    pub fn folder_rows(&self) -> Result<Vec<FolderRow>> {
        let folders = self.folders()?;
        Ok((0..folders.all().len()).map(|place| row(&folders, place)).collect())
    }

    /// The folders, and the place among them of one given by id, name or path. Empty is unfiled.
    pub(super) fn find_folder(&self, wanted: &str) -> Result<(Folders, Option<usize>)> {
        let folders = self.folders()?;
        find(&folders, wanted).map(|place| (folders, place))
    }

    pub(super) fn folder_id(&self, wanted: &str) -> Result<String> {
        self.find_folder(wanted).map(|(folders, place)| {
            place.map(|place| folders.all()[place].id.clone()).unwrap_or_default()
        })
    }

    /// Creates the folders of a path such as `Work/Ops` that do not exist yet.
    pub fn create_folder(&self, path: &str) -> Result<FolderRow> {
        let names: Vec<&str> =
            path.split('/').map(str::trim).filter(|name| !name.is_empty()).collect();
        if let Some(most) =
            self.store.settings()?.max_folder_depth().filter(|&most| names.len() > most)
        {
            return Err(error!(FolderTooDeep, count = most));
        }
        let lock = self.lock()?;
        let mut entries = self.store.folder_entries()?;
        let (known, mut id) = (entries.len(), None::<String>);
        for name in names {
            let folders = Folders::new(&entries);
            let parent = id.as_deref().and_then(|id| folders.place_of(id));
            let existing =
                folders.all().iter().find(|folder| folder.parent == parent && folder.name == name);
            id = Some(existing.map(|folder| folder.id.clone()).unwrap_or_else(|| {
                let order = entries
                    .iter()
                    .map(|entry| entry["order"].as_i64().unwrap_or(0) + 1)
                    .max()
                    .unwrap_or(0);
                let new = new_id("f", now(), fastrand::u64(..));
                let mut entry = json!({"id": new, "name": name, "order": order});
                if let Some(parent) = &id {
                    entry["parent"] = json!(parent);
                }
                entries.push(entry);
                new
            }));
        }
        if entries.len() > known {
            self.store.set_folder_entries(&lock, &entries)?;
        }
        let folders = Folders::new(&entries);
        id.and_then(|id| folders.place_of(&id))
            .map(|place| row(&folders, place))
            .ok_or_else(|| error!(Empty))
    }
}
