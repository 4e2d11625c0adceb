//! A note's diagrams, one at a time on the whole screen, to pan across.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::whole_screen;
use crate::artifact::mermaid::{self, Drawing};
use crate::editor::wrap_text;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::keymap::Places;
use crate::tui::overlays::{Flow, Overlay};
use crate::{t, text};

const STEP_COLUMNS: isize = 8;

pub struct Viewer {
    sources: Vec<String>,
    shown: usize,
    /// The column and row at the top left, and the most that they can be.
    corner: [usize; 2],
    farthest: [usize; 2],
    page: usize,
}

impl Viewer {
    pub fn new(sources: Vec<String>, shown: usize) -> Self {
        Self { sources, shown, corner: [0; 2], farthest: [0; 2], page: 1 }
    }

    fn pan(&mut self, axis: usize, cells: isize) {
        self.corner[axis] = self.corner[axis].saturating_add_signed(cells).min(self.farthest[axis]);
    }

    fn turn(&mut self, by: usize) {
        (self.shown, self.corner) = ((self.shown + by) % self.sources.len(), [0; 2]);
    }
}

/// The row without its first `cells`. Half of a wide character becomes a space.
fn from_column(row: &str, cells: usize) -> String {
    let mut used = 0;
    let mut rest = row.graphemes(true);
    while used < cells
        && let Some(grapheme) = rest.next()
    {
        used += text::width(grapheme);
    }
    " ".repeat(used.saturating_sub(cells)) + rest.as_str()
}

impl Overlay for Viewer {
    fn input(&mut self, input: &Input, _: &mut App) -> Flow {
        let Input::Action(action) = *input else { return Flow::Stay };
        match action {
            _ if let Some(rows) = action.list_step(self.page) => self.pan(1, rows),
            Action::Left => self.pan(0, -STEP_COLUMNS),
            Action::Right => self.pan(0, STEP_COLUMNS),
            Action::LineStart => self.pan(0, isize::MIN),
            Action::LineEnd => self.pan(0, isize::MAX),
            Action::Next => self.turn(1),
            Action::Previous => self.turn(self.sources.len() - 1),
            Action::Confirm | Action::ViewDiagram => return Flow::Close,
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, _: Rect, app: &App) {
        let mut area = whole_screen(canvas).inner(Margin::new(1, 0));
        let (title, columns) = (take_rows(&mut area, 1), usize::from(area.width));
        let rows = match app.around.drawings.get(&self.sources[self.shown], columns) {
            Some(Drawing::Drawn(rows)) => rows,
            Some(Drawing::Broken(fault)) => wrap_text(
                &t!("diagram-fault-at", line = fault.line + 1, reason = fault.reason),
                columns,
            )
            .into(),
            Some(Drawing::Undrawable(reason)) => {
                wrap_text(&t!("diagram-undrawable", reason = reason), columns).into()
            }
            None => [t!("diagram-drawing").to_string()].into(),
        };
        self.page = area.height.into();
        self.farthest =
            [mermaid::width(&rows).saturating_sub(columns), rows.len().saturating_sub(self.page)];
        self.corner = [0, 1].map(|axis| self.corner[axis].min(self.farthest[axis]));
        let [left, top] = self.corner;
        let more = [
            (left > 0, '←'),
            (top > 0, '↑'),
            (top < self.farthest[1], '↓'),
            (left < self.farthest[0], '→'),
        ];
        let more: String =
            more.iter().filter(|(is, _)| *is).flat_map(|(_, arrow)| [' ', *arrow]).collect();
        canvas.rule(title);
        let title = canvas.text_right(title, &more, canvas.theme.accent.bold());
        let name = t!("diagram-number", number = self.shown + 1, total = self.sources.len());
        canvas.text(title, &format!("{name} "), canvas.theme.accent.bold());
        for row in rows.iter().skip(top).take(self.page) {
            canvas.text(take_rows(&mut area, 1), &from_column(row, left), Style::new());
        }
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let next = (self.sources.len() > 1).then_some((Action::Next, "hint-next"));
        [(Action::Right, "hint-pan"), (Action::Down, "hint-scroll")]
            .into_iter()
            .chain(next)
            .chain([(Action::Back, "hint-close")])
            .collect()
    }

    fn places(&self) -> Places {
        &["diagram", "reader", "global"]
    }

    fn scroll(&mut self, rows: isize) {
        self.pan(1, rows);
    }
}
