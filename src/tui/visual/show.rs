//! A deck, presented on the whole screen.

use ratatui::layout::{Margin, Rect};

use super::viewer::Viewer;
use super::whole_screen;
use crate::artifact::slides::Deck;
use crate::editor::{Buffer, Editor};
use crate::secret::Raw;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::note::{draw_pictures, syntax_colours};
use crate::tui::draw::{Canvas, take_last_rows, take_rows};
use crate::tui::keymap::{self, Places};
use crate::tui::overlays::{Flow, Overlay};
use crate::{t, text};

const WIDEST: u16 = 100;
/// No slide has more rows, and those beyond the screen are scrolled to.
const MOST_ROWS: usize = 2000;

pub struct Show {
    deck: Deck,
    at: usize,
    /// Lays the slide out as rich mode would. It is never edited.
    page: Editor,
    top: usize,
    /// How many rows of the slide are below the screen, and how many fit on it.
    below: usize,
    height: usize,
}

fn page(deck: &Deck, at: usize) -> Editor {
    let text = deck.markdown(&deck.slides[at]).trim_end().to_owned();
    let mut editor = Editor::new(Buffer::new(Raw::from(text), "\n"));
    (editor.rich, editor.focused) = (true, false);
    editor
}

impl Show {
    pub fn new(deck: Deck) -> Self {
        Self { page: page(&deck, 0), deck, at: 0, top: 0, below: 0, height: 1 }
    }

    fn go(&mut self, by: isize) {
        let at = self.at.saturating_add_signed(by).min(self.deck.slides.len() - 1);
        if at != self.at {
            (self.at, self.page, self.top, self.below) = (at, page(&self.deck, at), 0, 0);
        }
    }
}

impl Overlay for Show {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let Input::Action(action) = *input else { return Flow::Stay };
        match action {
            Action::Down => self.scroll(1),
            Action::Up => self.scroll(-1),
            // Going on never passes over the rest of a slide that the screen has cut off.
            Action::PageDown | Action::Confirm | Action::Right if self.below > 0 => {
                self.scroll(self.height as isize)
            }
            Action::PageDown | Action::Confirm | Action::Right => self.go(1),
            Action::PageUp | Action::Left => self.go(-1),
            Action::Top => self.go(isize::MIN),
            Action::Bottom => self.go(isize::MAX),
            Action::ViewDiagram => {
                let found = app.notes.locate_diagrams(self.page.buffer.text());
                let sources: Vec<String> = found.into_iter().map(|it| it.source).collect();
                if !sources.is_empty() {
                    app.push(Viewer::new(sources, 0));
                }
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, _: Rect, app: &App) {
        let mut area = whole_screen(canvas);
        let footer = take_last_rows(&mut area, 1).inner(Margin::new(1, 0));
        let margin = Margin::new(
            (area.width.saturating_sub(WIDEST) / 2).max(area.width / 25),
            area.height / 14,
        );
        let mut area = area.inner(margin);
        self.page.resize(area.width.into(), MOST_ROWS);
        app.around.drawings.learn_key(|| app.keymap.key(keymap::READER, Action::ViewDiagram));
        app.around.drawings.presenting.set(true);
        let mut frame = self.page.frame(&app.around);
        app.around.drawings.presenting.set(false);
        // The link definitions after a slide's own text are only for the parser.
        let own = self.deck.slides[self.at].text.trim_end().len();
        frame.rows.retain(|row| row.offset_at(0) <= own);
        self.height = area.height.into();
        let beyond = frame.rows.len().saturating_sub(self.height);
        self.top = self.top.min(beyond);
        self.below = beyond - self.top;
        frame.rows.drain(..self.top);
        if self.at == 0 {
            let widths =
                frame.rows.iter().map(|row| row.cells.iter().map(|cell| cell.width).sum::<usize>());
            let left =
                (usize::from(area.width).saturating_sub(widths.max().unwrap_or(0)) / 2) as u16;
            take_rows(&mut area, self.height.saturating_sub(frame.rows.len()) * 2 / 5);
            area = Rect { x: area.x + left, width: area.width - left, ..area };
        }
        canvas.frame(area, &frame, None, &syntax_colours(canvas, &frame, &self.page.buffer, app));
        draw_pictures(canvas, area, &frame, app);
        let (count, theme) = (self.deck.slides.len(), canvas.theme);
        let mut rest =
            canvas.text_right(footer, &format!(" {} / {count}", self.at + 1), theme.accent);
        if self.below > 0 {
            rest = canvas.text_right(rest, &format!(" {} ·", t!("slide-more")), theme.warning);
        }
        canvas.text(rest, &text::one_line(&self.deck.slides[0].title), theme.muted);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Right, "hint-next-slide"),
            (Action::Left, "hint-previous-slide"),
            (Action::Back, "hint-close"),
        ]
    }

    fn places(&self) -> Places {
        keymap::READER
    }

    fn close(&mut self, app: &mut App) {
        app.quitting |= app.visual.only_presents;
    }

    fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
    }
}
