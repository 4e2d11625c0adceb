//! The records in a note's `dispatches`: the plugin's fields, and ours beside them.

use std::ops::{Deref, DerefMut};

use serde_json::Value;

use super::fields::{self, Fields, Setup};
use crate::error;
use crate::error::Result;
use crate::note::{Document, Key, base36, short_session};

pub const ID_PREFIX: &str = "note-dispatch";
/// A turn shorter than this may well have done nothing.
pub const FAST_MS: u64 = 60_000;
/// A schedule adds a record for every firing, and a header has a limit.
const FIRINGS_KEPT: usize = 50;

macro_rules! named {
    ($(#[$about:meta])* $type:ident { $($(#[$doc:meta])* $variant:ident $name:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type { $($(#[$doc])* $variant),* }

        impl $type {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            fn named(name: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|known| known.name() == name)
            }
        }
    };
}

named! {
    /// How far an open dispatch has come. It only ever moves down this list.
    Phase {
        /// Left for its session's next activity.
        Held "held",
        /// To be sent by whoever gets to it first.
        Due "due",
        /// Somebody has taken it, and nobody else may ever send it.
        Sending "sending",
        Sent "sent",
        Running "running",
    }
}

named! {
    /// How a dispatch was closed, by the word in its `receipt`.
    Outcome {
        Finished "idle",
        Fast "idle-fast",
        Failed "failed",
        Aborted "aborted",
        /// Its sender died, before or after the message left.
        Uncertain "uncertain",
        Manual "manual",
        Resolved "resolved",
    }
}

impl Outcome {
    /// For the reason with which DSH ended a turn of `ms`.
    pub fn of_turn(reason: &str, ms: u64) -> Self {
        match reason {
            "completed" if ms < FAST_MS => Self::Fast,
            "completed" => Self::Finished,
            "aborted" | "interrupted" => Self::Aborted,
            _ => Self::Failed,
        }
    }
}

