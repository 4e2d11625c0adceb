use serde_json::json;

use super::*;

fn drag(app: &mut Pty, from: (u16, u16), to: (u16, u16), says: &str) {
    app.send(mouse(0, from, 'M')).send(mouse(32, to, 'M')).wait_for(says).send(mouse(0, to, 'm'));
}

#[track_caller]
fn wait_for_paths(sandbox: &Sandbox, app: &mut Pty, expected: &[&str]) {
    app.wait_until(&format!("{expected:?}"), |app| {
        paths(sandbox) == expected && !app.text().contains("Working")
    });
}

#[test]
fn folders_are_made_moved_hidden_and_deleted_by_key_and_each_step_is_undone() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["folder", "create", "Alpha"]);
    sandbox.ok(&["add", "inside", "--folder", "Alpha"]);
    let mut app = app(&sandbox, 50, 30, "inside");
    press(&mut app, "N").send("Beta").send(keys::ENTER).wait_for("Made the folder");
    press(&mut app, "N").wait_for("In Beta").send("运维").send(keys::ENTER).wait_for("“Beta/运维”");
    for (key, expected) in [
        ("<", ["Alpha", "Beta", "运维"]),
        ("K", ["Alpha", "运维", "Beta"]),
        (">", ["Alpha", "Alpha/运维", "Beta"]),
    ] {
        wait_for_paths(&sandbox, press(&mut app, key), &expected);
    }
    press(&mut app, "r").send(keys::ctrl('u')).send("Ops").send(keys::ENTER).wait_for("Renamed");
    press(&mut app, "H").wait_for("Hid the folder").wait_gone("▾ Ops");
    press(&mut app, "gd").wait_for("removes 2 folders").wait_for("moves 1 note").send(keys::ENTER);
    app.wait_for("Deleted “Alpha”").wait_gone("inside");
    press(&mut app, "u").wait_for("· inside");
    wait_for_paths(&sandbox, &mut app, &["Alpha", "Alpha/Ops", "Beta"]);
    press(&mut app, "u").wait_for("▾ Ops");
    wait_for_paths(&sandbox, press(&mut app, "u"), &["Alpha", "Alpha/运维", "Beta"]);
}

#[test]
fn rows_are_dragged_and_have_a_menu() {
    let sandbox = Sandbox::new();
    for path in ["Alpha", "Beta", "Gamma"] {
        sandbox.ok(&["folder", "create", path]);
    }
    note(&sandbox, "loose", 1, "kind: note", "");
    let mut app = app(&sandbox, 100, 30, "· loose");
    let [loose, beta, gamma] = ["· loose", "Beta", "Gamma"].map(|text| find(&mut app, text));
    drag(&mut app, loose, gamma, "into “Gamma”");
    app.wait_for("Moved 1 note to “Gamma”");
    drag(&mut app, gamma, (1, beta.1), "above “Beta”");
    wait_for_paths(&sandbox, &mut app, &["Alpha", "Gamma", "Beta"]);
    let [alpha, gamma] =
        ["Alpha", "Gamma"].map(|text| find(app.wait_for("Changed the place"), text));
    drag(&mut app, gamma, alpha, "into “Alpha”");
    app.wait_for("“Alpha/Gamma”");
    drag(&mut app, alpha, (gamma.0 + 4, gamma.1), "into “Gamma”");
    app.wait_for("inside itself");

    let loose = find(&mut app, "· loose");
    app.send(mouse(2, loose, 'M')).wait_for("Duplicate").send("dupl").send(keys::ENTER);
    app.wait_for("· loose (copy)").wait_for("Duplicated");
    press(&mut app, "o")
        .wait_for("Hide or unhide")
        .send("hide")
        .send(keys::ENTER)
        .wait_gone("· loose (copy)");
    assert_eq!(field(&sandbox, "loose (copy)", "folder"), field(&sandbox, "loose", "folder"));
    press(&mut app, "go").wait_for("Rename the folder");
}

