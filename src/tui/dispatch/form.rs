//! A few labelled rows to fill in, above what they would lead to.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::secret::{Masked, Raw};
use crate::text;
use crate::tui::action::{Action, Input};
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::field::Field;
use crate::tui::mouse::Target;
use crate::tui::overlays::Scroller;

enum Value {
    /// With its placeholder.
    Text(Field, Masked),
    Choice(Vec<Masked>, usize),
}

struct Row {
    name: &'static str,
    value: Value,
}

/// Rows go by their names, and `form-<name>` labels each.
#[derive(Default)]
pub struct Form {
    rows: Vec<Row>,
    pub focus: usize,
    pub result: Scroller,
}

impl Form {
    pub fn add_text(&mut self, name: &'static str, text: &str) {
        let placeholder = crate::i18n::label("form-empty", name);
        self.rows.push(Row { name, value: Value::Text(Field::new(Raw::new(text)), placeholder) });
    }

    pub fn add_choice(&mut self, name: &'static str, labels: Vec<Masked>, chosen: usize) {
        self.rows.push(Row { name, value: Value::Choice(labels, chosen) });
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.rows.iter().find(|row| row.name == name).map(|row| &row.value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// Empty if there is no such row.
    pub fn text(&self, name: &str) -> &str {
        if let Some(Value::Text(field, _)) = self.value(name) { field.text() } else { "" }
    }

    pub fn choice(&self, name: &str) -> usize {
        if let Some(Value::Choice(_, chosen)) = self.value(name) { *chosen } else { 0 }
    }

    pub fn set_text(&mut self, name: &str, text: &str) {
        if let Some(Row { value: Value::Text(field, _), .. }) =
            self.rows.iter_mut().find(|row| row.name == name)
        {
            *field = Field::new(Raw::new(text));
        }
    }

    pub fn is_at_choice(&self) -> bool {
        matches!(self.rows[self.focus].value, Value::Choice(..))
    }

    pub fn selected(&self) -> Option<Raw> {
        if let Value::Text(field, _) = &self.rows[self.focus].value {
            field.selected()
        } else {
            None
        }
    }

    /// False if the input is not for a form.
    pub fn input(&mut self, input: &Input) -> bool {
        let count = self.rows.len();
        match (input, &mut self.rows[self.focus].value) {
            (Input::Action(Action::Next | Action::Down), _) => {
                self.focus = (self.focus + 1) % count
            }
            (Input::Action(Action::Previous | Action::Up), _) => {
                self.focus = (self.focus + count - 1) % count
            }
            (Input::Action(Action::PageUp), _) => self.result.scroll(-(self.result.page as isize)),
            (Input::Action(Action::PageDown), _) => self.result.scroll(self.result.page as isize),
            (_, Value::Text(field, _)) => return field.input(input),
            (Input::Action(Action::Left), Value::Choice(labels, chosen)) => {
                *chosen = (*chosen + labels.len() - 1) % labels.len()
            }
            (Input::Action(Action::Right) | Input::Char(' '), Value::Choice(labels, chosen)) => {
                *chosen = (*chosen + 1) % labels.len()
            }
            _ => return false,
        }
        true
    }

    /// The result gets `result_rows`, if the screen has them.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, title: &str, result_rows: usize) {
        let mut rest =
            canvas.popup(area, 90, self.rows.len() + 1 + result_rows, &text::one_line(title));
        let labels: Vec<Masked> =
            self.rows.iter().map(|row| crate::i18n::label("form", row.name)).collect();
        let cells = labels.iter().map(|label| text::width(label)).max().unwrap_or(0) + 2;
        for (at, (row, label)) in self.rows.iter_mut().zip(labels).enumerate() {
            let (line, focused, theme) = (take_rows(&mut rest, 1), at == self.focus, canvas.theme);
            canvas.target(line, Target::Row(at));
            let label = format!("{label}{}", " ".repeat(cells - text::width(&label)));
            let line =
                canvas.text(line, &label, if focused { theme.accent.bold() } else { theme.muted });
            match &mut row.value {
                Value::Text(field, placeholder) => {
                    field.draw(canvas, line, Style::new(), placeholder, focused)
                }
                Value::Choice(labels, chosen) => {
                    canvas.text(
                        line,
                        &format!("‹ {} ›", labels[*chosen]),
                        if focused { theme.selected } else { Style::new() },
                    );
                }
            }
        }
        canvas.rule(take_rows(&mut rest, 1));
        self.result.draw(canvas, rest, None);
    }
}
