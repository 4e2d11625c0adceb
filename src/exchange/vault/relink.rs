//! Points the links of imported files at the notes and attachments that their targets became.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;

use super::attach::attachment;
use super::{EXTENSIONS, Page};
use crate::error::Result;
use crate::exchange::links::{Pointer, alias, rewrite, wiki};
use crate::exchange::{Attachment, extension};
use crate::index::{Catalog, Flag};
use crate::note::links::readings;
use crate::secret::Masked;
use crate::store::assets::{address_of, escaped, is_encoded};
use crate::t;

/// Finds files as Obsidian does: from the linking file, from the root, or by the end of the path.
#[derive(Default)]
struct Paths {
    /// In lower case.
    whole: HashMap<String, usize>,
    by_name: HashMap<String, Vec<(String, usize)>>,
}

/// `name` as seen from the root, or `None` if it leads out of it.
fn joined(dir: &str, name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in dir.split('/').chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

impl Paths {
    fn add(&mut self, file: &str, at: usize) {
        let lower = file.to_lowercase();
        let name = lower.rsplit('/').next().unwrap_or_default().to_owned();
        self.by_name.entry(name).or_default().push((lower.clone(), at));
        self.whole.entry(lower).or_insert(at);
        self.whole.insert(file.to_owned(), at);
    }

    fn find(&self, dir: &str, name: &str) -> Option<usize> {
        let places = [joined(dir, name).filter(|_| !name.starts_with('/')), joined("", name)];
        let exact = places.iter().flatten().find_map(|file| {
            self.whole.get(file).or_else(|| self.whole.get(&file.to_lowercase())).copied()
        });
        exact.or_else(|| {
            let end = format!("/{}", places[1].as_ref()?.to_lowercase());
            let named = self.by_name.get(end.rsplit('/').next()?)?.iter();
            let fitting = named.filter(|(file, _)| file.ends_with(&end));
            fitting.min_by_key(|(file, _)| file.matches('/').count()).map(|(_, at)| *at)
        })
    }
}

pub(super) struct Linker<'a> {
    root: &'a Path,
    pages: &'a [Page],
    others: &'a [String],
    page_paths: Paths,
    other_paths: Paths,
    /// By alias, title and id, in lower case.
    nicknames: HashMap<String, usize>,
    /// For each title in lower case, the one note that will have it, or `None` if several will.
    titled: HashMap<String, Option<&'a str>>,
    files: Mutex<HashMap<PathBuf, Result<Attachment>>>,
}

fn without_extension(name: &str) -> &str {
    let known = |(_, end): &(&str, &str)| EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(end));
    name.rsplit_once('.').filter(known).map_or(name, |(stem, _)| stem)
}

/// The file and the fragment of an address that is neither a web address nor a bare fragment.
fn local(address: &str) -> Option<(String, Option<String>)> {
    let scheme = address.split_once(':').is_some_and(|(start, _)| !start.contains(['/', '.']));
    let (file, fragment) = address.split_once('#').map_or((address, None), |(a, b)| (a, Some(b)));
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    (!scheme && !file.is_empty() && !file.starts_with("//"))
        .then(|| (decoded(file), fragment.map(decoded)))
}

