//! Commands for diagrams and slides.

mod diagram;
mod slides;

use super::Out;
use crate::error::Result;
use crate::ops::Notebook;
use crate::ops::model::Selection;
use crate::workflow::Options;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Draw, check, repair and make diagrams
    #[command(subcommand)]
    Diagram(diagram::Command),
    /// Present a note as slides, or export them
    #[command(subcommand)]
    Slides(slides::Command),
}

impl Command {
    /// The note to present, which is for the app to do.
    pub fn presents(&self) -> Option<&str> {
        match self {
            Self::Slides(slides::Command::Present { note }) => Some(note),
            _ => None,
        }
    }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Diagram(command) => diagram::run(command, notes, out),
        Command::Slides(command) => slides::run(command, notes, out),
    }
}

fn plan(
    notes: &Notebook,
    workflow: &str,
    wanted: Vec<String>,
    options: Options,
    out: &Out,
) -> Result<()> {
    let selection = Selection { notes: wanted, folder: None };
    super::model::run_workflow(notes, workflow, &selection, options, out)
}
