//! Quick capture, and when it joins the capture before.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_has, stdout};
use crate::support::assert_fields;

#[test]
fn a_second_capture_joins_the_first_under_the_time() {
    let user = Sandbox::new();
    let id = user.ok(&["capture", "one #a"]);
    assert_has(&user.says(&["capture", "二 #乙"]), "Added to “one”");
    let note = user.view(&id);
    assert_fields(&note, json!({"title": "one", "tags": ["quick", "a", "乙"], "kind": "note"}));
    let shape = regex::Regex::new(r"^one #a\n\n## \d{4}-\d\d-\d\d \d\d:\d\d\n\n二 #乙\n$").unwrap();
    assert!(shape.is_match(note["body"].as_str().unwrap()), "{note}");
    assert_ne!(user.ok(&["capture", "three", "--new"]), id);
}

#[test]
fn captures_join_by_session_or_else_by_directory() {
    let mut user = Sandbox::new();
    let (project, elsewhere) = (user.project.clone(), user.home.clone());
    let mut capture = |session: &str, dir| {
        user.set_env("DSH_SESSION_ID", session);
        stdout(user.command(&["capture", "x"]).current_dir(dir).output().unwrap())
    };
    let places =
        [("", &project), ("", &elsewhere), ("session-a", &project), ("session-b", &project)];
    let first = places.map(|(session, dir)| capture(session, dir));
    assert_eq!(places.map(|(session, dir)| capture(session, dir)), first);
    assert_eq!(capture("session-a", &elsewhere), first[2]);
    assert_eq!(user.json(&["list"])["count"], 4);
}

#[test]
fn joining_ends_after_ten_minutes() {
    let user = Sandbox::new();
    let id = user.ok(&["capture", "one"]);
    let after = |minutes: i64| {
        let path = user.store.join(".dsh-notes/captures.json");
        let mut recent: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        recent[0]["at"] = (recent[0]["at"].as_i64().unwrap() - minutes * 60_000).into();
        fs::write(path, recent.to_string()).unwrap();
        user.ok(&["capture", "more"])
    };
    assert_eq!(after(8), id);
    assert_ne!(after(10), id);
}

#[test]
fn a_note_that_was_injected_scheduled_edited_or_removed_is_not_joined() {
    let user = Sandbox::new();
    for meanwhile in [
        r#""$0" inject $id convention"#,
        r#""$0" edit $id --append more"#,
        r#""$0" rm $id"#,
        r#"echo by hand >>"$file""#,
        r#"sed 's/^logDate: /schedule: "{}"/' "$file" >new && mv new "$file""#,
        r#"rm "$file""#,
    ] {
        let id = user.ok(&["capture", "one", "--new"]);
        stdout(user.shell(&format!(r#"id={id}; file=$("$0" path $id); {meanwhile}"#)));
        assert_ne!(user.ok(&["capture", "two"]), id, "{meanwhile}");
    }
}

#[test]
fn a_bang_makes_a_convention_of_its_own_for_this_project() {
    let user = Sandbox::new();
    let before = user.ok(&["capture", "a thought"]);
    let rule = user.ok(&["capture", "!use pnpm"]);
    let after = stdout(user.pipe(&["capture"], "!piped"));
    assert!(before != rule && rule != after);
    assert_fields(
        &user.view(&rule),
        json!({"body": "use pnpm\n", "injectTo": ["project"], "cwd": user.project}),
    );
    assert_eq!(user.json(&["payload"])["conventions"], json!([rule]));
}

#[test]
fn a_quote_is_kept_as_it_is_and_apart_from_thoughts() {
    let user = Sandbox::new();
    let thought = user.ok(&["capture", "mine"]);
    let quote = user.json(&["capture", "--quote", "!their #words"])["note"].take();
    assert_ne!(quote["id"], thought);
    assert_fields(
        &quote,
        json!({"kind": "quote", "inject": false, "tags": ["quick"], "body": "!their #words\n"}),
    );
}

#[test]
fn a_credential_marks_the_note_and_never_becomes_its_title() {
    let user = Sandbox::new();
    let id = user.ok(&["capture", "密码：假的2\n测试库"]);
    assert_fields(&user.view(&id), json!({"title": "测试库", "sensitive": true}));
    let id = user.ok(&["capture", "token=FAKE1", "--new"]);
    assert_eq!(user.view(&id)["title"], "Quick note");
    let id = user.ok(&["capture", "harmless", "--new"]);
    assert_has(&user.says(&["capture", "pwd: FAKE2"]), "sensitive");
    assert_eq!(user.view(&id)["sensitive"], true);
}
