//! Passages and backlinks.

use serde_json::json;

use crate::client::{over_both, text};
use crate::common::{Sandbox, assert_has};
use crate::support::assert_fields;

fn store() -> Sandbox {
    let user = Sandbox::new();
    user.put(
        "pool",
        "title: 连接池",
        "# 配置\n\n```secret\nx\ny\n```\n\n## 超时\n\n三十秒后断开\n",
    );
    user.put("by-id", "title: One", "see [[pool]] first");
    user.put("by-title", "title: Two", "见 [[连接池]]");
    user.put("gone", "title: Three\ndeleted: true", "[[pool]]");
    user
}

#[test]
fn a_passage_cites_its_heading_its_lines_in_the_file_and_the_revision() {
    over_both(store, |user, agent| {
        let found = agent.call("note_search", json!({"query": "断开", "passages": true}));
        let (passage, revision) = (&found["passages"][0], agent.note("pool")["revision"].take());
        assert_eq!(found["count"], 1);
        assert_fields(
            passage,
            json!({"id": "pool", "heading": "配置 › 超时", "revision": revision}),
        );
        let line = |key: &str| passage[key].as_u64().unwrap() as usize;
        let file = user.note("pool");
        let cited = &file.lines().collect::<Vec<_>>()[line("firstLine") - 1..line("lastLine")];
        assert_eq!(cited.join("\n"), text(&passage["text"]));
    });
}

#[test]
fn backlinks_come_from_live_notes_and_only_on_request() {
    over_both(store, |_, agent| {
        assert!(agent.call("note_get", json!({"id": "pool"}))["backlinks"].is_null());
        let read = agent.call("note_get", json!({"id": "pool", "backlinks": true}));
        let mut from: Vec<_> =
            read["backlinks"].as_array().unwrap().iter().map(|row| text(&row["id"])).collect();
        from.sort_unstable();
        assert_eq!(from, ["by-id", "by-title"]);
        assert_has(&read["backlinks"].to_string(), "see [[pool]] first");
    });
}
