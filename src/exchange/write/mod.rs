//! Writes notes out, in four formats. What arrives here is masked already, or is meant not to be.

mod folder;
mod names;
mod single;

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use foldhash::{HashMap, HashSet};
use serde_json::Value;

pub(super) use self::names::dirs_for;
use super::jsonl::Line;
use super::masked::masked_file;
use super::{Row, Watcher, each, read_file};
use crate::error::{At, Result};
use crate::index::Progress;
use crate::note::folders::Folders;
use crate::note::{Document, Key};
use crate::store::assets::{Names, is_encoded, stored_form};
use crate::store::{Store, atomic, bulk};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// The plugin's directory, which is laid out as a store.
    Plugin,
    /// One Markdown file to read.
    Single,
    /// Markdown files with readable names.
    Folder,
    Jsonl,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Plugin, Self::Folder, Self::Single, Self::Jsonl];

    pub fn name(self) -> &'static str {
        ["plugin", "single", "folder", "jsonl"][self as usize]
    }

    /// The one that a path's ending suggests.
    pub fn for_path(path: &Path) -> Self {
        match &*super::extension(path) {
            "md" | "markdown" => Self::Single,
            "jsonl" | "ndjson" => Self::Jsonl,
            _ => Self::Plugin,
        }
    }

    /// Whether importing it gives the very same files, so that all of a store belongs in it.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Plugin | Self::Jsonl)
    }

    /// What it is called inside a directory, at this local time.
    pub fn dated_name(self, stamp: &str) -> String {
        match self {
            Self::Plugin => format!("{}{stamp}", super::plugin::EXPORT_PREFIX),
            Self::Single => format!("dsh-notes-export-single-{stamp}.md"),
            Self::Folder => format!("dsh-notes-{stamp}"),
            Self::Jsonl => format!("dsh-notes-export-{stamp}.jsonl"),
        }
    }
}

/// Where a wiki link leads.
pub struct Target {
    pub id: String,
    /// The part of the link that names the note.
    pub name: String,
    pub heading: Option<String>,
}

pub struct Bundle<'a> {
    pub store: &'a Store,
    /// In the order in which they are to be read.
    pub notes: Vec<Document>,
    /// Entries of `folders.json`.
    pub folders: Vec<Value>,
    /// By what stands between the brackets.
    pub links: HashMap<String, Target>,
    /// Further files of the plugin's format, by their paths in it.
    pub extras: Vec<(PathBuf, Vec<u8>)>,
    /// Whether attached texts keep their secrets.
    pub secrets: bool,
    pub watcher: Watcher<'a>,
}

/// What became of the attached files.
#[derive(Default)]
pub struct Attached {
    pub written: HashSet<String>,
    /// How many had something masked.
    pub masked: usize,
    pub unreadable: BTreeMap<String, Row>,
}

