//! JSON Lines: one note on each line, with its folders and the files that it is first to use.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Arrival, Attachment, Content, Incoming, Watcher, new_note, plugin, stable_id};
use crate::error::{At, Result};
use crate::index::Progress;
use crate::note::folders::Folders;
use crate::note::merge::keys::values;
use crate::note::{Document, Key, MAX_NOTE_BYTES, time};
use crate::secret::{Masked, Raw, scrub};
use crate::store::assets::{MAX_ASSET_BYTES, is_encoded, is_file_name, stored_form};
use crate::{error, t};

/// Room for the largest note with its files.
const MAX_LINE_BYTES: u64 = 8 * MAX_NOTE_BYTES;

/// `header` is the file's own; the fields before it repeat it for other programs, and win over it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Line {
    id: Option<String>,
    title: Option<String>,
    /// A path such as `Work/Ops`.
    folder: Option<String>,
    tags: Option<Vec<String>>,
    kind: Option<String>,
    status: Option<String>,
    created_at: Value,
    updated_at: Value,
    body: Option<String>,
    header: Option<String>,
    /// The entries of `folders.json` for its folder and those above, outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub folders: Vec<Value>,
    /// Each file's own bytes in base64, by its name under `assets/`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub assets: BTreeMap<String, String>,
}

impl Line {
    pub fn of(note: &Document, folder: String) -> Self {
        let date = |key| note.time(key).map(time::format).into();
        Self {
            id: Some(note.name().to_owned()),
            title: Some(note.title().into_exposed()),
            folder: Some(folder),
            tags: Some(note.tags()),
            kind: Some(note.kind().into_owned()),
            status: Some(note.status().into_owned()),
            created_at: date(Key::CreatedAt),
            updated_at: date(Key::UpdatedAt),
            body: Some(note.body().expose().to_owned()),
            header: Some(note.header_only().text().expose().to_owned()),
            ..Self::default()
        }
    }

    /// `fallback` dates a note that has no date.
    fn arrival(&self, fallback: i64) -> Result<Arrival> {
        let [title, body] = [&self.title, &self.body].map(|it| it.as_deref().unwrap_or_default());
        let id = self.id.clone().unwrap_or_else(|| stable_id("n", &["jsonl", title, body]));
        let mut note = match &self.header {
            Some(header) => Document::parse(&id, format!("{header}{body}").into())?,
            None => {
                let [created, updated] =
                    [&self.created_at, &self.updated_at].map(super::plugins::date);
                let (created, updated) = (created?, updated?);
                let dates = [created.or(updated), updated.or(created)];
                let mut note = new_note("n", title, body, dates.map(|it| it.unwrap_or(fallback)))?;
                note.set(Key::Id, &id)?;
                Document::parse(&id, note.text().owned())?
            }
        };
        if self.header.is_some() && self.title.is_some() && note.title().expose() != title {
            note.set_title(Raw::new(title))?;
        }
        if let Some(tags) = self.tags.as_ref().filter(|tags| **tags != note.tags()) {
            note.set_tags(tags)?;
        }
        for (key, word) in [(Key::Kind, &self.kind), (Key::Status, &self.status)] {
            if let Some(word) = word.as_ref().filter(|word| values(&note, key) != [&***word]) {
                note.set(key, word.trim())?;
            }
        }
        let folders = Folders::new(&self.folders);
        let own = folders.place_of(&note.get(Key::Folder)).map(|place| folders.path(place));
        let moved = self.folder.as_ref().filter(|path| **path != own.unwrap_or_default());
        let path = moved.map(|path| path.split('/').map(String::from).collect());
        Ok(Arrival { note: plugin::confined(note)?, path, undated: self.header.is_none() })
    }
}

pub fn read(path: &Path, watcher: Watcher<'_>) -> Result<Incoming> {
    let file = super::open(path)?;
    let total = (file.metadata().at(path)?.len() >> 10) as usize;
    let (mut reader, mut incoming) = (BufReader::new(file), Incoming::default());
    let (mut bytes, mut done, fallback) = (Vec::new(), 0, super::modified(path));
    let mut folders = foldhash::HashSet::default();
    for number in 1_usize.. {
        bytes.clear();
        match reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).at(path)? {
            0 => break,
            count if count as u64 == MAX_LINE_BYTES => {
                return Err(error!(TooLarge, path = format!("{}:{number}", path.display())));
            }
            count => done += count,
        }
        if number % 512 == 1 {
            watcher("transfer-reading", Progress { done: done >> 10, total });
        }
        let text = str::from_utf8(&bytes).map_err(|_| error!(NotText, path = path.display()))?;
        let text = text.trim_start_matches('\u{feff}').trim();
        let place = || format!("{}:{number}", super::file_name(path));
        match parse(text) {
            _ if text.is_empty() => {}
            Err(reason) => incoming.skip(place(), reason),
            Ok(line) => {
                incoming.take(place(), line.arrival(fallback));
                let new =
                    line.folders.into_iter().filter(|it| folders.insert(it["id"].to_string()));
                incoming.folders.extend(new);
                for (name, encoded) in line.assets {
                    match BASE64_STANDARD.decode(encoded).ok().filter(|_| is_file_name(&name)) {
                        Some(bytes) if is_encoded(&name) && bytes.len() > MAX_ASSET_BYTES => {
                            incoming.skip(place(), error!(ImageNotShrunk, path = name).message())
                        }
                        Some(bytes) if bytes.len() as u64 > super::MAX_FILE_BYTES => {
                            incoming.skip(place(), error!(FileTooLarge, path = name).message())
                        }
                        Some(bytes) => {
                            let content = Content::Stored(stored_form(&name, bytes));
                            incoming.files.push(Attachment { name, content });
                        }
                        None => incoming.skip(place(), t!("import-skip-bad-file", name = name)),
                    }
                }
            }
        }
    }
    Ok(incoming)
}

/// The parser's own words may quote a secret, so only the column is passed on.
fn parse(text: &str) -> Result<Line, Masked> {
    let bad = |cause: serde_json::Error| t!("import-skip-bad-line", column = scrub(cause.column()));
    let line = serde_json::from_str::<Line>(text).map_err(bad)?;
    let is_note = text.starts_with('{') && line.body.is_some();
    if is_note { Ok(line) } else { Err(t!("import-skip-no-body")) }
}
