//! New notes, and a note's title, kind, status, tags and folder.

use crate::error::Result;
use crate::i18n::label;
use crate::note::{Document, KINDS, Key, STATUSES};
use crate::ops::{Change, Changed};
use crate::secret::{Raw, scrub};
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::{App, Focus};
use crate::tui::field::Field;
use crate::tui::overlays::{Item, Picker, Prompt};
use crate::tui::{keymap, tree};

/// The editable fields under the title, by the action that edits each.
pub const CHIPS: [Action; 5] =
    [Action::SetKind, Action::SetStatus, Action::SetFolder, Action::Inject, Action::SetTags];

impl App {
    /// Changes the open note's header, undoably.
    pub fn try_change(&mut self, change: &Change) -> Result<()> {
        self.publish();
        let Some(name) = self.open.as_ref().map(|open| open.name().to_owned()) else {
            return Ok(());
        };
        self.undo.extend(self.notes.change(&name, change)?.undo);
        self.changed(&name);
        if change.trashed != Some(true) {
            self.tree.show(&name);
        }
        Ok(())
    }

    pub fn change(&mut self, change: Change) {
        let changed = self.try_change(&change);
        self.report(changed);
    }

    pub fn undo_change(&mut self) {
        let Some(undo) = self.undo.pop() else { return self.say(t!("nothing-to-undo")) };
        self.publish();
        let (catalog, undone) = (self.catalog.clone(), self.notes.undo(&undo));
        let Some(note) = self.report(undone) else { return };
        self.changed(note.name());
        if note.flag(Key::Deleted) {
            self.focus_list();
            self.move_in_list(0);
        } else {
            self.go_to(note.name());
        }
        if catalog.named(note.name()).is_some_and(|entry| *entry.title() != *note.masked_title()) {
            self.offer_link_update(catalog);
        }
        self.say(t!(
            if note.flag(Key::Deleted) { "undone-to-trash" } else { "undone" },
            title = note.masked_title()
        ));
    }

    /// Moves a note to the trash, or back out of it.
    pub fn trash(&mut self, note: &Document) {
        let trashed = !note.flag(Key::Deleted);
        self.focus_list();
        let changed = self.try_change(&Change { trashed: Some(trashed), ..Change::default() });
        if self.report(changed).is_some() {
            self.move_in_list(0);
            let key = self.keymap.key(keymap::TREE, Action::UndoChange);
            self.say(t!(
                if trashed { "trashed" } else { "restored" },
                title = note.masked_title(),
                key = key
            ));
        }
    }

    /// Asks for a title and a kind. The note goes where the selection is.
    pub fn new_note(&mut self) {
        let in_tree = || (self.tree.selected_group().map(|it| it.key.clone()), Change::default());
        let (group, mut change) = self.organise.board.as_ref().map_or_else(in_tree, |it| it.home());
        match group {
            Some(tree::Key::Folder(id)) => change.folder = Some(id),
            Some(tree::Key::Tag(tag)) => change.tag = vec![tag],
            _ => {}
        }
        let create = move |app: &mut App, title: &str, kind: usize| {
            app.create(&Change {
                title: Some(title.into()),
                kind: Some(KINDS[kind].into()),
                ..change.clone()
            })
        };
        let kinds = KINDS.iter().map(|kind| label("kind", kind)).collect();
        self.push(
            Prompt::new(t!("action-new-note"), t!("placeholder-title"), Raw::new(""), create)
                .with_choices(kinds),
        );
    }

    /// Makes a note and puts the cursor at the first gap in its template.
    pub fn create(&mut self, change: &Change) -> Result<()> {
        let Changed { note, undo, .. } = self.notes.add(None, change, &self.origin)?;
        self.undo.extend(undo);
        // A log is filed in a system folder, perhaps a new one, and must not vanish from the tree.
        let folders = self.notes.folders().unwrap_or_default();
        let place = folders.place_of(&note.get(Key::Folder));
        self.tree.show_hidden |= place.is_some_and(|place| folders.all()[place].concealed);
        self.tree.folders = folders;
        self.changed(note.name());
        self.go_to(note.name());
        self.open
            .iter_mut()
            .for_each(|open| open.editor.buffer.go(crate::editor::motion::first_gap, false));
        self.focus_editor();
        Ok(())
    }

