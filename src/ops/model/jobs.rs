//! Looking at jobs, stopping them, and deciding all their plans.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::error::{Kind, Result};
use crate::i18n::{label, message};
use crate::llm::jobs::{self, Checkpoint, Job};
use crate::note::time;
use crate::ops::Notebook;
use crate::secret::{Masked, scrub};
use crate::{error, outbound, t, text};

const PATIENCE: Duration = Duration::from_secs(3);

outbound! {
    pub struct JobView {
        pub id: Masked,
        pub workflow: Masked,
        /// `running`, `done`, `failed`, `cancelled` or `interrupted`. The last three can be resumed.
        pub state: Masked,
        /// The steps that are finished, not counting those that failed.
        pub done: usize,
        pub failed: usize,
        pub total: usize,
        /// The first note's.
        pub title: Masked,
        pub created_at: Masked,
        pub session: Option<Masked>,
        /// Those that have ended. Left out of lists.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub steps: Vec<StepView>,
    }

    pub struct StepView {
        pub notes: Vec<Masked>,
        pub title: Masked,
        /// Absent if there is nothing to change.
        pub plan: Option<Masked>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub plan_state: Option<Masked>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub remarks: Vec<Masked>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub error: Option<Masked>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub code: Option<Masked>,
    }

    #[derive(Default)]
    pub struct Decided {
        pub decided: usize,
        /// Left as they are.
        pub stale: usize,
    }
}

impl JobView {
    /// Such as `Translate: “Deploy” and 2 more`.
    pub fn subject(&self) -> Masked {
        let (workflow, count) = (label("workflow", &self.workflow), self.total.saturating_sub(1));
        if self.title.is_empty() {
            return workflow;
        }
        t!("job-subject", workflow = workflow, title = self.title, count = count)
    }

    /// Such as `running (2 of 3 done)`.
    pub fn standing(&self) -> Masked {
        let state = label("job-state", &self.state);
        match self.total {
            ..2 => state,
            total => t!("job-standing", state = state, done = self.done, total = total),
        }
    }

    /// The ids of its plans that wait for a review.
    pub fn waiting(&self) -> impl Iterator<Item = &Masked> {
        let waits = |step: &&StepView| step.plan_state.as_deref() == Some("waiting");
        self.steps.iter().filter(waits).filter_map(|step| step.plan.as_ref())
    }
}

impl StepView {
    /// Its plan's state, or that it failed or changes nothing.
    pub fn standing(&self) -> Masked {
        match (&self.plan_state, &self.error) {
            (Some(state), _) => label("plan-state", state),
            (None, Some(_)) => t!("job-state-failed"),
            (None, None) => t!("step-no-change"),
        }
    }
}

