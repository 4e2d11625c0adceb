//! From the plugin's parameters to a change of a note's header.

use super::super::args::wrong;
use super::Call;
use crate::error::Result;
use crate::note::{Document, Key, Role, Scope};
use crate::ops::Change;
use crate::schedule::Declaration;
use crate::secret::Raw;
use crate::t;

/// What creating a note and editing one both take.
pub const NAMES: &[&str] = &[
    "title",
    "kind",
    "status",
    "pinned",
    "color",
    "tags",
    "topic",
    "folder",
    "sensitive",
    "hidden",
    "inject",
    "injectRole",
    "injectTo",
    "when",
    "logDate",
    "recall",
    "contractType",
    "schedule",
];

/// `note` is `None` for a new one.
pub fn change(call: &Call<'_>, note: Option<&Document>) -> Result<Change> {
    let args = call.args;
    let role = role(call, note);
    if args.filled("when").is_some() && role.or(note.map(Document::role)) != Some(Role::Reference) {
        return Err(wrong(t!("agent-when-needs-reference")));
    }
    let owned = |name| args.filled(name).map(str::to_owned);
    Ok(Change {
        title: args.filled("title").map(Raw::from),
        // A system note may be sent back with the kind that it has, though none can be given it.
        kind: owned("kind").filter(|kind| note.is_none_or(|note| note.kind() != *kind)),
        status: owned("status"),
        pinned: args.flag("pinned"),
        color: owned("color"),
        tags: args.texts("tags"),
        tag: Vec::from_iter(topic(call).map(str::to_owned)),
        // The plugin ignores it in an update, so an empty one is not taken to mean "unfile".
        folder: args.folder(call.notes)?.filter(|folder| !folder.is_empty()),
        sensitive: args.flag("sensitive"),
        hidden: args.flag("hidden"),
        role,
        scope: args.texts("injectTo").map(|targets| scope(call, note, &targets)).transpose()?,
        when: args.filled("when").map(Raw::from),
        log_date: owned("logDate"),
        schedule: schedule(call, note)?,
        ..Change::default()
    })
}

/// An empty one asks to clear the key, which is no change unless the note has it.
fn schedule(call: &Call<'_>, note: Option<&Document>) -> Result<Option<Option<Declaration>>> {
    let args = call.args;
    let has_one = note.is_some_and(|note| !note.get(Key::Schedule).is_empty());
    if args.meant().any(|name| name == "schedule") {
        Ok(Some(Some(Declaration::submitted(args.value("schedule"))?)))
    } else if args.has("schedule") && has_one {
        Ok(Some(None))
    } else if args.text("contractType").is_some_and(|wanted| wanted.is_empty() == has_one) {
        Err(wrong(t!("agent-contract-alone")))
    } else {
        Ok(None)
    }
}

/// The topic that is to become a tag. The plugin's two placeholders mean none.
pub fn topic<'a>(call: &Call<'a>) -> Option<&'a str> {
    call.args.filled("topic").filter(|topic| !["未分类", "分类中"].contains(topic))
}

/// A log is never injected. As in the plugin, asking for that is overruled and not refused.
fn role(call: &Call<'_>, note: Option<&Document>) -> Option<Role> {
    let now = note.map_or(Role::Off, Document::role);
    let is_log = match call.args.filled("kind") {
        Some(kind) => kind == "log",
        None => note.is_some_and(|note| note.kind() == "log"),
    };
    let named = [Role::Convention, Role::Reference]
        .into_iter()
        .find(|role| call.args.text("injectRole") == Some(role.name()));
    match call.args.flag("inject") {
        _ if is_log => None,
        Some(false) => Some(Role::Off),
        Some(true) if now == Role::Off => named.or(Some(Role::Convention)),
        _ => named.filter(|_| now != Role::Off),
    }
}

fn scope(call: &Call<'_>, note: Option<&Document>, targets: &[String]) -> Result<Scope> {
    match targets {
        [] => Ok(Scope::All),
        [word] if word == "global" => Ok(Scope::All),
        // Sending back what `note_get` gave must not move a note to the caller's project.
        [word] if word == "project" => match note.map(Document::scope) {
            Some(scope @ Scope::Project(_)) => Ok(scope),
            _ => call.notes.project_scope(&call.origin.project()),
        },
        ids => call.notes.session_scope(ids),
    }
}
