//! Popups. They form a stack, and the top one gets the keys.

mod capture;
mod conflict;
mod filters;
mod find;
mod history;
mod manager;
mod pager;
mod picker;
mod preview;
mod prompt;
mod review;

use std::time::Instant;

pub use capture::Capture;
pub use conflict::Conflict;
pub use filters::Filters;
pub use find::Find;
pub use history::History;
pub use manager::Manager;
pub use pager::{Line, Pager, Scroller};
pub use picker::{Item, Picker};
pub use preview::Preview;
pub use prompt::Prompt;
use ratatui::layout::{Position, Rect};
pub use review::{Decision, Review};

use super::action::{Action, Input};
use super::app::App;
use super::draw::Canvas;
use super::keymap::{self, Places};
use crate::secret::Raw;

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Stay,
    Close,
    /// The input means nothing here. Esc then closes the overlay.
    Ignored,
}

impl Flow {
    pub fn stay_if(handled: bool) -> Self {
        if handled { Self::Stay } else { Self::Ignored }
    }
}

pub trait Overlay {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow;

    /// `area` is the screen between the bars, or the docked rows.
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, app: &App);

    /// For the hint line: actions, and the keys of their short labels.
    fn hints(&self) -> Vec<(Action, &'static str)>;

    fn places(&self) -> Places {
        keymap::DIALOG
    }

    /// Rows that it takes at the bottom of the screen, leaving the note in full view.
    fn docked_rows(&self) -> u16 {
        0
    }

    /// Its last chance to keep what was typed, however it ends.
    fn close(&mut self, _: &mut App) {}

    /// Does what is due, and says when something next will be.
    fn tick(&mut self, _: Instant, _: &mut App) -> Option<Instant> {
        None
    }

    fn selected(&self) -> Option<Raw> {
        None
    }

    fn scroll(&mut self, _rows: isize) {}

    /// A press on a part of it that is no row, or a drag from there, and the action that this amounts to.
    fn point(&mut self, _at: Position, _dragged: bool) -> Option<Action> {
        None
    }

    /// A click on one of its rows, and the action that this amounts to.
    fn click(&mut self, _row: usize) -> Option<Action> {
        None
    }
}