/// Every scheduler gives one firing the same id, even after the note has been rolled back.
pub fn firing_id(note: &str, due: i64) -> String {
    let digest = xxhash_rust::xxh3::xxh3_64(note.as_bytes()) % 36u64.pow(8);
    format!("{ID_PREFIX}-{}{:0>8}", base36(due.unsigned_abs()), base36(digest))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record(Fields);

impl Record {
    /// For a new session, until it is given one. The instruction must be masked already.
    pub fn new(id: &str, instruction: &str, setup: &Setup, at: i64) -> Self {
        let mut fields = Fields::default();
        for name in ["sessionId", "sessionName", "workspace"] {
            fields.set(name, "");
        }
        fields.set("mode", "new");
        fields.set("instruction", instruction.trim());
        fields.set_time("at", at);
        fields.set("msgId", id);
        fields.set("done", false);
        fields.set("dispatchStatus", "sent");
        fields.set("phase", Phase::Due.name());
        setup.write(&mut fields);
        Self(fields)
    }

    /// The oldest records have no id, and go by their time.
    pub fn id(&self) -> &str {
        Some(self.0.text("msgId")).filter(|id| !id.is_empty()).unwrap_or(self.0.text("at"))
    }

    pub fn short_id(&self) -> &str {
        self.id().strip_prefix(ID_PREFIX).map_or(self.id(), |rest| rest.trim_start_matches('-'))
    }

    /// Empty while a new session has yet to be made.
    pub fn session(&self) -> &str {
        self.0.text("sessionId")
    }

    pub fn session_name(&self) -> &str {
        match self.0.text("sessionName") {
            "" if self.is_headless() => "headless",
            "" if self.session().is_empty() => "new",
            "" => short_session(self.session()),
            name => name,
        }
    }

    pub fn aim_at(&mut self, session: &str, name: &str, workspace: &str) {
        self.0.set("mode", "existing");
        self.place(session, name, workspace);
    }

    /// Names the session that was made for it.
    pub fn place(&mut self, session: &str, name: &str, workspace: &str) {
        self.0.set("sessionId", session);
        self.0.set("sessionName", name);
        self.0.set("workspace", workspace);
    }

    pub fn set_session(&mut self, session: &str) {
        self.0.set("sessionId", session);
    }

    /// Lets go of the session that it was aimed at.
    pub fn unaim(&mut self) {
        self.0.set("mode", "new");
        self.place("", "", "");
    }

    pub fn instruction(&self) -> &str {
        self.0.text("instruction")
    }

    pub fn at(&self) -> i64 {
        self.0.time("at").unwrap_or(0)
    }

    pub fn setup(&self) -> Setup {
        Setup::read(&self.0)
    }

    /// Who may send it and watches over it. Empty in the plugin's records.
    pub fn machine(&self) -> &str {
        self.0.text("machine")
    }

    pub fn set_machine(&mut self, machine: &str) {
        self.0.set("machine", machine);
    }

    /// Empty unless a schedule fired it.
    pub fn source_label(&self) -> &str {
        self.0.text("sourceLabel")
    }

    pub fn is_firing(&self) -> bool {
        !self.source_label().is_empty()
    }

    pub fn set_fired_by(&mut self, title: &str) {
        self.0.set("sourceLabel", format!("定时调度 @{title}"));
    }

    pub fn is_headless(&self) -> bool {
        self.0.is_on("headless")
    }

    pub fn set_headless(&mut self, headless: bool) {
        self.0.keep("headless", headless);
    }

    pub fn is_queued(&self) -> bool {
        self.0.is_on("queued")
    }

    /// Why it failed, or why it cannot be sent yet.
    pub fn detail(&self) -> &str {
        self.0.text("detail")
    }

    pub fn set_detail(&mut self, detail: &str) {
        self.0.keep("detail", crate::text::utf16_prefix(detail, 500));
    }

    /// `None` once it is closed. The plugin's open records count as sent.
    pub fn phase(&self) -> Option<Phase> {
        let closed = self.0.is_on("done") || self.0.text("dispatchStatus") == "done";
        (!closed).then(|| Phase::named(self.0.text("phase")).unwrap_or(Phase::Sent))
    }

    pub fn is_open(&self) -> bool {
        self.phase().is_some()
    }

    /// It is open although its todo has been resolved since, in an editor or in a batch.
    pub fn is_overtaken(&self, note: &Document) -> bool {
        self.is_open() && note.status() == "resolved" && !self.0.is_on("afterResolved")
    }

    pub fn set_after_resolved(&mut self, resolved: bool) {
        self.0.keep("afterResolved", resolved);
    }

    pub fn is_unsent(&self) -> bool {
        matches!(self.phase(), Some(Phase::Held | Phase::Due))
    }

    /// Also reopens an uncertain one that has turned up.
    pub fn advance(&mut self, phase: Phase) {
        self.0.set("done", false);
        self.0.set("dispatchStatus", "sent");
        ["doneAt", "receipt", "detail", "unseen", "presumed"]
            .into_iter()
            .for_each(|name| self.0.remove(name));
        self.0.set("phase", phase.name());
        if phase == Phase::Held {
            self.0.set("queued", true);
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        (!self.is_open())
            .then(|| Outcome::named(self.0.text("receipt")).unwrap_or(Outcome::Finished))
    }

    /// Whether word from DSH may still change it.
    pub fn awaits_receipt(&self) -> bool {
        self.is_open() && !self.is_unsent()
            || self.outcome() == Some(Outcome::Uncertain)
            || self.0.is_on("presumed")
    }

    /// Its receipt is our conclusion, and not DSH's word.
    pub fn set_presumed(&mut self) {
        self.0.set("presumed", true);
    }

    pub fn done_at(&self) -> Option<i64> {
        self.0.time("doneAt")
    }

    pub fn close(&mut self, outcome: Outcome, at: i64) {
        self.0.set("done", true);
        self.0.set("dispatchStatus", "done");
        self.0.remove("phase");
        self.0.remove("presumed");
        self.0.set_time("doneAt", at);
        self.0.set("receipt", outcome.name());
        self.0.keep("unseen", !matches!(outcome, Outcome::Manual | Outcome::Resolved));
    }

    /// How long the turn of a suspiciously fast one took.
    pub fn fast_ms(&self) -> Option<u64> {
        self.0.get("idleMs").as_u64()
    }

    pub fn set_fast_ms(&mut self, ms: u64) {
        self.0.set("fastIdle", true);
        self.0.set("idleMs", ms);
    }

    /// It has come back, and the user has not marked it done.
    pub fn is_returned(&self) -> bool {
        !self.is_open() && self.0.is_on("unseen")
    }

    pub fn review(&mut self, at: i64) {
        self.0.remove("unseen");
        self.0.set_time("reviewedAt", at);
    }
}

/// A note's records, oldest first.
#[derive(Default, PartialEq)]
pub struct Records(Vec<Record>);

impl Records {
    /// A value that cannot be read is an error, so that it is never written over.
    pub fn of(note: &Document) -> Result<Self> {
        if matches!(&*note.get(Key::Dispatches), "" | "[]") {
            return Ok(Self::default());
        }
        let record = |value: &Value| Some(Record(Fields(value.as_object()?.clone())));
        let list = note.json(Key::Dispatches);
        let records = list.and_then(|list| list.as_array()?.iter().map(record).collect());
        records.map(Self).ok_or_else(|| error!(BadRecords, note = note.name()))
    }

    pub fn find(&mut self, id: &str) -> Option<&mut Record> {
        self.0.iter_mut().find(|record| record.id() == id)
    }

    /// Adds one, and forgets the oldest closed firings.
    pub fn add(&mut self, record: Record) {
        let spent = |record: &Record| record.is_firing() && !record.is_open();
        let mut surplus =
            self.0.iter().filter(|old| spent(old)).count().saturating_sub(FIRINGS_KEPT);
        self.0.retain(|old| {
            let drop = surplus > 0 && spent(old);
            surplus -= usize::from(drop);
            !drop
        });
        self.0.push(record);
    }

    pub fn store(&self, note: &mut Document) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let list = self.0.iter().map(|record| Value::Object(record.0.0.clone())).collect();
        fields::store(note, Key::Dispatches, &list)
    }
}

impl Deref for Records {
    type Target = [Record];

    fn deref(&self) -> &[Record] {
        &self.0
    }
}

impl DerefMut for Records {
    fn deref_mut(&mut self) -> &mut [Record] {
        &mut self.0
    }
}
