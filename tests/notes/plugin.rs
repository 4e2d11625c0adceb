//! Beside a running `dsh-notes-plugin`, which saves over notes from its memory.

use serde_json::json;

use crate::common::{Sandbox, assert_has};
use crate::support::assert_fields;

/// A user whose `web` profile has the plugin, and the text of the note `n` as the plugin holds it.
fn beside_plugin() -> (Sandbox, String) {
    let user = Sandbox::new();
    let manifest = json!({"dsh": {"profile": {"bundles": ["dsh-notes-plugin"]}}});
    user.write_home(".dsh/profiles/web/package.json", &manifest.to_string());
    user.put("n", "title: T\nstatus: active\ninject: true", "old\n");
    let remembered = user.note("n");
    (user, remembered)
}

#[test]
fn injection_and_tools_are_left_to_the_plugin_where_it_runs() {
    let (user, _) = beside_plugin();
    assert_eq!(user.bridge("prompt", json!({"profile": "web"})), json!({"ok": ""}));
    assert_eq!(user.bridge("tools", json!({"profile": "web"})), json!({"ok": []}));
    assert_has(
        user.bridge("prompt", json!({"profile": "headless"}))["ok"].as_str().unwrap(),
        "old",
    );
}

#[test]
fn our_own_text_is_snapshotted_too() {
    let (user, remembered) = beside_plugin();
    user.ok(&["edit", "n", "--append", "ours"]);
    let texts: Vec<_> = user.snapshots("n").into_iter().map(|(_, text)| text).collect();
    assert_eq!(texts, [remembered, user.note("n")]);
}

#[test]
fn an_older_text_put_back_is_noticed_and_ours_can_be_made_again() {
    let (user, remembered) = beside_plugin();
    user.ok(&["edit", "n", "--append", "ours"]);
    user.ok(&["set", "n", "--title", "Our title"]);
    assert_eq!(user.says(&["show", "n"]), "");
    user.write("n.md", remembered.replace("active", "pinned") + "the agent's\n");
    for command in [&["show", "n"][..], &["list"], &["payload"]] {
        assert_has(&user.says(command), "edit n --reapply");
    }
    let note = user.json(&["edit", "n", "--reapply"])["note"].take();
    assert_fields(
        &note,
        json!({"title": "Our title", "status": "pinned", "body": "old\nours\nthe agent's\n"}),
    );
    assert_eq!(user.says(&["show", "n"]), "");
    assert_has(&user.fails(&["edit", "n", "--reapply"]), "lost none");
}

#[test]
fn an_edit_on_top_of_ours_is_no_put_back() {
    let (user, _) = beside_plugin();
    user.ok(&["edit", "n", "--append", "ours"]);
    user.write("n.md", user.note("n").replace("ours", "ours, and more") + "theirs\n");
    assert_eq!(user.says(&["show", "n"]), "");
}

#[test]
fn our_own_change_back_is_no_put_back_once_the_plugin_is_off() {
    let (user, _) = beside_plugin();
    user.ok(&["set", "n", "--status", "pinned"]);
    user.write_home(".dsh/profiles/web/package.json", "{}");
    user.ok(&["set", "n", "--status", "active"]);
    assert_eq!(user.says(&["show", "n"]), "");
}
