//! Plans on disk, in `.dsh-notes/plans`: what each would change, and what became of it.
//!
//! `<id>.json` never changes, and its id is the start of its digest. `<id>.receipt` appears once,
//! when the plan is decided. `applying` names the plan whose files are being written. `<id>.files`
//! holds a waiting plan's attachments.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error;
use crate::error::{At, Error, Result};
use crate::note::exposure::Reason;
use crate::note::time::DAY_MS;
use crate::note::{Document, Revision, is_plain_id};
use crate::store::{Lock, Store, atomic, json};

/// Plans hold whole notes, so they do not stay for ever. Undo ends here too.
const KEPT_MS: i64 = 30 * DAY_MS;

/// One file's part in a write.
#[derive(Clone)]
pub struct FileChange {
    /// `None` for a new note.
    pub before: Option<Document>,
    pub after: Document,
    /// A list that a program keeps, whose versions are not worth a snapshot.
    pub machine: bool,
}

impl FileChange {
    pub fn of(before: Option<Document>, after: Document) -> Self {
        Self { before, after, machine: false }
    }

    pub fn changes_something(&self) -> bool {
        self.before.as_ref().map(Document::text) != Some(self.after.text())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredChange {
    pub name: String,
    pub expected: Option<Revision>,
    pub before: Option<String>,
    pub after: String,
    pub machine: bool,
}

/// A new file for the store's `assets` folder.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    pub bytes: u64,
    digest: String,
    /// Only until the plan is stored. After that, see [`attached`].
    #[serde(skip)]
    content: Vec<u8>,
}

impl Attachment {
    pub fn new(name: &str, content: Vec<u8>) -> Self {
        let (bytes, digest) = (content.len() as u64, sha256(&content));
        Self { name: name.to_owned(), bytes, digest, content }
    }

    /// Whether this is its content.
    pub fn is(&self, content: &[u8]) -> bool {
        sha256(content) == self.digest
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The agent that asks, or `None` for the user's own batch.
    pub session: Option<String>,
    pub reasons: Vec<Reason>,
    /// The note whose secrets the agent wants to read.
    pub reveal: Option<String>,
    /// The plan that this one takes back.
    pub undoes: Option<String>,
    pub(super) changes: Vec<StoredChange>,
    /// `folders.json` before and after.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folders: Option<[Vec<serde_json::Value>; 2]>,
    /// What the user did, in a masked sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The notes keep their `updatedAt`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keeps_dates: bool,
    /// The workflow that proposes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub workflow: Option<String>,
    /// What the reviewer should know, masked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// The notes that it was made from and leaves as they are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reads: Vec<(String, Revision)>,
    /// New notes that another plan may make first, and that then stay as that one made them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shared: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<Attachment>,
}

impl Request {
    pub fn changing(changes: &[FileChange]) -> Self {
        let text = |note: &Document| note.text().expose().to_owned();
        let stored = |change: &FileChange| StoredChange {
            name: change.after.name().to_owned(),
            expected: change.before.as_ref().map(Document::revision),
            before: change.before.as_ref().map(text),
            after: text(&change.after),
            machine: change.machine,
        };
        Self { changes: changes.iter().map(stored).collect(), ..Self::default() }
    }

    pub fn by(self, session: Option<String>, reasons: Vec<Reason>) -> Self {
        Self { session, reasons, ..self }
    }

    /// A new note gets another id and date with each attempt, and is the same request all the same.
    pub fn asks_the_same(&self, other: &Self) -> bool {
        let essence = |request: &Self| {
            let new: Vec<&str> = request
                .changes
                .iter()
                .filter(|change| change.before.is_none())
                .map(|change| &*change.name)
                .collect();
            let telling =
                |line: &&str| !["createdAt:", "updatedAt:"].iter().any(|key| line.starts_with(key));
            let text = |change: &StoredChange| {
                let undated: String = change.after.split_inclusive('\n').filter(telling).collect();
                (change.expected, new.iter().fold(undated, |text, id| text.replace(id, "")))
            };
            request.changes.iter().map(text).collect::<Vec<_>>()
        };
        let files = |request: &Self| {
            Vec::from_iter(request.attachments.iter().map(|file| file.digest.clone()))
        };
        (&self.session, &self.reveal, &self.reads) == (&other.session, &other.reveal, &other.reads)
            && self.folders == other.folders
            && files(self) == files(other)
            && essence(self) == essence(other)
    }

