//! Shorthands that several topics share.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Output};

use serde_json::{Value, json};

use crate::common::{BIN, Sandbox, snapshot};

impl Sandbox {
    pub fn run(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    /// The stderr of a command that must succeed.
    #[track_caller]
    pub fn says(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Runs a script in which `$0` is the binary.
    pub fn shell(&self, script: &str) -> Output {
        self.program("sh").args(["-c", script, BIN]).output().unwrap()
    }

    /// Writes a note with these header lines.
    pub fn put(&self, id: &str, header: &str, body: &str) {
        self.write(&format!("{id}.md"), format!("---\nid: {id}\n{header}\n---\n{body}"));
    }

    /// Writes a file in the home directory.
    pub fn write_home(&self, file: &str, text: &str) -> PathBuf {
        let path = self.home.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn configure(&self, toml: &str) {
        let config =
            if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
        self.write_home(&format!("{config}/dsh-notes/config.toml"), toml);
    }

    pub fn cache_dir(&self) -> PathBuf {
        self.home.join(if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" })
    }

    /// Every cache file, end to end.
    pub fn cached_text(&self) -> String {
        let files = snapshot(&self.cache_dir()).into_values();
        files.map(|(bytes, _)| String::from_utf8_lossy(&bytes).into_owned()).collect()
    }

    #[track_caller]
    pub fn view(&self, id: &str) -> Value {
        self.json(&["show", id])["note"].take()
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

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} in:\n{text}");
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
