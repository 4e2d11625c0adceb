//! Asks what to say about a passage and where it belongs, and saves the quote.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::editor::wrap_text;
use crate::ops::sessions::{Excerpt, Quote, Reach, SessionRow};
use crate::secret::Raw;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::field::Field;
use crate::tui::overlays::{Flow, Overlay};
use crate::{i18n, t, text};

const WIDTH: u16 = 72;
const PASSAGE_ROWS: usize = 4;

struct Remark {
    session: SessionRow,
    quote: Quote,
    field: Field,
    /// A place in [`Reach::ALL`].
    reach: usize,
}

impl App {
    pub(super) fn ask_remark(&mut self, session: SessionRow, quote: Quote) {
        let field = Field::new(std::mem::take(&mut self.sessions.remark).borrowed());
        self.push(Remark { session, quote, field, reach: 0 });
    }
}

impl Remark {
    fn save(&mut self, app: &mut App) -> Flow {
        let (excerpt, remark) = (Excerpt::Chosen(self.quote.clone()), Raw::from(self.field.text()));
        let reach = Reach::ALL[self.reach];
        let saved =
            app.notes.quote(excerpt, remark.borrowed(), reach, Some(&self.session), &app.origin);
        let Some(saved) = app.report(saved) else { return Flow::Stay };
        self.field = Field::default();
        app.undo.extend(saved.undo);
        app.changed(saved.note.name());
        app.assist_remark(&saved.note, remark.borrowed());
        app.say(t!("quote-saved", title = saved.note.masked_title()));
        Flow::Close
    }
}

impl Overlay for Remark {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let count = Reach::ALL.len();
        match input {
            Input::Action(Action::Confirm) => return self.save(app),
            Input::Action(Action::Next | Action::Down) => self.reach = (self.reach + 1) % count,
            Input::Action(Action::Previous | Action::Up) => {
                self.reach = (self.reach + count - 1) % count
            }
            _ => return Flow::stay_if(self.field.input(input)),
        }
        Flow::Stay
    }

    fn close(&mut self, app: &mut App) {
        app.sessions.remark = self.field.text().into();
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let (theme, passage) = (canvas.theme, &self.quote.passage);
        let width = usize::from(Canvas::popup_width(area, WIDTH)).saturating_sub(2);
        let start = text::one_line(&passage[..passage.floor_char_boundary(4096)]);
        let mut rows = wrap_text(&start, width);
        let room = PASSAGE_ROWS.min(usize::from(area.height).saturating_sub(6));
        if rows.len() > room {
            rows.truncate(room);
            rows.last_mut().into_iter().for_each(|last| last.push('…'));
        }
        let mut rest = canvas.popup(area, WIDTH, rows.len() + 4, &t!("quote-title"));
        for row in &rows {
            let line = canvas.text(take_rows(&mut rest, 1), "▎ ", theme.warning);
            canvas.text(line, row, theme.muted);
        }
        take_rows(&mut rest, rows.len().min(1));
        let row = canvas.text(take_rows(&mut rest, 1), "› ", theme.accent);
        self.field.draw(canvas, row, Style::new(), &t!("quote-placeholder"), true);
        take_rows(&mut rest, 1);
        canvas.choices(
            rest,
            &Reach::ALL.map(|reach| i18n::label("quote-reach", reach.name())),
            self.reach,
        );
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Confirm, "hint-save"),
            (Action::Next, "hint-quote-reach"),
            (Action::Back, "hint-back"),
        ]
    }

    fn selected(&self) -> Option<Raw> {
        self.field.selected()
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.reach = row;
        None
    }
}
