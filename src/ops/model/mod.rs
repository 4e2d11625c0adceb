//! Operations on the model, workflows, research and jobs.

mod ask;
mod assist;
mod connect;
mod conventions;
mod duplicates;
mod jobs;
mod logs;
mod names;
mod proposal;
mod research;
mod reshape;
mod rewrite;
mod run;
mod table;
mod work;

pub use ask::{ModelStatus, UsageRow};
pub use assist::Chore;
pub use duplicates::{Duplicate, Duplicates};
pub use jobs::{Decided, JobView, StepView};
pub use proposal::Proposal;
pub use run::{JobProgress, Selection};
pub use table::{workflow, workflows};
pub use work::{Chosen, Steps, Work, Workflow};

pub use crate::llm::{Control, Question};
pub use crate::workflow::{Options, Takes};
