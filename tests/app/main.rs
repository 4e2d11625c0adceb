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

const ID: &str = "n-one";
const HEADER: &str = "---\nid: n-one\ntitle: First\n---\n";

/// Runs a test once in source mode and once in rich mode.
fn in_both_modes(test: impl Fn(Sandbox)) {
    for rich in [false, true] {
        let sandbox = Sandbox::new();
        configure(&sandbox, &format!("rich = {rich}"));
        test(sandbox);
    }
}

fn configure(sandbox: &Sandbox, config: &str) {
    let dir = sandbox.home.join(".config/dsh-notes");
    std::fs::create_dir_all(&dir).unwrap();
    std::fs::write(dir.join("config.toml"), config).unwrap();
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

/// Runs a command through the palette, which needs neither Alt nor a bare letter.
fn command<'a>(app: &'a mut Pty, name: &str) -> &'a mut Pty {
    app.send(common::keys::ctrl('p')).send(name).send(common::keys::ENTER)
}

/// The column and row at which `text` stands on the screen.
#[track_caller]
fn find(app: &mut Pty, text: &str) -> (u16, u16) {
    let rows = app.wait_for(text).rows();
    let row = rows.iter().position(|row| row.contains(text)).unwrap();
    (dsh_notes::text::width(&rows[row][..rows[row].find(text).unwrap()]) as u16, row as u16)
}

fn mouse(button: u8, (column, row): (u16, u16), end: char) -> String {
    format!("\x1b[<{button};{};{}{end}", column + 1, row + 1)
}

#[track_caller]
fn click<'a>(app: &'a mut Pty, text: &str) -> &'a mut Pty {
    let at = find(app, text);
    app.send(mouse(0, at, 'M') + &mouse(0, at, 'm'))
}
