use super::common::keys::*;
use super::*;

const HISTORY: &str = "\x1b[18~";

#[test]
fn a_version_shows_a_coloured_diff_and_is_restored_undoably() {
    let sandbox = Sandbox::with_sample();
    let id = "n-mvyjxr40deci";
    let now = body(&sandbox, id);
    let mut app = sandbox.tui(&[id], 50, 30);
    app.wait_for("Convert only").send(HISTORY).wait_for("2026-11-02 03:30").wait_for(" B ");
    let colours = [find(&mut app, "- Every stored"), find(&mut app, "+ Convert only")]
        .map(|(x, y)| app.screen().cell(y, x).unwrap().fgcolor());
    assert_ne!(colours[0], colours[1]);
    app.send(ENTER).wait_for("Restored").wait_gone("Convert only");
    assert_eq!(body(&sandbox, id), "## 结论\n\nEvery stored time is UTC. 🕛\n");
    app.send(ctrl('z')).quit();
    assert_eq!(body(&sandbox, id), now);
}

#[test]
fn what_is_secret_now_is_hidden_in_versions_from_before_it_was_marked() {
    let sandbox = Sandbox::new();
    let mut app = editing(&sandbox, "plum otter violin\nrest\n", 50, 30);
    app.send("\x1bs").wait_gone("otter").send(HISTORY).wait_for("The text is the same");
    assert!(!app.text().contains("otter"));
    assert_eq!(
        sandbox.ok(&["history", ID, "--show", "1"]),
        "🔒 机密区（3 行，note_get reveal 获取）\nrest"
    );
    app.send(ESC).send(ctrl('a')).send(LEFT).send("\x1br").send(DOWN).send(END).send(" 2").quit();
    assert!(!sandbox.ok(&["history", ID, "--diff", "1"]).contains("otter"));
    sandbox.ok(&["history", ID, "--restore", "1"]);
    assert_eq!(body(&sandbox, ID), "```secret\nplum otter violin\n```\nrest\n");
}

#[test]
fn the_history_command_restores_and_that_can_be_undone() {
    let sandbox = Sandbox::new();
    let id = sandbox.ok(&["add", "one"]);
    sandbox.ok(&["edit", &id, "--append", "two"]);
    assert_eq!(sandbox.ok(&["history", &id, "--diff", "1"]), " one\n+two");
    for expected in ["one\n", "one\ntwo\n"] {
        sandbox.ok(&["history", &id, "--restore", "1"]);
        assert_eq!(body(&sandbox, &id), expected);
    }
    assert!(sandbox.fails(&["history", &id, "--show", "9"]).contains("no version 9"));
}

#[test]
fn a_click_right_after_the_key_is_not_taken_for_one_on_the_tree_behind() {
    let sandbox = Sandbox::new();
    let ids = Vec::from_iter((0..9).map(|at| sandbox.ok(&["add", &format!("note {at}")])));
    sandbox.ok(&["edit", &ids[0], "--append", "two"]);
    let mut app = sandbox.tui(&[&ids[0]], 100, 30);
    app.wait_for("note 8");
    for _ in 0..20 {
        app.send(format!("\x1b[18~{}", mouse(0, (9, 7), 'M'))).wait_for("1/1");
        app.send(ESC).wait_gone("1/1");
    }
}

#[test]
fn text_that_is_wiped_in_the_sitting_that_wrote_it_can_be_had_back() {
    let sandbox = Sandbox::with_sample();
    let mut app = sandbox.tui(&[], 100, 30);
    app.wait_for("Pinned").send("n").send("Idea").send(ENTER).send("worth keeping");
    wait_for_body(&sandbox, "Idea", "worth keeping");
    app.send(ctrl('a')).send("x").send(ESC).send("j").send("k").send(ENTER);
    assert_eq!(sandbox.ok(&["history", "Idea", "--show", "1"]), "worth keeping");
    app.send(ctrl('z')).wait_for("worth keeping");
}
