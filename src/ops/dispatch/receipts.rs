//! What DSH and the user say about a dispatch that is under way.

use super::claims::Files;
use super::sheet::Sheet;
use super::{TaskRow, guarded};
use crate::dsh::headless::{self, DISPATCH_VARIABLE};
use crate::error::Result;
use crate::note::{Document, short_session};
use crate::ops::{Catalog, Flag, Notebook, now};
use crate::schedule::{Outcome, Phase, Record, Records};
use crate::secret::{Masked, scrub};
use crate::{error, t, text};

/// The end of the turn that a dispatch asked for.
pub struct Ended<'a> {
    /// DSH's word for it.
    pub reason: &'a str,
    pub detail: &'a str,
    pub reply: &'a str,
    pub ms: u64,
}

impl Notebook {
    /// Changes the record of a request that we made. Word of any other is passed over.
    fn on_request(&self, id: &str, session: &str, change: impl FnOnce(&mut Sheet)) -> Result<()> {
        let Some(claim) = Files::of(&self.store, id)?.claimed()? else { return Ok(()) };
        // Its file may have been renamed meanwhile.
        let Ok(note) = self.resolve(&claim.note, false) else { return Ok(()) };
        self.on_sheet(note.name(), |sheet| {
            let meant = |record: &mut Record| {
                record.awaits_receipt() && (session.is_empty() || record.session() == session)
            };
            if sheet.records.find(id).is_some_and(meant) {
                change(sheet);
            }
            Ok(())
        })
    }

    pub fn turn_started(&self, id: &str, session: &str) -> Result<()> {
        self.on_request(id, session, |sheet| {
            sheet.records.find(id).into_iter().for_each(|record| record.advance(Phase::Running));
        })
    }

    /// `session` is empty for a headless run.
    pub fn turn_ended(&self, id: &str, session: &str, ended: &Ended<'_>) -> Result<()> {
        let files = Files::of(&self.store, id)?;
        self.on_request(id, session, |sheet| {
            let outcome = Outcome::of_turn(ended.reason, ended.ms);
            let detail = if outcome == Outcome::Failed && ended.detail.is_empty() {
                ended.reason
            } else {
                ended.detail
            };
            // The receipt matters more than the reply, which is in DSH's log too.
            let _ = files.write("reply", &guarded(ended.reply));
            if let Some(record) = sheet.records.find(id).filter(|_| outcome == Outcome::Fast) {
                record.set_fast_ms(ended.ms);
            }
            sheet.close(id, outcome, &guarded(detail));
        })
    }

    /// In a headless run of ours, notes which session DSH made for it. Elsewhere it costs nothing.
    pub fn adopt_headless(&self, session: &str) -> Result<()> {
        let Ok(id) = std::env::var(DISPATCH_VARIABLE) else { return Ok(()) };
        let files = Files::of(&self.store, &id)?;
        if files.read("session").is_some() {
            return Ok(());
        }
        self.on_request(&id, "", |sheet| {
            if let Some(record) =
                sheet.records.find(&id).filter(|record| record.session().is_empty())
            {
                record.set_session(session);
            }
            let _ = files.write("session", session);
        })
    }

    /// Sends what was left for this session's next activity.
    pub fn session_active(&self, catalog: &Catalog, session: &str) -> Result<()> {
        for (note, record) in self.open_for(catalog, session).into_iter().rev() {
            if record.phase() == Some(Phase::Held) && self.is_here(record.machine()) {
                self.on_sheet(note.name(), |sheet| {
                    let held = sheet
                        .records
                        .find(record.id())
                        .filter(|record| record.phase() == Some(Phase::Held));
                    held.into_iter().for_each(|record| record.advance(Phase::Due));
                    Ok(())
                })?;
                self.deliver(note.name(), record.id(), None, false)?;
            }
        }
        Ok(())
    }

