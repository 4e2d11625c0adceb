//! The app's side of dispatches and schedules.

use std::time::Instant;

use super::action::Action;
use super::app::App;

#[derive(Default)]
pub struct State {}

impl App {
    /// False if the action is not one of these.
    pub fn perform_dispatch(&mut self, _: Action) -> bool {
        let State {} = self.dispatch;
        false
    }

    /// Does what is due, and says when something next will be. `changed`: the catalog is new.
    pub fn tick_dispatch(&mut self, _: Instant, _changed: bool) -> Option<Instant> {
        None
    }
}
