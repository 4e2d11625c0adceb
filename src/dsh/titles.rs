//! DSH's own cache of session titles. It lags behind the logs but says by how much, so it
//! spares us reading the part of a log that it covers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::log::{Checkpoint, Header};
use super::read_json;

pub struct Titles {
    /// DSH 0.2 keeps a file per session here.
    dir: PathBuf,
    /// DSH 0.1 keeps one table for all.
    table: HashMap<String, Record>,
}

#[derive(Deserialize)]
struct TableFile {
    tables: Tables,
}

#[derive(Deserialize)]
struct Tables {
    sessions: HashMap<String, Record>,
}

#[derive(Deserialize)]
struct RecordFile {
    record: Record,
}

#[derive(Deserialize)]
struct Record {
    identity: Identity,
    rows: Rows,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Identity {
    created_at: i64,
    #[serde(default)]
    format_version: u32,
}

#[derive(Deserialize)]
struct Rows {
    title: Option<Checkpoint>,
}

impl Titles {
    pub fn read(storages: &Path) -> Self {
        let file: Option<TableFile> = read_json(&storages.join("session_projcache.json"));
        Self {
            dir: storages.join("session_projcache/sessions"),
            table: file.map(|file| file.tables.sessions).unwrap_or_default(),
        }
    }

    /// Ids can be reused and an upgrade renumbers events, so a record must be of this very log.
    pub fn checkpoint(&self, log: &Header) -> Option<Checkpoint> {
        let file: Option<RecordFile> = read_json(&self.dir.join(format!("{}.json", log.id)));
        let mut records = file.iter().map(|file| &file.record).chain(self.table.get(&log.id));
        let record = records.find(|Record { identity, .. }| {
            (identity.created_at, identity.format_version) == (log.created_at, log.version)
        });
        record?.rows.title.clone()
    }
}
