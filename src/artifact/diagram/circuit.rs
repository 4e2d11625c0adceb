//! A circuit as Circuitikz, and as our own picture.

use super::description::{Circuit, Component, Part};
use super::svg::{INK, Picture, Point, text_width};

pub const TEX_BEGIN: &str = r"\begin{circuitikz}";
pub const TEX_END: &str = r"\end{circuitikz}";
/// Pixels to a centimetre.
const SCALE: f64 = 48.0;
const RING: &str = "M-16 0a16 16 0 1 0 32 0a16 16 0 1 0-32 0";

impl Component {
    /// Circuitikz's name for it, and our symbol: a path along the x axis from -20 to 20.
    /// Batteries and voltage sources have their plus at `from`; diodes and currents point at `to`.
    fn symbols(self) -> (&'static str, String) {
        let diode = "M-20 0H-10M10 0H20M-10-10V10L10 0ZM10-10V10";
        let ringed = |inside: &str| format!("M-20 0H-16M16 0H20{RING}{inside}");
        match self {
            Self::Wire => ("short", "M-20 0H20".into()),
            Self::Resistor => ("R", "M-20 0l3-8 7 16 7-16 6 16 7-16 7 16 3-8".into()),
            Self::Capacitor => ("C", "M-20 0H-4M4 0H20M-4-13V13M4-13V13".into()),
            Self::Inductor => ("L", format!("M-20 0{}", "a5 7 0 0 1 10 0".repeat(4))),
            Self::Diode => ("D", diode.into()),
            Self::Led => ("leD", format!("{diode}M0 12l6 7m-4 0h4v-4M8 12l6 7m-4 0h4v-4")),
            Self::Battery => ("battery1", "M-20 0H-4M4 0H20M-4-14V14M4-7V7".into()),
            Self::Voltage => ("V", ringed("M-11 0h8m-4-4v8M7-4v8")),
            Self::Current => ("I", ringed("M-9 0H9m-5-4 5 4-5 4")),
            Self::Switch => ("nos", "M-20 0H-12L11-11M12 0H20".into()),
            Self::Lamp => ("lamp", ringed("M-11-11 11 11M-11 11 11-11")),
            Self::Ground => ("ground", "M0 0V14M-12 14H12M-8 19H8M-4 24H4".into()),
        }
    }
}

/// Every character that TeX or TikZ gives a meaning is spelled out.
fn tex_text(label: &str) -> String {
    let spell = |c: char| match c {
        'Ω' | '\u{2126}' => r"$\Omega$".into(),
        'µ' | 'μ' => r"$\mu$".into(),
        '±' => r"$\pm$".into(),
        '°' => r"$^\circ$".into(),
        '▒' => "*".into(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' | '>' | '|' => format!("${c}$"),
        '=' | ',' | '[' | ']' => format!("{{{c}}}"),
        _ => c.to_string(),
    };
    label.chars().map(spell).collect()
}

pub fn tex(circuit: &Circuit) -> String {
    let mut drawing = format!("{TEX_BEGIN}[american]\n");
    for Part { kind, from: [x, y], to, label } in &circuit.parts {
        let (name, label) = (kind.symbols().0, tex_text(label));
        drawing += &match to.filter(|_| *kind != Component::Ground) {
            Some([to_x, to_y]) => {
                let label =
                    if label.is_empty() { label } else { format!(r", l={{\mbox{{{label}}}}}") };
                format!("  \\draw ({x},{y}) to[{name}{label}] ({to_x},{to_y});\n")
            }
            None => format!(
                "  \\draw ({x},{y}) node[{name}] {{}} node[below right=8pt] {{\\mbox{{{label}}}}};\n"
            ),
        };
    }
    tex_document(&(drawing + TEX_END))
}

/// A page that is as large as the drawing. Beyond ASCII it needs XeLaTeX or Tectonic.
pub fn tex_document(drawing: &str) -> String {
    let fonts = if drawing.is_ascii() {
        ""
    } else {
        r"\usepackage{fontspec}
\IfFontExistsTF{Noto Sans CJK SC}{\setmainfont{Noto Sans CJK SC}}{%
\IfFontExistsTF{PingFang SC}{\setmainfont{PingFang SC}}{%
\IfFontExistsTF{WenQuanYi Micro Hei}{\setmainfont{WenQuanYi Micro Hei}}{}}}
\tracinglostchars=3
"
    };
    format!(
        r"\documentclass{{article}}
\usepackage{{circuitikz}}
{fonts}\newsavebox\drawing
\begin{{document}}
\begin{{lrbox}}\drawing
{drawing}
\end{{lrbox}}
\pdfpagewidth=\dimexpr\wd\drawing+20pt\relax
\pdfpageheight=\dimexpr\ht\drawing+\dp\drawing+20pt\relax
\hoffset=\dimexpr10pt-1in\relax \voffset=\hoffset
\shipout\box\drawing
\end{{document}}
"
    )
}

pub fn picture(circuit: &Circuit) -> Picture {
    let ends = || circuit.parts.iter().flat_map(|part| [Some(part.from), part.to]).flatten();
    let [(left, right), (low, high)] = [0, 1].map(|axis| {
        ends().fold((f64::MAX, f64::MIN), |(least, most), end| {
            (end[axis].min(least), end[axis].max(most))
        })
    });
    let overhang = |part: &Part| {
        let is_level = part.to.is_some_and(|to| to[1] == part.from[1] && to != part.from);
        text_width(&part.label) / if is_level { 2.0 } else { 1.0 }
    };
    let margin = [circuit.parts.iter().map(overhang).fold(0.0, f64::max) + 26.0, 42.0];
    let place = |[x, y]: Point| [margin[0] + (x - left) * SCALE, margin[1] + (high - y) * SCALE];
    let mut picture = Picture::new([
        (right - left) * SCALE + 2.0 * margin[0],
        (high - low) * SCALE + 2.0 * margin[1],
    ]);
    for part in &circuit.parts {
        let [from, to] = [part.from, part.to.unwrap_or(part.from)].map(place);
        let ([x, y], angle) = (
            [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0),
            (to[1] - from[1]).atan2(to[0] - from[0]),
        );
        let half = (to[0] - x).hypot(to[1] - y);
        let path = match part.kind {
            Component::Wire => format!("M{:.1} 0H{half:.1}", -half),
            Component::Ground => part.kind.symbols().1,
            _ => format!("M{:.1} 0H-20M20 0H{half:.1}{}", -half, part.kind.symbols().1),
        };
        picture.add(format!(
            r#"<path transform="translate({x:.1} {y:.1}) rotate({:.1})" d="{path}" fill="none" stroke="{INK}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"/>"#,
            angle.to_degrees()
        ));
        // As in Circuitikz, a label is on the left of the way from `from` to `to`.
        let (at, anchor) = match angle.sin() {
            _ if part.kind == Component::Ground => ([x + 16.0, y + 18.0], "start"),
            side if side > 0.5 => ([x + 22.0, y], "start"),
            side if side < -0.5 => ([x - 22.0, y], "end"),
            _ => ([x, y - 28.0 * angle.cos()], "middle"),
        };
        picture.text(at, anchor, &part.label);
    }
    picture
}
