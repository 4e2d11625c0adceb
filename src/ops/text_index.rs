//! Where a search gets its text from.

use std::sync::atomic::Ordering;

use super::{Entry, Notebook, Request};
use crate::query::{Fields, Standing};
use crate::store::parallel;

impl Notebook {
    /// How each of the notes stands to the query's words.
    pub(super) fn standings(&self, entries: &[&Entry], request: Request<'_>) -> Vec<Standing> {
        if request.query.terms().is_empty() {
            return vec![Standing::default(); entries.len()];
        }
        let open = || self.store.open().ok().flatten();
        parallel::filter_map(entries, open, |dir, entry| {
            let dir = dir.as_ref().filter(|_| !request.cancelled.load(Ordering::Relaxed));
            let note = dir.and_then(|dir| self.store.read_in(dir, entry.name()).ok().flatten());
            let body = note.map(|note| note.masked_body()).unwrap_or_default();
            Some(request.query.standing(&Fields::new(entry.title(), entry.tag_lines(), &body)))
        })
    }
}
