//! Attached images, kept as the plugin keeps them: base64 text in `assets/<stamp>-<stem>.<type>`.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{percent_decode, percent_decode_str};
use walkdir::WalkDir;

use super::{Lock, Store, atomic, parallel};
use crate::error;
use crate::error::{At, Error, Result};
use crate::os;
use crate::secret::Raw;

/// The most that the plugin accepts, before encoding.
pub const MAX_ASSET_BYTES: usize = 5 << 20;
const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];
const LINK_PREFIX: &str = "assets/";
const STEM_CHARS: usize = 60;

pub struct Asset {
    pub name: String,
    /// The size of the file, which is a third more than the image's.
    pub bytes: u64,
    pub modified: SystemTime,
}

/// The asset that a link's address names. It is always a plain file name.
pub fn name_in(address: &str) -> Option<String> {
    file_in(address).filter(|name| is_asset_name(name))
}

/// [`name_in`] for a file of any type.
pub fn file_in(address: &str) -> Option<String> {
    let name = address.strip_prefix("./").unwrap_or(address).strip_prefix(LINK_PREFIX)?;
    let name = percent_decode_str(name).decode_utf8().ok()?;
    is_file_name(&name).then(|| name.into_owned())
}

pub fn address_of(name: &str) -> String {
    format!("{LINK_PREFIX}{name}")
}

/// A file name as part of an address. Chinese stays readable.
pub fn escaped(name: &str) -> String {
    let escape = |c: char| match c {
        ' ' | '%' | '(' | ')' | '<' | '>' | '"' | '\'' | '#' | '?' => format!("%{:02X}", c as u8),
        _ => c.to_string(),
    };
    name.chars().map(escape).collect()
}

/// Whether this can be the name of a file in `assets/`, and nothing else.
pub fn is_file_name(name: &str) -> bool {
    (1..=255).contains(&name.len()) && !name.starts_with('.') && !name.contains(['/', '\\', '\0'])
}

fn is_asset_name(name: &str) -> bool {
    is_file_name(name) && is_encoded(name)
}

/// Whether the file of this name is an image in base64. Any other holds its own bytes.
pub fn is_encoded(name: &str) -> bool {
    let known = |(_, end): (_, &str)| EXTENSIONS.iter().any(|e| e.eq_ignore_ascii_case(end));
    name.rsplit_once('.').is_some_and(known)
}

/// Whether the name starts with the time, as that of an image, diagram or deck made here does.
pub fn is_stamped(name: &str) -> bool {
    chrono::NaiveDateTime::parse_and_remainder(name, "%Y%m%d-%H%M%S-").is_ok()
}

/// A file's own bytes as they are stored under this name.
pub fn stored_form(name: &str, bytes: Vec<u8>) -> Vec<u8> {
    if is_encoded(name) { BASE64_STANDARD.encode(bytes).into_bytes() } else { bytes }
}

pub fn safe_stem(original: &str) -> String {
    let mut stem = String::new();
    for c in original.chars() {
        let kept = c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '\u{4e00}'..='\u{9fa5}');
        if kept || !stem.ends_with('-') {
            stem.push(if kept { c } else { '-' });
        }
    }
    let stem: String = stem.trim_start_matches(['.', '-']).chars().take(STEM_CHARS).collect();
    if stem.is_empty() { "image".to_owned() } else { stem }
}

impl Store {
    fn assets_dir(&self) -> PathBuf {
        self.root.join("assets")
    }

    pub fn asset_path(&self, name: &str) -> PathBuf {
        self.assets_dir().join(name)
    }

    /// Stores an image under a name that is not taken, and returns the name.
    pub fn add_asset(
        &self,
        stamp: &str,
        stem: &str,
        extension: &str,
        image: &[u8],
    ) -> Result<String> {
        atomic::create_dir(&self.assets_dir())?;
        let (stem, text) = (safe_stem(stem), BASE64_STANDARD.encode(image));
        let mut name = format!("{stamp}-{stem}.{extension}");
        for copy in 2.. {
            if atomic::create(&self.asset_path(&name), text.as_bytes())? {
                break;
            }
            name = format!("{stamp}-{stem}-{copy}.{extension}");
        }
        Ok(name)
    }

    /// The image's own bytes. An empty file is the plugin's mark for a deleted one.
    pub fn read_asset(&self, name: &str) -> Result<Vec<u8>> {
        let (path, mut text) = (self.asset_path(name), Vec::new());
        let file = os::Dir::open(&self.assets_dir()).and_then(|dir| dir.file(name));
        if let Some(file) = file.at_optional(&path)? {
            // Twice the limit leaves room for the encoding and for line breaks in it.
            if file.take(2 * MAX_ASSET_BYTES as u64).read_to_end(&mut text).at(&path)? / 2
                == MAX_ASSET_BYTES
            {
                return Err(error!(ImageNotShrunk, path = path.display()));
            }
        }
        text.retain(|byte| !byte.is_ascii_whitespace());
        if text.is_empty() {
            return Err(error!(NoAsset, address = address_of(name)));
        }
        BASE64_STANDARD.decode(text).map_err(|cause| Error::damaged(&path, cause))
    }

