//! Which notes reach an agent, and in what words.

use std::fs;
use std::os::unix::fs::{FileTypeExt, symlink};
use std::path::Path;

use serde_json::json;

use crate::common::{Sandbox, assert_has, assert_lacks, eventually, stdout};
use crate::support::{Running, assert_fields};

const INDEX: &str = "注入索引（自动）";

fn injected(user: &Sandbox, text: &str, how: &[&str]) -> String {
    user.ok(&[&["inject", &user.ok(&["add", text])], how].concat())
}

fn reaches(user: &Sandbox, dir: &Path) -> bool {
    !user.ok(&["payload", "--cwd", dir.to_str().unwrap()]).is_empty()
}

#[test]
fn a_convention_goes_in_whole_and_a_reference_as_one_line() {
    let user = Sandbox::new();
    let rule = injected(&user, "Rule\n\n- [n-fake] entry", &["convention"]);
    let pointer = injected(&user, "Colours\nBODY", &["reference", "--when", "when\ndesigning"]);
    let payload = user.ok(&["payload"]);
    assert_has(&payload, &format!("\n- [{rule}] Rule\n  Rule\n  \n  - [n-fake] entry\n"));
    assert_has(&payload, &format!("\n- [[{pointer}]] 何时查我：when designing\n"));
    assert_lacks(&payload, "BODY");
    for id in [&rule, &pointer] {
        assert_fields(
            &user.json(&["inject", id, "off"])["note"],
            json!({"inject": false, "injectEver": true}),
        );
    }
    assert_eq!(user.run(&["payload"]).stdout, b"");
    assert_lacks(&user.ok(&["show", INDEX]), &pointer);
}

#[test]
fn trashed_superseded_and_log_notes_never_go_in() {
    let user = Sandbox::new();
    for (number, line) in ["deleted: true", "status: superseded", "kind: log"].iter().enumerate() {
        user.put(&format!("c{number}"), &format!("inject: true\n{line}"), "x");
        user.put(
            &format!("r{number}"),
            &format!("inject: true\ninjectRole: reference\n{line}"),
            "x",
        );
    }
    user.put("index", &format!("title: {INDEX}"), "- [[r0]] a\n- [[r1]] b\n- [[r2]] c\n");
    assert_eq!(user.ok(&["payload"]), "");
    let live = injected(&user, "live", &["convention"]);
    assert_fields(&user.json(&["payload"]), json!({"conventions": [live], "references": []}));
    assert_has(&user.fails(&["inject", "c2", "reference"]), "log is never injected");
}

#[test]
fn a_session_scope_reaches_those_sessions_and_their_sub_agents() {
    let mut user = Sandbox::new();
    let long = "session-3fa1c9d2-5b7e-4c10-9a44-0e6d2b8f7a11";
    let id = injected(&user, "rule", &["convention", "--session", long, "--session", "b82e6f04"]);
    assert_eq!(user.view(&id)["injectTo"], json!(["3fa1c9d2", "b82e6f04"]));
    assert_eq!(user.ok(&["payload"]), "");
    assert_eq!(user.ok(&["payload", "--session", "other"]), "");
    assert_ne!(
        user.bridge("prompt", json!({"session": "child", "parent": long, "origin": "subagent"}))["ok"],
        ""
    );
    assert_eq!(user.bridge("prompt", json!({"session": "fork", "parent": long}))["ok"], "");
    for bad in ["global", "project", "", "a,b", "no such session"] {
        assert_has(&user.fails(&["inject", &id, "convention", "--session", bad]), "not a session");
    }
    user.set_env("DSH_SESSION_ID", long);
    assert_has(&user.ok(&["payload"]), "rule");
    user.env.remove("DSH_SESSION_ID");
    user.ok(&["inject", &id, "convention", "--all"]);
    assert_has(&user.ok(&["payload", "--session", "other"]), "rule");
}

