//! The actions that reach beyond one note: `dispatch`, `status` and `archive`.

use serde::Deserialize;

use super::super::args::wrong;
use super::super::{Reply, page};
use super::{Call, outcome};
use crate::error::Result;
use crate::ops::dispatch::Order;
use crate::ops::organise::{Archived, Group};
use crate::ops::sessions::SessionRow;
use crate::secret::{Masked, Raw, scrub};
use crate::{outbound, t};

/// Enough to choose from, and within a tool result's size.
const MOST_SESSIONS: usize = 40;

outbound! {
    struct NeedTarget { action: Masked, need_target: bool, active_sessions: Vec<SessionRow>, message: Masked }
    struct Merged { action: Masked, #[serde(flatten)] archived: Archived }
    struct Status { action: Masked, status: Option<Masked> }
}

/// It always waits for the user's yes, so there is no result for one that was sent.
pub fn dispatch(call: &Call<'_>) -> Result<Reply> {
    let note = call.notes.resolve_live(call.id())?;
    let Some(target) =
        call.args.filled("targetSessionId").or(call.args.filled("targetSessionName"))
    else {
        let mut active_sessions = call.notes.sessions()?;
        active_sessions.truncate(MOST_SESSIONS);
        let message = t!("agent-need-target");
        return Ok(Reply::of(&page::row(&NeedTarget {
            action: scrub(call.action),
            need_target: true,
            active_sessions,
            message,
        })));
    };
    let order = Order {
        session: Some(target.to_owned()).filter(|target| target != "new"),
        instruction: call.args.text("instruction").unwrap_or_default().to_owned(),
        ..Order::default()
    };
    let outgoing = call.notes.draft_dispatch(&note, &order, &call.origin.project())?;
    match call.notes.dispatch(&outgoing) {
        Ok(task) => Ok(Reply::of(&task)),
        Err(error) => outcome::waiting(call, Some(&note), error),
    }
}

pub fn archive(call: &Call<'_>) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase", deny_unknown_fields)]
    struct Wanted {
        member_ids: Vec<String>,
        title: Option<String>,
    }
    let group = |wanted: Wanted| {
        let title = wanted.title.map(Raw::from).filter(|title| !title.is_blank());
        Ok(Group { members: call.notes.live_names(&wanted.member_ids)?, title })
    };
    let wanted = Option::<Vec<Wanted>>::deserialize(call.args.value("groups"));
    let groups = match wanted.map_err(|_| wrong(t!("agent-bad-groups")))? {
        Some(wanted) => wanted.into_iter().map(group).collect::<Result<_>>()?,
        None => call.notes.default_archive_groups(&call.notes.catalog()?),
    };
    match call.notes.archive(&groups) {
        Ok(archived) => Ok(Reply::of(&page::row(&Merged { action: scrub(call.action), archived }))),
        Err(error) => outcome::waiting(call, None, error),
    }
}

pub fn status(call: &Call<'_>) -> Result<Reply> {
    // Some models fill every parameter with an empty value, and only mean to read.
    let clears = call.args.is_on("confirmClearBody").then_some("");
    if let Some(body) = call.args.filled("body").or(clears)
        && let Err(error) = call.notes.set_status(&call.origin.dir, Raw::new(body))
    {
        return outcome::waiting(call, None, error);
    }
    let status = call.notes.status(&call.origin.dir)?.map(|status| status.labelled());
    Ok(Reply::of(&page::row(&Status { action: scrub(call.action), status })))
}
