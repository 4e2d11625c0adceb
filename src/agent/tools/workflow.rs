//! `note_workflow`.

use std::time::Duration;

use super::args::{Args, Type, listed};
use super::{Reply, Tool, page};
use crate::error::Result;
use crate::ops::model::{JobView, Options, Selection, workflows};
use crate::ops::{Notebook, Origin};
use crate::secret::{Masked, WrittenJson, scrub};
use crate::{outbound, t};

/// The bridge gives a call ten seconds.
const PATIENCE: Duration = Duration::from_secs(4);
const MOST_JOBS: usize = 20;
const STEP_BYTES: usize = 30_000;

pub const TOOL: Tool = Tool {
    name: "note_workflow",
    description: "Run a chore on notes (organise, title, links, translate, duplicates, research, diagram…) as a background job. It only makes plans for the user to approve. With no arguments, lists workflows and jobs.",
    read_only: false,
    parameters: &[
        listed("workflow", Type::Text, "Starts a job"),
        listed("notes", Type::Texts, "Ids or exact titles"),
        listed("folder", Type::Text, ""),
        listed("instruction", Type::Text, ""),
        listed("to", Type::Text, "Language, period or format"),
        listed("questions", Type::Texts, ""),
        listed("urls", Type::Texts, ""),
        listed("description", Type::Text, "A diagram as JSON"),
        listed("job", Type::Text, "Id of a job to look at"),
        listed("action", Type::Word(&["status", "cancel", "resume"]), ""),
        listed("offset", Type::Count, ""),
    ],
    required: &[],
    run,
};

outbound! {
    struct Offer { name: Masked, about: Masked, takes: Vec<Masked> }
    struct Overview { workflows: Vec<Offer>, model: Masked, jobs: Vec<JobView> }
    struct Status {
        message: Masked,
        job: JobView,
        steps: Vec<WrittenJson>,
        #[serde(skip_serializing_if = "Option::is_none")]
        next_offset: Option<usize>,
    }
}

fn run(notes: &Notebook, _: &Origin, args: &Args<'_>) -> Result<Reply> {
    let id = match (args.filled("job"), args.filled("workflow")) {
        (Some(id), _) => match args.filled("action") {
            Some("cancel") => notes.cancel_job(id)?.id,
            Some("resume") => notes.detach_job(id)?.id,
            _ => scrub(id),
        },
        (None, Some(workflow)) => notes.detach_job(&start(workflow, notes, args)?)?.id,
        (None, None) => return Ok(Reply::of(&overview(notes))),
    };
    let mut job = notes.wait_for_job(&id, PATIENCE)?;
    let message = match &*job.state {
        "running" => t!("agent-job-running", job = job.id),
        "done" if job.waiting().next().is_some() => t!("agent-job-plans"),
        "done" => t!("agent-job-done"),
        _ => t!("agent-job-stopped"),
    };
    let (all, offset) = (std::mem::take(&mut job.steps), args.count("offset"));
    let steps = page::rows(all.get(offset..).unwrap_or_default(), STEP_BYTES);
    let next_offset = page::next(offset, steps.len(), all.len());
    Ok(Reply::of(&Status { message, job, steps, next_offset }))
}

fn start(workflow: &str, notes: &Notebook, args: &Args<'_>) -> Result<String> {
    let (text, texts) = (|name| args.text(name).map(str::to_owned), |name| args.texts(name));
    // Some models fill every parameter with an empty value, which must not mean the unfiled notes.
    let folder = args.folder(notes)?.filter(|folder| !folder.is_empty());
    let selection = Selection { notes: texts("notes").unwrap_or_default(), folder };
    let options = Options {
        instruction: text("instruction"),
        to: text("to"),
        questions: texts("questions").unwrap_or_default(),
        urls: texts("urls").unwrap_or_default(),
        description: text("description"),
    };
    notes.start_job(workflow, &selection, options)
}

fn overview(notes: &Notebook) -> Overview {
    let offers = workflows().map(|workflow| Offer {
        name: scrub(workflow.name),
        about: workflow.about(),
        takes: workflow.takes.iter().map(|takes| scrub(takes.parameter())).collect(),
    });
    let jobs = notes.jobs().into_iter().take(MOST_JOBS).collect();
    Overview { workflows: offers.collect(), model: notes.model_status().summary, jobs }
}
