//! A mock model on the loopback interface. It speaks chat completions, for DSH 0.1, and
//! Anthropic-style messages, for DSH 0.2.
#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::collections::VecDeque;
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

pub const ANSWER: &str = "mock answer";
pub const SOURCE: &str = "https://example.com/source";
pub const REFUSAL: &str = "mock refusal";

#[derive(Clone)]
pub struct Request(pub Value);

impl Request {
    /// Every string in the conversation, without JSON's escapes.
    pub fn text(&self) -> String {
        strings(&self.0["messages"]).join("\n")
    }

    /// The newest copy of DSH's runtime context, which is the one in force.
    pub fn context(&self) -> &str {
        let is_context = |text: &&str| text.contains("Current runtime context");
        strings(&self.0["messages"]).into_iter().rfind(is_context).unwrap_or_default()
    }

    pub fn tools(&self) -> Vec<&Value> {
        let tools = self.0["tools"].as_array().into_iter().flatten();
        tools.map(|tool| tool.get("function").unwrap_or(tool)).collect()
    }

    pub fn note_tools(&self) -> Vec<&str> {
        let names = self.tools().into_iter().filter_map(|tool| tool["name"].as_str());
        let mut names: Vec<_> = names.filter(|name| name.starts_with("note_")).collect();
        names.sort_unstable();
        names
    }

    /// What each tool call in the conversation gave back, in order.
    pub fn tool_results(&self) -> Vec<String> {
        let messages = self.0["messages"].as_array().unwrap();
        let blocks = messages.iter().filter_map(|message| message["content"].as_array()).flatten();
        let results = messages.iter().filter(|message| message["role"] == "tool");
        let results = results.chain(blocks.filter(|block| block["type"] == "tool_result"));
        results.map(|result| strings(&result["content"]).join("\n")).collect()
    }
}

fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => {
            let content = fields.iter().filter(|(key, _)| *key != "type");
            content.flat_map(|(_, value)| strings(value)).collect()
        }
        _ => Vec::new(),
    }
}

/// What the model does with one request.
#[derive(Clone)]
pub enum Act {
    Say(String),
    Call(&'static str, Value),
    /// Says something, and goes on with a call.
    Interim(&'static str, &'static str, Value),
    /// Answers 400, which DSH does not retry.
    Fail,
    /// Says nothing until DSH hangs up.
    Hang,
}

#[derive(Default)]
struct State {
    steps: VecDeque<Act>,
    /// For requests without tools that hold a given text.
    replies: Vec<(String, Act)>,
    hang_ups: usize,
    requests: Vec<Request>,
    /// The steps that were not answered with a tool call, and so end a turn.
    finals: Vec<Request>,
}

pub struct Model {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Model {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = shared.clone();
                thread::spawn(move || serve(&stream, &state));
            }
        });
        Self { url, state }
    }

    /// Has the model call a tool, one per step, before it next answers in words.
    pub fn will_call(&self, tool: &'static str, args: Value) {
        self.will(Act::Call(tool, args));
    }

    /// Scripts an agent's next step.
    pub fn will(&self, act: Act) {
        self.state.lock().unwrap().steps.push_back(act);
    }

    /// Scripts the next request that has no tools and holds `text`.
    pub fn when(&self, text: &str, act: Act) {
        self.state.lock().unwrap().replies.push((text.to_owned(), act));
    }

    pub fn requests(&self) -> Vec<Request> {
        self.state.lock().unwrap().requests.clone()
    }

    /// How many requests DSH has given up on while the model hung.
    pub fn hang_ups(&self) -> usize {
        self.state.lock().unwrap().hang_ups
    }

    pub fn turns(&self) -> Vec<Request> {
        self.state.lock().unwrap().finals.clone()
    }

    /// All that DSH has sent: every step, the title requests, and the log that 0.2 attaches.
    pub fn everything(&self) -> String {
        self.state.lock().unwrap().requests.iter().map(|request| request.0.to_string()).collect()
    }
}

