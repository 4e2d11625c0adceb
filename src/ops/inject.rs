//! Which notes reach which agent, and the index that describes references.

use std::path::{Path, PathBuf};

use super::{Catalog, Entry, Flag, Notebook, Origin};
use crate::error::Result;
use crate::history::plans::FileChange;
use crate::note::mounts::{self, INDEX_TITLE};
use crate::note::{Document, Key, Role, Scope, short_session};
use crate::payload::{self, Payload, Sources};
use crate::secret::{Masked, Raw, scrub};
use crate::store::atomic;
use crate::store::project::{self, Place};
use crate::{error, t};

/// The agent that a payload is for.
#[derive(Clone, Default, PartialEq)]
pub struct Audience {
    /// Its session and, for a sub-agent, its parent's.
    pub sessions: Vec<String>,
    pub dir: Option<PathBuf>,
}

impl Audience {
    /// Tells whether a scope reaches it. Placing a directory asks the file system, once.
    pub(super) fn test(&self) -> impl Fn(&Scope) -> bool {
        let place = self.dir.as_deref().map(Place::of);
        move |scope| match scope {
            Scope::All => true,
            Scope::Sessions(ids) => self
                .sessions
                .iter()
                .any(|session| ids.iter().any(|id| id == short_session(session))),
            Scope::Project(dir) => place.as_ref().is_some_and(|place| place.is_in(Path::new(dir))),
        }
    }
}

impl From<Origin> for Audience {
    fn from(origin: Origin) -> Self {
        Self { sessions: Vec::from_iter(origin.session), dir: Some(origin.dir) }
    }
}

/// A superseded reference keeps its line, so that its wording is there if it comes back.
fn is_mounted(note: &Document) -> bool {
    note.role() == Role::Reference && !note.flag(Key::Deleted)
}

impl Notebook {
    pub fn payload(&self, audience: &Audience) -> Result<Payload> {
        self.payload_from(&self.catalog()?, audience)
    }

    /// The payload as it goes to an agent, which unlike a preview is counted.
    pub fn deliver_payload(&self, audience: &Audience) -> Result<Payload> {
        self.payload(audience).inspect(|payload| self.count_payload(audience, payload))
    }

    /// The agent of this session, in the directory that DSH says it works in, or else in `dir`.
    pub fn audience_of(&self, session: &str, dir: &Path) -> Result<Audience> {
        let sessions = self.dsh.sessions()?;
        let known =
            sessions.iter().find(|known| short_session(&known.id) == short_session(session));
        Ok(Audience {
            sessions: vec![session.to_owned()],
            dir: Some(known.map_or(dir, |known| Path::new(&known.cwd)).to_owned()),
        })
    }

    /// The catalog only says which files to read; every word comes from the files themselves.
    pub fn payload_from(&self, catalog: &Catalog, audience: &Audience) -> Result<Payload> {
        self.compose(catalog, &self.read_newest_first(catalog, Entry::reaches_agents), audience)
    }

    pub(super) fn read_newest_first(
        &self,
        catalog: &Catalog,
        wanted: impl Fn(&Entry) -> bool,
    ) -> Vec<Document> {
        let mut entries: Vec<&Entry> =
            catalog.entries().iter().filter(|entry| wanted(entry)).collect();
        entries.sort_by_key(|entry| (-entry.updated, entry.name()));
        self.read_each(&entries, |_, note| Some(note))
    }

    fn compose(
        &self,
        catalog: &Catalog,
        injected: &[Document],
        audience: &Audience,
    ) -> Result<Payload> {
        let reaches = audience.test();
        let notes: Vec<&Document> = (injected.iter())
            .filter(|note| note.live_role() != Role::Off && reaches(&note.scope()))
            .collect();
        let figures = if notes.is_empty() { Default::default() } else { self.figures(catalog) };
        let index = if notes.is_empty() { None } else { self.find_index(Some(catalog))? };
        let mounts = index.as_ref().map(mounts::mounts).unwrap_or_default();
        let mut orphans: Vec<_> = mounts.iter().collect();
        orphans.retain(|mount| {
            matches!(self.store.read(mount.id), Ok(None)) && catalog.with_id(mount.id).is_none()
        });
        // A sub-agent shares its parent's notes, but not its work.
        let session = audience.sessions.first();
        let (dispatches, held) =
            session.map(|id| self.dispatch_lines(catalog, id)).unwrap_or_default();
        let payload = payload::build(&Sources {
            notes: &notes,
            mounts: &mounts,
            orphans: &orphans,
            budget: self.store.settings().unwrap_or_default().inject_budget(),
            assets: scrub(self.root().join("assets").display()),
            figures: &figures,
            dispatches: &dispatches,
        });
        Ok(Payload { held, ..payload })
    }

