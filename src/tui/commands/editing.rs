//! The editor's commands beyond typing: secrets, the clipboard, images, Vim keys.

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyModifiers};

use crate::editor::{Counts, vim};
use crate::error::Result;
use crate::ops::{self, Attached, Clip};
use crate::secret::{Masked, Raw};
use crate::tui::action::{Action, Input};
use crate::tui::app::{App, Focus};
use crate::tui::keymap::{self, Chord};
use crate::tui::overlays::{Find, Item, Picker, Prompt};
use crate::tui::{terminal, typing};
use crate::{t, text};

impl App {
    pub fn editor_input(&mut self, input: &Input) -> bool {
        let Some(open) = &mut self.open else { return false };
        let at_start = open.editor.buffer.cursor() == 0;
        match input {
            Input::Action(Action::Up) if at_start => self.focus = Focus::Chip(0),
            Input::Paste(text)
                if let paths @ [_, ..] = &ops::dropped_images(text.borrowed())[..] =>
            {
                self.attach(paths.to_vec())
            }
            _ if typing::apply(&mut open.editor, input, &self.around) => {
                if matches!(input, Input::Char(_)) {
                    self.complete_link_if_opened();
                }
            }
            Input::Action(Action::Previous) => self.focus = Focus::Chip(0),
            _ => return false,
        }
        true
    }

    /// A command from a key or the palette that acts on the text.
    pub fn perform_in_editor(&mut self, action: Action) {
        self.focus_editor();
        let Some(open) = &mut self.open else { return };
        let buffer = &mut open.editor.buffer;
        match action {
            Action::MarkSecret => {
                let secret = buffer.toggle_secret();
                self.say(t!(if secret { "marked-secret" } else { "unmarked-secret" }));
            }
            Action::Reveal
                if buffer.covered_at(buffer.cursor()).is_none() && buffer.has_revealed() =>
            {
                buffer.cover()
            }
            Action::Reveal => {
                if buffer.reveal() {
                    let logged = self.notes.allow_reveal(&open.base);
                    self.report(logged);
                } else {
                    self.say(t!("no-secret-here"));
                }
            }
            Action::Cut | Action::Copy | Action::Paste | Action::PasteRich => {
                let selected = buffer.selected().map(|text| text.owned());
                self.clipboard(action, selected);
            }
            Action::WordCount => {
                let Counts { words, characters } =
                    Counts::of(buffer.selected().unwrap_or(buffer.text()));
                self.say(t!("counts", words = words, characters = characters));
            }
            Action::FindNext if let Some(finder) = &self.finder => {
                if !finder.select(buffer, buffer.cursor(), true) {
                    self.say(t!("no-match"));
                }
            }
            Action::Find | Action::FindNext | Action::Replace => {
                let find = Find::new(buffer, action == Action::Replace);
                self.finder = find.finder();
                self.push(find);
            }
            Action::Outline => self.outline(),
            Action::InsertLink => self.complete_link(None),
            Action::FollowLink => self.follow_link(),
            Action::AttachImage => {
                let typed = |app: &mut App, path: &str, _| {
                    let dropped = ops::dropped_images(Raw::new(path));
                    app.attach(if dropped.is_empty() {
                        vec![app.notes.expand(path.trim().as_ref())]
                    } else {
                        dropped
                    });
                    Ok(())
                };
                self.push(Prompt::new(
                    action.label(),
                    t!("placeholder-image"),
                    Raw::new(""),
                    typed,
                ));
            }
            _ => _ = typing::apply(&mut open.editor, &Input::Action(action), &self.around),
        }
    }

    /// Cuts, copies or pastes in whatever has the focus, whose selection is `selected`.
    pub fn clipboard(&mut self, action: Action, selected: Option<Raw>) {
        if matches!(action, Action::Paste | Action::PasteRich) {
            let (notes, rich) = (self.notes.clone(), action == Action::PasteRich);
            // Keys typed after the paste belong after it, so this waits.
            match self
                .jobs
                .start(move || notes.clipboard_content(rich))
                .wait()
                .unwrap_or(Ok(Clip::Empty))
            {
                Ok(Clip::Text(text)) => self.input(Input::Paste(text)),
                Ok(Clip::Image(attached)) => self.insert_image(Ok(attached)),
                _ if self.register != Raw::default() => {
                    self.input(Input::Paste(self.register.clone()))
                }
                Ok(Clip::Empty) => self.say(t!("clipboard-empty")),
                Err(error) => _ = self.report::<()>(Err(error)),
            }
        } else if let Some(selected) = selected {
            self.copy(selected);
            if action == Action::Cut {
                self.input(Input::Action(Action::EraseLeft));
            } else {
                self.say(t!("copied"));
            }
        } else {
            self.say(t!("nothing-selected", key = self.keymap.key(keymap::EDITOR, Action::Quit)));
        }
    }

    pub fn copy(&mut self, text: Raw) {
        terminal::copy(text.borrowed());
        ops::copy_to_clipboard(text.borrowed());
        self.register = text;
    }

