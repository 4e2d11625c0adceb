//! Every setting: where it is kept, what it may be, and its default. `setting-<key>` describes it.

use serde_json::Value;

use crate::error::Result;
use crate::secret::Masked;
use crate::{error, t};

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    /// `config.toml`, under the setting's key.
    Own,
    /// The store's `settings.json`, which the plugin reads too, under this dotted name.
    Shared(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Flag,
    Number(u64, u64),
    /// 0, which means "automatic", or a number in this range.
    Columns(u64, u64),
    Fraction,
    Choice(&'static [&'static str]),
    Text,
    /// It is stored and shown, so it may hold no credentials.
    Address,
    /// The name of an environment variable, and never its value.
    Variable,
    Keys,
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub key: &'static str,
    pub home: Home,
    pub shape: Shape,
    /// As it would be typed; empty for none.
    pub default: &'static str,
}

const fn own(key: &'static str, shape: Shape, default: &'static str) -> Setting {
    Setting { key, home: Home::Own, shape, default }
}

const fn shared(key: &'static str, name: &'static str, default: &'static str) -> Setting {
    Setting { key, home: Home::Shared(name), shape: Shape::Number(0, u32::MAX as u64), default }
}

pub const SETTINGS: &[Setting] = &[
    own("language", Shape::Choice(&["auto", "en", "zh"]), "auto"),
    own("theme", Shape::Text, "terminal"),
    own("rich", Shape::Flag, "false"),
    own("vim", Shape::Flag, "false"),
    own("tree-width", Shape::Number(1, u16::MAX as u64), ""),
    own("board-columns", Shape::Columns(2, 5), "0"),
    own("search-filters", Shape::Text, ""),
    own(
        "search-sort",
        Shape::Choice(&["relevance", "updated", "created", "title", "use"]),
        "relevance",
    ),
    own("store", Shape::Text, ""),
    shared("max-folder-depth", "maxFolderDepth", "3"),
    shared("stale-days", "staleDays", "90"),
    shared("log-week-after-days", "logWeekAfterDays", "7"),
    shared("log-retention-days", "logRetentionDays", "90"),
    Setting { shape: Shape::Flag, ..shared("secret-hints", "secretDetect.enabled", "true") },
    shared("inject-budget", "injectBudgetChars", "0"),
    own("trust-agents", Shape::Flag, "false"),
    own("dsh-command", Shape::Text, "dsh"),
    own("program-seconds", Shape::Number(1, 86_400), "300"),
    own("model.endpoint", Shape::Address, ""),
    own("model.name", Shape::Text, ""),
    own("model.key-env", Shape::Variable, ""),
    own("model.timeout", Shape::Number(1, 3600), "300"),
    own("model.concurrency", Shape::Number(1, 16), "3"),
    own("model.title-captures", Shape::Flag, "false"),
    own("model.read-remarks", Shape::Flag, "false"),
    own("model.suggest-when", Shape::Flag, "false"),
    shared("organise-limit", "organizeMaxChars", "12000"),
    shared("monthly-tokens", "usageBudgetMonthly", "0"),
    own("meaning.on", Shape::Flag, "false"),
    own("meaning.model", Shape::Text, ""),
    own("meaning.mirror", Shape::Address, ""),
    own("meaning.folder", Shape::Text, ""),
    own("meaning.endpoint", Shape::Address, ""),
    own("meaning.key-env", Shape::Variable, ""),
    own("meaning.least-similarity", Shape::Fraction, "0.3"),
];

/// Stands for every `keys.<place>.<action>`.
const KEYS: Setting = own("keys", Shape::Keys, "");

/// Whether one could be a slip of the pen for the other.
pub(super) fn resembles(one: &str, other: &str) -> bool {
    strsim::normalized_damerau_levenshtein(one, other) >= 0.7
}

pub fn find(key: &str) -> Result<Setting> {
    if matches!(key.split('.').collect::<Vec<_>>()[..], ["keys", _, _]) {
        return Ok(KEYS);
    }
    SETTINGS.iter().copied().find(|setting| setting.key == key).ok_or_else(|| {
        let likeness = |known: &&str| (strsim::jaro(&key.to_lowercase(), known) * 100.0) as u8;
        let nearest = SETTINGS.iter().map(|setting| setting.key).max_by_key(likeness);
        match nearest.filter(|known| likeness(known) >= 80) {
            Some(meant) => error!(SettingMisspelt, key = key, meant = meant),
            None => error!(NoSetting, key = key),
        }
    })
}

impl Shape {
    /// Reads a value as it is typed in a shell or a field.
    pub fn parse(self, key: &str, typed: &str) -> Result<Value> {
        let (text, lower) = (typed.trim(), typed.trim().to_lowercase());
        let value = match self {
            Self::Flag if ["true", "on", "yes", "1", "是", "开"].contains(&&*lower) => {
                true.into()
            }
            Self::Flag if ["false", "off", "no", "0", "否", "关"].contains(&&*lower) => {
                false.into()
            }
            Self::Columns(..) if lower == "auto" => 0.into(),
            Self::Number(..) | Self::Columns(..) | Self::Fraction => {
                serde_json::from_str(text).unwrap_or_default()
            }
            Self::Choice(_) => lower.into(),
            Self::Keys => text.split_whitespace().collect(),
            _ => text.into(),
        };
        self.check(key, &value).map(|()| value)
    }

    /// The complaint leaves the value out: what was meant as a variable's name may be a key.
    pub fn check(self, key: &str, value: &Value) -> Result<()> {
        let within = |least, most| value.as_u64().is_some_and(|it| (least..=most).contains(&it));
        let text = |test: &dyn Fn(&str) -> bool| value.as_str().is_some_and(test);
        let fits = match self {
            Self::Flag => value.is_boolean(),
            Self::Number(least, most) => within(least, most),
            Self::Columns(least, most) => within(0, 0) || within(least, most),
            Self::Fraction => value.as_f64().is_some_and(|it| (-1.0..=1.0).contains(&it)),
            // A region may follow a language, as in `zh-CN`.
            Self::Choice(choices) => text(&|text| {
                choices.contains(&text.to_lowercase().split(['-', '_']).next().unwrap_or_default())
            }),
            Self::Text => text(&|text| !text.contains(char::REPLACEMENT_CHARACTER)),
            Self::Address => text(&is_plain_address),
            Self::Variable => text(&|name| {
                !name.is_empty()
                    && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
                    && *crate::secret::scrub(name) == *name
            }),
            Self::Keys => value.as_array().is_some_and(|keys| keys.iter().all(Value::is_string)),
        };
        if fits { Ok(()) } else { Err(error!(BadSetting, key = key, wanted = self.wanted())) }
    }

    pub fn wanted(self) -> Masked {
        match self {
            Self::Flag => t!("shape-flag"),
            Self::Number(0, _) => t!("shape-count"),
            Self::Number(least, most) => t!("shape-number", least = least, most = most),
            Self::Columns(least, most) => t!("shape-columns", least = least, most = most),
            Self::Fraction => t!("shape-fraction"),
            Self::Choice(choices) => t!("shape-choice", choices = choices.join(", ")),
            Self::Text => t!("shape-text"),
            Self::Address => t!("shape-address"),
            Self::Variable => t!("shape-variable"),
            Self::Keys => t!("shape-keys"),
        }
    }
}

/// An http or https address with no user, password or query.
pub fn is_plain_address(text: &str) -> bool {
    url::Url::parse(text).is_ok_and(|url| ["http", "https"].contains(&url.scheme()))
        && !text.contains(['@', '?', '#'])
}
