//! Mermaid source: whether it parses, and how it looks in a terminal.

macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("valid pattern"));
        &*PATTERN
    }};
}

mod bars;
mod fences;
mod repair;
mod tidy;

use std::sync::Arc;
use std::time::Duration;

pub use fences::{Fenced, fences, with_sources};
use merman::ascii::{
    AsciiGraphPresentation, AsciiLayoutProfile, AsciiRenderOptions, AsciiViewportPolicy,
    OverflowPolicy,
};
use merman::{
    AsciiRequest, OperationControl, ParseOptions, RenderError, RenderOutput, RenderRequest,
    Renderer, TerminalDiagnosticClass,
};
pub use repair::repair;

use crate::note::links::guarded;
use crate::text;

/// Mermaid's own limit.
pub const MOST_BYTES: usize = 50_000;
const TIME_TO_DRAW: Duration = Duration::from_secs(10);

/// Why a diagram does not parse.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// Counted from 0 within the source.
    pub line: usize,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Drawing {
    /// Rows of terminal text, with no control character.
    Drawn(Arc<[String]>),
    Broken(Fault),
    /// Nothing is known to be wrong with it, but it has no terminal form. Holds the reason.
    Undrawable(String),
}

pub fn width(rows: &[String]) -> usize {
    rows.iter().map(|row| text::width(row)).max().unwrap_or(0)
}

fn renderer() -> Renderer {
    Renderer::new().with_parse_options(ParseOptions::strict())
}

fn control() -> OperationControl {
    OperationControl::new().with_deadline(TIME_TO_DRAW)
}

/// Where the statements start: after any front matter, comments and blank lines.
fn header(source: &str) -> Option<(usize, &str)> {
    let mut in_front_matter = false;
    text::lines(source).find(|(_, line)| {
        let line = line.trim();
        in_front_matter ^= line == "---";
        !(in_front_matter || line == "---" || line.is_empty() || line.starts_with("%%"))
    })
}

fn failure(source: &str, error: RenderError) -> Drawing {
    let at = match &error {
        RenderError::NoDiagram => None,
        RenderError::Parse(cause) if cause.class() == TerminalDiagnosticClass::Parse => {
            let details = cause.terminal_diagnostic_details();
            if details.code.contains("unsupported") {
                return Drawing::Undrawable(details.diagram_type.unwrap_or(details.code));
            }
            details.span.map(|span| span.start)
        }
        _ => return Drawing::Undrawable(text::one_line(&error.to_string())),
    };
    let reason = text::one_line(&error.to_string());
    // Some parsers give no place, but end with the statement that they refuse.
    let quoted = || {
        text::lines(source).find(|(_, line)| {
            !line.trim().is_empty() && reason.ends_with(&format!(": {}", text::one_line(line)))
        })
    };
    let at = at.or_else(|| quoted().or(header(source)).map(|(start, _)| start)).unwrap_or(0);
    let before = &source.as_bytes()[..at.min(source.trim_end().len())];
    // The kind of diagram is in plain sight, and a narrow pane has no room to say it again.
    let reason = reason
        .split_once("): ")
        .filter(|(lead, _)| lead.starts_with("Diagram parse"))
        .map_or(&*reason, |(_, rest)| rest);
    Drawing::Broken(Fault {
        line: memchr::memchr_iter(b'\n', before).count(),
        reason: text::clip(reason, 200).into_owned(),
    })
}

/// `Err` is never [`Drawing::Drawn`].
pub fn parse(source: &str) -> Result<(), Drawing> {
    attempt(source, || match renderer().parse_semantic(source, control())? {
        Some(_) => Ok(()),
        None => Err(RenderError::NoDiagram),
    })
}

pub fn fault(source: &str) -> Option<Fault> {
    match parse(source) {
        Err(Drawing::Broken(fault)) => Some(fault),
        _ => None,
    }
}

fn attempt<T>(source: &str, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, Drawing> {
    if source.len() > MOST_BYTES {
        return Err(Drawing::Undrawable(format!("> {}", text::byte_size(MOST_BYTES as u64))));
    }
    guarded(|| Some(work()))
        .ok_or_else(|| Drawing::Undrawable("internal error".into()))?
        .map_err(|error| failure(source, error))
}

fn render(source: &str, options: AsciiRenderOptions) -> Result<Vec<String>, Drawing> {
    // Wide enough that no record is wrapped; fitting the pane is done by trying options.
    let viewport = AsciiViewportPolicy::with_max_width(4000).overflow(OverflowPolicy::Allow);
    let request = AsciiRequest { options, viewport, ..Default::default() };
    attempt(source, || {
        match renderer().render(RenderRequest::ascii(source, control(), request))? {
            RenderOutput::Ascii(Some(output)) => Ok(tidy::rows(&output.text)),
            _ => Err(RenderError::NoDiagram),
        }
    })
}

/// A flowchart that runs sideways, running down instead.
fn turned(source: &str) -> Option<String> {
    let (start, line) = header(source)?;
    let (kind, rest) = line.trim_start().split_once([' ', '\t'])?;
    let rest = ["LR", "RL"].iter().find_map(|way| rest.trim_start().strip_prefix(way))?;
    matches!(kind, "graph" | "flowchart")
        .then(|| format!("{}{kind} TD{rest}{}", &source[..start], &source[start + line.len()..]))
}

/// Draws a diagram within `columns` if tighter spacing, narrower labels or running down the page
/// gets it there, and otherwise as narrow as those make it.
pub fn draw(source: &str, columns: usize) -> Drawing {
    let columns = columns.max(1);
    let as_bars = || {
        Ok(renderer()
            .parse_semantic(source, control())?
            .and_then(|it| bars::draw(it.model(), columns)))
    };
    match attempt(source, as_bars) {
        Ok(None) => {}
        Ok(Some(rows)) => return Drawing::Drawn(rows.into()),
        Err(failure) => return failure,
    }
    let usual = AsciiRenderOptions::unicode().with_node_padding_y(0).with_graph_padding_y(3);
    let adaptive = usual.with_graph_presentation(AsciiGraphPresentation::Adaptive);
    let mut best = match render(source, usual) {
        Ok(rows) => rows,
        // Edges that cannot be routed can still be listed.
        Err(Drawing::Undrawable(cause)) => {
            return render(source, adaptive)
                .map_or(Drawing::Undrawable(cause), |rows| Drawing::Drawn(rows.into()));
        }
        Err(broken) => return broken,
    };
    let compact = usual.with_layout_profile(AsciiLayoutProfile::Compact);
    let tight =
        compact.with_flowchart_node_label_wrap_width(12).with_sequence_participant_spacing(1);
    let small = usual.with_graph_padding_x(2);
    let turned = turned(source);
    let tries = [
        (Some(source), compact),
        (turned.as_deref(), compact),
        (turned.as_deref().or(Some(source)), tight),
        (Some(source), small),
    ];
    for (source, options) in tries {
        if width(&best) <= columns {
            break;
        }
        let rows = source.and_then(|source| render(source, options).ok());
        best = rows.filter(|rows| width(rows) < width(&best)).unwrap_or(best);
    }
    Drawing::Drawn(best.into())
}
