//! Plain SVG: shapes and real text, with no style sheet, script or reference to anything outside.

use resvg::usvg::roxmltree;

use crate::text;

pub const INK: &str = "#1f2937";
pub const FAINT: &str = "#6b7280";
pub const LINE_HEIGHT: f64 = 18.0;
const FONTS: &str =
    "Noto Sans CJK SC, PingFang SC, Microsoft YaHei, Noto Sans, Helvetica, sans-serif";
const MARGIN: f64 = 16.0;

pub type Point = [f64; 2];

/// Text for XML or HTML, as content or as an attribute's value.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// Room for a label in any usual font, as the reader's is not known.
pub fn text_width(text: &str) -> f64 {
    let narrow = text.chars().filter(char::is_ascii).count();
    let wide = text
        .chars()
        .filter(|c| c.is_ascii_uppercase() || matches!(c, 'm' | 'w' | '@' | '%'))
        .count();
    8.0 * narrow as f64 + 3.5 * wide as f64 + 7.5 * (text::width(text) - narrow) as f64
}

pub fn points(points: &[Point]) -> String {
    points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

pub struct Picture {
    size: Point,
    body: String,
}

impl Picture {
    pub fn new(size: Point) -> Self {
        Self { size, body: String::new() }
    }

    /// Adds markup of our own making.
    pub fn add(&mut self, markup: impl AsRef<str>) {
        self.body.extend([markup.as_ref(), "\n"]);
    }

    /// `y` is the middle of the line, and `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, [x, y]: Point, anchor: &str, text: &str) {
        if !text.is_empty() {
            self.add(format!(
                r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}">{}</text>"#,
                y + 5.0,
                escape(text)
            ));
        }
    }

    pub fn centred(&mut self, [x, y]: Point, lines: &[String]) {
        for (at, line) in lines.iter().enumerate() {
            self.text(
                [x, y + (at as f64 - (lines.len() - 1) as f64 / 2.0) * LINE_HEIGHT],
                "middle",
                line,
            );
        }
    }

    pub fn line(&mut self, through: &[Point], colour: &str, width: f64) {
        self.add(format!(r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"/>"#, points(through)));
    }

    pub fn rect(&mut self, [x, y]: Point, [width, height]: Point, attributes: &str) {
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {attributes}/>"#
        ));
    }

    /// The whole file. `mermaid` is the same diagram, for terminals that show no pixels.
    pub fn document(&self, title: &str, footer: &str, mermaid: &str) -> String {
        let band = |text: &str, height: f64| if text.is_empty() { 0.0 } else { height };
        let inner = self.size[0].max(text_width(title) * 1.2).max(text_width(footer) * 0.8);
        let top = MARGIN + band(title, 34.0);
        let (width, height) = (
            (inner + 2.0 * MARGIN).ceil(),
            (top + self.size[1] + band(footer, 22.0) + MARGIN).ceil(),
        );
        let mut page = Self::new([width, height]);
        page.add(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}" font-size="14" fill="{INK}">"#));
        page.add(format!("<title>{}</title>", escape(title)));
        if !mermaid.is_empty() {
            page.add(format!(r#"<metadata id="mermaid">{}</metadata>"#, escape(mermaid)));
        }
        page.rect([0.0, 0.0], page.size, r#"fill="white""#);
        page.add(r#"<g font-size="16" font-weight="bold">"#);
        page.text([width / 2.0, MARGIN + 8.0], "middle", title);
        page.add(format!(
            r#"</g><g transform="translate({:.1} {top})">"#,
            (width - self.size[0]) / 2.0
        ));
        page.add(self.body.trim_end());
        page.add(format!(r#"</g><g font-size="11" fill="{FAINT}">"#));
        page.text([width - MARGIN, height - MARGIN], "end", footer);
        page.add("</g></svg>");
        page.body
    }
}

/// The diagram of one of our previews, as Mermaid.
pub fn mermaid_in(svg: &str) -> Option<String> {
    let document = roxmltree::Document::parse(svg).ok()?;
    let mut children = document.root_element().children();
    let found = children
        .find(|node| node.has_tag_name("metadata") && node.attribute("id") == Some("mermaid"));
    found?.text().map(str::to_owned)
}
