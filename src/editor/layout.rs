//! Turns one line of the note into rows of cells, each of which knows the bytes it shows.

use std::ops::Range;

use compact_str::{CompactString, ToCompactString};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::figure::Figure;
use super::markup::{Marks, Markup, Swap};
use super::prefix::Prefix;
use super::wrap::wrap;
use crate::text;

/// What the layout needs to know from outside the note.
pub trait Surroundings {
    /// The title of the note that a wiki link names, or `None` if the link is dead.
    fn title(&self, target: &str) -> Option<String>;

    /// How many rows the image at `address` takes within `columns`; 0 if it cannot be shown.
    fn picture_rows(&self, address: &str, columns: usize) -> usize;

    /// The words that stand in for a covered secret span.
    fn cover(&self, lines: usize) -> String;

    /// What to show for Mermaid source, once that is known.
    fn diagram(&self, _source: &str, _columns: usize) -> Option<Figure> {
        None
    }

    /// An image that is better shown as text than as a picture.
    fn picture_as_text(&self, _address: &str, _columns: usize) -> Option<Figure> {
        None
    }
}

/// Surroundings for text that is not a note yet.
pub struct Plain;

impl Surroundings for Plain {
    fn title(&self, target: &str) -> Option<String> {
        Some(target.to_owned())
    }

    fn picture_rows(&self, _: &str, _: usize) -> usize {
        0
    }

    fn cover(&self, _: usize) -> String {
        "••••••".to_owned()
    }
}

/// One grapheme on the screen. It is never a control character.
#[derive(Clone, Debug)]
pub struct Cell {
    /// The offset that it shows, or stands beside if it is decoration.
    pub at: usize,
    pub text: CompactString,
    pub width: usize,
    pub marks: Marks,
}

impl Cell {
    fn new(at: usize, grapheme: &str, marks: Marks) -> Self {
        if let [b' '..=b'~'] = grapheme.as_bytes() {
            return Self { at, text: grapheme.into(), width: 1, marks };
        }
        let stand_in =
            grapheme.chars().find_map(text::stand_in).or((grapheme.width() == 0).then_some('◌'));
        match stand_in {
            _ if grapheme == "\t" => Self { at, text: "    ".into(), width: 4, marks },
            Some(shown) => {
                Self { at, text: shown.to_compact_string(), width: 1, marks: marks | Marks::MARKUP }
            }
            None => Self { at, text: grapheme.into(), width: grapheme.width(), marks },
        }
    }

    /// Cells for text that is not in the note.
    pub(super) fn decoration(at: usize, text: &str, marks: Marks) -> impl Iterator<Item = Self> {
        text.graphemes(true).map(move |grapheme| Self::new(at, grapheme, marks))
    }
}

pub(super) fn width(cells: &[Cell]) -> usize {
    cells.iter().map(|cell| cell.width).sum()
}

/// The contents of a code block.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub range: Range<usize>,
    pub language: String,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: Vec<Cell>,
    /// How many of the cells are the hanging indent.
    pub(super) hang: usize,
    /// Where a click past the last cell puts the cursor.
    pub(super) end: usize,
    pub code: Option<Code>,
    /// The address of the image that this row is a slice of, and which slice.
    pub picture: Option<(String, usize)>,
    /// It is added under a line, and holds no place for the cursor.
    pub(super) aside: bool,
}

impl Row {
    pub fn offset_at(&self, column: usize) -> usize {
        let mut used = width(&self.cells[..self.hang]);
        let hit = self.cells[self.hang..].iter().find(|cell| {
            used += cell.width;
            used > column
        });
        hit.map_or(self.end, |cell| cell.at)
    }
}

/// Lays out lines of one chunk. Offsets given to it are into the chunk; those in cells, the note.
pub(super) struct Layout<'a> {
    pub text: &'a str,
    pub base: usize,
    pub markup: &'a Markup,
    pub columns: usize,
    pub around: &'a dyn Surroundings,
}