    /// A session's open dispatches, newest first.
    fn open_for(&self, catalog: &Catalog, session: &str) -> Vec<(Document, Record)> {
        let awaited = |entry: &crate::ops::Entry| {
            entry.is(Flag::Awaited) && !entry.is(Flag::Trashed) && !entry.is(Flag::Copy)
        };
        let mut open = Vec::new();
        for note in self.read_newest_first(catalog, awaited) {
            let records = Records::of(&note).unwrap_or_default();
            let own = records.iter().filter(|record| {
                record.is_open()
                    && !record.is_overtaken(&note)
                    && short_session(record.session()) == short_session(session)
            });
            open.extend(own.map(|record| (note.clone(), record.clone())));
        }
        open.sort_by_key(|(_, record)| -record.at());
        open
    }

    /// A session's lines in its payload, which stay the same from sending to closing, and whether
    /// something is held for it.
    pub(in crate::ops) fn dispatch_lines(
        &self,
        catalog: &Catalog,
        session: &str,
    ) -> (Vec<Masked>, bool) {
        let open = self.open_for(catalog, session);
        let line = |(note, record): &(Document, Record)| {
            let mut line = scrub(format!("- [[{}]] ", note.name()));
            line.push(&note.masked_title()).push(&scrub(format!("（单号 {}）", record.short_id())));
            line.map(text::one_line)
        };
        let held = open.iter().any(|(_, record)| record.phase() == Some(Phase::Held));
        (open.iter().rev().map(line).collect(), held)
    }

    /// Closes an open dispatch, or takes a returned one out of the task view. The todo stays as it is.
    pub fn mark_done(&self, task: &TaskRow) -> Result<TaskRow> {
        self.require_user()?;
        self.on_sheet(&task.note, |sheet| {
            match sheet.records.find(&task.id) {
                Some(record) if record.is_open() => sheet.close(&task.id, Outcome::Manual, ""),
                Some(record) if record.is_returned() => sheet.review(&task.id),
                _ => {}
            }
            Ok(())
        })?;
        self.task_of(&task.note, &task.id)
    }

    /// Withdraws a dispatch that is not sent yet, or stops its turn; the receipt for that follows.
    pub fn cancel_dispatch(&self, task: &TaskRow) -> Result<()> {
        self.require_user()?;
        let (id, files) = (&*task.id, Files::of(&self.store, &task.id)?);
        let withdrawn = self.on_sheet(&task.note, |sheet| {
            let unsent = sheet.records.find(id).is_some_and(|record| record.is_unsent());
            if unsent {
                sheet.close(id, Outcome::Aborted, &t!("task-withdrawn"));
                sheet.records.find(id).into_iter().for_each(|record| record.review(now()));
            }
            Ok(unsent)
        })?;
        let pid =
            files.read("pid").filter(|_| files.sender_lives()).and_then(|pid| pid.parse().ok());
        if withdrawn || pid.is_some_and(headless::interrupt) {
            return Ok(());
        }
        // DSH can only stop whichever turn is running, which must not be someone else's.
        let mut bridges = self.dsh.bridges().into_iter();
        let running = bridges
            .find(|bridge| bridge.turns().is_ok_and(|turns| turns.iter().any(|turn| turn == id)));
        running.ok_or_else(|| error!(NotRunning, title = task.title))?.cancel(&task.session_id)
    }

    /// The dispatches whose turn is running in some DSH. `None` if one of them does not answer.
    pub(super) fn running_turns(&self) -> Option<Vec<String>> {
        let turns: Result<Vec<_>> =
            self.dsh.bridges().iter().map(|bridge| bridge.turns()).collect();
        turns.ok().map(|turns| turns.concat())
    }

    /// The receipt of a dispatch that nobody is left to report on. `turns` must be asked for after
    /// the record was read.
    pub(super) fn lost(
        &self,
        record: &Record,
        turns: impl FnOnce() -> Option<Vec<String>>,
    ) -> Option<(Outcome, Masked)> {
        let phase = record.phase().filter(|_| self.is_here(record.machine()))?;
        if phase == Phase::Sending || phase == Phase::Running && record.is_headless() {
            let lives = Files::of(&self.store, record.id()).ok()?.sender_lives();
            (!lives).then(|| (Outcome::Uncertain, t!("task-cut-off")))
        } else {
            let gone = phase == Phase::Running && turns()?.iter().all(|turn| turn != record.id());
            gone.then(|| (Outcome::Aborted, t!("task-dsh-stopped")))
        }
    }
}
