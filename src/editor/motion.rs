//! Where the cursor goes. Each function takes the text and an offset, and gives an offset.

use std::ops::Range;

use unicode_segmentation::GraphemeCursor;

pub fn left(text: &str, at: usize) -> usize {
    GraphemeCursor::new(at, text.len(), true).prev_boundary(text, 0).ok().flatten().unwrap_or(0)
}

pub fn right(text: &str, at: usize) -> usize {
    GraphemeCursor::new(at, text.len(), true)
        .next_boundary(text, 0)
        .ok()
        .flatten()
        .unwrap_or(text.len())
}

fn is_boundary(text: &str, at: usize) -> bool {
    GraphemeCursor::new(at, text.len(), true).is_boundary(text, 0).unwrap_or(true)
}

/// The start of the grapheme that holds `at`.
pub fn snap(text: &str, at: usize) -> usize {
    let at = text.floor_char_boundary(at);
    if is_boundary(text, at) { at } else { left(text, at) }
}

pub fn snap_forward(text: &str, at: usize) -> usize {
    if is_boundary(text, at) { at } else { right(text, at) }
}

pub fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |end| end + 1)
}

/// Before the LF or CRLF.
pub fn line_end(text: &str, at: usize) -> usize {
    let Some(end) = memchr::memchr(b'\n', &text.as_bytes()[at..]) else { return text.len() };
    at + end - usize::from(text[at..at + end].ends_with('\r'))
}

pub fn line_around(text: &str, at: usize) -> Range<usize> {
    line_start(text, at)..line_end(text, at)
}

/// The start of the next line, or the end of the text.
pub fn next_line(text: &str, at: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |end| at + end + 1)
}

/// Where writing starts in a template: after an unfinished first line, or under the first heading.
pub fn first_gap(text: &str, _: usize) -> usize {
    let first = line_end(text, 0);
    if text.starts_with('#') && !text[..first].ends_with(' ') {
        line_end(text, next_line(text, next_line(text, 0)))
    } else {
        first
    }
}

pub fn text_start(_: &str, _: usize) -> usize {
    0
}

pub fn text_end(text: &str, _: usize) -> usize {
    text.len()
}

/// A word is a run of one class, so that `用redis连接` is three.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Space,
    Letter,
    Han,
    Sign,
}

pub(super) fn class(c: char) -> Class {
    match c {
        '\u{3040}'..='\u{30ff}'
        | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{3ffff}'
        | '〇' => Class::Han,
        _ if c.is_whitespace() => Class::Space,
        _ if c.is_alphanumeric() || matches!(c, '_' | '\u{300}'..='\u{36f}') => Class::Letter,
        _ => Class::Sign,
    }
}

pub fn word_left(text: &str, at: usize) -> usize {
    let before = text[..at].trim_end();
    let kind = before.chars().next_back().map(class);
    snap(text, before.trim_end_matches(|c| Some(class(c)) == kind).len())
}

pub fn word_right(text: &str, at: usize) -> usize {
    let after = text[at..].trim_start();
    let kind = after.chars().next().map(class);
    snap_forward(text, text.len() - after.trim_start_matches(|c| Some(class(c)) == kind).len())
}

/// The word that `at` is in or beside; empty if there is none.
pub fn word_around(text: &str, at: usize) -> Range<usize> {
    let sides = [text[at..].chars().next(), text[..at].chars().next_back()];
    let kind = sides
        .into_iter()
        .flatten()
        .map(class)
        .find(|kind| matches!(kind, Class::Letter | Class::Han));
    let same = |c| Some(class(c)) == kind;
    text[..at].trim_end_matches(same).len()..text.len() - text[at..].trim_start_matches(same).len()
}
