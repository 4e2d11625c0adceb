use super::*;

const WORD: &str = "zanzibarish";

/// The files anywhere in the user's home that hold `text`.
fn holding(sandbox: &Sandbox, text: &str) -> Vec<std::path::PathBuf> {
    let all = common::snapshot(&sandbox.home).into_iter();
    let holds = |bytes: &[u8]| bytes.windows(text.len()).any(|part| part == text.as_bytes());
    all.filter(|(_, (bytes, _))| holds(bytes)).map(|(path, _)| path).collect()
}

#[test]
fn nothing_of_a_purged_note_is_left_and_the_rest_of_a_batch_can_still_be_undone() {
    let sandbox = Sandbox::new();
    let other = sandbox.ok(&["add", "other", "--tag", "t"]);
    let body = format!("{WORD} one\n```secret\n{WORD} hidden\n```");
    let id = sandbox.ok(&["add", &body, "--title", &format!("Of {WORD}"), "--tag", "t"]);
    sandbox.ok(&["edit", &id, "--append", "two"]);
    sandbox.ok(&["inject", &id, "reference", "--also", &other]);
    sandbox.ok(&["show", &id, "--reveal"]);
    let asks = sandbox.command(&["edit", &id, "--append", "x"]).env("DSH_SESSION_ID", "s").output();
    assert!(common::stderr(asks.unwrap()).contains("plan approve"));
    common::stdout(sandbox.command(&["show", &id]).env("DSH_SESSION_ID", "s").output().unwrap());
    sandbox.ok(&["tag", "rename", "t", "u"]);
    let mut app = sandbox.tui(&[&id], 80, 24);
    app.wait_for("two").send(format!("typed {WORD}"));
    let has_draft =
        || holding(&sandbox, "typed").iter().any(|it| it.to_string_lossy().contains("drafts"));
    assert!(common::eventually(has_draft));
    common::stdout(sandbox.program("kill").args(["-9", &app.pid().to_string()]).output().unwrap());
    app.exit_code();
    sandbox.write(&format!("{id}.md.bak"), sandbox.note(&id));
    sandbox.write(&format!(".dsh-notes/backups/1/{id}.md"), sandbox.note(&id));
    sandbox.write(".dsh-notes/dispatches/d-1.json", format!(r#"{{"note":"{id}","at":1}}"#));
    sandbox.write(".dsh-notes/dispatches/d-1.reply", format!("Done with {WORD}."));
    sandbox.ok(&["rm", &id]);
    sandbox.ok(&["index", "update"]);
    let traces = format!("{:?}", holding(&sandbox, WORD));
    for place in [".history", "plans", "audit", "drafts", "catalog", "/text/", ".bak", "backups"] {
        assert!(traces.contains(place), "the test leaves no trace in {place}: {traces}");
    }

    sandbox.ok(&["purge", &id, "--yes"]);

    assert_eq!(holding(&sandbox, WORD), [""; 0].map(std::path::PathBuf::from));
    assert_eq!(holding(&sandbox, &id), [std::path::Path::new(".dsh/notes/.dsh-notes/audit.jsonl")]);
    assert_eq!(sandbox.json(&["audit"])["count"], 1);
    let plans = sandbox.json(&["plan", "list", "--all"]);
    assert!(plans["plans"][0]["summary"].as_str().unwrap().contains("#t"), "{plans}");
    sandbox.ok(&["plan", "undo", plans["plans"][0]["id"].as_str().unwrap()]);
    assert_eq!(field(&sandbox, &other, "tags")[0], "t");
}

#[test]
fn what_killed_writes_left_of_a_note_goes_with_it() {
    let sandbox = Sandbox::new();
    let id = sandbox.ok(&["add", WORD]);
    let torn = |name: &str, text: &str| format!("{{\"name\": \"{name}\", \"base\": \"{text}");
    sandbox.write(".dsh-notes-aaaaaa.tmp", sandbox.note(&id));
    for folder in ["drafts/1", "plans"] {
        sandbox.write(&format!(".dsh-notes/{folder}/.dsh-notes-bbbbbb.tmp"), torn(&id, WORD));
    }
    sandbox.write(".dsh-notes/drafts/1/.dsh-notes-cccccc.tmp", torn("n-other", "another's"));
    sandbox.ok(&["rm", &id]);
    sandbox.ok(&["purge", &id, "--yes"]);
    assert_eq!([WORD, "another's"].map(|text| holding(&sandbox, text).len()), [0, 1]);
}

#[test]
fn only_the_user_purges_only_the_trash_and_only_after_a_yes() {
    let mut sandbox = Sandbox::new();
    note(&sandbox, "live", 1, "kind: note", "");
    note(&sandbox, "gone", 1, "deleted: true", "last words\n");
    assert_eq!(sandbox.ok(&["trash"]), "gone\tgone\tlast words");
    let before = files(&sandbox);
    assert!(sandbox.fails(&["purge", "gone", "live", "--yes"]).contains("not in the trash"));
    assert!(sandbox.fails(&["purge", "--all"]).contains("cannot be undone"));
    sandbox.set_env("DSH_SESSION_ID", "session-12345678");
    sandbox.fails(&["purge", "--all", "--yes"]);
    assert_eq!(files(&sandbox), before);
    sandbox.env.remove("DSH_SESSION_ID");
    sandbox.write("notes-backup-20260101-000000/gone.md", "copy");
    let said = sandbox.json(&["purge", "--all", "--yes"])["message"].to_string();
    assert!(said.contains("1 note") && said.contains("notes-backup-20260101-000000"), "{said}");
    assert_eq!(Vec::from_iter(files(&sandbox).into_keys()), ["live.md"]);
}

#[test]
fn a_note_named_like_a_parent_folder_takes_nothing_else_with_it() {
    let sandbox = Sandbox::new();
    let id = sandbox.ok(&["add", "stays"]);
    sandbox.ok(&["edit", &id, "--append", "more"]);
    for name in ["..md", "...md"] {
        sandbox.write(name, "---\ndeleted: true\n---\n");
    }
    assert_eq!(sandbox.json(&["purge", "--all", "--yes"])["count"], 2);
    assert!(sandbox.note(&id).contains("more") && sandbox.store.join(".history").join(id).exists());
}

#[test]
fn a_note_trashed_by_hand_leaves_no_line_for_agents() {
    let sandbox = Sandbox::new();
    let [id, other] = ["one", "two"].map(|text| sandbox.ok(&["add", text]));
    sandbox.ok(&["inject", &other, "reference"]);
    sandbox.ok(&["inject", &id, "reference", "--when", WORD]);
    sandbox
        .write(&format!("{id}.md"), sandbox.note(&id).replace("deleted: false", "deleted: true"));
    sandbox.ok(&["purge", &id, "--yes"]);
    assert!(holding(&sandbox, WORD).is_empty());
}

#[test]
fn the_trash_view_previews_restores_several_and_empties() {
    let sandbox = Sandbox::new();
    note(&sandbox, "live", 1, "kind: note", "");
    for (days, id) in [(1, "one"), (2, "two"), (3, "three"), (4, "four")] {
        note(&sandbox, id, days, "deleted: true", &format!("text of {id}\n"));
    }
    let mut app = app(&sandbox, 50, 30, "live");
    press(&mut app, "X").wait_for("text of one").wait_gone("live");
    press(&mut app, "  d").wait_for("Restored 2 notes").wait_for("text of");
    assert_eq!(
        ["one", "two", "three"].map(|id| field(&sandbox, id, "deleted")),
        [false, false, true]
    );
    press(&mut app, "gj!")
        .wait_for("Delete “three” for good")
        .send(keys::ENTER)
        .wait_gone("for good");
    assert!(sandbox.store.join("three.md").exists(), "Enter alone says no");
    press(&mut app, "!").wait_for("for good").send(keys::UP).send(keys::ENTER);
    app.wait_for("Deleted 1 note for good").send(keys::ctrl('e')).wait_for("“four”");
    app.send(keys::UP).send(keys::ENTER).wait_for("The trash is empty");
    app.send(keys::ESC).wait_for("· live");
    press(&mut app, "u").wait_for("Trash");
    app.quit();
    assert!(
        holding(&sandbox, "text of three").is_empty()
            && holding(&sandbox, "text of four").is_empty()
    );
}
