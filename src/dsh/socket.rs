//! Asks a running DSH for things, through the bridge's private socket.
//!
//! Each call is one connection: a line of JSON out, then any number of `{"text"}` lines and one
//! `{"ok"}` or `{"error"}` back. Hanging up cancels the call.

use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Home, children};
use crate::error;
use crate::error::Result;
use crate::secret::{Masked, Raw};

/// How often a waiting call asks whether it is still wanted.
const POLL: Duration = Duration::from_millis(100);
/// How long DSH may be silent: when it need only look, when it loads a session, and when a model thinks.
const QUICK: Duration = Duration::from_secs(2);
const SLOW: Duration = Duration::from_secs(60);
const THINKING: Duration = Duration::from_secs(330);

/// One running DSH.
#[derive(Clone, Debug)]
pub struct Bridge {
    socket: PathBuf,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LiveSession {
    pub id: String,
    pub cwd: String,
    pub title: String,
    pub subagent: bool,
    pub running: bool,
    /// It is in DSH's memory. Any other is dormant.
    pub loaded: bool,
    /// It has had no prompt yet. Only [`Bridge::list`] says so.
    pub blank: bool,
    /// From [`Bridge::loaded`], when it was made.
    pub updated_ms: i64,
}

#[derive(Default, Serialize)]
pub struct NewSession<'a> {
    pub cwd: &'a str,
    pub title: Option<&'a Masked>,
    pub provider: Option<&'a str>,
    pub model: Option<&'a str>,
    pub preset: Option<&'a str>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub provider: String,
    pub model: String,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LlmRequest<'a> {
    /// `None` for the user's default model.
    #[serde(flatten)]
    pub route: Option<Route>,
    pub system: Option<&'a Masked>,
    pub messages: Vec<LlmMessage<'a>>,
    pub max_tokens: Option<u64>,
    pub temperature: Option<f64>,
    /// `off` suits DeepSeek's models; others may refuse it.
    pub reasoning_effort: Option<&'a str>,
}

#[derive(Serialize)]
pub struct LlmMessage<'a> {
    /// `user` or `assistant`.
    pub role: &'static str,
    pub text: &'a Masked,
}

