//! The three other note plugins for DSH. Their files are only read.

mod project;
mod session;
mod sticky;

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Incoming, children, file_name, json_of, modified};
use crate::error;
use crate::error::Result;
use crate::note::time;

const STORAGES: [&str; 2] = ["storages/session-notes/notes.json", "storages/sticky_notes.json"];
/// Project Notes shares its folder with the store, whose files have these names.
const NOT_PROFILES: [&str; 5] = ["folders", "settings", "telemetry", "usage", "perf-report"];

pub fn is_home(dir: &Path) -> bool {
    dir.join("storages").is_dir() || file_name(dir) == ".dsh"
}

/// The plugins' files in a DSH home.
pub fn files_in(home: &Path) -> Vec<PathBuf> {
    let is_profile = |name: &str| {
        name.ends_with(".json")
            && !name.starts_with('.')
            && !NOT_PROFILES.contains(&name.split(['.', ' ']).next().unwrap_or_default())
    };
    let profiles = children(&home.join("notes")).unwrap_or_default().into_iter();
    let profiles = profiles.filter(|(name, _)| is_profile(name)).map(|(_, entry)| entry.path());
    STORAGES.iter().map(|it| home.join(it)).chain(profiles).filter(|it| it.is_file()).collect()
}

/// Reads one plugin's file, or all those of a DSH home.
pub fn read(path: &Path) -> Result<Incoming> {
    let mut incoming = Incoming::default();
    if !path.is_dir() {
        return read_one(path, &mut incoming).map(|()| incoming);
    }
    for file in files_in(path) {
        if let Err(failure) = read_one(&file, &mut incoming) {
            incoming.skip(file_name(&file), failure.message());
        }
    }
    Ok(incoming)
}

fn read_one(path: &Path, incoming: &mut Incoming) -> Result<()> {
    let (json, file) = (json_of(path)?, File { name: file_name(path), modified: modified(path) });
    let of_sessions = |entry: &Value| entry.get("note").or(entry.get("quote")).is_some();
    match &json {
        _ if let Some(records) = json["tables"]["notes"].as_object() => {
            sticky::read(records, &file, incoming)
        }
        Value::Array(entries) if entries.is_empty() || entries.iter().any(of_sessions) => {
            session::read(entries, &file, incoming)
        }
        _ if project::read(&json, &file, incoming) => {}
        _ => return Err(error!(UnknownPlugin, path = path.display())),
    }
    Ok(())
}

struct File {
    name: String,
    modified: i64,
}

impl File {
    /// When a record was made and last changed; without dates, when its file was.
    fn dates(&self, record: &Value) -> Result<[i64; 2]> {
        let (created, updated) = (date(&record["createdAt"])?, date(&record["updatedAt"])?);
        Ok([created.or(updated), updated.or(created)].map(|it| it.unwrap_or(self.modified)))
    }
}

/// A date as text or as milliseconds. One that cannot be read is an error, not a guess.
pub(super) fn date(value: &Value) -> Result<Option<i64>> {
    let text = match value {
        Value::Number(number) => number.as_f64().map_or(0, |number| number as i64).to_string(),
        _ => text(value),
    };
    if matches!(text.trim(), "" | "0") {
        return Ok(None);
    }
    time::parse(text.trim()).map(Some).ok_or_else(|| error!(UnclearDate, value = text))
}

/// A string, or a number as it is written.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

fn flag(value: &Value) -> bool {
    matches!(&*text(value).trim().to_lowercase(), "true" | "1" | "yes")
}