impl Bundle<'_> {
    /// Writes `path` whole or not at all. A directory must not be there yet, or be empty.
    pub fn write(&self, format: Format, path: &Path) -> Result<Attached> {
        let (parent, mut attached) = (path.parent().unwrap_or(path), Attached::default());
        atomic::create_dir(parent)?;
        let assets = self.store.asset_files()?;
        let names = Names::new(assets.iter().map(|asset| &*asset.name));
        let is_dir = matches!(format, Format::Plugin | Format::Folder);
        let mut temp = if is_dir { crate::os::private_dir() } else { tempfile::Builder::new() };
        temp.prefix(".dsh-notes-").suffix(".tmp");
        if is_dir {
            // A shell may be in the empty directory, so that one is filled and not replaced.
            let there = path.is_dir();
            let temp = temp.tempdir_in(if there { path } else { parent }).at(path)?;
            let mut tree = Tree { root: temp.path(), written: Vec::new() };
            for name in self.notes.iter().flat_map(|note| names.in_text(note.text())) {
                if let Some(bytes) = self.file_once(name, &mut attached) {
                    let encode = format == Format::Plugin;
                    let bytes = if encode { stored_form(name, bytes) } else { bytes };
                    tree.add(&Path::new("assets").join(name), &bytes)?;
                }
            }
            match format {
                Format::Plugin => self.plugin(&mut tree)?,
                _ => folder::write(self, &mut tree)?,
            }
            bulk::flush(&tree.written)?;
            if there {
                for (name, entry) in super::children(temp.path())? {
                    std::fs::rename(entry.path(), path.join(name)).at(path)?;
                }
            } else {
                std::fs::rename(temp.path(), path).at(path)?;
            }
        } else {
            let temp = temp.tempfile_in(parent).at(path)?;
            let mut out = BufWriter::new(temp.as_file());
            let written = match format {
                Format::Jsonl => self.lines(&names, &mut attached, &mut out),
                _ => single::write(self, &mut attached, &mut out),
            };
            written.and_then(|()| out.flush()).and_then(|()| temp.as_file().sync_all()).at(path)?;
            drop(out);
            temp.persist(path).map_err(std::io::Error::from).at(path)?;
        }
        Ok(attached)
    }

    /// An attached file's own bytes.
    fn file(&self, name: &str, attached: &mut Attached) -> Option<Vec<u8>> {
        let read = match is_encoded(name) {
            true => self.store.read_asset(name),
            false => read_file(&self.store.asset_path(name)),
        };
        let failed = |failure: crate::error::Error| {
            attached.unreadable.insert(name.to_owned(), Row::file(name, failure.message()))
        };
        let bytes = read.map_err(failed).ok()?;
        let masked = masked_file(name, &bytes).filter(|_| !self.secrets);
        let first = attached.written.insert(name.to_owned());
        attached.masked += usize::from(first && masked.is_some());
        Some(masked.map_or(bytes, |masked| masked.as_bytes().to_vec()))
    }

    fn file_once(&self, name: &str, attached: &mut Attached) -> Option<Vec<u8>> {
        (!attached.written.contains(name)).then(|| self.file(name, attached))?
    }

    /// The notes, telling the watcher how many have been taken.
    fn counted(&self) -> impl Iterator<Item = &Document> {
        self.notes.iter().zip(0_usize..).map(|(note, done)| {
            if done.is_multiple_of(512) {
                (self.watcher)("transfer-writing", Progress { done, total: self.notes.len() });
            }
            note
        })
    }

    fn plugin(&self, tree: &mut Tree<'_>) -> Result<()> {
        tree.add(
            Path::new("folders.json"),
            format!("{:#}", Value::from(&*self.folders)).as_bytes(),
        )?;
        self.extras.iter().try_for_each(|(path, bytes)| tree.add(path, bytes))?;
        tree.add_each(self, |note| {
            (format!("{}.md", note.name()).into(), note.text().expose().to_owned())
        })
    }

    fn lines(
        &self,
        names: &Names<'_>,
        attached: &mut Attached,
        out: &mut impl Write,
    ) -> std::io::Result<()> {
        let folders = Folders::new(&self.folders);
        let entries: HashMap<_, _> =
            self.folders.iter().map(|it| (it["id"].as_str(), it)).collect();
        for note in self.counted() {
            let place = folders.place_of(&note.get(Key::Folder));
            let mut line = Line::of(note, place.map(|at| folders.path(at)).unwrap_or_default());
            let above = place.into_iter().flat_map(|at| folders.ancestry(at));
            line.folders = above.map(|at| entries[&Some(&*folders.all()[at].id)].clone()).collect();
            line.folders.reverse();
            for name in names.in_text(note.text()) {
                let bytes = self.file_once(name, attached);
                line.assets.extend(bytes.map(|it| (name.to_owned(), BASE64_STANDARD.encode(it))));
            }
            serde_json::to_writer(&mut *out, &line)?;
            out.write_all(b"\n")?;
        }
        Ok(())
    }
}

/// A new directory that is being filled.
struct Tree<'a> {
    root: &'a Path,
    written: Vec<PathBuf>,
}

impl Tree<'_> {
    fn put(&self, file: &Path, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.root.join(file);
        if let Some(dir) = path.parent().filter(|dir| *dir != self.root && !dir.is_dir()) {
            atomic::create_dir(dir)?;
        }
        bulk::write_new(&path, bytes).at(&path)?;
        Ok(path)
    }

    fn add(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        self.put(file, bytes).map(|path| self.written.push(path))
    }

    /// One file for each note, with the path and text that `file` gives.
    fn add_each(
        &mut self,
        bundle: &Bundle<'_>,
        file: impl Fn(&Document) -> (PathBuf, String) + Sync,
    ) -> Result<()> {
        let written = each(&bundle.notes, (bundle.watcher, "transfer-writing"), |note| {
            let (path, text) = file(note);
            self.put(&path, text.as_bytes())
        });
        self.written.extend(written.into_iter().collect::<Result<Vec<_>>>()?);
        Ok(())
    }
}
