//! `reveal`, and the question that the bridge puts to the user.

use serde_json::{Value, json};

use crate::client::{Agent, Mcp, SESSION, over_both, text};
use crate::common::{Sandbox, assert_has, assert_lacks};

fn store() -> Sandbox {
    let user = Sandbox::new();
    for id in ["a", "b"] {
        user.put(id, "title: Staging", "```secret\nhunter2\n```");
    }
    user
}

fn reveal(id: &str) -> Value {
    json!({"id": id, "reveal": true})
}

fn call() -> Value {
    json!({"name": "note_get", "args": reveal("a"), "session": SESSION})
}

fn question(user: &Sandbox) -> Value {
    user.bridge("tool", call())["ask"]["question"].take()
}

fn answer(user: &Sandbox, question: &Value, selected: &[&str]) -> String {
    let mut call = call();
    (call["plan"], call["selected"]) = (question["id"].clone(), json!(selected));
    user.bridge("answer", call).to_string()
}

#[test]
fn a_yes_is_for_one_note_and_one_session() {
    over_both(store, |user, agent| {
        let asked = agent.call("note_get", reveal("a"));
        assert_eq!(asked["waiting"], true);
        assert_has(text(&asked["message"]), "Do not repeat");
        assert_has(text(&asked["note"]["body"]), "机密区");
        user.ok(&["plan", "approve", text(&asked["plan"])]);
        assert_has(text(&agent.call("note_get", reveal("a"))["note"]["body"]), "hunter2");
        assert_lacks(&agent.note("a").to_string(), "hunter2");
        assert_eq!(agent.call("note_get", reveal("b"))["waiting"], true);
        assert_eq!(Agent::Mcp(Mcp::start(user)).call("note_get", reveal("a"))["waiting"], true);
    });
}

#[test]
fn a_call_without_a_session_shares_no_approval() {
    let user = store();
    user.ok(&["plan", "approve", text(&user.tool("note_get", reveal("a"))["plan"])]);
    assert_eq!(user.tool("note_get", reveal("a"))["waiting"], true);
}

#[test]
fn only_the_exact_yes_label_reveals() {
    let user = store();
    let question = question(&user);
    assert_has(text(&question["question"]), "Staging");
    assert_eq!(question["options"], json!([{"label": "Keep masked"}, {"label": "Reveal"}]));
    for selected in [&[][..], &["yes"], &["reveal"], &["Reveal "], &["Reveal", "Keep masked"]] {
        let reply = answer(&user, &question, selected);
        assert_has(&reply, "waiting");
        assert_lacks(&reply, "hunter2");
    }
    assert_has(&answer(&user, &question, &["Reveal"]), "hunter2");
}

#[test]
fn the_question_is_in_the_users_language() {
    let mut user = store();
    user.set_env("LANG", "zh_CN.UTF-8");
    let question = question(&user);
    assert_has(&answer(&user, &question, &["允许查看"]), "hunter2");
}

#[test]
fn a_no_closes_the_request() {
    let user = store();
    let question = question(&user);
    assert_has(&answer(&user, &question, &["Keep masked"]), "The user said no");
    assert_has(&answer(&user, &question, &["Reveal"]), "rejected");
}

#[test]
fn the_answer_in_dsh_counts_after_a_yes_in_the_app() {
    for (label, revealed) in [("Reveal", true), ("Keep masked", false)] {
        let user = store();
        let question = question(&user);
        user.ok(&["plan", "approve", text(&question["id"])]);
        assert_eq!(answer(&user, &question, &[label]).contains("hunter2"), revealed);
        assert_eq!(user.bridge("tool", call()).to_string().contains("hunter2"), revealed);
    }
}

#[test]
fn an_agents_shell_cannot_answer_for_the_user() {
    let mut user = store();
    let question = question(&user);
    user.set_env("DSH_SESSION_ID", SESSION);
    assert_has(&answer(&user, &question, &["Reveal"]), "Only the user");
    assert_lacks(&user.bridge("tool", call()).to_string(), "hunter2");
}
