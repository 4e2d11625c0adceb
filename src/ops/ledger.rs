//! Which notes the week's work logs cite: the ledger notes, and the payload's daily figures.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use super::usage::day;
use super::{Catalog, Entry, Flag, Notebook, now, resolve_links};
use crate::error::Result;
use crate::note::ledger::{self, Citation, LEDGERS};
use crate::note::links::wiki_links;
use crate::note::time::DAY_MS;
use crate::note::{Document, Key, time};

use crate::payload::Figures;
use crate::secret::{Masked, scrub};
use crate::store::{atomic, json};
use crate::{outbound, t};

/// The figures are worked out while an agent waits, so no more logs than this are read for them.
const LOGS_FOR_FIGURES: usize = 500;

outbound! {
    pub struct Cited {
        pub id: Masked,
        pub title: Masked,
        /// How many of the week's logs link to it.
        pub count: usize,
    }

    pub struct Ledger {
        pub week_logs: usize,
        /// Most cited first.
        pub cited: Vec<Cited>,
        /// References that no note links to.
        pub unlinked: Vec<Masked>,
        /// How many ledger notes were made or changed.
        pub written: usize,
    }
}

impl Ledger {
    pub fn describe(&self) -> Masked {
        t!(
            "ledger-refreshed",
            logs = self.week_logs,
            cited = self.cited.len(),
            written = self.written
        )
    }
}

/// The logs of the last seven days, and for each note that they cite, which of them do.
struct Week {
    logs: HashSet<String>,
    cited: Vec<(String, Vec<Citation>)>,
}

fn live(catalog: &Catalog) -> impl Iterator<Item = &Entry> {
    catalog.notes().filter(|entry| !entry.is(Flag::Trashed))
}

pub(super) fn logs(catalog: &Catalog) -> impl Iterator<Item = &Entry> {
    live(catalog).filter(|entry| entry.kind() == "log")
}