    fn attach(&mut self, paths: Vec<PathBuf>) {
        let (notes, name) =
            (self.notes.clone(), self.open.as_ref().map(|open| open.name().to_owned()));
        self.say(t!("attaching"));
        let work = move || paths.iter().map(|path| notes.attach_file(path)).collect::<Vec<_>>();
        self.jobs.then(work, move |app, results| {
            // The link belongs in the note that it was dropped on, even if the user has moved on.
            name.iter().for_each(|name| app.go_to(name));
            results.into_iter().for_each(|attached| app.insert_image(attached));
        });
    }

    fn insert_image(&mut self, attached: Result<Attached>) {
        let Some(attached) = self.report(attached) else { return };
        match &mut self.open {
            Some(open) if self.overlays.is_empty() => {
                open.editor.buffer.insert(attached.markdown.borrowed())
            }
            _ => self.input(Input::Paste(attached.markdown)),
        }
        self.say(attached.message);
    }

    pub fn prune_images(&mut self) {
        self.publish();
        let notes = self.notes.clone();
        self.jobs.then(
            move || notes.unused_assets(),
            |app, unused| {
                let Some(unused) = app.report(unused) else { return };
                if unused.is_empty() {
                    return app.say(t!("no-unused-images"));
                }
                let size = text::byte_size(unused.iter().map(|asset| asset.bytes).sum());
                let question = t!(
                    "prune-images",
                    count = unused.len(),
                    size = size,
                    names = Masked::join(unused.iter().take(8).map(|asset| &asset.name), "\n")
                );
                app.push(Picker::confirm(question, t!("prune-images-yes"), move |app| {
                    let (notes, unused) = (app.notes.clone(), unused.clone());
                    let prune = move || notes.prune_assets(&unused);
                    app.jobs.then(prune, |app, pruned| {
                        if let Some(count) = app.report(pruned) {
                            app.say(t!("pruned-images", count = count));
                        }
                    });
                }));
            },
        );
    }

    fn outline(&mut self) {
        let Some(open) = &self.open else { return };
        let (headings, mask) = (open.editor.buffer.outline(), open.base.mask());
        if headings.is_empty() {
            return self.say(t!("no-headings"));
        }
        let top = headings.iter().map(|heading| heading.level).min().unwrap_or(1);
        let current = headings
            .iter()
            .rfind(|heading| heading.at <= open.editor.buffer.cursor())
            .map_or(0, |heading| heading.at);
        let items = headings.iter().map(|heading| {
            Item::new(heading.at.to_string(), mask.text(heading.text.borrowed()))
                .indented(heading.level - top)
        });
        let jump = |app: &mut App, at: String| {
            app.open
                .iter_mut()
                .for_each(|open| open.editor.buffer.move_to(at.parse().unwrap_or(0), false))
        };
        self.push(
            Picker::new(Action::Outline.label(), items.collect(), jump)
                .starting_at(&current.to_string()),
        );
    }

    /// Runs while the terminal is lent out.
    pub fn edit_outside(&mut self) {
        self.publish();
        let Some(base) =
            self.open.as_ref().filter(|open| !open.is_dirty()).map(|open| open.base.clone())
        else {
            return self.say(t!("save-first", key = self.keymap.key(keymap::EDITOR, Action::Save)));
        };
        let edited = self.notes.edit_outside(&base);
        self.report(edited);
        self.changed(base.name());
    }

    /// The Vim mode, if Vim keys are on and the editor has the focus.
    pub fn vim_mode(&self) -> Option<vim::Mode> {
        self.open
            .as_ref()
            .filter(|_| self.vim && self.places() == keymap::EDITOR)
            .map(|open| open.vim.mode())
    }

    /// Returns false if the key is not one that Vim takes.
    pub fn vim_key(&mut self, chord: Chord) -> bool {
        let Some(mode) = self.vim_mode() else { return false };
        let key = match (chord.0, chord.1) {
            (KeyCode::Esc, KeyModifiers::NONE) | (KeyCode::Char('['), KeyModifiers::CONTROL) => {
                vim::Key::Esc
            }
            (KeyCode::Enter, KeyModifiers::NONE) => vim::Key::Enter,
            (KeyCode::Backspace, KeyModifiers::NONE) => vim::Key::Backspace,
            (KeyCode::Char('r'), KeyModifiers::CONTROL) if mode == vim::Mode::Normal => {
                vim::Key::CtrlR
            }
            _ if let Some(c) = chord.typed() => vim::Key::Char(c),
            _ => return false,
        };
        let Some(open) = &mut self.open else { return false };
        self.notices.toast = None;
        match open.vim.key(&mut open.editor, key, &self.around) {
            vim::Outcome::Done if mode == vim::Mode::Insert && matches!(key, vim::Key::Char(_)) => {
                self.complete_link_if_opened()
            }
            vim::Outcome::Done => {}
            vim::Outcome::Leave | vim::Outcome::SaveAndLeave => self.focus_list(),
            vim::Outcome::Save => self.perform(Action::Save),
            vim::Outcome::Yanked(text) => self.copy(text),
            vim::Outcome::NotFound => self.say(t!("no-match")),
        }
        true
    }
}
