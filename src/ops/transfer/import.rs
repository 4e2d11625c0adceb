//! Import: a preview that writes nothing, and then exactly what it showed.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::ImportReport;
use super::apply::Work;
use super::compare::{is_index, same_header, targets};
use crate::error::Result;
use crate::exchange::links::same_text;
use crate::exchange::masked::{masked, masked_file, with_secrets_of};
use crate::exchange::source::{Kind, Source};
use crate::exchange::{Arrival, Attachment, Incoming, Row, Watcher, each, plugin, plugins, rules};
use crate::history::plans::FileChange;
use crate::note::folders::Folders;
use crate::note::mounts::{mounts, set_mount};
use crate::note::{Document, Key, Role};
use crate::ops::{Catalog, Notebook, now};
use crate::secret::{Masked, Raw, scrub};
use crate::store::backups::Cause;
use crate::{schedule, t};

#[derive(Clone, Default)]
pub struct ImportOptions {
    /// Replaces the notes and files that differ.
    pub overwrite: bool,
    /// Turns injection off in every note.
    pub no_inject: bool,
    /// A folder's path, for all that is imported.
    pub into: Option<String>,
}

pub struct Preview {
    pub report: ImportReport,
    work: Work,
    export: Option<PathBuf>,
}

impl Preview {
    pub fn changes_something(&self) -> bool {
        !self.work.is_empty()
    }
}

enum Verdict {
    New,
    Same(Row),
    Different(Box<Document>),
}

/// A note on its way in.
struct Candidate {
    arrival: Arrival,
    /// As it would be written, where that is not as it came.
    tamed: Option<Document>,
}

impl Candidate {
    fn of(arrival: Arrival, options: &ImportOptions) -> Result<Self> {
        let mut note = arrival.note.header_only();
        schedule::disarm(&mut note)?;
        if options.no_inject {
            note.set_role(Role::Off)?;
        }
        let changed = note.text() != arrival.note.header_only().text();
        let tamed = changed.then(|| {
            note.set_body(arrival.note.body());
            note
        });
        Ok(Self { arrival, tamed })
    }

    fn note(&self) -> &Document {
        self.tamed.as_ref().unwrap_or(&self.arrival.note)
    }

    /// Whether `current` is this note as it came or was imported, or what it is the masked form of.
    fn is(&self, current: &Document, same_body: impl Fn(&Document, &Document) -> bool) -> bool {
        let is = |current: &Document| {
            let fits = |note| same_header(current, note, self.arrival.undated);
            current.text() == self.arrival.note.text()
                || same_body(current, self.note())
                    && (fits(&self.arrival.note) || fits(self.note()))
        };
        is(current) || masked(current).is_ok_and(|masked| masked.as_ref().is_some_and(is))
    }
}

impl Notebook {
    /// The other plugins' notes in the DSH home, and the rule files of `project`, if there are any.
    pub fn found_sources(&self, project: &Path) -> Vec<Source> {
        let home = self.dsh.root();
        let found = [
            (home, Kind::OtherPlugins, plugins::files_in(home)),
            (project, Kind::Rules, rules::files_in(project, 0)),
        ];
        let found = found.into_iter().filter(|(.., files)| !files.is_empty());
        found.map(|(path, kind, _)| Source { path: path.to_owned(), kind }).collect()
    }

    /// What a path that the user typed holds, unless they said what `kind` it is.
    pub fn source_at(&self, path: &Path, kind: Option<Kind>) -> Result<Source> {
        Source::at(&self.expand(path), kind)
    }

