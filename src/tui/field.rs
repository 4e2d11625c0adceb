//! A one-line text field.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui_textarea::{CursorMove, TextArea};
use unicode_segmentation::UnicodeSegmentation;

use super::action::{Action, Input};
use super::draw::Canvas;
use crate::editor::motion;
use crate::secret::Raw;
use crate::text;

#[derive(Default)]
pub struct Field {
    area: Box<TextArea<'static>>,
    /// Bytes that have scrolled out on the left.
    scrolled: usize,
}

fn flat(text: &str) -> String {
    text::harmless(
        &text::with_line_ends(text.trim_end_matches(['\r', '\n']), " ").replace('\t', " "),
    )
}

impl Field {
    /// With the cursor at the end.
    pub fn new(text: Raw<&str>) -> Self {
        let mut area = Box::new(TextArea::new(vec![flat(text.expose())]));
        area.move_cursor(CursorMove::End);
        Self { area, scrolled: 0 }
    }

    /// What the user has typed into it.
    pub fn text(&self) -> &str {
        &self.area.lines()[0]
    }

    fn offset(&self, characters: usize) -> usize {
        self.text().char_indices().nth(characters).map_or(self.text().len(), |(at, _)| at)
    }

    fn cursor(&self) -> usize {
        self.offset(self.area.cursor().1)
    }

    /// The text area moves by character; our motions know graphemes and Chinese words.
    fn go(&mut self, motion: fn(&str, usize) -> usize, select: bool) {
        let to = self.text()[..motion(self.text(), self.cursor())].chars().count();
        if !select {
            self.area.cancel_selection();
        } else if !self.area.is_selecting() {
            self.area.start_selection();
        }
        self.area.move_cursor(CursorMove::Jump(0, to.try_into().unwrap_or(u16::MAX)));
    }

    /// Returns false if the input is not for a field.
    pub fn input(&mut self, input: &Input) -> bool {
        let action = match input {
            Input::Char(c) => return self.area.insert_str(flat(&c.to_string())),
            Input::Paste(text) => return self.area.insert_str(flat(text.expose())),
            Input::Action(action) | Input::Select(action) => *action,
        };
        match (super::typing::motion(action), super::typing::erasure(action), action) {
            (Some(motion), ..) if !matches!(action, Action::Top | Action::Bottom) => {
                self.go(motion, matches!(input, Input::Select(_)))
            }
            (_, Some(motion), _) => {
                if self.area.selection_range().is_none_or(|(start, end)| start == end) {
                    self.go(motion, true);
                }
                self.area.cut();
            }
            (.., Action::SelectAll) => self.area.select_all(),
            (.., Action::Undo) => _ = self.area.undo(),
            (.., Action::Redo) => _ = self.area.redo(),
            _ => return false,
        }
        true
    }

    pub fn selected(&self) -> Option<Raw> {
        let (start, end) = self.area.selection_range().filter(|(start, end)| start != end)?;
        Some(self.text()[self.offset(start.1)..self.offset(end.1)].into())
    }

    /// Draws one row. With `focused`, the terminal's own cursor stands at the caret, which is where
    /// an input method opens its window.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        style: Style,
        placeholder: &str,
        focused: bool,
    ) {
        let (cursor, room) = (self.cursor(), usize::from(area.width).saturating_sub(1));
        let text = &self.area.lines()[0];
        let fits_from = |end: usize| {
            let mut used = 0;
            let fitting = text[..end].grapheme_indices(true).rev().take_while(|(_, grapheme)| {
                used += text::width(grapheme);
                used <= room
            });
            fitting.last().map_or(end, |(at, _)| at)
        };
        self.scrolled = motion::snap(
            text,
            self.scrolled.min(cursor).min(fits_from(text.len())).max(fits_from(cursor)),
        );
        canvas.text(area, if text.is_empty() { placeholder } else { "" }, canvas.theme.muted);
        let selected = self
            .area
            .selection_range()
            .map_or(0..0, |(start, end)| self.offset(start.1)..self.offset(end.1));
        let mut rest = area;
        for (at, grapheme) in text[self.scrolled..].grapheme_indices(true).take(area.width.into()) {
            let style = if selected.contains(&(self.scrolled + at)) {
                canvas.theme.selection
            } else {
                style
            };
            if text::width(grapheme) > rest.width.into() {
                break;
            }
            rest = canvas.text(rest, grapheme, style);
        }
        if focused {
            canvas.place_cursor(area, text::width(&text[self.scrolled..cursor]), 0);
        }
    }
}
