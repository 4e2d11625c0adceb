//! New notes, and changes to what a note's header says.

use super::{Notebook, Origin};
use crate::error;
use crate::error::Result;
use crate::note::{Document, Key, Role, Scope};
use crate::secret::Raw;

/// What is `None` or empty stays as it is.
#[derive(Clone, Default)]
pub struct Change {
    pub title: Option<Raw>,
    pub kind: Option<String>,
    pub status: Option<String>,
    /// An id, a name or a path; empty means unfiled.
    pub folder: Option<String>,
    pub tag: Vec<String>,
    pub untag: Vec<String>,
    pub sensitive: Option<bool>,
    pub hidden: Option<bool>,
    pub trashed: Option<bool>,
    pub role: Option<Role>,
    pub scope: Option<Scope>,
    /// When an agent should read a reference.
    pub when: Option<Raw>,
    /// Makes a copy a note of its own, by setting its `id` to its file name.
    pub own_id: bool,
}

pub struct Changed {
    pub note: Document,
    /// `None` if nothing changed.
    pub undo: Option<Undo>,
}

/// Takes back one change, whatever else has happened to the note since.
pub struct Undo {
    before: Document,
    after: Document,
    when: Option<Raw>,
}

impl Undo {
    /// Undoing the making of a note puts it in the trash.
    pub(super) fn of_creation(note: &Document) -> Self {
        let mut before = note.header_only();
        before.set_flag(Key::Deleted, true);
        Self { before, after: note.header_only(), when: None }
    }
}

impl Notebook {
    /// A new note. Without a `body` it starts from its kind's template.
    pub fn add(&self, body: Option<Raw>, change: &Change, origin: &Origin) -> Result<Changed> {
        let fill = |note: &mut Document| {
            origin.stamp(note)?;
            if let Some(body) = &body {
                super::body::refuse_placeholders(Raw::new(""), body.borrowed())?;
                note.append(body.borrowed());
            }
            let title = change.title.clone().unwrap_or_default();
            note.set_title(title.borrowed())?;
            note.set_flag(
                Key::Sensitive,
                title.holds_credential() || note.body().holds_credential(),
            );
            self.apply(change, note)?;
            if body.is_none() {
                note.set_body(self.template(&note.kind())?.borrowed());
            }
            Ok(())
        };
        // A refused note must not even create the store.
        fill(&mut Document::new("n", 0))?;
        let note = self.create(&self.store.lock()?, fill)?;
        Ok(Changed { undo: Some(Undo::of_creation(&note)), note })
    }

    pub fn change(&self, name: &str, change: &Change) -> Result<Changed> {
        self.change_with(name, change.when.as_ref(), |note| self.apply(change, note))
    }

    pub fn undo(&self, undo: &Undo) -> Result<Document> {
        let replay = |note: &mut Document| {
            note.replay_header(&undo.after, &undo.before);
            Ok(())
        };
        self.change_with(undo.after.name(), undo.when.as_ref(), replay).map(|changed| changed.note)
    }

    /// Changes a note and keeps its line in the injection index in step.
    pub(super) fn change_with(
        &self,
        name: &str,
        when: Option<&Raw>,
        change: impl FnOnce(&mut Document) -> Result<()>,
    ) -> Result<Changed> {
        let lock = self.store.lock()?;
        let before = self.read(name)?;
        let mut after = before.clone();
        change(&mut after)?;
        // The index goes first, since it can refuse. A line without a reference behind it is inert.
        let old_when = self.sync_mount(&lock, &before, &after, when)?;
        let undo = (after.text() != before.text() || when.is_some() && old_when.as_ref() != when)
            .then(|| Undo {
                before: before.header_only(),
                after: after.header_only(),
                when: old_when,
            });
        Ok(Changed { note: self.commit(&lock, &before, after)?.note, undo })
    }

    pub(super) fn apply(&self, change: &Change, note: &mut Document) -> Result<()> {
        if let Some(title) = &change.title {
            super::body::refuse_placeholders(note.title().borrowed(), title.borrowed())?;
            note.set_title(title.borrowed())?;
        }
        if let Some(kind) = &change.kind {
            note.set_kind(kind, &chrono::Local::now().date_naive().to_string())?;
        }
        if let Some(status) = &change.status {
            note.set_status(status)?;
        }
        if let Some(folder) = &change.folder {
            note.set(Key::Folder, &self.folder_id(folder)?)?;
        }
        if !change.tag.is_empty() || !change.untag.is_empty() {
            let mut tags = note.tags();
            tags.retain(|tag| !change.untag.contains(tag));
            tags.extend(change.tag.iter().map(|tag| tag.trim().trim_start_matches('#').to_owned()));
            note.set_tags(&tags)?;
        }
        for (key, wanted) in [
            (Key::Sensitive, change.sensitive),
            (Key::Hidden, change.hidden),
            (Key::Deleted, change.trashed),
        ] {
            if let Some(on) = wanted {
                note.set_flag(key, on);
            }
        }
        if change.own_id {
            note.set(Key::Id, &note.name().to_owned())?;
        }
        if let Some(scope) = &change.scope {
            note.set_scope(scope)?;
        }
        if let Some(role) = change.role {
            if role != Role::Off && self.is_copy(note)? {
                return Err(error!(CopyInjected, note = note.name()));
            }
            note.set_role(role)?;
        }
        Ok(())
    }

    /// Whether another file has the better claim to this note's `id`.
    pub fn is_copy(&self, note: &Document) -> Result<bool> {
        Ok(note.other_id().is_some()
            && self.catalog()?.named(note.name()).is_some_and(|entry| entry.is(super::Flag::Copy)))
    }
}
