//! Reads images. Their type is judged by content, and their size before any pixel is decoded.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits};

use crate::error;
use crate::error::{At, Error, Result};

const MAX_FILE_BYTES: u64 = 50 << 20;
const MAX_PIXELS: u64 = 100_000_000;
/// Room for the most pixels at four channels of 16 bits.
const MAX_DECODER_BYTES: u64 = 1 << 30;

/// The bytes of a PNG, JPEG, GIF or WebP file whose header is within the limits.
pub struct Picture {
    pub bytes: Vec<u8>,
    pub format: ImageFormat,
    /// What messages call it.
    pub label: PathBuf,
}

pub struct Decoded {
    /// Turned upright.
    pub pixels: DynamicImage,
    pub colour_profile: Option<Vec<u8>>,
}

impl Picture {
    pub fn open(path: &Path) -> Result<Self> {
        let about = path.metadata().at_optional(path)?.filter(|about| about.is_file());
        let about = about.ok_or_else(|| error!(NoFile, path = path.display()))?;
        if about.len() > MAX_FILE_BYTES {
            return Err(error!(ImageTooLarge, path = path.display()));
        }
        let mut file = BufReader::new(File::open(path).at(path)?);
        let format = check_header(&mut file, path)?;
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)).at(path)?;
        Ok(Self { bytes, format, label: path.to_owned() })
    }

    pub fn from_bytes(bytes: Vec<u8>, label: &Path) -> Result<Self> {
        let format = check_header(Cursor::new(&bytes), label)?;
        Ok(Self { bytes, format, label: label.to_owned() })
    }

    /// Bare pixels, as a clipboard gives them, become a PNG.
    pub fn from_pixels(pixels: &DynamicImage, label: &Path) -> Result<Self> {
        Self::from_bytes(png(pixels).map_err(|cause| broken(label, cause))?, label)
    }

    pub fn extension(&self) -> &'static str {
        self.format.extensions_str()[0]
    }

    /// Of an animation, the first frame.
    pub fn decode(&self) -> Result<Decoded> {
        let decode = || -> ImageResult<Decoded> {
            let mut decoder = decoder(Cursor::new(&self.bytes), self.format)?;
            let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
            let colour_profile = decoder.icc_profile().unwrap_or_default();
            let mut pixels = DynamicImage::from_decoder(decoder)?;
            pixels.apply_orientation(orientation);
            Ok(Decoded { pixels, colour_profile })
        };
        decode().map_err(|cause| broken(&self.label, cause))
    }
}

/// Whether a file starts as an image of a type that can be attached.
pub fn is_image_file(path: &Path) -> bool {
    path.is_file() && File::open(path).is_ok_and(|file| format_of(BufReader::new(file)).is_some())
}

pub fn png(pixels: &DynamicImage) -> ImageResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, ImageFormat::Png).map(|()| bytes.into_inner())
}

/// Scales to exactly this size.
pub fn scaled(pixels: &DynamicImage, width: u32, height: u32) -> DynamicImage {
    let (width, height) = (width.max(1), height.max(1));
    // The good filter is slow and needs 16 bytes a pixel, so a rough one does most of a long way.
    if pixels.width() > 3 * width && pixels.height() > 3 * height {
        return scaled(&pixels.thumbnail_exact(2 * width, 2 * height), width, height);
    }
    pixels.resize_exact(width, height, FilterType::CatmullRom)
}

pub(super) fn broken(label: &Path, cause: image::ImageError) -> Error {
    error!(ImageBroken, path = label.display(), cause = cause)
}

fn format_of(source: impl BufRead + Seek) -> Option<ImageFormat> {
    use ImageFormat::{Gif, Jpeg, Png, WebP};
    let format = ImageReader::new(source).with_guessed_format().ok()?.format();
    format.filter(|format| matches!(format, Png | Jpeg | Gif | WebP))
}

fn decoder<'a>(
    source: impl BufRead + Seek + 'a,
    format: ImageFormat,
) -> ImageResult<impl ImageDecoder + 'a> {
    let (mut reader, mut limits) = (ImageReader::with_format(source, format), Limits::default());
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    reader.limits(limits);
    reader.into_decoder()
}

fn check_header(mut source: impl BufRead + Seek, label: &Path) -> Result<ImageFormat> {
    let format = format_of(&mut source).ok_or_else(|| error!(NotImage, path = label.display()))?;
    let (width, height) = decoder(source, format).map_err(|it| broken(label, it))?.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(error!(ImagePixels, path = label.display(), width = width, height = height));
    }
    Ok(format)
}
