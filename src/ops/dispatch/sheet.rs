//! One locked change to a note's records, schedule and run log. The note's body is never part of it.

use super::local;
use crate::error::Result;
use crate::note::{Document, Key};
use crate::ops::{Notebook, now};
use crate::schedule::{Outcome, Record, Records, Schedule, run_log};
use crate::store::Lock;

pub(super) struct Sheet {
    pub note: Document,
    pub records: Records,
    pub schedule: Option<Schedule>,
    lines: Vec<String>,
}

impl Sheet {
    pub fn of(note: Document) -> Result<Self> {
        Ok(Self {
            records: Records::of(&note)?,
            schedule: Schedule::of(&note),
            lines: Vec::new(),
            note,
        })
    }

    pub fn log_sent(&mut self, id: &str) {
        self.lines.extend(self.records.find(id).map(|record| run_log::sent(record, local(now()))));
    }

    /// Gives a record its receipt.
    pub fn close(&mut self, id: &str, outcome: Outcome, detail: &str) {
        let Some(record) = self.records.find(id) else { return };
        record.close(outcome, now());
        record.set_detail(detail);
        self.lines.push(run_log::receipt(record, outcome, local(now())));
    }

    /// Takes a record that has come back out of the task view. Its receipt stays.
    pub fn review(&mut self, id: &str) {
        let Some(record) = self.records.find(id) else { return };
        record.review(now());
        self.lines.push(run_log::receipt(record, Outcome::Manual, local(now())));
    }

    pub fn ids(&self, wanted: impl Fn(&Record) -> bool) -> Vec<String> {
        self.records
            .iter()
            .filter(|record| wanted(record))
            .map(|record| record.id().to_owned())
            .collect()
    }
}

impl Notebook {
    /// Writes nothing if nothing changes. It asks for no consent: that was given for the record.
    pub(super) fn on_sheet<T>(
        &self,
        name: &str,
        change: impl FnOnce(&mut Sheet) -> Result<T>,
    ) -> Result<T> {
        let lock = self.lock()?;
        let before = self.read(name)?;
        let mut sheet = Sheet::of(before.clone())?;
        let result = change(&mut sheet)?;
        self.maintain(&lock, Some(&before), self.settle(&lock, sheet)?)?;
        Ok(result)
    }

    /// Writes the run log, and gives the note as it is to be.
    fn settle(&self, lock: &Lock, mut sheet: Sheet) -> Result<Document> {
        // The record is what counts, so a log that cannot be written does not hold it back.
        if !sheet.lines.is_empty()
            && let Ok(log) = self.write_run_log(lock, &sheet)
        {
            match &mut sheet.schedule {
                Some(schedule) => schedule.set_run_log(log.name()),
                None => sheet.note.set(Key::RunLog, log.name())?,
            }
        }
        sheet.records.store(&mut sheet.note)?;
        if let Some(schedule) =
            sheet.schedule.filter(|new| Schedule::of(&sheet.note).as_ref() != Some(new))
        {
            schedule.store(&mut sheet.note)?;
        }
        Ok(sheet.note)
    }

    fn write_run_log(&self, lock: &Lock, sheet: &Sheet) -> Result<Document> {
        let before = self.run_log(&sheet.note);
        let mut log = before.clone().unwrap_or_else(|| self.blank());
        if before.is_none() {
            let folder = self.system_folder(lock, run_log::FOLDER).unwrap_or_default();
            run_log::make(&mut log, &sheet.note, &folder, &local(now()).date().to_string())?;
        }
        sheet.lines.iter().for_each(|line| run_log::add(&mut log, line));
        self.maintain(lock, before.as_ref(), log)
    }

    /// A copy of a note names the original's log, which is not its own.
    pub fn run_log(&self, note: &Document) -> Option<Document> {
        let scheduled = Schedule::of(note).unwrap_or_default();
        let names = [scheduled.run_log(), &note.get(Key::RunLog)];
        let mut logs = names.into_iter().filter_map(|name| self.store.read(name).ok().flatten());
        logs.find(|log| log.get(Key::RefNote) == note.name() && !log.flag(Key::Deleted))
    }

    /// Resolving a todo closes its dispatches, as in the plugin.
    pub fn close_if_resolved(&self, lock: &Lock, before: &Document, after: &mut Document) {
        if after.status() != "resolved" || before.status() == "resolved" {
            return;
        }
        let Ok(mut sheet) = Sheet::of(after.clone()) else { return };
        sheet.ids(Record::is_open).iter().for_each(|id| sheet.close(id, Outcome::Resolved, ""));
        sheet
            .records
            .iter_mut()
            .filter(|record| record.is_returned())
            .for_each(|record| record.review(now()));
        if let Ok(settled) = self.settle(lock, sheet) {
            *after = settled;
        }
    }
}
