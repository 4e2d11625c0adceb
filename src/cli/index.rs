//! `index`: the text index.

use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::Write;

use super::{Out, meaning};
use crate::error::Result;
use crate::ops::{IndexStatus, MeaningStatus, Notebook, Progress};
use crate::{outbound, t, text};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Say how much of the store is indexed (the default)
    Status,
    /// Index the notes that are new or changed
    Update {
        /// Run at low priority, and print progress as lines of two numbers
        #[arg(long, hide = true)]
        background: bool,
    },
    /// Throw the index away and build it again
    Rebuild,
    /// Turn search by meaning on or off
    #[command(subcommand)]
    Meaning(meaning::Command),
}

outbound! {
    struct Status {
        text: IndexStatus,
        meaning: MeaningStatus,
    }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Meaning(command) => return meaning::run(command, notes, out),
        Command::Status => {}
        Command::Update { background: true } => {
            crate::os::take_lowest_priority();
            // Whoever was reading may have left, and the build goes on without them.
            let report =
                |Progress { done, total }| _ = writeln!(std::io::stdout(), "{done} {total}");
            return notes.update_index(false, &report);
        }
        Command::Update { .. } => build(notes, false)?,
        Command::Rebuild => build(notes, true)?,
    }
    let status = notes.index_status()?;
    let meaning = notes.meaning_status(&notes.catalog()?)?;
    if out.json {
        return out.value(&Status { text: status, meaning });
    }
    let (size, path) = (text::byte_size(status.bytes), &status.path);
    out.line(&t!(
        "index-status",
        indexed = status.indexed,
        count = status.notes,
        size = size,
        path = path
    ))?;
    if meaning.on {
        out.line(&meaning::described(&meaning))?;
    }
    match status.problem {
        Some(problem) => out.line(&t!("index-unwritable", problem = problem)),
        None if status.building => out.line(&t!("index-building")),
        None if status.indexed < status.notes => out.line(&t!("index-partial")),
        None => Ok(()),
    }
}

fn build(notes: &Notebook, afresh: bool) -> Result<()> {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("valid template");
    let bar =
        ProgressBar::no_length().with_style(style).with_message(t!("index-indexing").to_string());
    let built = notes.update_index(afresh, &|Progress { done, total }| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    built?;
    if afresh {
        notes.discard_vectors()?;
    }
    meaning::embed(notes)
}
