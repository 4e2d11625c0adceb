//! Finding and making folders.

use serde_json::Value;

use super::{Notebook, now};
use crate::error::Result;
use crate::note::folders::Folders;
use crate::note::{folder_edit, new_id};
use crate::secret::{Masked, scrub};
use crate::store::Lock;
use crate::{error, outbound};

outbound! {
    pub struct FolderRow {
        pub id: Masked,
        pub name: Masked,
        pub path: Masked,
    }
}

/// Unlike a filter, a change must not guess between folders of one name.
pub(super) fn only_folder(folders: &Folders, wanted: &str) -> Result<usize> {
    let line = |&at: &usize| format!("\n  {}  {}", folders.all()[at].id, folders.path(at));
    match folders.named(wanted.trim())[..] {
        [] => Err(error!(NoFolder, folder = wanted.trim())),
        [place] => Ok(place),
        ref found => {
            let candidates: String = found.iter().map(line).collect();
            Err(error!(FolderAmbiguous, folder = wanted.trim(), candidates = candidates))
        }
    }
}

impl FolderRow {
    pub(super) fn of(folders: &Folders, place: usize) -> Self {
        let folder = &folders.all()[place];
        Self { id: scrub(&folder.id), name: scrub(&folder.name), path: scrub(folders.path(place)) }
    }
}

impl Notebook {
    pub fn folders(&self) -> Result<Folders> {
        Ok(Folders::new(&self.store.folder_entries()?))
    }

    pub fn folder_rows(&self) -> Result<Vec<FolderRow>> {
        let folders = self.folders()?;
        Ok((0..folders.all().len()).map(|place| FolderRow::of(&folders, place)).collect())
    }

    /// The folders, and the place among them of one given by id, name or path. Empty is unfiled.
    pub(super) fn find_folder(&self, wanted: &str) -> Result<(Folders, Option<usize>)> {
        let folders = self.folders()?;
        let place =
            (!wanted.trim().is_empty()).then(|| only_folder(&folders, wanted)).transpose()?;
        Ok((folders, place))
    }

    /// [`Notebook::find_folder`] for a filter, which takes the first of several with one name.
    pub(super) fn first_folder(&self, wanted: &str) -> Result<(Folders, Option<usize>)> {
        let folders = self.folders()?;
        let first = folders.find(wanted.trim());
        first.map_or_else(|| self.find_folder(wanted), |place| Ok((folders, Some(place))))
    }

    pub(super) fn folder_id(&self, wanted: &str) -> Result<String> {
        self.find_folder(wanted).map(|(folders, place)| {
            place.map(|place| folders.all()[place].id.clone()).unwrap_or_default()
        })
    }

    /// Adds to `entries` the missing folders of these paths, and returns each path's folder id.
    /// What lies past the depth limit joins the name of the deepest folder, as in `c/d/e`.
    pub fn stage_folders(
        &self,
        entries: &mut Vec<Value>,
        paths: &[Vec<String>],
    ) -> Result<Vec<String>> {
        let deepest = self.store.settings()?.max_folder_depth().unwrap_or(usize::MAX);
        let fitted = |path: &Vec<String>| {
            let mut names: Vec<String> =
                path.iter().filter(|name| !name.trim().is_empty()).cloned().collect();
            if names.len() > deepest {
                let rest = names.split_off(deepest - 1).join("/");
                names.push(rest);
            }
            names
        };
        let paths: Vec<_> = paths.iter().map(fitted).collect();
        Ok(folder_edit::ensure(entries, &paths, || new_id("f", now(), fastrand::u64(..))))
    }

    /// [`Notebook::stage_folders`] for one path that the user typed, which must fit the limit.
    pub(super) fn stage_folder(&self, entries: &mut Vec<Value>, path: &str) -> Result<FolderRow> {
        self.stage_folder_under(entries, Vec::new(), path)
    }

    /// `names` lead to the folder that `path` starts from.
    pub(super) fn stage_folder_under(
        &self,
        entries: &mut Vec<Value>,
        mut names: Vec<String>,
        path: &str,
    ) -> Result<FolderRow> {
        let typed = path.split('/').map(str::trim).filter(|name| !name.is_empty());
        if typed.clone().next().is_none() || path.trim().contains(char::is_control) {
            return Err(error!(BadFolderName));
        }
        names.extend(typed.map(str::to_owned));
        if let Some(most) =
            self.store.settings()?.max_folder_depth().filter(|&most| names.len() > most)
        {
            return Err(error!(FolderTooDeep, count = most));
        }
        let ids = self.stage_folders(entries, &[names])?;
        let folders = Folders::new(entries);
        let place = folders.place_of(&ids[0]).ok_or_else(|| error!(BadFolderName))?;
        Ok(FolderRow::of(&folders, place))
    }

    /// Makes in `folders.json` the changes that led from `from` to `to`, and keeps all others.
    pub(super) fn replay_folders(&self, lock: &Lock, from: &[Value], to: &[Value]) -> Result<()> {
        let current = self.store.folder_entries()?;
        let replayed = folder_edit::replay(&current, from, to);
        if replayed == current { Ok(()) } else { self.store.set_folder_entries(lock, &replayed) }
    }

    /// Refuses a replay that would, after later moves, put a folder inside itself.
    pub fn check_folder_replay(&self, from: &[Value], to: &[Value]) -> Result<()> {
        let current = self.store.folder_entries()?;
        let made = folder_edit::in_a_cycle(&folder_edit::replay(&current, from, to));
        match made.filter(|_| [&current[..], to].map(folder_edit::in_a_cycle) == [None, None]) {
            Some(folder) => Err(error!(FoldersMoved, folder = folder)),
            None => Ok(()),
        }
    }
}
