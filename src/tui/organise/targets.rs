//! Which notes an action applies to.

use crate::secret::{Masked, scrub};
use crate::tui::app::{App, Focus};
use crate::tui::tree::{Group, Key};
use crate::{t, text};

impl App {
    /// The ticked notes in list order. While the user is inside a note, only that note counts.
    pub fn ticked(&self) -> Vec<String> {
        if self.tree.ticked.is_empty() || !matches!(self.focus, Focus::List) {
            return Vec::new();
        }
        let is_ticked = |entry: &&crate::ops::Entry| self.tree.ticked.contains(entry.name());
        in_list_order(self.catalog.notes().filter(is_ticked))
    }

    /// The folder, tag or other group whose own row is selected.
    pub fn selected_group(&self) -> Option<&Group> {
        let in_tree = matches!(self.focus, Focus::List)
            && self.search.is_none()
            && self.organise.board.is_none();
        self.tree.selected_group().filter(|_| in_tree && self.tree.selected_entry().is_none())
    }

    /// The ticked notes, else those of the selected folder or tag, else the open note.
    pub fn targets(&self) -> Vec<String> {
        match (self.ticked(), self.selected_group()) {
            (ticked, _) if !ticked.is_empty() => ticked,
            (_, Some(group)) => {
                let holds = self.tree.test_for(Some(&group.key));
                in_list_order(self.catalog.notes().filter(|entry| holds(entry)))
            }
            _ => Vec::from_iter(self.open.as_ref().map(|open| open.name().to_owned())),
        }
    }

    /// What [`App::targets`] are, in a few words.
    pub fn targets_label(&self) -> Masked {
        match (self.ticked().len(), self.selected_group()) {
            (count @ 1.., _) => t!("ticked-count", count = count),
            (_, Some(Group { key: Key::Tag(tag), .. })) => scrub(format!("#{tag}")),
            (_, Some(group)) => group.label.clone(),
            _ => self.open.as_ref().map(|open| open.base.masked_title()).unwrap_or_default(),
        }
        .map(text::one_line)
    }
}

fn in_list_order<'a>(entries: impl Iterator<Item = &'a crate::ops::Entry>) -> Vec<String> {
    let mut entries: Vec<_> = entries.map(|entry| entry.list_order()).collect();
    entries.sort_unstable();
    entries.into_iter().map(|(.., name)| name.to_owned()).collect()
}
