//! The user's own settings, `config.toml`.

mod file;
mod places;
pub mod table;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use file::{Mistake, read_toml};
pub use places::{Places, env_path};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::i18n::Language;

/// For each place (`tree`, `editor`, …), the keys of each action.
pub type KeyTable = BTreeMap<String, BTreeMap<String, Vec<String>>>;

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Config {
    pub store: Option<PathBuf>,
    pub language: Option<String>,
    pub theme: Option<String>,
    pub tree_width: Option<u16>,
    pub rich: bool,
    pub vim: bool,
    /// The app's filters, as they would be typed.
    pub search_filters: String,
    pub search_sort: String,
    /// Agents may change what is injected without asking.
    pub trust_agents: bool,
    /// 0 for as many as fit.
    pub board_columns: u8,
    /// The command line that starts DSH, for work that is dispatched while none runs.
    pub dsh_command: Option<String>,
    /// How long an outside program may run.
    pub program_seconds: Option<u64>,
    pub keys: KeyTable,
    pub meaning: Meaning,
    pub model: Model,
    /// What was left out of the file, and why.
    #[serde(skip)]
    pub mistakes: Vec<Mistake>,
    /// Each key that is in force, dotted, with its line and its value.
    #[serde(skip)]
    pub written: BTreeMap<String, (usize, serde_json::Value)>,
}

/// The `[model]` table: which language model tidies notes, and what it does unasked.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Model {
    pub endpoint: Option<String>,
    pub name: Option<String>,
    pub key_env: Option<String>,
    pub timeout: Option<u64>,
    pub concurrency: Option<usize>,
    pub title_captures: bool,
    pub read_remarks: bool,
    pub suggest_when: bool,
}

/// The `[meaning]` table: whether to search by meaning, and with which model.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Meaning {
    pub on: bool,
    pub model: Option<String>,
    pub mirror: Option<String>,
    pub folder: Option<PathBuf>,
    pub endpoint: Option<String>,
    pub key_env: Option<String>,
    pub least_similarity: Option<f32>,
}

impl Config {
    /// Whatever in the file makes sense. The rest is in `mistakes`.
    pub fn load(places: &Places) -> Self {
        let mut config = file::load(&places.config_file());
        config.meaning.on &= config.doubt_about("meaning").is_ok();
        config
    }

    /// Fails if the user may have meant to set this key or table, and we could not read it. Going
    /// on with the default would then write to another store, or send notes to another server.
    pub fn doubt_about(&self, key: &str) -> Result<(), Error> {
        let mistake = self.mistakes.iter().find(|mistake| mistake.may_concern(key));
        mistake.map_or(Ok(()), |mistake| Err(mistake.error.clone()))
    }

    /// Adds the line of `key`, if it is in the file, to a complaint about its value.
    pub fn blame(&self, key: &str, cause: Error) -> Error {
        match self.written.get(key) {
            Some((line, _)) => {
                crate::error!(Setting, path = "config.toml", line = line, cause = cause)
            }
            None => cause,
        }
    }

    pub fn language(&self) -> Language {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
        let chosen = self.language.clone().filter(|language| language != "auto");
        Language::of_locale(&chosen.or(locale).or_else(sys_locale::get_locale).unwrap_or_default())
    }

    /// Sets dotted keys in the file, or removes them, and keeps its comments and layout.
    pub fn write<'a>(
        places: &Places,
        changes: impl IntoIterator<Item = (&'a str, Option<serde_json::Value>)>,
    ) -> Result<()> {
        file::write(&places.config_file(), changes)
    }
}

impl Meaning {
    /// Switched on, with the choice of model undone.
    pub fn with_default_model(&self) -> Self {
        Self { on: true, model: None, folder: None, endpoint: None, key_env: None, ..self.clone() }
    }

    /// Keeps the switch and the choice of model in the file.
    pub fn remember(&self, places: &Places) -> Result<()> {
        let folder = self.folder.as_ref().map(|folder| folder.to_string_lossy());
        let texts = [
            ("meaning.model", self.model.as_deref()),
            ("meaning.mirror", self.mirror.as_deref()),
            ("meaning.folder", folder.as_deref()),
            ("meaning.endpoint", self.endpoint.as_deref()),
            ("meaning.key-env", self.key_env.as_deref()),
        ];
        let texts = texts.map(|(key, text)| (key, text.map(Into::into)));
        Config::write(places, [("meaning.on", Some(self.on.into()))].into_iter().chain(texts))
    }
}
