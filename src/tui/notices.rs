//! What the app tells the user: a passing message, and a notice that stays until it is dealt with.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::action::Action;
use super::app::App;
use super::jobs::Job;
use super::overlays::{Conflict, Pager};
use crate::error::{Error, Result};
use crate::note::Document;
use crate::ops::{Catalog, Change, DshStatus, Flag};
use crate::secret::Masked;
use crate::t;

const TOAST: Duration = Duration::from_secs(6);

pub struct Toast {
    pub text: Masked,
    pub failed: bool,
    until: Instant,
}

/// What has been found out about the store and DSH, in the background.
#[derive(Default)]
pub struct Health {
    pub dsh: Option<DshStatus>,
    /// The plans that wait for the user.
    pub waiting: Vec<crate::ops::PlanView>,
    warnings: Vec<Masked>,
    /// The names and titles of notes that the plugin has written over.
    reverted: Vec<(String, Masked)>,
}

/// A note that was renamed, and the notes that link to it by the title it has in `before`.
pub struct Relink {
    pub before: Arc<Catalog>,
    pub note: Arc<Document>,
    pub sources: Vec<String>,
}

#[derive(Default)]
pub struct Notices {
    pub relink: Option<Relink>,
    pub toast: Option<Toast>,
    /// Why the store cannot be read or watched.
    pub failure: Option<Error>,
    pub health: Health,
    checking: Option<Job<Health>>,
    pub config_errors: Vec<Error>,
    dismissed: HashSet<String>,
    /// Quitting was refused once because text could not be kept.
    pub warned_of_loss: bool,
}

#[derive(Clone)]
pub enum Offer {
    Retry,
    Resolve,
    Reapply(String),
    MarkSecret,
    OwnId,
    Relink,
    Open(String),
    Review(Masked),
    Install,
    Details,
    Model,
    Perform(Action),
}

pub struct Notice {
    pub text: Masked,
    pub failed: bool,
    /// What accepting does, and the key of its label.
    pub offer: (Offer, &'static str),
    /// Remembers that it was dismissed. `None` if it cannot be.
    pub id: Option<String>,
}

impl Notices {
    pub fn new(config_errors: Vec<Error>) -> Self {
        Self { config_errors, ..Self::default() }
    }

    pub fn tick(&mut self, now: Instant) -> Option<Instant> {
        if let Some(health) = self.checking.as_ref().and_then(Job::finished) {
            self.health = health;
        }
        self.toast.take_if(|toast| !toast.failed && toast.until <= now);
        self.toast.as_ref().filter(|toast| !toast.failed).map(|toast| toast.until)
    }

    fn lasting(&self) -> impl Iterator<Item = Masked> {
        let errors = self.failure.iter().chain(&self.config_errors).map(Error::message);
        errors.chain(
            self.health
                .warnings
                .iter()
                .chain(self.health.dsh.iter().flat_map(|dsh| &dsh.problems))
                .cloned(),
        )
    }
}

impl App {
    pub fn say(&mut self, text: Masked) {
        self.notices.toast = Some(Toast { text, failed: false, until: Instant::now() + TOAST });
    }

