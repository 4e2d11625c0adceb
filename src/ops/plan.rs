//! Plans: changes that are reviewed first, applied once and whole, and can be undone.

use super::diff::{DiffLine, diff};
use super::{Notebook, now};
use crate::error::Result;
use crate::history::plans::{self, FileChange, Outcome, Plan, Receipt, Request};
use crate::i18n::label;
use crate::note::{Document, Key, Role, is_plain_id, short_session, time};
use crate::secret::{Mask, Masked, scrub};
use crate::store::{Lock, assets, atomic};
use crate::{error, outbound, t, text};

/// Up to this many files are written one by one; more share one wait for the disk.
const FEW: usize = 8;

outbound! {
    pub struct PlanView {
        pub id: Masked,
        /// `waiting`, `stale`, `expired`, `applied`, `rejected` or `undone`.
        pub state: Masked,
        /// One sentence, in the user's language.
        pub summary: Masked,
        pub session: Option<Masked>,
        pub reasons: Vec<Masked>,
        pub created_at: Masked,
        pub expires_at: Masked,
        pub decided_at: Option<Masked>,
        pub digest: Masked,
        pub files: Vec<FileView>,
        /// New files for the `assets` folder.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub attachments: Vec<AttachmentView>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub workflow: Option<Masked>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub remarks: Vec<Masked>,
    }

    pub struct AttachmentView {
        pub path: Masked,
        pub bytes: u64,
    }

    pub struct FileView {
        pub id: Masked,
        pub title: Masked,
        /// Absent for a new note.
        pub expected_revision: Option<Masked>,
        /// The changed header lines, then the changes to the body. Left out of lists.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub diff: Vec<DiffLine>,
    }
}

impl PlanView {
    /// What a reviewer reads besides the summary and the diff.
    pub fn notes_for_review(&self) -> Vec<Masked> {
        let file = |file: &AttachmentView| {
            t!("plan-attaches", path = file.path, size = text::byte_size(file.bytes))
        };
        self.remarks.iter().cloned().chain(self.attachments.iter().map(file)).collect()
    }
}

/// Each side is masked by what either hides, so that the review itself shows no secret.
fn file_view(change: &FileChange, with_diff: bool) -> FileView {
    let after = &change.after;
    let blank = Document::new(after.name(), after.time(Key::CreatedAt).unwrap_or(0));
    let before = change.before.as_ref().unwrap_or(&blank);
    let mask =
        Mask { id: after.name(), sensitive: before.mask().sensitive || after.mask().sensitive };
    let (old_header, new_header) = (before.header_only(), after.header_only());
    let parts = [(old_header.text(), new_header.text(), 0), (before.body(), after.body(), 2)];
    let lines = parts.into_iter().filter(|_| with_diff).flat_map(|(old, new, context)| {
        diff(&mask.beside(old, after.text()), &mask.beside(new, before.text()), context)
    });
    FileView {
        id: scrub(after.name()),
        title: mask.beside(after.title().borrowed(), before.text()),
        expected_revision: change.before.as_ref().map(|before| scrub(before.revision())),
        diff: lines.filter(|line| change.before.is_some() || &*line.sign != "-").collect(),
    }
}

impl Notebook {
    /// Takes the store's lock, and first finishes a plan that a crash interrupted.
    pub(super) fn lock(&self) -> Result<Lock> {
        let lock = self.store.lock()?;
        if let Some((id, at)) = plans::unfinished(&self.store)? {
            self.finish(&lock, &plans::read(&self.store, &id)?, at)?;
        }
        Ok(lock)
    }

    /// Makes sure that no reader meets half a plan. Where the store cannot be written, the next
    /// write says why.
    pub(super) fn finish_interrupted(&self) {
        if plans::unfinished(&self.store).is_ok_and(|plan| plan.is_some()) {
            let _ = self.lock();
        }
    }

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

