//! Folders, tags, the trash, the board and clean-up, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod archive;
mod board;
mod folders;
mod purge;
mod suggest;
mod tags;
mod tree;

use std::collections::BTreeMap;

use common::{Pty, Sandbox, keys};
use common::{command, find, mouse};
use dsh_notes::note::time;
use serde_json::Value;

const SECRET: &str = "made-up-secret-7351";

/// A timestamp so many days back.
fn ago(days: i64) -> String {
    time::format(chrono::Utc::now().timestamp_millis() - days * 24 * 60 * 60 * 1000)
}

/// Writes a note titled as its id, made and last changed `days` ago. `header` has further lines.
fn note(sandbox: &Sandbox, id: &str, days: i64, header: &str, body: &str) {
    let (at, header) = (ago(days), header.replace("; ", "\n"));
    let dates = format!("createdAt: \"{at}\"\nupdatedAt: \"{at}\"");
    sandbox.write(
        &format!("{id}.md"),
        format!("---\nid: {id}\ntitle: {id}\n{dates}\n{header}\n---\n{body}"),
    );
}

fn field(sandbox: &Sandbox, id: &str, key: &str) -> Value {
    sandbox.json(&["show", id])["note"][key].take()
}

/// Runs a command and returns the plan that undoes it.
#[track_caller]
fn planned(sandbox: &Sandbox, args: &[&str]) -> String {
    sandbox.json(args)["plan"].as_str().unwrap().to_owned()
}

fn paths(sandbox: &Sandbox) -> Vec<String> {
    let lines = sandbox.ok(&["folder", "list"]);
    lines.lines().map(|line| line.split_once('\t').unwrap().1.to_owned()).collect()
}

/// The bytes of the notes and of `folders.json`.
fn files(sandbox: &Sandbox) -> BTreeMap<String, String> {
    let all = common::snapshot(&sandbox.store).into_iter();
    let all = all.map(|(path, (bytes, _))| (path.to_str().unwrap().to_owned(), bytes));
    all.filter(|(path, _)| !path.contains('/') && (path.ends_with(".md") || path == "folders.json"))
        .map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap()))
        .collect()
}

/// The app, once it has read the store.
fn app(sandbox: &Sandbox, columns: u16, rows: u16, shown: &str) -> Pty {
    let mut app = sandbox.tui(&[], columns, rows);
    app.wait_for(shown).wait_for("? help");
    app
}

/// Presses each letter on its own, since letters that arrive together are a paste.
fn press<'a>(app: &'a mut Pty, letters: &str) -> &'a mut Pty {
    letters.chars().fold(app, |app, letter| app.send(letter.to_string()))
}
