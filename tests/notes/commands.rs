//! What each command prints and does, and which store it does it in.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_has, snapshot, stdout};
use crate::support::assert_fields;

#[test]
fn add_makes_a_private_note_in_the_plugins_form() {
    let user = Sandbox::new();
    let folder = user.ok(&["folder", "create", "Work/运维"]);
    let id = user.ok(&[
        "add",
        "正文",
        "--title",
        "fix: crash #12",
        "--kind",
        "TODO",
        "--tag",
        "#a",
        "--tag",
        "乙",
        "--folder",
        "运维",
    ]);
    assert!(id.starts_with("n-") && id.len() == 14, "{id}");
    let time = user.view(&id)["createdAt"].take();
    assert_eq!(time.as_str().unwrap().len(), 24);
    let (cwd, updated) = (user.project.display(), user.view(&id)["updatedAt"].take());
    assert_eq!(
        user.note(&id),
        format!(
            "---\nid: {id}\ntitle: \"fix: crash #12\"\ntopic: 未分类\nworkspace: project\nfolder: {folder}\n\
             tags: a, 乙\nkind: todo\nstatus: active\ninject: false\ninjectEver: false\ninjectTo: \n\
             sensitive: false\ncreatedAt: {time}\nupdatedAt: {updated}\nsessionId: \ncwd: {cwd}\nlogDate: \n\
             mergedFrom: \ndispatches: \"[]\"\narchivedAt: \ndeleted: false\n---\n正文\n"
        )
    );
    for path in [user.store.clone(), user.ok(&["path", &id]).into()] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn add_reads_a_pipe_and_titles_the_note_by_its_first_line() {
    let user = Sandbox::new();
    let id = stdout(user.pipe(&["add"], "\u{feff}# Heading\r\n\r\n- item\r\n"));
    assert_fields(&user.view(&id), json!({"title": "Heading", "body": "# Heading\n\n- item\n"}));
}

#[test]
fn no_first_line_keeps_a_note_from_being_saved() {
    let user = Sandbox::new();
    for line in [
        r#""\n" ends a line"#,
        r"'a\n'",
        r#"printf("%d\n", n)"#,
        r"C:\new",
        "null",
        "[x]",
        "| a |",
        "---",
    ] {
        for command in [&["add"][..], &["capture", "--new"]] {
            let id = stdout(user.pipe(command, line));
            assert_eq!(user.ok(&["show", &id]), line);
        }
    }
}

#[test]
fn a_note_without_text_starts_from_its_template_in_the_users_language() {
    let mut user = Sandbox::new();
    let decision = |user: &Sandbox| {
        user.ok(&["show", &user.ok(&["add", "--title", "t", "--kind", "decision"])])
    };
    assert_has(&decision(&user), "## Background");
    user.set_env("LANG", "zh_CN.UTF-8");
    assert_has(&decision(&user), "## 背景");
}

#[test]
fn a_refused_note_does_not_create_the_store() {
    let user = Sandbox::new();
    assert_has(&user.fails(&["add", " "]), "no text");
    assert_has(&user.fails(&["capture", ""]), "no text");
    assert_has(&user.fails(&["add", "x", "--folder", "nowhere"]), "no folder");
    for tag in ["a,b", "a\"b", "a\nb"] {
        assert_has(&user.fails(&["add", "x", "--tag", tag]), "cannot be a tag");
    }
    assert!(!user.store.exists());
}

#[test]
fn listings_filter_limit_and_format() {
    let user = Sandbox::new();
    for day in 10..15 {
        let header = format!("title: T{{id}} {day}\ntags: t{}\nupdatedAt: 2026-01-{day}", day % 2);
        user.put(&format!("n-{day}"), &header, "text");
    }
    user.ok(&["set", "n-10", "--status", "pinned", "--kind", "link"]);
    assert_eq!(user.json(&["list", "--limit", "2"])["count"], 5);
    assert_eq!(user.ids(&["list", "--limit", "2"]), ["n-10", "n-14"]);
    assert_has(&user.says(&["list", "--limit", "2"]), "2 of 5");
    assert_eq!(user.ids(&["list", "--limit", "0", "--tag", "t1"]), ["n-13", "n-11"]);
    assert_eq!(user.ids(&["list", "--kind", "link", "--status", "pinned"]), ["n-10"]);
    assert_eq!(user.ok(&["list", "--tag", "t1"]), "n-13\tT{id} 13\nn-11\tT{id} 11");
    assert_eq!(
        user.ok(&["list", "--tag", "t1", "--format", "{title}\\t{tags}", "-0"]),
        "T{id} 13\tt1\0T{id} 11\tt1\0"
    );
}

#[test]
fn search_ranks_titles_then_tags_then_text_and_marks_the_hit() {
    let user = Sandbox::new();
    user.put("body", "title: a\nupdatedAt: 2026-03-01", "😀 a Redis timeout");
    user.put("tags", "title: b\ntags: redis\nupdatedAt: 2026-02-01", "");
    user.put("title", "title: REDIS\nupdatedAt: 2026-01-01", "");
    user.put("other", "title: c", "nothing");
    assert_eq!(user.ids(&["search", "redis"]), ["title", "tags", "body"]);
    assert_fields(
        &user.json(&["search", "redis"])["notes"][2],
        json!({
            "matches": ["body"], "excerpt": {"text": "😀 a Redis timeout", "marks": [{"start": 5, "len": 5}]},
        }),
    );
    assert_eq!(user.ok(&["search", "timeout"]), "body\ta\t😀 a Redis timeout");
    assert_eq!(user.ok(&["search", ".*"]), "");
}

#[test]
fn a_note_is_named_by_id_unique_prefix_or_title() {
    let user = Sandbox::new();
    user.put("n-aa1", "title: same", "one");
    user.put("n-aa2", "title: same", "two");
    user.put("n-b", "title: 甲/乙", "three");
    assert_eq!(user.ok(&["show", "甲/乙"]), "three");
    assert_eq!(
        user.json(&["path", "n-b"]),
        json!({"id": "n-b", "path": user.store.join("n-b.md")})
    );
    for ambiguous in ["same", "n-aa"] {
        let message = user.fails(&["show", ambiguous]);
        assert!(message.contains("n-aa1") && message.contains("n-aa2"), "{message}");
    }
    user.ok(&["rm", "n-aa1"]);
    assert_eq!(user.ok(&["show", "n-aa"]), "two");
    assert_eq!(user.ok(&["restore", "same"]), "n-aa1");
}

#[test]
fn set_changes_each_field() {
    let user = Sandbox::new();
    let id = user.ok(&["add", "x", "--tag", "old", "--tag", "kept"]);
    let folder = user.ok(&["folder", "create", "F"]);
    let args = [
        "set",
        &id,
        "--title",
        "新",
        "--status",
        "resolved",
        "--tag",
        "new",
        "--untag",
        "old",
        "--folder",
        "F",
        "--sensitive",
        "--hidden",
    ];
    assert_fields(
        &user.json(&args)["note"],
        json!({
            "title": "新", "status": "resolved", "tags": ["kept", "new"], "folder": folder, "sensitive": true, "hidden": true,
        }),
    );
    user.ok(&["set", &id, "--folder", "", "--sensitive", "false", "--hidden", "false"]);
    assert_fields(&user.view(&id), json!({"folder": "", "sensitive": false, "hidden": false}));
}

#[test]
fn the_trash_is_all_or_nothing_and_its_notes_cannot_be_changed() {
    let user = Sandbox::new();
    let ids = ["a", "b"].map(|text| user.ok(&["add", text]));
    user.fails(&["rm", &ids[0], "typo"]);
    assert_eq!(user.json(&["list"])["count"], 2);
    assert_eq!(user.ids(&["rm", &ids[0], &ids[1]]), ids);
    assert_eq!(user.json(&["list", "--trash"])["count"], 2);
    assert_has(&user.fails(&["edit", &ids[0], "--append", "x"]), "restore");
    assert_eq!(user.json(&["restore", &ids[0]])["notes"][0]["deleted"], false);
    assert_eq!(user.ids(&["list"]), ids[..1]);
}

#[test]
fn folders_keep_unknown_fields_and_the_depth_limit() {
    let user = Sandbox::new();
    user.write(
        "folders.json",
        r#"[{"id": "f-1", "name": "A", "order": 4, "icon": "★", "sys": false}]"#,
    );
    let id = user.json(&["folder", "create", "A/B"])["folder"]["id"].take();
    let expected = json!([
        {"id": "f-1", "name": "A", "order": 4, "icon": "★", "sys": false},
        {"id": id, "name": "B", "order": 5, "parent": "f-1"},
    ]);
    assert_eq!(
        fs::read_to_string(user.store.join("folders.json")).unwrap(),
        format!("{expected:#}")
    );
    assert_has(&user.fails(&["folder", "create", "A/B/C/D"]), "3 deep");
}

#[test]
fn wrong_usage_exits_with_2_and_writes_nothing() {
    let user = Sandbox::with_sample();
    let before = snapshot(&user.store);
    for args in [
        &["frobnicate"][..],
        &["add", "--titel"],
        &["add", "x", "--kind", "memo"],
        &["search"],
        &["set", "配色参考"],
        &["list", "--limit", "-1"],
        &["edit", "配色参考", "--append", "a", "--body", "b"],
        &["inject", "配色参考", "always"],
        &["inject", "配色参考", "convention", "--all", "--session", "a"],
        &["payload", "--watch"],
    ] {
        let output = user.run(args);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{args:?}");
    }
    assert_eq!(snapshot(&user.store), before);
}

#[test]
fn a_failure_exits_with_1_and_is_json_on_request() {
    let output = Sandbox::new().run(&["show", "nothing", "--json"]);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["code"], "not-found");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let user = Sandbox::new();
    user.put("big", "title: big\ninject: true", &"a line\n".repeat(20_000));
    for args in
        [&["show", "big"][..], &["list"], &["search", "line", "--json"], &["payload", "--json"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = user.command(args).stdout(writer).stderr(Stdio::null()).status().unwrap();
        assert_eq!(status.code(), Some(0), "{args:?}");
    }
}

#[test]
fn the_store_is_the_flag_then_the_variable_then_the_config_then_dsh_home() {
    let mut user = Sandbox::new();
    let lands_in = |user: &Sandbox, flags: &[&str], dir: &str| {
        let id = user.ok(&[&["add", "x"], flags].concat());
        assert!(user.home.join(dir).join(id + ".md").exists(), "{dir}");
    };
    lands_in(&user, &[], ".dsh/notes");
    user.set_env("DSH_HOME", user.home.join("dsh"));
    assert_has(&user.says(&["list"]), "--dir ~/.dsh/notes");
    lands_in(&user, &[], "dsh/notes");
    user.configure("store = '~/configured'");
    lands_in(&user, &[], "configured");
    user.set_env("DSH_NOTES_DIR", "");
    lands_in(&user, &[], "configured");
    user.set_env("DSH_NOTES_DIR", user.home.join("variable"));
    lands_in(&user, &[], "variable");
    lands_in(&user, &["--dir", "flag"], "project/flag");
}

#[test]
fn a_damaged_config_never_sends_a_note_to_the_wrong_store() {
    let user = Sandbox::new();
    user.configure("language = 'en'\nstore = ~/mine");
    assert_has(&user.fails(&["add", "x"]), "line 2");
    assert!(!user.store.exists());
}

#[test]
fn the_language_follows_the_locale_unless_configured() {
    let mut user = Sandbox::new();
    assert_has(&user.fails(&["show", "x"]), "No note matches");
    user.set_env("LC_ALL", "zh_TW.UTF-8");
    assert_has(&user.fails(&["show", "x"]), "笔记");
    assert_has(&user.ok(&["capture", "--help"]), "作为引用保存");
    user.configure("language = 'en'");
    assert_has(&user.ok(&["capture", "--help"]), "Keep it as a quotation");
}

#[test]
fn trashing_several_notes_is_one_change_that_keeps_their_dates() {
    let user = Sandbox::new();
    let dated = "updatedAt: \"2026-01-02T03:04:05.000Z\"";
    ["n-a", "n-b"].into_iter().for_each(|id| user.put(id, &format!("title: T{id}\n{dated}"), ""));
    assert_eq!(user.ok(&["rm", "Tn-a", "Tn-b"]), "n-a\nn-b");
    assert!(user.note("n-a").contains(dated));
    user.ok(&[
        "plan",
        "undo",
        user.json(&["plan", "list", "--all"])["plans"][0]["id"].as_str().unwrap(),
    ]);
    assert_eq!(user.json(&["list"])["count"], 2);
}

#[test]
fn a_part_of_a_title_lists_the_notes_that_may_be_meant() {
    let user = Sandbox::new();
    user.put("n-a", "title: Deploy runbook", "");
    let said = crate::common::stderr(user.run(&["show", "deploy"]));
    assert!(said.contains("n-a  Deploy runbook"), "{said}");
}

#[test]
fn the_words_that_the_app_teaches_in_chinese_work_as_arguments() {
    let mut user = Sandbox::new();
    user.set_env("LANG", "zh_CN.UTF-8");
    let id = user.ok(&["add", "用 pnpm", "--kind", "决策"]);
    user.ok(&["inject", id.trim(), "约定"]);
    assert_eq!(user.ids(&["search", "kind:决策"]), [id.trim()]);
    let wrong = user.run(&["add", "x", "--kind", "没有"]);
    assert_eq!(wrong.status.code(), Some(2));
    assert!(String::from_utf8(wrong.stderr).unwrap().contains("不能是“没有”。可选：note"));
}

#[test]
fn a_brief_leaves_code_alone() {
    let (user, code) = (Sandbox::new(), "~~~\nNext step: example\n~~~\n");
    user.put("n-a", "kind: todo", code);
    user.ok(&["task", "brief", "n-a", "--next-step", "real"]);
    assert_eq!(user.view("n-a")["body"], format!("{code}\nNext step: real\n"));
}

#[test]
fn no_output_file_goes_anywhere_in_the_store() {
    let user = Sandbox::new();
    user.write("assets/a.png", "picture");
    let path = user.store.join("assets/a.png");
    assert!(!user.run(&["payload", "--out", path.to_str().unwrap()]).status.success());
    assert_eq!(std::fs::read_to_string(path).unwrap(), "picture");
}
