//! What we last wrote to a note while the plugin was running.
//!
//! The plugin reads a note once and later saves over it from memory. These records let us notice
//! that, and make our change again on top of whatever it saved.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::note::Document;
use crate::store::{Lock, Store, atomic, json};

#[derive(Default, Serialize, Deserialize)]
struct Record {
    /// Versions that the plugin may hold: the last that someone else wrote, and the one that our
    /// latest sitting began with.
    earlier: Vec<String>,
    ours: String,
}

fn path(store: &Store, name: &str) -> PathBuf {
    store.state("ours").join(name)
}

pub fn record(
    store: &Store,
    _: &Lock,
    before: &Document,
    after: &Document,
    same_sitting: bool,
) -> Result<()> {
    let path = path(store, after.name());
    let mut record: Record = json::read(&path).unwrap_or_default();
    let before = before.text().expose().to_owned();
    if record.ours != before {
        record.earlier = vec![before];
    } else if !same_sitting {
        record.earlier.truncate(1);
        record.earlier.push(before);
    }
    record.ours = after.text().expose().to_owned();
    atomic::create_dir(&store.state("ours"))?;
    json::write(&path, &record)
}

/// If `current` has lost our change, the two versions between which we made it.
pub fn lost_change(store: &Store, current: &Document) -> Option<(Document, Document)> {
    let record: Record = json::read(&path(store, current.name())).ok()?;
    let parse = |text: String| Document::parse(current.name(), text.into()).ok();
    let ours = parse(record.ours).filter(|ours| ours.text() != current.text())?;
    let from =
        record.earlier.into_iter().filter_map(parse).find(|from| current.undoes(from, &ours))?;
    Some((from, ours))
}

/// The notes that have a record.
pub fn names(store: &Store) -> Vec<String> {
    let entries = std::fs::read_dir(store.state("ours")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

pub fn forget(store: &Store, name: &str) {
    let _ = std::fs::remove_file(path(store, name));
}
