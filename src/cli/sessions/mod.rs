//! Commands for sessions, quotes and the status note.

use super::Out;
use crate::error::Result;
use crate::ops::Notebook;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List DSH sessions, most recent first
    Sessions,
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Sessions => super::dsh::sessions(notes, out),
    }
}
