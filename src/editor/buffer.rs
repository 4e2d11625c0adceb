//! Text, cursor, selection and undo. Positions are byte offsets.

mod storage;

use std::ops::Range;

use super::motion;
use crate::note::merge;
use crate::secret::{self, Raw};
use crate::text;

/// How far around an edit to look for a fence that it may have made or broken.
const NEAR: usize = 200;

struct Edit {
    at: usize,
    removed: String,
    inserted: String,
}

/// What one undo takes back.
struct Step {
    edits: Vec<Edit>,
    before: (usize, Option<usize>),
    after: usize,
    /// Someone else made it, so it is not the user's to undo.
    outside: bool,
}

/// The kinds of edit that gather into one step while they follow each other.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    Typing,
    Erasing,
}

/// What has changed in a buffer, so that another thread can have its text without the typing
/// having to wait for a copy of all of it.
pub struct Patch {
    start: usize,
    middle: String,
    end: usize,
}

impl Patch {
    /// `earlier` is the text as of the patch before, or the one that the buffer was made from.
    pub fn apply(&self, earlier: Raw<&str>) -> Raw {
        let earlier = earlier.expose();
        [&earlier[..self.start], &self.middle, &earlier[earlier.len() - self.end..]].concat().into()
    }
}

pub struct Buffer {
    pub(super) text: storage::Storage,
    cursor: usize,
    anchor: Option<usize>,
    line_end: &'static str,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// How many groups are open, and whether the outermost has its step yet.
    depth: usize,
    stepped: bool,
    run: Option<Run>,
    version: u64,
    secrets: Vec<Range<usize>>,
    /// A position in the one span that is uncovered.
    revealed: Option<usize>,
    /// How many bytes at the start, and at the end, are as they were at the last [`Patch`].
    unchanged: (usize, usize),
    refused: bool,
    /// The view's first line, which moves with the edits above it.
    pub(super) top: usize,
    /// The first offset that has changed since the view last looked.
    pub(super) changed_from: Option<usize>,
    /// A link definition may have changed since the view last looked.
    pub(super) definitions_changed: bool,
}

impl Buffer {
    pub fn new(text: Raw, line_end: &'static str) -> Self {
        let text = text.into_exposed();
        Self {
            secrets: secret::spans(&text),
            unchanged: (text.len(), text.len()),
            text: text.into(),
            cursor: 0,
            anchor: None,
            line_end,
            done: Vec::new(),
            undone: Vec::new(),
            depth: 0,
            stepped: false,
            run: None,
            version: 0,
            revealed: None,
            refused: false,
            top: 0,
            changed_from: None,
            definitions_changed: false,
        }
    }

    pub fn text(&self) -> Raw<&str> {
        Raw::new(&self.text)
    }

    pub fn part(&self, range: Range<usize>) -> Raw<&str> {
        Raw::new(&self.text[range])
    }

    /// What `find` finds within a range, leaving out the secret spans.
    pub fn uncovered<I: IntoIterator<Item = Range<usize>>>(
        &self,
        within: Range<usize>,
        find: impl Fn(&str) -> I,
    ) -> Vec<Range<usize>> {
        let parts = secret::outside(&self.secrets, self.text.len())
            .map(|part| part.start.max(within.start)..part.end.min(within.end));
        let found = |part: Range<usize>| {
            find(&self.text[part.clone()])
                .into_iter()
                .map(move |hit| part.start + hit.start..part.start + hit.end)
        };
        parts.filter(|part| !part.is_empty()).flat_map(found).collect()
    }

    /// Where `find` first finds something outside the secret spans.
    pub fn first_uncovered(&self, find: impl Fn(&str) -> Option<Range<usize>>) -> Option<usize> {
        self.uncovered(0..self.text.len(), find).first().map(|hit| hit.start)
    }

    pub fn take_patch(&mut self) -> Patch {
        let (start, end) =
            std::mem::replace(&mut self.unchanged, (self.text.len(), self.text.len()));
        let end = end.min(self.text.len() - start);
        Patch { start, middle: self.text[start..self.text.len() - end].to_owned(), end }
    }

