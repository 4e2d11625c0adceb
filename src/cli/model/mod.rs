//! Commands for the model, workflows, research and jobs.

mod job;
mod new;
mod status;

pub use new::New;
#[allow(unused_imports, reason = "for commands that start a workflow of their own")]
pub use new::run_workflow;

use super::Out;
use crate::error::Result;
use crate::ops::Notebook;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Follow, stop, resume and decide batches of workflow steps
    #[command(subcommand)]
    Job(job::Command),
    /// See which language model is used, and what it has cost
    #[command(subcommand)]
    Model(status::Command),
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Job(command) => job::run(command, notes, out),
        Command::Model(command) => status::run(command, notes, out),
    }
}
