//! Which notes reach which agent, and the index that describes references.

use std::path::{Path, PathBuf};

use super::{Catalog, Entry, Flag, Notebook};
use crate::error::Result;
use crate::note::mounts::{self, INDEX_TITLE};
use crate::note::{Document, Key, Role, Scope, short_session};
use crate::payload::{self, Payload, Sources};
use crate::secret::{Mask, Masked, Raw, scrub};
use crate::store::project::{self, Place};
use crate::store::{Lock, atomic, parallel};
use crate::{error, t};

/// The agent that a payload is for.
#[derive(Clone, Default)]
pub struct Audience {
    /// Its session and, for a sub-agent, its parent's.
    pub sessions: Vec<String>,
    pub dir: Option<PathBuf>,
}

/// A superseded reference keeps its line, so that its wording is there if it comes back.
fn is_mounted(note: &Document) -> bool {
    note.role() == Role::Reference && !note.flag(Key::Deleted)
}

impl Notebook {
    pub fn payload(&self, audience: &Audience) -> Result<Payload> {
        self.payload_from(&self.catalog()?, audience)
    }

    /// The catalog only says which files to read; every word comes from the files themselves.
    pub fn payload_from(&self, catalog: &Catalog, audience: &Audience) -> Result<Payload> {
        let place = audience.dir.as_deref().map(Place::of);
        let in_scope = |note: &Document| match note.scope() {
            Scope::All => true,
            Scope::Sessions(ids) => audience
                .sessions
                .iter()
                .any(|session| ids.iter().any(|id| id == short_session(session))),
            Scope::Project(dir) => place.as_ref().is_some_and(|place| place.is_in(Path::new(&dir))),
        };
        let mut injected: Vec<&Entry> =
            catalog.entries().iter().filter(|entry| entry.reaches_agents()).collect();
        injected.sort_by_key(|entry| (-entry.updated, entry.name()));
        let notes = parallel::filter_map(
            &injected,
            || self.store.open().ok().flatten(),
            |dir, entry| {
                let note = self.store.read_in(dir.as_ref()?, entry.name()).ok()??;
                (note.live_role() != Role::Off && in_scope(&note)).then_some(note)
            },
        );
        let index = if notes.is_empty() { None } else { self.find_index(Some(catalog))? };
        let mounts = index.as_ref().map(mounts::mounts).unwrap_or_default();
        let mut orphans: Vec<_> = mounts.iter().collect();
        orphans.retain(|mount| {
            matches!(self.store.read(mount.id), Ok(None)) && catalog.with_id(mount.id).is_none()
        });
        Ok(payload::build(&Sources {
            notes: &notes,
            mounts: &mounts,
            orphans: &orphans,
            budget: self.store.settings().unwrap_or_default().inject_budget(),
            assets: scrub(self.root().join("assets").display()),
        }))
    }

    /// Writes the payload to a file in one step, unless the file has it already.
    pub fn write_payload(&self, payload: &Payload, path: &Path) -> Result<()> {
        // There it would become a note, or replace one.
        if project::canonical(path).parent() == Some(&project::canonical(self.root())) {
            return Err(error!(OutInStore, path = path.display()));
        }
        if path.is_file() && std::fs::read(path).is_ok_and(|old| old == payload.text.as_bytes()) {
            return Ok(());
        }
        atomic::write(path, payload.text.as_bytes())
    }

    /// The note that `settings.json` names, or else a live one with the index's title.
    fn find_index(&self, catalog: Option<&Catalog>) -> Result<Option<Document>> {
        let settings = self.store.settings().unwrap_or_default();
        let named = settings.index_id().and_then(|id| self.store.read(id).ok().flatten());
        if let Some(index) = named.filter(|index| !index.flag(Key::Deleted)) {
            return Ok(Some(index));
        }
        let fresh = catalog.is_none().then(|| self.catalog()).transpose()?;
        let titled = catalog
            .into_iter()
            .chain(&fresh)
            .flat_map(Catalog::notes)
            .filter(|entry| entry.title() == INDEX_TITLE && !entry.is(Flag::Trashed));
        let best = titled
            .min_by_key(|entry| (entry.is(Flag::Copy), entry.kind() != "sys", entry.list_order()));
        Ok(best.and_then(|entry| self.store.read(entry.name()).ok().flatten()))
    }

