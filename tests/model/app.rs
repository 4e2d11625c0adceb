//! Workflows and jobs in the app, in a narrow pane.

use crate::common::Sandbox;
use crate::common::keys::*;
use crate::mock::{Act, say};
use crate::{add, body, configure, newest_job, with_model};

const F5: &str = "\x1b[15~";

#[test]
fn a_workflow_is_chosen_reviewed_and_approved() {
    let (sandbox, mock) = with_model();
    let id = add(&sandbox, "Rough", "rough words");
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("Rough").send("W").wait_for("Rewrite a note").send(ENTER);
    app.wait_for("Optional instruction").send("shorter").send(ENTER);
    app.wait_for("+ ## Tidied").send(RIGHT).send(ENTER).wait_for("Approved");
    assert_eq!(
        (body(&sandbox, &id), mock.asked("shorter")),
        ("## Tidied\n\nrough words\n".into(), 1)
    );
}

#[test]
fn typing_goes_on_during_a_job_and_its_failure_stays_until_it_is_resumed() {
    let (sandbox, mock) = with_model();
    let id = add(&sandbox, "Rough", "rough words");
    mock.once("rough", Act::Status(402, 0));
    let mut app = sandbox.tui(&[&id], 50, 30);
    app.wait_for("rough words").send(ctrl('p')).send("generate a title").send(ENTER);
    app.wait_for("Optional instruction").send(ENTER).wait_for("F5 details");
    app.wait_for("account").send("typed ").wait_for("typed").wait_for("account");
    app.send(F5).wait_for("░ failed").send(RIGHT).send(ENTER).wait_for("█ done");
    app.send(RIGHT).send(ENTER).wait_for("+ title: About");
}

#[test]
fn a_running_job_is_stopped_from_the_jobs_view_or_by_quitting() {
    let (sandbox, mock) = with_model();
    let id = add(&sandbox, "Held", "held words");
    mock.always("held", Act::Hold);
    sandbox.ok(&["job", "start", "title", &id]);
    let mut app = sandbox.tui(&[&id], 50, 30);
    app.wait_for("held words")
        .send(ctrl('p'))
        .send("jobs")
        .send(ENTER)
        .wait_for("running ·")
        .send(ENTER);
    app.wait_for("Stop").send(RIGHT).send(ENTER).wait_for("░ cancelled");
    app.wait_for("Resume").send(RIGHT).send(ENTER).wait_for("░ running").quit();
    assert_eq!(newest_job(&sandbox)["state"], "cancelled");
}

#[test]
fn without_a_model_the_app_says_what_to_set() {
    let sandbox = Sandbox::new();
    let mut app = sandbox.tui(&[&add(&sandbox, "Rough", "rough words")], 50, 30);
    app.wait_for("rough words")
        .send("\x1bw")
        .wait_for("Rewrite a note")
        .send(ENTER)
        .wait_for("DEEPSEEK_API_KEY");
}

#[test]
fn a_capture_is_titled_and_when_to_read_it_is_prefilled() {
    let (sandbox, mock) = with_model();
    configure(&sandbox, "title-captures = true\nsuggest-when = true");
    mock.once("A coding agent will see", say("Before a release"));
    let mut app = sandbox.tui(&[], 100, 30);
    app.wait_for("capture")
        .send(ctrl('n'))
        .send("a thought")
        .wait_for("a thought")
        .send(ENTER)
        .wait_for("Late title");
    app.send("\x1bp")
        .wait_for("Reference")
        .send(DOWN)
        .send(ENTER)
        .wait_for("This project")
        .send(ENTER);
    app.wait_for("Before a release").send(ENTER).wait_gone("Before a release");
    assert!(sandbox.ok(&["payload"]).contains("Before a release"));
}
