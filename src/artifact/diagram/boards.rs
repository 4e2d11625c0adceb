//! The files of drawing programs: JSON Canvas, draw.io and Drawnix.

use serde_json::{Value, json};

use super::description::Shape;
use super::graph::{FILL, Placed, PlacedEdge, PlacedNode, STROKE};
use super::languages::pretty;
use super::svg::{LINE_HEIGHT, Point, escape, text_width};
use crate::artifact::slides::plain_markdown;

impl Placed<'_> {
    /// Where an edge meets its two nodes, as shares of their sizes.
    fn contacts(&self, PlacedEdge { edge, route, .. }: &PlacedEdge<'_>) -> [Point; 2] {
        [(edge.ends[0], route[0]), (edge.ends[1], route[route.len() - 1])].map(|(node, point)| {
            self.nodes[node].share(point).map(|share| (share * 100.0).round() / 100.0)
        })
    }
}

/// JSON Canvas 1.0. It has one shape, and its cards hold Markdown in larger type than ours.
pub fn canvas(graph: &Placed<'_>) -> String {
    let node = |(at, placed): (usize, &PlacedNode<'_>)| {
        let [[x, y], [width, height]] =
            [placed.corner(), placed.size].map(|pair| pair.map(|n| (n * 1.5) as i64));
        json!({"id": format!("n{at}"), "type": "text", "text": plain_markdown(&placed.node.label), "x": x, "y": y, "width": width, "height": height})
    };
    let side = |[x, y]: Point| match ((x - 0.5).abs() > (y - 0.5).abs(), x > 0.5, y > 0.5) {
        (true, true, _) => "right",
        (true, false, _) => "left",
        (false, _, true) => "bottom",
        (false, _, false) => "top",
    };
    let edge = |(at, placed): (usize, &PlacedEdge<'_>)| {
        let ([from, to], [from_side, to_side]) =
            (placed.edge.ends, graph.contacts(placed).map(side));
        let mut edge = json!({"id": format!("e{at}"), "fromNode": format!("n{from}"), "fromSide": from_side, "toNode": format!("n{to}"), "toSide": to_side, "toEnd": "arrow"});
        if !placed.edge.label.is_empty() {
            edge["label"] = json!(placed.edge.label);
        }
        edge
    };
    let nodes: Value = graph.nodes.iter().enumerate().map(node).collect();
    pretty(
        &json!({"nodes": nodes, "edges": Value::from_iter(graph.edges.iter().enumerate().map(edge))}),
    )
}

/// With `html=0` and no wrapping, draw.io takes a label as text and not as HTML.
pub fn drawio(graph: &Placed<'_>) -> String {
    let value = |lines: &[String]| escape(&lines.join("\n")).replace('\n', "&#10;");
    let mut cells = String::new();
    for (at, placed) in graph.nodes.iter().enumerate() {
        let shape = match placed.node.shape {
            Shape::Box => "rounded=0",
            Shape::Round => "rounded=1;arcSize=40",
            Shape::Diamond => "rhombus",
        };
        let ([x, y], [width, height]) = (placed.corner(), placed.size);
        cells += &format!(
            r#"    <mxCell id="n{at}" value="{}" style="{shape};html=0;fontSize=14;fillColor={FILL};strokeColor={STROKE};" vertex="1" parent="1">
      <mxGeometry x="{x}" y="{y}" width="{width}" height="{height}" as="geometry"/>
    </mxCell>
"#,
            value(&placed.lines)
        );
    }
    for (at, PlacedEdge { edge, lines, route, .. }) in graph.edges.iter().enumerate() {
        let bends: String = route[1..route.len() - 1]
            .iter()
            .map(|[x, y]| format!(r#"<mxPoint x="{x:.0}" y="{y:.0}"/>"#))
            .collect();
        let [from, to] = edge.ends;
        cells += &format!(
            r#"    <mxCell id="e{at}" value="{}" style="endArrow=classic;rounded=1;html=0;fontSize=14;labelBackgroundColor=#ffffff;" edge="1" parent="1" source="n{from}" target="n{to}">
      <mxGeometry relative="1" as="geometry"><Array as="points">{bends}</Array></mxGeometry>
    </mxCell>
"#,
            value(lines)
        );
    }
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<mxfile host="dsh-notes">
  <diagram id="page" name="{}"><mxGraphModel><root>
    <mxCell id="0"/>
    <mxCell id="1" parent="0"/>
{cells}  </root></mxGraphModel></diagram>
</mxfile>
"#,
        escape(graph.title)
    )
}

/// Shapes, and arrows that are bound to them. Drawnix cuts off what does not fit the room that a
/// text is given, and its font is the viewer's, so everything is larger than ours.
pub fn drawnix(graph: &Placed<'_>) -> String {
    let roomy = |length: f64| (length * 1.3).ceil();
    let height_of = |lines: &[String]| roomy(LINE_HEIGHT * lines.len() as f64);
    let nodes = graph.nodes.iter().enumerate().map(|(at, placed)| {
        let shape = match placed.node.shape {
            Shape::Box => "rectangle",
            Shape::Round => "roundRectangle",
            Shape::Diamond => "diamond",
        };
        let ([x, y], [width, height]) = (placed.corner().map(roomy), placed.size.map(roomy));
        json!({
            "id": format!("n{at}"), "type": "geometry", "shape": shape, "angle": 0, "opacity": 1,
            "points": [[x, y], [x + width, y + height]],
            "text": {"children": [{"text": placed.lines.join("\n")}], "align": "center"},
            "textHeight": height_of(&placed.lines),
            "fill": FILL, "strokeColor": STROKE, "strokeWidth": 2,
        })
    });
    let edges = graph.edges.iter().enumerate().map(|(at, placed)| {
        let (PlacedEdge { edge, lines, route, .. }, contacts) = (placed, graph.contacts(placed));
        let end = |end: usize, marker| json!({"boundId": format!("n{}", edge.ends[end]), "connection": contacts[end], "marker": marker});
        let width = roomy(lines.iter().map(|line| text_width(line)).fold(0.0, f64::max));
        let label = (!edge.label.is_empty()).then(|| json!({"text": {"children": [{"text": lines.join("\n")}], "align": "center"}, "position": 0.5, "width": width, "height": height_of(lines)}));
        json!({
            "id": format!("e{at}"), "type": "arrow-line", "shape": "straight", "opacity": 1,
            "points": Vec::from_iter(route.iter().map(|point| point.map(roomy))),
            "source": end(0, "none"), "target": end(1, "arrow"),
            "texts": Vec::from_iter(label), "strokeWidth": 2,
        })
    });
    let elements: Value = nodes.chain(edges).collect();
    pretty(
        &json!({"type": "drawnix", "version": 1, "source": "web", "elements": elements, "viewport": {"zoom": 1}}),
    )
}
