//! The folder of note files: reading, locking and replacing them.

pub mod assets;
pub mod atomic;
pub mod backups;
pub mod bulk;
pub mod drafts;
pub mod json;
pub mod lock;
pub mod parallel;
pub mod project;
pub mod telemetry;
pub mod watch;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use lock::Lock;

use crate::error::{At, Error, Result};
use crate::note::{Document, MAX_NOTE_BYTES, is_plain_id};
use crate::secret::Raw;
use crate::{error, os};

const LOCK_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Store {
    root: PathBuf,
}

/// The paths in a directory; none if it cannot be read.
pub fn children(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

impl Store {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(format!("{name}.md"))
    }

    /// A file or folder of our own durable state, which the plugin never looks at.
    pub fn state(&self, name: &str) -> PathBuf {
        self.root.join(".dsh-notes").join(name)
    }

    /// Creates the store if need be. A note is replaced by renaming, so the lock is a file apart.
    pub fn lock(&self) -> Result<Lock> {
        let path = self.state("lock");
        Lock::take(&path, LOCK_PATIENCE)?.ok_or_else(|| error!(Busy, path = path.display()))
    }

    /// `None` if there is no such note. An empty file is the plugin's mark for a purged one.
    pub fn read(&self, name: &str) -> Result<Option<Document>> {
        if !is_plain_id(name) {
            return Ok(None);
        }
        let Some(dir) = self.open()? else { return Ok(None) };
        self.read_in(&dir, name)
    }

    /// `None` until the first write creates the store.
    pub fn open(&self) -> Result<Option<os::Dir>> {
        os::Dir::open(&self.root).at_optional(&self.root)
    }

    /// [`Store::read`] for one of many.
    pub fn read_in(&self, dir: &os::Dir, name: &str) -> Result<Option<Document>> {
        match dir.file(&format!("{name}.md")) {
            Ok(file) => self.load(name, &file),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::io(&self.path(name), &cause)),
        }
    }

    fn load(&self, name: &str, file: &File) -> Result<Option<Document>> {
        let failed = |cause| Error::io(&self.path(name), &cause);
        let about = file.metadata().map_err(failed)?;
        if !about.is_file() {
            return Ok(None);
        }
        if about.len() > MAX_NOTE_BYTES {
            return Err(error!(TooLarge, path = self.path(name).display()));
        }
        let mut bytes = Vec::with_capacity(about.len() as usize + 1);
        file.take(MAX_NOTE_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
        let text = simdutf8::basic::from_utf8(&bytes)
            .map_err(|_| error!(NotText, path = self.path(name).display()))?;
        // With CR alone for line ends, the header would go unseen, and `sensitive` with it.
        let old_mac = text.starts_with("---\r") && !text.contains('\n');
        let text = if old_mac { text.replace('\r', "\n") } else { text.to_owned() };
        (!text.is_empty()).then(|| Document::parse(name, text.into())).transpose()
    }

    /// The stem of every `*.md`, in inode order, which is the quickest to visit.
    pub fn names(&self) -> Result<Vec<String>> {
        self.names_where(&|_| true)
    }

    pub fn names_where(&self, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
        let mut found = Vec::new();
        for entry in fs::read_dir(&self.root).at_optional(&self.root)?.into_iter().flatten() {
            let entry = entry.at(&self.root)?;
            if let Some(name) = note_name(&entry.file_name().to_string_lossy())
                && wanted(name)
            {
                found.push((os::inode(&entry), name.to_owned()));
            }
        }
        found.sort_unstable_by_key(|(inode, _)| *inode);
        Ok(found.into_iter().map(|(_, name)| name).collect())
    }

    /// Writes a new note, or returns false if its name is taken.
    pub fn create(&self, _: &Lock, note: &Document) -> Result<bool> {
        note.check_limits()?;
        atomic::create(&self.path(note.name()), note.text().expose().as_bytes())
    }

    pub fn remove(&self, _: &Lock, name: &str) -> Result<()> {
        fs::remove_file(self.path(name)).at(&self.path(name))
    }

    /// Writes a note and returns what was really there at that moment.
    pub fn replace(&self, _: &Lock, note: &Document) -> Result<Option<Document>> {
        note.check_limits()?;
        let displaced = atomic::swap(&self.path(note.name()), note.text().expose().as_bytes())?;
        Ok(displaced.map(|file| self.load(note.name(), &file)).transpose()?.flatten())
    }
}

/// The note that a file in the store holds. Emacs locks and macOS resource forks hold none.
pub fn note_name(file: &str) -> Option<&str> {
    file.strip_suffix(".md")
        .filter(|name| !name.is_empty() && !name.starts_with(".#") && !name.starts_with("._"))
}

/// Reads text that a user hands over, such as standard input, within the limit for a note.
pub fn read_text(source: impl Read, label: &Path) -> Result<Raw> {
    let mut bytes = Vec::new();
    source.take(MAX_NOTE_BYTES + 1).read_to_end(&mut bytes).at(label)?;
    if bytes.len() as u64 > MAX_NOTE_BYTES {
        return Err(error!(TooLarge, path = label.display()));
    }
    let text = String::from_utf8(bytes).map_err(|_| error!(NotText, path = label.display()))?;
    Ok(text.trim_start_matches('\u{feff}').into())
}
