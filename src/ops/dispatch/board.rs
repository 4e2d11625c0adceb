//! The task view: dispatches and schedules as they stand. Looking writes nothing.

use std::cell::LazyCell;

use super::claims::Files;
use super::schedules::Standing;
use super::{guarded, local};
use crate::error::Result;
use crate::i18n::label;
use crate::note::{Document, Key, short_session, time};
use crate::ops::sessions::{SessionState, Speaker};
use crate::ops::{Catalog, Entry, Flag, Notebook};
use crate::schedule::brief::Part;
use crate::schedule::{Outcome, Phase, Record, Records, Schedule, words};
use crate::secret::{Masked, scrub};
use crate::{error, outbound, t, text};

outbound! {
    #[derive(Default)]
    pub struct Board {
        /// Newest first.
        pub tasks: Vec<TaskRow>,
        /// Those that want an answer first, then the soonest.
        pub schedules: Vec<ScheduleRow>,
        pub plugin_owns_schedules: bool,
    }

    pub struct TaskRow {
        pub id: Masked,
        pub short: Masked,
        pub note: Masked,
        pub title: Masked,
        /// `waiting`, `running`, `returned` or `done`.
        pub group: Masked,
        /// `held`, `due`, `sent`, `running`, `finished`, `fast`, `failed`, `aborted`, `uncertain`,
        /// `manual` or `resolved`.
        pub state: Masked,
        pub session_id: Masked,
        pub session_name: Masked,
        pub headless: bool,
        pub scheduled: bool,
        pub at: Masked,
        pub done_at: Option<Masked>,
        pub fast_ms: Option<u64>,
        pub instruction: Masked,
        pub detail: Masked,
        pub reply: Option<Masked>,
        pub next_step: Option<Masked>,
        pub done_when: Option<Masked>,
        pub origin_archived: bool,
    }

    pub struct ScheduleRow {
        pub note: Masked,
        pub title: Masked,
        /// `waiting`, `due`, `asking`, `paused`, `spent`, `over`, `elsewhere`, `plugin` or `invalid`.
        pub state: Masked,
        /// A reminder has fired and has not been dismissed.
        pub reminding: bool,
        pub rule: Masked,
        pub target: Masked,
        pub next: Option<Masked>,
        pub next_local: Option<Masked>,
        pub last_fired_at: Option<Masked>,
        pub error: Option<Masked>,
        pub origin_archived: bool,
    }
}

impl Board {
    /// Whether a note can have a row.
    pub fn concerns(entry: &Entry) -> bool {
        (entry.is(Flag::Scheduled) || entry.is(Flag::Dispatched))
            && !entry.is(Flag::Trashed)
            && !entry.is(Flag::Copy)
    }
}

fn facts(parts: impl IntoIterator<Item = Option<Masked>>) -> Masked {
    let parts: Vec<Masked> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    Masked::join(&parts, " · ").map(text::one_line)
}

fn badge(archived: bool) -> Option<Masked> {
    archived.then(|| t!("task-origin-archived"))
}

impl TaskRow {
    /// In the order in which they are shown.
    pub const GROUPS: [&str; 4] = ["returned", "running", "waiting", "done"];

    pub fn is_open(&self) -> bool {
        matches!(&*self.group, "waiting" | "running")
    }

    pub fn went_wrong(&self) -> bool {
        matches!(&*self.state, "failed" | "aborted" | "uncertain")
    }

    pub fn state_label(&self) -> Masked {
        match self.fast_ms.filter(|_| &*self.state == "fast") {
            Some(ms) => t!("task-state-fast-in", count = ms / 1000),
            None => label("task-state", &self.state),
        }
    }

    /// Its state, session and time, in a line.
    pub fn summary(&self) -> Masked {
        // A new session is named after its task.
        let session = match self.session_name == self.title {
            true => scrub(short_session(&self.session_id)),
            false => self.session_name.clone(),
        };
        let when = time::parse(self.done_at.as_ref().unwrap_or(&self.at))
            .map(|at| scrub(local(at).format("%m-%d %R")));
        facts([Some(self.state_label()), badge(self.origin_archived), when, Some(session)])
    }

