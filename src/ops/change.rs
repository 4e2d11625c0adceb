//! New notes, and changes to what a note's header says.

use super::{Edited, Notebook, Origin};
use crate::error;
use crate::error::Result;
use crate::history::plans::FileChange;
use crate::note::tags::bare;
use crate::note::{Document, Key, Role, Scope};
use crate::secret::{Masked, Raw};
use crate::store::parallel;

/// What is `None` or empty stays as it is.
#[derive(Clone, Default)]
pub struct Change {
    pub title: Option<Raw>,
    pub kind: Option<String>,
    pub status: Option<String>,
    /// An id, a name or a path; empty means unfiled.
    pub folder: Option<String>,
    /// Replaces the tags, before `tag` and `untag` are applied. An old note's topic stays.
    pub tags: Option<Vec<String>>,
    pub tag: Vec<String>,
    pub untag: Vec<String>,
    /// One of [`crate::note::COLORS`].
    pub color: Option<String>,
    pub pinned: Option<bool>,
    pub log_date: Option<String>,
    pub workspace: Option<String>,
    pub sensitive: Option<bool>,
    pub hidden: Option<bool>,
    pub trashed: Option<bool>,
    pub role: Option<Role>,
    pub scope: Option<Scope>,
    /// When an agent should read a reference.
    pub when: Option<Raw>,
    /// `Some(None)` takes the schedule away.
    pub schedule: Option<Option<crate::schedule::Declaration>>,
    /// Makes a copy a note of its own, by setting its `id` to its file name.
    pub own_id: bool,
}

pub struct Changed {
    pub note: Document,
    /// `None` if nothing changed.
    pub undo: Option<Undo>,
    /// Someone without the lock changed the same words at the same moment.
    pub conflict: bool,
}

/// Takes back one change, whatever else has happened to the note since.
pub struct Undo {
    before: Document,
    after: Document,
    when: Option<Raw>,
}

impl Undo {
    /// The note that it is for.
    pub fn name(&self) -> &str {
        self.after.name()
    }

    /// For a change to the body too. Other undos hold only headers.
    pub(super) fn of_edit(before: Document, after: Document) -> Self {
        Self { before, after, when: None }
    }

    /// Undoing the making of a note puts it in the trash.
    pub(super) fn of_creation(note: &Document) -> Self {
        let mut before = note.header_only();
        before.set_flag(Key::Deleted, true);
        Self { before, after: note.header_only(), when: None }
    }
}

/// A tag that comes back masked stands for the one that it was made from.
fn replaced_tags(note: &Document, wanted: &[String]) -> Result<Vec<String>> {
    let mut old = foldhash::HashMap::<String, Vec<String>>::default();
    for tag in note.tags() {
        old.entry(note.mask().value(&tag).to_string()).or_default().push(tag);
    }
    let real = |tag: &str| {
        if let Some(known) = old.get(tag) {
            return Ok(known.clone());
        }
        super::body::refuse_placeholders(Raw::new(tag))?;
        Ok(vec![bare(tag).to_owned()])
    };
    let mut tags = wanted.iter().map(|tag| real(tag)).collect::<Result<Vec<_>>>()?.concat();
    tags.extend(note.topic().map(String::from));
    Ok(tags)
}

