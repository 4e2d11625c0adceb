//! What an agent may do by itself, and what waits for the user's yes.
//!
//! This is consent and not a security boundary: an agent's shell can read and write the files.

use super::{Notebook, now};
use crate::error::{Error, Result};
use crate::history::audit::{self, Reveal};
use crate::history::plans::{self, FileChange, Outcome, Request};
use crate::note::exposure::{Reason, reasons};
use crate::note::{Document, time};
use crate::secret::{Masked, scrub, span_count};
use crate::store::Lock;
use crate::{error, outbound};

/// How long a yes lets an agent read a note's secrets.
const GRANT_MS: i64 = 10 * 60 * 1000;
/// An agent in a loop must not bury the inbox.
const MOST_WAITING: usize = 100;

outbound! {
    pub struct AuditRow {
        pub at: Masked,
        pub note: Masked,
        pub title: Masked,
        /// Absent if it was the user who looked.
        pub session: Option<Masked>,
        pub plan: Option<Masked>,
        pub spans: usize,
    }
}

impl Notebook {
    /// The same store, as the agent of this session may use it.
    pub fn for_agent(self, session: &str) -> Self {
        Self { agent: Some(session.to_owned()), ..self }
    }

    /// The same store for the person at the keyboard, whatever the environment says.
    pub fn for_user(self) -> Self {
        Self { agent: None, ..self }
    }

    pub fn is_agent(&self) -> bool {
        self.agent.is_some()
    }

    pub(super) fn require_user(&self) -> Result<()> {
        if self.is_agent() { Err(error!(UserOnly)) } else { Ok(()) }
    }

    /// The one gate that every write passes. If these changes are an agent's and the user's to
    /// allow, they become a plan and the error is `Waiting`.
    pub(super) fn consent(&self, lock: &Lock, changes: &[FileChange]) -> Result<()> {
        if !self.is_agent() {
            return Ok(());
        }
        let settings = self.store.settings().unwrap_or_default();
        let mut found: Vec<Reason> = changes
            .iter()
            .flat_map(|change| reasons(change.before.as_ref(), &change.after, settings.index_id()))
            .collect();
        found.retain(|&reason| reason != Reason::Prompt || !self.config().trust_agents);
        found.sort();
        found.dedup();
        if found.is_empty() {
            Ok(())
        } else {
            Err(self.ask(lock, Request::changing(changes).by(self.agent.clone(), found)))
        }
    }

    /// Asking again for the same thing gives the same plan.
    fn ask(&self, lock: &Lock, request: Request) -> Error {
        let waiting = self.waiting();
        // The user's own jobs may leave any number waiting.
        let asked = waiting.iter().filter(|plan| plan.request.session.is_some()).count();
        let id = match waiting.iter().find(|plan| plan.request.asks_the_same(&request)) {
            Some(plan) => Ok(plan.id.clone()),
            None if asked >= MOST_WAITING => Err(error!(InboxFull, count = MOST_WAITING)),
            None => plans::create(&self.store, lock, request, now()).map(|plan| plan.id),
        };
        id.map_or_else(|failure| failure, |id| error!(Waiting, plan = id))
    }

    /// Lets a note's secrets be shown, and logs that they were. An agent needs the user's recent
    /// yes for this note and session, and gets nothing if the log cannot be written.
    pub fn allow_reveal(&self, note: &Document) -> Result<()> {
        if !note.mask().hides_something(note.text()) {
            return Ok(());
        }
        let mut request = Request::default().by(self.agent.clone(), Vec::new());
        request.reveal = Some(note.name().to_owned());
        let fresh = |id: &String| {
            plans::receipt(&self.store, id).ok().flatten().is_some_and(|receipt| {
                receipt.outcome == Outcome::Applied && (0..GRANT_MS).contains(&(now() - receipt.at))
            })
        };
        let grants = |id: &String| {
            self.is_agent()
                && fresh(id)
                && plans::read(&self.store, id).is_ok_and(|plan| plan.request == request)
        };
        let plan = plans::ids(&self.store).into_iter().find(grants);
        if self.is_agent() && plan.is_none() {
            return Err(self.ask(&self.lock()?, request));
        }
        let (title, spans) = (note.masked_title().to_string(), span_count(note.body()));
        let reveal = Reveal {
            at: time::format(now()),
            note: note.name().to_owned(),
            title,
            session: self.agent.clone(),
            plan,
            spans,
        };
        // A read-only store must not lock its owner out of their own secrets.
        audit::record(&self.store, &reveal)
            .or_else(|failure| self.require_user().map_err(|_| failure))
    }

    /// Every reveal, newest first.
    pub fn audit(&self) -> Result<Vec<AuditRow>> {
        // The note may have become sensitive since its title was logged.
        let row = |reveal: Reveal| AuditRow {
            at: scrub(reveal.at),
            title: crate::secret::Mask { id: &reveal.note, sensitive: true }.value(&reveal.title),
            note: scrub(&reveal.note),
            session: reveal.session.map(scrub),
            plan: reveal.plan.map(scrub),
            spans: reveal.spans,
        };
        Ok(audit::read(&self.store)?.into_iter().map(row).collect())
    }
}
