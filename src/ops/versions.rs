//! A note's earlier versions.

use std::fs::File;
use std::path::PathBuf;

use super::diff::{DiffLine, diff};
use super::{Edited, Notebook, read_text};
use crate::error::{At, Result};
use crate::note::secrecy::with_secrets_of;
use crate::note::{Document, time};
use crate::secret::{Mask, Masked, scrub};
use crate::{history, outbound};

#[derive(Clone)]
pub struct Version {
    path: PathBuf,
    /// When it was replaced.
    pub time: i64,
    pub bytes: u64,
}

outbound! {
    pub struct VersionRow {
        /// 1 is the newest.
        pub version: usize,
        pub time: Masked,
        pub bytes: u64,
    }
}

impl Version {
    pub fn row(&self, version: usize) -> VersionRow {
        VersionRow { version, time: scrub(time::format(self.time)), bytes: self.bytes }
    }

    fn read(&self, name: &str) -> Result<Document> {
        Document::parse(name, read_text(File::open(&self.path).at(&self.path)?, &self.path)?)
    }

    /// Both bodies, masked alike. What is secret now is hidden in the old one too, even if it was
    /// not yet marked then.
    fn masked(&self, current: &Document) -> Result<[Masked; 2]> {
        let old = self.read(current.name())?;
        let mask = Mask {
            id: current.name(),
            sensitive: old.mask().sensitive || current.mask().sensitive,
        };
        Ok([
            mask.beside(with_secrets_of(old.body(), current.body()).borrowed(), current.body()),
            mask.text(current.body()),
        ])
    }

    pub fn masked_body(&self, current: &Document) -> Result<Masked> {
        self.masked(current).map(|[old, _]| old)
    }

    /// What has changed in the body from this version to `current`.
    pub fn diff(&self, current: &Document) -> Result<Vec<DiffLine>> {
        let [old, new] = self.masked(current)?;
        Ok(diff(&old, &new, 2))
    }
}

impl Notebook {
    /// Newest first.
    pub fn versions(&self, name: &str) -> Vec<Version> {
        let version = |snapshot: history::Snapshot| Version {
            path: snapshot.path,
            time: snapshot.time,
            bytes: snapshot.bytes,
        };
        history::snapshots(&self.store, name).into_iter().map(version).collect()
    }

    /// Brings back a version's body, in which what is secret now stays so. What it replaces becomes the newest version.
    pub fn restore_version(&self, name: &str, version: &Version) -> Result<Edited> {
        let old = version.read(name)?;
        self.end_sitting(name);
        let restored = self.modify(name, |note| {
            note.set_body(with_secrets_of(old.body(), note.body()).borrowed());
            // Values that were masked then must not come back bare.
            note.set_flag(
                crate::note::Key::Sensitive,
                note.flag(crate::note::Key::Sensitive)
                    || old.flag(crate::note::Key::Sensitive) && old.body().holds_credential(),
            );
            Ok(())
        });
        self.end_sitting(name);
        restored
    }
}
