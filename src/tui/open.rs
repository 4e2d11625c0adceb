//! The note in the editor, and getting its text to disk.
//!
//! Saves run in the background, one at a time. Whatever comes back from disk, from our own save or
//! someone else's, is merged with what has been typed meanwhile.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::jobs::{Job, Jobs};
use crate::editor::vim::Vim;
use crate::editor::{Buffer, Counts, Editor};
use crate::error::{Error, Result};
use crate::note::merge::{has_conflict, merge, unglued};
use crate::note::{Document, Role};
use crate::ops::{Draft, Notebook};
use crate::secret::{Masked, Raw};

pub const AUTOSAVE: Duration = Duration::from_millis(500);
/// Typing that never pauses is still saved this often, and a failed save is tried again.
const LONGEST_UNSAVED: Duration = Duration::from_secs(5);
/// An injected note is published, and a revealed secret covered, after this long without a key.
const IDLE: Duration = Duration::from_secs(10);

/// A popup that opens by itself waits for a pause this long.
const PAUSE: Duration = Duration::from_secs(1);

/// Above this, a note is counted only when the typing has really stopped.
const LARGE_BYTES: usize = 256 << 10;

enum Sent {
    Opened(Arc<Document>),
    Typed(Arc<Raw>),
}

/// What became of one version of the buffer.
struct Outcome {
    version: u64,
    text: Arc<Raw>,
    /// `None` if only a draft was asked for.
    saved: Option<Result<Saved>>,
    /// Whether the text is in a draft, where it had to be.
    drafted: Result<()>,
}

struct Saved {
    /// With its masked title.
    note: (Document, Masked),
    /// Whether the note now says something other than what was sent.
    merged: bool,
}

/// What takes a look at the whole text, and so is worked out in the background.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub counts: Counts,
    /// Runs of lines that look like a credential and would not be masked.
    pub credentials: usize,
}

pub struct Open {
    /// The version on disk that the buffer descends from.
    pub base: Arc<Document>,
    /// Masking it takes a look at the whole body, which is too much for every frame.
    pub title: Masked,
    pub editor: Editor,
    pub vim: Vim,
    notes: Arc<Notebook>,
    jobs: Jobs,
    saving: Option<Job<Outcome>>,
    /// The text of the last save, to which the next one applies the buffer's patch.
    sent: Sent,
    /// The buffer's versions that are in the note, that are safe anywhere, and that were last seen.
    saved: u64,
    kept: u64,
    seen: u64,
    edited_at: Instant,
    unkept_since: Option<Instant>,
    pub touched_at: Instant,
    pub error: Option<Error>,
    /// The file is gone. Typing brings it back.
    pub missing: bool,
    pub conflict: bool,
    /// The text was recovered, and is not published until the user has touched it.
    recovered: bool,
    /// The file may have changed during a save.
    stale: bool,
    pub facts: Option<Facts>,
    /// How many likely credentials the user has said are none.
    pub ignored_credentials: usize,
    counting: Option<Job<Facts>>,
    count_at: Option<Instant>,
    /// Whether the file differs from `base`.
    comparing: Option<Job<bool>>,
    /// A conflict has arisen that the user has not been asked about.
    unasked: bool,
}

fn titled(note: Document) -> (Document, Masked) {
    let title = note.masked_title();
    (note, title)
}

impl Open {
    pub fn new(notes: Arc<Notebook>, jobs: Jobs, note: Document) -> Self {
        let (now, note) = (Instant::now(), Arc::new(note));
        Self {
            editor: Editor::new(Buffer::new(note.body().owned(), note.line_end())),
            conflict: has_conflict(note.body()),
            title: note.masked_title(),
            sent: Sent::Opened(note.clone()),
            base: note,
            vim: Vim::default(),
            notes,
            jobs,
            saving: None,
            saved: 0,
            kept: 0,
            seen: 0,
            edited_at: now,
            unkept_since: None,
            touched_at: now,
            error: None,
            missing: false,
            recovered: false,
            stale: false,
            facts: None,
            ignored_credentials: 0,
            counting: None,
            count_at: Some(now + Duration::from_millis(100)),
            comparing: None,
            unasked: false,
        }
    }

    pub fn name(&self) -> &str {
        self.base.name()
    }

    /// Brings back text that was typed into `base` and never saved.
    pub fn recover(&mut self, base: &Document, text: Raw<&str>) {
        let merged = merge(base.body(), text, self.base.body());
        self.editor.buffer.become_text(merged.text.borrowed());
        self.conflict |= merged.conflict;
        self.seen = self.editor.buffer.version();
        (self.recovered, self.unkept_since) = (true, Some(Instant::now()));
        if !self.is_dirty() {
            self.notes.discard_draft(self.name());
        }
    }

    pub fn is_dirty(&self) -> bool {
        self.editor.buffer.version() != self.saved
    }

    /// Whether the text is in the note or in a draft.
    pub fn is_kept(&self) -> bool {
        self.editor.buffer.version() == self.kept || !self.is_dirty()
    }

