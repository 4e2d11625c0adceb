//! The list of jobs, and one job with its steps.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::error::Result;
use crate::i18n::label;
use crate::note::time;
use crate::ops::model::JobView;
use crate::secret::{Masked, scrub};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_last_rows, take_rows};
use crate::tui::jobs::Job;
use crate::tui::keymap::{self, Places};
use crate::tui::overlays::{Flow, Item, Line, Overlay, Picker, Scroller};
use crate::{t, text};

const REFRESH: Duration = Duration::from_millis(400);
const WIDEST: u16 = 80;

impl App {
    pub(super) fn list_jobs(&mut self) {
        let notes = self.notes.clone();
        self.jobs.then(
            move || notes.jobs(),
            |app, jobs| {
                if jobs.is_empty() {
                    return app.say(t!("no-jobs", action = Action::Workflows.label()));
                }
                let item = |job: &JobView| {
                    let started =
                        time::local(time::parse(&job.created_at).unwrap_or(0), "%m-%d %H:%M");
                    Item::new(&*job.id, job.subject())
                        .with_detail(scrub(format!("{} · {started}", job.standing())))
                };
                app.push(Picker::new(
                    Action::Jobs.label(),
                    jobs.iter().map(item).collect(),
                    App::open_job,
                ));
            },
        );
    }

    pub(super) fn open_job(&mut self, id: String) {
        let notes = self.notes.clone();
        self.jobs.then(
            move || notes.job(&id),
            |app, job| app.report(job).into_iter().for_each(|job| app.push_job(job)),
        );
    }

    fn choose_plan(&mut self, job: &JobView) {
        let waiting = job.steps.iter().filter(|step| step.plan_state.as_deref() == Some("waiting"));
        let mut items: Vec<Item> = (waiting)
            .filter_map(|step| Some(Item::new(&**step.plan.as_ref()?, step.title.clone())))
            .collect();
        let count = items.len();
        items.push(Item::new("approve", t!("job-approve-all", count = count)));
        items.push(Item::new("reject", t!("job-reject-all", count = count)));
        let id = job.id.to_string();
        let picked = move |app: &mut App, choice: String| match &*choice {
            "approve" | "reject" => app.decide_all(id.clone(), choice == "approve"),
            plan => app.review(plan),
        };
        self.push(Picker::new(t!("job-choose-plan"), items, picked));
    }

    fn decide_all(&mut self, id: String, approve: bool) {
        self.publish();
        let notes = self.notes.clone();
        self.jobs.then(
            move || notes.decide_job(&id, approve),
            move |app, result| {
                let Some(result) = app.report(result) else { return };
                let state = label("plan-state", if approve { "applied" } else { "rejected" });
                let decided = t!("job-decided", count = result.decided, state = state);
                let stale = (result.stale > 0).then(|| t!("job-stale", count = result.stale));
                app.say(Masked::join([&decided].into_iter().chain(&stale), " "));
            },
        );
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Close,
    Review,
    Stop,
    Resume,
}

pub struct JobPage {
    job: JobView,
    body: Scroller,
    choice: Choice,
    /// What the job looked like last, and the look that is under way.
    seen: (Masked, Instant),
    looking: Option<Job<Result<JobView>>>,
    /// It changes, or has been acted on, so it is looked at again until then.
    lively_until: Instant,
    /// How many plans were in the inbox.
    waiting: usize,
}

fn lines(job: &JobView) -> Scroller {
    let mut lines = Vec::new();
    if &*job.state == "interrupted" {
        lines.push(Line::new(&t!("job-was-interrupted"), |theme| theme.warning));
    }
    for step in &job.steps {
        let heading = Masked::join(
            [&step.standing(), &step.title].into_iter().filter(|it| !it.is_empty()),
            " · ",
        );
        lines.push(Line::new(&heading, |_| Style::new()));
        let indented = |line| Line { lead: "  ".into(), ..line };
        lines.extend(step.error.iter().map(|it| indented(Line::new(it, |theme| theme.removed))));
        let remarks = step.remarks.iter().map(Masked::for_people);
        lines.extend(remarks.map(|it| indented(Line::new(&it, |theme| theme.muted))));
    }
    Scroller::new(lines)
}

impl JobPage {
    pub fn new(job: JobView) -> Self {
        let (now, body) = (Instant::now(), lines(&job));
        let choice = if job.waiting().next().is_some() { Choice::Review } else { Choice::Close };
        Self {
            seen: (Masked::json(&job), now),
            job,
            body,
            choice,
            looking: None,
            lively_until: now,
            waiting: 0,
        }
    }

