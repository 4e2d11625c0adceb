//! The app's side of folders, tags, the trash, the board and clean-up.

mod targets;

use std::time::Instant;

use super::action::Action;
use super::app::App;

#[derive(Default)]
pub struct State {
    /// How many suggestions there are, for the badge.
    pub suggestions: usize,
}

impl App {
    /// False if the action is not one of these.
    pub fn perform_organise(&mut self, _: Action) -> bool {
        let _ = self.organise.suggestions;
        false
    }

    /// The hint line of the board, the trash view, ticked notes and folders.
    #[allow(dead_code, reason = "offered to the other areas")]
    pub fn organise_hints(&self) -> Option<Vec<(Action, &'static str)>> {
        None
    }

    /// Does what is due, and says when something next will be. `changed`: the catalog is new.
    pub fn tick_organise(&mut self, _: Instant, _changed: bool) -> Option<Instant> {
        None
    }
}
