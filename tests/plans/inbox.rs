use super::common::keys::*;
use super::*;

#[test]
fn a_plan_appears_with_a_badge_and_is_approved_and_undone_after_seeing_its_diff() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["add", "mine"]);
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("1 note");
    let plan = proposed(&sandbox, &["capture", "!use pnpm"]);
    app.wait_for("1 waiting")
        .wait_for("F5 review")
        .send("\x1b[15~")
        .wait_for("+ use pnpm")
        .wait_for("+ inject: true");
    app.send(ENTER).wait_gone("+ use pnpm");
    assert_eq!(state(&sandbox, &plan), "waiting");
    app.send("a")
        .wait_for("waiting · aaaaaaaa")
        .send(ENTER)
        .wait_for("Approve")
        .send(RIGHT)
        .send(ENTER)
        .wait_gone("1 waiting")
        .wait_for("2 notes");
    assert!(sandbox.ok(&["payload"]).contains("use pnpm"));
    app.send("a")
        .wait_for("applied · aaaaaaaa")
        .send(ENTER)
        .wait_for("Undo")
        .send(RIGHT)
        .send(ENTER)
        .wait_for("1 note");
    assert_eq!(sandbox.ok(&["payload"]), "");
}

#[test]
fn a_reveal_is_answered_in_the_app_which_also_shows_the_log() {
    let sandbox = Sandbox::with_sample();
    let plan = proposed(&sandbox, &["show", SECRET, "--reveal"]);
    let mut app = sandbox.tui(&[SECRET], 100, 30);
    app.wait_for("asks to read the secrets")
        .send("\x1b[15~")
        .wait_for("Reject")
        .send(LEFT)
        .send(ENTER)
        .wait_for("Rejected");
    assert_eq!(state(&sandbox, &plan), "rejected");
    app.send(DOWN.repeat(7))
        .send("\x1br")
        .wait_for("plum otter")
        .send(ctrl('p'))
        .send("seen secrets")
        .send(ENTER)
        .wait_for("· you");
}
