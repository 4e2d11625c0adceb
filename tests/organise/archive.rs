use serde_json::{Value, json};

use super::*;

fn day(days: i64) -> String {
    ago(days)[..10].to_owned()
}

#[test]
fn a_merge_keeps_titles_and_tags_and_is_undone_by_its_record() {
    let sandbox = Sandbox::new();
    note(
        &sandbox,
        "new",
        2,
        "tags: b, color-sky; topic: Redis; folder: f-gone; sensitive: true",
        "second\n",
    );
    note(
        &sandbox,
        "old",
        5,
        "tags: a, b, color-mint; useCount: 2; injectEver: true",
        "\nfirst\n\n",
    );
    sandbox.write("telemetry.json", r#"{"facets":{"use":{"new":3}}}"#);
    let before = files(&sandbox);
    let body = format!("## {}\n\n### old\n\nfirst\n\n## {}\n\n### new\n\nsecond\n", day(5), day(2));
    assert_eq!(sandbox.json(&["archive", "new", "old", "--preview"])["groups"][0]["body"], body);
    assert_eq!(files(&sandbox), before);

    let id = sandbox.ok(&["archive", "new", "old"]);

    let made = sandbox.json(&["show", &id])["note"].take();
    let keys =
        ["title", "body", "tags", "mergedFrom", "folder", "sensitive", "injectEver", "useCount"];
    let tags = ["a", "b", "color-mint", "Redis"];
    assert_eq!(
        json!(keys.map(|key| &made[key])),
        json!(["Redis", body, tags, ["old", "new"], "", true, true, 5])
    );
    assert_eq!(made["createdAt"], field(&sandbox, "old", "createdAt"));
    let read = |file| std::fs::read_to_string(sandbox.store.join(file)).unwrap();
    let groups =
        || serde_json::from_str::<Value>(&read(".archive-undo.json")).unwrap()["groups"].take();
    assert_eq!(read("old.md.bak"), before["old.md"]);
    assert_eq!(groups(), json!([{"noteId": id, "memberIds": ["old", "new"]}]));
    let trashed = || [&*id, "old", "new"].map(|id| field(&sandbox, id, "deleted"));
    assert_eq!(trashed(), [false, true, true]);

    sandbox.ok(&["archive", "--undo"]);
    assert_eq!(trashed(), [true, false, false]);
    assert_eq!(groups(), json!([]));
    assert!(sandbox.fails(&["archive", "--undo"]).contains("no merge"));
}

#[test]
fn by_default_each_sessions_captures_merge_and_a_convention_stays() {
    let sandbox = Sandbox::new();
    for (id, session) in [("a1", "a"), ("a2", "a"), ("b1", "b"), ("x1", ""), ("x2", "")] {
        note(&sandbox, id, 1, &format!("tags: quick; sessionId: {session}"), "words\n");
    }
    note(&sandbox, "rule", 1, "tags: quick; sessionId: a; inject: true", "Use tabs.\n");
    let done = sandbox.json(&["archive"]);
    let members = [0, 1].map(|at| &done["groups"][at]["memberIds"]);
    assert_eq!((&done["merged"], json!(members)), (&json!(2), json!([["x1", "x2"], ["a1", "a2"]])));
    assert!(sandbox.ok(&["payload"]).contains("Use tabs."));
    sandbox.ok(&["plan", "undo", done["plan"].as_str().unwrap()]);
    assert_eq!(sandbox.json(&["list"])["count"], 6);
}

#[test]
fn a_bad_group_changes_nothing() {
    let sandbox = Sandbox::new();
    note(&sandbox, "a", 1, "kind: note", "text\n");
    note(&sandbox, "gone", 1, "deleted: true", "text\n");
    note(&sandbox, "own", 1, "kind: sys", "text\n");
    let before = files(&sandbox);
    for (other, reason) in [("a", "twice"), ("gone", "trash"), ("own", "kept by the program")] {
        assert!(sandbox.fails(&["archive", "a", other]).contains(reason), "{other}");
    }
    assert!(sandbox.fails(&["archive", "a"]).contains("two notes or more"));
    assert_eq!(files(&sandbox), before);
    assert!(!sandbox.store.join("a.md.bak").exists());
}

#[test]
fn a_fence_left_open_neither_exposes_nor_swallows_the_next_note() {
    for open in ["```sh\nls", "```secret\nx", "````\n```\n````", "~~~\ncode"] {
        let sandbox = Sandbox::new();
        note(&sandbox, "a", 2, "kind: note", open);
        let text = format!("visible\n\n```secret\n{SECRET}\n```\n");
        sandbox.write("b.md", format!("---\ntitle: {SECRET}\n---\n{text}"));
        let id = sandbox.ok(&["archive", "a", "b"]);
        let (shown, file) = (sandbox.json(&["show", &id]).to_string(), sandbox.note(&id));
        assert!(shown.contains("visible") && !shown.contains(SECRET), "{shown}");
        let before_secret = &file[..file.rfind("```secret").unwrap()];
        assert!(!before_secret.contains(SECRET), "{file}");
        let fences = before_secret.lines().filter(|line| line.starts_with("```")).count();
        assert_eq!(fences % 2, 0, "the plugin would not see the span: {file}");
    }
}

#[test]
fn a_result_outlives_an_undo_once_a_member_is_purged() {
    for by_plan in [false, true] {
        let sandbox = Sandbox::new();
        note(&sandbox, "a", 2, "kind: note", "only here\n");
        note(&sandbox, "b", 1, "kind: note", "text\n");
        let id = sandbox.ok(&["archive", "a", "b"]);
        sandbox.ok(&["purge", "a", "--yes"]);
        let plan = sandbox.json(&["plan", "list", "--all"])["plans"][0]["id"].take();
        let undo = [vec!["archive", "--undo"], vec!["plan", "undo", plan.as_str().unwrap()]];
        sandbox.ok(&undo[usize::from(by_plan)]);
        assert_eq!([&*id, "b"].map(|id| field(&sandbox, id, "deleted")), [false, false]);
    }
}

#[test]
fn a_result_that_was_edited_outlives_an_undo() {
    let sandbox = Sandbox::new();
    ["a", "b"].into_iter().for_each(|id| note(&sandbox, id, 2, "kind: note", "text\n"));
    let id = sandbox.ok(&["archive", "a", "b"]);
    sandbox.ok(&["edit", &id, "--append", "later work"]);
    sandbox.ok(&["archive", "--undo"]);
    assert_eq!([&*id, "a", "b"].map(|id| field(&sandbox, id, "deleted")), [false; 3]);
}

#[test]
fn ticked_notes_merge_in_the_app_after_a_preview() {
    let sandbox = Sandbox::new();
    note(&sandbox, "alpha", 2, "inject: true", "first words\n");
    note(&sandbox, "beta", 1, "kind: note", "second words\n");
    let mut app = app(&sandbox, 50, 30, "alpha");
    press(&mut app, "M").wait_for("Tick two notes");
    press(&mut app, "  M").wait_for("Merge 2 notes").wait_for("1 of them is injected");
    app.wait_for("first words").wait_for("second words").send("Both").send(keys::ENTER);
    app.wait_for("Merged 2 notes into 1").wait_for("· Both");
    assert_eq!(field(&sandbox, "Both", "mergedFrom"), json!(["alpha", "beta"]));
    press(&mut app, "u").wait_gone("· Both").wait_for("· alpha");
}
