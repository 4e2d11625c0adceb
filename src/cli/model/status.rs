//! `model`.

use crate::cli::Out;
use crate::error::Result;
use crate::ops::Notebook;
use crate::ops::model::UsageRow;
use crate::secret::{Masked, scrub};
use crate::{error, outbound, t};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Say which model would be asked, without calling it (the default)
    Status,
    /// Ask the model for one word, to see that it answers
    Test,
    /// List the tokens used, by month and workflow
    Usage,
    /// Do the chore on standard input, for a command that has ended
    #[command(hide = true)]
    Chore,
}

outbound! {
    struct Usage { count: usize, usage: Vec<UsageRow> }
    struct Tested { reply: Masked }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Status if out.json => out.value(&notes.model_status()),
        Command::Status => {
            let status = notes.model_status();
            [status.summary].iter().chain(&status.helper_failure).try_for_each(|it| out.line(it))
        }
        Command::Chore => {
            let chore = serde_json::from_reader(std::io::stdin());
            notes.do_chore(&chore.map_err(|cause| error!(BadOption, cause = cause))?).map(drop)
        }
        Command::Test if out.json => out.value(&Tested { reply: notes.test_model()? }),
        Command::Test => {
            let reply = notes.test_model()?;
            out.line(&notes.model_status().summary)?;
            out.line(&t!("model-answers", reply = reply))
        }
        Command::Usage => usage(notes, out),
    }
}

fn usage(notes: &Notebook, out: &Out) -> Result<()> {
    let usage = notes.model_usage()?;
    notes.usage_reminder().iter().for_each(|reminder| out.say(reminder));
    if out.json {
        return out.value(&Usage { count: usage.len(), usage });
    }
    if usage.is_empty() {
        out.say(&t!("no-usage"));
    }
    let line = |row: &UsageRow| scrub(format!("{}\t{}\t{}", row.month, row.workflow, row.cost()));
    usage.iter().try_for_each(|row| out.line(&line(row)))
}
