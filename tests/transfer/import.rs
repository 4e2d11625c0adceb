//! What every import promises, shown with the plugin's format and JSON Lines.

use std::fs;

use serde_json::json;

use crate::common::{Sandbox, eventually, snapshot, stderr};
use crate::{SECRET_NOTE, all_text, column, contents, counts, put};

#[test]
fn a_preview_writes_nothing_and_names_all_that_will_reach_agents() {
    let (from, to) = (Sandbox::with_sample(), Sandbox::new());
    let source = from.store.to_str().unwrap();
    let preview = to.json(&["import", source]);
    assert_eq!((counts(&preview), &preview["applied"]), ([11, 0, 0, 2], &json!(false)));
    assert_eq!(column(&preview["skipped"], "title"), ["n-muq756o0gone.md", "settings.json"]);
    assert!(!to.store.exists());

    to.import(&[source]);
    let mut injected = column(&to.json(&["list", "--injected"])["notes"], "id");
    injected.push("n-muuhgqo0indx".to_owned());
    injected.sort();
    assert_eq!(column(&preview["agents"], "id"), injected);
    assert_eq!(to.shown("n-mw1pj9c0schd")["schedule"]["enabled"], false);
    assert_eq!(to.json(&["history", "n-mvyjxr40deci"])["count"], 1);
    assert_eq!(to.shown("n-mvymm7c0link")["useCount"], from.shown("n-mvymm7c0link")["useCount"]);
    let folders = |it: &Sandbox| it.json(&["folder", "list"]);
    assert_eq!(folders(&to), folders(&from));

    let before = snapshot(&to.store);
    assert_eq!(counts(&to.import(&[source, "--overwrite"])), [0, 11, 0, 2]);
    assert_eq!(snapshot(&to.store), before);
}

#[test]
fn with_injection_off_nothing_reaches_an_agent() {
    let (from, to) = (Sandbox::with_sample(), Sandbox::new());
    let report = to.import(&[from.store.to_str().unwrap(), "--no-inject"]);
    assert_eq!(report["agents"], json!([]));
    assert_eq!(to.ok(&["payload", "--session", "3fa1c9d2"]), "");
}

#[test]
fn references_join_the_index_that_the_store_has() {
    let (from, to) = (Sandbox::with_sample(), Sandbox::new());
    let own = to.ok(&["add", "own reference"]);
    to.ok(&["inject", &own, "reference", "--when", "for my own use"]);
    to.import(&[from.store.to_str().unwrap()]);
    let line = |it: &Sandbox| {
        let payload = it.ok(&["payload", "--session", "3fa1c9d2"]);
        payload.lines().find(|line| line.contains("[[n-mvymm7c0link]]")).unwrap().to_owned()
    };
    assert_eq!(line(&to), line(&from));
    assert!(to.ok(&["payload"]).contains("for my own use"));
    assert!(!to.store.join("n-muuhgqo0indx.md").exists());
}

#[test]
fn a_different_note_is_replaced_only_on_request_and_undo_brings_all_back() {
    let (from, to) = (Sandbox::with_sample(), Sandbox::new());
    to.write("n-mw015wlctodo.md", "---\ntitle: Mine\n---\nmy words\n");
    to.write("n-mvysie80quik.md", "");
    let (source, before) = (from.store.to_str().unwrap(), contents(&to.store));
    assert_eq!(counts(&to.import(&[source])), [10, 0, 1, 2]);
    assert_eq!(to.field("n-mw015wlctodo", "body"), "my words\n");

    let report = to.import(&[source, "--overwrite"]);
    assert_eq!(report["replaced"], 1);
    assert!(all_text(report["backup"].as_str().unwrap().as_ref()).contains("my words"));
    assert!(all_text(&to.store.join(".history")).contains("my words"));

    to.ok(&["edit", "n-mvyjxr40deci", "--append", "written after the import"]);
    assert_eq!(to.json(&["import", "--undo"])["restored"], 1);
    assert_eq!(column(&to.json(&["import", "--undo"])["kept"], "id"), ["n-mvyjxr40deci"]);
    let mut after = contents(&to.store);
    assert!(
        after
            .remove(std::path::Path::new("n-mvyjxr40deci.md"))
            .unwrap()
            .contains("after the import")
    );
    let folders = after.remove(std::path::Path::new("folders.json")).unwrap();
    assert!(
        folders.contains(&to.field("n-mvyjxr40deci", "folder")) && !folders.contains("执行记录")
    );
    assert_eq!(after, before);
    assert!(to.fails(&["import", "--undo"]).contains("nothing to take back"));
}

