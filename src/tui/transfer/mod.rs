//! The app's side of import, export and sync.

mod conflicts;
mod export;
mod import;
mod report;
mod sync;

use std::path::PathBuf;
use std::time::Instant;

use self::report::Report;
use super::action::Action;
use super::app::App;
use crate::error::Result;
use crate::ops::transfer::{Cause, SyncReport, Watcher, is_conflict_copy};
use crate::ops::{Notebook, Progress};
use crate::secret::Masked;
use crate::t;

#[derive(Default)]
pub struct State {
    /// What a running sync is doing. It may wait for a network, so the app goes on meanwhile.
    syncing: Option<Masked>,
    synced: Option<SyncReport>,
    /// That report has something to see, and has not been shown.
    unseen: bool,
    copies: usize,
}

impl App {
    /// False if the action is not one of these.
    pub fn perform_transfer(&mut self, action: Action) -> bool {
        match action {
            Action::Import => self.choose_source(),
            Action::Export => self.choose_export(),
            Action::Sync => self.sync(false),
            Action::SyncSettings => self.sync_settings(),
            Action::SyncReport => self.show_sync_report(),
            Action::Conflicts => self.list_conflicts(),
            Action::UndoImport => self.undo_transfer(Cause::Import),
            Action::UndoSync => {
                let undo = |app: &mut App| app.undo_transfer(Cause::Sync);
                self.push(super::overlays::Picker::confirm(
                    t!("sync-undo-ask"),
                    action.label(),
                    undo,
                ));
            }
            _ => return false,
        }
        true
    }

    /// Does what is due, and says when something next will be. `changed`: the catalog is new.
    pub fn tick_transfer(&mut self, _: Instant, changed: bool) -> Option<Instant> {
        if changed {
            let copies = self.catalog.notes().filter(|entry| is_conflict_copy(entry.name()));
            self.transfer.copies = copies.count();
        }
        None
    }

    /// Each with the action that it offers, and the key of that offer's label.
    pub fn transfer_notices(&self) -> Vec<(Masked, Action, &'static str)> {
        let State { syncing, synced, unseen, copies } = &self.transfer;
        let report = synced.as_ref().filter(|_| *unseen).map(SyncReport::in_brief);
        let sync = syncing.clone().or(report).map(|it| (it, Action::SyncReport, "offer-details"));
        let copies = (*copies > 0)
            .then(|| (t!("sync-notice-copies", count = copies), Action::Conflicts, "offer-choose"));
        sync.into_iter().chain(copies).collect()
    }

    /// Runs local work behind the progress popup.
    fn transferring<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Notebook, Watcher<'_>) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + 'static,
    ) -> Result<()> {
        self.try_in_background(|notes, report| work(notes, &|_, now: Progress| report(now)), then)
    }

    fn undo_transfer(&mut self, cause: Cause) {
        let started = self.transferring(
            move |notes, watcher| notes.undo_transfer(cause, None, watcher),
            |app, report| app.push(Report::new(t!("transfer-undone-title"), &report.summary())),
        );
        self.report(started);
    }

    /// Lets the undo key take back the import or sync whose backup this is.
    fn offer_undo(&mut self, cause: Cause, backup: PathBuf) {
        self.on_undo(move |notes| {
            Ok(notes.undo_transfer(cause, Some(&backup), &|_, _| {})?.outcome())
        });
    }
}