fn serve(mut stream: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let Some(asked) = crate::common::server::read(stream).filter(|it| !it.body.is_empty()) else {
        return Ok(());
    };
    let request = Request(serde_json::from_str(&asked.body)?);

    if request.0["tools"][0]["type"].as_str().is_some_and(|kind| kind.starts_with("web_search")) {
        let found = json!({"type": "web_search_result", "url": SOURCE, "title": "A source"});
        let result = json!({"type": "web_search_tool_result", "content": [found]});
        return respond(
            stream,
            "200 OK",
            "application/json",
            &json!({"content": [result]}).to_string(),
        );
    }
    let shared = state;
    let mut state = shared.lock().unwrap();
    let (is_step, text) = (!request.tools().is_empty(), request.text());
    let scripted = if is_step {
        state.steps.pop_front()
    } else {
        let found = state.replies.iter().position(|(wanted, _)| text.contains(wanted));
        found.map(|index| state.replies.remove(index).1)
    };
    let act = scripted.unwrap_or_else(|| Act::Say(ANSWER.to_owned()));
    let id = format!("call_{}", state.requests.len());
    if is_step && !matches!(act, Act::Call(..) | Act::Interim(..)) {
        state.finals.push(request.clone());
    }
    state.requests.push(request);
    drop(state);

    let (words, call) = match act {
        Act::Say(words) => (words, None),
        Act::Call(name, args) => (String::new(), Some((name, args))),
        Act::Interim(words, name, args) => (words.to_owned(), Some((name, args))),
        Act::Fail => {
            let body = json!({"error": {"type": "invalid_request_error", "message": REFUSAL}});
            return respond(stream, "400 Bad Request", "application/json", &body.to_string());
        }
        Act::Hang => {
            let _ = io::copy(&mut stream, &mut io::sink());
            shared.lock().unwrap().hang_ups += 1;
            return Ok(());
        }
    };
    let wire = if asked.path.contains("/messages") { messages } else { chat };
    respond(stream, "200 OK", "text/event-stream", &wire(&id, &words, call))
}

fn respond(mut stream: &TcpStream, status: &str, kind: &str, body: &str) -> io::Result<()> {
    let head = format!("HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nConnection: close");
    write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn chat(id: &str, words: &str, call: Option<(&str, Value)>) -> String {
    let (delta, reason) = match call {
        Some((name, args)) => {
            let function = json!({"name": name, "arguments": args.to_string()});
            let call = json!({"index": 0, "id": id, "type": "function", "function": function});
            (json!({"role": "assistant", "content": words, "tool_calls": [call]}), "tool_calls")
        }
        None => (json!({"role": "assistant", "content": words}), "stop"),
    };
    let choice = json!({"index": 0, "delta": delta, "finish_reason": reason});
    let chunk = json!({"choices": [choice], "usage": {"prompt_tokens": 1, "completion_tokens": 1}});
    format!("data: {chunk}\n\ndata: [DONE]\n\n")
}

fn messages(id: &str, words: &str, call: Option<(&str, Value)>) -> String {
    let reason = if call.is_some() { "tool_use" } else { "end_turn" };
    let text = (call.is_none() || !words.is_empty()).then(|| {
        (json!({"type": "text", "text": ""}), json!({"type": "text_delta", "text": words}))
    });
    let call = call.map(|(name, args)| {
        (
            json!({"type": "tool_use", "id": id, "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": args.to_string()}),
        )
    });
    let usage = json!({"input_tokens": 1, "output_tokens": 1});
    let message = json!({"id": id, "role": "assistant", "content": [], "usage": usage});
    let mut events = vec![json!({"type": "message_start", "message": message})];
    for (index, (block, delta)) in text.into_iter().chain(call).enumerate() {
        events.extend([
            json!({"type": "content_block_start", "index": index, "content_block": block}),
            json!({"type": "content_block_delta", "index": index, "delta": delta}),
            json!({"type": "content_block_stop", "index": index}),
        ]);
    }
    events.extend([
        json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}),
        json!({"type": "message_stop"}),
    ]);
    let frame =
        |event: &Value| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap());
    events.iter().map(frame).collect()
}
