//! Draws the app. Nothing here reads a file.

mod bars;
mod canvas;
mod hits;
mod list;
pub mod note;

pub use canvas::{Canvas, keep_in_view, take_last_rows, take_rows};
pub use hits::count as hit_count;
pub use list::{advice, kind_mark, note_marks};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};

use super::app::{App, Focus};
use super::mouse::Target;

/// Below this many columns, one pane shows at a time.
const TWO_PANES: u16 = 80;

pub fn local_time(ms: i64) -> String {
    crate::note::time::local(ms, "%Y-%m-%d %H:%M")
}

/// Returns where the terminal's cursor goes.
pub fn draw(app: &mut App, buffer: &mut Buffer) -> Option<Position> {
    let (theme, mut area) = (app.theme.clone(), buffer.area);
    let mut canvas = Canvas { buffer, theme: &theme, cursor: None, targets: Vec::new() };
    canvas.fill(area, theme.text);
    if area.height >= 8 {
        bars::header(&mut canvas, take_rows(&mut area, 1), app);
    }
    app.draw_session_bars(&mut canvas, &mut area);
    let hints = usize::from(area.height >= 4);
    let hints = take_last_rows(&mut area, hints);
    let docked = take_last_rows(
        &mut area,
        app.overlays.last().map_or(0, |overlay| overlay.docked_rows().into()),
    );
    bars::messages(&mut canvas, &mut area, app);
    panes(&mut canvas, area, app);
    let mut overlays = std::mem::take(&mut app.overlays);
    for overlay in &mut overlays {
        (canvas.cursor, canvas.targets) = (None, Vec::new());
        overlay.draw(&mut canvas, if overlay.docked_rows() > 0 { docked } else { area }, app);
    }
    app.overlays = overlays;
    bars::hints(&mut canvas, hints, app);
    app.pointer.targets = canvas.targets;
    canvas.cursor
}

fn panes(canvas: &mut Canvas<'_>, area: Rect, app: &mut App) {
    let in_list = matches!(app.focus, Focus::List);
    if app.organise.board.is_some() {
        let mut cards = area;
        list::ticks(canvas, &mut cards, app);
        super::organise::draw_board(canvas, cards, app);
        if !in_list {
            let columns = if app.full_width { area.width } else { 100 };
            let inside = canvas.popup(area, columns, area.height.into(), "");
            // The note keeps a margin of its own.
            let wider = inside.outer(Margin::new(1, 0)).intersection(area);
            note::draw(canvas, wider, app);
        }
    } else if app.tree.rows.is_empty()
        && app.tree.nothing_left().is_none()
        && app.search.is_none()
        && app.open.is_none()
    {
        note::welcome(canvas, area, app);
    } else if area.width >= TWO_PANES && (in_list || !app.full_width) {
        let width = app
            .tree_width
            .unwrap_or((area.width * 3 / 10).clamp(28, 44))
            .clamp(16, area.width - 32);
        let divider = Rect { x: width, width: 1, ..area };
        canvas.lines(divider, &vec!["│".to_owned(); area.height.into()], canvas.theme.border);
        canvas.target(divider, Target::Divider);
        list::draw(canvas, Rect { width, ..area }, app);
        note::draw(canvas, Rect { x: width + 1, width: area.width - width - 1, ..area }, app);
    } else if in_list && app.tree.only_trash && app.open.is_some() && area.height >= 16 {
        let mut below = area;
        let rows = (app.tree.rows.len() + 1).clamp(4, usize::from(area.height) * 2 / 5);
        list::draw(canvas, take_rows(&mut below, rows), app);
        canvas.rule(take_rows(&mut below, 1));
        note::draw(canvas, below, app);
    } else if in_list {
        list::draw(canvas, area, app);
    } else {
        note::draw(canvas, area, app);
    }
}
