//! SVG as pixels. Nothing that a file names is loaded, and fonts only if it has text.

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, ImageHrefResolver, Options, Resolvers, Tree};

const LONGEST_SIDE: f32 = 2400.0;
/// For text in a font that is not installed, which would otherwise be left out.
const FONTS: [&str; 5] = ["Noto Sans", "DejaVu Sans", "Helvetica", "Arial", "Liberation Sans"];

fn system_fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let families = || fonts.faces().flat_map(|face| &face.families).map(|(name, _)| &**name);
    let usual = FONTS.into_iter().find(|font| families().any(|name| name == *font));
    let family = usual.or(families().next()).map(str::to_owned);
    if let Some(family) = family {
        fonts.set_serif_family(&family);
        fonts.set_sans_serif_family(family);
    }
    fonts
}

/// At twice its size, on white, as a diagram's ink is dark whatever the terminal's background.
pub fn pixels(svg: &str) -> Result<DynamicImage, String> {
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = Resolvers { image_href, font: &FontdbResolver::new(system_fonts) };
    let tree =
        Tree::from_str(svg, &Options::default(), &resolvers).map_err(|cause| cause.to_string())?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (LONGEST_SIDE / width.max(height)).min(2.0);
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).ok_or("size")?;
    pixmap.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(RgbaImage::from_raw(width, height, pixmap.take()).ok_or("size")?.into())
}
