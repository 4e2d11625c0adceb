//! Every tool, action and resource on a store with a marker wherever a secret can stand.

use serde_json::{Value, json};

use crate::client::{Mcp, over_both, text};
use crate::common::{assert_has, assert_lacks};
use crate::planted::{MARK, TOKEN, planted};

const NOTES: [&str; 6] = ["span", "values", "pointer", "headerless", "copy", "index"];

fn calls(id: &str, masked: &Value) -> Vec<(&'static str, Value)> {
    let mut calls = vec![
        ("note_get", json!({"id": id, "backlinks": true})),
        ("note_get", json!({"id": id, "offset": 9})),
        ("note_get", json!({"id": id, "reveal": true})),
    ];
    for (action, mut args) in [
        (
            "update",
            json!({"title": masked["title"], "body": masked["body"], "tags": masked["tags"]}),
        ),
        ("update", json!({"sensitive": false})),
        ("update", json!({"kind": "note", "color": "mint", "pinned": true})),
        ("update", json!({"inject": true, "injectRole": "reference"})),
        ("update", json!({"body": "all gone"})),
        ("update", json!({"tags": [format!("{TOKEN},")]})),
        ("update", json!({"expectedRevision": "0000000000000000"})),
        ("append", json!({"body": format!("near [[span]] [[values]] {TOKEN}")})),
        ("replace", json!({"oldText": "near", "newText": "```\nnear"})),
        ("replace", json!({"oldText": MARK, "newText": "x"})),
        ("move", json!({"folder": "f"})),
        ("move", json!({"folder": "nowhere"})),
        ("delete", json!({})),
        ("restore", json!({})),
        ("dispatch", json!({})),
        ("dispatch", json!({"targetSessionId": TOKEN, "instruction": TOKEN})),
    ] {
        (args["action"], args["id"]) = (action.into(), id.into());
        calls.push(("note_manage", args));
    }
    calls.extend([
        ("note_get", json!({"id": id, "backlinks": true})),
        ("note_search", json!({"query": "near"})),
        ("note_search", json!({"query": "near", "passages": true})),
        ("note_search", json!({"query": "near", "kind": "sys", "passages": true})),
        ("note_manage", json!({"action": "list"})),
        ("note_manage", json!({"action": "list", "kind": "sys"})),
    ]);
    calls
}

#[test]
fn no_tool_lets_a_secret_out() {
    call_everything("");
}

#[test]
fn trusting_agents_with_injection_lets_no_secret_out_either() {
    call_everything("trust-agents = true");
}

fn call_everything(config: &str) {
    over_both(planted, |user, agent| {
        user.configure(config);
        let create = json!({"action": "create", "title": TOKEN, "body": "near pwd: PLANTED", "topic": TOKEN});
        let made = agent.manage(create);
        assert_lacks(&made.to_string(), MARK);
        for id in NOTES.into_iter().chain([text(&made["id"])]) {
            let masked = agent.note(id);
            assert!(masked["body"].is_string(), "{id}");
            for (tool, args) in calls(id, &masked) {
                let result = agent.call(tool, args.clone()).to_string();
                assert!(!result.contains(MARK), "{config} {args}: {result}");
            }
            assert_has(&user.note(id), MARK);
        }
        assert_lacks(&user.bridge("prompt", json!({})).to_string(), MARK);
        assert_lacks(&user.cached_text(), MARK);
    });
}

#[test]
fn the_question_to_the_user_holds_no_secret() {
    let user = planted();
    for id in NOTES {
        let call = json!({"name": "note_get", "args": {"id": id, "reveal": true}, "session": "s"});
        let reply = user.bridge("tool", call);
        assert!(reply["ask"].is_object(), "{reply}");
        assert_lacks(&reply.to_string(), MARK);
    }
}

#[test]
fn no_resource_lets_a_secret_out() {
    let user = planted();
    let mut mcp = Mcp::start(&user);
    let mut said = vec![mcp.request("resources/list", json!({})), mcp.read("dsh-notes://payload")];
    said.extend(NOTES.map(|id| mcp.read(&format!("dsh-notes://notes/{id}"))));
    for reply in said {
        assert!(reply["result"].is_object(), "{reply}");
        assert_lacks(&reply.to_string(), MARK);
    }
}

#[test]
fn neither_a_replacement_nor_a_passage_can_confirm_a_guess() {
    over_both(planted, |_, agent| {
        for id in NOTES {
            let [right, wrong] = [MARK, "WRONG"].map(|guess| {
                agent.refused(
                    "note_manage",
                    json!({"action": "replace", "id": id, "oldText": guess, "newText": "x"}),
                )
            });
            assert_eq!(right, wrong);
        }
        assert_eq!(agent.call("note_search", json!({"query": MARK, "passages": true}))["count"], 0);
    });
}
