//! Changes to a note's text, and typing that has not reached its note yet.

use std::path::PathBuf;

use super::{Change, Changed, Draft, Notebook};
use crate::error;
use crate::error::{Error, Result};
use crate::external::editor::EditedCopy;
use crate::note::{Document, Revision};
use crate::secret::{Raw, Unrestorable};

pub struct Edited {
    pub note: Document,
    /// Someone else changed the same words; both texts are in the note, between markers.
    pub conflict: bool,
}

/// A change to a note's text, made by someone who may have seen only its masked form.
pub enum BodyEdit {
    Set(Raw),
    Append(Raw),
    /// `old` must occur exactly once.
    Replace {
        old: Raw,
        new: Raw,
    },
}

/// One change to a note's fields and text together.
#[derive(Default)]
pub struct Revise {
    pub change: Change,
    pub body: Option<BodyEdit>,
    /// Refuse if the note is no longer at this revision.
    pub expect: Option<Revision>,
    /// Emptying the text must be meant, since a failed pipe is empty too.
    pub may_clear: bool,
}

/// In new text, a placeholder has no secret to stand for.
pub(super) fn refuse_placeholders(new: Raw<&str>) -> Result<()> {
    if new.placeholders() > 0 { Err(error!(Placeholder)) } else { Ok(()) }
}

/// Puts the secrets of `original`, a part of `note`, back into an edit of its masked form.
pub(super) fn restore(note: &Document, original: Raw<&str>, edited: Raw<&str>) -> Result<Raw> {
    note.mask().restore(original, edited).map_err(|failure| match failure {
        Unrestorable::Ambiguous => error!(Placeholder),
        Unrestorable::Dropped => error!(SecretDropped),
    })
}

impl Notebook {
    pub fn revise(&self, name: &str, revise: &Revise) -> Result<Changed> {
        self.change_with(name, revise.change.when.as_ref(), |note| {
            if revise.expect.is_some_and(|expected| expected != note.revision()) {
                return Err(error!(Revision, note = name, revision = note.revision()));
            }
            let had_text = !note.body().is_blank();
            revise.body.iter().try_for_each(|edit| self.edit_body(note, edit))?;
            if had_text && note.body().is_blank() && !revise.may_clear {
                return Err(error!(ClearsBody, note = name));
            }
            self.apply(&revise.change, note)
        })
    }

    fn edit_body(&self, note: &mut Document, edit: &BodyEdit) -> Result<()> {
        let body = match edit {
            BodyEdit::Append(text) if text.is_blank() => return Err(error!(Empty)),
            BodyEdit::Append(text) => {
                return refuse_placeholders(text.borrowed()).map(|()| note.append(text.borrowed()));
            }
            // A person who sends a text with no mask in it knows what it replaces.
            BodyEdit::Set(text) if text.placeholders() == 0 && !self.is_agent() => text.clone(),
            BodyEdit::Set(text) => restore(note, note.body(), text.borrowed())?,
            BodyEdit::Replace { old, new } => restore(
                note,
                note.body(),
                note.with_passage(old.borrowed(), new.borrowed())?.borrowed(),
            )?,
        };
        note.set_body(body.borrowed());
        Ok(())
    }

    /// Saves a body that was edited starting from `base`, merged with what others have saved since.
    /// A note whose file has vanished meanwhile is written anew.
    /// With `mark_sensitive` the note becomes sensitive in the same write.
    pub fn save(&self, base: &Document, body: Raw<&str>, mark_sensitive: bool) -> Result<Edited> {
        let lock = self.lock()?;
        let mut mine = base.clone();
        mine.set_body(body);
        mine.drop_secret_title();
        if mark_sensitive {
            mine.set_flag(crate::note::Key::Sensitive, true);
        }
        let Some(current) = self.store.read(base.name())? else {
            self.require_user()?;
            mine.touch(super::now());
            return self.replace(&lock, base, mine);
        };
        if current.text() == base.text() {
            return self.commit(&lock, &current, mine);
        }
        let mut merged = current.clone();
        let conflict = merged.replay(base, &mine);
        let saved = self.commit(&lock, &current, merged)?;
        Ok(Edited { conflict: conflict || saved.conflict, ..saved })
    }

    /// Runs the user's editor on the body and saves the result.
    pub fn edit_outside(&self, base: &Document) -> Result<Edited> {
        if self.is_agent() {
            self.allow_reveal(base)?;
        }
        let scratch = EditedCopy::new(base.body())?;
        let ran = scratch.edit();
        let body = scratch.read();
        if body.as_ref().is_ok_and(|body| body.borrowed() == base.body()) {
            return ran.map(|()| Edited { note: base.clone(), conflict: false });
        }
        let saved = ran.and(body).and_then(|body| self.save(base, body.borrowed(), false));
        saved
            .map_err(|cause: Error| error!(Rescued, cause = cause, path = scratch.keep().display()))
    }

    /// Returns where the draft went.
    pub fn keep_draft(&self, draft: &Draft) -> Result<PathBuf> {
        self.drafts.keep(draft)
    }

    /// Forgets the draft of a note, or of quick capture if `name` is empty.
    pub fn discard_draft(&self, name: &str) {
        self.drafts.discard(name);
    }

    /// Removes what is left of drafts that have been saved.
    pub fn tidy_drafts(&self) {
        self.drafts.tidy();
    }

    /// Takes over the drafts that earlier runs of the app left.
    pub fn adopt_drafts(&self) -> Vec<Draft> {
        self.drafts.adopt()
    }
}
