//! Scales an image to whole cells, and turns it into cells or into a terminal's own format.

use image::{DynamicImage, Rgba, RgbaImage, imageops};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::protocol::Protocol;
use crate::ops::scaled;

const MOST_ROWS: u32 = 16;
/// For a terminal that does not say.
const USUAL_CELL: Size = Size { width: 10, height: 20 };
/// Looks empty but differs from an empty cell, so the painter writes over pixels that must go.
const RESERVED: &str = "\u{a0}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

/// The size at which an image is shown. It is never enlarged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    pixels: Size,
    cell: Size,
    cell_known: bool,
}

impl Fit {
    pub fn new(image: Size, columns: usize, known_cell: Option<Size>) -> Self {
        let cell = known_cell.unwrap_or(USUAL_CELL);
        let (width, height) = (f64::from(image.width), f64::from(image.height));
        let across = columns as f64 * f64::from(cell.width) / width;
        let scale = across.min(f64::from(MOST_ROWS * cell.height) / height).min(1.0);
        let side = |length: f64| ((length * scale).round() as u32).max(1);
        let pixels = Size { width: side(width), height: side(height) };
        Self { pixels, cell, cell_known: known_cell.is_some() }
    }

    pub fn columns(self) -> usize {
        self.pixels.width.div_ceil(self.cell.width) as usize
    }

    pub fn rows(self) -> usize {
        self.pixels.height.div_ceil(self.cell.height) as usize
    }
}

pub struct Rendered {
    /// Names it to the terminal, where other programs' images live too.
    pub id: u32,
    pub fit: Fit,
    form: Form,
}

enum Form {
    /// Two rows of colours for each row of cells; `None` is transparent.
    Blocks(Vec<Option<Color>>),
    /// Each row, as the terminal takes it.
    Pixels(Vec<String>),
}

impl Rendered {
    pub fn new(image: &DynamicImage, fit: Fit, protocol: Protocol) -> Option<Self> {
        let (columns, rows) = (fit.columns() as u32, fit.rows() as u32);
        let blocks = |true_colour| {
            let dots = scaled(image, columns, 2 * rows).into_rgba8();
            Form::Blocks(dots.pixels().map(|&dot| colour(dot, true_colour)).collect())
        };
        let form = match protocol {
            Protocol::Blocks { true_colour } => blocks(true_colour),
            // Sixel cannot be told to fill cells, so rows of a guessed height would not meet.
            Protocol::Sixel if !fit.cell_known => blocks(false),
            _ => {
                let image = scaled(image, fit.pixels.width, fit.pixels.height).into_rgba8();
                let row = |row: u32| {
                    let mut strip = RgbaImage::new(columns * fit.cell.width, fit.cell.height);
                    imageops::replace(&mut strip, &image, 0, -i64::from(row * fit.cell.height));
                    protocol.encode(strip, columns)
                };
                Form::Pixels((0..rows).map(row).collect::<Option<_>>()?)
            }
        };
        Some(Self { id: fastrand::u32(1..1 << 24), fit, form })
    }

    pub fn has_pixels(&self) -> bool {
        matches!(self.form, Form::Pixels(_))
    }

    pub fn encoded_row(&self, slice: usize) -> &str {
        match &self.form {
            Form::Pixels(rows) => &rows[slice],
            Form::Blocks(_) => "",
        }
    }

    pub fn bytes(&self) -> usize {
        match &self.form {
            Form::Blocks(dots) => size_of_val(&dots[..]),
            Form::Pixels(rows) => rows.iter().map(String::len).sum(),
        }
    }

    pub fn draw(&self, slice: usize, area: Rect, buf: &mut Buffer) {
        let columns = self.fit.columns();
        for (column, position) in area.positions().take(columns).enumerate() {
            let cell = &mut buf[position];
            let Form::Blocks(dots) = &self.form else {
                cell.set_symbol(RESERVED).set_fg(self.mark(slice));
                continue;
            };
            let upper = 2 * slice * columns + column;
            match (dots[upper], dots[upper + columns]) {
                (Some(upper), Some(lower)) => cell.set_char('▀').set_fg(upper).set_bg(lower),
                (Some(upper), None) => cell.set_char('▀').set_fg(upper),
                (None, Some(lower)) => cell.set_char('▄').set_fg(lower),
                (None, None) => cell,
            };
        }
    }

    /// Whether the cells reserved for a row are still as [`Rendered::draw`] left them.
    pub fn is_intact(&self, slice: usize, area: Rect, frame: &Buffer) -> bool {
        let reserved =
            |cell: &ratatui::buffer::Cell| cell.symbol() == RESERVED && cell.fg == self.mark(slice);
        area.positions().all(|position| frame.cell(position).is_some_and(reserved))
    }

    /// An unseen colour that makes the cells of one row differ from those of any other.
    fn mark(&self, slice: usize) -> Color {
        let [red, green, ..] = self.id.to_le_bytes();
        Color::Rgb(red, green, slice as u8)
    }
}

fn colour(Rgba([red, green, blue, alpha]): Rgba<u8>, true_colour: bool) -> Option<Color> {
    (alpha >= 128).then(|| {
        if true_colour {
            Color::Rgb(red, green, blue)
        } else {
            Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0)
        }
    })
}
