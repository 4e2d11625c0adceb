//! The task view: what wants an answer, what came back, what runs and waits, and the schedules.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::editor::wrap_text;
use crate::i18n::label;
use crate::ops::dispatch::{Board, ScheduleRow, TaskRow};
use crate::secret::Masked;
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, keep_in_view, take_last_rows, take_rows};
use crate::tui::keymap::Places;
use crate::tui::mouse::Target;
use crate::tui::overlays::{Flow, Item, Overlay, Picker};

pub const PLACES: Places = &["tasks", "reader", "global"];

#[derive(Clone, Copy)]
enum Row<'a> {
    Task(&'a TaskRow),
    Schedule(&'a ScheduleRow),
}

/// Each with its group.
fn rows(board: Option<&Board>) -> Vec<(&'static str, Row<'_>)> {
    let Some(board) = board else { return Vec::new() };
    let schedules = |group, asking| {
        board
            .schedules
            .iter()
            .filter(move |row| row.wants_answer() == asking)
            .map(move |row| (group, Row::Schedule(row)))
    };
    let tasks = TaskRow::GROUPS.into_iter().flat_map(|group| {
        board
            .tasks
            .iter()
            .filter(move |task| *task.group == *group)
            .map(move |task| (group, Row::Task(task)))
    });
    schedules("asking", true).chain(tasks).chain(schedules("schedules", false)).collect()
}

impl Row<'_> {
    fn key(self) -> Masked {
        match self {
            Self::Task(task) => Masked::join([&task.note, &task.id], " "),
            Self::Schedule(row) => row.note.clone(),
        }
    }

    /// What can be done with it, likeliest first, each under the words that fit it.
    fn actions(self) -> Vec<(Action, Masked)> {
        let named = |action: Action| (action, action.label());
        let mut actions = Vec::new();
        match self {
            Self::Task(task) => {
                actions.extend([Action::ReadReply, Action::MarkDone].map(named));
                actions.extend(task.is_open().then(|| named(Action::CancelDispatch)));
                actions.extend((!task.session_id.is_empty()).then(|| named(Action::TaskSession)));
                actions.extend((!task.is_open()).then(|| (Action::Dispatch, t!("task-again"))));
                actions.extend(task.scheduled.then(|| named(Action::PauseSchedule)));
            }
            Self::Schedule(row) => {
                actions.extend(row.reminding.then(|| named(Action::DismissReminder)));
                actions.extend(match &*row.state {
                    "asking" => vec![
                        named(Action::RunAnyway),
                        (Action::PauseSchedule, t!("schedule-cancel")),
                    ],
                    "paused" => vec![(Action::PauseSchedule, t!("schedule-resume"))],
                    "elsewhere" => {
                        vec![named(Action::TakeOver), (Action::PauseSchedule, t!("schedule-pause"))]
                    }
                    "spent" => Vec::new(),
                    _ => vec![(Action::PauseSchedule, t!("schedule-pause"))],
                });
                actions.extend([
                    (Action::Schedule, t!("schedule-edit")),
                    named(Action::ClearSchedule),
                ]);
            }
        }
        actions.extend([named(Action::RunLog), (Action::OpenNote, t!("task-open-note"))]);
        actions
    }

    fn details(self) -> Masked {
        match self {
            Self::Task(task) => Masked::join(&task.details(), "\n").for_people(),
            Self::Schedule(row) => {
                let advice = match &*row.state {
                    "asking" => Some(t!("schedule-asks-app")),
                    "plugin" => Some(t!("schedule-plugin-owns")),
                    _ => None,
                };
                Masked::join([row.summary()].iter().chain(&advice).chain(&row.error), "\n")
            }
        }
    }
}

