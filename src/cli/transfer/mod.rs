//! Commands for import, export and sync.

mod export;
mod import;
mod sync;

use indicatif::{ProgressBar, ProgressStyle};

use super::Out;
use crate::error::Result;
use crate::ops::transfer::{Cause, Summary, Watcher};
use crate::ops::{Notebook, Progress};
use crate::secret::{Masked, Outbound};
use crate::t;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Bring in an export, a Markdown folder or file, another plugin's notes, or rule files
    Import(import::Import),
    /// Write notes out, with secrets masked
    Export(export::Export),
    /// Keep machines in step through your own git remote
    Sync(sync::Sync),
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Import(import) => import::run(import, notes, out),
        Command::Export(export) => export::run(export, notes, out),
        Command::Sync(sync) => sync::run(sync, notes, out),
    }
}

/// Runs long work under a progress bar, if stderr is a terminal.
fn watched<T>(work: impl FnOnce(Watcher<'_>) -> T) -> T {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}%").expect("valid template");
    let bar = ProgressBar::no_length().with_style(style);
    let done = work(&|step, Progress { done, total }| {
        // Git may be about to ask for a password, on a line of its own.
        if total == 0 {
            bar.println(&*t!(step));
        } else if total > 200 {
            bar.set_message(t!(step).to_string());
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    });
    bar.finish_and_clear();
    done
}

fn lines(summary: &Summary) -> Vec<Masked> {
    let mut lines = summary.lines.clone();
    for section in &summary.sections {
        lines.extend([Masked::default(), section.title.clone()]);
        for row in &section.rows {
            let parts = [&row.id, &Some(row.title.clone()), &row.detail];
            let row = Masked::join(parts.into_iter().flatten(), "  ");
            lines.push(row.map(|row| format!("  {}", row.replace('\n', " "))));
        }
    }
    lines
}

fn show(report: &impl Outbound, summary: &Summary, out: &Out) -> Result<()> {
    if out.json { out.value(report) } else { out.line(&Masked::join(&lines(summary), "\n")) }
}

fn undo(cause: Cause, notes: &Notebook, out: &Out) -> Result<()> {
    let report = watched(|watcher| notes.undo_transfer(cause, None, watcher))?;
    show(&report, &report.summary(), out)
}
