//! Draws the board. A card's colour is also named on its border, so that it reads without colour.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};

use super::board::Board;
use crate::editor::wrap_text;
use crate::i18n::label;
use crate::note::COLORS;
use crate::ops::organise::{board_columns, card_tags};
use crate::ops::{Entry, Flag};
use crate::query::Sort;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::draw::{Canvas, advice, keep_in_view, kind_mark, note_marks, take_rows};
use crate::tui::keymap;
use crate::tui::mouse::Target;
use crate::{t, text};

/// The least height of a card, with its border.
const CARD_ROWS: u16 = 7;

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, app: &mut App) {
    let wanted = app.board_columns();
    let Some(board) = &mut app.organise.board else { return };
    canvas.target(area, Target::List);
    let header_rows = usize::from(area.height > 3);
    header(canvas, take_rows(&mut area, header_rows), board, wanted);
    let columns = board_columns(wanted, area.width.into());
    let rows = usize::from(area.height / CARD_ROWS).max(1);
    board.grid = (columns, rows);
    board.top = keep_in_view(
        board.top,
        board.selected / columns,
        rows,
        board.cards.len().div_ceil(columns),
    );
    let key = |action| app.keymap.key(keymap::TREE, action);
    match &board.outcome {
        Some(Err(error)) => return advice(canvas, area, &error.message()),
        Some(Ok(())) if board.cards.is_empty() => {
            let filtered = board.color.is_some() || !board.query.is_empty();
            let message = if filtered { "board-no-match" } else { "board-empty" };
            return advice(
                canvas,
                area,
                &t!(message, new = key(Action::NewNote), back = key(Action::Back)),
            );
        }
        _ => {}
    }
    let edge = |length: u16, at: usize, parts: usize| (usize::from(length) * at / parts) as u16;
    let height = area.height / rows as u16;
    let in_sight = board.cards.iter().enumerate().skip(board.top * columns).take(rows * columns);
    for (at, entry) in in_sight {
        let (left, right) =
            (edge(area.width, at % columns, columns), edge(area.width, at % columns + 1, columns));
        let y = area.y + (at / columns - board.top) as u16 * height;
        let place = Rect::new(area.x + left, y, right - left, height);
        let text = board.texts.get(entry.name()).map_or("", |(_, text)| text);
        card(
            canvas,
            place,
            entry,
            text,
            at == board.selected,
            app.tree.ticked.contains(entry.name()),
        );
        canvas.target(place, Target::Row(at));
    }
}

/// What the board is of, and its filters and order. Each answers to a click.
fn header(canvas: &mut Canvas<'_>, area: Rect, board: &Board, columns: u8) {
    let theme = canvas.theme;
    let place = format!(" {}/{} ", (board.selected + 1).min(board.cards.len()), board.cards.len());
    let mut row =
        canvas.text_right(area, if board.outcome.is_some() { &place } else { " … " }, theme.muted);
    let title = format!(" {} ", text::clip(&board.title, usize::from(area.width / 3)));
    row = canvas.text(row, &title, Style::new().bold());
    let query = Some(&board.query).filter(|query| !query.is_empty());
    let query = query.map(|query| format!("/ {}", text::clip(query, 16)));
    let sort =
        (board.sort != Sort::Relevance).then(|| format!("↕ {}", label("sort", board.sort.name())));
    let color = board.color.map(|color| format!("● {}", label("color", color)));
    for (chip, action) in [(query, Action::Search), (color, Action::Filter), (sort, Action::Sort)] {
        if let Some(chip) = chip {
            row = canvas.button(
                row,
                &format!(" {chip} "),
                theme.tag.reversed(),
                Target::Action(action),
            );
            row = canvas.text(row, " ", Style::new());
        }
    }
    let columns = t!("board-columns", count = columns);
    if text::width(&columns) < row.width.into() {
        canvas.button(
            row,
            &format!(" {columns}"),
            theme.muted,
            Target::Action(Action::BoardColumns),
        );
    }
}

fn card(
    canvas: &mut Canvas<'_>,
    area: Rect,
    entry: &Entry,
    body: &str,
    selected: bool,
    ticked: bool,
) {
    let (theme, color) = (canvas.theme, entry.color());
    let style = match color == COLORS[0] {
        true if selected => theme.accent,
        true => theme.border,
        false => theme.card(color),
    };
    let border = if selected { BorderType::Thick } else { BorderType::Rounded };
    Block::bordered().border_type(border).border_style(style).render(area, canvas.buffer);
    let edges = area.inner(Margin::new(1, 0));
    let mut top = note_marks(canvas, Rect { height: edges.height.min(1), ..edges }, entry);
    for (mark, shown, style) in
        [("✓", ticked, theme.found), ("★", entry.is(Flag::Pinned), theme.warning)]
    {
        if shown {
            top = canvas.text(top, &format!(" {mark} "), style);
        }
    }
    if color != COLORS[0] {
        canvas.text(top, &format!(" {} ", label("color", color)), style);
    }
    let tags = card_tags(entry);
    if !tags.is_empty() && edges.height > 1 {
        canvas.text(
            Rect { y: edges.bottom() - 1, height: 1, ..edges },
            &format!(" {tags} "),
            theme.tag,
        );
    }
    let mut inside = area.inner(Margin::new(if area.width >= 20 { 2 } else { 1 }, 1));
    let title = text::one_line(&entry.title()[..entry.title().floor_char_boundary(400)]);
    let title = match kind_mark(entry.kind(), entry.status()) {
        "·" => title,
        mark => format!("{mark} {title}"),
    };
    let title = lines_of(&title, inside.width, 2);
    let rows = take_rows(&mut inside, title.len());
    let done = matches!(entry.status(), "resolved" | "superseded");
    canvas.lines(rows, &title, if done { theme.muted } else { Style::new().bold() });
    if selected {
        canvas.fill(rows, theme.selected);
    }
    canvas.lines(inside, &lines_of(body, inside.width, inside.height.into()), Style::new());
}

/// Wrapped to at most so many lines, the last ending in `…` if there is more.
fn lines_of(text: &str, width: u16, most: usize) -> Vec<String> {
    let mut lines = wrap_text(text, width.into());
    if lines.len() > most {
        lines.truncate(most);
        lines.last_mut().into_iter().for_each(|last| last.push('…'));
    }
    lines
}
