//! The find and replace bar under the note.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Flow, Overlay};
use crate::editor::Buffer;
use crate::editor::find::Finder;
use crate::secret::Raw;
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::field::Field;

pub struct Find {
    /// What to find and, when replacing, what to put there.
    fields: Vec<Field>,
    focused: usize,
    /// Typing searches from where the cursor was.
    origin: usize,
    /// Which match is selected, and how many there are.
    position: Option<(usize, usize)>,
}

impl Find {
    pub fn new(buffer: &Buffer, replacing: bool) -> Self {
        let selection = buffer
            .selection()
            .filter(|range| range.len() < 200 && buffer.secret_at(range.start).is_none());
        let wanted = selection
            .as_ref()
            .and(buffer.selected())
            .filter(|text| crate::secret::span_count(*text) == 0);
        let mut fields = vec![Field::new(wanted.unwrap_or(Raw::new("")))];
        fields[0].input(&Input::Action(Action::SelectAll));
        fields.extend(replacing.then(Field::default));
        Self {
            fields,
            focused: 0,
            origin: selection.map_or(buffer.cursor(), |range| range.start),
            position: None,
        }
    }

    pub fn finder(&self) -> Option<Finder> {
        Finder::new(Raw::new(self.fields[0].text()))
    }
}

impl Overlay for Find {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let Some(buffer) = app.open.as_mut().map(|open| &mut open.editor.buffer) else {
            return Flow::Close;
        };
        let before = self.fields[0].text().to_owned();
        let mut replaced = None;
        if self.fields[self.focused].input(input) {
            if self.fields[0].text() == before {
                return Flow::Stay;
            }
            app.finder = self.finder();
            if !app.finder.as_ref().is_some_and(|finder| finder.select(buffer, self.origin, true)) {
                buffer.move_to(self.origin, false);
            }
        } else {
            let (start, with) = (
                buffer.selection().map_or(buffer.cursor(), |range| range.start),
                self.fields.get(1).map(|with| Raw::new(with.text())),
            );
            match (input, &app.finder, with) {
                (Input::Action(Action::ConfirmAll), _, None) => self.fields.push(Field::default()),
                (Input::Action(Action::Next | Action::Previous), ..) => {
                    self.focused = (self.focused + 1) % self.fields.len()
                }
                (Input::Action(Action::ConfirmAll), Some(finder), Some(with)) => {
                    replaced = Some(finder.replace_all(buffer, with))
                }
                (Input::Action(Action::Confirm), Some(finder), Some(with)) if self.focused == 1 => {
                    finder.replace_one(buffer, with)
                }
                (Input::Action(Action::Confirm | Action::Down), Some(finder), _) => {
                    _ = finder.select(buffer, buffer.cursor(), true)
                }
                (Input::Action(Action::Up) | Input::Select(Action::Confirm), Some(finder), _) => {
                    _ = finder.select(buffer, start, false)
                }
                _ => return Flow::Ignored,
            }
        }
        self.position = app.finder.as_ref().map(|finder| finder.position(buffer));
        replaced.map_or(Flow::Stay, |count| {
            app.say(t!("replaced", count = count));
            Flow::Close
        })
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, mut area: Rect, _: &App) {
        canvas.fill(area, canvas.theme.bar);
        let labels = [t!("find-label"), t!("replace-label")];
        let width = labels
            .iter()
            .take(self.fields.len())
            .map(|label| crate::text::width(label))
            .max()
            .unwrap_or(0);
        for (at, (field, label)) in self.fields.iter_mut().zip(labels).enumerate() {
            let mut row = take_rows(&mut area, 1);
            canvas.target(row, crate::tui::mouse::Target::Row(at));
            if let Some((current, all)) = self.position.filter(|_| at == 0) {
                row = canvas.text_right(
                    row,
                    &format!(" {current}/{all} "),
                    if all == 0 { canvas.theme.error } else { canvas.theme.muted },
                );
            }
            let row = canvas.text(
                row,
                &format!(" {label}{} › ", " ".repeat(width - crate::text::width(&label))),
                canvas.theme.accent,
            );
            field.draw(canvas, row, Style::new(), "", at == self.focused);
        }
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        match (self.fields.len(), self.focused) {
            (1, _) => vec![
                (Action::Confirm, "hint-next"),
                (Action::Up, "hint-previous"),
                (Action::Back, "hint-close"),
                (Action::ConfirmAll, "hint-replace"),
            ],
            (_, 0) => vec![
                (Action::Next, "hint-replacement"),
                (Action::Confirm, "hint-next"),
                (Action::Back, "hint-close"),
            ],
            _ => vec![
                (Action::Confirm, "hint-replace"),
                (Action::ConfirmAll, "hint-all"),
                (Action::Down, "hint-skip"),
                (Action::Back, "hint-close"),
            ],
        }
    }

    fn docked_rows(&self) -> u16 {
        self.fields.len() as u16
    }

    fn selected(&self) -> Option<Raw> {
        self.fields[self.focused].selected()
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.focused = row;
        None
    }
}