    /// When agents are told to read this reference.
    pub fn mount_text(&self, note: &Document) -> Option<Raw> {
        let index = is_mounted(note).then(|| self.find_index(None).ok())???;
        mounts::mounts(&index).iter().find(|mount| mount.id == note.name()).map(mounts::Mount::when)
    }

    /// Gives `after` a line in the index exactly if it is a reference. Returns the old wording.
    pub(super) fn sync_mount(
        &self,
        lock: &Lock,
        before: &Document,
        after: &Document,
        when: Option<&Raw>,
    ) -> Result<Option<Raw>> {
        if !is_mounted(before) && !is_mounted(after) {
            return Ok(None);
        }
        // A note that will refuse its change must not lose its line, and the user's wording, first.
        if after.text() != before.text() {
            atomic::check_replaceable(&self.path(before.name()))?;
        }
        let old = self.mount_text(before);
        // The plugin passes the line on as it is, so the title that stands in is the masked one.
        // Its mask names no note, because the plugin refuses to save a body with one that does.
        let title = |note: &Document| {
            Raw::from(&*Mask { id: "", ..note.mask() }.text(note.title().borrowed()))
        };
        let worded = when
            .or(old.as_ref().filter(|old| **old != title(before)))
            .filter(|when| !when.is_blank());
        let line = is_mounted(after).then(|| worded.cloned().unwrap_or_else(|| title(after)));
        let set = |index: &mut Document| {
            mounts::set_mount(index, after.name(), line.as_ref().map(Raw::borrowed))
        };
        match self.find_index(None)? {
            Some(index) => {
                let mut changed = index.clone();
                set(&mut changed)?;
                if changed.text() != index.text() {
                    changed.touch(super::now());
                    self.replace(lock, &index, changed)?;
                }
            }
            None if line.is_some() => {
                let index =
                    self.create(lock, |index| mounts::make_index(index).and_then(|()| set(index)))?;
                // With `settings.json` damaged, the index is still found by its title.
                if self.store.settings().is_ok() {
                    self.store.set_index_id(lock, index.name())?;
                }
            }
            None => {}
        }
        Ok(old)
    }

    /// A project as it is stored: the canonical path of a directory that exists.
    pub fn project_scope(&self, dir: &Path) -> Result<Scope> {
        let real = project::canonical(&self.places.expand(dir));
        let text = real.to_str().filter(|_| real.is_dir());
        text.map(|text| Scope::Project(text.to_owned()))
            .ok_or_else(|| error!(NoDirectory, path = dir.display()))
    }

    /// Sessions as they are stored. A short id is taken as it is; a long one must be a known
    /// session's, or have the form DSH gives them.
    pub fn session_scope(&self, ids: &[String]) -> Result<Scope> {
        let mut short: Vec<String> = Vec::new();
        for id in ids.iter().map(|id| id.trim()) {
            let reserved = ["", "project", "global", "workspace"]
                .iter()
                .any(|word| word.eq_ignore_ascii_case(short_session(id)));
            let plausible = short_session(id) == id || id.starts_with("session-");
            if reserved
                || !(plausible || self.dsh.sessions()?.iter().any(|session| session.id == id))
            {
                return Err(error!(NoSession, session = id));
            }
            if !short.iter().any(|known| known == short_session(id)) {
                short.push(short_session(id).to_owned());
            }
        }
        Ok(Scope::Sessions(short))
    }

    /// What a note's injection now does, followed by anything that may surprise the user.
    pub fn injection_messages(&self, note: &Document) -> Vec<Masked> {
        let mut messages = vec![t!(
            &format!("injected-{}", note.role().name()),
            scope = self.describe_scope(&note.scope())
        )];
        if note.live_role() != note.role() {
            messages.push(t!("injected-withheld"));
        }
        if note.role() == Role::Convention
            && !note.flag(Key::Sensitive)
            && note.body().holds_credential()
        {
            messages.push(t!("injected-credential"));
        }
        messages
    }

    /// Says in a few words whom a scope reaches.
    pub fn describe_scope(&self, scope: &Scope) -> Masked {
        match scope {
            Scope::All => t!("scope-all"),
            Scope::Sessions(ids) => t!("scope-sessions", count = ids.len(), ids = ids.join(", ")),
            Scope::Project(dir) => self.short_path(Path::new(dir)),
        }
    }
}
