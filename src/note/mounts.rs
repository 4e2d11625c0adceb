//! The injection index: a system note with one line for each note injected as a reference.

use std::ops::Range;

use super::{Document, Key};
use crate::error::Result;
use crate::secret::Raw;
use crate::{error, t, text};

pub const INDEX_TITLE: &str = "注入索引（自动）";
const HEADING: &str = "## §1 挂载清单";
const PREFIX: &str = "何时查我：";
/// The plugin reads no more than this.
const MAX_MOUNTS: usize = 200;

pub struct Mount<'a> {
    pub id: &'a str,
    /// All that follows the link.
    pub text: Raw<&'a str>,
    /// The line, with its line end.
    range: Range<usize>,
}

impl Mount<'_> {
    /// When an agent should read the note.
    pub fn when(&self) -> Raw {
        self.text.expose().trim_start_matches(PREFIX).into()
    }
}

/// The text of a mount that says when to read the note.
pub fn mount_text(when: Raw<&str>) -> Raw {
    format!("{PREFIX}{}", text::one_line(when.expose())).into()
}

/// Every mount line of the index, except any inside a secret span.
pub fn mounts(index: &Document) -> Vec<Mount<'_>> {
    let body = &index.text[index.layout.body..];
    let spans = crate::secret::spans(body);
    let lines = text::lines(body).filter(|(at, _)| !spans.iter().any(|span| span.contains(at)));
    lines
        .filter_map(|(at, line)| {
            let link = line.trim_start().strip_prefix('-')?.strip_prefix([' ', '\t'])?;
            let (id, rest) = link.strip_prefix("[[")?.split_once("]]")?;
            let end = body[at..].find('\n').map_or(body.len(), |end| at + end + 1);
            (!id.is_empty() && !id.contains(['[', ']'])).then(|| Mount {
                id,
                text: Raw::new(rest.trim()),
                range: at..end,
            })
        })
        .collect()
}

/// Turns an empty note into the index.
pub fn make_index(note: &mut Document) -> Result<()> {
    for (key, text) in [
        (Key::Title, INDEX_TITLE),
        (Key::Topic, "注入索引"),
        (Key::Tags, "自动"),
        (Key::Kind, "sys"),
    ] {
        note.set(key, text)?;
    }
    note.set_body(Raw::new(&format!("{}\n\n{HEADING}\n", t!("index-intro"))));
    Ok(())
}

/// Writes the line for `id`, or removes it if `when` is `None`. Every other line stays as it is.
pub fn set_mount(index: &mut Document, id: &str, when: Option<Raw<&str>>) -> Result<()> {
    let mounts = mounts(index);
    // The plugin finds no mounts in a file with CRLF line ends.
    let mut line = when.map(|when| format!("- [[{id}]] {}\n", mount_text(when).expose()));
    let mut body = index.body().expose().to_owned();
    let own: Vec<_> = mounts.iter().filter(|mount| mount.id == id).collect();
    if own.is_empty() && line.is_none() {
        return Ok(());
    }
    for (nth, mount) in own.iter().enumerate().rev() {
        body.replace_range(mount.range.clone(), &line.take_if(|_| nth == 0).unwrap_or_default());
    }
    if let Some(line) = line {
        if id.contains(['[', ']']) {
            return Err(error!(BadValue, key = "id"));
        }
        if mounts.len() >= MAX_MOUNTS {
            return Err(error!(IndexFull, count = MAX_MOUNTS));
        }
        let heading = text::lines(&body).find(|(_, line)| line.trim() == HEADING).map(|(at, _)| at);
        let last = mounts.last().filter(|last| heading.is_some_and(|at| at < last.range.start));
        let (at, text) = match (last, heading) {
            (Some(last), _) => (last.range.end, line),
            (None, Some(at)) => {
                (body[at..].find('\n').map_or(body.len(), |end| at + end + 1), format!("\n{line}"))
            }
            (None, None) => (0, format!("{HEADING}\n\n{line}\n")),
        };
        let unfinished = at > 0 && !body[..at].ends_with('\n');
        // An empty line left by the last removal is reused, so that they do not pile up.
        let spare = usize::from(
            text.starts_with('\n') && (body[at..] == *"\n" || body[at..].starts_with("\n\n")),
        );
        body.replace_range(
            at..at + spare,
            &format!("{}{text}", if unfinished { "\n" } else { "" }),
        );
    }
    index.set_body(Raw::new(&body.replace("\r\n", "\n")));
    Ok(())
}
