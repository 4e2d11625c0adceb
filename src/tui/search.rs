//! Search as you type, in the left pane.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::field::Field;
use super::jobs::{Job, Jobs};
use crate::error::Result;
use crate::ops::{Catalog, Found, Notebook, Request};
use crate::query::{Condition, Excerpt, Facet, Filter, Query};

const MOST_HITS: usize = 200;

pub struct Results {
    pub query: Query,
    pub found: Found,
    /// One for each hit.
    pub excerpts: Vec<Option<Excerpt>>,
}

#[derive(Default)]
pub struct Search {
    pub field: Field,
    pub results: Option<Result<Results>>,
    pub selected: usize,
    pub top: usize,
    /// The job, the flag that stops it, and whether it only repeats the query for a changed store.
    running: Option<(Job<Result<Results>>, Arc<AtomicBool>, bool)>,
}

impl Search {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn shown(&self) -> Option<&Results> {
        self.results.as_ref()?.as_ref().ok()
    }

    pub fn selected_name(&self) -> Option<&str> {
        Some(self.shown()?.found.hits.get(self.selected)?.entry.name())
    }

    fn cancel(&mut self) -> Option<bool> {
        let (_, cancelled, repeat) = self.running.take()?;
        cancelled.store(true, Ordering::Relaxed);
        Some(repeat)
    }

    /// Searches for what is typed. A `repeat` keeps the selection on its note.
    pub fn start(
        &mut self,
        notes: &Arc<Notebook>,
        catalog: Arc<Catalog>,
        system: bool,
        jobs: &Jobs,
        repeat: bool,
    ) {
        let repeat = self.cancel().unwrap_or(true) && repeat;
        let (notes, text, cancelled) =
            (notes.clone(), self.field.text().to_owned(), Arc::new(AtomicBool::new(false)));
        let stop = cancelled.clone();
        let job = jobs.start(move || {
            let query = Query::parse(&text)?;
            let filter = Filter::of(system.then(|| Condition::new(Facet::Is, "system")));
            let request = Request {
                limit: MOST_HITS,
                near: true,
                cancelled: &stop,
                ..Request::new(&query, &filter)
            };
            let found = notes.search(&catalog, request)?;
            let mut read = notes.listing(&found, Some(&query))?.notes.into_iter().peekable();
            let excerpts = found
                .hits
                .iter()
                .map(|hit| read.next_if(|note| *note.id == *hit.entry.name())?.excerpt)
                .collect();
            Ok(Results { query, found, excerpts })
        });
        self.running = Some((job, cancelled, repeat));
    }

    /// Takes in results that are ready, or with `wait` those that are coming. Returns whether any did.
    pub fn poll(&mut self, wait: bool) -> bool {
        let Some((job, cancelled, repeat)) = self.running.take() else { return false };
        let results = match job.finished() {
            None if wait => job.wait(),
            None => {
                self.running = Some((job, cancelled, repeat));
                return false;
            }
            finished => finished,
        };
        let kept = self.selected_name().filter(|_| repeat).map(str::to_owned);
        self.results = results;
        let place = |results: &Results| {
            results.found.hits.iter().position(|hit| Some(hit.entry.name()) == kept.as_deref())
        };
        self.selected = self.shown().and_then(place).unwrap_or(0);
        true
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel();
    }
}
