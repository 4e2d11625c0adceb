//! Reading and changing settings, in `config.toml` and in the plugin's `settings.json` alike.

use std::sync::Arc;

use serde_json::Value;

use super::{Config, Notebook};
use crate::config::read_toml;
pub use crate::config::table::{Home, SETTINGS, Setting, Shape, find};
use crate::error::{Error, Result};
use crate::i18n::label;
use crate::secret::{Masked, scrub};
use crate::store::{atomic, json};
use crate::{error, outbound};

/// Finds what is wrong with the theme and the keys, which only the app can tell.
pub type Review = fn(&Notebook, &Config) -> Vec<Error>;

outbound! {
    pub struct SettingRow {
        pub key: Masked,
        pub name: Masked,
        /// As it would be typed; empty for none.
        pub value: Masked,
        pub default: Masked,
        /// Whether a file gives it a value.
        pub changed: bool,
        pub about: Masked,
    }

    /// One row of the key table, `keys.<place>.<action>`.
    pub struct KeyRow {
        pub place: Masked,
        pub action: Masked,
        pub keys: Vec<Masked>,
        pub about: Masked,
    }
}

/// The last change, for taking it back.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct LastChange {
    key: String,
    before: Option<Value>,
}

fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(typed).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

impl Notebook {
    pub fn config(&self) -> Arc<Config> {
        self.config.lock().clone()
    }

    /// Reads `config.toml` again. The store stays the one that was opened.
    pub fn reload_config(&self) -> Arc<Config> {
        let config = Arc::new(Config::load(&self.places));
        self.meaning.follow(&config);
        *self.config.lock() = config.clone();
        config
    }

    pub fn config_file(&self) -> std::path::PathBuf {
        self.places.config_file()
    }

    /// Keeps what the app was left like, such as the width of its tree, in `config.toml`.
    pub fn remember(&self, key: &str, value: impl Into<Value>) -> Result<()> {
        Config::write(&self.places, [(key, Some(value.into()))])?;
        self.reload_config();
        Ok(())
    }

    /// Every setting, then the user's own keys. Those of a damaged `settings.json` are left out.
    pub fn settings(&self) -> Vec<SettingRow> {
        let config = self.config();
        let own_keys = config.written.keys().filter(|key| key.starts_with("keys."));
        let keys = SETTINGS.iter().map(|setting| setting.key).chain(own_keys.map(String::as_str));
        keys.filter_map(|key| self.setting(key).ok()).collect()
    }

    pub fn setting(&self, key: &str) -> Result<SettingRow> {
        let (setting, stored) = (find(key)?, self.stored(key)?);
        let message = setting.key.replace('.', "-");
        Ok(SettingRow {
            key: scrub(key),
            name: match setting.shape {
                Shape::Keys => scrub(key),
                _ => label("label", &message),
            },
            value: scrub(stored.as_ref().map_or(setting.default.to_owned(), typed)),
            default: Masked::literal(setting.default),
            changed: stored.is_some(),
            about: label("setting", &message),
        })
    }

    fn stored(&self, key: &str) -> Result<Option<Value>> {
        Ok(match find(key)?.home {
            Home::Own => self.config().written.get(key).map(|(_, value)| value.clone()),
            Home::Shared(name) => {
                let (outer, inner) = name.split_once('.').unzip();
                let settings = self.store.settings()?;
                let value = settings.get(outer.unwrap_or(name));
                inner.map_or(value, |inner| value?.get(inner)).cloned()
            }
        })
    }

    /// Sets a key to what was typed, or with `None` back to its default.
    pub fn set_setting(
        &self,
        key: &str,
        typed: Option<&str>,
        review: Review,
    ) -> Result<SettingRow> {
        self.require_user()?;
        let shape = find(key)?.shape;
        // No keys at all unbinds an action; for the rest, nothing means the default.
        let typed = typed.filter(|typed| shape == Shape::Keys || !typed.trim().is_empty());
        let mut value = typed.map(|typed| shape.parse(key, typed)).transpose()?;
        if let (Some(Value::String(path)), "store" | "meaning.folder") = (&mut value, key)
            && !path.starts_with('~')
        {
            *path = self.expand(path.as_ref()).display().to_string();
        }
        let mut alone = Config::default();
        match (&key.split('.').collect::<Vec<_>>()[..], &value) {
            (["theme"], Some(name)) => alone.theme = Some(self::typed(name)),
            (["keys", place, action], Some(Value::Array(keys))) => {
                let row = ((*action).to_owned(), keys.iter().map(self::typed).collect());
                alone.keys.insert((*place).to_owned(), [row].into());
            }
            _ => {}
        }
        review(self, &alone).into_iter().next().map_or(Ok(()), Err)?;
        self.store_setting(key, value)
    }

    /// Takes back the last [`Notebook::set_setting`]; a second time, makes it again.
    pub fn revert_setting(&self) -> Result<SettingRow> {
        self.require_user()?;
        let LastChange { key, before } = json::read(&self.last_change_file())?;
        if key.is_empty() {
            Err(error!(NoSettingChanged))
        } else {
            self.store_setting(&key, before)
        }
    }

    fn last_change_file(&self) -> std::path::PathBuf {
        self.places.data.join(&self.key).join("last-setting.json")
    }

    fn store_setting(&self, key: &str, value: Option<Value>) -> Result<SettingRow> {
        self.reload_config();
        let before = self.stored(key)?;
        let changes = before != value;
        match find(key)?.home {
            Home::Own => Config::write(&self.places, [(key, value)])?,
            Home::Shared(name) if changes => self.store_shared(name, value)?,
            Home::Shared(_) => {}
        }
        if changes {
            atomic::create_dir(&self.places.data.join(&self.key))?;
            json::write(&self.last_change_file(), &LastChange { key: key.to_owned(), before })?;
        }
        self.reload_config().language().activate();
        self.setting(key)
    }

    fn store_shared(&self, name: &str, value: Option<Value>) -> Result<()> {
        let (_lock, path) = (self.lock()?, self.root().join("settings.json"));
        let mut all: serde_json::Map<String, Value> = json::read(&path)?;
        let inner;
        let (table, name) = match name.split_once('.') {
            None => (&mut all, name),
            Some((outer, name)) => {
                inner = all.entry(outer).or_insert(Value::Null);
                if !inner.is_object() {
                    *inner = serde_json::json!({});
                }
                (inner.as_object_mut().expect("just made one"), name)
            }
        };
        match value {
            Some(value) => table.insert(name.to_owned(), value),
            None => table.shift_remove(name),
        };
        json::write(&path, &all)
    }

    /// The user's own theme of this name, from the `themes` folder beside `config.toml`.
    pub fn user_theme<T: serde::de::DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        read_toml(&self.places.config.join("themes").join(format!("{name}.toml")))
    }

    pub fn user_themes(&self) -> Vec<String> {
        let files =
            std::fs::read_dir(self.places.config.join("themes")).into_iter().flatten().flatten();
        let mut names: Vec<String> = files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".toml")?.to_owned()))
            .collect();
        names.sort();
        names
    }
}
