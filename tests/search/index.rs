//! The text index, which may make an answer quicker but never different, and holds no secret.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::common::{Sandbox, assert_has, assert_lacks, eventually, snapshot};
use crate::support::Running;

fn segments(dir: &Path) -> Vec<PathBuf> {
    let names = snapshot(dir).into_keys();
    names.filter(|name| name != Path::new("lock")).map(|name| dir.join(name)).collect()
}

#[test]
fn a_search_by_a_command_or_by_the_agent_gets_the_index_built() {
    for by_agent in [false, true] {
        let user = Sandbox::new();
        user.fill(100);
        user.ok(&["list"]);
        assert_eq!(user.index_status()["indexed"], 0);
        let found = match by_agent {
            true => user.tool("note_search", json!({"query": "plain"})),
            false => user.json(&["search", "plain"]),
        };
        assert_eq!(found["count"], 100);
        assert!(eventually(|| user.is_indexed()));
        assert_has(&user.ok(&["index", "status"]), "100 of 100 notes");
    }
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen() {
    let user = Sandbox::new();
    user.put("n", "title: ·", "before");
    let path = user.store.join("n.md");
    let modified = path.metadata().unwrap().modified().unwrap();
    user.build_index();
    user.put("n", "title: ·", "latter");
    File::open(&path).unwrap().set_modified(modified).unwrap();
    assert_eq!(user.hits("latter"), ["n"]);
    assert_eq!(user.hits("before"), [""; 0]);
}

#[test]
fn a_change_to_one_note_leaves_the_other_segments_alone() {
    let user = Sandbox::new();
    user.fill(1200);
    user.put("new", "title: ·\nupdatedAt: 2999-01-01", "first");
    user.build_index();
    let dir = user.index_dir();
    let largest = segments(&dir).into_iter().max_by_key(|path| path.metadata().unwrap().len());
    user.put("new", "title: ·\nupdatedAt: 2999-01-01", "second");
    user.build_index();
    assert!(largest.unwrap().exists());
    assert_eq!(user.hits("second"), ["new"]);
}

#[test]
fn secrets_are_neither_found_nor_indexed() {
    let user = Sandbox::new();
    user.put("span", "title: ·", "visible\n```secret\ntoken=FAKE-hunter2\n```\n");
    user.put("value", "title: \"pwd: hunter3\"\nsensitive: true", "visible\npassword: hunter4");
    user.put("token", "title: ·", "visible sk-hunter5000000000");
    crate::assert_hits(
        &user,
        &[("hunter", &[]), ("fake", &[]), ("visible -hunter", &["span", "token", "value"])],
    );
    assert_eq!(user.tool("note_search", json!({"query": "hunter"}))["count"], 0);
    assert_has(&user.cached_text(), "visible");
    assert_lacks(&user.cached_text(), "hunter");
}

#[test]
fn text_that_we_mark_secret_leaves_the_index_with_that_very_command() {
    for args in [
        &["set", "n", "--sensitive"][..],
        &["edit", "n", "--body", "```secret\npassword: hunter2\n```"],
    ] {
        let user = Sandbox::new();
        user.put("n", "title: ·", "password: hunter2");
        user.build_index();
        assert_has(&user.cached_text(), "hunter2");
        user.ok(args);
        assert_lacks(&user.cached_text(), "hunter2");
    }
}

#[test]
fn text_that_is_hidden_or_removed_outside_leaves_the_index_with_the_next_look_at_the_store() {
    for new_text in [Some("```secret\nhunter2\n```"), Some("other"), Some(""), None] {
        let user = Sandbox::new();
        user.fill(100);
        user.put("n", "title: ·\nupdatedAt: 2020-01-01", "hunter2");
        user.build_index();
        fs::write(user.index_dir().join("killed.tmp"), "hunter2").unwrap();
        match new_text {
            Some(text) => user.write("n.md", text),
            None => fs::remove_file(user.store.join("n.md")).unwrap(),
        }
        user.ok(&["payload"]);
        assert_lacks(&user.cached_text(), "hunter2");
        assert!(eventually(|| user.is_indexed()));
        assert_lacks(&user.cached_text(), "hunter2");
    }
}

#[test]
fn a_damaged_or_foreign_file_changes_no_answer_and_is_replaced_without_a_word() {
    let user = Sandbox::new();
    user.fill(100);
    user.build_index();
    let (dir, expected) = (user.index_dir(), user.hits("text 7"));
    let damages: [fn(&mut Vec<u8>); 5] = [
        |bytes| bytes[40] ^= 1,
        |bytes| *bytes.last_mut().unwrap() ^= 1,
        |bytes| bytes.truncate(bytes.len() - 1),
        |bytes| bytes.clear(),
        |bytes| bytes.fill(0xff),
    ];
    for damage in damages {
        for path in segments(&dir) {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        let output = user.run(&["search", "text 7", "--format", "{id}"]);
        assert_eq!(output.stderr, b"");
        assert_eq!(crate::common::stdout(output), expected.join("\n"));
        assert!(eventually(|| user.is_indexed()));
    }
}

#[test]
fn a_killed_build_and_builds_that_run_together_end_in_one_whole_index() {
    let user = Sandbox::new();
    user.fill(1500);
    let (dir, quiet) = (user.index_dir(), std::process::Stdio::null);
    let build = || Running(user.command(&["index", "rebuild"]).stdout(quiet()).spawn().unwrap());
    let killed = build();
    assert!(eventually(|| !segments(&dir).is_empty()));
    drop(killed);
    let mut builds = [build(), build()];
    assert_eq!(user.json(&["search", "plain"])["count"], 1500);
    builds.iter_mut().for_each(|build| assert!(build.0.wait().unwrap().success()));
    assert!(eventually(|| user.is_indexed()));
    assert_eq!(segments(&dir).len(), 2);
}

#[test]
fn a_cache_that_cannot_be_written_changes_no_answer() {
    let mut user = Sandbox::new();
    user.fill(100);
    user.set_env("XDG_CACHE_HOME", user.write_home("a file", ""));
    assert_eq!(user.hits("plain").len(), 100);
    assert_eq!(user.says(&["search", "text 99"]), "");
    assert_has(&user.ok(&["index", "status"]), "cannot be written");
    assert_has(&user.fails(&["index", "rebuild"]), "a file");
}

#[test]
fn the_index_is_private_and_outside_the_store() {
    use std::os::unix::fs::PermissionsExt;
    let user = Sandbox::with_sample();
    let before = snapshot(&user.store);
    user.build_index();
    let dir = user.index_dir();
    for path in segments(&dir).into_iter().chain([dir]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
    assert!(snapshot(&user.store) == before);
}
