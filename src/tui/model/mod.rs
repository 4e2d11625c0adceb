//! The app's side of the model, workflows, research and jobs.

mod assist;
mod page;
mod running;
mod start;

use std::time::Instant;

pub use running::State;

use super::action::Action;
use super::app::App;
use super::overlays::Pager;
use crate::i18n::label;
use crate::ops::model::{UsageRow, workflow};
use crate::secret::{Masked, scrub};
use crate::t;

impl App {
    /// False if the action is not one of these.
    pub fn perform_model(&mut self, action: Action) -> bool {
        match action {
            Action::Workflows => self.choose_workflow(),
            Action::Jobs => self.list_jobs(),
            Action::ModelUsage => self.show_usage(),
            _ => match action.name().strip_prefix("run-").map(workflow) {
                Some(Ok(workflow)) => self.prepare_workflow(workflow),
                _ => return false,
            },
        }
        true
    }

    /// Jobs report for themselves, so nothing is ever due.
    pub fn tick_model(&mut self, _: Instant, _changed: bool) -> Option<Instant> {
        None
    }

    fn show_usage(&mut self) {
        let notes = self.notes.clone();
        let look = move || (notes.model_status(), notes.usage_reminder(), notes.model_usage());
        self.jobs.then(look, |app, (status, reminder, usage)| {
            let Some(usage) = app.report(usage) else { return };
            let row = |row: &UsageRow| {
                let workflow = label("workflow", &row.workflow);
                scrub(format!("{} · {workflow}\n  {}", row.month, row.cost()))
            };
            let rows = Masked::join(&usage.iter().map(row).collect::<Vec<_>>(), "\n");
            let rows = if usage.is_empty() { t!("no-usage") } else { rows };
            let text =
                Masked::join(status.helper_failure.iter().chain(&reminder).chain([&rows]), "\n\n");
            app.push(Pager::text(Action::ModelUsage.label(), &status.summary, &text));
        });
    }
}
