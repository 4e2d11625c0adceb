//! The app on a whole store.

use std::fs;

use crate::commands::{list, ripgrep};
use crate::generate::{NAME_MARK, RARE_TITLE, RARE_WORD, Store, TITLE_MARK};
use crate::lab::Lab;
use crate::table::{Unit, none_row, target_at};
use crate::terminal::Terminal;

fn basalt(lab: &Lab, store: &Store) -> Terminal {
    let mut command = lab.program("basalt");
    command.env("OBSIDIAN_CONFIG_DIR", lab.path(".config/obsidian"));
    Terminal::start(command.env("BASALT_EXP_VAULT_PATH", &store.dir))
}

fn ours(lab: &Lab, store: &Store, args: &[&str]) -> Terminal {
    Terminal::start(&lab.ours(&store.dir, args))
}

pub fn first_frame(lab: &Lab, store: &Store) {
    list(lab, store);
    let [theirs, cold, warm] = lab.medians([
        &mut || basalt(lab, store).until_shown(NAME_MARK),
        &mut || {
            let empty = tempfile::tempdir_in(lab.path("")).unwrap();
            let mut command = lab.ours(&store.dir, &["tui"]);
            Terminal::start(command.env("XDG_CACHE_HOME", empty.path())).until_shown(TITLE_MARK)
        },
        &mut || ours(lab, store, &["tui"]).until_shown(TITLE_MARK),
    ]);
    let (size, beside) = (store.size.to_string(), ("basalt", theirs));
    Unit::Millis.row("First frame, no cache", &size, cold, beside, Some(0.5));
    let target = target_at(store.size, &[(1000, 0.5), (100_000, 0.05)]);
    Unit::Millis.row("First frame, cache present", &size, warm, beside, target);
}

pub fn live(lab: &Lab, store: &Store) {
    let row = |work: &str, most: f64, ours: &mut dyn FnMut() -> f64| {
        let [theirs, ours] = lab.medians([&mut || ripgrep(lab, store), ours]);
        let target = target_at(store.size, &[(100_000, most)]);
        Unit::Millis.row(work, &store.size.to_string(), ours, ("ripgrep", theirs), target);
    };
    let path = store.dir.join("n-watched.md");
    let write = |round: u32| {
        fs::write(&path, format!("---\ntitle: Watched\n---\nROUND{round}.\n")).unwrap()
    };
    write(0);
    list(lab, store);
    let (mut app, mut round) = (ours(lab, store, &["tui", "n-watched"]), 0);
    row("Outside change to screen", 0.5, &mut || {
        round += 1;
        app.settle().start_clock();
        write(round);
        let taken = app.until_shown(&format!("ROUND{round}."));
        app.settle();
        taken
    });

    // With one letter too many nothing matches, so taking it back is the key that finds the note.
    const CTRL_K: &str = "\x0b";
    app.press(CTRL_K).settle().press(RARE_WORD).until_shown(RARE_TITLE);
    row("Search as you type", 0.05, &mut || {
        app.press("x").until(|screen| !screen.contains(RARE_TITLE));
        let taken = app.settle().press("\x7f").until_shown(RARE_TITLE);
        app.settle();
        taken
    });
}

pub fn basalt_memory(lab: &Lab, store: &Store) -> f64 {
    let mut peer = basalt(lab, store);
    peer.until_shown(NAME_MARK);
    peer.settle().resident_mebibytes()
}

pub fn at_rest(lab: &Lab, store: &Store) {
    list(lab, store);
    let theirs = basalt_memory(lab, store);

    let (mut app, size) = (ours(lab, store, &["tui"]), store.size.to_string());
    app.until_shown(TITLE_MARK);
    let target = target_at(store.size, &[(1000, 1.0), (100_000, 0.5)]);
    Unit::Mebibytes.row(
        "Memory of the open app",
        &size,
        app.settle().resident_mebibytes(),
        ("basalt", theirs),
        target,
    );
    let before = app.sleeps();
    let draws = app.rest(3000);
    none_row("Draws and wake-ups in 3 idle seconds", &size, draws + app.sleeps().abs_diff(before));
}
