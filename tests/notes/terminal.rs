//! Commands whose output is a terminal.

use crate::common::{BIN, Pty, Sandbox, assert_has, assert_lacks};

/// Everything that a command sends to its terminal.
fn on_terminal(user: &Sandbox, args: &[&str]) -> String {
    let script = ["-c", r#""$0" "$@"; echo finished"#, BIN];
    Pty::spawn(user, "sh", &[&script, args].concat(), 200, 100).wait_for("finished").output()
}

#[test]
fn a_terminal_gets_no_control_character_and_a_pipe_gets_the_exact_text() {
    let user = Sandbox::new();
    let odd = "a\x1b]0;title\x07\u{9b}2J\u{202e}z";
    user.put("n", &format!("title: {odd}\ntags: {odd}\nkind: {odd}\ninject: true"), odd);
    user.write("bad\x1b[2J.md", b"\xff");
    user.write("folders.json", serde_json::json!([{"id": "f", "name": odd}]).to_string());
    for args in [
        &["list"][..],
        &["list", "--json"],
        &["list", "--format", "{title} {tags}"],
        &["search", "title"],
        &["show", "n"],
        &["show", "n", "--reveal"],
        &["show", "no such \x1b]0;title\x07"],
        &["payload"],
        &["folder", "list"],
    ] {
        let output = on_terminal(&user, args);
        assert_has(&output, "]0;title");
        for control in ["\x1b", "\x07", "\u{9b}", "\u{202e}"] {
            assert_lacks(&output, control);
        }
    }
    assert_eq!(user.ok(&["show", "n"]), odd);
}

#[test]
fn add_with_only_a_title_does_not_wait_for_typing() {
    let user = Sandbox::new();
    on_terminal(&user, &["add", "--title", "Later"]);
    assert_eq!(user.view("Later")["body"], "");
}
