//! What a workflow wants done, and how that becomes a plan that waits for the user.

use crate::error::Result;
use crate::history::plans::{self, Attachment, FileChange, Plan, Request};
use crate::note::exposure::reasons;
use crate::note::{Document, Key, Revision, is_plain_id};
use crate::ops::{Notebook, now};
use crate::secret::{Masked, Raw};
use crate::{error, text};

const MOST_ATTACHED_BYTES: u64 = 50 << 20;

/// The first note that it changes or creates gives the plan its title.
#[derive(Default)]
pub struct Proposal {
    changes: Vec<FileChange>,
    /// Each note's place in `changes`.
    places: foldhash::HashMap<String, usize>,
    attachments: Vec<Attachment>,
    reads: Vec<(String, Revision)>,
    shared: Vec<String>,
    pub(super) remarks: Vec<Masked>,
    /// When to read a note that it makes a reference.
    pub(super) when: Option<Raw>,
}

impl Proposal {
    /// No change, and why.
    pub fn only(remark: Masked) -> Self {
        Self { remarks: vec![remark], ..Self::default() }
    }

    /// The note as it will be. Asking for the same note again gives it with the edits so far.
    pub fn edit(&mut self, before: &Document) -> &mut Document {
        let at = *self.places.entry(before.name().to_owned()).or_insert_with(|| {
            self.changes.push(FileChange::of(Some(before.clone()), before.clone()));
            self.changes.len() - 1
        });
        &mut self.changes[at].after
    }

    /// The notes that it changes or creates.
    pub(super) fn names(&self) -> Vec<String> {
        self.changes.iter().map(|change| change.after.name().to_owned()).collect()
    }

    /// A new note that lies where `source` does, and is sensitive if that is. It is not injected.
    pub fn create(
        &mut self,
        notes: &Notebook,
        source: Option<&Document>,
        title: Raw<&str>,
    ) -> Result<&mut Document> {
        let taken = |note: &Document| self.places.contains_key(note.name());
        let note = std::iter::repeat_with(|| notes.blank()).find(|note| !taken(note));
        self.add(note.expect("the ids never end"), source, title)
    }

    /// Like [`Proposal::create`], for a note that other plans may want under the same id.
    pub(super) fn share(
        &mut self,
        id: &str,
        source: &Document,
        title: Raw<&str>,
    ) -> Result<&mut Document> {
        self.shared.push(id.to_owned());
        self.add(Document::new(id, now()), Some(source), title)
    }

    fn add(
        &mut self,
        mut note: Document,
        source: Option<&Document>,
        title: Raw<&str>,
    ) -> Result<&mut Document> {
        note.set_title(title)?;
        if let Some(source) = source {
            note.set_flag(Key::Sensitive, source.mask().sensitive);
            note.set_flag(Key::Hidden, source.flag(Key::Hidden));
            for key in [Key::Folder, Key::Workspace, Key::Cwd] {
                note.set(key, &source.get(key))?;
            }
        }
        self.places.insert(note.name().to_owned(), self.changes.len());
        Ok(&mut self.changes.push_mut(FileChange::of(None, note)).after)
    }

    /// A new file `assets/<name>`, written as it is. A file that has the name is never replaced.
    pub fn attach(&mut self, name: &str, content: Vec<u8>) -> Result<()> {
        if !is_plain_id(name) || name.starts_with('.') {
            return Err(error!(NoAsset, address = name));
        }
        if content.len() as u64 > MOST_ATTACHED_BYTES {
            let most = text::byte_size(MOST_ATTACHED_BYTES);
            return Err(error!(AttachmentTooLarge, name = name, most = most));
        }
        self.attachments.push(Attachment::new(name, content));
        Ok(())
    }

    /// A change to this note makes the plan stale. A job does this for the notes of each step.
    pub fn depend_on(&mut self, note: &Document) {
        self.reads.push((note.name().to_owned(), note.revision()));
    }

    /// Something for the user to read, with the plan or, if nothing changes, in place of one.
    pub fn remark(&mut self, remark: Masked) {
        self.remarks.push(remark);
    }
}

impl Notebook {
    /// Stores a waiting plan and returns its id, or `None` if it would change nothing.
    pub fn propose(&self, workflow: &str, proposal: Proposal) -> Result<Option<String>> {
        self.propose_as(self.agent.clone(), workflow, proposal, &self.waiting())
    }

    /// Gives the plan among `waiting` that asks the same, if there is one.
    pub(super) fn propose_as(
        &self,
        session: Option<String>,
        workflow: &str,
        proposal: Proposal,
        waiting: &[Plan],
    ) -> Result<Option<String>> {
        let Proposal { mut changes, attachments, mut reads, shared, remarks, when, .. } = proposal;
        changes.retain(FileChange::changes_something);
        if changes.is_empty() && attachments.is_empty() {
            return Ok(None);
        }
        let (lock, mut index) = (self.lock()?, None);
        for FileChange { before, after, .. } in &changes {
            after.check_limits()?;
            let blank = Document::new(after.name(), 0);
            self.stage_mount(&mut index, before.as_ref().unwrap_or(&blank), after, when.as_ref())?;
        }
        changes.splice(..0, index.filter(FileChange::changes_something));
        let settings = self.store.settings().unwrap_or_default();
        let mut found: Vec<_> = (changes.iter())
            .flat_map(|change| reasons(change.before.as_ref(), &change.after, settings.index_id()))
            .collect();
        found.sort();
        found.dedup();
        reads.retain(|(name, _)| !changes.iter().any(|change| change.after.name() == name));
        let mut request = Request::changing(&changes).by(session, found);
        request.workflow = Some(workflow.to_owned());
        request.remarks = remarks.iter().map(Masked::to_string).collect();
        (request.reads, request.shared, request.attachments) = (reads, shared, attachments);
        let same = |plan: &&Plan| {
            plan.request.workflow == request.workflow
                && plan.request.asks_the_same(&request)
                && self.plan_state(&plan.id) == Some("waiting")
        };
        match waiting.iter().find(same) {
            Some(plan) => Ok(Some(plan.id.clone())),
            None => plans::add(&self.store, &lock, request, now()).map(|plan| Some(plan.id)),
        }
    }
}
