//! Times dsh-notes beside its peers and prints the table of `docs/performance.md`.

mod app;
mod commands;
mod editor;
mod generate;
mod lab;
mod model;
mod organise;
mod search;
mod sessions;
mod survey;
mod table;
mod terminal;
mod transfer;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use generate::Shape;
use lab::Lab;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Rows {
    /// The app's first frame, without and with a cache
    Frame,
    /// Commands that look at every note
    Read,
    /// Building the text index
    Index,
    /// Rare and common words, one letter and one character: commands, the tool and the app
    Search,
    /// Commands that touch one note, in the largest store against the smallest
    Single,
    /// The open app: an outside change, and search as you type
    Live,
    /// The open app at rest: memory and wake-ups
    Memory,
    /// Opening and typing in large notes
    Editor,
    /// Listing sessions and opening a transcript
    Sessions,
    /// Renaming a tag, suggestions, the tree and the board
    Organise,
    /// Import and export
    Transfer,
    /// Finding duplicates
    Model,
    /// Every command and tool, also on awkward stores
    Commands,
    /// Every action of the app, also on awkward stores
    Actions,
}

#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Options {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many notes each store has
    #[arg(long, value_delimiter = ',', default_value = "1000,10000,100000")]
    sizes: Vec<usize>,
    /// Which rows to measure [default: all]
    #[arg(long, value_delimiter = ',')]
    rows: Vec<Rows>,
    /// How often to repeat each measurement
    #[arg(long, default_value = "11")]
    runs: std::num::NonZeroUsize,
    /// Where peers that are not on PATH are, or get installed
    #[arg(long, default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/peers"))]
    peers: PathBuf,
    /// The build to time
    #[arg(long, default_value = env!("CARGO_BIN_EXE_dsh-notes"))]
    binary: PathBuf,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let mut options = Options::parse();
    options.sizes.sort_unstable();
    let wanted = |rows| options.rows.is_empty() || options.rows.contains(&rows);
    let lab = Lab::new(&options.binary, &options.peers, options.runs.get());
    let shares_stores = Rows::value_variants().iter().any(|&rows| {
        wanted(rows) && !matches!(rows, Rows::Editor | Rows::Commands | Rows::Actions)
    });
    let sizes = if shares_stores { &options.sizes[..] } else { &[] };
    let stores: Vec<_> =
        sizes.iter().map(|&size| generate::store(&lab, options.seed, size, Shape::Plain)).collect();

    lab.forget_programs();
    // A build in the background would take a core from whatever is being timed.
    stores.iter().for_each(|store| _ = search::index(&lab, store, "update"));

    table::heading();
    for (rows, measure) in [
        (Rows::Frame, app::first_frame as fn(&Lab, &generate::Store)),
        (Rows::Read, commands::reading),
        (Rows::Index, search::building),
        (Rows::Search, search::queries),
        (Rows::Live, app::live),
        (Rows::Memory, app::at_rest),
    ] {
        stores.iter().filter(|_| wanted(rows)).for_each(|store| measure(&lab, store));
    }
    if let (true, [smallest, .., largest]) = (wanted(Rows::Single), &stores[..]) {
        commands::single(&lab, smallest, largest);
    }
    if wanted(Rows::Sessions) {
        sessions::measure(&lab, &stores, options.seed);
    }
    if wanted(Rows::Organise) {
        organise::measure(&lab, &stores, options.seed);
    }
    if wanted(Rows::Transfer) {
        transfer::measure(&lab, &stores, options.seed);
    }
    if wanted(Rows::Model) {
        model::measure(&lab, &stores, options.seed);
    }
    if wanted(Rows::Editor) {
        editor::large_notes(&lab, options.seed);
    }
    let parts =
        [(Rows::Actions, survey::actions as survey::Part), (Rows::Commands, survey::commands)];
    let parts = Vec::from_iter(parts.into_iter().filter(|part| wanted(part.0)).map(|part| part.1));
    if !parts.is_empty() {
        survey::measure(&lab, options.seed, &options.sizes, &parts);
    }
}
