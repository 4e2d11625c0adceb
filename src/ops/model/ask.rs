//! Choosing the model, asking it, and counting what that costs.

use std::time::Duration;

use serde::Deserialize;

use crate::dsh::socket;
use crate::error::Result;
use crate::llm::{Borrowed, Control, Endpoint, Question, Route, usage};
use crate::ops::Notebook;
use crate::secret::{Masked, scrub};
use crate::workflow::prompt::prompt;
use crate::{error, outbound, t, text};

const PATIENCE_SECONDS: u64 = 300;

outbound! {
    pub struct ModelStatus {
        pub ready: bool,
        /// Which model would be asked, or what to set.
        pub summary: Masked,
        /// Why a background helper failed, unless one has worked since.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub helper_failure: Option<Masked>,
    }

    pub struct UsageRow {
        pub month: Masked,
        pub workflow: Masked,
        pub calls: u64,
        pub input: u64,
        pub output: u64,
        /// The server gave no count for some of the calls.
        pub estimated: bool,
    }
}

impl UsageRow {
    pub fn cost(&self) -> Masked {
        let [input, output] = [self.input, self.output]
            .map(|tokens| format!("{}{tokens}", if self.estimated { "≈" } else { "" }));
        t!("usage-cost", count = self.calls, input = input, output = output)
    }
}

fn this_month() -> String {
    chrono::Local::now().format("%Y-%m").to_string()
}

impl Notebook {
    /// An endpoint that the user has named comes first: it may be there to keep notes on this machine.
    pub(super) fn route(&self) -> Result<Route> {
        let config = self.config();
        config.doubt_about("model")?;
        let model = &config.model;
        let patience = Duration::from_secs(model.timeout.unwrap_or(PATIENCE_SECONDS).max(1));
        let (name, key_env) = (model.name.as_deref(), model.key_env.as_deref());
        if let Some(address) = model.endpoint.as_deref().filter(|address| !address.is_empty()) {
            return Endpoint::new(address, name, key_env, patience).map(Route::Endpoint);
        }
        if let Some(bridge) = self.dsh.bridge() {
            let settings = self.store.settings().unwrap_or_default();
            let chosen = settings.get("llm").and_then(|llm| socket::Route::deserialize(llm).ok());
            let chosen =
                chosen.filter(|route| !route.provider.is_empty() && !route.model.is_empty());
            return Borrowed::new(bridge, chosen, patience).map(Route::Dsh);
        }
        let deepseek = Endpoint::deepseek(name, patience)
            .ok_or_else(|| error!(NoModel, path = self.short_path(&self.places.config_file())))?;
        deepseek.map(Route::Endpoint)
    }

    /// Says what to set, if there is no model to ask.
    pub fn require_model(&self) -> Result<()> {
        self.route().map(drop)
    }

    /// Calls no model.
    pub fn model_status(&self) -> ModelStatus {
        let model = self.route().map(|route| t!("model-is", model = route.describe()));
        ModelStatus {
            ready: model.is_ok(),
            summary: model.unwrap_or_else(|error| error.message()),
            helper_failure: self.helper_failure().map(|cause| t!("helper-failed", cause = cause)),
        }
    }

    /// The model's whole reply. Its tokens are counted under `workflow`.
    pub fn ask_model(
        &self,
        workflow: &str,
        question: &Question,
        control: &Control,
    ) -> Result<String> {
        self.route()?.ask(question, control, |tokens| {
            // A reply that has been paid for is worth more than its count.
            let _ = (self.lock()).and_then(|lock| {
                usage::record(&self.store, &lock, &this_month(), workflow, tokens)
            });
        })
    }

    /// What the model says to a question that holds nothing of the user's.
    pub fn test_model(&self) -> Result<Masked> {
        let question = Question { system: prompt!("test"), user: Masked::literal("Ready?") };
        let reply = self.ask_model("test", &question, &Control::default())?;
        Ok(scrub(text::clip(&text::one_line(&reply), 80)))
    }

    /// The newest month first.
    pub fn model_usage(&self) -> Result<Vec<UsageRow>> {
        let rows = usage::read(&self.store)?.into_iter().rev().flat_map(|(month, workflows)| {
            workflows.into_iter().map(move |(workflow, tokens)| UsageRow {
                month: scrub(&month),
                workflow: scrub(workflow),
                calls: tokens.calls,
                input: tokens.input,
                output: tokens.output,
                estimated: tokens.estimated > 0,
            })
        });
        Ok(rows.collect())
    }

    /// Says so if this month's tokens have reached `usageBudgetMonthly`. Nothing is ever stopped.
    pub fn usage_reminder(&self) -> Option<Masked> {
        let budget = self.store.settings().ok()?.number("usageBudgetMonthly")? as u64;
        let month = usage::read(&self.store).ok()?.remove(&this_month())?;
        let sums = month.values().map(|tokens| tokens.input.saturating_add(tokens.output));
        let used = sums.fold(0, u64::saturating_add);
        (budget > 0 && used >= budget).then(|| t!("usage-reminder", used = used, budget = budget))
    }
}