    /// All else that is known of it, in paragraphs.
    pub fn details(&self) -> Vec<Masked> {
        let filled = |text: &Masked| Some(text.clone()).filter(|text| !text.is_empty());
        let parts = [
            filled(&self.detail),
            (&*self.state == "fast").then(|| t!("task-fast-advice")),
            filled(&self.instruction).map(|text| t!("task-instruction", text = text)),
            self.next_step.as_ref().map(|text| t!("task-next-step", text = text)),
            self.done_when.as_ref().map(|text| t!("task-done-when", text = text)),
            self.reply.as_ref().map(|reply| Masked::join([&t!("task-reply"), reply], "\n")),
        ];
        parts.into_iter().flatten().collect()
    }
}

impl ScheduleRow {
    pub fn wants_answer(&self) -> bool {
        self.reminding || &*self.state == "asking"
    }

    /// When it fires next, or why it does not.
    pub fn outlook(&self) -> Masked {
        match (&*self.state, &self.next_local) {
            _ if self.reminding => t!("schedule-state-reminding"),
            ("waiting", Some(time)) => t!("schedule-next", time = time),
            (state, _) => label("schedule-state", state),
        }
    }

    pub fn summary(&self) -> Masked {
        let repeats =
            |rule: &Masked| self.next_local.as_ref().is_some_and(|next| rule.starts_with(&**next));
        let rule = Some(self.rule.clone()).filter(|rule| !repeats(rule));
        let target = Some(self.target.clone()).filter(|_| !self.reminding);
        facts([Some(self.outlook()), badge(self.origin_archived), rule, target])
    }
}

impl Notebook {
    /// With `all`, also the dispatches that are done and the schedules that will not fire again.
    pub fn board(&self, catalog: &Catalog, all: bool) -> Board {
        let mut board = Board::default();
        let notes = self.read_newest_first(catalog, Board::concerns);
        let turns = LazyCell::new(|| self.running_turns());
        for note in &notes {
            let records = Records::of(note).unwrap_or_default();
            let shown =
                records.iter().filter(|record| all || record.is_open() || record.is_returned());
            board
                .tasks
                .extend(shown.map(|record| self.task_row(note, record, || (*turns).clone())));
            let live = |row: &ScheduleRow| match &*row.state {
                "over" => all,
                "spent" => all || row.reminding,
                _ => true,
            };
            board.schedules.extend(self.schedule_row(note).filter(live));
        }
        board.tasks.sort_by(|a, b| b.at.cmp(&a.at));
        board
            .schedules
            .sort_by_key(|row| (!row.wants_answer(), row.next.is_none(), row.next.clone()));
        board.plugin_owns_schedules = !board.schedules.is_empty() && self.plugin_owns_schedules();
        board
    }

    /// A dispatch by its id, or a note's latest.
    pub fn task(&self, catalog: &Catalog, wanted: &str) -> Result<TaskRow> {
        let named = |record: &&Record| [record.id(), record.short_id()].contains(&wanted);
        for note in self
            .read_newest_first(catalog, |entry| entry.is(Flag::Dispatched) && !entry.is(Flag::Copy))
        {
            if let Some(record) = Records::of(&note).unwrap_or_default().iter().find(named) {
                return self.task_of(note.name(), record.id());
            }
        }
        let note = self.resolve(wanted, false).map_err(|cause| match cause.kind {
            crate::error::Kind::NotFound => error!(NoTask, task = wanted),
            _ => cause,
        })?;
        let records = Records::of(&note)?;
        let latest = records.iter().max_by_key(|record| record.is_open() || record.is_returned());
        self.task_of(note.name(), latest.ok_or_else(|| error!(NoTask, task = wanted))?.id())
    }

    pub fn task_of(&self, name: &str, id: &str) -> Result<TaskRow> {
        let note = self.read(name)?;
        let mut records = Records::of(&note)?;
        let record = records.find(id).ok_or_else(|| error!(NoTask, task = id))?;
        let mut row = self.task_row(&note, record, || self.running_turns());
        row.reply = row.reply.or_else(|| self.logged_reply(record));
        Ok(row)
    }

    /// What the agent has said so far, from DSH's log.
    fn logged_reply(&self, record: &Record) -> Option<Masked> {
        let session = Some(record.session())
            .filter(|id| !id.is_empty() && !record.is_unsent() && self.may_read(id))?;
        let reply = if record.is_headless() {
            self.messages(session, record.at())
                .ok()?
                .into_iter()
                .rfind(|said| said.speaker == Speaker::Agent)
        } else {
            self.last_reply(session, record.id(), record.at()).ok()?
        };
        Some(reply?.text)
    }

