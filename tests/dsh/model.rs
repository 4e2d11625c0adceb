//! A mock model on the loopback interface. It speaks chat completions, for DSH 0.1, and
//! Anthropic-style messages, for DSH 0.2.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

pub const ANSWER: &str = "mock answer";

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

#[derive(Default)]
struct State {
    calls: VecDeque<(&'static str, Value)>,
    requests: Vec<Request>,
    /// The requests that were answered in words, which ends a turn.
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
        self.state.lock().unwrap().calls.push_back((tool, args));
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
    let mut reader = BufReader::new(stream);
    let head = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head: Vec<String> = head.map(|line| line.to_ascii_lowercase()).collect();
    let Some(length) = head.iter().find_map(|line| line.strip_prefix("content-length: ")) else {
        return Ok(());
    };
    let request = Request(serde_json::from_reader(reader.take(length.parse().unwrap()))?);

    let mut state = state.lock().unwrap();
    // The request for a session's title is the only one without tools.
    let is_step = !request.tools().is_empty();
    let call = if is_step { state.calls.pop_front() } else { None };
    let id = format!("call_{}", state.requests.len());
    if is_step && call.is_none() {
        state.finals.push(request.clone());
    }
    state.requests.push(request);
    drop(state);

    let events = if head[0].contains("/messages") { messages(&id, call) } else { chat(&id, call) };
    let head = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close";
    write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{events}", events.len())
}

fn chat(id: &str, call: Option<(&str, Value)>) -> String {
    let (delta, reason) = match call {
        Some((name, args)) => {
            let function = json!({"name": name, "arguments": args.to_string()});
            let call = json!({"index": 0, "id": id, "type": "function", "function": function});
            (json!({"role": "assistant", "tool_calls": [call]}), "tool_calls")
        }
        None => (json!({"role": "assistant", "content": ANSWER}), "stop"),
    };
    let chunk = json!({"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]});
    format!("data: {chunk}\n\ndata: [DONE]\n\n")
}

fn messages(id: &str, call: Option<(&str, Value)>) -> String {
    let (block, delta, reason) = match call {
        Some((name, args)) => (
            json!({"type": "tool_use", "id": id, "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": args.to_string()}),
            "tool_use",
        ),
        None => (
            json!({"type": "text", "text": ""}),
            json!({"type": "text_delta", "text": ANSWER}),
            "end_turn",
        ),
    };
    let usage = json!({"input_tokens": 1, "output_tokens": 1});
    let message = json!({"id": id, "role": "assistant", "content": [], "usage": usage});
    let events = [
        json!({"type": "message_start", "message": message}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}),
        json!({"type": "message_stop"}),
    ];
    let frame =
        |event: &Value| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap());
    events.iter().map(frame).collect()
}