impl Notebook {
    /// Reads these notes, and gives what `keep` makes of each with the other notes that it links to.
    fn with_targets<'a, T: Send>(
        &self,
        catalog: &Catalog,
        entries: &'a [&'a Entry],
        keep: impl Fn(&Entry, &Document) -> Option<T> + Sync,
    ) -> Vec<(T, HashSet<String>)> {
        let read = self.read_each(entries, |entry, note| {
            Some((entry.name(), keep(entry, &note)?, wiki_links(&note.masked_body())))
        });
        let links: Vec<&str> =
            read.iter().flat_map(|(.., links)| links).map(|(_, link)| &**link).collect();
        let targets: Vec<Option<String>> = (resolve_links(catalog, &links).into_iter())
            .map(|to| to.filter(|to| !to.entry.is(Flag::System)))
            .map(|to| Some(to?.entry.name().to_owned()))
            .collect();
        let mut targets = targets.into_iter();
        let pair = |(name, kept, links): (&str, T, Vec<_>)| {
            (kept, targets.by_ref().take(links.len()).flatten().filter(|to| to != name).collect())
        };
        read.into_iter().map(pair).collect()
    }

    fn week(&self, catalog: &Catalog, most_logs: usize) -> Week {
        let (first_day, since) = (day(6), now() - 8 * DAY_MS);
        let mut recent: Vec<&Entry> =
            logs(catalog).filter(|log| log.updated.max(log.created) >= since).collect();
        recent.sort_unstable_by_key(|log| (-log.updated, log.name()));
        recent.truncate(most_logs);
        let read = self.with_targets(catalog, &recent, |entry, log| {
            let stated = log.time(Key::LogDate).map(time::format);
            let date = stated.unwrap_or_else(|| crate::note::time::local(entry.created, "%F"));
            (log.get(Key::RefNote).is_empty() && date >= first_day).then(|| {
                (
                    log.name().to_owned(),
                    Citation::new(log, crate::note::time::local(entry.created, "%F %R")),
                )
            })
        });
        let mut cited = BTreeMap::<String, Vec<Citation>>::new();
        for ((_, citation), targets) in &read {
            for target in targets {
                cited.entry(target.clone()).or_default().push(citation.clone());
            }
        }
        let mut cited = Vec::from_iter(cited);
        cited.sort_by_key(|(_, citations)| std::cmp::Reverse(citations.len()));
        Week { logs: read.into_iter().map(|((name, _), _)| name).collect(), cited }
    }

    /// What the payload says about logs and their citations. It is kept for a day, outside the
    /// store, so that a preview writes nothing there and still equals what agents get.
    pub(super) fn figures(&self, catalog: &Catalog) -> Figures {
        let dir = self.places.data.join(&self.key);
        let path = dir.join("figures.json");
        let old: Figures = json::read(&path).unwrap_or_default();
        if (0..DAY_MS).contains(&now().saturating_sub(old.at)) {
            return old;
        }
        let fresh = || {
            let cited = self.week(catalog, LOGS_FOR_FIGURES).cited;
            let telemetry = self.store.telemetry().unwrap_or_default();
            let ledger = telemetry.ledger();
            let taken = ledger["at"].as_str().and_then(time::parse);
            let recent = taken.is_some_and(|at| at > now() - 7 * DAY_MS);
            let unlinked = ledger["zeroRef"].as_array().filter(|_| recent).into_iter().flatten();
            Figures {
                at: now(),
                logs: logs(catalog).count(),
                unlinked: (unlinked.filter_map(Value::as_str))
                    .filter(|id| !cited.iter().any(|(cited, _)| cited == id))
                    .map(str::to_owned)
                    .collect(),
                cited: cited.into_iter().take(50).map(|(id, logs)| (id, logs.len())).collect(),
            }
        };
        // Figures that cannot be kept would change from call to call, so the old ones stand.
        let kept = atomic::create_dir(&dir)
            .ok()
            .map(|()| fresh())
            .filter(|fresh| json::write_disposable(&path, fresh).is_ok());
        kept.unwrap_or(old)
    }

    /// Records in each cited note's ledger note which of the week's logs link to it, and sums
    /// that up in `telemetry.json`. `trigger` says there who asked, such as `manual`.
    pub fn refresh_ledger(&self, trigger: &str) -> Result<Ledger> {
        let catalog = self.catalog()?;
        if catalog.entries().is_empty() {
            return Ok(Ledger { week_logs: 0, cited: vec![], unlinked: vec![], written: 0 });
        }
        let week = self.week(&catalog, usize::MAX);
        let written = self.write_ledgers(&week)?;
        let mounted: Vec<&Entry> = live(&catalog)
            .filter(|entry| entry.reaches_agents() && entry.is(Flag::Reference))
            .collect();
        let sources: Vec<&Entry> =
            live(&catalog).filter(|entry| !mounted.is_empty() && !entry.is(Flag::System)).collect();
        let linking = self.with_targets(&catalog, &sources, |_, _| Some(()));
        let linked: HashSet<&str> =
            linking.iter().flat_map(|(_, targets)| targets).map(String::as_str).collect();
        let mut unlinked: Vec<&str> = mounted
            .iter()
            .map(|entry| entry.name())
            .filter(|name| !linked.contains(name))
            .collect();
        unlinked.sort_unstable();

        let usage = self.usage();
        let mut read: Vec<(&str, u64)> = (live(&catalog))
            .filter_map(|entry| Some((entry.name(), usage.get(entry.name())?.reads)))
            .filter(|(_, reads)| *reads > 0)
            .collect();
        read.sort_by_key(|(id, reads)| (std::cmp::Reverse(*reads), *id));
        let row = |id: &str, count: u64| json!({"id": id, "count": count});
        let summary = json!({
            "at": time::format(now()),
            "trigger": trigger,
            "mountTotal": mounted.len(),
            "weekLogs": week.logs.len(),
            "weekRefs": week.cited.iter().map(|(_, logs)| logs.len()).sum::<usize>(),
            "top": Value::from_iter(week.cited.iter().take(5).map(|(id, logs)| row(id, logs.len() as u64))),
            "zeroRefCount": unlinked.len(),
            "zeroRef": unlinked[..unlinked.len().min(10)],
            "useRank": Value::from_iter(read.iter().take(5).map(|(id, reads)| row(id, *reads))),
        });
        self.store.change_telemetry(now(), |telemetry| telemetry.set_ledger(&summary))?;

        let titles: HashMap<&str, &str> =
            live(&catalog).map(|entry| (entry.name(), entry.title())).collect();
        let cited = week.cited.iter().map(|(id, logs)| Cited {
            id: scrub(id),
            title: scrub(titles.get(&**id).unwrap_or(&"")),
            count: logs.len(),
        });
        Ok(Ledger {
            week_logs: week.logs.len(),
            cited: cited.collect(),
            unlinked: unlinked.into_iter().map(scrub).collect(),
            written,
        })
    }

    fn write_ledgers(&self, week: &Week) -> Result<usize> {
        let lock = self.lock()?;
        // Looked for under the lock, or two refreshes at once would each make their own.
        let catalog = self.catalog()?;
        let mut system: Vec<&Entry> =
            live(&catalog).filter(|entry| entry.is(Flag::System)).collect();
        system.sort_unstable_by_key(|entry| (entry.is(Flag::Copy), entry.created, entry.name()));
        let mut ledgers = BTreeMap::<String, Document>::new();
        for note in system.iter().filter_map(|entry| self.store.read(entry.name()).ok().flatten()) {
            if let Some(subject) = ledger::subject(&note) {
                ledgers.entry(subject).or_insert(note);
            }
        }
        let mut cited: BTreeMap<&str, &[Citation]> =
            week.cited.iter().map(|(id, logs)| (&**id, &**logs)).collect();
        let (mut written, examined) = (0, |log: &str| week.logs.contains(log));
        for (subject, before) in &ledgers {
            let mut after = before.clone();
            ledger::record(&mut after, cited.remove(&**subject).unwrap_or_default(), examined);
            if after.text() != before.text() {
                self.maintain(&lock, Some(before), after)?;
                written += 1;
            }
        }
        for (subject, citations) in cited {
            let Some(subject) = self.store.read(subject)? else { continue };
            let mut note = self.blank();
            ledger::make(&mut note, &subject, &self.system_folder(&lock, LEDGERS)?)?;
            ledger::record(&mut note, citations, examined);
            self.maintain(&lock, None, note)?;
            written += 1;
        }
        Ok(written)
    }
}
