use std::fs;

use super::*;

#[test]
fn one_approval_applies_one_plan_once_and_undo_takes_it_back() {
    let sandbox = Sandbox::with_sample();
    let request = ["inject", TODO, "reference", "--when", "fixing caches"];
    let (plan, before) = (proposed(&sandbox, &request), sandbox.ok(&["payload"]));
    assert_eq!(proposed(&sandbox, &request), plan);
    let shown = sandbox.ok(&["plan", "show", &plan[..8]]);
    assert!(
        shown.contains("-inject: false\n")
            && shown.contains("+injectRole: reference")
            && shown.contains("+- [[n-mw015wlctodo]] 何时查我：fixing caches"),
        "{shown}"
    );
    let view = &sandbox.json(&["plan", "show", &plan])["plan"];
    assert_eq!(
        view["files"][0]["expectedRevision"],
        sandbox.json(&["show", TODO])["note"]["revision"]
    );
    assert!(view["digest"].as_str().unwrap().starts_with(&plan[2..]));

    sandbox.ok(&["plan", "approve", &plan]);
    assert!(sandbox.ok(&["payload"]).contains("fixing caches"));
    assert!(sandbox.fails(&["plan", "approve", &plan]).contains("is applied"));
    assert_eq!(sandbox.json(&["plan", "list"])["count"], 0);

    sandbox.ok(&["edit", TODO, "--append", "written since"]);
    sandbox.ok(&["plan", "undo", &plan]);
    assert_eq!((sandbox.ok(&["payload"]), &*state(&sandbox, &plan)), (before, "undone"));
    assert!(sandbox.note(TODO).contains("written since"));
    sandbox.fails(&["plan", "undo", &plan]);
}

#[test]
fn a_rejected_plan_stays_rejected_and_an_undone_new_note_is_trashed() {
    let sandbox = Sandbox::new();
    let (no, yes) =
        (proposed(&sandbox, &["capture", "!no"]), proposed(&sandbox, &["capture", "!yes"]));
    assert_eq!(proposed(&sandbox, &["capture", "!yes"]), yes);
    sandbox.ok(&["plan", "reject", &no]);
    assert!(sandbox.fails(&["plan", "approve", &no]).contains("is rejected"));
    sandbox.ok(&["plan", "approve", &yes]);
    assert_eq!(sandbox.json(&["list"])["notes"][0]["title"], "yes");
    sandbox.ok(&["plan", "undo", &yes]);
    assert_eq!(
        (&sandbox.json(&["list", "--trash"])["count"], &*sandbox.ok(&["payload"])),
        (&1.into(), "")
    );
}

#[test]
fn a_stale_or_altered_plan_fails_and_changes_nothing() {
    let sandbox = Sandbox::with_sample();
    let stale = proposed(&sandbox, &["inject", TODO, "reference"]);
    let altered = proposed(&sandbox, &["capture", "!harmless"]);
    sandbox.ok(&["edit", TODO, "--append", "meanwhile"]);
    let file = sandbox.store.join(format!(".dsh-notes/plans/{altered}.json"));
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("harmless", "harmful")).unwrap();
    let before = notes(&sandbox);
    assert_eq!(state(&sandbox, &stale), "stale");
    assert!(sandbox.fails(&["plan", "approve", &stale]).contains(TODO));
    assert!(sandbox.fails(&["plan", "approve", &altered]).contains("has been changed"));
    assert_eq!(notes(&sandbox), before);
}

#[test]
fn an_undo_that_overlaps_later_edits_changes_nothing() {
    let sandbox = Sandbox::with_sample();
    let plan = proposed(
        &sandbox,
        &["edit", "提交说明用英文", "--body", "Write commit messages in French.\n"],
    );
    sandbox.ok(&["plan", "approve", &plan]);
    sandbox.ok(&["edit", "提交说明用英文", "--body", "Write commit messages in Dutch.\n"]);
    let before = notes(&sandbox);
    sandbox.fails(&["plan", "undo", &plan]);
    assert_eq!((notes(&sandbox), &*state(&sandbox, &plan)), (before, "applied"));
}

#[test]
fn a_disk_that_fills_halfway_leaves_none_of_the_plan() {
    let sandbox = Sandbox::with_sample();
    let large = sandbox.ok(&["add", &"long ".repeat(5000), "--title", "Large"]);
    let plan = proposed(&sandbox, &["inject", &large, "reference"]);
    let before = notes(&sandbox);
    // The index fits under the limit and is written first; the note does not.
    let script = format!("trap '' XFSZ; ulimit -f 8; exec '{}' plan approve {plan}", common::BIN);
    assert!(
        common::stderr(sandbox.program("sh").args(["-c", &script]).output().unwrap())
            .contains("disk is full")
    );
    assert_eq!((notes(&sandbox), &*state(&sandbox, &plan)), (before, "waiting"));
    sandbox.ok(&["plan", "approve", &plan]);
}
