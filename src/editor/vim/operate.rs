//! What operators do to a region, and the register that they fill.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::command::{Case, Operator};
use super::motions::{Kind, Reach};
use super::text::{TAB, Text, is_blank};
use super::{Outcome, Vim};
use crate::editor::Buffer;
use crate::note::MAX_NOTE_BYTES;

/// Whole lines are kept without their last line end, here and in a region.
#[derive(Clone)]
pub struct Register {
    text: String,
    lines: bool,
}

pub struct Region {
    pub range: Range<usize>,
    pub lines: bool,
    /// Where the cursor stands while the operator works.
    pub cursor: usize,
    /// A place in its last line.
    pub last: usize,
    /// It takes the character at `last`, although an empty line has none.
    pub inclusive: bool,
}

impl Region {
    pub fn lines(text: Text<'_>, first: usize, last: usize) -> Self {
        Self {
            range: text.line_start(first)..text.line_end(last),
            lines: true,
            cursor: first,
            last,
            inclusive: true,
        }
    }

    pub fn reached(text: Text<'_>, reach: &Reach, operator: Operator) -> Self {
        let (start, mut last) = (reach.from.min(reach.to), reach.from.max(reach.to));
        let mut end =
            if reach.kind == Kind::Inclusive { text.right(last).unwrap_or(last) } else { last };
        let mut lines = reach.kind == Kind::Lines;
        // A motion that stops at the start of a line leaves the line end before it alone.
        if reach.kind == Kind::Exclusive && start < end && text.starts_line(end) {
            end = text.previous(end).unwrap_or(end);
            (last, lines) = (end, text.in_indent(start));
        }
        // Deleting across lines does not leave a line of nothing but blanks.
        lines |= operator == Operator::Delete
            && text.slice(start..last).contains('\n')
            && text.in_indent(start)
            && text.ends_line(text.skip_blanks(end));
        if lines {
            Self::lines(text, start, last)
        } else {
            Self {
                range: start..end,
                lines,
                cursor: start,
                last,
                inclusive: reach.kind == Kind::Inclusive,
            }
        }
    }
}

impl Case {
    pub fn apply(self, text: &str) -> String {
        let mut out = String::new();
        for c in text.chars() {
            if self == Self::Upper || self == Self::Swap && c.is_lowercase() {
                out.extend(c.to_uppercase())
            } else {
                out.extend(c.to_lowercase())
            }
        }
        out
    }
}

impl Register {
    fn of(buffer: &Buffer, text: Text<'_>, region: &Region) -> Self {
        let Range { start, end } = region.range;
        // A fence that is put in the middle of a line would no longer cover its secret.
        let guard = |at: usize| {
            if !region.lines && start < end && text.is_covered(at) && !text.ends_line(at) {
                buffer.line_end()
            } else {
                ""
            }
        };
        Self {
            text: [guard(start), text.slice(start..end), guard(text.previous(end).unwrap_or(end))]
                .concat(),
            lines: region.lines,
        }
    }

    /// `None` if that is more than a note may hold.
    fn repeated(&self, times: usize, between: &str) -> Option<String> {
        ((self.text.len() + between.len()).saturating_mul(times) <= MAX_NOTE_BYTES as usize).then(
            || {
                let mut all = [&self.text, between].concat().repeat(times);
                all.truncate(all.len() - between.len());
                all
            },
        )
    }
}