    /// DSH keeps every payload that it was sent, so half-typed text must not reach one.
    pub fn holds_back(&self) -> bool {
        self.base.live_role() != Role::Off || self.base.kind() == "sys"
    }

    /// Conflict markers, and recovered text that nobody has looked at, are not for agents.
    fn is_unfit(&self) -> bool {
        let untouched = self.recovered && self.seen == self.editor.buffer.version();
        self.holds_back() && (untouched || self.conflict && has_conflict(self.editor.buffer.text()))
    }

    /// The user vouches for recovered text as it is.
    pub fn vouch(&mut self) {
        self.recovered = false;
    }

    /// Goes on with the cursor and undo history of an earlier visit, if the text is still the same.
    pub fn resume(&mut self, editor: Editor) {
        if self.base.has_body(editor.buffer.text()) {
            (self.saved, self.kept, self.seen) = [editor.buffer.version(); 3].into();
            self.editor = editor;
            self.editor.buffer.restart_patches();
            self.editor.buffer.cover();
        }
    }

    pub fn draft(&self) -> Draft {
        Draft { base: Some(Document::clone(&self.base)), text: self.editor.buffer.text().owned() }
    }

    /// Starts whatever is due, and says when to come back.
    pub fn tick(&mut self, now: Instant) -> Option<Instant> {
        if let Some(outcome) = self.saving.as_ref().and_then(Job::finished) {
            self.saving = None;
            self.finish(outcome);
        }
        if let Some(differs) = self.comparing.as_ref().and_then(Job::finished) {
            self.comparing = None;
            if differs {
                self.reload(false);
            }
        }
        self.facts = self.counting.as_ref().and_then(Job::finished).or(self.facts);
        if self.editor.buffer.version() != self.seen {
            (self.seen, self.edited_at, self.recovered) =
                (self.editor.buffer.version(), now, false);
            self.unkept_since.get_or_insert(now);
            self.conflict = self.conflict && has_conflict(self.editor.buffer.text());
        }
        let covers_at = self.editor.buffer.has_revealed().then(|| self.touched_at + IDLE);
        if covers_at.is_some_and(|at| at <= now) {
            self.editor.buffer.cover();
        }
        let next = self.next_save().filter(|_| self.saving.is_none());
        if let Some((_, publish)) = next.filter(|(at, _)| *at <= now) {
            self.start(publish);
        }
        if self.editor.buffer.end() > LARGE_BYTES {
            self.count_at = self.count_at.map(|at| at.max(self.touched_at + 2 * PAUSE));
        }
        if self.count_at.take_if(|at| *at <= now).is_some() {
            self.count();
        }
        [
            next.map(|(at, _)| at),
            covers_at,
            self.count_at,
            self.unasked.then(|| self.touched_at + PAUSE),
        ]
        .into_iter()
        .flatten()
        .filter(|at| *at > now)
        .min()
    }

    /// When to write next, and whether to the note or only to a draft.
    fn next_save(&self) -> Option<(Instant, bool)> {
        if !self.is_dirty() {
            None
        } else if let Some(since) = self.unkept_since {
            Some(((self.edited_at + AUTOSAVE).min(since + LONGEST_UNSAVED), !self.holds_back()))
        } else if self.holds_back() {
            (!self.is_unfit()).then_some((self.edited_at + IDLE, true))
        } else {
            Some((self.edited_at + LONGEST_UNSAVED, true))
        }
    }

    fn start(&mut self, publish: bool) {
        let (notes, base, version) =
            (self.notes.clone(), self.base.clone(), self.editor.buffer.version());
        let patch = self.editor.buffer.take_patch();
        let earlier = std::mem::replace(&mut self.sent, Sent::Opened(base.clone()));
        // What it finds out would be about the version that this save replaces.
        self.stale |= self.comparing.take().is_some();
        let ignored = self.ignored_credentials;
        self.unkept_since = None;
        self.count_at = self.count_at.or((!publish).then(Instant::now));
        self.saving = Some(self.jobs.start(move || {
            let text = Arc::new(patch.apply(match &earlier {
                Sent::Opened(note) => note.body(),
                Sent::Typed(text) => text.borrowed(),
            }));
            // A credential that is about to reach agents is masked, unless the user has waved it on.
            let credentials = |text: Raw<&str>| text.credential_lines().len();
            let exposed = || {
                base.live_role() != Role::Off
                    && notes.hints_at_credentials()
                    && credentials(text.borrowed()) > ignored.max(credentials(base.body()))
            };
            let saved = publish.then(|| notes.save(&base, text.borrowed(), exposed()));
            if let Some(Ok(edited)) = saved {
                notes.discard_draft(base.name());
                let merged = !edited.note.has_body(text.borrowed());
                return Outcome {
                    version,
                    text,
                    saved: Some(Ok(Saved { note: titled(edited.note), merged })),
                    drafted: Ok(()),
                };
            }
            let drafted = notes
                .keep_draft(&Draft { base: Some(Document::clone(&base)), text: Raw::clone(&text) })
                .map(drop);
            Outcome { version, text, saved: saved.and_then(Result::err).map(Err), drafted }
        }));
    }