#[test]
fn ticked_notes_are_moved_tagged_marked_coloured_injected_and_trashed_together() {
    let sandbox = Sandbox::new();
    for (days, id, tags) in
        [(1, "one", "shared, own"), (2, "two", "shared"), (3, "three", "shared"), (4, "left", "")]
    {
        note(&sandbox, id, days, &format!("tags: {tags}"), "");
    }
    let mut app = app(&sandbox, 50, 30, "· left");
    press(&mut app, " jV").wait_for("3 ticked");
    press(&mut app, "t")
        .wait_for("#own (some)")
        .send(keys::BACKSPACE)
        .send("new")
        .send(keys::ENTER);
    app.wait_for("Changed 3 notes");
    press(&mut app, "m").send("Work").send(keys::ENTER).wait_for("Moved 3 notes");
    press(&mut app, "s").send("resolved").send(keys::ENTER).wait_for("to resolved");
    press(&mut app, "C").send("amber").send(keys::ENTER).wait_for("to amber");
    press(&mut app, "i").send(keys::ENTER).send("all").send(keys::ENTER);
    let filters =
        ["list", "--folder", "Work", "--status", "resolved", "--injected", "--tag", "color-amber"];
    assert!(common::eventually(|| sandbox.json(&filters)["count"] == 3));
    assert_eq!(field(&sandbox, "one", "tags"), json!(["own", "new", "color-amber"]));
    assert_eq!(field(&sandbox, "two", "tags"), json!(["new", "color-amber"]));
    press(&mut app, "d").wait_for("Moved 3 notes to the trash").wait_gone("ticked");
    assert_eq!(sandbox.ok(&["list"]), "left\tleft");
    press(&mut app, "u").wait_for("· three");
}

#[test]
fn tags_nest_complete_and_are_renamed_and_merged_from_their_rows() {
    let sandbox = Sandbox::new();
    note(&sandbox, "one", 1, "tags: color-sky", "");
    note(&sandbox, "two", 2, "tags: ops/redis, ops/pg; topic: 旧主题", "");
    let mut app = app(&sandbox, 50, 30, "#旧主题");
    assert!(!app.text().contains("color-sky"));
    let row = find(&mut app, "#ops").1;
    assert!(app.rows()[usize::from(row)].trim_end().ends_with(" 1"), "a note counts once");
    press(&mut app, "t")
        .send("red")
        .wait_for("#ops/redis")
        .send(keys::TAB)
        .wait_for("#ops/redis ×");
    app.send("x").send("，").wait_for("#x ×").send(keys::ENTER).wait_for("▸ #x");
    assert_eq!(field(&sandbox, "one", "tags"), json!(["color-sky", "ops/redis", "x"]));
    press(&mut app, "Gkkl").wait_for("▸ /pg").wait_for("▸ /redis");
    press(&mut app, "r").send("2").send(keys::ENTER).wait_for("Renamed #ops to #ops2 in 2 notes");
    press(&mut app, "GM")
        .wait_for("Merge #旧主题 into")
        .send("x")
        .send(keys::ENTER)
        .wait_for("Merged");
    assert_eq!(field(&sandbox, "two", "tags"), json!(["ops2/redis", "ops2/pg", "x"]));
    press(&mut app, "d").wait_for("Take #x, and").send(keys::ENTER).wait_for("Took #x off 2 notes");
    press(&mut app, "u").wait_for("▸ #x");
}

#[test]
fn a_change_that_has_to_wait_shows_that_it_is_working() {
    let sandbox = Sandbox::new();
    let id = sandbox.ok(&["add", "patient"]);
    let mut app = app(&sandbox, 50, 30, "patient");
    let lock = std::fs::File::open(sandbox.store.join(".dsh-notes/lock")).unwrap();
    lock.lock().unwrap();
    press(&mut app, "H").wait_for("Working");
    drop(lock);
    app.wait_for("Hid 1 note").wait_gone("Working");
    assert_eq!(field(&sandbox, &id, "hidden"), true);
}

#[test]
fn all_hits_of_a_search_are_ticked_also_those_out_of_sight() {
    let sandbox = Sandbox::new();
    (0..230)
        .for_each(|number| note(&sandbox, &format!("n-{number}"), 1, "kind: note", "haystack\n"));
    note(&sandbox, "apart", 0, "kind: note", "");
    let mut app = app(&sandbox, 100, 30, "231 notes");
    press(&mut app, "/").send("haystack").wait_for(" 230 ");
    command(&mut app, "Tick all").wait_for("230 ticked");
    command(&mut app, "Trash or restore").wait_for("Moved 230 notes");
    assert_eq!(sandbox.ok(&["list"]), "apart\tapart");
}
