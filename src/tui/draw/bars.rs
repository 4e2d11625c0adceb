//! The header, the messages and the hint line.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Canvas, take_last_rows, take_rows};
use crate::editor::vim::Mode;
use crate::editor::wrap_text;
use crate::note::Key;
use crate::secret::Masked;
use crate::tui::action::Action;
use crate::tui::app::{App, Focus};
use crate::tui::mouse::Target;
use crate::{t, text};

pub fn header(canvas: &mut Canvas<'_>, area: Rect, app: &App) {
    let theme = canvas.theme;
    canvas.fill(area, theme.bar);
    let dsh = app.notices.health.dsh.as_ref().map(|dsh| match dsh {
        _ if !dsh.problems.is_empty() => ("dsh-mark-failing", theme.error, Action::Problems),
        _ if dsh.plugin_active => ("dsh-mark-plugin", theme.warning, Action::InstallBridge),
        _ if dsh.installed => ("dsh-mark-connected", theme.injected, Action::PreviewPayload),
        _ => ("dsh-mark-absent", theme.muted, Action::Help),
    });
    let mut left = area;
    if let Some((key, style, action)) = dsh.filter(|_| area.width >= 40) {
        left = canvas.badge(left, &t!(key), style, action);
    }
    if let count @ 1.. = app.notices.health.waiting.len() {
        left = canvas.badge(left, &t!("inbox-badge", count = count), theme.found, Action::Inbox);
    }
    if let Some(facts) = &app.reach.facts {
        let count = facts.payload.conventions.len() + facts.payload.references.len();
        let style = match count {
            _ if !facts.payload.overflow().is_empty() => theme.warning,
            0 => theme.muted,
            _ => theme.injected,
        };
        left =
            canvas.badge(left, &t!("payload-reach", count = count), style, Action::ManageInjection);
    }
    let count = match app.loading.filter(|progress| progress.total > 0) {
        Some(progress) => t!("loading", percent = 100 * progress.done / progress.total),
        None => t!("note-count", count = app.tree.count),
    };
    if let found @ 1.. = app.organise.suggestions {
        let label =
            t!("suggest-badge", count = if found > 99 { "99+".into() } else { found.to_string() });
        if text::width(&count) + text::width(&label) + 3 <= left.width.into() {
            left = canvas.badge(left, &label, theme.muted, Action::Suggest);
        }
    }
    // Where the marks leave little room, the name gives way to the count.
    let name =
        Some("dsh-notes  ").filter(|name| name.len() + text::width(&count) < left.width.into());
    let left = canvas.text(left, &format!(" {}", name.unwrap_or_default()), theme.accent.bold());
    let left = canvas.text(left, &count, theme.muted);
    if let Some(progress) = app.indexing.progress.filter(|progress| progress.total > 0) {
        let percent = 100 * progress.done / progress.total;
        canvas.text(left, &format!(" · {}", t!("index-percent", percent = percent)), theme.muted);
    }
}

/// Takes rows from the bottom of `area` for the passing message, or else the notice.
pub fn messages(canvas: &mut Canvas<'_>, area: &mut Rect, app: &App) {
    let theme = canvas.theme;
    if let Some(line) = app.meaning_line() {
        message(canvas, area, &line, theme.muted, 0);
    }
    let notice = app
        .notice()
        .filter(|notice| app.overlays.is_empty() && (notice.failed || app.notices.toast.is_none()));
    let repeats =
        |text: &Masked| notice.as_ref().is_some_and(|notice| notice.text.contains(&**text));
    if let Some(toast) = app.notices.toast.as_ref().filter(|toast| !repeats(&toast.text)) {
        message(
            canvas,
            area,
            &toast.text,
            if toast.failed { theme.error } else { theme.injected },
            0,
        );
    }
    if let Some(notice) = notice {
        let row = message(
            canvas,
            area,
            &notice.text,
            if notice.failed { theme.error } else { theme.warning },
            1,
        );
        let dismiss = notice.id.map(|_| (Action::DismissNotice, "offer-dismiss"));
        key_row(
            canvas,
            row,
            app,
            [(Action::AcceptNotice, notice.offer.1)].into_iter().chain(dismiss),
        );
    }
}

/// Returns the `extra` rows under the text.
fn message(
    canvas: &mut Canvas<'_>,
    area: &mut Rect,
    text: &Masked,
    style: Style,
    extra: usize,
) -> Rect {
    let mut lines = wrap_text(text, usize::from(area.width).saturating_sub(2));
    lines.truncate(usize::from(area.height / 2).saturating_sub(extra));
    let mut rows = take_last_rows(area, if lines.is_empty() { 0 } else { lines.len() + extra });
    canvas.fill(rows, canvas.theme.bar);
    canvas.lines(rows, &vec!["▌".to_owned(); rows.height.into()], style);
    rows = Rect { x: rows.x + 1, width: rows.width.saturating_sub(1), ..rows };
    canvas.lines(
        take_rows(&mut rows, lines.len()),
        &lines,
        style.remove_modifier(ratatui::style::Modifier::BOLD),
    );
    rows
}