impl Notebook {
    /// A new note. Without a `body` it starts from its kind's template.
    pub fn add(&self, body: Option<Raw>, change: &Change, origin: &Origin) -> Result<Changed> {
        let fill = |note: &mut Document| {
            origin.stamp(note)?;
            if let Some(body) = &body {
                super::body::refuse_placeholders(body.borrowed())?;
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
        let lock = self.lock()?;
        let filed =
            |note: &mut Document| fill(note).and_then(|()| self.file_log(&lock, note, origin));
        let note = self.create(&lock, change.when.as_ref(), filed)?;
        Ok(Changed { undo: Some(Undo::of_creation(&note)), note, conflict: false })
    }

    pub fn change(&self, name: &str, change: &Change) -> Result<Changed> {
        self.change_with(name, change.when.as_ref(), |note| self.apply(change, note))
    }

    pub fn undo(&self, undo: &Undo) -> Result<Document> {
        let replay = |note: &mut Document| {
            note.replay(&undo.after, &undo.before);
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
        let lock = self.lock()?;
        let before = self.read(name)?;
        let mut after = before.clone();
        change(&mut after)?;
        let mut index = None;
        let old_when = self.stage_mount(&mut index, &before, &after, when)?;
        let undo = (after.text() != before.text() || when.is_some() && old_when.as_ref() != when)
            .then(|| Undo {
                before: before.header_only(),
                after: after.header_only(),
                when: old_when,
            });
        let Edited { note, conflict } =
            self.write(&lock, index, FileChange::of(Some(before), after))?;
        Ok(Changed { note, undo, conflict })
    }

    pub(super) fn modify_many(
        &self,
        names: &[String],
        when: Option<&Raw>,
        change: impl Fn(&mut Document) -> Result<()>,
    ) -> Result<Masked> {
        let lock = self.lock()?;
        self.write_as_plan(&lock, self.stage_many(names, when, change)?)
    }

    /// What `change` makes of each note, after the change to the injection index that goes with it.
    pub(super) fn stage_many(
        &self,
        names: &[String],
        when: Option<&Raw>,
        change: impl Fn(&mut Document) -> Result<()>,
    ) -> Result<Vec<FileChange>> {
        let mut seen = foldhash::HashSet::default();
        let names: Vec<&String> = names.iter().filter(|name| seen.insert(*name)).collect();
        let (mut index, mut changes) = (None, Vec::new());
        for before in parallel::filter_map(&names, || (), |(), name| Some(self.read(name))) {
            let before = before?;
            let mut after = before.clone();
            change(&mut after)?;
            self.stage_mount(&mut index, &before, &after, when)?;
            changes.push(FileChange::of(Some(before), after));
        }
        // The index itself may be one of the notes, and a plan changes each file once.
        let own = |index: &mut FileChange| {
            let own = changes.iter_mut().find(|it| it.after.name() == index.after.name());
            own.zip(index.before.as_ref())
                .map(|(own, was)| own.after.replay(was, &index.after))
                .is_some()
        };
        index.take_if(own);
        Ok(index.into_iter().chain(changes).collect())
    }

    pub(super) fn apply(&self, change: &Change, note: &mut Document) -> Result<()> {
        if let Some(title) = &change.title {
            let restored = (title.placeholders() > 0)
                .then(|| super::body::restore(note, note.title().borrowed(), title.borrowed()));
            // A title is shown everywhere, so a credential in one is masked without asking.
            if title.holds_credential() {
                note.set_flag(Key::Sensitive, true);
            }
            note.set_title(restored.transpose()?.as_ref().unwrap_or(title).borrowed())?;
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
        if change.tags.is_some() || !change.tag.is_empty() || !change.untag.is_empty() {
            let mut tags = match &change.tags {
                Some(wanted) => replaced_tags(note, wanted)?,
                None => note.tags(),
            };
            let untag =
                |tag: &str| change.untag.iter().any(|gone| gone == tag || bare(gone) == tag);
            tags.retain(|tag| !untag(tag) && !untag(&note.mask().value(tag)));
            tags.extend(change.tag.iter().map(|tag| bare(tag).to_owned()));
            note.set_tags(&tags)?;
        }
        change.color.iter().try_for_each(|color| note.set_color(color))?;
        change.pinned.iter().try_for_each(|&pinned| note.set_pinned(pinned))?;
        change.log_date.iter().try_for_each(|date| note.set_log_date(date))?;
        change.workspace.iter().try_for_each(|name| note.set(Key::Workspace, name))?;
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
            let name = note.name().to_owned();
            note.set(Key::Id, &name)?;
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
        change.schedule.iter().try_for_each(|wanted| self.apply_schedule(note, wanted.as_ref()))
    }

    /// Whether another file has the better claim to this note's `id`.
    pub fn is_copy(&self, note: &Document) -> Result<bool> {
        Ok(note.other_id().is_some()
            && self.catalog()?.named(note.name()).is_some_and(|entry| entry.is(super::Flag::Copy)))
    }
}
