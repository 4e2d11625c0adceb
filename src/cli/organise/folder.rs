//! `folder`.

use super::{Out, batch, require_yes, tell};
use crate::error::Result;
use crate::ops::organise::{Destination, FolderCount};
use crate::ops::{FolderRow, Notebook};
use crate::secret::{Masked, scrub};
use crate::{outbound, t, text};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List folders (the default)
    List,
    /// Create a folder and print its id
    Create {
        /// A name, or a path such as Work/Ops
        path: String,
    },
    /// Give a folder a new name
    Rename {
        #[command(flatten)]
        folder: One,
        /// The new name
        name: String,
    },
    /// Put a folder into another, at the top level, or beside another
    Move {
        #[command(flatten)]
        folder: One,
        #[command(flatten)]
        to: To,
    },
    /// Keep a folder and its notes out of the tree and the board
    Hide(One),
    /// Show a hidden or machine-made folder
    Unhide(One),
    /// Remove a folder and those inside it; their notes go to the trash
    Delete(One),
}

#[derive(clap::Args)]
pub struct One {
    /// A folder's name, path or id
    #[arg(value_name = "FOLDER")]
    which: String,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct To {
    /// Last inside this folder
    #[arg(long, value_name = "FOLDER")]
    into: Option<String>,
    /// Last at the top level
    #[arg(long)]
    top: bool,
    /// Just above this folder
    #[arg(long, value_name = "FOLDER")]
    before: Option<String>,
    /// Just below this folder
    #[arg(long, value_name = "FOLDER")]
    after: Option<String>,
}

outbound! {
    struct Folders { count: usize, folders: Vec<FolderCount> }
    struct Made { folder: FolderRow, plan: Option<Masked> }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::List => return list(notes, out),
        Command::Create { path } => {
            let (folder, done) = notes.new_folder(&path)?;
            if out.json {
                return out.value(&Made { folder, plan: done.plan });
            }
            if out.is_terminal() && done.plan.is_some() {
                tell(&done.message, done.plan.as_ref(), out);
            }
            return out.line(&folder.id);
        }
        Command::Rename { folder, name } => {
            batch(notes, out, || notes.rename_folder(&folder.which, &name))
        }
        Command::Move { folder, to } => {
            let to = (to.into.map(Destination::Inside))
                .or(to.before.map(Destination::Before))
                .or(to.after.map(Destination::After))
                .unwrap_or(Destination::Top);
            batch(notes, out, || notes.move_folder(&folder.which, &to))
        }
        Command::Hide(folder) => batch(notes, out, || notes.hide_folder(&folder.which, true)),
        Command::Unhide(folder) => batch(notes, out, || notes.hide_folder(&folder.which, false)),
        Command::Delete(folder) => {
            let removal = notes.folder_removal(&notes.catalog()?, &folder.which)?;
            if !removal.is_empty() {
                require_yes(&removal.describe("folder-delete-question"), out)?;
            }
            batch(notes, out, || notes.delete_folder(&folder.which))
        }
    }
    .map(drop)
}

/// A pipe gets the id and the path; a terminal also gets the count.
fn list(notes: &Notebook, out: &Out) -> Result<()> {
    let folders = notes.folder_counts(&notes.catalog()?)?;
    if out.json {
        return out.value(&Folders { count: folders.len(), folders });
    }
    if folders.is_empty() && out.is_terminal() {
        out.say(&t!("folders-none"));
    }
    folders.iter().try_for_each(|FolderCount { folder, notes, hidden }| {
        let path = folder.path.map(text::one_line);
        let hidden =
            if *hidden { format!("  ({})", t!("folder-is-hidden")) } else { String::new() };
        out.line(&match out.is_terminal() {
            true => scrub(format!("{:14} {notes:>6}  {path}{hidden}", &*folder.id)),
            false => Masked::join([&folder.id, &path], "\t"),
        })
    })
}
