//! The log of every time that a secret was shown: one JSON line each. No line is ever removed.

use crate::os::FileExt;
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

/// Blanks the titles of purged notes. Lines keep their length, so that no append can be lost.
pub fn forget_titles(store: &Store, gone: &foldhash::HashSet<&str>) -> Result<()> {
    let (path, mut at) = (store.state(FILE), 0);
    let bytes = std::fs::read(&path).at_optional(&path)?.unwrap_or_default();
    for line in bytes.split(|&byte| byte == b'\n') {
        let reveal = serde_json::from_slice::<Reveal>(line).ok();
        if let Some(reveal) = reveal.filter(|reveal| gone.contains(&*reveal.note)) {
            let blanked = serde_json::json!(Reveal { title: String::new(), ..reveal }).to_string();
            let mut blanked = blanked.into_bytes();
            blanked.resize(line.len(), b' ');
            let file = File::options().write(true).open(&path);
            file.and_then(|file| file.write_all_at(&blanked, at)).at(&path)?;
        }
        at += line.len() as u64 + 1;
    }
    Ok(())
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
