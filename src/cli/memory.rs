//! `memory`: the agent's work log.

use super::Out;
use super::payload::Reach;
use crate::error::Result;
use crate::ops::Notebook;
use crate::secret::{Masked, scrub};
use crate::{t, text};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Ask agents to keep a work log, by injecting a guide that you can edit
    On(Reach),
    /// Stop asking; the logs stay
    Off,
    /// Show whether agents are asked, and how many logs there are (the default)
    Status,
    /// Record in ledger notes which of this week's logs cite which note
    Refresh,
}

pub fn run(command: Option<Command>, notes: &Notebook, out: &Out) -> Result<()> {
    match command.unwrap_or(Command::Status) {
        Command::On(reach) => {
            let guide = notes.start_memory(reach.scope(notes)?)?.note;
            notes.budget_warnings([&guide]).iter().for_each(|warning| out.say(warning));
        }
        Command::Off => _ = notes.stop_memory()?,
        Command::Status => {}
        Command::Refresh => return refresh(notes, out),
    }
    let memory = notes.memory(&notes.catalog()?);
    if out.json { out.value(&memory) } else { out.line(&memory.describe()) }
}

fn refresh(notes: &Notebook, out: &Out) -> Result<()> {
    let ledger = notes.refresh_ledger("manual")?;
    if out.json {
        return out.value(&ledger);
    }
    for cited in &ledger.cited {
        let title = cited.title.map(text::one_line);
        out.line(&Masked::join([&cited.id, &scrub(cited.count), &title], "\t"))?;
    }
    out.say(&ledger.describe());
    if !ledger.unlinked.is_empty() {
        out.say(&t!("ledger-unlinked", ids = Masked::join(&ledger.unlinked, ", ")));
    }
    Ok(())
}
