//! The helpers that work while the user goes on typing.

use std::time::Instant;

use ratatui::layout::Rect;

use crate::error::Result;
use crate::note::Document;
use crate::ops::model::Chore;
use crate::secret::{Masked, Raw};
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::Canvas;
use crate::tui::jobs::Job;
use crate::tui::overlays::{Flow, Overlay, Prompt};

/// Makes the prompt, from its placeholder and its text.
type MakePrompt = Box<dyn Fn(Masked, Raw<&str>) -> Prompt>;

impl App {
    pub fn assist_capture(&mut self, note: &Document, joined: bool) {
        self.do_chore(self.notes.capture_chore(note, joined), t!("workflow-capture"));
    }

    pub fn assist_remark(&mut self, note: &Document, remark: Raw<&str>) {
        self.do_chore(self.notes.remark_chore(note, remark), t!("workflow-remark"));
    }

    fn do_chore(&mut self, chore: Option<Chore>, subject: Masked) {
        let (Some(chore), notes) = (chore, self.notes.clone()) else { return };
        let work = move || (notes.do_chore(&chore), notes.usage_reminder());
        self.jobs.then(work, |app, (done, reminder)| {
            match done {
                Ok(name) => app.changed(&name),
                Err(error) => app.model.tell(subject, error.message(), true),
            }
            app.remind(reminder);
        });
    }

    /// Asks when to read `note`, and fills the model's words in unless the user is quicker.
    pub fn ask_when_prefilled(
        &mut self,
        note: Document,
        make: impl Fn(Masked, Raw<&str>) -> Prompt + 'static,
    ) {
        let (notes, title) = (self.notes.clone(), note.masked_title().without_placeholders());
        self.push(When {
            prompt: make(t!("placeholder-when-asking"), Raw::new("")),
            make: Box::new(make),
            title,
            asking: Some(self.jobs.start(move || notes.suggest_when(&note))),
        });
    }
}

struct When {
    prompt: Prompt,
    make: MakePrompt,
    title: Masked,
    asking: Option<Job<Result<Raw>>>,
}

impl Overlay for When {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        self.asking.take_if(|_| matches!(input, Input::Char(_) | Input::Paste(_)));
        self.prompt.input(input, app)
    }

    fn tick(&mut self, _: Instant, app: &mut App) -> Option<Instant> {
        let said = self.asking.as_ref()?.finished()?;
        let text = app.report(said).unwrap_or_else(|| Raw::from(&*self.title));
        (self.asking, self.prompt) = (None, (self.make)(t!("placeholder-when"), text.borrowed()));
        None
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, app: &App) {
        self.prompt.draw(canvas, area, app);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        self.prompt.hints()
    }

    fn selected(&self) -> Option<Raw> {
        self.prompt.selected()
    }
}
