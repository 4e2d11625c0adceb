//! Starting a job, and doing its steps.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::{Chosen, JobView, Steps, Work, Workflow, workflow};
use crate::error;
use crate::error::{Error, Kind, Result};
use crate::history::plans::{self, Plan};
use crate::llm::Control;
use crate::llm::jobs::{self, Checkpoint, Job, Order};
use crate::note::{Document, Key};
use crate::ops::{Catalog, Notebook, now};
use crate::secret::Masked;
use crate::workflow::Options;

const MOST_STEPS: usize = 1000;
/// Nobody has watched an agent choose its notes, and each may cost a call and a review.
const MOST_AGENT_STEPS: usize = 100;
const AT_ONCE: usize = 3;
const KEPT_MS: i64 = 30 * 24 * 60 * 60 * 1000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// After one of these, the other steps would fail in the same way.
const STOPS_JOB: [Kind; 11] = [
    Kind::NoModel,
    Kind::NoKey,
    Kind::ModelAuth,
    Kind::ModelQuota,
    Kind::ModelBusy,
    Kind::ModelServer,
    Kind::ModelUnreachable,
    Kind::ModelTimeout,
    Kind::ModelNotChat,
    Kind::DiskFull,
    Kind::ReadOnly,
];

/// Which notes to work on.
#[derive(Clone, Default)]
pub struct Selection {
    /// Each an id, a unique start of one, or a title.
    pub notes: Vec<String>,
    /// With the folders inside it. Empty means the unfiled notes.
    pub folder: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct JobProgress {
    pub done: usize,
    pub total: usize,
    /// Characters from the model in this run.
    pub received: usize,
}

impl Notebook {
    /// `None` if nothing is selected, which is not the same as an empty folder.
    pub(super) fn selected(
        &self,
        catalog: &Catalog,
        it: &Selection,
    ) -> Result<Option<Vec<String>>> {
        let mut names = self.live_names(&it.notes)?;
        if let Some(folder) = &it.folder {
            let (folders, wanted) = self.find_folder(folder)?;
            let mut entries =
                Vec::from_iter(catalog.own().filter(|it| folders.holds(wanted, it.folder())));
            entries.sort_by_key(|entry| entry.list_order());
            names.extend(entries.iter().map(|entry| entry.name().to_owned()));
        }
        let mut seen = foldhash::HashSet::default();
        names.retain(|name| seen.insert(name.clone()));
        Ok((!it.notes.is_empty() || it.folder.is_some()).then_some(names))
    }

    /// Writes a job down and returns its id, for [`Notebook::run_job`].
    pub fn start_job(&self, name: &str, selection: &Selection, options: Options) -> Result<String> {
        let workflow = workflow(name)?;
        let options = options.checked(workflow.name, workflow.takes)?;
        if workflow.needs_model {
            self.require_model()?;
        }
        let catalog = self.catalog()?;
        let names = self.selected(&catalog, selection)?;
        let steps = match (workflow.steps, names) {
            (Steps::EachNote, None) => return Err(error!(NoneChosen, workflow = workflow.name)),
            (Steps::EachNote, Some(names)) => names.into_iter().map(|name| vec![name]).collect(),
            (Steps::Groups(groups) | Steps::Notebook(groups), names) => groups(&Chosen {
                notes: self,
                catalog: &catalog,
                names: names.as_deref(),
                options: &options,
            })?,
        };
        let most = if self.is_agent() { MOST_AGENT_STEPS } else { MOST_STEPS };
        if steps.len() > most {
            return Err(error!(JobTooLarge, count = steps.len(), most = most));
        }
        let by_agents = |plan: &&Plan| plan.request.session.is_some();
        if self.is_agent() && self.waiting().iter().filter(by_agents).count() >= MOST_AGENT_STEPS {
            return Err(error!(InboxFull, count = MOST_AGENT_STEPS));
        }
        plans::remove_old(&self.store, &self.lock()?, now());
        self.remove_jobs(|job| job.order.created < now() - KEPT_MS && !job.is_running());
        let (workflow, session) = (workflow.name.to_owned(), self.agent.clone());
        let order = Order { workflow, options, session, created: now(), steps };
        Job::create(&self.store, order).map(|job| job.id)
    }

    fn remove_jobs(&self, unwanted: impl Fn(&Job) -> bool) {
        let ids = jobs::ids(&self.store);
        let all = ids.iter().filter_map(|id| Job::read(&self.store, id).ok());
        all.filter(unwanted).for_each(|job| drop(job.remove()));
    }

