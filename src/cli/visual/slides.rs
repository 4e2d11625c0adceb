//! `slides …`

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::plan;
use crate::cli::Out;
use crate::error::Result;
use crate::ops::Notebook;
use crate::ops::visual::EXPORTS;
use crate::secret::{Masked, scrub};
use crate::workflow::Options;
use crate::{error, outbound, t};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Present a note on the whole terminal
    Present {
        /// An id, a unique id prefix or an exact title
        note: String,
    },
    /// Print a note as Slidev Markdown
    Show {
        /// An id, a unique id prefix or an exact title
        note: String,
    },
    /// Plan to keep a deck beside its note, or write it to --out
    Export {
        /// An id, a unique id prefix or an exact title
        note: String,
        /// What to write; by default what --out ends with, or md
        #[arg(long, visible_alias = "to", value_parser = EXPORTS)]
        format: Option<String>,
        /// A file outside the store, or a folder for png; --yes replaces what is there
        #[arg(long)]
        out: Option<PathBuf>,
    },
}

outbound! {
    struct Deck { count: usize, markdown: Masked }
    struct Files { count: usize, files: Vec<Masked> }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Present { .. } => unreachable!("main starts the app"),
        Command::Show { note } => {
            let (markdown, count) = notes.slidev(&notes.catalog()?, &notes.resolve_live(&note)?)?;
            if out.json { out.value(&Deck { count, markdown }) } else { out.document(&markdown) }
        }
        Command::Export { note, format, out: Some(path) } => {
            export(notes, &note, format, &path, out)
        }
        Command::Export { note, format, out: None } => {
            plan(notes, "slides", vec![note], Options { to: format, ..Options::default() }, out)
        }
    }
}

fn export(
    notes: &Notebook,
    wanted: &str,
    format: Option<String>,
    path: &Path,
    out: &Out,
) -> Result<()> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let named = EXPORTS.into_iter().find(|it| *it == ending);
    let format = match (format.as_deref(), named) {
        (Some(format), Some(named)) if format != named => {
            Err(error!(DeckEnding, path = path.display(), format = format))
        }
        (format, named) => format.or(named).ok_or_else(|| {
            error!(BadChoice, key = "--format", value = ending, choices = EXPORTS.join(", "))
        }),
    }?;
    let (note, stop) = (notes.resolve_live(wanted)?, crate::os::stop_flag());
    let spinner =
        indicatif::ProgressBar::new_spinner().with_message(t!("slides-exporting").to_string());
    spinner.enable_steady_tick(Duration::from_millis(120));
    let files = notes.export_deck(&note, format, path, out.yes, &|| stop.load(Ordering::Relaxed));
    spinner.finish_and_clear();
    let files: Vec<Masked> = files?.iter().map(|file| scrub(file.display())).collect();
    if out.json {
        out.value(&Files { count: files.len(), files })
    } else {
        files.iter().try_for_each(|file| out.line(file))
    }
}
