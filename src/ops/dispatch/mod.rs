//! Hands notes to DSH sessions, now or on a schedule, and records what comes back.
//!
//! A dispatch is first a record in its note. Whoever then claims it sends it, and a claim is never
//! given back: so any number of programs may try, and one that dies halfway leaves a record that
//! says so instead of a second message.

mod board;
mod claims;
mod draft;
mod receipts;
mod schedules;
mod send;
mod sheet;
mod tick;

pub use board::{Board, ScheduleRow, TaskRow};
pub use draft::{Order, Outgoing};
pub use receipts::Ended;
pub use schedules::with_brief;
pub use tick::Tick;

use chrono::{Local, NaiveDateTime};

use super::Notebook;
use crate::error::Result;
use crate::schedule::rule;
use crate::secret::{Mask, Masked};

fn local(moment: i64) -> NaiveDateTime {
    rule::local(&Local, moment)
}

/// For words that belong to no note, and so cannot be marked sensitive.
fn guarded(text: &str) -> Masked {
    // DSH's code for a missing key would have its advice masked as the key's value.
    Mask::CAREFUL.value(&text.replace("MISSING_CREDENTIAL: ", "MISSING_CREDENTIAL – "))
}

impl Notebook {
    /// Names this DSH home and this store's place together, so that a copy of either is another.
    fn machine_named(&self, home: &str) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(format!("{home}{}", self.key).as_bytes()))
    }

    fn machine(&self) -> Result<String> {
        Ok(self.machine_named(&self.dsh.ensure_machine()?))
    }

    /// An agent is not told what was said in another session.
    fn may_read(&self, session: &str) -> bool {
        self.agent.as_deref().is_none_or(|own| own == session)
    }

    fn is_here(&self, machine: &str) -> bool {
        self.dsh.machine().is_some_and(|home| self.machine_named(&home) == machine)
    }
}
