//! Where a search gets its text from, and when the text index is built.
//!
//! Building happens in a process of its own at low priority, so that a command need not wait for it
//! and the app does not keep the memory that it takes.

use std::cell::OnceCell;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

use super::{Catalog, Entry, Notebook, Progress, Request};
use crate::error::Result;
use crate::index::text::{self, Answers, Cursor, TextIndex};
use crate::note::Document;
use crate::os::Dir;
use crate::outbound;
use crate::query::{Fields, Standing};
use crate::secret::{Masked, scrub};

/// Fewer notes than this, with less text than this, are read faster than a process starts.
const WORTH_INDEXING: usize = 64;
const WORTH_INDEXING_BYTES: usize = 1 << 20;
/// A build that fails, as on a full disk, is not tried again on every key.
const RETRY: Duration = Duration::from_secs(30);
/// Notes may change as fast as they are indexed, and an update has to end.
const MOST_ROUNDS: usize = 3;

#[derive(Default)]
pub(super) struct Indexing {
    open: Arc<TextIndex>,
    /// This program. Without it, only [`Notebook::update_index`] builds.
    program: Option<PathBuf>,
    started: Option<Instant>,
}

outbound! {
    pub struct IndexStatus {
        pub notes: usize,
        /// The others are read from their files.
        pub indexed: usize,
        pub files: usize,
        pub bytes: u64,
        pub building: bool,
        pub path: Masked,
        /// Why it cannot be written.
        pub problem: Option<Masked>,
    }
}

/// How notes stand to one query: by the index, or else by their files.
pub(super) struct Texts<'a> {
    notes: &'a Notebook,
    request: Request<'a>,
    answers: Option<Answers>,
    notes_read: AtomicUsize,
    bytes_read: AtomicUsize,
}

impl Texts<'_> {
    /// For one thread. It is quickest on notes in the catalog's order.
    pub fn reader(&self) -> impl FnMut(&Entry) -> Standing {
        let (mut cursor, dir) = (Cursor::default(), OnceCell::new());
        move |entry| match &self.answers {
            None => Standing::default(),
            Some(answers) => answers.of(entry, &mut cursor).unwrap_or_else(|| {
                self.read(
                    dir.get_or_init(|| self.notes.store.open().ok().flatten()).as_ref(),
                    entry,
                )
            }),
        }
    }

    fn read(&self, dir: Option<&Dir>, entry: &Entry) -> Standing {
        let Some(dir) = dir.filter(|_| !self.request.cancelled.load(Ordering::Relaxed)) else {
            return Standing { excluded: true, ..Standing::default() };
        };
        let note = self.notes.store.read_in(dir, entry.name()).ok().flatten();
        let body = note.map(|note| note.masked_body()).unwrap_or_default();
        self.notes_read.fetch_add(1, Ordering::Relaxed);
        self.bytes_read.fetch_add(body.len(), Ordering::Relaxed);
        self.request.query.standing(&Fields::new(entry.title(), entry.tag_lines(), &body))
    }
}

/// A search that had much to read has the index built for the next one.
impl Drop for Texts<'_> {
    fn drop(&mut self) {
        if *self.notes_read.get_mut() >= WORTH_INDEXING
            || *self.bytes_read.get_mut() >= WORTH_INDEXING_BYTES
        {
            self.notes.index_soon();
        }
    }
}

impl Notebook {
    /// Lets the text index be built in the background, by running `program index update`.
    pub fn indexed_by(self, program: Option<PathBuf>) -> Self {
        Self { indexing: Mutex::new(Indexing { program, ..Indexing::default() }), ..self }
    }

