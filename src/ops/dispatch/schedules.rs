//! Setting schedules, and judging what each one is waiting for.

use std::path::Path;

use chrono::Local;

use super::draft::{instruction, origin_of};
use crate::error::{Error, Result};
use crate::note::{Document, Key, short_session};
use crate::ops::sessions::SessionState;
use crate::ops::{Catalog, Change, Changed, Flag, Notebook, now};
use crate::schedule::brief::Part;
use crate::schedule::{self, Declaration, Rule, Schedule, Setup, Target, rule};
use crate::secret::{Masked, Raw, scrub};
use crate::{error, t};

/// Why a schedule does not fire now, or that it does. Each time is when it is or was due.
pub(super) enum Standing {
    Over,
    Paused,
    Invalid(Error),
    Spent,
    Elsewhere(i64),
    Plugin(i64),
    Waiting(i64),
    /// Its origin session is gone, so the user must say what to do.
    Asking(i64),
    Due(i64, Declaration),
}

pub fn with_brief(note: &mut Document, parts: &[(Part, Raw)]) -> Result<()> {
    for (part, value) in parts {
        crate::ops::body::refuse_placeholders(value.borrowed())?;
        part.set(note, value.borrowed());
        if value.holds_credential() {
            note.set_flag(Key::Sensitive, true);
        }
    }
    Ok(())
}

impl Notebook {
    /// Sets a note's schedule, or with `None` takes it away.
    pub fn set_schedule(&self, name: &str, wanted: Option<Declaration>) -> Result<Changed> {
        self.change(name, &Change { schedule: Some(wanted), ..Change::default() })
    }

    pub(in crate::ops) fn apply_schedule(
        &self,
        note: &mut Document,
        wanted: Option<&Declaration>,
    ) -> Result<()> {
        let Some(mut wanted) = wanted.cloned() else { return Schedule::clear(note) };
        let mut schedule = Schedule::of(note).unwrap_or_default();
        let old = schedule.declaration().ok();
        wanted.instruction = instruction(&wanted.instruction)?.to_string();
        wanted.setup.check(wanted.target == Target::New)?;
        if let Some(old) =
            old.as_ref().filter(|_| wanted.setup.cwd.is_empty() && wanted.target == Target::New)
        {
            wanted.setup.cwd.clone_from(&old.setup.cwd);
        }
        if old.as_ref() == Some(&wanted) {
            return Ok(());
        }
        match &mut wanted.target {
            Target::Session(session) => match self.find_session(session) {
                Ok(found) => *session = found.session_id.to_string(),
                Err(cause) if wanted.enabled => return Err(cause),
                Err(_) => {}
            },
            Target::New if wanted.enabled => {
                wanted.setup = self.placed(&wanted.setup, note, Path::new("."))?
            }
            _ => {}
        }
        if wanted.target != Target::New {
            wanted.setup = Setup::default();
        }
        match wanted.rule {
            Rule::At(at) if wanted.enabled && rule::moment(&Local, at) <= now() => {
                return Err(error!(TimePassed, time = at.format("%F %R")));
            }
            _ if wanted.enabled && schedule::is_over(note) => {
                return Err(error!(TaskOver, note = note.name()));
            }
            _ => {}
        }
        schedule.declare(&wanted, now());
        schedule.set_reminding(false);
        schedule.set_machine(&self.machine()?);
        schedule.store(note)
    }

    fn change_schedule(
        &self,
        name: &str,
        change: impl FnOnce(&mut Schedule) -> Result<()>,
    ) -> Result<Changed> {
        self.change_with(name, None, |note| {
            let mut schedule = Schedule::of(note).ok_or_else(|| error!(NoSchedule, note = name))?;
            change(&mut schedule)?;
            schedule.store(note)
        })
    }

    pub fn pause_schedule(&self, name: &str) -> Result<Changed> {
        self.change_schedule(name, |schedule| {
            schedule.switch(false);
            Ok(())
        })
    }

