//! The formats that lay a diagram out themselves, Mermaid and Vega-Lite, and the HTML page.

use serde_json::{Value, json};

use super::description::{Chart, Description, Direction, Figure, Graph, Mark, Shape};
use super::svg::escape;
use crate::i18n::Language;

pub fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

/// Entity codes stand for whatever Mermaid would read as HTML, Markdown, a formula or a directive.
fn quoted(label: &str) -> String {
    let coded = label.char_indices().map(|(at, c)| {
        let doubled = matches!(c, '%' | '$') && label[at + 1..].starts_with(c);
        if doubled || "\"#&<>`\\*".contains(c) {
            format!("#{};", u32::from(c))
        } else {
            c.to_string()
        }
    });
    format!("\"{}\"", coded.collect::<String>())
}

pub fn flowchart(graph: &Graph) -> String {
    let mut out =
        format!("flowchart {}\n", if graph.direction == Direction::Right { "LR" } else { "TD" });
    for (at, node) in graph.nodes.iter().enumerate() {
        let [open, close] = match node.shape {
            Shape::Box => ['[', ']'],
            Shape::Round => ['(', ')'],
            Shape::Diamond => ['{', '}'],
        };
        out += &format!("    n{at}{open}{}{close}\n", quoted(&node.label));
    }
    for edge in &graph.edges {
        let label = if edge.label.is_empty() {
            String::new()
        } else {
            format!("|{}|", quoted(&edge.label))
        };
        out += &format!("    n{} -->{label} n{}\n", edge.ends[0], edge.ends[1]);
    }
    out
}

pub fn mermaid_chart(chart: &Chart) -> String {
    let named =
        |name: &str| if name.is_empty() { String::new() } else { format!(" {}", quoted(name)) };
    if chart.chart == Mark::Pie {
        let slices = chart.labels.iter().zip(&chart.series[0].values);
        let slices: String =
            slices.map(|(label, value)| format!("    {} : {value}\n", quoted(label))).collect();
        let title = if chart.title.is_empty() {
            String::new()
        } else {
            format!("    title {}\n", quoted(&chart.title).trim_matches('"'))
        };
        return format!("pie showData\n{title}{slices}");
    }
    let mut out = "xychart-beta\n".to_owned();
    if !chart.title.is_empty() {
        out += &format!("    title{}\n", named(&chart.title));
    }
    let labels: Vec<_> = chart.labels.iter().map(|label| quoted(label)).collect();
    // Left to itself, Mermaid starts the axis at the least value, whose bar then has no height.
    let ticks = super::chart::ticks(chart);
    out += &format!(
        "    x-axis{} [{}]\n    y-axis{} {} --> {}\n",
        named(&chart.x),
        labels.join(", "),
        named(&chart.y),
        ticks[0],
        ticks[ticks.len() - 1]
    );
    for series in &chart.series {
        let values: Vec<_> = series.values.iter().map(f64::to_string).collect();
        let mark = if chart.chart == Mark::Line { "line" } else { "bar" };
        out += &format!("    {mark}{} [{}]\n", named(&series.name), values.join(", "));
    }
    out
}

/// The note's words are only ever data and titles, never a field's name or an expression.
pub fn vega_lite(chart: &Chart) -> String {
    let rows = chart.series.iter().flat_map(|series| {
        let points = chart.labels.iter().zip(&series.values).enumerate();
        points.map(|(at, (label, value))| json!({"label": label, "series": series.name, "value": value, "order": at}))
    });
    let category = |field: &str, title: &str| json!({"field": field, "type": "nominal", "sort": null, "title": title});
    let value = json!({"field": "value", "type": "quantitative", "title": chart.y});
    let (mark, mut encoding) = match chart.chart {
        Mark::Pie => (
            json!("arc"),
            json!({"theta": value, "color": category("label", &chart.x), "order": {"field": "order"}}),
        ),
        Mark::Bar => (json!("bar"), json!({"x": category("label", &chart.x), "y": value})),
        Mark::Line => (
            json!({"type": "line", "point": true}),
            json!({"x": category("label", &chart.x), "y": value}),
        ),
    };
    if chart.series.len() > 1 {
        encoding["color"] = category("series", "");
        if chart.chart == Mark::Bar {
            encoding["xOffset"] = json!({"field": "series", "sort": null});
        }
    }
    pretty(&json!({
        "$schema": "https://vega.github.io/schema/vega-lite/v6.json",
        "title": chart.title, "width": (chart.labels.len() * 24).max(420), "height": 260,
        "data": {"values": Value::from_iter(rows)}, "mark": mark, "encoding": encoding,
        // Descriptions for screen readers are expressions, with the titles pasted into them.
        "config": {"aria": false, "axisX": {"labelAngle": if super::chart::is_crowded(chart) { -45 } else { 0 }}},
    }))
}

/// The picture, and the same facts as a table that can be searched and copied.
pub fn html(description: &Description, svg: &str) -> String {
    let row = |tag: &str, cells: Vec<String>| {
        let cells: String =
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let table: String = match &description.0 {
        Figure::Graph(Graph { nodes, edges, .. }) => edges
            .iter()
            .map(|edge| {
                let [from, to] = edge.ends.map(|end| nodes[end].label.clone());
                row("td", vec![from, format!("→ {}", edge.label), to])
            })
            .collect(),
        Figure::Series(Chart { x, y, labels, series, .. }) => {
            let names =
                series.iter().map(|series| if series.name.is_empty() { y } else { &series.name });
            let values = labels.iter().enumerate().map(|(at, label)| {
                row(
                    "td",
                    [label.clone()]
                        .into_iter()
                        .chain(series.iter().map(|series| series.values[at].to_string()))
                        .collect(),
                )
            });
            [row("th", [x].into_iter().chain(names).cloned().collect())]
                .into_iter()
                .chain(values)
                .collect()
        }
        Figure::Circuit(_) => String::new(),
    };
    format!(
        r#"<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
body {{ margin: 2rem; font-family: system-ui, sans-serif; color: #1f2937; background: white; }}
svg {{ display: block; margin: auto; max-width: 100%; height: auto; }}
table {{ margin: 2rem auto; border-collapse: collapse; }}
th, td {{ padding: .3rem .8rem; border-bottom: 1px solid #e5e7eb; text-align: left; }}
</style>
</head>
<body>
{svg}<table>
{table}</table>
</body>
</html>
"#,
        Language::current().code(),
        escape(description.title())
    )
}
