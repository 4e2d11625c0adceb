//! The right pane: a note's title, its fields and its text.

use std::ops::Range;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::list::kind_mark;
use super::{Canvas, take_rows};
use crate::editor::{Buffer, Frame, wrap_text};
use crate::i18n::label;
use crate::note::tags::color_of;
use crate::note::{Document, Key, Role};
use crate::secret::{Masked, scrub};
use crate::tui::action::Action;
use crate::tui::app::{App, Focus};
use crate::tui::commands::CHIPS;
use crate::tui::keymap;
use crate::tui::mouse::Target;
use crate::tui::open::Open;
use crate::{t, text};

/// What to do with an empty store.
pub fn welcome(canvas: &mut Canvas<'_>, area: Rect, app: &App) {
    if app.loading.is_some() {
        return;
    }
    let (theme, width) = (canvas.theme, area.width.saturating_sub(2).min(58));
    let mut area = Rect { x: area.x + (area.width - width) / 2, width, ..area };
    let above = usize::from(area.height.saturating_sub(16) / 3);
    take_rows(&mut area, above);
    let paragraph =
        |canvas: &mut Canvas<'_>, area: &mut Rect, indent: u16, text: &Masked, style: Style| {
            let lines = wrap_text(text, width.saturating_sub(indent).into());
            let rows = take_rows(area, lines.len() + 1);
            canvas.lines(
                Rect { x: rows.x + indent, width: width.saturating_sub(indent), ..rows },
                &lines,
                style,
            );
        };
    paragraph(canvas, &mut area, 0, &t!("welcome"), Style::new().bold());
    let connected = app.notices.health.dsh.as_ref().is_some_and(|dsh| dsh.installed);
    let steps = [
        (Action::Capture, "welcome-capture"),
        (Action::NewNote, "welcome-new"),
        (Action::Help, "welcome-help"),
    ];
    for (action, key) in steps {
        canvas.button(
            area,
            &app.keymap.key(keymap::TREE, action),
            theme.accent.bold(),
            Target::Action(action),
        );
        paragraph(canvas, &mut area, 8, &t!(key), Style::new());
    }
    if !connected {
        paragraph(canvas, &mut area, 0, &t!("welcome-install"), Style::new());
    }
    paragraph(
        canvas,
        &mut area,
        0,
        &t!("store-is", path = app.notes.short_path(app.notes.root())),
        theme.muted,
    );
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, app: &mut App) {
    let mut area =
        if area.width > 8 { Rect { x: area.x + 1, width: area.width - 1, ..area } } else { area };
    let Some(note) = app.open.as_ref().map(|open| open.base.clone()) else {
        let (message, style) =
            match (&app.unreadable, app.tree.selected_group().filter(|_| app.search.is_none())) {
                (Some(error), _) => (error.message(), canvas.theme.error),
                (_, Some(group)) => (
                    t!(
                        "group-about",
                        name = text::one_line(&group.label),
                        count = group.count_text(),
                        key = app.keymap.key(keymap::TREE, Action::NewNote)
                    ),
                    canvas.theme.muted,
                ),
                _ => return,
            };
        let inside = area.inner(Margin::new(1, 1));
        return canvas.lines(inside, &wrap_text(&message, inside.width.into()), style);
    };
    // On a very low screen, only the part with the focus shows.
    let roomy = area.height >= 7;
    let padded = |area: Rect| Rect { width: area.width.saturating_sub(1).max(1), ..area };
    if let Focus::Title(field, _) = &mut app.focus {
        field.draw(
            canvas,
            padded(take_rows(&mut area, 1)),
            Style::new().bold(),
            &t!("placeholder-title"),
            true,
        );
    } else if let Some(open) = app.open.as_ref().filter(|_| roomy) {
        let row = padded(take_rows(&mut area, 1));
        canvas.text(row, &text::one_line(&open.title), Style::new().bold());
        canvas.target(row, Target::Action(Action::Rename));
    }
    if roomy || matches!(app.focus, Focus::Chip(_)) {
        chips(canvas, &mut area, app, &note);
    }
    if let Some(open) = app.open.as_ref().filter(|_| roomy) {
        status(canvas, padded(take_rows(&mut area, 1)), open, app);
    }
    body(canvas, area, app);
}