    pub fn changes(&self) -> Result<Vec<FileChange>> {
        let change = |stored: &StoredChange| {
            let parse = |text: &String| Document::parse(&stored.name, text.as_str().into());
            is_plain_id(&stored.name)
                .then_some(())
                .ok_or_else(|| error!(NotFound, note = stored.name, candidates = ""))?;
            Ok(FileChange {
                before: stored.before.as_ref().map(parse).transpose()?,
                after: parse(&stored.after)?,
                machine: stored.machine,
            })
        };
        self.changes.iter().map(change).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    pub created: i64,
    pub expires: i64,
    #[serde(flatten)]
    pub request: Request,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Applied,
    Rejected,
    Undone,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Receipt {
    pub outcome: Outcome,
    /// When it was decided, which is also the `updatedAt` of the notes that it wrote.
    pub at: i64,
}

pub struct Plan {
    pub id: String,
    pub digest: String,
    pub created: i64,
    pub expires: i64,
    pub request: Request,
    pub receipt: Option<Receipt>,
}

impl Plan {
    pub fn is_waiting(&self, now: i64) -> bool {
        self.receipt.is_none() && now < self.expires
    }
}

pub fn dir(store: &Store) -> PathBuf {
    store.state("plans")
}

pub(super) fn path(store: &Store, id: &str, extension: &str) -> PathBuf {
    dir(store).join(format!("{id}.{extension}"))
}

/// In hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    let digest = ring::digest::digest(&ring::digest::SHA256, bytes);
    digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn id_and_digest(bytes: &[u8]) -> (String, String) {
    let digest = sha256(bytes);
    (format!("p-{}", &digest[..12]), digest)
}

/// [`add`], and then [`remove_old`].
pub fn create(store: &Store, lock: &Lock, request: Request, now: i64) -> Result<Plan> {
    add(store, lock, request, now).inspect(|_| remove_old(store, lock, now))
}

/// A request to read a secret lapses in an hour; any other in a week.
pub fn add(store: &Store, _: &Lock, request: Request, now: i64) -> Result<Plan> {
    let expires = now + if request.reveal.is_some() { DAY_MS / 24 } else { 7 * DAY_MS };
    let stored = Stored { created: now, expires, request };
    let bytes =
        serde_json::to_vec_pretty(&stored).map_err(|cause| Error::damaged(&dir(store), cause))?;
    let (id, digest) = id_and_digest(&bytes);
    atomic::create_dir(&dir(store))?;
    for file in &stored.request.attachments {
        atomic::create_dir(&path(store, &id, "files"))?;
        atomic::write(&path(store, &id, "files").join(&file.digest), &file.content)?;
    }
    atomic::write(&path(store, &id, "json"), &bytes)?;
    Ok(Plan { id, digest, created: now, expires, request: stored.request, receipt: None })
}

pub fn remove_old(store: &Store, _: &Lock, now: i64) {
    for old in ids(store).iter().filter(|id| {
        receipt(store, id).is_ok_and(|receipt| {
            receipt.map_or_else(|| written_at(store, id), |receipt| receipt.at) < now - KEPT_MS
        })
    }) {
        remove(store, old);
    }
}

/// The content of an undecided plan's attachment. Fails if it is not what was planned.
pub fn attached(store: &Store, id: &str, file: &Attachment) -> Result<Vec<u8>> {
    let plain = is_plain_id(&file.name) && is_plain_id(&file.digest);
    let content = plain.then(|| std::fs::read(path(store, id, "files").join(&file.digest)).ok());
    content.flatten().filter(|it| file.is(it)).ok_or_else(|| error!(PlanAltered, plan = id))
}

fn written_at(store: &Store, id: &str) -> i64 {
    let modified = std::fs::metadata(path(store, id, "json")).and_then(|about| about.modified());
    modified.map_or(i64::MAX, |time| chrono::DateTime::<chrono::Utc>::from(time).timestamp_millis())
}

/// The plan goes before its receipt, so that it can never look undecided again.
pub fn remove(store: &Store, id: &str) {
    let _ = std::fs::remove_dir_all(path(store, id, "files"));
    let _ = std::fs::remove_file(path(store, id, "json"))
        .and_then(|()| std::fs::remove_file(path(store, id, "receipt")));
}

pub fn ids(store: &Store) -> Vec<String> {
    let files = std::fs::read_dir(dir(store)).into_iter().flatten().flatten();
    files
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned()))
        .collect()
}

pub fn receipt(store: &Store, id: &str) -> Result<Option<Receipt>> {
    json::read(&path(store, id, "receipt"))
}

/// Fails if the file is not the one that was planned.
pub fn read(store: &Store, id: &str) -> Result<Plan> {
    let path = path(store, id, "json");
    let bytes = std::fs::read(&path).at(&path)?;
    let (own_id, digest) = id_and_digest(&bytes);
    if own_id != id {
        return Err(error!(PlanAltered, plan = id));
    }
    let Stored { created, expires, request } =
        serde_json::from_slice(&bytes).map_err(|cause| Error::damaged(&path, cause))?;
    Ok(Plan { id: own_id, digest, created, expires, request, receipt: receipt(store, id)? })
}

pub fn decide(store: &Store, _: &Lock, id: &str, receipt: Receipt) -> Result<()> {
    json::write(&path(store, id, "receipt"), &receipt)?;
    let _ = std::fs::remove_dir_all(path(store, id, "files"));
    Ok(())
}

fn journal(store: &Store) -> PathBuf {
    dir(store).join("applying")
}

/// From here on the plan counts as applied: whoever next holds the lock finishes it.
pub fn begin(store: &Store, _: &Lock, id: &str, at: i64) -> Result<()> {
    json::write(&journal(store), &(id, at))
}

/// The plan that was begun and not ended, and when.
pub fn unfinished(store: &Store) -> Result<Option<(String, i64)>> {
    json::read(&journal(store))
}

pub fn end(store: &Store, _: &Lock) -> Result<()> {
    std::fs::remove_file(journal(store)).at(&journal(store))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unused_plan_expires_and_an_old_one_is_removed() {
        let dir = tempfile::tempdir().unwrap();
        let store = Store::new(dir.path().to_owned());
        let (lock, now) = (store.lock().unwrap(), chrono::Utc::now().timestamp_millis());
        let plan = create(&store, &lock, Request::default(), now).unwrap();
        assert_eq!(
            [6, 8].map(|days| read(&store, &plan.id).unwrap().is_waiting(now + days * DAY_MS)),
            [true, false]
        );
        let later = create(&store, &lock, Request::default(), now + 31 * DAY_MS).unwrap();
        assert!(ids(&store).iter().all(|id| *id == later.id));
    }
}
