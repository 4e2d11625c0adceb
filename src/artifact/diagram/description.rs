//! The one description that every format is written from.

use std::collections::HashMap;

use serde::Deserialize;

use crate::error::Result;
use crate::secret::{Masked, Raw};
use crate::{error, t, text};

pub const MOST_BYTES: usize = 256 << 10;
pub const MOST_NODES: usize = 100;
const MOST_EDGES: usize = 300;
const MOST_LABELS: usize = 100;
pub(super) const MOST_SERIES: usize = 8;
const MOST_PARTS: usize = 100;
pub const MOST_LABEL_CHARS: usize = 200;
const FARTHEST: f64 = 50.0;
const LARGEST_VALUE: f64 = 1e18;

/// Valid, and with every label masked and on one line.
pub struct Description(pub(super) Figure);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Figure {
    Graph(Graph),
    Series(Chart),
    Circuit(Circuit),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Graph,
    Series,
    Circuit,
}

impl Subject {
    pub const ALL: [Self; 3] = [Self::Graph, Self::Series, Self::Circuit];

    pub fn name(self) -> &'static str {
        match self {
            Self::Graph => "graph",
            Self::Series => "series",
            Self::Circuit => "circuit",
        }
    }

    /// A valid description, which shows people and models the form.
    pub fn example(self) -> &'static str {
        match self {
            Self::Graph => {
                r#"{"type":"graph","title":"Release","direction":"down","nodes":[{"id":"a","label":"Build"},{"id":"b","label":"Tests pass?","shape":"diamond"},{"id":"c","label":"Ship","shape":"round"}],"edges":[{"from":"a","to":"b"},{"from":"b","to":"c","label":"yes"}]}"#
            }
            Self::Series => {
                r#"{"type":"series","title":"Latency","chart":"bar","x":"Month","y":"ms","labels":["Jan","Feb"],"series":[{"name":"p50","values":[12,9.5]}]}"#
            }
            Self::Circuit => {
                r#"{"type":"circuit","title":"Low-pass filter","parts":[{"kind":"battery","from":[0,2],"to":[0,0],"label":"5 V"},{"kind":"resistor","from":[0,2],"to":[3,2],"label":"1 kΩ"},{"kind":"capacitor","from":[3,2],"to":[3,0],"label":"1 µF"},{"kind":"wire","from":[3,0],"to":[0,0]},{"kind":"ground","from":[0,0]}]}"#
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Graph {
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub direction: Direction,
    pub nodes: Vec<Node>,
    #[serde(default)]
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    #[default]
    Down,
    Right,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Node {
    /// Only joins edges to nodes; no format is given it.
    id: String,
    #[serde(default)]
    pub label: String,
    #[serde(default)]
    pub shape: Shape,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Shape {
    #[default]
    Box,
    Round,
    Diamond,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Edge {
    from: String,
    to: String,
    #[serde(default)]
    pub label: String,
    /// Which nodes `from` and `to` are.
    #[serde(skip)]
    pub ends: [usize; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Chart {
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub chart: Mark,
    #[serde(default)]
    pub x: String,
    #[serde(default)]
    pub y: String,
    pub labels: Vec<String>,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mark {
    #[default]
    Bar,
    Line,
    Pie,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Series {
    #[serde(default)]
    pub name: String,
    pub values: Vec<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Circuit {
    #[serde(default)]
    pub title: String,
    pub parts: Vec<Part>,
}

/// Places are in centimetres, with y upwards.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Part {
    pub kind: Component,
    pub from: [f64; 2],
    /// Absent for a ground.
    pub to: Option<[f64; 2]>,
    #[serde(default)]
    pub label: String,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Component {
    Wire,
    Resistor,
    Capacitor,
    Inductor,
    Diode,
    Led,
    Battery,
    Voltage,
    Current,
    Switch,
    Lamp,
    Ground,
}

fn require(holds: bool, cause: impl FnOnce() -> Masked) -> Result<()> {
    if holds { Ok(()) } else { Err(error!(BadDescription, cause = cause())) }
}

fn within(field: &str, count: usize, least: usize, most: usize) -> Result<()> {
    require((least..=most).contains(&count), || {
        t!("description-count", field = field, least = least, most = most)
    })
}

impl Description {
    /// Reads JSON, which may stand in a fence or among a model's remarks. Every label goes through
    /// `mask`, and `title` is for a description that has none.
    pub fn parse(json: Raw<&str>, title: &Masked, mask: &dyn Fn(&str) -> Masked) -> Result<Self> {
        let json = json.expose();
        require(json.len() <= MOST_BYTES, || t!("description-size"))?;
        let object = &json[json.find('{').unwrap_or(0)..];
        let mut figure = Figure::deserialize(&mut serde_json::Deserializer::from_str(object))
            .map_err(|cause| error!(BadDescription, cause = mask(&cause.to_string())))?;
        if let Figure::Graph(graph) = &mut figure {
            graph.join(mask)?;
        }
        for label in figure.labels() {
            // The last two are not characters, and XML cannot hold them.
            *label = text::one_line(&mask(label).for_people())
                .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
            require(label.chars().count() <= MOST_LABEL_CHARS, || {
                t!("description-label", label = text::clip(label, 30), most = MOST_LABEL_CHARS)
            })?;
        }
        if let Some(own) = figure.labels().into_iter().next().filter(|own| own.is_empty()) {
            *own = text::clip(&text::one_line(&title.for_people()), 100)
                .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        }
        match &figure {
            Figure::Graph(_) => Ok(()),
            Figure::Series(chart) => chart.check(),
            Figure::Circuit(circuit) => circuit.check(),
        }?;
        Ok(Self(figure))
    }

    pub fn subject(&self) -> Subject {
        match self.0 {
            Figure::Graph(_) => Subject::Graph,
            Figure::Series(_) => Subject::Series,
            Figure::Circuit(_) => Subject::Circuit,
        }
    }

    pub fn title(&self) -> &str {
        match &self.0 {
            Figure::Graph(Graph { title, .. })
            | Figure::Series(Chart { title, .. })
            | Figure::Circuit(Circuit { title, .. }) => title,
        }
    }
}

impl Figure {
    /// All text that is written anywhere, the title first.
    fn labels(&mut self) -> Vec<&mut String> {
        match self {
            Self::Graph(Graph { title, nodes, edges, .. }) => [title]
                .into_iter()
                .chain(nodes.iter_mut().map(|node| &mut node.label))
                .chain(edges.iter_mut().map(|edge| &mut edge.label))
                .collect(),
            Self::Series(Chart { title, x, y, labels, series, .. }) => [title, x, y]
                .into_iter()
                .chain(labels)
                .chain(series.iter_mut().map(|series| &mut series.name))
                .collect(),
            Self::Circuit(Circuit { title, parts }) => {
                [title].into_iter().chain(parts.iter_mut().map(|part| &mut part.label)).collect()
            }
        }
    }
}

impl Graph {
    fn join(&mut self, mask: &dyn Fn(&str) -> Masked) -> Result<()> {
        within("nodes", self.nodes.len(), 1, MOST_NODES)?;
        within("edges", self.edges.len(), 0, MOST_EDGES)?;
        let mut places = HashMap::new();
        for (at, Node { id, label, .. }) in self.nodes.iter_mut().enumerate() {
            let id = &*id;
            require(!id.trim().is_empty() && places.insert(id, at).is_none(), || {
                t!("description-unique", field = "id", value = mask(id))
            })?;
            if label.trim().is_empty() {
                label.clone_from(id);
            }
        }
        for edge in &mut self.edges {
            let place = |id: &String| {
                places.get(id).copied().ok_or_else(|| {
                    error!(BadDescription, cause = t!("description-no-node", id = mask(id)))
                })
            };
            edge.ends = [place(&edge.from)?, place(&edge.to)?];
        }
        Ok(())
    }
}

impl Chart {
    fn check(&self) -> Result<()> {
        within("labels", self.labels.len(), 1, MOST_LABELS)?;
        within("series", self.series.len(), 1, MOST_SERIES)?;
        // Mermaid and Vega-Lite would merge what has the same name.
        let names = self.series.iter().map(|series| &series.name).filter(|_| self.series.len() > 1);
        for (field, all) in [("labels", Vec::from_iter(&self.labels)), ("name", names.collect())] {
            for (at, value) in all.iter().enumerate() {
                require(!value.is_empty() && !all[..at].contains(value), || {
                    t!("description-unique", field = field, value = value)
                })?;
            }
        }
        for Series { values, .. } in &self.series {
            require(values.len() == self.labels.len(), || {
                t!("description-values", labels = self.labels.len(), values = values.len())
            })?;
            let sized = |value: &f64| {
                *value == 0.0 || (1.0 / LARGEST_VALUE..=LARGEST_VALUE).contains(&value.abs())
            };
            require(values.iter().all(sized), || t!("description-range"))?;
        }
        let shares = &self.series[0].values;
        let is_whole = self.series.len() == 1
            && shares.iter().all(|share| *share >= 0.0)
            && shares.iter().any(|share| *share > 0.0);
        require(self.chart != Mark::Pie || is_whole, || t!("description-pie"))
    }
}

impl Circuit {
    fn check(&self) -> Result<()> {
        within("parts", self.parts.len(), 1, MOST_PARTS)?;
        for (Part { kind, from, to, .. }, number) in self.parts.iter().zip(1..) {
            let length = to.map(|to| (to[0] - from[0]).hypot(to[1] - from[1]));
            let fits = match kind {
                Component::Ground => to.is_none_or(|to| to == *from),
                Component::Wire => length > Some(0.0),
                _ => length >= Some(1.0),
            };
            let near = from.iter().chain(to.iter().flatten()).all(|at| at.abs() <= FARTHEST);
            require(fits && near, || t!("description-part", number = number, most = FARTHEST))?;
        }
        Ok(())
    }
}
