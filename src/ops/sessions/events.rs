//! The messages that a log's events hold. This is where a transcript's text is masked.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use regex::Regex;
use serde_json::Value;

use crate::secret::{Mask, Masked};
use crate::text;

/// How much of a tool call's arguments is shown.
const CALL_CELLS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    User,
    Agent,
    /// A tool that the agent called, with its arguments on one line.
    Call,
    /// What a tool gave back.
    Output,
}

impl Speaker {
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Agent => "agent",
            Self::Call => "call",
            Self::Output => "output",
        }
    }

    pub fn label(self) -> Masked {
        crate::i18n::label("speaker", self.name())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub speaker: Speaker,
    pub at: i64,
    /// The id of the request that sent a user's message.
    pub request: Option<String>,
    pub text: Masked,
}

/// Nobody has marked the secrets in a conversation, so all of it counts as sensitive.
pub(super) fn mask(text: &str) -> Masked {
    Mask::CAREFUL.value(text).for_people()
}

/// The event's number and its messages, if this line of a log adds to the conversation.
pub(super) fn parse(line: &[u8], outputs: bool) -> Option<(Option<i64>, Vec<Message>)> {
    static MENTIONS: LazyLock<[Finder<'static>; 2]> =
        LazyLock::new(|| ["/message\"", "\"tool/result\""].map(Finder::new));
    MENTIONS[..1 + usize::from(outputs)].iter().find_map(|mention| mention.find(line))?;
    let event: Value = serde_json::from_slice(line).or_else(|_| reparse(line)).ok()?;
    // Anything else rewrites what the model sees, as compaction does, and was not said.
    if event["surfaceOp"] != "append" {
        return None;
    }
    let (data, content) = (&event["data"], &event["data"]["message"]["content"]);
    let said = match event["type"].as_str()? {
        "user/message" if data["source"]["kind"] == "user" => {
            vec![(Speaker::User, mask(&words(&data["content"])))]
        }
        "assistant/message" => {
            let calls = blocks(content).filter(|block| block["type"] == "tool-call");
            let calls = calls.map(|block| (Speaker::Call, call(block)));
            [(Speaker::Agent, mask(&words(content)))].into_iter().chain(calls).collect()
        }
        "tool/result" if outputs => vec![(Speaker::Output, mask_data(&words(content)))],
        _ => return None,
    };
    let message = |(speaker, text): (Speaker, Masked)| Message {
        speaker,
        at: event["time"].as_i64().unwrap_or_default(),
        request: data["source"]["rpcId"].as_str().map(str::to_owned),
        text: text.map(|text| text::with_line_ends(text.trim_end(), "\n").replace('\0', "␀")),
    };
    let messages = said.into_iter().map(message).filter(|message| !message.text.is_empty());
    Some((event["seq"].as_i64(), messages.collect()))
}

/// JavaScript writes half of a cut emoji as an escape of its own, which no Rust string can hold.
fn reparse(line: &[u8]) -> serde_json::Result<Value> {
    static HALF: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\\\\)|\\u[dD][89a-fA-F][0-9a-fA-F]{2}").expect("valid pattern")
    });
    let mend = |found: &regex::Captures| found.get(1).map_or("\u{fffd}", |_| r"\\");
    serde_json::from_str(&HALF.replace_all(&String::from_utf8_lossy(line), mend))
}

fn blocks(content: &Value) -> impl Iterator<Item = &Value> {
    content.as_array().into_iter().flatten()
}

/// The text of content blocks. DSH 0.1 wraps a tool's result in one more block.
fn words(content: &Value) -> String {
    let part = |block: &Value| match block["type"].as_str() {
        Some("text") => block["text"].as_str().unwrap_or_default().to_owned(),
        Some("image") => crate::t!("transcript-image").to_string(),
        _ => words(&block["content"]),
    };
    let parts = blocks(content).map(part).filter(|part| !part.trim().is_empty());
    parts.collect::<Vec<_>>().join("\n\n").trim_start_matches(['\r', '\n']).to_owned()
}

fn call(block: &Value) -> Masked {
    let [name, arguments] =
        ["name", "arguments"].map(|key| block[key].as_str().unwrap_or_default());
    Masked::join([&mask(name), &mask_data(arguments)], "  ").map(|whole| {
        let start = &whole[..whole.floor_char_boundary(16 * CALL_CELLS)];
        text::clip(&text::one_line(start), CALL_CELLS).into()
    })
}

/// Masks what went to a tool or came from one. JSON's escapes and a listing's line numbers would
/// hide the fence of a secret span, so JSON is spelled out, and a fence gets a line of its own.
fn mask_data(data: &str) -> Masked {
    static FENCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)(?:`{3,}|~{3,})[ \t]*secrets?\b").expect("valid pattern")
    });
    let mut plain = String::new();
    match serde_json::from_str(data) {
        Ok(value @ (Value::Object(_) | Value::Array(_))) => spell(&value, &mut plain),
        // JSON that was cut short keeps its escapes, which would glue an `n` to the next word.
        _ if data.trim_start().starts_with(['{', '[']) => plain = data.replace("\\n", "\n"),
        _ => plain = data.to_owned(),
    }
    mask(&FENCE.replace_all(&plain, "\n$0\n"))
}

fn spell(value: &Value, out: &mut String) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, value)| {
            out.extend([key, ": "]);
            spell(value, out);
        }),
        Value::Array(items) => items.iter().for_each(|item| spell(item, out)),
        Value::String(text) => out.push_str(text),
        other => out.push_str(&other.to_string()),
    }
    if !out.ends_with('\n') {
        out.push('\n');
    }
}
