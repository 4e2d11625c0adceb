use serde_json::json;

use super::*;

#[test]
fn a_rename_reaches_nested_tags_topics_and_the_trash_and_is_undone_byte_for_byte() {
    let sandbox = Sandbox::new();
    note(&sandbox, "a", 9, "tags: ops, opsx; mine: kept", "text\n");
    note(&sandbox, "b", 8, "tags: ops/redis, infra/redis", "");
    note(&sandbox, "c", 7, "topic: ops; tags: x", "");
    note(&sandbox, "d", 6, "tags: ops; deleted: true", "");
    assert_eq!(sandbox.ok(&["tag", "list"]), "1\tinfra/redis\n2\tops\n1\tops/redis\n1\topsx\n1\tx");
    assert_eq!(sandbox.json(&["search", "tag:ops/"])["count"], 3);
    let before = files(&sandbox);

    let plan = planned(&sandbox, &["tag", "rename", "#ops", "infra"]);

    let tags = ["a", "b", "c", "d"].map(|id| field(&sandbox, id, "tags"));
    assert_eq!(json!(tags), json!([["infra", "opsx"], ["infra/redis"], ["x", "infra"], ["infra"]]));
    assert_eq!(field(&sandbox, "c", "topic"), "未分类");
    assert_eq!(sandbox.note("a"), before["a.md"].replace("ops,", "infra,"), "only the tag changes");
    assert!(!sandbox.store.join(".history").exists());
    sandbox.ok(&["plan", "undo", &plan]);
    assert_eq!(files(&sandbox), before);
}

#[test]
fn undoing_a_merge_keeps_tags_that_came_later() {
    let sandbox = Sandbox::new();
    note(&sandbox, "a", 1, "tags: one, two", "");
    let plan = planned(&sandbox, &["tag", "merge", "one", "two", "--into", "both"]);
    sandbox.ok(&["tag", "add", "later", "a"]);
    sandbox.ok(&["plan", "undo", &plan]);
    assert_eq!(field(&sandbox, "a", "tags"), json!(["later", "one", "two"]));
}

#[test]
fn a_bad_name_or_note_changes_nothing() {
    let sandbox = Sandbox::new();
    note(&sandbox, "a", 1, "tags: one", "");
    let before = files(&sandbox);
    assert!(sandbox.fails(&["tag", "rename", "one", "a,b"]).contains("cannot be a tag"));
    assert!(sandbox.fails(&["tag", "rename", "one", "#"]).contains("cannot be a tag"));
    assert!(sandbox.fails(&["tag", "merge", "one", "none", "--into", "x"]).contains("“none”"));
    assert!(sandbox.fails(&["tag", "add", "x", "a", "missing"]).contains("missing"));
    assert_eq!(files(&sandbox), before);
}

#[test]
fn an_old_convention_tag_can_be_deleted_without_ending_the_injection() {
    let sandbox = Sandbox::new();
    note(&sandbox, "a", 1, "tags: convention", "Use tabs.\n");
    sandbox.ok(&["tag", "delete", "convention"]);
    assert_eq!(field(&sandbox, "a", "tags"), json!([]));
    assert!(sandbox.ok(&["payload"]).contains("Use tabs."));
}

#[test]
fn many_notes_change_together() {
    let sandbox = Sandbox::new();
    let ids: Vec<String> = (0..600).map(|number| format!("n-{number}")).collect();
    ids.iter().for_each(|id| note(&sandbox, id, 1, "tags: old", "text\n"));
    let before = files(&sandbox);
    let plan = planned(&sandbox, &["tag", "rename", "old", "new"]);
    assert_eq!(sandbox.ok(&["tag", "list"]), "600\tnew");
    sandbox.ok(&["plan", "undo", &plan]);
    assert_eq!(files(&sandbox), before);

    sandbox.ok(&["folder", "create", "F"]);
    for args in [&["mv", "--to", "F"][..], &["mark", "resolved"], &["color", "sky"], &["hide"]] {
        assert_eq!(sandbox.json(&[args, &["n-1", "n-2", "n-1"]].concat())["count"], 2, "{args:?}");
    }
    let found =
        sandbox.json(&["list", "--folder", "F", "--status", "resolved", "--tag", "color-sky"]);
    assert_eq!((&found["count"], &found["notes"][0]["hidden"]), (&json!(2), &json!(true)));
}

#[test]
fn an_agent_cannot_retag_a_convention_without_a_yes() {
    let mut sandbox = Sandbox::new();
    note(&sandbox, "a", 1, "tags: one; inject: true", "Rule.\n");
    sandbox.set_env("DSH_SESSION_ID", "session-12345678");
    let before = files(&sandbox);
    assert!(sandbox.fails(&["tag", "rename", "one", "two"]).contains("plan approve"));
    assert_eq!(files(&sandbox), before);
}

#[test]
fn a_duplicate_keeps_the_text_and_reaches_no_agent() {
    let sandbox = Sandbox::with_sample();
    let payload = sandbox.ok(&["payload", "--session", "3fa1c9d2"]);
    for id in ["n-mvyqd8g0secr", "n-mw1pj9c0schd", "n-mw015wlctodo", "n-mvymm7c0link"] {
        let done = sandbox.json(&["duplicate", id]);
        let copy = done["ids"][0].as_str().unwrap();
        let [old, new] =
            [id, copy].map(|id| sandbox.json(&["show", id, "--reveal"])["note"].take());
        for key in ["body", "tags", "folder", "kind", "sensitive"] {
            assert_eq!(new[key], old[key], "{key}");
        }
        assert_eq!(new["title"], format!("{} (copy)", old["title"].as_str().unwrap()));
        let inert = json!([new["inject"], new["schedule"], new["dispatches"], new["headerId"]]);
        assert_eq!(inert, json!([false, null, [], null]));
        sandbox.ok(&["plan", "undo", done["plan"].as_str().unwrap()]);
        assert_eq!(field(&sandbox, copy, "deleted"), true);
    }
    assert_eq!(sandbox.ok(&["payload", "--session", "3fa1c9d2"]), payload);
}
