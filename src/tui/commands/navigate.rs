//! Moving between the tree, search, the note's fields and its text.

use super::CHIPS;
use crate::note::Document;
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::{App, Focus};
use crate::tui::open::Open;
use crate::tui::overlays::Filters;
use crate::tui::search::Search;

/// So many edited notes keep their undo history after the user has left them.
const EDITS_REMEMBERED: usize = 8;

impl App {
    pub fn pane_input(&mut self, input: Input) {
        let handled = match self.focus {
            Focus::List if self.search.is_some() => self.search_input(&input),
            Focus::List if self.organise.board.is_some() => self.board_input(&input),
            Focus::List => self.tree_input(&input),
            Focus::Title(..) => self.title_input(&input),
            Focus::Chip(index) => self.chip_input(index, &input),
            Focus::Editor => self.editor_input(&input),
        };
        match input {
            Input::Action(action) | Input::Select(action) if !handled => self.perform(action),
            _ => {}
        }
    }

    fn tree_input(&mut self, input: &Input) -> bool {
        let on_group = self
            .tree
            .selected_group()
            .filter(|_| self.tree.selected_entry().is_none())
            .map(|group| group.open);
        match (input, on_group) {
            (Input::Paste(text), _) => self.start_capture(Some(text.clone())),
            (Input::Action(action), _) if let Some(step) = action.list_step(self.page) => {
                self.move_in_list(step)
            }
            (Input::Action(Action::Confirm), Some(open)) => self.tree.fold(!open),
            (Input::Action(Action::Confirm | Action::Right), None) => {
                self.move_in_list(0);
                self.focus_editor();
            }
            (Input::Action(action @ (Action::Left | Action::Right)), _) => {
                self.tree.fold(*action == Action::Right);
                self.preview();
            }
            _ => return false,
        }
        true
    }

    pub fn start_search(&mut self) {
        self.focus_list();
        self.organise.board = None;
        let search = self.search.get_or_insert_with(Search::default);
        search.field.input(&Input::Action(Action::SelectAll));
        self.run_search(true);
    }

    fn search_input(&mut self, input: &Input) -> bool {
        let Some(search) = &mut self.search else { return false };
        let before = search.field.text().to_owned();
        match input {
            Input::Action(Action::EraseLeft) if before.is_empty() => {
                self.chips().len().checked_sub(1).into_iter().for_each(|at| self.remove_chip(at))
            }
            Input::Action(Action::Filter) => self.push(Filters::new(self)),
            _ if search.field.input(input) => {
                if search.field.text() != before {
                    self.run_search(false);
                }
            }
            Input::Action(action) if let Some(step) = action.list_step(self.page / 2) => {
                self.move_in_list(step)
            }
            Input::Action(action @ (Action::Cut | Action::Copy | Action::Paste)) => {
                let selected = search.field.selected();
                self.clipboard(*action, selected);
            }
            Input::Action(Action::Confirm | Action::Next) => {
                search.poll(true);
                self.preview();
                self.focus_editor();
            }
            _ => return false,
        }
        true
    }

    pub fn move_in_list(&mut self, step: isize) {
        match &mut self.search {
            _ if let Some(board) = &mut self.organise.board => board.step(step),
            Some(search) => {
                let last =
                    search.shown().map_or(0, |results| results.found.hits.len().saturating_sub(1));
                search.selected = search.selected.saturating_add_signed(step).min(last);
            }
            None => self.tree.select(self.tree.selected.saturating_add_signed(step)),
        }
        self.preview();
    }

    fn chip_input(&mut self, index: usize, input: &Input) -> bool {
        match input {
            Input::Action(Action::Confirm) | Input::Char(' ') => self.perform(CHIPS[index]),
            Input::Action(Action::Right | Action::Next) if index + 1 < CHIPS.len() => {
                self.focus = Focus::Chip(index + 1)
            }
            Input::Action(Action::Left | Action::Previous) if index > 0 => {
                self.focus = Focus::Chip(index - 1)
            }
            Input::Action(Action::Down | Action::Next) => self.focus = Focus::Editor,
            Input::Action(Action::Up | Action::Previous) => self.focus_title(),
            _ => return false,
        }
        true
    }

