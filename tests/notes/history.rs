//! Snapshots: their form, when they are taken and which stay.

use dsh_notes::ops::{Notebook, Places};
use dsh_notes::secret::Raw;

use crate::common::{Sandbox, assert_has};

#[test]
fn a_snapshot_has_the_replaced_bytes_under_the_plugins_name() {
    let user = Sandbox::new();
    user.write("n.md", "笔记😀");
    user.ok(&["edit", "n", "--append", "x"]);
    let [(name, text)] = &user.snapshots("n")[..] else { panic!("not one snapshot") };
    let shape =
        regex::Regex::new(r"^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z\.4\.e7579w\.md$").unwrap();
    assert!(shape.is_match(name), "{name}");
    assert_eq!(text, "笔记😀");
}

#[test]
fn making_a_note_takes_no_snapshot_and_twenty_are_kept() {
    let user = Sandbox::new();
    let id = user.ok(&["add", "version 0"]);
    assert!(user.snapshots(&id).is_empty());
    for version in 1..=22 {
        user.ok(&["edit", &id, "--body", &format!("version {version}")]);
    }
    let snapshots = user.snapshots(&id);
    assert_eq!(snapshots.len(), 20);
    assert!(snapshots[0].1.ends_with("version 2") && snapshots[19].1.ends_with("version 21"));
}

#[test]
fn old_snapshots_are_thinned_and_other_files_left_alone() {
    let user = Sandbox::new();
    user.write("n.md", "now");
    user.write(".history/n/2020-01-01T00-00-00.000Z.3.7aigaz.md", "abc");
    user.write(".history/n/remark.txt", "mine");
    user.ok(&["edit", "n", "--append", "x"]);
    let texts: Vec<_> = user.snapshots("n").into_iter().map(|(_, text)| text).collect();
    assert_eq!(texts, ["now", "mine"]);
}

#[test]
fn a_version_that_the_newest_snapshot_has_is_not_stored_again() {
    let user = Sandbox::new();
    user.write("n.md", "abc");
    user.write(".history/n/2020-01-01T00-00-00.000Z.3.7aigaz.md", "abc");
    user.ok(&["edit", "n", "--append", "x"]);
    assert_eq!(user.snapshots("n").len(), 1);
}

#[test]
fn autosave_takes_one_snapshot_a_sitting_and_one_for_each_outside_version() {
    let user = Sandbox::new();
    user.put("n", "title: T", "start\n");
    let notes = Notebook::open(Places::under(&user.home), Some(user.store.clone())).unwrap();
    let sit = |word: &str| {
        for count in 1..=5 {
            notes.save(&notes.read("n").unwrap(), Raw::new(&word.repeat(count)), false).unwrap();
        }
        user.snapshots("n")
    };
    assert_eq!(sit("a").len(), 1);
    user.put("n", "title: T", "from outside\n");
    assert_has(&sit("b")[1].1, "from outside");
    notes.end_sitting("n");
    let snapshots = sit("c");
    assert_eq!(snapshots.len(), 3);
    assert_has(&snapshots[2].1, "bbbbb");
}
