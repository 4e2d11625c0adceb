//! What the filter panel offers, and how many hits each choice has.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::sieve::{Reasons, SYSTEM, Sieve, TRASH, has_state, reason, start_of};
use super::{Catalog, Entry, Notebook, Request};
use crate::error::Result;
use crate::note::{KINDS, STATUSES};
use crate::query::{Condition, Facet, STATES};
use crate::store::parallel;
use crate::store::project::{self, Place};

const PERIODS: [&str; 4] = ["today", "7d", "1m", "1y"];
/// Counting a project takes a look at every directory that notes name.
const MOST_PROJECTS: usize = 30;

/// The most frequent first.
fn by_count<K: Ord>(counts: impl IntoIterator<Item = (K, usize)>) -> Vec<(K, usize)> {
    let mut counts: Vec<_> = counts.into_iter().filter(|(_, count)| *count > 0).collect();
    counts.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    counts
}

fn tally<K: std::hash::Hash + Ord>(values: impl Iterator<Item = K>) -> Vec<(K, usize)> {
    let mut counts = HashMap::default();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    by_count(counts)
}

/// The projects that these directories belong to, with the notes of each.
fn projects(dirs: &[(&str, usize)]) -> Vec<(PathBuf, usize)> {
    let mut roots = HashMap::default();
    for (dir, count) in dirs {
        *roots.entry(project::root_of(Path::new(dir))).or_default() += count;
    }
    let places: Vec<_> =
        dirs.iter().map(|(dir, count)| (Place::of(Path::new(dir)), *count)).collect();
    by_count(by_count(roots).into_iter().take(MOST_PROJECTS).map(|(root, _)| {
        let inside = places.iter().filter(|(place, _)| place.is_in(&root));
        let count = inside.map(|(_, count)| count).sum();
        (root, count)
    }))
}

impl Notebook {
    /// Conditions, each with the exact hits that it would leave as the only one of its group.
    /// Tags, folders and projects without any are left out.
    pub fn facets(
        &self,
        catalog: &Catalog,
        request: Request<'_>,
    ) -> Result<Vec<(Condition, usize)>> {
        let (mut sieve, folders) = (Sieve::new(self, request)?, self.folders().unwrap_or_default());
        let texts = self.texts(request);
        let found = parallel::filter_map(
            catalog.entries(),
            || texts.reader(),
            |standing_of, entry| {
                let standing = entry.is_note().then(|| standing_of(entry))?;
                (!standing.excluded && !standing.lacks_a_word).then_some(entry)
            },
        );
        let hits: Vec<_> = found.into_iter().map(|entry| (entry, sieve.reasons(entry))).collect();
        let but_for = |waived: Reasons| {
            hits.iter().filter(move |(_, reasons)| reasons & !waived == 0).map(|(entry, _)| *entry)
        };
        let mut choices = Vec::new();
        let mut offer =
            |facet, value: &str, count| choices.push((Condition::new(facet, value), count));
        for kind in KINDS {
            let notes = but_for(reason(Facet::Kind));
            offer(Facet::Kind, kind, notes.filter(|entry| entry.kind() == kind).count());
        }
        for status in STATUSES {
            let notes = but_for(reason(Facet::Status));
            offer(Facet::Status, status, notes.filter(|entry| entry.status() == status).count());
        }
        for state in STATES {
            let notes = but_for(match state {
                "trashed" => TRASH,
                "system" => SYSTEM,
                _ => reason(Facet::Is),
            });
            offer(Facet::Is, state, notes.filter(|entry| has_state(entry, state)).count());
        }
        for period in PERIODS {
            let (notes, start) = (but_for(reason(Facet::After)), start_of(period));
            offer(Facet::After, period, notes.filter(|entry| Some(entry.updated) >= start).count());
        }
        for (tag, count) in tally(but_for(reason(Facet::Tag) | SYSTEM).flat_map(Entry::tags)) {
            offer(Facet::Tag, tag, count);
        }
        let place = |entry: &Entry| folders.place_of(entry.folder());
        let filed = but_for(reason(Facet::Folder) | SYSTEM).filter_map(place);
        for (place, count) in tally(filed.flat_map(|place| folders.ancestry(place))) {
            offer(Facet::Folder, &folders.all()[place].id, count);
        }
        match but_for(reason(Facet::Folder)).filter(|entry| place(entry).is_none()).count() {
            0 => {}
            unfiled => offer(Facet::Folder, "", unfiled),
        }
        let dirs = but_for(reason(Facet::Project)).map(Entry::cwd);
        for (root, count) in projects(&tally(dirs.filter(|dir| Path::new(dir).is_absolute()))) {
            offer(Facet::Project, &root.to_string_lossy(), count);
        }
        Ok(choices)
    }
}
