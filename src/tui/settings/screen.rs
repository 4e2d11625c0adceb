//! The list of every setting, with the selected one explained below it.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::shown;
use crate::editor::wrap_text;
use crate::ops::Config;
use crate::ops::settings::SettingRow;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, keep_in_view, take_last_rows, take_rows};
use crate::tui::keymap::{self, Places};
use crate::tui::mouse::Target;
use crate::tui::overlays::{Flow, Overlay};
use crate::{t, text};

/// The rule, two rows of explanation, and the key with its default.
const FOOT: usize = 4;

#[derive(Default)]
pub struct Screen {
    /// After them comes one more row, which leads to the keys.
    rows: Vec<SettingRow>,
    /// What the rows were read from. Every change of a setting replaces it.
    config: Option<Arc<Config>>,
    selected: usize,
    top: usize,
}

impl Overlay for Screen {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        self.tick(Instant::now(), app);
        let Input::Action(action) = *input else { return Flow::Ignored };
        match (action, self.rows.get(self.selected)) {
            _ if let Some(step) = action.list_step(10) => self.scroll(step),
            (Action::Confirm, Some(row)) => app.edit_setting(row),
            (Action::Confirm, None) => app.choose_keys(),
            (Action::ResetSetting, Some(row)) => app.choose_setting(&row.key, None),
            (Action::UndoChange, _) => {
                let reverted = app.setting_changed(app.notes.revert_setting());
                app.report(reverted);
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn tick(&mut self, _: Instant, app: &mut App) -> Option<Instant> {
        if self.config.as_ref().is_none_or(|known| !Arc::ptr_eq(known, &app.notes.config())) {
            self.rows = app.notes.settings();
            self.config = Some(app.notes.config());
            self.scroll(0);
        }
        None
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let (theme, count) = (canvas.theme, self.rows.len() + 1);
        let mut list = canvas.popup(area, 72, count + FOOT, &Action::Settings.label());
        let foot = if usize::from(list.height) > 2 * FOOT { FOOT } else { 0 };
        let mut foot = take_last_rows(&mut list, foot);
        self.top = keep_in_view(self.top, self.selected, list.height.into(), count);
        for at in (self.top..count).take(list.height.into()) {
            let line = take_rows(&mut list, 1);
            if let Some(row) = self.rows.get(at) {
                let value = text::one_line(&shown(&row.key, &row.value));
                let value = format!(" {} ", text::clip(&value, usize::from(line.width / 2)));
                let style = if row.changed { theme.accent.bold() } else { theme.muted };
                let rest = canvas.text_right(line, &value, style);
                let mark = if row.changed { '•' } else { ' ' };
                canvas.text(rest, &format!("{mark}{}", row.name), Style::new());
            } else {
                canvas.text(line, &format!(" {}", Action::ChangeKeys.label()), theme.accent);
            }
            canvas.target(line, Target::Row(at));
            if at == self.selected {
                canvas.fill(line, theme.selected);
            }
        }
        let rule = take_rows(&mut foot, 1);
        canvas.rule(rule);
        canvas.text_right(rule, &format!(" {}/{count}", self.selected + 1), theme.muted);
        let row = self.rows.get(self.selected);
        let about = row.map_or_else(|| t!("setting-keys"), |row| row.about.clone());
        canvas.lines(take_rows(&mut foot, 2), &wrap_text(&about, rule.width.into()), Style::new());
        if let Some(row) = row {
            let default =
                t!("setting-default", key = row.key, value = shown(&row.key, &row.default));
            canvas.text(foot, &default, theme.muted);
        }
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Confirm, "hint-change"),
            (Action::ResetSetting, "hint-default"),
            (Action::UndoChange, "hint-take-back"),
            (Action::Back, "hint-close"),
        ]
    }

    fn places(&self) -> Places {
        keymap::SETTINGS
    }

    fn scroll(&mut self, rows: isize) {
        self.selected = self.selected.saturating_add_signed(rows).min(self.rows.len());
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        (std::mem::replace(&mut self.selected, row) == row).then_some(Action::Confirm)
    }
}
