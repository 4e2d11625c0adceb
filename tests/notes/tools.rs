//! The reading tools on the plugin's own store. `tests/agent` has the rest.

use serde_json::json;

use crate::common::{Sandbox, assert_has};
use crate::support::{assert_fields, ids_in};

#[test]
fn chinese_and_mixed_words_are_found_as_substrings() {
    let user = Sandbox::new();
    user.put("hit", "title: T", "上线后redis连接超时了");
    user.put("miss", "title: T", "连接正常");
    for query in ["超时", "超", "redis", "REDIS", "连接 超时", "连接\u{3000}超时"] {
        assert_eq!(ids_in(&user.tool("note_search", json!({"query": query}))), ["hit"], "{query}");
        assert_eq!(user.ids(&["search", query]), ["hit"], "{query}");
    }
}

#[test]
fn search_filters_combine_and_count_comes_before_the_limit() {
    let user = Sandbox::with_sample();
    for (args, count, first) in [
        (json!(null), 9, "deci"),
        (json!({"limit": 1, "includeLogs": true, "tag": ""}), 9, "deci"),
        (json!({"inject": true, "sensitive": false, "folder": "Lantern"}), 2, "deci"),
        (json!({"sensitive": true}), 1, "secr"),
        (json!({"topic": "调试"}), 1, "quik"),
        (json!({"folder": ""}), 2, "quik"),
        (json!({"kind": "sys"}), 1, "indx"),
        (json!({"query": "body text"}), 1, "esca"),
    ] {
        let found = user.tool("note_search", args.clone());
        assert!(found["count"] == count && ids_in(&found)[0].ends_with(first), "{args}: {found}");
        assert!(found["notes"][0]["preview"].is_string() && found["notes"][0]["body"].is_null());
    }
    assert_eq!(ids_in(&user.tool("note_search", json!({"limit": 2}))).len(), 2);
    assert_eq!(user.tool("note_search", json!({"query": "font candidates"}))["count"], 0);
}

#[test]
fn get_reads_a_live_note_and_never_reveals_unasked() {
    let user = Sandbox::with_sample();
    let note =
        user.tool("note_get", json!({"id": "Staging access", "reveal": true}))["note"].take();
    assert_fields(&note, json!({"spanCount": 1, "body": user.view("Staging access")["body"]}));
    assert_has(note["revealHint"].as_str().unwrap(), "asks the user");
    assert_has(
        user.tool("note_get", json!({"id": "n-mus3qbk0old3"}))["error"].as_str().unwrap(),
        "trash",
    );
}

#[test]
fn an_agent_that_renames_a_note_hears_which_links_it_broke() {
    let user = Sandbox::new();
    user.put("n-a", "title: Old", "");
    user.put("n-b", "title: By title", "See [[old|that]].");
    user.put("n-c", "title: By id", "The old one is [[n-a]].");
    let saved = user.tool("note_manage", json!({"action": "update", "id": "n-a", "title": "New"}));
    let message = saved["message"].as_str().unwrap();
    assert!(message.contains("n-b") && !message.contains("n-c"), "{message}");
}
