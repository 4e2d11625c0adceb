//! `task`: the task view, and what can be done from it.

use clap::Subcommand;

use super::{OneTask, schedule};
use crate::cli::Out;
use crate::error::Result;
use crate::i18n::label;
use crate::ops::Notebook;
use crate::ops::dispatch::TaskRow;
use crate::schedule::brief::Part;
use crate::secret::{Masked, Raw};
use crate::{error, outbound, t, text};

/// How much of a reply a list shows.
const REPLY_CELLS: usize = 72;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List dispatches and schedules (the default)
    List {
        /// Those that are done too
        #[arg(long)]
        all: bool,
    },
    /// Print a dispatch with the agent's last reply
    Show {
        /// A dispatch's id, or a note for its latest dispatch
        task: String,
    },
    /// Mark a dispatch done; the todo stays as it is
    Done {
        /// A dispatch's id, or a note for its latest dispatch
        task: String,
    },
    /// Withdraw a dispatch that is not sent yet, or stop its turn
    Cancel {
        /// A dispatch's id, or a note for its latest dispatch
        task: String,
    },
    /// Print a note's run log
    Log {
        /// An id, a unique id prefix or an exact title
        note: String,
    },
    /// Print or set a todo's next step and done-when condition
    Brief {
        /// An id, a unique id prefix or an exact title
        note: String,
        /// What to do first; "" removes it
        #[arg(long, value_name = "TEXT")]
        next_step: Option<String>,
        /// When the todo counts as done; "" removes it
        #[arg(long, value_name = "TEXT")]
        done_when: Option<String>,
    },
}

outbound! {
    struct Brief { next_step: Option<Masked>, done_when: Option<Masked> }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    let find = |wanted: &str| notes.task(&notes.catalog()?, wanted);
    match command {
        Command::List { all } => list(notes, all, out),
        Command::Show { task } => {
            let task = find(&task)?;
            if out.json {
                return out.value(&OneTask { task });
            }
            heading(&task, out)?;
            task.details()
                .iter()
                .try_for_each(|paragraph| out.line(&paragraph.map(|text| format!("\n{text}"))))
        }
        Command::Done { task } => {
            tell(notes.mark_done(&find(&task)?)?, t!("task-marked-done"), out)
        }
        Command::Cancel { task } => {
            let task = find(&task)?;
            notes.cancel_dispatch(&task)?;
            tell(notes.task_of(&task.note, &task.id)?, t!("task-cancelled"), out)
        }
        Command::Log { note } => {
            let note = notes.resolve(&note, false)?;
            let log = notes.run_log(&note).ok_or_else(|| error!(NoRunLog, note = note.name()))?;
            if out.json { out.value(&notes.show(&log)) } else { out.document(&log.masked_body()) }
        }
        Command::Brief { note, next_step, done_when } => {
            let mut note = notes.resolve_live(&note)?;
            let given = [(Part::NextStep, next_step), (Part::DoneWhen, done_when)];
            let given: Vec<_> = given
                .into_iter()
                .filter_map(|(part, text)| Some((part, Raw::from(text?))))
                .collect();
            if !given.is_empty() {
                note = notes.set_brief(note.name(), &given)?;
            }
            let brief = Brief {
                next_step: Part::NextStep.get(&note),
                done_when: Part::DoneWhen.get(&note),
            };
            if out.json {
                return out.value(&brief);
            }
            if given.is_empty() && brief.next_step.is_none() && brief.done_when.is_none() {
                out.say(&t!("task-no-brief"));
            }
            let lines = [
                brief.next_step.map(|text| t!("task-next-step", text = text)),
                brief.done_when.map(|text| t!("task-done-when", text = text)),
            ];
            lines.iter().flatten().try_for_each(|line| out.line(line))
        }
    }
}

fn tell(task: TaskRow, message: Masked, out: &Out) -> Result<()> {
    out.say(&message);
    if out.json { out.value(&OneTask { task }) } else { Ok(()) }
}

fn heading(task: &TaskRow, out: &Out) -> Result<()> {
    out.line(&Masked::join([&task.short, &task.title], "  "))?;
    out.line(&task.summary().map(|summary| format!("  {summary}")))
}

fn list(notes: &Notebook, all: bool, out: &Out) -> Result<()> {
    let board = notes.board(&notes.catalog()?, all);
    if out.json {
        return out.value(&board);
    }
    if board.tasks.is_empty() && board.schedules.is_empty() {
        out.say(&t!("task-none-cli"));
    }
    for group in TaskRow::GROUPS {
        for (place, task) in board.tasks.iter().filter(|task| *task.group == *group).enumerate() {
            if place == 0 {
                out.line(&label("task-group", group).map(|name| format!("# {name}")))?;
            }
            heading(task, out)?;
            for said in
                [&task.detail].into_iter().chain(&task.reply).filter(|said| !said.is_empty())
            {
                out.line(
                    &said.map(|said| {
                        format!("  {}", text::clip(&text::one_line(said), REPLY_CELLS))
                    }),
                )?;
            }
        }
    }
    if !board.schedules.is_empty() {
        out.line(&t!("task-group-schedules").map(|name| format!("# {name}")))?;
    }
    schedule::print(&board.schedules, out)
}
