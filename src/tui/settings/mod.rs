//! Changing settings while the app runs, and having them take effect at once.

mod key_test;
mod screen;

pub use key_test::test_keys;
use ratatui::style::Style;

use super::action::Action;
use super::app::App;
use super::keymap::{Chord, Keymap};
use super::overlays::{Item, Line, Pager, Picker, Prompt};
use super::theme::{BUILT_IN, Theme};
use crate::error::{Error, Result};
use crate::i18n::label;
use crate::ops::doctor::Finding;
use crate::ops::settings::{self, KeyRow, SettingRow, Shape};
use crate::ops::{Config, Notebook};
use crate::secret::{Masked, Raw, scrub};
use crate::t;

/// The keys and the theme of a configuration, and what is wrong with them.
pub fn looks(notes: &Notebook, config: &Config) -> (Keymap, Theme, Vec<Error>) {
    let (keymap, mut errors) = Keymap::load(config);
    let theme = Theme::load(notes, config.theme.as_deref().unwrap_or(BUILT_IN[0].0));
    errors.extend(theme.as_ref().err().map(|error| config.blame("theme", error.clone())));
    (keymap, theme.unwrap_or_else(|_| Theme::fallback()), errors)
}

/// The app's [`settings::Review`].
pub fn review(notes: &Notebook, config: &Config) -> Vec<Error> {
    looks(notes, config).2
}

/// Every binding, and then every command that has none.
pub fn key_rows(notes: &Notebook) -> Vec<KeyRow> {
    let keymap = Keymap::load(&notes.config()).0;
    let row = |place: &str, action: Action, chords: &[Chord]| KeyRow {
        place: scrub(place),
        action: scrub(action.name()),
        keys: chords.iter().map(|chord| scrub(chord.spelling())).collect(),
        about: action.label(),
    };
    let mut rows = Vec::new();
    for place in keymap.places() {
        rows.extend(keymap.bound_in(place).iter().map(|(action, keys)| row(place, *action, keys)));
    }
    let mut unbound = Action::COMMANDS.to_vec();
    unbound.retain(|action| rows.iter().all(|row| *row.action != *action.name()));
    rows.extend(unbound.into_iter().map(|action| row("global", action, &[])));
    rows
}

/// A value in the user's words.
fn shown(key: &str, value: &Masked) -> Masked {
    match (key, &**value) {
        (_, "") => Masked::literal("–"),
        (_, "true") => t!("setting-on"),
        (_, "false") => t!("setting-off"),
        ("search-sort", value) => label("sort", value),
        ("theme" | "language", value) => label(key, value),
        _ => value.clone(),
    }
}

impl App {
    /// Takes up what has been changed in `config.toml` from outside.
    pub fn reload_settings(&mut self) {
        let before = self.notes.config();
        if before.written != self.notes.reload_config().written {
            self.apply_settings();
        }
    }

    fn apply_settings(&mut self) {
        let (config, errors);
        config = self.notes.config();
        config.language().activate();
        (self.keymap, self.theme, errors) = looks(&self.notes, &config);
        (self.rich, self.vim, self.tree_width) = (config.rich, config.vim, config.tree_width);
        self.narrowing = super::search::Narrowing::remembered(&config);
        self.notices.config_errors = errors;
        self.tree.rebuild();
        self.check_surroundings();
        self.embed_changes();
    }

    fn setting_changed(&mut self, row: Result<SettingRow>) -> Result<()> {
        let row = row?;
        self.apply_settings();
        self.say(t!("setting-is", key = row.key, value = shown(&row.key, &row.value)));
        Ok(())
    }

    fn set_setting(&mut self, key: &str, typed: Option<&str>) -> Result<()> {
        self.setting_changed(self.notes.set_setting(key, typed, review))
    }

    fn choose_setting(&mut self, key: &str, typed: Option<&str>) {
        let set = self.set_setting(key, typed);
        self.report(set);
    }

    pub fn show_settings(&mut self) {
        self.push(screen::Screen::default());
    }

    fn edit_setting(&mut self, row: &SettingRow) {
        let (key, Ok(setting)) = (row.key.clone(), settings::find(&row.key)) else { return };
        match setting.shape {
            _ if setting.key == "theme" => self.choose_theme(),
            // That dialog says what will be downloaded.
            _ if setting.key == "meaning.on" => self.choose_meaning(),
            Shape::Flag => self.choose_setting(&key, Some(&(&*row.value != "true").to_string())),
            Shape::Choice(choices) => {
                let item = |&choice| Item::new(choice, shown(&key, &Masked::literal(choice)));
                let items = choices.iter().map(item).collect();
                let choose =
                    move |app: &mut App, value: String| app.choose_setting(&key, Some(&value));
                self.push(Picker::new(row.name.clone(), items, choose).starting_at(&row.value));
            }
            shape => {
                let set = move |app: &mut App, typed: &str, _| app.set_setting(&key, Some(typed));
                self.push(Prompt::new(row.name.clone(), shape.wanted(), Raw::new(&row.value), set));
            }
        }
    }

    /// Each theme shows as soon as the selection reaches it.
    pub fn choose_theme(&mut self) {
        let names = Theme::names(&self.notes);
        let items = names.iter().map(|name| Item::new(name, label("theme", name))).collect();
        let choose = |app: &mut App, name: String| app.choose_setting("theme", Some(&name));
        let preview = |app: &mut App, name: Option<&str>| {
            let config = app.notes.config();
            let name = name.or(config.theme.as_deref()).unwrap_or(BUILT_IN[0].0);
            app.theme = Theme::load(&app.notes, name).unwrap_or_else(|_| Theme::fallback());
        };
        let current = self.notes.config().theme.clone().unwrap_or_default();
        let picker = Picker::new(Action::Theme.label(), items, choose);
        self.push(picker.starting_at(&current).previewing(preview));
    }

    pub fn choose_keys(&mut self) {
        let item = |row: KeyRow| {
            let keys = Masked::join(&row.keys, " ");
            Item::new(format!("keys.{}.{} {keys}", row.place, row.action), row.about)
                .with_detail(Masked::join([&label("guide", &row.place), &keys], " · "))
        };
        let items = key_rows(&self.notes).into_iter().map(item).collect();
        let ask = |app: &mut App, chosen: String| {
            let (key, keys) = chosen.split_once(' ').unwrap_or_default();
            let title = label("action", key.rsplit('.').next().unwrap_or_default());
            let key = key.to_owned();
            let set = move |app: &mut App, typed: &str, _| app.set_setting(&key, Some(typed));
            app.push(Prompt::new(title, t!("keys-placeholder"), Raw::new(keys), set));
        };
        self.push(Picker::new(Action::ChangeKeys.label(), items, ask));
    }

    pub fn show_doctor(&mut self) {
        let notes = self.notes.clone();
        self.say(t!("doctor-running"));
        self.jobs.then(
            move || notes.examine(review),
            |app, findings| {
                let line = |finding: &Finding| {
                    let style: fn(&Theme) -> Style = match &*finding.level {
                        "fine" => |theme| theme.muted,
                        "advice" => |_| Style::new(),
                        _ => |theme| theme.error,
                    };
                    Line { lead: finding.mark().to_string(), ..Line::new(&finding.line(), style) }
                };
                let verdict = Line::new(&Finding::verdict(&findings), |theme| theme.heading);
                let lines = [verdict].into_iter().chain(findings.iter().map(line)).collect();
                app.notices.toast = None;
                app.push(Pager::new(Action::Doctor.label(), lines));
            },
        );
    }
}
