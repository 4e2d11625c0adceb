//! The form in which texts are compared: no letter case, no full-width forms, single spaces.

use std::ops::Range;

/// Stands between two tags, so that no phrase runs from one into the next. No query holds it.
pub const TAG_BREAK: &str = "\0";

/// Hands out what one character folds to: nothing, one character, or up to three, as `ß` to `ss`.
fn fold_char(c: char, mut push: impl FnMut(char)) {
    match c {
        _ if c.is_whitespace() => push(' '),
        '\0'..='\x7f' => push(c.to_ascii_lowercase()),
        '\u{2e80}'..='\u{9fff}' => push(c),
        '！'..='～' => push(char::from((u32::from(c) - 0xfee0) as u8).to_ascii_lowercase()),
        '￠'..='￦' => push(['¢', '£', '¬', '¯', '¦', '¥', '₩'][c as usize - '￠' as usize]),
        // The way through upper case joins `ς` with `σ`. `İ` leaves a combining dot, which goes.
        _ => (c.to_lowercase().flat_map(char::to_uppercase).flat_map(char::to_lowercase))
            .filter(|&c| c != '\u{307}')
            .for_each(push),
    }
}

/// Appends the folded `c` to text that is being folded.
#[inline]
fn push_folded(folded: &mut String, c: char) {
    if c.is_ascii_graphic() || ('\u{4e00}'..='\u{9fff}').contains(&c) {
        return folded.push(c.to_ascii_lowercase());
    }
    fold_char(c, |c| {
        if c != ' ' || !folded.ends_with(' ') {
            folded.push(c);
        }
    });
}

pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    text.chars().for_each(|c| push_folded(&mut folded, c));
    folded
}

/// Where sorted, disjoint ranges of `fold(text)` lie in `text`, widened to whole characters.
pub fn unfold(text: &str, ranges: &[Range<usize>]) -> Vec<Range<usize>> {
    let (mut folded, mut chars) = (String::new(), text.char_indices());
    let mut last = 0..0;
    // The character that makes the folded text longer than `len`.
    let mut source = |len: usize| {
        while folded.len() <= len
            && let Some((at, c)) = chars.next()
        {
            push_folded(&mut folded, c);
            last = at..at + c.len_utf8();
        }
        last.clone()
    };
    let ranges = ranges.iter().map(|range| source(range.start).start..source(range.end - 1).end);
    crate::text::union(ranges.collect())
}
