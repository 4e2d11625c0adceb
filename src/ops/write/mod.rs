//! The one way a note is written: lock, re-read, change, snapshot, replace.

pub(super) mod bulk;

use std::path::PathBuf;

use super::{Edited, Notebook, Progress, now};
use crate::error::{Error, Result};
use crate::history::plans::FileChange;
use crate::history::{self, ours};
use crate::note::mounts::INDEX_TITLE;
use crate::note::{Document, Revision, new_id};
use crate::secret::{Raw, span_count};
use crate::store::{Lock, atomic};

/// A pause this long starts a new sitting, and so earns a snapshot.
const SITTING_MS: i64 = 30 * 60 * 1000;

pub(super) type Watcher = Box<dyn Fn(Progress) + Send>;

/// This process's run of writes to one note. Only its first write takes a snapshot.
pub(super) struct Sitting {
    wrote: Revision,
    at: i64,
    /// The snapshot of our own text that is kept beside the plugin; the next one replaces it.
    own_snapshot: Option<PathBuf>,
}

impl Notebook {
    fn sittings(&self) -> parking_lot::MutexGuard<'_, std::collections::HashMap<String, Sitting>> {
        self.sittings.lock()
    }

    fn outdated(&self) -> parking_lot::MutexGuard<'_, Option<bool>> {
        self.outdated.lock()
    }

    /// Notes that the caches may hold text that a write has replaced.
    fn outdate(&self, before: &Document, after: &Document) {
        self.forget_if_secret(after);
        let hid_label = after.mask().sensitive && !before.mask().sensitive
            || span_count(after.body()) > 0 && after.masked_title() != before.masked_title();
        *self.outdated().get_or_insert_default() |= hid_label;
    }

    /// Takes what this notebook's writes have replaced out of the caches. The app does that as it
    /// watches the files; a command or a tool call does it before it ends.
    pub fn tidy_caches(&self) -> Result<()> {
        let Some(hid_label) = self.outdated().take() else { return Ok(()) };
        if hid_label {
            self.catalog()?;
        }
        self.forget_outdated_vectors()
    }

    /// Has `report` hear how far each write of many files is. The lock makes them one at a time.
    pub fn watch_writes(&self, report: Option<Watcher>) {
        *self.write_watcher.lock() = report;
    }

    pub fn report_write(&self, progress: Progress) {
        self.write_watcher.lock().iter().for_each(|report| report(progress));
    }

    /// The user has left the note: the next change to it takes a snapshot.
    pub fn end_sitting(&self, name: &str) {
        self.sittings().remove(name);
    }

    /// An empty note with an unused id.
    pub(super) fn blank(&self) -> Document {
        let ids = std::iter::repeat_with(|| new_id("n", now(), fastrand::u64(..)));
        let id = ids
            .into_iter()
            .find(|id| self.path(id).symlink_metadata().is_err())
            .unwrap_or_default();
        Document::new(&id, now())
    }

    /// Writes a new note, made by `fill`. If it is a reference, `when` is its line in the index.
    pub(super) fn create(
        &self,
        lock: &Lock,
        when: Option<&Raw>,
        fill: impl FnOnce(&mut Document) -> Result<()>,
    ) -> Result<Document> {
        let (blank, mut index) = (self.blank(), None);
        let mut note = blank.clone();
        fill(&mut note)?;
        self.stage_mount(&mut index, &blank, &note, when)?;
        let note = self.write(lock, index, FileChange::of(None, note))?.note;
        // An empty start is not worth a snapshot; captured words are.
        if self.template(&note.kind()).is_ok_and(|template| note.body() == template.borrowed()) {
            let sitting = Sitting { wrote: note.revision(), at: now(), own_snapshot: None };
            self.sittings().insert(note.name().to_owned(), sitting);
        }
        Ok(note)
    }

    /// Replaces `before`, which was read under `lock`, with `after`. Equal texts write nothing.
    pub(super) fn commit(&self, lock: &Lock, before: &Document, after: Document) -> Result<Edited> {
        self.write(lock, None, FileChange::of(Some(before.clone()), after))
    }

    /// Writes a note and the change to the injection index that goes with it, given consent.
    pub(super) fn write(
        &self,
        lock: &Lock,
        index: Option<FileChange>,
        mut note: FileChange,
    ) -> Result<Edited> {
        let index = index.filter(FileChange::changes_something);
        if self.is_agent() {
            super::sessions::label_agents_status(&mut note)?;
            let changes = index.iter().chain([&note]).filter(|change| change.changes_something());
            self.consent(lock, &changes.cloned().collect::<Vec<_>>())?;
        }
        // The index goes first: a line without a reference behind it is inert. But a note that
        // will refuse its change must not lose its line, and the user's wording, on the way.
        if let Some(index) = index {
            if note.changes_something() {
                atomic::check_replaceable(&self.path(note.after.name()))?;
            }
            self.put(lock, index, now())?;
        }
        self.put(lock, note, now())
    }

    /// Writes a note that a program keeps, with neither snapshot nor consent.
    pub(super) fn maintain(
        &self,
        lock: &Lock,
        before: Option<&Document>,
        after: Document,
    ) -> Result<Document> {
        self.put(lock, FileChange { before: before.cloned(), after, machine: true }, now())
            .map(|written| written.note)
    }

    /// Writes one file, dated `at`. Consent is the caller's business.
    pub(super) fn put(&self, lock: &Lock, change: FileChange, at: i64) -> Result<Edited> {
        let unchanged = !change.changes_something();
        let FileChange { before, mut after, machine } = change;
        if unchanged {
            return Ok(Edited { note: after, conflict: false });
        }
        after.touch(at);
        let Some(before) = &before else {
            if !self.store.create(lock, &after)? {
                return Err(Error::io(
                    &self.path(after.name()),
                    &std::io::ErrorKind::AlreadyExists.into(),
                ));
            }
            // With `settings.json` damaged, the index is still found by its title.
            if machine && after.title() == INDEX_TITLE.into() && self.store.settings().is_ok() {
                self.store.set_index_id(lock, after.name())?;
            }
            return Ok(Edited { note: after, conflict: false });
        };
        if machine {
            return self.replace(lock, before, after);
        }
        after.check_limits()?;
        self.close_if_resolved(lock, before, &mut after);
        let revision = before.revision();
        let sitting = self
            .sittings()
            .remove(before.name())
            .filter(|sitting| sitting.wrote == revision && now() - sitting.at < SITTING_MS);
        // Text that was written and wiped in one sitting would otherwise be nowhere.
        if sitting.is_none() || after.wipes(before) {
            history::take(&self.store, lock, before, now())?;
        }
        let written = self.replace(lock, before, after)?;
        self.outdate(before, &written.note);
        let mut own_snapshot = None;
        if self.dsh.plugin_active() && self.is_plugins_store() {
            // The note is saved, so a failure from here on must not be reported as a failed save.
            let _ = ours::record(&self.store, lock, before, &written.note, sitting.is_some());
            let superseded = sitting.and_then(|sitting| sitting.own_snapshot);
            let _ = superseded.map(std::fs::remove_file);
            own_snapshot = history::take(&self.store, lock, &written.note, now()).ok().flatten();
        } else {
            // A record from when the plugin ran would take our own later changes for its doing.
            ours::forget(&self.store, before.name());
        }
        self.sittings().insert(
            before.name().to_owned(),
            Sitting { wrote: written.note.revision(), at: now(), own_snapshot },
        );
        Ok(written)
    }

    /// Writes `note`. If what it displaced is not what we expected there, someone wrote without the
    /// lock in the meantime: their change is merged in and the note is written again.
    pub(super) fn replace(
        &self,
        lock: &Lock,
        expected: &Document,
        note: Document,
    ) -> Result<Edited> {
        let mut written = Edited { note, conflict: false };
        let mut displaced_by_us = None;
        loop {
            let expected = displaced_by_us.as_ref().unwrap_or(expected);
            let displaced = self.store.replace(lock, &written.note)?;
            let Some(mut theirs) =
                displaced.filter(|displaced| displaced.text() != expected.text())
            else {
                return Ok(written);
            };
            let _ = history::take(&self.store, lock, &theirs, now());
            written.conflict |= theirs.replay(expected, &written.note);
            theirs.touch(now());
            displaced_by_us = Some(std::mem::replace(&mut written.note, theirs));
        }
    }

    /// Applies `change` to the note as it is on disk now.
    pub(super) fn modify(
        &self,
        name: &str,
        change: impl FnOnce(&mut Document) -> Result<()>,
    ) -> Result<Edited> {
        let lock = self.lock()?;
        let before = self.read(name)?;
        let mut after = before.clone();
        change(&mut after)?;
        self.commit(&lock, &before, after)
    }

    /// Someone else has replaced `ours` by `theirs`. If we wrote it and they dropped some of it, as
    /// an editor with an old buffer does, no other copy exists, so it goes into the history.
    pub fn note_replaced(&self, ours: &Document, theirs: Option<&Document>) {
        let revision = ours.revision();
        let we_wrote_it =
            self.sittings().get(ours.name()).is_some_and(|sitting| sitting.wrote == revision);
        if we_wrote_it
            && theirs.is_none_or(|theirs| !theirs.keeps_lines_of(ours))
            && let Ok(lock) = self.lock()
        {
            let _ = history::take(&self.store, &lock, ours, now());
        }
    }
}
