//! Writes a plan's files whole: a journal entry lets the next process finish what a crash cut short.

use crate::error::Result;
use crate::history::plans::{self, FileChange, Outcome, Plan, Receipt, Request};
use crate::note::{Document, Key};
use crate::ops::{Notebook, now};
use crate::secret::{Masked, scrub};
use crate::store::{Lock, atomic};

/// Up to this many files are written one by one; more share one wait for the disk.
const FEW: usize = 8;

impl Notebook {
    /// Takes the store's lock, and first finishes a plan that a crash interrupted.
    pub(in crate::ops) fn lock(&self) -> Result<Lock> {
        let lock = self.store.lock()?;
        if let Some((id, at)) = plans::unfinished(&self.store)? {
            self.finish(&lock, &plans::read(&self.store, &id)?, at)?;
        }
        Ok(lock)
    }

    /// Makes sure that no reader meets half a plan. Where the store cannot be written, the next
    /// write says why.
    pub(in crate::ops) fn finish_interrupted(&self) {
        if plans::unfinished(&self.store).is_ok_and(|plan| plan.is_some()) {
            let _ = self.lock();
        }
    }

    /// Writes many files as one plan that needs no review, and returns its id. An agent's go to
    /// the gate first, like any write.
    pub(in crate::ops) fn write_as_plan(
        &self,
        lock: &Lock,
        mut changes: Vec<FileChange>,
    ) -> Result<Masked> {
        changes.retain(FileChange::changes_something);
        self.consent(lock, &changes)?;
        self.run_request(lock, Request::changing(&changes))
    }

    pub(in crate::ops) fn run_request(&self, lock: &Lock, request: Request) -> Result<Masked> {
        lock.show_progress();
        let plan = plans::create(&self.store, lock, request, now())?;
        lock.show_progress();
        let done = self.carry_out(lock, &plan);
        // Nobody asked for a review, so one that failed cleanly must not wait for one.
        if done.is_err() && plans::unfinished(&self.store)?.is_none() {
            plans::remove(&self.store, &plan.id);
        }
        done.map(|()| scrub(&plan.id))
    }

    pub(super) fn carry_out(&self, lock: &Lock, plan: &Plan) -> Result<()> {
        let changes = plan.request.changes()?;
        self.check_expected(plan, &changes)?;
        for file in &plan.request.attachments {
            plans::attached(&self.store, &plan.id, file)?;
        }
        for change in &changes {
            change.after.check_limits()?;
            atomic::check_replaceable(&self.path(change.after.name()))?;
        }
        lock.show_progress();
        let at = now();
        plans::begin(&self.store, lock, &plan.id, at)?;
        self.finish(lock, plan, at).inspect_err(|_| {
            // If even this fails, the journal stays, and the plan is finished when writing works again.
            if matches!(plans::receipt(&self.store, &plan.id), Ok(None)) {
                let date = (!plan.request.keeps_dates).then_some(at);
                let _ = self
                    .roll_back(lock, &changes, date)
                    .and_then(|()| plans::end(&self.store, lock));
            }
        })
    }

    /// Writes whichever files are not written yet, then the receipt. It can be run any number of times.
    fn finish(&self, lock: &Lock, plan: &Plan, at: i64) -> Result<()> {
        // These go first, so that no note ever links to a file that is not there.
        for file in plan.request.attachments.iter().filter(|_| plan.receipt.is_none()) {
            atomic::create_dir(&self.store.asset_path(""))?;
            let content = plans::attached(&self.store, &plan.id, file)?;
            atomic::create(&self.store.asset_path(&file.name), &content)?;
        }
        let (mut changes, date) = (Vec::new(), (!plan.request.keeps_dates).then_some(at));
        for mut change in plan.request.changes()?.into_iter().filter(|_| plan.receipt.is_none()) {
            let current = self.store.read(change.after.name())?;
            // Someone without the lock may have edited it since the crash.
            if let Some(current) = current.filter(|current| {
                Some(current.text()) != change.before.as_ref().map(Document::text)
            }) {
                let mut merged = current.clone();
                let written = current.time(Key::UpdatedAt) == Some(at)
                    || current.text() == change.after.text();
                if let Some(before) = change.before.as_ref().filter(|_| !written) {
                    merged.replay(before, &change.after);
                }
                change = FileChange { before: Some(current), after: merged, ..change };
            }
            self.end_sitting(change.after.name());
            changes.push(change);
        }
        if date.is_none() || changes.len() > FEW {
            self.put_many(lock, changes, date, &|progress| self.report_write(progress))?;
        } else {
            changes.into_iter().try_for_each(|change| self.put(lock, change, at).map(drop))?;
        }
        if let Some([from, to]) = plan.request.folders.as_ref().filter(|_| plan.receipt.is_none()) {
            self.replay_folders(lock, from, to)?;
        }
        if let Some(undone) = &plan.request.undoes {
            plans::decide(&self.store, lock, undone, Receipt { outcome: Outcome::Undone, at })?;
        }
        plans::decide(&self.store, lock, &plan.id, Receipt { outcome: Outcome::Applied, at })?;
        plans::end(&self.store, lock)
    }

    fn roll_back(&self, lock: &Lock, changes: &[FileChange], date: Option<i64>) -> Result<()> {
        for FileChange { before, after, .. } in changes {
            let mut written = after.clone();
            date.into_iter().for_each(|at| written.touch(at));
            if self
                .store
                .read(after.name())?
                .is_some_and(|current| current.text() == written.text())
            {
                match before {
                    Some(before) => drop(self.replace(lock, &written, before.clone())?),
                    None => self.store.remove(lock, after.name())?,
                }
            }
        }
        Ok(())
    }
}
