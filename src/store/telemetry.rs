//! `telemetry.json`: what agents have been given, have found and have read, in the plugin's shapes.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::{Lock, Store, atomic, json};
use crate::error;
use crate::error::Result;
use crate::note::time;

/// Holders keep the lock for a millisecond or two. A count is not worth waiting longer for.
const PATIENCE: Duration = Duration::from_secs(1);
const MAX_RECEIPTS: usize = 200;
/// Above this size the plugin sheds receipts, and then days.
const MAX_BYTES: usize = 262_144;

type Object = Map<String, Value>;

/// The channels that are counted by day.
#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Search,
    Get,
}

impl Channel {
    fn name(self) -> &'static str {
        if self == Self::Search { "search" } else { "get" }
    }
}

/// A change gives `None` where it meets a value of the wrong type, and is then not saved.
#[derive(Default)]
pub struct Telemetry(Object);

fn object_at<'a>(root: &'a mut Object, path: &[&str]) -> Option<&'a mut Object> {
    path.iter().try_fold(root, |at, key| at.entry(*key).or_insert(json!({})).as_object_mut())
}

fn add_one(counts: &mut Object, id: &str) {
    let count = counts.entry(id).or_insert(Value::Null);
    *count = count.as_u64().unwrap_or(0).saturating_add(1).into();
}

fn counts(value: &Value) -> impl Iterator<Item = (&str, u64)> {
    let pairs = value.as_object().into_iter().flatten();
    pairs.filter_map(|(id, count)| Some((id.as_str(), count.as_u64()?)))
}

fn ids(receipt: &Value) -> impl Iterator<Item = &str> {
    receipt["ids"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// Notes stand as keys of counts, and in lists either bare or as the `id` of a row.
fn strip(value: &mut Value, gone: &foldhash::HashSet<&str>) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, count| !count.is_number() || !gone.contains(&**key));
            fields.values_mut().for_each(|value| strip(value, gone));
        }
        Value::Array(items) => {
            items
                .retain(|it| it.as_str().or(it["id"].as_str()).is_none_or(|id| !gone.contains(id)));
            items.iter_mut().for_each(|item| strip(item, gone));
        }
        _ => {}
    }
}

