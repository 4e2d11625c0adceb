//! Work that is handed to agents, as it is written in notes: dispatch records, schedules, the
//! message and the run log. The time and its zone are always arguments.

pub mod brief;
mod fields;
pub mod message;
pub mod record;
pub mod rule;
pub mod run_log;
mod stored;
pub mod words;

use chrono::NaiveDateTime;

pub use fields::Setup;
pub use record::{Outcome, Phase, Record, Records};
pub use rule::Rule;
pub use stored::{Declaration, Schedule, Target};

use crate::error::Result;
use crate::note::{Document, Key};

/// Whether nothing may start by itself for this note any more.
pub fn is_over(note: &Document) -> bool {
    note.flag(Key::Deleted) || matches!(&*note.status(), "resolved" | "superseded")
}

/// For a note that comes from outside: pauses its schedule, and withdraws what was yet to be sent.
pub fn disarm(note: &mut Document) -> Result<()> {
    if let Some(mut schedule) = Schedule::of(note) {
        schedule.switch(false);
        schedule.store(note)?;
    }
    let Ok(mut records) = Records::of(note) else { return Ok(()) };
    for record in records.iter_mut().filter(|record| record.is_unsent()) {
        record.close(Outcome::Aborted, record.at());
        record.review(record.at());
    }
    records.store(note)
}

/// Keeps another program's due date as a paused reminder.
pub fn import_due(note: &mut Document, local: NaiveDateTime) -> Result<()> {
    let mut schedule = Schedule::default();
    let declaration =
        Declaration { enabled: false, ..Declaration::new(Rule::At(local), Target::Remind) };
    schedule.declare(&declaration, note.time(Key::CreatedAt).unwrap_or(0));
    schedule.store(note)
}