/// Draws as many of the hints as fit whole. The way back has its room first, and stands last.
fn key_row(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    app: &App,
    hints: impl IntoIterator<Item = (Action, &'static str)>,
) {
    let mut hints = Vec::from_iter(
        hints
            .into_iter()
            .map(|(action, label)| (action, app.keymap.key(app.places(), action), t!(label))),
    );
    hints.sort_by_key(|(action, ..)| *action != Action::Back);
    let mut room = usize::from(area.width) + 2;
    hints.retain(|(_, key, label)| {
        let left = room.checked_sub(text::width(key) + text::width(label) + 3);
        left.filter(|_| !key.is_empty()).inspect(|left| room = *left).is_some()
    });
    hints.sort_by_key(|(action, ..)| *action == Action::Back);
    for (action, key, label) in hints {
        area = canvas.button(area, &key, canvas.theme.accent.bold(), Target::Action(action));
        area =
            canvas.button(area, &format!(" {label}"), canvas.theme.muted, Target::Action(action));
        area = Rect { x: area.x + 2, width: area.width.saturating_sub(2), ..area };
    }
}

pub fn hints(canvas: &mut Canvas<'_>, area: Rect, app: &App) {
    canvas.fill(area, canvas.theme.bar);
    let mut area = canvas.text(area, " ", Style::new());
    if let Some(overlay) = app.overlays.last() {
        return key_row(canvas, area, app, overlay.hints());
    }
    if let Some((open, mode)) = app.open.as_ref().zip(app.vim_mode()) {
        if let Some(prompt) = open.vim.prompt() {
            return crate::tui::field::Field::new(prompt.borrowed()).draw(
                canvas,
                area,
                Style::new(),
                "",
                true,
            );
        }
        let name = match mode {
            Mode::Normal => t!("vim-normal"),
            Mode::Insert => t!("vim-insert"),
            Mode::Visual | Mode::VisualLine => t!("vim-visual"),
        };
        area = canvas.text(area, &format!(" {name} "), canvas.theme.selected);
        area = canvas.text(area, " ", Style::new());
    }
    // Help always shows, at the right end.
    let help = text::width(&format!(
        "{} {} ",
        app.keymap.key(app.places(), Action::Help),
        t!("hint-help")
    )) as u16;
    let width = area.width.saturating_sub(help);
    key_row(
        canvas,
        Rect { x: area.x + width, width: area.width - width, ..area },
        app,
        [(Action::Help, "hint-help")],
    );
    key_row(canvas, Rect { width: width.saturating_sub(2), ..area }, app, pane_hints(app));
}

fn pane_hints(app: &App) -> Vec<(Action, &'static str)> {
    if let Some(hints) = app.organise_hints() {
        return hints;
    }
    let (capture, palette) = ((Action::Capture, "hint-capture"), (Action::Palette, "hint-palette"));
    let (new, search, back) = (
        (Action::NewNote, "hint-new"),
        (Action::Search, "hint-search"),
        (Action::Back, "hint-back"),
    );
    let mut hints = match (&app.focus, &app.open) {
        (Focus::List, _) if app.search.is_some() => vec![
            (Action::Confirm, "hint-open"),
            (Action::Filter, "hint-filter"),
            (Action::Back, "hint-close"),
            (Action::Sort, "hint-sort"),
            (Action::Down, "hint-next"),
        ],
        (Focus::List, None) => vec![capture, new, search, palette, (Action::Quit, "hint-quit")],
        (Focus::List, Some(open)) if open.base.flag(Key::Deleted) => {
            vec![(Action::Trash, "hint-restore"), (Action::Confirm, "hint-open"), search, palette]
        }
        (Focus::List, _) => vec![
            capture,
            (Action::Inject, "hint-inject"),
            search,
            new,
            (Action::Confirm, "hint-open"),
            (Action::Menu, "hint-menu"),
            (Action::Board, "hint-board"),
            (Action::Pin, "hint-pin"),
            (Action::Trash, "hint-trash"),
            palette,
            (Action::Quit, "hint-quit"),
        ],
        (Focus::Title(..), _) => {
            vec![(Action::Confirm, "hint-save"), (Action::Down, "hint-fields"), back]
        }
        (Focus::Chip(_), _) => vec![
            (Action::Confirm, "hint-change"),
            (Action::Right, "hint-next"),
            (Action::Down, "hint-text"),
            (Action::Up, "hint-title"),
            back,
        ],
        (Focus::Editor, _) => vec![
            back,
            (Action::ToggleRich, if app.rich { "hint-source" } else { "hint-rich" }),
            (Action::Palette, "hint-more"),
            (Action::Previous, "hint-fields"),
            (Action::Inject, "hint-inject"),
            (Action::Find, "hint-find"),
            (Action::MarkSecret, "hint-secret"),
        ],
    };
    if hints.first() == Some(&capture) || matches!(app.focus, Focus::Editor) {
        hints.splice(1..1, app.session_hint());
    }
    hints
}
