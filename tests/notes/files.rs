//! Files as people and other programs write them, and what a save leaves of them.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use crate::common::{Sandbox, assert_has, snapshot};
use crate::support::{assert_fields, undated};

#[test]
fn a_byte_order_mark_and_crlf_hide_no_header_and_stay() {
    let user = Sandbox::new();
    user.write("n.md", "\u{feff}---\r\ntitle: 甲\r\n---\r\nx");
    user.ok(&["edit", "甲", "--append", "y\nz"]);
    user.ok(&["set", "甲", "--tag", "t"]);
    let text = user.note("n");
    assert_eq!(undated(&text), "\u{feff}---\r\ntitle: 甲\r\ntags: t\r\n---\r\nx\r\ny\r\nz\r\n");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}

#[test]
fn real_yaml_is_read_and_only_the_changed_line_is_rewritten() {
    let user = Sandbox::new();
    let text = "---\n# by hand\nTitle: 'It''s: #1'\naliases:\n  - other\ntags:\n  - a\n  - 'b c'\n\
                kind: Decision # settled\nstatus: active\nschedule: \"{broken\"\nextra:  {x: 1}  \n\
                createdAt: 2026/1/2\n---\n\n\nbody  \n";
    user.write("by hand.md", text);
    assert_fields(
        &user.view("by hand"),
        json!({
            "title": "It's: #1", "tags": ["a", "b c"], "kind": "decision", "createdAt": "2026-01-02T00:00:00.000Z",
        }),
    );
    user.ok(&["set", "by hand", "--status", "pinned"]);
    assert_eq!(undated(&user.note("by hand")), text.replace("active", "pinned"));
}

#[test]
fn a_file_without_a_header_gets_one_only_when_it_needs_one() {
    let user = Sandbox::new();
    user.write("README.md", "# 说明\n\ntext\n");
    user.ok(&["edit", "说明", "--append", "more"]);
    assert_eq!(user.note("README"), "# 说明\n\ntext\nmore\n");
    user.ok(&["set", "README", "--tag", "t"]);
    assert_eq!(
        undated(&user.note("README")),
        "---\nid: README\ntitle: 说明\ntags: t\n---\n# 说明\n\ntext\nmore\n"
    );
    assert_eq!(user.ids(&["list"]), ["README"]);
}

#[test]
fn a_backslash_before_n_is_written_so_that_the_plugin_keeps_it() {
    let user = Sandbox::new();
    let id = user.ok(&["add", "x", "--title", r"D:\code\nightly"]);
    assert_has(&user.note(&id), "\ntitle: D:\\code\\nightly\n");
    assert_eq!(user.view(&id)["title"], r"D:\code\nightly");
}

#[test]
fn permissions_and_symlinks_survive_a_save() {
    let user = Sandbox::new();
    let target = user.write_home("elsewhere/real.md", "linked\n");
    fs::set_permissions(&target, Permissions::from_mode(0o664)).unwrap();
    fs::create_dir_all(&user.store).unwrap();
    symlink(&target, user.store.join("n.md")).unwrap();
    user.ok(&["edit", "n", "--append", "more"]);
    assert!(user.store.join("n.md").is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "linked\nmore\n");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!(snapshot(target.parent().unwrap()).len(), 1);
}

#[test]
fn a_change_that_changes_nothing_leaves_the_file_alone() {
    let user = Sandbox::new();
    let id = user.ok(&["add", "x", "--tag", "t"]);
    let before = snapshot(&user.store);
    user.ok(&["set", &id, "--tag", "t", "--title", "x"]);
    user.ok(&["edit", &id, "--body", "x\n"]);
    user.ok(&["restore", &id]);
    assert_eq!(snapshot(&user.store), before);
}

#[test]
fn a_copy_is_named_as_one_and_never_saved_over_the_original() {
    let user = Sandbox::new();
    user.put("n-a", "title: T\ninject: true", "rule\n");
    let (original, copy) = (user.note("n-a"), "n-a (conflict)");
    user.write(&format!("{copy}.md"), &original);
    assert_has(&user.says(&["list"]), "n-a (conflict).md is a copy of n-a");
    assert_eq!(user.json(&["edit", copy, "--append", "more"])["note"]["headerId"], "n-a");
    assert_eq!(user.note("n-a"), original);
    assert_eq!(user.json(&["payload"])["conventions"], json!(["n-a"]));
    assert_has(&user.fails(&["inject", copy, "reference"]), "--own-id");
    user.ok(&["set", copy, "--own-id"]);
    assert_eq!(user.says(&["list"]), "");
}

#[test]
fn an_id_cannot_lead_out_of_the_store() {
    let user = Sandbox::new();
    let outside = user.write_home(".dsh/outside.md", "not a note");
    user.fails(&["show", "../outside"]);
    user.write("n.md", "---\nid: ../outside\n---\ntext\n");
    assert_has(&user.says(&["list"]), "n.md has the id ../outside");
    user.ok(&["edit", "../outside", "--append", "more"]);
    assert_has(&user.note("n"), "more");
    assert_eq!(fs::read_to_string(outside).unwrap(), "not a note");
}
