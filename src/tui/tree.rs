//! The rows of the left pane: Pinned, folders, Unfiled and tags, and which one is selected.

mod nodes;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use nodes::{Home, Node, Sight, Tagged};

use crate::note::folders::Folders;
use crate::note::tags;
use crate::ops::{Catalog, Entry, Flag};
use crate::secret::Masked;
use crate::t;

/// In a store with more notes than this, folders start closed.
const FEW_NOTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Problems,
    Pinned,
    Folder(String),
    Unfiled,
    Tags,
    Tag(String),
    Trash,
}

/// Tells some notes from the others.
pub type Test = Arc<dyn Fn(&Entry) -> bool + Send + Sync>;

pub struct Narrow {
    pub keeps: Test,
    /// The key of the message that stands in place of the tree if no note is kept.
    pub if_empty: &'static str,
}

pub struct Group {
    pub key: Key,
    pub label: Masked,
    /// Its notes; for the tags, how many there are, or 0 while that group is closed.
    pub count: usize,
    pub depth: usize,
    pub open: bool,
    parent: Option<usize>,
}

/// A group's own row, or one of its notes by its place in the catalog.
#[derive(Clone, Copy)]
pub struct Row {
    group: u32,
    entry: Option<u32>,
}

#[derive(Default)]
pub struct Tree {
    catalog: Arc<Catalog>,
    pub folders: Folders,
    groups: Vec<Group>,
    pub rows: Vec<Row>,
    pub selected: usize,
    pub top: usize,
    /// How many notes are in sight.
    pub count: usize,
    pub show_hidden: bool,
    /// How many notes the store has, also while they are still loading.
    pub expected: usize,
    /// The names of the notes that the next action is for.
    pub ticked: HashSet<String>,
    /// The trash view: the tree has only that group.
    pub only_trash: bool,
    /// Goes up whenever the rows are made anew.
    pub version: u64,
    narrow: Option<Narrow>,
    /// A note that was asked for, and is shown although the narrowing leaves it out.
    guest: Option<String>,
    /// The groups that the user has opened or closed.
    folded: HashMap<Key, bool>,
    /// What the user chose, which outlives the rows.
    chosen: Option<(Key, Option<String>)>,
    /// The same, from before the trash view.
    chosen_outside: Option<(Key, Option<String>)>,
}

impl Group {
    pub fn count_text(&self) -> String {
        if self.key == Key::Tags && !self.open { "…".to_owned() } else { self.count.to_string() }
    }
}

impl Tree {
    pub fn group(&self, row: Row) -> &Group {
        &self.groups[row.group as usize]
    }

    pub fn entry(&self, row: Row) -> Option<&Entry> {
        row.entry.map(|at| &self.catalog.entries()[at as usize])
    }

    pub fn selected_group(&self) -> Option<&Group> {
        self.rows.get(self.selected).map(|&row| self.group(row))
    }

    pub fn selected_entry(&self) -> Option<&Entry> {
        self.entry(*self.rows.get(self.selected)?)
    }

