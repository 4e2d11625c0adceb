//! Plants a marker wherever a secret can stand, and looks for it in everything that comes out.

use serde_json::json;

use crate::common::{Sandbox, assert_has, assert_lacks, stderr, stdout};
use crate::planted::{MARK, TOKEN, planted};

#[test]
fn no_command_or_tool_lets_a_secret_out() {
    let user = planted();
    let mut commands = vec![
        vec!["list", "--system"],
        vec!["list", "--format", "{id} {title} {path} {kind} {status} {tags} {folder}"],
        vec!["search", "near", "--system"],
        vec!["payload"],
        vec!["payload", "--out", "out"],
        vec!["folder", "list"],
        vec!["show", TOKEN],
        vec!["show", "copy"],
        vec!["show", "index"],
        vec!["add", "pwd: PLANTED", "--title", "token: PLANTED"],
        vec!["add", "x", "--tag", "sk-PLANTED0123456789,"],
        vec!["capture", "!password: PLANTED"],
        vec!["capture", "```secret\nPLANTED\n```"],
        vec!["capture", TOKEN],
    ];
    for id in ["span", "values", "pointer", "headerless"] {
        commands.extend([
            vec!["show", id],
            vec!["path", id],
            vec!["edit", id, "--append", TOKEN],
            vec!["set", id, "--tag", "t"],
            vec!["inject", id, "reference"],
            vec!["payload"],
            vec!["show", "index"],
            vec!["rm", id],
            vec!["list", "--trash"],
            vec!["restore", id],
        ]);
        let reply = user.tool("note_get", json!({"id": id, "reveal": true}));
        assert!(reply["note"].is_object());
        assert_lacks(&reply.to_string(), MARK);
    }
    for reply in [
        user.bridge("prompt", json!({})),
        user.tool("note_search", json!({"query": "near"})),
        user.tool("note_search", json!({"kind": "sys"})),
    ] {
        assert_has(&reply.to_string(), "near");
        assert_lacks(&reply.to_string(), MARK);
    }
    for args in commands.iter().flat_map(|args| [args.clone(), [args, &["--json"][..]].concat()]) {
        let output = user.run(&args);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!said.is_empty() && !said.contains(MARK), "{args:?}: {said}");
        assert_lacks(&user.cached_text(), MARK);
    }
    assert_has(&user.cached_text(), "near");
    assert_lacks(&std::fs::read_to_string(user.project.join("out")).unwrap(), MARK);
    assert_eq!(user.ok(&["show", "values", "--reveal"]).matches(MARK).count(), 10);
}

#[test]
fn a_search_cannot_confirm_a_guess() {
    let user = planted();
    assert_eq!(user.json(&["search", MARK, "--system"])["count"], 0);
    assert_eq!(user.tool("note_search", json!({"query": "plant"}))["count"], 0);
    assert_eq!(user.tool("note_search", json!({"tag": TOKEN}))["count"], 0);
    assert!(user.tool("note_get", json!({"id": "near password: PLANTED"}))["error"].is_string());
}

#[test]
fn a_mask_is_never_saved_in_place_of_its_secret() {
    let user = planted();
    for id in ["span", "values"] {
        let (before, masked) = (user.note(id), user.ok(&["show", id]));
        for args in [&["edit", id, "--append", "-"][..], &["add"], &["capture"]] {
            assert_has(&stderr(user.pipe(args, &masked)), "holds a mask");
        }
        user.ok(&["set", id, "--title", user.view(id)["title"].as_str().unwrap()]);
        stdout(user.pipe(&["edit", id, "--body", "-"], user.run(&["show", id]).stdout));
        stdout(user.pipe(&["edit", id, "--body", "-"], user.run(&["show", id, "--reveal"]).stdout));
        assert_eq!(user.note(id), before);
    }
}

#[test]
fn a_mount_made_from_a_title_holds_neither_its_secret_nor_a_mask_that_the_plugin_refuses() {
    let user = Sandbox::new();
    let id = user.ok(&["add", "x", "--title", "staging pwd: PLANTED"]);
    user.ok(&["inject", &id, "reference"]);
    let index = user.ok(&["show", "注入索引（自动）", "--reveal"]);
    assert!(index.ends_with("何时查我：staging pwd: ******"), "{index}");
}
