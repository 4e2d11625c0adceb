//! The user's own settings, `config.toml`, and where everything lives.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use directories::BaseDirs;
use serde::Deserialize;

use crate::error;
use crate::error::{At, Error, Result};
use crate::i18n::Language;
use crate::store::atomic;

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
    pub keys: KeyTable,
    pub meaning: Meaning,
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

#[derive(Clone)]
pub struct Places {
    pub home: PathBuf,
    pub config: PathBuf,
    pub cache: PathBuf,
    pub data: PathBuf,
    pub dsh_home: PathBuf,
}

impl Places {
    pub fn from_env() -> Result<Self> {
        let base = BaseDirs::new().ok_or_else(|| error!(NoHome))?;
        let mut places = Self::under(base.home_dir());
        places.config = base.config_dir().join("dsh-notes");
        places.cache = base.cache_dir().join("dsh-notes");
        places.data = base.data_local_dir().join("dsh-notes");
        if let Some(dir) = env_path("DSH_HOME") {
            places.dsh_home = places.expand(&dir);
        }
        Ok(places)
    }

    /// The usual places for a user with this home directory.
    pub fn under(home: &Path) -> Self {
        Self {
            home: home.to_owned(),
            config: home.join(".config/dsh-notes"),
            cache: home.join(".cache/dsh-notes"),
            data: home.join(".local/share/dsh-notes"),
            dsh_home: home.join(".dsh"),
        }
    }

    /// Makes a path absolute, with a leading `~` as the home directory.
    pub fn expand(&self, path: &Path) -> PathBuf {
        let path =
            path.strip_prefix("~").map_or_else(|_| path.to_owned(), |rest| self.home.join(rest));
        std::path::absolute(&path).unwrap_or(path)
    }

    /// [`Places::expand`] for a path in `config.toml`, which is relative to that file.
    pub fn expand_setting(&self, path: &Path) -> PathBuf {
        if path.starts_with("~") { self.expand(path) } else { self.config.join(path) }
    }

    /// The plugin's store, which `DSH_HOME` does not move.
    pub fn plugin_store(&self) -> PathBuf {
        self.home.join(".dsh/notes")
    }

    pub fn config_file(&self) -> PathBuf {
        self.config.join("config.toml")
    }
}

/// A variable that is set and not blank.
pub fn env_path(name: &str) -> Option<PathBuf> {
    std::env::var_os(name)
        .filter(|value| !value.to_string_lossy().trim().is_empty())
        .map(PathBuf::from)
}

/// Parses a TOML file of the user's. A missing one is `None`.
pub fn read_toml<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let Some(text) = std::fs::read_to_string(path).at_optional(path)? else { return Ok(None) };
    toml_edit::de::from_str(&text).map(Some).map_err(|cause| {
        let line = cause.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
        Error::damaged(path, format!("{} (line {line})", cause.message()))
    })
}

impl Config {
    pub fn load(places: &Places) -> Result<Self> {
        read_toml(&places.config_file()).map(Option::unwrap_or_default)
    }

    pub fn language(&self) -> Language {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
        let chosen = self.language.clone().filter(|language| language != "auto");
        Language::of_locale(&chosen.or(locale).or_else(sys_locale::get_locale).unwrap_or_default())
    }

    /// Sets one key in the file, keeping its comments and layout.
    pub fn remember(places: &Places, key: &str, value: impl Into<toml_edit::Value>) -> Result<()> {
        edit(places, |file| set(file, key, Some(value.into())))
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
            ("model", self.model.as_deref()),
            ("mirror", self.mirror.as_deref()),
            ("folder", folder.as_deref()),
            ("endpoint", self.endpoint.as_deref()),
            ("key-env", self.key_env.as_deref()),
        ];
        edit(places, |file| {
            let table = file.entry("meaning").or_insert_with(toml_edit::table);
            if let Some(table) = table.as_table_like_mut() {
                set(table, "on", Some(self.on.into()));
                texts.into_iter().for_each(|(key, text)| set(table, key, text.map(Into::into)));
            }
        })
    }
}

fn edit(places: &Places, change: impl FnOnce(&mut toml_edit::Table)) -> Result<()> {
    let path = places.config_file();
    let text = std::fs::read_to_string(&path).at_optional(&path)?.unwrap_or_default();
    let mut file: toml_edit::DocumentMut = text
        .parse()
        .map_err(|cause: toml_edit::TomlError| Error::damaged(&path, cause.message()))?;
    change(&mut file);
    atomic::create_dir(&places.config)?;
    atomic::write(&path, file.to_string().as_bytes())
}

/// Sets or removes a key. A value that is replaced leaves its comments to the new one.
fn set(table: &mut dyn toml_edit::TableLike, key: &str, value: Option<toml_edit::Value>) {
    let Some(mut value) = value else { return drop(table.remove(key)) };
    if let Some(old) = table.get(key).and_then(toml_edit::Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    *table.entry(key).or_insert(toml_edit::Item::None) = value.into();
}
