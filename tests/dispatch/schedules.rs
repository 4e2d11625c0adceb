//! Schedules through the command line.

use std::fs;

use dsh_notes::note::Document;
use dsh_notes::schedule::{self, Schedule};
use serde_json::json;

use crate::common::snapshot;
use crate::support::HOUR_MS;
use crate::world::{World, write};

fn hourly(world: &World, id: &str, target: &[&str]) {
    world.ok(&[&["schedule", "set", id, "--every", "1h"], target].concat());
    world.age(id, 50 * HOUR_MS);
}

#[test]
fn a_schedule_is_checked_as_the_plugin_checks_it_and_shown_in_local_time() {
    let mut world = World::echoing();
    world.sandbox.set_env("TZ", "CST-8");
    world.stored_session("session-abc", &[]);
    let id = world.todo("a", "x");
    let set = |args: &'static [&'static str]| [&["schedule", "set", &id][..], args].concat();
    for (args, advice) in [
        (&["--every", "4m", "--new"][..], "at least 5 minutes"),
        (&["--every", "36h", "--anchor", "9:00", "--new"], "whole days"),
        (&["--every", "2w", "--anchor", "9:00", "--dow", "1", "--new"], "interval of 1w"),
        (&["--every", "1w", "--anchor", "9:00", "--dow", "7", "--new"], "0 for Sunday"),
        (&["--every", "1d", "--anchor", "24:00", "--new"], "HH:MM"),
        (&["--at", "2020-01-01T09:00", "--new"], "has passed"),
        (&["--at", "2099-01-01T09:00Z", "--new"], "not a local time"),
        (&["--every", "1h", "--session", "session-none"], "session-none"),
        (&["--every", "1h", "--model", "lonely"], "needs its provider"),
        (&["--every", "1h"], "needs a target"),
        (&["--new"], "--at"),
    ] {
        assert!(world.fails(&set(args)).contains(advice), "{args:?}");
    }
    assert!(
        world
            .ok(&set(&["--at", "2099-01-01T09:00", "--session", "abc"]))
            .contains("next 2099-01-01 09:00")
    );
    assert_eq!(world.schedule(&id)["next"], "2099-01-01T01:00:00.000Z");
    let stored = |names: &[&str]| {
        json!(Vec::from_iter(names.iter().map(|name| world.view(&id)["schedule"][name].clone())))
    };
    assert_eq!(
        stored(&["target", "action", "enabled", "at"]),
        json!(["session-abc", "dispatch", true, "2099-01-01T09:00"])
    );
    assert_eq!(world.view(&id)["contractType"], "dispatch-schedule");

    // What the plugin cannot express is off for it.
    for target in [&["--new"], &["--remind"]] {
        world.ok(&set(target));
        assert_eq!(
            (stored(&["enabled"]), &world.schedule(&id)["state"]),
            (json!([false]), &json!("waiting"))
        );
    }
    world.ok(&set(&[
        "--every",
        "1w",
        "--anchor",
        "9:00",
        "--dow",
        "mon",
        "--model",
        "p/m",
        "--preset",
        "workspace-write",
    ]));
    assert_eq!(
        stored(&["enabled", "at", "every", "anchor", "dow", "provider", "model"]),
        json!([true, null, "1w", "09:00", 1, "p", "m"])
    );
    world.ok(&["schedule", "clear", &id]);
    assert_eq!(
        (&world.view(&id)["schedule"], &world.view(&id)["contractType"]),
        (&json!(null), &json!(""))
    );
}

#[test]
fn a_missed_schedule_fires_once_even_if_the_note_is_rolled_back() {
    let world = World::echoing();
    let id = world.todo("nightly", "x");
    hourly(&world, &id, &["--new", "-m", "be brief"]);
    let unfired = world.note(&id);
    assert!(world.fire().contains("Fired “nightly”"));
    assert!(world.returned(&id)["reply"].as_str().unwrap().contains("be brief"));
    assert_eq!((world.fire(), world.records(&id).len()), (String::new(), 1));
    assert_eq!(world.view(&id)["schedule"]["lastRun"]["receiptId"], world.records(&id)[0]["msgId"]);
    assert!(
        world.ok(&["task", "log", &id]).contains(" · 指令：be brief · 定时调度 @nightly · 单号 ")
    );

    world.write(&format!("{id}.md"), unfired);
    assert_eq!((world.fire(), &world.schedule(&id)["state"]), (String::new(), &json!("waiting")));
}

