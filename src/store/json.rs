//! The JSON files shared with the plugin. A damaged one is an error, so it is never written over.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Lock, Store, atomic};
use crate::error::{At, Error, Result};

/// A missing or empty file is the default value.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let bytes = std::fs::read(path).at_optional(path)?.unwrap_or_default();
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    if bytes.trim_ascii().is_empty() {
        return Ok(T::default());
    }
    serde_json::from_slice(bytes).map_err(|cause| Error::damaged(path, cause))
}

pub fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    atomic::write(
        path,
        &serde_json::to_vec_pretty(value).map_err(|cause| Error::damaged(path, cause))?,
    )
}

/// For what can be made again: it does not wait for the disk. Makes the file's folder if need be.
pub fn write_disposable(path: &Path, value: &impl Serialize) -> Result<()> {
    path.parent().into_iter().try_for_each(atomic::create_dir)?;
    let bytes = serde_json::to_vec(value).map_err(|cause| Error::damaged(path, cause))?;
    atomic::write_disposable(path, &bytes)
}

/// `settings.json`, which holds only overrides.
#[derive(Default)]
pub struct Settings(Map<String, Value>);

impl Settings {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    pub fn number(&self, key: &str) -> Option<usize> {
        self.0.get(key)?.as_f64().filter(|number| *number >= 0.0).map(|number| number as usize)
    }

    pub fn index_id(&self) -> Option<&str> {
        self.0.get("indexNoteId")?.as_str()
    }

    /// In UTF-16 code units.
    pub fn inject_budget(&self) -> Option<usize> {
        self.number("injectBudgetChars").filter(|&budget| budget > 0)
    }

    pub fn secret_hints(&self) -> bool {
        self.0.get("secretDetect").is_none_or(|detect| detect["enabled"] != false)
    }

    pub fn max_folder_depth(&self) -> Option<usize> {
        Some(self.number("maxFolderDepth").unwrap_or(3)).filter(|&depth| depth > 0)
    }
}

impl Store {
    pub fn settings(&self) -> Result<Settings> {
        read(&self.root.join("settings.json")).map(Settings)
    }

    pub fn set_index_id(&self, _: &Lock, id: &str) -> Result<()> {
        let mut settings = self.settings()?.0;
        settings.insert("indexNoteId".into(), id.into());
        write(&self.root.join("settings.json"), &settings)
    }

    pub fn folder_entries(&self) -> Result<Vec<Value>> {
        read(&self.root.join("folders.json"))
    }

    pub fn set_folder_entries(&self, _: &Lock, entries: &[Value]) -> Result<()> {
        write(&self.root.join("folders.json"), &entries)
    }

    /// How often agents have read each note, by id.
    pub fn use_counts(&self) -> Result<Value> {
        let mut telemetry: Map<String, Value> = read(&self.root.join("telemetry.json"))?;
        Ok(telemetry.remove("facets").map_or(Value::Null, |facets| facets["use"].clone()))
    }
}
