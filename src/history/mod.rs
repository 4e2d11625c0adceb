//! Earlier versions of notes, in the plugin's format: `.history/<id>/<time>.<len>.<hash>.md`.

pub mod audit;
pub mod ours;
pub mod plans;
pub mod scrub;

use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local, Timelike};

use crate::error::{At, Result};
use crate::note::{Document, base36, time};
use crate::store::{Lock, Store, atomic, bulk};

const HOUR_MS: i64 = 60 * 60 * 1000;
const MOST_PER_NOTE: usize = 20;
const MOST_BYTES: u64 = 50 << 20;
/// Measuring all history means visiting all of it, so that waits until at least this much is new.
const BYTES_BETWEEN_SWEEPS: u64 = 2 << 20;

pub struct Snapshot {
    pub path: PathBuf,
    pub time: i64,
    pub bytes: u64,
    fingerprint: String,
}

/// A note's snapshots, newest first.
pub fn snapshots(store: &Store, name: &str) -> Vec<Snapshot> {
    snapshots_in(&store.root().join(".history").join(name))
}

fn snapshots_in(dir: &Path) -> Vec<Snapshot> {
    let snapshot = |entry: fs::DirEntry| {
        let file = entry.file_name().into_string().ok()?;
        let (stamp, fingerprint) = file.strip_suffix(".md")?.split_once("Z.")?;
        let (day, clock) = stamp.split_once('T')?;
        let time = time::parse(&format!("{day}T{}Z", clock.replace('-', ":")))?;
        let bytes = entry.metadata().ok()?.len();
        (bytes > 0).then(|| Snapshot {
            path: entry.path(),
            time,
            bytes,
            fingerprint: fingerprint.to_owned(),
        })
    };
    let mut found: Vec<_> =
        fs::read_dir(dir).into_iter().flatten().flatten().filter_map(snapshot).collect();
    found.sort_by_key(|snapshot| -snapshot.time);
    found
}

/// Stores a version, unless the newest snapshot already has it. Returns the new file.
pub fn take(store: &Store, lock: &Lock, note: &Document, now: i64) -> Result<Option<PathBuf>> {
    Ok(take_with(store, lock, &[note], now, atomic::write, |_| Ok(()))?.pop())
}

/// [`take`] for many notes, with one wait for the disk.
pub fn take_many(store: &Store, lock: &Lock, notes: &[&Document], now: i64) -> Result<()> {
    take_with(store, lock, notes, now, atomic::write_disposable, bulk::flush).map(drop)
}

/// Older snapshots are thinned only once `flush` has the new ones on the disk.
fn take_with(
    store: &Store,
    _: &Lock,
    notes: &[&Document],
    now: i64,
    write: fn(&Path, &[u8]) -> Result<()>,
    flush: fn(&[PathBuf]) -> Result<()>,
) -> Result<Vec<PathBuf>> {
    let (mut written, mut spare, mut bytes) = (Vec::new(), Vec::new(), 0);
    for note in notes {
        let text = note.text();
        let (text, earlier) = (text.expose(), snapshots(store, note.name()));
        let fingerprint = fingerprint(text);
        if earlier.first().is_some_and(|newest| newest.fingerprint == fingerprint) {
            continue;
        }
        let taken = earlier.first().map_or(now, |newest| now.max(newest.time + 1));
        let dir = store.root().join(".history").join(note.name());
        let path = dir.join(format!("{}.{fingerprint}.md", time::format(taken).replace(':', "-")));
        atomic::create_dir(&dir)?;
        write(&path, text.as_bytes())?;
        let times: Vec<i64> =
            [taken].into_iter().chain(earlier.iter().map(|snapshot| snapshot.time)).collect();
        let stays = survivors(&times, now).into_iter().skip(1);
        spare.extend(
            earlier.into_iter().zip(stays).filter(|(_, kept)| !kept).map(|(it, _)| it.path),
        );
        written.push(path);
        bytes += text.len() as u64;
    }
    if !written.is_empty() {
        flush(&written)?;
        spare.iter().for_each(|path| _ = fs::remove_file(path));
        count_and_sweep(store, bytes);
    }
    Ok(written)
}

fn backup_path(store: &Store, name: &str) -> PathBuf {
    store.root().join(format!("{name}.md.bak"))
}

/// Keeps `<id>.md.bak` of each note, as the plugin does before a merge.
pub fn back_up<'a>(
    store: &Store,
    _: &Lock,
    notes: impl Iterator<Item = &'a Document>,
) -> Result<()> {
    let write = |note: &Document| {
        let path = backup_path(store, note.name());
        atomic::write_disposable(&path, note.text().expose().as_bytes()).map(|()| path)
    };
    bulk::flush(&notes.map(write).collect::<Result<Vec<_>>>()?)
}

/// Removes a note's backup and all its snapshots.
pub fn forget(store: &Store, _: &Lock, name: &str) -> Result<()> {
    let (backup, dir) = (backup_path(store, name), store.root().join(".history").join(name));
    fs::remove_file(&backup).at_optional(&backup)?;
    if matches!(name, "." | "..") {
        // The notes `..md` and `...md` have no folder of their own: theirs holds everything else.
        return snapshots_in(&dir).iter().try_for_each(|it| fs::remove_file(&it.path).at(&it.path));
    }
    fs::remove_dir_all(&dir).at_optional(&dir).map(drop)
}

