use serde_json::{Value, json};

use super::*;

fn entries(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&files(sandbox)["folders.json"]).unwrap()
}

#[test]
fn folders_are_renamed_reordered_and_moved_and_unknown_fields_stay() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "folders.json",
        r#"[{"id":"f-a","name":"A","order":5,"icon":"x"},{"name":"no id"}]"#,
    );
    sandbox.ok(&["folder", "create", "B/运维"]);
    sandbox.ok(&["folder", "rename", "运维", "Ops"]);
    sandbox.ok(&["folder", "move", "B", "--before", "A"]);
    assert_eq!(paths(&sandbox), ["B", "B/Ops", "A"]);
    sandbox.ok(&["folder", "move", "A", "--into", "B/Ops"]);
    sandbox.ok(&["folder", "move", "Ops", "--top"]);
    assert_eq!(paths(&sandbox), ["B", "Ops", "Ops/A"]);
    let entries = entries(&sandbox);
    assert_eq!((&entries[0]["icon"], &entries[0]["order"]), (&json!("x"), &json!(2)));
    assert_eq!(entries[1], json!({"name": "no id"}));
}

#[test]
fn cycles_depth_twins_and_guesses_are_refused_with_a_reason() {
    let sandbox = Sandbox::new();
    for path in ["A/B/C", "X/B", "Y"] {
        sandbox.ok(&["folder", "create", path]);
    }
    let before = files(&sandbox);
    for (args, reason) in [
        (&["move", "A", "--into", "C"][..], "inside itself"),
        (&["move", "A", "--into", "A"], "inside itself"),
        (&["move", "A", "--after", "C"], "inside itself"),
        (&["move", "A", "--into", "Y"], "3 deep"),
        (&["create", "A/B/C/D"], "3 deep"),
        (&["move", "X/B", "--into", "A"], "“A/B” already"),
        (&["rename", "X", "Y"], "“Y” already"),
        (&["rename", "X", " "], "needs a name"),
        (&["delete", "B"], "Several folders"),
        (&["hide", "Z"], "no folder"),
    ] {
        let said = sandbox.fails(&[&["folder"], args].concat());
        assert!(said.contains(reason), "{args:?}: {said}");
    }
    assert_eq!(files(&sandbox), before);
}

#[test]
fn deleting_says_what_goes_and_undo_brings_back_structure_notes_and_mounts() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["folder", "create", "Work/Ops"]);
    let kept = sandbox.ok(&["add", "kept", "--folder", "Work"]);
    let mounted = sandbox.ok(&["add", "runbook", "--folder", "Ops"]);
    let gone = sandbox.ok(&["add", "gone before", "--folder", "Ops"]);
    sandbox.ok(&["inject", &mounted, "reference", "--when", "when it burns"]);
    sandbox.ok(&["rm", &gone]);
    let kept_text = sandbox.note(&kept);
    let (folders, payload) = (entries(&sandbox), sandbox.ok(&["payload"]));
    assert!(sandbox.fails(&["folder", "delete", "Work"]).contains("2 folders and moves 2 notes"));

    let plan = planned(&sandbox, &["folder", "delete", "Work", "--yes"]);
    assert_eq!((paths(&sandbox).len(), sandbox.ok(&["payload"])), (0, String::new()));
    assert_eq!(field(&sandbox, &kept, "deleted"), true);

    sandbox.ok(&["folder", "create", "Later"]);
    sandbox.ok(&["plan", "undo", &plan]);
    assert_eq!(entries(&sandbox).as_array().unwrap()[1..], folders.as_array().unwrap()[..]);
    assert_eq!(entries(&sandbox)[0]["name"], "Later");
    assert_eq!(sandbox.ok(&["payload"]), payload);
    assert_eq!(sandbox.note(&kept), kept_text, "its date too");
    assert_eq!([&kept, &gone].map(|id| field(&sandbox, id, "deleted")), [false, true]);
}

#[test]
fn hiding_and_renaming_keep_what_the_plugin_reads() {
    let sandbox = Sandbox::new();
    sandbox.write("folders.json", r#"[{"id":"a","name":"A"},{"id":"l","name":"工作日志"}]"#);
    sandbox.ok(&["folder", "hide", "A"]);
    assert_eq!(entries(&sandbox)[0]["hidden"], true);
    sandbox.ok(&["folder", "unhide", "A"]);
    sandbox.ok(&["folder", "unhide", "l"]);
    sandbox.ok(&["folder", "rename", "A", "执行记录"]);
    let expected = json!([
        {"id": "a", "name": "执行记录", "sys": false},
        {"id": "l", "name": "工作日志", "sys": false},
    ]);
    assert_eq!(entries(&sandbox), expected);
}

#[test]
fn an_undo_that_would_make_a_cycle_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["folder", "create", "A/B"]);
    let plan = planned(&sandbox, &["folder", "move", "B", "--top"]);
    sandbox.ok(&["folder", "move", "A", "--into", "B"]);
    assert!(sandbox.fails(&["plan", "undo", &plan]).contains("inside itself"));
    assert_eq!(paths(&sandbox), ["B", "B/A"]);
}

#[test]
fn random_changes_keep_a_sound_tree_and_are_undone_exactly() {
    let (sandbox, mut rng) = (Sandbox::new(), fastrand::Rng::with_seed(7));
    for path in ["a/b/c", "d/e", "f", "g/h"] {
        sandbox.ok(&["folder", "create", path]);
    }
    let mut steps = Vec::new();
    for _ in 0..40 {
        let [one, other] = [(); 2].map(|()| rng.char('a'..='h').to_string());
        let args = match rng.usize(..12) {
            0 => vec!["delete", &one],
            1 => vec!["hide", &one],
            2 => vec!["create", &one],
            how => vec!["move", &one, ["--into", "--before", "--after"][how % 3], &other],
        };
        let before = (entries(&sandbox), paths(&sandbox).len());
        let output =
            sandbox.command(&[&["folder", "--json", "--yes"], &args[..]].concat()).output();
        let answer: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        let now = paths(&sandbox);
        assert!(now.iter().all(|path| path.split('/').count() <= 3), "{args:?}: {now:?}");
        assert!(args[0] != "move" || now.len() == before.1, "{args:?}: {now:?}");
        match answer["plan"].as_str() {
            Some(plan) => steps.push((plan.to_owned(), before.0)),
            None => assert_eq!(entries(&sandbox), before.0, "{args:?}"),
        }
    }
    assert!(steps.len() > 10);
    for (plan, before) in steps.iter().rev() {
        sandbox.ok(&["plan", "undo", plan]);
        assert_eq!(entries(&sandbox), *before);
    }
}

#[test]
fn a_name_means_the_same_folder_to_every_command() {
    let user = Sandbox::new();
    note(&user, "n-a", 0, "", "");
    for path in ["Work/Ops", "Home/Ops"] {
        user.ok(&["folder", "create", path]);
    }
    let refused = common::stderr(user.run(&["mv", "n-a", "--to", "Ops"]));
    assert!(refused.contains("Work/Ops") && refused.contains("Home/Ops"), "{refused}");
    let top = user.ok(&["folder", "create", "Ops"]);
    user.ok(&["mv", "n-a", "--to", "Ops"]);
    assert_eq!(field(&user, "n-a", "folder"), top.trim());
    assert_eq!(user.json(&["list", "--folder", "Ops"])["count"], 1);
}
