//! Long lists and bodies. `Agent::call` checks the size of every result.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::client::{Agent, text};
use crate::common::{Sandbox, assert_has};

/// Every page, following `next` into the argument `offset`.
fn pages(
    agent: &mut Agent<'_>,
    tool: &str,
    mut args: Value,
    [next, offset]: [&str; 2],
) -> Vec<Value> {
    let mut pages = Vec::new();
    loop {
        let page = agent.call(tool, args.clone());
        args[offset] = page[next].clone();
        pages.push(page);
        if args[offset].is_null() {
            return pages;
        }
    }
}

const OFFSET: [&str; 2] = ["nextOffset", "offset"];

fn joined(pages: &[Value]) -> String {
    pages.iter().map(|page| text(&page["note"]["body"])).collect()
}

#[test]
fn the_pages_of_a_list_hold_every_row_once() {
    let user = Sandbox::new();
    user.put("hub", "title: Hub\nkind: sys", "");
    let body = format!("[[hub]] {}", "长".repeat(1000));
    (0..130).for_each(|number| user.put(&format!("n{number}"), "title: T", &body));
    let passages = json!({"query": "长", "passages": true, "limit": 1000});
    for (tool, args, keys, rows, count) in [
        ("note_search", json!({}), OFFSET, "notes", 130),
        ("note_search", json!({"query": "长", "limit": 1000}), OFFSET, "notes", 130),
        ("note_search", passages, OFFSET, "passages", 50),
        ("note_manage", json!({"action": "list"}), OFFSET, "notes", 130),
        (
            "note_get",
            json!({"id": "hub", "backlinks": true}),
            ["nextBacklinkOffset", "backlinkOffset"],
            "backlinks",
            130,
        ),
    ] {
        let pages = pages(&mut Agent::Bridge(&user), tool, args.clone(), keys);
        let ids = pages
            .iter()
            .flat_map(|page| page[rows].as_array().unwrap())
            .map(|row| text(&row["id"]));
        assert!(pages.len() > 1, "{args}");
        assert_eq!((ids.clone().count(), BTreeSet::from_iter(ids).len()), (count, count), "{args}");
    }
    let past = Agent::Bridge(&user).call("note_search", json!({"offset": u64::MAX}));
    assert_eq!(past, json!({"count": 130, "notes": []}));
}

#[test]
fn the_pages_of_a_body_add_up_to_it_however_json_escapes_it() {
    let user = Sandbox::new();
    for body in ["第 👩‍💻 行\r\n".repeat(9000), "\"\\\u{1}".repeat(15_000), "x".repeat(36_001)]
    {
        user.put("a", "title: A", &body);
        let pages = pages(&mut Agent::Bridge(&user), "note_get", json!({"id": "a"}), OFFSET);
        assert!(pages.len() > 1 && joined(&pages) == body);
        assert_eq!(pages[0]["bodyLength"], body.chars().count());
    }
}

#[test]
fn a_revealed_body_is_paged_too() {
    let user = Sandbox::new();
    let body = format!("```secret\n{}```\n", "机密\n".repeat(20_000));
    user.put("a", "title: A", &body);
    let (mut agent, reveal) = (Agent::Bridge(&user), json!({"id": "a", "reveal": true}));
    user.ok(&["plan", "approve", text(&agent.call("note_get", reveal.clone())["plan"])]);
    assert!(joined(&pages(&mut agent, "note_get", reveal, OFFSET)) == body);
}

#[test]
fn an_enormous_header_is_shortened_and_marked() {
    let user = Sandbox::new();
    let tags: Vec<_> = (0..300).map(|number| format!("{number:t>200}")).collect();
    let dispatches = json!(json!(vec![json!({"instruction": "长".repeat(900)}); 40]).to_string());
    let header = format!(
        "title: {0}\ntopic: {0}\ntags: {1}\ndispatches: {dispatches}",
        "题".repeat(30_000),
        tags.join(", ")
    );
    user.put("a", &header, &"x".repeat(60_000));
    let mut agent = Agent::Bridge(&user);
    for row in [
        agent.note("a"),
        agent.call("note_search", json!({}))["notes"][0].take(),
        agent.call("note_search", json!({"query": "x", "passages": true}))["passages"][0].take(),
        agent.manage(json!({"action": "append", "id": "a", "body": "y"})),
    ] {
        assert!(row["id"] == "a" && row["shortened"] == true, "{row}");
    }
}

#[test]
fn one_page_is_not_saved_over_a_whole_body_by_mistake() {
    let user = Sandbox::new();
    let body = "a line of text\n".repeat(5000);
    user.put("a", "title: A", &body);
    let mut agent = Agent::Bridge(&user);
    let mut update = json!({"action": "update", "id": "a", "body": agent.note("a")["body"]});
    assert_has(&agent.refused("note_manage", update.clone()), "longer than one page");
    agent.manage(json!({"action": "update", "id": "a", "body": body.replacen("a line", "A", 1)}));
    update["confirmClearBody"] = true.into();
    agent.manage(update.clone());
    assert_eq!(user.view("a")["body"], update["body"]);
}