    /// What whoever has just saved these notes must hear about the budget. Costs nothing unless one
    /// is injected and there is a budget, and never fails, since they are saved by now.
    pub fn budget_warnings<'a>(
        &self,
        saved: impl IntoIterator<Item = &'a Document>,
    ) -> Vec<Masked> {
        let injected = saved.into_iter().filter(|note| note.live_role() != Role::Off);
        let scopes: Vec<Scope> = injected.map(Document::scope).collect();
        let budget = || self.store.settings().unwrap_or_default().inject_budget();
        let catalog = (!scopes.is_empty() && budget().is_some()).then(|| self.catalog().ok());
        catalog.flatten().map(|catalog| self.overflow(&catalog, &scopes)).unwrap_or_default()
    }

    /// What the budget does to the payloads that notes of these scopes are in. There is one for each
    /// project and session that any injected note names, and one for all other agents.
    pub fn overflow(&self, catalog: &Catalog, scopes: &[Scope]) -> Vec<Masked> {
        if self.store.settings().unwrap_or_default().inject_budget().is_none() {
            return Vec::new();
        }
        let injected = self.read_newest_first(catalog, Entry::reaches_agents);
        let mut audiences = vec![(Audience::default(), None)];
        for note in &injected {
            let (scope, made_in) = (note.scope(), PathBuf::from(&*note.get(Key::Cwd)));
            let (sessions, dir) = match &scope {
                Scope::All => continue,
                Scope::Project(dir) => (Vec::new(), Some(dir.into())),
                Scope::Sessions(ids) => {
                    (ids.clone(), Some(made_in).filter(|dir| dir.is_absolute()))
                }
            };
            let alone = |id: &String| Audience { sessions: vec![id.clone()], dir: dir.clone() };
            let mut named: Vec<_> = (sessions.iter())
                .map(|id| (alone(id), Some(Scope::Sessions(vec![id.clone()]))))
                .collect();
            if named.is_empty() {
                named.push((Audience { sessions, dir }, Some(scope)));
            }
            named.retain(|new| !audiences.contains(new));
            audiences.extend(named);
        }
        let (mut said, mut warnings) = (Vec::new(), Vec::new());
        for (audience, whose) in
            audiences.iter().filter(|(audience, _)| scopes.iter().any(audience.test()))
        {
            let payload = self.compose(catalog, &injected, audience).unwrap_or_default();
            for warning in payload.overflow() {
                if !said.contains(&warning) {
                    warnings.push(whose.as_ref().map_or(warning.clone(), |whose| {
                        t!("payload-for", scope = self.describe_scope(whose), warning = warning)
                    }));
                    said.push(warning);
                }
            }
        }
        warnings
    }

    pub(super) fn refuse_in_store(&self, path: &Path) -> Result<()> {
        if self.is_in_store(path) {
            return Err(error!(OutInStore, path = path.display()));
        }
        Ok(())
    }

    /// Writes the payload to a file in one step, unless the file has it already.
    pub fn write_payload(&self, payload: &Payload, path: &Path) -> Result<()> {
        self.refuse_in_store(path)?;
        if path.is_file() && std::fs::read(path).is_ok_and(|old| old == payload.text.as_bytes()) {
            return Ok(());
        }
        atomic::write(path, payload.text.as_bytes())
    }

    /// The note that `settings.json` names, or else a live one with the index's title.
    pub(super) fn find_index(&self, catalog: Option<&Catalog>) -> Result<Option<Document>> {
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

    /// Prepares the change to the `index` that gives `after` a line exactly if it is a reference.
    /// Returns the old wording.
    pub(super) fn stage_mount(
        &self,
        index: &mut Option<FileChange>,
        before: &Document,
        after: &Document,
        when: Option<&Raw>,
    ) -> Result<Option<Raw>> {
        if !is_mounted(before) && !is_mounted(after) {
            return Ok(None);
        }
        let old = self.mount_text(before);
        // The plugin passes the line on as it is, so the title that stands in is the masked one.
        let title = |note: &Document| Raw::from(&*note.quotable_title());
        let worded = when
            .or(old.as_ref().filter(|old| **old != title(before)))
            .filter(|when| !when.is_blank());
        let line = is_mounted(after).then(|| worded.cloned().unwrap_or_else(|| title(after)));
        if index.is_none() {
            *index = self.find_index(None)?.map(|found| FileChange {
                before: Some(found.clone()),
                after: found,
                machine: true,
            });
        }
        if index.is_none() && line.is_some() {
            let mut new = self.blank();
            mounts::make_index(&mut new)?;
            *index = Some(FileChange { before: None, after: new, machine: true });
        }
        if let Some(index) = index {
            mounts::set_mount(&mut index.after, after.name(), line.as_ref().map(Raw::borrowed))?;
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
        if let (Scope::Sessions(ids), true) = (note.scope(), note.role() != Role::Off) {
            let known = self.dsh.sessions().unwrap_or_default();
            let is_known = |id: &&String| known.iter().any(|it| short_session(&it.id) == *id);
            let unknown = ids.iter().filter(|id| !known.is_empty() && !is_known(id));
            messages.extend(unknown.map(|id| t!("injected-no-session", session = id)));
        }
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
