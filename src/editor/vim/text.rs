//! The note as Vim sees it: lines of characters, each with one more place at its end.
//!
//! A character is a grapheme. A covered secret span is a line of one character, so that no motion
//! can stop in it or learn anything about it.

use std::iter::successors;
use std::ops::Range;

use crate::editor::{Buffer, motion};

/// The width of a tab stop and of one indentation step.
pub const TAB: usize = 4;
/// How many characters to the left are measured to find a column.
const FARTHEST: usize = 2000;

#[derive(Clone, Copy)]
pub struct Text<'a> {
    buffer: &'a Buffer,
    body: &'a str,
}

pub fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t')
}

impl<'a> Text<'a> {
    pub fn new(buffer: &'a Buffer, open_ended: bool) -> Self {
        let all = &*buffer.text;
        let closed = all.strip_suffix("\r\n").or(all.strip_suffix('\n')).filter(|_| !open_ended);
        Self { buffer, body: closed.unwrap_or(all) }
    }

    pub fn end(self) -> usize {
        self.body.len()
    }

    pub fn slice(self, range: Range<usize>) -> &'a str {
        &self.body[range]
    }

    pub fn is_covered(self, at: usize) -> bool {
        self.buffer.covered_at(at).is_some()
    }

    pub fn snap(self, at: usize) -> usize {
        let at = motion::snap(self.body, at);
        self.buffer.covered_at(at).filter(|span| at < span.end).map_or(at, |span| span.start)
    }

    /// The first `char` of the character at `at`; `\n` at the end of any line.
    pub fn char(self, at: usize) -> char {
        match self.body[at..].chars().next() {
            _ if self.buffer.covered_at(at).is_some_and(|span| at < span.end) => '\u{2022}',
            Some('\r') if self.body[at..].starts_with("\r\n") => '\n',
            other => other.unwrap_or('\n'),
        }
    }

    pub fn starts_line(self, at: usize) -> bool {
        at == 0 || self.body.as_bytes()[at - 1] == b'\n'
    }

    pub fn ends_line(self, at: usize) -> bool {
        self.char(at) == '\n'
    }

    pub fn is_empty_line(self, at: usize) -> bool {
        self.starts_line(at) && self.ends_line(at)
    }

    /// The next place, line ends included.
    pub fn next(self, at: usize) -> Option<usize> {
        let span = self.buffer.covered_at(at).filter(|span| at < span.end);
        (at < self.end()).then(|| {
            span.map_or_else(|| motion::right(self.body, at), |span| span.end.min(self.end()))
        })
    }

    pub fn previous(self, at: usize) -> Option<usize> {
        at.checked_sub(1).map(|before| self.snap(before))
    }

    pub fn step(self, at: usize, forward: bool) -> Option<usize> {
        if forward { self.next(at) } else { self.previous(at) }
    }

    /// Like [`Text::step`], but passes over the end of a line that has characters.
    pub fn step_character(self, at: usize, forward: bool) -> Option<usize> {
        let to = self.step(at, forward)?;
        if self.ends_line(to) && !self.starts_line(to) { self.step(to, forward) } else { Some(to) }
    }

    /// The next place in the same line.
    pub fn right(self, at: usize) -> Option<usize> {
        self.next(at).filter(|_| !self.ends_line(at))
    }

    pub fn left(self, at: usize) -> Option<usize> {
        self.previous(at).filter(|_| !self.starts_line(at))
    }

    /// `at` and the places after it in its line, the end included.
    pub fn rightwards(self, at: usize) -> impl Iterator<Item = usize> {
        successors(Some(at), move |&at| self.right(at))
    }

    pub fn leftwards(self, at: usize) -> impl Iterator<Item = usize> {
        successors(Some(at), move |&at| self.left(at))
    }

    /// The last character in place of the end of a line.
    pub fn on_character(self, at: usize) -> usize {
        if self.ends_line(at) { self.left(at).unwrap_or(at) } else { at }
    }

    pub fn line_start(self, at: usize) -> usize {
        self.buffer
            .covered_at(at)
            .map_or_else(|| motion::line_start(self.body, at), |span| span.start)
    }

    pub fn line_end(self, at: usize) -> usize {
        self.buffer
            .covered_at(at)
            .map_or_else(|| motion::line_end(self.body, at), |span| span.end.min(self.end()))
    }

    /// The start of the line below or above.
    pub fn line_beside(self, at: usize, down: bool) -> Option<usize> {
        if down {
            self.next(self.line_end(at))
        } else {
            self.previous(self.line_start(at)).map(|end| self.line_start(end))
        }
    }

    /// The starts of the line of `at` and of those below or above it.
    pub fn lines(self, at: usize, down: bool) -> impl Iterator<Item = usize> {
        successors(Some(self.line_start(at)), move |&start| self.line_beside(start, down))
    }

    /// The start of the line `count` lines away, or of the farthest. `None` if there is no such line at all.
    pub fn line_away(self, at: usize, count: usize, down: bool) -> Option<usize> {
        self.lines(at, down).take(count + 1).skip(count.min(1)).last()
    }

    /// The part of each line that lies in `range`.
    pub fn parts(self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let starts = successors(Some(range.start), move |&at| self.line_beside(at, true));
        starts
            .take_while(move |&start| start <= range.end)
            .map(move |start| start..self.line_end(start).min(range.end))
    }

    pub fn skip_blanks(self, at: usize) -> usize {
        self.rightwards(at).find(|&at| !is_blank(self.char(at))).unwrap_or(at)
    }

    pub fn indent_end(self, at: usize) -> usize {
        self.skip_blanks(self.line_start(at))
    }

    /// Where `^` goes.
    pub fn first_word(self, at: usize) -> usize {
        self.on_character(self.indent_end(at))
    }

    /// Whether only blanks stand before `at` in its line.
    pub fn in_indent(self, at: usize) -> bool {
        self.leftwards(at).skip(1).all(|at| is_blank(self.char(at)))
    }

    /// Where columns are counted from: the start of the line, unless that is too far to measure on a key.
    pub fn origin(self, at: usize) -> usize {
        self.leftwards(at).take(FARTHEST).last().unwrap_or(at)
    }

    /// Each place from `origin` to the end of its line, with the screen columns that it takes.
    fn cells(self, origin: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.rightwards(origin).scan(0, move |column, at| {
            let start = *column;
            *column += match self
                .right(at)
                .filter(|_| !self.is_covered(at))
                .map(|end| self.slice(at..end))
            {
                Some("\t") => TAB - start % TAB,
                character => character.map_or(1, crate::text::width).max(1),
            };
            Some((at, start..*column))
        })
    }

    pub fn columns(self, origin: usize, at: usize) -> Range<usize> {
        self.cells(origin).find(|(place, _)| *place >= at).map_or(0..1, |(_, columns)| columns)
    }

    /// The place at a column, or else the line's end.
    pub fn at_column(self, origin: usize, column: usize) -> usize {
        let mut cells = self.cells(origin).take_while(|_| column < usize::MAX);
        cells
            .find(|(_, columns)| column < columns.end)
            .map_or_else(|| self.line_end(origin), |(at, _)| at)
    }
}
