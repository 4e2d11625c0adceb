//! `plan new`: starts a workflow and waits for its plans.

use crate::cli::Out;
use crate::error::Result;
use crate::ops::Notebook;
use crate::ops::model::{Options, Selection, workflows};
use crate::outbound;
use crate::secret::{Masked, scrub};

#[derive(clap::Args)]
pub struct New {
    /// What to do; leave it out to list the workflows
    workflow: Option<String>,
    /// Ids, unique id prefixes or exact titles
    #[arg(value_name = "NOTE")]
    notes: Vec<String>,
    /// Every note in this folder and the folders inside it; "" for the unfiled notes
    #[arg(long, value_name = "FOLDER")]
    folder: Option<String>,
    /// What the model should mind
    #[arg(long, short, value_name = "TEXT")]
    instruction: Option<String>,
    /// The language, period or format that the workflow offers
    #[arg(long, visible_alias = "by", value_name = "WHAT")]
    to: Option<String>,
    /// A question to answer; may be repeated
    #[arg(long, short, value_name = "TEXT")]
    question: Vec<String>,
    /// A page to research; may be repeated
    #[arg(long, value_name = "URL")]
    url: Vec<String>,
    /// What to draw, as JSON, in place of asking a model
    #[arg(long, value_name = "JSON")]
    description: Option<String>,
}

outbound! {
    struct Row { name: Masked, needs_model: bool, about: Masked }
    struct Rows { count: usize, workflows: Vec<Row> }
}

impl New {
    /// With `detached`, another process does the work and only the job's id is printed.
    pub fn run(self, detached: bool, notes: &Notebook, out: &Out) -> Result<()> {
        let Self { instruction, to, question: questions, url: urls, description, .. } = self;
        let Some(workflow) = self.workflow else { return list(out) };
        let selection = Selection { notes: self.notes, folder: self.folder };
        let options = Options { instruction, to, questions, urls, description };
        if !detached {
            return run_workflow(notes, &workflow, &selection, options, out);
        }
        let job = notes.detach_job(&notes.start_job(&workflow, &selection, options)?)?;
        if out.json { out.value(&super::job::One { job }) } else { out.line(&job.id) }
    }
}

/// Prints the id of each plan.
pub fn run_workflow(
    notes: &Notebook,
    workflow: &str,
    selection: &Selection,
    options: Options,
    out: &Out,
) -> Result<()> {
    super::job::follow(&notes.start_job(workflow, selection, options)?, notes, out)
}

fn list(out: &Out) -> Result<()> {
    let rows: Vec<Row> = workflows()
        .map(|it| Row { name: scrub(it.name), needs_model: it.needs_model, about: it.about() })
        .collect();
    if out.json {
        return out.value(&Rows { count: rows.len(), workflows: rows });
    }
    rows.iter().try_for_each(|row| out.line(&scrub(format!("{:<16}{}", row.name, row.about))))
}
