//! Brings a catalog up to date with the files, reading only those that have changed.

use std::io::ErrorKind;
use std::time::{SystemTime, UNIX_EPOCH};

use foldhash::HashSet;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Cache, Catalog, Delta, Entry, Flag};
use crate::error::{Error, Result};
use crate::os::{Dir, Stat};
use crate::store::{Store, parallel};

/// The first batch is enough to fill a screen; later ones grow, to cost less each.
const FIRST_BATCH: usize = 48;
const LARGEST_BATCH: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

/// The state of the cache file, kept between checks.
pub struct Check {
    cache: Cache,
    /// Vouches that the cached names were the directory's when it had a certain stamp.
    seal: u64,
    appended: usize,
    intact: bool,
}

impl Check {
    /// The catalog as it was last seen, unchecked.
    pub fn load(cache: Cache) -> (Self, Catalog) {
        let loaded = cache.load();
        let check = Self {
            cache,
            seal: loaded.seal,
            appended: loaded.appended.len(),
            intact: loaded.intact,
        };
        let mut catalog = Catalog { entries: loaded.base };
        catalog.apply(&Delta { changed: loaded.appended, ..Delta::default() });
        (check, catalog)
    }

    /// Checks every file. `report` sees the catalog after each batch of files that had to be read.
    pub fn run(
        &mut self,
        store: &Store,
        catalog: &mut Catalog,
        mut report: impl FnMut(&Catalog, Progress),
    ) -> Result<()> {
        let Some(dir) = store.open()? else {
            *catalog = Catalog::default();
            return Ok(());
        };
        let dir_stamp =
            dir.stat(".").ok().filter(|_| dir.dates_its_changes()).map_or(0, settled_stamp);
        let names_known = dir_stamp != 0 && seal(dir_stamp, catalog) == self.seal;
        let (stale, new) = std::thread::scope(|scope| {
            let listing = (!names_known).then(|| scope.spawn(|| new_names(store, catalog)));
            let stale = stale_names(store, catalog);
            (
                stale,
                listing.map(|listing| {
                    listing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }),
            )
        });
        let new = new.transpose()?.unwrap_or_default();
        let mut progress = Progress { done: 0, total: new.len() + stale.len() };
        let (mut unsaved, mut forgot, mut size) = (Vec::new(), false, FIRST_BATCH);
        for (mut names, all_new) in [(&new[..], true), (&stale[..], false)] {
            while let Some(batch) =
                names.split_off(..size.min(names.len())).filter(|batch| !batch.is_empty())
            {
                let delta = Delta { all_new, ..read_entries(store, batch) };
                forgot |= catalog.apply(&delta);
                progress.done += batch.len();
                report(catalog, progress);
                // An entry without a stamp is read on every check, so saving it again gains nothing.
                unsaved
                    .extend(delta.changed.into_iter().filter(|entry| all_new || entry.stamp != 0));
                if forgot || unsaved.len() > 512 && progress.done < progress.total {
                    if std::mem::take(&mut forgot) || !self.intact {
                        self.rewrite(catalog, 0);
                    } else {
                        self.append(&unsaved, 0);
                    }
                    unsaved.clear();
                }
                size = (size * 3).min(LARGEST_BATCH);
            }
        }
        let seal = seal(dir_stamp, catalog);
        if !self.intact || self.appended + unsaved.len() > 64 + catalog.entries.len() / 16 {
            self.rewrite(catalog, seal);
        } else if !unsaved.is_empty() || seal != self.seal {
            self.append(&unsaved, seal);
        }
        Ok(())
    }

    /// Applies a few changes. The cache catches up at the next check, unless a text must leave it now.
    pub fn apply(&mut self, catalog: &mut Catalog, delta: &Delta) {
        if catalog.apply(delta) {
            self.rewrite(catalog, 0);
        }
    }

    fn append(&mut self, entries: &[Entry], seal: u64) {
        self.intact = self.cache.append(entries, seal);
        (self.seal, self.appended) = (seal, self.appended + entries.len());
    }

