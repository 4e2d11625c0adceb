//! Listing and searching.

use std::cmp::Ordering;
use std::sync::atomic::AtomicBool;

use super::sieve::Sieve;
use super::{By, Catalog, Entry, Flag, Notebook};
use crate::error::Result;
use crate::query::{Filter, Query, Rank, Sort, Standing, fold};
use crate::secret::Masked;
use crate::store::parallel;

/// With this many exact hits, nobody reads on to the titles that nearly match.
const ENOUGH_EXACT: usize = 200;
/// Puts the note whose title is the query, and nothing else, before all others.
const WHOLE_TITLE: u32 = 1 << 30;
/// How many notes a thread takes at a time.
const BATCH: usize = 256;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub query: &'a Query,
    /// Its conditions join those typed in the query.
    pub filter: &'a Filter,
    pub sort: Sort,
    /// 0 for all.
    pub limit: usize,
    /// Whether titles also match fuzzily and by pinyin.
    pub near: bool,
    pub by: By,
    /// Once this is set the search ends early, with an answer that is not to be used.
    pub cancelled: &'a AtomicBool,
}

impl<'a> Request<'a> {
    /// Every exact hit, and those by meaning if that is on, by relevance.
    pub fn new(query: &'a Query, filter: &'a Filter) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            query,
            filter,
            sort: Sort::Relevance,
            limit: 0,
            near: false,
            by: By::Both,
            cancelled: &NEVER,
        }
    }
}

#[derive(Clone)]
pub struct Hit {
    pub entry: Entry,
    pub rank: Rank,
    /// For a hit by meaning only, the part of the note that is nearest.
    pub passage: Option<Masked>,
}

pub struct Found {
    /// How many there are before the limit.
    pub count: usize,
    /// How many of those hold the words.
    pub exact: usize,
    pub hits: Vec<Hit>,
    /// Why hits by meaning may be missing.
    pub notice: Option<Masked>,
}

/// A hit before the order is settled.
#[derive(Clone, Copy)]
pub(super) struct Match<'a> {
    pub entry: &'a Entry,
    pub rank: Rank,
    /// Orders hits of one rank, highest first.
    pub score: u32,
    /// Its score where several rankings are fused. It goes before rank and score, highest first.
    pub fused: f32,
}

impl Match<'_> {
    pub fn by_relevance(&self, other: &Self) -> Ordering {
        let key =
            |hit: &Self| (hit.rank, !hit.score, !hit.entry.is(Flag::Pinned), -hit.entry.updated);
        (other.fused.total_cmp(&self.fused))
            .then_with(|| key(self).cmp(&key(other)))
            .then_with(|| self.entry.name().cmp(other.entry.name()))
    }
}

/// The notes that pass the filters and hold no excluded word, in no order.
pub(super) struct Matches<'a> {
    pub hits: Vec<Match<'a>>,
    /// Those that are not hits.
    pub others: Vec<&'a Entry>,
}

/// Keeps the first `limit` in this order, or all if it is 0, without sorting the rest.
fn keep_first<T>(items: &mut Vec<T>, limit: usize, order: impl Fn(&T, &T) -> Ordering + Copy) {
    if (1..items.len()).contains(&limit) {
        items.select_nth_unstable_by(limit, order);
        items.truncate(limit);
    }
    items.sort_unstable_by(order);
}

/// [`keep_first`] by a key that is worked out once. In any order, exact hits come first.
fn keep_first_by<K: Ord>(hits: &mut Vec<Match<'_>>, limit: usize, key: impl Fn(&Entry) -> K) {
    let mut keyed: Vec<_> =
        hits.drain(..).map(|hit| ((hit.rank.badge().is_some(), key(hit.entry)), hit)).collect();
    keep_first(&mut keyed, limit, |a, b| a.0.cmp(&b.0).then_with(|| a.1.by_relevance(&b.1)));
    hits.extend(keyed.into_iter().map(|(_, hit)| hit));
}

impl Notebook {
    /// The one search behind the app, the commands and the agent's tools. Without words it lists.
    pub fn search(&self, catalog: &Catalog, request: Request<'_>) -> Result<Found> {
        let mut matches = self.matches(catalog, request)?;
        let mut fused = self.fuse(catalog, &mut matches, request)?;
        let mut found = Found { notice: fused.notice, ..self.best(matches.hits, request) };
        found.hits.iter_mut().for_each(|hit| hit.passage = fused.passages.remove(hit.entry.name()));
        Ok(found)
    }

    pub(super) fn matches<'a>(
        &self,
        catalog: &'a Catalog,
        request: Request<'_>,
    ) -> Result<Matches<'a>> {
        let (query, sieve, texts) =
            (request.query, Sieve::new(self, request)?, self.texts(request));
        let whole = fold(query.words());
        let batches: Vec<&[Entry]> = catalog.entries().chunks(BATCH).collect();
        let state = || (sieve.clone(), texts.reader());
        let sorted = parallel::map_large(&batches, state, |(sieve, standing_of), &batch| {
            let (mut hits, mut others) = (Vec::new(), Vec::with_capacity(batch.len()));
            for entry in batch.iter().filter(|entry| entry.is_note() && sieve.keeps(entry)) {
                match standing_of(entry) {
                    Standing { excluded: true, .. } => {}
                    Standing { lacks_a_word: true, .. } => others.push(entry),
                    Standing { rank, score, .. } => {
                        let is_whole = rank == Rank::Title
                            && entry.title().len() <= 3 * whole.len()
                            && fold(entry.title()) == whole;
                        let score = score + u32::from(is_whole) * WHOLE_TITLE;
                        hits.push(Match { entry, rank, score, fused: 0.0 });
                    }
                }
            }
            (hits, others)
        });
        let (hits, others): (Vec<_>, Vec<_>) = sorted.into_iter().unzip();
        let (mut hits, mut others) = (hits.concat(), others.concat());
        if request.near && hits.len() < ENOUGH_EXACT {
            let near = parallel::filter_map(
                &others,
                || query.near(),
                |near, &entry| {
                    let (rank, score) = near.as_mut()?.rank(entry.title())?;
                    Some(Match { entry, rank, score, fused: 0.0 })
                },
            );
            let mut taken = near.iter().peekable();
            others.retain(|&entry| taken.next_if(|hit| std::ptr::eq(hit.entry, entry)).is_none());
            hits.extend(near);
        }
        Ok(Matches { hits, others })
    }

    fn best(&self, mut hits: Vec<Match<'_>>, Request { sort, limit, .. }: Request<'_>) -> Found {
        let (count, exact) =
            (hits.len(), hits.iter().filter(|hit| hit.rank.badge().is_none()).count());
        match sort {
            Sort::Relevance => keep_first(&mut hits, limit, Match::by_relevance),
            Sort::Updated => keep_first_by(&mut hits, limit, |entry| -entry.updated),
            Sort::Created => keep_first_by(&mut hits, limit, |entry| -entry.created),
            Sort::Title => keep_first_by(&mut hits, limit, |entry| fold(entry.title())),
            Sort::Use => {
                let counts = self.store.use_counts().unwrap_or_default();
                keep_first_by(&mut hits, limit, |entry| {
                    !counts[entry.name()].as_u64().unwrap_or(0).max(entry.uses.into())
                })
            }
        }
        let hits =
            hits.iter().map(|hit| Hit { entry: hit.entry.clone(), rank: hit.rank, passage: None });
        Found { count, exact, hits: hits.collect(), notice: None }
    }
}
