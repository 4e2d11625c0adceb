//! The palette, and the settings that can be changed while the app runs.

use crate::i18n::Language;
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::{App, Focus};
use crate::tui::keymap;
use crate::tui::overlays::{Item, Picker};

impl App {
    /// Every command, found by its label or, in any language, by its name.
    pub fn palette(&mut self) {
        let key = |action| {
            self.keymap
                .keys(self.places(), action)
                .chain(self.keymap.keys(keymap::EDITOR, action))
                .next()
        };
        let item = |&action: &Action| {
            Item::new(action.name(), action.label())
                .with_key(key(action).map(keymap::Chord::label).unwrap_or_default())
        };
        let run = |app: &mut App, name: String| {
            Action::named(&name).into_iter().for_each(|action| app.perform(action))
        };
        self.push(Picker::new(
            Action::Palette.label(),
            Action::COMMANDS.iter().map(item).collect(),
            run,
        ));
    }

    /// A setting that cannot be kept still holds for this run.
    pub fn remember(&mut self, key: &str, value: impl Into<serde_json::Value>) {
        let kept = self.notes.remember(key, value);
        self.report(kept);
    }

    pub fn toggle(&mut self, action: Action) {
        match action {
            Action::ToggleRich => {
                self.rich ^= true;
                self.remember("rich", self.rich);
            }
            Action::ToggleVim => {
                self.vim ^= true;
                self.say(t!(if self.vim { "vim-on" } else { "vim-off" }));
                self.remember("vim", self.vim);
            }
            Action::ToggleHidden => {
                self.tree.show_hidden ^= true;
                self.say(t!(if self.tree.show_hidden { "hidden-shown" } else { "hidden-hidden" }));
            }
            Action::FullWidth => {
                self.full_width = !self.full_width || matches!(self.focus, Focus::List);
                self.focus_editor();
            }
            _ => {
                let language = if Language::current() == Language::English {
                    Language::Chinese
                } else {
                    Language::English
                };
                language.activate();
                self.check_surroundings();
                self.remember("language", language.code());
            }
        }
        if matches!(action, Action::ToggleHidden | Action::ToggleLanguage) {
            self.tree.rebuild();
        }
    }
}
