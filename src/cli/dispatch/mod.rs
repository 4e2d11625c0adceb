//! `dispatch`, and the commands for tasks and schedules.

mod schedule;
mod task;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use super::Out;
use crate::error::Result;
use crate::ops::dispatch::{Order, TaskRow};
use crate::ops::{Notebook, Origin};
use crate::schedule::Setup;
use crate::secret::Masked;
use crate::{error, outbound, t};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Send a note to a DSH session as a task, and print the dispatch's id
    Dispatch(Dispatch),
    /// Show waiting, running and returned work
    #[command(visible_alias = "tasks", args_conflicts_with_subcommands = true)]
    Task {
        /// Those that are done too
        #[arg(long)]
        all: bool,
        #[command(subcommand)]
        command: Option<task::Command>,
    },
    /// Dispatch a note, or be reminded of it, at set times
    Schedule {
        #[command(subcommand)]
        command: Option<schedule::Command>,
    },
}

#[derive(Args)]
pub struct Dispatch {
    /// An id, a unique id prefix or an exact title
    note: String,
    #[command(flatten)]
    to: To,
    /// Leave it for the session's next activity instead of waking the session
    #[arg(long, requires = "session")]
    later: bool,
    /// Run it in a DSH of its own, even if one is running
    #[arg(long, conflicts_with = "session")]
    headless: bool,
    /// Print the message and send nothing
    #[arg(long)]
    preview: bool,
    /// Wait for the receipt and print the agent's last reply; exits with 1 unless it finished
    #[arg(long, conflicts_with = "preview")]
    wait: bool,
}

// Where work goes.
#[derive(Args)]
pub struct To {
    /// To this session: an id, the start of one, or a title
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// To a new session
    #[arg(long, conflicts_with = "session")]
    new: bool,
    /// Something to tell the agent besides the note
    #[arg(long, short = 'm', value_name = "TEXT", allow_hyphen_values = true)]
    instruction: Option<String>,
    /// Where a new session works [default: where the note was made]
    #[arg(long, value_name = "DIR", conflicts_with = "session")]
    cwd: Option<PathBuf>,
    /// A new session's model, as PROVIDER/MODEL or with --provider
    #[arg(long, conflicts_with = "session")]
    model: Option<String>,
    /// The model's provider
    #[arg(long, requires = "model")]
    provider: Option<String>,
    /// A new session's permissions
    #[arg(long, value_parser = Setup::PRESETS, conflicts_with = "session")]
    preset: Option<String>,
}

impl To {
    fn setup(&self) -> Setup {
        let text = |value: &Option<String>| value.clone().unwrap_or_default();
        let cwd =
            self.cwd.as_ref().map(|dir| dir.to_string_lossy().into_owned()).unwrap_or_default();
        Setup { cwd, preset: text(&self.preset), ..Setup::default() }
            .with_model(&text(&self.provider), &text(&self.model))
    }

    fn wants_new(&self) -> bool {
        self.new || self.setup() != Setup::default()
    }
}

outbound! {
    struct Preview { message: Masked, about: Masked, trimmed: Vec<Masked> }
    struct OneTask { task: TaskRow }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Dispatch(wanted) => dispatch(wanted, notes, out),
        Command::Task { all, command } => {
            task::run(command.unwrap_or(task::Command::List { all }), notes, out)
        }
        Command::Schedule { command } => {
            schedule::run(command.unwrap_or(schedule::Command::List), notes, out)
        }
    }
}

fn dispatch(wanted: Dispatch, notes: &Notebook, out: &Out) -> Result<()> {
    let (note, here) = (notes.resolve_live(&wanted.note)?, Origin::here()?);
    let guessed = wanted.to.session.is_none() && !wanted.to.wants_new() && !wanted.headless;
    let followed = if guessed { notes.followed_session(&here.dir)? } else { None };
    let order = Order {
        setup: wanted.to.setup(),
        session: wanted.to.session.or(followed.map(|session| session.session_id.to_string())),
        later: wanted.later,
        headless: wanted.headless,
        instruction: wanted.to.instruction.unwrap_or_default(),
    };
    let outgoing = notes.draft_dispatch(&note, &order, &here.project())?;
    let message = outgoing.message.clone();
    if wanted.preview && out.json {
        return out.value(&Preview {
            message: message.text,
            about: outgoing.about,
            trimmed: message.trimmed,
        });
    }
    // A message cannot be taken back, so someone who is there to look sees it first.
    let asks = !wanted.preview
        && !out.yes
        && !notes.is_agent()
        && std::io::IsTerminal::is_terminal(&std::io::stdin());
    if wanted.preview {
        out.document(&message.text)?;
    } else if asks {
        out.say(&message.text.map(|text| format!("{text}\n")));
    }
    message.trimmed.iter().chain([&outgoing.about]).for_each(|line| out.say(line));
    if wanted.preview {
        return Ok(());
    }
    if asks && !out.confirm(&t!("dispatch-confirm")) {
        return Err(error!(NotSent));
    }
    let mut task = notes.dispatch(&outgoing)?;
    while wanted.wait && task.is_open() {
        std::thread::sleep(Duration::from_millis(500));
        task = notes.task_of(&task.note, &task.id)?;
    }
    if task.went_wrong() {
        return Err(error!(
            DispatchFailed,
            state = task.state_label(),
            cause = task.detail,
            task = task.short
        ));
    }
    if out.json {
        return out.value(&OneTask { task });
    }
    out.say(&if wanted.wait { task.summary() } else { t!("dispatch-follow", task = task.short) });
    out.line(&if wanted.wait { task.reply.unwrap_or_default() } else { task.id })
}
