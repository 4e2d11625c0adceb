//! Reads `config.toml` around its mistakes, and changes single keys in it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::Value;
use toml_edit::{Document, DocumentMut, Item, TableLike};

use super::Config;
use super::table::{self, Home};
use crate::error::{At, Error, Result};
use crate::secret::Masked;
use crate::store::atomic;
use crate::{error, t};

/// A file with more broken lines than this is not TOML at all.
const MOST_BROKEN_LINES: usize = 50;

#[derive(Clone)]
pub struct Mistake {
    /// The dotted key that the line seems to set; empty if the whole file is lost.
    key: String,
    pub error: Error,
}

impl Mistake {
    fn new(key: &str, path: &Path, line: usize, cause: Masked) -> Self {
        let error = error!(Setting, path = path.display(), line = line, cause = cause);
        Self { key: key.to_owned(), error }
    }

    /// Whether it is in `key`, under it, or in a misspelling of it.
    pub(super) fn may_concern(&self, key: &str) -> bool {
        let first = self.key.split('.').next().unwrap_or_default().to_lowercase();
        let known = table::SETTINGS.iter().any(|it| it.key.split('.').next() == Some(&first));
        self.key.is_empty() || first == key || !known && table::resembles(&first, key)
    }
}

fn line_of(text: &str, at: usize) -> usize {
    text.as_bytes()[..at.min(text.len())].iter().filter(|&&byte| byte == b'\n').count() + 1
}

fn unparsed(path: &Path, text: &str, at: Option<std::ops::Range<usize>>, cause: &str) -> Error {
    Error::damaged(path, format!("{cause} (line {})", line_of(text, at.map_or(0, |at| at.start))))
}

fn read(path: &Path) -> Result<Option<String>> {
    let bytes = std::fs::read(path).at_optional(path)?;
    Ok(bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}

/// Parses a TOML file of the user's. A missing one is `None`.
pub fn read_toml<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let Some(text) = read(path)? else { return Ok(None) };
    toml_edit::de::from_str(&text).map_err(|it| unparsed(path, &text, it.span(), it.message()))
}

pub(super) fn load(path: &Path) -> Config {
    let mut mistakes = Vec::new();
    let parsed = read(path).and_then(|text| parse(path, text.unwrap_or_default(), &mut mistakes));
    let mut written = BTreeMap::new();
    match parsed {
        Ok(file) => leaves(file.as_table(), "", &mut |key, at, value| {
            let line = line_of(file.raw(), at);
            match check(&key, &value) {
                Ok(()) => drop(written.insert(key, (line, value))),
                Err(cause) => mistakes.push(Mistake::new(&key, path, line, cause)),
            }
        }),
        Err(error) => mistakes = vec![Mistake { key: String::new(), error }],
    }
    let mut tree = serde_json::json!({});
    for (key, (_, value)) in &written {
        *key.splitn(3, '.').fold(&mut tree, |tree, part| &mut tree[part]) = value.clone();
    }
    let config = Config::deserialize(tree).expect("the table of settings matches Config");
    Config { mistakes, written, ..config }
}

fn check(key: &str, value: &Value) -> Result<(), Masked> {
    let setting = table::find(key).map_err(|error| error.message())?;
    if let Home::Shared(name) = setting.home {
        return Err(t!("setting-elsewhere", key = key, name = name));
    }
    setting.shape.check(key, value).map_err(|error| error.message())
}

/// Blanks each line that does not parse. With a table's heading goes the whole table, since its
/// keys would otherwise count for the one above.
fn parse(path: &Path, mut text: String, mistakes: &mut Vec<Mistake>) -> Result<Document<String>> {
    loop {
        let failure = match Document::parse(text.clone()) {
            Ok(file) => return Ok(file),
            Err(failure) => failure,
        };
        let mut lines: Vec<&str> = text.split('\n').collect();
        let is_heading = |line: &&str| line.trim_start().starts_with(['[', '【', '［']);
        // An unclosed list is noticed only in a later line, which is fine by itself.
        let noticed = line_of(&text, failure.span().map_or(0, |span| span.start)) - 1;
        let parses = |count: usize| Document::parse(lines[..count].join("\n") + "\n").is_ok();
        let at = (0..=noticed).rev().find(|&count| parses(count)).unwrap_or(0);
        if mistakes.len() == MOST_BROKEN_LINES || lines[at].is_empty() {
            return Err(unparsed(path, &text, failure.span(), failure.message()));
        }
        let word = |line: &&str| {
            let in_key = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
            line.split(|c| !in_key(c)).find(|word| !word.is_empty()).unwrap_or("?").to_owned()
        };
        let key = word(lines[..=at].iter().rfind(|line| is_heading(line)).unwrap_or(&lines[at]));
        let cause = t!("setting-syntax", cause = failure.message());
        mistakes.push(Mistake::new(&key, path, at + 1, cause));
        let table = lines[at + 1..].iter().take_while(|line| !is_heading(line)).count();
        let last = if is_heading(&lines[at]) { at + table } else { at };
        lines[at..=last].fill("");
        text = lines.join("\n");
    }
}

/// Each value with its dotted key and the offset of that.
fn leaves(table: &dyn TableLike, prefix: &str, found: &mut dyn FnMut(String, usize, Value)) {
    for (name, item) in table.iter() {
        let key = format!("{prefix}{name}");
        if let Some(inner) = item.as_table_like() {
            leaves(inner, &format!("{key}."), found);
        } else {
            let at = table.key(name).and_then(toml_edit::Key::span).map_or(0, |span| span.start);
            let value = item.as_value().cloned().map(IntoDeserializer::into_deserializer);
            found(key, at, value.and_then(|it| Value::deserialize(it).ok()).unwrap_or_default());
        }
    }
}

pub(super) fn write<'a>(
    path: &Path,
    changes: impl IntoIterator<Item = (&'a str, Option<Value>)>,
) -> Result<()> {
    let text = std::fs::read_to_string(path).at_optional(path)?.unwrap_or_default();
    let mut file: DocumentMut = text
        .parse()
        .map_err(|it: toml_edit::TomlError| unparsed(path, &text, it.span(), it.message()))?;
    for (key, value) in changes {
        let value = value.map(|value| {
            serde::Serialize::serialize(&value, toml_edit::ser::ValueSerializer::new())
                .map_err(|cause| Error::damaged(path, cause))
        });
        set(file.as_table_mut(), key, value.transpose()?);
    }
    path.parent().map(atomic::create_dir).transpose()?;
    atomic::write(path, file.to_string().as_bytes())
}

/// Sets or removes a key. A value that is replaced leaves its comments to the new one.
fn set(table: &mut dyn TableLike, key: &str, value: Option<toml_edit::Value>) {
    if let Some((name, rest)) = key.split_once('.') {
        if value.is_some() && table.get(name).and_then(Item::as_table_like).is_none() {
            let mut inner = toml_edit::Table::new();
            inner.set_implicit(true);
            table.insert(name, inner.into());
        }
        if let Some(inner) = table.get_mut(name).and_then(Item::as_table_like_mut) {
            set(inner, rest, value);
        }
        return;
    }
    let Some(mut value) = value else { return drop(table.remove(key)) };
    if let Some(old) = table.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    *table.entry(key).or_insert(Item::None) = value.into();
}