#[test]
fn a_project_is_a_directory_and_all_under_it_by_any_path() {
    let user = Sandbox::new();
    let [inner, sibling, link, escape] =
        ["project/a/b", "project-2", "link", "project/out"].map(|dir| user.home.join(dir));
    [&inner, &sibling].iter().for_each(|dir| fs::create_dir_all(dir).unwrap());
    symlink(&user.project, &link).unwrap();
    symlink(&sibling, &escape).unwrap();
    let id = injected(&user, "rule", &["convention", "--project", "~/link"]);
    assert_fields(&user.view(&id), json!({"injectTo": ["project"], "cwd": user.project}));
    for dir in [&user.project, &inner, &link.join("a"), &user.project.join("removed")] {
        assert!(reaches(&user, dir), "{dir:?}");
    }
    for dir in [&user.home, &sibling, &escape, &user.project.join("..")] {
        assert!(!reaches(&user, dir), "{dir:?}");
    }
    assert_eq!(user.bridge("prompt", json!({}))["ok"], "");
    assert_has(&user.fails(&["inject", &id, "convention", "--project", "typo"]), "not a directory");
}

#[test]
fn a_project_without_a_directory_reaches_no_one() {
    let user = Sandbox::new();
    user.put("a", "inject: true\ninjectTo: project", "x");
    user.put("b", "inject: true\ninjectTo: project\ncwd: .", "x");
    assert_eq!(user.ok(&["payload"]), "");
}

