//! What each action does. These only gather input, call an operation, and show the result.

mod editing;
mod inbox;
mod inject;
mod links;
mod meaning;
mod memory;
mod metadata;
mod navigate;
mod settings;

pub use meaning::Embedding;
pub use metadata::CHIPS;

use super::action::Action;
use super::app::{App, Focus};
use super::overlays::{Filters, History, Pager};
use crate::ops::Change;
use crate::t;

impl App {
    pub fn perform(&mut self, action: Action) {
        // A title that cannot be saved holds the user once, so that it is not dropped unseen.
        if !self.commit_title()
            && let Focus::Title(field, _) = &self.focus
            && self.refused_title.replace(field.text().to_owned()).as_deref() != Some(field.text())
        {
            return;
        }
        match action {
            Action::Capture
                if self
                    .overlays
                    .iter()
                    .any(|overlay| overlay.places() == super::keymap::CAPTURE) => {}
            Action::Capture => self.start_capture(None),
            Action::NewNote => self.new_note(),
            Action::Search => self.start_search(),
            Action::Filter => {
                self.start_search();
                self.push(Filters::new(self));
            }
            Action::Sort => self.next_sort(),
            Action::Palette => self.palette(),
            Action::Help => self.push(Pager::help(&self.keymap)),
            Action::Quit => self.quit(),
            Action::Back => self.back(),
            Action::UndoChange if self.undo_batch() => {}
            Action::UndoChange => self.undo_change(),
            Action::PreviewPayload => self.preview_payload(),
            Action::ManageInjection => self.manage_injection(),
            Action::WorkLog => self.choose_work_log(),
            Action::RefreshLedgers => self.refresh_ledgers(),
            Action::InstallBridge => self.install_bridge(),
            Action::Inbox => self.inbox(),
            Action::Audit => self.show_audit(),
            Action::Problems => self.show_problems(),
            Action::AcceptNotice => self.accept_notice(),
            Action::DismissNotice => self.dismiss_notice(),
            Action::GoBack | Action::GoForward => self.travel(action == Action::GoForward),
            Action::PruneImages => self.prune_images(),
            Action::Reload => self.live.recheck(),
            Action::Meaning => self.choose_meaning(),
            Action::Settings => self.show_settings(),
            Action::ChangeKeys => self.choose_keys(),
            Action::Doctor => self.show_doctor(),
            Action::Theme => self.choose_theme(),
            Action::ToggleLanguage
            | Action::ToggleRich
            | Action::ToggleVim
            | Action::ToggleHidden
            | Action::FullWidth => self.toggle(action),
            Action::FoldAll => {
                self.tree.fold_all();
                self.focus_list();
                self.preview();
            }
            _ if self.perform_sessions(action) => {}
            _ if self.perform_dispatch(action) => {}
            _ if self.perform_organise(action) => {}
            _ if self.perform_transfer(action) => {}
            _ if self.perform_model(action) => {}
            _ if self.perform_visual(action) => {}
            _ if !Action::COMMANDS.contains(&action) => {}
            _ if self.open.is_none() => self.say(t!("no-note")),
            _ => self.perform_on_note(action),
        }
    }

    fn perform_on_note(&mut self, action: Action) {
        let Some(note) = self.open.as_ref().map(|open| open.base.clone()) else { return };
        match action {
            Action::Save
                if self.open.as_ref().is_some_and(|open| open.conflict && open.holds_back()) =>
            {
                self.ask_about_conflict()
            }
            Action::Save => {
                self.open.iter_mut().for_each(super::open::Open::vouch);
                self.publish();
                if self.open.as_ref().is_some_and(|open| !open.is_dirty()) {
                    self.say(t!("saved"));
                }
            }
            Action::Inject => self.choose_injection(vec![note.name().to_owned()]),
            Action::CopyForChat => self.copy_for_chat(&[note.name().to_owned()]),
            Action::Rename => self.focus_title(),
            Action::SetKind => self.choose_kind(&note),
            Action::SetStatus => self.choose_status(&note),
            Action::SetTags => self.edit_tags(&note),
            Action::SetFolder => self.choose_folder(&note),
            Action::Pin => {
                let status = if note.status() == "pinned" { "active" } else { "pinned" };
                self.change(Change { status: Some(status.into()), ..Change::default() });
            }
            Action::ToggleSensitive => self.change(Change {
                sensitive: Some(!note.flag(crate::note::Key::Sensitive)),
                ..Change::default()
            }),
            Action::Trash => self.trash(&note),
            Action::Backlinks => self.show_backlinks(&note),
            Action::History => {
                self.publish();
                let history = History::new(self);
                history.into_iter().for_each(|history| self.push(history));
            }
            Action::ExternalEditor => self.wants_external_editor = true,
            _ => self.perform_in_editor(action),
        }
    }

    /// Text that is safe neither in its note nor in a draft holds the app open, once.
    fn quit(&mut self) {
        self.publish();
        let at_risk = self.open.as_ref().is_some_and(|open| !open.is_kept());
        self.quitting = !at_risk || std::mem::replace(&mut self.notices.warned_of_loss, true);
        if !self.quitting {
            self.say(t!("quit-refused"));
        }
    }
}
