//! Checks on what goes to an outside program, and on the SVG that comes back.
//!
//! A stored source may have been edited since we wrote it, by a person, an agent or a sync. Each
//! check's `Err` is the piece of text that it refuses.

use resvg::usvg::roxmltree::{Document, ParsingOptions};
use serde_json::Value;

use super::diagram::{TEX_BEGIN, TEX_END, tex_document};
use crate::note::links::is_web_address;

/// Commands that only draw or set type.
const TEX_COMMANDS: &str = "draw node path fill filldraw coordinate ctikzset mbox textbf textit \
    textbackslash textasciicircum textasciitilde mathrm mathbf frac sqrt small footnotesize large \
    quad cdot times pm circ infty approx Omega Delta alpha beta delta lambda mu omega phi pi tau theta";

/// A document of our own around the file's drawing, if that only draws.
pub fn tex(source: &str) -> Result<String, String> {
    let drawing = source.split_once(TEX_BEGIN).and_then(|(_, rest)| rest.split_once(TEX_END));
    let (drawing, _) = drawing.ok_or(TEX_BEGIN)?;

    let mut rest = drawing;
    while let Some((_, after)) = rest.split_once('\\') {
        let name = &after[..after.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(after.len())];
        if !name.is_empty() && !TEX_COMMANDS.split_whitespace().any(|known| known == name) {
            return Err(format!(r"\{name}"));
        }
        rest = after.strip_prefix('\\').unwrap_or(after);
    }
    // `^^5c` is a backslash, and TikZ can read a file or name a command with no backslash at all.
    let code = without_labels(drawing);
    match ["plot", "/.", "execute"]
        .into_iter()
        .find(|word| code.contains(word))
        .or(drawing.contains("^^").then_some("^^"))
    {
        Some(word) => Err(word.to_owned()),
        None => Ok(tex_document(&format!("{TEX_BEGIN}{drawing}{TEX_END}"))),
    }
}

/// What is in an `\mbox` is set as type, and is never a key or a path.
fn without_labels(drawing: &str) -> String {
    let (mut code, mut depth, mut chars) = (String::new(), 0, drawing.chars());
    while let Some(c) = chars.next() {
        match (c, depth) {
            ('%', _) => drop(chars.find(|&c| c == '\n')),
            ('\\', 0) => code.extend([Some(c), chars.next()].into_iter().flatten()),
            ('\\', _) => drop(chars.next()),
            ('{', 0) if code.ends_with(r"\mbox") => depth = 1,
            (_, 0) => code.push(c),
            ('{', _) => depth += 1,
            ('}', _) => depth -= 1,
            _ => {}
        }
    }
    code
}

/// Vega loads whatever a `url` names, a local file included.
pub fn vega_lite(source: &str) -> Result<String, String> {
    fn loads(value: &Value) -> bool {
        match value {
            Value::Object(fields) => fields.iter().any(|(key, value)| key == "url" || loads(value)),
            Value::Array(items) => items.iter().any(loads),
            _ => false,
        }
    }
    let spec = serde_json::from_str(source).map_err(|cause| cause.to_string())?;
    if loads(&spec) { Err("url".into()) } else { Ok(source.to_owned()) }
}

/// draw.io loads the images that styles and HTML labels name. A compressed page could hide them.
pub fn drawio(source: &str) -> Result<String, String> {
    let document = Document::parse(source).map_err(|cause| cause.to_string())?;
    for node in document.descendants() {
        if node.has_tag_name("diagram") && node.first_element_child().is_none() {
            return Err("compressed".into());
        }
        let style = node.attribute("style").unwrap_or_default();
        let is_html = style.contains("html=1") || style.contains("whiteSpace=wrap");
        let labels = [node.attribute("value"), node.parent().and_then(|it| it.attribute("label"))];
        let texts = labels
            .into_iter()
            .flatten()
            .filter(|_| is_html)
            .chain([style, node.attribute("backgroundImage").unwrap_or_default()]);
        for text in texts.map(|text| text.to_ascii_lowercase().replace("image=data:", "")) {
            if let Some(word) =
                ["image=", "src", "url(", "fontsource"].iter().find(|word| text.contains(*word))
            {
                return Err((*word).into());
            }
        }
    }
    Ok(source.to_owned())
}

/// Passes an SVG that draws something, runs nothing and loads nothing.
pub fn svg(text: &str) -> Result<(), String> {
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document =
        Document::parse_with_options(text, options).map_err(|cause| cause.to_string())?;
    let root = document.root_element();
    if !root.has_tag_name(("http://www.w3.org/2000/svg", "svg"))
        || root.first_element_child().is_none()
    {
        return Err(format!("<{}/>", root.tag_name().name()));
    }
    let is_inside = |address: &str| {
        ["#", "data:image/"]
            .iter()
            .any(|start| address.trim_start_matches([' ', '"', '\'']).starts_with(start))
    };
    let loads = |css: &str| {
        css.contains("@import") || !css.to_ascii_lowercase().split("url(").skip(1).all(is_inside)
    };
    for node in document.descendants() {
        let name = node.tag_name().name().to_ascii_lowercase();
        let active = ["script", "iframe", "object", "embed", "link", "meta", "set", "animate"]
            .contains(&&*name);
        if active
            || node.is_pi()
            || name == "style" && node.children().filter_map(|it| it.text()).any(loads)
        {
            return Err(format!("<{name}>"));
        }
        for attribute in node.attributes() {
            let (key, value) = (attribute.name().to_ascii_lowercase(), attribute.value());
            let refused = match &*key {
                "href" | "src" | "srcset" => {
                    !(is_inside(value) || name == "a" && is_web_address(value))
                }
                "aria-label" | "content" => false,
                _ => key.starts_with("on") || loads(value),
            };
            if refused {
                return Err(format!("<{name} {key}>"));
            }
        }
    }
    Ok(())
}
