//! The schemas, and what a model is told when its call does not fit them.

use serde_json::{Value, json};

use crate::client::{Agent, Mcp, over_both, text};
use crate::common::{Sandbox, assert_has, assert_lacks, snapshot, stdout};

#[test]
fn both_protocols_offer_the_same_tools_in_few_words() {
    let user = Sandbox::new();
    let bridged = user.bridge("tools", json!({}))["ok"].take();
    let served = Mcp::start(&user).request("tools/list", json!({}))["result"]["tools"].take();
    let spec = |tool: &Value| json!({"name": tool["name"], "description": tool["description"], "parameters": tool["inputSchema"]});
    assert_eq!(bridged, served.as_array().unwrap().iter().map(spec).collect::<Value>());
    let names: Vec<_> = bridged.as_array().unwrap().iter().map(|tool| &tool["name"]).collect();
    assert_eq!(names, ["note_search", "note_get", "note_manage", "note_workflow"]);
    assert!(bridged.to_string().len() < 5500, "{}", bridged.to_string().len());
}

#[test]
fn every_listed_parameter_refuses_a_value_of_another_type_by_name() {
    let user = Sandbox::new();
    let tools = user.bridge("tools", json!({}))["ok"].take();
    for tool in tools.as_array().unwrap() {
        for name in tool["parameters"]["properties"].as_object().unwrap().keys() {
            let fault = Agent::Bridge(&user).refused(text(&tool["name"]), json!({name: [-1.5]}));
            assert_has(&fault, &format!("`{name}` must be"));
        }
    }
}

#[test]
fn a_wrong_call_says_how_to_fix_it_and_changes_nothing() {
    let store = || {
        let user = Sandbox::new();
        user.put("a", "title: A", "one one");
        user.put("gone", "title: Gone\ndeleted: true", "x");
        user.put("timed", "title: Timed\nschedule: {\"enabled\": false}", "x");
        user.ok(&["folder", "create", "Work/Ops"]);
        user
    };
    let update = |key: &str, value: Value| json!({"action": "update", "id": "a", key: value});
    over_both(store, |user, agent| {
        let before = snapshot(&user.store);
        for (tool, args, advice) in [
            ("note_list", json!({}), "note_search, note_get, note_manage"),
            ("note_get", json!({}), "`id` is required"),
            ("note_get", json!({"id": "nothing"}), "note_search"),
            ("note_get", json!({"id": "x".repeat(100_000)}), "note_search"),
            ("note_get", json!({"id": "../a"}), "note_search"),
            ("note_get", json!({"id": "gone"}), "restore of note_manage"),
            ("note_get", json!({"id": "a", "offset": 8}), "7 characters"),
            ("note_search", json!({"qeury": "x"}), "query, tag"),
            ("note_search", json!({"limit": -1}), "from 0 up"),
            ("note_search", json!({"kind": "memo"}), "note, decision"),
            ("note_search", json!({"folder": "Wrok"}), "Work, Work/Ops"),
            ("note_search", json!({"passages": true}), "`query`"),
            ("note_search", json!({"tag": "x", "color": "mint"}), "one of them"),
        ] {
            assert_has(&agent.refused(tool, args), advice);
        }
        for (args, advice) in [
            (json!({}), "`action`"),
            (json!({"action": "purge", "id": "a"}), "delete, restore"),
            (json!({"action": "create", "title": "T"}), "`body`"),
            (json!({"action": "create", "title": " ", "body": "x"}), "`title`"),
            (json!({"action": "create", "title": "T", "body": "x", "id": "a"}), "not take `id`"),
            (json!({"action": "delete", "id": "a", "title": "T"}), "takes: id, expectedRevision"),
            (json!({"action": "move", "id": "a"}), "`folder`"),
            (json!({"action": "move", "id": "a", "folder": "Wrok"}), "Work, Work/Ops"),
            (json!({"action": "append", "id": "a", "body": "\n"}), "`body`"),
            (json!({"action": "replace", "id": "a", "oldText": "one"}), "`newText`"),
            (json!({"action": "replace", "id": "a", "oldText": "one", "newText": "x"}), "2 times"),
            (json!({"action": "replace", "id": "a", "oldText": "two", "newText": "x"}), "0 times"),
            (update("body", json!("")), "confirmClearBody"),
            (update("tags", json!(["a,b"])), "commas"),
            (update("color", json!("teal")), "amber, rose"),
            (update("logDate", json!("2026-02-30")), "YYYY-MM-DD"),
            (update("when", json!("always")), "injectRole"),
            (update("injectTo", json!(["project", "abc"])), "by itself"),
            (update("expectedRevision", json!("latest")), "not a revision"),
            (update("schedule", json!({"every": "1h"})), "schedule.target"),
            (update("contractType", json!("dispatch-schedule")), "goes with `schedule`"),
            (
                json!({"action": "update", "id": "timed", "contractType": ""}),
                "goes with `schedule`",
            ),
            (json!({"action": "dispatch", "id": "a", "targetSessionId": "gone"}), "gone"),
            (json!({"action": "archive", "groups": [["a"]]}), "memberIds"),
        ] {
            let fault = agent.refused("note_manage", args);
            assert_has(&fault, advice);
            assert_lacks(&fault, "--");
        }
        assert_eq!(snapshot(&user.store), before);
    });
}

#[test]
fn empty_values_for_parameters_that_do_not_apply_are_let_through() {
    let user = Sandbox::new();
    let mut agent = Agent::Bridge(&user);
    let made = agent.manage(json!({
        "action": "create", "title": "T", "body": "x", "id": "", "oldText": null, "kind": "",
        "limit": 0, "confirmClearBody": false, "schedule": null, "contractType": "", "recall": true,
    }));
    assert_eq!(made["kind"], "note");
}

#[test]
fn a_request_that_cannot_be_read_is_answered_too() {
    let user = Sandbox::new();
    for (verb, request, fault) in [
        ("tool", json!({"name": "note_get", "args": "{\"id\":"}).to_string(), "one JSON object"),
        ("tool", " ".repeat((8 << 20) + 1), "8 MiB"),
        ("prompt", "not json".to_owned(), "Wrong arguments"),
        ("answer", "{}".to_owned(), "plan"),
        ("dance", "{}".to_owned(), "prompt, tools, tool"),
    ] {
        let reply: Value =
            serde_json::from_str(&stdout(user.pipe(&["bridge", verb], request))).unwrap();
        assert_has(text(&reply["error"]), fault);
    }
}
