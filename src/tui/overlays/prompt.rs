//! Asks for one line of text, and perhaps one of a few choices with it.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Flow, Overlay};
use crate::error::Result;
use crate::secret::{Masked, Raw};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::field::Field;

/// Gets the text and the choice. After an error the prompt stays, with its text.
type Done = Box<dyn Fn(&mut App, &str, usize) -> Result<()>>;

pub struct Prompt {
    title: Masked,
    placeholder: Masked,
    field: Field,
    choices: Vec<Masked>,
    choice: usize,
    /// The keys of the hints for Enter and for Tab.
    hints: [&'static str; 2],
    done: Done,
}

impl Prompt {
    pub fn new(
        title: Masked,
        placeholder: Masked,
        text: Raw<&str>,
        done: impl Fn(&mut App, &str, usize) -> Result<()> + 'static,
    ) -> Self {
        Self {
            title,
            placeholder,
            field: Field::new(text),
            choices: Vec::new(),
            choice: 0,
            hints: ["hint-ok", "hint-kind"],
            done: Box::new(done),
        }
    }

    pub fn with_choices(self, choices: Vec<Masked>) -> Self {
        Self { choices, ..self }
    }

    pub fn with_hints(self, confirm: &'static str, next: &'static str) -> Self {
        Self { hints: [confirm, next], ..self }
    }
}

impl Overlay for Prompt {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let count = self.choices.len().max(1);
        match input {
            Input::Action(Action::Confirm) => {
                let done = (self.done)(app, self.field.text(), self.choice);
                return app.report(done).map_or(Flow::Stay, |()| Flow::Close);
            }
            Input::Action(Action::Next | Action::Down) => self.choice = (self.choice + 1) % count,
            Input::Action(Action::Previous | Action::Up) => {
                self.choice = (self.choice + count - 1) % count
            }
            _ => return Flow::stay_if(self.field.input(input)),
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let mut rest =
            canvas.popup(area, 60, if self.choices.is_empty() { 1 } else { 3 }, &self.title);
        let row = canvas.text(take_rows(&mut rest, 1), "› ", canvas.theme.accent);
        self.field.draw(canvas, row, Style::new(), &self.placeholder, true);
        take_rows(&mut rest, 1);
        canvas.choices(rest, &self.choices, self.choice);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let choose = (!self.choices.is_empty()).then_some((Action::Next, self.hints[1]));
        [(Action::Confirm, self.hints[0])]
            .into_iter()
            .chain(choose)
            .chain([(Action::Back, "hint-close")])
            .collect()
    }

    fn selected(&self) -> Option<Raw> {
        self.field.selected()
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.choice = row;
        None
    }
}
