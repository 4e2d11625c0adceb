//! Takes purged notes out of the plans that hold their text.

use foldhash::HashSet;

use super::plans::{self, Plan, Stored, StoredChange};
use crate::error::{Error, Result};
use crate::note::{Document, Key};
use crate::store::{Lock, Store, atomic};

/// Whether a line links to one of the notes, as the lines of the injection index do.
fn mentions(line: &str, gone: &HashSet<&str>) -> bool {
    let names = line.split("[[").skip(1).filter_map(|rest| rest.split_once("]]"));
    names.into_iter().any(|(name, _)| gone.contains(name))
}

/// The result of a merge counts too: undoing its making would trash the only text that is left.
fn is_about(change: &StoredChange, gone: &HashSet<&str>) -> bool {
    let merges_one = || {
        let note = Document::parse(&change.name, change.after.as_str().into());
        note.is_ok_and(|note| note.list(Key::MergedFrom).iter().any(|name| gone.contains(&**name)))
    };
    gone.contains(&*change.name) || change.before.is_none() && merges_one()
}

/// A plan's id is its digest, so one that changes gets a new id; the other notes in it can still
/// be undone. Returns each old id, with the new one unless nothing was left or it was undecided.
pub fn forget_in_plans(
    store: &Store,
    lock: &Lock,
    gone: &HashSet<&str>,
) -> Result<Vec<(String, Option<String>)>> {
    let mut renamed = Vec::new();
    for id in plans::ids(store) {
        let Ok(Plan { created, expires, request: old, receipt, .. }) = plans::read(store, &id)
        else {
            // One that cannot be read cannot be used either, but may still hold the text.
            let bytes = std::fs::read(plans::path(store, &id, "json")).unwrap_or_default();
            if String::from_utf8_lossy(&bytes).split('"').any(|word| gone.contains(word)) {
                plans::remove(store, &id);
            }
            continue;
        };
        let mut request = old.clone();
        request.changes.retain(|change| !is_about(change, gone));
        request.reads.retain(|(name, _)| !gone.contains(&**name));
        request.reveal.take_if(|name| gone.contains(&**name));
        for change in request.changes.iter_mut().filter(|change| change.machine) {
            for text in change.before.iter_mut().chain([&mut change.after]) {
                *text = text.split_inclusive('\n').filter(|line| !mentions(line, gone)).collect();
            }
        }
        if request == old {
            continue;
        }
        request.remarks.clear();
        let has_use = request.folders.is_some() || request.changes.iter().any(|it| !it.machine);
        let mut new_id = None;
        if let Some(receipt) = receipt.filter(|_| has_use) {
            let bytes = serde_json::to_vec_pretty(&Stored { created, expires, request })
                .map_err(|cause| Error::damaged(&plans::dir(store), cause))?;
            let new = new_id.insert(plans::id_and_digest(&bytes).0);
            // The receipt comes first, so that the plan never looks undecided.
            plans::decide(store, lock, new, receipt)?;
            atomic::write(&plans::path(store, new, "json"), &bytes)?;
        }
        plans::remove(store, &id);
        renamed.push((id, new_id));
    }
    Ok(renamed)
}
