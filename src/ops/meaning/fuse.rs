//! Joins the notes that are nearest in meaning to those found by their text.

use std::sync::atomic::Ordering;

use foldhash::HashMap;

use super::{Readiness, SEARCH_PATIENCE};
use crate::error::Result;
use crate::index::vectors::{Vectors, key};
use crate::ops::find::{Match, Matches};
use crate::ops::{Catalog, Entry, Notebook, Request};
use crate::query::Rank;
use crate::secret::{Masked, scrub};
use crate::{error, t};

/// The constant of reciprocal rank fusion.
const K: f32 = 60.0;
const MOST_NEAREST: usize = 50;
/// Something is always nearest. With the default model, what is below this is seldom related.
const LEAST_COSINE: f32 = 0.3;

/// Which rankings a search uses. Meaning counts only while it is switched on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum By {
    #[default]
    Both,
    Text,
    Meaning,
}

#[derive(Default)]
pub struct Fused<'a> {
    /// By their names, the nearest chunk of each note that was found by meaning only.
    pub passages: HashMap<&'a str, Masked>,
    /// Why hits by meaning may be missing.
    pub notice: Option<Masked>,
}

#[derive(Default)]
struct Nearest<'a> {
    /// Best first, each with its nearest chunk.
    notes: Vec<(&'a Entry, Masked)>,
    notice: Option<Masked>,
}

/// What a place in one ranking, counted from 0, is worth.
fn share(place: usize) -> f32 {
    (K + 1.0 + place as f32).recip()
}

impl Notebook {
    /// Whether [`By::Both`] could give another answer than [`By::Text`]. Quotes ask for exact words.
    pub fn would_fuse(&self, query: &crate::query::Query) -> bool {
        self.searches_by_meaning() && !query.is_empty() && !query.is_quoted()
    }

    /// If meaning cannot be had the text hits stand, unless meaning alone was asked for.
    pub(in crate::ops) fn fuse<'a>(
        &self,
        catalog: &Catalog,
        Matches { hits, others }: &mut Matches<'a>,
        request: Request<'_>,
    ) -> Result<Fused<'a>> {
        let alone = request.by == By::Meaning && !request.query.is_empty();
        if !alone && (request.by == By::Text || !self.would_fuse(request.query)) {
            return Ok(Fused::default());
        }
        let candidates = hits.iter().map(|hit| hit.entry).chain(others.iter().copied());
        let nearest = match self.nearest(catalog, candidates, request) {
            Ok(nearest) => nearest,
            Err(error) if alone => return Err(error),
            Err(error) if error.kind == error::Kind::MeaningOff => Nearest::default(),
            Err(error) => Nearest { notes: Vec::new(), notice: Readiness::Failed(error).message() },
        };
        if !alone {
            hits.sort_unstable_by(Match::by_relevance);
            hits.iter_mut().enumerate().for_each(|(place, hit)| hit.fused = share(place));
        }
        let mut passages = HashMap::default();
        for (place, (entry, passage)) in nearest.notes.into_iter().enumerate() {
            if let Some(hit) = hits.iter_mut().find(|hit| std::ptr::eq(hit.entry, entry)) {
                hit.fused += share(place);
            } else {
                hits.push(Match { entry, rank: Rank::Meaning, score: 0, fused: share(place) });
                passages.insert(entry.name(), passage);
            }
        }
        hits.retain(|hit| hit.fused > 0.0);
        Ok(Fused { passages, notice: nearest.notice })
    }

    fn nearest<'a>(
        &self,
        catalog: &Catalog,
        candidates: impl Iterator<Item = &'a Entry>,
        request: Request<'_>,
    ) -> Result<Nearest<'a>> {
        let cancelled = || request.cancelled.load(Ordering::Relaxed);
        if cancelled() {
            return Ok(Nearest::default());
        }
        let settings = self.meaning_if_on()?.ok_or_else(|| error!(MeaningOff))?;
        let (mut nearest, followed) =
            (Nearest::default(), self.meaning.followed.load(Ordering::Relaxed));
        let model =
            if followed { self.model(&settings) } else { self.model_or_sweep(&settings, catalog) }?;
        if cancelled() {
            return Ok(nearest);
        }
        if !followed {
            let (progress, _) = self.take_turn(catalog, (&settings, &model), SEARCH_PATIENCE)?;
            nearest.notice = (progress.done < progress.total)
                .then(|| t!("meaning-behind", done = progress.done, total = progress.total));
        }
        let Some(vectors) = Vectors::open(&self.vectors_file(), model.space) else {
            return Ok(nearest);
        };
        let query = model.query(&scrub(request.query.words()))?;
        if query.len() != vectors.dimensions() {
            return Err(error!(ModelChanged));
        }
        let near = vectors.near(&query, settings.least_similarity.unwrap_or(LEAST_COSINE));
        let mut ranked: Vec<_> = candidates
            .filter_map(|entry| Some((entry, near.get(&key(entry.name()))?)))
            .flat_map(|(entry, chunks)| chunks.iter().map(move |near| (entry, near)))
            .collect();
        ranked.sort_unstable_by(|(a, a_near), (b, b_near)| {
            b_near.cosine.total_cmp(&a_near.cosine).then(a.list_order().cmp(&b.list_order()))
        });
        // A vector counts only if its text is in the file now. A note that is taken has none left.
        let mut read = HashMap::<&str, Vec<(u64, Masked)>>::default();
        let confirmed = ranked.into_iter().filter_map(|(entry, near)| {
            let chunks = read.entry(entry.name()).or_insert_with(|| self.chunks_of(entry));
            let place = chunks.iter().position(|(key, _)| *key == near.chunk)?;
            Some((entry, std::mem::take(chunks).swap_remove(place).1))
        });
        nearest.notes = confirmed.take(MOST_NEAREST).collect();
        Ok(nearest)
    }
}
