//! Every command, tool and action of the app, on plain stores and awkward ones. It has no peer: it
//! shows what grows faster than its job.

mod actions;
mod commands;

use std::fs;

use crate::generate::{self, Shape, Store, long_text};
use crate::lab::Lab;
use crate::table::Unit;

pub use actions::actions;
pub use commands::commands;

/// What the sample notes get, so that there is something to draw, split and mend.
const CHAPTERS: &str =
    "\n# One\n\n\\(x^2 = 1\\)\n\n```mermaid\ngraph TD\nA --> B\n```\n\n# Two\n\nText\n";

/// Each line of the table, and its timings on one store.
type Column = Vec<(String, String)>;
pub type Part = fn(&Lab, &Store) -> Column;

fn prepare(lab: &Lab, seed: u64, size: usize, shape: Shape) -> Store {
    let store = generate::store(lab, seed, size, shape);
    let long =
        if shape == Shape::LargeNote { long_text(seed, 10_000_000, false) } else { "".into() };
    for (id, extra) in [(&store.sample, &*long), (&store.other, "")] {
        let path = store.dir.join(format!("{id}.md"));
        fs::write(&path, fs::read_to_string(&path).unwrap() + CHAPTERS + extra).unwrap();
    }
    for round in 0..20 {
        let args = ["edit", &store.sample, "--append", &format!("version {round}")];
        crate::lab::time(&mut lab.ours(&store.dir, &args), &store.sample);
    }
    crate::search::index(lab, &store, "update");
    store
}

fn millis(taken: f64) -> String {
    Unit::Millis.show(taken).replace(" ms", "")
}

pub fn measure(lab: &Lab, seed: u64, sizes: &[usize], parts: &[Part]) {
    let plain = sizes.iter().map(|&size| (size, Shape::Plain));
    let awkward = sizes.iter().filter(|&&size| size >= 10_000).map(|&size| (size, Shape::Awkward));
    let stores: Vec<_> = plain.chain(awkward).chain([(sizes[0], Shape::LargeNote)]).collect();
    let column = |&(size, shape): &(usize, Shape)| {
        let home = lab.another();
        let store = prepare(&home, seed, size, shape);
        parts.iter().flat_map(|part| part(&home, &store)).collect::<Column>()
    };
    let columns: Vec<Column> = stores.iter().map(column).collect();
    let heading = |(size, shape): &(usize, Shape)| format!(" {size} {shape:?} |");
    println!("\n| Milliseconds |{}", String::from_iter(stores.iter().map(heading)));
    println!("|---|{}", "--:|".repeat(stores.len()));
    for (row, (work, _)) in columns[0].iter().enumerate() {
        let cells = columns.iter().map(|column| format!(" {} |", column[row].1));
        println!("| {work} |{}", String::from_iter(cells));
    }
}
