//! Search as you type, in the left pane.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::app::App;
use super::field::Field;
use super::jobs::{Event, Job};
use crate::error::Result;
use crate::ops::{By, Catalog, Config, Found, Notebook, Progress, Request};
use crate::os::give_back_free_memory;
use crate::query::{Condition, Excerpt, Facet, Filter, Query, Sort};
use crate::secret::{Masked, scrub};
use crate::{i18n, t};

const MOST_HITS: usize = 200;
/// The model is asked only about a query that has stood this long.
const PAUSE_IN_TYPING: Duration = Duration::from_millis(150);
const PAUSE_FOR_NEAR_MISSES: Duration = Duration::from_millis(30);

pub struct Results {
    pub query: Query,
    pub found: Found,
    /// One for each hit.
    pub excerpts: Vec<Option<Excerpt>>,
}

/// The filters and the order, which outlast a search and the app.
#[derive(Clone, Default)]
pub struct Narrowing {
    pub conditions: Vec<Condition>,
    pub sort: Sort,
}

impl Narrowing {
    pub fn remembered(config: &Config) -> Self {
        Self {
            conditions: Query::parse(&config.search_filters)
                .unwrap_or_default()
                .conditions()
                .into(),
            sort: Sort::named(&config.search_sort).unwrap_or_default(),
        }
    }
}

/// How far the text index is, while it is being built for this app.
#[derive(Default)]
pub struct Indexing {
    pub progress: Option<Progress>,
    running: bool,
    /// The store has changed since this run looked at it.
    again: bool,
}

/// Work on the query that stops when it is dropped.
pub struct Running<T> {
    pub job: Job<Result<T>>,
    _stop: Stop,
}

struct Stop(Arc<AtomicBool>);

impl Drop for Stop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Search {
    pub field: Field,
    pub results: Option<Result<Results>>,
    pub selected: usize,
    pub top: usize,
    /// The job, and whether it only repeats the query for a changed store.
    running: Option<(Running<Results>, bool)>,
    /// The same search with near misses and hits by meaning, which follows; and whether the selection is to stay.
    fusing: Option<(Running<Results>, bool)>,
}

impl Search {
    pub fn is_running(&self) -> bool {
        self.running.is_some() || self.fusing.is_some()
    }

    pub fn shown(&self) -> Option<&Results> {
        self.results.as_ref()?.as_ref().ok()
    }

    pub fn selected_name(&self) -> Option<&str> {
        Some(self.shown()?.found.hits.get(self.selected)?.entry.name())
    }

    /// Takes in results that are ready, or with `wait` those that are coming. Returns whether any did.
    pub fn poll(&mut self, wait: bool) -> bool {
        // Whoever waits is about to act on the selection, and never waits for a model.
        self.fusing.iter_mut().for_each(|(_, stays)| *stays |= wait);
        let by_text = self.poll_text(wait);
        let due = self.fusing.as_ref().filter(|_| !wait && self.running.is_none());
        let Some((results, stays)) =
            due.and_then(|(run, stays)| Some((run.job.finished()?, *stays)))
        else {
            return by_text;
        };
        self.fusing = None;
        self.show(Some(results), stays || self.selected > 0);
        true
    }

    fn poll_text(&mut self, wait: bool) -> bool {
        let Some((running, repeat)) = self.running.take() else { return false };
        let results = match running.job.finished() {
            None if wait => running.job.wait(),
            None => {
                self.running = Some((running, repeat));
                return false;
            }
            finished => finished,
        };
        self.show(results, repeat);
        true
    }

    fn show(&mut self, results: Option<Result<Results>>, keep_selection: bool) {
        let kept = self.selected_name().filter(|_| keep_selection).map(str::to_owned);
        self.results = results;
        let place = |results: &Results| {
            results.found.hits.iter().position(|hit| Some(hit.entry.name()) == kept.as_deref())
        };
        self.selected = self.shown().and_then(place).unwrap_or(0);
    }
}

