//! The files that imported notes link to.

use std::path::Path;

use crate::error::Result;
use crate::exchange::{Attachment, Content, extension, file_name, read_file};
use crate::media::picture::Picture;
use crate::media::shrink::shrink;
use crate::note::base36;
use crate::store::assets::{MAX_ASSET_BYTES, is_encoded, is_file_name, safe_stem, stored_form};

/// A file keeps its bytes, unless it is an image too large for the store. Its name follows from
/// them, so that importing it again adds nothing; one that we `exported` has a name already.
pub fn attachment(path: &Path, exported: bool) -> Result<Attachment> {
    let own_name = file_name(path);
    let mut end = extension(path);
    end.retain(|c| c.is_ascii_alphanumeric());
    let (bytes, mut smaller) = if is_encoded(&own_name) {
        let picture = Picture::open(path)?;
        let too_large = picture.bytes.len() > MAX_ASSET_BYTES;
        let smaller = too_large.then(|| shrink(&picture)).transpose()?.flatten();
        smaller.as_ref().unwrap_or(&picture).extension().clone_into(&mut end);
        (picture.bytes, smaller)
    } else {
        (read_file(path)?, None)
    };
    let name = if exported && smaller.is_none() && is_file_name(&own_name) {
        own_name
    } else {
        let digest = base36(xxhash_rust::xxh3::xxh3_64(&bytes) >> 16);
        let stem = safe_stem(&path.file_stem().unwrap_or_default().to_string_lossy());
        format!("{digest}-{stem}.{end}").trim_end_matches('.').to_owned()
    };
    let content = match smaller.take() {
        Some(smaller) => Content::Stored(stored_form(&name, smaller.bytes)),
        None => Content::Original(path.to_owned()),
    };
    Ok(Attachment { name, content })
}