#[test]
fn a_masked_export_never_overwrites_a_secret() {
    for format in ["plugin", "jsonl", "folder"] {
        let sandbox = Sandbox::with_sample();
        let late = sandbox.ok(&["add", "no secret yet"]);
        let header = "---\nid: n-00000000head\ntitle: \"db password: FAKE-title\"\nsensitive: true\napi_key: FAKE-key\n---\n";
        sandbox.write("n-00000000head.md", format!("{header}old\n"));
        let twins = "# a\npwd: FAKE-one\n# b\npwd: FAKE-two\n";
        sandbox.write(
            "n-00000000twin.md",
            format!("---\nid: n-00000000twin\ntitle: t\nsensitive: true\n---\n{twins}"),
        );
        let export = sandbox.export(&format!("out.{format}"), &["--format", format]);
        let before = contents(&sandbox.store);
        let again = sandbox.import(&[&export, "--overwrite"]);
        assert_eq!(again["different"], json!([]), "{format}");
        assert_eq!(contents(&sandbox.store), before, "{format}");

        let original = sandbox.json(&["show", SECRET_NOTE, "--reveal"])["note"]["body"].take();
        sandbox.ok(&["edit", SECRET_NOTE, "--append", "a later line"]);
        sandbox.ok(&["edit", &late, "--append", "```secret\nFAKE-late\n```"]);
        sandbox.rewrite("n-00000000head", "old", "new");
        sandbox.rewrite("n-00000000twin", twins, "# b\npwd: FAKE-two\n# a\npwd: FAKE-one\n");
        let kept = [&*late, "n-00000000twin"].map(|id| sandbox.note(id));
        let report = sandbox.import(&[&export, "--overwrite"]);
        assert_eq!((counts(&report)[2], &report["replaced"]), (4, &json!(2)), "{format}");
        assert_eq!(sandbox.json(&["show", SECRET_NOTE, "--reveal"])["note"]["body"], original);
        assert_eq!([&*late, "n-00000000twin"].map(|id| sandbox.note(id)), kept);
        let head = sandbox.note("n-00000000head");
        assert!(
            head.contains("FAKE-title") && head.contains("FAKE-key") && head.ends_with("old\n")
        );
        assert!(!report.to_string().contains("FAKE"));
    }
}

#[test]
fn bad_lines_are_listed_and_no_id_or_attachment_leaves_the_store() {
    let sandbox = Sandbox::new();
    let lines = [
        json!({"title": "Plain", "body": "text", "tags": ["a"], "folder": "X/Y", "createdAt": "2026-01-02"}).to_string(),
        "{\"body\": FAKE-broken".to_owned(),
        json!({"id": "../escape", "body": "x"}).to_string(),
        json!({"id": "n-ok", "header": "---\nid: ../../escape\n---\n", "body": "y", "assets": {"../escape.txt": "eA=="}}).to_string(),
        json!({"title": "no body"}).to_string(),
        json!({"body": "z", "createdAt": "01/02/2026"}).to_string(),
    ];
    put(&sandbox.project, "in.jsonl", lines.join("\r\n"));
    let report = sandbox.import(&["in.jsonl"]);
    assert_eq!(
        column(&report["skipped"], "title"),
        [2, 3, 4, 5, 6].map(|n| format!("in.jsonl:{n}"))
    );
    assert!(!report.to_string().contains("FAKE"));
    assert_eq!(sandbox.field("Plain", "createdAt"), "2026-01-02T00:00:00.000Z");
    assert_eq!(sandbox.json(&["list", "--folder", "X/Y", "--tag", "a"])["count"], 1);
    assert!(!all_text(&sandbox.home.join(".dsh")).contains("escape"));
    assert_eq!(counts(&sandbox.import(&["in.jsonl"]))[..3], [0, 2, 0]);
}

#[test]
fn an_agent_may_preview_but_not_import_sync_or_export_secrets() {
    let mut sandbox = Sandbox::with_sample();
    put(&sandbox.project, "a.md", "text");
    sandbox.ok(&["sync", "remote", "nowhere.git"]);
    sandbox.set_env("DSH_SESSION_ID", "session-3fa1c9d2");
    assert_eq!(counts(&sandbox.json(&["import", "a.md"])), [1, 0, 0, 0]);
    let refused: [&[&str]; 5] = [
        &["import", "a.md", "--yes"],
        &["export", "out", "--secrets"],
        &["sync"],
        &["sync", "remote", "other.git"],
        &["sync", "allow", "--all"],
    ];
    for args in refused {
        assert!(
            stderr(sandbox.command(args).output().unwrap()).contains("Only the user"),
            "{args:?}"
        );
    }
}

#[test]
fn a_killed_import_tears_no_file_and_is_finished_by_the_next() {
    let (sandbox, count) = (Sandbox::new(), 2500);
    let text = |n: usize| format!("---\nid: n-{n:08}\ntitle: t{n}\n---\n{}", "word ".repeat(50));
    (0..count).for_each(|n| _ = put(&sandbox.project, &format!("n-{n:08}.md"), text(n)));
    let mut child = sandbox.command(&["import", ".", "--yes", "--json"]);
    let mut child = child.stdout(std::process::Stdio::null()).spawn().unwrap();
    assert!(eventually(|| sandbox.store.join("n-00000000.md").exists()));
    child.kill().and_then(|()| child.wait()).unwrap();
    let whole = |n: &usize| fs::read_to_string(sandbox.store.join(format!("n-{n:08}.md")));
    let written =
        (0..count).filter(|n| whole(n).inspect(|it| assert_eq!(*it, text(*n))).is_ok()).count();
    assert_eq!(counts(&sandbox.import(&["."])), [count - written, written, 0, 0]);
    assert_eq!(contents(&sandbox.store).len(), count);
}