impl Layout<'_> {
    pub fn cells(&self, range: Range<usize>, rich: bool) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(range.len().min(256));
        let mut at = range.start;
        let swaps = self.markup.swaps.range(range.clone()).filter(|_| rich);
        for (&start, (end, swap)) in swaps.filter(|(_, (end, _))| *end <= range.end) {
            if start < at {
                continue;
            }
            self.push_source(at..start, rich, &mut cells);
            let (mut marks, source) = (self.markup.marks[start], &self.text[start..*end]);
            let shown = match swap {
                Swap::Text(text) => text.clone(),
                Swap::Rule => "─".repeat(self.columns.saturating_sub(width(&cells)).max(1)),
                Swap::WikiTitle => {
                    self.around.title(source).map(|title| text::one_line(&title)).unwrap_or_else(
                        || {
                            marks = marks | Marks::DEAD_LINK;
                            source.to_owned()
                        },
                    )
                }
            };
            cells.extend(Cell::decoration(self.base + start, &shown, marks));
            at = *end;
        }
        self.push_source(at..range.end, rich, &mut cells);
        cells
    }

    fn push_source(&self, range: Range<usize>, rich: bool, cells: &mut Vec<Cell>) {
        let mut push = |at: usize, grapheme: &str| {
            let marks = self.markup.marks[range.start + at];
            // A combining mark can glue content to the markup before it.
            let hidden =
                self.markup.marks[range.start + at + grapheme.len() - 1].has(Marks::HIDDEN);
            if !(rich && hidden && marks.has(Marks::HIDDEN)) {
                cells.push(Cell::new(self.base + range.start + at, grapheme, marks));
            }
        };
        let text = &self.text[range.clone()];
        if text.is_ascii() {
            (0..text.len()).for_each(|at| push(at, &text[at..=at]));
        } else {
            text.grapheme_indices(true).for_each(|(at, grapheme)| push(at, grapheme));
        }
    }

    /// `rich` hides the line's markup; `pictures` adds rows for its images.
    pub fn rows(&self, line: Range<usize>, rich: bool, pictures: bool) -> Vec<Row> {
        let mut rows = rich
            .then(|| self.table_rows(line.clone()))
            .flatten()
            .unwrap_or_else(|| self.text_rows(line.clone(), rich));
        let images = self
            .markup
            .images
            .iter()
            .filter(|(end, _)| pictures && line.start < *end && *end <= line.end);
        for (_, address) in images {
            if let Some(figure) = self.around.picture_as_text(address, self.columns) {
                rows.extend(figure.rows(self.base + line.end, self.columns));
                continue;
            }
            let slice = |index| Row {
                end: self.base + line.end,
                picture: Some((address.clone(), index)),
                aside: true,
                ..Row::default()
            };
            rows.extend((0..self.around.picture_rows(address, self.columns)).map(slice));
        }
        rows
    }

    /// Where the content starts, after any number of quote marks and bullets.
    pub fn content_start(&self, line: Range<usize>) -> usize {
        let after = |&at: &usize| {
            Some(at + Prefix::of(&self.text[at..line.end]).end).filter(|&next| next > at)
        };
        std::iter::successors(Some(line.start), after).last().unwrap_or(line.start)
    }

    /// What rows after the first start with: the quote bars, and space in place of the rest.
    pub fn hang(&self, prefix: &[Cell]) -> Vec<Cell> {
        let blank = |cell: &Cell| {
            if cell.text == "▎" {
                cell.clone()
            } else {
                Cell { text: " ".repeat(cell.width).into(), marks: Marks::NONE, ..*cell }
            }
        };
        prefix.iter().filter(|_| width(prefix) <= self.columns / 2).map(blank).collect()
    }

    fn text_rows(&self, line: Range<usize>, rich: bool) -> Vec<Row> {
        let cells = self.cells(line.clone(), rich);
        let content = self.base + self.content_start(line.clone());
        let hang = self.hang(&cells[..cells.partition_point(|cell| cell.at < content)]);
        let code = self
            .markup
            .code
            .iter()
            .find(|code| code.range.start <= line.end && line.start < code.range.end);
        let code = code.map(|code| Code {
            range: self.base + code.range.start..self.base + code.range.end,
            ..code.clone()
        });
        let row = |part: Range<usize>| {
            let hang = if part.start == 0 { &[][..] } else { &hang };
            // The offset after a wrapped row is drawn on the next, so the cursor stops one short.
            let end =
                if part.end == cells.len() { self.base + line.end } else { cells[part.end - 1].at };
            Row {
                cells: [hang, &cells[part]].concat(),
                hang: hang.len(),
                end,
                code: code.clone(),
                ..Row::default()
            }
        };
        wrap(&cells, self.columns, self.columns - width(&hang)).into_iter().map(row).collect()
    }
}
