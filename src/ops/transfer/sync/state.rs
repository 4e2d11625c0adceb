//! What a store remembers of its remote, in `.dsh-notes/sync/`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{At, Result};
use crate::exchange::git::{Repository, shown};
use crate::ops::Notebook;
use crate::secret::{Masked, scrub};
use crate::store::{Lock, Store, json};
use crate::{error, outbound};

/// It lives in the store, so that a store that was wiped starts afresh and does not take its
/// missing notes for removed ones.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub remote: String,
    pub branch: String,
    /// Notes with secrets travel too.
    pub secrets: bool,
    /// Those that travel even if they hold secrets.
    pub allowed: BTreeSet<String>,
    /// The remote's commit when `base` was recorded.
    pub commit: Option<String>,
    /// For each path, the blob that both sides last had. A note that is held back keeps an old one.
    pub base: BTreeMap<String, String>,
    /// Paths that the remote had once, and so has in its history.
    pub former: BTreeSet<String>,
}

outbound! {
    pub struct Remote {
        pub remote: Masked,
        pub branch: Masked,
        pub secrets: bool,
        pub allowed: Vec<Masked>,
    }
}

impl Remote {
    pub fn described(&self) -> Masked {
        let key = if self.secrets { "sync-remote-with-secrets" } else { "sync-remote" };
        crate::t!(key, remote = self.remote, branch = self.branch, count = self.allowed.len())
    }
}

fn path(store: &Store, file: &str) -> PathBuf {
    store.state("sync").join(file)
}

impl State {
    pub fn read(store: &Store) -> Result<Self> {
        json::read(&path(store, "state.json"))
    }

    pub fn save(&self, store: &Store) -> Result<()> {
        json::write(&path(store, "state.json"), self)
    }

    pub fn agree(&mut self, path: String, blob: Option<String>) {
        match blob {
            Some(blob) => _ = self.base.insert(path, blob),
            None => self.former.extend(self.base.remove(&path).map(|_| path)),
        }
    }

    pub fn was_pushed(&self, path: &str) -> bool {
        self.base.contains_key(path) || self.former.contains(path)
    }

    /// One sync at a time. This is not the store's lock, which must not wait for a network.
    pub fn lock(store: &Store) -> Result<Lock> {
        Lock::take(&path(store, "lock"), std::time::Duration::ZERO)?
            .ok_or_else(|| error!(SyncRunning))
    }

    pub fn repository(store: &Store, may_ask: bool) -> Result<Repository> {
        Repository::open(&path(store, "repository.git"), may_ask)
    }
}

impl Notebook {
    /// `None` until sync is set up.
    pub fn remote(&self) -> Result<Option<Remote>> {
        let State { remote, branch, secrets, allowed, .. } = State::read(&self.store)?;
        let allowed = allowed.iter().map(scrub).collect();
        Ok((!remote.is_empty()).then(|| Remote {
            remote: shown(&remote),
            branch: scrub(branch),
            secrets,
            allowed,
        }))
    }

    fn change_state(&self, change: impl FnOnce(&mut State) -> Result<()>) -> Result<()> {
        self.require_user()?;
        let (_lock, mut state) = (State::lock(&self.store)?, State::read(&self.store)?);
        change(&mut state)?;
        state.save(&self.store)
    }

    /// Records where to sync, without calling it. A yes to secrets was for the old remote only.
    pub fn set_remote(&self, address: &str, branch: Option<&str>) -> Result<()> {
        let (address, branch) = (address.trim(), branch.unwrap_or("main"));
        self.change_state(|state| {
            let usable = State::repository(&self.store, false)?.is_branch_name(branch);
            if address.is_empty() || address.starts_with('-') || !usable {
                return Err(error!(BadRemote, remote = shown(address), branch = branch));
            }
            // As for git, a colon before any slash makes it a URL or `host:path`.
            let is_path = !address.split('/').next().unwrap_or_default().contains(':');
            let remote = match is_path {
                true => self.expand(Path::new(address)).to_string_lossy().into_owned(),
                false => address.to_owned(),
            };
            if state.remote != remote {
                *state = State::default();
            }
            (state.remote, state.branch) = (remote, branch.to_owned());
            Ok(())
        })
    }

    /// Forgets the remote and our copy of it. Neither side loses a note.
    pub fn disconnect(&self) -> Result<()> {
        self.require_user()?;
        let (_lock, dir) = (State::lock(&self.store)?, self.store.state("sync"));
        std::fs::remove_dir_all(&dir).at(&dir)
    }

    /// Lets these notes, or with none all notes, travel with their secrets; or stops them.
    pub fn allow_secrets(&self, names: &[String], allow: bool) -> Result<()> {
        self.remote()?.ok_or_else(|| error!(NoRemote))?;
        self.change_state(|state| {
            state.secrets = if names.is_empty() { allow } else { state.secrets && allow };
            state.allowed.retain(|name| allow || !names.is_empty() && !names.contains(name));
            state.allowed.extend(names.iter().filter(|_| allow).cloned());
            Ok(())
        })
    }

    /// For a purge: a word of warning if any of these notes has been pushed.
    pub fn stays_in_remote(&self, gone: &foldhash::HashSet<&str>) -> Option<Masked> {
        let state = State::read(&self.store).ok()?;
        let count = gone.iter().filter(|name| state.was_pushed(&format!("{name}.md"))).count();
        (count > 0).then(|| {
            crate::t!("sync-stays-in-history", count = count, remote = shown(&state.remote))
        })
    }
}
