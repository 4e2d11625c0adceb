//! `edit`, with its flags and with the user's own editor.

use std::fs;

use crate::common::{Sandbox, assert_has, snapshot, stderr, stdout};

/// A user with the note `n`, whose editor is this script. The note's file is `$NOTE`.
fn with_editor(script: &str) -> Sandbox {
    let mut user = Sandbox::new();
    user.put("n", "title: T", "use npm\n\nlast\n");
    let script = user.write_home("my editor", script);
    user.set_env("EDITOR", format!("sh '{}'", script.display()));
    user.set_env("NOTE", user.store.join("n.md"));
    user.set_env("TMPDIR", user.project.clone());
    user
}

#[test]
fn append_and_body_take_an_argument_or_a_pipe() {
    let user = Sandbox::new();
    user.put("n", "title: T", "unfinished");
    user.ok(&["edit", "n", "--append", "- one"]);
    stdout(user.pipe(&["edit", "n", "--append", "-"], "two\n"));
    assert_eq!(user.view("n")["body"], "unfinished\n- one\ntwo\n");
    stdout(user.pipe(&["edit", "n", "--body", "-"], "---\ntitle: no\n---\nnew"));
    assert_eq!(
        user.json(&["edit", "T", "--append", "!"])["note"]["body"],
        "---\ntitle: no\n---\nnew\n!\n"
    );
}

#[test]
fn an_empty_pipe_clears_a_note_only_with_yes() {
    let user = Sandbox::new();
    user.write("n.md", "by hand");
    assert_has(&stderr(user.pipe(&["edit", "n", "--body", "-"], "")), "--yes");
    stdout(user.pipe(&["edit", "n", "--body", "-", "--yes"], ""));
    assert_eq!(user.view("by hand")["body"], "");
}

#[test]
fn the_editors_text_merges_with_an_edit_made_meanwhile() {
    let user = with_editor(
        r#"printf 'use pnpm\n\nlast\n' >"$1"
        printf -- '---\nid: n\ntitle: Renamed\n---\nuse npm\n\nlast\ntheirs\n' >"$NOTE""#,
    );
    user.ok(&["edit", "n"]);
    assert_eq!(user.view("Renamed")["body"], "use pnpm\n\nlast\ntheirs\n");
    assert!(snapshot(&user.project).is_empty(), "the scratch copy is gone");
}

#[test]
fn a_line_that_ends_like_someone_elses_is_still_kept() {
    let user = with_editor(r#"echo restart >>"$1"; echo 'never restart' >>"$NOTE""#);
    user.ok(&["edit", "n"]);
    assert_eq!(user.view("n")["body"], "use npm\n\nlast\nrestart\nnever restart\n");
}

#[test]
fn both_texts_survive_an_edit_of_the_same_word() {
    let user = with_editor(
        r#"printf 'use pnpm\n' >"$1"; printf -- '---\nid: n\ntitle: T\n---\nuse yarn\n\nlast\n' >"$NOTE""#,
    );
    assert_has(&user.says(&["edit", "n"]), "Both texts");
    assert!(["use pnpm", "use yarn"].iter().all(|line| user.note("n").contains(line)));
}

#[test]
fn a_note_removed_meanwhile_is_written_again() {
    let user = with_editor(r#"echo mine >>"$1"; rm "$NOTE""#);
    user.ok(&["edit", "n"]);
    assert_eq!(user.view("T")["body"], "use npm\n\nlast\nmine\n");
}

#[test]
fn a_failing_editor_saves_nothing_but_its_text_is_kept() {
    let user = with_editor(r#"echo typed >"$1"; exit 3"#);
    let before = snapshot(&user.store);
    let message = user.fails(&["edit", "n"]);
    let kept = message.split_once("kept in ").unwrap().1.trim();
    assert_eq!(fs::read_to_string(kept).unwrap(), "typed\n");
    assert_eq!(snapshot(&user.store), before);
}

#[test]
fn visual_comes_first_and_no_change_writes_nothing() {
    let mut user = with_editor("exit 1");
    let before = snapshot(&user.store);
    user.set_env("VISUAL", "true");
    user.ok(&["edit", "n"]);
    user.set_env("VISUAL", "no-such-editor");
    assert_has(&user.fails(&["edit", "n"]), "no-such-editor");
    assert_eq!(snapshot(&user.store), before);
}
