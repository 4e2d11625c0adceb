//! Makes a large PNG or JPEG small enough to be worth keeping in a note.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{DynamicImage, ImageEncoder, ImageFormat, ImageResult};

use super::picture::{Decoded, Picture, broken, scaled};
use crate::error;
use crate::error::Result;
use crate::store::assets::MAX_ASSET_BYTES;

/// A file up to this size is kept byte for byte.
const SMALL_BYTES: usize = 1 << 20;
const LONG_SIDE: f64 = 2560.0;
/// Wins over [`LONG_SIDE`], so that the text of a long screenshot stays readable.
const SHORT_SIDE: f64 = 1280.0;
const JPEG_QUALITY: u8 = 85;

/// A smaller file for the same picture, or `None` if it is best stored as it is. Either way the
/// result is within the store's limit and is known to decode.
pub fn shrink(picture: &Picture) -> Result<Option<Picture>> {
    let fits = picture.bytes.len() <= MAX_ASSET_BYTES;
    let shrinkable = is_still_png_or_jpeg(picture);
    if !fits && !shrinkable {
        return Err(error!(ImageNotShrunk, path = picture.label.display()));
    }
    let Decoded { pixels, colour_profile } = picture.decode()?;
    if picture.bytes.len() <= SMALL_BYTES || !shrinkable {
        return Ok(None);
    }
    let pixels = eight_bit(pixels);
    // The pixels are RGB by now, so a profile for grey or CMYK would describe them wrongly.
    let profile = colour_profile.filter(|profile| profile.get(16..20) == Some(b"RGB "));
    let (width, height) = (f64::from(pixels.width()), f64::from(pixels.height()));
    let mut scale = (LONG_SIDE / width.max(height)).max(SHORT_SIDE / width.min(height)).min(1.0);
    loop {
        let smaller =
            scaled(&pixels, (width * scale).round() as u32, (height * scale).round() as u32);
        let (bytes, format) = encode_best(&smaller, picture.format, profile.as_deref())
            .map_err(|cause| broken(&picture.label, cause))?;
        if bytes.len() <= MAX_ASSET_BYTES {
            let gained = bytes.len() < picture.bytes.len();
            return Ok(gained.then(|| Picture { bytes, format, label: picture.label.clone() }));
        }
        if fits {
            return Ok(None);
        }
        // Bytes go with area; aiming a little low saves another round.
        scale *= 0.95 * (MAX_ASSET_BYTES as f64 / bytes.len() as f64).sqrt();
    }
}

fn is_still_png_or_jpeg(picture: &Picture) -> bool {
    let animated = || PngDecoder::new(Cursor::new(&picture.bytes)).and_then(|png| png.is_apng());
    match picture.format {
        ImageFormat::Png => !animated().unwrap_or_default(),
        format => format == ImageFormat::Jpeg,
    }
}

/// RGB, with an alpha channel only if it is used: screenshots often carry an opaque one.
fn eight_bit(pixels: DynamicImage) -> DynamicImage {
    if !pixels.color().has_alpha() {
        return pixels.into_rgb8().into();
    }
    let pixels = pixels.into_rgba8();
    let transparent = pixels.pixels().any(|pixel| pixel[3] < u8::MAX);
    if transparent { pixels.into() } else { DynamicImage::from(pixels).into_rgb8().into() }
}

/// A PNG stays one unless it is opaque and still large, which marks it as a photograph.
fn encode_best(
    pixels: &DynamicImage,
    original: ImageFormat,
    profile: Option<&[u8]>,
) -> ImageResult<(Vec<u8>, ImageFormat)> {
    const JPEG_SIDE: u32 = u16::MAX as u32;
    let (mut png, mut jpeg) = (Vec::new(), Vec::new());
    if original == ImageFormat::Png {
        let encoder =
            PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive);
        encode(pixels, encoder, profile)?;
        let too_long = pixels.width().max(pixels.height()) > JPEG_SIDE;
        if png.len() <= SMALL_BYTES || pixels.color().has_alpha() || too_long {
            return Ok((png, ImageFormat::Png));
        }
    }
    encode(pixels, JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY), profile)?;
    let png_wins = !png.is_empty() && png.len() <= jpeg.len();
    Ok(if png_wins { (png, ImageFormat::Png) } else { (jpeg, ImageFormat::Jpeg) })
}

fn encode(
    pixels: &DynamicImage,
    mut encoder: impl ImageEncoder,
    profile: Option<&[u8]>,
) -> ImageResult<()> {
    if let Some(profile) = profile {
        encoder.set_icc_profile(profile.to_vec()).map_err(image::ImageError::Unsupported)?;
    }
    pixels.write_with_encoder(encoder)
}
