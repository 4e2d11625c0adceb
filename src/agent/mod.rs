//! What DSH's bridge calls: one JSON line in, one JSON line out.

mod tools;

use std::io::{BufRead, Read, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{At, Result};
use crate::ops::{Audience, Notebook};
use crate::secret::{Masked, MaskedJson, Outbound};
use crate::{error, outbound};

const MAX_REQUEST_BYTES: u64 = 8 << 20;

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
}

outbound! {
    struct Text { ok: Masked }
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
    let reply = notes.and_then(|notes| answer(&notes, verb, &read_request(input)?));
    let reply = reply.unwrap_or_else(|error| Masked::json(&Failure { error: error.message() }));
    writeln!(output, "{reply}").at(Path::new("stdout"))
}

/// Reads one line and not to the end: DSH can be too busy to close the pipe.
fn read_request(input: impl BufRead) -> Result<Request> {
    let mut line = Vec::new();
    Read::take(input, MAX_REQUEST_BYTES + 1).read_until(b'\n', &mut line).at(Path::new("stdin"))?;
    if line.len() as u64 > MAX_REQUEST_BYTES {
        return Err(error!(BadArgument, cause = "the request is over 8 MiB"));
    }
    serde_json::from_slice(&line).map_err(|cause| error!(BadArgument, cause = cause))
}

fn answer(notes: &Notebook, verb: &str, request: &Request) -> Result<Masked> {
    fn json(reply: impl Outbound) -> Result<Masked> {
        Ok(Masked::json(&reply))
    }
    let ours = || !notes.plugin_serves(request.profile.as_deref());
    match verb {
        "prompt" if ours() => {
            // A fork has a parent too, but is a session of its own.
            let parent = request.parent.iter().filter(|_| request.origin.as_deref() == Some("subagent"));
            let sessions = request.session.iter().chain(parent).cloned().collect();
            json(Text { ok: notes.payload(&Audience { sessions, dir: request.cwd.clone() })?.text })
        }
        "prompt" => json(Text { ok: Masked::default() }),
        "tools" => json(Tools { ok: if ours() { tools::specs() } else { Vec::new() } }),
        "tool" => json(Text { ok: tools::call(notes, &request.name, &request.args)? }),
        _ => Err(error!(BadChoice, key = "verb", value = verb, choices = "prompt, tools, tool")),
    }
}