    fn task_row(
        &self,
        note: &Document,
        record: &Record,
        turns: impl FnOnce() -> Option<Vec<String>>,
    ) -> TaskRow {
        let (lost, detail) = self.lost(record, turns).unzip();
        let (group, state) = match (lost.or(record.outcome()), record.phase()) {
            (Some(outcome), _) => (
                if lost.is_some() || record.is_returned() { "returned" } else { "done" },
                match outcome {
                    Outcome::Finished => "finished",
                    Outcome::Fast => "fast",
                    other => other.name(),
                },
            ),
            (_, Some(Phase::Running)) => ("running", "running"),
            (_, Some(Phase::Held)) => ("waiting", "held"),
            (_, Some(Phase::Due | Phase::Sending)) => ("waiting", "due"),
            _ => (
                "waiting",
                if record.is_queued() && record.machine().is_empty() { "held" } else { "sent" },
            ),
        };
        let reply = Files::of(&self.store, record.id()).ok().and_then(|files| files.read("reply"));
        TaskRow {
            id: scrub(record.id()),
            short: scrub(record.short_id()),
            note: scrub(note.name()),
            title: note.masked_title().map(text::one_line),
            group: Masked::literal(group),
            state: Masked::literal(state),
            session_id: scrub(record.session()),
            session_name: match record.session_name() {
                "new" => t!("schedule-target-new"),
                name => guarded(name),
            },
            headless: record.is_headless(),
            scheduled: record.is_firing(),
            at: scrub(time::format(record.at())),
            done_at: record.done_at().map(|at| scrub(time::format(at))),
            fast_ms: record.fast_ms(),
            instruction: guarded(record.instruction()),
            detail: detail.unwrap_or_else(|| scrub(record.detail())),
            reply: reply
                .filter(|reply| !reply.trim().is_empty() && self.may_read(record.session()))
                .map(|reply| scrub(reply.trim()))
                .or_else(|| {
                    (group == "running" || lost.is_some()).then(|| self.logged_reply(record))?
                }),
            next_step: Part::NextStep.get(note),
            done_when: Part::DoneWhen.get(note),
            origin_archived: group != "done" && self.origin_archived(note),
        }
    }

    fn origin_archived(&self, note: &Document) -> bool {
        super::draft::origin_of(note)
            .is_some_and(|id| self.session_state(&id) == Ok(SessionState::Archived))
    }

    pub fn schedule_row(&self, note: &Document) -> Option<ScheduleRow> {
        let schedule = Schedule::of(note)
            .or_else(|| (!note.get(Key::Schedule).is_empty()).then(Schedule::default))?;
        let (standing, declared) = (self.standing(note, &schedule), schedule.declaration().ok());
        let (state, next) = match standing {
            Standing::Over => ("over", None),
            Standing::Paused => ("paused", None),
            Standing::Invalid(_) => ("invalid", None),
            Standing::Spent => ("spent", None),
            Standing::Elsewhere(due) => ("elsewhere", Some(due)),
            Standing::Plugin(due) => ("plugin", Some(due)),
            Standing::Waiting(due) => ("waiting", Some(due)),
            Standing::Asking(due) => ("asking", Some(due)),
            Standing::Due(due, _) => ("due", Some(due)),
        };
        Some(ScheduleRow {
            note: scrub(note.name()),
            title: note.masked_title().map(text::one_line),
            state: Masked::literal(state),
            reminding: schedule.is_reminding() && state != "over",
            rule: declared
                .as_ref()
                .map(|declared| words::describe(&declared.rule))
                .unwrap_or_default(),
            target: declared
                .map(|declared| self.describe_target(&declared.target))
                .unwrap_or_default(),
            next: next.map(|at| scrub(time::format(at))),
            next_local: next.map(|at| scrub(local(at).format("%F %R"))),
            last_fired_at: schedule.last_fired().map(|at| scrub(time::format(at))),
            error: match standing {
                Standing::Invalid(cause) => Some(cause.message()),
                _ => schedule.last_error().map(guarded),
            },
            origin_archived: self.origin_archived(note),
        })
    }
}
