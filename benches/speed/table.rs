//! The results, as rows of a Markdown table.

use crate::terminal::PATIENCE_MS;

pub fn heading() {
    println!("\n| Work | Size | dsh-notes | Beside | Its figure | Ratio | Target | |");
    println!("|---|--:|--:|---|--:|--:|--:|---|");
}

#[derive(Clone, Copy)]
pub enum Unit {
    Millis,
    Mebibytes,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Mebibytes => format!("{value:.1} MiB"),
            Self::Millis if value >= PATIENCE_MS => format!("> {:.0} s", PATIENCE_MS / 1000.0),
            Self::Millis if value < 1.0 => format!("{value:.2} ms"),
            Self::Millis if value < 100.0 => format!("{value:.1} ms"),
            Self::Millis => format!("{value:.0} ms"),
        }
    }

    /// `target` is the largest ratio that meets it; not every size has one.
    pub fn row(
        self,
        work: &str,
        size: &str,
        ours: f64,
        (peer, theirs): (&str, f64),
        target: Option<f64>,
    ) {
        let ratio = ours / theirs;
        // A peer that never showed what was waited for may not have been slow, only different.
        let target = target.filter(|_| theirs < PATIENCE_MS);
        let (target, verdict) = target
            .map_or(("–".to_owned(), ""), |most| (format!("≤ {most}"), verdict(ratio <= most)));
        let (ours, theirs) = (self.show(ours), self.show(theirs));
        println!(
            "| {work} | {size} | {ours} | {peer} | {theirs} | {ratio:.3} | {target} | {verdict} |"
        );
    }
}

/// A row for something that must not happen at all.
pub fn none_row(work: &str, size: &str, count: u64) {
    println!("| {work} | {size} | {count} | | | | 0 | {} |", verdict(count == 0));
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}

/// The target that a list of sizes and targets has for `size`.
pub fn target_at(size: usize, targets: &[(usize, f64)]) -> Option<f64> {
    targets.iter().find(|(at, _)| *at == size).map(|(_, target)| *target)
}
