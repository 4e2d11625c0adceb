//! The jobs that this app runs, and what it says of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::page::JobPage;
use crate::error::{Error, Kind, Result};
use crate::ops::Notebook;
use crate::ops::model::{JobProgress, JobView};
use crate::secret::{Masked, scrub};
use crate::tui::app::{App, Focus};
use crate::tui::jobs::Event;
use crate::tui::overlays::Pager;
use crate::{t, text};

/// Time for a job to end the programs that it started.
const LEAVING_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct State {
    /// What the user last translated into.
    pub(super) language: Masked,
    /// The newest last.
    news: Vec<News>,
    tickets: usize,
    /// The job whose page is open, which needs no notice.
    pub(super) shown: Option<String>,
    /// The monthly reminder has been given in this run.
    reminded: bool,
    /// Set as the app ends. Each running job holds a copy.
    leaving: Arc<AtomicBool>,
}

/// A line about a job or a helper, which stays until it is opened or dismissed.
struct News {
    ticket: usize,
    subject: Masked,
    text: Masked,
    failed: bool,
    job: Option<String>,
}

impl Drop for State {
    fn drop(&mut self) {
        self.leaving.store(true, Ordering::Relaxed);
        let started = Instant::now();
        while Arc::strong_count(&self.leaving) > 1 && started.elapsed() < LEAVING_PATIENCE {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl State {
    fn add(&mut self, subject: Masked, text: Masked, failed: bool, job: Option<String>) -> usize {
        self.tickets += 1;
        self.news.push(News { ticket: self.tickets, subject, text, failed, job });
        self.tickets
    }

    /// The same failure is told once, however often a helper meets it.
    pub(super) fn tell(&mut self, subject: Masked, text: Masked, failed: bool) {
        self.news.retain(|news| news.text != text);
        self.add(subject, text, failed, None);
    }

    /// The user is looking at the job itself.
    pub(super) fn forget(&mut self, job: &str) {
        self.news.retain(|news| news.job.as_deref() != Some(job));
    }
}

fn progress_line(JobProgress { done, total, received }: JobProgress) -> Masked {
    let steps = (total > 1).then(|| scrub(format!("{} {done}/{total}", text::bar(done, total, 8))));
    let words = (received > 0).then(|| t!("job-received", count = received));
    let line = Masked::join(steps.iter().chain(&words), " · ");
    if line.is_empty() { t!("job-working") } else { line }
}

impl App {
    /// Runs the job whose id `find` gives, off the drawing thread.
    pub(super) fn run_job(
        &mut self,
        subject: Masked,
        find: impl FnOnce(&Notebook) -> Result<String> + Send + 'static,
    ) {
        self.publish();
        let ticket = self.model.add(subject.clone(), t!("job-working"), false, None);
        let (notes, jobs, leaving) =
            (self.notes.clone(), self.jobs.clone(), self.model.leaving.clone());
        let work = move || {
            let id = find(&notes).map_err(|error| (None, error))?;
            let mut shown = None;
            let ended = notes.run_job(&id, |progress| {
                if leaving.load(Ordering::Relaxed) {
                    let _ = notes.stop_job(&id);
                } else if shown.replace(progress) != Some(progress) {
                    let id = id.clone();
                    jobs.send(Event::Finish(Box::new(move |app| {
                        for news in app.model.news.iter_mut().filter(|news| news.ticket == ticket) {
                            (news.text, news.job) = (progress_line(progress), Some(id.clone()));
                        }
                    })));
                }
            });
            ended.map(|job| (job, notes.usage_reminder())).map_err(|error| (Some(id), error))
        };
        self.jobs.then(work, move |app, ended| {
            app.model.news.retain(|news| news.ticket != ticket);
            match ended {
                Ok((job, reminder)) => {
                    app.job_ended(subject, job);
                    app.remind(reminder);
                }
                Err((Some(id), _)) if app.model_shows(&id) => {}
                Err((id, error)) => drop(app.model.add(subject, error.message(), true, id)),
            }
        });
    }

    pub(super) fn remind(&mut self, reminder: Option<Masked>) {
        if let Some(reminder) =
            reminder.filter(|_| !std::mem::replace(&mut self.model.reminded, true))
        {
            self.model.tell(t!("action-model-usage"), reminder, false);
        }
    }

    fn model_shows(&self, job: &str) -> bool {
        self.model.shown.as_deref() == Some(job)
    }

    /// A popup opens by itself only over the list, where it cannot swallow typing.
    fn job_ended(&mut self, subject: Masked, job: JobView) {
        let idle =
            self.overlays.is_empty() && matches!(self.focus, Focus::List) && self.search.is_none();
        let plans: Vec<Masked> = job.waiting().cloned().collect();
        let has_remarks = job.steps.iter().any(|step| !step.remarks.is_empty());
        let text = match (&*job.state, &plans[..]) {
            _ if self.model_shows(&job.id) => return,
            ("done", []) if !has_remarks => {
                return self.say(t!("job-news", subject = subject, text = t!("job-nothing")));
            }
            ("done", [plan]) if idle && job.total == 1 => return self.review(plan),
            // The plan has a notice of its own.
            ("done", [_]) if job.total == 1 => return,
            _ if idle => return self.push_job(job),
            ("done", [_, ..]) => t!("job-plans", count = plans.len()),
            ("done", []) => {
                job.steps.iter().flat_map(|step| step.remarks.clone()).next().unwrap_or_default()
            }
            _ => job
                .steps
                .iter()
                .find_map(|step| step.error.clone())
                .unwrap_or_else(|| job.standing()),
        };
        self.model.add(subject, text, job.failed > 0, Some(job.id.to_string()));
    }

    pub(super) fn push_job(&mut self, job: JobView) {
        self.model.forget(&job.id);
        self.model.shown = Some(job.id.to_string());
        self.push(JobPage::new(job));
    }

    pub(super) fn show_failure(&mut self, subject: Masked, error: &Error) {
        let about =
            if error.kind == Kind::NoModel { t!("no-model-about") } else { Masked::default() };
        self.push(Pager::text(subject, &about, &error.message()));
    }

    /// The newest line about a job or a helper, and whether it tells of a failure.
    pub fn model_notice(&self) -> Option<(Masked, bool)> {
        let news = self.model.news.last()?;
        Some((t!("job-news", subject = news.subject, text = news.text), news.failed))
    }

    pub fn accept_model_notice(&mut self) {
        let Some(news) = self.model.news.last() else { return };
        if let Some(id) = news.job.clone() {
            self.open_job(id);
        } else if news.text != t!("job-working") {
            self.push(Pager::text(news.subject.clone(), &Masked::default(), &news.text));
            self.dismiss_model_notice();
        }
    }

    pub fn dismiss_model_notice(&mut self) {
        self.model.news.pop();
    }
}
