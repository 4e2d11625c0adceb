//! What keys do to the text of an editor, in a note and in quick capture alike.

use super::action::{Action, Input};
use crate::editor::{Editor, Surroundings, motion};

type Motion = fn(&str, usize) -> usize;

pub fn motion(action: Action) -> Option<Motion> {
    Some(match action {
        Action::Left => motion::left,
        Action::Right => motion::right,
        Action::WordLeft => motion::word_left,
        Action::WordRight => motion::word_right,
        Action::LineStart => motion::line_start,
        Action::LineEnd => motion::line_end,
        Action::Top => motion::text_start,
        Action::Bottom => motion::text_end,
        _ => return None,
    })
}

pub fn erasure(action: Action) -> Option<Motion> {
    Some(match action {
        Action::EraseLeft => motion::left,
        Action::EraseRight => motion::right,
        Action::EraseWordLeft => motion::word_left,
        Action::EraseWordRight => motion::word_right,
        Action::EraseToLineStart => motion::line_start,
        _ => return None,
    })
}

/// Returns false if the input is not about the text.
pub fn apply(editor: &mut Editor, input: &Input, around: &dyn Surroundings) -> bool {
    let (action, select) = match input {
        Input::Char(c) => {
            editor.buffer.type_char(*c);
            return true;
        }
        Input::Paste(text) => {
            editor.buffer.paste(text.borrowed());
            return true;
        }
        Input::Action(action) => (*action, false),
        Input::Select(action) => (*action, true),
    };
    let rows = action.list_step(editor.height().saturating_sub(1));
    let buffer = &mut editor.buffer;
    match (action, buffer.selection().filter(|_| !select)) {
        (Action::Left, Some(selection)) => buffer.move_to(selection.start, false),
        (Action::Right, Some(selection)) => buffer.move_to(selection.end, false),
        _ if let Some(motion) = motion(action) => buffer.go(motion, select),
        _ if let Some(motion) = erasure(action) => buffer.erase(motion),
        _ if let Some(rows) = rows => {
            editor.move_rows(rows, select, around);
            if rows.abs() > 1 {
                editor.scroll(rows, around);
            }
        }
        (Action::SelectAll, _) => buffer.select(0..buffer.end()),
        (Action::Undo, _) => _ = buffer.undo(),
        (Action::Redo, _) => _ = buffer.redo(),
        (Action::Bold, _) => buffer.toggle_inline("**"),
        (Action::Italic, _) => buffer.toggle_inline("*"),
        (Action::Code, _) => buffer.toggle_inline("`"),
        (Action::Heading, _) => buffer.cycle_heading(),
        (Action::Checkbox, _) => buffer.toggle_checkbox(),
        (Action::Link, _) => buffer.make_link(),
        (Action::NewLine, _) => editor.new_line(),
        (Action::Next, _) => _ = editor.tab(true),
        (Action::Previous, _) => return editor.tab(false),
        _ => return false,
    }
    true
}
