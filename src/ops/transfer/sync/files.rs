//! What travels with the notes: their folders, and the files that they refer to.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::round::Round;
use crate::error::{Error, Result};
use crate::exchange::git::blob_id;
use crate::exchange::masked::masked_file;
use crate::exchange::{Attachment, Content, MAX_FILE_BYTES, Row, read_file};
use crate::note::folder_edit::replay;
use crate::note::merge::json::keep_used_folders;
use crate::note::{Document, Key};
use crate::store::assets::{Names, address_of, is_file_name};
use crate::t;

const FOLDERS: &str = "folders.json";

impl Round<'_> {
    /// `notes` are all that the store will have, each with whether it travels. A file is never
    /// removed on either side: an earlier version of a note may need it.
    pub fn compare_files<'n>(
        &mut self,
        notes: impl Iterator<Item = (&'n Document, bool)>,
    ) -> Result<()> {
        let store = &self.notes.store;
        let here: BTreeSet<String> = store.asset_files()?.into_iter().map(|it| it.name).collect();
        let there = self
            .theirs
            .iter()
            .filter(|(_, blob)| blob.regular && (1..=MAX_FILE_BYTES).contains(&blob.bytes));
        let there: BTreeMap<String, String> = there
            .filter_map(|(path, blob)| {
                Some((path.strip_prefix("assets/")?.to_owned(), blob.id.clone()))
            })
            .filter(|(name, _)| is_file_name(name))
            .collect();
        let names = Names::new(here.iter().chain(there.keys()).map(String::as_str));
        // For each, whether it may be sent, and whether with secrets.
        let mut linked = BTreeMap::<&str, (bool, bool)>::new();
        for (note, travels) in notes {
            for name in names.in_text(note.text()) {
                let (sent, whole) = linked.entry(name).or_default();
                *sent |= travels;
                *whole |= self.state.secrets || self.state.allowed.contains(note.name());
            }
        }
        let mut wanted = Vec::new();
        for (name, (travels, with_secrets)) in linked {
            let (path, theirs) = (address_of(name), there.get(name));
            let mine =
                match here.contains(name).then(|| read_file(&store.asset_path(name))).transpose() {
                    Ok(mine) => mine,
                    Err(failure) => {
                        self.skip(&path, failure.message());
                        continue;
                    }
                };
            let (own, base) = (mine.as_deref().map(blob_id), self.state.base.get(&path));
            self.agreed.push((path.clone(), theirs.cloned()));
            match (mine, theirs) {
                _ if own.as_ref() == theirs => {}
                (mine, Some(theirs)) if mine.is_none() || base != Some(theirs) => {
                    if let Some((mine, own)) = mine.zip(own).filter(|(_, own)| base != Some(own)) {
                        let copy = format!("conflict-{}-{name}", &own[..7]);
                        self.report.conflicts.push(Row::file(
                            &path,
                            t!("sync-file-conflict", name = address_of(&copy)),
                        ));
                        self.work
                            .files
                            .push(Attachment { name: copy, content: Content::Stored(mine) });
                    }
                    wanted.push((name, theirs));
                }
                (Some(mine), _)
                    if travels && !with_secrets && masked_file(name, &mine).is_some() =>
                {
                    let why = t!("sync-held-secret");
                    let why =
                        if theirs.is_some() { t!("sync-held-but-pushed", why = why) } else { why };
                    self.report.held_back.push(Row::file(&path, why));
                }
                (Some(mine), _) if travels => {
                    self.report.sent.push(Row::file(&path, t!("sync-is-file")));
                    self.outgoing.insert(path, Some(mine));
                }
                _ => {}
            }
        }
        let blobs = self.git.read(&wanted.iter().map(|(_, id)| id.as_str()).collect::<Vec<_>>())?;
        for (name, bytes) in
            wanted.into_iter().filter_map(|(name, id)| Some((name, blobs.get(id)?)))
        {
            self.report.received.push(Row::file(address_of(name), t!("sync-is-file")));
            self.work.files.push(Attachment {
                name: name.to_owned(),
                content: Content::Stored(bytes.clone()),
            });
        }
        Ok(())
    }

    /// Folders merge by id and field. One that a side removed stays if the other filed a note in it.
    pub fn compare_folders<'n>(&mut self, notes: impl Iterator<Item = &'n Document>) -> Result<()> {
        let ids = [
            self.theirs.get(FOLDERS).map(|blob| &*blob.id),
            self.state.base.get(FOLDERS).map(|id| &**id),
        ];
        let blobs = self.git.read(&ids.into_iter().flatten().collect::<Vec<_>>())?;
        let [theirs, base] = ids.map(|id| {
            let bytes = id.and_then(|id| blobs.get(id)).map_or(&b"[]"[..], Vec::as_slice);
            let label = format!("{}: {FOLDERS}", self.report.remote);
            serde_json::from_slice::<Vec<Value>>(bytes)
                .map_err(|cause| Error::damaged(label.as_ref(), cause))
        });
        let (mine, theirs, base) =
            (self.notes.store.folder_entries()?, theirs?, base.unwrap_or_default());
        let mut merged = replay(&theirs, &base, &mine);
        tell_twins_apart(&mut merged, &mine, &theirs);
        let live = notes.filter(|note| !note.flag(Key::Deleted));
        let used: BTreeSet<String> = live.map(|note| note.get(Key::Folder).into_owned()).collect();
        keep_used_folders(&mut merged, &[&mine[..], &theirs].concat(), Vec::from_iter(used));
        self.agreed.push((FOLDERS.to_owned(), ids[0].map(String::from)));
        let row = || Row::file(FOLDERS, t!("sync-is-folders"));
        self.report.received.extend((merged != mine).then(row));
        let text = format!("{:#}", Value::from(&*merged));
        if merged != theirs && !self.state.secrets && *crate::secret::scrub(&text) != text {
            self.report.held_back.push(Row::file(FOLDERS, t!("sync-held-secret")));
        } else if merged != theirs {
            self.report.sent.push(row());
            self.outgoing.insert(FOLDERS.to_owned(), Some(text.into_bytes()));
        }
        self.work.folders = [mine, merged];
        Ok(())
    }
}

/// A folder that each side made under one name would look like one folder, so ours gets a number.
fn tell_twins_apart(merged: &mut [Value], mine: &[Value], theirs: &[Value]) {
    let lacks = |side: &[Value], folder: &Value| side.iter().all(|it| it["id"] != folder["id"]);
    let arriving: Vec<_> = theirs.iter().filter(|it| lacks(mine, it)).collect();
    for folder in merged.iter_mut().filter(|it| lacks(theirs, it)) {
        if arriving.iter().any(|it| ["name", "parent"].iter().all(|key| it[key] == folder[key])) {
            folder["name"] = format!("{} (2)", folder["name"].as_str().unwrap_or_default()).into();
        }
    }
}
