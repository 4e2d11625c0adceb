//! Keeps the vectors in step with the notes.
//!
//! The work is done in short turns. Each starts from what the vectors file holds, so any process
//! can take the next, and a note that was just saved goes to the front of the queue.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};

use super::Model;
use crate::config::Meaning;
use crate::embed::{MOST_CHUNKS, Source, chunks, has_words};
use crate::error::{Error, Kind, Result};
use crate::index::vectors::{Label, Slot, Vectors, Writer, key};
use crate::note::Key;
use crate::ops::{Catalog, Entry, Flag, Notebook, Progress};
use crate::secret::{Masked, scrub};
use crate::text::byte_size;
use crate::{outbound, t};

const TURN: Duration = Duration::from_millis(1500);
/// An endpoint on the user's own machine may have to load its model first.
const PATIENCE: Duration = Duration::from_secs(60);
const WHILE_LOCKED: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_secs(30);

#[derive(Clone, PartialEq)]
pub enum Readiness {
    Off,
    /// In bytes.
    Downloading(Progress),
    Loading,
    /// In notes.
    Embedding(Progress),
    Ready,
    Failed(Error),
}

impl Readiness {
    /// Why a search by meaning cannot give its full answer.
    pub fn message(&self) -> Option<Masked> {
        let size = |bytes: usize| byte_size(bytes as u64);
        Some(match self {
            Self::Off | Self::Ready => return None,
            Self::Downloading(Progress { done, total }) => {
                t!("meaning-downloading", done = size(*done), total = size(*total))
            }
            Self::Loading => t!("meaning-loading"),
            Self::Embedding(Progress { done, total }) => {
                t!("meaning-embedding", done = done, total = total)
            }
            Self::Failed(error) => t!("meaning-text-only", cause = error),
        })
    }

    pub fn progress(&self) -> Option<Progress> {
        match self {
            Self::Downloading(progress) | Self::Embedding(progress) => Some(*progress),
            _ => None,
        }
    }
}

outbound! {
    #[derive(Default)]
    pub struct MeaningStatus {
        pub on: bool,
        pub model: Option<Masked>,
        /// How many notes may be embedded.
        pub notes: usize,
        pub embedded: usize,
        /// How many are so long that only their start is embedded.
        pub too_long: usize,
        pub bytes: u64,
        pub problem: Option<Masked>,
    }
}

/// How the vectors differ from the notes.
#[derive(Default)]
struct Survey<'a> {
    notes: usize,
    too_long: usize,
    /// Most urgent first, each with the chunks that it already has.
    pending: Vec<(&'a Entry, Vec<u64>)>,
    outdated: Vec<Slot>,
    relabelled: Vec<(Slot, Label)>,
}

impl Survey<'_> {
    fn progress(&self) -> Progress {
        Progress { done: self.notes - self.pending.len(), total: self.notes }
    }
}

impl Notebook {
    /// The different chunks that a note has now, by their keys; none if it may not be embedded.
    /// The file decides that, since the entry may be older.
    pub(super) fn chunks_of(&self, entry: &Entry) -> Vec<(u64, Masked)> {
        let note = self.store.read(entry.name()).ok().flatten();
        let note = note.filter(|note| !note.mask().sensitive && !note.flag(Key::Deleted));
        let all = note.iter().flat_map(|note| chunks(&note.masked_title(), &note.masked_body()));
        let mut seen = HashSet::default();
        all.map(|chunk| (key(&chunk), chunk)).filter(|(key, _)| seen.insert(*key)).collect()
    }

