//! The files under `assets/` that diagrams and slides are kept in. Unlike images they are not
//! base64, so that the programs they are for can open them where they lie.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::artifact::diagram::{Format, mermaid_in};
use crate::error::{At, Error, Result};
use crate::external::slidev::Export;
use crate::media::{vector, viewer};
use crate::note::time;
use crate::ops::{Notebook, is_asset_address, now, read_text};
use crate::secret::{Mask, Masked, scrub};
use crate::store::assets::{file_in, is_encoded};
use crate::{error, text};

const MOST_TEXT_BYTES: u64 = 8 << 20;

/// The file that an address names, if it is of a kind that is made here.
pub(super) fn name_in(address: &str) -> Option<String> {
    let name = file_in(address)?;
    let (_, end) = name.rsplit_once('.')?;
    let known = Format::of_file(&name).is_some() || end == "md" || Export::named(end).is_some();
    (known && !is_encoded(&name)).then_some(name)
}

pub fn is_artifact(address: &str) -> bool {
    name_in(address).is_some()
}

/// Whether an address has the form of something that shows inline.
pub fn is_picture(address: &str) -> bool {
    is_asset_address(address) || address.ends_with(".svg") && is_artifact(address)
}

/// The end of a stem, which tells one content from another.
pub(super) fn digest(content: &[u8]) -> String {
    format!("-{:08x}", xxhash_rust::xxh3::xxh3_64(content) as u32)
}

/// `<stamp>-<title>-<digest>`
pub(super) fn new_stem(title: &str, content: &[u8]) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let title: String = words.flat_map(|word| "-".chars().chain(word.chars())).take(40).collect();
    format!(
        "{}{}{}",
        time::local(now(), "%Y%m%d-%H%M%S"),
        title.trim_end_matches('-'),
        digest(content)
    )
}

impl Notebook {
    /// The text of a description that the user has written in a file, or `-` for standard input.
    pub fn read_description(&self, path: &Path) -> Result<String> {
        let text = match self.expand(path) {
            _ if path == "-" => read_text(std::io::stdin(), Path::new("stdin")),
            path => File::open(&path).at_optional(&path)?.map_or_else(
                || Err(error!(NoFile, path = path.display())),
                |file| read_text(file, &path),
            ),
        };
        Ok(Mask { id: "", sensitive: false }.text(text?.borrowed()).to_string())
    }

    pub(super) fn artifact_text(&self, address: &str, mask: Mask<'_>) -> Result<Masked> {
        let absent = || error!(NoArtifact, address = address);
        let path = self.store.asset_path(&name_in(address).ok_or_else(absent)?);
        // A link could lead to any file, and a pipe would never end.
        let about =
            path.symlink_metadata().at_optional(&path)?.filter(|it| it.is_file() && it.len() > 0);
        if about.ok_or_else(absent)?.len() > MOST_TEXT_BYTES {
            return Err(error!(
                ArtifactTooLarge,
                address = address,
                most = text::byte_size(MOST_TEXT_BYTES)
            ));
        }
        let mut text = String::new();
        File::open(&path).and_then(|mut file| file.read_to_string(&mut text)).at(&path)?;
        let text = scrub(text.trim_start_matches('\u{feff}'));
        if !mask.sensitive {
            return Ok(text);
        }
        // A value such as a password would otherwise take the markup after it along.
        const MARKUP: [char; 5] = ['<', '>', '"', '{', '}'];
        Ok(text.map(|text| {
            let piece = |piece: &str| {
                let words = piece.strip_suffix(MARKUP).unwrap_or(piece);
                format!("{}{}", mask.value(words).for_people(), &piece[words.len()..])
            };
            text.split_inclusive(MARKUP).map(piece).collect()
        }))
    }

    fn svg(&self, address: &str) -> Option<Result<Masked>> {
        address
            .ends_with(".svg")
            .then(|| self.artifact_text(address, Mask { id: "", sensitive: false }))
    }

    /// The pixels of an attached image or SVG.
    pub fn picture_pixels(&self, address: &str) -> Result<image::DynamicImage> {
        match self.svg(address) {
            Some(svg) => {
                vector::pixels(&svg?).map_err(|cause| Error::damaged(address.as_ref(), cause))
            }
            None => self.asset_pixels(address),
        }
    }

    /// The diagram that a preview shows, as Mermaid.
    pub fn preview_mermaid(&self, address: &str) -> Option<String> {
        mermaid_in(&self.svg(address)?.ok()?)
    }

    /// An attached image or SVG as a `data:` address.
    pub(super) fn data_address(&self, address: &str, mask: Mask<'_>) -> Result<String> {
        let (kind, text) = if address.ends_with(".svg") {
            ("image/svg+xml", BASE64_STANDARD.encode(&*self.artifact_text(address, mask)?))
        } else {
            let picture = self.picture(address)?;
            (picture.format.to_mime_type(), BASE64_STANDARD.encode(picture.bytes))
        };
        Ok(format!("data:{kind};base64,{text}"))
    }

    /// Hands a diagram's or a deck's file to the desktop.
    pub(in crate::ops) fn open_artifact(&self, address: &str) -> Result<()> {
        let path =
            name_in(address).map(|name| self.store.asset_path(&name)).filter(|path| path.is_file());
        viewer::launch(path.ok_or_else(|| error!(NoArtifact, address = address))?.as_os_str())
    }
}
