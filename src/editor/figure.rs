//! Diagrams that rich mode shows as rows of text, and remarks about those it cannot.

use std::ops::Range;
use std::sync::Arc;

use super::layout::{Cell, Row};
use super::markup::Marks;
use super::wrap::wrap_text;
use crate::text;

/// Whether a fence's info string names Mermaid.
pub fn is_mermaid(info: &str) -> bool {
    info.split([' ', '\t', '{']).next().is_some_and(|name| name.eq_ignore_ascii_case("mermaid"))
}

/// A closed `mermaid` fence.
pub struct Diagram {
    /// From the opening fence to the end of the closing one.
    pub block: Range<usize>,
    pub source: String,
}

pub enum Figure {
    /// With what to say under it if it is cut off at the right.
    Drawn { rows: Arc<[String]>, if_cut: String },
    /// The source stays, with this under one of its lines.
    Remark { line: usize, text: String, is_fault: bool },
}

fn row(at: usize, text: &str, marks: impl Fn(&str) -> Marks) -> Row {
    let mut cells: Vec<Cell> = Cell::decoration(at, text, Marks::NONE).collect();
    cells.iter_mut().for_each(|cell| cell.marks = marks(&cell.text));
    Row { cells, end: at, aside: true, ..Row::default() }
}

impl Figure {
    /// Its rows, which all stand for the offset `at`.
    pub(super) fn rows(&self, at: usize, columns: usize) -> Vec<Row> {
        let remark = |text: &str, marks| {
            Vec::from_iter(wrap_text(text, columns).iter().map(|line| row(at, line, |_| marks)))
        };
        match self {
            Self::Remark { text, is_fault, .. } => {
                remark(text, if *is_fault { Marks::DEAD_LINK } else { Marks::MARKUP })
            }
            Self::Drawn { rows, if_cut } => {
                let is_stroke =
                    |cell: &str| cell.starts_with(|c| ('\u{2500}'..='\u{25ff}').contains(&c));
                let marks = |cell: &str| if is_stroke(cell) { Marks::ACCENT } else { Marks::NONE };
                let cut = rows.iter().any(|row| text::width(row) > columns);
                let drawn = rows.iter().map(|text| row(at, &text::clip(text, columns), marks));
                drawn
                    .chain(cut.then(|| remark(if_cut, Marks::MARKUP)).into_iter().flatten())
                    .collect()
            }
        }
    }
}
