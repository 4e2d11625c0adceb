//! Commands for folders, tags, the trash, the board and clean-up.

mod board;
mod folder;
mod tag;
mod tidy;

use indicatif::{ProgressBar, ProgressStyle};

use super::Out;
use crate::cli::usage::Named;
use crate::error::Result;
use crate::note::{COLORS, STATUSES};
use crate::ops::organise::Done;
use crate::ops::{Change, Notebook, Progress};
use crate::secret::Masked;
use crate::{error, t};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List, create, rename, move, hide or delete folders
    Folder {
        #[command(subcommand)]
        command: Option<folder::Command>,
    },
    /// List tags, put them on notes, or rename, merge or delete them everywhere
    Tag {
        #[command(subcommand)]
        command: Option<tag::Command>,
    },
    /// Move notes to a folder
    Mv {
        #[command(flatten)]
        notes: Notes,
        /// A folder's name, path or id; "" for unfiled
        #[arg(long, value_name = "FOLDER")]
        to: String,
    },
    /// Give notes a status
    Mark {
        /// The status
        #[arg(ignore_case = true, value_parser = Named("status", STATUSES.into()))]
        status: String,
        #[command(flatten)]
        notes: Notes,
    },
    /// Give notes a colour
    #[command(alias = "colour")]
    Color {
        /// The colour; plain means none
        #[arg(value_parser = Named("color", COLORS.into()))]
        color: String,
        #[command(flatten)]
        notes: Notes,
    },
    /// Keep notes out of the tree and the board; search still finds them
    Hide(Notes),
    /// Show hidden notes again
    Unhide(Notes),
    /// Copy notes and print the new ids; a copy is not injected or scheduled
    Duplicate(Notes),
    /// List the trash, with the start of each note
    Trash {
        /// Bring all of it back
        #[arg(long)]
        restore: bool,
    },
    /// Delete trashed notes for good, with their backups and history
    Purge(tidy::Purge),
    /// Merge notes into one; without any, each session's quick captures
    Archive(tidy::Archive),
    /// Propose what to tidy up, each with the command that does it
    Suggest(tidy::Suggest),
    /// Show notes as cards, or as one Markdown text
    Board(board::Board),
}

#[derive(clap::Args)]
pub struct Notes {
    /// Ids, unique id prefixes or exact titles
    #[arg(required = true)]
    notes: Vec<String>,
}

/// Runs `work` under a bar that follows its writes, and whatever else it reports.
pub fn with_progress<T>(notes: &Notebook, work: impl FnOnce(&(dyn Fn(Progress) + Sync)) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}").expect("valid template");
    let bar = ProgressBar::no_length().with_style(style);
    let shown = bar.clone();
    let report = move |Progress { done, total }| {
        // A bar for a few notes would only flash.
        if total > 200 {
            shown.update(|state| {
                state.set_len(total as u64);
                state.set_pos(done as u64);
            });
        }
    };
    notes.watch_writes(Some(Box::new(report.clone())));
    let outcome = work(&report);
    notes.watch_writes(None);
    bar.finish_and_clear();
    outcome
}

/// Says what was done, and how to take it back.
fn tell(message: &Masked, plan: Option<&Masked>, out: &Out) {
    out.say(
        &plan.map_or(message.clone(), |plan| t!("cli-batch-done", message = message, plan = plan)),
    );
}

fn batch(notes: &Notebook, out: &Out, work: impl FnOnce() -> Result<Done>) -> Result<Done> {
    let done = with_progress(notes, |_| work())?;
    if out.json {
        out.value(&done)?;
    } else {
        tell(&done.message, done.plan.as_ref(), out);
    }
    Ok(done)
}

fn change(notes: &Notebook, wanted: &[String], change: Change, out: &Out) -> Result<()> {
    batch(notes, out, || notes.change_notes(&notes.live_names(wanted)?, &change)).map(drop)
}

/// Without a yes it fails, so that a script cannot take the deed for done.
fn require_yes(question: &Masked, out: &Out) -> Result<()> {
    out.confirm(question).then_some(()).ok_or_else(|| error!(NotConfirmed, question = question))
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    let none = Change::default();
    let (wanted, wish) = match command {
        Command::Folder { command } => {
            return folder::run(command.unwrap_or(folder::Command::List), notes, out);
        }
        Command::Tag { command } => {
            return tag::run(command.unwrap_or(tag::Command::List), notes, out);
        }
        Command::Trash { restore } => return tidy::trash(restore, notes, out),
        Command::Purge(purge) => return tidy::purge(purge, notes, out),
        Command::Archive(archive) => return tidy::archive(archive, notes, out),
        Command::Suggest(suggest) => return tidy::suggest(suggest, notes, out),
        Command::Board(wanted) => return board::run(wanted, notes, out),
        Command::Duplicate(wanted) => {
            let done = batch(notes, out, || notes.duplicate(&notes.live_names(&wanted.notes)?))?;
            return done.ids.iter().filter(|_| !out.json).try_for_each(|id| out.line(id));
        }
        Command::Mv { notes, to } => (notes, Change { folder: Some(to), ..none }),
        Command::Mark { status, notes } => {
            (notes, Change { status: Some(status.to_lowercase()), ..none })
        }
        Command::Color { color, notes } => (notes, Change { color: Some(color), ..none }),
        Command::Hide(notes) => (notes, Change { hidden: Some(true), ..none }),
        Command::Unhide(notes) => (notes, Change { hidden: Some(false), ..none }),
    };
    change(notes, &wanted.notes, wish, out)
}
