//! `schedule`.

use std::time::Duration;

use chrono::{Local, Utc};
use clap::{ArgGroup, Args, Subcommand};

use super::To;
use crate::cli::Out;
use crate::error::Result;
use crate::note::Document;
use crate::ops::dispatch::ScheduleRow;
use crate::ops::{Changed, Notebook};
use crate::schedule::{Declaration, Rule, Schedule, Target, words};
use crate::secret::{Masked, scrub};
use crate::{error, outbound, t};

/// How long a new schedule can go unnoticed by `schedule run`.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List schedules with their next firing, in local time (the default)
    List,
    /// Set or change a note's schedule
    #[command(visible_alias = "add")]
    Set(Box<Set>),
    /// Stop a schedule from firing
    Pause(One),
    /// Let it fire again, counting from now, on this machine
    Resume(One),
    /// Take a note's schedule away
    Clear(One),
    /// Let it fire although the note's session has been deleted
    RunAnyway(One),
    /// Put away a reminder that has fired
    Dismiss(One),
    /// Fire schedules as they fall due, until stopped
    Run {
        /// Fire what is due now and exit, as for cron
        #[arg(long)]
        once: bool,
    },
}

#[derive(Args)]
pub struct One {
    /// An id, a unique id prefix or an exact title
    note: String,
}

#[derive(Args)]
#[command(group(ArgGroup::new("time").args(["at", "every"])))]
pub struct Set {
    /// An id, a unique id prefix or an exact title
    note: String,
    /// Once, in local time: 2027-03-01T09:00, "tomorrow 9:00", "mon 9:00", 18:30, "in 5h"
    #[arg(long, value_name = "TIME")]
    at: Option<String>,
    /// Repeatedly, at least 5 minutes apart: 30m, 2h, 1d, 1w
    #[arg(long, value_name = "INTERVAL")]
    every: Option<String>,
    /// At this local time; needs whole days
    #[arg(long, value_name = "HH:MM", requires = "every", conflicts_with = "at")]
    anchor: Option<String>,
    /// On this weekday, 0 (Sunday) to 6 or a name; needs --every 1w and --anchor
    #[arg(long, value_name = "DAY", requires = "anchor")]
    dow: Option<String>,
    #[command(flatten)]
    to: To,
    /// Only remind me, and send nothing
    #[arg(long, conflicts_with_all = ["session", "new", "instruction", "cwd", "model", "preset"])]
    remind: bool,
}

outbound! {
    struct Schedules { count: usize, schedules: Vec<ScheduleRow>, plugin_owns_schedules: bool }
    struct OneSchedule { schedule: Option<ScheduleRow> }
    struct Event { at: Masked, message: Masked }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    let change = |one: One, change: fn(&Notebook, &str) -> Result<Changed>| {
        change(notes, notes.resolve_live(&one.note)?.name())
    };
    let changed = match command {
        Command::List => return list(notes, out),
        Command::Run { once } => return keep(notes, once, out),
        Command::Set(set) => {
            let note = notes.resolve_live(&set.note)?;
            notes.set_schedule(note.name(), Some(declaration(*set, &note)?))?
        }
        Command::Pause(one) => change(one, Notebook::pause_schedule)?,
        Command::Resume(one) => change(one, Notebook::resume_schedule)?,
        Command::Clear(one) => change(one, |notes, name| notes.set_schedule(name, None))?,
        Command::Dismiss(one) => change(one, Notebook::dismiss_reminder)?,
        Command::RunAnyway(one) => {
            let changed = change(one, Notebook::run_anyway)?;
            notes.tick(&notes.catalog()?).events.iter().for_each(|event| out.say(event));
            Changed { note: notes.read(changed.note.name())?, ..changed }
        }
    };
    let schedule = notes.schedule_row(&changed.note);
    if out.json {
        return out.value(&OneSchedule { schedule });
    }
    let Some(schedule) = schedule else {
        out.say(&t!("schedule-cleared"));
        return Ok(());
    };
    print(std::slice::from_ref(&schedule), out)?;
    if &*schedule.state == "waiting"
        && !notes.dsh_status().is_ok_and(|status| status.installed && status.problems.is_empty())
    {
        out.say(&t!("schedule-needs-runner"));
    }
    Ok(())
}

