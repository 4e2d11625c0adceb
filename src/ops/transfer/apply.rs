//! Writes what an import or a sync has worked out, behind a backup, and takes it back.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use serde_json::Value;

use crate::error::{At, Result};
use crate::exchange::{Attachment, Row, Watcher, each};
use crate::history::plans::FileChange;
use crate::note::folder_edit::replay;
use crate::note::merge::json::keep_used_folders;
use crate::note::{Document, Key};
use crate::ops::write::bulk::BATCH;
use crate::ops::{Flag, Notebook, Progress, now};
use crate::store::assets::Names;
use crate::store::backups::{Backup, Cause, Record, digest};
use crate::store::{Lock, atomic};
use crate::{error, outbound, t};

#[derive(Default)]
pub(super) struct Work {
    pub notes: Vec<FileChange>,
    pub removed: Vec<Document>,
    pub files: Vec<Attachment>,
    /// The entries of `folders.json` as they were read, and as they are to be.
    pub folders: [Vec<Value>; 2],
}

#[derive(Default)]
pub(super) struct Done {
    /// `None` if there was nothing to do.
    pub backup: Option<PathBuf>,
    /// The notes that someone changed in the meantime, which were left as they are.
    pub overtaken: HashSet<String>,
}

outbound! {
    #[derive(Default)]
    pub struct UndoReport {
        pub restored: usize,
        pub removed: usize,
        /// Notes that have changed since, and stay as they are.
        pub kept: Vec<Row>,
    }
}

impl Work {
    pub fn is_empty(&self) -> bool {
        let nothing = self.notes.is_empty() && self.removed.is_empty() && self.files.is_empty();
        nothing && self.folders[0] == self.folders[1]
    }
}

impl Notebook {
    /// Files and folders go first, so that no note ever lacks its own. A kill leaves whole files
    /// and a backup that undoes them; running it again finishes the rest.
    pub(super) fn carry(&self, work: Work, cause: Cause, watcher: Watcher<'_>) -> Result<Done> {
        if work.is_empty() {
            return Ok(Done::default());
        }
        let Work { notes, removed, files, folders: [from, to] } = work;
        let mut record = Record { cause, folders: to.clone(), ..Record::default() };
        record
            .notes
            .extend(notes.iter().map(|it| (it.after.name().to_owned(), Some(it.after.revision()))));
        record.notes.extend(removed.iter().map(|note| (note.name().to_owned(), None)));
        for file in &files {
            record.files.insert(file.name.clone(), digest(&file.stored()?));
        }
        for change in notes.iter().filter(|change| change.before.is_some()) {
            atomic::check_replaceable(&self.path(change.after.name()))?;
        }
        let lock = self.lock()?;
        let replaced = notes.iter().filter_map(|change| change.before.as_ref()).chain(&removed);
        let backup = self.store.back_up(&lock, record, replaced, &from, now())?;
        self.replay_folders(&lock, &from, &to)?;
        drop(lock);
        for (file, done) in files.iter().zip(0..) {
            watcher("transfer-files", Progress { done, total: files.len() });
            atomic::create_dir(&self.store.asset_path(""))?;
            atomic::write(&self.store.asset_path(&file.name), &file.stored()?)?;
        }
        let mut overtaken = self.put_in_turns(notes, watcher)?;
        // The text of what is removed may have been meant for a note that was not written.
        if overtaken.is_empty() {
            overtaken.extend(self.take_in_turns(&backup, &removed)?);
        } else {
            overtaken.extend(removed.iter().map(|note| note.name().to_owned()));
        }
        Ok(Done { backup: Some(backup.before.root().to_owned()), overtaken })
    }

    /// Between turns the lock is free for long enough that a waiting save gets it.
    fn next_turn(&self) -> Result<Lock> {
        std::thread::sleep(std::time::Duration::from_millis(2));
        self.lock()
    }

    fn still_is(&self, name: &str, expected: Option<&Document>) -> bool {
        let current = self.store.read(name);
        current.is_ok_and(|it| it.as_ref().map(Document::text) == expected.map(Document::text))
    }

    /// Returns the notes that were no longer as expected.
    fn put_in_turns(
        &self,
        changes: Vec<FileChange>,
        watcher: Watcher<'_>,
    ) -> Result<HashSet<String>> {
        let (total, mut rest, mut overtaken) =
            (changes.len(), changes.into_iter(), HashSet::default());
        while rest.len() > 0 {
            watcher("transfer-writing", Progress { done: total - rest.len(), total });
            let lock = self.next_turn()?;
            let (fresh, stale): (Vec<_>, Vec<_>) = (rest.by_ref().take(BATCH))
                .partition(|change| self.still_is(change.after.name(), change.before.as_ref()));
            overtaken.extend(stale.iter().map(|change| change.after.name().to_owned()));
            self.put_many(&lock, fresh, None, &|_| {})?;
        }
        Ok(overtaken)
    }

