//! The list of conflicts, each of which leads to the conflict view.

use crate::ops::transfer::{Row, is_conflict_copy};
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::{Item, Picker};

impl App {
    pub(super) fn list_conflicts(&mut self) {
        let started = self.transferring(
            |notes, watcher| Ok(notes.conflicts(&notes.catalog()?, watcher)),
            |app, found| {
                let item = |row: Row| {
                    let item = Item::new(&*row.id.unwrap_or_default(), row.title.for_people());
                    item.with_detail(row.detail.unwrap_or_default())
                };
                let items: Vec<_> = found.copies.into_iter().chain(found.notes).map(item).collect();
                match items.is_empty() {
                    true => app.say(t!("sync-no-conflicts")),
                    false => app.push(Picker::new(Action::Conflicts.label(), items, App::settle)),
                }
            },
        );
        self.report(started);
    }

    /// A conflict copy is first merged into its note.
    fn settle(&mut self, name: String) {
        self.close_note(true);
        let merged = is_conflict_copy(&name).then(|| self.notes.merge_copy(&name)).transpose();
        let Some(merged) = self.report(merged) else { return };
        self.changed(&name);
        let name = merged.as_ref().map_or(&*name, |note| note.name());
        self.changed(name);
        self.go_to(name);
        if self.open.as_ref().is_some_and(|open| open.conflict) {
            self.focus_editor();
            self.ask_about_conflict();
        } else {
            self.say(t!("sync-copy-merged"));
        }
    }
}
