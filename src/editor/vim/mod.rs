//! Optional Vim keys: a state machine from keys to edits of the buffer.
//!
//! Where Vim has a quirk that changes the text, so does this; `tests/editor` compares the two.

mod brackets;
mod change;
mod command;
mod insert;
mod motions;
mod objects;
mod operate;
mod search;
mod text;
mod visual;
mod words;

use std::ops::Range;

use self::change::Change;
use self::command::{Action, Command, Find, Motion, Stop};
use self::motions::Goal;
use self::operate::Register;
use self::search::Search;
use self::text::Text;
use super::{Buffer, Editor, Surroundings, motion};
use crate::secret::Raw;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Esc,
    Enter,
    Backspace,
    CtrlR,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Normal,
    Insert,
    Visual,
    VisualLine,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// Esc with nothing to cancel, or `:q`: the app leaves the editor.
    Leave,
    /// `:w`
    Save,
    /// `:wq`, `:x`, `ZZ`
    SaveAndLeave,
    /// Text for the clipboard. Deleted text goes only to the register.
    Yanked(Raw),
    /// A search found nothing, or there is no such `:` command.
    NotFound,
}

/// The Vim state of one open note.
#[derive(Default)]
pub struct Vim {
    /// Enter in insert mode only breaks the line, as in Vim, and continues no list.
    pub plain: bool,
    mode: Mode,
    /// The keys of a command that is not complete yet.
    pending: Vec<Key>,
    /// The end of the visual selection that stays put.
    anchor: usize,
    /// What `j` and `k` aim for, if not the column of the cursor.
    goal: Option<Goal>,
    /// A final line end opens a last, empty line. Otherwise it only closes the line before it.
    open_ended: bool,
    register: Option<Register>,
    found: Option<Find>,
    search: Option<Search>,
    /// The change that is being typed. While there is one, its undo step is open.
    insertion: Option<Change>,
    /// The change that `.` repeats.
    last: Option<Change>,
}

impl Vim {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The `/pattern` or `:command` that is being typed.
    pub fn prompt(&self) -> Option<Raw> {
        match command::parse(&self.pending, self.is_visual()) {
            Err(Stop::Prompt(line)) => Some(line.into()),
            _ => None,
        }
    }

    /// The bytes that are selected in a visual mode.
    pub fn selection(&self, buffer: &Buffer) -> Option<Range<usize>> {
        self.is_visual().then(|| self.selected(self.text(buffer), buffer.cursor()).range)
    }

    pub fn key(&mut self, editor: &mut Editor, key: Key, around: &dyn Surroundings) -> Outcome {
        let buffer = &mut editor.buffer;
        self.open_ended |= buffer.cursor() == buffer.end() || !buffer.text.ends_with('\n');
        if self.mode == Mode::Insert {
            self.insert_key(editor, key);
            return Outcome::Done;
        }
        self.adopt_selection(buffer);
        self.settle(buffer, buffer.cursor());
        match key {
            Key::Esc if !self.pending.is_empty() => self.pending.clear(),
            Key::Backspace if self.prompt().is_some() => {
                self.pending.pop();
                if self.prompt().is_none() {
                    self.pending.clear();
                }
            }
            _ => {
                self.pending.push(key);
                match command::parse(&self.pending, self.is_visual()) {
                    Ok(command) => {
                        self.pending.clear();
                        return self.run(editor, command, around);
                    }
                    Err(Stop::Unknown) => self.pending.clear(),
                    Err(Stop::Unfinished | Stop::Prompt(_)) => {}
                }
            }
        }
        Outcome::Done
    }

    /// Call this before anything else touches the buffer. It closes an open undo step, drops a
    /// pending command and turns a visual selection into the buffer's own. Insert mode goes on.
    pub fn interrupt(&mut self, editor: &mut Editor) {
        let buffer = &mut editor.buffer;
        self.close_insertion(buffer);
        if let Some(Range { start, end }) = self.selection(buffer) {
            let ends = if buffer.cursor() < self.anchor { [end, start] } else { [start, end] };
            buffer.move_to(ends[0], false);
            buffer.move_to(ends[1], true);
            self.mode = Mode::Normal;
        }
        self.pending.clear();
        (self.goal, self.open_ended) = (None, false);
    }

