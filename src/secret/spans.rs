//! Finds `secret` fences.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// A line that opens or closes a fenced block, also when indented, quoted or in a list item.
pub struct Fence<'a> {
    /// Bytes before the first fence character.
    pub indent: usize,
    pub tilde: bool,
    pub len: usize,
    pub info: &'a str,
}

impl<'a> Fence<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let rest = line.trim_start_matches(|c: char| {
            c.is_whitespace() || c.is_ascii_digit() || "\u{feff}>-*+.)".contains(c)
        });
        let mark = rest.chars().next().filter(|c| matches!(c, '`' | '~'))?;
        let info = rest.trim_start_matches(mark);
        let len = rest.len() - info.len();
        let indent = line.len() - rest.len();
        (len >= 3).then(|| Self { indent, tilde: mark == '~', len, info: info.trim() })
    }

    /// Takes `open`, the block that is open before `line`, past it.
    pub fn step(open: &mut Option<Self>, line: &'a str) {
        let Some(fence) = Self::parse(line) else { return };
        let closes = |open: &mut Self| {
            fence.info.is_empty() && fence.tilde == open.tilde && fence.len >= open.len
        };
        // Backticks later in the line make it inline code.
        if open.take_if(closes).is_none() && (fence.tilde || !fence.info.contains('`')) {
            open.get_or_insert(fence);
        }
    }

    pub fn is_secret(&self) -> bool {
        let word = self.info.split_whitespace().next().unwrap_or_default();
        word.eq_ignore_ascii_case("secret") || word.eq_ignore_ascii_case("secrets")
    }
}

/// The byte ranges of secret spans, fence lines included and the last line end left out.
///
/// This covers every span the plugin sees and the near misses a person plainly meant as secret:
/// another letter case, tildes, a longer fence, indentation. An unclosed span runs to the end.
pub fn spans(text: &str) -> Vec<Range<usize>> {
    static OPENER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i-u)secret").expect("valid pattern"));
    if memchr::memchr2(b'`', b'~', text.as_bytes()).is_none() || !OPENER.is_match(text) {
        return Vec::new();
    }
    let mut spans = Vec::new();
    let mut start = 0;
    // Per fence character, the least length and most indentation that a closing line may have.
    let mut open: [Option<(usize, usize)>; 2] = [None, None];
    for (at, line) in crate::text::lines(text) {
        // A terminal pastes line ends as bare CR, and a span opened after one is still meant as one.
        let opener = line.split('\r').filter_map(Fence::parse).find(Fence::is_secret);
        let Some(fence) = opener.or_else(|| Fence::parse(line)) else { continue };
        let outside = open == [None, None];
        let slot = &mut open[usize::from(fence.tilde)];
        if fence.is_secret() {
            if outside {
                start = at;
            }
            let (len, indent) = slot.unwrap_or((0, usize::MAX));
            *slot = Some((len.max(fence.len), indent.min(fence.indent)));
        } else if fence.info.is_empty()
            && slot.take_if(|(len, indent)| fence.len >= *len && fence.indent <= *indent).is_some()
            && open == [None, None]
        {
            spans.push(start..at + line.len());
        }
    }
    if open != [None, None] {
        spans.push(start..text.trim_end_matches(['\r', '\n']).len());
    }
    spans
}
