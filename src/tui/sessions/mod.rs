//! The app's side of sessions, quotes and the status note.

use std::time::Instant;

use super::action::Action;
use super::app::App;

#[derive(Default)]
pub struct State {}

impl App {
    #[allow(dead_code, reason = "about to be hooked in")]
    pub fn draw_session_bars(
        &self,
        _: &mut super::draw::Canvas<'_>,
        _: &mut ratatui::layout::Rect,
    ) {
    }

    /// False if the action is not one of these.
    pub fn perform_sessions(&mut self, _: Action) -> bool {
        let State {} = self.sessions;
        false
    }

    /// Does what is due, and says when something next will be. `changed`: the catalog is new.
    pub fn tick_sessions(&mut self, _: Instant, _changed: bool) -> Option<Instant> {
        None
    }
}
