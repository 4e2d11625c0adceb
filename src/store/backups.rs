//! What each import and sync changed, in `.dsh-notes/backups/<id>/`: the files that it replaced,
//! laid out as a store, and `record.json`, which says what it wrote.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Lock, Store, atomic, bulk, json};
use crate::error::{At, Result};
use crate::note::{Document, Revision, time};

const KEPT_MS: i64 = 30 * time::DAY_MS;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    #[default]
    Import,
    /// Also the merging of conflict copies.
    Sync,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub cause: Cause,
    pub undone: bool,
    /// Each note's new revision, or `None` if it was removed.
    pub notes: BTreeMap<String, Option<Revision>>,
    /// A digest of each file that was written to `assets/`.
    pub files: BTreeMap<String, u64>,
    /// The entries of `folders.json` afterwards.
    pub folders: Vec<Value>,
}

pub struct Backup {
    /// The files as they were.
    pub before: Store,
    pub record: Record,
}

pub fn digest(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

impl Backup {
    pub fn save_record(&self) -> Result<()> {
        json::write(&self.before.root().join("record.json"), &self.record)
    }

    /// Moves a file of the store in here.
    pub fn take(&self, _: &Lock, store: &Store, path: &Path) -> Result<()> {
        let kept = self.before.root().join(path.strip_prefix(store.root()).unwrap_or(path));
        kept.parent().into_iter().try_for_each(atomic::create_dir)?;
        fs::rename(path, kept).at(path)
    }
}

impl Store {
    /// Their directories with their times, newest first.
    fn backup_dirs(&self) -> Vec<(i64, PathBuf)> {
        let entries = fs::read_dir(self.state("backups")).into_iter().flatten().flatten();
        let dated =
            |entry: fs::DirEntry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path()));
        let mut dirs: Vec<_> = entries.filter_map(dated).collect();
        dirs.sort_by(|a, b| b.cmp(a));
        dirs
    }

    /// The newest that has not been undone.
    pub fn last_backup(&self, cause: Cause) -> Result<Option<Backup>> {
        for (_, dir) in self.backup_dirs() {
            let backup = Backup::at(&dir)?;
            if let Some(backup) = backup.filter(|it| it.record.cause == cause && !it.record.undone)
            {
                return Ok(Some(backup));
            }
        }
        Ok(None)
    }

    /// Keeps these notes, files of `assets/` and folders, durably, and drops backups that are old.
    pub fn back_up<'a>(
        &self,
        lock: &Lock,
        record: Record,
        notes: impl Iterator<Item = &'a Document>,
        folders: &[Value],
        now: i64,
    ) -> Result<Backup> {
        let earlier = self.backup_dirs();
        let id = earlier.first().map_or(now, |(newest, _)| now.max(newest + 1));
        let before = Store::new(self.state("backups").join(id.to_string()));
        atomic::create_dir(before.root())?;
        let mut written = Vec::new();
        let mut keep = |path: PathBuf, bytes: &[u8]| {
            bulk::write_new(&path, bytes).at(&path).map(|_| written.push(path))
        };
        for note in notes {
            lock.show_progress();
            keep(before.path(note.name()), note.text().expose().as_bytes())?;
        }
        for name in record.files.keys() {
            let path = self.asset_path(name);
            if let Some(bytes) = fs::read(&path).at_optional(&path)? {
                atomic::create_dir(&before.asset_path(""))?;
                keep(before.asset_path(name), &bytes)?;
            }
        }
        bulk::flush(&written)?;
        before.set_folder_entries(lock, folders)?;
        let backup = Backup { before, record };
        backup.save_record()?;
        for (_, old) in earlier.iter().filter(|(time, _)| *time < now - KEPT_MS) {
            let _ = fs::remove_dir_all(old);
        }
        Ok(backup)
    }
}

impl Backup {
    /// `None` if it was never finished, in which case nothing was changed either.
    pub fn at(dir: &Path) -> Result<Option<Self>> {
        let record: Option<Record> = json::read(&dir.join("record.json"))?;
        Ok(record.map(|record| Self { before: Store::new(dir.to_owned()), record }))
    }
}
