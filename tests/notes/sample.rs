//! A store that the plugin wrote.

use serde_json::json;

use crate::common::{Sandbox, assert_has, assert_lacks, snapshot};
use crate::support::{assert_fields, undated};

const DECISION: &str = "n-mvyjxr40deci";
const LINK: &str = "n-mvymm7c0link";
const SECRET: &str = "n-mvyqd8g0secr";
const TODO: &str = "n-mw015wlctodo";
const SCHEDULED: &str = "n-mw1pj9c0schd";
const ESCAPES: &str = "n-mw3749s0esca";
const OLDEST: &str = "n-mu9j08w0old1";
const MERGED: &str = "n-mus3qbk0old3";
const TOMBSTONE: &str = "n-muq756o0gone";
const SESSION: &str = "session-3fa1c9d2-5b7e-4c10-9a44-0e6d2b8f7a11";

#[test]
fn current_notes_read_with_their_values() {
    let user = Sandbox::with_sample();
    for (id, expected) in [
        (
            DECISION,
            json!({
                "title": "Store times in UTC", "kind": "decision", "status": "pinned",
                "inject": true, "injectRole": "convention", "injectTo": [], "tags": ["storage", "时间"],
                "folder": "f-muotuhs0proj", "sessionId": SESSION, "updatedAt": "2026-11-02T03:30:00.000Z",
                "body": "## 结论\n\nEvery stored time is UTC.\nConvert only when displaying. 🕛\n",
            }),
        ),
        (
            LINK,
            json!({
                "title": "配色参考", "kind": "link", "injectRole": "reference",
                "injectTo": ["3fa1c9d2", "b82e6f04"], "useCount": 2,
            }),
        ),
        (
            SECRET,
            json!({"sensitive": true, "inject": true, "injectTo": ["3fa1c9d2"], "spanCount": 1}),
        ),
        (
            "n-mvysie80quik",
            json!({
                "title": "lantern · 3fa1c9d2 · 调试", "kind": "quote", "topic": "调试", "tags": ["quick"],
                "body": "The cache key omits the locale.\n\n## 2026-11-02 05:06\n\n只有第二次请求会出错。\n",
            }),
        ),
        (TODO, json!({"kind": "todo", "runLog": "n-mw01irkkrlog", "schedule": null})),
        (
            "n-mw01irkkrlog",
            json!({"kind": "log", "refNote": TODO, "logDate": "2026-11-03", "recall": false}),
        ),
        (SCHEDULED, json!({"contractType": "dispatch-schedule", "dispatches": []})),
        ("n-muuhgqo0indx", json!({"title": "注入索引（自动）", "kind": "sys", "tags": ["自动"]})),
    ] {
        assert_fields(&user.view(id), expected);
    }
    let dispatches = &user.view(TODO)["dispatches"];
    assert_fields(
        &dispatches[0],
        json!({"receipt": "idle-fast", "instruction": "Add a test named \"locale_key\""}),
    );
    assert_fields(&dispatches[1], json!({"receipt": "manual", "done": true}));
    assert_fields(
        &dispatches[2],
        json!({"done": false, "queued": true, "sessionName": "代码评审"}),
    );
    let schedule = &user.view(SCHEDULED)["schedule"];
    assert_fields(
        schedule,
        json!({"every": "1w", "anchor": "09:00", "dow": 1, "lastFiredAt": null}),
    );
    assert_eq!(schedule["lastError"]["message"], "target not reachable");
}

#[test]
fn escapes_that_the_plugin_misreads_are_read_as_they_were_meant() {
    let note = Sandbox::with_sample().view(ESCAPES);
    assert_fields(
        &note,
        json!({
            "title": "Q&A: \"why?\" \\ 100%\nsecond line", "cwd": "D:\\code\\nightly",
            "tags": ["lang:rust", "c++", "a,b"], "hidden": true, "status": "resolved",
            "body": "A rule follows; it is body text.\n\n---\n\ntitle: not a key\nNo final newline here",
        }),
    );
    assert_eq!(note["dispatches"][0]["instruction"], "step one\nstep two");
}

#[test]
fn older_forms_read_with_their_values() {
    let user = Sandbox::with_sample();
    let oldest = user.view(OLDEST);
    assert_fields(
        &oldest,
        json!({
            "inject": true, "injectRole": "convention", "injectTo": ["workspace"],
            "body": "Write commit messages in English.\n",
        }),
    );
    assert_fields(&oldest["dispatches"][0], json!({"done": true, "msgId": null}));
    assert_fields(
        &user.view(MERGED),
        json!({
            "deleted": true, "useCount": 4, "recall": true, "mergedFrom": ["n-mup8um80mem1", TOMBSTONE],
        }),
    );
    assert_eq!(user.ids(&["list", "--trash", "--folder", ""]), [MERGED]);
    assert_eq!(user.ids(&["list", "--tag", "开发"]), [OLDEST]);
}

#[test]
fn the_list_is_pinned_then_newest_without_trash_system_notes_or_tombstones() {
    let listing = Sandbox::with_sample().json(&["list"]);
    assert_eq!(
        crate::support::ids_in(&listing),
        [
            DECISION,
            SCHEDULED,
            ESCAPES,
            "n-mw01irkkrlog",
            TODO,
            "n-mvysie80quik",
            SECRET,
            LINK,
            OLDEST
        ]
    );
    assert_fields(&listing, json!({"count": 9, "problems": null}));
}

