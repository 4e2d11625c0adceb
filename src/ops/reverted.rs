//! Changes of ours that the running plugin has written over with an older text.

use super::Notebook;
use crate::error::Result;
use crate::history::ours;
use crate::note::Document;
use crate::secret::Masked;
use crate::{error, t};

impl Notebook {
    /// Notes in which the plugin has put an older text back over ours.
    pub fn reverted(&self) -> Vec<Document> {
        let notes = ours::names(&self.store)
            .into_iter()
            .filter_map(|name| self.store.read(&name).ok().flatten());
        notes.filter(|note| self.is_reverted(note)).collect()
    }

    pub fn is_reverted(&self, note: &Document) -> bool {
        ours::lost_change(&self.store, note).is_some()
    }

    /// Tells a command-line user about a reverted note, and what to run.
    pub fn reverted_warning(&self, note: &Document) -> Masked {
        t!("reverted", id = note.name(), title = note.masked_title())
    }

    /// Makes our lost change again, keeping whatever the plugin added.
    pub fn reapply(&self, name: &str) -> Result<Document> {
        self.change_with(name, None, |note| {
            let (from, to) = ours::lost_change(&self.store, note)
                .ok_or_else(|| error!(NothingToReapply, note = name))?;
            note.replay(&from, &to);
            Ok(())
        })
        .map(|changed| changed.note)
    }

    /// Lets the plugin's version stand. Ours stays in the history.
    pub fn accept_reverted(&self, name: &str) {
        ours::forget(&self.store, name);
    }
}