impl Vim {
    /// Gives the cursor's next place, or `None` if the buffer refused.
    pub(super) fn operate(
        &mut self,
        buffer: &mut Buffer,
        operator: Operator,
        region: &Region,
        times: usize,
    ) -> Option<usize> {
        let (text, range) = (self.text(buffer), region.range.clone());
        let lines = || text.parts(range.start..region.last).count();
        match operator {
            Operator::Yank => self.register = Some(Register::of(buffer, text, region)),
            Operator::Delete | Operator::Discard | Operator::Change => {
                return self.cut(buffer, region, operator);
            }
            Operator::Case(case) => _ = self.rewrite(buffer, range, |part| case.apply(part)),
            Operator::Fill(with) => {
                self.fill(buffer, range.clone(), with);
                return Some(range.start);
            }
            Operator::Join if text.line_beside(range.start, true).is_none() => {}
            Operator::Join => {
                return Some(self.join(buffer, range.start, lines().max(2)));
            }
            Operator::Indent | Operator::Outdent => {
                let first = text.line_start(range.start);
                self.shift(buffer, first..region.last, operator == Operator::Indent, times);
                return Some(self.text(buffer).first_word(first));
            }
            Operator::Put { keep_register } => {
                return self.put_over(buffer, region, times, keep_register);
            }
        }
        Some(region.cursor)
    }

    pub(super) fn yanked(&self, buffer: &Buffer) -> Outcome {
        let register =
            self.register.as_ref().filter(|register| register.lines || !register.text.is_empty());
        register.map_or(Outcome::Done, |register| {
            Outcome::Yanked(
                [register.text.as_str(), if register.lines { buffer.line_end() } else { "" }]
                    .concat()
                    .into(),
            )
        })
    }

    /// Changing whole lines leaves an empty one to type in.
    fn cut(&mut self, buffer: &mut Buffer, region: &Region, operator: Operator) -> Option<usize> {
        let (text, Range { start, end }) = (self.text(buffer), region.range.clone());
        let fills_register = region.lines || region.inclusive && operator == Operator::Change;
        if start == end && (!fills_register || text.end() == 0) {
            return Some(start);
        }
        let (register, drops_lines) =
            (Register::of(buffer, text, region), region.lines && operator != Operator::Change);
        let range = match text.next(end) {
            _ if !drops_lines => start..end,
            Some(next) => start..next,
            None => text.previous(start).unwrap_or(start)..end,
        };
        buffer.replace(range.clone(), "").then_some(())?;
        if operator != Operator::Discard {
            self.register = Some(register);
        }
        let text = self.text(buffer);
        Some(if drops_lines { text.first_word(text.snap(range.start)) } else { start })
    }

    /// Rewrites each line's part of `range`, except covered spans, and gives the range's new end.
    pub(super) fn rewrite(
        &self,
        buffer: &mut Buffer,
        range: Range<usize>,
        new: impl Fn(&str) -> String,
    ) -> usize {
        let text = self.text(buffer);
        let parts = text.parts(range.clone()).filter(|part| !text.is_covered(part.start));
        let edits = parts.map(|part| (part.clone(), new(text.slice(part)))).collect();
        let after = buffer.end() - range.end;
        apply(buffer, edits);
        buffer.end() - after
    }

    fn fill(&self, buffer: &mut Buffer, range: Range<usize>, with: char) -> usize {
        self.rewrite(buffer, range, |part| part.graphemes(true).map(|_| with).collect())
    }

    /// `r`. Enter takes the place of all the characters together.
    pub(super) fn replace_characters(
        &self,
        buffer: &mut Buffer,
        range: Range<usize>,
        with: char,
    ) -> Option<usize> {
        if with != '\n' {
            return Some(self.fill(buffer, range, with) - 1);
        }
        let line_end = buffer.line_end();
        (!self.text(buffer).is_covered(range.start) && buffer.replace(range.clone(), line_end))
            .then_some(range.start + line_end.len())
    }

    fn shift(&self, buffer: &mut Buffer, range: Range<usize>, deeper: bool, times: usize) {
        let text = self.text(buffer);
        let starts = text
            .parts(range)
            .map(|part| part.start)
            .filter(|&start| !text.ends_line(start) && !text.is_covered(start));
        let step = TAB * times.min(100);
        let edit = |start: usize| {
            let end = text.skip_blanks(start);
            let width = text.columns(start, end).start;
            (start..end, " ".repeat(if deeper { width + step } else { width.saturating_sub(step) }))
        };
        let edits = starts.map(edit).collect();
        apply(buffer, edits);
    }

