//! The app's side of diagrams and slides.

mod commands;
mod drawings;
mod show;
mod viewer;

use std::time::Instant;

pub use drawings::Drawings;
use ratatui::layout::Rect;
use ratatui::widgets::{Clear, Widget};

use super::action::Action;
use super::app::App;
use super::draw::{Canvas, take_last_rows};
use super::mouse::Target;
use crate::error::Result;
use crate::ops::Notebook;
use crate::t;

#[derive(Default)]
pub struct State {
    /// The app was started for one presentation, and ends with it.
    only_presents: bool,
}

/// Runs the app as a presentation of one note.
pub fn present(notes: Notebook, note: &str) -> Result<()> {
    let deck = notes.deck(&notes.resolve_live(note)?)?;
    super::session(notes.for_user(), Some(note), |app, terminal, events| {
        app.visual.only_presents = true;
        app.push(show::Show::new(deck));
        super::event_loop(app, terminal, events)
    })
}

/// Clears everything but the hint line, and returns that area.
fn whole_screen(canvas: &mut Canvas<'_>) -> Rect {
    let mut area = canvas.buffer.area;
    let hints = usize::from(area.height >= 4);
    take_last_rows(&mut area, hints);
    Clear.render(area, canvas.buffer);
    canvas.fill(area, canvas.theme.text);
    canvas.target(area, Target::Overlay);
    area
}

impl App {
    /// False if the action is not one of these.
    pub fn perform_visual(&mut self, action: Action) -> bool {
        let perform: fn(&mut Self) = match action {
            Action::DiagramStatus => {
                self.show_capabilities();
                return true;
            }
            Action::ViewDiagram => Self::view_diagram,
            Action::Present => Self::start_show,
            Action::MakeDiagram => Self::make_diagram,
            Action::MapLinks => Self::map_links,
            Action::ExportSlides => Self::export_slides,
            Action::RepairDiagrams => |app| app.work_on_note("repair-diagrams", Default::default()),
            Action::RenderDiagrams => |app| app.work_on_note("render-diagrams", Default::default()),
            _ => return false,
        };
        if self.open.is_some() {
            perform(self)
        } else {
            self.say(t!("no-note"))
        }
        true
    }

    pub fn tick_visual(&mut self, _: Instant, _changed: bool) -> Option<Instant> {
        None
    }
}