    fn rewrite(&mut self, catalog: &Catalog, seal: u64) {
        self.intact = self.cache.rewrite(&catalog.entries, seal);
        (self.seal, self.appended) = (seal, 0);
    }
}

fn seal(dir_stamp: u64, catalog: &Catalog) -> u64 {
    let names = catalog.entries.iter().map(|entry| xxh3_64(entry.name().as_bytes()));
    if dir_stamp == 0 {
        0
    } else {
        xxh3_64_with_seed(&names.fold(0, u64::wrapping_add).to_le_bytes(), dir_stamp)
    }
}

fn stamp(stat: Stat) -> u64 {
    let facts = [stat.inode, stat.size, stat.changed_ns as u64, stat.modified_ms as u64];
    xxh3_64(facts.map(u64::to_le_bytes).as_flattened()) | 1
}

/// A file that changed within the last tick of its clock could change again unnoticed.
pub(super) fn settled_stamp(stat: Stat) -> u64 {
    let tick_ns = if stat.changed_ns % 1_000_000_000 == 0 { 2_000_000_000 } else { 20_000_000 };
    let now_ns = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as i64;
    if now_ns.abs_diff(stat.changed_ns) > tick_ns { stamp(stat) } else { 0 }
}

fn new_names(store: &Store, catalog: &Catalog) -> Result<Vec<String>> {
    let known: HashSet<&str> = catalog.entries.iter().map(Entry::name).collect();
    store.names_where(&|name| !known.contains(name))
}

fn stale_names(store: &Store, catalog: &Catalog) -> Vec<String> {
    let state = || (Dir::open(store.root()), String::new());
    parallel::filter_map(&catalog.entries, state, |(dir, file), entry| {
        file.clear();
        file.extend([entry.name(), ".md"]);
        let stat = dir.as_ref().ok().and_then(|dir| dir.stat(file).ok());
        (stat.map(stamp) != Some(entry.stamp)).then(|| entry.name().to_owned())
    })
}

/// Reads the named files as they are now.
pub fn read_entries(store: &Store, names: &[String]) -> Delta {
    let read = parallel::filter_map(
        names,
        || Dir::open(store.root()),
        |dir, name| {
            Some(dir.as_ref().ok().and_then(|dir| read_entry(store, dir, name)).ok_or(name))
        },
    );
    let mut delta = Delta::default();
    for result in read {
        match result {
            Ok(entry) => delta.changed.push(entry),
            Err(name) => delta.removed.push(name.clone()),
        }
    }
    delta
}

fn read_entry(store: &Store, dir: &Dir, name: &str) -> Option<Entry> {
    // The stamp is taken first, so that a write during the read leaves it outdated.
    let stat = match dir.stat(&format!("{name}.md")) {
        Ok(stat) => stat,
        // A name that is not UTF-8 was listed with stand-in characters, and cannot be opened by them.
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            let listed = name.contains('\u{fffd}')
                && store.names().is_ok_and(|names| names.iter().any(|known| known == name));
            return listed.then(|| Entry::unreadable(name, &crate::error!(NotText)));
        }
        Err(cause) => return Some(Entry::unreadable(name, &Error::io(&store.path(name), &cause))),
    };
    let mut stamp = settled_stamp(stat);
    let mut entry = match stat.regular.then(|| store.read_in(dir, name)).transpose() {
        Ok(note) => note
            .flatten()
            .map_or_else(|| Entry::absent(name), |note| Entry::of(&note, stat.modified_ms)),
        Err(error) => {
            // A failure of the system, unlike one of the content, may pass by itself.
            stamp *= u64::from(error.details.iter().all(|(key, _)| *key != "cause"));
            Entry::unreadable(name, &error)
        }
    };
    entry.stamp = stamp;
    entry.mark(Flag::Symlink, stat.symlink);
    Some(entry)
}
