//! Whole notes with their secrets masked, and such notes coming back.

use crate::error::Result;
use crate::note::merge::keys::{Header, JSON, LISTS, json_text, values};
use crate::note::{Document, Key, secrecy};
use crate::secret::{Mask, Masked, MaskedJson, Raw};
use crate::store::assets::{is_encoded, is_stamped};
use crate::t;

/// The note as a file with every secret masked, or `None` if it has none. Values are masked one
/// by one, so that the header still reads as one.
pub fn masked(note: &Document) -> Result<Option<Document>> {
    let mask = note.mask();
    if !mask.sensitive && !mask.hides_something(note.text()) {
        return Ok(None);
    }
    let original = Header::of(note);
    let mut header = original.clone();
    for entry in &original.entries {
        let mut entry = entry.clone();
        if let Some(key) = entry.key {
            let old = values(note, key);
            let json = note.json(key).filter(|_| JSON.contains(&key));
            let new = match json.filter(|json| json.is_object() || json.is_array()) {
                Some(json) => vec![json_text(&as_value(&mask.json(&json)))],
                None if key == Key::Title => vec![note.masked_title().to_string()],
                None => old.iter().map(|value| mask.value(value).to_string()).collect(),
            };
            // A comment after the value may hold one too.
            let bare = !JSON.contains(&key) && !LISTS.contains(&key) && !entry.lines.contains('#');
            if new != old || !bare && mask.hides_something(Raw::new(&entry.lines)) {
                header.set(key, &new);
            }
        } else {
            entry.lines = mask.value(&entry.lines).to_string();
            header.put(entry);
        }
    }
    let masked = header.with_body(note.name(), Raw::new(&note.masked_body()))?;
    Ok((masked.text() != note.text()).then_some(masked))
}

fn as_value(json: &MaskedJson) -> serde_json::Value {
    serde_json::to_value(json).unwrap_or_default()
}

/// How many secrets [`masked`] hid.
pub fn count(note: &Document, masked: &Document) -> usize {
    masked.text().placeholders().saturating_sub(note.text().placeholders()).max(1)
}

/// An attached text with its secrets masked; `None` if it has none. A file has no flag to mark it
/// sensitive, so each counts as that, but for our diagrams and decks, which were masked when made.
pub fn masked_file(name: &str, bytes: &[u8]) -> Option<Masked> {
    let (text, _, is_binary) = (!is_encoded(name)).then(|| encoding_rs::UTF_8.decode(bytes))?;
    let mask = Mask { id: "", sensitive: !is_stamped(name) };
    (!is_binary).then(|| mask.value(&text)).filter(|masked| **masked != *text)
}

/// Why a note must not leave the machine unasked.
pub fn why_private(note: &Document) -> Option<Masked> {
    if !matches!(masked(note), Ok(None)) {
        Some(t!("sync-held-secret"))
    } else if note.flag(Key::Sensitive) {
        Some(t!("sync-held-sensitive"))
    } else {
        let credential = note.title().holds_credential() || note.text().holds_credential();
        credential.then(|| t!("sync-held-credential"))
    }
}

/// `incoming` as it may replace `current`, with the real values where its placeholders stand.
/// `None` if a secret would be lost or could land in the wrong place.
pub fn with_secrets_of(current: &Document, incoming: &Document) -> Result<Option<Document>> {
    let placeholders = incoming.text().placeholders();
    let Some(hidden) = masked(current)? else {
        // What was masked in the export may stand here in the clear.
        return Ok((placeholders <= current.text().placeholders()).then(|| incoming.clone()));
    };
    let mask = current.mask();
    let mut note = incoming.clone();
    // An export that brings secrets of its own was not masked, and is meant to replace ours.
    if placeholders > 0 || masked(incoming)?.is_none() {
        let Ok(body) = mask.restore(current.body(), incoming.body()) else { return Ok(None) };
        let (real, shown, mut header) =
            (Header::of(current), Header::of(&hidden), Header::of(incoming));
        for entry in real.entries.into_iter().filter(|it| shown.get(&it.name) != Some(it)) {
            header.put(entry);
        }
        note = header.with_body(current.name(), body.borrowed())?;
    }
    note.set_flag(Key::Sensitive, note.flag(Key::Sensitive) || current.flag(Key::Sensitive));
    Ok((note.text().placeholders() <= current.text().placeholders()).then_some(note))
}

/// The bytes of an earlier version of `current`. Without `secrets`, it also hides what had not been
/// marked yet, as the history view does.
pub fn snapshot(path: &std::path::Path, current: &Document, secrets: bool) -> Result<Vec<u8>> {
    let mut old = Document::parse(current.name(), super::text_of(path)?.into())?;
    if !secrets {
        old.set_flag(Key::Sensitive, old.flag(Key::Sensitive) || current.flag(Key::Sensitive));
        old.set_body(secrecy::with_secrets_of(old.body(), current.body()).borrowed());
        old = masked(&old)?.unwrap_or(old);
        return Ok(old.mask().beside(old.text(), current.text()).as_bytes().to_vec());
    }
    Ok(old.text().expose().as_bytes().to_vec())
}

/// A note's bytes, for git. The caller has asked [`why_private`].
pub fn bytes(note: &Document) -> Vec<u8> {
    note.text().expose().as_bytes().to_vec()
}
