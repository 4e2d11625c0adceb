//! Project Notes: `notes/<profile>.json`. Its layout is not documented, so it is known by its
//! shape: notes in lists that are keyed by a directory, or stand beside one.

use serde_json::Value;

use super::{File, flag, text};
use crate::error::Result;
use crate::exchange::{Arrival, Incoming, new_note, stable_id};
use crate::note::{Role, Scope};
use crate::t;

const TEXT_KEYS: [&str; 3] = ["text", "content", "body"];
const DIRECTORY_KEYS: [&str; 7] =
    ["dir", "directory", "path", "cwd", "project", "projectPath", "workspacePath"];

fn is_directory(text: &str) -> bool {
    text.starts_with(['/', '\\']) || matches!(text.get(1..3), Some(":\\" | ":/"))
}

/// Gathers the items of lists under a directory. Returns whether there was any such list.
fn gather<'a>(
    value: &'a Value,
    dir: Option<&'a str>,
    found: &mut Vec<(&'a str, &'a Value)>,
) -> bool {
    let own =
        DIRECTORY_KEYS.iter().find_map(|key| value[key].as_str().filter(|it| is_directory(it)));
    let is_note = TEXT_KEYS.iter().any(|key| value.get(key).is_some());
    let mut known = false;
    match (value, own.or(dir)) {
        (Value::Array(items), dir) => {
            for item in items {
                if !gather(item, dir, found) {
                    found.extend(dir.map(|dir| (dir, item)));
                }
            }
            known = dir.is_some() || !found.is_empty();
        }
        (_, Some(dir)) if is_note => {
            found.push((dir, value));
            known = true;
        }
        (Value::Object(fields), dir) => {
            for (key, inner) in fields {
                known |= gather(inner, Some(&**key).filter(|key| is_directory(key)).or(dir), found);
            }
        }
        _ => {}
    }
    known
}

/// False if the file has another shape.
pub(super) fn read(json: &Value, file: &File, incoming: &mut Incoming) -> bool {
    let mut found = Vec::new();
    let empty = json["projects"].as_object().is_some_and(|projects| projects.is_empty());
    let known = gather(json, None, &mut found) || empty;
    for ((dir, record), number) in found.into_iter().zip(1..) {
        let place = format!("{}: #{number}", file.name);
        let body = TEXT_KEYS.iter().map(|key| text(&record[key])).find(|it| !it.trim().is_empty());
        match body {
            Some(body) => incoming.take(place, note(dir, record, &body, file)),
            None => incoming.skip(place, t!("import-skip-no-text")),
        }
    }
    known
}

fn note(dir: &str, record: &Value, body: &str, file: &File) -> Result<Arrival> {
    let own_id = Some(text(&record["id"])).filter(|id| !id.is_empty());
    let id = stable_id("n", &["project", &file.name, dir, own_id.as_deref().unwrap_or(body)]);
    let mut note = new_note(&id, &text(&record["title"]), body, file.dates(record)?)?;
    note.set_scope(&Scope::Project(dir.to_owned()))?;
    if flag(&record["enabled"]) {
        note.set_role(Role::Convention)?;
    }
    Ok(Arrival { note, path: None, undated: true })
}
