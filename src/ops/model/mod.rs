//! Operations on the model, workflows, research and jobs.

mod ask;
mod jobs;
mod proposal;
mod rewrite;
mod run;
mod work;

pub use ask::{ModelStatus, UsageRow};
pub use jobs::{Decided, JobView, StepView};
pub use proposal::Proposal;
pub use run::{JobProgress, Selection};
pub use work::{Chosen, Steps, Work, Workflow};

pub use crate::llm::{Control, Question};
pub use crate::workflow::{Options, Takes};

use crate::error;
use crate::error::Result;

const WORKFLOWS: &[Workflow] = &[rewrite::ORGANISE];

/// Every workflow, in the order that they are offered.
pub fn workflows() -> impl Iterator<Item = &'static Workflow> {
    [WORKFLOWS].into_iter().flatten()
}

pub fn workflow(name: &str) -> Result<&'static Workflow> {
    let wanted = name.trim().to_lowercase().replace("ize", "ise");
    workflows().find(|workflow| workflow.name == wanted).ok_or_else(|| {
        let choices = workflows().map(|workflow| workflow.name).collect::<Vec<_>>().join(", ");
        error!(BadChoice, key = "workflow", value = name, choices = choices)
    })
}
