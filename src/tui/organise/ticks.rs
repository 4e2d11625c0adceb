//! Ticking notes, and what can be done to several at once.

use crate::i18n::label;
use crate::note::COLORS;
use crate::ops::{Change, Entry, Flag};
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::keymap;
use crate::tui::overlays::{Item, Picker};
use crate::tui::tree::Key;

impl App {
    /// The notes of the board, the hits or the tree's rows, from one place in the list to another.
    fn listed(&self) -> (usize, Box<dyn Iterator<Item = Option<&Entry>> + '_>) {
        match (&self.organise.board, &self.search) {
            (Some(board), _) => (board.selected, Box::new(board.cards.iter().map(Some))),
            (_, Some(search)) => {
                let hits = search.shown().into_iter().flat_map(|results| &results.found.hits);
                (search.selected, Box::new(hits.map(|hit| Some(&hit.entry))))
            }
            _ => {
                let rows = self.tree.rows.iter().map(|&row| self.tree.entry(row));
                (self.tree.selected, Box::new(rows))
            }
        }
    }

    /// Ticks these, or unticks them if all are ticked.
    fn toggle_ticks(&mut self, names: Vec<String>) {
        let ticked = &mut self.tree.ticked;
        if names.iter().all(|name| ticked.contains(name)) {
            names.iter().for_each(|name| _ = ticked.remove(name));
        } else {
            ticked.extend(names);
        }
    }

    fn notes_of(&self, key: Option<&Key>) -> Vec<String> {
        let holds = self.tree.test_for(key);
        self.catalog.notes().filter(|entry| holds(entry)).map(|it| it.name().to_owned()).collect()
    }

    /// Ticks or unticks the selected note, or all notes of the selected group.
    pub fn toggle_tick(&mut self) {
        self.focus_list();
        let names = match self.selected_group() {
            Some(group) => self.notes_of(Some(&group.key)),
            None => Vec::from_iter(self.open.as_ref().map(|open| open.name().to_owned())),
        };
        self.organise.anchor = names.first().cloned();
        self.toggle_ticks(names);
    }

    pub(super) fn tick_selected(&mut self) {
        self.toggle_tick();
        if self.selected_group().is_none() {
            self.move_in_list(1);
        }
    }

    /// Ticks every note between the one ticked last and the selected one.
    pub fn tick_range(&mut self) {
        self.focus_list();
        let (selected, listed) = self.listed();
        let listed: Vec<Option<&str>> =
            listed.map(|entry| entry.filter(|it| it.is_note()).map(Entry::name)).collect();
        let anchor =
            self.organise.anchor.as_deref().filter(|name| self.tree.ticked.contains(*name));
        // A note may have several rows, such as under Pinned and in its folder.
        let rows = (0..listed.len()).filter(|&at| anchor.is_some() && listed[at] == anchor);
        let from = rows.min_by_key(|at| at.abs_diff(selected)).unwrap_or(selected);
        let range = listed.get(from.min(selected)..=from.max(selected)).unwrap_or_default();
        let names: Vec<String> = range.iter().flatten().map(|name| (*name).to_owned()).collect();
        self.organise.anchor = listed.get(selected).copied().flatten().map(str::to_owned);
        self.tree.ticked.extend(names);
    }

    /// Ticks every card, every hit, or every note of the selected row's group.
    pub(super) fn tick_all(&mut self) {
        self.focus_list();
        let name = |entry: &Entry| entry.name().to_owned();
        let names = if let Some(board) = &self.organise.board {
            board.cards.iter().map(name).collect()
        } else if self.search.is_some() {
            // The pane shows only the best hits, and near misses are no reason to change a note.
            let all =
                self.with_request(|notes, catalog, request| notes.names_found(catalog, request));
            all.job.wait().and_then(|found| self.report(found)).unwrap_or_default()
        } else {
            self.notes_of(self.tree.selected_group().map(|group| &group.key))
        };
        self.toggle_ticks(names);
    }

    /// Changes the ticked notes, or else the open one.
    pub fn change_chosen(&mut self, change: Change) {
        match self.ticked() {
            ticked if ticked.is_empty() => self.change(change),
            ticked => self.change_notes(ticked, change),
        }
    }

    pub(super) fn change_notes(&mut self, names: Vec<String>, change: Change) {
        // Ticks stay for the next change, unless their notes leave the list.
        let leaves = change.trashed.is_some() || change.hidden.is_some();
        self.run_batch_then(
            move |notes| notes.change_notes(&names, &change),
            move |app, _| {
                if leaves {
                    app.tree.ticked.clear();
                    app.focus_list();
                    app.move_in_list(0);
                }
            },
        );
    }

    pub(super) fn entries_of(&self, names: &[String]) -> Vec<&Entry> {
        let names: foldhash::HashSet<&str> = names.iter().map(String::as_str).collect();
        self.catalog.notes().filter(|entry| names.contains(entry.name())).collect()
    }

    pub(super) fn perform_on_ticked(&mut self, action: Action) -> bool {
        let ticked = self.ticked();
        !ticked.is_empty() && self.perform_on_notes(action, ticked)
    }

    pub(super) fn perform_on_notes(&mut self, action: Action, names: Vec<String>) -> bool {
        let entries = self.entries_of(&names);
        let unless_all = |flag| Some(!entries.iter().all(|entry| entry.is(flag)));
        let none = Change::default();
        match action {
            Action::Merge if names.len() < 2 => {
                self.say(t!("merge-how", key = self.keymap.key(keymap::TREE, Action::TickNote)))
            }
            _ if names.is_empty() => self.say(t!("no-note")),
            Action::SetFolder => self.pick_folder(""),
            Action::SetKind => self.pick_kind(""),
            Action::SetStatus => self.pick_status(""),
            Action::SetTags => self.edit_tags_of(names),
            Action::Inject => self.choose_injection(names),
            Action::CopyForChat => self.copy_for_chat(&names),
            Action::Pin => {
                self.change_notes(names, Change { pinned: unless_all(Flag::Pinned), ..none })
            }
            Action::Hide => {
                self.change_notes(names, Change { hidden: unless_all(Flag::Hidden), ..none })
            }
            Action::Trash => {
                self.change_notes(names, Change { trashed: unless_all(Flag::Trashed), ..none })
            }
            Action::ToggleSensitive => {
                self.change_notes(names, Change { sensitive: unless_all(Flag::Sensitive), ..none })
            }
            Action::SetColor => {
                let current = entries.first().map_or(COLORS[0], |entry| entry.color());
                let items = COLORS.iter().map(|name| Item::new(name, label("color", name)));
                let set = move |app: &mut App, color| {
                    app.change_notes(names.clone(), Change { color: Some(color), ..none.clone() })
                };
                self.push(Picker::new(action.label(), items.collect(), set).starting_at(current));
            }
            Action::Duplicate => self.run_batch_then(
                move |notes| notes.duplicate(&names),
                |app, done| {
                    app.tree.ticked.clear();
                    done.ids.iter().take(1).for_each(|copy| app.go_to(copy));
                },
            ),
            Action::Merge => self
                .preview_merge(vec![crate::ops::organise::Group { members: names, title: None }]),
            Action::Purge => self.ask_purge(names),
            _ => return false,
        }
        true
    }
}
