//! Commands for the model, workflows, research and jobs.

mod duplicates;
mod job;
mod new;
mod status;

pub use new::{New, run_workflow};

use super::Out;
use crate::error::Result;
use crate::ops::Notebook;
use crate::ops::model::Selection;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Follow, stop, resume and decide batches of workflow steps
    Job {
        #[command(subcommand)]
        command: Option<job::Command>,
    },
    /// See which language model is used, and what it has cost
    Model {
        #[command(subcommand)]
        command: Option<status::Command>,
    },
    /// List the groups of notes that say the same or nearly the same
    Duplicates {
        /// Only the groups that hold one of these notes
        #[arg(value_name = "NOTE")]
        notes: Vec<String>,
        /// Only the groups with a note in this folder
        #[arg(long, value_name = "FOLDER")]
        folder: Option<String>,
    },
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Job { command } => job::run(command.unwrap_or(job::Command::List), notes, out),
        Command::Model { command } => {
            status::run(command.unwrap_or(status::Command::Status), notes, out)
        }
        Command::Duplicates { notes: wanted, folder } => {
            duplicates::run(&Selection { notes: wanted, folder }, notes, out)
        }
    }
}
