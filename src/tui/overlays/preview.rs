//! The exact text that one agent gets, and how much of it each note takes.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::pager::{Line, Scroller};
use super::{Flow, Overlay};
use crate::payload::{Part, Payload};
use crate::secret::Masked;
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::Canvas;
use crate::tui::keymap::{self, Places};
use crate::tui::theme::Theme;

const COLUMNS: u16 = 96;

pub struct Preview(Scroller);

fn sized(part: &Part) -> Line {
    let mark = if &*part.role == "convention" { '◆' } else { '◇' };
    let style: fn(&Theme) -> Style =
        if part.dropped { |theme| theme.warning } else { |_| Style::new() };
    let lead = format!("{:>6} {:>6}  {mark} ", part.characters, part.tokens);
    Line { lead, ..Line::new(&part.title, style) }
}

impl Preview {
    /// `whose` says which agent it is for.
    pub fn new(whose: &Masked, payload: &Payload) -> Self {
        let heading = |text: Masked| {
            [Line::new("", |_| Style::new()), Line::new(&text, |theme| theme.heading)]
        };
        let mut lines = vec![Line::new(whose, |theme| theme.accent)];
        if payload.text.is_empty() {
            lines.extend([
                Line::new("", |_| Style::new()),
                Line::new(&t!("payload-empty"), |theme| theme.muted),
            ]);
            return Self(Scroller::new(lines));
        }
        lines.push(Line::new(&payload.summary(), |theme| theme.muted));
        lines.extend(
            payload.warnings().iter().map(|warning| Line::new(warning, |theme| theme.warning)),
        );
        lines.extend([
            Line::new("", |_| Style::new()),
            Line::new(&t!("payload-columns"), |theme| theme.muted),
        ]);
        lines.extend(payload.notes.iter().filter(|part| !part.dropped).map(sized));
        if !payload.dropped.is_empty() {
            lines.extend(heading(t!("payload-left-out")));
            lines.extend(payload.notes.iter().filter(|part| part.dropped).map(sized));
        }
        lines.extend(heading(t!("payload-exact")));
        lines.push(Line::new(&payload.text, |_| Style::new()));
        Self(Scroller::new(lines))
    }
}

impl Overlay for Preview {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        match input {
            Input::Action(action) if let Some(step) = action.list_step(self.0.page) => {
                self.0.scroll(step);
                Flow::Stay
            }
            Input::Action(Action::Confirm) => {
                app.choose_audience();
                Flow::Close
            }
            _ => Flow::Ignored,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let rows = self.0.height(Canvas::popup_width(area, COLUMNS));
        let inner = canvas.popup(area, COLUMNS, rows, &Action::PreviewPayload.label());
        self.0.draw(canvas, inner, Some(canvas.theme.muted));
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Confirm, "hint-other-agent"),
            (Action::Down, "hint-scroll"),
            (Action::Back, "hint-close"),
            (Action::PageDown, "hint-page"),
        ]
    }

    fn places(&self) -> Places {
        keymap::READER
    }

    fn scroll(&mut self, rows: isize) {
        self.0.scroll(rows);
    }
}