    fn is_visual(&self) -> bool {
        matches!(self.mode, Mode::Visual | Mode::VisualLine)
    }

    fn text<'a>(&self, buffer: &'a Buffer) -> Text<'a> {
        Text::new(buffer, self.open_ended)
    }

    /// Puts the cursor at `at`, or as near as the mode allows: normal mode rests on a character.
    fn settle(&self, buffer: &mut Buffer, at: usize) {
        let text = self.text(buffer);
        let at = text.snap(at);
        buffer.move_to(if self.mode == Mode::Normal { text.on_character(at) } else { at }, false);
    }

    fn run(&mut self, editor: &mut Editor, command: Command, around: &dyn Surroundings) -> Outcome {
        let (cursor, times) = (editor.buffer.cursor(), command.count.unwrap_or(1));
        match command.action {
            Action::Move(motion) => return self.go(editor, &motion, command.count, around),
            Action::Select(object) => self.select_object(&mut editor.buffer, object, times),
            Action::Edit(edit) => {
                let change = Change { edit, count: command.count, extent: None, typed: Vec::new() };
                return self.change(editor, change, around);
            }
            Action::Repeat => return self.repeat(editor, command.count, around),
            Action::Undo => self.undo(&mut editor.buffer, times),
            Action::Redo => self.redo(&mut editor.buffer, times),
            Action::Escape if self.mode == Mode::Normal => return Outcome::Leave,
            Action::Escape => (self.mode, self.goal) = (Mode::Normal, None),
            Action::Visual(mode) => {
                self.goal = Some(self.goal(self.text(&editor.buffer), cursor));
                if !self.is_visual() {
                    self.anchor = cursor;
                }
                self.mode = if mode == self.mode { Mode::Normal } else { mode };
            }
            Action::OtherEnd => {
                editor.buffer.move_to(std::mem::replace(&mut self.anchor, cursor), false);
                self.goal = None;
            }
            Action::Ex(line) => match line.trim() {
                "" => {}
                "w" | "w!" => return Outcome::Save,
                "q" | "q!" => return Outcome::Leave,
                "wq" | "wq!" | "x" => return Outcome::SaveAndLeave,
                "$" => return self.go(editor, &Motion::LastLine, None, around),
                line => {
                    let Ok(number) = line.parse() else { return Outcome::NotFound };
                    return self.go(editor, &Motion::FirstLine, Some(number), around);
                }
            },
        }
        let cursor = editor.buffer.cursor();
        self.settle(&mut editor.buffer, cursor);
        Outcome::Done
    }

    fn go(
        &mut self,
        editor: &mut Editor,
        motion: &Motion,
        count: Option<usize>,
        around: &dyn Surroundings,
    ) -> Outcome {
        let (to, outcome) = match self.reach(editor, motion, count, None, around) {
            Ok(reach) => (reach.to, Outcome::Done),
            Err(miss) => (miss.cursor, miss.outcome),
        };
        self.settle(&mut editor.buffer, to);
        outcome
    }

    fn undo(&mut self, buffer: &mut Buffer, times: usize) {
        if (0..times).take_while(|_| buffer.undo()).count() > 0 {
            self.goal = None;
        }
    }

    /// The cursor goes to the line and column at which the change began.
    fn redo(&mut self, buffer: &mut Buffer, times: usize) {
        for _ in 0..times {
            let Some((began, edited)) = buffer.redo_origin() else { return };
            let first = motion::line_start(&buffer.text, began.min(edited));
            let lines = buffer.text[first..began].matches('\n').count();
            let column = began - motion::line_start(&buffer.text, began);
            buffer.redo();
            let text = self.text(buffer);
            let line =
                text.lines(text.snap(first), true).nth(lines).filter(|_| first <= text.end());
            let at = line.map_or_else(
                || text.first_word(text.snap(first)),
                |line| (line + column).min(text.line_end(line)),
            );
            self.settle(buffer, at);
            self.goal = None;
        }
    }
}
