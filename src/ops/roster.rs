//! What the injection manager shows: every note's state and use, in a few views.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use foldhash::HashMap;

use super::usage::Usage;
use super::{Audience, Catalog, Entry, Flag, Notebook, Request};
use crate::error::Result;
use crate::i18n::label;
use crate::note::{Document, Role, mounts};
use crate::query::{Filter, Query};
use crate::secret::{Masked, scrub};
use crate::{outbound, t};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    All,
    Conventions,
    /// The mounted notes.
    References,
    Off,
    /// Injected now or at some time before.
    Ever,
    /// Read or found by agents in the last seven days, most used first.
    MostUsed,
    /// Never read or found by an agent. A convention is in use without either.
    NeverUsed,
}

impl View {
    pub const ALL: [Self; 7] = {
        use View::*;
        [All, Conventions, References, Off, Ever, MostUsed, NeverUsed]
    };

    pub fn name(self) -> &'static str {
        ["all", "conventions", "references", "off", "ever", "most-used", "never-used"]
            [self as usize]
    }

    fn holds(self, entry: &Entry, usage: &Usage) -> bool {
        match self {
            Self::All => true,
            Self::Conventions => role(entry) == Role::Convention,
            Self::References => role(entry) == Role::Reference,
            Self::Off => role(entry) == Role::Off,
            Self::Ever => role(entry) != Role::Off || entry.is(Flag::EverInjected),
            Self::MostUsed => usage.this_week() > 0,
            Self::NeverUsed => {
                usage.reads == 0 && usage.hits == 0 && role(entry) != Role::Convention
            }
        }
    }
}

fn role(entry: &Entry) -> Role {
    match (entry.is(Flag::Convention), entry.is(Flag::Reference)) {
        (true, _) => Role::Convention,
        (_, true) => Role::Reference,
        _ => Role::Off,
    }
}

outbound! {
    pub struct RosterRow {
        pub id: Masked,
        pub title: Masked,
        /// `convention`, `reference` or `off`.
        pub role: Masked,
        /// `here`, `elsewhere`, `over-budget`, `withheld` (superseded or a copy), `log` or `off`.
        pub reach: Masked,
        pub ever_injected: bool,
        pub scope: Option<Masked>,
        pub when: Option<Masked>,
        pub usage: Usage,
    }
}

impl RosterRow {
    /// Its role, scope and reach in one sentence.
    pub fn standing(&self) -> Masked {
        let reach = if &*self.reach == "off" && self.ever_injected { "ever" } else { &self.reach };
        let scope = self.scope.as_deref().unwrap_or_default();
        t!(&format!("standing-{reach}"), role = label("role", &self.role), scope = scope)
    }
}

/// What only an injected note's file and the index can tell.
struct Detail {
    scope: Masked,
    when: Option<Masked>,
    reach: &'static str,
}

/// Rows are made as they are asked for, since there may be a hundred thousand.
#[derive(Default)]
pub struct Roster {
    /// How many of the notes that were found are in each of [`View::ALL`].
    pub counts: [usize; View::ALL.len()],
    /// The notes in the view: conventions, references, those once injected, and the rest.
    pub entries: Vec<Entry>,
    usage: HashMap<String, Usage>,
    details: HashMap<String, Detail>,
}

impl Roster {
    fn usage_of(&self, entry: &Entry) -> Usage {
        let usage = self.usage.get(entry.name()).copied().unwrap_or_default();
        Usage { reads: usage.reads.max(entry.uses.into()), ..usage }
    }

    pub fn row(&self, entry: &Entry) -> RosterRow {
        let detail = self.details.get(entry.name());
        let reach = match detail {
            _ if entry.kind() == "log" => "log",
            _ if role(entry) == Role::Off => "off",
            Some(detail) if entry.reaches_agents() => detail.reach,
            _ => "withheld",
        };
        RosterRow {
            id: scrub(entry.name()),
            title: scrub(entry.title()),
            role: Masked::literal(role(entry).name()),
            reach: Masked::literal(reach),
            ever_injected: View::Ever.holds(entry, &Usage::default()),
            scope: detail.map(|detail| detail.scope.clone()),
            when: detail.and_then(|detail| detail.when.clone()),
            usage: self.usage_of(entry),
        }
    }
}

impl Notebook {
    /// The notes that `query` finds, as they stand towards the agent `here`.
    pub fn roster(
        &self,
        catalog: &Catalog,
        here: &Audience,
        view: View,
        query: &Query,
        cancelled: &AtomicBool,
    ) -> Result<Roster> {
        let filter = Filter::default();
        let request = Request { near: true, cancelled, ..Request::new(query, &filter) };
        let mut roster = Roster {
            usage: self.usage(),
            details: self.details(catalog, here)?,
            ..Roster::default()
        };
        let mut shown = Vec::new();
        for hit in self.matches(catalog, request)?.hits {
            let (entry, usage) = (hit.entry, roster.usage_of(hit.entry));
            for (count, view) in roster.counts.iter_mut().zip(View::ALL) {
                *count += usize::from(view.holds(entry, &usage));
            }
            if view.holds(entry, &usage) {
                let used = if view == View::MostUsed { usage.this_week() } else { 0 };
                let groups = [View::Conventions, View::References, View::Ever, View::All];
                let group = groups.iter().position(|group| group.holds(entry, &usage));
                shown.push(((Reverse(used), hit.rank, group, -entry.updated), entry));
            }
        }
        shown.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.name().cmp(b.1.name())));
        roster.entries = shown.into_iter().map(|(_, entry)| entry.clone()).collect();
        Ok(roster)
    }

    fn details(&self, catalog: &Catalog, here: &Audience) -> Result<HashMap<String, Detail>> {
        let notes = self.read_newest_first(catalog, |entry| role(entry) != Role::Off);
        let index = self.find_index(Some(catalog))?;
        let mounts = index.as_ref().map(mounts::mounts).unwrap_or_default();
        let (dropped, reaches) = (self.payload_from(catalog, here)?.dropped, here.test());
        let detail = |note: &Document| {
            let mount = mounts.iter().find(|mount| mount.id == note.name());
            let when = mount.map_or_else(|| note.title(), mounts::Mount::when);
            Detail {
                scope: self.describe_scope(&note.scope()),
                when: (note.role() == Role::Reference).then(|| note.mask().text(when.borrowed())),
                reach: match reaches(&note.scope()) {
                    false => "elsewhere",
                    true if dropped.iter().any(|id| **id == *note.name()) => "over-budget",
                    true => "here",
                },
            }
        };
        Ok(notes.iter().map(|note| (note.name().to_owned(), detail(note))).collect())
    }
}
