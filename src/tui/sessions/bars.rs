//! The rows under the header: the project's status, and the followed session with the counts.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::ops::sessions::{Reach, SessionRow};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::mouse::Target;
use crate::tui::theme::Theme;
use crate::{i18n, t, text};

/// On a lower screen, the rows are worth more to the notes.
const LOWEST: u16 = 10;

/// The mark before a session's name.
pub fn mark(session: &SessionRow, theme: &Theme) -> (&'static str, Style) {
    if session.running { ("● ", theme.injected) } else { ("○ ", theme.muted) }
}

impl App {
    pub fn draw_session_bars(&self, canvas: &mut Canvas<'_>, area: &mut Rect) {
        let (state, theme, roomy) = (&self.sessions, canvas.theme, area.height >= LOWEST);
        if let Some(status) = state.status.as_ref().filter(|_| roomy) {
            let row = take_rows(area, 1);
            canvas.fill(row, theme.bar);
            canvas.target(row, Target::Action(Action::SetCurrent));
            let (label, style) = match status.by_agent {
                true => (t!("current-by-agent"), theme.warning),
                false => (t!("current"), theme.accent),
            };
            let gap = if label.is_ascii() { " " } else { "" };
            let rest = canvas.text(row, &format!(" {label}{gap}"), style);
            let start = status.text.map(|text| text[..text.floor_char_boundary(4096)].to_owned());
            canvas.text(rest, &text::one_line(&start.for_people()), Style::new());
        }
        if state.reach != Reach::Everywhere || state.followed.is_some() && roomy {
            self.draw_followed(canvas, take_rows(area, 1));
        }
    }

    fn draw_followed(&self, canvas: &mut Canvas<'_>, mut row: Rect) {
        let (state, theme) = (&self.sessions, canvas.theme);
        canvas.fill(row, theme.bar);
        let counts = state.tally.map(|tally| [tally.session, tally.project, tally.all]);
        let actions = [Action::ShowSession, Action::ShowProject, Action::ShowAll];
        for reach in Reach::ALL.into_iter().rev() {
            let count =
                counts.map_or("…".to_owned(), |counts| counts[reach as usize].to_string());
            let label = format!("{} {count}", i18n::label("narrow", reach.name()));
            let style = if reach == state.reach { theme.selected } else { theme.muted };
            row = canvas.badge(row, &label, style, actions[reach as usize]);
        }
        canvas.target(row, Target::Action(Action::Sessions));
        let row = canvas.text(row, " ", Style::new());
        match &state.followed {
            Some(followed) => {
                let (mark, style) = mark(&followed.session, theme);
                let row = canvas.text(row, mark, style);
                let row = canvas.text(row, if followed.picked { "⚑ " } else { "" }, theme.accent);
                canvas.text(row, &text::one_line(&followed.session.name), Style::new())
            }
            None => canvas.text(row, &t!("session-none-here"), theme.muted),
        };
    }
}
