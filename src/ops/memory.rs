//! The agent's work log: the guide that asks for one, and the rules for the logs themselves.

use serde_json::json;

use super::{Catalog, Change, Changed, Entry, Flag, Notebook, Origin, Undo, ledger, now};
use crate::error::Result;
use crate::note::folders::Folders;
use crate::note::{Document, Key, Role, Scope, new_id};
use crate::secret::{Masked, Raw, scrub};
use crate::store::Lock;
use crate::{outbound, t};

/// The guide's tag and `contractType`, and the `origin` of the logs that it asked for.
const GUIDE: &str = "memory-guide";
const GUIDE_TITLE: &str = "约定：工作日志沉淀（工作记忆 v0）";
const LOGS: &str = "工作日志";

outbound! {
    #[derive(Default)]
    pub struct Memory {
        pub on: bool,
        /// The guide's id, once there is one.
        pub guide: Option<Masked>,
        /// Whom it reaches, in a few words, while it is on.
        pub scope: Option<Masked>,
        pub logs: usize,
    }
}

impl Memory {
    pub fn describe(&self) -> Masked {
        match &self.scope {
            Some(scope) => t!("memory-on", scope = scope, count = self.logs),
            None => t!("memory-off", count = self.logs),
        }
    }
}

fn make_guide(note: &mut Document) -> Result<()> {
    for (key, text) in [
        (Key::Title, GUIDE_TITLE),
        (Key::Topic, "约定"),
        (Key::Tags, GUIDE),
        (Key::ContractType, GUIDE),
    ] {
        note.set(key, text)?;
    }
    note.append(Raw::new(&t!("memory-guide")));
    Ok(())
}

impl Notebook {
    /// The guides that are not in the trash, those in effect first. The catalog does not know
    /// `contractType`, so a guide with only that mark is found while injected, or by its title.
    fn guides(&self, catalog: &Catalog) -> Vec<Document> {
        let tagged = |entry: &Entry| entry.tag_lines().contains(GUIDE);
        let mut likely: Vec<&Entry> = (catalog.notes())
            .filter(|entry| !entry.is(Flag::Trashed) && !entry.is(Flag::Copy))
            .filter(|entry| {
                entry.is(Flag::Convention) || entry.title() == GUIDE_TITLE || tagged(entry)
            })
            .collect();
        likely.sort_by_key(|entry| (!entry.reaches_agents(), entry.list_order()));
        let read = likely.iter().filter_map(|entry| self.store.read(entry.name()).ok().flatten());
        read.filter(|note| note.kind() != "log")
            .filter(|note| {
                note.get(Key::ContractType) == GUIDE || note.tags().iter().any(|tag| tag == GUIDE)
            })
            .collect()
    }

    pub fn memory(&self, catalog: &Catalog) -> Memory {
        let guide = self.guides(catalog).into_iter().next();
        let in_effect = guide.as_ref().filter(|guide| guide.live_role() != Role::Off);
        Memory {
            on: in_effect.is_some(),
            scope: in_effect.map(|guide| self.describe_scope(&guide.scope())),
            guide: guide.as_ref().map(|guide| scrub(guide.name())),
            logs: ledger::logs(catalog).count(),
        }
    }

    /// Injects the guide, which is written the first time and reused, with the user's edits, after
    /// that. Without a `scope` it keeps the one it has, which at first is every session.
    pub fn start_memory(&self, scope: Option<Scope>) -> Result<Changed> {
        let mut change = Change { role: Some(Role::Convention), scope, ..Change::default() };
        let lock = self.lock()?;
        // Agents may name the folder, so it must be there before their first log.
        self.system_folder(&lock, LOGS)?;
        let Some(guide) = self.guides(&self.catalog()?).into_iter().next() else {
            let note = self.create(&lock, None, |note| {
                make_guide(note)?;
                self.apply(&change, note)
            })?;
            return Ok(Changed { undo: Some(Undo::of_creation(&note)), note, conflict: false });
        };
        drop(lock);
        change.status = (guide.status() == "superseded").then(|| "active".to_owned());
        self.change(guide.name(), &change)
    }

    /// Takes every guide out of the payload. The logs stay.
    pub fn stop_memory(&self) -> Result<Vec<Changed>> {
        let off = Change { role: Some(Role::Off), ..Change::default() };
        let guides = self.guides(&self.catalog()?);
        let on = guides.iter().filter(|guide| guide.role() != Role::Off);
        on.map(|guide| self.change(guide.name(), &off)).collect()
    }

    /// The rules for a new note that is a log: it is never injected, it is filed with the other
    /// logs unless it has a folder, and it says so if the guide asked its session for it.
    pub(super) fn file_log(&self, lock: &Lock, note: &mut Document, origin: &Origin) -> Result<()> {
        if note.kind() != "log" {
            return Ok(());
        }
        note.set_role(Role::Off)?;
        if note.get(Key::Folder).is_empty() {
            // A damaged `folders.json` is reported elsewhere, and is no reason to lose a log.
            note.set(Key::Folder, &self.system_folder(lock, LOGS).unwrap_or_default())?;
        }
        let Some(session) = origin.session.clone() else { return Ok(()) };
        let writer = super::Audience { sessions: vec![session], dir: Some(origin.dir.clone()) };
        let reaches = writer.test();
        let asked = |guide: &Document| guide.live_role() != Role::Off && reaches(&guide.scope());
        if self.guides(&self.catalog()?).iter().any(asked) {
            note.set(Key::Origin, GUIDE)?;
        }
        Ok(())
    }

    /// The id of the folder of this name, which is made as a system folder if there is none.
    pub(super) fn system_folder(&self, lock: &Lock, name: &str) -> Result<String> {
        let mut entries = self.store.folder_entries()?;
        let folders = Folders::new(&entries);
        if let Some(place) = folders.find(name) {
            return Ok(folders.all()[place].id.clone());
        }
        let order = entries.iter().map(|entry| entry["order"].as_i64().unwrap_or(0) + 1).max();
        let id = new_id("f", now(), fastrand::u64(..));
        entries.push(json!({"id": id, "name": name, "order": order.unwrap_or(0), "sys": true}));
        self.store.set_folder_entries(lock, &entries)?;
        Ok(id)
    }
}