    /// Shows a failure until the next key.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        let show = |error: Error| {
            self.notices.toast =
                Some(Toast { text: error.message(), failed: true, until: Instant::now() })
        };
        result.map_err(show).ok()
    }

    pub fn check_surroundings(&mut self) {
        let (notes, catalog) = (self.notes.clone(), self.catalog.clone());
        self.notices.checking = Some(self.jobs.start(move || {
            let (dsh, mut warnings) = (notes.dsh_status(), notes.warnings(&catalog));
            warnings.extend(dsh.as_ref().err().map(Error::message));
            let reverted = notes
                .reverted()
                .iter()
                .map(|note| (note.name().to_owned(), note.masked_title()))
                .collect();
            Health { waiting: notes.plans(false), dsh: dsh.ok(), warnings, reverted }
        }));
    }

    /// The most urgent notice that has not been dismissed.
    pub fn notice(&self) -> Option<Notice> {
        let mut all = Vec::new();
        let mut add = |text: Masked, failed, offer, id: Option<&str>| {
            all.push(Notice { id: id.map(|id| format!("{id} {text}")), text, failed, offer });
        };
        if let Some(open) = &self.open {
            if let Some(error) = &open.error {
                add(t!("notice-unsaved", cause = error), true, (Offer::Retry, "offer-retry"), None);
            }
            if open.conflict {
                add(t!("notice-conflict"), true, (Offer::Resolve, "offer-choose"), None);
            }
        }
        for (name, base) in
            self.drafts.iter().filter_map(|(name, draft)| Some((name, draft.base.as_ref()?)))
        {
            add(
                t!("notice-draft", title = base.masked_title()),
                false,
                (Offer::Open(name.clone()), "hint-open"),
                Some(name),
            );
        }
        if let Some((text, failed)) = self.model_notice() {
            add(text, failed, (Offer::Model, "offer-details"), Some(""));
        }
        for plan in &self.notices.health.waiting {
            add(
                if plan.workflow.is_some() {
                    t!("notice-plan-ready", plan = plan.summary)
                } else {
                    plan.summary.clone()
                },
                false,
                (Offer::Review(plan.id.clone()), "offer-review"),
                Some(&plan.id),
            );
        }
        let tasks = || (Offer::Perform(Action::Tasks), "offer-tasks");
        for text in self.reminders() {
            add(text, false, tasks(), Some(""));
        }
        if let Some(relink) = &self.notices.relink {
            add(
                t!("links-use-old-title", count = relink.sources.len()),
                false,
                (Offer::Relink, "offer-relink"),
                Some(""),
            );
        }
        for (name, title) in &self.notices.health.reverted {
            add(
                t!("notice-reverted", title = title),
                true,
                (Offer::Reapply(name.clone()), "offer-reapply"),
                Some(name),
            );
        }
        if let Some(open) = &self.open {
            if let Some(count @ 1..) = open.facts.map(|facts| facts.credentials).filter(|&count| {
                count > open.ignored_credentials && open.editor.buffer.version() > 0
            }) {
                add(
                    t!("notice-credential", count = count),
                    false,
                    (Offer::MarkSecret, "offer-mark"),
                    Some(open.name()),
                );
            }
            if let Some(id) = open.base.other_id() {
                let copy =
                    self.catalog.named(open.name()).is_some_and(|entry| entry.is(Flag::Copy));
                add(
                    t!(if copy { "notice-copy" } else { "notice-renamed" }, id = id),
                    false,
                    (Offer::OwnId, "offer-own-id"),
                    Some(open.name()),
                );
            }
        }
        for text in self.notices.lasting() {
            let offer = match text == t!("dsh-bridge-outdated") {
                true => (Offer::Install, "offer-update-bridge"),
                false => (Offer::Details, "offer-details"),
            };
            add(text, false, offer, Some(""));
        }
        for text in self.work_notices() {
            add(text, false, tasks(), Some(""));
        }
        for (text, action, label) in self.transfer_notices() {
            add(text, false, (Offer::Perform(action), label), Some(""));
        }
        if let Some(dsh) = &self.notices.health.dsh {
            if dsh.plugin_active {
                add(t!("notice-plugin"), false, (Offer::Install, "offer-switch"), Some(""));
            } else if !dsh.installed
                && self
                    .open
                    .as_ref()
                    .is_some_and(|open| open.base.live_role() != crate::note::Role::Off)
            {
                add(t!("notice-not-installed"), false, (Offer::Install, "offer-install"), Some(""));
            }
        }
        all.into_iter()
            .find(|notice| notice.id.as_ref().is_none_or(|id| !self.notices.dismissed.contains(id)))
    }

    pub fn accept_notice(&mut self) {
        match self.notice().map(|notice| notice.offer.0) {
            None => self.say(t!("no-notice")),
            Some(Offer::Retry) => self.publish(),
            Some(Offer::Resolve) => self.ask_about_conflict(),
            Some(Offer::Reapply(name)) => {
                self.publish();
                let reapplied = self.notes.reapply(&name);
                if self.report(reapplied).is_some() {
                    self.notices.health.reverted.retain(|(known, _)| *known != name);
                    self.changed(&name);
                    self.say(t!("reapplied"));
                }
            }
            Some(Offer::MarkSecret) => {
                if let Some(open) = &mut self.open {
                    open.editor.buffer.mark_credentials();
                    open.facts.iter_mut().for_each(|facts| facts.credentials = 0);
                }
            }
            Some(Offer::OwnId) => self.change(Change { own_id: true, ..Change::default() }),
            Some(Offer::Review(id)) => self.review(&id),
            Some(Offer::Open(name)) => {
                self.go_to(&name);
                self.focus_editor();
            }
            Some(Offer::Relink) => self.update_links(),
            Some(Offer::Install) => self.install_bridge(),
            Some(Offer::Perform(action)) => self.perform(action),
            Some(Offer::Model) => self.accept_model_notice(),
            Some(Offer::Details) => self.show_problems(),
        }
    }

    pub fn ask_about_conflict(&mut self) {
        if let Some(conflict) = self.open.as_ref().map(Conflict::new) {
            self.push(conflict);
        }
    }

    pub fn dismiss_notice(&mut self) {
        let Some(notice) = self.notice() else { return self.say(t!("no-notice")) };
        if let Offer::Reapply(name) = &notice.offer.0 {
            self.notes.accept_reverted(name);
            self.notices.health.reverted.retain(|(known, _)| known != name);
        } else if let (Offer::MarkSecret, Some(open)) = (&notice.offer.0, &mut self.open) {
            open.ignored_credentials = open.facts.map_or(0, |facts| facts.credentials);
        } else if let Offer::Relink = notice.offer.0 {
            self.notices.relink = None;
        } else if let Offer::Model = notice.offer.0 {
            self.dismiss_model_notice();
        } else {
            self.notices.dismissed.extend(notice.id);
        }
    }

    pub fn show_problems(&mut self) {
        let mut problems = self.notes.problems(&self.catalog);
        let detail = self.notices.health.dsh.as_ref().and_then(|dsh| dsh.failure_detail.clone());
        for lasting in self.notices.lasting().chain(detail) {
            problems.extend((!problems.contains(&lasting)).then_some(lasting));
        }
        let text =
            if problems.is_empty() { t!("no-problems") } else { Masked::join(&problems, "\n\n") };
        self.push(Pager::text(
            t!("action-problems"),
            &t!("store-is", path = self.notes.short_path(self.notes.root())),
            &text,
        ));
    }
}
