//! The JSON objects in a header. They are edited in place, so fields that we do not know stay.

use serde_json::{Map, Value};

use crate::error;
use crate::error::Result;
use crate::note::{Document, Key, time};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Fields(pub Map<String, Value>);

impl Fields {
    pub fn get(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Null)
    }

    /// Empty if it is missing.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).as_str().unwrap_or_default()
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == true
    }

    pub fn time(&self, name: &str) -> Option<i64> {
        time::parse(self.get(name).as_str()?)
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.to_owned(), value.into());
    }

    /// Like [`Fields::set`], but `null`, `false` and `""` take the field away.
    pub fn keep(&mut self, name: &str, value: impl Into<Value>) {
        match value.into() {
            value if value.is_null() || value == false || value == "" => self.remove(name),
            value => self.set(name, value),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.shift_remove(name);
    }

    pub fn set_time(&mut self, name: &str, ms: i64) {
        self.set(name, time::format(ms));
    }
}

/// Writes JSON in the spelling that the plugin reads right: without `\n` and `\\`.
pub(super) fn store(note: &mut Document, key: Key, value: &Value) -> Result<()> {
    if note.json(key).as_ref() == Some(value) {
        return Ok(());
    }
    note.set(key, &value.to_string().replace("\\\\", "\\u005c").replace("\\n", "\\u000a"))
}

/// How a new session is made. What is empty is left to DSH.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub cwd: String,
    pub provider: String,
    pub model: String,
    pub preset: String,
}

impl Setup {
    pub const PRESETS: [&str; 2] = ["workspace-write", "danger-full-access"];

    /// With what it leaves open taken from `other`.
    pub fn or(self, other: &Self) -> Self {
        let either = |own: String, other: &String| if own.is_empty() { other.clone() } else { own };
        Self {
            cwd: either(self.cwd, &other.cwd),
            provider: either(self.provider, &other.provider),
            model: either(self.model, &other.model),
            preset: either(self.preset, &other.preset),
        }
    }

    /// A `model` may name its provider before a slash, unless that is given apart.
    pub fn with_model(self, provider: &str, model: &str) -> Self {
        let split = model.split_once('/').filter(|_| provider.is_empty());
        let (provider, model) = split.unwrap_or((provider, model));
        Self { provider: provider.trim().to_owned(), model: model.trim().to_owned(), ..self }
    }

    pub fn check(&self, for_new_session: bool) -> Result<()> {
        if !for_new_session
            && [&self.provider, &self.model, &self.preset].iter().any(|set| !set.is_empty())
        {
            Err(error!(SetupNeedsNew))
        } else if self.provider.is_empty() != self.model.is_empty() {
            Err(error!(ModelPair))
        } else if !self.preset.is_empty() && !Self::PRESETS.contains(&&*self.preset) {
            let choices = Self::PRESETS.join(", ");
            Err(error!(BadChoice, key = "preset", value = self.preset, choices = choices))
        } else {
            Ok(())
        }
    }

    pub(super) fn read(fields: &Fields) -> Self {
        let [cwd, provider, model, preset] =
            ["cwd", "provider", "model", "preset"].map(|name| fields.text(name).to_owned());
        Self { cwd, provider, model, preset }
    }

    pub(super) fn write(&self, fields: &mut Fields) {
        fields.keep("model", &*self.model);
        fields.keep("provider", &*self.provider);
        fields.keep("preset", &*self.preset);
        fields.keep("cwd", &*self.cwd);
    }
}