impl App {
    /// Runs `work` in the background on what is typed, with the chosen filters and order.
    pub fn with_request<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Notebook, &Catalog, Request<'_>) -> Result<T> + Send + 'static,
    ) -> Running<T> {
        let text = self.search.as_ref().map_or("", |search| search.field.text()).to_owned();
        let (notes, catalog) = (self.notes.clone(), self.catalog.clone());
        let Narrowing { conditions, sort } = self.narrowing.clone();
        let system = self.tree.show_hidden.then(|| Condition::new(Facet::Is, "system"));
        let filter = Filter::of(conditions.into_iter().chain(system));
        let cancelled = Arc::new(AtomicBool::new(false));
        let _stop = Stop(cancelled.clone());
        let job = self.jobs.start_then(
            move || {
                let (query, cancelled) = (Query::parse(&text)?, &*cancelled);
                let all = Request::new(&query, &filter);
                work(
                    &notes,
                    &catalog,
                    Request { sort, limit: MOST_HITS, near: true, cancelled, ..all },
                )
            },
            give_back_free_memory,
        );
        Running { job, _stop }
    }

    /// Searches for what is typed. A `repeat` keeps the selection on its note.
    pub fn run_search(&mut self, repeat: bool) {
        let Some(search) = &mut self.search else { return };
        let repeat = search.running.take().is_none_or(|(_, repeat)| repeat) && repeat;
        let fuses =
            Query::parse(search.field.text()).is_ok_and(|query| self.notes.would_fuse(&query));
        let start = |by, pause, exact_first: bool| {
            self.with_request(move |notes, catalog, request| {
                std::thread::sleep(pause);
                let search = |near| notes.search(catalog, Request { by, near, ..request });
                let mut found = search(!exact_first)?;
                if exact_first && found.count == 0 {
                    found = search(true)?;
                }
                let mut excerpts = notes.excerpts(&found.hits, request);
                for excerpt in excerpts.iter_mut().flatten().filter(|it| it.text.contains("[[")) {
                    // Unless the id itself is what was looked for.
                    let titled = request.query.excerpt(&notes.with_link_titles(&excerpt.text));
                    if titled.marks.is_empty() == excerpt.marks.is_empty() {
                        *excerpt = titled;
                    }
                }
                Ok(Results { query: request.query.clone(), found, excerpts })
            })
        };
        // In a repeat, text hits alone would make those by meaning blink.
        let running =
            (!fuses || !repeat).then(|| (start(By::Text, Duration::ZERO, !repeat), repeat));
        // Near misses take a pass over every title, so exact hits are shown without waiting for them.
        let (by, pause) =
            if fuses { (By::Both, PAUSE_IN_TYPING) } else { (By::Text, PAUSE_FOR_NEAR_MISSES) };
        let fusing = (fuses || !repeat).then(|| (start(by, pause, false), repeat));
        if let Some(search) = &mut self.search {
            (search.running, search.fusing) = (running, fusing);
        }
    }

    pub fn toggle_condition(&mut self, condition: &Condition) {
        let conditions = &mut self.narrowing.conditions;
        match conditions.iter().position(|chosen| chosen == condition) {
            Some(at) => _ = conditions.remove(at),
            None => conditions.push(condition.clone()),
        }
        let typed: Vec<String> = conditions.iter().map(Condition::to_string).collect();
        self.run_search(false);
        self.remember("search-filters", typed.join(" "));
    }

    pub fn sort_by(&mut self, sort: Sort) {
        self.narrowing.sort = sort;
        self.run_search(false);
        self.remember("search-sort", sort.name());
    }

    pub fn next_sort(&mut self) {
        if self.search.is_none() {
            self.start_search();
        }
        self.sort_by(Sort::ALL[(self.narrowing.sort as usize + 1) % Sort::ALL.len()]);
    }

    /// One for each condition, and one for an order other than relevance.
    pub fn chips(&self) -> Vec<Masked> {
        let Narrowing { conditions, sort } = &self.narrowing;
        let chip = |condition: &Condition| {
            let sign = if condition.negated { "-" } else { "" };
            let label = self.condition_label(condition);
            match condition.facet {
                Facet::Folder | Facet::Project => scrub(format!("{sign}{label}/")),
                _ => scrub(format!("{sign}{label}")),
            }
        };
        let sort = Some(sort).filter(|sort| **sort != Sort::Relevance);
        let sort = sort.map(|sort| scrub(format!("↕ {}", i18n::label("sort", sort.name()))));
        conditions.iter().map(chip).chain(sort).collect()
    }

    pub fn remove_chip(&mut self, at: usize) {
        match self.narrowing.conditions.get(at).cloned() {
            Some(condition) => self.toggle_condition(&condition),
            None => self.sort_by(Sort::Relevance),
        }
    }

    pub fn condition_label(&self, Condition { facet, value, .. }: &Condition) -> Masked {
        let folders = &self.tree.folders;
        match facet {
            Facet::Kind | Facet::Status | Facet::Is => i18n::label(facet.name(), value),
            Facet::After => i18n::Language::current()
                .lookup(&format!("period-{value}"), &[])
                .unwrap_or_else(|| scrub(format!("≥ {value}"))),
            Facet::Before => scrub(format!("< {value}")),
            Facet::Tag => scrub(format!("#{value}")),
            Facet::Folder if value.is_empty() => t!("filter-unfiled"),
            Facet::Folder => {
                scrub(folders.find(value).map_or(value.clone(), |at| folders.path(at)))
            }
            Facet::Project => self.notes.short_path(value.as_ref()),
        }
    }

    /// Has the text index built if it lacks much of the catalog. Search does not wait for it.
    pub fn catch_up_index(&mut self) {
        self.indexing.again = std::mem::replace(&mut self.indexing.running, true);
        if self.indexing.again {
            return;
        }
        let (notes, catalog, jobs) = (self.notes.clone(), self.catalog.clone(), self.jobs.clone());
        let report = move |progress| {
            jobs.send(Event::Finish(Box::new(move |app| app.indexing.progress = Some(progress))));
        };
        self.jobs.then(
            move || notes.catch_up_index(catalog, report),
            |app, ()| {
                if std::mem::take(&mut app.indexing).again {
                    app.catch_up_index();
                }
            },
        );
    }
}
