//! What the model is told about a write.

use super::super::{Reply, page, waiting_plan};
use super::{Call, fields};
use crate::error::{Error, Result};
use crate::note::{Document, Key, Role};
use crate::ops::Changed;
use crate::schedule::Records;
use crate::secret::{Masked, scrub};
use crate::{outbound, t};

const NAMED_SOURCES: usize = 20;

outbound! {
    struct Waiting {
        action: Masked,
        waiting: bool,
        plan: Masked,
        /// A new note has none yet.
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Masked>,
        message: Masked,
    }

    /// The plugin's fields for all of its writing actions.
    struct Saved {
        action: Masked,
        id: Masked,
        revision: Masked,
        topic: Masked,
        kind: Masked,
        status: Masked,
        folder: Masked,
        folder_name: Masked,
        dispatch_closed: usize,
        inject_forced_off: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        topic_merged: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        sensitive_suggested: Option<bool>,
        message: Masked,
    }
}

/// `before` is `None` for a new note.
pub fn of(call: &Call<'_>, before: Option<&Document>, written: Result<Changed>) -> Result<Reply> {
    match written {
        Ok(changed) => Ok(Reply::of(&page::row(&saved(call, before, &changed)))),
        Err(error) => waiting(call, before, error),
    }
}

/// Tells the model that its request waits for the user. Any other error is passed on.
pub fn waiting(call: &Call<'_>, before: Option<&Document>, error: Error) -> Result<Reply> {
    let plan = waiting_plan(error)?;
    Ok(Reply::of(&Waiting {
        action: scrub(call.action),
        waiting: true,
        id: before.map(|note| scrub(note.name())),
        message: t!("agent-waiting", plan = plan),
        plan,
    }))
}

fn saved(call: &Call<'_>, before: Option<&Document>, changed: &Changed) -> Saved {
    let note = &changed.note;
    let (notes, view) = (call.notes, call.notes.show(&note.header_only()).note);
    let was_injected = before.is_some_and(|before| before.role() != Role::Off);
    let inject_forced_off =
        note.kind() == "log" && call.args.flag("inject").unwrap_or(was_injected);
    let sensitive_suggested = before.is_none()
        && !call.args.is_on("sensitive")
        && (note.flag(Key::Sensitive) || note.body().holds_credential());

    let mut messages = vec![match call.action {
        "delete" => t!("agent-trashed"),
        _ => t!("agent-saved"),
    }];
    messages.extend(changed.conflict.then(|| t!("agent-conflict")));
    messages.extend(inject_forced_off.then(|| t!("agent-log-not-injected")));
    if sensitive_suggested && note.flag(Key::Sensitive) {
        messages.push(t!("marked-sensitive"));
    }
    if let Some(before) = before.filter(|before| before.title() != note.title()) {
        let sources = notes.left_behind(before);
        let ids = Masked::join(&sources[..sources.len().min(NAMED_SOURCES)], ", ");
        messages.extend(
            (!ids.is_empty()).then(|| t!("agent-links-dead", count = sources.len(), ids = ids)),
        );
    }
    if note.live_role() != Role::Off {
        messages.extend(notes.injection_messages(note));
        messages.extend(notes.budget_warnings([note]));
    }
    let open = |note: &Document| {
        Records::of(note).unwrap_or_default().iter().filter(|record| record.is_open()).count()
    };
    // The note is saved, so damaged folders must not make that look like a failure.
    let folder =
        notes.folder_rows().unwrap_or_default().into_iter().find(|row| row.id == view.folder);
    Saved {
        action: scrub(call.action),
        id: view.id,
        revision: scrub(note.revision()),
        topic: view.topic,
        kind: view.kind,
        status: view.status,
        folder: view.folder,
        folder_name: folder.map(|row| row.name).unwrap_or_default(),
        dispatch_closed: before.map_or(0, open).saturating_sub(open(note)),
        inject_forced_off,
        topic_merged: fields::topic(call).map(|_| true),
        sensitive_suggested: sensitive_suggested.then_some(true),
        message: Masked::join(&messages, "\n"),
    }
}
