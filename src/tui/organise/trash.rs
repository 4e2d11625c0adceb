//! The trash view, and purging.

use crate::ops::organise::Purged;
use crate::tui::app::App;
use crate::tui::overlays::Picker;
use crate::tui::tree::Key;
use crate::tui::work::names;
use crate::{t, text};

impl App {
    pub fn toggle_trash_view(&mut self) {
        self.focus_list();
        (self.search, self.organise.board) = (None, None);
        self.tree.view_trash(!self.tree.only_trash);
        self.preview();
    }

    pub(super) fn empty_trash(&mut self) {
        let holds = self.tree.test_for(Some(&Key::Trash));
        let trashed = self.catalog.trash().into_iter().filter(|entry| holds(entry));
        match Vec::from_iter(trashed.map(|entry| entry.name().to_owned())) {
            names if names.is_empty() => self.say(t!("trash-is-empty")),
            names => self.ask_purge(names),
        }
    }

    /// The question starts at "no", so that a stray Enter destroys nothing.
    pub(super) fn ask_purge(&mut self, chosen: Vec<String>) {
        let entries = self.entries_of(&chosen);
        if entries.iter().any(|entry| !entry.is(crate::ops::Flag::Trashed)) {
            return self.say(t!("purge-only-trash"));
        }
        let title = entries.first().map(|entry| text::one_line(entry.title())).unwrap_or_default();
        let question = t!("purge-question", count = chosen.len(), title = text::clip(&title, 60));
        let purge = move |app: &mut App| {
            // An open note that vanishes is put into the history, and its typing into a draft.
            app.focus_list();
            app.close_note(true);
            let (chosen, live) = (chosen.clone(), app.live.clone());
            app.in_background(
                move |notes, report| {
                    notes.purge(&chosen, report).inspect(|_| live.reread_many(&chosen))
                },
                App::forget_purged,
            );
        };
        self.push(Picker::confirm(question, t!("purge-yes"), purge).starting_at("no"));
    }

    fn forget_purged(&mut self, Purged { ids, message, plans, .. }: Purged) {
        let gone: foldhash::HashSet<String> = names(&ids).into_iter().collect();
        self.drafts.retain(|name, _| !gone.contains(name));
        self.visited.retain(|(name, _)| !gone.contains(name));
        self.trail.iter_mut().for_each(|trail| trail.retain(|(name, _)| !gone.contains(name)));
        self.tree.ticked.retain(|name| !gone.contains(name));
        // A batch remembers how many single changes came before it.
        let stays: Vec<bool> = self.undo.iter().map(|undo| !gone.contains(undo.name())).collect();
        self.undo.retain(|undo| !gone.contains(undo.name()));
        self.work.batches.retain_mut(|(depth, plan)| {
            *depth = stays.iter().take(*depth).filter(|stays| **stays).count();
            let Some(ids) = plans.iter().find(|ids| ids[0] == *plan) else { return true };
            ids.get(1).map(|new| plan.clone_from(new)).is_some()
        });
        self.show_store();
        self.move_in_list(0);
        self.say(message);
    }
}
