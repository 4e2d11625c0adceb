//! What could be tidied up. It only proposes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chrono::{Local, NaiveDate};
use foldhash::{HashMap, HashSet};

use super::Group;
use super::archive::captures;
use crate::note::links::wiki_links;
use crate::note::time::DAY_MS;
use crate::note::{Key, short_session};
use crate::ops::usage::day;
use crate::ops::{Catalog, Entry, Flag, Notebook, Progress, now, resolve_links};
use crate::secret::{Masked, scrub};
use crate::store::json;
use crate::store::telemetry::{Channel, Telemetry};
use crate::{t, text};

const RECENT_DAYS: i64 = 14;
const HOT_HITS: u64 = 3;
/// Of unlinked and of much-used notes, only so many are proposed at a time.
const MOST: usize = 20;
/// How many notes are read between reports of progress.
const BATCH: usize = 4096;
/// In a store with more notes than this, a count serves for so many times as long as it took.
const LARGE_STORE: usize = 2000;
const COUNT_SERVES: i64 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Captures,
    Logs,
    DeadLinks,
    Hot,
    Unused,
    Orphans,
    Stale,
}

impl Class {
    pub const ALL: [Self; 7] = {
        use Class::*;
        [Captures, Logs, DeadLinks, Hot, Unused, Orphans, Stale]
    };

    pub fn name(self) -> &'static str {
        ["captures", "logs", "dead-links", "hot", "unused", "orphans", "stale"][self as usize]
    }

    pub fn label(self) -> Masked {
        crate::i18n::label("suggest", self.name())
    }
}

/// One row: a note, or a group of notes to merge.
#[derive(Clone)]
pub struct Finding {
    pub class: Class,
    pub notes: Vec<Entry>,
    /// The title for a merge of logs, or what a dead link names.
    pub text: Option<Masked>,
    /// Days without a change, or hits.
    number: u64,
}

impl Finding {
    fn of(class: Class, entry: &Entry, number: u64) -> Self {
        Self { class, notes: vec![entry.clone()], text: None, number }
    }

    fn of_group(class: Class, entries: &[&Entry], text: Option<Masked>) -> Self {
        Self { class, notes: entries.iter().copied().cloned().collect(), text, number: 0 }
    }

    pub fn title(&self) -> Masked {
        match (self.class, &self.text, self.notes[0].session()) {
            (Class::Logs, Some(title), _) => title.clone(),
            (Class::Captures, _, "") => t!("finding-captures-alone"),
            (Class::Captures, _, id) => t!("finding-captures-of", session = short_session(id)),
            _ => scrub(self.notes[0].title()),
        }
        .map(text::one_line)
    }

    /// Old, but agents get it, so it is to be checked and not thrown away.
    pub fn is_in_use(&self) -> bool {
        self.class == Class::Stale && self.notes[0].reaches_agents()
    }

    pub fn reason(&self) -> Masked {
        let count = if self.notes.len() > 1 { self.notes.len() as u64 } else { self.number };
        let link = text::one_line(self.text.as_deref().unwrap_or_default());
        let why = if self.is_in_use() {
            "why-stale-injected".into()
        } else {
            format!("why-{}", self.class.name())
        };
        t!(&why, count = count, link = link)
    }

    pub fn group(&self) -> Group {
        Group {
            members: self.notes.iter().map(|entry| entry.name().to_owned()).collect(),
            title: self.text.as_deref().map(Into::into),
        }
    }
}

/// In the order of [`Class::ALL`].
pub struct Suggestions(pub Vec<Finding>);

impl Suggestions {
    pub fn of(&self, class: Class) -> &[Finding] {
        let start = self.0.partition_point(|found| (found.class as usize) < class as usize);
        &self.0[start..self.0.partition_point(|found| found.class as usize <= class as usize)]
    }
}

fn days_since(ms: i64) -> u64 {
    (now().saturating_sub(ms) / DAY_MS).max(0) as u64
}

fn is_plain(entry: &Entry) -> bool {
    entry.status() == "active"
        && ![Flag::Convention, Flag::Reference, Flag::Merged].iter().any(|flag| entry.is(*flag))
        && !entry.tags().any(|tag| tag == "quick")
}