#[test]
fn the_default_project_is_the_git_root_and_its_worktrees_count() {
    let user = Sandbox::new();
    stdout(user.shell(
        "git init -q && git -c user.name=n -c user.email=n@example.com commit -q --allow-empty -m m \
         && git worktree add -q ../tree && git init -q ../other && mkdir sub ../tree/sub",
    ));
    let id = user.ok(&["add", "rule"]);
    for start in ["sub", "../tree/sub"] {
        stdout(user.shell(&format!(r#"cd {start} && "$0" inject {id} convention --project"#)));
        let reached = ["project", "tree", "tree/sub", "other"]
            .map(|dir| reaches(&user, &user.home.join(dir)));
        assert_eq!(reached, [true, true, true, false], "{start}");
    }
}

#[test]
fn the_payload_changes_only_when_an_injected_note_does() {
    let user = Sandbox::with_sample();
    let before = user.ok(&["payload"]);
    user.tool("note_get", json!({"id": "n-mvyjxr40deci"}));
    user.ok(&["add", "today", "--kind", "log"]);
    user.ok(&["edit", "Fix the cache key", "--append", "x"]);
    injected(&user, "for another session", &["reference", "--session", "other"]);
    fs::remove_dir_all(user.cache_dir()).unwrap();
    assert_eq!(user.ok(&["payload"]), before);
    assert!(!regex::Regex::new(r"\d\d:\d\d").unwrap().is_match(&before), "no clock in {before}");
    user.ok(&["edit", "Store times in UTC", "--append", "new rule"]);
    assert_has(&user.ok(&["payload"]), "new rule");
}

#[test]
fn braces_reach_the_agent_as_they_are() {
    let user = Sandbox::new();
    let text = "{{.State}} ${{ env.X }} {{name}} {{";
    injected(&user, text, &["convention"]);
    let prompt = user.bridge("prompt", json!({}))["ok"].take();
    assert_eq!(prompt.as_str().unwrap().matches(text).count(), 2);
    assert_eq!(prompt, user.json(&["payload"])["payload"]);
}

#[test]
fn the_budget_drops_the_oldest_references_by_name_and_never_a_convention() {
    let user = Sandbox::new();
    for day in 1..=3 {
        let header = format!(
            "title: {}\ninject: true\ninjectRole: reference\nupdatedAt: 2026-01-0{day}",
            "😀".repeat(20)
        );
        user.put(&format!("r{day}"), &header, "");
    }
    let long = "规".repeat(5000) + "END";
    user.put("rule", "title: T\ninject: true", &long);
    assert_has(&user.says(&["payload"]), "would cut it at 4000");
    let length = user.json(&["payload"])["length"].as_u64().unwrap();
    for (budget, dropped) in
        [(length, json!([])), (length - 1, json!(["r1"])), (1, json!(["r3", "r2", "r1"]))]
    {
        user.write("settings.json", json!({"injectBudgetChars": budget}).to_string());
        assert_eq!(user.json(&["payload"])["dropped"], dropped);
        assert_has(&user.ok(&["payload"]), &long);
    }
    assert_has(&user.says(&["payload"]), "😀… (r1)");
}

#[test]
fn mounting_keeps_the_users_text_and_is_not_fooled_by_it() {
    let user = Sandbox::new();
    user.put("n-a", "title: A", "x");
    user.put("n-b", "title: B\ninject: true\ninjectRole: reference", "x");
    user.write("settings.json", r#"{"mine": 1, "indexNoteId": "i"}"#);
    let body = "See n-a.\n\n\n## §1 挂载清单\n\n- [[n-b]] by hand\n\n\n- my own list\n";
    user.put("i", "kind: sys", &body.replace('\n', "\r\n"));
    assert_has(&user.ok(&["payload"]), "- [[n-b]] by hand");
    user.ok(&["inject", "n-a", "reference"]);
    assert_eq!(user.view("i")["body"], body.replace("hand\n", "hand\n- [[n-a]] 何时查我：A\n"));
    user.ok(&["set", "n-a", "--title", "Renamed"]);
    assert_has(&user.ok(&["payload"]), "何时查我：Renamed");
    user.ok(&["rm", "n-a"]);
    assert_eq!(user.view("i")["body"], body);
}

#[test]
fn a_full_index_is_reported_and_its_lines_can_still_be_reworded() {
    let user = Sandbox::new();
    let lines: String = (0..200).map(|number| format!("- [[n{number}]] old\n")).collect();
    user.put("i", &format!("title: {INDEX}"), &lines);
    user.put("n0", "inject: true\ninjectRole: reference", "x");
    let id = user.ok(&["add", "one too many"]);
    assert_has(&user.fails(&["inject", &id, "reference"]), "200 references");
    assert_eq!(user.view(&id)["inject"], false);
    user.ok(&["inject", "n0", "reference", "--when", "new"]);
    assert_has(&user.note("i"), "- [[n0]] 何时查我：new\n- [[n1]] old\n");
}

#[test]
fn out_writes_the_exact_text_and_only_when_it_differs() {
    let user = Sandbox::with_sample();
    let path = user.project.join("AGENTS.md");
    assert_eq!(user.ok(&["payload", "--out", "AGENTS.md"]), "");
    assert_eq!(fs::read(&path).unwrap(), user.run(&["payload"]).stdout);
    let before = crate::common::snapshot(&user.project);
    user.ok(&["payload", "--out", "AGENTS.md"]);
    assert_eq!(crate::common::snapshot(&user.project), before);
    assert_has(&user.fails(&["payload", "--out", "../.dsh/notes/x.md"]), "inside the store");
}

#[test]
fn out_never_replaces_what_is_not_a_file() {
    let user = Sandbox::with_sample();
    let socket = user.project.join("socket");
    let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
    assert_has(&user.fails(&["payload", "--out", "socket"]), "not a regular file");
    assert!(socket.metadata().unwrap().file_type().is_socket());
}

#[test]
fn watch_keeps_the_file_current_from_before_the_store_exists() {
    let user = Sandbox::new();
    let _watch = Running(
        user.command(&["payload", "--out", "out", "--watch"])
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap(),
    );
    let catches_up = |expected: &str| {
        let payload = user.run(&["payload"]).stdout;
        assert_has(std::str::from_utf8(&payload).unwrap(), expected);
        assert!(
            eventually(|| fs::read(user.project.join("out")).is_ok_and(|out| out == payload)),
            "{expected}"
        );
    };
    catches_up("");
    let id = injected(&user, "first", &["convention"]);
    catches_up("first");
    user.write(&format!("{id}.md"), user.note(&id) + "by hand\n");
    catches_up("by hand");
    injected(&user, "pointer", &["reference"]);
    catches_up("pointer");
    user.write("settings.json", r#"{"injectBudgetChars": 1}"#);
    catches_up("预算");
    fs::rename(&user.store, user.home.join("moved")).unwrap();
    catches_up("");
}
