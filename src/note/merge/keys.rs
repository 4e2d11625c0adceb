//! A header as a list of entries, so that it can be merged, masked or rewritten key by key.

use foldhash::HashMap;

use crate::error::Result;
use crate::note::{Document, Key, NO_TOPIC, Role, time, value};
use crate::secret::Raw;

pub const LISTS: [Key; 4] = [Key::Tags, Key::InjectTo, Key::MergedFrom, Key::Entities];
pub const JSON: [Key; 2] = [Key::Schedule, Key::Dispatches];

/// One key with its continuation lines, or a comment.
#[derive(Clone, PartialEq)]
pub struct Entry {
    /// Unique in its header.
    pub name: String,
    /// `None` if the plugin does not know it.
    pub key: Option<Key>,
    pub lines: String,
}

#[derive(Clone)]
pub struct Header {
    pub entries: Vec<Entry>,
    /// What stands before the first entry, and between the last and the body.
    frame: [String; 2],
}

impl Entry {
    /// An entry of `spelled` text, which the caller has quoted as it needs.
    pub fn new(name: &str, spelled: &str) -> Self {
        Self { name: name.to_owned(), key: known(name), lines: format!("{name}: {spelled}\n") }
    }

    /// All that follows the colon.
    pub fn source(&self) -> &str {
        self.lines.split_once(':').map_or("", |(_, source)| source)
    }

    pub fn word(&self) -> String {
        value::word(self.source()).into_owned()
    }

    pub fn list(&self) -> Vec<String> {
        value::list(self.source())
    }
}

fn known(name: &str) -> Option<Key> {
    Key::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(name))
}

impl Header {
    /// Of a known key that stands twice, only the one that counts is kept.
    pub fn of(note: &Document) -> Self {
        let (text, layout) = (&note.text, &note.layout);
        let Some(header) = layout.header.clone() else {
            let frame = [text[..layout.body].to_owned(), String::new()];
            return Self { entries: Vec::new(), frame };
        };
        let (mut entries, mut at) = (Vec::<Entry>::new(), header.start);
        let mut seen = HashMap::<&str, usize>::default();
        while let Some(line) = text[at..header.end].split_inclusive('\n').next() {
            let field = Key::ALL.into_iter().zip(&layout.fields).find_map(|(key, field)| {
                Some((key, field.as_ref().filter(|field| field.lines.start == at)?.lines.end))
            });
            let end = field.map_or(at + line.len(), |(_, end)| end);
            let lines = text[at..end].to_owned();
            let continues = line.starts_with([' ', '\t', '-', ']', '}', '\r', '\n'])
                && layout.superseded.binary_search(&at).is_err();
            match (field, entries.last_mut()) {
                (Some((key, _)), _) => {
                    entries.push(Entry { name: key.name().to_owned(), key: Some(key), lines })
                }
                (None, Some(last)) if continues => last.lines += line,
                _ => {
                    let name = line.split(':').next().unwrap_or(line).trim();
                    let name = name.trim_matches(['"', '\'']);
                    let count = seen.entry(name).and_modify(|count| *count += 1).or_default();
                    let name = if *count == 0 { name.into() } else { format!("{name}\n{count}") };
                    entries.push(Entry { name, key: None, lines });
                }
            }
            at = end;
        }
        entries.retain(|entry| {
            entry.key.is_some() || known(entry.name.lines().next().unwrap_or_default()).is_none()
        });
        let frame = [&text[..header.start], &text[header.end..layout.body]].map(str::to_owned);
        Self { entries, frame }
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    pub fn by_name(&self) -> HashMap<&str, &Entry> {
        self.entries.iter().map(|entry| (&*entry.name, entry)).collect()
    }

    /// Replaces the entry of this name. A new key of the plugin's goes to its place in their order.
    pub fn put(&mut self, entry: Entry) {
        if let Some(old) = self.entries.iter_mut().find(|old| old.name == entry.name) {
            *old = entry;
            return;
        }
        let place = |entry: &Entry| entry.key.map(|key| key as usize);
        let later = place(&entry)
            .and_then(|own| self.entries.iter().position(|other| place(other) > Some(own)));
        self.entries.insert(later.unwrap_or(self.entries.len()), entry);
    }

    /// Sets a key to values in the form that [`values`] gives.
    pub fn set(&mut self, key: Key, values: &[String]) {
        let text = values.concat();
        let spelled = if LISTS.contains(&key) {
            value::write_list(values)
        } else {
            value::write_text(&text).unwrap_or_else(|| quoted(&text))
        };
        self.put(Entry::new(key.name(), &spelled));
    }

    pub fn with_body(&self, name: &str, body: Raw<&str>) -> Result<Document> {
        let lines: String = self.entries.iter().map(|entry| &*entry.lines).collect();
        let [open, close] = &self.frame;
        let text = match (close.is_empty(), lines.is_empty()) {
            (true, false) => format!("{open}---\n{lines}---\n"),
            _ => format!("{open}{lines}{close}"),
        };
        let mut note = Document::unchecked(name, text);
        note.set_body(body);
        note.check_limits().map(|()| note)
    }
}

/// Text in double quotes, as we and YAML read it.
pub fn quoted(text: &str) -> String {
    let text = crate::text::with_line_ends(text, "\n");
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// JSON without the two escapes that the plugin would take for its own.
pub fn json_text(json: &serde_json::Value) -> String {
    json.to_string().replace("\\\\", "\\u005c").replace("\\n", "\\u000a")
}

/// What a key means in a note, however it is spelled and with defaults filled in: the items of a
/// list, or else one text if there is any.
pub fn values(note: &Document, key: Key) -> Vec<String> {
    let injected = note.role() != Role::Off;
    let text = match key {
        _ if LISTS.contains(&key) => return note.list(key),
        Key::Id => note.name().to_owned(),
        Key::Title => note.title().into_exposed(),
        Key::Topic if note.get(key).is_empty() => NO_TOPIC.to_owned(),
        Key::Kind => note.kind().into_owned(),
        Key::Status => note.status().into_owned(),
        Key::Inject => injected.to_string(),
        Key::InjectRole => if injected { note.role().name() } else { "" }.to_owned(),
        Key::InjectEver | Key::Sensitive | Key::Deleted => note.flag(key).to_string(),
        Key::Hidden => if note.flag(key) { "true" } else { "" }.to_owned(),
        Key::CreatedAt | Key::UpdatedAt if let Some(ms) = note.time(key) => time::format(ms),
        Key::Dispatches if note.get(key).is_empty() => "[]".to_owned(),
        Key::Schedule | Key::Dispatches
            if let Some(json) = note.json(key).filter(|it| it.is_object() || it.is_array()) =>
        {
            json_text(&json)
        }
        _ => note.get(key).into_owned(),
    };
    Vec::from_iter(Some(text).filter(|text| !text.is_empty()))
}

/// Whether two headers say the same, apart from the `ignored` keys.
pub fn agree(a: &Document, b: &Document, ignored: &[Key]) -> bool {
    let unknown = |note| {
        let entries = Header::of(note).entries.into_iter().filter(|entry| entry.key.is_none());
        entries.map(|entry| entry.lines.replace('\r', "").trim_end().to_owned()).collect::<Vec<_>>()
    };
    let same = |key: &Key| ignored.contains(key) || values(a, *key) == values(b, *key);
    Key::ALL.iter().all(same) && unknown(a) == unknown(b)
}
