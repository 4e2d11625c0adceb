//! The list of sessions, by workspace.

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::editor::wrap_text;
use crate::error::Result;
use crate::ops::sessions::{SessionRow, by_workspace};
use crate::secret::{Masked, Raw};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, keep_in_view, take_rows};
use crate::tui::field::Field;
use crate::tui::jobs::Job;
use crate::tui::mouse::Target;
use crate::tui::overlays::{Flow, Overlay};
use crate::{t, text};

/// While DSH runs and the list is open, it is read again this often.
const REFRESH: Duration = Duration::from_secs(2);
const WIDTH: u16 = 72;

#[derive(Clone)]
enum Line {
    /// Stops following a picked session.
    Latest,
    Workspace(Masked),
    Session(SessionRow),
}

struct List {
    field: Field,
    /// `None` until they have been read.
    sessions: Option<Vec<SessionRow>>,
    reading: Option<Job<Result<Vec<SessionRow>>>>,
    read_again: Option<Instant>,
    lines: Vec<Line>,
    selected: usize,
    top: usize,
    /// It does not shrink with the typing, so that the field stays where it is.
    height: usize,
}

impl App {
    pub(super) fn list_sessions(&mut self) {
        self.sessions.following.iter().for_each(|following| following.recheck());
        self.push(List {
            field: Field::default(),
            sessions: None,
            reading: None,
            read_again: Some(Instant::now()),
            lines: Vec::new(),
            selected: 0,
            top: 0,
            height: 2,
        });
    }
}

fn age(session: &SessionRow) -> Masked {
    let Some(at) = session.updated_ms() else { return t!("session-new") };
    match (chrono::Utc::now().timestamp_millis() - at) / 60_000 {
        ..1 => t!("session-ago-now"),
        minutes @ ..60 => t!("session-ago-minutes", count = minutes),
        minutes @ ..1440 => t!("session-ago-hours", count = minutes / 60),
        minutes => t!("session-ago-days", count = minutes / 1440),
    }
}

impl List {
    fn session(&self) -> Option<&SessionRow> {
        match self.lines.get(self.selected)? {
            Line::Session(session) => Some(session),
            _ => None,
        }
    }

    /// Lays out the sessions that match what is typed, and selects `wanted` or else the first.
    fn arrange(&mut self, app: &App, wanted: Option<Masked>) {
        let (all, typed) = (self.sessions.as_deref().unwrap_or_default(), self.field.text());
        let labels: Vec<String> =
            all.iter().map(|row| format!("{} {} {}", row.name, row.workspace, row.short)).collect();
        let found = text::fuzzy::rank(typed, labels.iter().map(String::as_str));
        let found: Vec<SessionRow> = found.into_iter().map(|at| all[at].clone()).collect();
        let picked = app.sessions.followed.as_ref().is_some_and(|followed| followed.picked);
        self.lines = Vec::from_iter((picked && typed.is_empty()).then_some(Line::Latest));
        for group in by_workspace(&found) {
            self.lines.push(Line::Workspace(app.notes.short_path(Path::new(&*group[0].cwd))));
            self.lines.extend(group.into_iter().cloned().map(Line::Session));
        }
        self.height = self.height.max(self.lines.len());
        let is_wanted = |line: &Line| matches!(line, Line::Session(it) if Some(&it.session_id) == wanted.as_ref());
        self.selected = self.lines.iter().position(is_wanted).unwrap_or(0);
        self.scroll(0);
    }

    fn draw_line(&self, canvas: &mut Canvas<'_>, row: Rect, line: &Line, app: &App) {
        let theme = canvas.theme;
        match line {
            Line::Latest => {
                canvas.text(row, &format!(" ↻ {}", t!("sessions-latest")), Style::new())
            }
            Line::Workspace(dir) => canvas.text(
                row,
                &text::clip_start(&text::one_line(dir), row.width.into()),
                theme.heading,
            ),
            Line::Session(session) => {
                let (mark, style) = super::bars::mark(session, theme);
                let facts = format!(" {} · {} ", session.state_label(), age(session));
                let row = canvas.text_right(row, &facts, style);
                let row = canvas.text(row, &format!(" {mark}"), style);
                let followed = app.origin.session.as_deref() == Some(&session.session_id);
                let style = if followed { theme.accent.bold() } else { Style::new() };
                canvas.text(row, &text::one_line(&session.name), style)
            }
        };
    }
}

