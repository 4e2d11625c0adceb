//! The app's side of folders, tags, the trash, the board and clean-up.

mod board;
mod cards;
mod drag;
mod folders;
mod menu;
mod merge;
mod suggest;
mod tags;
mod targets;
mod ticks;
mod trash;

use std::time::Instant;

pub use cards::draw as draw_board;
pub use drag::Landing;

use super::action::Action;
use super::app::{App, Focus};
use super::tree::Key;

#[derive(Default)]
pub struct State {
    /// How many suggestions there are, for the badge.
    pub suggestions: usize,
    counting: suggest::Counting,
    /// While there is one, it stands in place of both panes.
    pub board: Option<board::Board>,
    /// The board's columns, once the user has chosen them in this run.
    columns: Option<u8>,
    /// The note that was ticked last, where a range starts.
    anchor: Option<String>,
}

impl App {
    /// False if the action is not one of these.
    pub fn perform_organise(&mut self, action: Action) -> bool {
        match action {
            Action::Menu => self.context_menu(),
            Action::TickNote => self.tick_selected(),
            Action::TickRange => self.tick_range(),
            Action::TickAll => self.tick_all(),
            Action::Untick => self.tree.ticked.clear(),
            Action::NewFolder => self.ask_new_folder(),
            Action::ManageTags => self.choose_tag(),
            Action::TrashView => self.toggle_trash_view(),
            Action::EmptyTrash => self.empty_trash(),
            Action::Board => self.toggle_board(),
            Action::BoardColumns | Action::BoardColor | Action::BoardExport => {
                self.perform_on_board(action)
            }
            Action::Suggest => self.show_suggestions(),
            Action::Archive => self.merge_captures(),
            Action::UndoArchive => self.run_batch(|notes| notes.undo_archive()),
            _ => return self.perform_on_ticked(action) || self.perform_on_selected(action),
        }
        true
    }

    fn perform_on_selected(&mut self, action: Action) -> bool {
        let moves = [Action::FolderUp, Action::FolderDown, Action::FolderOut, Action::FolderIn];
        match (action, self.selected_group().map(|group| group.key.clone())) {
            (_, Some(Key::Folder(id))) if self.perform_on_folder(action, &id) => {}
            (Action::Rename, Some(Key::Tag(tag))) => self.ask_tag_name(tag),
            (Action::Merge, Some(Key::Tag(tag))) => self.choose_tag_to_join(tag),
            (Action::Trash, Some(Key::Tag(tag))) => self.ask_delete_tag(tag),
            (Action::Trash | Action::Purge, Some(Key::Trash)) => self.empty_trash(),
            _ if moves.contains(&action) => self.say(crate::t!("select-a-folder")),
            _ => {
                let open = Vec::from_iter(self.open.as_ref().map(|open| open.name().to_owned()));
                // Restoring one note follows it to its folder, which would leave the trash view.
                let ours = [
                    Action::Duplicate,
                    Action::Hide,
                    Action::SetColor,
                    Action::Merge,
                    Action::Purge,
                ]
                .contains(&action)
                    || action == Action::Trash && self.tree.only_trash;
                return ours && self.perform_on_notes(action, open);
            }
        }
        true
    }

    /// The hint line of the board, the trash view, ticked notes and folders.
    pub fn organise_hints(&self) -> Option<Vec<(Action, &'static str)>> {
        if !matches!(self.focus, Focus::List) || self.search.is_some() {
            return None;
        }
        let (menu, tick) = ((Action::Menu, "hint-menu"), (Action::TickNote, "hint-tick"));
        let (rename, board) = ((Action::Rename, "hint-rename"), (Action::Board, "hint-board"));
        let close = (Action::Back, "hint-close");
        Some(match self.selected_group().map(|group| &group.key) {
            _ if self.tree.only_trash && self.tree.rows.is_empty() => vec![close],
            Some(Key::Trash) if self.tree.ticked.is_empty() => {
                vec![(Action::Purge, "hint-empty"), (Action::TickNote, "hint-tick-all"), menu]
            }
            _ if self.tree.only_trash => vec![
                (Action::Trash, "hint-restore"),
                (Action::Purge, "hint-purge"),
                tick,
                close,
                (Action::EmptyTrash, "hint-empty"),
                menu,
            ],
            _ if !self.tree.ticked.is_empty() => vec![
                menu,
                (Action::SetFolder, "hint-move"),
                (Action::SetTags, "hint-tag"),
                (Action::Trash, "hint-trash"),
                (Action::Merge, "hint-merge"),
                (Action::SetColor, "hint-color"),
                (Action::SetStatus, "hint-status"),
                (Action::Inject, "hint-inject"),
                tick,
            ],
            _ if self.organise.board.is_some() => vec![
                (Action::Confirm, "hint-edit"),
                (Action::SetColor, "hint-color"),
                menu,
                close,
                (Action::Search, "hint-search"),
                (Action::Filter, "hint-filter"),
                (Action::Sort, "hint-sort"),
                (Action::FolderIn, "hint-columns"),
                (Action::BoardExport, "hint-export-board"),
            ],
            Some(Key::Folder(_)) => vec![
                menu,
                (Action::NewNote, "hint-new"),
                rename,
                (Action::SetFolder, "hint-move"),
                (Action::NewFolder, "hint-subfolder"),
                (Action::Trash, "hint-delete"),
                board,
                (Action::Quit, "hint-quit"),
            ],
            Some(Key::Tag(_)) => {
                vec![
                    menu,
                    rename,
                    (Action::Merge, "hint-merge"),
                    board,
                    (Action::Trash, "hint-delete"),
                ]
            }
            _ => return None,
        })
    }

    /// Does what is due, and says when something next will be. `changed`: the catalog is new.
    pub fn tick_organise(&mut self, _: Instant, changed: bool) -> Option<Instant> {
        self.finish_work(false);
        self.follow_board();
        self.follow_suggestions(changed);
        None
    }
}
