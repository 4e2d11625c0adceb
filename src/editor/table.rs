//! Tables in rich mode: columns aligned by cell width, and wrapped to fit a narrow pane.

use std::ops::Range;

use pulldown_cmark::Alignment;

use super::layout::{Cell, Layout, Row, width};
use super::markup::{Marks, Table};
use super::wrap::wrap;

const GAP: &str = " │ ";
const GAP_WIDTH: usize = 3;
/// Squeezed below this, columns are harder to read than one `header: value` a row.
const NARROWEST: usize = 6;

impl Layout<'_> {
    /// `None` if the line is not in a table, or has more cells than the table has columns.
    pub fn table_rows(&self, line: Range<usize>) -> Option<Vec<Row>> {
        let table = self
            .markup
            .tables
            .iter()
            .find(|table| table.range.start < line.end && line.start < table.range.end)?;
        // Only the header's line can open a list item; in the others `- ` is a cell's text.
        let text = self.text[line.clone()].trim_start_matches([' ', '\t', '>']);
        let indent = table.range.start.max(line.end - text.len());
        let prefix = self.cells(line.start..indent, true);
        let hang = self.hang(&prefix);
        let room = self.columns - width(&hang);
        let widths = self.column_widths(table, room);
        let (at, end) = (self.base + indent, self.base + line.end);

        let rule = |dash: &str| {
            let parts: Vec<_> = widths
                .as_deref()
                .unwrap_or(&[room])
                .iter()
                .map(|&width| dash.repeat(width))
                .collect();
            Cell::decoration(at, &parts.join(&format!("{dash}┼{dash}")), Marks::MARKUP).collect()
        };
        let rows = match table
            .rows
            .iter()
            .position(|(row, _)| row.start < line.end && line.start < row.end)
        {
            None => vec![rule("─")],
            Some(index) => {
                let cells = &table.rows[index].1;
                let last = cells.iter().map(|cell| cell.end).max()?.min(line.end);
                if self.text[last..line.end].contains(|c: char| c != '|' && !c.is_whitespace()) {
                    return None;
                }
                let cells: Vec<Vec<Cell>> = cells.iter().map(|cell| self.cell(cell)).collect();
                let mut rows = match &widths {
                    Some(widths) => side_by_side(&cells, widths, &table.alignments, at),
                    None => self.stacked(table, index, cells, room, at),
                };
                // Once cells wrap, nothing else tells where a row ends.
                if widths.as_ref() != table.natural.get()
                    && 0 < index
                    && index + 1 < table.rows.len()
                {
                    rows.push(rule("┄"));
                }
                rows
            }
        };
        let row = |(index, cells): (usize, Vec<Cell>)| Row {
            cells: [if index == 0 && !hang.is_empty() { &prefix } else { &hang }, &cells[..]]
                .concat(),
            hang: hang.len(),
            end,
            ..Row::default()
        };
        Some(rows.into_iter().enumerate().map(row).collect())
    }

    fn cell(&self, range: &Range<usize>) -> Vec<Cell> {
        let text = &self.text[range.clone()];
        let start = range.end - text.trim_ascii_start().len();
        self.cells(start..start + text.trim_ascii().len(), true)
    }

    /// The widest columns give way first. `None` if they cannot fit side by side.
    fn column_widths<'t>(&self, table: &'t Table, room: usize) -> Option<Vec<usize>> {
        let natural = table.natural.get_or_init(|| {
            let column = |index: usize| {
                table.rows.iter().filter_map(move |(_, cells): &'t (_, Vec<_>)| cells.get(index))
            };
            (0..table.alignments.len())
                .map(|index| {
                    column(index).map(|cell| width(&self.cell(cell))).max().unwrap_or(0).max(1)
                })
                .collect()
        });
        let room = room.checked_sub(GAP_WIDTH * natural.len().saturating_sub(1))?;
        let total = |cap: usize| natural.iter().map(|&width| width.min(cap)).sum::<usize>();
        let cap = (NARROWEST..=room.max(NARROWEST)).rev().find(|&cap| total(cap) <= room)?;
        let mut spare = room - total(cap);
        let fit = |&width: &usize| {
            let more = usize::from(width > cap && spare > 0);
            spare -= more;
            width.min(cap + more)
        };
        Some(natural.iter().map(fit).collect())
    }

    fn stacked(
        &self,
        table: &Table,
        index: usize,
        cells: Vec<Vec<Cell>>,
        room: usize,
        at: usize,
    ) -> Vec<Vec<Cell>> {
        let sign = |text| Cell::decoration(at, text, Marks::MARKUP).collect::<Vec<_>>();
        let labelled = |(header, cell)| {
            let label =
                self.cell(header).into_iter().map(|cell| Cell { at, marks: Marks::MARKUP, ..cell });
            [label.collect(), sign(": "), cell].concat()
        };
        let lines = match index {
            0 => vec![cells.join(&sign(GAP)[..])],
            _ => table.rows[0].1.iter().zip(cells).map(labelled).collect(),
        };
        let hang = self.hang(&sign(if index > 0 && room > 2 * NARROWEST { "  " } else { "" }));
        let mut rows = Vec::new();
        for line in lines {
            let row = |part: Range<usize>| {
                [if part.start == 0 { &[][..] } else { &hang }, &line[part]].concat()
            };
            rows.extend(wrap(&line, room, room - width(&hang)).into_iter().map(row));
        }
        rows
    }
}

fn side_by_side(
    cells: &[Vec<Cell>],
    widths: &[usize],
    alignments: &[Alignment],
    at: usize,
) -> Vec<Vec<Cell>> {
    let parts: Vec<_> =
        cells.iter().zip(widths).map(|(cell, &width)| wrap(cell, width, width)).collect();
    let row = |row: usize| {
        let mut out: Vec<Cell> = Vec::new();
        for (column, cell) in cells.iter().enumerate().take(widths.len()) {
            let mut part = parts[column].get(row).map_or(&[][..], |part| &cell[part.clone()]);
            while let Some((_, rest)) = part.split_last().filter(|(last, _)| last.text == " ") {
                part = rest;
            }
            let spare = widths[column].saturating_sub(width(part));
            let before = match alignments[column] {
                Alignment::Right => spare,
                Alignment::Center => spare / 2,
                Alignment::Left | Alignment::None => 0,
            };
            let at = part.last().or(cell.last()).map_or(at, |cell| cell.at);
            out.extend(Cell::decoration(at, if column > 0 { GAP } else { "" }, Marks::MARKUP));
            out.extend(Cell::decoration(at, &" ".repeat(before), Marks::NONE));
            out.extend_from_slice(part);
            out.extend(Cell::decoration(at, &" ".repeat(spare - before), Marks::NONE));
        }
        out
    };
    (0..parts.iter().map(Vec::len).max().unwrap_or(1)).map(row).collect()
}
