//! Pasting from the system clipboard, and showing an image in the system viewer.

use std::path::Path;

use super::{Attached, Notebook};
use crate::error::Result;
use crate::media::picture::Picture;
use crate::media::{clipboard, html, viewer};
use crate::secret::Raw;
use crate::t;

pub enum Clip {
    Text(Raw),
    Image(Attached),
    Empty,
}

impl Notebook {
    /// What a paste should insert. With `rich`, formatted text comes as Markdown. An image is
    /// attached if there is no text.
    pub fn clipboard_content(&self, rich: bool) -> Result<Clip> {
        let content = clipboard::read(rich)?;
        if let Some(pixels) = content.image {
            let picture = Picture::from_pixels(&pixels, Path::new(&*t!("image-on-clipboard")))?;
            return self.attach(&picture, "image").map(Clip::Image);
        }
        let markdown = content.html.and_then(|html| html::to_markdown(html.borrowed()));
        Ok(markdown.or(content.text).map_or(Clip::Empty, Clip::Text))
    }

    /// Shows an attached file. An image is stored as base64, so the viewer gets a decoded copy.
    pub fn open_image(&self, address: &str) -> Result<()> {
        if super::visual::is_artifact(address) {
            return self.open_artifact(address);
        }
        let copies = self.places.cache.join(&self.key).join("viewed");
        viewer::open_picture(&self.picture(address)?, &copies)
    }
}
