//! Where in the tree each note belongs, and the folders and tags that nest.

use foldhash::HashMap;

use super::{Key, Test};
use crate::note::folders::Folders;
use crate::note::tags;
use crate::ops::{Entry, Flag};
use crate::secret::{Masked, scrub};

/// A folder or a tag. In a list of them, each is followed by those inside it.
pub struct Node {
    pub key: Key,
    pub label: Masked,
    pub depth: usize,
    /// Its notes and those of the nodes inside it, each counted once.
    pub total: usize,
    pub notes: Vec<u32>,
}

pub enum Home {
    Problems,
    Trash,
    /// In this folder, or unfiled.
    Filed(Option<usize>),
    Nowhere,
}

/// What decides whether a note is shown.
pub struct Sight {
    pub folders: Folders,
    pub show_hidden: bool,
    pub keeps: Option<Test>,
    pub guest: Option<String>,
}

impl Sight {
    fn shows(&self, place: usize) -> bool {
        self.show_hidden || !self.folders.all()[place].concealed
    }

    #[inline]
    pub fn home(&self, entry: &Entry) -> Home {
        let place = self.folders.place_of(entry.folder());
        let left_out = |keeps: &Test| !keeps(entry) && self.guest.as_deref() != Some(entry.name());
        if entry.is(Flag::Unreadable) {
            Home::Problems
        } else if !entry.is_note() || self.keeps.as_ref().is_some_and(left_out) {
            Home::Nowhere
        } else if entry.is(Flag::Trashed) {
            Home::Trash
        } else if place.is_none_or(|place| self.shows(place))
            && (self.show_hidden || !entry.is(Flag::Hidden) && !entry.is(Flag::System))
        {
            Home::Filed(place)
        } else {
            Home::Nowhere
        }
    }

    /// `filed` has the notes of each folder.
    pub fn folder_nodes(&self, filed: Vec<Vec<u32>>) -> Vec<Node> {
        let mut totals = vec![0; filed.len()];
        for (place, notes) in filed.iter().enumerate() {
            self.folders.ancestry(place).for_each(|above| totals[above] += notes.len());
        }
        let shown = |(place, _): &(usize, _)| {
            self.shows(*place) && (self.keeps.is_none() || totals[*place] > 0)
        };
        let node = |(place, notes): (usize, _)| {
            let folder = &self.folders.all()[place];
            let (key, label) = (Key::Folder(folder.id.clone()), scrub(&folder.name));
            Node { key, label, depth: folder.depth, total: totals[place], notes }
        };
        filed.into_iter().enumerate().filter(shown).map(node).collect()
    }
}

#[derive(Default)]
struct Tag {
    notes: Vec<u32>,
    total: usize,
    counted: Option<u32>,
}

#[derive(Default)]
pub struct Tagged<'a>(HashMap<&'a str, Tag>);

impl<'a> Tagged<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many tags are on some note.
    pub fn count(&self) -> usize {
        self.0.values().filter(|tag| !tag.notes.is_empty()).count()
    }

    pub fn add(&mut self, entry: &'a Entry, at: u32) {
        for own in entry.labels() {
            for name in tags::above(own).chain([own]) {
                let tag = self.0.entry(name).or_default();
                tag.total += usize::from(tag.counted.replace(at) != Some(at));
                tag.notes.extend((name.len() == own.len()).then_some(at));
            }
        }
    }

    pub fn nodes(self) -> Vec<Node> {
        let lineage = |name: &'a str| Vec::from_iter(tags::above(name).chain([name]));
        let mut all: Vec<_> = self.0.into_iter().map(|(name, tag)| (lineage(name), tag)).collect();
        all.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let node = |(lineage, Tag { notes, total, .. }): (Vec<&str>, Tag)| {
            let depth = lineage.len() - 1;
            let name = lineage[depth];
            let label = match depth {
                0 => scrub(format!("#{name}")),
                _ => scrub(&name[lineage[depth - 1].len()..]),
            };
            Node { key: Key::Tag(name.to_owned()), label, depth, total, notes }
        };
        all.into_iter().map(node).collect()
    }
}
