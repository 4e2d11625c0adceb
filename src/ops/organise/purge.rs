//! Removing trashed notes for good, with all that we keep of them.

use std::fs;
use std::path::PathBuf;

use foldhash::HashSet;

use crate::error::{At, Result};
use crate::history::{self, audit, ours};
use crate::note::{Key, mounts};
use crate::ops::{Catalog, Entry, Flag, Notebook, Progress, now};
use crate::secret::{Masked, scrub};
use crate::store::{Lock, atomic, children, json, parallel};
use crate::{error, outbound, t};

/// How many notes go between reports of progress.
const BATCH: usize = 512;

outbound! {
    pub struct Purged {
        pub count: usize,
        pub ids: Vec<Masked>,
        pub message: Masked,
        /// Plans that held one of the notes are written anew without it: each one's old id, and
        /// its new one if it still exists.
        #[serde(skip)]
        pub plans: Vec<Vec<Masked>>,
    }
}

fn folders_in(dir: &std::path::Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(dir).into_iter().flatten().flatten();
    paths
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .map(|entry| entry.path())
}

impl Catalog {
    /// The notes in the trash, the latest first.
    pub fn trash(&self) -> Vec<&Entry> {
        let mut trashed: Vec<_> = self.notes().filter(|entry| entry.is(Flag::Trashed)).collect();
        trashed.sort_unstable_by_key(|entry| (-entry.updated, entry.name()));
        trashed
    }
}

impl Notebook {
    /// Refuses unless the user is asking and every one of these is in the trash.
    pub fn check_purge(&self, names: &[String]) -> Result<()> {
        self.require_user()?;
        names.iter().try_for_each(|name| {
            let trashed = self.read(name)?.flag(Key::Deleted);
            trashed.then_some(()).ok_or_else(|| error!(NotTrashed, note = name))
        })
    }

    /// A note's own file goes last, so that a purge that was cut short can be run again.
    pub fn purge(&self, names: &[String], report: &dyn Fn(Progress)) -> Result<Purged> {
        let lock = self.lock()?;
        self.check_purge(names)?;
        let gone: HashSet<&str> = names.iter().map(String::as_str).collect();
        self.unmount(&lock, &gone)?;
        let plans = history::scrub::forget_in_plans(&self.store, &lock, &gone)?;
        self.forget_in_jobs(&gone);
        self.forget_dispatches(&gone)?;
        audit::forget_titles(&self.store, &gone)?;
        self.drafts.forget_everywhere(&gone)?;
        if self.store.telemetry().is_ok_and(|mut counts| counts.forget(&gone).is_some()) {
            self.store.change_telemetry(now(), |telemetry| telemetry.forget(&gone))?;
        }
        // A killed write leaves the text that it displaced.
        let staging = self.store.state("staging");
        fs::remove_dir_all(&staging).at_optional(&staging)?;
        let _ = fs::remove_file(self.root().join(".dsh-notes-swap.tmp"));
        atomic::remove_leftovers(self.root(), &gone)?;
        let backups: Vec<PathBuf> = folders_in(&self.store.state("backups")).collect();
        let remove = |name: &str| {
            for copy in backups.iter().map(|dir| dir.join(format!("{name}.md"))) {
                fs::remove_file(&copy).at_optional(&copy)?;
            }
            history::forget(&self.store, &lock, name)?;
            ours::forget(&self.store, name);
            self.end_sitting(name);
            self.store.remove(&lock, name)
        };
        for (number, batch) in Vec::from_iter(&gone).chunks(BATCH).enumerate() {
            lock.show_progress();
            report(Progress { done: number * BATCH, total: gone.len() });
            // Freeing a file's blocks waits for the disk, and on several threads the waits overlap.
            let failed = parallel::filter_map(batch, || (), |(), name| remove(name).err());
            failed.into_iter().next().map_or(Ok(()), Err)?;
        }
        drop(lock);
        self.prune_index(&self.catalog()?);
        if self.searches_by_meaning() {
            self.forget_outdated_vectors()?;
        } else {
            self.discard_vectors()?;
        }
        let mut message = t!("purge-done", count = gone.len());
        for copy in self.copies_elsewhere(&gone) {
            message.push_literal("\n").push(&t!("purge-elsewhere", path = self.short_path(&copy)));
        }
        if let Some(warning) = self.stays_in_remote(&gone) {
            message.push_literal("\n").push(&warning);
        }
        Ok(Purged {
            count: gone.len(),
            ids: names.iter().map(scrub).collect(),
            message,
            plans: plans
                .into_iter()
                .map(|(old, new)| [old].into_iter().chain(new).map(scrub).collect())
                .collect(),
        })
    }

    /// A note that was trashed by hand still has its line in the index, and agents would get it.
    fn unmount(&self, lock: &Lock, gone: &HashSet<&str>) -> Result<()> {
        let Some(index) = self.find_index(None)? else { return Ok(()) };
        let mut after = index.clone();
        for mount in mounts::mounts(&index).iter().filter(|mount| gone.contains(mount.id)) {
            mounts::set_mount(&mut after, mount.id, None)?;
        }
        self.maintain(lock, Some(&index), after).map(drop)
    }

    /// Removes the claims of these notes' dispatches, and the replies that are kept beside them.
    fn forget_dispatches(&self, gone: &HashSet<&str>) -> Result<()> {
        let files = children(&self.store.state("dispatches"));
        let is_theirs = |path: &PathBuf| {
            let claim = json::read::<serde_json::Value>(&path.with_extension("json"));
            claim.is_ok_and(|claim| claim["note"].as_str().is_some_and(|name| gone.contains(name)))
        };
        let theirs: Vec<PathBuf> = files.filter(is_theirs).collect();
        theirs.iter().try_for_each(|path| fs::remove_file(path).at_optional(path).map(drop))
    }

    /// The plugin's backups of the whole store that hold one of these. They are not ours to change.
    fn copies_elsewhere(&self, gone: &HashSet<&str>) -> Vec<PathBuf> {
        let is_backup = |dir: &PathBuf| {
            dir.file_name().is_some_and(|name| name.to_string_lossy().starts_with("notes-backup-"))
        };
        let holds = |dir: &PathBuf| gone.iter().any(|name| dir.join(format!("{name}.md")).exists());
        folders_in(self.root()).filter(is_backup).filter(holds).collect()
    }
}
