//! The app's side of the model, workflows, research and jobs.

use std::time::Instant;

use super::action::Action;
use super::app::App;

#[derive(Default)]
pub struct State {}

impl App {
    /// False if the action is not one of these.
    pub fn perform_model(&mut self, _: Action) -> bool {
        let State {} = self.model;
        false
    }

    /// Does what is due, and says when something next will be. `changed`: the catalog is new.
    pub fn tick_model(&mut self, _: Instant, _changed: bool) -> Option<Instant> {
        None
    }
}
