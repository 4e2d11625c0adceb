//! `note_get`.

use super::args::{Args, Type, listed, wrong};
use super::{Reply, Tool, page, waiting_plan, with_catalog};
use crate::error::Result;
use crate::ops::{Notebook, Origin};
use crate::secret::{Masked, MaskedJson, WrittenJson};
use crate::{outbound, t};

pub const TOOL: Tool = Tool {
    name: "note_get",
    description: "Read one note. Secrets are masked; a masked body can be edited and saved without revealing it.",
    read_only: true,
    parameters: &[
        listed("id", Type::Text, "Note id or exact title"),
        listed("reveal", Type::Flag, "Ask the user to let you see its secrets"),
        listed("offset", Type::Count, "The last page's nextOffset"),
        listed("backlinks", Type::Flag, "Also list the notes that link to it"),
        listed("backlinkOffset", Type::Count, ""),
    ],
    required: &["id"],
    run,
};

outbound! {
    struct Note {
        #[serde(flatten)]
        fields: MaskedJson,
        body: Masked,
    }

    struct Backlinks {
        backlink_count: usize,
        backlinks: Vec<WrittenJson>,
        #[serde(skip_serializing_if = "Option::is_none")]
        next_backlink_offset: Option<usize>,
    }

    struct Waiting {
        waiting: bool,
        plan: Masked,
    }

    struct Read {
        #[serde(flatten)]
        waiting: Option<Waiting>,
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<Masked>,
        note: Note,
        /// In characters, as the offsets are. Only where `body` is not all of it.
        #[serde(skip_serializing_if = "Option::is_none")]
        body_length: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        next_offset: Option<usize>,
        #[serde(flatten)]
        backlinks: Option<Backlinks>,
    }
}

fn run(notes: &Notebook, _: &Origin, args: &Args<'_>) -> Result<Reply> {
    let note = notes.resolve_live(args.text("id").unwrap_or_default())?;
    let (mut view, plan) = match args.is_on("reveal").then(|| notes.reveal(&note)) {
        Some(Ok(revealed)) => (revealed.note, None),
        Some(Err(error)) => (notes.show(&note).note, Some(waiting_plan(error)?)),
        None => (notes.show(&note).note, None),
    };
    view.reveal_hint = view.reveal_hint.map(|_| t!("agent-reveal-hint"));

    let (whole, offset) = (view.body.take().unwrap_or_default(), args.count("offset"));
    let length = whole.chars().count();
    if offset > length {
        return Err(wrong(t!("agent-offset-past-end", length = length)));
    }
    if offset == 0 {
        notes.count_read(note.name());
    }
    let body = page::body(&whole, offset);
    let next_offset = page::next(offset, body.chars().count(), length);
    let messages = [
        plan.as_ref().map(|plan| t!("agent-reveal-waiting", plan = plan)),
        next_offset.map(|next| t!("agent-more-body", offset = next)),
    ];
    let read = Read {
        waiting: plan.clone().map(|plan| Waiting { waiting: true, plan }),
        message: Some(Masked::join(messages.iter().flatten(), " ")).filter(|all| !all.is_empty()),
        body_length: (body.len() < whole.len()).then_some(length),
        note: Note { fields: page::row(&view), body },
        next_offset,
        backlinks: backlinks(notes, note.name(), args)?,
    };
    Ok(Reply { reveal: plan, ..Reply::of(&read) })
}

/// Only on request, since it looks at every note where the rest reads one file.
fn backlinks(notes: &Notebook, name: &str, args: &Args<'_>) -> Result<Option<Backlinks>> {
    let offset = args.count("backlinkOffset");
    if !args.is_on("backlinks") && offset == 0 {
        return Ok(None);
    }
    let all = with_catalog(notes, |catalog| Ok(notes.backlinks(catalog, name)))?;
    let backlinks = page::rows(all.get(offset..).unwrap_or_default(), page::BACKLINK_BYTES);
    let next_backlink_offset = page::next(offset, backlinks.len(), all.len());
    Ok(Some(Backlinks { backlink_count: all.len(), backlinks, next_backlink_offset }))
}