    pub fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        if !self.ticked.is_empty() {
            let names = catalog.notes().map(Entry::name);
            self.ticked = names.filter_map(|name| self.ticked.take(name)).collect();
        }
        self.catalog = catalog;
        self.rebuild();
    }

    /// Shows only the notes that `narrow` keeps, and only the folders that hold some.
    pub fn narrow(&mut self, narrow: Option<Narrow>) {
        (self.narrow, self.guest, self.chosen, self.top) = (narrow, None, None, 0);
        self.ticked.clear();
        self.rebuild();
    }

    /// What to say in place of a tree that has been narrowed to nothing.
    pub fn nothing_left(&self) -> Option<Masked> {
        let key = self.only_trash.then_some("trash-view-empty");
        let key = key.or(self.narrow.as_ref().map(|narrow| narrow.if_empty));
        key.filter(|_| self.rows.is_empty()).map(|key| t!(key))
    }

    /// Enters the trash view, or returns to where the user was.
    pub fn view_trash(&mut self, on: bool) {
        if on {
            self.chosen_outside = self.chosen.take();
        } else {
            self.chosen = self.chosen_outside.take();
        }
        (self.only_trash, self.top) = (on, 0);
        self.ticked.clear();
        self.rebuild();
    }

    /// Whether a folder has a row, or would have if those above it were open.
    pub fn has_folder(&self, place: usize) -> bool {
        self.show_hidden || !self.folders.all()[place].concealed
    }

    pub fn show_folder(&mut self, id: &str) {
        let above = self.folders.place_of(id).into_iter().flat_map(|at| self.folders.ancestry(at));
        let above = above.skip(1).map(|at| Key::Folder(self.folders.all()[at].id.clone()));
        self.show_group(Key::Folder(id.to_owned()), above.collect());
    }

    pub fn show_tag(&mut self, tag: &str) {
        let above = tags::above(tag).map(|outer| Key::Tag(outer.to_owned()));
        self.show_group(Key::Tag(tag.to_owned()), above.chain([Key::Tags]).collect());
    }

    fn show_group(&mut self, key: Key, above: Vec<Key>) {
        self.folded.extend(above.into_iter().map(|key| (key, true)));
        (self.chosen, self.only_trash) = (Some((key, None)), false);
        self.rebuild();
    }

    fn sight(&self) -> Sight {
        Sight {
            folders: self.folders.clone(),
            show_hidden: self.show_hidden,
            keeps: self.narrow.as_ref().map(|narrow| narrow.keeps.clone()),
            guest: self.guest.clone(),
        }
    }

    /// Tells the notes that a group counts, or with `None` all that are in sight.
    pub fn test_for(&self, key: Option<&Key>) -> Test {
        let (sight, key) = (self.sight(), key.cloned());
        let inside = match &key {
            Some(Key::Folder(id)) => sight.folders.place_of(id).map(|at| sight.folders.subtree(at)),
            _ => None,
        };
        Arc::new(move |entry| match (sight.home(entry), &key) {
            (Home::Trash, Some(Key::Trash)) => true,
            (Home::Filed(place), key) => match key {
                None => true,
                Some(Key::Pinned) => entry.is(Flag::Pinned),
                Some(Key::Unfiled) => place.is_none(),
                Some(Key::Folder(_)) => {
                    place.zip(inside.as_ref()).is_some_and(|(at, inside)| inside.contains(&at))
                }
                Some(Key::Tags) => entry.labels().next().is_some(),
                Some(Key::Tag(top)) => entry.labels().any(|tag| tags::under(tag, top).is_some()),
                Some(Key::Problems | Key::Trash) => false,
            },
            _ => false,
        })
    }

    pub fn rebuild(&mut self) {
        let (catalog, sight) = (self.catalog.clone(), self.sight());
        let (mut problems, mut pinned, mut unfiled, mut trash) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut filed = vec![Vec::new(); sight.folders.all().len()];
        let (mut tagged, tags_open) = (Tagged::default(), self.is_open(&Key::Tags));
        for (at, entry) in (0..).zip(catalog.entries()) {
            match sight.home(entry) {
                Home::Problems => problems.push(at),
                Home::Trash => trash.push(at),
                Home::Filed(place) => {
                    place.map_or(&mut unfiled, |place| &mut filed[place]).push(at);
                    pinned.extend(entry.is(Flag::Pinned).then_some(at));
                    // Sorting a large store by tag is most of the work, and a closed group needs none.
                    if tags_open || tagged.is_empty() {
                        tagged.add(entry, at);
                    }
                }
                Home::Nowhere => {}
            }
        }
        self.count = unfiled.len() + filed.iter().map(Vec::len).sum::<usize>();
        let offset = self.selected.saturating_sub(self.top);
        (self.groups, self.rows) = (Vec::new(), Vec::new());
        self.version += 1;
        if !self.only_trash {
            self.add_unless_empty(Key::Problems, t!("tree-problems"), problems);
            self.add_unless_empty(Key::Pinned, t!("tree-pinned"), pinned);
            self.add_nested(sight.folder_nodes(filed), None);
            self.add_unless_empty(Key::Unfiled, t!("tree-unfiled"), unfiled);
        }
        if !self.only_trash && !tagged.is_empty() {
            let count = if tags_open { tagged.count() } else { 0 };
            if let Some(tags) = self.add_group(Key::Tags, t!("tree-tags"), count, None) {
                self.add_nested(tagged.nodes(), Some(tags));
            }
        }
        self.add_unless_empty(Key::Trash, t!("tree-trash"), trash);
        self.selected =
            self.find_chosen().unwrap_or(self.selected).min(self.rows.len().saturating_sub(1));
        // Rows that come and go above the selection do not move it on the screen, once it has scrolled.
        self.top = if self.top == 0 { 0 } else { self.selected.saturating_sub(offset) };
    }

    /// A group's notes follow the groups inside it.
    fn add_nested(&mut self, nodes: Vec<Node>, root: Option<usize>) {
        // The nodes that enclose the current one: each one's group if that is open, and its notes.
        let mut stack: Vec<(Option<usize>, Vec<u32>)> = Vec::new();
        for node in nodes.into_iter().map(Some).chain([None]) {
            let depth = node.as_ref().map_or(0, |node| node.depth);
            for (group, notes) in stack.split_off(depth).into_iter().rev() {
                self.add_notes(group, notes);
            }
            let Some(Node { key, label, total, notes, .. }) = node else { break };
            let group = match stack.last() {
                None => self.add_group(key, label, total, root),
                Some(&(Some(above), _)) => self.add_group(key, label, total, Some(above)),
                Some((None, _)) => None,
            };
            stack.push((group, notes));
        }
    }

    fn add_unless_empty(&mut self, key: Key, label: Masked, notes: Vec<u32>) {
        if !notes.is_empty() {
            let group = self.add_group(key, label, notes.len(), None);
            self.add_notes(group, notes);
        }
    }

    fn is_open(&self, key: &Key) -> bool {
        self.only_trash
            || self.folded.get(key).copied().unwrap_or(match key {
                Key::Folder(_) | Key::Tags => {
                    self.expected.max(self.catalog.entries().len()) <= FEW_NOTES
                }
                Key::Tag(_) | Key::Trash => false,
                Key::Problems | Key::Pinned | Key::Unfiled => true,
            })
    }

    /// Returns the group if it is open.
    fn add_group(
        &mut self,
        key: Key,
        label: Masked,
        count: usize,
        parent: Option<usize>,
    ) -> Option<usize> {
        let open = self.is_open(&key);
        let depth = parent.map_or(0, |parent| self.groups[parent].depth + 1);
        self.rows.push(Row { group: self.groups.len() as u32, entry: None });
        self.groups.push(Group { key, label, count, depth, open, parent });
        open.then_some(self.groups.len() - 1)
    }

    fn add_notes(&mut self, group: Option<usize>, notes: Vec<u32>) {
        let Some(group) = group else { return };
        let entries = self.catalog.entries();
        let mut keyed: Vec<_> = notes
            .into_iter()
            .map(|at| (!entries[at as usize].is(Flag::Pinned), -entries[at as usize].updated, at))
            .collect();
        keyed.sort_unstable();
        self.rows
            .extend(keyed.into_iter().map(|(.., at)| Row { group: group as u32, entry: Some(at) }));
    }

    /// The chosen row, or the same note in another group. Until something is chosen, the first note.
    fn find_chosen(&self) -> Option<usize> {
        let Some((key, name)) = &self.chosen else {
            return self.rows.iter().position(|&row| self.entry(row).is_some_and(Entry::is_note));
        };
        let at = name
            .as_ref()
            .map(|name| self.catalog.entries().iter().position(|entry| entry.name() == name));
        let at = at.map_or(Some(None), |at| at.map(|at| Some(at as u32)))?;
        let in_group =
            self.rows.iter().position(|&row| row.entry == at && self.group(row).key == *key);
        in_group.or_else(|| {
            self.rows.iter().position(|&row| {
                at.is_some() && row.entry == at && self.group(row).key != Key::Trash
            })
        })
    }

    pub fn select(&mut self, row: usize) {
        self.selected = row.min(self.rows.len().saturating_sub(1));
        let key = self.selected_group().map(|group| group.key.clone());
        self.chosen =
            key.map(|key| (key, self.selected_entry().map(|entry| entry.name().to_owned())));
    }

    /// From now on the selection stays on its note when others arrive above it.
    pub fn settle(&mut self) {
        if self.chosen.is_none() {
            self.select(self.selected);
        }
    }

    /// Selects a note, opening the groups above it if it has no row yet.
    pub fn show(&mut self, name: &str) {
        let in_group = self.selected_group().map_or(Key::Unfiled, |group| group.key.clone());
        self.chosen = Some((in_group, Some(name.to_owned())));
        if let (None, Some(entry)) = (self.find_chosen(), self.catalog.named(name)) {
            let above = self
                .folders
                .place_of(entry.folder())
                .into_iter()
                .flat_map(|place| self.folders.ancestry(place));
            let mut keys: Vec<Key> =
                above.map(|place| Key::Folder(self.folders.all()[place].id.clone())).collect();
            if keys.is_empty() || entry.is(Flag::Trashed) {
                keys = vec![if entry.is(Flag::Trashed) { Key::Trash } else { Key::Unfiled }];
            }
            self.chosen = Some((keys[0].clone(), Some(name.to_owned())));
            self.only_trash &= entry.is(Flag::Trashed);
            self.guest = Some(name.to_owned());
            self.folded.extend(keys.into_iter().map(|key| (key, true)));
            self.rebuild();
        }
        self.selected = self.find_chosen().unwrap_or(self.selected);
    }

    /// Opens or closes the selected group. Closing from anywhere else goes to the group above.
    pub fn fold(&mut self, open: bool) {
        let Some(&row) = self.rows.get(self.selected) else { return };
        let group = self.group(row);
        if row.entry.is_none() && group.open != open {
            self.folded.insert(group.key.clone(), open);
            self.select(self.selected);
            self.rebuild();
        } else if open {
            self.select(self.selected + 1);
        } else if let Some(above) =
            if row.entry.is_some() { Some(row.group as usize) } else { group.parent }
        {
            self.select(self.rows.iter().position(|row| row.group as usize == above).unwrap_or(0));
        }
    }

    /// Closes every group, or opens the folders again if all are closed.
    pub fn fold_all(&mut self) {
        let open = !self.groups.iter().any(|group| group.open);
        let folders = self.folders.all().iter().map(|folder| Key::Folder(folder.id.clone()));
        self.folded = folders
            .chain([Key::Problems, Key::Pinned, Key::Unfiled, Key::Tags])
            .map(|key| (key, open))
            .collect();
        self.rebuild();
        self.select(self.selected);
    }
}
