//! Search in the left pane: the field, the chips and the hits.

use crate::tui::action::Action;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::list::{note_row, tick};
use super::{Canvas, keep_in_view, take_rows};
use crate::editor::wrap_text;
use crate::ops::Found;
use crate::secret::Masked;
use crate::tui::app::{App, Focus};
use crate::tui::mouse::Target;
use crate::tui::search::Results;
use crate::{i18n, t, text};

/// Such as `12`, or `12 ≈3` with three hits that do not hold the words.
pub fn count(found: &Found) -> String {
    match found.count - found.exact {
        0 => found.exact.to_string(),
        near => format!("{} ≈{near}", found.exact),
    }
}

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, app: &mut App, selected: Style) {
    let (theme, labels) = (canvas.theme, app.chips());
    let Some(search) = &mut app.search else { return };
    let count = match search.shown() {
        _ if search.is_running() => "…".to_owned(),
        shown => shown.map(|results| count(&results.found)).unwrap_or_default(),
    };
    let row = canvas.text_right(take_rows(&mut area, 1), &format!(" {count} "), theme.muted);
    let row = canvas.text(row, " / ", theme.accent.bold());
    let focused = matches!(app.focus, Focus::List);
    search.field.draw(canvas, row, Style::new(), &t!("placeholder-search"), focused);
    chips(canvas, &mut area, &labels);
    canvas.rule(take_rows(&mut area, 1));
    let count = search.shown().map_or(0, |results| results.found.hits.len());
    search.top = keep_in_view(search.top, search.selected, usize::from(area.height / 2), count);
    let message = match &search.results {
        Some(Ok(results)) if count > 0 => {
            for at in (search.top..count).take(area.height.into()) {
                let rows = take_rows(&mut area, 2);
                hit(canvas, rows, results, at);
                if at == search.selected {
                    canvas.fill(Rect { height: rows.height.min(1), ..rows }, selected);
                }
                tick(canvas, rows, app.tree.ticked.contains(results.found.hits[at].entry.name()));
            }
            return;
        }
        Some(Ok(_)) if app.catalog.notes().next().is_none() => {
            t!("no-hits-yet", key = app.keymap.key(app.places(), Action::Capture))
        }
        Some(Ok(_)) if app.narrowing.conditions.is_empty() => t!("no-hits"),
        Some(Ok(_)) => t!("no-hits-filtered"),
        Some(Err(error)) => error.message(),
        None => return,
    };
    let inside = canvas.text(area, " ", Style::new());
    let lines = wrap_text(&message, inside.width.saturating_sub(1).into());
    canvas.lines(Rect { height: area.height, ..inside }, &lines, theme.muted);
}

/// Takes as many rows as the chips need, up to a third of the pane.
fn chips(canvas: &mut Canvas<'_>, area: &mut Rect, labels: &[Masked]) {
    let (mut row, mut rows_left) = (Rect::default(), area.height / 3);
    for (at, label) in labels.iter().enumerate() {
        let label = text::one_line(label);
        let chip = format!(" {} × ", text::clip(&label, area.width.saturating_sub(6).into()));
        if text::width(&chip) >= row.width.into() {
            if rows_left == 0 {
                canvas.text(row, " …", canvas.theme.muted);
                return;
            }
            (row, rows_left) = (take_rows(area, 1), rows_left - 1);
        }
        row = canvas.text(row, " ", Style::new());
        row = canvas.button(row, &chip, canvas.theme.tag.reversed(), Target::Chip(at));
    }
}

fn hit(canvas: &mut Canvas<'_>, area: Rect, results: &Results, at: usize) {
    let (hit, query, mut rows) = (&results.found.hits[at], &results.query, area);
    let first = canvas.text(take_rows(&mut rows, 1), " ", Style::new());
    note_row(canvas, first, &hit.entry, Some(query));
    let second = canvas.text(rows, "   ", Style::new());
    let mut second = Rect { width: second.width.saturating_sub(1), ..second };
    canvas.target(area, Target::Row(at));
    if let Some(badge) = hit.rank.badge() {
        let badge = format!("{}  ", i18n::label("badge", badge));
        second = canvas.text(second, &badge, canvas.theme.muted.italic());
    }
    let excerpt = results.excerpts.get(at).and_then(Option::as_ref);
    let mut line = excerpt.map(|excerpt| text::one_line(&excerpt.text)).unwrap_or_default();
    if let Some(found) = query.first_hit(&line) {
        // In a narrow pane the hit must not be the part that is cut off.
        let before = text::clip_start(&line[..found.start], usize::from(second.width / 3));
        line = format!("{before}{}", &line[found.start..]);
    } else if let Some(tag) = hit.entry.tags().find(|tag| query.first_hit(tag).is_some()) {
        line = format!("#{}  {line}", text::one_line(tag));
    }
    canvas.text_with_hits(second, &line, canvas.theme.muted, &query.hits(&line));
}