#[derive(Debug, Deserialize)]
pub struct LlmFinish {
    #[serde(flatten)]
    pub route: Route,
    /// `stop`, `max-tokens`, `tool-calls`, `aborted` or `error`.
    pub reason: String,
    pub failure: Option<LlmFailure>,
    pub usage: Option<LlmUsage>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LlmFailure {
    pub code: String,
    pub message: String,
    pub status: Option<u16>,
    pub provider_retry_after_ms: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LlmUsage {
    /// Without those read from the cache.
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cache_read_tokens: u64,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WebSource {
    pub url: String,
    pub title: Option<String>,
    pub snippet: Option<String>,
    pub published_at: Option<String>,
}

impl Home {
    /// Holds a link to each bridge's socket, named for when it started.
    pub(super) fn run_dir(&self) -> PathBuf {
        self.bridge_dir().join("run")
    }

    /// Every DSH that is running with the bridge, the last started first.
    pub fn bridges(&self) -> Vec<Bridge> {
        let mut links: Vec<PathBuf> = children(&self.run_dir()).collect();
        links.sort_by(|a, b| b.cmp(a));
        links.iter().filter_map(|link| Bridge::at(link)).collect()
    }

    pub fn bridge(&self) -> Option<Bridge> {
        self.bridges().into_iter().next()
    }
}

impl Bridge {
    /// A DSH that was killed leaves its link behind, and anyone may take a temporary name again.
    fn at(link: &Path) -> Option<Self> {
        let socket = fs::read_link(link).ok()?;
        let owner =
            |path: &Path| path.symlink_metadata().map(|about| crate::os::owner(&about)).ok();
        let ours = [&socket, socket.parent()?].iter().all(|path| owner(path) == owner(link));
        (ours && crate::os::connect(&socket).is_ok()).then_some(Self { socket })
    }

    /// The sessions in DSH's memory, which costs it nothing.
    pub fn loaded(&self) -> Result<Vec<LiveSession>> {
        self.call("loaded", json!({}), QUICK)
    }

    /// Every session that DSH knows, archived ones too.
    pub fn list(&self) -> Result<Vec<LiveSession>> {
        self.call("list", json!({}), SLOW)
    }

    /// Gives the new session's id. The user's default model stays as it was.
    pub fn create(&self, session: &NewSession<'_>) -> Result<String> {
        self.call("create", json!(session), SLOW)
    }

    /// Wakes the session and queues `text` behind any running turn. What becomes of a dispatch's
    /// `id` is reported to `store`. After `DshSilent` the text may or may not have arrived.
    pub fn prompt(&self, session: &str, id: &str, text: &Masked, store: &Path) -> Result<()> {
        let store = std::path::absolute(store).ok().map(|path| path.display().to_string());
        self.call(
            "prompt",
            json!({"session": session, "id": id, "text": text, "store": store}),
            SLOW,
        )
    }

    /// Stops the session's running turn.
    pub fn cancel(&self, session: &str) -> Result<()> {
        self.call("cancel", json!({"session": session}), SLOW)
    }

    /// The dispatches whose turn has started here and whose end has not been reported.
    pub fn turns(&self) -> Result<Vec<String>> {
        self.call("turns", json!({}), QUICK)
    }

    pub fn default_model(&self) -> Result<Route> {
        self.call("model", json!({}), QUICK)
    }

    /// One request through DSH's own client, which does not retry. A model's failure is in the
    /// result, not an error. `None` if `cancelled` came true first.
    pub fn llm(
        &self,
        request: &LlmRequest<'_>,
        cancelled: &dyn Fn() -> bool,
        on_text: &mut dyn FnMut(Raw<&str>),
    ) -> Result<Option<LlmFinish>> {
        self.stream("llm", json!(request), THINKING, cancelled, on_text)
    }

    /// DSH's web search. `None` if `cancelled` came true first.
    pub fn search(
        &self,
        query: &Masked,
        most: usize,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<WebSource>>> {
        #[derive(Deserialize)]
        struct Found {
            sources: Vec<WebSource>,
        }
        let input = json!({"query": query, "maxResults": most});
        let found: Option<Found> =
            self.stream("search", input, THINKING, cancelled, &mut |_| {})?;
        Ok(found.map(|found| found.sources))
    }

    fn call<T: DeserializeOwned>(&self, verb: &str, input: Value, patience: Duration) -> Result<T> {
        let answer = self.stream(verb, input, patience, &|| false, &mut |_| {})?;
        answer.ok_or_else(|| error!(DshSilent))
    }

    fn stream<T: DeserializeOwned>(
        &self,
        verb: &str,
        mut input: Value,
        patience: Duration,
        cancelled: &dyn Fn() -> bool,
        on_text: &mut dyn FnMut(Raw<&str>),
    ) -> Result<Option<T>> {
        input["verb"] = verb.into();
        input
            .as_object_mut()
            .into_iter()
            .for_each(|input| input.retain(|_, value| !value.is_null()));
        let mut socket = crate::os::connect(&self.socket).map_err(|_| error!(DshDown))?;
        (socket.set_read_timeout(Some(POLL)))
            .and_then(|()| socket.set_write_timeout(Some(patience)))
            .and_then(|()| socket.write_all(format!("{input}\n").as_bytes()))
            .map_err(|_| error!(DshSilent))?;
        let (mut socket, mut line, mut heard) =
            (BufReader::new(socket), Vec::new(), Instant::now());
        while !cancelled() {
            match socket.read_until(b'\n', &mut line) {
                Ok(_) if line.ends_with(b"\n") => heard = Instant::now(),
                Err(cause)
                    if cause.kind() == ErrorKind::WouldBlock && heard.elapsed() < patience =>
                {
                    continue;
                }
                _ => return Err(error!(DshSilent)),
            }
            let mut reply: Value = serde_json::from_slice(&line).map_err(|_| error!(DshSilent))?;
            line.clear();
            if let Some(cause) = reply["error"].as_str() {
                let code = reply["code"].as_str().unwrap_or_default();
                return Err(error!(DshRefused, cause = cause, code = code));
            }
            let Some(text) = reply["text"].as_str() else {
                let answer = reply.get_mut("ok").map(Value::take).unwrap_or_default();
                return serde_json::from_value(answer).map(Some).map_err(|_| error!(DshSilent));
            };
            on_text(Raw::new(text));
        }
        Ok(None)
    }
}
