use serde_json::json;

use super::common::keys::*;
use super::*;

#[test]
fn the_tree_shows_groups_counts_and_marks_and_hides_the_rest_until_asked() {
    let sandbox = Sandbox::with_sample();
    let mut app = sandbox.tui(&[], 50, 30);
    let rows: Vec<String> = app.wait_for("7 notes").rows()[1..15]
        .iter()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let expected = [
        "▾ Pinned 1",
        "✦ Store times in UTC ◆",
        "▾ Lantern 5",
        "▾ 运维 2",
        "☐ Weekly dependency check ◷",
        "· Staging access ⊘ ◆",
        "✦ Store times in UTC ◆",
        "☐ Fix the cache key ➤",
        "→ 配色参考 ◇",
        "▾ 工作日志 0",
        "▾ Unfiled 2",
        "❝ lantern · 3fa1c9d2 · 调试",
        "· 提交说明用英文 ◆",
        "▾ Tags 9",
    ];
    assert_eq!(rows, expected);
    let (resolved, active) = (find(app.send("."), "Q&A"), find(&mut app, "配色参考"));
    let colour = |app: &Pty, (x, y)| app.screen().cell(y, x).unwrap().fgcolor();
    assert_ne!(colour(&app, resolved), colour(&app, active));
    app.wait_for("注入索引")
        .wait_for("执行记录 · Fix")
        .send("j")
        .send("h")
        .wait_gone("运维")
        .send("l")
        .wait_for("运维");
}

/// The sample's schedule is overdue, and has a notice of its own.
fn sample_without_schedule() -> Sandbox {
    let sandbox = Sandbox::with_sample();
    std::fs::remove_file(sandbox.store.join("n-mw1pj9c0schd.md")).unwrap();
    sandbox
}

#[test]
fn a_bad_file_and_a_damaged_list_of_folders_hide_nothing() {
    let sandbox = sample_without_schedule();
    sandbox.write("gbk.md", b"\xd6\xd0\xce\xc4");
    sandbox.write("folders.json", "[{");
    let mut app = sandbox.tui(&[], 120, 40);
    app.wait_for("gbk.md not UTF-8").wait_for("Staging access").wait_for("folders.json is damaged");
    app.send("g").send("j").wait_for("Save it as UTF-8");
}

#[test]
fn a_new_note_starts_from_its_kinds_template_or_the_users_own() {
    let sandbox = Sandbox::with_sample();
    let templates = sandbox.home.join(".config/dsh-notes/templates");
    std::fs::create_dir_all(&templates).unwrap();
    std::fs::write(templates.join("todo.md"), "TODO: \n").unwrap();
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("Pinned")
        .send("jj")
        .send("n")
        .send("Why Rust")
        .send(TAB)
        .send(ENTER)
        .wait_for("Rationale")
        .send("Speed.")
        .send(ESC);
    app.send("n").send("Ship").send(TAB).send(TAB).send(ENTER).wait_for("TODO").send("now").quit();
    assert_eq!(
        body(&sandbox, "Why Rust"),
        "## Background\n\nSpeed.\n\n## Conclusion\n\n\n\n## Rationale\n\n\n"
    );
    assert_eq!(body(&sandbox, "Ship"), "TODO: now\n");
    assert_eq!(sandbox.json(&["show", "Ship"])["note"]["folder"], "f-muotvs2oops1");
}

#[test]
fn every_field_is_edited_in_place_with_the_arrow_keys() {
    let sandbox = Sandbox::new();
    let mut app = editing(&sandbox, "text", 50, 30);
    app.send(UP)
        .send(UP)
        .send(": 标题 #1")
        .send(DOWN)
        .send(ENTER)
        .send("todo")
        .send(ENTER)
        .wait_for("☐ todo");
    app.send(RIGHT).send(ENTER).send("res").send(ENTER).wait_for("☑ todo");
    app.send(RIGHT)
        .send(ENTER)
        .send("Work/运维")
        .wait_for("New folder")
        .send(ENTER)
        .wait_for("▤ Work/运维");
    app.send(RIGHT)
        .send(ENTER)
        .send(DOWN)
        .send(ENTER)
        .send("all")
        .send(ENTER)
        .send("when testing")
        .send(ENTER)
        .wait_for("Reference for all sessions");
    app.send(RIGHT)
        .send(ENTER)
        .send("a\"b")
        .send(ENTER)
        .wait_for("cannot be a tag")
        .send(ctrl('u'))
        .send("x，c++ #y")
        .send(ENTER)
        .wait_for("#x #c++");
    let note = &sandbox.json(&["show", ID])["note"];
    assert_eq!(
        json!([note["title"], note["kind"], note["status"], note["tags"]]),
        json!(["First: 标题 #1", "todo", "resolved", ["x", "c++", "y"]])
    );
    assert!(sandbox.ok(&["payload"]).contains("- [[n-one]] 何时查我：when testing"));
}

#[test]
fn sessions_for_the_scope_are_read_from_disk() {
    let sandbox = Sandbox::new();
    for (id, title) in [("session-aaaaaaaa-1", "Cache work"), ("session-bbbbbbbb-2", "代码评审")]
    {
        let dir = sandbox.home.join(".dsh/sessions/--p--").join(id);
        std::fs::create_dir_all(&dir).unwrap();
        let header =
            json!({"type": "session", "version": 0, "id": id, "createdAt": 1, "cwd": "/p"});
        let titled =
            json!({"type": "session/title", "seq": 1, "time": 2, "data": {"title": title}});
        std::fs::write(dir.join("session.jsonl"), format!("{header}\n{titled}\n")).unwrap();
    }
    let mut app = editing(&sandbox, "text", 50, 30);
    command(&mut app, "inject")
        .send(ENTER)
        .send("chosen")
        .send(ENTER)
        .wait_for("Cache work")
        .send("评审")
        .send(TAB)
        .wait_for("☑ 代码评审");
    app.send(ENTER).wait_for("Convention for session bbbbbbbb");
    assert_eq!(sandbox.json(&["show", ID])["note"]["injectTo"], json!(["bbbbbbbb"]));
}

#[test]
fn trashing_and_pinning_just_happen_and_undo_takes_them_back() {
    let sandbox = Sandbox::with_sample();
    let payload = || sandbox.ok(&["payload", "--session", "3fa1c9d2"]);
    let mut app = sandbox.tui(&["配色参考"], 50, 30);
    app.wait_for("example.com")
        .send(ESC)
        .send("p")
        .wait_for("Pinned                                       2")
        .send("d")
        .wait_for("is in the trash")
        .wait_for("6 notes");
    assert!(!payload().contains("n-mvymm7c0link"));
    app.send("u").wait_for("7 notes");
    assert!(payload().contains("choosing colours for a new screen"));
    app.send("u")
        .wait_for("Pinned                                       1")
        .send("u")
        .wait_for("Nothing to undo");
    app.send("G").send("l").send("l").send("d").wait_for("“调研” is restored").wait_for("8 notes");
}

#[test]
fn the_app_connects_to_dsh_and_shows_when_the_bridge_fails() {
    let sandbox = sample_without_schedule();
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("F5 connect").send("\x1b[15~").wait_for("DSH set up");
    let bridge = common::snapshot(&sandbox.home.join(".dsh"))
        .into_keys()
        .find(|path| path.ends_with("bridge.mjs"))
        .unwrap();
    std::fs::remove_file(sandbox.home.join(".dsh").join(bridge)).unwrap();
    app.wait_for("DSH bridge: see why").send("j").wait_for("dsh install");
}
