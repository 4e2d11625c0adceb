//! Pies, XY charts and Gantt charts as level bars, which keep every label and value readable in a
//! narrow pane.

use merman::model::SemanticDiagramModel;
use merman::model::families::gantt::GanttDiagramModel;
use merman::model::families::xy_chart::{XyChartAxisModel, XyChartDiagramModel, XyChartPlotType};

use super::tidy::decoded;
use crate::editor::wrap_text;
use crate::text;

const WIDEST_BAR: usize = 48;
const FILLS: [char; 4] = ['█', '▒', '▓', '░'];

struct Bar {
    label: String,
    /// Where it starts and ends, on any scale that all share.
    span: [f64; 2],
    fill: char,
    /// Only its end is marked, as on a line.
    is_point: bool,
    value: String,
}

impl Bar {
    fn of(label: &str, span: [f64; 2], value: String) -> Self {
        Self {
            label: text::one_line(&decoded(label)),
            span,
            fill: FILLS[0],
            is_point: false,
            value,
        }
    }
}

fn rows(headings: &[&str], bars: &[Bar], columns: usize) -> Vec<String> {
    let widest =
        |part: fn(&Bar) -> &str| bars.iter().map(|bar| text::width(part(bar))).max().unwrap_or(0);
    let labels = widest(|bar| &bar.label).min((columns / 3).max(8));
    let room = columns.saturating_sub(labels + widest(|bar| &bar.value) + 3).clamp(8, WIDEST_BAR);
    let ends = bars.iter().flat_map(|bar| bar.span).filter(|end| end.is_finite());
    let (least, most) =
        ends.fold((f64::MAX, f64::MIN), |(least, most), end| (end.min(least), end.max(most)));
    let cell = |at: f64| (((at - least) / (most - least) * room as f64).round() as usize).min(room);
    let headings = headings.iter().map(|heading| text::one_line(&decoded(heading)));
    let mut rows: Vec<_> =
        headings.filter(|it| !it.is_empty()).flat_map(|it| wrap_text(&it, columns)).collect();
    for Bar { label, span: [from, to], fill, is_point, value } in bars {
        let (start, end) = if *is_point {
            (cell(*to).saturating_sub(1), cell(*to))
        } else {
            (cell(from.min(*to)), cell(from.max(*to)))
        };
        let (start, length) =
            (start.min(room - 1), (end - start).max(usize::from(*is_point || from != to)));
        let drawn = format!("{}{}", " ".repeat(start), fill.to_string().repeat(length));
        for (at, line) in wrap_text(label, labels).iter().map(|line| line.trim_end()).enumerate() {
            let rest = if at == 0 { format!("{drawn:room$} {value}") } else { String::new() };
            rows.push(format!(
                "{line}{} │{rest}",
                " ".repeat(labels.saturating_sub(text::width(line)))
            ));
        }
    }
    rows
}

fn xy(chart: &XyChartDiagramModel, columns: usize) -> Vec<String> {
    let fill = |at: usize| match chart.plots[at].plot_type {
        XyChartPlotType::Bar => FILLS[at % FILLS.len()],
        XyChartPlotType::Line => ['●', '◆', '▲', '■'][at % 4],
    };
    let mut bars = Vec::new();
    for point in 0..chart.plots.iter().map(|plot| plot.data.len()).max().unwrap_or(0) {
        let first = bars.len();
        for (at, plot) in chart.plots.iter().enumerate() {
            if let Some((label, Some(value))) = plot.data.get(point) {
                let bar = Bar::of(
                    if bars.len() == first { label } else { "" },
                    [0.0, *value],
                    value.to_string(),
                );
                bars.push(Bar {
                    fill: fill(at),
                    is_point: matches!(plot.plot_type, XyChartPlotType::Line),
                    ..bar
                });
            }
        }
    }
    let axes = [&chart.x_axis, &chart.y_axis].map(|axis| match axis {
        XyChartAxisModel::Band { title, .. } | XyChartAxisModel::Linear { title, .. } => {
            title.clone()
        }
    });
    let names = chart
        .plots
        .iter()
        .enumerate()
        .filter_map(|(at, plot)| Some(format!("{} {}", fill(at), plot.title.as_ref()?)));
    let legend: Vec<_> = axes.into_iter().chain(names).filter(|part| !part.is_empty()).collect();
    rows(&[chart.title.as_deref().unwrap_or_default(), &legend.join(" · ")], &bars, columns)
}

fn gantt(chart: &GanttDiagramModel, columns: usize) -> Vec<String> {
    let first = chart.tasks.iter().map(|task| task.start_ms).min().unwrap_or(0);
    let last = chart.tasks.iter().map(|task| task.end_ms).max().unwrap_or(0);
    let (short, long) =
        if last - first < 2 * 86_400_000 { ("%H:%M", "%H:%M") } else { ("%m-%d", "%Y-%m-%d") };
    let date = |ms, form| {
        chrono::DateTime::from_timestamp_millis(ms).unwrap_or_default().format(form).to_string()
    };
    let mut bars = Vec::new();
    for section in chart.tasks.chunk_by(|a, b| a.section == b.section) {
        if !section[0].section.is_empty() {
            bars.push(Bar::of(
                &format!("▸ {}", section[0].section),
                [first as f64; 2],
                String::new(),
            ));
        }
        for task in section {
            let dates = format!(
                "{}{}–{}",
                if task.crit { "! " } else { "" },
                date(task.start_ms, short),
                date(task.end_ms, short)
            );
            let fill = if task.milestone {
                '◆'
            } else if task.done {
                '░'
            } else {
                '█'
            };
            bars.push(Bar {
                fill,
                is_point: task.milestone,
                ..Bar::of(&task.task, [task.start_ms as f64, task.end_ms as f64], dates)
            });
        }
    }
    rows(
        &[
            chart.title.as_deref().unwrap_or_default(),
            &format!("{} – {}", date(first, long), date(last, long)),
        ],
        &bars,
        columns,
    )
}

/// `None` for the other kinds of diagram.
pub fn draw(model: &SemanticDiagramModel, columns: usize) -> Option<Vec<String>> {
    match model {
        SemanticDiagramModel::Pie(pie) => {
            let total = pie.sections.iter().map(|it| it.value).sum::<f64>().max(f64::MIN_POSITIVE);
            let bars = pie.sections.iter().map(|it| {
                Bar::of(
                    &it.label,
                    [0.0, it.value],
                    format!("{:>5.1}% ({})", 100.0 * it.value / total, it.value),
                )
            });
            Some(rows(
                &[pie.title.as_deref().unwrap_or_default()],
                &bars.collect::<Vec<_>>(),
                columns,
            ))
        }
        SemanticDiagramModel::XyChart(chart) => Some(xy(chart, columns)),
        SemanticDiagramModel::Gantt(chart) => Some(gantt(chart, columns)),
        _ => None,
    }
}