/// One row if all fit, and otherwise two: what the note is, then where it goes.
fn chips(canvas: &mut Canvas<'_>, area: &mut Rect, app: &App, note: &Document) {
    let (theme, folders, room) =
        (canvas.theme, &app.tree.folders, usize::from(area.width).saturating_sub(1));
    let (kind, status, role, tags) = (note.kind(), note.status(), note.role(), note.tags());
    let folder = folders
        .place_of(&note.get(Key::Folder))
        .map_or_else(|| t!("tree-unfiled"), |place| scrub(folders.path(place)));
    let role_label = format!(
        "{} {} · ",
        if role == Role::Convention { "◆" } else { "◇" },
        label("role", role.name())
    );
    let scope_room = (room * 3 / 4).saturating_sub(text::width(&role_label));
    let color =
        tags.iter().find_map(|tag| color_of(tag)).map(|it| format!("● {}", label("color", it)));
    let plain = tags.iter().filter(|tag| color_of(tag).is_none()).map(|tag| format!("#{tag}"));
    let tags: Vec<String> = color.into_iter().chain(plain).collect();
    let tags = (!tags.is_empty()).then(|| note.mask().value(&tags.join(" ")));
    let sensitive = note.flag(Key::Sensitive).then(|| format!("⊘ {}", t!("mark-sensitive")));
    let chips = [
        (format!("{} {}", kind_mark(&kind, &status), label("kind", &kind)), Style::new()),
        (
            label("status", &status).to_string(),
            if status == "active" { theme.muted } else { theme.warning },
        ),
        (format!("▤ {}", text::clip_start(&folder, room / 3)), Style::new()),
        match role {
            Role::Off => (format!("○ {}", t!("not-injected")), theme.muted),
            _ => (
                role_label
                    + &text::clip_start(&app.notes.describe_scope(&note.scope()), scope_room),
                if note.live_role() == role { theme.injected } else { theme.muted },
            ),
        },
        tags.map_or_else(
            || (format!("# {}", t!("no-tags")), theme.muted),
            |tags| (tags.to_string(), theme.tag),
        ),
    ];
    let one_row = chips
        .iter()
        .map(|(text, _)| text)
        .chain(&sensitive)
        .map(|text| text::width(text) + 2)
        .sum::<usize>()
        <= room;
    let mut row = Rect { width: room as u16, ..take_rows(area, 1) };
    if let Some(sensitive) = sensitive {
        let left = canvas.text_right(row, &sensitive, theme.sensitive);
        canvas.target(
            Rect { x: left.right(), width: row.width - left.width, ..row },
            Target::Action(Action::ToggleSensitive),
        );
        row = left;
    }
    for (at, ((text, style), action)) in chips.into_iter().zip(CHIPS).enumerate() {
        if action == Action::Inject && !one_row {
            row = Rect { width: room as u16, ..take_rows(area, 1) };
        }
        let style = if matches!(app.focus, Focus::Chip(index) if index == at) {
            theme.selected
        } else {
            style
        };
        row = canvas.button(row, &text::one_line(&text), style, Target::Action(action));
        row = Rect { x: row.x + 2, width: row.width.saturating_sub(2), ..row };
    }
}

