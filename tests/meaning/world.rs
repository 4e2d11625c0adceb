//! A user with an `/embeddings` endpoint that knows a few topics.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::common::server::{Request, Server, reply};
use crate::common::{Sandbox, snapshot};

/// The words of one row mean the same.
pub const TOPICS: [[&str; 3]; 3] =
    [["cat", "feline", "猫"], ["postgres", "database", "库"], ["rain", "weather", "雨"]];

/// Answers in place of the endpoint, if it returns something.
type Fault = Box<dyn FnMut(&Request) -> Option<Vec<u8>> + Send>;

pub struct World {
    pub user: Sandbox,
    pub server: Server,
    fault: Arc<Mutex<Fault>>,
}

pub fn inputs(request: &Request) -> Vec<String> {
    serde_json::from_value(serde_json::from_str::<Value>(&request.body).unwrap()["input"].take())
        .unwrap()
}

/// How often each topic comes up, and a last dimension for a text with none.
fn vector(text: &str) -> Vec<usize> {
    let count = |words: &[&str; 3]| words.iter().map(|word| text.matches(word).count()).sum();
    let mut counts: Vec<usize> = TOPICS.iter().map(count).collect();
    counts.push(counts.iter().all(|count| *count == 0).into());
    counts
}

/// Backwards, since only `index` says which vector is whose.
fn embeddings(request: &Request) -> Vec<u8> {
    let row = |(index, text): (usize, &String)| json!({"index": index, "embedding": vector(text)});
    let rows: Vec<Value> = inputs(request).iter().enumerate().rev().map(row).collect();
    reply("200 OK", json!({"data": rows}).to_string())
}

/// Writes a note whose title is its name.
pub fn write(user: &Sandbox, name: &str, header: &str, body: &str) {
    user.write(
        &format!("{name}.md"),
        format!("---\nid: {name}\ntitle: {name}\n{header}\n---\n{body}\n"),
    );
}

/// The names of the hits, with `~` after those found by meaning only.
pub fn hits(listing: &Value) -> Vec<String> {
    let name = |note: &Value| {
        format!(
            "{}{}",
            note["id"].as_str().unwrap(),
            if note["semantic"] == true { "~" } else { "" }
        )
    };
    listing["notes"].as_array().unwrap().iter().map(name).collect()
}

pub fn config(user: &Sandbox) -> String {
    std::fs::read_to_string(user.home.join(".config/dsh-notes/config.toml")).unwrap_or_default()
}

pub fn configure(user: &Sandbox, text: &str) {
    std::fs::create_dir_all(user.home.join(".config/dsh-notes")).unwrap();
    std::fs::write(user.home.join(".config/dsh-notes/config.toml"), text).unwrap();
}

impl World {
    /// With search by meaning off.
    pub fn with(notes: &[(&str, &str)]) -> Self {
        let fault = Arc::new(Mutex::new(Box::new(|_: &Request| None) as Fault));
        let shared = fault.clone();
        let server = Server::start(move |request| {
            shared.lock().unwrap()(request).unwrap_or_else(|| embeddings(request))
        });
        let user = Sandbox::new();
        notes.iter().for_each(|(name, body)| write(&user, name, "kind: note", body));
        Self { user, server, fault }
    }

    pub fn switched_on(self) -> Self {
        self.user.ok(&self.switch());
        self
    }

    pub fn switch(&self) -> Vec<&str> {
        vec!["index", "meaning", "on", "--endpoint", &self.server.url, "--model", "topics"]
    }

    pub fn fail_with(&self, fault: impl FnMut(&Request) -> Option<Vec<u8>> + Send + 'static) {
        *self.fault.lock().unwrap() = Box::new(fault);
    }

    pub fn search(&self, query: &str) -> Vec<String> {
        hits(&self.user.json(&["search", query]))
    }

    /// The texts sent since the last call.
    pub fn sent(&self) -> Vec<String> {
        self.server.take().iter().flat_map(inputs).collect()
    }

    pub fn vectors_dir(&self) -> PathBuf {
        self.user.home.join(".cache/dsh-notes/vectors")
    }

    /// Whether the vector of a text about this topic alone is anywhere in the cache's bytes.
    pub fn holds_vector_of(&self, topic: &str) -> bool {
        let bytes: Vec<u8> = vector(topic).iter().map(|count| *count as u8 * 127).collect();
        // In a slot it follows its length, 127.0 in a word of eight bytes.
        let wanted = [&u64::from(127f32.to_bits()).to_le_bytes()[..], &bytes].concat();
        let files = snapshot(&self.vectors_dir());
        files.values().any(|(file, _)| file.windows(wanted.len()).any(|part| part == wanted))
    }
}
