//! The marks that open a line of a list or a quote.

use std::ops::Range;

/// Offsets are into the line.
#[derive(Default)]
pub struct Prefix {
    /// Where indentation and quote marks end.
    pub indent: usize,
    /// The bullet or number, without the space after it.
    pub marker: Option<Range<usize>>,
    /// The `[ ]` or `[x]`.
    pub checkbox: Option<Range<usize>>,
    /// Where the content starts.
    pub end: usize,
}

impl Prefix {
    pub fn of(line: &str) -> Self {
        let after =
            |at: usize, skip: &[char]| line.len() - line[at..].trim_start_matches(skip).len();
        let indent = after(0, &[' ', '\t', '>']);
        let digits = line[indent..].bytes().take_while(u8::is_ascii_digit).count();
        let signs: &[char] = if digits == 0 { &['-', '*', '+'] } else { &['.', ')'] };
        let spaced = line[indent + digits..]
            .strip_prefix(signs)
            .is_some_and(|rest| rest.starts_with([' ', '\t']));
        if !spaced || digits > 9 {
            return Self { indent, end: indent, ..Self::default() };
        }
        let marker = indent..indent + digits + 1;
        let content = after(marker.end, &[' ', '\t']);
        let boxed = ["[ ]", "[x]", "[X]"].iter().any(|mark| {
            line[content..]
                .strip_prefix(mark)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        });
        let end = if boxed { (content + 4).min(line.len()) } else { content };
        Self { indent, marker: Some(marker), checkbox: boxed.then_some(content..content + 3), end }
    }
}