/// The notes of one class, the longest unchanged first.
fn by_age<'a>(class: Class, entries: impl Iterator<Item = &'a Entry>) -> Vec<Finding> {
    let mut keyed: Vec<_> = entries.map(|entry| (entry.updated, entry)).collect();
    keyed.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.name().cmp(b.1.name())));
    keyed
        .into_iter()
        .map(|(updated, entry)| Finding::of(class, entry, days_since(updated)))
        .collect()
}

/// Each note's reads and search hits of late. One that was only sent to an agent has 0.
fn recent_use(telemetry: &Telemetry) -> HashMap<&str, u64> {
    let (mut used, first_day) = (HashMap::<&str, u64>::default(), day(RECENT_DAYS as u64 - 1));
    let counts = [Channel::Get, Channel::Search].into_iter().flat_map(|it| telemetry.days(it));
    for (_, id, count) in counts.filter(|(day, _, count)| **day >= *first_day && *count > 0) {
        let sum = used.entry(id).or_default();
        *sum = sum.saturating_add(count);
    }
    let sent = ["inject", "mount", "catalog"].into_iter().flat_map(|it| telemetry.receipts(it));
    for (_, id) in sent.filter(|(at, _)| *at >= now() - RECENT_DAYS * DAY_MS) {
        used.entry(id).or_default();
    }
    used
}

impl Notebook {
    fn days_setting(&self, key: &str, default: usize) -> Option<u64> {
        let days = self.store.settings().unwrap_or_default().number(key).unwrap_or(default);
        (days > 0).then_some(days as u64)
    }