fn wait(patience: Duration, mut is_over: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_over() && started.elapsed() < patience {
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Notebook {
    fn find_job(&self, wanted: &str) -> Result<Job> {
        let mut ids = jobs::ids(&self.store);
        ids.retain(|id| id.starts_with(wanted) && wanted.len() > 2);
        match &ids[..] {
            [id] => Job::read(&self.store, id),
            _ => Err(error!(NoJob, job = wanted)),
        }
    }

    /// A job that this notebook may run or stop: an agent has no say in the user's.
    pub(super) fn own_job(&self, id: &str) -> Result<Job> {
        let job = self.find_job(id)?;
        if job.order.session.is_none() {
            self.require_user()?;
        }
        Ok(job)
    }

    /// The newest first.
    pub fn jobs(&self) -> Vec<JobView> {
        let ids = jobs::ids(&self.store);
        let mut all: Vec<Job> =
            ids.iter().filter_map(|id| Job::read(&self.store, id).ok()).collect();
        all.sort_by_key(|job| -job.order.created);
        all.iter().map(|job| self.job_view(job, false)).collect()
    }

    /// A job with its steps, by its id or a unique start of it.
    pub fn job(&self, id: &str) -> Result<JobView> {
        Ok(self.job_view(&self.find_job(id)?, true))
    }

    /// Stops it, whoever runs it. What is finished stays.
    pub fn cancel_job(&self, id: &str) -> Result<JobView> {
        self.stop_job(id).and_then(|()| self.wait_for_job(id, PATIENCE))
    }

    /// [`Notebook::cancel_job`] without the wait.
    pub fn stop_job(&self, id: &str) -> Result<()> {
        self.own_job(id)?.cancel()
    }

    /// The job as it is once it has stopped, or after `patience`.
    pub fn wait_for_job(&self, id: &str, patience: Duration) -> Result<JobView> {
        let job = self.find_job(id)?;
        wait(patience, || !job.is_running());
        Ok(self.job_view(&job, true))
    }

    /// Has a process of its own run the job, and returns once that has begun.
    pub fn detach_job(&self, id: &str) -> Result<JobView> {
        let job = self.own_job(id)?;
        drop(job.claim()?);
        let mut child = self.start_detached(&["job", "resume", &job.id], Stdio::null())?;
        wait(PATIENCE, || job.is_running() || !matches!(child.try_wait(), Ok(None)));
        std::thread::spawn(move || child.wait());
        Ok(self.job_view(&job, true))
    }

    /// Approves, or rejects, each of its plans that waits. Rejecting takes the stale ones too.
    pub fn decide_job(&self, id: &str, approve: bool) -> Result<Decided> {
        self.require_user()?;
        let mut result = Decided::default();
        let checkpoints = self.find_job(id)?.checkpoints();
        for plan in checkpoints.into_iter().flatten().filter_map(|done| done.plan) {
            if !matches!(self.plan_state(&plan), Some("waiting" | "stale")) {
                continue;
            }
            match if approve { self.approve(&plan) } else { self.reject(&plan) } {
                Ok(_) => result.decided += 1,
                Err(error) if error.kind == Kind::PlanStale => result.stale += 1,
                Err(error) => return Err(error),
            }
        }
        Ok(result)
    }

    fn step_title(&self, job: &Job, step: usize) -> Masked {
        let title = match job.order.steps.get(step).and_then(|names| names.first()) {
            Some(name) => self.read(name).map_or_else(|_| scrub(name), |note| note.masked_title()),
            None => job.order.options.questions.first().map(scrub).unwrap_or_default(),
        };
        title.map(|title| text::clip(&text::one_line(title), 60).into_owned())
    }

    fn step_view(&self, job: &Job, done: &Checkpoint) -> StepView {
        let explain = |(code, details): &(String, Vec<(String, String)>)| {
            let details = details.iter().map(|(name, text)| (&**name, scrub(text)));
            message(&format!("error-{code}"), &details.collect::<Vec<_>>())
        };
        StepView {
            notes: job.order.steps[done.step].iter().map(scrub).collect(),
            title: self.step_title(job, done.step),
            plan: done.plan.as_ref().map(scrub),
            plan_state: (done.plan.as_ref())
                .map(|plan| Masked::literal(self.plan_state(plan).unwrap_or("expired"))),
            remarks: done.remarks.iter().map(scrub).collect(),
            error: done.failure.as_ref().map(explain),
            code: done.failure.as_ref().map(|(code, _)| scrub(code)),
        }
    }

    fn job_view(&self, job: &Job, with_steps: bool) -> JobView {
        // Asked first, so that a job that has just ended is not taken for an interrupted one.
        let running = job.is_running();
        let ended: Vec<Checkpoint> = job.checkpoints().into_iter().flatten().collect();
        let failed = ended.iter().filter(|step| step.failure.is_some()).count();
        let (done, total) = (ended.len() - failed, job.order.steps.len());
        let state = match () {
            () if running => "running",
            () if done == total => "done",
            () if job.is_cancelled() => "cancelled",
            () if failed > 0 => "failed",
            () => "interrupted",
        };
        let shown = ended.iter().filter(|_| with_steps);
        JobView {
            id: scrub(&job.id),
            workflow: scrub(&job.order.workflow),
            state: Masked::literal(state),
            done,
            failed,
            total,
            title: self.step_title(job, 0),
            created_at: scrub(time::format(job.order.created)),
            session: job.order.session.as_ref().map(scrub),
            steps: shown.map(|step| self.step_view(job, step)).collect(),
        }
    }
}