    fn plan_view(&self, plan: &Plan, with_diff: bool) -> Result<PlanView> {
        let (request, mut changes) = (&plan.request, plan.request.changes()?);
        changes.sort_by_key(|change| change.machine);
        let files: Vec<FileView> =
            changes.iter().map(|change| file_view(change, with_diff)).collect();
        let asked_for = request
            .reveal
            .as_ref()
            .map(|name| self.read(name).map_or_else(|_| scrub(name), |note| note.masked_title()));
        let title =
            asked_for.or_else(|| files.first().map(|file| file.title.clone())).unwrap_or_default();
        let (title, count) = (
            title.map(|title| text::clip(&text::one_line(title), 60).into_owned()),
            changes.iter().filter(|change| !change.machine).count(),
        );
        let mut effects: Vec<Masked> =
            request.reasons.iter().map(|reason| label("effect", reason.name())).collect();
        // An empty `injectTo` is easy to miss in a diff, and reaches every session.
        if let Some(change) =
            changes.first().filter(|change| count == 1 && change.after.live_role() != Role::Off)
        {
            effects.extend(self.injection_messages(&change.after).into_iter().next());
        }
        effects.extend(changes.iter().flat_map(|change| self.dispatch_effects(change)));
        let summary = match request.session.as_deref().map(short_session) {
            session if let Some(workflow) = &request.workflow => {
                let asker = session.map(|session| t!("plan-asked-by", session = session));
                t!(
                    "plan-workflow",
                    workflow = label("workflow", workflow),
                    title = title,
                    count = count.saturating_sub(1),
                    effects = Masked::join(asker.iter().chain(&effects), " ")
                )
            }
            None if let Some(label) = &request.label => scrub(label),
            Some(session) if request.reveal.is_some() => {
                t!("plan-reveal", session = session, title = title)
            }
            Some(session) if count == 1 && changes[0].before.is_none() => t!(
                "plan-create",
                session = session,
                title = title,
                effects = Masked::join(&effects, " ")
            ),
            Some(session) => t!(
                "plan-change",
                session = session,
                title = title,
                count = count,
                effects = Masked::join(&effects, " ")
            ),
            None => t!(
                if request.undoes.is_some() { "plan-undo" } else { "plan-batch" },
                title = title,
                count = count
            ),
        };
        Ok(PlanView {
            id: scrub(&plan.id),
            state: Masked::literal(self.state(plan, &changes)),
            summary: summary.map(|summary| summary.trim_end().to_owned()),
            session: request.session.as_ref().map(scrub),
            reasons: request.reasons.iter().map(|reason| Masked::literal(reason.name())).collect(),
            created_at: scrub(time::format(plan.created)),
            expires_at: scrub(time::format(plan.expires)),
            decided_at: plan.receipt.map(|receipt| scrub(time::format(receipt.at))),
            digest: scrub(&plan.digest),
            files,
            attachments: (request.attachments.iter())
                .map(|file| AttachmentView {
                    path: scrub(assets::address_of(&file.name)),
                    bytes: file.bytes,
                })
                .collect(),
            workflow: request.workflow.as_ref().map(scrub),
            remarks: request.remarks.iter().map(scrub).collect(),
        })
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

    /// Writes many files as one plan that needs no review, and returns its id. An agent's go to
    /// the gate first, like any write.
    pub(super) fn write_as_plan(
        &self,
        lock: &Lock,
        mut changes: Vec<FileChange>,
    ) -> Result<Masked> {
        changes.retain(FileChange::changes_something);
        self.consent(lock, &changes)?;
        self.run_request(lock, Request::changing(&changes))
    }

    pub(super) fn run_request(&self, lock: &Lock, request: Request) -> Result<Masked> {
        let plan = plans::create(&self.store, lock, request, now())?;
        let done = self.carry_out(lock, &plan);
        // Nobody asked for a review, so one that failed cleanly must not wait for one.
        if done.is_err() && plans::unfinished(&self.store)?.is_none() {
            plans::remove(&self.store, &plan.id);
        }
        done.map(|()| scrub(&plan.id))
    }

    fn carry_out(&self, lock: &Lock, plan: &Plan) -> Result<()> {
        let changes = plan.request.changes()?;
        self.check_expected(plan, &changes)?;
        for file in &plan.request.attachments {
            plans::attached(&self.store, &plan.id, file)?;
        }
        for change in &changes {
            change.after.check_limits()?;
            atomic::check_replaceable(&self.path(change.after.name()))?;
        }
        let at = now();
        plans::begin(&self.store, lock, &plan.id, at)?;
        self.finish(lock, plan, at).inspect_err(|_| {
            // If even this fails, the journal stays, and the plan is finished when writing works again.
            if matches!(plans::receipt(&self.store, &plan.id), Ok(None)) {
                let date = (!plan.request.keeps_dates).then_some(at);
                let _ = self
                    .roll_back(lock, &changes, date)
                    .and_then(|()| plans::end(&self.store, lock));
            }
        })
    }

    /// Writes whichever files are not written yet, then the receipt. It can be run any number of times.
    fn finish(&self, lock: &Lock, plan: &Plan, at: i64) -> Result<()> {
        // These go first, so that no note ever links to a file that is not there.
        for file in plan.request.attachments.iter().filter(|_| plan.receipt.is_none()) {
            atomic::create_dir(&self.store.asset_path(""))?;
            let content = plans::attached(&self.store, &plan.id, file)?;
            atomic::create(&self.store.asset_path(&file.name), &content)?;
        }
        let (mut changes, date) = (Vec::new(), (!plan.request.keeps_dates).then_some(at));
        for mut change in plan.request.changes()?.into_iter().filter(|_| plan.receipt.is_none()) {
            let current = self.store.read(change.after.name())?;
            // Someone without the lock may have edited it since the crash.
            if let Some(current) = current.filter(|current| {
                Some(current.text()) != change.before.as_ref().map(Document::text)
            }) {
                let mut merged = current.clone();
                let written = current.time(Key::UpdatedAt) == Some(at)
                    || current.text() == change.after.text();
                if let Some(before) = change.before.as_ref().filter(|_| !written) {
                    merged.replay(before, &change.after);
                }
                change = FileChange { before: Some(current), after: merged, ..change };
            }
            self.end_sitting(change.after.name());
            changes.push(change);
        }
        if date.is_none() || changes.len() > FEW {
            self.put_many(lock, changes, date, &|progress| self.report_write(progress))?;
        } else {
            changes.into_iter().try_for_each(|change| self.put(lock, change, at).map(drop))?;
        }
        if let Some([from, to]) = plan.request.folders.as_ref().filter(|_| plan.receipt.is_none()) {
            self.replay_folders(lock, from, to)?;
        }
        if let Some(undone) = &plan.request.undoes {
            plans::decide(&self.store, lock, undone, Receipt { outcome: Outcome::Undone, at })?;
        }
        plans::decide(&self.store, lock, &plan.id, Receipt { outcome: Outcome::Applied, at })?;
        plans::end(&self.store, lock)
    }

    fn roll_back(&self, lock: &Lock, changes: &[FileChange], date: Option<i64>) -> Result<()> {
        for FileChange { before, after, .. } in changes {
            let mut written = after.clone();
            date.into_iter().for_each(|at| written.touch(at));
            if self
                .store
                .read(after.name())?
                .is_some_and(|current| current.text() == written.text())
            {
                match before {
                    Some(before) => drop(self.replace(lock, &written, before.clone())?),
                    None => self.store.remove(lock, after.name())?,
                }
            }
        }
        Ok(())
    }
}
