//! The write path for many notes at once.

use foldhash::HashSet;

use crate::error::{Error, Result};
use crate::history::plans::FileChange;
use crate::history::{self, ours};
use crate::ops::{Notebook, Progress, now};
use crate::store::Lock;

/// How many notes share one wait for the disk.
pub(in crate::ops) const BATCH: usize = 1000;

impl Notebook {
    /// [`Notebook::put`] for many: snapshots, atomic and durable writes, and a merge with whatever
    /// was written without the lock. `at` dates the notes; `None` writes them as they are.
    pub(in crate::ops) fn put_many(
        &self,
        lock: &Lock,
        mut changes: Vec<FileChange>,
        at: Option<i64>,
        progress: &dyn Fn(Progress),
    ) -> Result<()> {
        changes.retain(FileChange::changes_something);
        if let Some(at) = at {
            // A machine's list goes first, as in `write`.
            for change in changes.extract_if(.., |change| change.machine) {
                self.put(lock, change, at)?;
            }
            changes.iter_mut().for_each(|change| change.after.touch(at));
        }
        // Only a body is ever restored, and the caller's plan or backup has the old header.
        let rewritten = changes.iter().filter_map(|change| {
            change.before.as_ref().filter(|before| before.body() != change.after.body())
        });
        history::take_many(&self.store, lock, &rewritten.collect::<Vec<_>>(), now())?;
        let beside_plugin = self.dsh.plugin_active() && self.is_plugins_store();
        for (number, batch) in changes.chunks(BATCH).enumerate() {
            lock.show_progress();
            progress(Progress { done: number * BATCH, total: changes.len() });
            self.put_batch(lock, batch, beside_plugin)?;
        }
        Ok(())
    }

    /// Has the caches forget what a write replaced, before the command ends.
    pub(in crate::ops) fn mark_outdated(&self) {
        *self.outdated.lock() = Some(true);
    }

    fn put_batch(&self, lock: &Lock, batch: &[FileChange], beside_plugin: bool) -> Result<()> {
        let notes: Vec<_> = batch.iter().map(|it| (&it.after, it.before.is_none())).collect();
        let mut outcome = Ok(());
        for (FileChange { before, after, .. }, displaced) in
            batch.iter().zip(self.store.write_many(lock, &notes)?)
        {
            let Some(before) = before else {
                if displaced.is_some() {
                    let taken = std::io::ErrorKind::AlreadyExists.into();
                    outcome = Err(Error::io(&self.path(after.name()), &taken));
                }
                continue;
            };
            if let Some(mut theirs) = displaced.filter(|theirs| theirs.text() != before.text()) {
                let _ = history::take(&self.store, lock, &theirs, now());
                theirs.replay(before, after);
                theirs.touch(now());
                outcome = self.replace(lock, after, theirs).and(outcome);
            }
            self.end_sitting(after.name());
            self.outdate(before, after);
            // A tag is deleted everywhere also to be rid of it.
            if !HashSet::from_iter(after.tags()).is_superset(&HashSet::from_iter(before.tags())) {
                self.mark_outdated();
            }
            if beside_plugin {
                let _ = ours::record(&self.store, lock, before, after, false);
            } else {
                ours::forget(&self.store, after.name());
            }
        }
        outcome
    }
}
