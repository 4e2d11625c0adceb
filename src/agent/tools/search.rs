//! `note_search`, which also answers `note_manage`'s `list`.

use super::args::{Args, Type, listed, unlisted, wrong};
use super::{Reply, Tool, page, with_catalog};
use crate::error::Result;
use crate::note::{COLORS, STATUSES};
use crate::ops::{Notebook, Origin, Request};
use crate::query::{Condition, Facet, Filter, Query};
use crate::secret::{Masked, WrittenJson};
use crate::{outbound, t};

pub const KINDS: &[&str] = &["note", "decision", "todo", "link", "quote", "log", "sys"];
const DEFAULT_NOTES: usize = 50;
const DEFAULT_PASSAGES: usize = 10;
/// No more notes than this fit on a page, so no more are read.
pub const MOST_NOTES: usize = 100;

pub const TOOL: Tool = Tool {
    name: "note_search",
    description: "Search the user's notes: decisions, conventions, todos, logs. Without a query, lists the newest. Read one in full with note_get.",
    read_only: true,
    parameters: &[
        listed("query", Type::Text, "Words that must all occur, as substrings in any language"),
        listed("tag", Type::Text, ""),
        listed("topic", Type::Text, "Older notes only"),
        listed("kind", Type::Word(KINDS), ""),
        listed("status", Type::Word(&STATUSES), ""),
        listed("color", Type::Word(COLORS.split_at(1).1), ""),
        listed("folder", Type::Text, "Name or id; empty for unfiled"),
        listed("sensitive", Type::Flag, "Only, or no, sensitive notes"),
        listed("inject", Type::Flag, "Only, or no, injected notes"),
        listed("passages", Type::Flag, "Give the best sections, cited, in place of notes"),
        listed("limit", Type::Count, "Default 50 notes or 10 passages"),
        listed("offset", Type::Count, "The last page's nextOffset"),
        unlisted("includeLogs", Type::Any),
    ],
    required: &[],
    run,
};

outbound! {
    pub struct Notes {
        count: usize,
        notes: Vec<WrittenJson>,
        #[serde(skip_serializing_if = "Option::is_none")]
        next_offset: Option<usize>,
        /// Why hits by meaning may be missing.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        problems: Vec<Masked>,
    }

    struct Passages {
        count: usize,
        passages: Vec<WrittenJson>,
        #[serde(skip_serializing_if = "Option::is_none")]
        next_offset: Option<usize>,
    }
}

fn run(notes: &Notebook, _: &Origin, args: &Args<'_>) -> Result<Reply> {
    let query = Query::parse(args.text("query").unwrap_or_default())?;
    let filter = Filter {
        topic: args.filled("topic").map(str::to_owned),
        sensitive: args.flag("sensitive"),
        injected: args.flag("inject"),
        ..filter(notes, args)?
    };
    // A model takes every hit as a fact, so near misses are left out.
    let request = Request::new(&query, &filter);
    if args.is_on("passages") {
        Ok(Reply::of(&passages(notes, request, args)?))
    } else {
        Ok(Reply::of(&list(notes, request, args, DEFAULT_NOTES)?))
    }
}

/// The conditions that `list` has too.
pub fn filter(notes: &Notebook, args: &Args<'_>) -> Result<Filter> {
    let folder = args.folder(notes)?;
    let color = args.filled("color").map(crate::note::color_tag);
    // A note need meet only one condition on tags, which is not what these two together ask for.
    if color.is_some() && args.filled("tag").is_some() {
        return Err(wrong(t!("agent-color-or-tag")));
    }
    let conditions = [
        (Facet::Tag, args.filled("tag").or(color.as_deref())),
        (Facet::Kind, args.filled("kind")),
        (Facet::Status, args.filled("status")),
        (Facet::Folder, folder.as_deref()),
    ];
    let given = |(facet, value): (Facet, Option<&str>)| Some(Condition::new(facet, value?));
    Ok(Filter::of(conditions.into_iter().filter_map(given)))
}

fn limit(args: &Args<'_>, default: usize) -> usize {
    Some(args.count("limit")).filter(|&limit| limit > 0).unwrap_or(default)
}

pub fn list(
    notes: &Notebook,
    request: Request<'_>,
    args: &Args<'_>,
    default: usize,
) -> Result<Notes> {
    let offset = args.count("offset");
    let limit = offset.saturating_add(limit(args, default).min(MOST_NOTES));
    let mut found =
        with_catalog(notes, |catalog| notes.search(catalog, Request { limit, ..request }))?;
    found.hits.drain(..offset.min(found.hits.len()));
    let listing = notes.listing(&found, Some(request.query).filter(|query| !query.is_empty()))?;
    let rows = page::rows(&listing.notes, page::LIST_BYTES);
    // A bare listing says nothing about which notes are of use.
    if !request.query.is_empty() {
        notes.count_found(listing.notes[..rows.len()].iter().map(|note| &*note.id));
    }
    let next_offset = page::next(offset, rows.len(), listing.count);
    Ok(Notes { count: listing.count, notes: rows, next_offset, problems: listing.problems })
}

fn passages(notes: &Notebook, request: Request<'_>, args: &Args<'_>) -> Result<Passages> {
    if request.query.is_empty() {
        return Err(wrong(t!("agent-missing", name = "query")));
    }
    let request = Request { limit: DEFAULT_NOTES, ..request };
    let found = with_catalog(notes, |catalog| notes.passages(catalog, request, usize::MAX))?;
    let offset = args.count("offset");
    let rest = found.passages.get(offset..).unwrap_or_default();
    let rows = page::rows(&rest[..rest.len().min(limit(args, DEFAULT_PASSAGES))], page::LIST_BYTES);
    notes.count_found(rest[..rows.len()].iter().map(|passage| &*passage.id));
    let next_offset = page::next(offset, rows.len(), found.count);
    Ok(Passages { count: found.count, passages: rows, next_offset })
}
