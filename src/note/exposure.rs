//! What a change to a note would mean for agents, judged by comparing before and after.

use serde::{Deserialize, Serialize};

use super::mounts::{INDEX_TITLE, mounts};
use super::{Document, Key, Role};

/// Why a change is the user's to allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// It changes what is in prompts, or would be if the note came back into use.
    Prompt,
    /// It sends something to a session, or changes what a schedule or a waiting dispatch will send.
    Dispatch,
    /// It shows something that was masked.
    Masking,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::Prompt => "prompt",
            Self::Dispatch => "dispatch",
            Self::Masking => "masking",
        }
    }
}

/// Whether a change touches a note's dispatches, the text of one that is yet to be sent, or the
/// title that an open one shows in its session's payload.
fn dispatches(before: Option<&Document>, after: &Document) -> bool {
    let records = |note: &Document| match note.json(Key::Dispatches) {
        Some(serde_json::Value::Array(records)) => records,
        _ => Vec::new(),
    };
    let (old, new) = (before.map(records).unwrap_or_default(), records(after));
    // Resolving a todo closes its dispatches, so no payload shows the title after that.
    let closes = |before: &Document| before.status() != "resolved" && after.status() == "resolved";
    let retitled = before.is_some_and(|before| before.title() != after.title() && !closes(before));
    let is_open =
        |record: &&serde_json::Value| record["done"] != true && record["dispatchStatus"] != "done";
    // In the trash, its receipt would not be seen.
    let trashed = before.is_some_and(|it| !it.flag(Key::Deleted)) && after.flag(Key::Deleted);
    old != new
        || new.iter().filter(is_open).any(|record| {
            retitled || trashed || record["phase"] == "held" || record["phase"] == "due"
        })
}

/// `before` is `None` for a new note. Any change to an injected note counts, since even its date
/// decides its place in the payload.
pub fn reasons(before: Option<&Document>, after: &Document, index_id: Option<&str>) -> Vec<Reason> {
    let either = |test: &dyn Fn(&Document) -> bool| before.is_some_and(test) || test(after);
    let is_index =
        |note: &Document| index_id == Some(note.name()) || note.title().expose() == INDEX_TITLE;
    let unmasks = |before: &Document| {
        before.mask().sensitive && !after.mask().sensitive
            || before.mask().is_undone(before.text(), after.mask(), after.text())
    };
    let found = [
        (
            Reason::Prompt,
            either(&|note| note.role() != Role::Off)
                || either(&is_index) && either(&|note| !mounts(note).is_empty()),
        ),
        (
            Reason::Dispatch,
            either(&|note| !note.get(Key::Schedule).is_empty()) || dispatches(before, after),
        ),
        (Reason::Masking, before.is_some_and(unmasks)),
    ];
    found.into_iter().filter_map(|(reason, applies)| applies.then_some(reason)).collect()
}
