//! Finds the bracket that pairs with another, for `%` and the bracket objects.

use super::text::Text;

/// Where `%` goes: to the partner of the first bracket from `at` on in its line.
pub fn partner(text: Text<'_>, at: usize) -> Option<usize> {
    let pair = |c: char| {
        [('(', ')'), ('[', ']'), ('{', '}')]
            .into_iter()
            .find(|&(open, close)| c == open || c == close)
    };
    let (at, (open, close)) =
        text.rightwards(text.on_character(at)).find_map(|at| Some((at, pair(text.char(at))?)))?;
    let forward = text.char(at) == open;
    let (wanted, nests) = if forward { (close, open) } else { (open, close) };
    Scan { wanted, nests, forward, minds_quotes: true, escaped: is_escaped(text, at) }
        .from(text, at)
}

pub fn is_escaped(text: Text<'_>, at: usize) -> bool {
    text.leftwards(at).skip(1).take_while(|&at| text.char(at) == '\\').count() % 2 == 1
}

/// A search for the first `wanted` that no `nests` on the way accounts for.
pub struct Scan {
    pub wanted: char,
    pub nests: char,
    pub forward: bool,
    /// Pass over brackets in `"strings"` and in `'('`.
    pub minds_quotes: bool,
    /// Count only brackets with a backslash before them, in place of only those without.
    pub escaped: bool,
}

impl Scan {
    pub fn from(&self, text: Text<'_>, mut at: usize) -> Option<usize> {
        let (mut depth, mut in_string, mut quotes_pair_up) = (0, false, None);
        loop {
            at = text.step(at, self.forward)?;
            match text.char(at) {
                '\n' => (in_string, quotes_pair_up) = (false, None),
                '"' if self.minds_quotes => {
                    in_string ^= *quotes_pair_up.get_or_insert_with(|| has_even_quotes(text, at))
                        && !is_escaped(text, at);
                }
                '\'' if self.minds_quotes => at = self.past_literal(text, at),
                c if in_string
                    || c != self.wanted && c != self.nests
                    || is_escaped(text, at) != self.escaped => {}
                c if c == self.nests => depth += 1,
                _ if depth == 0 => return Some(at),
                _ => depth -= 1,
            }
        }
    }

    /// The other quote of `'x'` or `'\x'`, or else `at`.
    fn past_literal(&self, text: Text<'_>, at: usize) -> usize {
        let is_literal = |bytes: &[u8]| matches!(bytes, [b'\'', inner, b'\''] | [b'\'', b'\\', inner, b'\''] if *inner != b'\n');
        let other = |distance: usize| {
            if self.forward { Some(at + distance) } else { at.checked_sub(distance) }
        };
        let bytes = text.slice(0..text.end()).as_bytes();
        let mut ends = if self.forward { [3, 2] } else { [2, 3] }.into_iter().filter_map(other);
        ends.find(|&end| bytes.get(at.min(end)..=at.max(end)).is_some_and(is_literal)).unwrap_or(at)
    }
}

fn has_even_quotes(text: Text<'_>, at: usize) -> bool {
    let single = |at: Option<usize>| at.is_some_and(|at| text.char(at) == '\'');
    let counts = |&at: &usize| {
        text.char(at) == '"'
            && !is_escaped(text, at)
            && !(single(text.left(at)) && single(text.right(at)))
    };
    text.rightwards(text.line_start(at)).filter(counts).count() % 2 == 0
}