    /// Every file in `assets/`, by name.
    pub fn asset_files(&self) -> Result<Vec<Asset>> {
        let asset = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok().filter(|name| is_file_name(name))?;
            let about = entry.path().metadata().ok().filter(|it| it.is_file() && it.len() > 0)?;
            Some(Asset { name, bytes: about.len(), modified: about.modified().ok()? })
        };
        let mut assets: Vec<_> =
            entries(&self.assets_dir())?.into_iter().filter_map(asset).collect();
        assets.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(assets)
    }

    pub fn remove_asset(&self, _: &Lock, name: &str) -> Result<()> {
        let path = self.asset_path(name);
        fs::remove_file(&path).at_optional(&path).map(drop)
    }

    /// The `assets` that are linked from any text that is a note or can become one again, here or
    /// in the folder `spare_drafts`. A file that cannot be opened is an error, as it may hold links.
    pub fn assets_in_use<'a>(
        &self,
        assets: &'a [Asset],
        spare_drafts: &Path,
    ) -> Result<HashSet<&'a str>> {
        if assets.is_empty() {
            return Ok(HashSet::new());
        }
        let mut files = Vec::new();
        for dir in [spare_drafts, &self.state(""), &self.root.join(".history")] {
            for entry in WalkDir::new(dir) {
                let entry = entry.map_err(std::io::Error::from).at_optional(dir)?;
                files.extend(entry.filter(|it| !it.file_type().is_dir()).map(|it| it.into_path()));
            }
        }
        // What sync remembers names every file that it has ever seen.
        let sync = self.state("sync");
        files.retain(|path| !path.starts_with(&sync));
        let is_note = |path: &PathBuf| path.extension().is_some_and(|e| e == "md" || e == "bak");
        files.extend(entries(&self.root)?.iter().map(fs::DirEntry::path).filter(is_note));

        let names = Names::of(assets);
        let uses = |(): &mut (), path: &PathBuf| {
            let bytes = read_if_file(path).transpose()?;
            Some(bytes.map(|bytes| names.linked_from(bytes)))
        };
        let found: Result<Vec<_>> = parallel::filter_map(&files, || (), uses).into_iter().collect();
        Ok(found?.into_iter().flatten().collect())
    }
}

fn entries(dir: &Path) -> Result<Vec<fs::DirEntry>> {
    fs::read_dir(dir).at_optional(dir)?.into_iter().flatten().map(|entry| entry.at(dir)).collect()
}

fn read_if_file(path: &Path) -> Result<Option<Vec<u8>>> {
    match path.metadata().at_optional(path)? {
        Some(about) if about.is_file() => fs::read(path).at_optional(path),
        _ => Ok(None),
    }
}

/// Finds names after `assets/`, whatever stands around them.
pub struct Names<'a> {
    all: HashSet<&'a str>,
    lengths: BTreeSet<usize>,
}

impl<'a> Names<'a> {
    fn of(assets: &'a [Asset]) -> Self {
        Self::new(assets.iter().map(|asset| &*asset.name))
    }

    pub fn new(names: impl Iterator<Item = &'a str> + Clone) -> Self {
        Self { lengths: names.clone().map(str::len).collect(), all: names.collect() }
    }

    /// The files that a note refers to.
    pub fn in_text(&self, text: Raw<&str>) -> Vec<&'a str> {
        let bytes = text.expose().as_bytes();
        let links = memchr::memmem::find_iter(bytes, LINK_PREFIX);
        links.flat_map(|at| self.spelled_at(&bytes[at + LINK_PREFIX.len()..])).collect()
    }

    fn linked_from(&self, mut bytes: Vec<u8>) -> Vec<&'a str> {
        // What is left of a file saved as UTF-16 has its ASCII in order.
        bytes.retain(|&byte| byte != 0);
        let links = memchr::memmem::find_iter(&bytes, LINK_PREFIX);
        links.flat_map(|at| self.starting(&bytes[at + LINK_PREFIX.len()..])).collect()
    }

    fn spelled_at(&self, text: &[u8]) -> Vec<&'a str> {
        let longest = self.lengths.last().copied().unwrap_or_default();
        let decoded: Vec<u8> = percent_decode(text).take(longest).collect();
        let mut found = Vec::new();
        for text in [text, &decoded] {
            let name = |&length: &usize| self.all.get(str::from_utf8(text.get(..length)?).ok()?);
            found.extend(self.lengths.iter().filter_map(name));
        }
        found
    }

    fn starting(&self, text: &[u8]) -> Vec<&'a str> {
        let mut found = self.spelled_at(text);
        if found.is_empty() {
            // In a file saved as GBK or UTF-16 only the ASCII start of a name can be recognised.
            let starts_alike = |name: &&&str| {
                let ascii = name.bytes().take_while(u8::is_ascii).count();
                text.starts_with(&name.as_bytes()[..ascii])
            };
            found.extend(self.all.iter().filter(starts_alike));
        }
        found
    }
}
