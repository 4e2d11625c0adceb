//! Images to test with.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use crate::common::{Pty, Sandbox};

pub const RED: Rgb<u8> = Rgb([255, 0, 0]);
pub const BLUE: Rgb<u8> = Rgb([0, 0, 255]);

/// Red above, blue below.
pub fn flag(width: u32, height: u32) -> DynamicImage {
    RgbImage::from_fn(width, height, |_, y| if y < height / 2 { RED } else { BLUE }).into()
}

/// Does not compress, like a photograph but more so.
pub fn noise(width: u32, height: u32) -> RgbImage {
    let mut bytes = vec![0; (3 * width * height) as usize];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    RgbImage::from_raw(width, height, bytes).unwrap()
}

pub fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(image: &DynamicImage) -> Vec<u8> {
    encoded(image, ImageFormat::Png)
}

impl Sandbox {
    /// Writes a file in the working directory.
    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.project.join(name);
        fs::write(&path, bytes).unwrap();
        path
    }

    /// The app in rich mode, with the cursor at the start of a note `n` that has this body.
    pub fn editing(&self, body: &str) -> Pty {
        let config = self.home.join(".config/dsh-notes");
        fs::create_dir_all(&config).unwrap();
        fs::write(config.join("config.toml"), "rich = true\n").unwrap();
        self.write("n.md", format!("---\ntitle: Sample\n---\n{body}"));
        let mut pty = self.tui(&["n"], 70, 30);
        pty.wait_for("Sample").send("\x1b[1;5H");
        pty
    }

    pub fn put_asset(&self, name: &str, image: &[u8]) {
        self.write(&format!("assets/{name}"), BASE64_STANDARD.encode(image));
    }

    /// The bytes of a stored image. The decoder is strict about padding and white space.
    pub fn asset(&self, name: &str) -> Vec<u8> {
        BASE64_STANDARD.decode(fs::read(self.store.join("assets").join(name)).unwrap()).unwrap()
    }

    pub fn asset_names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.store.join("assets")).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
