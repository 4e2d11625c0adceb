//! Reads the arguments, starts one front end, and turns its outcome into an exit code.

use std::io;
use std::process::ExitCode;

use dsh_notes::cli::{self, Cli, Command, Out};
use dsh_notes::ops::{Config, Notebook, Places};
use dsh_notes::{agent, tui};

fn main() -> ExitCode {
    cli::complete();
    let args = Cli::read(|| {
        Places::from_env().map(|places| Config::load(&places)).unwrap_or_default().language()
    });
    let out = Out::new(args.json, args.yes);
    let open = move || {
        let notes = Notebook::open(Places::from_env()?, args.dir.clone())?;
        Ok(notes.indexed_by(std::env::current_exe().ok()))
    };
    let notes = open();
    let done = |()| ExitCode::SUCCESS;
    let outcome = match args.command.unwrap_or(Command::Tui { note: None, capture: false }) {
        Command::Bridge { verb } => {
            agent::bridge::serve(notes, &verb, io::stdin().lock(), io::stdout()).map(done)
        }
        Command::Mcp => notes.and_then(|_| agent::mcp::serve(open)).map(done),
        Command::Tui { capture: true, .. } => notes.and_then(tui::capture).map(done),
        Command::Tui { note, .. } => {
            notes.and_then(|notes| tui::run(notes, note.as_deref())).map(done)
        }
        Command::Config { command } => {
            notes.and_then(|notes| cli::config(command, &notes, tui::review, &out)).map(done)
        }
        Command::Keys => notes.and_then(|notes| cli::keys(tui::key_rows(&notes), &out)).map(done),
        Command::Doctor { keys } => notes.and_then(|notes| {
            let findings = if keys { tui::test_keys(&notes)? } else { notes.examine(tui::review) };
            cli::doctor(findings, &out)
        }),
        Command::Visual(ref command) if let Some(note) = command.presents() => {
            notes.and_then(|notes| tui::present(notes, note)).map(done)
        }
        command => notes.and_then(|notes| cli::run(command, notes, &out)),
    };
    let code = outcome.and_then(|code| out.flush().map(|()| code));
    code.unwrap_or_else(|error| cli::fail(&error, &out))
}