    /// By whether the period is a month, and by title. Run logs belong to their notes, and stay.
    fn old_logs<'a>(&self, catalog: &'a Catalog) -> Vec<((bool, Masked), Vec<&'a Entry>)> {
        let week = self.days_setting("logWeekAfterDays", 7);
        let month = self.days_setting("logRetentionDays", 90);
        let logs = Vec::from_iter(catalog.own().filter(|it| it.kind() == "log"));
        let today = Local::now().date_naive();
        let mut dated = self.read_each(&logs, |entry, note| {
            let created = chrono::DateTime::from_timestamp_millis(entry.created)?;
            let date = note.get(Key::LogDate).parse::<NaiveDate>();
            let date = date.unwrap_or_else(|_| created.with_timezone(&Local).date_naive());
            let older = |days: Option<u64>| {
                days.is_some_and(|days| (today - date).num_days() > days as i64)
            };
            let workspace = note.mask().value(&note.get(Key::Workspace));
            let workspace = if workspace.is_empty() { "未分类" } else { &workspace };
            let title = if older(month) {
                format!("工作月志 · {workspace} · {}", date.format("%Y-%m"))
            } else {
                format!("工作周志 · {workspace} · {}", date.format("%G-W%V"))
            };
            ((older(month) || older(week)) && note.get(Key::RefNote).is_empty())
                .then(|| ((older(month), scrub(title)), date, entry))
        });
        dated.sort_by_key(|(_, date, entry)| (*date, entry.created));
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        dated.into_iter().for_each(|(key, _, entry)| groups.entry(key).or_default().push(entry));
        groups.into_iter().filter(|(_, logs)| logs.len() > 1).collect()
    }

    /// The links that lead nowhere, and the names of the notes with a link in or out.
    fn survey_links<'a>(
        &self,
        catalog: &'a Catalog,
        report: &dyn Fn(Progress),
    ) -> (Vec<Finding>, HashSet<String>) {
        let sources: Vec<&'a Entry> =
            catalog.own().filter(|entry| entry.is(Flag::Linking)).collect();
        let mut found: Vec<(&Entry, Vec<Masked>)> = Vec::new();
        for (number, batch) in sources.chunks(BATCH).enumerate() {
            report(Progress { done: number * BATCH, total: sources.len() });
            found.extend(self.read_each(batch, |entry, note| {
                let links = wiki_links(&note.masked_body()).into_iter().map(|(_, link)| link);
                // `[[#heading]]` stays inside its note.
                let mut links: Vec<Masked> = links.filter(|link| !link.starts_with('#')).collect();
                links.sort_unstable();
                links.dedup();
                (!links.is_empty()).then_some((entry, links))
            }));
        }
        let all = found.iter().flat_map(|(_, links)| links).map(|link| &**link);
        let distinct = Vec::from_iter(all.collect::<HashSet<&str>>());
        let targets: HashMap<&str, _> =
            distinct.iter().copied().zip(resolve_links(catalog, &distinct)).collect();
        let (mut dead, mut linked) = (Vec::new(), HashSet::default());
        for (entry, links) in &found {
            linked.insert(entry.name().to_owned());
            for link in links {
                match targets[&**link] {
                    Some(to) if linked.contains(to.entry.name()) => {}
                    Some(to) => _ = linked.insert(to.entry.name().to_owned()),
                    None => {
                        dead.push(Finding::of_group(Class::DeadLinks, &[entry], Some(link.clone())))
                    }
                }
            }
        }
        dead.sort_by(|a, b| a.notes[0].list_order().cmp(&b.notes[0].list_order()));
        (dead, linked)
    }

    pub fn suggest(&self, catalog: &Catalog, report: &dyn Fn(Progress)) -> Suggestions {
        let (started, telemetry) = (now(), self.store.telemetry().unwrap_or_default());
        let live = || catalog.own();
        let (recent, counted) = (recent_use(&telemetry), telemetry.has_counted());
        let read: HashSet<&str> =
            telemetry.reads().filter(|(_, count)| *count > 0).map(|(id, _)| id).collect();
        let is_unread = |entry: &Entry| entry.uses == 0 && !read.contains(entry.name());
        let is_prose = |entry: &Entry| matches!(entry.kind(), "note" | "link");
        let hits = |entry: &Entry| recent.get(entry.name()).copied().unwrap_or(0);
        let is_hot = |entry: &Entry| {
            counted && hits(entry) >= HOT_HITS && is_prose(entry) && is_plain(entry)
        };
        let (dead, linked) = self.survey_links(catalog, report);

        let captures = captures(catalog);
        let mut all =
            Vec::from_iter(captures.iter().map(|it| Finding::of_group(Class::Captures, it, None)));
        for ((_, title), logs) in self.old_logs(catalog) {
            all.push(Finding::of_group(Class::Logs, &logs, Some(title)));
        }
        all.extend(dead);
        let mut hot: Vec<&Entry> = live().filter(|entry| is_hot(entry)).collect();
        hot.sort_unstable_by_key(|entry| (!hits(entry), entry.name()));
        all.extend(hot.iter().take(MOST).map(|entry| Finding::of(Class::Hot, entry, hits(entry))));
        let unused = live().filter(|entry| {
            counted
                && entry.is(Flag::Reference)
                && days_since(entry.created) > RECENT_DAYS as u64
                && !recent.contains_key(entry.name())
        });
        all.extend(by_age(Class::Unused, unused));
        let orphans = live().filter(|entry| {
            entry.kind() == "note"
                && is_plain(entry)
                && is_unread(entry)
                && started - DAY_MS >= entry.created
                && !linked.contains(entry.name())
                && !is_hot(entry)
                && entry.title() != crate::note::mounts::INDEX_TITLE
        });
        all.extend(by_age(Class::Orphans, orphans).into_iter().take(MOST));
        if let Some(days) = self.days_setting("staleDays", 90) {
            let stale =
                live().filter(|it| is_prose(it) && is_unread(it) && days_since(it.updated) > days);
            all.extend(by_age(Class::Stale, stale));
        }
        if catalog.entries().len() > LARGE_STORE {
            let until = now() + (now() - started) * COUNT_SERVES;
            let _ = json::write_disposable(&self.count_file(), &(all.len(), now(), until));
        }
        Suggestions(all)
    }

    fn count_file(&self) -> PathBuf {
        self.cache().0.with_file_name("suggestions.json")
    }

    /// How many suggestions there are. Counting reads every note that has links, so in a large
    /// store the last count serves for a while.
    pub fn suggestion_count(&self, catalog: &Catalog) -> usize {
        match json::read::<(usize, i64, i64)>(&self.count_file()) {
            Ok((count, from, until)) if (from..until).contains(&now()) => count,
            _ => self.suggest(catalog, &|_| {}).0.len(),
        }
    }
}