    fn finish(&mut self, outcome: Outcome) {
        self.sent = Sent::Typed(outcome.text.clone());
        if outcome.drafted.is_ok() {
            self.kept = outcome.version;
        }
        match outcome.saved {
            Some(Ok(Saved { note, merged })) => {
                (self.saved, self.error, self.missing) = (outcome.version, None, false);
                self.absorb(merged.then(|| outcome.text.borrowed()), note, false);
            }
            Some(Err(error)) => (self.error, self.edited_at) = (Some(error), Instant::now()),
            None => self.error = outcome.drafted.err().or(self.error.take()),
        }
        if std::mem::take(&mut self.stale) {
            self.check();
        }
    }

    /// Takes `note` as the new base. If its body is not the text `from` that the buffer descends
    /// from, the difference is merged into the buffer.
    fn absorb(
        &mut self,
        from: Option<Raw<&str>>,
        (note, title): (Document, Masked),
        undoable: bool,
    ) {
        if let Some(from) = from {
            let (clean, unedited) = (!self.is_dirty(), self.seen == self.editor.buffer.version());
            let typing = !undoable && self.editor.buffer.version() > 0;
            let unglued = typing.then(|| unglued(from, note.body())).flatten();
            let (clean, theirs) =
                (clean && unglued.is_none(), unglued.as_ref().map_or(note.body(), Raw::borrowed));
            let merged = merge(from, self.editor.buffer.text(), theirs);
            self.vim.interrupt(&mut self.editor);
            let take = if undoable { Buffer::become_text } else { Buffer::take_outside };
            take(&mut self.editor.buffer, merged.text.borrowed());
            self.editor.hold_window();
            let conflict = has_conflict(merged.text.borrowed());
            self.unasked |= conflict && !self.conflict;
            self.conflict = conflict;
            let version = self.editor.buffer.version();
            self.seen = if unedited { version } else { self.seen };
            if clean {
                self.saved = version;
            } else {
                self.unkept_since.get_or_insert_with(Instant::now);
            }
        }
        self.title = title;
        // Freeing megabytes takes longer than a keystroke may.
        let old = std::mem::replace(&mut self.base, Arc::new(note));
        if self.editor.buffer.end() > LARGE_BYTES {
            self.jobs.start(move || drop(old));
        }
        self.count_at = Some(Instant::now());
    }

    fn count(&mut self) {
        let (notes, base) = (self.notes.clone(), self.base.clone());
        let unsaved = self.is_dirty().then(|| self.editor.buffer.text().owned());
        self.counting = Some(self.jobs.start(move || {
            let text = unsaved.as_ref().map_or(base.body(), Raw::borrowed);
            let hints = !base.mask().sensitive && notes.hints_at_credentials();
            Facts {
                counts: Counts::of(text),
                credentials: if hints { text.credential_lines().len() } else { 0 },
            }
        }));
    }

    /// Picks up any change to the file. Mostly there is none, and finding that out is done in the
    /// background, since it means reading the whole note.
    pub fn check(&mut self) {
        if self.saving.is_some() {
            self.stale = true;
            return;
        }
        let (notes, base, missing) = (self.notes.clone(), self.base.clone(), self.missing);
        let differs =
            move |now: Option<Document>| missing || now.is_none_or(|now| now.text() != base.text());
        let name = self.name().to_owned();
        self.comparing =
            Some(self.jobs.start(move || notes.read_if_present(&name).is_ok_and(differs)));
    }

    /// True once for each new conflict, when the typing has paused.
    pub fn take_question(&mut self, now: Instant) -> bool {
        now >= self.touched_at + PAUSE && std::mem::take(&mut self.unasked) && self.conflict
    }

    /// Picks up a change to the file now. One that the user asked for is `undoable` in the editor.
    pub fn reload(&mut self, undoable: bool) {
        if self.saving.is_some() {
            self.stale = true;
            return;
        }
        // A file that cannot be read is listed in the tree, and the next save says why.
        let Ok(current) = self.notes.read_if_present(self.name()) else { return };
        if !std::mem::replace(&mut self.missing, current.is_none()) && self.missing {
            self.notes.note_replaced(&self.base, None);
        }
        if let Some(current) = current.filter(|current| current.text() != self.base.text()) {
            let old = self.base.clone();
            self.notes.note_replaced(&old, Some(&current));
            self.absorb(
                Some(old.body()).filter(|body| *body != current.body()),
                titled(current),
                undoable,
            );
        }
    }

    fn settle(&mut self) {
        match self.saving.take().map(Job::wait) {
            Some(Some(outcome)) => self.finish(outcome),
            // The job panicked, and took its copy of the text with it.
            Some(None) => self.editor.buffer.restart_patches(),
            None => {}
        }
    }

    /// Writes the text now, to the note if `publish` and otherwise to a draft, and waits for that.
    pub fn flush(&mut self, publish: bool) {
        self.settle();
        let publish = publish && !self.is_unfit();
        if self.is_dirty() && (publish || !self.is_kept()) {
            self.start(publish);
            self.settle();
        }
    }
}