impl Telemetry {
    fn part(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Null)
    }

    /// Each day's count for each note.
    pub fn days(&self, channel: Channel) -> impl Iterator<Item = (&str, &str, u64)> {
        let days = self.part("byDay")[channel.name()].as_object().into_iter().flatten();
        days.flat_map(|(day, notes)| counts(notes).map(|(id, count)| (day.as_str(), id, count)))
    }

    /// How often agents have ever read each note.
    pub fn reads(&self) -> impl Iterator<Item = (&str, u64)> {
        counts(&self.part("facets")["use"])
    }

    /// When each note went out: in a payload (`inject`) or as a dispatch (`mount`).
    pub fn receipts(&self, channel: &str) -> impl Iterator<Item = (i64, &str)> {
        self.part("receipts")[channel].as_array().into_iter().flatten().flat_map(|receipt| {
            let at = receipt["ts"].as_str().and_then(time::parse).unwrap_or(0);
            ids(receipt).map(move |id| (at, id))
        })
    }

    pub fn object_mut(&mut self) -> &mut Map<String, Value> {
        &mut self.0
    }

    /// Whether anything has ever been counted, so that silence means something.
    pub fn has_counted(&self) -> bool {
        self.part("meta")["lastFlush"].as_str().is_some_and(|at| !at.is_empty())
    }

    pub fn set_reads(&mut self, counts: &[(&str, u64)]) -> Option<()> {
        let totals = object_at(&mut self.0, &["facets", "use"])?;
        totals.extend(counts.iter().map(|(id, count)| ((*id).to_owned(), (*count).into())));
        Some(())
    }

    /// Removes every mention of these notes. `None` if there was none.
    pub fn forget(&mut self, gone: &foldhash::HashSet<&str>) -> Option<()> {
        let before = self.0.clone();
        for part in ["receipts", "byDay", "facets", "ledger"] {
            self.0.get_mut(part).into_iter().for_each(|part| strip(part, gone));
        }
        (self.0 != before).then_some(())
    }

    pub fn ledger(&self) -> &Value {
        self.part("ledger")
    }

    /// Counts each of `notes` once on `today`, and forgets the days before `oldest`.
    pub fn count(
        &mut self,
        channel: Channel,
        notes: &[&str],
        today: &str,
        oldest: &str,
    ) -> Option<()> {
        let days = object_at(&mut self.0, &["byDay", channel.name()])?;
        days.retain(|day, _| day.as_str() >= oldest);
        let day = object_at(days, &[today])?;
        notes.iter().for_each(|id| add_one(day, id));
        if channel == Channel::Get {
            let totals = object_at(&mut self.0, &["facets", "use"])?;
            notes.iter().for_each(|id| add_one(totals, id));
        }
        Some(())
    }

    /// Adds a receipt, unless the channel's last one has the same session and notes.
    pub fn receive(
        &mut self,
        channel: &str,
        notes: &[&str],
        session: Option<&str>,
        now: i64,
    ) -> Option<()> {
        let channels = object_at(&mut self.0, &["receipts"])?;
        let rows = channels.entry(channel).or_insert(json!([])).as_array_mut()?;
        let repeats = rows.last().is_some_and(|last| {
            last["session"].as_str() == session
                && ids(last).collect::<foldhash::HashSet<_>>() == notes.iter().copied().collect()
        });
        if repeats {
            return None;
        }
        let mut row = json!({"ts": time::format(now), "ids": notes});
        if let Some(session) = session {
            row["session"] = session.into();
        }
        rows.push(row);
        rows.drain(..rows.len().saturating_sub(MAX_RECEIPTS));
        Some(())
    }

    /// Sets these keys of the ledger and keeps any others.
    pub fn set_ledger(&mut self, ledger: &Value) -> Option<()> {
        self.0.retain(|key, old| key != "ledger" || !old.is_null());
        object_at(&mut self.0, &["ledger"])?.extend(ledger.as_object()?.clone());
        Some(())
    }

    fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&self.0).unwrap_or_default()
    }

    /// Drops half the receipts and then the oldest days, until `excess` bytes or all but the
    /// latest day are gone.
    fn shed(&mut self, mut excess: usize) -> Option<()> {
        let size = |value: Value| value.to_string().len();
        let channels = object_at(&mut self.0, &["receipts"])?.values_mut();
        for rows in channels.filter_map(Value::as_array_mut) {
            let old = rows.drain(..rows.len().saturating_sub(MAX_RECEIPTS / 2));
            excess = excess.saturating_sub(old.map(size).sum());
        }
        let channels = object_at(&mut self.0, &["byDay"])?;
        let mut days: std::collections::BTreeSet<String> = (channels.values())
            .filter_map(Value::as_object)
            .flat_map(|days| days.keys().cloned())
            .collect();
        days.pop_last();
        while let Some(day) = days.pop_first().filter(|_| excess > 0) {
            let gone =
                channels.values_mut().filter_map(|days| days.as_object_mut()?.shift_remove(&day));
            excess = excess.saturating_sub(gone.map(size).sum());
        }
        Some(())
    }
}

impl Store {
    pub fn telemetry(&self) -> Result<Telemetry> {
        json::read(&self.root.join("telemetry.json")).map(Telemetry)
    }

    /// Reads, changes and replaces the file under a lock of its own, so that counting never waits
    /// for a save, and a save never for counting.
    pub fn change_telemetry(
        &self,
        now: i64,
        change: impl FnOnce(&mut Telemetry) -> Option<()>,
    ) -> Result<()> {
        let _lock = self.lock_telemetry()?;
        let mut telemetry = self.telemetry()?;
        telemetry.0.entry("version").or_insert(1.into());
        let changed = change(&mut telemetry).and_then(|()| object_at(&mut telemetry.0, &["meta"]));
        let Some(meta) = changed else { return Ok(()) };
        meta.insert("lastFlush".into(), time::format(now).into());
        let mut bytes = telemetry.bytes();
        if bytes.len() > MAX_BYTES {
            telemetry.shed(bytes.len() - MAX_BYTES);
            bytes = telemetry.bytes();
        }
        atomic::write_disposable(&self.root.join("telemetry.json"), &bytes)
    }

    fn lock_telemetry(&self) -> Result<Lock> {
        let path = self.state("telemetry.lock");
        Lock::take(&path, PATIENCE)?.ok_or_else(|| error!(Busy, path = path.display()))
    }
}
