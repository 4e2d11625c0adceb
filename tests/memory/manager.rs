//! The injection manager, batch changes, and copying a note for the chat.

use base64::Engine;

use super::common::keys::*;
use super::common::{Pty, snapshot};
use super::*;

fn three_notes() -> Sandbox {
    let user = Sandbox::new();
    for (id, title, date) in [("a", "Apples", 3), ("b", "Bananas", 2), ("c", "樱桃", 1)] {
        user.put(id, &format!("title: {title}\nupdatedAt: 2026-01-0{date}"), "fruit");
    }
    user
}

fn manager(user: &Sandbox, columns: u16, rows: u16) -> Pty {
    let mut app = user.tui(&[], columns, rows);
    app.wait_for(" here ").send("I").wait_for("Week:");
    app
}

#[test]
fn it_shows_state_scope_and_use_at_both_sizes_and_looking_writes_nothing() {
    let user = Sandbox::with_sample();
    user.ok(&["inject", "配色参考", "reference", "--all"]);
    user.tool("note_get", json!({"id": "配色参考"}));
    let before = snapshot(&user.store);
    for (columns, rows) in [(50, 30), (120, 40)] {
        let mut app = manager(&user, columns, rows);
        app.wait_for("All 9")
            .wait_for("References 1")
            .wait_for("Most used 1")
            .wait_for("◆ Store times in UTC");
        app.send(RIGHT)
            .send(RIGHT)
            .wait_gone("◆ Store times")
            .wait_for("Read when: choosing colours")
            .wait_for("Week: 1 read");
        app.send("v").wait_for("The exact text").send(ESC).send(ESC).wait_gone("Never used").quit();
    }
    assert_eq!(snapshot(&user.store), before);
}

#[test]
fn one_key_changes_the_selected_note_and_the_selection_follows_it() {
    let user = three_notes();
    let mut app = manager(&user, 50, 30);
    app.send("j").send("1").wait_for("◆ Bananas").wait_for("◆ 1 here").wait_for("Conventions 1");
    app.send("w")
        .wait_for("When should")
        .send("when hungry")
        .send(ENTER)
        .wait_for("Read when: when hungry");
    app.send("s")
        .wait_for("For which agents?")
        .send("this")
        .send(ENTER)
        .wait_for("Reference for ~/project");
    assert_has(&user.prompt(SESSION), "- [[b]] 何时查我：when hungry");
    app.send("0").wait_for("was injected").wait_for("◆ 0 here").send("u").wait_for("◇ Bananas");
    app.send("o").wait_gone("Never used").wait_for("fruit").wait_gone("Apples");
}

#[test]
fn a_batch_is_ticked_across_searches_changed_at_once_and_undone_at_once() {
    let user = three_notes();
    user.add_session("session-bbbbbbbb-2", "代码评审", "other");
    let mut app = manager(&user, 50, 30);
    app.send(" ").send("/").send("yingtao").send(ENTER).send(" ").wait_for("2 ticked");
    app.send("i")
        .wait_for("One line says")
        .send("ref")
        .send(ENTER)
        .wait_for("For which agents?")
        .send("chosen")
        .send(ENTER)
        .wait_for("代码评审")
        .send(ENTER)
        .wait_for("Changed 2 notes");
    assert_eq!(
        user.json(&["payload", "--session", "bbbbbbbb"])["references"].as_array().unwrap().len(),
        2
    );
    assert_eq!(
        (user.view("b")["inject"].take(), user.prompt(SESSION)),
        (json!(false), String::new())
    );
    app.wait_for("so not here").send("u").wait_for("Undone").wait_for("References 0");
    assert_eq!(user.ok(&["payload", "--session", "bbbbbbbb"]), "");
}

