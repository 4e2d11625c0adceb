//! One note file: its header, its body, and edits that change only the bytes they must.

pub mod capture;
pub mod derive;
mod edit;
pub mod exposure;
pub mod folder_edit;
pub mod folders;
mod header;
pub mod ledger;
pub mod links;
pub mod merge;
pub mod mounts;
pub mod secrecy;
pub mod tags;
pub mod time;
mod value;

use std::borrow::Cow;

pub use header::Key;
use header::Layout;

use crate::error::Result;
use crate::secret::{Mask, Masked, Raw};
use crate::{error, t, text};

pub const MAX_NOTE_BYTES: u64 = 64 << 20;
const MAX_HEADER_BYTES: usize = 1 << 20;
const TITLE_CELLS: usize = 80;

/// The kinds a person can choose. The plugin's `sys` marks notes that programs keep.
pub const KINDS: [&str; 6] = ["note", "decision", "todo", "link", "quote", "log"];
pub const STATUSES: [&str; 4] = ["active", "pinned", "resolved", "superseded"];
/// A colour is kept as a tag, which the plugin preserves. The first means none.
pub const COLORS: [&str; 7] = ["plain", "amber", "rose", "mint", "sky", "violet", "slate"];
const NO_TOPIC: &str = "未分类";

/// How a note reaches an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Off,
    /// The whole note is in the prompt.
    Convention,
    /// One line says when to fetch it.
    Reference,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Convention => "convention",
            Self::Reference => "reference",
        }
    }
}

/// Which agents a note reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    All,
    /// Short session ids.
    Sessions(Vec<String>),
    /// A directory and everything under it.
    Project(String),
}

/// Identifies a file's exact bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Revision(u64);

impl std::fmt::Display for Revision {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl std::str::FromStr for Revision {
    type Err = error::Error;

    fn from_str(text: &str) -> Result<Self> {
        u64::from_str_radix(text, 16).map(Self).map_err(|_| error!(BadRevision, value = text))
    }
}

#[derive(Clone)]
pub struct Document {
    name: String,
    text: String,
    layout: Layout,
}

impl Document {
    /// `name` is the file's stem. It, not the `id` key, says which note this is.
    pub fn parse(name: &str, text: Raw) -> Result<Self> {
        let document = Self::unchecked(name, text.into_exposed());
        document.check_limits()?;
        Ok(document)
    }