    /// It counts from now, and fires on this machine.
    pub fn resume_schedule(&self, name: &str) -> Result<Changed> {
        self.change_with(name, None, |note| {
            let mut schedule = Schedule::of(note).ok_or_else(|| error!(NoSchedule, note = name))?;
            if !self.fires_here(&schedule) {
                schedule.switch(false);
                schedule.store(note)?;
            }
            self.apply_schedule(
                note,
                Some(&Declaration { enabled: true, ..schedule.declaration()? }),
            )
        })
    }

    /// Lets a schedule fire without its origin session, now and later. If that was also its
    /// target, it gets a session of its own.
    pub fn run_anyway(&self, name: &str) -> Result<Changed> {
        self.change_schedule(name, |schedule| {
            if matches!(&schedule.declaration()?.target, Target::Session(id) if self.fate(id) == SessionState::Deleted) {
                schedule.aim_at_new();
            }
            schedule.run_without_origin();
            Ok(())
        })
    }

    pub fn dismiss_reminder(&self, name: &str) -> Result<Changed> {
        self.change_schedule(name, |schedule| {
            schedule.set_reminding(false);
            Ok(())
        })
    }

    /// Names this machine in the schedules that name none, before copies of them leave it.
    pub fn claim_schedules(&self, catalog: &Catalog) -> Result<()> {
        let unclaimed = |schedule: &Schedule| schedule.machine().is_empty() && schedule.is_on();
        for note in self.read_newest_first(catalog, |entry| entry.is(Flag::Scheduled)) {
            if Schedule::of(&note).as_ref().is_some_and(unclaimed) {
                let machine = self.machine()?;
                self.on_sheet(note.name(), |sheet| {
                    sheet
                        .schedule
                        .iter_mut()
                        .filter(|schedule| unclaimed(schedule))
                        .for_each(|schedule| schedule.set_machine(&machine));
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// Sets a todo's next step, its done-when condition, or both.
    pub fn set_brief(&self, name: &str, parts: &[(Part, Raw)]) -> Result<Document> {
        Ok(self.modify(name, |note| with_brief(note, parts))?.note)
    }

    fn fires_here(&self, schedule: &Schedule) -> bool {
        schedule.machine().is_empty() || self.is_here(schedule.machine())
    }

    /// It keeps notes in memory, so it would not see that we have fired one.
    pub fn plugin_owns_schedules(&self) -> bool {
        self.is_plugins_store() && self.dsh.plugin_active()
    }

    /// A session that has only just been opened is in DSH's memory and nowhere else. What cannot
    /// be looked up is not known to be gone.
    fn fate(&self, session: &str) -> SessionState {
        match self.session_state(session) {
            Ok(SessionState::Deleted) if self.find_session(session).is_ok() => {
                SessionState::Present
            }
            state => state.unwrap_or(SessionState::Present),
        }
    }

    pub(super) fn origin_fate(&self, note: &Document) -> Option<SessionState> {
        origin_of(note).map(|session| self.fate(&session))
    }

    pub(super) fn standing(&self, note: &Document, schedule: &Schedule) -> Standing {
        let declared = match schedule.declaration() {
            _ if schedule::is_over(note) => return Standing::Over,
            _ if !schedule.is_on() => return Standing::Paused,
            Err(cause) => return Standing::Invalid(cause),
            Ok(declared) => declared,
        };
        let created = note.time(Key::CreatedAt).unwrap_or(0);
        let Some(due) = schedule.due(&declared.rule, &Local, created) else {
            return Standing::Spent;
        };
        let starts = declared.target != Target::Remind && !schedule.runs_without_origin();
        if !self.fires_here(schedule) {
            Standing::Elsewhere(due)
        } else if self.plugin_owns_schedules() {
            Standing::Plugin(due)
        } else if due > now() {
            Standing::Waiting(due)
        } else if starts && self.origin_fate(note) == Some(SessionState::Deleted) {
            Standing::Asking(due)
        } else {
            Standing::Due(due, declared)
        }
    }

    pub(super) fn describe_target(&self, target: &Target) -> Masked {
        match target {
            Target::Session(id) => self
                .session(id)
                .ok()
                .flatten()
                .map_or_else(|| scrub(short_session(id)), |row| row.name),
            Target::New => t!("schedule-target-new"),
            Target::Remind => t!("schedule-target-remind"),
        }
    }
}
