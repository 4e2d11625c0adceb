//! The app, as the real binary in a real pseudo-terminal.

#[path = "../common/mod.rs"]
mod common;

mod capture;
mod chinese;
mod history;
mod keys;
mod links;
mod organising;
mod saving;
mod screens;
mod secrets;
mod tmux;
mod writing;

use common::{Pty, Sandbox, eventually};
use common::{command, find, mouse};

const ID: &str = "n-one";
const HEADER: &str = "---\nid: n-one\ntitle: First\n---\n";

/// Runs a test once in source mode and once in rich mode.
fn in_both_modes(test: impl Fn(Sandbox)) {
    for rich in [false, true] {
        let sandbox = Sandbox::new();
        sandbox.configure(&format!("rich = {rich}"));
        test(sandbox);
    }
}

/// The app with the focus in a note that has this body.
fn editing(sandbox: &Sandbox, body: &str, columns: u16, rows: u16) -> Pty {
    sandbox.write("n-one.md", format!("{HEADER}{body}"));
    let mut app = sandbox.tui(&[ID], columns, rows);
    app.wait_for("F1 help").wait_until("the cursor", |app| app.cursor().is_some());
    app
}

fn body(sandbox: &Sandbox, id: &str) -> String {
    sandbox.json(&["show", id, "--reveal"])["note"]["body"].as_str().unwrap().to_owned()
}

#[track_caller]
fn wait_for_body(sandbox: &Sandbox, id: &str, expected: &str) {
    eventually(|| body(sandbox, id) == expected);
    assert_eq!(body(sandbox, id), expected);
}

#[track_caller]
fn click<'a>(app: &'a mut Pty, text: &str) -> &'a mut Pty {
    let at = find(app, text);
    app.send(mouse(0, at, 'M') + &mouse(0, at, 'm'))
}
