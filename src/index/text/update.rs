//! Adds the notes that the text index lacks.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::build::Builder;
use super::segment::Segment;
use super::{TextIndex, files, key, name_digest, remove, settled_stamp};
use crate::error::{At, Result};
use crate::index::{Catalog, Entry, Progress};
use crate::os::Dir;
use crate::query::Fields;
use crate::store::{Store, parallel};

/// Larger segments answer sooner; smaller ones cost less to make again when a note changes.
const MOST_NOTES: usize = 4096;
const MOST_BYTES: usize = 12 << 20;
/// Segments below both of these are merged with the next notes to be indexed.
const FEW_NOTES: usize = 1024;
const FEW_BYTES: u64 = 2 << 20;
/// The newest notes are the likeliest to change again, so they get a segment of their own.
const RECENT: usize = 32;

fn lock_file(dir: &Path) -> Result<File> {
    crate::store::lock::open(&dir.join("lock"))
}

/// Waits until no other process is building. The lock ends with its process, however that ends.
pub fn lock(dir: &Path) -> Result<File> {
    let file = lock_file(dir)?;
    file.lock().at(dir)?;
    files(dir, "tmp").iter().for_each(|path| remove(path));
    Ok(file)
}

/// Whether a process is building. Fails if none could, because the folder cannot be written.
pub fn is_locked(dir: &Path) -> Result<bool> {
    Ok(lock_file(dir)?.try_lock_shared().is_err())
}

impl TextIndex {
    /// Indexes the catalog's notes that are lacking, and returns whether there were any. The caller
    /// holds the [`lock`]. Each segment is in use as soon as it is written.
    pub fn update(
        &self,
        store: &Store,
        catalog: &Catalog,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<bool> {
        if self.prune(store, catalog).is_empty() {
            return Ok(false);
        }
        let small = self.segments.iter();
        let small =
            small.filter(|small| small.notes.keys.len() < FEW_NOTES && small.size < FEW_BYTES);
        small.for_each(|segment| remove(&segment.path));
        let mut lacking = self.prune(store, catalog);
        if lacking.iter().any(|entry| entry.stamp == 0) {
            // A file's stamp proves nothing until its clock has ticked.
            std::thread::sleep(std::time::Duration::from_millis(25));
        }
        let total = lacking.len();
        let mut by_age: Vec<usize> = (0..total).collect();
        by_age.sort_unstable_by_key(|&at| -lacking[at].updated);
        by_age.truncate(RECENT);
        by_age.sort_unstable();
        let recent: Vec<&Entry> = by_age.iter().rev().map(|&at| lacking.remove(at)).collect();
        let even = lacking.len().div_ceil(lacking.len().div_ceil(MOST_NOTES).max(1)).max(1);
        let groups: Vec<&[&Entry]> =
            [&recent[..]].into_iter().chain(lacking.chunks(even)).collect();
        let done = AtomicUsize::new(0);
        let step = |count| {
            report(Progress { done: done.fetch_add(count, Ordering::Relaxed) + count, total })
        };
        step(0);
        let written =
            parallel::map_large(&groups, || (), |(), group| self.write(store, group, &step));
        written.into_iter().collect::<Result<()>>().map(|()| true)
    }

    fn write(&self, store: &Store, entries: &[&Entry], step: &dyn Fn(usize)) -> Result<()> {
        let Some(dir) = store.open()? else { return Ok(()) };
        let mut builder = Builder::default();
        for batch in entries.chunks(256) {
            for name in batch.iter().map(|entry| entry.name()) {
                if let Some((stamp, fields)) = read(store, &dir, name) {
                    builder.add(key(name, stamp), name_digest(name), &fields);
                }
                if builder.bytes >= MOST_BYTES {
                    Segment::write(&self.dir, std::mem::take(&mut builder)).at(&self.dir)?;
                }
            }
            step(batch.len());
        }
        if builder.notes.keys.is_empty() {
            return Ok(());
        }
        Segment::write(&self.dir, builder).at(&self.dir)
    }
}

/// The stamp is taken first, so that a write during the read leaves it outdated.
fn read(store: &Store, dir: &Dir, name: &str) -> Option<(u64, Fields)> {
    let stamp =
        Some(settled_stamp(dir.stat(&format!("{name}.md")).ok()?)).filter(|&stamp| stamp != 0)?;
    let note = store.read_in(dir, name).ok()??;
    let entry = Entry::of(&note, 0);
    Some((stamp, Fields::new(entry.title(), entry.tag_lines(), &note.masked_body())))
}