    fn survey<'a>(&self, catalog: &'a Catalog, slots: Vec<Slot>) -> Survey<'a> {
        let (mut survey, mut by_note) = (Survey::default(), HashMap::<u64, Vec<Slot>>::default());
        slots.into_iter().for_each(|slot| by_note.entry(slot.label.note).or_default().push(slot));
        let barred = [Flag::Sensitive, Flag::System, Flag::Trashed];
        let mut edited = HashSet::default();
        for entry in catalog.notes().filter(|entry| !barred.iter().any(|flag| entry.is(*flag))) {
            let mut slots = by_note.remove(&key(entry.name())).unwrap_or_default();
            let mut wanted = slots.first().map(|slot| slot.label.chunks);
            let changed = slots.iter().any(|slot| !slot.label.is_current(entry));
            // A note with no words gets no vector, and must not seem to be waiting for one.
            if changed
                || slots.is_empty() && !has_words(&scrub(entry.title()).without_placeholders())
            {
                let keys: Vec<u64> = self.chunks_of(entry).iter().map(|(key, _)| *key).collect();
                let count = survey.outdated.len();
                survey
                    .outdated
                    .extend(slots.extract_if(.., |old| !keys.contains(&old.label.chunk)));
                edited.extend((survey.outdated.len() > count).then_some(entry.name()));
                let new = |slot: &Slot| (*slot, Label::new(entry, slot.label.chunk, keys.len()));
                survey
                    .relabelled
                    .extend(slots.iter().map(new).filter(|(old, new)| old.label != *new));
                wanted = Some(keys.len());
            }
            survey.notes += usize::from(wanted != Some(0));
            survey.too_long += usize::from(wanted == Some(MOST_CHUNKS));
            if wanted.is_none_or(|wanted| slots.len() < wanted) {
                survey.pending.push((entry, slots.iter().map(|slot| slot.label.chunk).collect()));
            }
        }
        survey.outdated.extend(by_note.into_values().flatten());
        // An outside editor leaves `updatedAt` as it was.
        survey
            .pending
            .sort_by_key(|(entry, _)| Reverse((edited.contains(entry.name()), entry.updated)));
        survey
    }

    /// A survey that changes nothing.
    fn look<'a>(&self, catalog: &'a Catalog, space: Option<u64>) -> Survey<'a> {
        let vectors = space.and_then(|space| Vectors::open(&self.vectors_file(), space));
        self.survey(catalog, vectors.map(Vectors::slots).unwrap_or_default())
    }

    /// Takes out every vector whose text is gone or secret. `None` if another process is at work.
    fn sweep<'a>(
        &self,
        catalog: &'a Catalog,
        space: Option<u64>,
    ) -> Result<Option<(Writer, Survey<'a>)>> {
        let Some((mut writer, slots)) = Writer::lock(&self.vectors_file(), space)? else {
            return Ok(None);
        };
        let survey = self.survey(catalog, slots);
        survey.outdated.iter().try_for_each(|slot| writer.forget(*slot))?;
        survey.relabelled.iter().try_for_each(|(slot, label)| writer.relabel(*slot, *label))?;
        Ok(Some((writer, survey)))
    }

    /// Takes outdated vectors out of the cache now, which needs no model.
    pub(in crate::ops) fn forget_outdated_vectors(&self) -> Result<()> {
        if self.searches_by_meaning() && self.vectors_file().exists() {
            self.sweep(&self.catalog()?, None)?;
        }
        Ok(())
    }

    /// The model, or else a sweep: vectors must leave also while no new ones can be made.
    pub(super) fn model_or_sweep(
        &self,
        settings: &Meaning,
        catalog: &Catalog,
    ) -> Result<Arc<Model>> {
        self.model(settings).or_else(|error| self.sweep(catalog, None).and(Err(error)))
    }

    /// One turn of work. Returns how far the notes are embedded, and whether the turn was ours.
    pub(super) fn take_turn(
        &self,
        catalog: &Catalog,
        (settings, model): (&Meaning, &Model),
        patience: Duration,
    ) -> Result<(Progress, bool)> {
        let Some((mut writer, survey)) = self.sweep(catalog, Some(model.space))? else {
            return Ok((self.look(catalog, Some(model.space)).progress(), false));
        };
        let (started, before) = (Instant::now(), survey.progress());
        let missing = survey.pending.iter().enumerate().flat_map(|(place, (entry, have))| {
            let chunks = self.chunks_of(entry);
            let count = chunks.len();
            let missing = chunks.into_iter().filter(|(key, _)| !have.contains(key));
            missing.map(move |(key, text)| (place, Label::new(entry, key, count), text))
        });
        let mut missing = missing.peekable();
        while let Some((place, ..)) = missing.peek() {
            if started.elapsed() > TURN || self.meaning_if_on()?.as_ref() != Some(settings) {
                return Ok((Progress { done: before.done + place, ..before }, true));
            }
            let batch: Vec<_> = missing.by_ref().take(model.embedder.batch()).collect();
            let texts: Vec<&Masked> = batch.iter().map(|(.., text)| text).collect();
            for ((_, label, _), vector) in batch.iter().zip(model.embedder.embed(&texts, patience)?)
            {
                writer.add(*label, &vector)?;
            }
        }
        Ok((Progress { done: before.total, ..before }, true))
    }

    /// Loads the model. One from the hub is first fetched, or repaired, if it cannot be loaded.
    fn fetch_model(&self, report: &mut dyn FnMut(Readiness) -> bool) -> Result<()> {
        let Some(settings) = self.meaning_if_on()? else { return Ok(()) };
        report(Readiness::Loading);
        match (Source::of(&settings, &self.places), self.model(&settings)) {
            (Ok(Source::Hub(repository)), Err(_)) => repository.download(&mut |done, total| {
                let progress = Progress { done: done as usize, total: total as usize };
                report(Readiness::Downloading(progress))
            }),
            _ => Ok(()),
        }
    }

    fn embed_until_done(
        &self,
        mut catalog: impl FnMut() -> Result<Arc<Catalog>>,
        report: &mut dyn FnMut(Readiness) -> bool,
    ) -> Result<Readiness> {
        while let Some(settings) = self.meaning_if_on()? {
            let catalog = catalog()?;
            let model = self.model_or_sweep(&settings, &catalog)?;
            let (progress, ours) = self.take_turn(&catalog, (&settings, &model), PATIENCE)?;
            if progress.done == progress.total && ours {
                return Ok(Readiness::Ready);
            } else if !report(Readiness::Embedding(progress)) {
                break;
            } else if !ours {
                std::thread::sleep(WHILE_LOCKED);
            }
        }
        Ok(Readiness::Off)
    }

    /// If search by meaning is on: fetches the model if need be, and embeds every note that waits.
    pub fn embed_notes(&self, report: &mut dyn FnMut(Readiness) -> bool) -> Result<()> {
        self.fetch_model(report)?;
        self.embed_until_done(|| self.catalog().map(Arc::new), report).map(drop)
    }

    pub fn meaning_status(&self, catalog: &Catalog) -> Result<MeaningStatus> {
        let Some(settings) = self.meaning_if_on()? else { return Ok(MeaningStatus::default()) };
        let source = Source::of(&settings, &self.places);
        let space = source.clone().and_then(|source| source.space());
        let survey = self.look(catalog, space.clone().ok());
        Ok(MeaningStatus {
            on: true,
            model: source.ok().map(|source| source.name()),
            notes: survey.notes,
            embedded: survey.progress().done,
            too_long: survey.too_long,
            bytes: self.vectors_file().metadata().map_or(0, |about| about.len()),
            problem: space.err().map(|error| error.message()),
        })
    }
}

