//! `note_manage`: its parameters, and what each action does.

mod fields;
mod outcome;
mod work;

use std::path::PathBuf;

use super::args::{Args, Type, listed, unlisted, wrong};
use super::{Reply, Tool, page, search};
use crate::error::Result;
use crate::note::{COLORS, Document, STATUSES};
use crate::ops::{BodyEdit, Change, Notebook, Origin, Request, Revise};
use crate::query::Query;
use crate::secret::{Masked, Raw, scrub};
use crate::{error, outbound, t};

pub const TOOL: Tool = Tool {
    name: "note_manage",
    description: "Change the user's notes. create: title, body. update: fields left out are kept, lists are replaced. append: adds body at the end. replace: oldText, which must occur once, becomes newText. move: folder. delete is to the trash. dispatch: sends the note to a session as a task. status: replaces (or, without body, reads) this project's current status. archive: merges quick captures by session, or groups: [{memberIds, title?}]. A dispatch, a schedule or a change to what agents are told waits for the user's approval.",
    read_only: false,
    parameters: &[
        listed(
            "action",
            Type::Text,
            "create, update, append, replace, list, move, delete, restore, dispatch, status or archive",
        ),
        listed("id", Type::Text, ""),
        listed("title", Type::Text, ""),
        listed("body", Type::Text, "Markdown; [[id]] links to a note"),
        listed("oldText", Type::Text, ""),
        listed("newText", Type::Text, ""),
        listed("expectedRevision", Type::Text, "Refuse if the note's revision is another"),
        listed("confirmClearBody", Type::Flag, ""),
        listed("kind", Type::Word(search::KINDS), ""),
        listed("status", Type::Word(&STATUSES), ""),
        listed("pinned", Type::Flag, ""),
        listed("color", Type::Word(&COLORS), ""),
        listed("tags", Type::Texts, ""),
        listed("topic", Type::Text, "Added to tags"),
        listed("folder", Type::Text, "Name or id; empty for unfiled"),
        listed("sensitive", Type::Flag, "Mask its passwords and tokens"),
        listed("hidden", Type::Flag, ""),
        listed("inject", Type::Flag, "Put it in agents' prompts"),
        listed("injectRole", Type::Word(&["convention", "reference"]), "All of it, or a pointer"),
        listed("injectTo", Type::Texts, "Session ids, or [\"project\"]; empty for all"),
        listed("when", Type::Text, "When to read a reference"),
        listed("logDate", Type::Text, "YYYY-MM-DD"),
        listed("tag", Type::Text, "For list"),
        listed("limit", Type::Count, "For list"),
        listed("offset", Type::Count, "For list"),
        listed("targetSessionId", Type::Text, "For dispatch: an id or \"new\"; omit to list"),
        listed("instruction", Type::Text, "For dispatch"),
        listed(
            "schedule",
            Type::Object,
            "{target: session id or \"new\", at: local YYYY-MM-DDTHH:MM} or {target, every: 30m|1d|1w, anchor?: HH:MM, dow?: 0-6}; remind: true for no target; null clears",
        ),
        unlisted("sessionId", Type::Text),
        unlisted("cwd", Type::Text),
        unlisted("workspace", Type::Text),
        unlisted("recall", Type::Flag),
        unlisted("includeLogs", Type::Any),
        unlisted("contractType", Type::Word(&["dispatch-schedule"])),
        unlisted("groups", Type::Any),
        unlisted("targetSessionName", Type::Text),
    ],
    required: &["action"],
    run,
};

/// The plugin's actions that we lack.
const ABSENT: [&str; 2] = ["schedule", "debugws"];

struct Action {
    name: &'static str,
    needs: &'static [&'static str],
    /// Its other parameters, in groups.
    takes: &'static [&'static [&'static str]],
    run: fn(&Call<'_>) -> Result<Reply>,
}

const EDITS: &[&[&str]] = &[fields::NAMES, &["expectedRevision", "confirmClearBody"]];
const EXPECTS: &[&[&str]] = &[&["expectedRevision"]];

const ACTIONS: [Action; 11] = [
    Action {
        name: "create",
        needs: &["title", "body"],
        takes: &[fields::NAMES, &["sessionId", "cwd", "workspace"]],
        run: create,
    },
    Action { name: "update", needs: &["id"], takes: &[&["body"], EDITS[0], EDITS[1]], run: update },
    Action { name: "append", needs: &["id", "body"], takes: EDITS, run: append },
    Action { name: "replace", needs: &["id", "oldText", "newText"], takes: EDITS, run: replace },
    Action {
        name: "list",
        needs: &[],
        takes: &[&[
            "tag",
            "kind",
            "status",
            "color",
            "folder",
            "limit",
            "offset",
            "topic",
            "includeLogs",
        ]],
        run: list,
    },
    Action { name: "archive", needs: &[], takes: &[&["groups"]], run: work::archive },
    Action { name: "move", needs: &["id", "folder"], takes: EXPECTS, run: move_to_folder },
    Action { name: "delete", needs: &["id"], takes: EXPECTS, run: |call| trash(call, true) },
    Action { name: "restore", needs: &["id"], takes: EXPECTS, run: |call| trash(call, false) },
    Action {
        name: "dispatch",
        needs: &["id"],
        takes: &[&["targetSessionId", "targetSessionName", "instruction"]],
        run: work::dispatch,
    },
    Action {
        name: "status",
        needs: &[],
        takes: &[&["body", "confirmClearBody"]],
        run: work::status,
    },
];

struct Call<'a> {
    notes: &'a Notebook,
    origin: &'a Origin,
    action: &'static str,
    args: &'a Args<'a>,
}

