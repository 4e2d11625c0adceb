//! A note's `schedule` object.
//!
//! The plugin has neither reminders nor a one-time new session. Those are stored with
//! `enabled: false`, which keeps it away from them, and our own `armed` says whether they are on.

use chrono::TimeZone;
use serde_json::{Value, json};

use super::fields::{self, Fields, Setup};
use super::rule::{Base, Rule};
use crate::error;
use crate::error::Result;
use crate::note::{Document, Key, time};

const CONTRACT: &str = "dispatch-schedule";
/// What a declaration may hold.
const DECLARED: [&str; 12] = [
    "target",
    "action",
    "enabled",
    "at",
    "every",
    "anchor",
    "dow",
    "model",
    "provider",
    "preset",
    "remind",
    "instruction",
];
/// What we keep. An agent may send these back with the rest, but cannot set them.
const STATE: [&str; 13] = [
    "declaredAt",
    "lastFiredAt",
    "lastRun",
    "lastError",
    "runLog",
    "armed",
    "machine",
    "cwd",
    "dedicated",
    "restartedAt",
    "firedFor",
    "reminding",
    "withoutOrigin",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Session(String),
    /// Made at the first firing, and used again by later ones.
    New,
    /// The user is told, and nothing is sent.
    Remind,
}

/// What the user asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub rule: Rule,
    pub target: Target,
    pub setup: Setup,
    pub instruction: String,
    pub enabled: bool,
}

impl Declaration {
    pub fn new(rule: Rule, target: Target) -> Self {
        Self { rule, target, setup: Setup::default(), instruction: String::new(), enabled: true }
    }

