//! `import`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Out, show, watched};
use crate::error::Result;
use crate::ops::transfer::{Cause, ImportOptions, Source, SourceKind};
use crate::ops::{Notebook, Origin};
use crate::secret::Masked;
use crate::{error, t};

#[derive(clap::Args)]
pub struct Import {
    /// A folder or a file. Without it, the other note plugins' files in the DSH home
    path: Option<PathBuf>,
    /// What it is, where that is not recognised; `rules` searches a project, by default this one
    #[arg(long, value_name = "KIND", value_parser = kinds())]
    from: Option<SourceKind>,
    /// Put everything under this folder
    #[arg(long, value_name = "FOLDER")]
    into: Option<String>,
    /// Replace the notes that differ; never a secret with its mask
    #[arg(long)]
    overwrite: bool,
    /// Turn injection off in every imported note
    #[arg(long)]
    no_inject: bool,
    /// Only show the preview
    #[arg(long)]
    dry_run: bool,
    /// Take the latest import back
    #[arg(long, conflicts_with_all = ["path", "from", "into", "overwrite", "no_inject", "dry_run"])]
    undo: bool,
}

fn kinds() -> impl TypedValueParser<Value = SourceKind> {
    let named = |name: String| SourceKind::ALL.into_iter().find(|kind| kind.name() == name);
    let names = PossibleValuesParser::new(SourceKind::ALL.map(SourceKind::name));
    names.map(move |name| named(name).unwrap_or(SourceKind::Markdown))
}

fn source(import: &Import, notes: &Notebook) -> Result<Source> {
    let project = Origin::here()?.project();
    match (&import.path, import.from) {
        (Some(path), kind) => notes.source_at(path, kind),
        (None, Some(SourceKind::Rules)) => notes.source_at(&project, import.from),
        (None, kind) => {
            let wanted = kind.unwrap_or(SourceKind::OtherPlugins);
            let found = notes.found_sources(&project).into_iter().find(|it| it.kind == wanted);
            found.ok_or_else(|| error!(NothingToImport))
        }
    }
}

pub fn run(import: Import, notes: &Notebook, out: &Out) -> Result<()> {
    if import.undo {
        return super::undo(Cause::Import, notes, out);
    }
    let source = source(&import, notes)?;
    let Import { overwrite, no_inject, into, dry_run, .. } = import;
    let options = ImportOptions { overwrite, no_inject, into };
    let preview = watched(|watcher| notes.preview_import(&source, &options, watcher))?;
    let (summary, skipped) = (preview.report.summary(), preview.report.skipped.len());
    let report = &preview.report;
    if report.new.is_empty() && report.same.is_empty() && report.different.is_empty() {
        out.say(&Masked::join(&super::lines(&summary), "\n"));
        return Err(error!(NoNotesThere, path = report.source));
    }
    if !out.json {
        show(report, &summary, out)?;
    }
    if !overwrite && !preview.report.different.is_empty() {
        out.say(&t!("import-hint-overwrite"));
    }
    let wanted = preview.changes_something()
        && !dry_run
        && (out.yes || !out.json && out.confirm(&t!("import-ask")));
    if !wanted {
        out.say(&t!(if preview.changes_something() {
            "import-previewed"
        } else {
            "import-nothing"
        }));
        return if out.json { out.value(&preview.report) } else { Ok(()) };
    }
    let (report, _) = watched(|watcher| notes.import(preview, watcher))?;
    for row in report.skipped.iter().skip(skipped) {
        out.say(&t!(
            "import-left-out",
            title = row.title,
            why = row.detail.clone().unwrap_or_default()
        ));
    }
    out.say(&report.outcome());
    out.say(&t!("import-hint-undo", path = report.backup.clone().unwrap_or_default()));
    if out.json { out.value(&report) } else { Ok(()) }
}
