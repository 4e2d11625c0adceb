//! The payload and the notes as MCP resources. They are masked, and never cut.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use rmcp::model::{
    ListResourcesResult, ReadResourceResult, Resource, ResourceContents, ResourceTemplate,
};

use crate::error::Result;
use crate::ops::{Audience, Notebook, Origin, Request};
use crate::query::{Filter, Query};
use crate::secret::scrub;
use crate::{error, t, text};

const PAYLOAD: &str = "dsh-notes://payload";
const NOTES: &str = "dsh-notes://notes/";
const MARKDOWN: &str = "text/markdown";
const PAGE: usize = 100;
const TITLE_CELLS: usize = 120;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

pub fn template() -> ResourceTemplate {
    ResourceTemplate::new(format!("{NOTES}{{id}}"), "note")
        .with_description("The text of one note")
        .with_mime_type(MARKDOWN)
}

/// The payload, and then the notes in list order. A cursor is the number of notes before its page.
pub fn list(notes: &Notebook, cursor: Option<&str>) -> Result<ListResourcesResult> {
    let offset: usize = cursor
        .map_or(Ok(0), str::parse)
        .map_err(|_| error!(BadArgument, cause = t!("agent-bad-cursor")))?;
    let (query, filter, limit) =
        (Query::parse("")?, Filter::default(), offset.saturating_add(PAGE));
    let found =
        notes.search(&notes.catalog()?, Request { limit, ..Request::new(&query, &filter) })?;
    let payload = (offset == 0).then(|| {
        Resource::new(PAYLOAD, "payload")
            .with_description("The conventions and references that the user has injected")
    });
    let page = found.hits.iter().skip(offset).map(|hit| {
        let id = scrub(hit.entry.name());
        Resource::new(format!("{NOTES}{}", utf8_percent_encode(&id, ESCAPED)), &*id)
            .with_title(text::clip(&scrub(hit.entry.title()), TITLE_CELLS))
    });
    let resources = payload.into_iter().chain(page).map(|one| one.with_mime_type(MARKDOWN));
    Ok(ListResourcesResult {
        next_cursor: (limit < found.count).then(|| limit.to_string()),
        ..ListResourcesResult::with_all_items(resources.collect())
    })
}

pub fn read(notes: &Notebook, origin: &Origin, uri: &str) -> Result<ReadResourceResult> {
    let text = match uri.strip_prefix(NOTES) {
        Some(id) => {
            let note = notes.resolve_live(&percent_decode_str(id).decode_utf8_lossy())?;
            notes.count_read(note.name());
            note.masked_body()
        }
        None if uri == PAYLOAD => {
            let sessions = Vec::from_iter(origin.session.clone());
            notes.deliver_payload(&Audience { sessions, dir: Some(origin.dir.clone()) })?.text
        }
        None => return Err(error!(NotFound, note = uri, candidates = "")),
    };
    let contents = ResourceContents::text(&*text, &*scrub(uri)).with_mime_type(MARKDOWN);
    Ok(ReadResourceResult::new(vec![contents]))
}
