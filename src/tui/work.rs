//! Changes that may take long: they run beside the drawing thread, show progress, and can be undone.

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use parking_lot::Mutex;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::error::Result;
use crate::ops::organise::Done;
use crate::ops::{Notebook, Progress};
use crate::secret::{Masked, scrub};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::jobs::NotYet;
use crate::tui::keymap::{self, Places};
use crate::tui::overlays::{Flow, Overlay};
use crate::{t, text};

/// Work that ends within this time shows no popup.
const PATIENCE: Duration = Duration::from_millis(250);
const WORKING: Places = &["working", "global"];

/// Waits so long for the result and hands it over. `None` if it is not there yet.
type Poll = Box<dyn FnMut(&mut App, Duration) -> Option<Result<()>>>;
type TakeBack = Box<dyn FnOnce(&Notebook) -> Result<Masked> + Send>;

#[derive(Default)]
pub struct Work {
    running: Option<Poll>,
    /// Plans that changed several notes at once, each with the length that `App::undo` then had.
    pub batches: Vec<(usize, Masked)>,
    /// Undo steps that are no plans, by the names that stand for them among the plans.
    undos: HashMap<String, TakeBack>,
}

/// The store is locked meanwhile, so a save would only wait: this takes all keys but Quit.
struct Working(Arc<Mutex<Option<Progress>>>);

impl Overlay for Working {
    fn input(&mut self, input: &Input, _: &mut App) -> Flow {
        Flow::stay_if(!matches!(input, Input::Action(Action::Quit)))
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let mut rest = canvas.popup(area, 44, 1, &t!("working"));
        let row = take_rows(&mut rest, 1);
        let Some(Progress { done, total }) = *self.0.lock() else {
            canvas.text(row, &t!("working-prepare"), canvas.theme.muted);
            return;
        };
        let row = canvas.text_right(row, &format!(" {done}/{total}"), Style::new());
        canvas.text(row, &text::bar(done, total, row.width.into()), canvas.theme.accent);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        Vec::new()
    }

    fn places(&self) -> Places {
        WORKING
    }

    fn close(&mut self, app: &mut App) {
        app.finish_work(true);
    }
}

impl App {
    /// Runs `work` and then `then`. An error is returned if it comes at once, and else shown.
    pub fn try_in_background<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Notebook, &(dyn Fn(Progress) + Sync)) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + 'static,
    ) -> Result<()> {
        self.finish_work(true);
        self.publish();
        let progress = Arc::new(Mutex::new(None));
        let (notes, shared, wake) = (self.notes.clone(), progress.clone(), self.jobs.waker());
        let report = move |now: Progress| {
            let percent = |it: Progress| 100 * it.done / it.total.max(1);
            if shared.lock().replace(now).map(percent) != Some(percent(now)) {
                wake();
            }
        };
        let job = self.jobs.start(move || {
            notes.watch_writes(Some(Box::new(report.clone())));
            let outcome = work(&notes, &report);
            notes.watch_writes(None);
            outcome
        });
        let mut then = Some(then);
        let mut poll = move |app: &mut App, patience| match job.wait_for(patience) {
            Ok(Some(outcome)) => Some(outcome.map(|value| {
                if let Some(then) = then.take() {
                    app.overlays.retain(|overlay| overlay.places() != WORKING);
                    then(app, value)
                }
            })),
            Err(NotYet) => None,
            // The thread has panicked, which ends the app.
            Ok(None) => Some(Ok(())),
        };
        poll(self, PATIENCE).unwrap_or_else(|| {
            self.work.running = Some(Box::new(poll));
            self.push(Working(progress));
            Ok(())
        })
    }

    pub fn in_background<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Notebook, &(dyn Fn(Progress) + Sync)) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + 'static,
    ) {
        let started = self.try_in_background(work, then);
        self.report(started);
    }

    pub fn finish_work(&mut self, wait: bool) {
        let Some(mut poll) = self.work.running.take() else { return };
        match poll(self, if wait { Duration::MAX } else { Duration::ZERO }) {
            None => self.work.running = Some(poll),
            Some(Ok(())) => {}
            Some(failed) => {
                self.overlays.retain(|overlay| overlay.places() != WORKING);
                self.report(failed);
            }
        }
    }

    /// Makes a change, shows it, says what was done, and lets the undo key take it back.
    pub fn try_batch(
        &mut self,
        work: impl FnOnce(&Notebook) -> Result<Done> + Send + 'static,
        then: impl FnOnce(&mut App, &Done) + 'static,
    ) -> Result<()> {
        let live = self.live.clone();
        self.try_in_background(
            move |notes, _| work(notes).inspect(|done| live.reread_many(&names(&done.ids))),
            |app, done| {
                app.show_store();
                then(app, &done);
                app.announce(done);
            },
        )
    }

    pub fn announce(&mut self, done: Done) {
        let Some(plan) = done.plan else { return self.say(done.message) };
        self.work.batches.push((self.undo.len(), plan));
        let key = self.keymap.key(
            if self.places() == keymap::MANAGER { keymap::MANAGER } else { keymap::TREE },
            Action::UndoChange,
        );
        self.say(t!("batch-done", message = done.message, key = key));
    }

    pub fn run_batch(&mut self, work: impl FnOnce(&Notebook) -> Result<Done> + Send + 'static) {
        self.run_batch_then(work, |_, _| {});
    }

    pub fn run_batch_then(
        &mut self,
        work: impl FnOnce(&Notebook) -> Result<Done> + Send + 'static,
        then: impl FnOnce(&mut App, &Done) + 'static,
    ) {
        let started = self.try_batch(work, then);
        self.report(started);
    }

    /// Shows the folders and the catalog as they are after a change of ours.
    pub fn show_store(&mut self) {
        self.tree.folders = self.notes.folders().unwrap_or_default();
        self.take_catalog();
        self.open.iter_mut().for_each(|open| open.reload(true));
    }

    /// Makes this the next step that the undo key takes back. It says what it has done.
    pub fn on_undo(&mut self, undo: impl FnOnce(&Notebook) -> Result<Masked> + Send + 'static) {
        let name = format!("step {}", self.work.batches.len());
        self.work.batches.push((self.undo.len(), scrub(&name)));
        self.work.undos.insert(name, Box::new(undo));
    }

    /// False if the latest change was not a batch.
    pub fn undo_batch(&mut self) -> bool {
        let latest = self.work.batches.pop_if(|(depth, _)| *depth >= self.undo.len());
        let Some((_, plan)) = latest else { return false };
        self.undo_in_background(plan);
        true
    }

    /// Takes back a plan, or a step of [`App::on_undo`].
    pub fn undo_in_background(&mut self, plan: Masked) {
        let (own, live) = (self.work.undos.remove(&*plan), self.live.clone());
        let undo = move |notes: &Notebook, _: &(dyn Fn(Progress) + Sync)| {
            if let Some(undo) = own {
                return undo(notes);
            }
            let plan = notes.undo_plan(&plan)?;
            live.reread_many(&names(plan.files.iter().map(|file| &file.id)));
            Ok(t!("batch-undone", what = plan.summary))
        };
        self.in_background(undo, |app, message| {
            app.show_store();
            app.say(message);
        });
    }
}

pub fn names<'a>(ids: impl IntoIterator<Item = &'a Masked>) -> Vec<String> {
    ids.into_iter().map(Masked::to_string).collect()
}
