//! What can be done to a folder's row.

use crate::ops::organise::Destination;
use crate::secret::{Masked, Raw, scrub};
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::{Item, Picker, Prompt};
use crate::tui::tree::Key;

impl App {
    pub(super) fn perform_on_folder(&mut self, action: Action, id: &str) -> bool {
        let folders = &self.tree.folders;
        let Some(place) = folders.place_of(id) else { return false };
        let (folder, id) = (folders.all()[place].clone(), id.to_owned());
        let id_at = |at: usize| folders.all()[at].id.clone();
        let siblings = || folders.children(folder.parent).filter(|&at| self.tree.has_folder(at));
        let above = siblings().filter(|&at| at < place).last().map(id_at);
        let (to, otherwise) = match action {
            Action::FolderUp => (above.map(Destination::Before), "folder-is-first"),
            Action::FolderIn => (above.map(Destination::Inside), "folder-none-above"),
            Action::FolderDown => (
                siblings().find(|&at| at > place).map(id_at).map(Destination::After),
                "folder-is-last",
            ),
            Action::FolderOut => {
                (folder.parent.map(id_at).map(Destination::After), "folder-is-top")
            }
            _ => {
                match action {
                    Action::Rename => self.ask_folder_name(id, &folder.name),
                    Action::SetFolder => self.choose_parent(place),
                    Action::Trash => self.ask_delete_folder(id),
                    Action::Hide => {
                        let hidden = !folder.hidden && !folder.system;
                        self.run_batch(move |notes| notes.hide_folder(&id, hidden))
                    }
                    _ => return false,
                }
                return true;
            }
        };
        match to {
            Some(to) => self.move_folder(id, to),
            None => self.say(t!(otherwise)),
        }
        true
    }

    pub(super) fn move_folder(&mut self, id: String, to: Destination) {
        let moved = id.clone();
        self.run_batch_then(
            move |notes| notes.move_folder(&id, &to),
            move |app, _| app.tree.show_folder(&moved),
        );
    }

    /// On a folder's own row the new one goes inside it, unless the user chooses the top level.
    pub(super) fn ask_new_folder(&mut self) {
        let parent = self.selected_group().and_then(|group| match &group.key {
            Key::Folder(id) => {
                Some((id.clone(), group.label.map(|it| crate::text::clip(it, 16).into())))
            }
            _ => None,
        });
        let places = parent
            .iter()
            .flat_map(|(_, name)| [t!("folder-inside", folder = name), t!("folder-top-level")]);
        let places = places.collect();
        let create = move |app: &mut App, path: &str, choice| {
            let (folder, done) = match parent.as_ref().filter(|_| choice == 0) {
                Some((parent, _)) => app.notes.new_folder_in(parent, path)?,
                None => app.notes.new_folder(path)?,
            };
            app.focus_list();
            (app.search, app.organise.board) = (None, None);
            app.show_store();
            app.tree.show_folder(&folder.id);
            app.preview();
            app.announce(done);
            Ok(())
        };
        let prompt = Prompt::new(
            Action::NewFolder.label(),
            t!("placeholder-new-folder"),
            Raw::new(""),
            create,
        );
        self.push(prompt.with_choices(places).with_hints("hint-save", "hint-where"));
    }

    fn ask_folder_name(&mut self, id: String, name: &str) {
        let rename = move |app: &mut App, name: &str, _| {
            let (id, name) = (id.clone(), name.to_owned());
            app.try_batch(move |notes| notes.rename_folder(&id, &name), |_, _| {})
        };
        self.push(Prompt::new(t!("menu-rename-folder"), Masked::default(), Raw::new(name), rename));
    }

    fn choose_parent(&mut self, place: usize) {
        let (folders, inside) = (&self.tree.folders, self.tree.folders.subtree(place));
        let others =
            (0..folders.all().len()).filter(|at| !inside.contains(at) && self.tree.has_folder(*at));
        let others = others.map(|at| Item::new(&folders.all()[at].id, scrub(folders.path(at))));
        let items = [Item::new("", t!("folder-top-level"))].into_iter().chain(others).collect();
        let id = folders.all()[place].id.clone();
        self.push(Picker::new(t!("menu-move-folder"), items, move |app, parent| {
            let to = if parent.is_empty() { Destination::Top } else { Destination::Inside(parent) };
            app.move_folder(id.clone(), to)
        }));
    }

    fn ask_delete_folder(&mut self, id: String) {
        let removal = self.notes.folder_removal(&self.catalog, &id);
        let Some(removal) = self.report(removal) else { return };
        let delete = move |app: &mut App| {
            let id = id.clone();
            app.run_batch_then(move |notes| notes.delete_folder(&id), |app, _| app.move_in_list(0))
        };
        if removal.is_empty() {
            return delete(self);
        }
        let question = removal.describe("folder-delete-question");
        self.push(Picker::confirm(question, t!("menu-delete-folder"), delete));
    }
}
