//! Shorthands that several topics share.

use std::path::PathBuf;
use std::process::{Child, Output};

use serde_json::{Value, json};

use crate::common::{BIN, Sandbox, snapshot};

impl Sandbox {
    /// Runs a script in which `$0` is the binary.
    pub fn shell(&self, script: &str) -> Output {
        self.program("sh").args(["-c", script, BIN]).output().unwrap()
    }

    pub fn cache_dir(&self) -> PathBuf {
        self.home.join(if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" })
    }

    /// Every cache file, end to end.
    pub fn cached_text(&self) -> String {
        let files = snapshot(&self.cache_dir()).into_values();
        files.map(|(bytes, _)| String::from_utf8_lossy(&bytes).into_owned()).collect()
    }

    /// The ids that a listing command gives, in order.
    #[track_caller]
    pub fn ids(&self, args: &[&str]) -> Vec<String> {
        ids_in(&self.json(args))
    }

    /// A tool's result, or `{"error": …}`.
    pub fn tool(&self, name: &str, args: Value) -> Value {
        let reply = self.bridge("tool", json!({"name": name, "args": args}));
        reply["ok"].as_str().map_or(reply.clone(), |text| serde_json::from_str(text).unwrap())
    }

    /// The names and texts of a note's snapshots, oldest first.
    pub fn snapshots(&self, id: &str) -> Vec<(String, String)> {
        let files = snapshot(&self.store.join(".history").join(id)).into_iter();
        files
            .map(|(name, (bytes, _))| {
                (name.display().to_string(), String::from_utf8(bytes).unwrap())
            })
            .collect()
    }
}

pub fn ids_in(listing: &Value) -> Vec<String> {
    let notes = listing["notes"].as_array().unwrap_or_else(|| panic!("no listing: {listing}"));
    notes.iter().map(|note| note["id"].as_str().unwrap().to_owned()).collect()
}

/// Checks the fields that `expected` names.
#[track_caller]
pub fn assert_fields(actual: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&actual[key], value, "{key} in {actual}");
    }
}

/// A file without the line that every save changes.
pub fn undated(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with("updatedAt:")).collect()
}

/// A process that is killed when the test ends, however it ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