    /// Removes the jobs that hold text from these notes. Their plans stay.
    pub fn forget_in_jobs(&self, gone: &foldhash::HashSet<&str>) {
        self.remove_jobs(|job| job.order.steps.iter().flatten().any(|name| gone.contains(&**name)));
    }

    /// Does the steps that are left: those not done, those that failed, and those whose plan is stale.
    /// A step's failure is in the result, unless it is the only step.
    pub fn run_job(&self, id: &str, mut report: impl FnMut(JobProgress)) -> Result<JobView> {
        let job = self.own_job(id)?;
        let (workflow, running) = (workflow(&job.order.workflow)?, job.claim()?);
        let is_stale = |plan: &String| self.plan_state(plan) == Some("stale");
        let is_left = |done: &Option<Checkpoint>| {
            done.as_ref().is_none_or(|it| it.failure.is_some() || it.plan.iter().any(is_stale))
        };
        let checkpoints = job.checkpoints();
        let left: Vec<usize> =
            (0..checkpoints.len()).filter(|&step| is_left(&checkpoints[step])).collect();
        let (catalog, waiting, control) = (self.catalog()?, self.waiting(), Control::default());
        let (next, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let first_error = OnceLock::new();
        let work = |step: usize| {
            let work = Work {
                notes: self,
                catalog: &catalog,
                options: &job.order.options,
                control: &control,
                job: &job,
                asked: Default::default(),
            };
            let checkpoint = do_step(workflow, &work, step, &waiting).or_else(|error| {
                control.check()?;
                stopped.fetch_or(STOPS_JOB.contains(&error.kind), Ordering::Relaxed);
                let _ = first_error.set(error.clone());
                Ok(failed(step, error))
            })?;
            job.record(&running, &checkpoint)?;
            // The new plan takes the place of a stale one.
            let old = checkpoints[step].as_ref().and_then(|old| old.plan.as_ref());
            if let Some(old) = old.filter(|old| is_stale(old)) {
                plans::remove(&self.store, old);
            }
            Ok(())
        };
        let at_once = self.config().model.concurrency;
        let total = checkpoints.len();
        let mut progress = JobProgress { done: total - left.len(), total, received: 0 };
        let (sender, finished) = mpsc::channel::<Result<()>>();
        let outcome = std::thread::scope(|scope| {
            for sender in vec![sender; at_once.unwrap_or(AT_ONCE).clamp(1, 16)] {
                let (left, next, stopped, control, work) =
                    (&left, &next, &stopped, &control, &work);
                scope.spawn(move || {
                    while !stopped.load(Ordering::Relaxed)
                        && !control.is_cancelled()
                        && let Some(&step) = left.get(next.fetch_add(1, Ordering::Relaxed))
                    {
                        let _ = sender.send(work(step));
                    }
                });
            }
            loop {
                report(JobProgress { received: control.received(), ..progress });
                match finished.recv_timeout(REPORT_EVERY) {
                    Ok(Ok(())) => progress.done += 1,
                    Ok(Err(error)) if error.kind != Kind::JobCancelled => {
                        control.cancel();
                        return Err(error);
                    }
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    _ => {}
                }
                if job.is_cancelled() {
                    control.cancel();
                }
            }
        });
        drop(running);
        outcome?;
        first_error.into_inner().filter(|_| total == 1).map_or_else(|| self.job(&job.id), Err)
    }
}

fn do_step(it: &Workflow, work: &Work<'_>, step: usize, waiting: &[Plan]) -> Result<Checkpoint> {
    let (notes, order) = (work.notes, &work.job.order);
    let live = |note: Document| {
        if note.flag(Key::Deleted) { Err(error!(Trashed, note = note.name())) } else { Ok(note) }
    };
    let read = order.steps[step].iter().map(|name| notes.read(name).and_then(live));
    let read = read.collect::<Result<Vec<_>>>()?;
    let mut proposal = (it.run)(work, &read).inspect_err(|_| {
        // It may be the reply that was no good, and then it must not be used again.
        let last = work.asked.take().pop().filter(|_| !work.control.is_cancelled());
        last.iter().for_each(|question| work.job.forget_reply(question));
    })?;
    read.iter().for_each(|note| proposal.depend_on(note));
    let remarks = proposal.remarks.iter().map(Masked::to_string).collect();
    let plan = notes.propose_as(order.session.clone(), it.name, proposal, waiting)?;
    Ok(Checkpoint { step, plan, remarks, failure: None })
}

fn failed(step: usize, error: Error) -> Checkpoint {
    let details = error.details.iter().map(|(name, text)| (name.to_string(), text.to_string()));
    let failure = Some((error.kind.code().to_owned(), details.collect()));
    Checkpoint { step, failure, ..Checkpoint::default() }
}