    pub fn preview_import(
        &self,
        source: &Source,
        options: &ImportOptions,
        watcher: Watcher<'_>,
    ) -> Result<Preview> {
        let catalog = self.catalog()?;
        let mut incoming = source.read(&self.store, &catalog, watcher)?;
        let before = self.store.folder_entries()?;
        let (mut folders, brought) = self.file_arrivals(&mut incoming, &before, options)?;
        let Incoming { notes, files, skipped, warnings, export, .. } = incoming;
        let mut report = ImportReport {
            source: self.short_path(&source.path),
            format: Masked::literal(source.kind.name()),
            skipped,
            warnings,
            ..ImportReport::default()
        };
        let candidates = notes.into_iter().map(|arrival| Candidate::of(arrival, options));
        let mut candidates = candidates.collect::<Result<Vec<_>>>()?;
        let index = self.find_index(Some(&catalog))?;
        // A second index would be ignored, so its lines go to ours instead.
        let lines = mount_lines(&candidates);
        for other in candidates.extract_if(.., |it| {
            let ours = index.as_ref().map(|index| index.name() == it.note().name());
            is_index(it.note()) && (ours == Some(false) || options.no_inject)
        }) {
            report.skipped.push(Row::note(other.note()).because(t!("import-skip-index")));
        }
        let verdicts = self.verdicts(&candidates, &catalog, watcher);
        let mut work = Work::default();
        for (candidate, verdict) in candidates.into_iter().zip(verdicts) {
            work.notes.extend(self.decide_import(candidate, verdict, options, &mut report)?);
        }
        self.mount_arrivals(index, &lines, &mut work.notes, &mut report);
        for file in files {
            match self.wants_file(&file, options) {
                Ok(wanted) => work.files.extend(wanted.then_some(file)),
                Err(reason) => {
                    report.skipped.push(Row::file(format!("assets/{}", file.name), reason))
                }
            }
        }
        let used = work.notes.iter().map(|it| it.after.get(Key::Folder).into_owned()).collect();
        let staged = folders.split_off(brought);
        crate::note::merge::json::keep_used_folders(&mut folders, &staged, used);
        folders[before.len()..].sort_by_key(|entry| entry["order"].as_i64());
        (report.folders, report.files) = (folders.len() - before.len(), work.files.len());
        work.folders = [before, folders];
        Ok(Preview { report, work, export })
    }

    /// Gives each note the id of its folder here. Returns the store's folders with the new ones,
    /// and how many of them are needed whether or not a note goes into them.
    fn file_arrivals(
        &self,
        incoming: &mut Incoming,
        ours: &[Value],
        options: &ImportOptions,
    ) -> Result<(Vec<Value>, usize)> {
        let (theirs, known, mut entries) =
            (Folders::new(&incoming.folders), Folders::new(ours), ours.to_vec());
        let by_path: HashMap<String, &str> =
            known.all().iter().zip(0..).map(|(it, at)| (known.path(at), &*it.id)).collect();
        let mut ids = HashMap::<&str, &str>::default();
        for (folder, at) in theirs.all().iter().zip(0..) {
            let twin =
                by_path.get(&theirs.path(at)).filter(|_| known.place_of(&folder.id).is_none());
            ids.insert(&folder.id, twin.copied().unwrap_or(&folder.id));
        }
        let first = ours
            .iter()
            .filter_map(|it| it["order"].as_i64())
            .max()
            .map_or(0, |it| it.saturating_add(1));
        for mut entry in incoming.folders.iter().filter(|_| options.into.is_none()).cloned() {
            let here = |key: &str| ids.get(entry[key].as_str()?).copied();
            if here("id").is_some_and(|id| known.place_of(id).is_none()) {
                here("parent").into_iter().for_each(|parent| entry["parent"] = parent.into());
                entry["order"] = first.saturating_add(entry["order"].as_i64().unwrap_or(0)).into();
                entries.push(entry);
            }
        }
        let into = options.into.iter().flat_map(|path| path.split('/')).map(String::from);
        let path = |arrival: &Arrival| {
            let place = theirs.place_of(&arrival.note.get(Key::Folder));
            let filed = place.map(|at| theirs.path(at)).unwrap_or_default();
            let names = || filed.split('/').map(String::from).collect();
            let own = arrival.path.clone().or_else(|| options.into.is_some().then(names))?;
            Some(into.clone().chain(own).collect::<Vec<_>>())
        };
        let paths: Vec<_> = incoming.notes.iter().map(path).collect();
        let brought = entries.len();
        let staged =
            self.stage_folders(&mut entries, &Vec::from_iter(paths.iter().flatten().cloned()))?;
        let mut staged = staged.into_iter();
        for (Arrival { note, .. }, path) in incoming.notes.iter_mut().zip(paths) {
            let twin = || ids.get(&*note.get(Key::Folder)).map(|id| id.to_string());
            if let Some(id) = if path.is_some() { staged.next() } else { twin() } {
                note.set(Key::Folder, &id)?;
            }
        }
        Ok((entries, brought))
    }

