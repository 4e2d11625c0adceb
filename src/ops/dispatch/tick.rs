//! One look at everything that may be due. DSH's bridge, the app and `schedule run` all take it.

use std::time::Duration;

use super::claims::Files;
use super::schedules::Standing;
use super::send::fail;
use super::sheet::Sheet;
use crate::error::Result;
use crate::note::{Document, time};
use crate::ops::{Catalog, Entry, Flag, Notebook, now};
use crate::schedule::record::firing_id;
use crate::schedule::{Declaration, Outcome, Phase, Record, Records, Schedule, Target, run_log};
use crate::secret::Masked;
use crate::{error, t};

/// How soon to look again at what is stuck or running.
const AGAIN_MS: i64 = 30_000;
const LEDGER_MS: i64 = 10 * 60 * 1000;

#[derive(Default)]
pub struct Tick {
    /// When to look again, if no note changes before then.
    pub next: Option<i64>,
    /// What it did.
    pub events: Vec<Masked>,
    /// What stands in the way, for as long as it does.
    pub obstacles: Vec<Masked>,
}

impl Tick {
    fn wake(&mut self, at: i64) {
        self.next = Some(self.next.map_or(at, |next| next.min(at)));
    }

    fn hindered(&mut self, note: &Document, cause: &Masked) {
        self.obstacles.push(t!(
            "schedule-obstacle",
            title = run_log::title_of(note),
            cause = cause
        ));
    }

    /// For what may pass without any note changing.
    fn delayed(&mut self, note: &Document, cause: &Masked) {
        self.hindered(note, cause);
        self.wake(now() + AGAIN_MS);
    }

    /// How long to wait before the next look.
    pub fn pause(&self, longest: Duration) -> Duration {
        let left =
            self.next.map(|next| Duration::from_millis((next - now()).max(0).unsigned_abs()));
        left.map_or(longest, |left| left.min(longest))
    }

    /// Whether a note can give a tick anything to do.
    pub fn concerns(entry: &Entry) -> bool {
        (entry.is(Flag::Scheduled) || entry.is(Flag::Awaited)) && !entry.is(Flag::Copy)
    }
}

impl Notebook {
    pub fn tick(&self, catalog: &Catalog) -> Tick {
        let mut tick = Tick::default();
        for note in self.read_newest_first(catalog, Tick::concerns) {
            let done = self
                .tend_records(catalog, &note, &mut tick)
                .and_then(|()| self.tend_schedule(&note, &mut tick));
            if let Err(cause) = done {
                tick.delayed(&note, &cause.message());
            }
        }
        tick
    }

