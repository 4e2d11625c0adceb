//! Other programs' formats: reading and writing them, and git.

pub mod git;
pub mod jsonl;
pub mod links;
pub mod masked;
pub mod plugin;
pub mod plugins;
pub mod rules;
pub mod source;
pub mod vault;
pub mod write;

use std::fmt::Display;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use crate::error::{At, Error, Result};
use crate::index::Progress;
use crate::note::{Document, Key, MAX_NOTE_BYTES, base36};
use crate::secret::{Masked, Raw, scrub};
use crate::store::{assets, parallel};
use crate::{error, outbound};

/// The most that a file other than a note may weigh.
pub const MAX_FILE_BYTES: u64 = 50 << 20;

/// Hears how far long work is. The text is the key of the step's name.
pub type Watcher<'a> = &'a (dyn Fn(&'static str, Progress) + Sync);

outbound! {
    /// A note or a file in a report.
    pub struct Row {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub id: Option<Masked>,
        pub title: Masked,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub detail: Option<Masked>,
    }
}

impl Row {
    pub fn note(note: &Document) -> Self {
        Self { id: Some(scrub(note.name())), title: note.masked_title(), detail: None }
    }

    pub fn file(name: impl Display, detail: Masked) -> Self {
        Self { id: None, title: scrub(name), detail: Some(detail) }
    }

    pub fn because(self, detail: Masked) -> Self {
        Self { detail: Some(detail), ..self }
    }
}

/// What a source holds, in our terms. Reading it changes nothing.
#[derive(Default)]
pub struct Incoming {
    pub notes: Vec<Arrival>,
    /// Entries of `folders.json`.
    pub folders: Vec<Value>,
    pub files: Vec<Attachment>,
    pub skipped: Vec<Row>,
    pub warnings: Vec<Row>,
    /// The plugin's export that has these notes' history and counts.
    pub export: Option<PathBuf>,
}

pub struct Arrival {
    pub note: Document,
    /// The names of its folder and those above, where the source has names and not ids.
    pub path: Option<Vec<String>>,
    /// Its dates may be those of a file, which change when nothing else does.
    pub undated: bool,
}

/// A file for `assets/`. Most are read only when they are needed, since a vault may hold gigabytes.
pub struct Attachment {
    pub name: String,
    pub content: Content,
}

pub enum Content {
    /// Bytes as the store keeps them.
    Stored(Vec<u8>),
    /// A file with such bytes.
    StoredAt(PathBuf),
    /// A file with the image's or document's own bytes.
    Original(PathBuf),
}

impl Attachment {
    pub fn stored(&self) -> Result<Vec<u8>> {
        match &self.content {
            Content::Stored(bytes) => Ok(bytes.clone()),
            Content::StoredAt(path) => read_file(path),
            Content::Original(path) => Ok(assets::stored_form(&self.name, read_file(path)?)),
        }
    }
}

impl From<Document> for Arrival {
    fn from(note: Document) -> Self {
        Self { note, path: None, undated: false }
    }
}

impl Incoming {
    fn skip(&mut self, name: impl Display, reason: Masked) {
        self.skipped.push(Row::file(name, reason));
    }

    /// Takes a note, or lists why there is none.
    fn take(&mut self, name: impl Display, read: Result<impl Into<Arrival>>) {
        match read {
            Ok(note) => self.notes.push(note.into()),
            Err(failure) => self.skip(name, failure.message()),
        }
    }
}

/// An id that is the same each time the same thing is imported.
pub fn stable_id(prefix: &str, parts: &[&str]) -> String {
    format!("{prefix}-{}", base36(xxhash_rust::xxh3::xxh3_64(parts.join("\0").as_bytes())))
}

/// A note with a foreign title and body. As with any new note, a credential makes it sensitive.
fn new_note(id: &str, title: &str, body: &str, [created, updated]: [i64; 2]) -> Result<Document> {
    if title.contains('\0') || body.contains('\0') {
        return Err(error!(HoldsNul));
    }
    let mut note = Document::new(id, created);
    note.touch(updated);
    note.set_body(Raw::new(body));
    note.set_title(Raw::new(title))?;
    mark_if_credential(&mut note);
    note.check_limits().map(|()| note)
}

fn mark_if_credential(note: &mut Document) {
    if note.title().holds_credential() || note.text().holds_credential() {
        note.set_flag(Key::Sensitive, true);
    }
}

/// `map` on all cores, telling `watcher` how far it is.
pub fn each<'a, T: Sync, R: Send>(
    items: &'a [T],
    (watcher, step): (Watcher<'_>, &'static str),
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let count = AtomicUsize::new(0);
    parallel::filter_map(
        items,
        || (),
        |(), item| {
            let done = count.fetch_add(1, Ordering::Relaxed);
            if done.is_multiple_of(512) {
                watcher(step, Progress { done, total: items.len() });
            }
            Some(work(item))
        },
    )
}

/// Opens a regular file. Opening a pipe would wait for ever.
fn open(path: &Path) -> Result<File> {
    if !path.is_file() {
        return Err(error!(NoFile, path = path.display()));
    }
    File::open(path).at(path)
}

/// UTF-8, or UTF-16 with its byte-order mark. Lines that all end in CR alone get LF.
fn text_of(path: &Path) -> Result<String> {
    if open(path)?.metadata().at(path)?.len() > MAX_NOTE_BYTES {
        return Err(error!(TooLarge, path = path.display()));
    }
    match encoding_rs::UTF_8.decode(&fs::read(path).at(path)?) {
        (text, _, false) if text.contains('\0') => Err(error!(NotText, path = path.display())),
        (text, _, false) if !text.contains('\n') => Ok(text.replace('\r', "\n")),
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(error!(NotText, path = path.display())),
    }
}

fn json_of(path: &Path) -> Result<Value> {
    serde_json::from_str(&text_of(path)?).map_err(|cause| Error::damaged(path, cause))
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    if open(path)?.metadata().at(path)?.len() > MAX_FILE_BYTES {
        return Err(error!(FileTooLarge, path = path.display()));
    }
    fs::read(path).at(path)
}

fn modified(path: &Path) -> i64 {
    let time = path.metadata().and_then(|about| about.modified());
    time.map_or(0, |time| chrono::DateTime::<chrono::Utc>::from(time).timestamp_millis())
}

/// What a directory holds, by name.
fn children(dir: &Path) -> Result<Vec<(String, fs::DirEntry)>> {
    let named = |entry: fs::DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry);
    let entries = fs::read_dir(dir).at(dir)?.map(|entry| entry.map(named).at(dir));
    let mut entries = entries.collect::<Result<Vec<_>>>()?;
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(entries)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
