//! Lines, cell widths and text that is safe to send to a terminal.

pub mod fuzzy;

use std::borrow::Cow;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Each line with its byte offset, without its LF or CRLF.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |at, line| {
        let start = *at;
        *at += line.len();
        let line = line.strip_suffix('\n').map_or(line, |l| l.strip_suffix('\r').unwrap_or(l));
        Some((start, line))
    })
}

/// The line end that a text uses, judged by its first line.
pub fn line_end(text: &str) -> &'static str {
    match text.find('\n') {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

/// Rewrites every CRLF, CR and LF as `end`.
pub fn with_line_ends(text: &str, end: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\n', end)
}

/// As a Markdown quotation, in which no line can pass for one of the text around it.
pub fn quoted(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { ">\n".into() } else { format!("> {line}\n") })
        .collect()
}

/// Terminal cells taken by text without control characters.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.graphemes(true).map(UnicodeWidthStr::width).sum()
    }
}

/// Length as JavaScript counts it, which is the unit of the plugin's budgets and offsets.
pub fn utf16_len(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// The longest start of `text` within `units` UTF-16 code units.
pub fn utf16_prefix(text: &str, units: usize) -> &str {
    let mut used = 0;
    let over = text.char_indices().find(|(_, c)| {
        used += c.len_utf16();
        used > units
    });
    &text[..over.map_or(text.len(), |(at, _)| at)]
}

/// A visible stand-in for a character that a terminal would obey instead of showing.
pub fn stand_in(c: char) -> Option<char> {
    match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)),
        '\x7f' => Some('␡'),
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('\u{fffd}'),
        _ => None,
    }
}

/// Text for a terminal: line ends and tabs stay, every other control character is made visible.
pub fn harmless(text: &str) -> String {
    let shown = |c| if matches!(c, '\n' | '\t') { c } else { stand_in(c).unwrap_or(c) };
    text.replace("\r\n", "\n").chars().map(shown).collect()
}

/// Text on one line, with each run of white space as one space and no control character.
pub fn one_line(text: &str) -> String {
    harmless(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Cuts text to `cells`, ending it with `…` if anything is left out.
pub fn clip(text: &str, cells: usize) -> Cow<'_, str> {
    let (mut used, mut cut) = (0, 0);
    for (at, grapheme) in text.grapheme_indices(true) {
        used += grapheme.width();
        if used > cells {
            return if cells == 0 { "".into() } else { format!("{}…", &text[..cut]).into() };
        }
        if used < cells {
            cut = at + grapheme.len();
        }
    }
    text.into()
}

/// Like [`clip`], but keeps the end, which is the telling part of a path.
pub fn clip_start(text: &str, cells: usize) -> Cow<'_, str> {
    if width(text) <= cells {
        return text.into();
    }
    let mut used = 1;
    let fits = text.grapheme_indices(true).rev().take_while(|(_, grapheme)| {
        used += grapheme.width();
        used <= cells
    });
    format!("…{}", &text[fits.last().map_or(text.len(), |(at, _)| at)..]).into()
}

/// The byte lengths of the common start and the common end of two texts, on character borders.
pub fn common_ends(a: &str, b: &str) -> (usize, usize) {
    let start = a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(x, y)| x == y).count());
    let pairs = a[start..].bytes().rev().zip(b[start..].bytes().rev());
    let end = pairs.take_while(|(x, y)| x == y).count();
    (start, a.len() - a.ceil_char_boundary(a.len() - end))
}

/// Such as `512 B` or `1.5 KB`.
pub fn byte_size(bytes: u64) -> String {
    match bytes {
        ..1000 => format!("{bytes} B"),
        1000..999_950 => format!("{:.1} KB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

/// A progress bar of this many cells.
pub fn bar(done: usize, total: usize, cells: usize) -> String {
    let full = (cells * done.min(total)).checked_div(total).unwrap_or(0);
    "█".repeat(full) + &"░".repeat(cells - full)
}

/// Sorts ranges and joins those that touch.
pub fn union(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_never_splits_a_wide_character() {
        assert_eq!(clip("数据库连接", 6), "数据…");
        assert_eq!(clip("数据库", 6), "数据库");
        assert_eq!(clip_start("/a/数据库", 6), "…据库");
    }

    #[test]
    fn escape_sequences_become_visible() {
        assert_eq!(one_line("a\x1b[2J\n\u{9b}b"), "a␛[2J \u{fffd}b");
    }
}