    fn indexing(&self) -> MutexGuard<'_, Indexing> {
        self.indexing.lock()
    }

    fn index_dir(&self) -> PathBuf {
        self.cache().0.with_file_name("text")
    }

    fn text_index(&self) -> Arc<TextIndex> {
        let (dir, mut indexing) = (self.index_dir(), self.indexing());
        if indexing.open.is_behind(&dir) {
            indexing.open = Arc::new(indexing.open.reopen(&dir));
        }
        indexing.open.clone()
    }

    /// Asks the index about the query's words.
    pub(super) fn texts<'a>(&'a self, request: Request<'a>) -> Texts<'a> {
        let has_terms = !request.query.terms().is_empty();
        Texts {
            notes: self,
            request,
            answers: has_terms.then(|| self.text_index().answers(request.query)),
            notes_read: AtomicUsize::new(0),
            bytes_read: AtomicUsize::new(0),
        }
    }

    /// Takes earlier texts out of the index. Returns whether it then lacks enough to be built.
    pub(super) fn prune_index(&self, catalog: &Catalog) -> bool {
        let index = self.text_index();
        index.size().0 > 0 && index.prune(&self.store, catalog).len() >= WORTH_INDEXING
    }

    /// A text that has just been hidden must not wait in the index for the next check of the files.
    pub(super) fn forget_if_secret(&self, note: &Document) {
        if note.mask().sensitive || crate::secret::span_count(note.text()) > 0 {
            self.text_index().forget(note.name());
        }
    }

    /// Starts a build, unless one is running, and does not wait for it.
    pub(super) fn index_soon(&self) {
        let lately = self.indexing().started.is_some_and(|started| started.elapsed() < RETRY);
        if !lately
            && text::is_locked(&self.index_dir()).is_ok_and(|locked| !locked)
            && let Some(mut child) = self.start_indexer(Stdio::null())
        {
            std::thread::spawn(move || child.wait());
        }
    }

    /// Has the index built if it lacks enough of the catalog, and waits for that.
    pub fn catch_up_index(&self, catalog: Arc<Catalog>, report: impl Fn(Progress)) {
        let behind = self.text_index().prune(&self.store, &catalog).len() >= WORTH_INDEXING;
        drop(catalog);
        let possible = behind && text::is_locked(&self.index_dir()).is_ok();
        let Some(mut child) = possible.then(|| self.start_indexer(Stdio::piped())).flatten() else {
            return;
        };
        let lines = child.stdout.take().into_iter().flat_map(|out| BufReader::new(out).lines());
        let progress = |line: String| {
            let (done, total) = line.split_once(' ')?;
            Some(Progress { done: done.parse().ok()?, total: total.parse().ok()? })
        };
        lines.map_while(Result::ok).filter_map(progress).for_each(report);
        let _ = child.wait();
        self.text_index();
    }

    fn start_indexer(&self, progress: Stdio) -> Option<Child> {
        let mut indexing = self.indexing();
        indexing.started = Some(Instant::now());
        let mut command = Command::new(indexing.program.as_ref()?);
        command.arg("--dir").arg(self.root()).args(["index", "update", "--background"]);
        // It holds none of our pipes, which a caller may be reading to their end, and Ctrl+C spares it.
        crate::os::in_own_group(&mut command)
            .stdin(Stdio::null())
            .stdout(progress)
            .stderr(Stdio::null());
        command.spawn().ok()
    }

    /// Indexes what the text index lacks, or with `afresh` everything, in this process.
    pub fn update_index(&self, afresh: bool, report: &(dyn Fn(Progress) + Sync)) -> Result<()> {
        let dir = self.index_dir();
        let _lock = text::lock(&dir)?;
        if afresh {
            TextIndex::open(&dir).clear();
        }
        for _ in 0..MOST_ROUNDS {
            let catalog = self.catalog()?;
            if !TextIndex::open(&dir).update(&self.store, &catalog, report)? {
                return Ok(());
            }
        }
        // A note may have become secret after it was read.
        TextIndex::open(&dir).prune(&self.store, &self.catalog()?);
        Ok(())
    }

    /// Also removes what is damaged or outdated, so that it counts only what can answer.
    pub fn index_status(&self) -> Result<IndexStatus> {
        let (dir, catalog) = (self.index_dir(), self.catalog()?);
        let (index, locked) = (TextIndex::open(&dir), text::is_locked(&dir));
        index.verify();
        let (notes, lacking) = (catalog.notes().count(), index.prune(&self.store, &catalog).len());
        let (files, bytes) = index.reopen(&dir).size();
        Ok(IndexStatus {
            notes,
            indexed: notes - lacking,
            files,
            bytes,
            building: locked == Ok(true),
            path: scrub(dir.display()),
            problem: locked.err().map(|error| error.message()),
        })
    }
}
