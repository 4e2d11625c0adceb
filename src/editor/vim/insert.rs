//! Insert mode. All that is typed between entering and leaving it is one undo step.

use super::change::Change;
use super::command::{Edit, Place};
use super::{Key, Mode, Vim};
use crate::editor::{Buffer, Editor, motion};

/// A count repeats an insertion only as far as this many keys, so that a slip cannot hang the app.
const MOST_KEYS: usize = 100_000;

impl Vim {
    pub(super) fn begin_insertion(&mut self, buffer: &mut Buffer, change: Change) {
        buffer.begin_group();
        (self.mode, self.insertion) = (Mode::Insert, Some(change));
    }

    pub(super) fn close_insertion(&mut self, buffer: &mut Buffer) {
        if let Some(change) = self.insertion.take() {
            buffer.end_group();
            self.last = Some(change);
        }
    }

    /// Where `i`, `a`, `o` and their capitals start typing, after opening a line if they do.
    pub(super) fn make_room(&self, buffer: &mut Buffer, place: Place) -> Option<usize> {
        let (text, cursor, line_end) = (self.text(buffer), buffer.cursor(), buffer.line_end());
        let at = match place {
            Place::Before => cursor,
            Place::After => text.right(cursor).unwrap_or(cursor),
            Place::FirstWord => text.indent_end(cursor),
            Place::LineEnd | Place::Below => text.line_end(cursor),
            Place::Above => text.line_start(cursor),
        };
        match place {
            Place::Below => buffer.replace(at..at, line_end).then_some(at + line_end.len()),
            Place::Above => buffer.replace(at..at, line_end).then_some(at),
            _ => Some(at),
        }
    }

    pub(super) fn insert_key(&mut self, editor: &mut Editor, key: Key) {
        if key == Key::Esc {
            return self.leave_insert(editor);
        }
        // A key that did nothing must do nothing when it is repeated.
        if key == Key::Backspace && editor.buffer.target() == (0..0) {
            return;
        }
        if self.insertion.is_none() {
            let change = Change {
                edit: Edit::Insert(Place::Before),
                count: None,
                extent: None,
                typed: Vec::new(),
            };
            self.begin_insertion(&mut editor.buffer, change);
        }
        self.insertion.iter_mut().for_each(|change| change.typed.push(key));
        self.type_key(editor, key);
    }

    fn type_key(&self, editor: &mut Editor, key: Key) {
        let buffer = &mut editor.buffer;
        match key {
            Key::Char(c) if c == '\t' || !c.is_control() => buffer.type_char(c),
            Key::Enter if self.plain => _ = buffer.put(buffer.target(), buffer.line_end()),
            Key::Enter => editor.new_line(),
            Key::Backspace => buffer.erase(motion::left),
            Key::Char(_) | Key::Esc | Key::CtrlR => {}
        }
    }

    fn leave_insert(&mut self, editor: &mut Editor) {
        if let Some(Change { edit: Edit::Insert(place), count: Some(count), typed, .. }) =
            &self.insertion
        {
            for _ in 1..(*count).min(MOST_KEYS / (typed.len() + 1)) {
                if matches!(place, Place::Below | Place::Above) {
                    editor.buffer.put(editor.buffer.target(), editor.buffer.line_end());
                }
                typed.iter().for_each(|&key| self.type_key(editor, key));
            }
        }
        let buffer = &mut editor.buffer;
        self.close_insertion(buffer);
        (self.mode, self.goal) = (Mode::Normal, None);
        let text = self.text(buffer);
        let at = text.snap(buffer.cursor());
        self.settle(buffer, text.left(at).unwrap_or(at));
    }
}