    /// Moves notes out of the store and into a backup. Returns those that had changed.
    fn take_in_turns(&self, backup: &Backup, notes: &[Document]) -> Result<Vec<String>> {
        let mut overtaken = Vec::new();
        for turn in notes.chunks(BATCH) {
            let lock = self.next_turn()?;
            for note in turn {
                if self.still_is(note.name(), Some(note)) {
                    backup.take(&lock, &self.store, &self.path(note.name()))?;
                    self.mark_outdated();
                } else {
                    overtaken.push(note.name().to_owned());
                }
            }
        }
        Ok(overtaken)
    }

    /// Takes back the latest import or sync, or the one whose `backup` this is. A note that has
    /// changed since stays. New notes leave the store; those of a sync go to the trash, because
    /// the next sync would remove them from the machine that they came from.
    pub fn undo_transfer(
        &self,
        cause: Cause,
        backup: Option<&Path>,
        watcher: Watcher<'_>,
    ) -> Result<UndoReport> {
        self.require_user()?;
        let backup = backup.map_or_else(|| self.store.last_backup(cause), Backup::at)?;
        let mut backup = backup.filter(|it| !it.record.undone).ok_or_else(|| error!(NoTransfer))?;
        let (mut report, mut back, mut new) = (UndoReport::default(), Vec::new(), Vec::new());
        let written = Vec::from_iter(&backup.record.notes);
        let read = each(&written, (watcher, "transfer-reading"), |(name, _)| {
            Ok((self.store.read(name)?, backup.before.read(name)?))
        });
        for ((name, revision), read) in written.iter().zip(read) {
            let changed = |note| Row::note(note).because(t!("transfer-changed-since"));
            match read {
                Err::<_, error::Error>(failure) => {
                    report.kept.push(Row::file(name, failure.message()))
                }
                Ok((None, None)) => {}
                Ok((Some(current), Some(old))) if current.text() == old.text() => {}
                Ok((current, _)) if current.as_ref().map(Document::revision) != **revision => {
                    report.kept.extend(current.as_ref().map(changed))
                }
                Ok((current, Some(old))) => back.push(FileChange::of(current, old)),
                Ok((Some(current), None)) => new.push(current),
            }
        }
        (report.restored, report.removed) = (back.len(), new.len());
        for note in new.extract_if(.., |_| cause == Cause::Sync) {
            let mut trashed = note.clone();
            trashed.set_flag(Key::Deleted, true);
            back.push(FileChange::of(Some(note), trashed));
        }
        self.put_in_turns(back, watcher)?;
        self.take_in_turns(&backup, &new)?;
        self.undo_surroundings(&backup, &new)?;
        backup.record.undone = true;
        backup.save_record().map(|()| report)
    }

    /// Folders and files go too, unless a note that stays is in them or links to them.
    fn undo_surroundings(&self, backup: &Backup, removed: &[Document]) -> Result<()> {
        let (catalog, files) = (self.catalog()?, &backup.record.files);
        let names = Names::new(files.keys().map(String::as_str));
        let staying = self.read_newest_first(&catalog, |it| it.is_note() && !files.is_empty());
        let linked: HashSet<&str> =
            staying.iter().flat_map(|it| names.in_text(it.text())).collect();
        let lock = self.lock()?;
        for (name, written) in files {
            let (path, old) = (self.store.asset_path(name), backup.before.asset_path(name));
            if std::fs::read(&path).at_optional(&path)?.is_some_and(|it| digest(&it) == *written) {
                match std::fs::read(&old).at_optional(&old)? {
                    Some(old) => atomic::write(&path, &old)?,
                    None if linked.contains(&**name) => {}
                    None => backup.take(&lock, &self.store, &path)?,
                }
            }
        }
        for note in removed.iter().filter(|note| !self.path(note.name()).exists()) {
            let history = self.root().join(".history").join(note.name());
            let _ = std::fs::remove_dir_all(history);
        }
        let current = self.store.folder_entries()?;
        let mut undone = replay(&current, &backup.record.folders, &backup.before.folder_entries()?);
        let live = catalog.notes().filter(|entry| !entry.is(Flag::Trashed));
        keep_used_folders(&mut undone, &current, live.map(|it| it.folder().to_owned()).collect());
        self.replay_folders(&lock, &current, &undone)
    }
}
