//! The agent's work log, and its ledgers.

use crate::error::Result;
use crate::ops::Changed;
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::{Item, Picker};

impl App {
    pub fn choose_work_log(&mut self) {
        let guide = self.notes.memory(&self.catalog).guide.and_then(|id| self.notes.read(&id).ok());
        let items = vec![
            Item::new("on", t!("memory-turn-on")).with_detail(t!("memory-about-on")),
            Item::new("off", t!("memory-turn-off")).with_detail(t!("memory-about-off")),
        ];
        let picked = move |app: &mut App, choice: String| {
            app.publish();
            if choice == "on" {
                return app.choose_scope(guide.as_ref(), |app, scope| {
                    app.switched(app.notes.start_memory(Some(scope)).map(|guide| vec![guide]))
                });
            }
            let stopped = app.switched(app.notes.stop_memory());
            app.report(stopped);
        };
        self.push(Picker::new(Action::WorkLog.label(), items, picked));
    }

    fn switched(&mut self, guides: Result<Vec<Changed>>) -> Result<()> {
        for guide in guides? {
            self.undo.extend(guide.undo);
            self.changed(guide.note.name());
        }
        self.say(self.notes.memory(&self.catalog).describe());
        Ok(())
    }

    pub fn refresh_ledgers(&mut self) {
        self.publish();
        let notes = self.notes.clone();
        self.jobs.then(
            move || notes.refresh_ledger("manual"),
            |app, ledger| {
                if let Some(ledger) = app.report(ledger) {
                    app.say(ledger.describe());
                }
            },
        );
    }
}
