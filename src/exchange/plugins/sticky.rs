//! Sticky Notes: `storages/sticky_notes.json`.

use serde_json::{Map, Value};

use super::{File, date, flag, text};
use crate::error::Result;
use crate::exchange::{Incoming, new_note, stable_id};
use crate::note::{COLORS, Document, Key};

pub(super) fn read(records: &Map<String, Value>, file: &File, incoming: &mut Incoming) {
    for (id, record) in records {
        let place = format!("{}: {id}", file.name);
        if record.get("body").or(record.get("title")).is_some() {
            incoming.take(place, note(id, record, file));
        } else {
            incoming.skip(place, crate::t!("import-skip-no-text"));
        }
    }
}

fn note(id: &str, record: &Value, file: &File) -> Result<Document> {
    let (title, body) = (text(&record["title"]), text(&record["body"]));
    let mut note = new_note(&stable_id("n", &["sticky", id]), &title, &body, file.dates(record)?)?;
    let color = text(&record["color"]).trim().to_lowercase();
    if COLORS.contains(&&*color) {
        note.set_color(&color)?;
    }
    note.set_pinned(flag(&record["pinned"]))?;
    note.set_flag(Key::Deleted, date(&record["archivedAt"])?.is_some());
    Ok(note)
}