#[derive(Default)]
pub struct Tasks {
    selected: usize,
    /// The selected row, which stays selected when it moves to another group.
    key: Option<Masked>,
    top: usize,
    page: usize,
    hints: Vec<(Action, &'static str)>,
}

impl Tasks {
    fn settle<'a>(&mut self, rows: &[(&'static str, Row<'a>)]) -> Option<Row<'a>> {
        let kept = rows.iter().position(|(_, row)| Some(row.key()) == self.key);
        self.selected = kept.unwrap_or(self.selected.min(rows.len().saturating_sub(1)));
        let row = rows.get(self.selected).map(|(_, row)| *row);
        self.key = row.map(Row::key);
        row
    }
}

impl Overlay for Tasks {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let Input::Action(action) = *input else { return Flow::Ignored };
        if let Some(step) = action.list_step(self.page) {
            self.scroll(step);
            self.settle(&rows(app.dispatch.board.as_ref()));
            return Flow::Stay;
        }
        let Some(row) = self.settle(&rows(app.dispatch.board.as_ref())) else {
            return Flow::Ignored;
        };
        let (actions, (name, title, task)) = (
            row.actions(),
            match row {
                Row::Task(task) => (task.note.clone(), task.title.clone(), Some(task.clone())),
                Row::Schedule(row) => (row.note.clone(), row.title.clone(), None),
            },
        );
        let action = if action == Action::MarkDone && task.is_none() {
            Action::DismissReminder
        } else {
            action
        };
        if action == Action::Confirm {
            let item = |(action, label): (Action, Masked)| {
                Item::new(action.name(), label).with_key(app.keymap.key(PLACES, action))
            };
            let items = actions.into_iter().map(item).collect();
            app.push(Picker::new(title, items, move |app, chosen| {
                let Some(action) = Action::named(&chosen) else { return };
                app.act_on_work(action, &name, task.clone());
            }));
        } else if actions.iter().any(|(known, _)| *known == action) {
            app.act_on_work(action, &name, task);
        } else {
            return Flow::Ignored;
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, app: &App) {
        let (theme, rows) = (canvas.theme, rows(app.dispatch.board.as_ref()));
        let mut rest = canvas.popup(area, 100, area.height.into(), &t!("task-view"));
        self.hints.clear();
        let Some(selected) = self.settle(&rows) else {
            let advice =
                t!("task-none", key = app.keymap.key(crate::tui::keymap::TREE, Action::Dispatch));
            let advice = if app.dispatch.board.is_some() { advice } else { Masked::literal("…") };
            return canvas.lines(rest, &wrap_text(&advice, rest.width.into()), theme.muted);
        };
        self.hints = match selected {
            Row::Task(_) => {
                vec![(Action::MarkDone, "hint-task-done"), (Action::RunLog, "hint-run-log")]
            }
            Row::Schedule(row) if row.reminding => vec![(Action::MarkDone, "hint-task-done")],
            Row::Schedule(row) if &*row.state == "paused" => vec![
                (Action::PauseSchedule, "hint-resume-schedule"),
                (Action::Schedule, "hint-change"),
            ],
            Row::Schedule(_) => vec![
                (Action::PauseSchedule, "hint-pause-schedule"),
                (Action::Schedule, "hint-change"),
            ],
        };
        self.hints.insert(0, (Action::Confirm, "hint-task-actions"));

        // The list's lines: a heading for each group, and two for each row.
        let mut lines = Vec::new();
        for (at, (group, row)) in rows.iter().enumerate() {
            if at == 0 || rows[at - 1].0 != *group {
                lines.push((None, label("task-group", group), theme.heading));
            }
            let (title, summary, wrong) = match row {
                Row::Task(task) => {
                    (&task.title, task.summary(), task.went_wrong() || &*task.state == "fast")
                }
                Row::Schedule(row) => {
                    (&row.title, row.summary(), row.wants_answer() || row.error.is_some())
                }
            };
            lines.push((
                Some(at),
                title.for_people().map(|title| format!(" {title}")),
                Style::new(),
            ));
            lines.push((
                Some(at),
                summary.map(|summary| format!("   {summary}")),
                if wrong { theme.warning } else { theme.muted },
            ));
        }
        let height = usize::from(rest.height);
        let below_rows = if height < 10 { 0 } else { height - lines.len().min(height * 3 / 5) };
        let mut below = take_last_rows(&mut rest, below_rows);
        let first = lines.iter().position(|(row, ..)| *row == Some(self.selected)).unwrap_or(0);
        self.page = usize::from(rest.height) / 2;
        for line in [first.saturating_sub(1), first + 1] {
            self.top = keep_in_view(self.top, line, rest.height.into(), lines.len());
        }
        for (row, text, style) in lines.iter().skip(self.top).take(rest.height.into()) {
            let line = take_rows(&mut rest, 1);
            canvas.text(line, text, *style);
            row.iter().for_each(|row| canvas.target(line, Target::Row(*row)));
            if *row == Some(self.selected) {
                canvas.fill(line, theme.selected);
            }
        }
        canvas.rule(take_rows(&mut below, 1));
        let details = selected.details();
        let start = crate::text::utf16_prefix(&details, below.area() as usize + 1);
        let mut wrapped = wrap_text(start, below.width.into());
        if wrapped.len() > below.height.into() {
            wrapped.truncate(usize::from(below.height).saturating_sub(1));
            wrapped
                .push(t!("task-more", key = app.keymap.key(PLACES, Action::ReadReply)).to_string());
        }
        canvas.lines(below, &wrapped, Style::new());
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        self.hints.iter().copied().chain([(Action::Back, "hint-close")]).collect()
    }

    fn places(&self) -> Places {
        PLACES
    }

    fn scroll(&mut self, rows: isize) {
        (self.selected, self.key) = (self.selected.saturating_add_signed(rows), None);
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.key = None;
        (std::mem::replace(&mut self.selected, row) == row).then_some(Action::Confirm)
    }
}
