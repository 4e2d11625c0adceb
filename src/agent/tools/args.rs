//! Parameters, and the check of a call's arguments against them. DSH checks nothing.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::ops::Notebook;
use crate::secret::{Masked, Raw};
use crate::{error, t};

#[derive(Clone, Copy)]
pub enum Type {
    Text,
    /// One of these words. An empty text counts as left out.
    Word(&'static [&'static str]),
    Texts,
    Flag,
    Count,
    /// Whoever reads it checks its fields. An empty text counts as left out.
    Object,
    Any,
}

pub struct Parameter {
    name: &'static str,
    kind: Type,
    about: &'static str,
    listed: bool,
}

/// `about` is empty where the name says it all.
pub const fn listed(name: &'static str, kind: Type, about: &'static str) -> Parameter {
    Parameter { name, kind, about, listed: true }
}

/// One of the plugin's that is not worth its place in every request. Conventions written for the
/// plugin may still name it.
pub const fn unlisted(name: &'static str, kind: Type) -> Parameter {
    Parameter { name, kind, about: "", listed: false }
}

impl Parameter {
    /// Its entry in a JSON Schema.
    pub fn property(&self) -> Option<(&'static str, Value)> {
        let mut schema = match self.kind {
            Type::Text => json!({"type": "string"}),
            Type::Word(words) => json!({"type": "string", "enum": words}),
            Type::Texts => json!({"type": "array", "items": {"type": "string"}}),
            Type::Flag => json!({"type": "boolean"}),
            Type::Count => json!({"type": "integer"}),
            Type::Object => json!({"type": "object"}),
            Type::Any => json!({}),
        };
        if !self.about.is_empty() {
            schema["description"] = self.about.into();
        }
        self.listed.then_some((self.name, schema))
    }

    fn check(&self, value: &Value) -> Result<()> {
        let name = self.name;
        let is_texts = || value.as_array().is_some_and(|items| items.iter().all(Value::is_string));
        let is_one_of = |words: &[&str]| value == "" || words.iter().any(|word| value == word);
        Err(wrong(match self.kind {
            _ if value.is_null() => return Ok(()),
            Type::Text if !value.is_string() => t!("agent-needs-text", name = name),
            Type::Word(words) if !is_one_of(words) => {
                t!("agent-needs-word", name = name, choices = words.join(", "))
            }
            Type::Texts if !is_texts() => t!("agent-needs-texts", name = name),
            Type::Flag if !value.is_boolean() => t!("agent-needs-flag", name = name),
            Type::Object if !value.is_object() && value != "" => {
                t!("agent-needs-fields", name = name)
            }
            Type::Count if !value.is_u64() => t!("agent-needs-count", name = name),
            _ => return Ok(()),
        }))
    }
}

pub fn wrong(cause: Masked) -> Error {
    error!(BadArgument, cause = cause)
}

/// Arguments of the right names and types. `null` counts as left out.
pub struct Args<'a>(&'a Value);

impl<'a> Args<'a> {
    pub fn check(parameters: &[Parameter], args: &'a Value) -> Result<Self> {
        if !args.is_object() && !args.is_null() {
            return Err(wrong(t!("agent-needs-object")));
        }
        for (name, value) in args.as_object().into_iter().flatten() {
            let unknown = || {
                let listed = parameters.iter().filter(|known| known.listed);
                let choices = listed.map(|known| known.name).collect::<Vec<_>>().join(", ");
                error!(BadChoice, key = "parameter", value = name, choices = choices)
            };
            parameters.iter().find(|known| known.name == name).ok_or_else(unknown)?.check(value)?;
        }
        Ok(Self(args))
    }

    pub fn require(&self, names: &[&str]) -> Result<()> {
        let missing = names.iter().find(|name| self.text(name).is_none());
        missing.map_or(Ok(()), |name| Err(wrong(t!("agent-missing", name = name))))
    }

    /// The names of those that ask for something. Some models fill every other with an empty value.
    pub fn meant(&self) -> impl Iterator<Item = &'a str> {
        let empty = [json!(null), json!(""), json!(false), json!(0), json!([]), json!({})];
        let given = self.0.as_object().into_iter().flatten();
        given.filter(move |(_, value)| !empty.contains(value)).map(|(name, _)| name.as_str())
    }

    /// Whether it was passed at all, even as `null`.
    pub fn has(&self, name: &str) -> bool {
        self.0.get(name).is_some()
    }

    pub fn value(&self, name: &str) -> &'a Value {
        &self.0[name]
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.0[name].as_str()
    }

    /// [`Args::text`] unless it is blank.
    pub fn filled(&self, name: &str) -> Option<&'a str> {
        self.text(name).filter(|text| !text.trim().is_empty())
    }

    /// Text that is bound for a note.
    pub fn raw(&self, name: &str) -> Option<Raw> {
        self.text(name).map(Raw::from)
    }

    pub fn texts(&self, name: &str) -> Option<Vec<String>> {
        let items = self.0[name].as_array()?;
        Some(items.iter().filter_map(Value::as_str).map(str::to_owned).collect())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.0[name].as_bool()
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.flag(name) == Some(true)
    }

    /// A model cannot list folders, so a wrong name is answered with the right ones.
    pub fn folder(&self, notes: &Notebook) -> Result<Option<String>> {
        let Some(wanted) = self.text("folder").map(str::trim) else { return Ok(None) };
        if wanted.is_empty() || notes.folders()?.find(wanted).is_some() {
            return Ok(Some(wanted.to_owned()));
        }
        let (rows, unfiled) = (notes.folder_rows()?, Masked::literal("\"\""));
        let paths = [&unfiled].into_iter().chain(rows.iter().map(|row| &row.path));
        Err(error!(BadChoice, key = "folder", value = wanted, choices = Masked::join(paths, ", ")))
    }

    /// 0 if it is left out.
    pub fn count(&self, name: &str) -> usize {
        self.0[name].as_u64().map_or(0, |count| count.try_into().unwrap_or(usize::MAX))
    }
}
