//! Search by meaning: the switch, and the model that it is switched to.

mod fuse;
mod upkeep;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

pub use fuse::By;
pub use upkeep::{Follower, MeaningStatus, Readiness};

use super::Notebook;
use crate::config::{Config, Meaning};
use crate::embed::{Embedder, Source};
use crate::error;
use crate::error::{At, Result};
use crate::secret::Masked;

/// How long a search waits for an endpoint's answer. A turn of embedding and then the query must
/// fit in the ten seconds that DSH gives a tool call.
const SEARCH_PATIENCE: Duration = Duration::from_secs(3);

/// What one process keeps between searches.
#[derive(Default)]
pub(super) struct State {
    on: AtomicBool,
    /// A [`Follower`] keeps the vectors current, so that searches need not.
    followed: AtomicBool,
    model: Mutex<Option<Arc<Model>>>,
}

struct Model {
    source: Source,
    space: u64,
    embedder: Embedder,
    /// The app repeats its search whenever a note changes.
    last_query: Mutex<Option<(Masked, Vec<f32>)>>,
}

impl State {
    pub(super) fn new(config: &Config) -> Self {
        Self { on: config.meaning.on.into(), ..Self::default() }
    }

    pub(super) fn follow(&self, config: &Config) {
        self.on.store(config.meaning.on, Ordering::Relaxed);
    }
}

impl Model {
    fn query(&self, text: &Masked) -> Result<Vec<f32>> {
        let last = || self.last_query.lock();
        if let Some((_, vector)) = last().as_ref().filter(|(known, _)| known == text) {
            return Ok(vector.clone());
        }
        let vector = self.embedder.embed(&[text], SEARCH_PATIENCE)?.concat();
        *last() = Some((text.clone(), vector.clone()));
        Ok(vector)
    }
}

impl Notebook {
    pub fn searches_by_meaning(&self) -> bool {
        self.meaning.on.load(Ordering::Relaxed)
    }

    /// The settings as they are in the file now, whether it is on or off.
    pub fn meaning_settings(&self) -> Result<Meaning> {
        let config = Config::load(&self.places);
        config.doubt_about("meaning").map(|()| config.meaning)
    }

    /// While it is on the file is read each time, so that turning it off anywhere stops it here.
    fn meaning_if_on(&self) -> Result<Option<Meaning>> {
        let settings = self.searches_by_meaning().then(|| self.meaning_settings()).transpose()?;
        Ok(settings.filter(|settings| settings.on))
    }

    /// Keeps settings that make sense. Turning it off deletes every store's vectors, since nothing
    /// would take a note's out any more when it becomes secret.
    pub fn set_meaning(&self, settings: &Meaning) -> Result<()> {
        if settings.on
            && let source @ Source::Folder(_) = Source::of(settings, &self.places)?
        {
            source.space()?;
        }
        if settings.mirror != self.meaning_settings()?.mirror {
            Source::of(&settings.with_default_model(), &self.places)?;
        }
        settings.remember(&self.places)?;
        self.meaning.on.store(settings.on, Ordering::Relaxed);
        if !settings.on {
            *self.meaning.model.lock() = None;
            std::fs::remove_dir_all(self.vectors_dir()).at_optional(&self.vectors_dir())?;
        }
        Ok(())
    }

    fn vectors_dir(&self) -> PathBuf {
        self.places.cache.join("vectors")
    }

    fn vectors_file(&self) -> PathBuf {
        self.vectors_dir().join(&self.key)
    }

    /// Deletes this store's vectors, to be made anew.
    pub fn discard_vectors(&self) -> Result<()> {
        std::fs::remove_file(self.vectors_file()).at_optional(&self.vectors_file()).map(drop)
    }

    /// Loads the model, once. It never downloads.
    fn model(&self, settings: &Meaning) -> Result<Arc<Model>> {
        let source = Source::of(settings, &self.places)?;
        let space = source.space()?;
        let mut kept = self.meaning.model.lock();
        if let Some(model) = kept.as_ref().filter(|old| old.space == space && old.source == source)
        {
            return Ok(model.clone());
        }
        let model = Model { embedder: source.load()?, source, space, last_query: Mutex::default() };
        Ok(kept.insert(Arc::new(model)).clone())
    }

    /// The vector of any text, as the model gives it.
    pub fn vector(&self, text: &Masked) -> Result<Vec<f32>> {
        self.model(&self.meaning_if_on()?.ok_or_else(|| error!(MeaningOff))?)?.query(text)
    }
}
