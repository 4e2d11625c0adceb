//! Plans: changes that are reviewed first, applied once and whole, and can be undone.

mod apply;
mod view;

pub use view::PlanView;

use super::{Notebook, now};
use crate::error;
use crate::error::Result;
use crate::history::plans::{self, FileChange, Outcome, Plan, Receipt, Request};
use crate::i18n::label;
use crate::note::{Document, Key, is_plain_id};
use crate::store::{Lock, assets};

impl Notebook {
    pub(super) fn waiting(&self) -> Vec<Plan> {
        let undecided = plans::ids(&self.store)
            .into_iter()
            .filter(|id| matches!(plans::receipt(&self.store, id), Ok(None)));
        undecided
            .filter_map(|id| plans::read(&self.store, &id).ok())
            .filter(|plan| plan.is_waiting(now()))
            .collect()
    }

    /// The plans that wait for the user, or `all` that are kept; those that wait first, then the newest.
    pub fn plans(&self, all: bool) -> Vec<PlanView> {
        let every = || {
            plans::ids(&self.store)
                .iter()
                .filter_map(|id| plans::read(&self.store, id).ok())
                .collect()
        };
        let mut found: Vec<Plan> = if all { every() } else { self.waiting() };
        found.sort_by_key(|plan| (!plan.is_waiting(now()), -plan.created));
        found.iter().filter_map(|plan| self.plan_view(plan, false).ok()).collect()
    }

    /// A plan with its diff, by its id or a unique start of it.
    pub fn plan(&self, id: &str) -> Result<PlanView> {
        self.plan_view(&self.find_plan(id)?, true)
    }

    fn find_plan(&self, wanted: &str) -> Result<Plan> {
        if is_plain_id(wanted)
            && let Ok(plan) = plans::read(&self.store, wanted)
        {
            return Ok(plan);
        }
        match &plans::ids(&self.store)
            .into_iter()
            .filter(|id| id.starts_with(wanted) && wanted.len() > 2)
            .collect::<Vec<_>>()[..]
        {
            [id] => plans::read(&self.store, id),
            _ => Err(error!(NoPlan, plan = wanted)),
        }
    }

    fn state(&self, plan: &Plan, changes: &[FileChange]) -> &'static str {
        match plan.receipt.map(|receipt| receipt.outcome) {
            Some(Outcome::Applied) => "applied",
            Some(Outcome::Rejected) => "rejected",
            Some(Outcome::Undone) => "undone",
            None if !plan.is_waiting(now()) => "expired",
            None if self.check_expected(plan, changes).is_err() => "stale",
            None => "waiting",
        }
    }

    fn check_expected(&self, plan: &Plan, changes: &[FileChange]) -> Result<()> {
        let Request { shared, reads, attachments, .. } = &plan.request;
        let changed = (changes.iter())
            .filter(|change| !shared.iter().any(|name| name == change.after.name()))
            .map(|change| (change.after.name(), change.before.as_ref().map(Document::revision)));
        let read = reads.iter().map(|(name, revision)| (&**name, Some(*revision)));
        for (name, expected) in changed.chain(read) {
            if self.store.read(name)?.map(|note| note.revision()) != expected {
                return Err(error!(PlanStale, plan = plan.id, note = name));
            }
        }
        for file in attachments {
            if std::fs::read(self.store.asset_path(&file.name)).is_ok_and(|own| !file.is(&own)) {
                let path = assets::address_of(&file.name);
                return Err(error!(PlanStale, plan = plan.id, note = path));
            }
        }
        Ok(())
    }

    /// The state that [`PlanView`] would give, or `None` if the plan is gone.
    pub(super) fn plan_state(&self, id: &str) -> Option<&'static str> {
        let plan = plans::read(&self.store, id).ok()?;
        Some(self.state(&plan, &plan.request.changes().ok()?))
    }

    /// Locks the store and finds a plan that the user can still decide.
    fn undecided(&self, id: &str) -> Result<(Lock, Plan)> {
        self.require_user()?;
        self.find_plan(id)?;
        let (lock, plan) = (self.lock()?, self.find_plan(id)?);
        if plan.is_waiting(now()) {
            Ok((lock, plan))
        } else {
            Err(error!(
                PlanClosed,
                plan = plan.id,
                state = label("plan-state", self.state(&plan, &[]))
            ))
        }
    }

    pub fn approve(&self, id: &str) -> Result<PlanView> {
        let (lock, plan) = self.undecided(id)?;
        self.carry_out(&lock, &plan)?;
        self.start_approved(&plan.request.changes()?);
        self.plan(&plan.id)
    }

    pub fn reject(&self, id: &str) -> Result<PlanView> {
        let (lock, plan) = self.undecided(id)?;
        plans::decide(
            &self.store,
            &lock,
            &plan.id,
            Receipt { outcome: Outcome::Rejected, at: now() },
        )?;
        self.plan(&plan.id)
    }

    /// Takes an applied plan back, keeping what has been written since, and trashing notes that it
    /// made. If later edits overlap it, nothing changes. Undoing a yes to a reveal ends that yes.
    pub fn undo_plan(&self, id: &str) -> Result<PlanView> {
        self.require_user()?;
        self.find_plan(id)?;
        let (lock, plan) = (self.lock()?, self.find_plan(id)?);
        if plan.receipt.is_none_or(|receipt| receipt.outcome != Outcome::Applied) {
            return Err(error!(
                PlanClosed,
                plan = plan.id,
                state = label("plan-state", self.state(&plan, &[]))
            ));
        }
        let mut back = Vec::new();
        for FileChange { before, after, machine } in plan.request.changes()? {
            let Some(current) = self.store.read(after.name())? else { continue };
            let mut undone = current.clone();
            match &before {
                Some(before) if undone.replay(&after, before) => {
                    return Err(error!(PlanStale, plan = plan.id, note = after.name()));
                }
                Some(_) => {}
                // Other references may have joined a new index since; its own lines are inert now.
                None if machine => {}
                // Another plan made it.
                None if plan.request.shared.iter().any(|name| name == after.name())
                    && current.time(Key::CreatedAt) != after.time(Key::CreatedAt) => {}
                None => undone.set_flag(Key::Deleted, true),
            }
            back.push(FileChange { before: Some(current), after: undone, machine });
        }
        let mut request = Request::changing(&back);
        request.undoes = Some(plan.id.clone());
        request.folders = plan.request.folders.clone().map(|[from, to]| [to, from]);
        request.keeps_dates = plan.request.keeps_dates;
        if let Some([from, to]) = &request.folders {
            self.check_folder_replay(from, to)?;
        }
        self.run_request(&lock, request)?;
        self.plan_view(&self.find_plan(&plan.id)?, false)
    }
}
