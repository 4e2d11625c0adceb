//! Gives a Markdown file the header of a note, keeping every key that it had.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use regex::Regex;

use crate::error::Result;
use crate::exchange::mark_if_credential;
use crate::note::links::{guarded, markdown_options};
use crate::note::merge::keys::{Entry, Header, values};
use crate::note::{Document, Key, Role, time};
use crate::secret::Raw;

/// Where an export keeps the real names of folders that no directory can have.
pub const FOLDER_PATH: &str = "folderPath";
/// The keys that mean the same in other programs' headers.
const SHARED: [Key; 8] = {
    use Key::*;
    [Title, Topic, Tags, Kind, Status, Sensitive, CreatedAt, UpdatedAt]
};
const CREATED: [&str; 6] =
    ["createdat", "created", "datecreated", "creationdate", "date", "创建时间"];
const UPDATED: [&str; 7] =
    ["updatedat", "updated", "modified", "datemodified", "lastmod", "lastmodified", "更新时间"];

pub struct Converted {
    pub note: Document,
    pub aliases: Vec<String>,
    /// The folder that its header names.
    pub path: Option<Vec<String>>,
    /// Keys whose dates have no single reading.
    pub unclear: Vec<String>,
}

/// The id of a file that dsh-notes or the plugin wrote.
pub fn own_id(source: &Document) -> Option<String> {
    let id = source.get(Key::Id);
    let plugins = id.strip_prefix("n-").is_some_and(|rest| {
        rest.len() >= 8 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
    });
    let exported = || Header::of(source).get(FOLDER_PATH).is_some();
    (plugins || !id.is_empty() && exported()).then(|| id.into_owned())
}

/// Entries by a name in which case and separators do not count.
fn named<'a>(header: &'a Header, names: &'a [&str]) -> impl Iterator<Item = &'a Entry> {
    let simple = |entry: &Entry| entry.name.to_lowercase().replace([' ', '_', '-'], "");
    names.iter().flat_map(move |name| header.entries.iter().filter(move |it| simple(it) == *name))
}

fn convert(source: &Document, title: &str, modified: i64, own: bool) -> Result<Converted> {
    let (old, mut header) = (Header::of(source), Header::of(&Document::new(source.name(), 0)));
    let (mut unclear, mut path) = (Vec::new(), None);
    for entry in &old.entries {
        match entry.key {
            None if own && entry.name == FOLDER_PATH => path = Some(entry.list()),
            None if entry.name.starts_with("source-") => header.put(entry.clone()),
            None => header.entries.push(entry.clone()),
            Some(Key::Id) if own => header.set(Key::Id, &values(source, Key::Id)),
            Some(key @ (Key::CreatedAt | Key::UpdatedAt)) if source.time(key).is_some() => {}
            Some(key)
                if (own
                    || SHARED.contains(&key) && (key != Key::Kind || source.kind() != "sys"))
                    && !key.name().ends_with("atedAt") =>
            {
                header.set(key, &values(source, key))
            }
            // Here it would file, inject, schedule or hide the note.
            Some(key) => {
                let name = format!("source-{}", key.name());
                let lines = format!("{name}:{}", entry.source());
                header.put(Entry { name, key: None, lines });
            }
        }
    }
    let [created, updated] = [&CREATED[..], &UPDATED].map(|names| {
        named(&old, names).filter(|entry| !entry.word().is_empty()).find_map(|entry| {
            time::parse(&entry.word()).or_else(|| {
                unclear.push(entry.name.clone());
                None
            })
        })
    });
    let updated = updated.unwrap_or(modified);
    header.set(Key::CreatedAt, &[time::format(created.unwrap_or(updated))]);
    header.set(Key::UpdatedAt, &[time::format(updated)]);
    if source.get(Key::Title).trim().is_empty() {
        header.set(Key::Title, &[title.to_owned()]);
    }
    let aliases = named(&old, &["aliases", "alias"]).flat_map(Entry::list).collect();
    Ok(Converted { note: header.with_body(source.name(), source.body())?, aliases, path, unclear })
}

/// A file from one of our exports, whose keys all mean what they say.
pub fn own(source: &Document, title: &str, modified: i64) -> Result<Converted> {
    convert(source, title, modified, true)
}

/// `title` and `modified` stand in where the header has none. In a vault, `#words` are tags too.
pub fn foreign(source: &Document, title: &str, modified: i64, in_vault: bool) -> Result<Converted> {
    let mut converted = convert(source, title, modified, false)?;
    let (old, mut header) = (Header::of(source), Header::of(&converted.note));
    let mut tags: Vec<String> = named(&old, &["tags", "tag"]).flat_map(tags_in).collect();
    if in_vault {
        tags.extend(inline_tags(source));
    }
    let mut seen = foldhash::HashSet::default();
    tags.retain(|tag| !tag.is_empty() && seen.insert(tag.clone()));
    header.set(Key::Tags, &tags);
    converted.note = header.with_body(source.name(), source.body())?;
    converted.note.set_role(Role::Off)?;
    mark_if_credential(&mut converted.note);
    Ok(converted)
}

/// `#a #b` is two tags, though YAML would call it a comment.
fn tags_in(entry: &Entry) -> Vec<String> {
    let split = |item: &String| -> Vec<String> {
        let parts = if item.starts_with('#') { item.split(" #").collect() } else { vec![&**item] };
        parts.iter().map(|tag| tag.trim().trim_start_matches('#').to_owned()).collect()
    };
    let mut items = entry.list();
    if items.is_empty() {
        let hashed =
            entry.source().split_whitespace().filter(|it| it.len() > 1 && it.starts_with('#'));
        items.extend(hashed.map(String::from));
    }
    items.iter().flat_map(split).collect()
}

/// Read from the masked text, so that no part of a secret becomes a tag.
fn inline_tags(source: &Document) -> Vec<String> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:^|\s)#([\w/-]+)").expect("valid pattern"));
    let mask = crate::secret::Mask::CAREFUL;
    let text = mask.text(Raw::new(source.body().expose()));
    guarded(|| {
        let (mut tags, mut in_code) = (Vec::new(), false);
        for (event, range) in Parser::new_ext(&text, markdown_options()).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                    in_code = !in_code
                }
                Event::Text(_) if !in_code => {
                    for (at, _) in text[range.clone()].match_indices('#') {
                        let from = text.floor_char_boundary((range.start + at).saturating_sub(1));
                        let found = TAG.captures(&text[from..text.floor_char_boundary(from + 200)]);
                        let found = found.filter(|it| it.get_match().start() == 0);
                        tags.extend(found.map(|found| found[1].to_owned()));
                    }
                }
                _ => {}
            }
        }
        tags.retain(|tag| !tag.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'));
        tags
    })
}