impl<'a> Linker<'a> {
    pub fn new(
        root: &'a Path,
        pages: &'a [Page],
        others: &'a [String],
        catalog: &'a Catalog,
    ) -> Self {
        let (mut page_paths, mut other_paths) = (Paths::default(), Paths::default());
        let (mut nicknames, mut titled) = (HashMap::default(), HashMap::default());
        let mut entitle = |title: &str, id: &'a str| {
            titled.entry(title.to_lowercase()).or_insert(Some(id)).take_if(|holder| *holder != id);
        };
        for (at, page) in pages.iter().enumerate() {
            let (note, title) = (&page.converted.note, page.converted.note.masked_title());
            page_paths.add(without_extension(&page.file), at);
            for name in page.converted.aliases.iter().map(String::as_str).chain([&*title]) {
                nicknames.entry(name.to_lowercase()).or_insert(at);
            }
            entitle(&title, note.name());
        }
        for entry in catalog.notes().filter(|entry| !entry.is(Flag::Trashed)) {
            entitle(entry.title(), entry.name());
        }
        others.iter().enumerate().for_each(|(at, file)| other_paths.add(file, at));
        let files = Mutex::default();
        Self { root, pages, others, page_paths, other_paths, nicknames, titled, files }
    }

    pub fn into_files(self) -> HashMap<PathBuf, Result<Attachment>> {
        self.files.into_inner()
    }

    /// The page's body with its new links, and what could not come along.
    pub fn relink(&self, page: &Page) -> (String, Vec<Masked>) {
        let dir = page.file.rsplit_once('/').map_or("", |(dir, _)| dir);
        let mut problems = Vec::new();
        let mut attach = |name: &str| {
            let missing = || is_encoded(name).then(|| Err(t!("import-no-image", name = name)));
            let attached = self.attach(dir, name, page.own).map(|it| it.map_err(|it| it.message()));
            attached.or_else(missing)?.map_err(|problem| problems.push(problem)).ok()
        };
        let body = rewrite(page.converted.note.body().expose(), |pointer, pipe| match pointer {
            Pointer::Wiki { inner, embeds } => {
                let by_path = |(name, heading)| {
                    Some((self.page_paths.find(dir, without_extension(name))?, name, heading))
                };
                let by_name = |(name, heading): (&'_ str, _)| {
                    Some((*self.nicknames.get(&name.to_lowercase())?, name.len(), heading))
                };
                let found = readings(inner).find_map(by_path).or_else(|| {
                    let (at, len, heading) = readings(inner).find_map(by_name)?;
                    let start = if len == inner.len() { inner } else { inner.trim_start() };
                    Some((at, &start[..len], heading))
                });
                if let Some((at, name, heading)) = found {
                    let id = self.pages[at].converted.note.name();
                    return Some(match self.titled.get(&name.to_lowercase()) {
                        Some(Some(holder)) if *holder == id => format!("[[{inner}]]"),
                        // In our export, such a file name stands for what was an id.
                        _ if page.own => wiki(id, heading, alias(inner, name), pipe),
                        _ => wiki(id, heading, Some(alias(inner, name).unwrap_or(name)), pipe),
                    });
                }
                let name = inner.split(['|', '#']).next()?.trim_end_matches('\\').trim();
                let address = attach(name)?;
                // After an image's pipe comes its width.
                let shown =
                    alias(inner, name).filter(|it| !it.starts_with(|c: char| c.is_ascii_digit()));
                let is_image = is_encoded(name) || extension(Path::new(name)) == "svg";
                let mark = if embeds && is_image { "!" } else { "" };
                Some(format!("{mark}[{}]({address})", shown.unwrap_or(name)))
            }
            Pointer::Link { text, address } => {
                let (file, heading) = local(address)?;
                let at = self.page_paths.find(dir, without_extension(&file))?;
                Some(wiki(
                    self.pages[at].converted.note.name(),
                    heading.as_deref(),
                    Some(text),
                    pipe,
                ))
            }
            Pointer::Address(address) => {
                let (file, fragment) = local(address)?;
                let fragment = fragment.map(|it| format!("#{}", escaped(&it))).unwrap_or_default();
                Some(attach(&file)? + &fragment)
            }
        });
        (body, problems)
    }

    /// The new address of a file. Of what lies outside the folder, only images are taken: a link
    /// in someone else's notes must not fetch a private key.
    fn attach(&self, dir: &str, name: &str, exported: bool) -> Option<Result<String>> {
        let inside = self.other_paths.find(dir, name).map(|at| self.root.join(&self.others[at]));
        let path = inside.or_else(|| {
            let path =
                self.root.join(dir).join(name).canonicalize().ok().filter(|it| it.is_file())?;
            let plain = path
                .strip_prefix(self.root)
                .is_ok_and(|rest| !rest.iter().any(|part| part.to_string_lossy().starts_with('.')));
            let image = is_encoded(&path.to_string_lossy()) || plain && extension(&path) == "svg";
            image.then_some(path)
        })?;
        let mut files = self.files.lock();
        let exported = exported && path.parent() == Some(&self.root.join("assets"));
        let file = files.entry(path).or_insert_with_key(|path| attachment(path, exported));
        Some(file.as_ref().map(|file| address_of(&escaped(&file.name))).map_err(Clone::clone))
    }
}