    pub fn focus_title(&mut self) {
        if let Some(open) = &self.open {
            let field = Field::new(open.base.title().borrowed());
            self.tree.show(open.name());
            let before = field.text().to_owned();
            self.focus = Focus::Title(field, before);
        }
    }

    pub fn title_input(&mut self, input: &Input) -> bool {
        let Focus::Title(field, _) = &mut self.focus else { return false };
        let next = match input {
            _ if field.input(input) => return true,
            Input::Action(action @ (Action::Cut | Action::Copy | Action::Paste)) => {
                let selected = field.selected();
                self.clipboard(*action, selected);
                return true;
            }
            Input::Action(Action::Confirm) => Focus::Editor,
            Input::Action(Action::Down | Action::Next) => Focus::Chip(0),
            Input::Action(Action::Up) => return true,
            _ => return false,
        };
        if self.commit_title() {
            self.focus = next;
        }
        true
    }

    /// Saves a title that is being typed. False if that failed, and the text is still in the field.
    pub fn commit_title(&mut self) -> bool {
        let Focus::Title(field, before) = &self.focus else { return true };
        if field.text() == before {
            return true;
        }
        let (typed, catalog) = (field.text().to_owned(), self.catalog.clone());
        let renamed =
            self.try_change(&Change { title: Some(typed.as_str().into()), ..Change::default() });
        if self.report(renamed).is_none() {
            return false;
        }
        if let Focus::Title(_, before) = &mut self.focus {
            *before = typed;
        }
        self.offer_link_update(catalog);
        true
    }

    fn choose_word(
        &mut self,
        action: Action,
        group: &str,
        words: &[&'static str],
        current: &str,
        change: fn(String) -> Change,
    ) {
        let items = words.iter().map(|word| Item::new(*word, label(group, word))).collect();
        self.push(
            Picker::new(action.label(), items, move |app, word| app.change_chosen(change(word)))
                .starting_at(current),
        );
    }

    pub fn choose_kind(&mut self, note: &Document) {
        self.pick_kind(&note.kind());
    }

    pub fn pick_kind(&mut self, current: &str) {
        self.choose_word(Action::SetKind, "kind", &KINDS, current, |kind| Change {
            kind: Some(kind),
            ..Change::default()
        });
    }

    pub fn choose_status(&mut self, note: &Document) {
        self.pick_status(&note.status());
    }

    pub fn pick_status(&mut self, current: &str) {
        self.choose_word(Action::SetStatus, "status", &STATUSES, current, |status| Change {
            status: Some(status),
            ..Change::default()
        });
    }

    pub fn choose_folder(&mut self, note: &Document) {
        self.pick_folder(&note.get(Key::Folder));
    }

    pub fn pick_folder(&mut self, current: &str) {
        let folders = &self.tree.folders;
        let in_sight =
            folders.all().iter().enumerate().filter(|(place, _)| self.tree.has_folder(*place));
        let items = [Item::new("", t!("tree-unfiled"))].into_iter().chain(
            in_sight.map(|(place, folder)| Item::new(&folder.id, scrub(folders.path(place)))),
        );
        let file = |app: &mut App, id: String| {
            app.change_chosen(Change { folder: Some(id), ..Change::default() })
        };
        let create = move |app: &mut App, path: String| {
            let created = app.notes.new_folder(&path);
            if let Some((folder, _)) = app.report(created) {
                app.tree.folders = app.notes.folders().unwrap_or_default();
                file(app, folder.id.to_string());
            }
        };
        let picker =
            Picker::new(Action::SetFolder.label(), items.collect(), file).starting_at(current);
        self.push(picker.or_create("create-folder", t!("placeholder-folder"), create));
    }
}