impl Overlay for List {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let before = self.field.text().to_owned();
        match (input, self.lines.get(self.selected)) {
            (Input::Action(Action::Confirm), Some(line)) => {
                app.follow_session(match line {
                    Line::Session(session) => Some((&session.session_id, &session.name)),
                    _ => None,
                });
                return Flow::Close;
            }
            (Input::Action(Action::Next), Some(Line::Session(session))) => {
                app.open_transcript(&session.session_id);
                return Flow::Close;
            }
            (Input::Action(action), _) if let Some(step) = action.list_step(10) => {
                self.scroll(step)
            }
            _ if self.field.input(input) => {
                if self.field.text() != before {
                    self.arrange(app, None);
                }
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn tick(&mut self, now: Instant, app: &mut App) -> Option<Instant> {
        if self.read_again.take_if(|at| *at <= now).is_some() {
            let notes = app.notes.clone();
            self.reading = Some(app.jobs.start(move || notes.sessions()));
        }
        if let Some(sessions) = self.reading.as_ref().and_then(Job::finished) {
            let sessions = app.report(sessions).unwrap_or_default();
            self.read_again = sessions.iter().any(|session| session.live).then(|| now + REFRESH);
            let wanted = match self.sessions.replace(sessions) {
                Some(_) => self.session(),
                None => (app.sessions.followed.as_ref().map(|followed| &followed.session))
                    .filter(|_| self.field.text().is_empty()),
            };
            self.arrange(app, wanted.map(|session| session.session_id.clone()));
        }
        self.read_again
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, app: &App) {
        let theme = canvas.theme;
        let mut rest = canvas.popup(area, WIDTH, 2 + self.height, &Action::Sessions.label());
        let row = canvas.text(take_rows(&mut rest, 1), "› ", theme.accent);
        self.field.draw(canvas, row, Style::new(), &t!("placeholder-filter"), true);
        let gap = usize::from(rest.height > 2);
        take_rows(&mut rest, gap);
        if self.lines.is_empty() {
            let message = match self.sessions.as_deref() {
                None => t!("reading-sessions"),
                Some([]) => t!("sessions-none"),
                Some(_) => t!("no-match"),
            };
            return canvas.lines(rest, &wrap_text(&message, rest.width.into()), theme.muted);
        }
        // The heading above the selection comes into view with it.
        for row in [self.selected.saturating_sub(1), self.selected] {
            self.top = keep_in_view(self.top, row, rest.height.into(), self.lines.len());
        }
        for (at, line) in self.lines.iter().enumerate().skip(self.top).take(rest.height.into()) {
            let row = take_rows(&mut rest, 1);
            self.draw_line(canvas, row, line, app);
            if !matches!(line, Line::Workspace(_)) {
                canvas.target(row, Target::Row(at));
            }
            if at == self.selected {
                canvas.fill(row, theme.selected);
            }
        }
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Confirm, "hint-follow-session"),
            (Action::Next, "hint-read-session"),
            (Action::Back, "hint-close"),
        ]
    }

    fn selected(&self) -> Option<Raw> {
        self.field.selected()
    }

    fn scroll(&mut self, rows: isize) {
        let to = self.selected.saturating_add_signed(rows).min(self.lines.len().saturating_sub(1));
        self.selected = match self.lines.get(to) {
            Some(Line::Workspace(_)) if rows < 0 && to > 0 => to - 1,
            Some(Line::Workspace(_)) => to + 1,
            _ => to,
        };
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.selected = row;
        Some(Action::Confirm)
    }
}
