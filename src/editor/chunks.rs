//! Cuts a note into pieces that can be parsed on their own, so that a key costs the same in a note
//! of any size. Cuts are found from the top, only as far as is needed, and forgotten after an edit.

use std::ops::Range;

use super::motion;
use crate::secret::Fence;

/// A piece ends at the first new top-level block after this many bytes.
const USUAL: usize = 2 << 10;
/// Without such a block, it ends at any line after this many, or four times as many in a table.
const MOST: usize = 8 << 10;
/// A line longer than this is itself cut, which shows as one short row.
const LONGEST_LINE: usize = 16 << 10;

/// A fenced block that is open.
#[derive(Clone, PartialEq)]
pub struct OpenFence {
    tilde: bool,
    len: usize,
    pub language: String,
}

#[derive(Clone, PartialEq)]
pub struct Chunk {
    pub range: Range<usize>,
    /// The whole chunk is the rest of this code block.
    pub fence: Option<OpenFence>,
}

#[derive(Default)]
pub struct Chunks {
    known: Vec<Chunk>,
    /// The fence that is open where each known chunk ends.
    open_after: Vec<Option<OpenFence>>,
}

impl Chunks {
    pub fn forget_from(&mut self, at: usize) {
        // Where a chunk ends depends on the start of the line after it.
        let kept = self.known.partition_point(|chunk| chunk.range.end + LONGEST_LINE < at);
        self.known.truncate(kept);
        self.open_after.truncate(kept);
    }

    /// The chunk that holds `at`. The end of the text is in the last.
    pub fn at(&mut self, text: &str, at: usize) -> Chunk {
        while self
            .known
            .last()
            .is_none_or(|last| last.range.end <= at && last.range.end < text.len())
        {
            let start = self.known.last().map_or(0, |last| last.range.end);
            let fence = self.open_after.last().cloned().flatten();
            let (end, open) = cut(text, start, fence.clone());
            self.known.push(Chunk { range: start..end, fence });
            self.open_after.push(open);
        }
        self.known
            [self.known.partition_point(|chunk| chunk.range.end <= at).min(self.known.len() - 1)]
        .clone()
    }
}

fn cut(text: &str, start: usize, mut open: Option<OpenFence>) -> (usize, Option<OpenFence>) {
    let (continues_code, mid_line) =
        (open.is_some(), start > 0 && text.as_bytes()[start - 1] != b'\n');
    let (mut at, mut after_blank) = (start, false);
    while at < text.len() {
        let ahead = &text[at..text.floor_char_boundary(at + LONGEST_LINE)];
        let line = &ahead[..motion::next_line(ahead, 0)];
        let unfinished = !line.ends_with('\n') && at + line.len() < text.len();
        let new_block = after_blank && open.is_none() && !line.starts_with(char::is_whitespace);
        let most = if new_block {
            USUAL
        } else if line.starts_with('|') {
            4 * MOST
        } else {
            MOST
        };
        if at > start && (unfinished || at - start >= most) {
            break;
        }
        if unfinished {
            let piece = &line[..line.floor_char_boundary(USUAL)];
            let end = piece
                .rfind([' ', '。'])
                .filter(|&space| space > USUAL / 2)
                .unwrap_or(piece.len() - 4);
            return (motion::right(ahead, ahead.floor_char_boundary(end)) + at, open);
        }
        let fence = Fence::parse(line).filter(|_| at > start || !mid_line);
        at += line.len();
        after_blank = line.trim_ascii().is_empty();
        match (fence, &open) {
            (Some(fence), None) if fence.tilde || !fence.info.contains('`') => {
                open = Some(OpenFence {
                    tilde: fence.tilde,
                    len: fence.len,
                    language: fence.info.to_owned(),
                });
            }
            (Some(fence), Some(opener))
                if fence.tilde == opener.tilde
                    && fence.len >= opener.len
                    && fence.info.is_empty() =>
            {
                open = None;
                if continues_code {
                    break;
                }
            }
            _ => {}
        }
    }
    (at, open)
}
