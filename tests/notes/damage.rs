//! Bad files, limits, and disks that refuse a write.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::common::{Sandbox, assert_has, snapshot, stderr};
use crate::support::ids_in;

#[test]
fn bad_files_are_listed_with_their_reason_beside_the_good_ones() {
    let user = Sandbox::new();
    user.put("good", "title: T", "text");
    user.write("gbk.md", b"\xb1\xca\xbc\xc7");
    user.write("binary.md", b"a\0b");
    user.put("header", &format!("x: {}", "y".repeat(1 << 20)), "");
    File::create(user.store.join("huge.md")).unwrap().set_len((64 << 20) + 1).unwrap();
    symlink("nowhere", user.store.join("dangling.md")).unwrap();
    user.write("directory.md/inner.md", "not directly in the store");
    assert!(user.program("mkfifo").arg(user.store.join("pipe.md")).status().unwrap().success());
    // The second round answers from the cache.
    for _ in 0..2 {
        let listing = user.json(&["list"]);
        assert_eq!(ids_in(&listing), ["good"]);
        assert_eq!(listing["problems"].as_array().unwrap().len(), 5, "{listing}");
        let said = user.says(&["search", "text"]);
        for reason in [
            "gbk.md is not UTF-8",
            "binary.md is not UTF-8",
            "header.md is over the limit of 1 MiB",
            "huge.md is over the limit of 64 MiB",
            "dangling.md: broken symbolic link",
        ] {
            assert_has(&said, reason);
        }
    }
    assert_has(&user.fails(&["edit", "gbk", "--body", "new"]), "not UTF-8");
    assert_eq!(fs::read(user.store.join("gbk.md")).unwrap(), b"\xb1\xca\xbc\xc7");
}

#[test]
fn damaged_json_is_reported_and_kept_and_notes_still_work() {
    let user = Sandbox::new();
    let files = ["folders.json", "settings.json", "telemetry.json"];
    files.iter().for_each(|file| user.write(file, "{\"cut"));
    let id = user.ok(&["add", "text"]);
    user.ok(&["inject", &id, "reference", "--when", "always"]);
    assert_has(&user.ok(&["payload"]), "always");
    assert_has(&user.fails(&["folder", "create", "F"]), "damaged");
    let said = user.says(&["list"]);
    for file in files {
        assert_has(&said, &format!("{file} is damaged"));
        assert_eq!(fs::read_to_string(user.store.join(file)).unwrap(), "{\"cut");
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let user = Sandbox::new();
    assert_has(&user.fails(&["search", &"词".repeat(1001)]), "1000 characters");
    user.ok(&["search", &"词".repeat(1000)]);
    assert_has(&stderr(user.pipe(&["add"], vec![b'a'; (64 << 20) + 1])), "64 MiB");
    assert_has(&stderr(user.pipe(&["add"], b"\xff")), "not UTF-8");
    assert_has(&stderr(user.pipe(&["add"], b"a\0b")), "not UTF-8");
    assert_eq!(user.json(&["list"])["count"], 0);
}

#[test]
fn a_full_disk_is_named_and_leaves_every_note_whole() {
    let user = Sandbox::new();
    user.put("n", "title: T", "old\n");
    let before = user.note("n");
    user.write_home("project/long", &"long ".repeat(4000));
    for command in ["edit n --append -", "add", "capture"] {
        let output = user.shell(&format!(r#"trap '' XFSZ; ulimit -f 4; "$0" {command} <long"#));
        assert_has(&stderr(output), "disk is full");
    }
    assert_eq!(user.note("n"), before);
    let at_top = snapshot(&user.store).into_keys().filter(|path| path.components().count() == 1);
    assert_eq!(at_top.count(), 1, "nothing half-written is left");
}

#[test]
fn a_read_only_note_is_refused_and_nothing_about_it_changes() {
    let user = Sandbox::new();
    let id = user.ok(&["add", "text"]);
    user.ok(&["inject", &id, "reference", "--when", "my own wording"]);
    fs::set_permissions(user.ok(&["path", &id]), Permissions::from_mode(0o444)).unwrap();
    let before = (user.note(&id), user.ok(&["payload"]));
    for args in [
        &["edit", &id, "--append", "x"][..],
        &["rm", &id],
        &["inject", &id, "off"],
        &["set", &id, "--title", "x"],
    ] {
        assert_has(&user.fails(args), "read-only");
    }
    assert_eq!((user.note(&id), user.ok(&["payload"])), before);
}

#[test]
fn a_stray_cr_before_a_value_that_is_no_yaml_is_read_past() {
    let user = Sandbox::new();
    user.put("n-a", "title: \r@home", "");
    assert_eq!(user.json(&["list"])["notes"][0]["title"], "@home");
}

#[test]
fn an_edit_does_not_turn_an_indented_line_into_a_key() {
    let user = Sandbox::new();
    user.write("n-a.md", "---\nid: >\nstray\n title: Old\n---\n");
    user.ok(&["set", "n-a", "--title", "New"]);
    assert_eq!(user.view("n-a")["title"], "New");
}

#[test]
fn an_import_does_not_revive_a_key_that_a_later_line_replaced() {
    let user = Sandbox::new();
    let file =
        user.write_home("vault/a.md", "---\nx: 1\n deleted: true\ndeleted: false\n---\ntext");
    user.ok(&["import", file.to_str().unwrap(), "--yes"]);
    assert_eq!(user.json(&["list"])["count"], 1);
}
