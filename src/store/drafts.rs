//! Typed text that is not in its note yet, kept where a crash cannot take it.
//!
//! Each running app has a folder of drafts and holds a lock inside it. A folder whose lock is free
//! belongs to an app that has ended, and the next app adopts its drafts.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::children;
use super::{atomic, json};
use crate::error::{At, Result};
use crate::note::Document;
use crate::secret::Raw;

/// Text typed into a note, or into quick capture if there is no `base`.
#[derive(Clone)]
pub struct Draft {
    /// The version of the note that the typing started from.
    pub base: Option<Document>,
    pub text: Raw,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    name: String,
    base: String,
    text: String,
}

pub struct Drafts {
    /// In the store, and then outside it for when the store cannot be written.
    homes: Vec<PathBuf>,
    /// The folders this process has locked, and that its drafts are in.
    held: Mutex<Vec<(PathBuf, File)>>,
}

fn file_name(name: &str) -> String {
    format!("{:016x}.json", xxhash_rust::xxh3::xxh3_64(name.as_bytes()))
}

fn draft_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    children(folder).filter(|path| path.extension().is_some_and(|extension| extension == "json"))
}

impl Drafts {
    pub fn new(homes: Vec<PathBuf>) -> Self {
        Self { homes, held: Mutex::default() }
    }

    fn held(&self) -> parking_lot::MutexGuard<'_, Vec<(PathBuf, File)>> {
        self.held.lock()
    }

    /// Returns where the draft went.
    pub fn keep(&self, draft: &Draft) -> Result<PathBuf> {
        let (name, base) =
            draft.base.as_ref().map_or(("", Raw::new("")), |base| (base.name(), base.text()));
        let stored = Stored {
            name: name.into(),
            base: base.expose().into(),
            text: draft.text.expose().into(),
        };
        let write = |home: &PathBuf| {
            let path = self.folder_in(home)?.join(file_name(name));
            json::write(&path, &stored).map(|()| path)
        };
        let kept = self.homes[1..]
            .iter()
            .fold(write(&self.homes[0]), |kept, home| kept.or_else(|_| write(home)))?;
        self.remove(name, Some(&kept));
        Ok(kept)
    }

    fn folder_in(&self, home: &Path) -> Result<PathBuf> {
        let mut held = self.held();
        if let Some((folder, _)) =
            held.iter().find(|(folder, _)| folder.starts_with(home) && folder.is_dir())
        {
            return Ok(folder.clone());
        }
        let folder = home.join(format!("{:016x}", fastrand::u64(..)));
        atomic::create_dir(&folder)?;
        let lock = File::create(folder.join("lock"))
            .and_then(|lock| lock.lock().map(|()| lock))
            .at(&folder)?;
        held.push((folder.clone(), lock));
        Ok(folder)
    }

    /// Forgets the draft of a note, or of quick capture if `name` is empty.
    pub fn discard(&self, name: &str) {
        self.remove(name, None);
    }

    /// Removes the drafts of these notes, whichever app left them.
    pub fn forget_everywhere(&self, names: &foldhash::HashSet<&str>) -> Result<()> {
        self.homes.iter().try_for_each(|home| atomic::remove_leftovers(home, names))?;
        let files: foldhash::HashSet<String> = names.iter().map(|name| file_name(name)).collect();
        let folders = self.homes.iter().flat_map(|home| children(home));
        let mut theirs = folders.flat_map(|folder| draft_files(&folder)).filter(|path| {
            path.file_name().is_some_and(|file| files.contains(&*file.to_string_lossy()))
        });
        theirs.try_for_each(|path| fs::remove_file(&path).at_optional(&path).map(drop))
    }

    fn remove(&self, name: &str, except: Option<&Path>) {
        for (folder, _) in self.held().iter() {
            let path = folder.join(file_name(name));
            if except != Some(&path) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Takes over the drafts of apps that have ended. Where two of them left one for the same note,
    /// the second waits for the next start.
    pub fn adopt(&self) -> Vec<Draft> {
        let (mut drafts, mut taken) = (Vec::new(), Vec::new());
        for folder in self.homes.iter().flat_map(|home| children(home)) {
            let Some(lock) =
                File::open(folder.join("lock")).ok().filter(|lock| lock.try_lock().is_ok())
            else {
                continue;
            };
            let files: Vec<PathBuf> = draft_files(&folder).collect();
            let names = files.iter().map(|path| path.file_name().map(ToOwned::to_owned));
            if names.clone().any(|name| taken.contains(&name)) {
                continue;
            }
            taken.extend(names);
            for stored in files.iter().filter_map(|path| json::read::<Stored>(path).ok()) {
                let base = Some(&stored.name).filter(|name| crate::note::is_plain_id(name));
                let base = base.and_then(|name| Document::parse(name, stored.base.into()).ok());
                drafts.push(Draft { base, text: stored.text.into() });
            }
            self.held().push((folder, lock));
        }
        drafts
    }

    /// Removes the folders that hold no draft.
    pub fn tidy(&self) {
        for (folder, _) in
            self.held().iter().filter(|(folder, _)| draft_files(folder).next().is_none())
        {
            let _ = fs::remove_dir_all(folder);
        }
    }
}
