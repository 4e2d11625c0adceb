//! What DSH's bridge calls: one JSON line in, one JSON line out.

use std::io::{BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::tools::{self, Reply, TOOLS};
use super::{MAX_REQUEST_BYTES, made_up_session};
use crate::error::{At, Result};
use crate::ops::dispatch::Ended;
use crate::ops::{Audience, Notebook, Origin};
use crate::secret::{Mask, Masked, MaskedJson, Outbound};
use crate::{error, outbound, t};

/// DSH waits for ever when no browser is attached, and the agent waits with it.
const SECONDS_TO_ANSWER: u64 = 60;
/// Nothing tells the bridge of a new schedule, so it asks this often.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    session: Option<String>,
    parent: Option<String>,
    origin: Option<String>,
    cwd: Option<PathBuf>,
    profile: Option<String>,
    name: String,
    args: serde_json::Value,
    /// The plan that the user was asked about, and the labels that they chose.
    plan: String,
    selected: Vec<String>,
    /// A dispatch, its note, and the message that the user saw.
    id: String,
    note: String,
    text: Option<String>,
    /// What has happened to it.
    kind: String,
    reason: String,
    detail: Option<String>,
    reply: String,
    ms: i64,
}

outbound! {
    struct Text {
        ok: Masked,
        #[serde(skip_serializing_if = "Option::is_none")]
        ask: Option<Ask>,
    }
    struct Prompt {
        ok: Masked,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        held: bool,
    }
    struct Pause { ok: u64 }
    struct Ask { question: Question, seconds: u64 }
    /// In the shape that DSH's `userQuestions` takes.
    struct Question { id: Masked, question: Masked, detail: Masked, options: Vec<Choice> }
    struct Choice { label: Masked }
    struct Tools { ok: Vec<MaskedJson> }
    struct Failure { error: Masked }
}

/// Answers one call. A failure is an answer too, so that the bridge can tell it from a crash.
pub fn serve(
    notes: Result<Notebook>,
    verb: &str,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<()> {
    let reply = notes.and_then(|notes| respond(notes, verb, &read_request(input)?));
    let reply =
        reply.unwrap_or_else(|error| Masked::json(&Failure { error: tools::explain(error) }));
    writeln!(output, "{reply}").at(Path::new("stdout"))
}

/// Reads one line and not to the end: DSH can be too busy to close the pipe.
fn read_request(input: impl BufRead) -> Result<Request> {
    let mut line = Vec::new();
    let mut input = Read::take(input, MAX_REQUEST_BYTES as u64 + 1);
    input.read_until(b'\n', &mut line).at(Path::new("stdin"))?;
    if line.len() > MAX_REQUEST_BYTES {
        return Err(error!(BadArgument, cause = t!("agent-request-too-large")));
    }
    serde_json::from_slice(&line).map_err(|cause| error!(BadArgument, cause = cause))
}

fn json(reply: impl Outbound) -> Result<Masked> {
    Ok(Masked::json(&reply))
}

fn respond(notes: Notebook, verb: &str, request: &Request) -> Result<Masked> {
    let ours = || !notes.plugin_serves(request.profile.as_deref());
    let done = |()| json(Text { ok: Masked::default(), ask: None });
    match verb {
        "prompt" if ours() => {
            // A fork has a parent too, but is a session of its own.
            let parent =
                request.parent.iter().filter(|_| request.origin.as_deref() == Some("subagent"));
            let sessions = request.session.iter().chain(parent).cloned().collect();
            if request.origin.as_deref() != Some("subagent") {
                // Without its session a headless run still gets its receipt.
                request.session.iter().for_each(|session| _ = notes.adopt_headless(session));
            }
            let payload =
                notes.deliver_payload(&Audience { sessions, dir: request.cwd.clone() })?;
            json(Prompt { ok: payload.text, held: payload.held })
        }
        "prompt" => json(Text { ok: Masked::default(), ask: None }),
        "tools" => json(Tools { ok: if ours() { specs() } else { Vec::new() } }),
        "tool" => tool(notes, request),
        "answer" => answer(notes, request),
        "state" => json(Text { ok: notes.plan(&request.plan)?.state, ask: None }),
        "event" => event(&notes, request).and_then(done),
        "deliver" => notes
            .deliver_and_wait(&request.note, &request.id, request.text.as_deref())
            .and_then(done),
        "tick" => json(Pause {
            ok: notes.tick(&notes.catalog()?).pause(LONGEST_PAUSE).as_millis() as u64,
        }),
        _ => Err(error!(
            BadChoice,
            key = "verb",
            value = verb,
            choices = "prompt, tools, tool, answer, state, event, deliver, tick"
        )),
    }
}

fn event(notes: &Notebook, request: &Request) -> Result<()> {
    let (id, session) = (&request.id, request.session.as_deref().unwrap_or_default());
    match &*request.kind {
        "active" => notes.session_active(&notes.catalog()?, session),
        "started" => notes.turn_started(id, session),
        "ended" => {
            let (detail, ms) =
                (request.detail.as_deref().unwrap_or_default(), request.ms.unsigned_abs());
            notes.turn_ended(
                id,
                session,
                &Ended { reason: &request.reason, detail, reply: &request.reply, ms },
            )
        }
        kind => {
            Err(error!(BadChoice, key = "kind", value = kind, choices = "active, started, ended"))
        }
    }
}

fn specs() -> Vec<MaskedJson> {
    let spec = |tool: &tools::Tool| {
        Mask { id: "", sensitive: false }.json(&serde_json::json!({
            "name": tool.name,
            "description": tool.description,
            "parameters": tool.schema(),
        }))
    };
    TOOLS.iter().map(spec).collect()
}

fn tool(notes: Notebook, request: &Request) -> Result<Masked> {
    let session = request.session.clone().filter(|session| !session.trim().is_empty());
    let notes = notes.for_agent(&session.clone().unwrap_or_else(|| made_up_session("bridge")));
    let dir = request.cwd.clone().map_or_else(|| Origin::here().map(|here| here.dir), Ok)?;
    let Reply { text, reveal } =
        tools::call(&notes, &Origin { dir, session }, &request.name, &request.args)?;
    let ask = |plan: Masked| {
        let question = Question {
            question: notes.plan(&plan)?.summary,
            detail: t!("agent-ask-detail"),
            // Refusing comes first, in case the first option is chosen for the user.
            options: vec![
                Choice { label: t!("agent-ask-no") },
                Choice { label: t!("agent-ask-yes") },
            ],
            id: plan,
        };
        Ok(Ask { question, seconds: SECONDS_TO_ANSWER })
    };
    json(Text { ok: text, ask: reveal.map(ask).transpose()? })
}

/// Passes on what the user chose. Anything but one of our two labels leaves the request waiting.
/// In an agent's shell the notebook is the agent's, which can neither approve nor reject.
fn answer(notes: Notebook, request: &Request) -> Result<Masked> {
    let chose = |label: Masked| request.selected == [&*label];
    // The user may have said yes in the app while the question stood. Their last word counts.
    let state = notes.plan(&request.plan)?.state;
    let approved = &*state == "applied";
    if &*state == "rejected" && request.selected.is_empty() {
        return Err(error!(Declined));
    }
    if chose(t!("agent-ask-no")) {
        if approved { notes.undo_plan(&request.plan) } else { notes.reject(&request.plan) }?;
        return Err(error!(Declined));
    }
    if chose(t!("agent-ask-yes")) && !approved {
        notes.approve(&request.plan)?;
    }
    tool(notes, request)
}
