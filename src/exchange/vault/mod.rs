//! Reads a folder of Markdown files, such as an Obsidian vault, or a single one.

mod attach;
pub(super) mod convert;
mod relink;

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use self::convert::Converted;
use super::links::{Pointer, rewrite};
use super::{Arrival, Incoming, Row, Watcher, children, each, extension, stable_id};
use crate::error::Result;
use crate::index::{Catalog, Flag};
use crate::note::{Document, Key};
use crate::secret::Raw;
use crate::store::{Store, project};
use crate::t;

pub const EXTENSIONS: [&str; 4] = ["md", "markdown", "mdown", "mkd"];

/// A Markdown file that has become a note, though its links are still those of the folder.
struct Page {
    /// From the root, with `/` between its parts.
    file: String,
    converted: Converted,
    /// One of our exports wrote it.
    own: bool,
}

pub fn read(
    path: &Path,
    store: &Store,
    catalog: &Catalog,
    watcher: Watcher<'_>,
) -> Result<Incoming> {
    let vault = path.ancestors().find(|dir| dir.join(".obsidian").is_dir());
    let (mut incoming, alone) = (Incoming::default(), !path.is_dir());
    let root = if alone { vault.or(path.parent()).unwrap_or(path) } else { path };
    let mut files = Vec::new();
    if !alone || vault.is_some() {
        let walk = Walk { root, store: project::canonical(store.root()) };
        walk.down("", &mut files, &mut incoming)?;
    }
    let is_page = |file: &String| EXTENSIONS.contains(&&*extension(Path::new(file)));
    let (mut wanted, others): (Vec<_>, Vec<_>) = files.into_iter().partition(is_page);
    if alone {
        wanted = vec![path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned()];
        incoming.skipped.clear();
    }
    let read =
        each(&wanted, (watcher, "transfer-reading"), |file| page(root, file, vault.is_some()));
    let mut pages = Vec::new();
    for (file, page) in wanted.iter().zip(read) {
        match page {
            Ok(page) => pages.push(page),
            Err(failure) if alone => return Err(failure),
            Err(failure) => incoming.skip(file, failure.message()),
        }
    }
    settle_ids(&mut pages, root, store, catalog)?;

    let linker = relink::Linker::new(root, &pages, &others, catalog);
    let bodies = each(&pages, (watcher, "transfer-linking"), |page| linker.relink(page));
    let attached = linker.into_files();
    for (page, (body, problems)) in pages.into_iter().zip(bodies) {
        let Converted { mut note, path, unclear, .. } = page.converted;
        let unclear = unclear.iter().map(|key| t!("import-unclear-date", key = key));
        incoming.warnings.extend(unclear.chain(problems).map(|it| Row::file(&page.file, it)));
        note.set_body(Raw::new(&body));
        let mut dirs: Vec<String> = page.file.split('/').map(String::from).collect();
        dirs.truncate(if alone { 0 } else { dirs.len() - 1 });
        // A file that was moved since it was exported goes where it is now.
        let named = path.filter(|names| alone || super::write::dirs_for(names) == dirs);
        let arrival = Arrival { note, path: Some(named.unwrap_or(dirs)), undated: true };
        incoming.take(&page.file, arrival.note.check_limits().map(|()| arrival));
    }
    for file in others.iter().filter(|file| !alone && !attached.contains_key(&root.join(file))) {
        incoming.skip(file, t!("import-skip-unlinked"));
    }
    incoming.files.extend(attached.into_values().flatten());
    incoming.files.sort_by(|a, b| a.name.cmp(&b.name));
    incoming.files.dedup_by(|a, b| a.name == b.name);
    Ok(incoming)
}

struct Walk<'a> {
    root: &'a Path,
    store: PathBuf,
}

