//! Dragging a row of the tree onto another.

use crate::ops::Change;
use crate::ops::organise::Destination;
use crate::secret::{Masked, scrub};
use crate::t;
use crate::tui::app::App;
use crate::tui::tree::Key;

/// What letting go would do.
pub enum Landing {
    Folder(String, Destination),
    Notes(Vec<String>, Box<Change>),
}

impl App {
    /// For the selected row, held over `row` at `column`; and the words for it. A folder that is
    /// held left of another's name goes beside it, and otherwise inside.
    pub fn landing(&self, row: Option<usize>, column: u16) -> Option<(Landing, Masked)> {
        let tree = &self.tree;
        let over = row.and_then(|row| tree.rows.get(row).copied());
        let group = over.map(|row| tree.group(row));
        if row == Some(tree.selected) {
            return None;
        }
        if let Some(Key::Folder(id)) = self.selected_group().map(|group| &group.key) {
            let (to, key) = match group.map(|group| (&group.key, group.depth)) {
                None | Some((Key::Unfiled, _)) => (Destination::Top, "drop-top"),
                Some((Key::Folder(other), _)) if other == id => return None,
                Some((Key::Folder(other), depth)) => {
                    let beside = tree.entry(over?).is_none() && usize::from(column) < 3 + 2 * depth;
                    match beside.then_some(row? < tree.selected) {
                        None => (Destination::Inside(other.clone()), "drop-inside"),
                        Some(true) => (Destination::Before(other.clone()), "drop-before"),
                        Some(false) => (Destination::After(other.clone()), "drop-after"),
                    }
                }
                _ => return None,
            };
            let name = group.map(|group| group.label.clone()).unwrap_or_default();
            return Some((Landing::Folder(id.clone(), to), t!(key, name = name)));
        }
        let (held, group) = (tree.selected_entry().filter(|entry| entry.is_note())?, group?);
        let names = if tree.ticked.contains(held.name()) {
            self.ticked()
        } else {
            vec![held.name().into()]
        };
        let from = &tree.selected_group()?.key;
        let none = Change { trashed: (*from == Key::Trash).then_some(false), ..Change::default() };
        let (change, key) = match &group.key {
            key if key == from => return None,
            Key::Folder(id) => (Change { folder: Some(id.clone()), ..none }, "drop-inside"),
            Key::Unfiled => (Change { folder: Some(String::new()), ..none }, "drop-inside"),
            Key::Trash => (Change { trashed: Some(true), ..none }, "drop-inside"),
            Key::Pinned => (Change { pinned: Some(true), ..none }, "drop-pin"),
            Key::Tag(tag) => (Change { tag: vec![tag.clone()], ..none }, "drop-tag"),
            Key::Problems | Key::Tags => return None,
        };
        let name = if let Key::Tag(tag) = &group.key { scrub(tag) } else { group.label.clone() };
        Some((Landing::Notes(names, Box::new(change)), t!(key, name = name)))
    }

    pub fn land(&mut self, landing: Landing) {
        match landing {
            Landing::Folder(id, to) => self.move_folder(id, to),
            Landing::Notes(names, change) => self.change_notes(names, *change),
        }
    }
}
