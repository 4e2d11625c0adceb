//! Ledger notes: one for each note that work logs cite, with a line for each of those logs.

use std::sync::LazyLock;

use regex::Regex;

use super::{Document, Key};
use crate::error::Result;
use crate::secret::Raw;
use crate::text;

/// The name of their folder, and their topic.
pub const LEDGERS: &str = "记忆档案";
const HEADING: &str = "## 引用记录（自动）";
const MAX_LINES: usize = 50;
const TITLE_UNITS: usize = 60;

/// A log's line in a ledger.
#[derive(Clone)]
pub struct Citation {
    log: String,
    /// Local, as `YYYY-MM-DD HH:MM`.
    time: String,
    title: String,
}

/// The plugin refuses to save a body with a mask that names a note, so this one names none.
fn quotable_title(note: &Document) -> String {
    text::one_line(&note.quotable_title())
}

impl Citation {
    pub fn new(log: &Document, time: String) -> Self {
        let title = text::utf16_prefix(&quotable_title(log), TITLE_UNITS).to_owned();
        Self { log: log.name().to_owned(), time, title }
    }

    fn parse(line: &str) -> Option<Self> {
        static LINE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^- \[\[([^\[\]]+)\]\] ([0-9-]{10} [0-9:]{5}) · ?(.*)$")
                .expect("valid pattern")
        });
        let [log, time, title] = LINE.captures(line)?.extract().1.map(str::to_owned);
        Some(Self { log, time, title })
    }
}

/// Where the line after the heading starts.
fn list_start(body: &str) -> Option<usize> {
    let (at, _) = text::lines(body).find(|(_, line)| line.trim() == HEADING)?;
    Some(body[at..].find('\n').map_or(body.len(), |end| at + end + 1))
}

/// The note that this one is the ledger of. Run logs have a `refNote` too, but not the heading.
pub fn subject(note: &Document) -> Option<String> {
    let subject = note.get(Key::RefNote);
    (!subject.is_empty() && note.kind() == "sys" && list_start(note.body().expose()).is_some())
        .then(|| subject.into_owned())
}

/// Turns an empty note into the ledger of `subject`.
pub fn make(note: &mut Document, subject: &Document, folder: &str) -> Result<()> {
    for (key, text) in [
        (Key::Title, &*format!("记忆 @{} · 档案", quotable_title(subject))),
        (Key::Topic, LEDGERS),
        (Key::Folder, folder),
        (Key::Tags, "自动"),
        (Key::Kind, "sys"),
        (Key::RefNote, subject.name()),
    ] {
        note.set(key, text)?;
    }
    note.set_body(Raw::new(&format!("[[{}]]\n\n{HEADING}\n", subject.name())));
    Ok(())
}

/// Lists `citations`, newest first, with the old lines of logs that were not `examined` this time.
/// Every line that is not a citation stays as it is.
pub fn record(ledger: &mut Document, citations: &[Citation], examined: impl Fn(&str) -> bool) {
    let (body, end) = (ledger.body().expose().to_owned(), ledger.line_end());
    let Some(start) = list_start(&body) else { return };
    let spans = crate::secret::spans(&body);
    let (mut listed, mut rest, mut at) = (citations.to_vec(), String::new(), start);
    for line in body[start..].split_inclusive('\n') {
        let in_span = spans.iter().any(|span| span.contains(&at));
        at += line.len();
        match Citation::parse(line.trim_end()).filter(|_| !in_span) {
            Some(old) if examined(&old.log) || listed.iter().any(|new| new.log == old.log) => {}
            Some(old) => listed.push(old),
            None => rest.push_str(line),
        }
    }
    listed.sort_by(|a, b| (&b.time, &b.log).cmp(&(&a.time, &a.log)));
    let line =
        |cited: &Citation| format!("- [[{}]] {} · {}{end}", cited.log, cited.time, cited.title);
    let list: String = listed.iter().take(MAX_LINES).map(line).collect();
    let mut new = format!("{}{end}", body[..start].trim_end_matches(['\r', '\n']));
    for part in [&*list, rest.trim_start_matches(['\r', '\n'])] {
        if !part.is_empty() {
            new.extend([end, part]);
        }
    }
    ledger.set_body(Raw::new(&new));
}
