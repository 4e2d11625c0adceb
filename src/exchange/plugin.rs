//! Reads the plugin's directory format, which is also that of a store and of a backup.

use std::path::Path;

use serde_json::{Map, Value};

use super::{Attachment, Content, Incoming, Watcher, children, each, file_name};
use crate::error::Result;
use crate::note::{Document, Key, is_plain_id};
use crate::store::{Store, bulk, json, note_name};
use crate::{error, history, t};

pub const EXPORT_PREFIX: &str = "dsh-notes-export-";

/// Whether a folder is laid out as a store, and not as a tree of Markdown files.
pub fn is_export(dir: &Path) -> bool {
    let only_ids = || {
        let inside = children(dir).unwrap_or_default();
        let has_id = |name: &str| name.starts_with("n-") && name.contains(".md");
        let fits = |(name, entry): &(String, std::fs::DirEntry)| {
            has_id(name)
                || name.starts_with('.')
                || name.ends_with(".json")
                || name == "assets" && entry.path().is_dir()
        };
        inside.iter().any(|(name, _)| has_id(name)) && inside.iter().all(fits)
    };
    let marked = ["folders.json", "telemetry.json", ".dsh-notes"];
    file_name(dir).starts_with(EXPORT_PREFIX)
        || marked.iter().any(|name| dir.join(name).exists()) && !dir.join(".obsidian").exists()
        || only_ids()
}

pub fn read(dir: &Path, watcher: Watcher<'_>) -> Result<Incoming> {
    let store = Store::new(dir.to_owned());
    let (folders, export) = (store.folder_entries()?, Some(dir.to_owned()));
    let (mut incoming, mut names) =
        (Incoming { folders, export, ..Default::default() }, Vec::new());
    for (file, entry) in children(dir)? {
        match note_name(&file) {
            Some(_) if entry.path().is_symlink() => incoming.skip(&file, t!("import-skip-link")),
            Some(name) => names.push(name.to_owned()),
            None if ["folders.json", "telemetry.json", "assets", ".history"].contains(&&*file) => {}
            None => incoming.skip(file, t!("import-skip-not-note")),
        }
    }
    let read = each(&names, (watcher, "transfer-reading"), |name| store.read(name));
    for (name, note) in names.iter().zip(read) {
        match note.transpose() {
            Some(note) => incoming.take(format!("{name}.md"), note.and_then(confined)),
            None => incoming.skip(format!("{name}.md"), t!("import-skip-tombstone")),
        }
    }
    for asset in store.asset_files()? {
        let path = store.asset_path(&asset.name);
        if path.is_symlink() {
            incoming.skip(format!("assets/{}", asset.name), t!("import-skip-link"));
        } else {
            incoming.files.push(Attachment { name: asset.name, content: Content::StoredAt(path) });
        }
    }
    Ok(incoming)
}

/// The plugin saves a note under its `id` key, wherever that leads.
pub(super) fn confined(mut note: Document) -> Result<Document> {
    let name = note.name().to_owned();
    if !is_plain_id(&name) || note_name(&format!("{name}.md")).is_none() || name.starts_with('.') {
        return Err(error!(BadValue, key = "id"));
    }
    if note.other_id().is_some_and(|id| !is_plain_id(&id) || id.contains('\\')) {
        note.set(Key::Id, &name)?;
    }
    Ok(note)
}

/// Copies the snapshots of new notes from an export.
pub fn copy_history<'a>(
    export: &Path,
    store: &Store,
    names: impl Iterator<Item = &'a str>,
) -> Result<()> {
    use crate::error::At;
    let (from, mut written) = (Store::new(export.to_owned()), Vec::new());
    for name in names.take_while(|_| export.join(".history").is_dir()) {
        let dir = store.root().join(".history").join(name);
        for snapshot in history::snapshots(&from, name) {
            let path = dir.join(file_name(&snapshot.path));
            if !snapshot.path.is_symlink() && !path.exists() {
                crate::store::atomic::create_dir(&dir)?;
                bulk::write_new(&path, &super::read_file(&snapshot.path)?).at(&path)?;
                written.push(path);
            }
        }
    }
    bulk::flush(&written)
}

pub fn telemetry(export: &Path) -> Result<Map<String, Value>> {
    json::read(&export.join("telemetry.json"))
}

/// Joins receipts, takes the larger of each count, and keeps the later ledger.
pub fn merge_telemetry(ours: &mut Map<String, Value>, theirs: &Map<String, Value>) {
    for (key, new) in theirs {
        match (ours.entry(key).or_insert_with(|| new.clone()), new) {
            (old, _) if key == "ledger" && old["at"].as_str() < new["at"].as_str() => {
                *old = new.clone()
            }
            _ if key == "ledger" => {}
            (Value::Object(old), Value::Object(new)) => merge_telemetry(old, new),
            (Value::Array(old), Value::Array(new)) => {
                let fresh: Vec<_> = new.iter().filter(|row| !old.contains(row)).cloned().collect();
                old.extend(fresh);
                old.sort_by(|a, b| a["ts"].as_str().cmp(&b["ts"].as_str()));
            }
            (old, _) if old.as_u64() < new.as_u64() => *old = new.clone(),
            _ => {}
        }
    }
}
