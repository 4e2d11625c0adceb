//! The window onto a buffer: which rows show, and moving by rows.

use std::ops::Range;

use foldhash::HashSet;

use super::chunks::{Chunk, Chunks};
use super::figure::Figure;
use super::layout::{Cell, Layout, Row, Surroundings, width};
use super::markup::{Marks, Markup};
use super::wrap::wrap;
use super::{Buffer, motion};
use crate::note::links::{self, Link};
use crate::secret::Raw;

/// A line of the note, or a piece of a very long one, or a whole covered span or diagram.
struct Line {
    range: Range<usize>,
    next: Option<usize>,
    rows: Vec<Row>,
}

impl Line {
    fn holds(&self, at: usize) -> bool {
        self.range.start <= at && self.next.is_none_or(|next| at < next)
    }

    /// The row and column of an offset, in a line that is shown as source.
    fn place(&self, at: usize) -> (usize, usize) {
        let found = self.rows.iter().enumerate().find_map(|(index, row)| {
            let cell = row.cells[row.hang..].iter().position(|cell| cell.at >= at)?;
            Some((index, width(&row.cells[..row.hang + cell])))
        });
        found.unwrap_or_else(|| {
            let last = self.rows.iter().rposition(|row| !row.aside).unwrap_or(0);
            (last, width(&self.rows[last].cells))
        })
    }
}

pub struct Frame {
    pub rows: Vec<Row>,
    /// Column and row.
    pub cursor: Option<(usize, usize)>,
    /// The part of the note that the rows show.
    pub range: Range<usize>,
}

pub struct Editor {
    pub buffer: Buffer,
    pub rich: bool,
    /// In rich mode, only an editor with the focus shows the markup of the cursor's line.
    pub focused: bool,
    columns: usize,
    height: usize,
    /// Rows of the first line that are above the window.
    skipped: usize,
    /// The column that moving up and down aims for, and the offset at which that still holds.
    goal: Option<(usize, usize)>,
    /// The cursor and version that were last brought into view.
    followed: Option<(usize, u64)>,
    chunks: Chunks,
    parsed: Vec<(Chunk, Markup)>,
    /// The labels of the note's link definitions.
    labels: Option<HashSet<String>>,
}

