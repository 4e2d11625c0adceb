//! Session Notes: `storages/session-notes/notes.json`.

use crate::text::quoted;
use chrono::{DateTime, Local};
use serde_json::Value;

use super::{File, date, flag, text};
use crate::error::Result;
use crate::exchange::{Incoming, new_note, stable_id};
use crate::note::{Document, Key, Scope, short_session, title_from};
use crate::secret::Raw;
use crate::{schedule, t};

pub(super) fn read(entries: &[Value], file: &File, incoming: &mut Incoming) {
    for (entry, number) in entries.iter().zip(1..) {
        let place = format!("{}: #{number}", file.name);
        if text(&entry["id"]).is_empty() {
            incoming.skip(place, t!("import-skip-no-id"));
        } else {
            incoming.take(place, note(entry, file));
        }
    }
}

/// Fields go by the plugin's own names, so that the text is the same in any language.
fn body(entry: &Value) -> String {
    let field = |name: &str, value: &Value| {
        let value = text(value).trim().replace('\n', "\n  ");
        (!value.is_empty()).then(|| format!("- {name}: {value}\n"))
    };
    let own = ["next", "doneWhen", "dueAt", "dueAction", "preset", "firedAt", "fireState"];
    let mut fields: Vec<_> = own.iter().filter_map(|name| field(name, &entry[name])).collect();
    for run in entry["spawnLog"].as_array().into_iter().flatten() {
        fields.extend(field(
            "spawned",
            &format!("{} {}", text(&run["at"]), text(&run["sessionId"])).into(),
        ));
    }
    fields.extend(field("intent", &entry["excerpt"]["intent"]));
    fields.extend(field("excerpt", &entry["excerpt"]["containing"]));
    let mut parts =
        [text(&entry["note"]), quoted(&text(&entry["quote"])), fields.concat()].to_vec();
    parts.retain(|part| !part.trim().is_empty());
    parts.iter().map(|part| format!("{}\n", part.trim_end())).collect::<Vec<_>>().join("\n")
}

fn note(entry: &Value, file: &File) -> Result<Document> {
    let field = |name: &str| text(&entry[name]).trim().to_owned();
    let (id, body) = (stable_id("n", &["session", &field("id")]), body(entry));
    let title = title_from(Raw::new(&body)).unwrap_or_default();
    let mut note = new_note(&id, title.expose(), &body, file.dates(entry)?)?;
    let (session, dir) = (field("sessionId"), field("workspacePath"));
    note.set_directory(&dir)?;
    if !session.is_empty() {
        note.set_scope(&Scope::Sessions(vec![short_session(&session).to_owned()]))?;
        note.set(Key::SessionId, &session)?;
    } else {
        note.set(Key::SessionId, text(&entry["origin"]["sessionId"]).trim())?;
        if !dir.is_empty() {
            note.set_scope(&Scope::Project(dir))?;
        }
    }
    match &*field("kind").to_lowercase() {
        "task" => note.set(Key::Kind, "todo")?,
        "status" => note.set_tags(&["status".to_owned()])?,
        _ if !field("quote").is_empty() => note.set(Key::Kind, "quote")?,
        _ => {}
    }
    if flag(&entry["done"]) {
        note.set_status("resolved")?;
    }
    // A time without a zone is local there; one that cannot be read stays in the body.
    let due = field("dueAt");
    let local = ["%FT%T%.f", "%FT%R", "%F %T", "%F %R"]
        .iter()
        .find_map(|form| chrono::NaiveDateTime::parse_from_str(&due, form).ok());
    let zoned = || DateTime::from_timestamp_millis(date(&entry["dueAt"]).ok()??);
    if let Some(due) = local.or_else(|| Some(zoned()?.with_timezone(&Local).naive_local())) {
        schedule::import_due(&mut note, due)?;
    }
    Ok(note)
}
