//! The left pane: the tree, unless search stands in its place.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::{Canvas, keep_in_view, take_last_rows, take_rows};
use crate::editor::wrap_text;
use crate::ops::{Entry, Flag};
use crate::query::Query;
use crate::tui::action::Action;
use crate::tui::app::{App, Focus};
use crate::tui::keymap;
use crate::tui::mouse::Target;
use crate::tui::tree::{Key, Tree};
use crate::{t, text};

pub fn kind_mark(kind: &str, status: &str) -> &'static str {
    match kind {
        "todo" if status == "resolved" => "☑",
        "todo" => "☐",
        "decision" => "✦",
        "link" => "→",
        "quote" => "❝",
        "log" => "≡",
        "sys" => "¤",
        _ => "·",
    }
}

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, app: &mut App) {
    ticks(canvas, &mut area, app);
    app.page = area.height.into();
    canvas.target(area, Target::List);
    let focused = matches!(app.focus, Focus::List);
    let selected = if focused { canvas.theme.selected } else { canvas.theme.selected_inactive };
    match app.search {
        Some(_) => super::hits::draw(canvas, area, app, selected),
        None => {
            let over = app.pointer.dragging.as_ref().and_then(|(row, _)| *row);
            tree(canvas, area, &mut app.tree, selected, over)
        }
    }
}

/// Ticked notes may be out of sight, so their number takes the last row.
pub fn ticks(canvas: &mut Canvas<'_>, area: &mut Rect, app: &App) {
    if let (count @ 1.., 3..) = (app.tree.ticked.len(), area.height) {
        let row = take_last_rows(area, 1);
        let words = format!(" ✓ {} ", t!("ticked-count", count = count));
        let rest = canvas.button(row, &words, canvas.theme.found, Target::Action(Action::Menu));
        let key = app.search.is_none().then(|| app.keymap.key(keymap::TREE, Action::Back));
        let clear = format!(" {} {}", key.unwrap_or_default(), t!("hint-clear"));
        canvas.button(rest, &clear, canvas.theme.muted, Target::Action(Action::Untick));
    }
}

/// Marks a ticked note in the margin of its row.
pub(super) fn tick(canvas: &mut Canvas<'_>, row: Rect, ticked: bool) {
    if ticked {
        canvas.text(row, "✓", canvas.theme.found);
    }
}

/// Says what to do where there is nothing to show.
pub fn advice(canvas: &mut Canvas<'_>, area: Rect, message: &str) {
    let inside = area.inner(Margin::new(1, 1));
    canvas.lines(inside, &wrap_text(message, inside.width.into()), canvas.theme.muted);
}

fn tree(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    tree: &mut Tree,
    selected: Style,
    over: Option<usize>,
) {
    let (theme, height) = (canvas.theme, usize::from(area.height));
    if let Some(message) = tree.nothing_left() {
        return advice(canvas, area, &message);
    }
    // A few rows stay in sight on either side of the selection.
    let margin = (height / 5).min(4);
    for row in [
        (tree.selected + margin).min(tree.rows.len().saturating_sub(1)),
        tree.selected.saturating_sub(margin),
    ] {
        tree.top = keep_in_view(tree.top, row, height, tree.rows.len());
    }
    for (at, &row) in tree.rows.iter().enumerate().skip(tree.top).take(height) {
        let (line, group) = (take_rows(&mut area, 1), tree.group(row));
        let depth = group.depth + usize::from(tree.entry(row).is_some());
        let rest = canvas.text(
            line,
            &" ".repeat((1 + 2 * depth).min(usize::from(line.width / 3))),
            Style::new(),
        );
        if let Some(entry) = tree.entry(row) {
            note_row(canvas, rest, entry, None);
        } else {
            let folder = match &group.key {
                Key::Folder(id) => tree.folders.place_of(id).map(|at| &tree.folders.all()[at]),
                _ => None,
            };
            let style = match group.key {
                _ if folder.is_some_and(|folder| folder.concealed) => theme.muted.italic(),
                Key::Problems => theme.error,
                Key::Tag(_) => theme.tag,
                Key::Trash => theme.muted,
                _ => Style::new().bold(),
            };
            let rest = canvas.text_right(rest, &format!(" {} ", group.count_text()), theme.muted);
            let rest = canvas.text(rest, if group.open { "▾ " } else { "▸ " }, theme.muted);
            canvas.text(rest, &text::one_line(&group.label), style);
        }
        canvas.target(line, Target::Row(at));
        if at == tree.selected {
            canvas.fill(line, selected);
        } else if over == Some(at) {
            canvas.fill(line, theme.accent.underlined());
        }
        tick(canvas, line, tree.entry(row).is_some_and(|it| tree.ticked.contains(it.name())));
    }
}

/// Draws at the row's right end how a note reaches agents, and returns what is left.
pub fn note_marks(canvas: &mut Canvas<'_>, area: Rect, entry: &Entry) -> Rect {
    let theme = canvas.theme;
    let injected = if entry.reaches_agents() { theme.injected } else { theme.muted };
    let marks = [
        (Flag::Convention, "◆ ", injected),
        (Flag::Reference, "◇ ", injected),
        (Flag::Sensitive, "⊘ ", theme.sensitive),
        (Flag::Awaited, "➤ ", theme.warning),
        (Flag::Scheduled, "◷ ", theme.muted),
    ];
    marks
        .iter()
        .filter(|(flag, ..)| entry.is(*flag))
        .fold(area, |rest, (_, mark, style)| canvas.text_right(rest, mark, *style))
}

pub(super) fn note_row(canvas: &mut Canvas<'_>, area: Rect, entry: &Entry, query: Option<&Query>) {
    let theme = canvas.theme;
    if let Some(problem) = entry.problem() {
        let rest =
            canvas.text(area, &format!("! {}.md ", text::one_line(entry.name())), theme.error);
        canvas.text(rest, &crate::i18n::label("reason", problem.kind.code()), theme.muted);
        return;
    }
    let mut rest = note_marks(canvas, area, entry);
    if entry.color() != crate::note::COLORS[0] {
        rest = canvas.text_right(rest, "● ", theme.card(entry.color()));
    }
    if entry.is(Flag::Copy) {
        rest = canvas.text_right(rest, &format!("{} ", t!("mark-copy")), theme.warning);
    }
    let style = match entry.status() {
        "superseded" => theme.muted.crossed_out(),
        "resolved" => theme.muted,
        _ if entry.is(Flag::Trashed) || entry.is(Flag::Hidden) => theme.muted.italic(),
        _ => Style::new(),
    };
    let rest = canvas.text(
        Rect { width: rest.width.saturating_sub(1), ..rest },
        &format!("{} ", kind_mark(entry.kind(), entry.status())),
        theme.muted,
    );
    let title = text::one_line(&entry.title()[..entry.title().floor_char_boundary(1000)]);
    canvas.text_with_hits(
        rest,
        &title,
        style,
        &query.map(|query| query.hits(&title)).unwrap_or_default(),
    );
}
