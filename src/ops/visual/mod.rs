//! Operations on diagrams and slides. Those that write are workflows, and so make plans.

mod diagrams;
mod files;
mod mermaid;
mod slides;
mod status;

pub use diagrams::{FORMATS, MAP_FORMATS};
pub use files::{is_artifact, is_picture};
pub use mermaid::{DiagramView, Located};
pub use slides::EXPORTS;
pub use status::Capability;

use super::model::{Chosen, Steps, Workflow};
use crate::error;
use crate::error::Result;
use crate::workflow::Takes;

pub const WORKFLOWS: &[Workflow] = &[
    Workflow {
        name: "diagram",
        needs_model: false,
        takes: &[Takes::OneOf(&FORMATS), Takes::Instruction, Takes::Description],
        steps: Steps::Groups(diagrams::ready_to_make),
        run: diagrams::make,
    },
    Workflow {
        name: "link-map",
        needs_model: false,
        takes: &[Takes::OneOf(&MAP_FORMATS)],
        steps: Steps::EachNote,
        run: diagrams::map,
    },
    Workflow {
        name: "repair-diagrams",
        needs_model: false,
        takes: &[],
        steps: Steps::EachNote,
        run: mermaid::repair,
    },
    Workflow {
        name: "render-diagrams",
        needs_model: false,
        takes: &[],
        steps: Steps::Groups(diagrams::ready_to_render),
        run: diagrams::render,
    },
    Workflow {
        name: "slides",
        needs_model: false,
        takes: &[Takes::OneOf(&EXPORTS)],
        steps: Steps::Groups(slides::ready),
        run: slides::make,
    },
];

/// A step for each note. The workflows that end with this first make sure that they can run at
/// all, so that a missing program or a bad description leaves not even a job behind.
fn each_note(chosen: &Chosen<'_>, workflow: &str) -> Result<Vec<Vec<String>>> {
    let names = chosen.names.ok_or_else(|| error!(NoneChosen, workflow = workflow))?;
    Ok(names.iter().map(|name| vec![name.clone()]).collect())
}

impl super::Notebook {
    fn patience(&self) -> std::time::Duration {
        std::time::Duration::from_secs(self.config().program_seconds.unwrap_or(300))
    }
}
