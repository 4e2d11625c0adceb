//! `list` and `search`.

use std::sync::atomic::AtomicBool;

use super::Out;
use super::args::Listing;
use crate::error::Result;
use crate::note::folders::Folders;
use crate::note::time;
use crate::ops::{Entry, Filter, Flag, Notebook};
use crate::query::Query;
use crate::secret::{Masked, scrub};
use crate::{t, text};

pub fn run(notes: &Notebook, query: Option<&str>, wanted: Listing, out: &Out) -> Result<()> {
    let query = query.map(Query::parse).transpose()?;
    let filter = Filter {
        tags: wanted.tag,
        kind: wanted.kind,
        status: wanted.status,
        folder: wanted.folder,
        injected: wanted.injected.then_some(true),
        trashed: wanted.trash,
        system: wanted.system,
        ..Filter::default()
    };
    let catalog = notes.catalog()?;
    let found = match &query {
        Some(query) => {
            notes.search(&catalog, query, &filter, wanted.limit, true, &AtomicBool::new(false))?
        }
        None => notes.list(&catalog, &filter, wanted.limit)?,
    };
    let problems = notes.problems(&catalog);
    // The process ends next, and freeing a hundred thousand entries one by one takes a while.
    std::mem::forget(catalog);
    if out.json {
        return out
            .value(&crate::ops::Listing { problems, ..notes.listing(&found, query.as_ref())? });
    }
    let folders = if wanted.format.is_some() {
        notes.folders().unwrap_or_default()
    } else {
        Folders::default()
    };
    let plain = wanted.format.is_none() && !wanted.null;
    let read = query
        .as_ref()
        .filter(|_| plain)
        .map(|query| notes.listing(&found, Some(query)))
        .transpose()?;
    let mut excerpts = read.iter().flat_map(|listing| &listing.notes).peekable();
    for hit in &found.hits {
        let entry = &hit.entry;
        let mut line = match &wanted.format {
            Some(format) => formatted(format, entry, &folders, notes),
            None if out.is_terminal() => {
                scrub(format!("{:14}  {:8}  {}", entry.name(), entry.kind(), described(entry)))
            }
            None => formatted("{id}\\t{title}", entry, &folders, notes),
        };
        let excerpt = excerpts
            .next_if(|note| *note.id == *entry.name())
            .and_then(|note| note.excerpt.as_ref());
        if let Some(excerpt) = excerpt.filter(|excerpt| !excerpt.marks.is_empty()) {
            line.push_literal(if out.is_terminal() { "\n    " } else { "\t" })
                .push(&excerpt.text.map(text::one_line));
        }
        out.text(line.push_literal(if wanted.null { "\0" } else { "\n" }))?;
    }
    if found.count > found.hits.len() {
        out.say(&t!("cli-more", shown = found.hits.len(), count = found.count));
    } else if found.count == 0 && out.is_terminal() {
        out.say(&t!("cli-nothing"));
    }
    problems.iter().for_each(|problem| out.say(problem));
    Ok(())
}

/// The title with the marks that the app gives it, and the tags.
fn described(entry: &Entry) -> String {
    let marks = [
        (Flag::Pinned, " ★"),
        (Flag::Convention, " ◆"),
        (Flag::Reference, " ◇"),
        (Flag::Sensitive, " ⊘"),
    ];
    let marks: String =
        marks.iter().filter(|(flag, _)| entry.is(*flag)).map(|(_, mark)| *mark).collect();
    let tags: String = entry.tags().map(|tag| format!(" #{tag}")).collect();
    text::one_line(&format!("{}{marks}{tags}", entry.title()))
}

/// Fills the format in one pass, so that braces in a title stay text.
fn formatted(format: &str, entry: &Entry, folders: &Folders, notes: &Notebook) -> Masked {
    let field = |name: &str| {
        Some(match name {
            "id" => return Some(text::harmless(entry.name())),
            "path" => return Some(notes.path(entry.name()).display().to_string()),
            "title" => entry.title().to_owned(),
            "kind" => entry.kind().to_owned(),
            "status" => entry.status().to_owned(),
            "tags" => entry.tag_lines().replace('\n', ","),
            "folder" => folders
                .place_of(entry.folder())
                .map(|place| folders.path(place))
                .unwrap_or_default(),
            "updated" => time::format(entry.updated),
            _ => return None,
        })
        .map(|value| text::one_line(&value))
    };
    let format = format.replace("\\t", "\t").replace("\\n", "\n");
    let mut parts = format.split('{');
    let mut line = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let filled = part.split_once('}').and_then(|(name, rest)| Some(field(name)? + rest));
        line += &filled.unwrap_or_else(|| format!("{{{part}"));
    }
    scrub(line)
}
