//! DSH's own client, borrowed through the bridge, so that its key never comes here.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use super::usage::Tokens;
use super::{Failure, Incoming, Question};
use crate::dsh::socket::{Bridge, LlmFailure, LlmMessage, LlmRequest, Route};
use crate::error::Result;
use crate::secret::{Masked, scrub};
use crate::{error, t};

#[derive(Clone)]
pub struct Borrowed {
    bridge: Bridge,
    route: Route,
    patience: Duration,
}

impl Borrowed {
    /// Without a `route`, the model that DSH has as its default.
    pub fn new(bridge: Bridge, route: Option<Route>, patience: Duration) -> Result<Self> {
        Ok(Self { route: route.map_or_else(|| bridge.default_model(), Ok)?, bridge, patience })
    }

    pub(super) fn describe(&self) -> Masked {
        t!("model-through-dsh", model = self.route.model)
    }

    pub(super) fn stream(&self, question: &Question, reply: &mut Incoming) -> Result<(), Failure> {
        let request = LlmRequest {
            route: Some(self.route.clone()),
            system: Some(&question.system),
            messages: vec![LlmMessage { role: "user", text: &question.user }],
            // Tidying needs no thinking, but only DeepSeek's models are known to take the hint.
            reasoning_effort: self.route.provider.starts_with("deepseek").then_some("off"),
            ..LlmRequest::default()
        };
        let (control, heard) = (reply.control.clone(), Cell::new(Instant::now()));
        let refused = RefCell::new(None);
        let give_up = || {
            control.is_cancelled()
                || refused.borrow().is_some()
                || heard.get().elapsed() > self.patience
        };
        let finish = self.bridge.llm(&request, &give_up, &mut |text| {
            heard.set(Instant::now());
            refused.replace(reply.push(&crate::workflow::reply::text(text)).err());
        })?;
        if let Some(failure) = refused.take() {
            return Err(failure);
        }
        let timeout = || Failure::passing(error!(ModelTimeout, model = self.describe()));
        let finish = finish.ok_or_else(timeout)?;
        reply.tokens = (finish.usage).map(|used| {
            Tokens::counted(used.input_tokens + used.cache_read_tokens, used.output_tokens)
        });
        match &*finish.reason {
            "stop" => Ok(()),
            "max-tokens" => Err(error!(ModelTooLong).into()),
            "error" => Err(self.failure(finish.failure.unwrap_or_default())),
            _ => Err(error!(ModelCut).into()),
        }
    }

    fn failure(&self, said: LlmFailure) -> Failure {
        let (model, cause) = (self.describe(), scrub(&said.message));
        let failure = match (&*said.code, said.status) {
            ("AUTH" | "MISSING_CREDENTIAL", _) => error!(ModelAuth, model = model).into(),
            ("QUOTA", _) => error!(ModelQuota, model = model).into(),
            ("STREAM_CLOSED" | "MALFORMED_RESPONSE", _) => error!(ModelCut).into(),
            ("EMPTY_RESPONSE", _) => Failure::passing(error!(ModelEmpty)),
            ("TIMEOUT", _) => Failure::passing(error!(ModelTimeout, model = model)),
            (_, Some(status)) => Failure::of_status(status, &model, &cause),
            ("RATE_LIMIT", _) => Failure::of_status(429, &model, &cause),
            ("SERVER", _) => Failure::of_status(500, &model, &cause),
            ("TRANSPORT", _) => {
                Failure::passing(error!(ModelUnreachable, model = model, cause = cause))
            }
            _ => error!(ModelRefused, model = model, cause = cause).into(),
        };
        let pause = said.provider_retry_after_ms.map(|ms| Duration::from_millis(ms as u64));
        Failure { retry_after: pause, ..failure }
    }
}
