//! An agent that calls the real binary, as the bridge does or as an MCP client.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::support::Running;

pub const SESSION: &str = "session-3fa1c9d2-0000";

pub struct Mcp {
    pub server: Running,
    replies: BufReader<ChildStdout>,
}

impl Mcp {
    pub fn start(user: &Sandbox) -> Self {
        let mut command = user.command(&["mcp"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut mcp = Self { server: Running(child), replies };
        let client = json!({"name": "test", "version": "0"});
        let hello =
            json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
        assert_eq!(mcp.request("initialize", hello)["result"]["serverInfo"]["name"], "dsh-notes");
        mcp.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        mcp
    }

    pub fn send(&mut self, line: impl std::fmt::Display) {
        let input = self.server.0.stdin.as_mut().unwrap();
        input.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(
            json!({"jsonrpc": "2.0", "id": fastrand::u32(..), "method": method, "params": params}),
        );
        self.receive()
    }

    pub fn read(&mut self, uri: &str) -> Value {
        self.request("resources/read", json!({"uri": uri}))
    }
}

pub enum Agent<'a> {
    Bridge(&'a Sandbox),
    Mcp(Mcp),
}

/// Runs `test` once for each protocol, each time on a store of its own.
pub fn over_both(store: impl Fn() -> Sandbox, test: impl Fn(&Sandbox, &mut Agent<'_>)) {
    let user = store();
    test(&user, &mut Agent::Bridge(&user));
    let user = store();
    test(&user, &mut Agent::Mcp(Mcp::start(&user)));
}

impl Agent<'_> {
    /// The result, or `{"error": …}`. No result may be long enough for DSH to cut it.
    #[track_caller]
    pub fn call(&mut self, name: &str, args: Value) -> Value {
        let (failed, text) = match self {
            Self::Bridge(user) => {
                let call =
                    json!({"name": name, "args": args, "session": SESSION, "cwd": user.project});
                let mut reply = user.bridge("tool", call);
                let failed = reply["ok"].is_null();
                (failed, reply[if failed { "error" } else { "ok" }].take())
            }
            Self::Mcp(mcp) => {
                let mut reply = mcp.request("tools/call", json!({"name": name, "arguments": args}));
                (reply["result"]["isError"] == true, reply["result"]["content"][0]["text"].take())
            }
        };
        let text = text.as_str().unwrap();
        assert!(text.len() < 50_000, "{} bytes from {name}", text.len());
        if failed { json!({"error": text}) } else { serde_json::from_str(text).unwrap() }
    }

    /// A call of `note_manage` that must not fail.
    #[track_caller]
    pub fn manage(&mut self, args: Value) -> Value {
        let result = self.call("note_manage", args);
        assert!(result["error"].is_null(), "{result}");
        result
    }

    #[track_caller]
    pub fn refused(&mut self, name: &str, args: Value) -> String {
        let result = self.call(name, args.clone());
        result["error"].as_str().unwrap_or_else(|| panic!("{args} gave {result}")).to_owned()
    }

    #[track_caller]
    pub fn note(&mut self, id: &str) -> Value {
        self.call("note_get", json!({"id": id}))["note"].take()
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}
