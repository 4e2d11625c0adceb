//! The visual selection: what it holds, and selecting as much again for `.`.

use super::command::Object;
use super::motions::{Goal, Kind};
use super::objects::Around;
use super::operate::Region;
use super::text::Text;
use super::{Mode, Vim};
use crate::editor::Buffer;

/// The size of a selection.
#[derive(Clone, Copy)]
pub struct Extent {
    mode: Mode,
    further_lines: usize,
    /// The last column: counted from the selection's first if it has one line.
    column: usize,
}

impl Vim {
    fn ends(&self, text: Text<'_>, cursor: usize) -> (usize, usize) {
        let (anchor, cursor) = (text.snap(self.anchor), text.snap(cursor));
        (anchor.min(cursor), anchor.max(cursor))
    }

    pub(super) fn selected(&self, text: Text<'_>, cursor: usize) -> Region {
        let (first, last) = self.ends(text, cursor);
        if self.mode == Mode::VisualLine {
            let anchor = text.line_start(text.snap(self.anchor));
            return Region { cursor: anchor.min(cursor), ..Region::lines(text, first, last) };
        }
        Region {
            range: first..text.next(last).unwrap_or(last),
            lines: false,
            cursor: first,
            last,
            inclusive: false,
        }
    }

    /// A selection made with the mouse or the arrow keys is a visual one from the next key on.
    pub(super) fn adopt_selection(&mut self, buffer: &mut Buffer) {
        let Some(range) = buffer.selection() else { return };
        let last = self.text(buffer).snap(range.end - 1);
        let (anchor, cursor) =
            if buffer.cursor() == range.start { (last, range.start) } else { (range.start, last) };
        (self.mode, self.anchor) = (Mode::Visual, anchor);
        buffer.move_to(cursor, false);
    }

    pub(super) fn select_object(&mut self, buffer: &mut Buffer, object: Object, times: usize) {
        let text = self.text(buffer);
        let whole_lines = self.mode == Mode::VisualLine;
        let around = Around {
            text,
            cursor: buffer.cursor(),
            anchor: Some(text.snap(self.anchor)),
            whole_lines,
        };
        let to = around.object(object, times).map_or_else(
            |miss| miss.cursor,
            |reach| {
                self.mode = if reach.kind == Kind::Lines { Mode::VisualLine } else { Mode::Visual };
                self.anchor = reach.from;
                reach.to
            },
        );
        self.goal = self.goal.filter(|&goal| goal == Goal::Place { at: to, last_cell: true });
        buffer.move_to(to, false);
    }

    pub(super) fn extent(&self, text: Text<'_>, cursor: usize) -> Extent {
        let (first, last) = self.ends(text, cursor);
        let further_lines = text.parts(first..last).count() - 1;
        let column = match self.goal {
            Some(Goal::LineEnd) => usize::MAX,
            _ if further_lines == 0 => {
                let origin = text.origin(first);
                text.columns(origin, last).end - 1 - text.columns(origin, first).start
            }
            _ => text.columns(text.origin(last), last).end - 1,
        };
        Extent { mode: self.mode, further_lines, column }
    }

    pub(super) fn select_extent(&mut self, buffer: &mut Buffer, extent: Extent) {
        let (text, cursor) = (self.text(buffer), buffer.cursor());
        let line = text.line_away(cursor, extent.further_lines, true).unwrap_or(cursor);
        let (origin, from) = match extent.further_lines {
            0 => (
                text.origin(cursor),
                Goal::Place { at: cursor, last_cell: text.char(cursor) == '\t' }.column(text),
            ),
            _ => (text.line_start(line), 0),
        };
        let to = match extent.mode {
            Mode::Visual => text.at_column(origin, extent.column.saturating_add(from)),
            _ => line.max(cursor),
        };
        (self.mode, self.anchor) = (extent.mode, cursor);
        buffer.move_to(to, false);
    }
}
