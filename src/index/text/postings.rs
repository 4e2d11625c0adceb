//! How text becomes tokens, and how their positions are written.
//!
//! A token is a run of letters and digits (a *word*), or any other single character (a *sign*),
//! which includes each Chinese one. A query is cut the same way, so it occurs in a text exactly
//! where its tokens stand in a row, its first word ending a word and its last beginning one.

/// A position is twice the token's number within the segment, plus one if a space precedes it. Each
/// field begins at a multiple of this, so one look-up in a table turns a position into its field.
pub const STRIDE: u32 = 64;

pub struct Token<'a> {
    pub text: &'a str,
    pub is_word: bool,
    pub after_space: bool,
}

/// Scripts from this point on are written without spaces between words.
fn is_letter(c: char) -> bool {
    c < '\u{2e80}' && c.is_alphanumeric()
}

pub fn tokens(mut folded: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let after_space = folded.starts_with(' ');
        let rest = &folded[usize::from(after_space)..];
        let first = rest.chars().next()?;
        let is_word = is_letter(first);
        let len = if is_word { rest.find(|c| !is_letter(c)) } else { Some(first.len_utf8()) };
        let text;
        (text, folded) = rest.split_at(len.unwrap_or(rest.len()));
        Some(Token { text, is_word, after_space })
    })
}

/// One or two ASCII letters or digits are part of too many words to go through them all. Each such
/// *gram* has a list of its own among the signs: pairs of a field and a count, not positions.
pub fn is_gram(folded: &str) -> bool {
    folded.len() <= 2 && folded.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Rising numbers, as differences of seven bits to a byte.
#[derive(Clone, Default)]
pub struct List {
    pub bytes: Vec<u8>,
    last: u32,
}

impl List {
    pub fn push(&mut self, number: u32) {
        self.push_plain(number - self.last);
        self.last = number;
    }

    pub fn push_plain(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

#[inline]
pub fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    // Most numbers take one byte or two, at random, so these are told apart without a branch.
    if let [low, high, ..] = **bytes
        && low & high < 0x80
    {
        let long = u32::from(low >> 7);
        *bytes = &bytes[1 + long as usize..];
        return Some(u32::from(low & 0x7f) | (u32::from(high) * long) << 7);
    }
    let mut number = 0;
    for shift in (0..32).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    Some(number)
}

#[inline]
pub fn positions(mut bytes: &[u8]) -> impl Iterator<Item = u32> {
    let mut position = 0;
    std::iter::from_fn(move || {
        position += take_number(&mut bytes)?;
        Some(position)
    })
}
