//! Breaks cells into rows by the Unicode line-breaking rules, which know that Chinese breaks
//! between any two characters but never before `，`.

use std::ops::Range;

use super::layout::Cell;

/// Wraps plain text, such as a message, with its control characters made visible.
pub fn wrap_text(text: &str, columns: usize) -> Vec<String> {
    let rows = text.split('\n').flat_map(|line| {
        let cells: Vec<Cell> =
            Cell::decoration(0, line.trim_end_matches('\r'), super::Marks::NONE).collect();
        let parts = wrap(&cells, columns.max(1), columns.max(1)).into_iter();
        parts.map(move |part| {
            cells[part].iter().map(|cell| &*cell.text).collect::<String>().trim_end().to_owned()
        })
    });
    rows.collect()
}

/// The cells of each row: `first` columns for the first row, `rest` for the others.
/// One space may hang past the edge, so that no row starts with the space that ended the last.
pub fn wrap(cells: &[Cell], first: usize, rest: usize) -> Vec<Range<usize>> {
    let mut rows = Vec::new();
    let (mut start, mut used, mut last_break) = (0, 0, 0);
    if cells.iter().map(|cell| cell.width).sum::<usize>() > first {
        let shown: String = cells.iter().map(|cell| &*cell.text).collect();
        let mut breaks = unicode_linebreak::linebreaks(&shown).map(|(at, _)| at).peekable();
        let mut offset = 0;
        for (index, cell) in cells.iter().enumerate() {
            while let Some(at) = breaks.next_if(|&at| at <= offset) {
                last_break = if at == offset { index } else { last_break };
            }
            offset += cell.text.len();
            let room = |rows: &Vec<_>| if rows.is_empty() { first } else { rest } + usize::from(cell.text == " ");
            while used + cell.width > room(&rows) && index > start {
                let end = if last_break > start { last_break } else { index };
                rows.push(start..end);
                start = end;
                used = cells[start..index].iter().map(|cell| cell.width).sum();
            }
            used += cell.width;
        }
    }
    rows.push(start..cells.len());
    rows
}