impl Editor {
    pub fn new(buffer: Buffer) -> Self {
        Self {
            buffer,
            rich: false,
            focused: true,
            columns: 80,
            height: 24,
            skipped: 0,
            goal: None,
            followed: None,
            chunks: Chunks::default(),
            parsed: Vec::new(),
            labels: None,
        }
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// The last column is kept free for the cursor at the end of a full row.
    pub fn resize(&mut self, columns: usize, height: usize) {
        let size = (columns.saturating_sub(1).max(1), height.max(1));
        if size != (self.columns, self.height) {
            (self.columns, self.height) = size;
            self.followed = None;
        }
    }

    fn chunk(&mut self, at: usize) -> Chunk {
        if let Some(from) = self.buffer.changed_from.take() {
            self.chunks.forget_from(from);
            self.parsed.retain(|(chunk, _)| chunk.range.end < from);
        }
        if std::mem::take(&mut self.buffer.definitions_changed) {
            self.labels = None;
            self.parsed.clear();
        }
        self.chunks.at(&self.buffer.text, at)
    }

    fn line(&mut self, at: usize, around: &dyn Surroundings) -> Line {
        let end_of_text = self.buffer.end();
        let next = |text: &str, end: usize| {
            (end < end_of_text).then(|| {
                if text[end..].starts_with(['\r', '\n']) {
                    motion::next_line(text, end)
                } else {
                    end
                }
            })
        };
        if let Some(span) = self.buffer.covered_at(at) {
            let lines =
                self.buffer.text[span.clone()].matches('\n').count().saturating_sub(1).max(1);
            let cells: Vec<Cell> =
                Cell::decoration(span.start, &around.cover(lines), Marks::SECRET).collect();
            let row = |part: Range<usize>| Row {
                cells: cells[part].to_vec(),
                end: span.end,
                ..Row::default()
            };
            let rows = wrap(&cells, self.columns, self.columns).into_iter().map(row).collect();
            return Line { next: next(&self.buffer.text, span.end), range: span, rows };
        }
        let chunk = self.chunk(at);
        let (base, text) = (chunk.range.start, &self.buffer.text[chunk.range.clone()]);
        let index =
            self.parsed.iter().position(|(known, _)| *known == chunk).unwrap_or_else(|| {
                // The parser has already judged what looks like a definition in this chunk.
                let own = std::cell::LazyCell::new(|| labels(text));
                let mut is_defined = |label: &str| {
                    let label = label.to_lowercase();
                    !own.contains(&label)
                        && self
                            .labels
                            .get_or_insert_with(|| labels(&self.buffer.text))
                            .contains(&label)
                };
                let markup = Markup::of(text, chunk.fence.as_ref(), &mut is_defined);
                self.parsed.truncate(7);
                self.parsed.insert(0, (chunk.clone(), markup));
                0
            });
        let line = motion::line_around(text, motion::snap(text, at - base));
        let mut found = Line {
            range: base + line.start..base + line.end,
            next: next(&self.buffer.text, base + line.end),
            rows: Vec::new(),
        };
        let is_edited = |line: &Line| self.focused && line.holds(self.buffer.cursor());
        let mut remark = Vec::new();
        let diagrams = self.parsed[index].1.diagrams.iter();
        if let Some(diagram) = diagrams
            .filter(|_| self.rich)
            .find(|it| it.block.start <= line.end && line.start < it.block.end)
            && self.buffer.secret_at(base + diagram.block.start).is_none()
        {
            let first = motion::line_start(text, diagram.block.start);
            let range = base + first..base + motion::line_end(text, diagram.block.end);
            let mut whole =
                Line { next: next(&self.buffer.text, range.end), range, rows: Vec::new() };
            match around.diagram(&diagram.source, self.columns) {
                Some(figure @ Figure::Drawn { .. }) if !is_edited(&whole) => {
                    whole.rows = figure.rows(whole.range.start, self.columns);
                    // The cursor enters at the fence that it comes to first.
                    let half = whole.rows.len().div_ceil(2);
                    for (at, row) in whole.rows.iter_mut().enumerate() {
                        row.end = if at < half { whole.range.start } else { whole.range.end };
                        row.cells.iter_mut().for_each(|cell| cell.at = row.end);
                        row.aside = false;
                    }
                    if !whole.rows.is_empty() {
                        return whole;
                    }
                }
                Some(figure @ Figure::Remark { line: number, .. })
                    if text[first..line.start].matches('\n').count() == number + 1 =>
                {
                    remark = figure.rows(found.range.end, self.columns);
                }
                _ => {}
            }
        }
        let rich = self.rich && !is_edited(&found);
        let layout =
            Layout { text, base, markup: &self.parsed[index].1, columns: self.columns, around };
        found.rows = layout.rows(line, rich, self.rich);
        found.rows.append(&mut remark);
        if self.buffer.secret_at(found.range.start).is_some() {
            found
                .rows
                .iter_mut()
                .flat_map(|row| &mut row.cells)
                .for_each(|cell| cell.marks = Marks::SECRET);
        }
        found
    }

    fn line_before(&mut self, line: &Line, around: &dyn Surroundings) -> Option<Line> {
        (line.range.start > 0).then(|| {
            self.line(
                motion::left(&self.buffer.text, line.range.start).min(line.range.start - 1),
                around,
            )
        })
    }

    /// The row that is `rows` below or above one, or the nearest there is, and whether it was that far.
    fn step(
        &mut self,
        mut line: Line,
        row: usize,
        rows: isize,
        around: &dyn Surroundings,
    ) -> (Line, usize, bool) {
        let mut row = row as isize + rows;
        while row < 0 {
            let Some(before) = self.line_before(&line, around) else { return (line, 0, false) };
            row += before.rows.len() as isize;
            line = before;
        }
        let mut row = row as usize;
        while row >= line.rows.len() {
            let last = line.rows.len() - 1;
            let Some(next) = line.next else { return (line, last, false) };
            row -= line.rows.len();
            line = self.line(next, around);
        }
        (line, row, true)
    }

    fn top(&mut self, around: &dyn Surroundings) -> (Line, usize) {
        let line = self.line(self.buffer.top, around);
        let row = self.skipped.min(line.rows.len() - 1);
        (line, row)
    }

    fn scroll_from(&mut self, line: Line, row: usize, rows: isize, around: &dyn Surroundings) {
        let (line, row, _) = self.step(line, row, rows, around);
        (self.buffer.top, self.skipped) = (line.range.start, row);
    }

    /// Moves the window and leaves the cursor where it is.
    pub fn scroll(&mut self, rows: isize, around: &dyn Surroundings) {
        let (line, row) = self.top(around);
        self.scroll_from(line, row, rows, around);
    }

    /// Moves the cursor by screen rows. Past the first or last row it goes to that end.
    pub fn move_rows(&mut self, rows: isize, select: bool, around: &dyn Surroundings) {
        let cursor = self.buffer.cursor();
        let line = self.line(cursor, around);
        let (row, column) = line.place(cursor);
        let column = self.goal.filter(|&(_, at)| at == cursor).map_or(column, |(column, _)| column);
        let start = line.range.start;
        let (mut line, mut row, mut reached) = self.step(line, row, rows, around);
        // A picture, a remark and the further rows of a cover hold no place for the cursor.
        while reached
            && (line.rows[row].aside
                || line.range.start == start && self.buffer.covered_at(start).is_some())
        {
            (line, row, reached) = self.step(line, row, rows.signum(), around);
        }
        let to = if reached {
            line.rows[row].offset_at(column)
        } else if rows < 0 {
            0
        } else {
            self.buffer.end()
        };
        self.buffer.move_to(to, select);
        self.goal = Some((column, self.buffer.cursor()));
    }

    /// The offset that is shown at a place in the window, which may be above or below it.
    pub fn offset_at(&mut self, column: usize, row: isize, around: &dyn Surroundings) -> usize {
        let (line, top) = self.top(around);
        let (line, row, reached) = self.step(line, top, row, around);
        if reached || line.next.is_some() {
            line.rows[row].offset_at(column)
        } else {
            self.buffer.end()
        }
    }

    /// The link that the cursor is in or beside.
    pub fn link_at(&mut self, at: usize) -> Option<Link> {
        let chunk = self.chunk(at);
        // Definitions may stand anywhere, so a note of usual size is read whole.
        let range = if self.buffer.end() < 1 << 18 { 0..self.buffer.end() } else { chunk.range };
        let found = links::links(Raw::new(&self.buffer.text[range.clone()])).into_iter();
        let mut near = found.filter(|link| {
            link.range.start + range.start <= at && at <= link.range.end + range.start
        });
        near.next_back().filter(|_| self.buffer.covered_at(at).is_none())
    }

    /// What may be wiki links in and near the window, so that their titles can be found in one go.
    pub fn links_in_sight(&self) -> Vec<&str> {
        let text = &self.buffer.text;
        let start = text.floor_char_boundary(self.buffer.top);
        let near = &text[start..text.floor_char_boundary(start + 3 * self.columns * self.height)];
        near.split("[[").skip(1).filter_map(|rest| Some(rest.split_once("]]")?.0)).collect()
    }

    /// Whether the line of `at` is drawn with its markup hidden.
    pub fn shows_rich(&mut self, at: usize) -> bool {
        self.rich && !(self.focused && self.line(at, &super::Plain).holds(self.buffer.cursor()))
    }

    /// Whether `at` is in a code block, where no writing aid applies.
    pub fn in_code(&mut self, at: usize) -> bool {
        self.line(at, &super::Plain).rows[0].code.is_some() || self.buffer.secret_at(at).is_some()
    }

    /// The rows to draw. If the cursor has moved or the text changed, they include the cursor.
    pub fn frame(&mut self, around: &dyn Surroundings) -> Frame {
        let (cursor, mut frame) = (self.buffer.cursor(), self.rows(around));
        let state = Some((cursor, self.buffer.version()));
        if std::mem::replace(&mut self.followed, state) != state && frame.cursor.is_none() {
            let line = self.line(cursor, around);
            let row = line.place(cursor).0;
            let above = (line.range.start, row) < (self.buffer.top, self.skipped);
            // After a jump, what surrounds the cursor matters on both sides.
            let far = cursor.abs_diff(if above { frame.range.start } else { frame.range.end })
                > 4 * self.columns
                && cursor < self.buffer.end();
            let back = if far {
                self.height / 3
            } else if above {
                0
            } else {
                self.height - 1
            };
            self.scroll_from(line, row, -(back as isize), around);
            frame = self.rows(around);
        }
        frame
    }

    /// An edit that the user did not make must not pull the window to the cursor.
    pub fn hold_window(&mut self) {
        self.followed = Some((self.buffer.cursor(), self.buffer.version()));
    }

    fn rows(&mut self, around: &dyn Surroundings) -> Frame {
        let (mut line, mut skip) = self.top(around);
        (self.buffer.top, self.skipped) = (line.range.start, skip);
        let mut frame = Frame { rows: Vec::new(), cursor: None, range: line.range.clone() };
        loop {
            if line.holds(self.buffer.cursor()) {
                let (row, column) = line.place(self.buffer.cursor());
                frame.cursor = (frame.rows.len() + row)
                    .checked_sub(skip)
                    .filter(|&row| row < self.height)
                    .map(|row| (column.min(self.columns), row));
            }
            frame.range.end = line.range.end;
            let room = self.height - frame.rows.len();
            frame.rows.extend(line.rows.into_iter().skip(std::mem::take(&mut skip)).take(room));
            match line.next.filter(|_| frame.rows.len() < self.height) {
                Some(next) => line = self.line(next, around),
                None => return frame,
            }
        }
    }
}

fn labels(text: &str) -> HashSet<String> {
    let label = |end: usize| {
        let before = &text[text.floor_char_boundary(end.saturating_sub(1000))..end];
        before[motion::line_start(before, before.len())..]
            .trim_start()
            .strip_prefix('[')
            .map(str::to_lowercase)
    };
    memchr::memmem::find_iter(text.as_bytes(), "]:").filter_map(label).collect()
}