    fn unchecked(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), layout: Layout::of(&text), text }
    }

    /// Refuses what could be written but not read again.
    pub fn check_limits(&self) -> Result<()> {
        let path = || format!("{}.md", self.name);
        if self.text.len() as u64 > MAX_NOTE_BYTES {
            Err(error!(TooLarge, path = path()))
        } else if self.layout.header.as_ref().is_some_and(|header| header.len() > MAX_HEADER_BYTES)
        {
            Err(error!(HeaderTooLarge, path = path()))
        } else if memchr::memchr(0, self.text.as_bytes()).is_some() {
            Err(error!(NotText, path = path()))
        } else {
            Ok(())
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole file.
    pub fn text(&self) -> Raw<&str> {
        Raw::new(&self.text)
    }

    pub fn body(&self) -> Raw<&str> {
        Raw::new(&self.text[self.layout.body..])
    }

    pub fn revision(&self) -> Revision {
        Revision(xxhash_rust::xxh3::xxh3_64(self.text.as_bytes()))
    }

    /// The line end for new lines of the body: its own, or else the header's.
    pub fn line_end(&self) -> &'static str {
        let body = &self.text[self.layout.body..];
        text::line_end(if body.contains('\n') { body } else { &self.text })
    }

    fn source(&self, key: Key) -> &str {
        self.layout.fields[key as usize]
            .as_ref()
            .map_or("", |field| &self.text[field.value..field.lines.end])
    }

    /// A key's value as text; empty if it is missing. Mask it before it leaves.
    pub fn get(&self, key: Key) -> Cow<'_, str> {
        if matches!(key, Key::Title | Key::Topic | Key::Workspace | Key::Cwd) {
            value::text(self.source(key), self.source(Key::Dispatches).starts_with(" \"["))
        } else {
            value::word(self.source(key))
        }
    }

    pub fn list(&self, key: Key) -> Vec<String> {
        value::list(self.source(key))
    }

    pub fn json(&self, key: Key) -> Option<serde_json::Value> {
        value::json(self.source(key))
    }

    fn stated_flag(&self, key: Key) -> Option<bool> {
        let value = self.get(key);
        let among = |words: [&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(&value));
        let yes = among(["true", "yes", "on", "1", "是"]);
        (yes || among(["false", "no", "off", "0", "否"])).then_some(yes)
    }

    pub fn flag(&self, key: Key) -> bool {
        self.stated_flag(key).unwrap_or(false)
    }

    pub fn time(&self, key: Key) -> Option<i64> {
        Some(self.get(key)).filter(|text| !text.is_empty()).and_then(|text| time::parse(&text))
    }

    /// A known word in any letter case, an unknown one as it is, or the first of `known`.
    fn choice(&self, key: Key, known: &[&'static str]) -> Cow<'_, str> {
        let value = self.get(key);
        let known = known
            .iter()
            .chain(&["sys"])
            .find(|word| value.is_empty() || word.eq_ignore_ascii_case(&value));
        known.map_or(value, |word| Cow::Borrowed(*word))
    }

    pub fn kind(&self) -> Cow<'_, str> {
        self.choice(Key::Kind, &KINDS)
    }

    pub fn status(&self) -> Cow<'_, str> {
        self.choice(Key::Status, &STATUSES)
    }

    /// The `title` key, or else the first heading or line that holds no credential.
    pub fn title(&self) -> Raw {
        let title = self.get(Key::Title);
        if title.trim().is_empty() {
            title_from(self.body()).unwrap_or_else(|| "Untitled".into())
        } else {
            title.into_owned().into()
        }
    }

    /// The topic, which tags have replaced, unless it is one of the plugin's two placeholders.
    pub fn topic(&self) -> Option<Cow<'_, str>> {
        Some(self.get(Key::Topic)).filter(|topic| !matches!(&**topic, "" | NO_TOPIC | "分类中"))
    }

    /// The tags and the topic, each once.
    pub fn tags(&self) -> Vec<String> {
        let mut tags = self.list(Key::Tags);
        tags.extend(self.topic().map(Cow::into_owned));
        let mut seen = foldhash::HashSet::default();
        if tags.len() > 1 {
            tags.retain(|tag| seen.insert(tag.clone()));
        }
        tags
    }

    /// The `id` key, where it disagrees with the file name: a copy, or a renamed file.
    pub fn other_id(&self) -> Option<Cow<'_, str>> {
        Some(self.get(Key::Id)).filter(|id| !id.is_empty() && *id != self.name)
    }

    pub fn role(&self) -> Role {
        let by_old_tag = || self.list(Key::Tags).iter().any(|tag| tag == "convention");
        if !self.stated_flag(Key::Inject).unwrap_or_else(by_old_tag) {
            Role::Off
        } else if self.get(Key::InjectRole).eq_ignore_ascii_case("reference") {
            Role::Reference
        } else {
            Role::Convention
        }
    }

    /// The role in effect: trashed, superseded and log notes reach no agent whatever they say.
    pub fn live_role(&self) -> Role {
        let withheld =
            self.flag(Key::Deleted) || self.status() == "superseded" || self.kind() == "log";
        if withheld { Role::Off } else { self.role() }
    }

    pub fn scope(&self) -> Scope {
        let targets = self.list(Key::InjectTo);
        let has = |word: &str| targets.iter().any(|target| target.eq_ignore_ascii_case(word));
        if has("project") {
            Scope::Project(self.get(Key::Cwd).into_owned())
        } else if targets.is_empty() || has("global") || has("workspace") {
            Scope::All
        } else {
            Scope::Sessions(targets.iter().map(|id| short_session(id).to_owned()).collect())
        }
    }

    /// System notes quote other notes' titles and mount texts, so they count as sensitive.
    pub fn mask(&self) -> Mask<'_> {
        Mask { id: &self.name, sensitive: self.flag(Key::Sensitive) || self.kind() == "sys" }
    }

    /// The masked title for the text of another note. Its mask names no note, because the plugin
    /// refuses to save a body with one that does.
    pub fn quotable_title(&self) -> Masked {
        Mask { id: "", ..self.mask() }.text(self.title().borrowed())
    }

    /// How often agents have read it: by `counts` from the telemetry, or by an old note's header.
    pub fn use_count(&self, counts: &serde_json::Value) -> u64 {
        counts[self.name()].as_u64().max(self.get(Key::UseCount).parse().ok()).unwrap_or(0)
    }

    pub fn masked_title(&self) -> Masked {
        let title = self.title();
        if self.title_is_secret(title.expose()) {
            Masked::literal("******")
        } else {
            self.mask().text(title.borrowed())
        }
    }

    /// [`Mask::line_numbers`] of the body, as lines of the file counted from 1.
    pub fn masked_line_numbers(&self) -> Vec<usize> {
        let first = self.text[..self.layout.body].matches('\n').count() + 1;
        self.mask().line_numbers(self.body()).into_iter().map(|line| first + line).collect()
    }

    pub fn masked_body(&self) -> Masked {
        self.mask().text(self.body())
    }
}

