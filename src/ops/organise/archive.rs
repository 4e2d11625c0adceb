//! Merging notes into one, with the backups and the undo record that the plugin knows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Done;
use super::batch::Batch;
use crate::error::Result;
use crate::history::plans::FileChange;
use crate::note::{Document, Key, Role, time};
use crate::ops::{Catalog, Entry, Flag, Notebook, now};
use crate::secret::{Masked, Raw, scrub};
use crate::store::json;
use crate::{error, outbound, t};

const RECORD: &str = ".archive-undo.json";

/// Notes that are to become one.
#[derive(Clone)]
pub struct Group {
    pub members: Vec<String>,
    pub title: Option<Raw>,
}

outbound! {
    pub struct MergePreview {
        pub title: Masked,
        /// Oldest first.
        pub member_ids: Vec<Masked>,
        pub body: Masked,
        /// What stops working when the members go to the trash.
        pub warnings: Vec<Masked>,
    }

    pub struct Archived {
        pub merged: usize,
        pub merged_ids: Vec<Masked>,
        pub groups: Vec<Merged>,
        pub message: Masked,
        pub plan: Option<Masked>,
    }

    pub struct Merged {
        pub note_id: Masked,
        pub member_ids: Vec<Masked>,
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    at: String,
    groups: Vec<Recorded>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Recorded {
    note_id: String,
    member_ids: Vec<String>,
}

struct Merge {
    result: Document,
    members: Vec<Document>,
}

impl Merge {
    fn member_ids(&self) -> Vec<Masked> {
        self.members.iter().map(|note| scrub(note.name())).collect()
    }

    fn preview(&self) -> MergePreview {
        let count = |test: fn(&Document) -> bool| self.members.iter().filter(|it| test(it)).count();
        let warnings = [
            ("merge-ends-injection", count(|note| note.live_role() != Role::Off)),
            (
                "merge-ends-schedule",
                count(|note| note.json(Key::Schedule).is_some_and(|it| it.is_object())),
            ),
        ];
        let warnings = warnings.into_iter().filter(|(_, count)| *count > 0);
        MergePreview {
            title: self.result.masked_title(),
            member_ids: self.member_ids(),
            body: self.result.masked_body(),
            warnings: warnings.map(|(key, count)| t!(key, count = count)).collect(),
        }
    }
}

impl From<Archived> for Done {
    fn from(Archived { merged_ids, groups, message, plan, .. }: Archived) -> Self {
        let members = groups.into_iter().flat_map(|group| group.member_ids);
        let ids: Vec<Masked> = merged_ids.into_iter().chain(members).collect();
        Self { count: ids.len(), ids, message, plan }
    }
}

/// The quick captures of each session, oldest first. Those that agents depend on are left out.
pub(super) fn captures(catalog: &Catalog) -> Vec<Vec<&Entry>> {
    let mut sessions: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    let exempt = [Flag::Trashed, Flag::System, Flag::Live, Flag::Scheduled];
    for entry in catalog.notes().filter(|entry| entry.tags().any(|tag| tag == "quick")) {
        if !exempt.iter().any(|flag| entry.is(*flag)) {
            sessions.entry(entry.session()).or_default().push(entry);
        }
    }
    let mut groups: Vec<_> = sessions.into_values().filter(|group| group.len() > 1).collect();
    groups.iter_mut().for_each(|group| group.sort_by_key(|entry| (entry.updated, entry.name())));
    groups
}

impl Notebook {
    pub fn default_archive_groups(&self, catalog: &Catalog) -> Vec<Group> {
        let group = |entries: Vec<&Entry>| Group {
            members: entries.iter().map(|entry| entry.name().to_owned()).collect(),
            title: None,
        };
        captures(catalog).into_iter().map(group).collect()
    }

    /// Checks every group, and writes nothing.
    fn merges(&self, groups: &[Group]) -> Result<Vec<Merge>> {
        let (folders, mut ids) = (self.folders()?, self.new_ids());
        let mut seen = foldhash::HashSet::default();
        let mut member = |name: &String| {
            let note = self.read(name)?;
            if note.flag(Key::Deleted) {
                return Err(error!(Trashed, note = name));
            } else if note.kind() == "sys" {
                return Err(error!(MergeSystem, note = name));
            } else if !seen.insert(name.clone()) {
                return Err(error!(MergeTwice, note = name));
            }
            let modified = || {
                let time = self.path(name).metadata().and_then(|about| about.modified());
                time.map_or(now(), |time| {
                    chrono::DateTime::<chrono::Utc>::from(time).timestamp_millis()
                })
            };
            Ok((note.time(Key::UpdatedAt).unwrap_or_else(modified), note))
        };
        let merge = |Group { members, title }: &Group| {
            if members.len() < 2 {
                return Err(error!(MergeTooFew));
            }
            title
                .iter()
                .try_for_each(|title| crate::ops::body::refuse_placeholders(title.borrowed()))?;
            let mut members = members.iter().map(&mut member).collect::<Result<Vec<_>>>()?;
            members.sort_by_key(|(updated, _)| *updated);
            let mut result = Document::new(&ids(), now());
            result.merge_from(&members, title.as_ref().map(Raw::borrowed), now())?;
            if folders.place_of(&result.get(Key::Folder)).is_none() {
                result.set(Key::Folder, "")?;
            }
            Ok(Merge { result, members: members.into_iter().map(|(_, note)| note).collect() })
        };
        groups.iter().map(merge).collect()
    }

    pub fn archive_preview(&self, groups: &[Group]) -> Result<Vec<MergePreview>> {
        Ok(self.merges(groups)?.iter().map(Merge::preview).collect())
    }

    /// Merges each group into a new note and trashes its members: all groups, or none.
    pub fn archive(&self, groups: &[Group]) -> Result<Archived> {
        let lock = self.lock()?;
        let merges = self.merges(groups)?;
        let members = || merges.iter().flat_map(|merge| &merge.members);
        let names: Vec<String> = members().map(|note| note.name().to_owned()).collect();
        // The results come first, so that at no moment the text is only in the trash.
        let mut changes =
            Vec::from_iter(merges.iter().map(|merge| FileChange::of(None, merge.result.clone())));
        changes.extend(self.stage_many(&names, None, |note| {
            note.set_flag(Key::Deleted, true);
            Ok(())
        })?);
        self.consent(&lock, &changes)?;
        let recorded = |merge: &Merge| Recorded {
            note_id: merge.result.name().to_owned(),
            member_ids: merge.members.iter().map(|note| note.name().to_owned()).collect(),
        };
        if !merges.is_empty() {
            crate::history::back_up(&self.store, &lock, members())?;
            self.record_archive(merges.iter().map(recorded).collect())?;
        }
        let Done { message, plan, .. } = self.run_batch(&lock, Batch::of(changes), |_| {
            t!("merge-done", notes = t!("notes-count", count = names.len()), count = merges.len())
        })?;
        self.carry_use_counts(&merges);
        let merged = |merge: &Merge| Merged {
            note_id: scrub(merge.result.name()),
            member_ids: merge.member_ids(),
        };
        let groups: Vec<Merged> = merges.iter().map(merged).collect();
        let merged_ids = groups.iter().map(|group| group.note_id.clone()).collect();
        Ok(Archived { merged: groups.len(), merged_ids, groups, message, plan })
    }

    fn record_archive(&self, groups: Vec<Recorded>) -> Result<()> {
        json::write(&self.root().join(RECORD), &Record { at: time::format(now()), groups })
    }

    /// Like all counting, this never fails the change.
    fn carry_use_counts(&self, merges: &[Merge]) {
        let counts = self.store.use_counts().unwrap_or_default();
        let uses = |note: &Document| note.use_count(&counts);
        let sum = |merge: &Merge| merge.members.iter().map(uses).fold(0, u64::saturating_add);
        let sums = merges.iter().map(|merge| (merge.result.name(), sum(merge)));
        let sums: Vec<_> = sums.filter(|(_, sum)| *sum > 0).collect();
        if !sums.is_empty() {
            let _ = self.store.change_telemetry(now(), |telemetry| telemetry.set_reads(&sums));
        }
    }

    /// Takes back the last merge, be it ours or the plugin's: its members come out of the trash,
    /// and its results go in.
    pub fn undo_archive(&self) -> Result<Done> {
        self.require_user()?;
        let lock = self.lock()?;
        let Record { groups, .. } = json::read(&self.root().join(RECORD))?;
        let (mut names, mut results) = (Vec::new(), foldhash::HashSet::default());
        for Recorded { note_id, member_ids } in groups {
            let is_there = |name: &String| self.store.read(name).is_ok_and(|note| note.is_some());
            // The result stays if it has the only text of a member that was purged, or was edited.
            let whole = member_ids.iter().all(is_there)
                && is_there(&note_id)
                && self.versions(&note_id).is_empty();
            names.extend(member_ids.into_iter().filter(is_there));
            results.extend(whole.then_some(note_id));
        }
        names.extend(results.iter().cloned());
        let changes = self.stage_many(&names, None, |note| {
            note.set_flag(Key::Deleted, results.contains(note.name()));
            Ok(())
        })?;
        let done = self.run_batch(&lock, Batch::of(changes), |_| t!("merge-undone"))?;
        if done.plan.is_none() {
            return Err(error!(NoMerge));
        }
        self.record_archive(Vec::new()).map(|()| done)
    }
}
