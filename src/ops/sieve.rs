//! Filters, made ready to be tried on every entry of a catalog.

use std::path::Path;

use chrono::{Local, NaiveTime};

use super::{Entry, Flag, Notebook, Request};
use crate::error::Result;
use crate::note::folders::Folders;
use crate::note::tags;
use crate::query::{Condition, Facet, Filter, day};
use crate::store::project::Members;

/// Why a note is left out: a bit for each [`Facet`], and these.
pub type Reasons = u16;
pub const TRASH: Reasons = 1 << 8;
pub const SYSTEM: Reasons = 1 << 9;
const RULED_OUT: Reasons = 1 << 10;

pub fn reason(facet: Facet) -> Reasons {
    1 << facet as u16
}

pub fn has_state(entry: &Entry, state: &str) -> bool {
    let injected = entry.is(Flag::Convention) || entry.is(Flag::Reference);
    match state {
        "injected" => injected,
        "ever-injected" => injected || entry.is(Flag::EverInjected),
        "sensitive" => entry.is(Flag::Sensitive),
        "pinned" => entry.is(Flag::Pinned),
        "trashed" => entry.is(Flag::Trashed),
        "system" => entry.is(Flag::System),
        _ => false,
    }
}

/// When a day that `after:` or `before:` names begins here.
pub fn start_of(value: &str) -> Option<i64> {
    let midnight = day(value, Local::now().date_naive())?.and_time(NaiveTime::MIN);
    // Where clocks go forward at midnight, the day begins an hour later.
    let start = [0, 1].into_iter().find_map(|hours| {
        (midnight + chrono::TimeDelta::hours(hours)).and_local_timezone(Local).earliest()
    });
    Some(start?.timestamp_millis())
}

#[derive(Clone)]
enum Test<'a> {
    Kind(&'a str),
    Status(&'a str),
    State(&'a str),
    Tag(&'a str),
    After(i64),
    Before(i64),
    /// `None` is unfiled.
    Folder(Option<usize>),
    Project(Members),
    Never,
}

impl Test<'_> {
    fn holds(&mut self, entry: &Entry, folders: &Folders) -> bool {
        match self {
            Self::Kind(kind) => kind.eq_ignore_ascii_case(entry.kind()),
            Self::Status(status) => status.eq_ignore_ascii_case(entry.status()),
            Self::State(state) => has_state(entry, state),
            Self::Tag(tag) => entry.tags().any(|own| {
                own == *tag
                    || tag.strip_suffix('/').is_some_and(|top| tags::under(own, top).is_some())
            }),
            Self::After(start) => entry.updated >= *start,
            Self::Before(start) => entry.updated < *start,
            Self::Folder(wanted) => folders.holds(*wanted, entry.folder()),
            Self::Project(members) => members.include(entry.cwd()),
            Self::Never => false,
        }
    }
}

#[derive(Clone)]
pub struct Sieve<'a> {
    filter: &'a Filter,
    tests: Vec<(&'a Condition, Test<'a>)>,
    /// The facets of which a note must meet a condition.
    asked: Reasons,
    folders: Folders,
    trashed: bool,
    system: bool,
}

impl<'a> Sieve<'a> {
    pub fn new(notes: &Notebook, Request { query, filter, .. }: Request<'a>) -> Result<Self> {
        let conditions = || filter.conditions.iter().chain(query.conditions());
        let by_folder = conditions().any(|condition| condition.facet == Facet::Folder);
        let mut sieve = Self {
            filter,
            tests: Vec::new(),
            asked: 0,
            folders: if by_folder { notes.folders()? } else { Folders::default() },
            trashed: false,
            system: false,
        };
        for (at, condition) in conditions().enumerate() {
            let (value, wanted) = (&*condition.value, !condition.negated);
            let test = match condition.facet {
                Facet::Is if wanted && matches!(value, "trashed" | "system") => {
                    *if value == "trashed" { &mut sieve.trashed } else { &mut sieve.system } = true;
                    continue;
                }
                Facet::Is => Test::State(value),
                Facet::Kind => Test::Kind(value),
                Facet::Status => Test::Status(value),
                Facet::Tag => Test::Tag(value),
                Facet::After => start_of(value).map_or(Test::Never, Test::After),
                Facet::Before => start_of(value).map_or(Test::Never, Test::Before),
                Facet::Project => Test::Project(Members::of(&notes.expand(Path::new(value)))),
                Facet::Folder => match notes.first_folder(value) {
                    Ok((_, place)) => Test::Folder(place),
                    // What is typed may be half a name, and no query is an error.
                    Err(_) if at >= filter.conditions.len() => Test::Never,
                    Err(error) => return Err(error),
                },
            };
            if wanted {
                sieve.asked |= reason(condition.facet);
                // As in the plugin, naming a kind, a tag or a folder asks for system notes too.
                sieve.system |=
                    matches!(test, Test::Kind(_) | Test::Tag(_) | Test::Folder(Some(_)));
            }
            sieve.tests.push((condition, test));
        }
        Ok(sieve)
    }

    #[inline]
    pub fn keeps(&mut self, entry: &Entry) -> bool {
        self.reasons(entry) == 0
    }

    #[inline]
    pub fn reasons(&mut self, entry: &Entry) -> Reasons {
        let Filter { topic, sensitive, injected, session, .. } = self.filter;
        let fits =
            topic.as_ref().is_none_or(|topic| entry.topic() == topic.trim_start_matches("未分类"))
                && sensitive.is_none_or(|wanted| entry.is(Flag::Sensitive) == wanted)
                && injected.is_none_or(|wanted| has_state(entry, "injected") == wanted)
                && session.as_deref().is_none_or(|id| entry.sessions().any(|own| own == id));
        let mut reasons = self.asked
            | if fits { 0 } else { RULED_OUT }
            | if entry.is(Flag::Trashed) == self.trashed { 0 } else { TRASH }
            | if entry.is(Flag::System) && !self.system { SYSTEM } else { 0 };
        for (condition, test) in &mut self.tests {
            match (test.holds(entry, &self.folders), condition.negated) {
                (true, true) => reasons |= RULED_OUT,
                (true, false) => reasons &= !reason(condition.facet),
                (false, _) => {}
            }
        }
        reasons
    }
}
