//! Counts what agents are given, find and read. Counting touches no note and never fails a call.

use std::collections::BTreeSet;

use chrono::{Days, Local};
use foldhash::HashMap;

use super::{Audience, Notebook, now};
use crate::note::short_session;
use crate::note::time::DAY_MS;
use crate::payload::Payload;
use crate::secret::Masked;
use crate::store::json;
use crate::store::telemetry::Channel;
use crate::{outbound, t};

const DAYS_KEPT: u64 = 90;
/// A search with no limit could otherwise put every note of the store into the file.
const HITS_COUNTED: usize = 100;
/// How many of the day's payloads are remembered as counted.
const PAYLOADS_KEPT: usize = 256;

outbound! {
    #[derive(Default, Copy)]
    pub struct Usage {
        /// In the last seven days: reads, appearances in search results, and sessions given it.
        pub week_reads: u64,
        pub week_hits: u64,
        pub week_payloads: u64,
        /// All reads there have been.
        pub reads: u64,
        /// Appearances in search results, as far back as they are kept.
        pub hits: u64,
    }
}

impl Usage {
    /// What agents did with the note this week. Being in a payload was not their doing.
    pub fn this_week(&self) -> u64 {
        self.week_reads + self.week_hits
    }

    pub fn describe(&self) -> Masked {
        let Self { week_reads, week_hits, week_payloads, reads, .. } = self;
        t!(
            "roster-usage",
            reads = week_reads,
            hits = week_hits,
            payloads = week_payloads,
            total = reads
        )
    }
}

/// The local date so many days ago.
pub(super) fn day(back: u64) -> String {
    (Local::now().date_naive() - Days::new(back)).to_string()
}

impl Notebook {
    /// An agent has read this note.
    pub fn count_read(&self, name: &str) {
        self.count(Channel::Get, &[name]);
    }

    /// An agent's search has returned these notes. Several passages of one count once.
    pub fn count_found<'a>(&self, names: impl IntoIterator<Item = &'a str>) {
        let names: BTreeSet<&str> = names.into_iter().take(HITS_COUNTED).collect();
        self.count(Channel::Search, &Vec::from_iter(names));
    }

    fn count(&self, channel: Channel, names: &[&str]) {
        if !names.is_empty() {
            let (today, oldest) = (day(0), day(DAYS_KEPT - 1));
            let _ = self.store.change_telemetry(now(), |telemetry| {
                telemetry.count(channel, names, &today, &oldest)
            });
        }
    }

    /// An agent has been given this payload. That happens on every model step, so a small cache of
    /// the day's payloads spares all but the first a look at `telemetry.json`.
    pub(super) fn count_payload(&self, audience: &Audience, payload: &Payload) {
        let mut names: Vec<&str> =
            payload.conventions.iter().chain(&payload.references).map(|id| &**id).collect();
        if names.is_empty() {
            return;
        }
        names.sort_unstable();
        let session = audience.sessions.first().map(|id| short_session(id));
        let seen = format!("{} {session:?} {names:?}", day(0));
        let digest = xxhash_rust::xxh3::xxh3_64(seen.as_bytes());
        let path = self.places.cache.join(&self.key).join("counted.json");
        let mut counted: Vec<u64> = json::read(&path).unwrap_or_default();
        if counted.contains(&digest) {
            return;
        }
        let _ = self.store.change_telemetry(now(), |telemetry| {
            telemetry.receive("inject", &names, session, now())
        });
        counted.insert(0, digest);
        counted.truncate(PAYLOADS_KEPT);
        let _ = json::write_disposable(&path, &counted);
    }

    /// By note name. A damaged file counts as empty here; [`Notebook::warnings`] reports it.
    pub(super) fn usage(&self) -> HashMap<String, Usage> {
        let telemetry = self.store.telemetry().unwrap_or_default();
        let (mut all, week) = (HashMap::<&str, Usage>::default(), day(6));
        for channel in [Channel::Search, Channel::Get] {
            for (day, id, count) in telemetry.days(channel) {
                let (usage, count) = (all.entry(id).or_default(), count.min(u32::MAX.into()));
                let (recent, ever) = match channel {
                    Channel::Search => (&mut usage.week_hits, &mut usage.hits),
                    Channel::Get => (&mut usage.week_reads, &mut usage.reads),
                };
                *ever += count;
                *recent += if day >= week.as_str() { count } else { 0 };
            }
        }
        for (id, count) in telemetry.reads() {
            let usage = all.entry(id).or_default();
            usage.reads = usage.reads.max(count);
        }
        let since = now() - 7 * DAY_MS;
        for (_, id) in telemetry.receipts("inject").filter(|(at, _)| *at >= since) {
            all.entry(id).or_default().week_payloads += 1;
        }
        all.into_iter().map(|(id, usage)| (id.to_owned(), usage)).collect()
    }
}