    /// Esc: out of the note, then the search, the ticks, the board and the trash view.
    pub fn back(&mut self) {
        if !matches!(self.focus, Focus::List) {
            self.focus_list();
        } else if self.search.is_none() && !self.tree.ticked.is_empty() {
            self.tree.ticked.clear();
        } else if self.organise.board.is_some() {
            self.close_board();
        } else if self.search.is_none() && self.tree.only_trash {
            self.toggle_trash_view();
        } else if self.search.take().is_some() {
            if let Some(open) = &self.open {
                self.tree.show(open.name());
            }
            self.preview();
        }
    }

    pub fn focus_list(&mut self) {
        self.commit_title();
        if !matches!(std::mem::replace(&mut self.focus, Focus::List), Focus::List) {
            self.publish();
            if let Some(open) = &mut self.open {
                open.editor.buffer.cover();
                self.tree.show(open.base.name());
            }
        }
    }

    pub fn focus_editor(&mut self) {
        if let Some(open) = &self.open {
            self.tree.show(open.name());
            self.focus = Focus::Editor;
        } else if let Some(error) = self.unreadable.clone() {
            self.report::<()>(Err(error));
        }
    }

    /// Opens whatever the left pane has selected. A hit opens at its match.
    pub fn preview(&mut self) {
        let name = match &self.search {
            _ if let Some(board) = &self.organise.board => board.selected_name(),
            Some(search) if search.results.is_none() => return,
            Some(search) => search.selected_name(),
            None => self.tree.selected_entry().map(|entry| entry.name()),
        };
        match name.map(str::to_owned) {
            Some(name) => self.load(&name),
            None => {
                self.close_note(true);
                self.unreadable = None;
            }
        }
        if let (Some(results), Some(open)) =
            (self.search.as_ref().and_then(Search::shown), &mut self.open)
        {
            let buffer = &mut open.editor.buffer;
            if let Some(at) = buffer.first_uncovered(|text| results.query.first_hit(text)) {
                buffer.move_to(at, false);
            }
        }
    }

    fn load(&mut self, name: &str) {
        if self.open.as_ref().is_some_and(|open| open.name() == name) {
            return;
        }
        // A draft outlives its file, and saving it brings the file back.
        let drafted = || self.drafts.get(name).and_then(|draft| draft.base.clone());
        let read =
            self.notes.read_if_present(name).or_else(|error| drafted().map(Some).ok_or(error));
        match read.map(|note| note.or_else(drafted)) {
            Ok(Some(note)) => self.show_note(note),
            other => {
                self.close_note(true);
                self.unreadable = other.err();
            }
        }
    }

    pub fn show_note(&mut self, note: Document) {
        self.close_note(true);
        let mut open = Open::new(self.notes.clone(), self.jobs.clone(), note);
        if let Some(at) = self.visited.iter().position(|(name, _)| name == open.name()) {
            open.resume(self.visited.remove(at).1);
        }
        if let Some((Some(base), text)) =
            self.drafts.remove(open.name()).map(|draft| (draft.base, draft.text))
        {
            open.recover(&base, text.borrowed());
            self.say(t!("recovered"));
        }
        (self.open, self.unreadable) = (Some(open), None);
    }

    /// Opens a note and selects it in the tree.
    pub fn go_to(&mut self, name: &str) {
        self.commit_title();
        self.search = None;
        self.load(name);
        self.tree.show(name);
        self.organise.board.iter_mut().for_each(|board| board.show(name));
        if self.open.is_none() {
            self.focus = Focus::List;
        }
    }

    /// Saves the open note now. An injected one reaches agents from here on.
    pub fn publish(&mut self) {
        self.open.iter_mut().for_each(|open| open.flush(true));
    }

    /// Text that cannot be saved waits in `drafts` for the user to come back.
    pub fn close_note(&mut self, publish: bool) {
        let Some(mut open) = self.open.take() else { return };
        open.flush(publish);
        if open.is_dirty() {
            self.drafts.insert(open.name().to_owned(), open.draft());
            self.report::<()>(open.error.clone().map_or(Ok(()), Err));
        }
        self.notes.end_sitting(open.name());
        if !open.is_dirty() && open.editor.buffer.version() > 0 {
            open.vim.interrupt(&mut open.editor);
            self.visited.truncate(EDITS_REMEMBERED - 1);
            self.visited.insert(0, (open.name().to_owned(), open.editor));
        }
    }

    /// Shows the effect of a write that we have just made.
    pub fn changed(&mut self, name: &str) {
        self.live.reread(name);
        self.take_catalog();
        self.open.iter_mut().filter(|open| open.name() == name).for_each(|open| open.reload(true));
    }
}
