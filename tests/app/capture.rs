use super::common::keys::*;
use super::*;

fn empty(sandbox: &Sandbox) -> Pty {
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("No notes yet");
    app
}

#[test]
fn a_first_run_says_what_to_do_and_creates_nothing() {
    let sandbox = Sandbox::new();
    let mut app = empty(&sandbox);
    app.wait_for("Alt+N")
        .wait_for("dsh-notes dsh install")
        .send(F1)
        .wait_for("In thirty seconds")
        .quit();
    assert!(!sandbox.store.exists());
}

#[test]
fn a_rule_names_its_project_before_it_is_saved_and_then_reaches_the_payload() {
    let sandbox = Sandbox::new();
    let mut app = empty(&sandbox);
    app.send(ALT_N).send("!use pnpm #build").wait_for("Convention for ~/project");
    assert_eq!(sandbox.ok(&["payload"]), "");
    app.send(ENTER).wait_for("1 note");
    assert!(sandbox.ok(&["payload"]).contains("] use pnpm\n  use pnpm #build"));
    assert_eq!(sandbox.ok(&["payload", "--cwd", "/"]), "");
    assert_eq!(sandbox.json(&["list"])["notes"][0]["tags"], serde_json::json!(["quick", "build"]));
}

#[test]
fn a_captured_note_is_marked_as_a_convention_in_three_keys() {
    let sandbox = Sandbox::new();
    let mut app = empty(&sandbox);
    app.send(ALT_N).send("use pnpm").send(ENTER).wait_for("Captured");
    app.send("i")
        .send(ENTER)
        .wait_for("~/project")
        .send(ENTER)
        .wait_for("Convention for ~/project");
    app.send("v").wait_for("用户约定").wait_for("  use pnpm");
}

#[test]
fn the_popup_names_the_note_it_will_join_and_one_key_starts_a_new_one() {
    let sandbox = Sandbox::new();
    let mut app = empty(&sandbox);
    app.send(ALT_N).send("first").send(ENTER).wait_for("Captured");
    app.send(ALT_N)
        .wait_for("Joins “first”")
        .send("second")
        .send(ENTER)
        .wait_for("Added to “first”");
    app.send(ALT_N)
        .send(ctrl('t'))
        .wait_gone("Joins")
        .send("third")
        .send(ENTER)
        .wait_for("2 notes");
    assert!(body(&sandbox, "first").ends_with("\n\nsecond\n"));
    app.send(ENTER).send("edited ").send(ALT_N).wait_for("New note");
    assert!(!app.text().contains("Joins"));
}

#[test]
fn a_credential_makes_the_note_sensitive_and_stays_out_of_its_title() {
    let sandbox = Sandbox::new();
    let mut app = empty(&sandbox);
    app.send(ALT_N)
        .send("密码：hunter2")
        .send(ctrl('j'))
        .send("测试库")
        .wait_for("marked sensitive")
        .send(ENTER)
        .wait_for("1 note");
    let note = &sandbox.json(&["list"])["notes"][0];
    assert_eq!((&note["title"], &note["sensitive"]), (&"测试库".into(), &true.into()));
}

#[test]
fn escape_keeps_the_draft_even_across_a_restart() {
    let sandbox = Sandbox::new();
    empty(&sandbox).send(ALT_N).send("half a thought").send(ESC).wait_gone("half a thought").quit();
    empty(&sandbox)
        .send(ALT_N)
        .wait_for("half a thought")
        .send(", finished")
        .send(ENTER)
        .wait_for("1 note")
        .quit();
    assert_eq!(body(&sandbox, "half a thought, finished"), "half a thought, finished\n");
    sandbox.tui(&[], 50, 30).wait_for("1 note").send(ALT_N).wait_for("What is worth keeping?");
}

#[test]
fn a_capture_that_cannot_be_saved_stays_in_the_popup() {
    let sandbox = Sandbox::new();
    let mut app = empty(&sandbox);
    sandbox.write(".dsh-notes", "a file where our folder goes");
    app.send(ALT_N).send("precious").send(ENTER).wait_for(".dsh-notes").wait_for("precious");
    std::fs::remove_file(sandbox.store.join(".dsh-notes")).unwrap();
    app.send(ENTER).wait_for("1 note");
}

#[test]
fn undoing_a_joined_capture_leaves_the_one_before() {
    let sandbox = Sandbox::new();
    let mut app = empty(&sandbox);
    app.send(ALT_N)
        .send("first")
        .send(ENTER)
        .wait_for("Captured")
        .send(ALT_N)
        .send("second")
        .send(ENTER)
        .wait_for("Added");
    app.send("u").wait_for("Undid");
    assert_eq!(body(&sandbox, "first"), "first\n");
    assert_ne!(
        sandbox.ok(&["capture", "a\n```secret\nunclosed"]),
        sandbox.ok(&["capture", "buy milk"])
    );
}
