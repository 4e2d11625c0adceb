//! The app's side of dispatches and schedules.

mod acting;
mod form;
mod plan;
mod send;
mod tasks;

use std::time::{Duration, Instant};

use super::action::Action;
use super::app::App;
use super::jobs::Job;
use crate::error::Result;
use crate::ops::Entry;
use crate::ops::dispatch::{Board, TaskRow, Tick};
use crate::secret::Masked;
use crate::t;

/// A timer stands still while the machine sleeps, so the wall clock is looked at this often.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct State {
    /// `None` until the first look.
    board: Option<Board>,
    /// Whether any note is dispatched or scheduled. Without one there is nothing to look at.
    has_work: bool,
    tick: Tick,
    stale: bool,
    looking: Option<Job<(Tick, Board)>>,
    sending: Vec<Job<Result<TaskRow>>>,
    /// A note, and the instruction that was typed for it and not sent.
    unsent: (String, String),
    /// A note has been opened, which the task view would cover.
    leave_view: bool,
}

/// Leaving in the middle of a send would make it uncertain.
impl Drop for State {
    fn drop(&mut self) {
        self.looking.take().and_then(Job::wait);
        self.sending.drain(..).for_each(|job| drop(job.wait()));
    }
}

impl App {
    /// False if the action is not one of these.
    pub fn perform_dispatch(&mut self, action: Action) -> bool {
        let name = self.open.as_ref().map(|open| open.name().to_owned());
        match (action, name) {
            (Action::Tasks, _) => {
                self.dispatch.stale = true;
                self.push(tasks::Tasks::default());
            }
            (_, _) if !acting::ON_A_NOTE.contains(&action) => return false,
            (_, None) => self.say(t!("no-note")),
            (_, Some(name)) => self.act_on_work(action, &name, None),
        }
        true
    }

    /// Does what is due, and says when something next will be. `changed`: the catalog is new.
    pub fn tick_dispatch(&mut self, now: Instant, changed: bool) -> Option<Instant> {
        if std::mem::take(&mut self.dispatch.leave_view) {
            self.overlays.retain(|overlay| overlay.places() != tasks::PLACES);
        }
        let mut sent = Vec::new();
        self.dispatch.sending.retain(|job| job.finished().map(|task| sent.push(task)).is_none());
        for task in sent {
            if let Some(task) = self.report(task) {
                if !task.went_wrong() && self.dispatch.unsent.0 == *task.note {
                    self.dispatch.unsent = Default::default();
                }
                self.changed(&task.note);
                self.say(Masked::join([&task.title, &task.summary()], " · "));
            }
        }
        if let Some((tick, board)) = self.dispatch.looking.as_ref().and_then(Job::finished) {
            tick.events.last().into_iter().for_each(|event| self.say(event.clone()));
            (self.dispatch.looking, self.dispatch.tick, self.dispatch.board) =
                (None, tick, Some(board));
        }
        let state = &mut self.dispatch;
        if changed {
            let concerned = |entry: &Entry| Tick::concerns(entry) || Board::concerns(entry);
            let had_work = std::mem::replace(
                &mut state.has_work,
                self.catalog.entries().iter().any(concerned),
            );
            state.stale |= had_work || state.has_work;
        }
        if state.looking.is_some() || self.loading.is_some() {
            return None;
        }
        let pause = state.tick.next.map(|_| state.tick.pause(LONGEST_PAUSE));
        if !std::mem::take(&mut state.stale) && pause != Some(Duration::ZERO) {
            return pause.map(|pause| now + pause);
        }
        let (notes, catalog) = (self.notes.clone(), self.catalog.clone());
        state.looking =
            Some(self.jobs.start(move || (notes.tick(&catalog), notes.board(&catalog, false))));
        None
    }

    pub fn reminders(&self) -> Vec<Masked> {
        let due = self
            .dispatch
            .board
            .iter()
            .flat_map(|board| &board.schedules)
            .filter(|row| row.reminding);
        due.map(|row| t!("schedule-reminder", title = row.title)).collect()
    }

    /// What else the task view has that the user should know of.
    pub fn work_notices(&self) -> Vec<Masked> {
        let Some(board) = &self.dispatch.board else { return Vec::new() };
        let mut notices = Vec::new();
        for row in &board.schedules {
            notices.extend(match (&*row.state, &row.error) {
                ("asking", _) => Some(t!("notice-schedule-asks", title = row.title)),
                ("due" | "invalid", Some(cause)) => {
                    Some(t!("schedule-obstacle", title = row.title, cause = cause))
                }
                _ => None,
            });
        }
        let returned = board.tasks.iter().filter(|task| &*task.group == "returned");
        if let Some(latest) = returned.clone().max_by_key(|task| &task.done_at) {
            notices.push(t!(
                "notice-returned",
                title = latest.title,
                state = latest.state_label(),
                count = returned.count()
            ));
        }
        notices
    }
}
