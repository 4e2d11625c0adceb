//! Turns masked text into vectors, with a model on this machine or an endpoint that the user names.

mod bert;
mod chunks;
mod endpoint;
mod hub;
mod local;
mod tokens;

use std::path::PathBuf;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

pub use chunks::{MOST_CHUNKS, chunks, has_words};
use endpoint::Endpoint;
use hub::Repository;
use local::Model;

use crate::config::{Meaning, Places};
use crate::error;
use crate::error::Result;
use crate::llm::http;
use crate::secret::{Masked, scrub};

pub const DEFAULT_MODEL: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/// Where vectors come from. Making one reads no file and calls no server.
#[derive(Clone, PartialEq)]
pub enum Source {
    Hub(Repository),
    Folder(PathBuf),
    Endpoint(Endpoint),
}

pub enum Embedder {
    Local(Box<Model>),
    Remote(Endpoint, ureq::Agent),
}

impl Source {
    /// An endpoint goes before a folder, and a folder before the hub.
    pub fn of(settings: &Meaning, places: &Places) -> Result<Self> {
        let model = settings.model.as_deref();
        if let Some(address) = &settings.endpoint {
            Endpoint::new(address, model, settings.key_env.as_deref()).map(Self::Endpoint)
        } else if let Some(folder) = &settings.folder {
            Ok(Self::Folder(places.expand_setting(folder)))
        } else {
            let (name, mirror) = (model.unwrap_or(DEFAULT_MODEL), settings.mirror.as_deref());
            Repository::new(name, mirror, &places.cache.join("models")).map(Self::Hub)
        }
    }

    pub fn name(&self) -> Masked {
        match self {
            Self::Hub(repository) => scrub(&repository.name),
            Self::Folder(folder) => scrub(folder.display()),
            Self::Endpoint(endpoint) => scrub(endpoint),
        }
    }

    /// Names the space that its vectors lie in, or says why it cannot make any yet.
    pub fn space(&self) -> Result<u64> {
        match self {
            Self::Hub(repository) if repository.is_complete() => local::space(&repository.folder),
            Self::Hub(repository) => Err(error!(ModelAbsent, model = repository.name)),
            Self::Folder(folder) => local::space(folder),
            Self::Endpoint(endpoint) => Ok(xxh3_64(endpoint.to_string().as_bytes())),
        }
    }

    pub fn load(&self) -> Result<Embedder> {
        let folder = match self {
            Self::Hub(repository) => &repository.folder,
            Self::Folder(folder) => folder,
            Self::Endpoint(endpoint) => {
                return Ok(Embedder::Remote(endpoint.clone(), http::agent()));
            }
        };
        Model::load(folder).map(Box::new).map(Embedder::Local)
    }
}

impl Embedder {
    /// How many texts to embed at once.
    pub fn batch(&self) -> usize {
        match self {
            Self::Local(_) => local::threads(),
            Self::Remote(..) => endpoint::BATCH,
        }
    }

    /// One vector for each text. Only an endpoint can outlast `patience`, and fails if it does.
    pub fn embed(&self, texts: &[&Masked], patience: Duration) -> Result<Vec<Vec<f32>>> {
        match self {
            Self::Local(model) => model.embed(texts),
            Self::Remote(endpoint, agent) => endpoint.embed(agent, texts, patience),
        }
    }
}
