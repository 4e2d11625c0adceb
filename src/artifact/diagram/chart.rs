//! A data series as a picture: bars, lines or a pie.

use std::f64::consts::TAU;

use super::description::{Chart, MOST_SERIES, Mark};
use super::svg::{FAINT, Picture, Point, text_width};

const COLOURS: [&str; MOST_SERIES] =
    ["#4c78a8", "#f58518", "#54a24b", "#e45756", "#72b7b2", "#b279a2", "#eeca3b", "#9d755d"];
const PLOT_HEIGHT: f64 = 240.0;
const LEGEND_ROW: f64 = 22.0;

fn widest<'a>(labels: impl IntoIterator<Item = &'a String>) -> f64 {
    labels.into_iter().map(|label| text_width(label)).fold(0.0, f64::max)
}

/// The room that each label has along the axis.
fn band(chart: &Chart) -> f64 {
    (440.0 / chart.labels.len() as f64).max(24.0).max(10.0 * chart.series.len() as f64)
}

/// Whether the labels must be slanted to fit.
pub fn is_crowded(chart: &Chart) -> bool {
    widest(&chart.labels) + 4.0 > band(chart)
}

/// At least two round values, rising, that take in zero and every value.
pub fn ticks(chart: &Chart) -> Vec<f64> {
    let values = chart.series.iter().flat_map(|series| &series.values);
    let (least, most) =
        values.fold((0.0, 0.0), |(least, most), value| (value.min(least), value.max(most)));
    let most = if least == most { 1.0 } else { most };
    let rough = (most - least) / 5.0;
    let power = rough.log10().floor() as i32;
    // Read from decimal, so that three tenths is 0.3.
    let round = |units: i64| format!("{units}e{power}").parse().unwrap_or(0.0);
    let step = [1, 2, 5].into_iter().find(|&units| round(units) >= rough).unwrap_or(10);
    let (first, last) = ((least / round(step)).floor() as i64, (most / round(step)).ceil() as i64);
    (first..=last).map(|at| round(at * step)).collect()
}

fn legend(picture: &mut Picture, [x, y]: Point, names: &[String]) {
    for (at, name) in names.iter().enumerate() {
        let y = y + at as f64 * LEGEND_ROW;
        picture.rect([x, y - 6.0], [12.0, 12.0], &paint(at));
        picture.text([x + 18.0, y], "start", name);
    }
}

/// Past the last colour they come again, paler.
fn paint(at: usize) -> String {
    format!(
        r#"fill="{}" fill-opacity="{:.2}""#,
        COLOURS[at % COLOURS.len()],
        1.0 / (1.0 + 0.6 * (at / COLOURS.len()) as f64)
    )
}

pub fn picture(chart: &Chart) -> Picture {
    if chart.chart == Mark::Pie {
        return pie(chart);
    }
    let (ticks, band, crowded) = (ticks(chart), band(chart), is_crowded(chart));
    let tick_labels: Vec<String> = ticks.iter().map(f64::to_string).collect();
    let names: Vec<String> = chart
        .series
        .iter()
        .map(|series| series.name.clone())
        .filter(|name| !name.is_empty())
        .collect();
    let slant = if crowded { widest(&chart.labels) * 0.71 } else { 0.0 };
    let (left, top) = (
        (widest(&tick_labels) + 10.0).max(slant - band / 2.0),
        if chart.y.is_empty() { 8.0 } else { 30.0 },
    );
    let (right, bottom) = (left + band * chart.labels.len() as f64, top + PLOT_HEIGHT);
    let width = (right + if names.is_empty() { 0.0 } else { widest(&names) + 34.0 })
        .max(widest([&chart.x, &chart.y]) + left);
    let below = bottom + 28.0 + slant;
    let mut picture = Picture::new([width, below + if chart.x.is_empty() { 0.0 } else { 22.0 }]);
    let height_of = |value: f64| {
        bottom - PLOT_HEIGHT * (value - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0])
    };
    let middle_of = |at: usize| left + band * (at as f64 + 0.5);
    for (&tick, label) in ticks.iter().zip(&tick_labels) {
        let y = height_of(tick);
        picture.line(&[[left, y], [right, y]], if tick == 0.0 { FAINT } else { "#e5e7eb" }, 1.0);
        picture.text([left - 6.0, y], "end", label);
    }
    for (at, label) in chart.labels.iter().enumerate() {
        let turn = if crowded { " rotate(-45)" } else { "" };
        picture.add(format!(
            r#"<g transform="translate({:.1} {:.1}){turn}">"#,
            middle_of(at),
            bottom + 14.0
        ));
        picture.text([0.0, 0.0], if crowded { "end" } else { "middle" }, label);
        picture.add("</g>");
    }
    picture.text([0.0, 6.0], "start", &chart.y);
    picture.text(
        [((left + right) / 2.0).max(text_width(&chart.x) / 2.0), below + 10.0],
        "middle",
        &chart.x,
    );
    let bar = band * 0.8 / chart.series.len() as f64;
    for (number, series) in chart.series.iter().enumerate() {
        let tops: Vec<Point> = series
            .values
            .iter()
            .enumerate()
            .map(|(at, &value)| [middle_of(at), height_of(value)])
            .collect();
        picture.add(format!(r#"<g id="s{number}" {}>"#, paint(number)));
        if chart.chart == Mark::Line {
            picture.line(&tops, COLOURS[number], 2.0);
        }
        for [x, y] in tops {
            if chart.chart == Mark::Line {
                picture.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5"/>"#));
            } else {
                let zero = height_of(0.0);
                picture.rect(
                    [x - band * 0.4 + bar * number as f64, y.min(zero)],
                    [bar - 1.0, (y - zero).abs()],
                    "",
                );
            }
        }
        picture.add("</g>");
    }
    legend(&mut picture, [right + 16.0, top + 6.0], &names);
    picture
}

fn pie(chart: &Chart) -> Picture {
    let (values, radius) = (&chart.series[0].values, PLOT_HEIGHT / 2.0);
    let total: f64 = values.iter().sum();
    let name = |(label, value): (&String, &f64)| {
        format!("{label}: {value} ({:.1}%)", 100.0 * value / total)
    };
    let names: Vec<String> = chart.labels.iter().zip(values).map(name).collect();
    let mut picture = Picture::new([
        PLOT_HEIGHT + 42.0 + widest(&names),
        PLOT_HEIGHT.max(LEGEND_ROW * names.len() as f64),
    ]);
    let rim = |share: f64| {
        format!(
            "{:.2} {:.2}",
            radius * (1.0 + (share * TAU).sin()),
            radius * (1.0 - (share * TAU).cos())
        )
    };
    let (mut start, arc) = (0.0, format!("A{radius} {radius} 0 0 1"));
    for (at, value) in values.iter().enumerate() {
        // Two arcs, since one cannot go all the way round.
        let [from, half, to] = [0.0, 0.5, 1.0].map(|part| rim(start + part * value / total));
        picture.add(format!(
            r#"<path d="M{radius} {radius} L{from} {arc} {half} {arc} {to} Z" {} stroke="white"/>"#,
            paint(at)
        ));
        start += value / total;
    }
    legend(&mut picture, [PLOT_HEIGHT + 24.0, LEGEND_ROW / 2.0], &names);
    picture
}
