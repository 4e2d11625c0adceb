//! Sticky Notes: `storages/sticky_notes.json`.

use serde_json::{Map, Value};

use super::{File, date, flag, text};
use crate::error::Result;
use crate::exchange::{Incoming, Row, new_note, stable_id};
use crate::note::{COLORS, Document, Key};
use crate::t;

pub(super) fn read(records: &Map<String, Value>, file: &File, incoming: &mut Incoming) {
    for (id, record) in records {
        let place = format!("{}: {id}", file.name);
        if !color(record).is_empty() && !COLORS.contains(&&*color(record)) {
            incoming
                .warnings
                .push(Row::file(&place, t!("import-unknown-color", color = color(record))));
        }
        if record.get("body").or(record.get("title")).is_some() {
            incoming.take(place, note(id, record, file));
        } else {
            incoming.skip(place, t!("import-skip-no-text"));
        }
    }
}

fn color(record: &Value) -> String {
    text(&record["color"]).trim().to_lowercase()
}

fn note(id: &str, record: &Value, file: &File) -> Result<Document> {
    let (title, body) = (text(&record["title"]), text(&record["body"]));
    let mut note = new_note(&stable_id("n", &["sticky", id]), &title, &body, file.dates(record)?)?;
    if COLORS.contains(&&*color(record)) {
        note.set_color(&color(record))?;
    }
    note.set_pinned(flag(&record["pinned"]))?;
    note.set_flag(Key::Deleted, date(&record["archivedAt"])?.is_some());
    Ok(note)
}