#[test]
fn folders_nest_and_a_filter_covers_the_subtree() {
    let user = Sandbox::with_sample();
    let listed = user.ok(&["folder", "list"]);
    let paths: Vec<_> = listed.lines().map(|line| line.split_once('\t').unwrap().1).collect();
    assert_eq!(paths, ["Lantern", "Lantern/运维", "Scratch", "工作日志", "执行记录"]);
    assert_eq!(user.ids(&["list", "--folder", "运维"]), [SCHEDULED, SECRET]);
    assert_eq!(
        user.ids(&["list", "--folder", "Lantern"]),
        [DECISION, SCHEDULED, TODO, SECRET, LINK]
    );

    let entries: Vec<_> =
        serde_json::from_slice(&std::fs::read(user.store.join("folders.json")).unwrap()).unwrap();
    let folders = dsh_notes::note::folders::Folders::new(&entries);
    let concealed: Vec<_> = folders.all().iter().map(|folder| folder.concealed).collect();
    assert_eq!(concealed, [false, false, true, false, true]);
}

#[test]
fn the_payload_has_the_plugins_order_with_and_without_a_session() {
    let user = Sandbox::with_sample();
    for session in ["3fa1c9d2", SESSION] {
        assert_fields(
            &user.json(&["payload", "--session", session]),
            json!({
                "conventions": [SECRET, DECISION, OLDEST], "references": [LINK, "n-mupazs00miss"], "dropped": [],
            }),
        );
    }
    assert_fields(
        &user.json(&["payload"]),
        json!({"conventions": [DECISION, OLDEST], "references": ["n-mupazs00miss"]}),
    );

    let text = user.ok(&["payload", "--session", SESSION]);
    assert_has(
        &text,
        "- [n-mvyjxr40deci] Store times in UTC\n  ## 结论\n  \n  Every stored time is UTC.\n",
    );
    assert_has(
        &text,
        "- [[n-mvymm7c0link]] 何时查我：choosing colours for a new screen\n- [[n-mupazs00miss]] older",
    );
    assert_eq!(text.matches("******（敏感，note_get n-mvyqd8g0secr 获取）").count(), 3);
    for kept in [
        "🔒 机密区（3 行，note_get reveal 获取）",
        "make demo",
        "1 条约定标记为敏感",
        "1 条约定含机密区",
    ] {
        assert_has(&text, kept);
    }
    assert_lacks(&text, "example.com/palette");
}

fn read_as_the_user(user: &Sandbox) {
    for args in [
        &["list"][..],
        &["list", "--trash", "--json"],
        &["search", "cache"],
        &["show", SECRET],
        &["show", "配色参考"],
        &["path", TODO],
        &["payload", "--session", SESSION],
        &["folder", "list"],
    ] {
        user.run(args);
    }
}

fn read_in_every_way(user: &Sandbox) {
    read_as_the_user(user);
    user.bridge("prompt", json!({"session": SESSION}));
    user.tool("note_search", json!({"query": "cache"}));
    user.tool("note_get", json!({"id": LINK}));
}

#[test]
fn reading_changes_no_file_but_an_agents_usage_counts() {
    let user = Sandbox::with_sample();
    let before = snapshot(&user.store);
    read_as_the_user(&user);
    assert_eq!(snapshot(&user.store), before);
    assert!(!user.store.join(".dsh-notes").exists());
    read_in_every_way(&user);
    let mut after = snapshot(&user.store);
    assert!(before.keys().all(|path| after.contains_key(path)));
    after.retain(|path, file| before.get(path) != Some(file));
    let changed = Vec::from_iter(after.keys().map(|path| path.to_str().unwrap()));
    assert_eq!(changed, [".dsh-notes/telemetry.lock", "telemetry.json"]);
}

#[test]
fn reading_does_not_create_the_store() {
    let user = Sandbox::new();
    read_in_every_way(&user);
    assert_eq!(user.json(&["list"]), json!({"count": 0, "notes": []}));
    assert!(!user.home.join(".dsh").exists());
}

#[test]
fn a_change_to_any_note_leaves_its_other_lines_alone() {
    let user = Sandbox::with_sample();
    for id in user.ids(&["list"]) {
        let (before, kind) = (user.note(&id), user.view(&id)["status"].take());
        user.ok(&["set", &id, "--status", "superseded"]);
        let expected =
            before.replace(&format!("status: {}", kind.as_str().unwrap()), "status: superseded");
        assert_eq!(undated(&user.note(&id)), undated(&expected));
    }
}

#[test]
fn a_new_tag_keeps_the_quoted_ones_whole() {
    let user = Sandbox::with_sample();
    user.ok(&["set", ESCAPES, "--tag", "new"]);
    assert_has(&user.note(ESCAPES), "\ntags: lang:rust, c++, \"a,b\", new\n");
}

#[test]
fn a_tombstone_is_not_found_and_stays_empty() {
    let user = Sandbox::with_sample();
    for args in
        [&["show"][..], &["rm"], &["restore"], &["set", "--tag", "x"], &["edit", "--append", "x"]]
    {
        assert_has(&user.fails(&[args, &[TOMBSTONE]].concat()), "No note matches");
    }
    assert_eq!(user.note(TOMBSTONE), "");
}