    /// Joins up to `lines` lines, stopping at a covered span, and gives the place of the last joint.
    pub(super) fn join(&self, buffer: &mut Buffer, at: usize, lines: usize) -> usize {
        let text = self.text(buffer);
        let start = text.line_start(at);
        let (mut part, mut edits) = (start..text.line_end(at), Vec::new());
        let (mut length, mut joint) = (part.len(), start);
        for next in
            text.lines(at, true).take(lines).take_while(|&line| !text.is_covered(line)).skip(1)
        {
            let word = text.skip_blanks(next);
            let spaced = length > 0
                && !text.slice(part.clone()).ends_with(is_blank)
                && !matches!(text.char(word), ')' | '\n');
            edits.push((part.end..word, if spaced { " " } else { "" }.to_owned()));
            (part, joint) = (word..text.line_end(word), start + length);
            length += usize::from(spaced) + part.len();
        }
        apply(buffer, edits);
        joint
    }

    /// `p` and `P`.
    pub(super) fn put(&self, buffer: &mut Buffer, before: bool, times: usize) -> Option<usize> {
        let (text, cursor, line_end) = (self.text(buffer), buffer.cursor(), buffer.line_end());
        let register = self.register.as_ref()?;
        let (at, sides) = match (register.lines, before) {
            (true, true) => (text.line_start(cursor), ["", line_end]),
            (true, false) => (text.line_end(cursor), [line_end, ""]),
            (false, true) => (cursor, ["", ""]),
            (false, false) => (text.right(cursor).unwrap_or(cursor), ["", ""]),
        };
        self.place(buffer, at..at, register, times, register.lines, sides)
    }

    /// `p` on a selection. Lines that are put inside a line split it.
    fn put_over(
        &mut self,
        buffer: &mut Buffer,
        region: &Region,
        times: usize,
        keep_register: bool,
    ) -> Option<usize> {
        let (taken, register) =
            (Register::of(buffer, self.text(buffer), region), self.register.as_ref()?);
        let side = if register.lines && !region.lines { buffer.line_end() } else { "" };
        let sides = [side; 2];
        let cursor = self.place(
            buffer,
            region.range.clone(),
            register,
            times,
            register.lines || region.lines,
            sides,
        )?;
        if !keep_register && (region.lines || !region.range.is_empty()) {
            self.register = Some(taken);
        }
        Some(cursor)
    }

    fn place(
        &self,
        buffer: &mut Buffer,
        range: Range<usize>,
        register: &Register,
        times: usize,
        lines: bool,
        sides: [&str; 2],
    ) -> Option<usize> {
        let all = register.repeated(times, if lines { buffer.line_end() } else { "" })?;
        let start = range.start + sides[0].len();
        if all.is_empty() && !lines && range.is_empty()
            || !buffer.replace(range, &[sides[0], &all, sides[1]].concat())
        {
            return None;
        }
        let text = self.text(buffer);
        Some(match all.contains('\n') {
            _ if lines => text.first_word(text.snap(start)),
            true => start,
            false => start + all.len().saturating_sub(1),
        })
    }
}

/// Makes edits that are in order and apart. Those with no covered span between them are made as
/// one, because each edit moves all the text after it.
fn apply(buffer: &mut Buffer, edits: Vec<(Range<usize>, String)>) {
    let mut merged: Vec<(Range<usize>, String)> = Vec::new();
    for (range, with) in edits {
        match merged.last_mut().map(|last| (&buffer.text[last.0.end..range.start], last)) {
            Some((kept, last))
                if !crate::text::lines(kept)
                    .any(|(at, _)| buffer.covered_at(last.0.end + at).is_some()) =>
            {
                last.1.extend([kept, &with]);
                last.0.end = range.end;
            }
            _ => merged.push((range, with)),
        }
    }
    for (range, with) in merged.into_iter().rev() {
        buffer.replace(range, &with);
    }
}