/// A thread that fetches the model and embeds notes as they change. It ends once this is dropped
/// or `report` returns false.
pub struct Follower(Sender<Arc<Catalog>>);

impl Follower {
    pub fn start(
        notes: Arc<Notebook>,
        mut report: impl FnMut(Readiness) -> bool + Send + 'static,
    ) -> Self {
        let (sender, catalogs) = channel::<Arc<Catalog>>();
        notes.meaning.followed.store(true, Ordering::Relaxed);
        std::thread::spawn(move || {
            let Ok(mut catalog) = catalogs.recv() else { return };
            let mut fetch = true;
            loop {
                let fetched = if fetch { notes.fetch_model(&mut report) } else { Ok(()) };
                let newest = || {
                    catalogs.try_iter().for_each(|newer| catalog = newer);
                    Ok(catalog.clone())
                };
                let embedded = notes.embed_until_done(newest, &mut report);
                let outcome = fetched.and(embedded);
                // Only the network's failures pass by themselves.
                let kind = outcome.as_ref().err().map(|error| error.kind);
                fetch = kind == Some(Kind::Download);
                let wait =
                    if fetch || kind == Some(Kind::Endpoint) { RETRY } else { Duration::MAX };
                if !report(outcome.unwrap_or_else(Readiness::Failed)) {
                    return;
                }
                match catalogs.recv_timeout(wait) {
                    Ok(newer) => catalog = newer,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self(sender)
    }

    /// `catalog` must be whole: the vectors of a note that it lacks are deleted.
    pub fn follow(&self, catalog: Arc<Catalog>) {
        let _ = self.0.send(catalog);
    }
}
