//! Listing and searching.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Catalog, Entry, Flag, Notebook};
use crate::error::Result;
use crate::query::{Query, Rank};
use crate::store::parallel;

/// Conditions that must all hold. Trashed and system notes stay out unless asked for.
#[derive(Clone, Default)]
pub struct Filter {
    pub tags: Vec<String>,
    pub topic: Option<String>,
    pub kind: Option<String>,
    pub status: Option<String>,
    /// An id, a name or a path, and all below it; empty means unfiled.
    pub folder: Option<String>,
    pub sensitive: Option<bool>,
    pub injected: Option<bool>,
    pub trashed: bool,
    pub system: bool,
}

#[derive(Clone)]
pub struct Hit {
    pub entry: Entry,
    pub rank: Rank,
}

pub struct Found {
    /// How many there are before the limit.
    pub count: usize,
    pub hits: Vec<Hit>,
}

impl Found {
    /// The best `limit`, or all if it is 0, without sorting the rest.
    fn best(mut found: Vec<(Rank, &Entry)>, limit: usize) -> Self {
        let count = found.len();
        let order = |a: &(Rank, &Entry), b: &(Rank, &Entry)| {
            let quick =
                |(rank, entry): &(Rank, &Entry)| (*rank, !entry.is(Flag::Pinned), -entry.updated);
            quick(a).cmp(&quick(b)).then_with(|| a.1.list_order().cmp(&b.1.list_order()))
        };
        if (1..count).contains(&limit) {
            found.select_nth_unstable_by(limit, order);
            found.truncate(limit);
        }
        found.sort_unstable_by(order);
        Self {
            count,
            hits: found
                .into_iter()
                .map(|(rank, entry)| Hit { entry: entry.clone(), rank })
                .collect(),
        }
    }
}

impl Notebook {
    fn filtered<'a>(
        &self,
        catalog: &'a Catalog,
        filter: &'a Filter,
    ) -> Result<impl Iterator<Item = &'a Entry> + use<'a>> {
        let folder = filter.folder.as_deref().map(|wanted| self.find_folder(wanted)).transpose()?;
        let system = filter.system
            || filter.kind.is_some()
            || !filter.tags.is_empty()
            || matches!(folder, Some((_, Some(_))));
        let same = |wanted: &Option<String>, actual: &str| {
            wanted.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(actual))
        };
        Ok(catalog.notes().filter(move |entry| {
            entry.is(Flag::Trashed) == filter.trashed
                && (system || entry.kind() != "sys")
                && same(&filter.kind, entry.kind())
                && same(&filter.status, entry.status())
                && filter
                    .topic
                    .as_ref()
                    .is_none_or(|topic| entry.topic() == topic.trim_start_matches("未分类"))
                && filter.tags.iter().all(|wanted| entry.tags().any(|tag| tag == wanted))
                && filter.sensitive.is_none_or(|wanted| entry.is(Flag::Sensitive) == wanted)
                && filter.injected.is_none_or(|wanted| {
                    (entry.is(Flag::Convention) || entry.is(Flag::Reference)) == wanted
                })
                && folder.as_ref().is_none_or(|(folders, wanted)| {
                    match (folders.place_of(entry.folder()), wanted) {
                        (Some(place), Some(wanted)) => {
                            folders.ancestry(place).any(|above| above == *wanted)
                        }
                        (place, wanted) => place == *wanted,
                    }
                })
        }))
    }

    /// Pinned notes first, then the most recently updated.
    pub fn list(&self, catalog: &Catalog, filter: &Filter, limit: usize) -> Result<Found> {
        Ok(Found::best(
            self.filtered(catalog, filter)?.map(|entry| (Rank::Title, entry)).collect(),
            limit,
        ))
    }

    /// Hits in titles, then in tags, then in bodies, and last, if `fuzzy`, titles that nearly match.
    /// Once `cancelled` is set the search ends early, with an answer that is not to be used.
    pub fn search(
        &self,
        catalog: &Catalog,
        query: &Query,
        filter: &Filter,
        limit: usize,
        fuzzy: bool,
        cancelled: &AtomicBool,
    ) -> Result<Found> {
        let candidates: Vec<&Entry> = self.filtered(catalog, filter)?.collect();
        // A regex that threads share makes them queue for its scratch space.
        let state = || (self.store.open().ok().flatten(), query.clone(), query.fuzzy());
        let found = parallel::filter_map(&candidates, state, |(dir, query, nearly), entry| {
            if cancelled.load(Ordering::Relaxed) {
                return None;
            }
            let (title, tags) = (entry.title(), entry.tag_lines());
            let in_body = || {
                let note = self.store.read_in(dir.as_ref()?, entry.name()).ok()??;
                query
                    .matches_body(title, tags, note.body(), || note.masked_body())
                    .then_some(Rank::Body)
            };
            let rank = query
                .rank_by_label(title, tags)
                .or_else(in_body)
                .or_else(|| (fuzzy && nearly(title)).then_some(Rank::Fuzzy));
            rank.map(|rank| (rank, *entry))
        });
        Ok(Found::best(found, limit))
    }
}