    fn verdicts(
        &self,
        candidates: &[Candidate],
        catalog: &Catalog,
        watcher: Watcher<'_>,
    ) -> Vec<Result<Verdict>> {
        let mut verdicts = each(candidates, (watcher, "transfer-comparing"), |candidate| {
            Ok(match self.store.read(candidate.note().name())? {
                None => Verdict::New,
                Some(current) if candidate.is(&current, |a, b| a.body() == b.body()) => {
                    Verdict::Same(Row::note(&current))
                }
                Some(current) => Verdict::Different(Box::new(current)),
            })
        });
        // Markdown files link by file name, where the store may link to the same notes by id.
        let differing = candidates.iter().zip(&verdicts).filter_map(|pair| match pair {
            (candidate, Ok(Verdict::Different(current))) => Some([candidate.note(), current]),
            _ => None,
        });
        let links = targets(catalog, &differing.flatten().collect::<Vec<_>>());
        for (candidate, verdict) in candidates.iter().zip(&mut verdicts) {
            if let Ok(Verdict::Different(current)) = verdict
                && candidate.arrival.undated
                && candidate.is(current, |a, b| same_text(a, b, &links))
            {
                *verdict = Ok(Verdict::Same(Row::note(current)));
            }
        }
        verdicts
    }

    /// Enters a note in the report, and returns the write that it needs.
    fn decide_import(
        &self,
        candidate: Candidate,
        verdict: Result<Verdict>,
        options: &ImportOptions,
        report: &mut ImportReport,
    ) -> Result<Option<FileChange>> {
        let row = Row::note(candidate.note());
        let paused = [Key::Schedule, Key::Dispatches]
            .map(|key| candidate.note().get(key) != candidate.arrival.note.get(key));
        let flagged = candidate.arrival.undated && candidate.note().flag(Key::Sensitive);
        let note = candidate.tamed.unwrap_or(candidate.arrival.note);
        let change = match verdict {
            Ok(Verdict::New) => {
                report.new.push(row);
                FileChange::of(None, note)
            }
            Ok(Verdict::Different(current)) => {
                // What the store's note hides, the incoming title may show.
                let row = Row::note(&current);
                match options.overwrite.then(|| with_secrets_of(&current, &note)).transpose()? {
                    Some(Some(whole)) if whole.text() == current.text() => {
                        report.same.push(row);
                        return Ok(None);
                    }
                    Some(Some(whole)) => {
                        report.replaced += 1;
                        report.different.push(row.because(t!("import-is-replaced")));
                        FileChange::of(Some(*current), whole)
                    }
                    refused => {
                        let why = if refused.is_some() {
                            "import-keeps-secret"
                        } else {
                            "import-is-kept"
                        };
                        report.different.push(row.because(t!(why)));
                        return Ok(None);
                    }
                }
            }
            Ok(Verdict::Same(row)) => {
                report.same.push(row);
                return Ok(None);
            }
            Err(failure) => {
                report.skipped.push(row.because(failure.message()));
                return Ok(None);
            }
        };
        let (before, after) = (change.before.as_ref(), &change.after);
        report.agents.extend(self.effect_on_agents(before, Some(after)));
        let remarks = [
            (paused.contains(&true), "import-paused"),
            (flagged, "import-sensitive"),
            (before.is_none() && after.text().placeholders() > 0, "import-masked"),
        ];
        let remarks = remarks.into_iter().filter(|(applies, _)| *applies);
        report.warnings.extend(remarks.map(|(_, key)| Row::note(after).because(t!(key))));
        Ok(Some(change))
    }

