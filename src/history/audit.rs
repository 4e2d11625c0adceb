//! The log of every time that a secret was shown: one JSON line each, only ever appended.

use std::fs::File;
use std::io::Write;

use serde::{Deserialize, Serialize};

use crate::error::{At, Result};
use crate::store::{Store, atomic};

const FILE: &str = "audit.jsonl";

#[derive(Serialize, Deserialize)]
pub struct Reveal {
    pub at: String,
    pub note: String,
    /// Masked.
    pub title: String,
    /// The agent's session, or `None` for the user.
    pub session: Option<String>,
    /// The plan by which the user allowed it.
    pub plan: Option<String>,
    pub spans: usize,
}

/// The line is on the disk when this returns.
pub fn record(store: &Store, reveal: &Reveal) -> Result<()> {
    let path = store.state(FILE);
    atomic::create_dir(&store.state(""))?;
    // The line end comes first, so that a line torn by a crash cannot take the next one with it.
    let line = format!("\n{}", serde_json::json!(reveal));
    let mut file = File::options().create(true).append(true).open(&path).at(&path)?;
    file.write_all(line.as_bytes()).and_then(|()| file.sync_data()).at(&path)
}

/// Newest first.
pub fn read(store: &Store) -> Result<Vec<Reveal>> {
    let path = store.state(FILE);
    let bytes = std::fs::read(&path).at_optional(&path)?.unwrap_or_default();
    Ok(bytes
        .rsplit(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice(line).ok())
        .collect())
}
