//! Commands, each a fresh process.

use std::fs::File;

use serde_json::json;

use crate::generate::{COMMON_WORD, NAME_MARK, Store, TITLE_MARK};
use crate::lab::{Lab, time};
use crate::table::{Unit, target_at};

/// The stores lie in the build folder, which ripgrep would skip as ignored by git.
pub fn ripgrep(lab: &Lab, store: &Store) -> f64 {
    time(
        lab.program("rg").args(["--no-ignore", "-l", "-F", COMMON_WORD]).arg(&store.dir),
        NAME_MARK,
    )
}

/// Fills the cache, or brings it up to date.
pub fn list(lab: &Lab, store: &Store) -> f64 {
    time(&mut lab.ours(&store.dir, &["list"]), TITLE_MARK)
}

pub fn reading(lab: &Lab, store: &Store) {
    let ours = |args: &[&str], expected| time(&mut lab.ours(&store.dir, args), expected);
    let tool = |name: &str, args| {
        let request = lab.write("request", &json!({"name": name, "args": args}).to_string());
        time(
            lab.ours(&store.dir, &["bridge", "tool"]).stdin(File::open(request).unwrap()),
            TITLE_MARK,
        )
    };
    let row = |work: &str, ours, theirs| {
        let target = target_at(store.size, &[(1000, 1.0), (10_000, 0.5), (100_000, 0.5)]);
        Unit::Millis.row(work, &store.size.to_string(), ours, ("ripgrep", theirs), target);
    };
    let [theirs, listed, payload, search, tool_search, tool_get] = lab.medians([
        &mut || ripgrep(lab, store),
        &mut || list(lab, store),
        &mut || ours(&["payload"], TITLE_MARK),
        &mut || ours(&["search", COMMON_WORD], COMMON_WORD),
        &mut || tool("note_search", json!({"query": COMMON_WORD})),
        &mut || tool("note_get", json!({"id": store.sample})),
    ]);
    row("`list`", listed, theirs);
    row("`payload`", payload, theirs);
    row("`search`", search, theirs);
    row("Tool `note_search`", tool_search, theirs);
    row("Tool `note_get`", tool_get, theirs);

    // A new name in the folder makes `list` read the folder as well as check the files.
    let [theirs, after_add] = lab.medians([&mut || ripgrep(lab, store), &mut || {
        ours(&["add", "a new note"], "n-");
        list(lab, store)
    }]);
    row("`list` just after `add`", after_add, theirs);
}

pub fn single(lab: &Lab, smallest: &Store, largest: &Store) {
    for (work, args) in [
        ("`add`", &["add", "a new note"][..]),
        ("`capture`", &["capture", "a thought"]),
        ("`show ID`", &["show", "ID", "--json"]),
        ("A save (`edit --append`)", &["edit", "ID", "--append", "a line"]),
    ] {
        let [small, large] = lab.take_turns([smallest, largest], |store| {
            let args: Vec<_> =
                args.iter().map(|&arg| if arg == "ID" { &store.sample } else { arg }).collect();
            [time(&mut lab.ours(&store.dir, &args), "n-")]
        });
        let beside = (&*format!("itself at {}", smallest.size), small.percentile(50));
        Unit::Millis.row(work, &largest.size.to_string(), large.percentile(50), beside, Some(2.0));
    }
}
