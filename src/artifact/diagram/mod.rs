//! A diagram's description, and a writer over it for each format.

mod boards;
mod chart;
mod circuit;
mod description;
mod graph;
mod languages;
mod svg;

pub(super) use circuit::{TEX_BEGIN, TEX_END, tex_document};
use description::Figure;
pub use description::{Description, MOST_BYTES, MOST_LABEL_CHARS, MOST_NODES, Subject};
pub use svg::mermaid_in;

use crate::error::Result;
use crate::{error, t};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Mermaid,
    VegaLite,
    Canvas,
    Html,
    Svg,
    Drawio,
    Drawnix,
    Circuitikz,
}

impl Format {
    pub const ALL: [Self; 8] = [
        Self::Mermaid,
        Self::VegaLite,
        Self::Canvas,
        Self::Html,
        Self::Svg,
        Self::Drawio,
        Self::Drawnix,
        Self::Circuitikz,
    ];

    /// What commands call it, what people call it, and how its files end.
    const fn names(self) -> [&'static str; 3] {
        match self {
            Self::Mermaid => ["mermaid", "Mermaid", "mmd"],
            Self::VegaLite => ["vega-lite", "Vega-Lite", "vl.json"],
            Self::Canvas => ["canvas", "JSON Canvas", "canvas"],
            Self::Html => ["html", "HTML", "html"],
            Self::Svg => ["svg", "SVG", "svg"],
            Self::Drawio => ["drawio", "draw.io", "drawio"],
            Self::Drawnix => ["drawnix", "Drawnix", "drawnix"],
            Self::Circuitikz => ["circuitikz", "Circuitikz", "tex"],
        }
    }

    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    pub const fn title(self) -> &'static str {
        self.names()[1]
    }

    pub const fn extension(self) -> &'static str {
        self.names()[2]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    /// The format of a file, and its name without the ending.
    pub fn of_file(name: &str) -> Option<(Self, &str)> {
        Self::ALL.into_iter().find_map(|format| {
            Some((format, name.strip_suffix(format.extension())?.strip_suffix('.')?))
        })
    }

    /// The descriptions that it can be written from.
    pub fn subjects(self) -> &'static [Subject] {
        match self {
            Self::Mermaid | Self::Html | Self::Svg => &[Subject::Graph, Subject::Series],
            Self::VegaLite => &[Subject::Series],
            Self::Canvas | Self::Drawio | Self::Drawnix => &[Subject::Graph],
            Self::Circuitikz => &[Subject::Circuit],
        }
    }
}

/// A diagram in one format, and our own picture of it.
pub struct Written {
    pub source: String,
    /// An SVG that says it is a preview.
    pub preview: String,
}

impl Description {
    /// The format that suits it when none is asked for.
    pub fn usual_format(&self) -> Format {
        if self.subject() == Subject::Circuit { Format::Circuitikz } else { Format::Mermaid }
    }

    pub fn check_format(&self, format: Format) -> Result<()> {
        let takes = |format: &Format| format.subjects().contains(&self.subject());
        if takes(&format) {
            return Ok(());
        }
        let others: Vec<_> = Format::ALL.into_iter().filter(takes).map(Format::name).collect();
        Err(error!(
            WrongFormat,
            format = format.title(),
            subject = self.subject().name(),
            others = others.join(", ")
        ))
    }

    pub fn write(&self, format: Format) -> Result<Written> {
        self.check_format(format)?;
        let (picture, mermaid, own) = match &self.0 {
            Figure::Graph(graph) => {
                let placed = graph::Placed::new(graph)?;
                let own = match format {
                    Format::Canvas => Some(boards::canvas(&placed)),
                    Format::Drawio => Some(boards::drawio(&placed)),
                    Format::Drawnix => Some(boards::drawnix(&placed)),
                    _ => None,
                };
                (placed.picture(), languages::flowchart(graph), own)
            }
            Figure::Series(chart) => {
                let own = (format == Format::VegaLite).then(|| languages::vega_lite(chart));
                (chart::picture(chart), languages::mermaid_chart(chart), own)
            }
            Figure::Circuit(parts) => {
                (circuit::picture(parts), String::new(), Some(circuit::tex(parts)))
            }
        };
        let preview =
            picture.document(self.title(), &t!("preview-label", format = format.title()), &mermaid);
        let source = own.unwrap_or_else(|| match format {
            Format::Svg => picture.document(self.title(), "", ""),
            Format::Html => languages::html(self, &picture.document(self.title(), "", "")),
            _ => mermaid,
        });
        Ok(Written { source, preview })
    }
}
