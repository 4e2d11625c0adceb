//! The manager on the screen: views, search, the list, the selected note, and the totals.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{FIELD, FIRST_ROW, Manager};
use crate::editor::wrap_text;
use crate::i18n::label;
use crate::ops::{RosterRow, View};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::draw::{Canvas, keep_in_view, take_last_rows, take_rows};
use crate::tui::keymap;
use crate::tui::mouse::Target;
use crate::tui::theme::Theme;
use crate::{t, text};

/// From this width on, the list has columns for the scope and for when to read a reference.
const WIDE: u16 = 90;

pub fn draw(manager: &mut Manager, canvas: &mut Canvas<'_>, area: Rect, app: &App) {
    let theme = canvas.theme;
    let mut rest = canvas.popup(area, 140, usize::MAX, &Action::ManageInjection.label());
    views(manager, canvas, &mut rest);
    let row = take_rows(&mut rest, 1);
    canvas.target(row, Target::Row(FIELD));
    let ticked = Some(manager.ticked.len()).filter(|&count| count > 0);
    let ticked = ticked.map(|count| format!(" {}", t!("manager-ticked", count = count)));
    let row = canvas.text_right(row, &ticked.unwrap_or_default(), theme.accent.bold());
    let searching = manager.loading.as_ref().is_some_and(|(.., afresh)| *afresh);
    let row = canvas.text_right(row, if searching { " …" } else { "  " }, theme.muted);
    let row = canvas.text(row, "/ ", theme.accent.bold());
    manager.field.draw(canvas, row, Style::new(), &t!("manager-search"), manager.typing);
    canvas.rule(take_rows(&mut rest, 1));
    if rest.height >= 9 {
        totals(canvas, take_last_rows(&mut rest, 3), app);
    }
    if rest.height >= 10 {
        let mut rows = take_last_rows(&mut rest, 5);
        canvas.rule(take_rows(&mut rows, 1));
        if let Some(entry) = manager.entry() {
            details(canvas, rows, &manager.roster.row(entry));
        }
    }
    list(manager, canvas, rest);
}

/// The views with their counts, on as many rows as they need.
fn views(manager: &Manager, canvas: &mut Canvas<'_>, area: &mut Rect) {
    let mut row = take_rows(area, 1);
    for (at, (view, count)) in View::ALL.into_iter().zip(manager.roster.counts).enumerate() {
        let (name, count) = (format!(" {}", label("view", view.name())), format!(" {count} "));
        if text::width(&name) + count.len() > row.width.into() && area.height > 4 {
            row = take_rows(area, 1);
        }
        let chosen = (view == manager.view).then_some(canvas.theme.selected);
        row = canvas.button(row, &name, chosen.unwrap_or_default(), Target::Row(at));
        row = canvas.button(row, &count, chosen.unwrap_or(canvas.theme.muted), Target::Row(at));
    }
}

/// The title, the scope or state, when to read it, and this week's use. Some have no room.
fn columns(row: Rect) -> [Rect; 4] {
    let share = |parts: u16| row.width * parts / 10;
    let widths = if row.width >= WIDE { [share(2), share(4), 6] } else { [share(3), 0, 4] };
    let (mut x, title) = (row.x, row.width.saturating_sub(widths.iter().sum()));
    [title, widths[0], widths[1], widths[2]].map(|width| {
        x += width;
        Rect { x: x - width, width: width.saturating_sub(1), ..row }.intersection(row)
    })
}

fn reach_style(row: &RosterRow, theme: &Theme) -> Style {
    match &*row.reach {
        "here" => theme.injected,
        "over-budget" | "withheld" => theme.warning,
        _ => theme.muted,
    }
}

fn list(manager: &mut Manager, canvas: &mut Canvas<'_>, mut area: Rect) {
    let (theme, entries) = (canvas.theme, &manager.roster.entries);
    if entries.is_empty() && manager.loading.is_none() {
        let message = manager.failure.as_ref().map_or(t!("manager-empty"), |error| error.message());
        return canvas.lines(area, &wrap_text(&message, area.width.into()), theme.muted);
    }
    if area.height > 4 {
        let [title, scope, when, used] = columns(take_rows(&mut area, 1));
        canvas.text(title, &format!("    {}", t!("column-note")), theme.muted);
        canvas.text(scope, &t!("column-scope"), theme.muted);
        canvas.text(when, &t!("column-when"), theme.muted);
        canvas.text_right(used, &t!("column-week"), theme.muted);
    }
    manager.page = area.height.into();
    manager.top = keep_in_view(manager.top, manager.selected, manager.page, entries.len());
    for (at, entry) in entries.iter().enumerate().skip(manager.top).take(manager.page) {
        let (line, row) = (take_rows(&mut area, 1), manager.roster.row(entry));
        let [title, scope, when, used] = columns(line);
        let tick = if manager.ticked.contains(entry.name()) { "☑ " } else { "  " };
        let mark = match &*row.role {
            "convention" => "◆ ",
            "reference" => "◇ ",
            _ => "· ",
        };
        let title = canvas.text(title, tick, theme.accent);
        let title = canvas.text(title, mark, reach_style(&row, theme));
        canvas.text(title, &text::one_line(&row.title), Style::new());
        let state = match (&*row.reach, &row.scope) {
            ("here" | "elsewhere", Some(whom)) => {
                let whom = text::one_line(whom);
                let is_path = whom.starts_with(['/', '~']);
                if is_path { text::clip_start(&whom, scope.width.into()).into() } else { whom }
            }
            ("off", _) if row.ever_injected => t!("badge-ever").to_string(),
            ("off", _) => String::new(),
            (reach, _) => label("badge", reach).to_string(),
        };
        canvas.text(scope, &state, reach_style(&row, theme));
        canvas.text(when, &text::one_line(row.when.as_deref().unwrap_or_default()), theme.muted);
        if let count @ 1.. = row.usage.this_week() {
            canvas.text_right(used, &count.min(999).to_string(), theme.accent);
        }
        canvas.target(line, Target::Row(FIRST_ROW + at));
        if at == manager.selected {
            canvas
                .fill(line, if manager.typing { theme.selected_inactive } else { theme.selected });
        }
    }
}

fn details(canvas: &mut Canvas<'_>, mut area: Rect, row: &RosterRow) {
    let theme = canvas.theme;
    canvas.text(take_last_rows(&mut area, 1), &row.usage.describe(), theme.muted);
    let when = row.when.as_ref().map(|when| t!("roster-when", when = text::one_line(when)));
    let paragraphs = [(Some(row.standing()), reach_style(row, theme)), (when, Style::new())];
    for (text, style) in paragraphs {
        let lines = text.map(|text| wrap_text(&text, area.width.into())).unwrap_or_default();
        canvas.lines(take_rows(&mut area, lines.len().min(2)), &lines, style);
    }
}

fn totals(canvas: &mut Canvas<'_>, mut area: Rect, app: &App) {
    let theme = canvas.theme;
    canvas.rule(take_rows(&mut area, 1));
    let Some(facts) = &app.reach.facts else { return };
    let fits = facts.payload.overflow().is_empty();
    for (action, text, style) in [
        (
            Action::PreviewPayload,
            facts.payload.summary(),
            if fits { Style::new() } else { theme.warning },
        ),
        (Action::WorkLog, facts.memory.describe(), Style::new()),
    ] {
        let row = take_rows(&mut area, 1);
        canvas.target(row, Target::Action(action));
        let key = format!("{} ", app.keymap.key(keymap::MANAGER, action));
        let row = canvas.text(row, &key, theme.accent.bold());
        canvas.text(row, &text::one_line(&text), style);
    }
}