/// The plugin's `<len>.<hash>`: FNV-1a over UTF-16, blind to `updatedAt` and `useCount`.
fn fingerprint(text: &str) -> String {
    let mut blind = vec!["updatedAt:", "useCount:"];
    let (mut len, mut hash) = (0, 0x811c_9dc5_u32);
    for line in text.split_inclusive('\n') {
        let key = blind.iter().position(|key| line.starts_with(key)).map(|at| blind.remove(at));
        let kept =
            key.map_or([line, ""], |key| [key, &line[line.trim_end_matches(['\r', '\n']).len()..]]);
        for unit in kept.iter().flat_map(|part| part.encode_utf16()) {
            len += 1;
            hash = (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193);
        }
    }
    format!("{}.{}", base36(len), base36(hash.into()))
}

/// Which snapshots stay, given their times newest first: all of the last hour, one an hour for
/// today, one a day for a week. The newest always does.
fn survivors(times: &[i64], now: i64) -> Vec<bool> {
    let local = |ms| DateTime::from_timestamp_millis(ms).unwrap_or_default().with_timezone(&Local);
    let (mut slots, mut kept) = (Vec::new(), 0);
    let survives = |&time: &i64| {
        let day = local(time).date_naive();
        let slot = (day, (day == local(now).date_naive()).then(|| local(time).hour()));
        let recent = now - time <= HOUR_MS;
        let stays = kept == 0
            || kept < MOST_PER_NOTE
                && (recent || now - time <= 7 * 24 * HOUR_MS && !slots.contains(&slot));
        slots.extend((!recent).then_some(slot));
        kept += usize::from(stays);
        stays
    };
    times.iter().map(survives).collect()
}

/// The next sweep waits for the room that the last one left. If last snapshots alone are over the
/// limit, it waits for as much again, so that sweeping never costs more than the writing did.
fn count_and_sweep(store: &Store, added: u64) {
    let counter = store.state("history-bytes");
    let counted = fs::read_to_string(&counter).unwrap_or_default();
    let mut numbers = counted.split(' ').map(|number| number.parse::<u64>().unwrap_or(0));
    let [mut new_bytes, mut room] = [added, 0].map(|more| more + numbers.next().unwrap_or(0));
    if new_bytes > room.max(BYTES_BETWEEN_SWEEPS) {
        (new_bytes, room) = (0, sweep(store, MOST_BYTES).abs_diff(MOST_BYTES));
    }
    // Losing the count only delays a sweep.
    let _ = fs::write(counter, format!("{new_bytes} {room}"));
}

/// Drops the oldest snapshots until all history fits, but never a note's last one. Returns the
/// bytes that stay.
fn sweep(store: &Store, limit: u64) -> u64 {
    let (mut total, mut spare) = (0, Vec::new());
    for dir in fs::read_dir(store.root().join(".history")).into_iter().flatten().flatten() {
        let snapshots = snapshots_in(&dir.path());
        total += snapshots.iter().map(|snapshot| snapshot.bytes).sum::<u64>();
        spare.extend(snapshots.into_iter().skip(1));
    }
    spare.sort_by_key(|snapshot| snapshot.time);
    for snapshot in spare {
        if total > limit && fs::remove_file(&snapshot.path).is_ok() {
            total -= snapshot.bytes;
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fingerprints_match_the_plugins() {
        assert_eq!(fingerprint("abc"), "3.7aigaz");
        assert_eq!(fingerprint("笔记😀"), "4.e7579w");
        let sample = include_str!(
            "../../tests/fixtures/plugin-store/.history/n-mvyjxr40deci/2026-11-02T03-30-00.000Z.d5.1eurqgq.md"
        );
        assert_eq!(fingerprint(sample), "d5.1eurqgq");
    }

    #[test]
    fn thinning_keeps_the_recent_one_a_day_and_always_the_newest() {
        let (now, day) = (1_800_000_000_000, 24 * HOUR_MS);
        let ages = [0, 1000, 3 * day + 1000, 3 * day + 1001, 8 * day];
        assert_eq!(survivors(&ages.map(|age| now - age), now), [true, true, true, false, false]);
        assert_eq!(survivors(&[now - 100 * day], now), [true]);
        assert_eq!(survivors(&[now; 30], now).iter().filter(|kept| **kept).count(), 20);
    }

    #[test]
    fn a_full_history_never_costs_a_note_its_last_snapshot() {
        let dir = tempfile::tempdir().unwrap();
        let store = Store::new(dir.path().to_owned());
        let lock = store.lock().unwrap();
        for (now, (name, text)) in
            [("old", "1"), ("busy", "2"), ("busy", "3")].into_iter().enumerate()
        {
            take(&store, &lock, &Document::parse(name, text.into()).unwrap(), now as i64).unwrap();
        }
        sweep(&store, 0);
        let times =
            |name| snapshots(&store, name).iter().map(|snapshot| snapshot.time).collect::<Vec<_>>();
        assert_eq!((times("old"), times("busy")), (vec![0], vec![2]));
    }
}
