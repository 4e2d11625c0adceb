//! What only the MCP server does.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::json;

use crate::client::{Mcp, text};
use crate::common::{BIN, Sandbox, assert_has, stdout};

#[test]
#[ignore = "needs Python with the official MCP client library"]
fn the_official_client_calls_every_tool_and_reads_the_resources() {
    let python = std::env::var_os("MCP_PYTHON").expect("set MCP_PYTHON; .ci/run shows how");
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/agent/official_client.py");
    for mode in ["legacy", "auto"] {
        let user = Sandbox::new();
        let output = user.program(&python).arg(&script).args([BIN, mode]).output().unwrap();
        assert_eq!(stdout(output), "note_get note_manage note_search note_workflow");
    }
}

#[test]
fn the_payload_resource_is_the_payload_of_the_servers_directory_as_it_is_now() {
    let user = Sandbox::new();
    let mut mcp = Mcp::start(&user);
    let mut payload =
        || text(&mcp.read("dsh-notes://payload")["result"]["contents"][0]["text"]).to_owned();
    assert_eq!(payload(), "");
    assert!(!user.store.exists());
    user.ok(&["capture", "!use pnpm"]);
    user.put("other", "title: T\ninject: true\ninjectTo: project\ncwd: /srv/other", "use yarn");
    assert_has(&payload(), "use pnpm");
    assert_eq!(payload().trim_end(), user.ok(&["payload"]));
}

#[test]
fn every_live_note_is_a_resource_whatever_its_name() {
    let user = Sandbox::new();
    (0..120).for_each(|number| user.put(&format!("n{number}"), "title: T", "text"));
    user.write("会议 50%?.md", "text");
    user.put("gone", "title: T\ndeleted: true", "text");
    let (mut mcp, mut uris, mut params) = (Mcp::start(&user), BTreeSet::new(), json!({}));
    for last in [false, true] {
        let page = mcp.request("resources/list", params)["result"].take();
        uris.extend(
            page["resources"].as_array().unwrap().iter().map(|one| text(&one["uri"]).to_owned()),
        );
        assert_eq!(page["nextCursor"].is_null(), last);
        params = json!({"cursor": page["nextCursor"]});
    }
    assert!(uris.remove("dsh-notes://payload") && uris.len() == 121);
    for uri in uris {
        assert_eq!(mcp.read(&uri)["result"]["contents"][0]["text"], "text", "{uri}");
    }
    for uri in ["dsh-notes://notes/gone", "dsh-notes://notes/..%2Fnotes%2Fn1", "dsh-notes://other"]
    {
        assert_eq!(mcp.read(uri)["error"]["code"], -32002, "{uri}");
    }
    assert_eq!(mcp.request("resources/list", json!({"cursor": "x"}))["error"]["code"], -32602);
}

#[test]
fn a_request_over_the_limit_is_refused_and_the_server_carries_on() {
    let user = Sandbox::new();
    let mut mcp = Mcp::start(&user);
    let create = json!({"action": "create", "title": "T", "body": "x".repeat(8 << 20)});
    let reply = mcp.request("tools/call", json!({"name": "note_manage", "arguments": create}));
    assert!(reply["error"].is_object() && !user.store.exists(), "{reply}");
    assert!(mcp.request("ping", json!({}))["result"].is_object());
}

#[test]
fn the_server_answers_what_it_was_asked_and_ends_with_its_input() {
    let user = Sandbox::new();
    assert_eq!(user.ok(&["mcp"]), "");
    let mut mcp = Mcp::start(&user);
    mcp.send(json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "note_search"}}));
    drop(mcp.server.0.stdin.take());
    assert_eq!(mcp.receive()["result"]["isError"], false);
    assert!(mcp.server.0.wait().unwrap().success());
}