/// What is not given stays as it was.
fn declaration(set: Set, note: &Document) -> Result<Declaration> {
    let old = Schedule::of(note).and_then(|schedule| schedule.declaration().ok());
    let rule = match (&set.at, &set.every) {
        (Some(at), _) => words::once(at, &Local, Utc::now().timestamp_millis())?,
        (_, Some(every)) => Rule::every(
            words::interval(every)?,
            set.anchor.as_deref().map(words::anchor).transpose()?,
            set.dow.as_deref().map(words::weekday).transpose()?,
        )?,
        _ => {
            old.as_ref().ok_or_else(|| error!(BadArgument, cause = t!("schedule-needs-time")))?.rule
        }
    };
    let named = match &set.to.session {
        Some(session) => Some(Target::Session(session.clone())),
        None if set.remind => Some(Target::Remind),
        None => set.to.wants_new().then_some(Target::New),
    };
    let (target, setup) = match (named, &old) {
        (Some(Target::New), Some(old)) => (Target::New, set.to.setup().or(&old.setup)),
        (Some(target), _) => (target, set.to.setup()),
        (None, Some(old)) => (old.target.clone(), old.setup.clone()),
        (None, None) => return Err(error!(NoTarget)),
    };
    // A new time is meant to fire; any other change leaves a paused schedule paused.
    let enabled =
        set.at.is_some() || set.every.is_some() || old.as_ref().is_none_or(|it| it.enabled);
    let instruction = set.to.instruction.or(old.map(|old| old.instruction)).unwrap_or_default();
    Ok(Declaration { setup, instruction, enabled, ..Declaration::new(rule, target) })
}

fn list(notes: &Notebook, out: &Out) -> Result<()> {
    let board = notes.board(&notes.catalog()?, true);
    let (schedules, plugin_owns_schedules) = (board.schedules, board.plugin_owns_schedules);
    if out.json {
        return out.value(&Schedules { count: schedules.len(), schedules, plugin_owns_schedules });
    }
    if schedules.is_empty() {
        out.say(&t!("schedule-none-cli"));
    }
    print(&schedules, out)
}

pub fn print(schedules: &[ScheduleRow], out: &Out) -> Result<()> {
    for row in schedules {
        out.line(&Masked::join([&row.note, &row.title], "  "))?;
        let advice = match &*row.state {
            _ if row.reminding => Some(t!("schedule-dismiss-cli", id = row.note)),
            "asking" => Some(t!("schedule-asks", id = row.note)),
            "elsewhere" => Some(t!("schedule-elsewhere-cli", id = row.note)),
            _ => None,
        };
        for line in [row.summary()].iter().chain(&row.error).chain(&advice) {
            out.line(&line.map(|line| format!("  {line}")))?;
        }
    }
    if schedules.iter().any(|row| &*row.state == "plugin") {
        out.say(&t!("schedule-plugin-owns"));
    }
    Ok(())
}

/// Prints each firing, and each obstacle when it first appears.
fn keep(notes: &Notebook, once: bool, out: &Out) -> Result<()> {
    // An agent's sandbox may hide the running DSH, and work would start beside it.
    if notes.is_agent() {
        return Err(error!(UserOnly));
    }
    if !once {
        out.say(&t!("schedule-running"));
    }
    let mut known = Vec::new();
    loop {
        let tick = notes.tick(&notes.catalog()?);
        for message in &tick.events {
            let event = Event { at: scrub(Local::now().format("%F %T")), message: message.clone() };
            if out.json {
                out.value(&event)
            } else {
                out.line(&Masked::join([&event.at, message], "  "))
            }?;
        }
        out.flush()?;
        tick.obstacles
            .iter()
            .filter(|obstacle| !known.contains(*obstacle))
            .for_each(|obstacle| out.say(obstacle));
        let pause = tick.pause(LONGEST_PAUSE);
        if once && !pause.is_zero() {
            return Ok(());
        }
        known = tick.obstacles;
        std::thread::sleep(pause);
    }
}
