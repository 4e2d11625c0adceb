//! Attaching images, reading them back, and removing those that nothing links to.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::{Changed, Notebook};
use crate::error::Result;
use crate::media::picture::Picture;
use crate::media::shrink::shrink;
use crate::secret::{Masked, Raw, scrub};
use crate::store::assets::{Asset, address_of, is_encoded, name_in};
use crate::{error, outbound, t, text};

/// An image this new may be linked from text that has been neither saved nor drafted yet.
const GRACE: Duration = Duration::from_secs(10 * 60);

pub struct Attached {
    /// `![alt](assets/name)`
    pub markdown: Raw,
    /// That it is attached, and by how much it shrank.
    pub message: Masked,
    pub asset: StoredImage,
}

outbound! {
    pub struct StoredImage {
        pub name: Masked,
        pub bytes: usize,
        pub original_bytes: usize,
    }

    pub struct AssetRow {
        pub name: Masked,
        /// The size of its file.
        pub bytes: u64,
        pub used: bool,
        /// Attached in the last minutes, and so not pruned yet.
        pub recent: bool,
    }
}

impl AssetRow {
    fn is_prunable(&self) -> bool {
        !self.used && !self.recent
    }
}

/// Whether an address has the form of an attached image's.
pub fn is_asset_address(address: &str) -> bool {
    name_in(address).is_some()
}

/// An image, or a diagram or deck with the stamp that we give it. Any other file is never pruned.
fn is_ours(name: &str) -> bool {
    is_encoded(name)
        || crate::store::assets::is_stamped(name) && super::visual::is_artifact(&address_of(name))
}

impl Notebook {
    /// Stores the image at `path`, in which a leading `~` is the home directory.
    pub fn attach_file(&self, path: &Path) -> Result<Attached> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        self.attach(&Picture::open(&self.places.expand(path))?, &stem)
    }

    /// Stores the image at `path` and links it at the end of a note.
    pub fn attach_to_note(&self, name: &str, path: &Path) -> Result<(Attached, Changed)> {
        let attached = self.attach_file(path)?;
        let body = Some(super::BodyEdit::Append(attached.markdown.clone()));
        let changed = self.revise(name, &super::Revise { body, ..Default::default() })?;
        Ok((attached, changed))
    }

    pub(super) fn attach(&self, original: &Picture, stem: &str) -> Result<Attached> {
        let smaller = shrink(original)?;
        let kept = smaller.as_ref().unwrap_or(original);
        let stamp = chrono::Local::now().format("%Y%m%d-%H%M%S").to_string();
        let name = self.store.add_asset(&stamp, stem, kept.extension(), &kept.bytes)?;
        let (before, after) = (original.bytes.len(), kept.bytes.len());
        let size = text::byte_size(after as u64);
        let message = if smaller.is_some() {
            let percent = (before - after) * 100 / before;
            t!(
                "image-shrunk",
                before = text::byte_size(before as u64),
                size = size,
                percent = percent
            )
        } else {
            t!("image-attached", size = size)
        };
        // These would end the description early, or make it markup.
        let alt = text::one_line(stem).replace(['[', ']', '\\', '`', '<', '>', '|'], "");
        Ok(Attached {
            markdown: format!("![{alt}]({})", address_of(&name)).into(),
            message,
            asset: StoredImage { name: scrub(name), bytes: after, original_bytes: before },
        })
    }

    pub(super) fn picture(&self, address: &str) -> Result<Picture> {
        let name = name_in(address).ok_or_else(|| error!(NoAsset, address = address))?;
        Picture::from_bytes(self.store.read_asset(&name)?, &self.store.asset_path(&name))
    }

    /// The pixels of an attached image, upright. No other address is ever read.
    pub fn asset_pixels(&self, address: &str) -> Result<image::DynamicImage> {
        Ok(self.picture(address)?.decode()?.pixels)
    }

    fn survey_assets(&self) -> Result<Vec<(String, AssetRow)>> {
        let mut assets = self.store.asset_files()?;
        assets.retain(|asset| is_ours(&asset.name));
        let spare_drafts = self.places.data.join(&self.key).join("drafts");
        let used = self.store.assets_in_use(&assets, &spare_drafts)?;
        let row = |asset: &Asset| AssetRow {
            name: scrub(&asset.name),
            bytes: asset.bytes,
            used: used.contains(&*asset.name),
            recent: asset.modified.elapsed().unwrap_or_default() < GRACE,
        };
        Ok(assets.iter().map(|asset| (asset.name.clone(), row(asset))).collect())
    }

    /// Every attached image, oldest first.
    pub fn assets(&self) -> Result<Vec<AssetRow>> {
        Ok(self.survey_assets()?.into_iter().map(|(_, row)| row).collect())
    }

    /// What pruning would remove.
    pub fn unused_assets(&self) -> Result<Vec<AssetRow>> {
        Ok(self.assets()?.into_iter().filter(AssetRow::is_prunable).collect())
    }

    /// Removes those of the `previewed` images that are still unused, and returns how many.
    pub fn prune_assets(&self, previewed: &[AssetRow]) -> Result<usize> {
        if previewed.is_empty() {
            return Ok(0);
        }
        let previewed: BTreeSet<&Masked> = previewed.iter().map(|row| &row.name).collect();
        self.require_user()?;
        let lock = self.lock()?;
        let mut doomed = self.survey_assets()?;
        doomed.retain(|(_, row)| row.is_prunable() && previewed.contains(&row.name));
        doomed.iter().try_for_each(|(name, _)| self.store.remove_asset(&lock, name))?;
        Ok(doomed.len())
    }
}
