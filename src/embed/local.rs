//! A sentence-transformers model in a folder: its tokenizer, its encoder and its pooling.

use std::fmt;
use std::path::{Path, PathBuf};

use ndarray::Axis;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::bert::{Bert, Shape};
use super::tokens::Tokens;
use crate::error;
use crate::error::{At, Error, Result};
use crate::secret::Masked;

pub const CONFIG: &str = "config.json";
const MODULES: &str = "modules.json";
const LIMITS: &str = "sentence_bert_config.json";
const POOLING: &str = "1_Pooling/config.json";
const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";
/// The small files. Only the first must be there.
pub const SETTINGS: [&str; 4] = [CONFIG, MODULES, LIMITS, POOLING];
pub const DATA: [&str; 2] = [TOKENIZER, WEIGHTS];

pub struct Model {
    folder: PathBuf,
    tokens: Tokens,
    bert: Bert,
    layout: Layout,
}

/// What the small files say.
pub struct Layout {
    shape: Shape,
    limits: Limits,
    /// The first token's vector stands for the text, and not the mean of all.
    first_token: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Limits {
    max_seq_length: Option<usize>,
    do_lower_case: bool,
}

fn unusable(folder: &Path, cause: impl fmt::Display) -> Error {
    error!(ModelUnusable, model = folder.display(), cause = cause)
}

fn missing(folder: &Path, file: &str) -> Error {
    error!(ModelFile, model = folder.display(), file = file)
}

fn read_json<T: DeserializeOwned>(folder: &Path, file: &str) -> Result<Option<T>> {
    let path = folder.join(file);
    let bytes = std::fs::read(&path).at_optional(&path)?;
    let parsed = bytes.map(|bytes| serde_json::from_slice(&bytes)).transpose();
    parsed.map_err(|cause| unusable(folder, format!("{file}: {cause}")))
}

/// Changes when a file of the model does. Hashing the weights would cost each search a second.
pub fn space(folder: &Path) -> Result<u64> {
    let mut facts = Vec::new();
    for file in [CONFIG, TOKENIZER, WEIGHTS] {
        let path = folder.join(file);
        let about = path.metadata().at_optional(&path)?.ok_or_else(|| missing(folder, file))?;
        let modified =
            about.modified().at(&path)?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
        facts.extend([about.len(), modified.as_secs(), modified.subsec_nanos().into()]);
    }
    Ok(xxh3_64(bytemuck::cast_slice(&facts)))
}

/// Half the cores are left for the user's own work.
pub fn threads() -> usize {
    (std::thread::available_parallelism().map_or(1, usize::from) / 2).clamp(1, 8)
}

impl Layout {
    /// Refuses a model that we would run differently from how it was trained.
    pub fn read(folder: &Path) -> Result<Self> {
        let shape: Shape = read_json(folder, CONFIG)?.ok_or_else(|| missing(folder, CONFIG))?;
        let modules: Vec<Value> = read_json(folder, MODULES)?.unwrap_or_default();
        let known = ["Transformer", "Pooling", "Normalize"];
        let other_module = modules
            .iter()
            .filter_map(|module| module["type"].as_str())
            .find(|kind| !known.iter().any(|name| kind.ends_with(name)));
        if let Some(other) = shape.unsupported().or(other_module) {
            return Err(unusable(folder, other));
        }
        let pooling: Map<String, Value> = read_json(folder, POOLING)?.unwrap_or_default();
        let modes = pooling.iter().filter_map(|(key, value)| match value {
            Value::Bool(true) => key.strip_prefix("pooling_mode_"),
            _ => value.as_str().filter(|_| key == "pooling_mode"),
        });
        let first_token = match modes.collect::<Vec<_>>()[..] {
            [] | ["mean" | "mean_tokens"] => false,
            ["cls" | "cls_token"] => true,
            ref other => return Err(unusable(folder, format!("{POOLING}: {}", other.join(", ")))),
        };
        Ok(Self { shape, limits: read_json(folder, LIMITS)?.unwrap_or_default(), first_token })
    }
}

impl Model {
    pub(super) fn load(folder: &Path) -> Result<Self> {
        let layout = Layout::read(folder)?;
        let bert = Bert::open(&folder.join(WEIGHTS), layout.shape.clone())
            // Only a run shows that every tensor is there, in the right size.
            .and_then(|bert| bert.encode(&[0]).map(|_| bert))
            .map_err(|cause| unusable(folder, format!("{WEIGHTS}: {cause}")))?;
        let positions = layout.shape.max_position_embeddings;
        let max_length = layout.limits.max_seq_length.unwrap_or(positions).min(positions);
        let path = folder.join(TOKENIZER);
        let tokens = Tokens::parse(&std::fs::read_to_string(&path).at(&path)?, max_length)
            .map_err(|cause| unusable(folder, format!("{TOKENIZER}: {cause}")))?;
        Ok(Self { folder: folder.to_owned(), tokens, bert, layout })
    }

    /// Each text gets a thread, so none needs padding.
    pub(super) fn embed(&self, texts: &[&Masked]) -> Result<Vec<Vec<f32>>> {
        std::thread::scope(|scope| {
            let running: Vec<_> = texts.iter().map(|text| scope.spawn(|| self.one(text))).collect();
            let finished = running.into_iter().map(|thread| thread.join());
            finished
                .map(|one| one.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }

    fn one(&self, text: &str) -> Result<Vec<f32>> {
        let lowered = self.layout.limits.do_lower_case.then(|| text.to_lowercase());
        let tokens = self.tokens.of(lowered.as_deref().unwrap_or(text));
        let tokens = tokens.map_err(|cause| unusable(&self.folder, cause))?;
        let states = self.bert.encode(&tokens).map_err(|cause| unusable(&self.folder, cause))?;
        let pooled = if self.layout.first_token {
            states.outer_iter().next().map(|first| first.to_vec())
        } else {
            states.mean_axis(Axis(0)).map(|mean| mean.to_vec())
        };
        Ok(pooled.unwrap_or_else(|| vec![0.0; states.ncols()]))
    }
}
