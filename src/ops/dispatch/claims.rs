//! This machine's proof of what it has sent, in `.dsh-notes/dispatches`.
//!
//! `<id>.json` is made once, before the message leaves, and stays locked while its sender lives.
//! `<id>.reply` is the agent's last reply, and `<id>.pid` names a headless run's process.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error;
use crate::error::{At, Result};
use crate::note::is_plain_id;
use crate::store::{Store, atomic, json};

const KEPT: Duration = Duration::from_secs(180 * 24 * 60 * 60);

#[derive(Default, Serialize, Deserialize)]
pub struct Claim {
    pub note: String,
    pub at: i64,
}

/// The files of one dispatch.
pub struct Files(PathBuf);

impl Files {
    pub fn of(store: &Store, id: &str) -> Result<Self> {
        let plain =
            is_plain_id(id).then(|| Self(store.state("dispatches").join(format!("{id}.json"))));
        plain.ok_or_else(|| error!(NoTask, task = id))
    }

    /// Gives the lock to hold while sending, or `None` if someone has claimed it before. The
    /// caller holds the store's lock.
    pub fn claim(&self, claim: &Claim) -> Result<Option<File>> {
        self.0.parent().into_iter().try_for_each(atomic::create_dir)?;
        if !atomic::create(&self.0, &serde_json::to_vec(claim).unwrap_or_default())? {
            return Ok(None);
        }
        let file = File::options().read(true).write(true).open(&self.0).at(&self.0)?;
        file.lock().at(&self.0)?;
        Ok(Some(file))
    }

    pub fn claimed(&self) -> Result<Option<Claim>> {
        json::read(&self.0)
    }

    pub fn sender_lives(&self) -> bool {
        crate::store::lock::is_held(&self.0)
    }

    pub fn write(&self, extension: &str, text: &str) -> Result<()> {
        atomic::write(&self.0.with_extension(extension), text.as_bytes())
    }

    pub fn read(&self, extension: &str) -> Option<String> {
        fs::read_to_string(self.0.with_extension(extension)).ok()
    }
}

pub fn forget_old(store: &Store) {
    for file in fs::read_dir(store.state("dispatches")).into_iter().flatten().flatten() {
        let age = file
            .metadata()
            .and_then(|about| about.modified())
            .ok()
            .and_then(|time| time.elapsed().ok());
        if age > Some(KEPT) {
            let _ = fs::remove_file(file.path());
        }
    }
}
