//! Renaming a tag, suggestions, the tree and the board.

use std::fs;

use crate::commands::{list, ripgrep};
use crate::generate::{NAME_MARK, Store, TITLE_MARK};
use crate::lab::{Lab, time};
use crate::table::{Unit, target_at};
use crate::terminal::Terminal;

/// Growth counts as linear while a note costs at most this much more in the larger store.
const LINEAR: Option<f64> = Some(1.5);
const TAGGED: [usize; 2] = [1000, 10_000];

pub fn measure(lab: &Lab, stores: &[Store], _seed: u64) {
    let Some(largest) = stores.last() else { return };
    let sizes = TAGGED.into_iter().filter(|&size| size <= largest.size);
    growth(
        "Renaming a tag that every note has",
        sizes.map(|size| (size, rename(lab, largest, size))),
    );
    growth("`suggest`", stores.iter().map(|store| (store.size, suggest(lab, store))));
    stores.iter().for_each(|store| browse(lab, store));
}

/// Sets each size beside the one before it, scaled up.
fn growth(work: &str, timings: impl Iterator<Item = (usize, f64)>) {
    for pair in Vec::from_iter(timings).windows(2) {
        let [(small, before), (size, taken)] = [pair[0], pair[1]];
        let beside = (&*format!("{small} notes, scaled"), before * size as f64 / small as f64);
        Unit::Millis.row(work, &size.to_string(), taken, beside, LINEAR);
    }
}

/// On copies of the notes of `source`, which other rows need unchanged.
fn rename(lab: &Lab, source: &Store, size: usize) -> f64 {
    let dir = lab.path(&format!("tagged-{size}"));
    fs::create_dir(&dir).unwrap();
    let names = fs::read_dir(&source.dir).unwrap().map(|entry| entry.unwrap().file_name());
    for name in names.filter(|name| name.to_string_lossy().starts_with(NAME_MARK)).take(size) {
        let text = fs::read_to_string(source.dir.join(&name)).unwrap();
        let text = text.replacen("\ntags: ", "\ntags: bulk0, ", 1);
        fs::write(dir.join(name), text.replacen("\ninject: true", "\ninject: false", 1)).unwrap();
    }
    rustix::fs::sync();
    let mut round = 0;
    let [taken] = lab.medians([&mut || {
        // Reading the last round's writes into the catalog is not part of this one.
        time(&mut lab.ours(&dir, &["list"]), TITLE_MARK);
        let [old, new] = [round, round + 1].map(|round| format!("bulk{round}"));
        round += 1;
        time(
            &mut lab.ours(&dir, &["tag", "rename", &old, &new, "--json"]),
            &format!("\"count\":{size},"),
        )
    }]);
    fs::remove_dir_all(dir).unwrap();
    taken
}

fn suggest(lab: &Lab, store: &Store) -> f64 {
    list(lab, store);
    let [taken] = lab.medians([&mut || time(&mut lab.ours(&store.dir, &["suggest"]), TITLE_MARK)]);
    taken
}

/// From a key to the screen that answers it.
fn browse(lab: &Lab, store: &Store) {
    let mut app = Terminal::start(&lab.ours(&store.dir, &["tui"]));
    app.until_shown(TITLE_MARK);
    let mut row = |work: &str, most: f64, ours: &mut dyn FnMut(&mut Terminal) -> f64| {
        let [theirs, ours] = lab.medians([&mut || ripgrep(lab, store), &mut || ours(app.settle())]);
        let target = target_at(store.size, &[(100_000, most)]);
        Unit::Millis.row(work, &store.size.to_string(), ours, ("ripgrep", theirs), target);
    };
    let change = |app: &mut Terminal, key: &str| {
        let before = app.text();
        app.press(key).until(|screen| screen != before)
    };
    // Only a card has a heavy border, and only the selected one.
    let close_board = |app: &mut Terminal| {
        if app.text().contains('┏') {
            app.press("b").until(|screen| !screen.contains('┏'));
            app.settle();
        }
    };
    row("Board of all notes: opening", 0.25, &mut |app| {
        close_board(app);
        app.press("b").until_shown("┏")
    });
    let mut keys = ["j", "k"].into_iter().cycle();
    row("Board: to the next card", 0.05, &mut |app| change(app, keys.next().unwrap()));
    let mut keys = ["G", "g"].into_iter().cycle();
    row("Tree: to the other end", 0.05, &mut |app| {
        close_board(app);
        change(app, keys.next().unwrap())
    });
    row("Tree: unfolding every folder and the tags", 0.1, &mut |app| {
        if app.text().contains('▾') {
            change(app, "z");
        }
        change(app.settle(), "z")
    });
}
