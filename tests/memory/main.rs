//! The injection manager, the payload's preview and budget, usage counts and the work log.

#[path = "../common/mod.rs"]
mod common;

mod agents_md;
mod budget;
mod ledger;
mod logs;
mod manager;
mod usage;

use std::path::PathBuf;

use common::{Sandbox, assert_has, assert_lacks};
use serde_json::{Value, json};

const SESSION: &str = "session-3fa1c9d2-5b7e-4c10-9a44-0e6d2b8f7a11";
const REFERENCE: &str = "inject: true\ninjectRole: reference";

impl Sandbox {
    /// What the agent of a session in the project is told on one step.
    fn prompt(&self, session: &str) -> String {
        let reply = self.bridge("prompt", json!({"session": session, "cwd": self.project}));
        reply["ok"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    fn tool(&self, name: &str, args: Value) -> Value {
        let call = json!({"name": name, "args": args, "session": SESSION, "cwd": self.project});
        let reply = self.bridge("tool", call);
        serde_json::from_str(reply["ok"].as_str().unwrap_or_else(|| panic!("{reply}"))).unwrap()
    }

    fn stored(&self, file: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.store.join(file)).unwrap()).unwrap()
    }

    /// Gives DSH a session that works in a new directory of this name.
    fn add_session(&self, id: &str, title: &str, dir: &str) -> PathBuf {
        let (cwd, log) = (self.home.join(dir), self.home.join(".dsh/sessions/--p--").join(id));
        [&cwd, &log].iter().for_each(|dir| std::fs::create_dir_all(dir).unwrap());
        let header = json!({"type": "session", "version": 0, "id": id, "createdAt": 1, "cwd": cwd});
        let titled =
            json!({"type": "session/title", "seq": 1, "time": 2, "data": {"title": title}});
        std::fs::write(log.join("session.jsonl"), format!("{header}\n{titled}\n")).unwrap();
        cwd
    }

    /// Makes the payload's figures this many hours older.
    fn age_figures(&self, hours: i64) {
        let files = common::snapshot(&self.home).into_iter();
        let (path, (bytes, _)) =
            { files }.find(|(path, _)| path.ends_with("figures.json")).unwrap();
        let mut figures: Value = serde_json::from_slice(&bytes).unwrap();
        figures["at"] = (figures["at"].as_i64().unwrap() - hours * 3_600_000).into();
        std::fs::write(self.home.join(path), figures.to_string()).unwrap();
    }
}

fn day(back: u64) -> String {
    (chrono::Local::now().date_naive() - chrono::Days::new(back)).to_string()
}

fn ids(listing: &Value) -> Vec<&str> {
    listing["notes"].as_array().unwrap().iter().map(|note| note["id"].as_str().unwrap()).collect()
}