fn run(notes: &Notebook, origin: &Origin, args: &Args<'_>) -> Result<Reply> {
    let name = args.text("action").unwrap_or_default();
    if ABSENT.contains(&name) {
        return Err(error!(NotAvailable, feature = name));
    }
    let action = ACTIONS.iter().find(|action| action.name == name).ok_or_else(|| {
        let choices = ACTIONS.map(|action| action.name).join(", ");
        error!(BadChoice, key = "action", value = name, choices = choices)
    })?;
    // Passing over one in silence would let the model believe that it had been saved.
    let known = [&["action"], action.needs, &action.takes.concat()].concat();
    if let Some(stray) = args.meant().find(|name| !known.contains(name)) {
        let choices = known[1..].join(", ");
        return Err(wrong(t!("agent-stray", name = stray, action = name, choices = choices)));
    }
    args.require(action.needs)?;
    (action.run)(&Call { notes, origin, action: action.name, args })
}

impl Call<'_> {
    fn id(&self) -> &str {
        self.args.text("id").unwrap_or_default()
    }

    /// Text that must not be blank.
    fn filled(&self, name: &str) -> Result<Raw> {
        self.args.filled(name).map(Raw::from).ok_or_else(|| wrong(t!("agent-blank", name = name)))
    }

    fn revise(&self, note: &Document, change: Change, body: Option<BodyEdit>) -> Result<Reply> {
        let revise = Revise {
            change,
            body,
            expect: self.args.filled("expectedRevision").map(str::parse).transpose()?,
            may_clear: self.args.is_on("confirmClearBody"),
        };
        outcome::of(self, Some(note), self.notes.revise(note.name(), &revise))
    }

    fn edit(&self, note: &Document, body: Option<BodyEdit>) -> Result<Reply> {
        self.revise(note, fields::change(self, Some(note))?, body)
    }
}

fn create(call: &Call<'_>) -> Result<Reply> {
    let change = Change {
        title: Some(call.filled("title")?),
        workspace: call.args.filled("workspace").map(str::to_owned),
        ..fields::change(call, None)?
    };
    let origin = Origin {
        dir: call.args.filled("cwd").map_or_else(|| call.origin.dir.clone(), PathBuf::from),
        session: call.args.filled("sessionId").map(str::to_owned).or(call.origin.session.clone()),
    };
    outcome::of(call, None, call.notes.add(Some(call.filled("body")?), &change, &origin))
}

fn update(call: &Call<'_>) -> Result<Reply> {
    let note = call.notes.resolve_live(call.id())?;
    // A model that has read one page of a long body may take it for the whole and save it back.
    let could_be_a_page = |body: &str| {
        let whole = note.masked_body();
        body.len() < whole.len().min(page::LIST_BYTES) && page::body(&whole, 0).len() < whole.len()
    };
    if !call.args.is_on("confirmClearBody") && call.args.filled("body").is_some_and(could_be_a_page)
    {
        return Err(wrong(t!("agent-one-page")));
    }
    call.edit(&note, call.args.raw("body").map(BodyEdit::Set))
}

fn append(call: &Call<'_>) -> Result<Reply> {
    call.edit(&call.notes.resolve_live(call.id())?, Some(BodyEdit::Append(call.filled("body")?)))
}

fn replace(call: &Call<'_>) -> Result<Reply> {
    let (old, new) = (call.filled("oldText")?, call.args.raw("newText").unwrap_or_default());
    call.edit(&call.notes.resolve_live(call.id())?, Some(BodyEdit::Replace { old, new }))
}

fn list(call: &Call<'_>) -> Result<Reply> {
    outbound! {
        struct Listed {
            action: Masked,
            #[serde(flatten)]
            page: search::Notes,
        }
    }
    let (query, filter) = (Query::parse("")?, search::filter(call.notes, call.args)?);
    let page =
        search::list(call.notes, Request::new(&query, &filter), call.args, search::MOST_NOTES)?;
    Ok(Reply::of(&Listed { action: scrub(call.action), page }))
}

fn move_to_folder(call: &Call<'_>) -> Result<Reply> {
    let change = Change { folder: call.args.folder(call.notes)?, ..Change::default() };
    call.revise(&call.notes.resolve_live(call.id())?, change, None)
}

fn trash(call: &Call<'_>, trashed: bool) -> Result<Reply> {
    let change = Change { trashed: Some(trashed), ..Change::default() };
    call.revise(&call.notes.resolve(call.id(), !trashed)?, change, None)
}