    /// Reads an object in the plugin's form, as an agent submits it.
    pub fn submitted(value: &Value) -> Result<Self> {
        let object = value.as_object().ok_or_else(|| error!(AtOrEvery))?;
        let known = |name: &&String| DECLARED.iter().chain(&STATE).any(|known| known == name);
        if let Some(name) = object.keys().find(|name| !known(name)) {
            return Err(error!(
                BadChoice,
                key = "schedule",
                value = name,
                choices = DECLARED.join(", ")
            ));
        }
        for (name, value) in object.iter().filter(|(_, value)| !value.is_null()) {
            let choices = match &**name {
                "action" if value != "dispatch" => "dispatch",
                "enabled" | "remind" if !value.is_boolean() => "true, false",
                _ => continue,
            };
            return Err(error!(BadChoice, key = name, value = value, choices = choices));
        }
        let mut declaration = Schedule(Fields(object.clone())).declaration()?;
        declaration.setup.cwd.clear();
        Ok(declaration)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule(Fields);

impl Schedule {
    pub fn of(note: &Document) -> Option<Self> {
        match note.json(Key::Schedule)? {
            Value::Object(object) => Some(Self(Fields(object))),
            _ => None,
        }
    }

    pub fn store(&self, note: &mut Document) -> Result<()> {
        if note.get(Key::ContractType).is_empty() {
            note.set(Key::ContractType, CONTRACT)?;
        }
        fields::store(note, Key::Schedule, &Value::Object(self.0.0.clone()))
    }

    /// Takes a note's schedule away. Its run log stays linked.
    pub fn clear(note: &mut Document) -> Result<()> {
        if let Some(schedule) = Self::of(note).filter(|schedule| !schedule.run_log().is_empty()) {
            note.set(Key::RunLog, schedule.run_log())?;
        }
        if note.get(Key::ContractType) == CONTRACT {
            note.set(Key::ContractType, "")?;
        }
        note.set(Key::Schedule, "")
    }

    pub fn declaration(&self) -> Result<Declaration> {
        let target = match self.0.text("target") {
            _ if self.0.is_on("remind") => Target::Remind,
            "" => return Err(error!(NoTarget)),
            "new" => Target::New,
            _ if self.0.is_on("dedicated") => Target::New,
            session => Target::Session(session.to_owned()),
        };
        Ok(Declaration {
            rule: Rule::read(&self.0)?,
            target,
            setup: Setup::read(&self.0),
            instruction: self.0.text("instruction").to_owned(),
            enabled: self.is_on(),
        })
    }

    /// Sets what is asked for, and keeps the state.
    pub fn declare(&mut self, wanted: &Declaration, now: i64) {
        let old = self.declaration().ok();
        let same_session = old
            .as_ref()
            .is_some_and(|old| old.target == wanted.target && old.setup == wanted.setup);
        if !same_session {
            self.0.remove("dedicated");
            self.0.set(
                "target",
                match &wanted.target {
                    Target::Session(session) => session,
                    Target::New => "new",
                    Target::Remind => "",
                },
            );
        }
        self.0.set("action", "dispatch");
        self.0.set("enabled", false);
        wanted.rule.write(&mut self.0);
        wanted.setup.write(&mut self.0);
        self.0.keep("remind", wanted.target == Target::Remind);
        self.0.keep("instruction", wanted.instruction.trim());
        self.switch(wanted.enabled);
        if old.as_ref() != Some(wanted) {
            self.0.set_time("declaredAt", now);
            self.0.remove("lastError");
        }
        // Counting from a firing under other rules, or from before a pause, would fire at once.
        let restarts =
            old.is_none_or(|old| old.rule != wanted.rule || !old.enabled && wanted.enabled);
        if restarts && self.last_fired().is_some() {
            self.0.set_time("restartedAt", now);
        }
    }

    pub fn is_on(&self) -> bool {
        self.0.get("enabled") != false || self.0.is_on("armed")
    }

    pub fn switch(&mut self, on: bool) {
        let ours_only = self.0.is_on("remind")
            || self.0.text("target") == "new" && self.0.get("every").is_null();
        self.0.set("enabled", on && !ours_only);
        self.0.keep("armed", on && ours_only);
    }

    pub fn last_fired(&self) -> Option<i64> {
        self.0.time("lastFiredAt")
    }

    /// When it is next due, which may be long past. `None` if it has fired its once.
    pub fn due(&self, rule: &Rule, zone: &impl TimeZone, created: i64) -> Option<i64> {
        let base = match (self.last_fired(), self.0.time("restartedAt")) {
            (Some(fired), Some(restarted)) if restarted > fired => Base::Declared(restarted),
            (Some(fired), _) => Base::Fired(fired),
            (None, _) => Base::Declared(self.0.time("declaredAt").unwrap_or(created)),
        };
        let due = rule.due(zone, base);
        // In another time zone the same `at` is a later moment, but not a second firing.
        let spent = matches!(rule, Rule::At(_))
            && (self.last_fired() >= Some(due) || self.0.get("firedFor") == self.0.get("at"));
        (!spent).then_some(due)
    }

    pub fn fired(&mut self, at: i64) {
        self.0.set_time("lastFiredAt", at);
        self.0.keep("firedFor", self.0.get("at").clone());
        self.0.remove("restartedAt");
        self.0.remove("lastError");
    }

    /// `status` is `sent` or `error`.
    pub fn ran(&mut self, status: &str, id: &str, at: i64) {
        self.0.set("lastRun", json!({"at": time::format(at), "status": status, "receiptId": id}));
    }

    pub fn last_error(&self) -> Option<&str> {
        self.0.get("lastError")["message"].as_str()
    }

    pub fn failed(&mut self, message: &str, id: &str, at: i64) {
        self.0.set("lastError", json!({"at": time::format(at), "message": message}));
        self.ran("error", id, at);
    }

    /// The session that its first firing made.
    pub fn dedicated(&self) -> Option<&str> {
        Some(self.0.text("target")).filter(|_| self.0.is_on("dedicated"))
    }

    pub fn dedicate(&mut self, session: &str) {
        self.0.set("target", session);
        self.0.set("dedicated", true);
    }

    /// Changes the target alone, so that it stays due.
    pub fn aim_at_new(&mut self) {
        let on = self.is_on();
        self.0.set("target", "new");
        self.switch(on);
    }

    pub fn run_log(&self) -> &str {
        self.0.text("runLog")
    }

    pub fn set_run_log(&mut self, note: &str) {
        self.0.set("runLog", note);
    }

    /// Where it fires. Empty in one that the plugin made, which fires where it is found.
    pub fn machine(&self) -> &str {
        self.0.text("machine")
    }

    pub fn set_machine(&mut self, machine: &str) {
        self.0.set("machine", machine);
    }

    /// A reminder has fired, and the user has not dismissed it.
    pub fn is_reminding(&self) -> bool {
        self.0.is_on("reminding")
    }

    pub fn set_reminding(&mut self, on: bool) {
        self.0.keep("reminding", on);
    }

    /// The user has said to run it although the note's session is gone.
    pub fn runs_without_origin(&self) -> bool {
        self.0.is_on("withoutOrigin")
    }

    pub fn run_without_origin(&mut self) {
        self.0.set("withoutOrigin", true);
    }
}
