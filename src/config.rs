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
    pub keys: KeyTable,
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
        let path = places.config_file();
        let text = std::fs::read_to_string(&path).at_optional(&path)?.unwrap_or_default();
        let mut file: toml_edit::DocumentMut = text
            .parse()
            .map_err(|cause: toml_edit::TomlError| Error::damaged(&path, cause.message()))?;
        let mut value = value.into();
        if let Some(old) = file.get(key).and_then(toml_edit::Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        file[key] = value.into();
        atomic::create_dir(&places.config)?;
        atomic::write(&path, file.to_string().as_bytes())
    }
}
