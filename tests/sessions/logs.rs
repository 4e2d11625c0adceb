//! Writes logs shaped like DSH's, a frame to an event.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::atomic::{AtomicI64, Ordering};

use serde_json::{Value, json};

use crate::world::{World, write};

pub const KEY: &str = "sk-PLANTED0123456789abcdef";

pub struct Log {
    pub id: String,
    pub path: PathBuf,
    seq: i64,
}

/// Each event is a second later than the one before it, in whichever session.
fn now() -> i64 {
    static CLOCK: AtomicI64 = AtomicI64::new(1_780_000_000_000);
    CLOCK.fetch_add(1000, Ordering::Relaxed)
}

fn frame(line: &str) -> Vec<u8> {
    zstd::bulk::compress(format!("{line}\n").as_bytes(), 1).unwrap()
}

pub fn content(text: &str) -> Value {
    json!([{"type": "text", "text": text}])
}

impl World {
    /// A session in the project, with the id `session-<short>-0000`.
    pub fn session(&self, short: &str, title: &str) -> Log {
        self.session_in(&self.project, short, title)
    }

    pub fn session_in(&self, cwd: &Path, short: &str, title: &str) -> Log {
        let (id, folder) = (format!("session-{short}-0000"), cwd.file_name().unwrap());
        let path =
            self.dsh.root().join("sessions").join(folder).join(&id).join("session.v4.jsonl.zstd");
        let header =
            json!({"type": "session", "version": 4, "id": id, "createdAt": now(), "cwd": cwd});
        write(&path, frame(&header.to_string()));
        let mut log = Log { id, path, seq: 0 };
        log.event("session/title", json!({"title": title}));
        log
    }

    /// Each message as `speaker: text`.
    #[track_caller]
    pub fn said(&self, args: &[&str]) -> Vec<String> {
        let transcript = self.json(&[&["transcript"], args].concat());
        let line = |it: &Value| {
            format!("{}: {}", it["speaker"].as_str().unwrap(), it["text"].as_str().unwrap())
        };
        transcript["messages"].as_array().unwrap().iter().map(line).collect()
    }

    /// Runs a command in the shell of this session's agent.
    pub fn as_agent(&self, session: &str, args: &[&str]) -> Output {
        self.command(args).env("DSH_SESSION_ID", session).output().unwrap()
    }

    pub fn quotes(&self) -> Vec<String> {
        self.ok(&["list", "--kind", "quote", "--format", "{id}"])
            .lines()
            .map(str::to_owned)
            .collect()
    }
}

impl Log {
    pub fn line(&mut self, kind: &str, data: Value) -> Value {
        self.seq += 1;
        json!({"type": kind, "seq": self.seq, "time": now(), "data": data, "surfaceOp": "append"})
    }

    pub fn answer_frame(&mut self, text: &str) -> Vec<u8> {
        frame(
            &self
                .line("assistant/message", json!({"message": {"content": content(text)}}))
                .to_string(),
        )
    }

    pub fn append(&mut self, bytes: &[u8]) -> &mut Self {
        OpenOptions::new().append(true).open(&self.path).unwrap().write_all(bytes).unwrap();
        self
    }

    pub fn raw(&mut self, line: &str) -> &mut Self {
        self.append(&frame(line))
    }

    pub fn event(&mut self, kind: &str, data: Value) -> &mut Self {
        let line = self.line(kind, data).to_string();
        self.raw(&line)
    }

    pub fn user(&mut self, text: &str) -> &mut Self {
        self.event(
            "user/message",
            json!({"source": {"kind": "user", "rpcId": text}, "content": content(text)}),
        )
    }

    pub fn agent(&mut self, text: &str) -> &mut Self {
        let frame = self.answer_frame(text);
        self.append(&frame)
    }

    pub fn tool(&mut self, name: &str, arguments: &Value, output: &str) -> &mut Self {
        let call = json!({"type": "tool-call", "id": "1", "name": name, "arguments": arguments.to_string()});
        self.event("assistant/message", json!({"message": {"content": [call]}}));
        self.event(
            "tool/result",
            json!({"message": {"toolCallId": "1", "content": content(output)}}),
        )
    }

    pub fn delete(&self) {
        fs::remove_dir_all(self.path.parent().unwrap()).unwrap();
    }
}
