//! Two texts for the same place, side by side, one conflict at a time.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::pager::{Line, Scroller};
use super::{Flow, Overlay};
use crate::note::merge::{Keep, first_conflict};
use crate::secret::Masked;
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::{App, Focus};
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::open::Open;

const CHOICES: [(Keep, &str); 3] =
    [(Keep::Mine, "keep-mine"), (Keep::Theirs, "keep-theirs"), (Keep::Both, "keep-both")];

pub struct Conflict {
    sides: [Scroller; 2],
    choice: usize,
}

impl Conflict {
    /// Shows the first conflict of the open note.
    pub fn new(open: &Open) -> Self {
        let (text, mask) = (open.editor.buffer.text(), open.base.mask());
        let shown = |side: std::ops::Range<usize>| match &open.editor.buffer {
            // The editor behind the popup shows it already.
            buffer
                if buffer.secret_at(side.start).is_some()
                    && buffer.covered_at(side.start).is_none() =>
            {
                crate::secret::reveal(buffer.part(side))
            }
            _ => mask.part(text, side).for_people(),
        };
        let sides =
            first_conflict(text).map(|conflict| conflict.sides.map(shown)).unwrap_or_default();
        let scroller =
            |side: Masked| Scroller::new(vec![Line::new(side.trim_end(), |_| Style::new())]);
        Self { sides: sides.map(scroller), choice: 2 }
    }
}

impl Overlay for Conflict {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        match input {
            // It opens by itself, so someone who just goes on typing must lose nothing.
            Input::Char(_) | Input::Paste(_) if matches!(app.focus, Focus::Editor) => {
                app.editor_input(input);
                return Flow::Close;
            }
            Input::Action(Action::Left | Action::Previous) => self.choice = (self.choice + 2) % 3,
            Input::Action(Action::Right | Action::Next) => self.choice = (self.choice + 1) % 3,
            Input::Action(action) if let Some(step) = action.list_step(self.sides[0].page) => {
                self.scroll(step)
            }
            Input::Action(Action::Confirm) => {
                let Some(open) = &mut app.open else { return Flow::Close };
                let buffer = &mut open.editor.buffer;
                let (keep, mut key) = (CHOICES[self.choice].0, None);
                if let Some(conflict) = first_conflict(buffer.text()) {
                    key = conflict.chosen_key(buffer.text(), keep);
                    buffer.become_text(conflict.settle(buffer.text(), keep).borrowed());
                }
                open.conflict = first_conflict(open.editor.buffer.text()).is_some();
                if let Some(key) = key {
                    let name = open.name().to_owned();
                    let chosen = app.notes.choose_key(&name, &key);
                    app.report(chosen);
                    app.changed(&name);
                }
                match app.open.as_ref().filter(|open| open.conflict) {
                    Some(open) => *self = Self::new(open),
                    None => return Flow::Close,
                }
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let width = Canvas::popup_width(area, 100).saturating_sub(3) / 2;
        let tallest = self.sides.iter_mut().map(|side| side.height(width)).max().unwrap_or(0);
        let mut rest = canvas.popup(area, 100, tallest + 3, &t!("conflict-title"));
        let rows = usize::from(rest.height).saturating_sub(2);
        let texts = take_rows(&mut rest, rows);
        for y in texts.top()..texts.bottom() {
            canvas.text(Rect::new(texts.x + width + 1, y, 1, 1), "│", canvas.theme.border);
        }
        for (side, (x, name)) in self
            .sides
            .iter_mut()
            .zip([(texts.x, "side-mine"), (texts.x + width + 3, "side-theirs")])
        {
            let mut column = Rect { x, width, ..texts };
            canvas.text(take_rows(&mut column, 1), &t!(name), canvas.theme.heading);
            side.draw(canvas, column, None);
        }
        canvas.rule(take_rows(&mut rest, 1));
        canvas.choices(rest, &CHOICES.map(|(_, label)| t!(label)), self.choice);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Right, "hint-other"),
            (Action::Confirm, "hint-choose"),
            (Action::Back, "hint-later"),
        ]
    }

    fn scroll(&mut self, rows: isize) {
        self.sides.iter_mut().for_each(|side| side.scroll(rows));
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.choice = row;
        Some(Action::Confirm)
    }
}
