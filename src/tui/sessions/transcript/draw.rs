//! Draws the transcript view over both panes.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};

use super::Transcript;
use crate::editor::{Plain, wrap_text};
use crate::note::short_session;
use crate::ops::sessions::Speaker;
use crate::tui::draw::{Canvas, take_last_rows, take_rows};
use crate::tui::mouse::Target;
use crate::{t, text};

impl Transcript {
    pub(super) fn draw_all(&mut self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let theme = canvas.theme;
        Clear.render(area, canvas.buffer);
        canvas.fill(area, theme.text);
        canvas.target(area, Target::Overlay);
        if area.height > 3 {
            self.draw_title(canvas, take_rows(&mut area, 1));
        }
        // The row is kept free, so that the text does not move when it is used.
        let footer = usize::from(area.height > 3 || self.finding.is_some());
        let footer = take_last_rows(&mut area, footer);
        self.draw_text(canvas, area.inner(Margin::new(u16::from(area.width > 8), 0)));
        if let Some(field) = &mut self.finding {
            let row = canvas.text(footer, " › ", theme.accent);
            field.draw(canvas, row, Style::new(), &t!("transcript-find"), true);
        } else if let Some(highlight) = self.highlight() {
            let row = canvas.text(footer, " ❝ ", theme.warning);
            canvas.text(row, &text::one_line(&highlight.remark.for_people()), theme.muted);
        }
    }

    fn draw_title(&self, canvas: &mut Canvas<'_>, row: Rect) {
        let theme = canvas.theme;
        canvas.rule(row);
        let at_end = self.page.as_ref().is_some_and(|page| {
            self.drawn.1 && page.editor.buffer.cursor() == page.editor.buffer.end()
        });
        let state = match &self.page {
            Some(_) if self.whole && at_end => t!("transcript-live").to_string(),
            Some(page) if self.whole => {
                format!("{}%", 100 * page.editor.buffer.cursor() / page.editor.buffer.end().max(1))
            }
            _ => t!("transcript-earlier").to_string(),
        };
        let row = canvas.text_right(row, &format!(" {state} "), theme.muted);
        let name = self.session.as_ref().map_or(short_session(&self.id), |session| &session.name);
        canvas.text(row, &format!(" {} ", text::one_line(name)), theme.accent.bold());
    }

    fn draw_text(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let theme = canvas.theme;
        let Some(page) = self.page.as_mut().filter(|page| !page.messages.is_empty()) else {
            let done = self.page.is_some() && self.whole;
            let message = t!(if done { "transcript-empty" } else { "transcript-reading" });
            return canvas.lines(area, &wrap_text(&message, area.width.into()), theme.muted);
        };
        page.editor.rich = self.rich;
        page.editor.resize(area.width.into(), area.height.into());
        let frame = page.editor.frame(&Plain);
        let headings = page.places_in(&frame.range).1.iter().map(|place| {
            let style = match place.speaker {
                Speaker::User => theme.accent.bold(),
                Speaker::Agent => theme.injected.bold(),
                Speaker::Call | Speaker::Output => theme.muted,
            };
            (place.heading.clone(), style)
        });
        let highlights = self.highlights.iter().map(|it| (it.range.clone(), theme.found));
        let styles: Vec<_> = headings.chain(highlights).collect();
        canvas.frame(area, &frame, page.editor.buffer.selection(), &styles);
        frame.cursor.into_iter().for_each(|(column, row)| canvas.place_cursor(area, column, row));
        self.drawn = (area, frame.cursor.is_some());
    }
}