    fn choices(&self) -> Vec<Choice> {
        let running = &*self.job.state == "running";
        let stale = self.job.steps.iter().any(|step| step.plan_state.as_deref() == Some("stale"));
        let offered = [
            (Choice::Close, true),
            (Choice::Review, self.job.waiting().next().is_some()),
            (Choice::Stop, running),
            (Choice::Resume, !running && (stale || &*self.job.state != "done")),
        ];
        offered.into_iter().filter_map(|(choice, offered)| offered.then_some(choice)).collect()
    }

    fn place(&self) -> usize {
        self.choices().iter().position(|choice| *choice == self.choice).unwrap_or(0)
    }

    fn confirm(&mut self, app: &mut App) -> Flow {
        let id = self.job.id.to_string();
        match self.choices()[self.place()] {
            Choice::Close => return Flow::Close,
            Choice::Review => match &self.job.waiting().collect::<Vec<_>>()[..] {
                [plan] => app.review(plan),
                _ => app.choose_plan(&self.job),
            },
            Choice::Stop => drop(app.report(app.notes.stop_job(&id))),
            Choice::Resume => app.run_job(label("workflow", &self.job.workflow), |_| Ok(id)),
        }
        self.lively_until = Instant::now() + 10 * REFRESH;
        Flow::Stay
    }
}

impl Overlay for JobPage {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let (choices, place) = (self.choices(), self.place());
        match input {
            Input::Action(Action::Left) => {
                self.choice = choices[(place + choices.len() - 1) % choices.len()]
            }
            Input::Action(Action::Right) => self.choice = choices[(place + 1) % choices.len()],
            Input::Action(action) if let Some(step) = action.list_step(self.body.page) => {
                self.body.scroll(step)
            }
            Input::Action(Action::Confirm) => return self.confirm(app),
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn tick(&mut self, now: Instant, app: &mut App) -> Option<Instant> {
        if let Some(looked) = self.looking.as_ref().and_then(Job::finished) {
            self.looking = None;
            if let Some(job) = looked.ok().filter(|job| Masked::json(job) != self.seen.0) {
                (self.seen.0, self.body, self.job) = (Masked::json(&job), lines(&job), job);
                self.lively_until = now + 3 * REFRESH;
            }
        }
        // A plan that was decided on top of this page has left the inbox.
        if std::mem::replace(&mut self.waiting, app.notices.health.waiting.len()) != self.waiting {
            self.lively_until = now + 3 * REFRESH;
        }
        if &*self.job.state != "running" && now >= self.lively_until || self.looking.is_some() {
            return None;
        }
        if now >= self.seen.1 + REFRESH {
            let (notes, id) = (app.notes.clone(), self.job.id.to_string());
            (self.seen.1, self.looking) = (now, Some(app.jobs.start(move || notes.job(&id))));
        }
        Some(self.seen.1 + REFRESH)
    }

    fn close(&mut self, app: &mut App) {
        app.model.shown = None;
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let JobView { done, total, .. } = self.job;
        let rows = self.body.height(Canvas::popup_width(area, WIDEST));
        let mut rest =
            canvas.popup(area, WIDEST, rows + 3 + usize::from(rows > 0), &self.job.subject());
        let row =
            canvas.text(take_rows(&mut rest, 1), &text::bar(done, total, 12), canvas.theme.accent);
        canvas.text(row, &format!(" {}", self.job.standing()), Style::new().bold());
        let name = |choice: &Choice| match choice {
            Choice::Close => t!("job-close"),
            Choice::Review => t!("job-review"),
            Choice::Stop => t!("job-stop"),
            Choice::Resume => t!("job-resume"),
        };
        let labels: Vec<Masked> = self.choices().iter().map(name).collect();
        canvas.choices(take_last_rows(&mut rest, 1), &labels, self.place());
        canvas.rule(take_last_rows(&mut rest, 1));
        take_rows(&mut rest, 1);
        self.body.draw(canvas, rest, None);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let choosing = [(Action::Right, "hint-other"), (Action::Confirm, "hint-choose")];
        choosing.into_iter().chain([(Action::Back, "hint-close")]).collect()
    }

    fn places(&self) -> Places {
        keymap::READER
    }

    fn scroll(&mut self, rows: isize) {
        self.body.scroll(rows);
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.choice = *self.choices().get(row)?;
        Some(Action::Confirm)
    }
}
