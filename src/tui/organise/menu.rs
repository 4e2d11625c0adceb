//! The context menu: what can be done to the selected row.

use crate::note::Key as Field;
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::keymap;
use crate::tui::overlays::{Item, Picker};
use crate::tui::tree::Key;

/// Actions, each with the key of a label that fits this row better than its own, or none.
type Menu = Vec<(Action, &'static str)>;

fn plain<const N: usize>(actions: [Action; N]) -> Menu {
    actions.map(|action| (action, "")).into()
}

impl App {
    fn menu(&self) -> Menu {
        let fields = plain([
            Action::SetFolder,
            Action::SetTags,
            Action::SetStatus,
            Action::SetColor,
            Action::Inject,
            Action::Pin,
        ]);
        let (restore, trash) = ((Action::Trash, "menu-restore"), (Action::Trash, "menu-trash"));
        let ticked = self.ticked();
        if !ticked.is_empty() {
            let clear = (Action::Untick, "");
            if self.entries_of(&ticked).iter().all(|entry| entry.is(crate::ops::Flag::Trashed)) {
                return vec![restore, (Action::Purge, ""), clear];
            }
            let more = plain([Action::Merge, Action::Duplicate, Action::Hide, Action::CopyForChat]);
            return [fields, more, plain([Action::Board]), vec![trash, clear]].concat();
        }
        let group = vec![(Action::Board, ""), (Action::TickNote, "menu-tick-group")];
        match (self.selected_group().map(|group| &group.key), &self.open) {
            (Some(Key::Folder(_)), _) => [
                plain([Action::NewNote, Action::NewFolder]),
                vec![
                    (Action::Rename, "menu-rename-folder"),
                    (Action::SetFolder, "menu-move-folder"),
                ],
                plain([Action::FolderUp, Action::FolderDown, Action::FolderIn, Action::FolderOut]),
                group,
                vec![
                    (Action::Hide, ""),
                    (Action::ToggleHidden, ""),
                    (Action::Trash, "menu-delete-folder"),
                ],
            ]
            .concat(),
            (Some(Key::Tag(_)), _) => [
                vec![(Action::Rename, "menu-rename-tag"), (Action::Merge, "menu-merge-tag")],
                plain([Action::NewNote]),
                group,
                vec![(Action::Trash, "menu-delete-tag")],
            ]
            .concat(),
            (Some(Key::Tags), _) => [plain([Action::ManageTags]), group].concat(),
            (Some(Key::Trash), _) => {
                [plain([Action::TrashView, Action::EmptyTrash]), group].concat()
            }
            (Some(Key::Pinned | Key::Unfiled), _) => {
                [plain([Action::NewNote, Action::NewFolder, Action::ToggleHidden]), group].concat()
            }
            (_, Some(open)) if open.base.flag(Field::Deleted) => {
                [vec![restore], plain([Action::Purge, Action::TickNote, Action::EmptyTrash])]
                    .concat()
            }
            (_, Some(_)) => [
                plain([Action::Rename]),
                fields,
                plain([Action::TickNote, Action::Duplicate, Action::Hide, Action::CopyForChat]),
                plain([Action::Dispatch, Action::Schedule, Action::History, Action::Backlinks]),
                vec![trash],
            ]
            .concat(),
            _ if self.unreadable.is_some() || self.selected_group().is_some() => {
                plain([Action::Problems])
            }
            _ => plain([Action::NewNote, Action::NewFolder]),
        }
    }

    pub(super) fn context_menu(&mut self) {
        let mut menu = self.menu();
        if self.organise.board.is_some() {
            menu.retain(|(action, _)| *action != Action::Board);
            menu.extend([(Action::Search, "menu-search-board"), (Action::Sort, "menu-sort-board")]);
            menu.extend(plain([Action::BoardColor, Action::BoardColumns, Action::BoardExport]));
        }
        let item = |(action, label): (Action, &str)| {
            let label = if label.is_empty() { action.label() } else { t!(label) };
            Item::new(action.name(), label).with_key(self.keymap.key(keymap::TREE, action))
        };
        let title = self.targets_label().map(|label| crate::text::clip(label, 40).into_owned());
        self.push(Picker::new(title, menu.into_iter().map(item).collect(), |app, name| {
            let action = Action::named(&name).filter(|it| !app.board_input(&Input::Action(*it)));
            action.into_iter().for_each(|action| app.perform(action))
        }));
    }
}