/// A title for text that has none: its first line that holds no credential, without markup.
pub fn title_from(body: Raw<&str>) -> Option<Raw> {
    // Spans and private keys open before the lines they hide, so the start of the text decides.
    let text = body.expose();
    let start = Raw::new(&text[..text.floor_char_boundary(16 << 10)]);
    start.harmless_lines().find_map(|line| {
        let mut line = line.trim();
        for mark in [">", "- [ ]", "- [x]", "- ", "* "] {
            line = line.trim_start_matches(mark).trim_start();
        }
        let line = line.trim_start_matches('#').strip_prefix(' ').unwrap_or(line);
        // No spelling of a title with both a leading quote and a backslash-n suits the plugin.
        let unspellable = |c: char| c.is_whitespace() || "\"'\u{feff}".contains(c);
        let line = if line.contains("\\n") { line.trim_matches(unspellable) } else { line };
        let says_something = line.contains(char::is_alphanumeric) || !line.is_ascii();
        (says_something && !line.starts_with("```"))
            .then(|| Raw::from(&*text::clip(&text::one_line(line), TITLE_CELLS)))
    })
}

/// What a new note of this kind starts with, in the user's language.
pub fn template(kind: &str) -> Raw {
    let sections = |names: &[Masked]| {
        names.iter().map(|name| format!("## {name}\n\n\n")).collect::<Vec<_>>().join("\n")
    };
    Raw::from(match kind {
        "decision" => {
            sections(&[t!("heading-background"), t!("heading-conclusion"), t!("heading-rationale")])
        }
        "log" => sections(&[
            t!("heading-done"),
            t!("heading-changes"),
            t!("heading-next"),
            t!("heading-related"),
        ]),
        "link" => sections(&[t!("heading-address"), t!("heading-description")]),
        "quote" => format!("> \n\n{}", sections(&[t!("heading-source")])),
        "todo" => "- [ ] \n".to_owned(),
        _ => String::new(),
    })
}

/// The tag that gives a note one of the [`COLORS`].
pub fn color_tag(color: &str) -> String {
    format!("color-{color}")
}

/// The form of a session id that `injectTo` holds.
pub fn short_session(id: &str) -> &str {
    text::utf16_prefix(id.strip_prefix("session-").unwrap_or(id), 8)
}

/// Whether `id` can be a file name in the store and nothing else.
pub fn is_plain_id(id: &str) -> bool {
    !id.is_empty()
        && id.len() <= 250
        && !id.contains(['/', '\0'])
        && !id.contains(std::path::is_separator)
}

pub fn base36(number: u64) -> String {
    let digits =
        std::iter::successors(Some(number), |rest| Some(rest / 36).filter(|&rest| rest > 0));
    let digits: Vec<char> =
        digits.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
    digits.into_iter().rev().collect()
}

/// An id in the plugin's form, such as `n-mvyjxr40k3x9`.
pub fn new_id(prefix: &str, now: i64, random: u64) -> String {
    format!("{prefix}-{}{:0>4}", base36(now.unsigned_abs()), base36(random % 36u64.pow(4)))
}

#[cfg(test)]
mod tests;
