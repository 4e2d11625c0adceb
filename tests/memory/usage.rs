//! Counting what agents are given, find and read.

use super::common::snapshot;
use super::*;

const LINK: &str = "n-mvymm7c0link";

#[test]
fn each_channel_is_counted_in_the_plugins_shape_and_no_note_is_rewritten() {
    let user = Sandbox::with_sample();
    let mut old = user.stored("telemetry.json");
    old["mine"] = json!({"kept": true});
    old["byDay"]["get"] = json!({day(90): {LINK: 1}, day(89): {LINK: 1}});
    user.write("telemetry.json", old.to_string());
    let notes = || {
        Vec::from_iter(
            snapshot(&user.store)
                .into_iter()
                .filter(|(path, _)| path.extension() == Some("md".as_ref())),
        )
    };
    let before = notes();
    user.tool("note_get", json!({"id": LINK}));
    user.tool("note_search", json!({"query": "配色参考", "limit": 1}));
    user.prompt("session-cccccccc-3");
    let new = user.stored("telemetry.json");
    assert_eq!(new["byDay"]["get"], json!({day(89): {LINK: 1}, day(0): {LINK: 1}}));
    assert_eq!(new["byDay"]["search"][day(0)], json!({LINK: 1}));
    assert_eq!(new["facets"]["use"], json!({"n-mus3qbk0old3": 4, LINK: 3}));
    assert_eq!(new["receipts"]["inject"][1]["session"], "cccccccc");
    assert!(
        new["receipts"]["inject"][1]["ids"].as_array().unwrap().contains(&json!("n-mvyjxr40deci"))
    );
    for kept in
        ["/mine", "/ledger", "/meta/wsBackfillSkip", "/receipts/mount", "/receipts/inject/0"]
    {
        assert_eq!(new.pointer(kept).unwrap(), old.pointer(kept).unwrap());
    }
    assert_eq!(notes(), before);
}

#[test]
fn passages_count_their_note_once_and_a_bare_listing_counts_nothing() {
    let user = Sandbox::new();
    user.put("a", "title: A", "# One\n\nredis here\n\n# Two\n\nredis there\n");
    user.tool("note_search", json!({}));
    assert!(!user.store.join("telemetry.json").exists());
    assert_eq!(user.tool("note_search", json!({"query": "redis", "passages": true}))["count"], 2);
    assert_eq!(user.stored("telemetry.json")["byDay"]["search"][day(0)], json!({"a": 1}));
}

#[test]
fn a_repeated_payload_is_counted_once_for_each_session_and_then_writes_nothing() {
    let user = Sandbox::new();
    user.put("rule", "inject: true", "x");
    let step = || ["one", "two"].map(|session| user.prompt(session));
    step();
    let before = snapshot(&user.store);
    step();
    assert_eq!(snapshot(&user.store), before);
    assert_eq!(user.json(&["injections"])["notes"][0]["usage"]["weekPayloads"], 2);
}

#[test]
fn the_users_own_looking_writes_nothing_but_an_agents_shell_counts() {
    let mut user = Sandbox::with_sample();
    let before = snapshot(&user.store);
    let looks: [&[&str]; 7] = [
        &["show", LINK],
        &["search", "配色参考"],
        &["payload"],
        &["payload", "--sizes"],
        &["injections"],
        &["memory"],
        &["mention", LINK],
    ];
    looks.iter().for_each(|args| drop(user.ok(args)));
    assert_eq!(snapshot(&user.store), before);
    user.set_env("DSH_SESSION_ID", SESSION);
    looks.iter().for_each(|args| drop(user.ok(args)));
    let days = user.stored("telemetry.json")["byDay"].take();
    assert_eq!(
        (&days["get"][day(0)], &days["search"][day(0)][LINK]),
        (&json!({LINK: 1}), &json!(1))
    );
}

#[test]
fn processes_that_count_at_once_lose_nothing() {
    let user = Sandbox::new();
    user.put("a", "title: A", "x");
    let read = || (0..4).for_each(|_| drop(user.tool("note_get", json!({"id": "a"}))));
    std::thread::scope(|scope| (0..6).for_each(|_| _ = scope.spawn(read)));
    assert_eq!(user.view("a")["useCount"], 24);
}

#[test]
fn damaged_or_locked_telemetry_is_left_alone_and_the_call_is_answered() {
    let user = Sandbox::new();
    user.put("a", "title: A\ninject: true", "the text");
    let is_answered_and_leaves = |bytes: &str| {
        user.write("telemetry.json", bytes);
        assert_eq!(user.tool("note_get", json!({"id": "a"}))["note"]["body"], "the text");
        assert_has(&user.prompt(&bytes.len().to_string()), "the text");
        assert_eq!(std::fs::read_to_string(user.store.join("telemetry.json")).unwrap(), bytes);
    };
    ["{\"version\":1,", "[1]", r#"{"byDay":[],"receipts":7}"#]
        .into_iter()
        .for_each(is_answered_and_leaves);
    let lock = std::fs::File::open(user.store.join(".dsh-notes/telemetry.lock")).unwrap();
    lock.lock().unwrap();
    is_answered_and_leaves("{}");
}

#[test]
fn a_large_file_sheds_its_oldest_days_and_keeps_its_totals() {
    let user = Sandbox::new();
    user.put("a", "title: A", "x");
    let counts: Value = (0..400).map(|number| (format!("n-{number:012}"), 1)).collect();
    let days: Value = (1..60).map(|back| (day(back), counts.clone())).collect();
    user.write(
        "telemetry.json",
        json!({"byDay": {"search": days}, "facets": {"use": {"a": 7}}}).to_string(),
    );
    user.tool("note_get", json!({"id": "a"}));
    let new = user.stored("telemetry.json");
    assert!(new.to_string().len() <= 262_144);
    assert!(new["byDay"]["search"][day(59)].is_null() && new["byDay"]["search"][day(20)] == counts);
    assert_eq!(new["facets"]["use"]["a"], 8);
}

#[test]
fn the_listing_shows_what_is_mounted_most_used_this_week_and_never_used() {
    let user = Sandbox::new();
    for (id, header) in [
        ("hot", ""),
        ("warm", REFERENCE),
        ("cold", ""),
        ("idle", REFERENCE),
        ("rule", "inject: true"),
        ("once", "injectEver: true"),
    ] {
        user.put(id, &format!("title: {id}\n{header}"), "");
    }
    let days = json!({"get": {day(0): {"hot": 2}, day(7): {"cold": 9}}, "search": {day(6): {"hot": 1, "warm": 2}}});
    user.write("telemetry.json", json!({"byDay": days}).to_string());
    let view = |view: &str| user.json(&["injections", "--view", view]);
    assert_eq!(ids(&view("most-used")), ["hot", "warm"]);
    assert_eq!(ids(&view("never-used")), ["idle", "once"]);
    assert_eq!(view("references")["count"], 2);
    assert_eq!(user.ok(&["injections", "warm"]), "warm\treference\there\tall sessions\t2\twarm");
    assert_has(
        &user.says(&["injections"]),
        "All 6 · Conventions 1 · References 2 · Off 3 · Ever injected 4",
    );
}
