//! `job`.

use std::sync::atomic::Ordering;

use indicatif::{ProgressBar, ProgressStyle};

use super::New;
use crate::cli::Out;
use crate::error::Result;
use crate::i18n::label;
use crate::ops::Notebook;
use crate::ops::model::{JobView, StepView};
use crate::secret::Masked;
use crate::{error, outbound, t};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Like `plan new`, but go on in the background and print the job's id
    Start(Box<New>),
    /// List the jobs of the last 30 days (the default)
    List,
    /// Print a job's plans, remarks and errors
    Show(Which),
    /// Stop a job; what is finished stays
    Cancel(Which),
    /// Do the steps that are left, that failed, or whose plan is stale
    Resume(Which),
    /// Apply every plan of a job that waits
    Approve(Which),
    /// Turn down every plan of a job that waits
    Reject(Which),
}

#[derive(clap::Args)]
pub struct Which {
    /// A job's id, or a unique start of it
    job: String,
}

outbound! {
    struct Jobs { count: usize, jobs: Vec<JobView> }
    pub(super) struct One { pub job: JobView }
    struct Ended { plans: Vec<Masked>, job: JobView }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Start(new) => new.run(true, notes, out),
        Command::List => list(notes.jobs(), out),
        Command::Show(Which { job }) => show(notes.job(&job)?, out),
        Command::Cancel(Which { job }) => {
            let job = notes.cancel_job(&job)?;
            if out.json { out.value(&One { job }) } else { out.line(&headline(&job)) }
        }
        Command::Resume(Which { job }) => follow(&job, notes, out),
        Command::Approve(Which { job }) => decide(&job, true, notes, out),
        Command::Reject(Which { job }) => decide(&job, false, notes, out),
    }
}

fn headline(job: &JobView) -> Masked {
    Masked::join([&job.id, &job.standing(), &job.subject()], "\t")
}

fn list(jobs: Vec<JobView>, out: &Out) -> Result<()> {
    if out.json {
        return out.value(&Jobs { count: jobs.len(), jobs });
    }
    if jobs.is_empty() {
        out.say(&t!("no-jobs-cli"));
    }
    jobs.iter().try_for_each(|job| out.line(&headline(job)))
}

fn show(job: JobView, out: &Out) -> Result<()> {
    if out.json {
        return out.value(&One { job });
    }
    out.line(&headline(&job))?;
    for step in &job.steps {
        let plan = step.plan.clone().unwrap_or(Masked::literal("-"));
        out.line(&Masked::join([&plan, &step.standing(), &step.title], "\t"))?;
        for line in step.error.iter().chain(&step.remarks) {
            out.line(&line.map(|line| format!("\t{line}")))?;
        }
    }
    Ok(())
}

fn decide(id: &str, approve: bool, notes: &Notebook, out: &Out) -> Result<()> {
    let result = notes.decide_job(id, approve)?;
    if out.json {
        return out.value(&result);
    }
    let state = label("plan-state", if approve { "applied" } else { "rejected" });
    out.say(&t!("job-decided", count = result.decided, state = state));
    if result.stale > 0 {
        out.say(&t!("job-stale-cli", count = result.stale, job = id));
    }
    Ok(())
}

/// Runs a job behind a progress bar, then prints its plans' ids. It fails unless every step is done.
pub fn follow(id: &str, notes: &Notebook, out: &Out) -> Result<()> {
    let style = ProgressStyle::with_template("{spinner} {prefix} {pos}/{len} {wide_bar} {msg}");
    let bar = ProgressBar::no_length().with_prefix(id.to_owned());
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let signalled = crate::os::stop_flag();
    let job = notes.run_job(id, |progress| {
        if signalled.load(Ordering::Relaxed) {
            let _ = notes.stop_job(id);
        }
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        if progress.received > 0 {
            bar.set_message(t!("job-received", count = progress.received).to_string());
        }
    });
    bar.finish_and_clear();
    notes.usage_reminder().iter().for_each(|reminder| out.say(reminder));
    let job = job?;
    let about = |step: &StepView, line: &Masked| match job.total {
        1 => line.clone(),
        _ => Masked::join([&step.title, line], ": "),
    };
    for step in &job.steps {
        step.error.iter().chain(&step.remarks).for_each(|line| out.say(&about(step, line)));
    }
    let plans: Vec<Masked> = job.waiting().cloned().collect();
    if !out.json {
        plans.iter().try_for_each(|plan| out.line(plan))?;
    }
    match &*job.state {
        "done" if out.json => return out.value(&Ended { plans, job }),
        "done" => {}
        "cancelled" => return Err(error!(JobCancelled)),
        _ => return Err(error!(JobFailed, count = job.total - job.done, job = job.id)),
    }
    match &plans[..] {
        [] if job.steps.iter().any(|step| !step.remarks.is_empty()) => {}
        [] => out.say(&t!("job-nothing")),
        [_, ..] if !out.is_terminal() => {}
        [plan] => out.say(&t!("job-one-plan-cli", plan = plan)),
        _ => out.say(&t!("job-plans-cli", count = plans.len(), job = job.id)),
    }
    Ok(())
}
