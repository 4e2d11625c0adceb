//! One comparison of the store with the remote: what to write here, and what to send.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::state::State;
use crate::error::{Error, Result};
use crate::exchange::git::{Blob, Repository, blob_id};
use crate::exchange::masked::{bytes, why_private};
use crate::exchange::{Row, Watcher, each};
use crate::history::plans::FileChange;
use crate::note::merge::files::merge_notes;
use crate::note::merge::has_conflict;
use crate::note::mounts::{mounts, set_mount};
use crate::note::{Document, Key, MAX_NOTE_BYTES, is_plain_id};
use crate::ops::Notebook;
use crate::ops::transfer::apply::Work;
use crate::ops::transfer::compare::is_index;
use crate::ops::transfer::{SyncReport, is_conflict_copy};
use crate::secret::Masked;
use crate::store::note_name;
use crate::{error, t};

pub(super) struct Round<'a> {
    pub notes: &'a Notebook,
    pub git: &'a Repository,
    pub state: &'a State,
    pub theirs: BTreeMap<String, Blob>,
    pub report: &'a mut SyncReport,
    pub work: Work,
    /// By path. `None` removes the file.
    pub outgoing: BTreeMap<String, Option<Vec<u8>>>,
    /// The remote's version of each path that the store has taken in.
    pub agreed: Vec<(String, Option<String>)>,
}

/// One note on its way through a round.
struct Pair {
    name: String,
    mine: Option<Document>,
    /// The blobs of ours, theirs, and the one that both last had.
    blobs: [Option<String>; 3],
    /// What the store is to have, if that is not `mine`.
    incoming: Option<Option<Document>>,
}

impl Pair {
    fn result(&self) -> Option<&Document> {
        self.incoming.as_ref().unwrap_or(&self.mine).as_ref()
    }

    /// Whether the other side has a change that we lack.
    fn is_behind(&self) -> bool {
        let [mine, theirs, base] = &self.blobs;
        theirs != base && theirs != mine
    }
}

fn parse(name: &str, bytes: &[u8]) -> Result<Document> {
    let text = str::from_utf8(bytes).map_err(|_| error!(NotText, path = format!("{name}.md")))?;
    Document::parse(name, text.into())
}

impl<'a> Round<'a> {
    pub fn new(
        notes: &'a Notebook,
        git: &'a Repository,
        state: &'a State,
        head: Option<&str>,
        report: &'a mut SyncReport,
    ) -> Result<Self> {
        // An earlier round's push failed, so only what it received still holds.
        (report.sent, report.held_back, report.skipped) = Default::default();
        let theirs = head.map(|head| git.files(head)).transpose()?.unwrap_or_default();
        let (work, outgoing, agreed) = Default::default();
        Ok(Self { notes, git, state, theirs, report, work, outgoing, agreed })
    }

    pub fn skip(&mut self, path: &str, reason: Masked) {
        self.report.skipped.push(Row::file(path, reason));
    }

    pub fn compare(&mut self, watcher: Watcher<'_>) -> Result<()> {
        let mut pairs = self.pairs(watcher)?;
        self.merge(&mut pairs)?;
        join_indexes(&mut pairs);
        let held = self.send(&pairs)?;
        let results = pairs.iter().filter_map(Pair::result);
        self.compare_files(results.clone().map(|note| (note, !held.contains(note.name()))))?;
        self.compare_folders(results)?;
        for Pair { name, mine, blobs: [_, theirs, _], incoming } in pairs {
            self.agreed.push((format!("{name}.md"), theirs));
            let Some(incoming) = incoming else { continue };
            self.report
                .agents
                .extend(self.notes.effect_on_agents(mine.as_ref(), incoming.as_ref()));
            match incoming {
                Some(note) => {
                    let in_conflict = has_conflict(note.body());
                    self.report.conflicts.extend(in_conflict.then(|| Row::note(&note)));
                    self.report.received.push(Row::note(&note));
                    self.work.notes.push(FileChange::of(mine, note));
                }
                None => {
                    self.report.removed.extend(mine.as_ref().map(Row::note));
                    self.work.removed.extend(mine);
                }
            }
        }
        Ok(())
    }

