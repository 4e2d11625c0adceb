//! The agent's tools, with the plugin's names, parameters and result shapes.

mod args;
mod get;
mod manage;
mod page;
mod search;
mod workflow;

use serde_json::{Map, Value, json};

use crate::error::{Error, Kind, Result};
use crate::i18n::Language;
use crate::ops::{Catalog, Notebook, Origin};
use crate::secret::{Masked, Outbound};
use crate::{error, text};
use args::{Args, Parameter};

/// An error may quote an argument, which can be megabytes long.
const MOST_DETAIL_UNITS: usize = 2000;

pub struct Tool {
    pub name: &'static str,
    /// Each request pays for these words and the parameters', so they are few.
    pub description: &'static str,
    pub read_only: bool,
    parameters: &'static [Parameter],
    required: &'static [&'static str],
    run: fn(&Notebook, &Origin, &Args<'_>) -> Result<Reply>,
}

pub const TOOLS: [Tool; 4] = [search::TOOL, get::TOOL, manage::TOOL, workflow::TOOL];

pub struct Reply {
    /// JSON, for the model.
    pub text: Masked,
    /// The plan of a reveal that is waiting, for a front end that can ask the user itself.
    pub reveal: Option<Masked>,
}

impl Reply {
    fn of(result: &impl Outbound) -> Self {
        Self { text: Masked::json(result), reveal: None }
    }
}

impl Tool {
    /// The JSON Schema of its arguments.
    pub fn schema(&self) -> Map<String, Value> {
        let properties: Value = self.parameters.iter().filter_map(Parameter::property).collect();
        Map::from_iter([
            ("type".to_owned(), json!("object")),
            ("properties".to_owned(), properties),
            ("required".to_owned(), json!(self.required)),
        ])
    }
}

/// `notes` must be an agent's notebook, since that is what holds back a write for the user's yes.
pub fn call(notes: &Notebook, origin: &Origin, name: &str, args: &Value) -> Result<Reply> {
    let tool = TOOLS.iter().find(|tool| tool.name == name).ok_or_else(|| {
        let choices = TOOLS.map(|tool| tool.name).join(", ");
        error!(BadChoice, key = "tool", value = name, choices = choices)
    })?;
    let args = Args::check(tool.parameters, args)?;
    args.require(tool.required)?;
    let reply = (tool.run)(notes, origin, &args);
    // The call has done its work, and the next search tidies up if this cannot.
    let _ = notes.tidy_caches();
    reply
}

/// An error as a model needs it: where the usual advice names a command, this names a tool call.
pub fn explain(mut error: Error) -> Masked {
    for (_, detail) in &mut error.details {
        *detail = detail.map(|detail| text::utf16_prefix(detail, MOST_DETAIL_UNITS).to_owned());
    }
    let key = format!("agent-error-{}", error.kind.code());
    Language::current().lookup(&key, &error.details).unwrap_or_else(|| error.message())
}

/// Lends `work` a fresh catalog. Its entries are freed one by one, which no answer should wait for.
fn with_catalog<T>(notes: &Notebook, work: impl FnOnce(&Catalog) -> Result<T>) -> Result<T> {
    let catalog = notes.catalog()?;
    let result = work(&catalog);
    std::thread::spawn(move || drop(catalog));
    result
}

/// The plan that holds a request back. Any other error is passed on.
fn waiting_plan(error: Error) -> Result<Masked> {
    error.detail("plan").filter(|_| error.kind == Kind::Waiting).cloned().ok_or(error)
}
