//! An OpenAI-style `/chat/completions` endpoint, read as a stream of server-sent events.

use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use serde_json::{Value, json};

use super::usage::Tokens;
use super::{Failure, Incoming, Question, http};
use crate::error;
use crate::error::Result;
use crate::secret::{Masked, scrub};

const DEEPSEEK: &str = "https://api.deepseek.com";
const DEEPSEEK_MODEL: &str = "deepseek-flash";
/// Of events, which are many times the size of their text.
const MOST_STREAM_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub struct Endpoint {
    base: String,
    model: Option<String>,
    key: Option<String>,
    is_deepseek: bool,
    agent: ureq::Agent,
}

impl Endpoint {
    /// `patience` is for silence, not for the whole reply.
    pub fn new(
        address: &str,
        model: Option<&str>,
        key_env: Option<&str>,
        patience: Duration,
    ) -> Result<Self> {
        let base = http::base(address, "model.endpoint")?;
        // Notes go to the address that the user named, and to no other that it may point to.
        let mut config = http::config().max_redirects(0).http_status_as_error(false);
        if base.parse().is_ok_and(|uri| http::is_local(&uri)) {
            config = config.proxy(None);
        }
        Ok(Self {
            base: base.trim_end_matches("/chat/completions").to_owned(),
            model: model.map(str::to_owned),
            key: http::key(key_env)?,
            is_deepseek: false,
            agent: config.timeout_per_read(Some(patience)).build().into(),
        })
    }

    /// DeepSeek's own, if its key is in the environment.
    pub fn deepseek(model: Option<&str>, patience: Duration) -> Option<Result<Self>> {
        http::set("DEEPSEEK_API_KEY")?;
        let address = http::set("DEEPSEEK_BASE_URL").unwrap_or_else(|| DEEPSEEK.to_owned());
        let endpoint = http::base(&address, "DEEPSEEK_BASE_URL").and_then(|base| {
            // Newer DSH versions are given the service's other protocol, which lives under this path.
            let (base, model) =
                (base.trim_end_matches("/anthropic"), model.or(Some(DEEPSEEK_MODEL)));
            Self::new(base, model, Some("DEEPSEEK_API_KEY"), patience)
        });
        Some(endpoint.map(|endpoint| Self { is_deepseek: true, ..endpoint }))
    }

    pub(super) fn describe(&self) -> Masked {
        scrub(
            self.model.as_ref().map_or(self.base.clone(), |name| format!("{name} ({})", self.base)),
        )
    }

    fn body(&self, Question { system, user }: &Question) -> Value {
        let mut body = json!({
            "messages": [{"role": "system", "content": system}, {"role": "user", "content": user}],
            "stream": true,
            "stream_options": {"include_usage": true},
        });
        // A local server with one model needs no name.
        if let Some(model) = &self.model {
            body["model"] = json!(model);
        }
        if self.is_deepseek {
            body["thinking"] = json!({"type": "disabled"});
            body["max_tokens"] = json!(32_768);
        }
        body
    }

    pub(super) fn stream(&self, question: &Question, reply: &mut Incoming) -> Result<(), Failure> {
        let url = format!("{}/chat/completions", self.base);
        let mut request = self.agent.post(url).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("authorization", format!("Bearer {key}"));
        }
        let response = request.send(self.body(question).to_string()).map_err(|e| self.lost(e))?;
        let (head, body) = response.into_parts();
        let mut body = BufReader::new(body.into_reader().take(MOST_STREAM_BYTES));
        let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
        if !head.status.is_success() {
            let said: Value = serde_json::from_reader(&mut body).unwrap_or_default();
            let seconds = header("retry-after").and_then(|seconds| seconds.trim().parse().ok());
            let failure = self.refusal(head.status.as_u16(), &said["error"]);
            return Err(Failure { retry_after: seconds.map(Duration::from_secs), ..failure });
        }
        let (mut events, mut finished) = (0, false);
        for line in body.lines() {
            let line = match line.map_err(ureq::Error::from) {
                Ok(line) => line,
                Err(cause @ ureq::Error::Timeout(_)) => return Err(self.lost(cause)),
                Err(_) => return Err(error!(ModelCut).into()),
            };
            reply.control.check()?;
            match line.strip_prefix("data:").map(str::trim) {
                None | Some("") => continue,
                Some("[DONE]") => return Ok(()),
                Some(event) => finished |= self.take(event, reply)?,
            }
            events += 1;
        }
        let streams = header("content-type").is_some_and(|kind| kind.contains("event-stream"));
        match (finished, events > 0 || streams) {
            // Some servers say why they stopped and leave out the end marker.
            (true, _) => Ok(()),
            (false, true) => Err(error!(ModelCut).into()),
            (false, false) => Err(error!(ModelNotChat, model = self.describe()).into()),
        }
    }

    /// Returns whether the event says that the reply is whole.
    fn take(&self, event: &str, reply: &mut Incoming) -> Result<bool, Failure> {
        let event: Value = serde_json::from_str(event).map_err(|_| error!(ModelCut))?;
        if !event["error"].is_null() {
            let status = event["error"]["code"].as_u64().and_then(|code| code.try_into().ok());
            return Err(self.refusal(status.unwrap_or(500), &event["error"]));
        }
        let [input, output] =
            ["prompt_tokens", "completion_tokens"].map(|name| event["usage"][name].as_u64());
        if let Some((input, output)) = input.zip(output) {
            reply.tokens = Some(Tokens::counted(input, output));
        }
        let choice = &event["choices"][0];
        reply.push(choice["delta"]["content"].as_str().unwrap_or_default())?;
        match choice["finish_reason"].as_str() {
            None | Some("") => Ok(false),
            Some("stop" | "eos" | "end_turn") => Ok(true),
            Some("length") => Err(error!(ModelTooLong).into()),
            Some(other) => Err(error!(ModelRefused, model = self.describe(), cause = other).into()),
        }
    }

    fn refusal(&self, status: u16, said: &Value) -> Failure {
        let cause = said["message"].as_str().or(said.as_str()).unwrap_or_default();
        let cause = self.key.as_ref().map_or(cause.to_owned(), |key| cause.replace(key, "******"));
        Failure::of_status(status, &self.describe(), &cause)
    }

    fn lost(&self, cause: ureq::Error) -> Failure {
        let model = self.describe();
        match cause {
            ureq::Error::Timeout(_) => Failure::passing(error!(ModelTimeout, model = model)),
            // The key cannot stand in a header.
            ureq::Error::Http(_) => error!(ModelAuth, model = model).into(),
            _ => Failure::passing(error!(ModelUnreachable, model = model, cause = cause)),
        }
    }
}