/// The rule above the text, with whether it is saved at its right end.
fn status(canvas: &mut Canvas<'_>, area: Rect, open: &Open, app: &App) {
    let theme = canvas.theme;
    canvas.rule(area);
    let (state, style) = match open {
        _ if open.error.is_some() => (t!("state-failed"), theme.error),
        _ if open.is_dirty() && open.holds_back() => {
            (t!("state-draft", key = app.keymap.key(keymap::EDITOR, Action::Save)), theme.warning)
        }
        _ if open.is_dirty() => (t!("state-editing"), theme.muted),
        _ if open.missing => (t!("state-missing"), theme.error),
        _ if open.base.flag(Key::Deleted) => (t!("state-trashed"), theme.warning),
        _ => (t!("state-saved"), theme.muted),
    };
    let rest = canvas.text_right(area, &format!(" {state}"), style);
    if let Some(counts) = open.facts.map(|facts| facts.counts) {
        let characters = if area.width > 70 {
            format!(" · {}", t!("character-count", count = counts.characters))
        } else {
            String::new()
        };
        canvas.text_right(
            rest,
            &format!(" {}{characters} ·", t!("word-count", count = counts.words)),
            theme.muted,
        );
    }
}

fn body(canvas: &mut Canvas<'_>, area: Rect, app: &mut App) {
    let Some(open) = &mut app.open else { return };
    let (editor, focused) = (&mut open.editor, matches!(app.focus, Focus::Editor));
    (editor.rich, editor.focused) = (app.rich, focused);
    editor.resize(area.width.into(), area.height.into());
    if app.rich {
        app.around.learn(&editor.links_in_sight());
        app.around.drawings.learn_key(|| app.keymap.key(keymap::EDITOR, Action::ViewDiagram));
    }
    let frame = editor.frame(&app.around);
    let Some(open) = &app.open else { return };
    let selection = open.vim.selection(&open.editor.buffer).or(open.editor.buffer.selection());
    canvas.frame(area, &frame, selection, &highlights(canvas, &frame, open, app));
    canvas.target(area, Target::Editor);
    draw_pictures(canvas, area, &frame, app);
    if open.editor.buffer.end() == 0 {
        canvas.text(area, &t!("placeholder-body"), canvas.theme.muted);
    }
    if let Some((column, row)) = frame.cursor.filter(|_| focused) {
        canvas.place_cursor(area, column, row);
    }
}

pub fn draw_pictures(canvas: &mut Canvas<'_>, area: Rect, frame: &Frame, app: &App) {
    for (y, row) in (area.y..area.bottom()).zip(&frame.rows) {
        if let Some((address, slice)) = &row.picture {
            app.around.pictures.draw(
                address,
                usize::from(area.width).saturating_sub(1).max(1),
                *slice,
                Rect { y, height: 1, ..area },
                canvas.buffer,
            );
        }
    }
}

pub fn syntax_colours(
    canvas: &Canvas<'_>,
    frame: &Frame,
    buffer: &Buffer,
    app: &App,
) -> Vec<(Range<usize>, Style)> {
    let mut styles = Vec::new();
    let mut blocks: Vec<_> = frame.rows.iter().filter_map(|row| row.code.as_ref()).collect();
    blocks.dedup();
    for code in blocks
        .into_iter()
        .filter(|code| !code.language.is_empty() && buffer.secret_at(code.range.start).is_none())
    {
        let tokens = app.syntax.tokens(&code.language, buffer.part(code.range.clone()));
        let start = code.range.start;
        styles.extend(tokens.iter().flat_map(|tokens| tokens.iter()).map(|(range, token)| {
            (start + range.start..start + range.end, canvas.theme.token(*token))
        }));
    }
    styles
}

/// Syntax colours, then the matches of find or search.
fn highlights(
    canvas: &Canvas<'_>,
    frame: &Frame,
    open: &Open,
    app: &App,
) -> Vec<(Range<usize>, Style)> {
    let buffer = &open.editor.buffer;
    let mut styles = syntax_colours(canvas, frame, buffer, app);
    let finding = app.overlays.last().is_some_and(|overlay| overlay.docked_rows() > 0);
    let matches: Vec<_> = match (&app.finder, app.search.as_ref().and_then(|search| search.shown()))
    {
        (Some(finder), _) if finding => finder.matches(buffer, frame.range.clone()).collect(),
        (_, Some(results)) => {
            buffer.uncovered(frame.range.clone(), |text| results.query.hits(text))
        }
        _ => Vec::new(),
    };
    styles.extend(matches.into_iter().map(|range| (range, canvas.theme.found)));
    styles
}
