//! Changes to a note's text, and typing that has not reached its note yet.

use std::path::PathBuf;

use super::{Draft, Notebook};
use crate::error;
use crate::error::{Error, Result};
use crate::note::Document;
use crate::secret::Raw;
use crate::store::scratch::Scratch;

pub struct Edited {
    pub note: Document,
    /// Someone else changed the same words; both texts are in the note, between markers.
    pub conflict: bool,
}

/// Masked output that comes back as input would bury the values it stands for.
pub(super) fn refuse_placeholders(old: Raw<&str>, new: Raw<&str>) -> Result<()> {
    if new.placeholders() > old.placeholders() { Err(error!(Placeholder)) } else { Ok(()) }
}

impl Notebook {
    pub fn append(&self, name: &str, text: Raw<&str>) -> Result<Edited> {
        if text.is_blank() {
            return Err(error!(Empty));
        }
        refuse_placeholders(Raw::new(""), text)?;
        self.modify(name, |note| {
            note.append(text);
            Ok(())
        })
    }

    /// Replaces the whole body. Emptying it takes `may_clear`, since a failed pipe is empty too.
    pub fn set_body(&self, name: &str, body: Raw<&str>, may_clear: bool) -> Result<Edited> {
        self.modify(name, |note| {
            if body.is_blank() && !note.body().is_blank() && !may_clear {
                return Err(error!(ClearsBody, note = name));
            }
            refuse_placeholders(note.body(), body)?;
            note.set_body(body);
            Ok(())
        })
    }

    /// Saves a body that was edited starting from `base`, merged with what others have saved since.
    /// A note whose file has vanished meanwhile is written anew.
    pub fn save(&self, base: &Document, body: Raw<&str>) -> Result<Edited> {
        let lock = self.store.lock()?;
        let mut mine = base.clone();
        mine.set_body(body);
        let Some(current) = self.store.read(base.name())? else {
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
        let scratch = Scratch::new(base.body())?;
        let ran = scratch.edit();
        let body = scratch.read();
        if body.as_ref().is_ok_and(|body| body.borrowed() == base.body()) {
            return ran.map(|()| Edited { note: base.clone(), conflict: false });
        }
        let saved = ran.and(body).and_then(|body| self.save(base, body.borrowed()));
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
