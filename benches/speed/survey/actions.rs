//! The actions of the tree and the editor, each in an app of its own, and the next key after it.

use std::fs;

use super::{Column, millis};
use crate::generate::{Store, TITLE_MARK};
use crate::lab::Lab;
use crate::terminal::Terminal;

/// Every action is bound to this key in its turn.
const KEY: (&str, &str) = ("ctrl+f10", "\x1b[21;5~");
const TO_THE_TREE: &str = "\x1b";
const DOWN: &str = "\x1b[B";
/// These leave the app.
const LEFT_OUT: [&str; 2] = ["quit", "external-editor"];

/// Each action with its place. One that has no key is listed as `global`.
fn all(lab: &Lab, store: &Store) -> Vec<[String; 2]> {
    let output = lab.ours(&store.dir, &["keys", "--json"]).output().unwrap();
    let table: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let rows = table["keys"].as_array().unwrap().iter();
    rows.map(|row| ["place", "action"].map(|field| row[field].as_str().unwrap().to_owned()))
        .filter(|[place, _]| ["global", "tree", "editor", "text"].contains(&&**place))
        .filter(|[_, action]| !LEFT_OUT.contains(&&**action))
        .collect()
}

pub fn actions(lab: &Lab, store: &Store) -> Column {
    let path = store.dir.join(format!("{}.md", store.sample));
    let text = fs::read(&path).unwrap();
    let row = |[place, action]: [String; 2]| {
        let keys = format!("[keys.{place}]\n{action} = [\"{}\"]\n", KEY.0);
        lab.write("bound/dsh-notes/config.toml", &keys);
        let mut command = lab.ours(&store.dir, &["tui", &store.sample]);
        let mut app = Terminal::start(command.env("XDG_CONFIG_HOME", lab.path("bound")));
        app.until_shown(TITLE_MARK);
        app.until_idle();
        if ["global", "tree"].contains(&&*place) {
            app.press(TO_THE_TREE).until_idle();
        }
        let [done, next] = [KEY.1, DOWN].map(|key| app.press(key).until_idle());
        drop(app);
        if fs::read(&path).unwrap() != text {
            fs::write(&path, &text).unwrap();
        }
        (format!("{place}: {action}, then ↓"), format!("{}, {}", millis(done), millis(next)))
    };
    all(lab, store).into_iter().map(row).collect()
}
