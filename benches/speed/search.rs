//! The text index, and searches that strain it in different ways.

use std::fs::{self, File};

use serde_json::json;

use crate::generate::{COMMON_WORD, RARE_WORD, Store, TITLE_MARK};
use crate::lab::{Lab, time};
use crate::table::{Unit, target_at};
use crate::terminal::Terminal;

/// Starts every id, that of the note with the rare word too.
const HIT: &str = "n-";

const QUERIES: [(&str, &str); 8] = [
    ("a rare word", RARE_WORD),
    ("a word in a tenth of the notes", COMMON_WORD),
    ("the commonest word", "the"),
    ("one letter", "e"),
    ("one Chinese character", "的"),
    ("a Chinese word", "连接池"),
    ("two words", "cache 超时"),
    ("a phrase", "\"of the\""),
];

pub fn index(lab: &Lab, store: &Store, verb: &str) -> f64 {
    time(&mut lab.ours(&store.dir, &["index", verb]), "Text index")
}

pub fn building(lab: &Lab, store: &Store) {
    let database = lab.path("fts5.db");
    let script = "create virtual table t using fts5(name unindexed, body, tokenize = 'trigram');
        insert into t select name, cast(data as text) from fsdir('.') where name like '%.md';
        select 'built';";
    let mut sqlite = || {
        let taken = time(
            lab.program("sqlite3").current_dir(&store.dir).arg(&database).arg(script),
            "built",
        );
        fs::remove_file(&database).unwrap();
        taken
    };
    let [theirs, ours] = lab.medians([&mut sqlite, &mut || index(lab, store, "rebuild")]);
    let (size, target) =
        (store.size.to_string(), target_at(store.size, &[(10_000, 0.5), (100_000, 0.5)]));
    Unit::Millis.row("Building the text index", &size, ours, ("FTS5 `trigram`", theirs), target);
}

pub fn queries(lab: &Lab, store: &Store) {
    index(lab, store, "update");
    let size = store.size.to_string();
    let fresh = target_at(store.size, &[(1000, 1.0), (10_000, 0.5), (100_000, 0.5)]);
    let typing = target_at(store.size, &[(100_000, 0.05)]);
    let mut app = Terminal::start(&lab.ours(&store.dir, &["tui"]));
    app.until_shown(TITLE_MARK);
    for (name, query) in QUERIES {
        // ripgrep gets one fixed string: the phrase, or the first word.
        let fixed =
            query.strip_prefix('"').map_or(query.split(' ').next(), |rest| rest.strip_suffix('"'));
        let request = json!({"name": "note_search", "args": {"query": query}}).to_string();
        let request = lab.write("request", &request);
        // Ctrl+K selects the last query, so this one replaces it.
        app.press("\x0b").settle().press(query).settle();
        let [theirs, command, tool, typed] = lab.medians([
            &mut || {
                let mut rg = lab.program("rg");
                time(rg.args(["--no-ignore", "-l", "-F", fixed.unwrap()]).arg(&store.dir), HIT)
            },
            &mut || time(&mut lab.ours(&store.dir, &["search", query]), HIT),
            &mut || {
                let mut bridge = lab.ours(&store.dir, &["bridge", "tool"]);
                time(bridge.stdin(File::open(&request).unwrap()), HIT)
            },
            // With one sign too many nothing matches, so taking it back is the key that finds.
            &mut || {
                const NOTHING: &str = "No note holds";
                app.press("§").until_shown(NOTHING);
                app.rest(50);
                let taken = app.press("\x7f").until(|screen| !screen.contains(NOTHING));
                app.rest(50);
                taken
            },
        ]);
        for (work, ours, target) in [
            ("`search`", command, fresh),
            ("Tool `note_search`", tool, fresh),
            ("Search as you type", typed, typing),
        ] {
            Unit::Millis.row(&format!("{work}: {name}"), &size, ours, ("ripgrep", theirs), target);
        }
    }
    let searching = app.settle().resident_mebibytes();
    drop(app);
    let target = target_at(store.size, &[(1000, 1.0), (100_000, 0.5)]);
    let beside = ("basalt", crate::app::basalt_memory(lab, store));
    Unit::Mebibytes.row("Memory of the app after these searches", &size, searching, beside, target);
}
