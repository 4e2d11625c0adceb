//! The commands. Each parses its input, calls an operation and presents the result.

mod args;
mod assets;
mod dispatch;
mod dsh;
mod history;
mod index;
mod injections;
mod links;
mod list;
mod meaning;
mod memory;
mod model;
mod notes;
mod organise;
mod out;
mod payload;
mod plan;
mod sessions;
mod settings;
mod shell;
mod transfer;
mod usage;
mod visual;

use std::process::ExitCode;

pub use args::{Cli, Command};
pub use out::Out;
pub use settings::{config, doctor, keys};
pub use shell::complete;

use crate::error::{Error, Result};
use crate::ops::Notebook;
use crate::secret::Masked;
use crate::{outbound, t};

outbound! {
    struct Failure {
        error: Masked,
        code: Masked,
    }
}

/// Runs any command but those that are, or need, another front end; `main` starts those.
pub fn run(command: Command, notes: Notebook, out: &Out) -> Result<ExitCode> {
    match command {
        Command::Add { text, fields } => notes::add(&notes, text, fields, out)?,
        Command::Capture { text, quote: true, new, quoting } => {
            sessions::capture_quote(&notes, text, new, quoting, out)?
        }
        Command::Capture { text, new, .. } => notes::capture(&notes, text, false, new, out)?,
        Command::List(listing) => list::run(&notes, "", listing, out)?,
        Command::Search { query, passages: true, budget, listing } => {
            list::passages(&notes, &query.join(" "), listing, budget.get(), out)?
        }
        Command::Search { query, listing, .. } => {
            list::run(&notes, &query.join(" "), listing, out)?
        }
        Command::Show { note, reveal } => notes::show(&notes, &note, reveal, out)?,
        Command::Path { note } => notes::path(&notes, &note, out)?,
        Command::Edit(edit) => notes::edit(&notes, edit, out)?,
        Command::Set(set) => notes::set(&notes, set, out)?,
        Command::Rm { notes: wanted } => notes::trash(&notes, &wanted, true, out)?,
        Command::Restore { notes: wanted } => notes::trash(&notes, &wanted, false, out)?,
        Command::History(wanted) => history::history(&notes, wanted, out)?,
        Command::Links { note } => links::links(&notes, &note, out)?,
        Command::Inject(inject) => payload::inject(&notes, inject, out)?,
        Command::Payload(wanted) => {
            return payload::run(notes, wanted, out).map(|()| ExitCode::SUCCESS);
        }
        Command::Injections(wanted) => injections::run(&notes, wanted, out)?,
        Command::Mention { notes: wanted } => payload::mention(&notes, &wanted, out)?,
        Command::Memory { command } => memory::run(command, &notes, out)?,
        Command::Assets { command } => {
            assets::run(command.unwrap_or(assets::Command::List), &notes, out)?
        }
        Command::Index { command } => {
            index::run(command.unwrap_or(index::Command::Status), &notes, out)?
        }
        Command::Plan { command } => {
            plan::run(command.unwrap_or(plan::Command::List { all: false }), &notes, out)?
        }
        Command::Audit => plan::audit(&notes, out)?,
        Command::Dsh { command } => {
            return dsh::run(command.unwrap_or(dsh::Command::Status), &notes, out);
        }
        Command::Sessions(command) => sessions::run(command, &notes, out)?,
        Command::Dispatch(command) => dispatch::run(command, &notes, out)?,
        Command::Organise(command) => organise::run(command, &notes, out)?,
        Command::Transfer(command) => transfer::run(command, &notes, out)?,
        Command::Model(command) => model::run(command, &notes, out)?,
        Command::Visual(command) => visual::run(command, &notes, out)?,
        Command::Completions { shell } => shell::completions(&shell, out)?,
        Command::Man { into } => shell::man(into.as_deref(), out)?,
        Command::Config { .. }
        | Command::Keys
        | Command::Doctor { .. }
        | Command::Tui { .. }
        | Command::Bridge { .. }
        | Command::Mcp => {
            unreachable!("main starts these")
        }
    }
    // The change is made, so a cache that cannot be tidied is worth a word but is no failure.
    if let Err(error) = notes.tidy_caches() {
        out.say(&error.message());
    }
    Ok(ExitCode::SUCCESS)
}

/// What commands that look at the whole store tell the user about it.
fn problems(notes: &Notebook, catalog: &crate::ops::Catalog) -> Vec<Masked> {
    let mut problems = notes.problems(catalog);
    problems.extend(notes.reverted().iter().map(|note| notes.reverted_warning(note)));
    problems
}

/// Tells of a failure on stderr, and with `--json` on stdout too.
pub fn fail(error: &Error, out: &Out) -> ExitCode {
    if out.json {
        let _ = out
            .value(&Failure { error: error.message(), code: Masked::literal(error.kind.code()) });
    }
    out.say(&t!("cli-error", message = error));
    ExitCode::FAILURE
}
