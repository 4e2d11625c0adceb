//! Drawing primitives. Each clips to its area, so that any size down to one cell is safe.

use std::ops::Range;

use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use crate::editor::Frame;
use crate::secret::Masked;
use crate::text;
use crate::tui::action::Action;
use crate::tui::mouse::Target;
use crate::tui::theme::Theme;

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub cursor: Option<Position>,
    pub targets: Vec<(Rect, Target)>,
}

/// Splits rows off the top of an area: as many of `count` as it has.
pub fn take_rows(area: &mut Rect, count: usize) -> Rect {
    let height = count.min(area.height.into()) as u16;
    let taken = Rect { height, ..*area };
    (area.y, area.height) = (area.y + height, area.height - height);
    taken
}

pub fn take_last_rows(area: &mut Rect, count: usize) -> Rect {
    let kept = take_rows(area, usize::from(area.height).saturating_sub(count));
    std::mem::replace(area, kept)
}

/// The first of `count` items to show in `rows`, moved no more than the selection needs.
pub fn keep_in_view(top: usize, selected: usize, rows: usize, count: usize) -> usize {
    top.min(count.saturating_sub(rows))
        .max((selected + 1).saturating_sub(rows.max(1)))
        .min(selected)
}

impl Canvas<'_> {
    /// Draws text on the area's first row, ending it with `…` if it is too long. Returns what is
    /// left of the row.
    pub fn text(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return area;
        }
        let (x, _) = self.buffer.set_stringn(
            area.x,
            area.y,
            text::clip(text, area.width.into()),
            area.width.into(),
            style,
        );
        Rect { x, width: area.right() - x, height: 1, ..area }
    }

    /// Draws text at the row's right end if it fits, and returns what is left.
    pub fn text_right(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let Some(width) =
            usize::from(area.width).checked_sub(text::width(text)).map(|width| width as u16)
        else {
            return area;
        };
        self.text(Rect { x: area.x + width, width: area.width - width, ..area }, text, style);
        Rect { width, ..area }
    }

    /// Like [`Canvas::text`], in the `found` style within `hits`.
    pub fn text_with_hits(&mut self, area: Rect, text: &str, style: Style, hits: &[Range<usize>]) {
        let rest = self.text(area, text, style);
        let drawn =
            Rect { width: rest.x.saturating_sub(area.x), height: area.height.min(1), ..area };
        for hit in hits {
            let [x, width] = [&text[..hit.start], &text[hit.clone()]]
                .map(|part| text::width(part).min(area.width.into()) as u16);
            self.fill(Rect { x: area.x + x, width, ..drawn }.intersection(drawn), self.theme.found);
        }
    }

    pub fn lines(&mut self, mut area: Rect, lines: &[String], style: Style) {
        for line in lines {
            self.text(take_rows(&mut area, 1), line, style);
        }
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub fn rule(&mut self, area: Rect) {
        self.text(area, &"─".repeat(area.width.into()), self.theme.border);
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

    /// Like [`Canvas::text`], for text that answers to a click.
    pub fn button(&mut self, area: Rect, text: &str, style: Style, target: Target) -> Rect {
        let rest = self.text(area, text, style);
        self.target(
            Rect { width: rest.x.saturating_sub(area.x), height: area.height.min(1), ..area },
            target,
        );
        rest
    }

    /// Draws a label that answers to a click at the row's right end, and returns what is left.
    pub fn badge(&mut self, row: Rect, label: &str, style: Style, action: Action) -> Rect {
        let left = self.text_right(row, &format!(" {label} "), style);
        self.target(
            Rect { x: left.right(), width: row.width - left.width, ..row },
            Target::Action(action),
        );
        left
    }

    /// A row of which one is chosen.
    pub fn choices(&mut self, mut area: Rect, labels: &[Masked], chosen: usize) {
        for (at, label) in labels.iter().enumerate() {
            area = self.button(
                area,
                &format!(" {label} "),
                if at == chosen { self.theme.selected } else { Style::new() },
                Target::Row(at),
            );
        }
    }

    pub fn place_cursor(&mut self, area: Rect, column: usize, row: usize) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() && row < area.height.into() {
            self.cursor = Some(Position::new(
                area.x + column.min(usize::from(area.width) - 1) as u16,
                area.y + row as u16,
            ));
        }
    }

    /// How wide the inside of a popup is that would like to be `most` wide in all.
    pub fn popup_width(screen: Rect, most: u16) -> u16 {
        if screen.width < 12 || screen.height < 3 {
            screen.width
        } else {
            screen.width.min(most) - 4
        }
    }

    /// Fades the screen, draws a popup's frame on it and returns the inside. On a very small
    /// screen there is no frame.
    pub fn popup(&mut self, screen: Rect, most_columns: u16, rows: usize, title: &str) -> Rect {
        let inner_width = Self::popup_width(screen, most_columns);
        let framed = inner_width < screen.width;
        let (width, height) = if framed {
            (inner_width + 4, rows.saturating_add(2).min(screen.height.into()) as u16)
        } else {
            (screen.width, screen.height)
        };
        let area = Rect::new(
            screen.x + (screen.width - width) / 2,
            screen.y + (screen.height - height) / 4,
            width,
            height,
        );
        self.fill(
            screen,
            self.theme
                .border
                .bg(self.theme.text.bg.unwrap_or_default())
                .remove_modifier(ratatui::style::Modifier::all()),
        );
        // A wide character just left of the popup would spill over its border.
        for y in area.top()..area.bottom() {
            let left = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            left.filter(|cell| cell.cell_width() > 1)
                .into_iter()
                .for_each(|cell| _ = cell.set_symbol(" "));
        }
        Clear.render(area, self.buffer);
        self.fill(area, self.theme.text.patch(self.theme.popup));
        self.target(area, Target::Overlay);
        if !framed {
            return area;
        }
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.accent)
            .render(area, self.buffer);
        if !title.is_empty() {
            self.text(
                area.inner(Margin::new(1, 0)),
                &format!(" {title} "),
                self.theme.accent.bold(),
            );
        }
        area.inner(Margin::new(2, 1))
    }

    /// Draws an editor's rows. `styles` are further ranges of the note to style, later ones on top.
    pub fn frame(
        &mut self,
        area: Rect,
        frame: &Frame,
        selection: Option<Range<usize>>,
        styles: &[(Range<usize>, Style)],
    ) {
        let mut rest = area.intersection(self.buffer.area);
        let selection = selection.map(|range| (range, self.theme.selection));
        for row in &frame.rows {
            let line = take_rows(&mut rest, 1);
            if row.code.is_some() {
                self.fill(line, self.theme.code_block);
            }
            let (first, last) = (
                row.cells.iter().map(|cell| cell.at).min(),
                row.cells.iter().map(|cell| cell.at).max(),
            );
            let on_row = |(range, _): &&(Range<usize>, Style)| {
                Some(range.start) <= last && Some(range.end) > first
            };
            let styles: Vec<_> = styles.iter().chain(&selection).filter(on_row).collect();
            let (mut x, mut marked) = (line.x, None);
            for cell in row.cells.iter().filter(|_| !line.is_empty()) {
                if usize::from(x) + cell.width > line.right().into() {
                    break;
                }
                let (_, base) = *marked.insert(
                    marked
                        .filter(|(marks, _)| *marks == cell.marks)
                        .unwrap_or_else(|| (cell.marks, self.theme.marked(cell.marks))),
                );
                let style = styles
                    .iter()
                    .filter(|(range, _)| range.contains(&cell.at))
                    .fold(base, |style, (_, layer)| style.patch(*layer));
                for offset in 0..cell.width as u16 {
                    let symbol =
                        if offset == 0 && !cell.text.starts_with(' ') { &cell.text } else { " " };
                    self.buffer[(x + offset, line.y)].set_symbol(symbol).set_style(style);
                }
                x += cell.width as u16;
            }
        }
    }
}