    fn tend_records(&self, catalog: &Catalog, note: &Document, tick: &mut Tick) -> Result<()> {
        let records = Records::of(note)?;
        for record in
            records.iter().filter(|record| record.is_open() && self.is_here(record.machine()))
        {
            let (name, id) = (note.name(), record.id());
            if !matches!(record.phase(), Some(Phase::Held | Phase::Sent)) {
                tick.wake(now() + AGAIN_MS);
            }
            if record.is_overtaken(note) {
                self.on_sheet(name, |sheet| {
                    if sheet.records.find(id).is_some_and(|record| record.is_overtaken(&sheet.note))
                    {
                        sheet.close(id, Outcome::Resolved, "");
                    }
                    Ok(())
                })?;
            } else if record.phase() == Some(Phase::Due) {
                self.deliver(name, id, None, false)?;
            } else if record.phase() == Some(Phase::Held) {
                // The bridge says so at once, except where the plugin has the prompt.
                if self.find_session(record.session()).is_ok_and(|session| session.running) {
                    self.session_active(catalog, record.session())?;
                }
            } else if let Some((outcome, detail)) = self.lost(record, || self.running_turns()) {
                self.on_sheet(name, |sheet| {
                    if sheet
                        .records
                        .find(id)
                        .is_some_and(|current| current.phase() == record.phase())
                    {
                        if outcome == Outcome::Uncertain {
                            fail(sheet, id, outcome, &detail);
                        } else {
                            sheet.close(id, outcome, &detail);
                        }
                        sheet.records.find(id).into_iter().for_each(Record::set_presumed);
                        tick.events.push(t!(
                            "schedule-obstacle",
                            title = run_log::title_of(note),
                            cause = detail
                        ));
                    }
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    fn tend_schedule(&self, note: &Document, tick: &mut Tick) -> Result<()> {
        let Some(schedule) = Schedule::of(note) else { return Ok(()) };
        match self.standing(note, &schedule) {
            Standing::Waiting(due) => tick.wake(due),
            Standing::Plugin(_) => tick.hindered(note, &t!("schedule-plugin-owns")),
            Standing::Asking(_) => tick.hindered(note, &t!("schedule-asks", id = note.name())),
            Standing::Invalid(cause) => tick.hindered(note, &cause.message()),
            Standing::Due(..) => {
                if let Some(id) = self.on_sheet(note.name(), |sheet| self.fire(sheet, tick))? {
                    self.deliver(note.name(), &id, None, false)?;
                    self.refresh_ledger_now_and_then();
                }
            }
            Standing::Over | Standing::Paused | Standing::Spent | Standing::Elsewhere(_) => {}
        }
        Ok(())
    }

    /// A firing is one write: the schedule moves on, and a due record appears. Gives that record's id.
    fn fire(&self, sheet: &mut Sheet, tick: &mut Tick) -> Result<Option<String>> {
        let Sheet { note, records, schedule: Some(schedule), .. } = sheet else { return Ok(None) };
        let (due, declared) = match self.standing(note, schedule) {
            Standing::Due(due, declared) => (due, declared),
            _ => {
                // Another scheduler was first, and the next look shows when it is due again.
                tick.wake(now());
                return Ok(None);
            }
        };
        let (id, title) = (firing_id(note.name(), due), run_log::title_of(note));
        if let Some(earlier) = Files::of(&self.store, &id)?
            .claimed()?
            .map(|claim| claim.at)
            .or(records.find(&id).map(|record| record.at()))
        {
            // An older version of the note has been put back.
            schedule.fired(earlier.max(due));
            tick.wake(now());
            return Ok(None);
        }
        if declared.target == Target::Remind {
            schedule.set_reminding(true);
            tick.events.push(t!("schedule-reminder", title = title));
        } else {
            match self.firing(note, schedule, records, &declared, &id) {
                Ok(record) => {
                    tick.events.push(t!(
                        "schedule-fired",
                        title = title,
                        target = self.describe_target(&declared.target)
                    ));
                    records.add(record);
                }
                Err(cause) => {
                    if schedule.last_error() != Some(&cause.message()) {
                        schedule.failed(&cause.message(), "", now());
                    }
                    tick.delayed(note, &cause.message());
                    return Ok(None);
                }
            }
        }
        schedule.fired(now());
        schedule.set_machine(&self.machine()?);
        tick.wake(now());
        Ok(Some(id).filter(|_| declared.target != Target::Remind))
    }

    /// The record for a firing, if there is a way to send it.
    fn firing(
        &self,
        note: &Document,
        schedule: &Schedule,
        records: &Records,
        declared: &Declaration,
        id: &str,
    ) -> Result<Record> {
        let busy = |record: &Record| {
            record.is_firing()
                && matches!(record.phase(), Some(Phase::Due | Phase::Running))
                && self.is_here(record.machine())
        };
        if records.iter().any(busy) {
            return Err(error!(StillRunning));
        }
        let mut record = Record::new(id, &declared.instruction, &declared.setup, now());
        record.set_fired_by(&run_log::title_of(note));
        record.set_machine(&self.machine()?);
        let session = match &declared.target {
            Target::Session(id) => {
                let gone = |_| error!(TargetGone, session = self.describe_target(&declared.target));
                Some(self.find_session(id).map_err(gone)?)
            }
            // A dedicated session that is gone is made anew.
            _ => schedule.dedicated().and_then(|id| self.find_session(id).ok()),
        };
        session.iter().for_each(|session| {
            record.aim_at(&session.session_id, &session.name, &session.workspace)
        });
        self.way(note, &record)?;
        Ok(record)
    }

    /// The plugin refreshes the ledgers after a firing, and the work-log guide counts on that.
    fn refresh_ledger_now_and_then(&self) {
        let telemetry = self.store.telemetry().unwrap_or_default();
        let last = telemetry.ledger()["at"].as_str().and_then(time::parse);
        if last.is_none_or(|last| now() - last >= LEDGER_MS) {
            let _ = self.refresh_ledger("schedule");
        }
    }
}
