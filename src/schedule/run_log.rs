//! A note's run log, in the plugin's form: one line for each dispatch and each receipt.

use std::sync::LazyLock;

use chrono::NaiveDateTime;
use regex::Regex;

use super::{Outcome, Record};
use crate::error::Result;
use crate::note::{Document, Key};
use crate::secret::{Mask, Raw, spans};
use crate::{t, text};

pub const FOLDER: &str = "执行记录";
const HEADING: &str = "## 执行记录（自动）";
const MAX_LINES: usize = 50;

/// Text fit for one line of another note. The plugin refuses a body with a mask that names a note.
fn quotable(words: &str) -> String {
    text::one_line(&Mask::CAREFUL.value(words).for_people())
}

pub fn title_of(source: &Document) -> String {
    text::one_line(&source.masked_title().for_people())
}

fn cut(words: &str, units: usize) -> String {
    let words = quotable(words);
    let kept = text::utf16_prefix(&words, units);
    format!("{kept}{}", if kept.len() < words.len() { "…" } else { "" })
}

/// Turns an empty note into the run log of `source`.
pub fn make(log: &mut Document, source: &Document, folder: &str, today: &str) -> Result<()> {
    log.set(Key::Title, &format!("{FOLDER} · {}", title_of(source)))?;
    source.topic().iter().try_for_each(|topic| log.set(Key::Topic, &quotable(topic)))?;
    log.set(Key::Folder, folder)?;
    log.set_kind("log", today)?;
    log.set(Key::RefNote, source.name())?;
    log.set_body(Raw::new(&format!("{}\n\n{HEADING}\n", t!("run-log-about"))));
    Ok(())
}

pub fn sent(record: &Record, time: NaiveDateTime) -> String {
    let mut line = format!("- 📤 {} · → {}", time.format("%F %T"), quotable(record.session_name()));
    if record.is_queued() {
        line.push_str("（下次活动送达）");
    }
    if !record.instruction().is_empty() {
        line.extend([" · 指令：", &cut(record.instruction(), 40)]);
    }
    if record.is_firing() {
        line.extend([" · ", &quotable(record.source_label())]);
    }
    format!("{line} · 单号 {}", record.short_id())
}

pub fn receipt(record: &Record, outcome: Outcome, time: NaiveDateTime) -> String {
    let word = match outcome {
        Outcome::Fast => format!("idle·⚠ {}s 秒回", record.fast_ms().unwrap_or(0) / 1000),
        Outcome::Failed | Outcome::Aborted if !record.detail().is_empty() => {
            format!("{}·{}", outcome.name(), cut(record.detail(), 80))
        }
        _ => outcome.name().to_owned(),
    };
    let sign = if outcome == Outcome::Manual { "✅" } else { "📥" };
    let (time, name) = (time.format("%F %R"), quotable(record.session_name()));
    format!("- {sign} {time} · 回执（{word}）· → {name} · {}", record.id())
}

/// What a line of ours says after its time. `None` for any other line.
fn event(line: &str) -> Option<&str> {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^- [📤📥✅] [0-9-]{10} [0-9:]{5,8} · ").expect("valid pattern")
    });
    Some(line[START.find(line)?.end()..].trim_end())
}

/// Puts a line first in the list, unless a writer that was cut off has done so already. Whatever
/// else the note holds stays as it is.
pub fn add(log: &mut Document, line: &str) {
    let (mut body, end) = (log.body().expose().to_owned(), log.line_end());
    let heading = |body: &str| {
        text::lines(body).find(|(_, line)| line.trim() == HEADING).map(|(at, line)| at + line.len())
    };
    let start = heading(&body).unwrap_or_else(|| {
        body.insert_str(0, &format!("{HEADING}{end}{end}"));
        HEADING.len()
    });
    let (hidden, mut at) = (spans(&body), start);
    let (mut list, mut rest) = (vec![line], String::new());
    for old in body[start..].split_inclusive('\n') {
        match event(old).filter(|_| !hidden.iter().any(|span| span.contains(&at))) {
            Some(said) if Some(said) == event(line) => return,
            Some(_) => list.push(old.trim_end()),
            None => rest.push_str(old),
        }
        at += old.len();
    }
    list.truncate(MAX_LINES);
    let rest = rest.trim_start_matches(['\r', '\n']);
    let gap = if rest.is_empty() { "" } else { end };
    log.set_body(Raw::new(&format!(
        "{}{end}{end}{}{end}{gap}{rest}",
        &body[..start],
        list.join(end)
    )));
}
