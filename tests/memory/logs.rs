//! The work-log guide, and the rules for logs.

use super::common::keys::*;
use super::*;

fn agents_log(user: &Sandbox) -> Value {
    let args = json!({"action": "create", "title": "Today", "body": "done", "kind": "log", "inject": true});
    user.view(user.tool("note_manage", args)["id"].as_str().unwrap())
}

#[test]
fn the_guide_is_one_note_that_goes_on_and_off_with_a_scope_and_keeps_edits() {
    let user = Sandbox::new();
    assert_eq!(user.ok(&["memory"]), "Work log off · 0 logs");
    user.ok(&["memory", "off"]);
    assert!(!user.store.exists());
    assert_has(&user.ok(&["memory", "on", "--project"]), "on for ~/project");
    let guide = user.json(&["memory"])["guide"].as_str().unwrap().to_owned();
    assert_eq!(user.view(&guide)["contractType"], "memory-guide");
    assert_has(&user.prompt(SESSION), "\"## What was done\"");
    assert_eq!(user.ok(&["payload", "--cwd", "/"]), "");

    user.ok(&["edit", &guide, "--append", "Write in French."]);
    user.ok(&["memory", "off"]);
    assert_eq!(user.prompt(SESSION), "");
    assert_eq!(user.json(&["memory", "on", "--session", SESSION])["guide"], guide);
    assert_has(&user.prompt(SESSION), "Write in French.");
    assert_eq!(user.prompt("other"), "");
}

#[test]
fn a_guide_with_either_of_the_plugins_marks_is_recognised() {
    for mark in ["tags: memory-guide", "contractType: memory-guide"] {
        let user = Sandbox::new();
        user.put("theirs", &format!("title: Guide\ninject: true\n{mark}"), "");
        assert_eq!(user.json(&["memory"])["on"], true);
        assert_eq!(user.json(&["memory", "off"])["on"], false);
    }
}

#[test]
fn a_log_is_filed_and_never_injected_and_has_an_origin_only_in_the_guides_scope() {
    let user = Sandbox::new();
    user.ok(&["memory", "on", "--session", "other"]);
    assert_eq!(agents_log(&user)["origin"], "");
    user.ok(&["memory", "on", "--project"]);
    let (log, folders) = (agents_log(&user), user.stored("folders.json"));
    assert_eq!((&log["origin"], &log["inject"]), (&json!("memory-guide"), &json!(false)));
    assert_eq!(
        folders,
        json!([{"id": log["folder"], "name": "工作日志", "order": 0, "sys": true}])
    );
    assert_has(
        &user.fails(&["inject", log["id"].as_str().unwrap(), "convention"]),
        "never injected",
    );

    let own = user.json(&["add", "mine", "--kind", "log"])["note"].take();
    assert_eq!((&own["origin"], &own["folder"]), (&json!(""), &log["folder"]));
    let folder = user.ok(&["folder", "create", "Diary"]);
    assert_eq!(
        user.json(&["add", "x", "--kind", "log", "--folder", "Diary"])["note"]["folder"],
        folder
    );
}

#[test]
fn a_log_is_saved_though_the_folders_are_damaged_and_an_opted_out_folder_stays_so() {
    let user = Sandbox::with_sample();
    let folders = user.stored("folders.json");
    assert_eq!(user.json(&["add", "x", "--kind", "log"])["note"]["folder"], "f-mut461s0logs");
    assert_eq!(user.stored("folders.json"), folders);
    user.write("folders.json", "[{");
    assert_eq!(user.json(&["add", "x", "--kind", "log"])["note"]["folder"], "");
    assert_eq!(std::fs::read(user.store.join("folders.json")).unwrap(), b"[{");
}

#[test]
fn from_an_agents_shell_the_guide_waits_for_the_user() {
    let user = Sandbox::new();
    let asked = user.command(&["memory", "on"]).env("DSH_SESSION_ID", SESSION).output().unwrap();
    assert_eq!(user.prompt(SESSION), "", "{asked:?}");
    let plan = user.json(&["plan", "list"])["plans"][0]["id"].take();
    user.ok(&["plan", "approve", plan.as_str().unwrap(), "--yes"]);
    assert_has(&user.prompt(SESSION), "Keep a work log");
}

#[test]
fn the_app_turns_the_guide_on_with_a_scope_and_off() {
    let user = Sandbox::new();
    user.put("a", "title: A", "");
    let mut app = user.tui(&[], 50, 30);
    app.wait_for("◆ 0 here")
        .send("I")
        .wait_for("Work log off")
        .send("m")
        .send(ENTER)
        .wait_for("For which agents?")
        .send(ENTER);
    app.wait_for("m Work log on for ~/project").wait_for("◆ 1 here");
    assert_has(&user.prompt(SESSION), "Keep a work log");
    user.ok(&["add", "[[a]]", "--kind", "log"]);
    app.send(ENTER)
        .wait_for("Make it a convention")
        .send("refresh")
        .send(ENTER)
        .wait_for("Notes they cite: 1");
    app.send("m").send(DOWN).send(ENTER).wait_for("◆ 0 here");
    assert_eq!(user.prompt(SESSION), "");
}

#[test]
fn a_log_made_in_the_app_stays_open_and_can_be_found_again() {
    let user = Sandbox::new();
    user.put("a", "title: A", "");
    let mut app = user.tui(&[], 120, 40);
    app.wait_for("◆ 0 here")
        .send("n")
        .wait_for("New note")
        .send("Monday")
        .send(SHIFT_TAB)
        .send(ENTER)
        .wait_for("What was done");
    app.send("shipped").send(ESC).wait_for("≡ Monday").quit();
    assert_has(user.view("Monday")["body"].as_str().unwrap(), "shipped");
}
