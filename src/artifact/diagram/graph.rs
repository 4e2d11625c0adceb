//! Nodes and edges, placed by dugong, a port of dagre.

use dugong::graphlib::{self, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};

use super::description::{Direction, Edge, Graph, Node, Shape};
use super::svg::{FAINT, LINE_HEIGHT, Picture, Point, points, text_width};
use crate::editor::wrap_text;
use crate::error;
use crate::error::Result;

const LABEL_CELLS: usize = 24;
pub const FILL: &str = "#eef2ff";
pub const STROKE: &str = "#4f63d2";

pub struct PlacedNode<'a> {
    pub node: &'a Node,
    pub lines: Vec<String>,
    pub centre: Point,
    pub size: Point,
}

pub struct PlacedEdge<'a> {
    pub edge: &'a Edge,
    pub lines: Vec<String>,
    pub label_at: Point,
    /// From the outline of one node to that of the other.
    pub route: Vec<Point>,
}

pub struct Placed<'a> {
    pub title: &'a str,
    pub nodes: Vec<PlacedNode<'a>>,
    pub edges: Vec<PlacedEdge<'a>>,
    size: Point,
}

fn wrapped(label: &str) -> Vec<String> {
    let lines = wrap_text(label, LABEL_CELLS).into_iter().map(|line| line.trim().to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}

fn extent(lines: &[String]) -> Point {
    [
        lines.iter().map(|line| text_width(line)).fold(0.0, f64::max),
        lines.len() as f64 * LINE_HEIGHT,
    ]
}

impl PlacedNode<'_> {
    pub fn corner(&self) -> Point {
        [0, 1].map(|axis| (self.centre[axis] - self.size[axis] / 2.0).round())
    }

    /// Where a point is, as shares of the node's width and height.
    pub fn share(&self, point: Point) -> Point {
        [0, 1]
            .map(|axis| ((point[axis] - self.centre[axis]) / self.size[axis] + 0.5).clamp(0.0, 1.0))
    }

    /// The layout ends an edge on a node's bounding box, which a diamond does not fill.
    fn on_outline(&self, point: Point) -> Point {
        let [x, y] = self.share(point).map(|share| (2.0 * share - 1.0).abs());
        let scale = if self.node.shape == Shape::Diamond { (x + y).max(1.0) } else { 1.0 };
        [0, 1].map(|axis| self.centre[axis] + (point[axis] - self.centre[axis]) / scale)
    }
}

impl<'a> Placed<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self> {
        let mut layout: graphlib::Graph<NodeLabel, EdgeLabel, GraphLabel> =
            graphlib::Graph::new(GraphOptions { multigraph: true, compound: true, directed: true });
        let rankdir = if graph.direction == Direction::Right { RankDir::LR } else { RankDir::TB };
        layout.set_graph(GraphLabel {
            rankdir,
            nodesep: 32.0,
            ranksep: 48.0,
            ..Default::default()
        });
        let mut nodes = Vec::new();
        for (at, node) in graph.nodes.iter().enumerate() {
            let lines = wrapped(&node.label);
            let ([width, height], grown) =
                (extent(&lines), if node.shape == Shape::Diamond { 1.7 } else { 1.0 });
            let size @ [width, height] =
                [(width * grown + 32.0).round(), (height * grown + 22.0).round()];
            layout.set_node(format!("n{at}"), NodeLabel { width, height, ..Default::default() });
            nodes.push(PlacedNode { node, lines, centre: [0.0; 2], size });
        }
        let mut edges = Vec::new();
        for (at, edge) in graph.edges.iter().enumerate() {
            let lines = wrapped(&edge.label);
            let ([width, height], [from, to]) =
                (extent(&lines), edge.ends.map(|end| format!("n{end}")));
            layout.set_edge_named(
                from,
                to,
                Some(format!("e{at}")),
                Some(EdgeLabel { width, height, weight: 1.0, ..Default::default() }),
            );
            edges.push(PlacedEdge { edge, lines, label_at: [0.0; 2], route: Vec::new() });
        }
        dugong::layout(&mut layout).map_err(|cause| error!(BadDescription, cause = cause))?;
        for (at, node) in nodes.iter_mut().enumerate() {
            node.centre = layout
                .node(&format!("n{at}"))
                .map_or([0.0; 2], |it| [it.x, it.y].map(Option::unwrap_or_default));
        }
        for (at, placed) in edges.iter_mut().enumerate() {
            let [from, to] = placed.edge.ends;
            let found =
                layout.edge(&format!("n{from}"), &format!("n{to}"), Some(&format!("e{at}")));
            let Some(found @ EdgeLabel { points: route, .. }) =
                found.filter(|it| it.points.len() > 1)
            else {
                return Err(error!(BadDescription, cause = format!("edges[{at}]")));
            };
            placed.label_at = [found.x, found.y].map(Option::unwrap_or_default);
            placed.route = route.iter().map(|point| [point.x, point.y]).collect();
            for (end, node) in [(0, from), (route.len() - 1, to)] {
                placed.route[end] = nodes[node].on_outline(placed.route[end]);
            }
        }
        // The layout's own size leaves out edges that bend around the outermost nodes.
        let bends = || edges.iter().flat_map(|edge| &edge.route);
        let size = [(0, layout.graph().width), (1, layout.graph().height)]
            .map(|(axis, most)| bends().map(|point| point[axis]).fold(most, f64::max));
        Ok(Self { title: &graph.title, nodes, edges, size })
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::new(self.size);
        for (at, PlacedEdge { lines, label_at, route, .. }) in self.edges.iter().enumerate() {
            picture.add(format!(r#"<g id="e{at}">"#));
            picture.line(route, FAINT, 1.5);
            let (tip, before) = (route[route.len() - 1], route[route.len() - 2]);
            let angle = (tip[1] - before[1]).atan2(tip[0] - before[0]);
            let barb = |turn: f64| {
                [tip[0] - 10.0 * (angle + turn).cos(), tip[1] - 10.0 * (angle + turn).sin()]
            };
            picture.add(format!(
                r#"<polygon points="{}" fill="{FAINT}"/>"#,
                points(&[tip, barb(0.4), barb(-0.4)])
            ));
            if !lines.is_empty() {
                let size = extent(lines);
                picture.rect(
                    [0, 1].map(|axis| label_at[axis] - size[axis] / 2.0),
                    size,
                    r#"fill="white""#,
                );
                picture.centred(*label_at, lines);
            }
            picture.add("</g>");
        }
        let paint = format!(r#"fill="{FILL}" stroke="{STROKE}" stroke-width="1.5""#);
        for (at, placed) in self.nodes.iter().enumerate() {
            picture.add(format!(r#"<g id="n{at}">"#));
            let ([x, y], [across, down]) = (placed.centre, placed.size.map(|side| side / 2.0));
            match placed.node.shape {
                Shape::Box => {
                    picture.rect(placed.corner(), placed.size, &format!(r#"rx="3" {paint}"#))
                }
                Shape::Round => {
                    picture.rect(placed.corner(), placed.size, &format!(r#"rx="16" {paint}"#))
                }
                Shape::Diamond => {
                    let corners =
                        points(&[[x, y - down], [x + across, y], [x, y + down], [x - across, y]]);
                    picture.add(format!(r#"<polygon points="{corners}" {paint}/>"#));
                }
            }
            picture.centred(placed.centre, &placed.lines);
            picture.add("</g>");
        }
        picture
    }
}
