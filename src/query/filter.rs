//! Conditions on what a note's header says, such as `tag:redis` and `after:7d`.

use std::fmt;

use chrono::{Days, Months, NaiveDate};

use crate::i18n::name_for;
use crate::note::{KINDS, STATUSES};

/// What `is:` takes. The last two choose where to look, and so hold beside any of the others.
pub const STATES: [&str; 6] =
    ["injected", "ever-injected", "sensitive", "pinned", "trashed", "system"];

/// A group of conditions. A note must meet one condition of each group that has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facet {
    Kind,
    Status,
    Is,
    After,
    Before,
    Tag,
    /// An id, a name or a path, and all below it; empty means unfiled.
    Folder,
    /// A directory: notes made in it or scoped to it, or below it.
    Project,
}

impl Facet {
    pub const ALL: [Self; 8] = {
        use Facet::*;
        [Kind, Status, Is, After, Before, Tag, Folder, Project]
    };

    pub fn name(self) -> &'static str {
        ["kind", "status", "is", "after", "before", "tag", "folder", "project"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub facet: Facet,
    pub value: String,
    /// It rules notes out, whatever else they meet.
    pub negated: bool,
}

impl Condition {
    pub fn new(facet: Facet, value: impl Into<String>) -> Self {
        Self { facet, value: value.into(), negated: false }
    }

    /// `None` for what is only text with a colon in it, such as `status:404`.
    pub(super) fn typed(name: &str, value: &str, negated: bool) -> Option<Self> {
        let facet = Facet::ALL.into_iter().find(|facet| facet.name() == super::fold(name))?;
        let word = super::fold(value);
        let word = match facet {
            Facet::Kind => name_for("kind", &KINDS, &word).to_owned(),
            Facet::Status => name_for("status", &STATUSES, &word).to_owned(),
            _ => word,
        };
        let known = |known: bool| known.then(|| word.clone());
        let value = match facet {
            Facet::Kind => known(KINDS.contains(&&*word) || word == "sys")?,
            Facet::Status => known(STATUSES.contains(&&*word))?,
            Facet::Is => known(STATES.contains(&&*word))?,
            Facet::After | Facet::Before => known(day(&word, NaiveDate::default()).is_some())?,
            Facet::Tag => value.trim_start_matches('#').to_owned(),
            Facet::Folder | Facet::Project => value.to_owned(),
        };
        Some(Self { facet, value, negated })
    }
}

/// As it is typed.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bare = !self.value.is_empty() && !self.value.contains(char::is_whitespace);
        let (sign, quote) = (if self.negated { "-" } else { "" }, if bare { "" } else { "\"" });
        write!(f, "{sign}{}:{quote}{}{quote}", self.facet.name(), self.value)
    }
}

/// Trashed and system notes stay out unless asked for.
#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub conditions: Vec<Condition>,
    /// These three are the agent's parameters, which must each hold.
    pub topic: Option<String>,
    pub sensitive: Option<bool>,
    pub injected: Option<bool>,
    /// A short id: only notes that were made in this session or are scoped to it.
    pub session: Option<String>,
}

impl Filter {
    pub fn of(conditions: impl IntoIterator<Item = Condition>) -> Self {
        Self { conditions: conditions.into_iter().collect(), ..Self::default() }
    }
}

/// The first day of `2026`, `2026-03` or `2026-03-15`; `today` or `yesterday`; or the day that lies
/// `7d`, `2w`, `3m` or `1y` back.
pub fn day(text: &str, today: NaiveDate) -> Option<NaiveDate> {
    let back = |unit: char| text.strip_suffix(unit)?.parse::<u16>().ok().map(u32::from);
    let days = match text {
        "today" | "今天" => Some(0),
        "yesterday" | "昨天" => Some(1),
        _ => back('d').or_else(|| Some(back('w')? * 7)),
    };
    if let Some(days) = days {
        return today.checked_sub_days(Days::new(days.into()));
    }
    if let Some(months) = back('m').or_else(|| Some(back('y')? * 12)) {
        return today.checked_sub_months(Months::new(months));
    }
    let parts: Vec<u16> =
        text.split(['-', '/']).map(|part| part.parse::<u16>().ok()).collect::<Option<_>>()?;
    let part = |at: usize| parts.get(at).map_or(1, |&part| u32::from(part));
    NaiveDate::from_ymd_opt(parts[0].into(), part(1), part(2))
        .filter(|_| parts.len() <= 3 && parts[0] > 999)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    /// Without words to find: pinned notes first, then the most recently updated.
    #[default]
    Relevance,
    Updated,
    Created,
    Title,
    /// How often agents have read the note.
    Use,
}

impl Sort {
    pub const ALL: [Self; 5] =
        [Self::Relevance, Self::Updated, Self::Created, Self::Title, Self::Use];

    pub fn name(self) -> &'static str {
        ["relevance", "updated", "created", "title", "use"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sort| sort.name().eq_ignore_ascii_case(name))
    }
}
