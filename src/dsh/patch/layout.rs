//! Finds the items of a top-level YAML list in its text, and splices that text.
//!
//! This is not a parser. It gives `None`, or a wrong text, for what it does not understand, and
//! the caller checks the result. Removing a pushed row gives back the text as it was.

use std::ops::Range;

use crate::text::{line_end, lines};

pub const BOM: char = '\u{feff}';

struct List<'a> {
    style: Style<'a>,
    /// From each item's first character (the dash, in block style) to its last.
    items: Vec<Range<usize>>,
}

enum Style<'a> {
    /// `- item` lines, or no list yet. `end` is where the document stops.
    Block { indent: &'a str, end: usize },
    /// `[item, item]`, with its opening bracket at `open`.
    Flow { open: usize },
}

pub fn push(text: &str, row: &str) -> Option<String> {
    let List { style, items } = scan(text)?;
    let eol = line_end(text);
    Some(match (style, items.last()) {
        (Style::Block { indent, end }, _) if end == line_start(text, end) => {
            splice(text, end..end, &format!("{indent}- {row}{eol}"))
        }
        (Style::Block { indent, end }, _) => {
            splice(text, end..end, &format!("{eol}{indent}- {row}"))
        }
        (Style::Flow { .. }, Some(last)) => splice(text, last.end..last.end, &format!(", {row}")),
        // People add to this file by appending `- …` lines, which only works in block style.
        (Style::Flow { open }, None) if line_at(text, open).trim() == "[]" => {
            splice(text, open..open + 2, &format!("- {row}"))
        }
        (Style::Flow { open }, None) => splice(text, open + 1..open + 1, row),
    })
}

pub fn replace(text: &str, index: usize, row: &str) -> Option<String> {
    let List { style, items } = scan(text)?;
    let dash = if matches!(style, Style::Block { .. }) { "- " } else { "" };
    Some(splice(text, items.get(index)?.clone(), &format!("{dash}{row}")))
}

pub fn remove(text: &str, index: usize) -> Option<String> {
    let List { style, items } = scan(text)?;
    let item = items.get(index)?.clone();
    Some(match style {
        // DSH does not start unless the file holds a list.
        Style::Block { .. } if items.len() == 1 => splice(text, item, "[]"),
        Style::Block { .. } => splice(text, whole_lines(text, item), ""),
        Style::Flow { .. } => {
            // One comma goes with the item; a comment between the two stays.
            let before =
                index.checked_sub(1).and_then(|previous| comma_after(text, items[previous].end));
            match (before, comma_after(text, item.end)) {
                (Some(comma), _) if text[comma + 1..item.start].trim().is_empty() => {
                    splice(text, comma..item.end, "")
                }
                (_, Some(comma)) => splice(&splice(text, comma..comma + 1, ""), item, ""),
                _ => splice(text, item, ""),
            }
        }
    })
}

fn scan(text: &str) -> Option<List<'_>> {
    let body = line_start(text, 0);
    let mut indent = None;
    let mut end = text.len();
    let mut items: Vec<Range<usize>> = Vec::new();
    for (start, line) in lines(&text[body..]).map(|(start, line)| (body + start, line)) {
        if starts_with_word(line, "...") {
            end = start;
            break;
        }
        let content = if starts_with_word(line, "---") { &line[3..] } else { line }.trim_start();
        if content.is_empty() || content.starts_with('#') || line.starts_with('%') {
            continue;
        }
        let margin = &line[..line.len() - content.len()];
        let span = start + margin.len()..start + line.len();
        if items.is_empty() && content.starts_with('[') {
            let open = span.start;
            return Some(List { style: Style::Flow { open }, items: flow_items(text, open)? });
        }
        if starts_with_word(content, "-") && margin == *indent.get_or_insert(margin) {
            items.push(span);
        } else if let Some(item) = items.last_mut() {
            item.end = span.end;
        }
    }
    Some(List { style: Style::Block { indent: indent.unwrap_or(""), end }, items })
}

fn flow_items(text: &str, open: usize) -> Option<Vec<Range<usize>>> {
    let mut items = Vec::new();
    let mut item: Option<Range<usize>> = None;
    let mut depth = 0;
    let mut at = open + 1;
    loop {
        at = skip_blanks(text, at);
        let token = token(&text[at..])?;
        match token {
            "]" if depth == 0 => return Some(items.into_iter().chain(item).collect()),
            "," if depth == 0 => items.extend(item.take()),
            _ => {
                depth +=
                    i32::from(matches!(token, "[" | "{")) - i32::from(matches!(token, "]" | "}"));
                item.get_or_insert(at..at).end = at + token.len();
            }
        }
        at += token.len();
    }
}

/// The punctuation mark, quoted string, tag, anchor or plain string that `text` starts with.
fn token(text: &str) -> Option<&str> {
    const PUNCTUATION: [char; 5] = ['[', ']', '{', '}', ','];
    let len = match text.chars().next()? {
        '[' | ']' | '{' | '}' | ',' | ':' => 1,
        // A doubled quote reads as two strings side by side, which is just as good.
        '\'' => text[1..].find('\'')? + 2,
        '"' => {
            let mut escaped = false;
            let closes = |c| {
                let closes = c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                closes
            };
            text[1..].find(closes)? + 2
        }
        '!' | '&' => text.find(|c: char| c.is_ascii_whitespace() || PUNCTUATION.contains(&c))?,
        _ => {
            let plain = &text[..text.find(|c| c == '\n' || PUNCTUATION.contains(&c))?];
            let stops = [": ", ":\t", " #", "\t#"].into_iter().filter_map(|stop| plain.find(stop));
            plain[..stops.min().unwrap_or(plain.len())].trim_ascii_end().len()
        }
    };
    Some(&text[..len])
}

/// The first offset from `at` that is neither white space nor comment.
fn skip_blanks(text: &str, at: usize) -> usize {
    let mut rest = text[at..].trim_ascii_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n').map_or("", |(_, next)| next.trim_ascii_start());
    }
    text.len() - rest.len()
}

fn comma_after(text: &str, at: usize) -> Option<usize> {
    Some(skip_blanks(text, at)).filter(|&next| text[next..].starts_with(','))
}

/// The lines of `span` with one line end: the following one, else the one before.
fn whole_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let start = line_start(text, span.start);
    match text[span.end..].find('\n') {
        Some(newline) => start..span.end + newline + 1,
        None => text[..start].strip_suffix(line_end(text)).map_or(start, str::len)..span.end,
    }
}

/// Where the line around `at` starts. The first one starts after the byte-order mark.
fn line_start(text: &str, at: usize) -> usize {
    let first = text.len() - text.trim_start_matches(BOM).len();
    text[..at].rfind('\n').map_or(first, |newline| newline + 1)
}

fn line_at(text: &str, at: usize) -> &str {
    text[line_start(text, at)..].lines().next().unwrap_or_default()
}

fn starts_with_word(text: &str, word: &str) -> bool {
    text.strip_prefix(word).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
}

fn splice(text: &str, range: Range<usize>, with: &str) -> String {
    [&text[..range.start], with, &text[range.end..]].concat()
}
