//! The actions that reach beyond one note: `dispatch`, `status` and `archive`.

use super::super::{Reply, page};
use super::{Call, outcome};
use crate::error::Result;
use crate::ops::dispatch::Order;
use crate::ops::sessions::SessionRow;
use crate::secret::{Masked, Raw, scrub};
use crate::{outbound, t};

/// Enough to choose from, and within a tool result's size.
const MOST_SESSIONS: usize = 40;

outbound! {
    struct NeedTarget { action: Masked, need_target: bool, active_sessions: Vec<SessionRow>, message: Masked }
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

pub fn status(call: &Call<'_>) -> Result<Reply> {
    if let Some(body) = call.args.text("body")
        && let Err(error) = call.notes.set_status(&call.origin.dir, Raw::new(body))
    {
        return outcome::waiting(call, None, error);
    }
    let status = call.notes.status(&call.origin.dir)?.map(|status| status.labelled());
    Ok(Reply::of(&page::row(&Status { action: scrub(call.action), status })))
}
