//! Tells what kind of source a path is, and reads it.

use std::path::{Path, PathBuf};

use super::{
    Incoming, Watcher, children, extension, file_name, jsonl, plugin, plugins, rules, vault,
};
use crate::error;
use crate::error::Result;
use crate::index::Catalog;
use crate::store::Store;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// An export or a store of dsh-notes or the plugin.
    Plugin,
    Markdown,
    Jsonl,
    /// The files of the three other plugins, or a DSH home with any of them.
    OtherPlugins,
    Rules,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::Plugin, Self::Markdown, Self::Jsonl, Self::OtherPlugins, Self::Rules];

    pub fn name(self) -> &'static str {
        ["plugin", "markdown", "jsonl", "other-plugins", "rules"][self as usize]
    }

    fn of(path: &Path) -> Result<Self> {
        Ok(match &*extension(path) {
            _ if path.is_dir() && plugin::is_export(path) => Self::Plugin,
            _ if path.is_dir() && plugins::is_home(path) => Self::OtherPlugins,
            _ if path.is_dir() => Self::Markdown,
            _ if rules::project_of(path).is_some() => Self::Rules,
            "jsonl" | "ndjson" => Self::Jsonl,
            "json" => Self::OtherPlugins,
            end if end == "txt" || vault::EXTENSIONS.contains(&end) => Self::Markdown,
            _ => return Err(error!(UnknownSource, path = path.display())),
        })
    }
}

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub kind: Kind,
}

impl Source {
    /// A folder that holds nothing but the plugin's dated exports stands for the newest.
    pub fn at(path: &Path, kind: Option<Kind>) -> Result<Self> {
        let mut path = path.canonicalize().map_err(|_| error!(NoFile, path = path.display()))?;
        if path.is_dir() && kind.is_none_or(|kind| kind == Kind::Plugin) {
            let mut inside = children(&path)?;
            inside.retain(|(name, _)| !name.starts_with('.'));
            let dated = |(name, _): &(String, _)| name.starts_with(plugin::EXPORT_PREFIX);
            if let Some((_, newest)) = inside.last().filter(|_| inside.iter().all(dated)) {
                path = Some(newest.path()).filter(|newest| newest.is_dir()).unwrap_or(path);
            }
        }
        Ok(Self { kind: kind.map_or_else(|| Kind::of(&path), Ok)?, path })
    }

    /// The store is only looked at, to keep links and earlier imports apart from what it holds.
    pub fn read(&self, store: &Store, catalog: &Catalog, watcher: Watcher<'_>) -> Result<Incoming> {
        let mut incoming = match self.kind {
            Kind::Plugin => plugin::read(&self.path, watcher),
            Kind::Markdown => vault::read(&self.path, store, catalog, watcher),
            Kind::Jsonl => jsonl::read(&self.path, watcher),
            Kind::OtherPlugins => plugins::read(&self.path),
            Kind::Rules => rules::read(&self.path),
        }?;
        let mut seen = foldhash::HashSet::default();
        for twin in incoming.notes.extract_if(.., |it| !seen.insert(it.note.name().to_owned())) {
            let reason = crate::t!("import-skip-twice", file = file_name(&self.path));
            incoming.skipped.push(super::Row::note(&twin.note).because(reason));
        }
        Ok(incoming)
    }
}
