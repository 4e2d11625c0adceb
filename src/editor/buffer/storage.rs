//! The bytes of a buffer: one `str` for everything that reads, with room at both ends, so that an
//! edit moves the shorter side. A parser needs the text in one piece, which rules out a rope or a
//! gap at the cursor.

use std::ops::{Deref, Range};

/// How much room is made at the front when there is too little.
const ROOM: usize = 64 << 10;

pub(in crate::editor) struct Storage {
    /// From `start` on, valid UTF-8.
    bytes: Vec<u8>,
    start: usize,
}

impl From<String> for Storage {
    fn from(text: String) -> Self {
        Self { bytes: text.into_bytes(), start: 0 }
    }
}

impl Deref for Storage {
    type Target = str;

    fn deref(&self) -> &str {
        // SAFETY: the bytes came from a `String`, and `replace_range` swaps whole characters for a `str`.
        unsafe { std::str::from_utf8_unchecked(&self.bytes[self.start..]) }
    }
}

impl Storage {
    /// Panics, like `String`'s, if the range cuts a character.
    pub fn replace_range(&mut self, range: Range<usize>, with: &str) {
        let (removed, after) = (self[range.clone()].len(), self.len() - range.end);
        if after < range.start.max(ROOM) {
            self.bytes.splice(self.start + range.start..self.start + range.end, with.bytes());
            return;
        }
        if self.start + removed < with.len() {
            let (room, end) = (with.len() + ROOM, self.bytes.len());
            self.bytes.resize(end + room, 0);
            self.bytes.copy_within(self.start..end, self.start + room);
            self.start += room;
        }
        let start = self.start + removed - with.len();
        self.bytes.copy_within(self.start..self.start + range.start, start);
        self.bytes[start + range.start..][..with.len()].copy_from_slice(with.as_bytes());
        self.start = start;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_on_either_side_give_what_a_string_gives() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut text = "甲a👩‍💻\n".repeat(ROOM / 4);
        let mut storage = Storage::from(text.clone());
        for round in 0..600 {
            let size = if round % 20 == 0 { ROOM } else { 4 };
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let range = start..text.floor_char_boundary(start + random.usize(..4 * size));
            let with = "乙b".repeat(random.usize(..size));
            text.replace_range(range.clone(), &with);
            storage.replace_range(range, &with);
            assert!(*storage == *text, "round {round}");
        }
        assert!(storage.start > 0);
    }
}
