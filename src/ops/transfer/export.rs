//! Export, with secrets masked unless the user asks for them.

use std::path::{Path, PathBuf};

use super::compare::targets;
use crate::error::{At, Result};
use crate::exchange::masked::{self, masked};
use crate::exchange::write::{Bundle, Format};
use crate::exchange::{Row, Watcher, each};
use crate::note::merge::json::keep_used_folders;
use crate::note::{Document, Key, time};
use crate::ops::{By, Catalog, Flag, Notebook, Request, now};
use crate::secret::{Mask, Masked, scrub};
use crate::store::project;
use crate::{error, history, outbound, t};

/// Above this the plugin warns too: editors choke on such a file.
const LARGE_FILE: u64 = 20 << 20;

#[derive(Clone)]
pub struct Export {
    /// File names, in order. `None` is the whole store.
    pub notes: Option<Vec<String>>,
    pub format: Format,
    pub path: PathBuf,
    pub secrets: bool,
    /// Earlier versions too, in the plugin's format.
    pub history: bool,
    /// A file that is there already may be replaced.
    pub replace: bool,
}

outbound! {
    #[derive(Default)]
    pub struct ExportReport {
        pub path: Masked,
        pub format: Masked,
        pub notes: usize,
        pub files: usize,
        /// How many secrets were masked, and in how many notes and files.
        pub masked: usize,
        pub masked_in: usize,
        /// How many notes were written with their secrets.
        pub revealed: usize,
        pub skipped: Vec<Row>,
        pub warnings: Vec<Row>,
    }
}

impl Notebook {
    /// Where an export goes. The plugin's directory gets a dated name inside `path`, as does a file
    /// if `path` is a directory.
    fn export_path(&self, export: &Export) -> Result<PathBuf> {
        let given = project::canonical(&self.expand(&export.path));
        self.refuse_in_store(&given)?;
        let is_dir = given.is_dir() || export.path.to_string_lossy().ends_with('/');
        let taken = || Err(error!(ExportExists, path = given.display()));
        match export.format {
            Format::Folder
                if given.is_file() || given.read_dir().is_ok_and(|mut it| it.next().is_some()) =>
            {
                Err(error!(ExportNotEmpty, path = given.display()))
            }
            Format::Folder => Ok(given),
            Format::Plugin if given.is_file() => Err(error!(NoDirectory, path = given.display())),
            format if is_dir || format == Format::Plugin => {
                let seconds = (0..).map(|later| time::local(now() + later * 1000, "%Y%m%d-%H%M%S"));
                let mut paths = seconds.map(|stamp| given.join(format.dated_name(&stamp)));
                Ok(paths.find(|path| !path.exists()).unwrap_or_default())
            }
            _ if given.exists() && !export.replace => taken(),
            _ => crate::store::atomic::check_replaceable(&given).map(|()| given.clone()),
        }
    }

    /// Every note that holds a search's words: what is only near in spelling or meaning is left out.
    pub fn names_found(&self, catalog: &Catalog, request: Request<'_>) -> Result<Vec<String>> {
        let found =
            self.search(catalog, Request { limit: 0, near: false, by: By::Text, ..request })?;
        Ok(found.hits.iter().map(|hit| hit.entry.name().to_owned()).collect())
    }

    pub fn export(&self, export: &Export, watcher: Watcher<'_>) -> Result<ExportReport> {
        if export.secrets {
            self.require_user()?;
        }
        let (path, catalog, format) = (self.export_path(export)?, self.catalog()?, export.format);
        let mut report = ExportReport {
            path: scrub(path.display()),
            format: Masked::literal(format.name()),
            ..ExportReport::default()
        };
        let mut names = export.notes.clone().unwrap_or_else(|| everything(&catalog, format));
        let mut seen = foldhash::HashSet::default();
        names.retain(|name| seen.insert(name.clone()));
        let read = each(&names, (watcher, "transfer-reading"), |name| {
            let note = self.read(name)?;
            Ok::<_, error::Error>((masked(&note)?, note))
        });
        let (mut notes, mut extras) = (Vec::with_capacity(names.len()), Vec::new());
        for (name, read) in names.iter().zip(read) {
            let skip = |failure: error::Error| {
                report.skipped.push(Row::file(format!("{name}.md"), failure.message()))
            };
            let Ok((hidden, note)) = read.map_err(skip) else { continue };
            if export.history && format == Format::Plugin {
                extras.extend(self.exported_history(&note, export.secrets)?);
            }
            notes.push(match hidden {
                Some(hidden) if !export.secrets => {
                    report.masked += masked::count(&note, &hidden);
                    report.masked_in += 1;
                    hidden
                }
                Some(_) => {
                    report.revealed += 1;
                    self.allow_reveal(&note).map(|()| note)?
                }
                None => note,
            });
        }
        if notes.is_empty() {
            return Err(error!(NothingToExport));
        }
        let scrubbed =
            |entry: &_| serde_json::to_value(Mask { id: "", sensitive: false }.json(entry));
        let mut folders = self.store.folder_entries()?;
        if !export.secrets {
            folders = folders.iter().flat_map(scrubbed).collect();
        }
        if export.notes.is_some() {
            let (all, used) =
                (std::mem::take(&mut folders), notes.iter().map(|it| it.get(Key::Folder).into()));
            keep_used_folders(&mut folders, &all, used.collect());
        } else {
            let counts = self.root().join("telemetry.json");
            extras.extend(
                std::fs::read(&counts)
                    .at_optional(&counts)?
                    .map(|it| ("telemetry.json".into(), it)),
            );
        }
        let linking = Vec::from_iter(notes.iter().filter(|_| !format.is_exact()));
        let links = targets(&catalog, &linking);
        report.notes = notes.len();
        let bundle = Bundle {
            store: &self.store,
            notes,
            folders,
            links,
            extras,
            secrets: export.secrets,
            watcher,
        };
        let attached = bundle.write(format, &path)?;
        report.files = attached.written.len();
        report.masked += attached.masked;
        report.masked_in += attached.masked;
        report.skipped.extend(attached.unreadable.into_values());
        if format == Format::Single && path.metadata().is_ok_and(|about| about.len() > LARGE_FILE) {
            report.warnings.push(Row::file(path.display(), t!("export-large")));
        }
        Ok(report)
    }

    /// A note's snapshots, by their paths in an export. Unless `secrets`, what is secret now is
    /// hidden in them too.
    fn exported_history(&self, note: &Document, secrets: bool) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let file = |snapshot: history::Snapshot| {
            let name = snapshot.path.file_name().unwrap_or_default();
            let bytes = masked::snapshot(&snapshot.path, note, secrets)?;
            Ok((Path::new(".history").join(note.name()).join(name), bytes))
        };
        history::snapshots(&self.store, note.name()).into_iter().map(file).collect()
    }
}

/// In list order. The formats for reading leave out the trash and what programs keep.
fn everything(catalog: &Catalog, format: Format) -> Vec<String> {
    let mut entries = Vec::from_iter(catalog.entries().iter().filter(|entry| {
        !entry.is(Flag::Absent)
            && (format.is_exact() || !entry.is(Flag::Trashed) && !entry.is(Flag::System))
    }));
    entries.sort_unstable_by_key(|entry| entry.list_order());
    entries.iter().map(|entry| entry.name().to_owned()).collect()
}
