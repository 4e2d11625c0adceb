//! Commands for the model, workflows, research and jobs.

use super::Out;
use crate::error::Result;
use crate::ops::Notebook;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _: &Notebook, _: &Out) -> Result<()> {
    match command {}
}
