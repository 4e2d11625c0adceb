//! `plan` and `audit`.

use clap::Subcommand;

use super::Out;
use super::organise::with_progress;
use crate::error::Result;
use crate::i18n::label;
use crate::ops::{AuditRow, Notebook, PlanView};
use crate::secret::Masked;
use crate::{outbound, t, text};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Run a workflow, such as organise or translate, and print the id of each plan that it makes
    New(Box<super::model::New>),
    /// List the plans that wait for you (the default)
    List {
        /// Decided and expired ones too
        #[arg(long)]
        all: bool,
    },
    /// Print what a plan would change
    Show {
        /// A plan's id, or a unique start of it
        plan: String,
    },
    /// Apply a plan, once and whole
    Approve {
        /// A plan's id, or a unique start of it
        plan: String,
    },
    /// Turn a plan down
    Reject {
        /// A plan's id, or a unique start of it
        plan: String,
    },
    /// Take an applied plan back
    Undo {
        /// A plan's id, or a unique start of it
        plan: String,
    },
}

outbound! {
    struct Plans { count: usize, plans: Vec<PlanView> }
    struct OnePlan { plan: PlanView }
    struct Reveals { count: usize, reveals: Vec<AuditRow> }
}

fn headline(plan: &PlanView) -> Masked {
    Masked::join([&plan.id, &label("plan-state", &plan.state), &plan.summary], "\t")
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    let with_diff = matches!(command, Command::Show { .. });
    let applies = matches!(command, Command::Approve { .. } | Command::Undo { .. });
    let plan = match command {
        Command::New(new) => return new.run(false, notes, out),
        Command::List { all } => return list(notes.plans(all), out),
        Command::Show { plan } => notes.plan(&plan),
        Command::Approve { plan } => with_progress(notes, |_| notes.approve(&plan)),
        Command::Reject { plan } => notes.reject(&plan),
        Command::Undo { plan } => with_progress(notes, |_| notes.undo_plan(&plan)),
    }?;
    if applies {
        let saved = Vec::from_iter(plan.files.iter().filter_map(|file| notes.read(&file.id).ok()));
        notes.budget_warnings(&saved).iter().for_each(|warning| out.say(warning));
    }
    if out.json {
        return out.value(&OnePlan { plan });
    }
    out.line(&headline(&plan))?;
    plan.notes_for_review().iter().filter(|_| with_diff).try_for_each(|line| out.line(line))?;
    for file in plan.files.iter().filter(|_| with_diff) {
        out.line(&Masked::join(
            [&Masked::literal("\n#"), &file.id, &file.title.map(text::one_line)],
            " ",
        ))?;
        file.diff
            .iter()
            .try_for_each(|line| out.line(&Masked::join([&line.sign, &line.text], "")))?;
    }
    Ok(())
}

fn list(plans: Vec<PlanView>, out: &Out) -> Result<()> {
    if out.json {
        return out.value(&Plans { count: plans.len(), plans });
    }
    if plans.is_empty() {
        out.say(&t!("no-plans"));
    }
    plans.iter().try_for_each(|plan| out.line(&headline(plan)))
}

pub fn audit(notes: &Notebook, out: &Out) -> Result<()> {
    let reveals = notes.audit()?;
    if out.json {
        return out.value(&Reveals { count: reveals.len(), reveals });
    }
    if reveals.is_empty() {
        out.say(&t!("no-reveals"));
    }
    reveals.iter().try_for_each(|row| {
        let who = row.session.clone().unwrap_or_else(|| t!("revealed-to-you"));
        out.line(&Masked::join([&row.at, &who, &row.note, &row.title.map(text::one_line)], "\t"))
    })
}
