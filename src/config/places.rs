//! Where the settings, the caches and DSH live.

use std::path::{Path, PathBuf};

use directories::BaseDirs;

use crate::error;
use crate::error::Result;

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
