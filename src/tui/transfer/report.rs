//! A report to scroll through, with what can be done about it.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::ops::transfer::Summary;
use crate::secret::Masked;
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_last_rows, take_rows};
use crate::tui::keymap::{self, Places};
use crate::tui::mouse::Target;
use crate::tui::overlays::{Flow, Line, Overlay, Scroller};

type Choice = Box<dyn FnOnce(&mut App)>;

pub struct Report {
    title: Masked,
    body: Scroller,
    /// The first only closes, so that a stray Enter changes nothing.
    choices: Vec<(Masked, Choice)>,
    chosen: usize,
}

impl Report {
    pub fn new(title: Masked, summary: &Summary) -> Self {
        let plain = |text: &Masked| Line::new(text, |_| Style::new());
        let mut lines: Vec<Line> = summary.lines.iter().map(plain).collect();
        for section in &summary.sections {
            lines.push(Line::new("", |_| Style::new()));
            lines.push(match section.important {
                true => Line::new(&section.title, |theme| theme.warning.bold()),
                false => Line::new(&section.title, |theme| theme.heading),
            });
            for row in &section.rows {
                lines.push(Line { lead: "· ".to_owned(), ..plain(&row.title) });
                lines.extend(row.detail.iter().map(|detail| Line {
                    lead: "  ".to_owned(),
                    ..Line::new(detail, |theme| theme.muted)
                }));
            }
        }
        let close: (Masked, Choice) = (t!("transfer-close"), Box::new(|_| {}));
        Self { title, body: Scroller::new(lines), choices: vec![close], chosen: 0 }
    }

    pub fn offer(&mut self, label: Masked, choice: impl FnOnce(&mut App) + 'static) {
        self.choices.push((label, Box::new(choice)));
    }
}

impl Overlay for Report {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let count = self.choices.len();
        match input {
            Input::Action(Action::Confirm) => {
                self.choices.swap_remove(self.chosen).1(app);
                return Flow::Close;
            }
            Input::Action(Action::Up | Action::Left) if count > 1 => {
                self.chosen = (self.chosen + count - 1) % count
            }
            Input::Action(Action::Down | Action::Right) if count > 1 => {
                self.chosen = (self.chosen + 1) % count
            }
            Input::Action(action) if let Some(rows) = action.list_step(self.body.page) => {
                self.scroll(rows)
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    /// The choices stand one under the other, since a narrow pane has no row for them all.
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let rows = self.body.height(Canvas::popup_width(area, 84));
        let mut rest = canvas.popup(area, 84, rows + 1 + self.choices.len(), &self.title);
        let mut buttons = take_last_rows(&mut rest, self.choices.len());
        for (at, (label, _)) in self.choices.iter().enumerate() {
            let style = if at == self.chosen { canvas.theme.selected } else { Style::new() };
            let mark = if at == self.chosen { '›' } else { ' ' };
            let row = take_rows(&mut buttons, 1);
            canvas.button(row, &format!("{mark} {label} "), style, Target::Row(at));
        }
        canvas.rule(take_last_rows(&mut rest, 1));
        self.body.draw(canvas, rest, None);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let choose = [(Action::Down, "hint-other"), (Action::Confirm, "hint-choose")];
        let choose = choose.into_iter().filter(|_| self.choices.len() > 1);
        choose.chain([(Action::PageDown, "hint-page"), (Action::Back, "hint-close")]).collect()
    }

    fn places(&self) -> Places {
        keymap::READER
    }

    fn scroll(&mut self, rows: isize) {
        self.body.scroll(rows);
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.chosen = row.min(self.choices.len() - 1);
        Some(Action::Confirm)
    }
}
