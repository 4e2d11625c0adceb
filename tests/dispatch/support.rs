//! Notes, stored sessions and the passing of time.

use std::fs;

use chrono::Utc;
use dsh_notes::note::time;
use regex::Regex;
use serde_json::{Value, json};

use crate::world::{World, write};

pub const HOUR_MS: i64 = 3_600_000;

pub fn now() -> i64 {
    Utc::now().timestamp_millis()
}

impl World {
    pub fn todo(&self, title: &str, text: &str) -> String {
        self.ok(&["add", text, "--title", title, "--kind", "todo"])
    }

    /// A todo that was made in a session.
    pub fn todo_from(&self, session: &str, title: &str, text: &str) -> String {
        let id = self.todo(title, text);
        self.write(
            &format!("{id}.md"),
            self.note(&id).replace("sessionId: \n", &format!("sessionId: {session}\n")),
        );
        id
    }

    pub fn view(&self, note: &str) -> Value {
        self.json(&["show", note])["note"].take()
    }

    pub fn records(&self, note: &str) -> Vec<Value> {
        self.view(note)["dispatches"].as_array().unwrap().clone()
    }

    pub fn task(&self, wanted: &str) -> Value {
        self.json(&["task", "show", wanted])["task"].take()
    }

    pub fn schedule(&self, note: &str) -> Value {
        let all = self.json(&["schedule", "list"]);
        all["schedules"].as_array().unwrap().iter().find(|row| row["note"] == note).unwrap().clone()
    }

    pub fn fire(&self) -> String {
        self.ok(&["schedule", "run", "--once"])
    }

    /// Makes it seem that a schedule was set, and last fired, so long ago.
    pub fn age(&self, note: &str, ms: i64) {
        let stamps = Regex::new(r#"(declaredAt|lastFiredAt|restartedAt)\\":\\"[^\\]+"#).unwrap();
        let then = format!(r#"$1\":\"{}"#, time::format(now() - ms));
        let aged = stamps.replace_all(&self.note(note), then).into_owned();
        self.write("aged", aged);
        fs::rename(self.store.join("aged"), self.store.join(format!("{note}.md"))).unwrap();
    }

    /// A session's log, with what the user and the agent said, in turn, so many minutes ago.
    pub fn stored_session(&self, id: &str, said: &[(i64, &str)]) {
        let mut lines = vec![
            json!({"type": "session", "version": 0, "id": id, "createdAt": 1, "cwd": self.project}),
            json!({"type": "session/title", "seq": 0, "time": 2, "data": {"title": format!("talk {id}")}}),
        ];
        for (seq, (minutes, text)) in said.iter().enumerate() {
            let message =
                json!({"source": {"kind": "user"}, "content": [{"type": "text", "text": text}]});
            let (kind, data) = match seq % 2 {
                0 => ("user/message", message),
                _ => ("assistant/message", json!({"message": message})),
            };
            let time = now() - minutes * 60_000;
            lines.push(json!({"type": kind, "seq": seq + 1, "time": time, "surfaceOp": "append", "data": data}));
        }
        let frame = |line: &Value| zstd::encode_all(format!("{line}\n").as_bytes(), 1).unwrap();
        write(
            &self.session_dir(id).join("session.jsonl.zstd"),
            lines.iter().flat_map(frame).collect::<Vec<u8>>(),
        );
    }

    pub fn session_dir(&self, id: &str) -> std::path::PathBuf {
        self.dsh.root().join("sessions/--project--").join(id)
    }

    /// Names the program that headless runs start.
    pub fn set_dsh_command(&self, command: &str) {
        write(
            &self.home.join(".config/dsh-notes/config.toml"),
            format!("dsh-command = {}", json!(command)),
        );
    }

    /// Where there is no real DSH, `echo` replies with the arguments that it would have got.
    pub fn echoing() -> Self {
        let world = Self::new();
        world.set_dsh_command("echo");
        world
    }

    #[track_caller]
    pub fn returned(&self, wanted: &str) -> Value {
        assert!(
            crate::common::eventually(|| self.task(wanted)["doneAt"].is_string()),
            "{}",
            self.task(wanted)
        );
        self.task(wanted)
    }
}
