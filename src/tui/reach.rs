//! What reaches an agent in this project, worked out in the background whenever the store changes.

use std::sync::{Arc, Weak};

use super::app::App;
use super::jobs::Job;
use crate::note::Scope;
use crate::ops::{Audience, Catalog, Memory, Origin, SessionRow};
use crate::payload::Payload;
use crate::secret::Masked;

type WithSessions = Box<dyn FnOnce(&mut App, Vec<SessionRow>)>;

pub struct Facts {
    pub payload: Payload,
    pub memory: Memory,
    /// What the budget does to any agent's payload, here or elsewhere.
    overflow: Vec<Masked>,
}

#[derive(Default)]
pub struct Reach {
    /// `None` until the store has been read.
    pub facts: Option<Facts>,
    checked: Weak<Catalog>,
    checking: Option<Job<Option<Facts>>>,
    pub awaiting_sessions: Option<WithSessions>,
}

impl App {
    /// An agent that works where the app was started, whichever session the app follows.
    pub fn here(&self) -> Audience {
        Origin { session: Origin::session(), ..self.origin.clone() }.into()
    }

    /// Also tells the user when a save, whichever way it was made, has gone over the budget.
    pub fn follow_reach(&mut self) {
        if let Some(found) = self.reach.checking.as_ref().and_then(Job::finished) {
            self.reach.checking = None;
            let before = std::mem::replace(&mut self.reach.facts, found);
            if let Some((before, now)) = before.zip(self.reach.facts.as_ref())
                && now.overflow.iter().any(|warning| !before.overflow.contains(warning))
            {
                let said = self.notices.toast.iter().map(|toast| &toast.text);
                self.say(Masked::join(said.chain(&now.overflow), "\n"));
            }
        }
        let current = Arc::downgrade(&self.catalog);
        let idle = self.loading.is_none() && self.reach.checking.is_none();
        if idle && !self.reach.checked.ptr_eq(&current) {
            let (notes, catalog, here) = (self.notes.clone(), self.catalog.clone(), self.here());
            self.reach.checked = current;
            self.reach.checking = Some(self.jobs.start(move || {
                Some(Facts {
                    payload: notes.payload_from(&catalog, &here).ok()?,
                    memory: notes.memory(&catalog),
                    overflow: notes.overflow(&catalog, &[Scope::All]),
                })
            }));
        }
    }
}