#[test]
fn done_trashed_paused_imported_and_copied_schedules_never_fire() {
    let world = World::echoing();
    let ids = ["done", "trashed", "paused", "imported", "twin"].map(|title| world.todo(title, "x"));
    ids.iter().for_each(|id| hourly(&world, id, &["--new"]));
    world.ok(&["set", &ids[0], "--status", "resolved"]);
    world.ok(&["rm", &ids[1]]);
    world.ok(&["schedule", "pause", &ids[2]]);
    let mut imported = Document::parse(&ids[3], world.note(&ids[3]).into()).unwrap();
    schedule::disarm(&mut imported).unwrap();
    assert!(!Schedule::of(&imported).unwrap().is_on());
    world.write(&format!("{}.md", ids[3]), imported.text().expose());
    world.write("copy.md", world.note(&ids[4]));

    // The same notes in another place are another machine's.
    let elsewhere = world.home.join("elsewhere");
    snapshot(&world.store)
        .iter()
        .for_each(|(path, (bytes, _))| write(&elsewhere.join(path), bytes));
    let there = |args: &[&str]| {
        world.ok(&[&["--dir", elsewhere.to_str().unwrap(), "schedule"], args].concat())
    };
    assert_eq!(there(&["run", "--once"]), "");
    assert!(there(&["list"]).contains("fires elsewhere"));
    assert!(there(&["resume", &ids[4]]).contains("next "));

    let fired = world.fire();
    assert!(fired.lines().count() == 1 && fired.contains("twin"), "{fired}");
    world.returned(&ids[4]);
    world.age(&ids[4], 0);
    assert!(world.ok(&["schedule", "resume", &ids[2]]).contains("next "));
    assert_eq!(world.fire(), "");
}

#[test]
fn a_reminder_sends_nothing_and_stays_until_it_is_dismissed() {
    let world = World::echoing();
    let id = world.todo("喝水", "x");
    world.ok(&["schedule", "set", &id, "--at", "in 3s", "--remind"]);
    let mut said = String::new();
    assert!(crate::common::eventually(|| {
        said += &world.fire();
        !said.is_empty()
    }));
    assert!(
        said.ends_with("Reminder: 喝水")
            && world.fire().is_empty()
            && world.records(&id).is_empty(),
        "{said}"
    );
    assert!(world.ok(&["tasks"]).contains("reminder is due"));
    world.ok(&["schedule", "dismiss", &id]);
    assert_eq!(world.ok(&["tasks"]), "");
}

#[test]
fn a_deleted_origin_asks_first_and_an_archived_one_gets_a_badge() {
    let world = World::echoing();
    world.stored_session("session-origin", &[]);
    let id = world.todo_from("session-origin", "a", "x");
    hourly(&world, &id, &["--session", "session-origin"]);
    let archive = world.dsh.root().join("storages/workspace.json");
    write(&archive, json!({"global": {"archivedSessionIds": ["session-origin"]}}).to_string());
    assert!(world.ok(&["schedule", "list"]).contains("origin archived"));
    // It is also the target, which cannot be reached: it stays due, and says why once.
    assert_eq!(world.fire(), "");
    let (row, written) = (world.schedule(&id), world.note(&id));
    assert!(row["state"] == "due" && row["error"].as_str().unwrap().contains("archived"), "{row}");
    assert_eq!((world.fire(), world.note(&id)), (String::new(), written));

    fs::remove_file(archive).unwrap();
    fs::remove_dir_all(world.session_dir("session-origin")).unwrap();
    assert_eq!((world.fire(), &world.schedule(&id)["state"]), (String::new(), &json!("asking")));
    world.ok(&["schedule", "run-anyway", &id]);
    world.returned(&id);
    assert_eq!((world.records(&id).len(), &world.schedule(&id)["state"]), (1, &json!("waiting")));
}

#[test]
fn while_the_plugin_is_on_it_owns_the_schedules() {
    let mut world = World::echoing();
    world.sandbox.store = world.home.join(".dsh/notes");
    world.sandbox.set_env("DSH_NOTES_DIR", world.store.clone());
    let id = world.todo("a", "x");
    hourly(&world, &id, &["--new"]);
    world.add_plugin("web", "notes");
    let run = world.command(&["schedule", "run", "--once"]).output().unwrap();
    assert!(
        run.stdout.is_empty()
            && String::from_utf8_lossy(&run.stderr).contains("owns the schedules"),
        "{run:?}"
    );
    world.ok(&["dsh", "install", "--yes"]);
    assert!(world.fire().contains("Fired"));
    world.returned(&id);
}

#[test]
fn changing_one_thing_keeps_the_preset_and_the_pause() {
    let world = World::echoing();
    let id = world.todo("a", "x");
    hourly(&world, &id, &["--new", "--model", "p/m", "--preset", "workspace-write"]);
    world.ok(&["schedule", "pause", &id]);
    world.ok(&["schedule", "set", &id, "--model", "p/other"]);
    let stored = world.view(&id)["schedule"].take();
    assert_eq!([&stored["model"], &stored["preset"]], ["other", "workspace-write"]);
    assert_eq!(world.schedule(&id)["state"], "paused");
}
