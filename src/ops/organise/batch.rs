//! Changes to many notes. Each is one plan, so it happens whole and `plan undo` takes it back.

use serde_json::Value;

use crate::error::Result;
use crate::history::plans::{FileChange, Request};
use crate::i18n::label;
use crate::note::Key;
use crate::ops::{Change, Notebook, now};
use crate::secret::{Masked, scrub};
use crate::store::Lock;
use crate::{outbound, t};

outbound! {
    pub struct Done {
        /// How many notes changed, and which.
        pub count: usize,
        pub ids: Vec<Masked>,
        pub message: Masked,
        /// The plan that undoes it. Absent if nothing changed.
        pub plan: Option<Masked>,
    }
}

#[derive(Default)]
pub(super) struct Batch {
    pub changes: Vec<FileChange>,
    /// `folders.json` before and after.
    pub folders: Option<[Vec<Value>; 2]>,
    /// Tidying up is no edit: unless this is set, `updatedAt` stays, and with it the order of every
    /// list, which no undo could bring back.
    pub dated: bool,
}

impl Batch {
    pub fn of(changes: Vec<FileChange>) -> Self {
        Self { changes, ..Self::default() }
    }
}

impl Notebook {
    /// `describe` gets the number of notes that change. What it says is kept in the plan, and so
    /// names no title.
    pub(super) fn run_batch(
        &self,
        lock: &Lock,
        Batch { mut changes, folders, dated }: Batch,
        describe: impl FnOnce(usize) -> Masked,
    ) -> Result<Done> {
        changes.retain(FileChange::changes_something);
        let folders = folders.filter(|[before, after]| before != after);
        let notes = changes.iter().filter(|change| !change.machine);
        let ids: Vec<Masked> = notes.map(|change| scrub(change.after.name())).collect();
        if changes.is_empty() && folders.is_none() {
            return Ok(Done { count: 0, ids, message: t!("batch-nothing"), plan: None });
        }
        self.consent(lock, &changes)?;
        let (message, mut request) = (describe(ids.len()), Request::changing(&changes));
        drop(changes);
        request.folders = folders;
        request.label = Some(message.to_string());
        request.keeps_dates = !dated;
        let plan = Some(self.run_request(lock, request)?);
        Ok(Done { count: ids.len(), ids, message, plan })
    }

    /// Makes one change to the headers of these notes.
    pub fn change_notes(&self, names: &[String], change: &Change) -> Result<Done> {
        let folder = change.folder.as_deref().map(|wanted| self.find_folder(wanted)).transpose()?;
        let folder = folder.map(|(folders, place)| match place {
            Some(place) => (folders.all()[place].id.clone(), scrub(folders.path(place))),
            None => (String::new(), t!("tree-unfiled")),
        });
        let (lock, rest) = (self.lock()?, Change { folder: None, ..change.clone() });
        let changes = self.stage_many(names, change.when.as_ref(), |note| {
            folder.iter().try_for_each(|(id, _)| note.set(Key::Folder, id))?;
            self.apply(&rest, note)
        })?;
        self.run_batch(&lock, Batch::of(changes), |count| match change {
            _ if let Some((_, path)) = &folder => t!("batch-moved", count = count, folder = path),
            Change { trashed: Some(true), .. } => t!("batch-trashed", count = count),
            Change { trashed: Some(false), .. } => t!("batch-restored", count = count),
            Change { hidden: Some(true), .. } => t!("batch-hidden", count = count),
            Change { hidden: Some(false), .. } => t!("batch-unhidden", count = count),
            Change { color: Some(color), .. } => {
                t!("batch-set", count = count, value = label("color", color))
            }
            Change { status: Some(status), .. } => {
                t!("batch-set", count = count, value = label("status", status))
            }
            _ => t!("batch-changed", count = count),
        })
    }

    /// Dates notes today, which says that they are not stale.
    pub fn keep_current(&self, names: &[String]) -> Result<Done> {
        let lock = self.lock()?;
        let changes = self.stage_many(names, None, |note| {
            note.touch(now());
            Ok(())
        })?;
        self.run_batch(&lock, Batch { dated: true, ..Batch::of(changes) }, |count| {
            t!("batch-kept", count = count)
        })
    }

    /// The copies are the notes of the result.
    pub fn duplicate(&self, names: &[String]) -> Result<Done> {
        let (lock, suffix, mut ids) = (self.lock()?, t!("copy-suffix"), self.new_ids());
        let copy = |name: &String| {
            let retitle = |title: &str| format!("{title} {suffix}");
            Ok(FileChange::of(None, self.read(name)?.copy(&ids(), now(), retitle)?))
        };
        let changes = names.iter().map(copy).collect::<Result<_>>()?;
        self.run_batch(&lock, Batch { dated: true, ..Batch::of(changes) }, |count| {
            t!("batch-duplicated", count = count)
        })
    }

    /// Gives ids for notes that are not written yet, each once.
    pub(super) fn new_ids(&self) -> impl FnMut() -> String {
        let mut given = foldhash::HashSet::default();
        move || {
            let mut ids = std::iter::repeat_with(|| self.blank().name().to_owned());
            ids.find(|id| given.insert(id.clone())).unwrap_or_default()
        }
    }
}