impl Walk<'_> {
    /// `dir` is empty or ends with a slash.
    fn down(&self, dir: &str, files: &mut Vec<String>, incoming: &mut Incoming) -> Result<()> {
        for (name, entry) in children(&self.root.join(dir))? {
            let (file, kind) = (format!("{dir}{name}"), entry.file_type().ok());
            if name.starts_with('.') || name == "node_modules" {
                incoming.skip(file, t!("import-skip-hidden"));
            } else if entry.file_name().to_str().is_none() {
                incoming.skip(file, t!("import-skip-name"));
            } else if kind.is_some_and(|kind| kind.is_symlink()) {
                incoming.skip(file, t!("import-skip-link"));
            } else if kind.is_none_or(|kind| !kind.is_dir()) {
                files.push(file);
            } else if entry.path() == self.store {
                incoming.skip(file, t!("import-skip-store"));
            } else if let Err(failure) = self.down(&format!("{file}/"), files, incoming) {
                incoming.skip(file, failure.message());
            }
        }
        Ok(())
    }
}

fn id_of(root: &Path, file: &str) -> String {
    stable_id("n", &["markdown", &root.join(file).to_string_lossy()])
}

fn page(root: &Path, file: &str, in_vault: bool) -> Result<Page> {
    let path = root.join(file);
    let source =
        Document::parse(&path.with_extension("").to_string_lossy(), super::text_of(&path)?.into())?;
    let (stem, modified) =
        (path.file_stem().unwrap_or_default().to_string_lossy(), super::modified(&path));
    let named = |id: &str| Document::parse(id, source.text().owned());
    let own =
        convert::own_id(&source).and_then(|id| super::plugin::confined(named(&id).ok()?).ok());
    let converted = match &own {
        Some(own) => convert::own(own, &stem, modified)?,
        None => convert::foreign(&named(&id_of(root, file))?, &stem, modified, in_vault)?,
    };
    Ok(Page { file: file.to_owned(), converted, own: own.is_some() })
}

fn rename(page: &mut Page, id: &str) -> Result<()> {
    let note = &mut page.converted.note;
    *note = Document::parse(id, note.text().owned())?;
    note.set(Key::Id, id)
}

/// A text without where its links lead, which an import changes.
fn outline(note: &Document) -> String {
    let linkless = rewrite(note.body().expose(), |pointer, _| match pointer {
        Pointer::Address(_) => None,
        _ => Some(String::new()),
    });
    let kept = linkless.lines().filter(|line| !line.contains("](") && !line.contains("src="));
    kept.collect::<String>().split_whitespace().collect()
}

/// Gives a copy of an exported file an id of its own, and a file that was imported from another
/// place the id that it got then.
fn settle_ids(pages: &mut [Page], root: &Path, store: &Store, catalog: &Catalog) -> Result<()> {
    let mut ids = HashSet::default();
    for page in pages.iter_mut() {
        if !ids.insert(page.converted.note.name().to_owned()) {
            rename(page, &id_of(root, &page.file))?;
        }
    }
    let stored: HashSet<&str> = catalog.notes().map(|entry| entry.name()).collect();
    let mut new: Vec<&mut Page> = pages.iter_mut().collect();
    new.retain(|page| !page.own && !stored.contains(page.converted.note.name()));
    let title = |page: &Page| page.converted.note.masked_title().to_string();
    let titles: HashSet<String> = new.iter().map(|page| title(page)).collect();
    let mut twins = HashMap::<_, Vec<String>>::default();
    for entry in catalog.notes().filter(|entry| titles.contains(entry.title())) {
        if let Ok(Some(note)) = store.read(entry.name())
            && !ids.contains(note.name())
            && !entry.is(Flag::Trashed)
        {
            let key = (entry.title().to_owned(), outline(&note));
            twins.entry(key).or_default().push(note.name().to_owned());
        }
    }
    twins.retain(|(_, outline), _| !outline.is_empty());
    for page in new.into_iter().take(if twins.is_empty() { 0 } else { usize::MAX }) {
        let key = (title(page), outline(&page.converted.note));
        if let Some(id) = twins.get_mut(&key).and_then(Vec::pop) {
            rename(page, &id)?;
        }
    }
    Ok(())
}
