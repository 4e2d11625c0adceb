//! Sync, which runs while the user goes on working, and its set-up.

use std::path::PathBuf;

use super::report::Report;
use crate::error::{Kind, Result};
use crate::ops::Progress;
use crate::ops::transfer::{SyncOptions, SyncReport};
use crate::secret::Raw;
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::{App, Focus};
use crate::tui::jobs::Event;
use crate::tui::overlays::{Item, Picker, Prompt};

impl App {
    pub(super) fn sync(&mut self, remove_many: bool) {
        let remote = self.notes.remote();
        match self.report(remote) {
            Some(Some(_)) if self.transfer.syncing.is_none() => {}
            Some(Some(_)) => return self.say(t!("error-sync-running")),
            Some(None) => return self.ask_for_remote(),
            None => return,
        }
        self.publish();
        self.transfer.syncing = Some(t!("sync-fetching"));
        let (notes, jobs) = (self.notes.clone(), self.jobs.clone());
        let watcher = move |step, Progress { done, total }| {
            let text = match (100 * done).checked_div(total) {
                Some(percent) => t!("sync-progress", step = t!(step), percent = percent),
                None => t!(step),
            };
            jobs.send(Event::Finish(Box::new(|app| app.transfer.syncing = Some(text))));
        };
        let options = SyncOptions { remove_many, ..SyncOptions::default() };
        self.jobs.then(move || notes.sync(options, &watcher), App::synced);
    }

    fn synced(&mut self, outcome: Result<(SyncReport, Option<PathBuf>)>) {
        self.transfer.syncing = None;
        // A popup must not take the keys of someone who is typing.
        let idle =
            self.overlays.is_empty() && self.search.is_none() && matches!(self.focus, Focus::List);
        match outcome {
            Ok((report, _)) => {
                let (brief, unseen) = (report.in_brief(), report.needs_a_look());
                (self.transfer.synced, self.transfer.unseen) = (Some(report), unseen);
                match (unseen, idle) {
                    (true, true) => self.show_sync_report(),
                    (true, false) => {}
                    (false, _) => self.say(brief),
                }
            }
            Err(many) if many.kind == Kind::SyncRemovesMany && idle => {
                let confirm =
                    Picker::confirm(many.message(), t!("sync-choose-remove"), |app| app.sync(true));
                self.push(confirm.starting_at("no"))
            }
            Err(failure) => _ = self.report::<()>(Err(failure)),
        }
    }

    pub(super) fn show_sync_report(&mut self) {
        let Some(synced) =
            self.transfer.synced.as_ref().filter(|_| self.transfer.syncing.is_none())
        else {
            return self.say(self.transfer.syncing.clone().unwrap_or_else(|| t!("sync-no-report")));
        };
        let mut summary = synced.summary();
        summary.lines.extend(synced.push_error.clone());
        let mut report = Report::new(Action::Sync.label(), &summary);
        if !synced.conflicts.is_empty() {
            report.offer(Action::Conflicts.label(), App::list_conflicts);
        }
        if !synced.held_back.is_empty() {
            report.offer(Action::SyncSettings.label(), App::sync_settings);
        }
        if synced.backup.is_some() {
            report.offer(Action::UndoSync.label(), |app| app.perform(Action::UndoSync));
        }
        self.transfer.unseen = false;
        self.push(report);
    }

    fn ask_for_remote(&mut self) {
        let set = |app: &mut App, address: &str, _| {
            app.notes.set_remote(address, None).map(|()| app.sync(false))
        };
        let prompt = Prompt::new(t!("sync-where"), t!("sync-placeholder"), Raw::new(""), set);
        self.push(prompt.with_hints("hint-sync", "hint-other"));
    }

    pub(super) fn sync_settings(&mut self) {
        let remote = self.notes.remote();
        let Some(remote) = self.report(remote) else { return };
        let Some(remote) = remote else { return self.ask_for_remote() };
        let item = |value: &str| Item::new(value, t!(&format!("sync-choose-{value}")));
        let mut items = vec![item("remote").with_detail(remote.remote.clone())];
        let held = self.transfer.synced.iter().flat_map(|report| &report.held_back);
        for (id, row) in held.filter_map(|row| Some((row.id.as_ref()?, row))) {
            let label = t!("sync-choose-allow", title = row.title.for_people());
            items
                .extend((!remote.allowed.contains(id)).then(|| Item::new(format!("+{id}"), label)));
        }
        items.extend((!remote.secrets).then(|| item("allow-all")));
        items.extend((remote.secrets || !remote.allowed.is_empty()).then(|| item("hold")));
        items.push(item("off"));
        self.push(Picker::new(Action::SyncSettings.label(), items, |app, value| match &*value {
            "remote" => app.ask_for_remote(),
            "hold" => app.allow_secrets(&[], false),
            "off" => {
                let done = app.notes.disconnect();
                app.report(done).into_iter().for_each(|()| app.say(t!("sync-is-off")));
            }
            _ => {
                // What has been pushed cannot be taken back.
                let names = Vec::from_iter(value.strip_prefix('+').map(String::from));
                let allow = move |app: &mut App| app.allow_secrets(&names, true);
                let confirm = Picker::confirm(t!("sync-ask-secrets"), t!("sync-choose-yes"), allow);
                app.push(confirm.starting_at("no"));
            }
        }));
    }

    fn allow_secrets(&mut self, names: &[String], allow: bool) {
        let remote = self.notes.allow_secrets(names, allow).and_then(|()| self.notes.remote());
        self.report(remote).flatten().into_iter().for_each(|remote| self.say(remote.described()));
    }
}
