//! A catalog that follows the files.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use super::{Catalog, Flag, Notebook, Progress};
use crate::error::Error;
use crate::index::{Check, read_entries};
use crate::store::project;
use crate::store::watch::{Nudge, Watch};

pub enum Update {
    /// The first check is under way, and the catalog has more to show.
    Loading(Progress),
    /// The catalog is up to date. If `surroundings`, folders, settings or DSH may have changed too.
    Current {
        surroundings: bool,
    },
    Failed(Error),
}

#[derive(Clone)]
pub struct Live {
    notebook: Arc<Notebook>,
    catalog: Arc<Mutex<Arc<Catalog>>>,
    nudge: Nudge,
}

impl Live {
    /// Starts from the cache at once, then checks and watches the files on a thread of its own
    /// for as long as `report` returns true.
    pub fn start(
        notebook: Arc<Notebook>,
        report: impl Fn(Update) -> bool + Send + 'static,
    ) -> Self {
        let (check, catalog) = Check::load(notebook.cache());
        let watch = Watch::new(
            notebook.root(),
            &[
                notebook.dsh.root().to_owned(),
                notebook.dsh.bridge_dir(),
                crate::history::plans::dir(&notebook.store),
            ],
        );
        let live = Self {
            notebook,
            catalog: Arc::new(Mutex::new(Arc::new(catalog))),
            nudge: watch.nudge(),
        };
        let follower = live.clone();
        std::thread::spawn(move || follower.follow(check, watch, &report));
        live
    }

    fn shared(&self) -> MutexGuard<'_, Arc<Catalog>> {
        self.catalog.lock()
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.shared().clone()
    }

    /// Shows a note that we have just written, without waiting to hear about it.
    pub fn reread(&self, name: &str) {
        self.reread_many(&[name.to_owned()]);
    }

    pub fn reread_many(&self, names: &[String]) {
        let delta = read_entries(&self.notebook.store, names);
        Arc::make_mut(&mut self.shared()).apply(&delta);
    }

    /// Checks every file again, for changes that no watcher reports, such as another machine's.
    pub fn recheck(&self) {
        self.nudge.send();
    }

    fn follow(&self, mut check: Check, mut watch: Watch, report: &dyn Fn(Update) -> bool) {
        let store = &self.notebook.store;
        let mut own = Catalog::clone(&self.catalog());
        let publish = |catalog: &Catalog| *self.shared() = Arc::new(catalog.clone());
        let targets = |catalog: &Catalog| {
            let links = catalog.entries().iter().filter(|entry| entry.is(Flag::Symlink));
            links.map(|entry| project::canonical(&store.path(entry.name()))).collect()
        };
        let mut changes = crate::store::watch::Changes { everything: true, ..Default::default() };
        loop {
            // Watching starts before the check, so that no change falls between the two.
            let mut outcome = watch.arm(targets(&own));
            let notes_changed = changes.everything || !changes.notes.is_empty();
            if changes.everything {
                let loading = |catalog: &Catalog, progress: Progress| {
                    if progress.done < progress.total {
                        publish(catalog);
                        report(Update::Loading(progress));
                    }
                };
                outcome = check.run(store, &mut own, loading).and(outcome);
            } else {
                check.apply(&mut own, &read_entries(store, &Vec::from_iter(changes.notes)));
            }
            publish(&own);
            let failure = outcome.and(watch.arm(targets(&own))).err();
            if !report(Update::Current { surroundings: changes.everything || changes.surroundings })
                || failure.is_some_and(|error| !report(Update::Failed(error)))
            {
                return;
            }
            if notes_changed {
                self.notebook.prune_index(&own);
            }
            changes = watch.wait();
        }
    }
}
