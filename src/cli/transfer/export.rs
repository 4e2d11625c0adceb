//! `export`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Out, lines, watched};
use crate::error::{Kind, Result};
use crate::ops::transfer::{self, Format};
use crate::ops::{Notebook, Request};
use crate::query::{Condition, Facet, Filter, Query};
use crate::secret::Masked;
use crate::t;

#[derive(clap::Args)]
pub struct Export {
    /// Where to write
    path: PathBuf,
    /// The plugin's directory, a folder of Markdown for Obsidian, one Markdown file, or JSON Lines
    /// [default: single for .md, jsonl for .jsonl, else plugin]
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// Only this folder and those under it
    #[arg(long)]
    folder: Vec<String>,
    /// Only notes with this tag
    #[arg(long)]
    tag: Vec<String>,
    /// Only what this search finds
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    search: Option<String>,
    /// Only this note: an id, a unique id prefix or an exact title. May be repeated
    #[arg(long, conflicts_with_all = ["folder", "tag", "search"])]
    note: Vec<String>,
    /// Write secrets as they are
    #[arg(long)]
    secrets: bool,
    /// Earlier versions too, in the plugin's format
    #[arg(long)]
    history: bool,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let named = |name: String| Format::ALL.into_iter().find(|format| format.name() == name);
    let names = PossibleValuesParser::new(Format::ALL.map(Format::name));
    names.map(move |name| named(name).unwrap_or(Format::Plugin))
}

/// `None` is the whole store.
fn chosen(export: &Export, notes: &Notebook) -> Result<Option<Vec<String>>> {
    if !export.note.is_empty() {
        return notes.names(&export.note, false).map(Some);
    }
    let folders = export.folder.iter().map(|it| Condition::new(Facet::Folder, it));
    let tags = export.tag.iter().map(|it| Condition::new(Facet::Tag, it.trim_start_matches('#')));
    let filter = Filter::of(folders.chain(tags));
    if filter.conditions.is_empty() && export.search.is_none() {
        return Ok(None);
    }
    let query = Query::parse(export.search.as_deref().unwrap_or_default())?;
    notes.names_found(&notes.catalog()?, Request::new(&query, &filter)).map(Some)
}

pub fn run(export: Export, notes: &Notebook, out: &Out) -> Result<()> {
    let mut wanted = transfer::Export {
        notes: chosen(&export, notes)?,
        format: export.format.unwrap_or_else(|| Format::for_path(&export.path)),
        path: export.path,
        secrets: export.secrets,
        history: export.history,
        replace: out.yes,
    };
    let report = match watched(|watcher| notes.export(&wanted, watcher)) {
        Err(taken)
            if taken.kind == Kind::ExportExists
                && out.confirm(&t!("export-ask", path = wanted.path.display())) =>
        {
            wanted.replace = true;
            watched(|watcher| notes.export(&wanted, watcher))
        }
        other => other,
    }?;
    if out.json {
        return out.value(&report);
    }
    out.say(&Masked::join(&lines(&report.summary()), "\n"));
    out.line(&report.path)
}
