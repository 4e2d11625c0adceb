//! How many tokens each workflow has used in each month: `.dsh-notes/model-usage.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Question;
use crate::error::Result;
use crate::store::{Lock, Store, json};

const FILE: &str = "model-usage.json";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tokens {
    pub calls: u64,
    pub input: u64,
    pub output: u64,
    /// The calls for which the server gave no count.
    pub estimated: u64,
}

impl Tokens {
    pub(super) fn counted(input: u64, output: u64) -> Self {
        Self { calls: 1, input, output, estimated: 0 }
    }

    pub(super) fn estimate(question: &Question, reply: &str) -> Self {
        let [system, user, output] = [&*question.system, &*question.user, reply]
            .map(|text| crate::payload::tokens(text) as u64);
        Self { estimated: 1, ..Self::counted(system + user, output) }
    }
}

/// By month, such as `2027-01`, and then by workflow.
pub type Usage = BTreeMap<String, BTreeMap<String, Tokens>>;

pub fn read(store: &Store) -> Result<Usage> {
    json::read(&store.state(FILE))
}

pub fn record(store: &Store, _: &Lock, month: &str, workflow: &str, more: Tokens) -> Result<()> {
    let mut usage = read(store)?;
    let sum = usage.entry(month.to_owned()).or_default().entry(workflow.to_owned()).or_default();
    sum.calls += more.calls;
    sum.input = sum.input.saturating_add(more.input);
    sum.output = sum.output.saturating_add(more.output);
    sum.estimated += more.estimated;
    json::write(&store.state(FILE), &usage)
}