#[test]
fn it_works_without_alt_or_a_bare_letter_and_a_paste_runs_no_command() {
    let user = three_notes();
    user.put("log", "title: A log\nkind: log", "");
    let mut app = user.tui(&[], 50, 30);
    app.wait_for(" here ").send(ctrl('p')).send("manager").send(ENTER).wait_for("Week:");
    app.send("1 2 1")
        .wait_for("/ 1 2 1")
        .wait_for("No notes in this view")
        .send(ESC)
        .wait_for("Apples");
    assert_eq!(user.prompt(SESSION), "");
    app.send(ctrl('a'))
        .wait_for("3 ticked")
        .send(ENTER)
        .wait_for("Make it a convention")
        .send(ENTER)
        .wait_for("◆ 3 here");
}

#[test]
fn it_follows_outside_changes_and_speaks_chinese() {
    let mut user = three_notes();
    user.set_env("LANG", "zh_CN.UTF-8");
    let mut app = user.tui(&[], 50, 30);
    app.wait_for("此处 0").send("I").wait_for("注入管理").wait_for("未注入 3");
    user.ok(&["inject", "c", "convention"]);
    user.tool("note_get", json!({"id": "a"}));
    app.wait_for("◆ 樱桃").wait_for("此处 1").wait_for("本周常用 1");
}

#[test]
fn the_preview_is_for_a_chosen_session_or_directory() {
    let user = three_notes();
    let other = user.add_session("session-bbbbbbbb-2", "代码评审", "other");
    user.ok(&["inject", "a", "convention", "--project", other.to_str().unwrap()]);
    user.ok(&["inject", "b", "convention", "--session", "bbbbbbbb"]);
    let mut app = manager(&user, 120, 40);
    app.send("v")
        .wait_for("Nothing is injected here")
        .send(ENTER)
        .wait_for("For which agent?")
        .send("评审")
        .send(ENTER);
    app.wait_for("For “代码评审” in ~/other");
    for line in user.ok(&["payload", "--session", "bbbbbbbb"]).lines() {
        app.wait_for(line);
    }
    app.send(ENTER)
        .wait_for("For which agent?")
        .send("another")
        .send(ENTER)
        .send(ctrl('u'))
        .send("~/other")
        .send(ENTER);
    assert_lacks(&app.wait_for("[a] Apples").text(), "[b] Bananas");
}

#[test]
fn no_size_of_screen_crashes_it() {
    let user = Sandbox::with_sample();
    let mut app = manager(&user, 50, 30);
    for (columns, rows) in [(1, 1), (3, 30), (11, 5), (12, 8), (20, 14), (93, 3), (94, 16)] {
        app.resize(columns, rows).send("j").send(" ");
    }
    app.resize(50, 30).wait_for("ticked").quit();
}

#[test]
fn a_batch_on_the_command_line_changes_all_or_none() {
    let user = three_notes();
    user.put("log", "kind: log", "");
    assert_has(&user.fails(&["inject", "a", "reference", "--also", "b", "log"]), "never injected");
    assert_eq!(user.ok(&["payload"]), "");
    assert_eq!(
        user.json(&["inject", "a", "reference", "--also", "b", "樱桃", "Apples"])["count"],
        3
    );
    assert_eq!(user.json(&["payload"])["references"].as_array().unwrap().len(), 3);
}

#[test]
fn a_note_is_copied_masked_and_the_manager_shows_no_secret() {
    let user = Sandbox::new();
    user.put(
        "db",
        "title: db password=FAKE-one\nsensitive: true",
        "host x\n```secret\nFAKE-two\n```\n",
    );
    user.ok(&["inject", "db", "reference", "--when", "token=FAKE-three"]);
    let text = user.ok(&["mention", "db"]);
    assert!(text.starts_with("[[db]] db password=") && text.contains("\n\nhost x\n🔒"), "{text}");
    assert_lacks(&(text.clone() + &user.json(&["injections"]).to_string()), "FAKE");
    let mut app = user.tui(&[], 50, 30);
    app.wait_for(" here ").send("y").wait_for("Copied, with secrets masked");
    assert_has(&app.output(), &format!(";{}", base64::prelude::BASE64_STANDARD.encode(&text)));
    app.send("I").wait_for("Read when: token=").send("v").wait_for("The exact text");
    assert_lacks(&app.output(), "FAKE");
}