    /// Every note of either side. A file that cannot be read is left out, and so is not taken for
    /// a removed one.
    fn pairs(&mut self, watcher: Watcher<'_>) -> Result<Vec<Pair>> {
        let store = &self.notes.store;
        let known = self.theirs.keys().chain(self.state.base.keys());
        let known = known.filter_map(|path| note_name(path)).filter(|name| is_plain_id(name));
        let names: BTreeSet<String> = known.map(String::from).chain(store.names()?).collect();
        let names = Vec::from_iter(names);
        let read = each(&names, (watcher, "transfer-comparing"), |name| {
            let (note, path) = (store.read(name)?, store.path(name));
            if note.is_none() && path.symlink_metadata().is_ok_and(|about| !about.is_file()) {
                return Err(error!(NoFile, path = path.display()));
            }
            Ok::<_, Error>((note.as_ref().map(|note| blob_id(&bytes(note))), note))
        });
        let mut pairs = Vec::with_capacity(names.len());
        for (name, read) in names.into_iter().zip(read) {
            let path = format!("{name}.md");
            // An empty file is the plugin's mark for a purged note.
            let theirs = self.theirs.get(&path).filter(|blob| !blob.regular || blob.bytes > 0);
            match read {
                _ if is_conflict_copy(&name) => self.skip(&path, t!("sync-is-copy")),
                _ if theirs.is_some_and(|blob| !blob.regular || blob.bytes > MAX_NOTE_BYTES) => {
                    self.skip(&path, t!("sync-skip-remote-file"))
                }
                Err(failure) => self.skip(&path, failure.message()),
                Ok((own, mine)) => {
                    let blobs =
                        [own, theirs.map(|it| it.id.clone()), self.state.base.get(&path).cloned()];
                    pairs.push(Pair { name, mine, blobs, incoming: None });
                }
            }
        }
        Ok(pairs)
    }

    /// Takes in the other side's changes. An edit beats a removal.
    fn merge(&mut self, pairs: &mut Vec<Pair>) -> Result<()> {
        let behind = pairs.iter().filter(|pair| pair.is_behind());
        let wanted: Vec<&str> =
            behind.flat_map(|it| &it.blobs[1..]).flatten().map(|it| &**it).collect();
        let blobs = self.git.read(&wanted)?;
        let merged = |pair: &Pair| {
            let [_, theirs, base] = pair.blobs.each_ref().map(|id| {
                id.as_ref().and_then(|id| blobs.get(id)).map(|bytes| parse(&pair.name, bytes))
            });
            let base = base.and_then(Result::ok);
            Ok::<_, Error>(match (&pair.mine, theirs.transpose()?) {
                (_, theirs) if pair.blobs[0] == pair.blobs[2] => theirs,
                (Some(mine), Some(theirs)) => Some(merge_notes(base.as_ref(), mine, &theirs)?),
                (mine, theirs) => theirs.or_else(|| mine.clone()),
            })
        };
        pairs.retain_mut(|pair| match pair.is_behind().then(|| merged(pair)) {
            None => true,
            Some(Ok(note)) => {
                let [old, new] = [&pair.mine, &note].map(|it| it.as_ref().map(Document::text));
                pair.incoming = (old != new).then_some(note);
                true
            }
            Some(Err(failure)) => {
                self.skip(&format!("{}.md", pair.name), failure.message());
                false
            }
        });
        Ok(())
    }

    /// Puts out what the remote lacks, and returns the notes that are held back.
    fn send(&mut self, pairs: &[Pair]) -> Result<HashSet<String>> {
        let mut held = Vec::new();
        for pair in pairs {
            let blob = match &pair.incoming {
                Some(note) => note.as_ref().map(|note| blob_id(&bytes(note))),
                None => pair.blobs[0].clone(),
            };
            let (path, note) = (format!("{}.md", pair.name), pair.result());
            let allowed = self.state.secrets || self.state.allowed.contains(&pair.name);
            if blob == pair.blobs[1] {
            } else if let Some((note, why)) =
                note.filter(|_| !allowed).and_then(|it| Some((it, why_private(it)?)))
            {
                held.push((path, note, why));
            } else {
                self.report
                    .sent
                    .push(note.map_or_else(|| Row::file(&path, t!("sync-is-purged")), Row::note));
                self.outgoing.insert(path, note.map(bytes));
            }
        }
        for (path, note, why) in &held {
            let why = if self.theirs.contains_key(path) || self.state.was_pushed(path) {
                t!("sync-held-but-pushed", why = why)
            } else {
                why.clone()
            };
            self.report.held_back.push(Row::note(note).because(why));
        }
        Ok(held.iter().map(|(_, note, _)| note.name().to_owned()).collect())
    }
}

/// Two machines may each have made an injection index. The first by name takes the lines of the
/// others, which go to the trash; every machine decides the same.
fn join_indexes(pairs: &mut [Pair]) {
    let is_one =
        |pair: &&mut Pair| pair.result().is_some_and(|it| it.kind() == "sys" && is_index(it));
    let mut indexes = pairs.iter_mut().filter(is_one);
    let Some(first) = indexes.next() else { return };
    for other in indexes {
        let (Some(mut kept), Some(mut gone)) = (first.result().cloned(), other.result().cloned())
        else {
            continue;
        };
        let present: HashSet<String> = mounts(&kept).iter().map(|it| it.id.to_owned()).collect();
        let mut missing = mounts(&gone).into_iter().filter(|mount| !present.contains(mount.id));
        // If the first is full, both stay.
        if missing
            .all(|mount| set_mount(&mut kept, mount.id, Some(mount.when().borrowed())).is_ok())
        {
            gone.set_flag(Key::Deleted, true);
            (first.incoming, other.incoming) = (Some(Some(kept)), Some(Some(gone)));
        }
    }
}