    /// Makes the next patch the whole text, for when the earlier one is no longer at hand.
    pub fn restart_patches(&mut self) {
        self.unchanged = (0, 0);
    }

    pub fn end(&self) -> usize {
        self.text.len()
    }

    pub fn line_end(&self) -> &'static str {
        self.line_end
    }

    /// Changes with every edit, undo included.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn selection(&self) -> Option<Range<usize>> {
        self.anchor
            .filter(|&anchor| anchor != self.cursor)
            .map(|anchor| anchor.min(self.cursor)..anchor.max(self.cursor))
    }

    pub fn selected(&self) -> Option<Raw<&str>> {
        self.selection().map(|range| Raw::new(&self.text[range]))
    }

    /// The selection, or else the empty range at the cursor.
    pub(super) fn target(&self) -> Range<usize> {
        self.selection().unwrap_or(self.cursor..self.cursor)
    }

    /// Moves the cursor, extending the selection if `select` and ending it otherwise.
    /// A covered span is stepped over.
    pub fn move_to(&mut self, to: usize, select: bool) {
        let mut to = motion::snap(&self.text, to);
        if let Some(span) = self.covered_at(to).filter(|span| span.start < to && to < span.end) {
            to = if to > self.cursor { span.end } else { span.start };
        }
        self.anchor = select.then(|| self.anchor.unwrap_or(self.cursor));
        self.cursor = to;
        self.run = None;
    }

    /// Moves by one of the functions in [`motion`].
    pub fn go(&mut self, motion: fn(&str, usize) -> usize, select: bool) {
        self.move_to(motion(&self.text, self.cursor), select);
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.move_to(range.start, false);
        self.move_to(range.end, true);
    }

    pub fn select_word(&mut self) {
        self.select(motion::word_around(&self.text, self.cursor));
    }

    /// Edits made until the matching [`Buffer::end_group`] are one undo step.
    pub fn begin_group(&mut self) {
        if self.depth == 0 {
            (self.stepped, self.run) = (false, None);
        }
        self.depth += 1;
    }

    pub fn end_group(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        if let Some(step) = self.done.last_mut().filter(|_| self.stepped) {
            step.after = self.cursor;
        }
    }

    pub fn group<T>(&mut self, edits: impl FnOnce(&mut Self) -> T) -> T {
        self.begin_group();
        let result = edits(self);
        self.end_group();
        result
    }

    /// Replaces a range; cursor and selection keep their places in the text around it.
    /// An edit that would cut into a covered span is refused, since nobody could see its effect.
    pub fn replace(&mut self, range: Range<usize>, with: &str) -> bool {
        let with = &*self.fitted(&range, with);
        if self.cuts_covered_span(&range, with) {
            self.refused = true;
            return false;
        }
        let was_inside = self.covered_at(self.cursor).is_some();
        let in_one_line = !with.contains('\n') && !self.text[range.clone()].contains('\n');
        self.record(range, with);
        // A span that is being typed must not vanish under the cursor.
        if !was_inside && in_one_line && self.covered_at(self.cursor).is_some() {
            self.reveal();
        }
        true
    }

    fn record(&mut self, range: Range<usize>, with: &str) {
        if self.text[range.clone()] == *with {
            return;
        }
        let edit = Edit {
            at: range.start,
            removed: self.text[range.clone()].to_owned(),
            inserted: with.to_owned(),
        };
        if !(self.depth > 0 && self.stepped) || self.done.is_empty() {
            self.done.push(Step {
                edits: Vec::new(),
                before: (self.cursor, self.anchor),
                after: 0,
                outside: false,
            });
            self.stepped = true;
        }
        self.undone.clear();
        self.splice(range, with);
        if let Some(step) = self.done.last_mut() {
            step.edits.push(edit);
            step.after = self.cursor;
        }
    }

    fn splice(&mut self, range: Range<usize>, with: &str) {
        let mut marks = self.marks_near(range.clone());
        self.unchanged =
            (self.unchanged.0.min(range.start), self.unchanged.1.min(self.text.len() - range.end));
        self.text.replace_range(range.clone(), with);
        let end = range.start + with.len();
        let after = self.marks_near(range.start..end);
        marks = (marks.0 || after.0, marks.1 || after.1);
        let shift =
            |at: usize| if at >= range.end { at - range.end + end } else { at.min(range.start) };
        let stay = |at: usize| if at == range.start { at } else { shift(at) };
        self.cursor = shift(self.cursor);
        self.anchor = self.anchor.map(shift);
        self.top = stay(self.top);
        self.revealed = self.revealed.map(shift);
        // An unclosed span ends with the text, so an edit there moves its end.
        if marks.0
            || self
                .secrets
                .last()
                .is_some_and(|last| range.end >= last.end && self.text.len() - end < NEAR)
        {
            self.secrets = secret::spans(&self.text);
        } else {
            self.secrets.iter_mut().for_each(|span| *span = shift(span.start)..shift(span.end));
        }
        self.definitions_changed |= marks.1;
        self.changed_from =
            Some(self.changed_from.map_or(range.start, |from| from.min(range.start)));
        self.version += 1;
    }

    /// Whether the lines of `range` hold a fence, and whether a link definition.
    fn marks_near(&self, range: Range<usize>) -> (bool, bool) {
        let from = self.text.floor_char_boundary(range.start.saturating_sub(NEAR));
        let near = &self.text[from..self.text.ceil_char_boundary(range.end + NEAR)];
        let lines = &near[motion::line_start(near, range.start - from)
            ..motion::line_end(near, range.end - from)];
        (lines.contains("```") || lines.contains("~~~"), lines.contains("]:"))
    }

    /// Puts `with` in place of `range` and the cursor after it.
    pub(super) fn put(&mut self, range: Range<usize>, with: &str) -> bool {
        let with = &*self.fitted(&range, with);
        self.group(|buffer| {
            let done = buffer.replace(range.clone(), with);
            if done {
                // The text after it may join the last character, as a combining mark does.
                (buffer.cursor, buffer.anchor) =
                    (motion::snap_forward(&buffer.text, range.start + with.len()), None);
            }
            done
        })
    }

    /// Continues the last undo step if it was a run of the same kind.
    fn put_in_run(&mut self, run: Run, range: Range<usize>, with: &str) {
        let continues = self.run == Some(run) && self.selection().is_none();
        self.group(|buffer| {
            buffer.stepped |= continues;
            buffer.put(range, with);
        });
        self.run = (self.stepped && self.depth == 0).then_some(run);
    }

    /// Types one character. A word, or a Chinese clause, is one undo step.
    pub fn type_char(&mut self, c: char) {
        let last = self.text[..self.cursor].chars().next_back();
        if c.is_alphanumeric()
            && last.is_some_and(|last| {
                last.is_whitespace() || !last.is_ascii() && !last.is_alphanumeric()
            })
        {
            self.run = None;
        }
        self.put_in_run(Run::Typing, self.target(), c.encode_utf8(&mut [0; 4]));
    }

    /// Inserts text as one undo step, in the note's own line ends.
    pub fn insert(&mut self, text: Raw<&str>) {
        // A NUL would make the file unreadable as text.
        let text = text::with_line_ends(text.expose(), self.line_end).replace('\0', "␀");
        self.put(self.target(), &text);
    }

    /// Erases the selection, or else from the cursor to where `motion` leads.
    pub fn erase(&mut self, motion: fn(&str, usize) -> usize) {
        let to = motion(&self.text, self.cursor);
        let range = self.selection().unwrap_or(to.min(self.cursor)..to.max(self.cursor));
        self.put_in_run(Run::Erasing, range, "");
    }

    /// Takes back the user's last step, and keeps what others have written since.
    pub fn undo(&mut self) -> bool {
        let outside = self.done.iter().rev().take_while(|step| step.outside).count();
        if outside == 0 || outside == self.done.len() {
            return outside == 0 && self.step_back();
        }
        let (current, mut redoable) = (self.text().owned(), std::mem::take(&mut self.undone));
        (0..outside).for_each(|_| _ = self.step_back());
        let base = self.text().owned();
        self.step_back();
        self.take_outside(
            merge::merge(base.borrowed(), self.text(), current.borrowed()).text.borrowed(),
        );
        // The step to redo is the one that leads from here to where we were.
        let version = self.version;
        self.become_text(current.borrowed());
        if self.version != version {
            self.step_back();
            redoable.append(&mut self.undone);
        }
        self.undone = redoable;
        true
    }

    /// [`Buffer::become_text`] for someone else's change, which undo leaves alone.
    pub fn take_outside(&mut self, text: Raw<&str>) {
        let version = self.version;
        self.become_text(text);
        if let Some(step) = self.done.last_mut().filter(|_| self.version != version) {
            step.outside = true;
        }
    }

    fn step_back(&mut self) -> bool {
        let Some(step) = self.done.pop() else { return false };
        for edit in step.edits.iter().rev() {
            self.splice(edit.at..edit.at + edit.inserted.len(), &edit.removed);
        }
        (self.cursor, self.anchor) = step.before;
        (self.run, self.stepped) = (None, false);
        self.undone.push(step);
        true
    }

    /// Where the cursor was before the step that would be redone, and the first offset that it edits.
    pub(super) fn redo_origin(&self) -> Option<(usize, usize)> {
        let step = self.undone.last()?;
        Some((step.before.0, step.edits.iter().map(|edit| edit.at).min()?))
    }

    pub fn redo(&mut self) -> bool {
        let Some(step) = self.undone.pop() else { return false };
        for edit in &step.edits {
            self.splice(edit.at..edit.at + edit.removed.len(), &edit.inserted);
        }
        (self.cursor, self.anchor) = (step.after, None);
        (self.run, self.stepped) = (None, false);
        self.done.push(step);
        true
    }

    /// Becomes `text` in one undo step, by the smallest edits, so that the cursor stays by its words.
    pub fn become_text(&mut self, text: Raw<&str>) {
        let changes = merge::changes(self.text(), text);
        self.group(|buffer| {
            for (range, with) in changes.into_iter().rev() {
                // Text that arrives at the cursor goes after it, out of the way of the typing,
                // unless it is whole lines above the cursor's.
                let in_line = |cursor: usize| motion::line_start(&buffer.text, cursor) < cursor;
                let held = Some(buffer.cursor)
                    .filter(|&cursor| range == (cursor..cursor) && in_line(cursor));
                buffer.record(range, &text.expose()[with]);
                buffer.cursor = held.unwrap_or(buffer.cursor);
                buffer.anchor = buffer.anchor.filter(|_| held.is_none());
            }
            buffer.cursor = motion::snap(&buffer.text, buffer.cursor);
        });
    }

    pub(super) fn secrets(&self) -> &[Range<usize>] {
        &self.secrets
    }

    /// The secret span that holds or touches `at`.
    pub fn secret_at(&self, at: usize) -> Option<Range<usize>> {
        self.secrets
            .get(self.secrets.partition_point(|span| span.end < at))
            .filter(|span| span.start <= at)
            .cloned()
    }

    fn is_revealed(&self, span: &Range<usize>) -> bool {
        self.revealed.is_some_and(|at| span.start <= at && at <= span.end)
    }

    pub fn covered_at(&self, at: usize) -> Option<Range<usize>> {
        self.secret_at(at).filter(|span| !self.is_revealed(span))
    }

    /// Uncovers the span at the cursor, if there is one, and covers any other.
    pub fn reveal(&mut self) -> bool {
        let span = self.secret_at(self.cursor);
        // The fence's first character, which typing before it or inside the span leaves in place.
        self.revealed = span.map(|span| span.start + self.text[span].find(['`', '~']).unwrap_or(0));
        self.revealed.is_some()
    }

    pub fn cover(&mut self) {
        self.revealed = None;
    }

    pub fn has_revealed(&self) -> bool {
        self.revealed.is_some()
    }

    /// Whether an edit was refused since the last call.
    pub fn take_refusal(&mut self) -> bool {
        std::mem::take(&mut self.refused)
    }
}
