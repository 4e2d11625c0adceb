//! The text index: every token of the masked notes, with its position, in a few immutable files.
//!
//! It answers for a note only while the note's stamp is the one that was indexed; any other note is
//! read from its file. So no state of these files, and no race between processes, changes an answer.
//! A file that holds an earlier text of any note is removed whole, and its other notes are indexed
//! again: that is how text which was removed, or has become secret, leaves the disk.

mod build;
mod lookup;
mod postings;
mod segment;
mod update;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use segment::Segment;
pub use update::{is_locked, lock};
use xxhash_rust::xxh3::xxh3_64;

use super::check::settled_stamp;
use super::{Catalog, Entry};
use crate::query::{Query, Standing};
use crate::store::{Store, parallel};

/// The segments as they were when it was opened. Those removed since still answer.
#[derive(Default)]
pub struct TextIndex {
    dir: PathBuf,
    segments: Vec<Arc<Segment>>,
    /// For each key, a segment and a note in it.
    places: HashMap<u64, (u32, u32)>,
}

/// A query's result for each indexed note.
pub struct Answers {
    index: Arc<TextIndex>,
    by_segment: Vec<Option<Vec<Standing>>>,
}

/// Where the next note is likely to be. Segments keep the catalog's order, and following it spares
/// a look into a table too large for the processor's cache.
#[derive(Default)]
pub struct Cursor(usize, usize);

#[inline]
fn key(name: &str, stamp: u64) -> u64 {
    xxh3_64(name.as_bytes()) ^ stamp
}

fn name_digest(name: &str) -> u32 {
    xxh3_64(name.as_bytes()) as u32
}

fn files(dir: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).into_iter().flatten().flatten().map(|file| file.path());
    paths.filter(|path| path.extension().is_some_and(|end| end == extension)).collect()
}

/// Failing leaves a file that can answer for no changed note, and the next survey tries again.
fn remove(path: &Path) {
    let _ = fs::remove_file(path);
}

fn open_segment(path: &Path) -> Option<Arc<Segment>> {
    let segment = Segment::open(path, File::open(path).ok()?);
    if segment.is_none() {
        remove(path);
    }
    segment.map(Arc::new)
}

impl TextIndex {
    pub fn open(dir: &Path) -> Self {
        Self::default().reopen(dir)
    }

    /// What is in `dir` now. Segments that are open already are not read again.
    pub fn reopen(&self, dir: &Path) -> Self {
        let open = |path: &PathBuf| self.segment(path).cloned().or_else(|| open_segment(path));
        let segments: Vec<_> = files(dir, segment::EXTENSION).iter().filter_map(open).collect();
        let mut places = HashMap::default();
        places.reserve(segments.iter().map(|segment| segment.notes.keys.len()).sum());
        for (at, segment) in (0..).zip(&segments) {
            places.extend((0..).zip(&segment.notes.keys).map(|(note, key)| (*key, (at, note))));
        }
        Self { dir: dir.to_owned(), segments, places }
    }

    fn segment(&self, path: &Path) -> Option<&Arc<Segment>> {
        self.segments.iter().find(|segment| segment.path == path)
    }

    #[inline]
    fn find(&self, key: u64, Cursor(segment, note): &mut Cursor) -> Option<(usize, usize)> {
        if self.segments.get(*segment)?.notes.keys.get(*note) != Some(&key) {
            let place = self.places.get(&key)?;
            (*segment, *note) = (place.0 as usize, place.1 as usize);
        }
        *note += 1;
        Some((*segment, *note - 1))
    }

    /// Whether `dir` has a segment that this does not.
    pub fn is_behind(&self, dir: &Path) -> bool {
        files(dir, segment::EXTENSION).iter().any(|path| self.segment(path).is_none())
    }

    /// How many files it has, and their size in all.
    pub fn size(&self) -> (usize, u64) {
        (self.segments.len(), self.segments.iter().map(|segment| segment.size).sum())
    }

    /// A segment that turns out to be damaged is removed, and answers for none of its notes.
    pub fn answers(self: Arc<Self>, query: &Query) -> Answers {
        let by_segment =
            parallel::map_large(&self.segments, Default::default, |scratch, segment| {
                let standings = segment.standings(query, scratch);
                if standings.is_none() {
                    remove(&segment.path);
                }
                standings
            });
        Answers { index: self, by_segment }
    }

    /// Removes the segments that hold a text which is not in the catalog, and returns the notes that
    /// the remaining ones lack.
    pub fn prune<'a>(&self, store: &Store, catalog: &'a Catalog) -> Vec<&'a Entry> {
        let mut cursor = Cursor::default();
        let segment_of = |entry: &Entry| {
            // The catalog saw this file too soon after a change; the index may have seen it later.
            let later = || {
                Some(settled_stamp(store.open().ok()??.stat(&format!("{}.md", entry.name())).ok()?))
            };
            let stamp = if entry.stamp == 0 { later()? } else { entry.stamp };
            self.find(key(entry.name(), stamp), &mut cursor).map(|(segment, _)| segment)
        };
        let homes: Vec<Option<usize>> = catalog.notes().map(segment_of).collect();
        let mut current = vec![0; self.segments.len()];
        homes.iter().flatten().for_each(|&home| current[home] += 1);
        let keep = |(segment, current): (&Arc<Segment>, usize)| {
            if current != segment.notes.keys.len() {
                self.discard(&segment.path);
            }
            segment.path.exists()
        };
        let kept: Vec<bool> = self.segments.iter().zip(current).map(keep).collect();
        let lacking =
            catalog.notes().zip(homes).filter(|(_, home)| !home.is_some_and(|at| kept[at]));
        lacking.map(|(entry, _)| entry).collect()
    }

    /// Removes a segment, and any half-written one that a killed build has left.
    fn discard(&self, path: &Path) {
        remove(path);
        files(&self.dir, "tmp").iter().for_each(|path| remove(path));
    }

    /// Removes every text of one note.
    pub fn forget(&self, name: &str) {
        let name = name_digest(name);
        let holding = self.segments.iter().filter(|segment| segment.notes.names.contains(&name));
        holding.for_each(|segment| self.discard(&segment.path));
    }

    /// Removes the segments that are damaged anywhere, which takes reading them all.
    pub fn verify(&self) {
        let damaged = self.segments.iter().filter(|segment| !segment.is_sound());
        damaged.for_each(|segment| remove(&segment.path));
    }

    pub fn clear(&self) {
        self.segments.iter().for_each(|segment| self.discard(&segment.path));
    }
}

impl Answers {
    /// `None` if the note has to be read.
    #[inline]
    pub fn of(&self, entry: &Entry, cursor: &mut Cursor) -> Option<Standing> {
        let (segment, note) = self.index.find(key(entry.name(), entry.stamp), cursor)?;
        Some(self.by_segment[segment].as_ref()?[note])
    }
}