    /// Gives incoming references their lines in our index, unless that is being replaced too.
    fn mount_arrivals(
        &self,
        index: Option<Document>,
        lines: &HashMap<String, Raw>,
        changes: &mut Vec<FileChange>,
        report: &mut ImportReport,
    ) {
        let mounted = |note: &&Document| note.role() == Role::Reference && !note.flag(Key::Deleted);
        let references: Vec<&Document> =
            changes.iter().map(|it| &it.after).filter(mounted).collect();
        if references.is_empty() || changes.iter().any(|change| is_index(&change.after)) {
            return;
        }
        let mut after = index.clone().unwrap_or_else(|| self.blank());
        let made =
            if index.is_none() { crate::note::mounts::make_index(&mut after) } else { Ok(()) };
        let present: HashSet<String> = mounts(&after).iter().map(|it| it.id.to_owned()).collect();
        for note in references.into_iter().filter(|note| !present.contains(note.name())) {
            let title = note.quotable_title();
            let when = lines.get(note.name()).map_or(Raw::new(&*title), Raw::borrowed);
            if let Err(failure) =
                made.clone().and_then(|()| set_mount(&mut after, note.name(), Some(when)))
            {
                report.warnings.push(Row::note(note).because(failure.message()));
            }
        }
        changes.extend(Some(FileChange::of(index, after)).filter(FileChange::changes_something));
    }

    /// Whether a file is to be written, or else why it is not although it differs.
    fn wants_file(&self, file: &Attachment, options: &ImportOptions) -> Result<bool, Masked> {
        let (path, new) =
            (self.store.asset_path(&file.name), file.stored().map_err(|it| it.message())?);
        if !path.metadata().is_ok_and(|about| about.len() > 0) {
            return Ok(true);
        }
        let old = crate::exchange::read_file(&path).map_err(|it| it.message())?;
        let hidden = masked_file(&file.name, &old);
        let wrapped = || {
            self.store
                .read_asset(&file.name)
                .is_ok_and(|it| crate::store::assets::stored_form(&file.name, it) == new)
        };
        if old == new || hidden.as_ref().is_some_and(|it| it.as_bytes() == new) || wrapped() {
            Ok(false)
        } else if !options.overwrite {
            Err(t!("import-skip-other-file"))
        } else if hidden.is_some() && masked_file(&file.name, &new).is_none() {
            Err(t!("import-keeps-secret"))
        } else {
            Ok(true)
        }
    }

    /// Writes what the preview showed. Returns the report and the backup that undoes it.
    pub fn import(
        &self,
        preview: Preview,
        watcher: Watcher<'_>,
    ) -> Result<(ImportReport, Option<PathBuf>)> {
        self.require_user()?;
        let Preview { mut report, work, export } = preview;
        let done = self.carry(work, Cause::Import, watcher)?;
        let overtaken =
            |row: &mut Row| row.id.as_ref().is_some_and(|id| done.overtaken.contains(&**id));
        let replaced: Vec<Row> = report.different.extract_if(.., overtaken).collect();
        report.replaced -= replaced.len();
        let left = report.new.extract_if(.., overtaken).chain(replaced);
        report.skipped.extend(left.map(|row| row.because(t!("transfer-changed-since"))));
        if let Some(export) = export.filter(|_| done.backup.is_some()) {
            let names = report.new.iter().filter_map(|row| row.id.as_deref());
            let history = plugin::copy_history(&export, &self.store, names);
            let counts = plugin::telemetry(&export).and_then(|theirs| {
                self.store.change_telemetry(now(), |ours| {
                    (!theirs.is_empty())
                        .then(|| plugin::merge_telemetry(ours.object_mut(), &theirs))
                })
            });
            for (name, outcome) in [(".history", history), ("telemetry.json", counts)] {
                report.skipped.extend(outcome.err().map(|it| Row::file(name, it.message())));
            }
        }
        (report.applied, report.backup) =
            (true, done.backup.as_ref().map(|it| scrub(it.display())));
        Ok((report, done.backup))
    }
}

/// When to read each reference, as the indexes among the incoming notes say.
fn mount_lines(candidates: &[Candidate]) -> HashMap<String, Raw> {
    let indexes = candidates.iter().map(Candidate::note).filter(|note| is_index(note));
    indexes.flat_map(mounts).map(|mount| (mount.id.to_owned(), mount.when())).collect()
}
