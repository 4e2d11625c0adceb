//! Recognises what a terminal types when files are dropped on it.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;

use super::picture::is_image_file;
use crate::secret::Raw;

/// Longer than any list of dropped files, and short enough to look at on every paste.
const MOST_BYTES: usize = 64 << 10;

/// The images that a paste names, or none if it holds anything else as well.
pub fn dropped_images(pasted: Raw<&str>) -> Vec<PathBuf> {
    let text = pasted.expose().trim();
    if text.len() > MOST_BYTES {
        return Vec::new();
    }
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let images: Option<Vec<_>> = lines.map(images_on).collect();
    images.unwrap_or_default().concat()
}

/// Some terminals quote or escape names for a shell, and others type one bare name a line.
fn images_on(line: &str) -> Option<Vec<PathBuf>> {
    if let Some(path) = image_at(line) {
        return Some(vec![path]);
    }
    // A shell takes `#` for the start of a comment, which would drop those words unseen.
    let words = shell_words::split(&format!("{line} .")).ok()?;
    let (_, words) = words.split_last().filter(|(last, _)| *last == ".")?;
    words.iter().map(|word| image_at(word)).collect()
}

/// A drop is always an absolute path; `logo.png` is more likely meant as text.
fn image_at(word: &str) -> Option<PathBuf> {
    let path = match word.strip_prefix("file://") {
        Some(url) => {
            let path = url.strip_prefix("localhost").unwrap_or(url);
            PathBuf::from(&*percent_decode_str(path).decode_utf8().ok()?)
        }
        None => PathBuf::from(word),
    };
    (path.is_absolute() && is_image_file(&path)).then_some(path)
}
