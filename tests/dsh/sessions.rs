//! `dsh-notes sessions`, on logs shaped like those of both DSH versions.

use std::fs;

use serde_json::{Value, json};

use crate::common::stdout;
use crate::world::{World, write};

const OLD: &str = "session.jsonl.zstd";
const NEW: &str = "session.v4.jsonl.zstd";
const START: i64 = 1_780_000_000_000;

fn header(id: &str, version: u32) -> Value {
    json!({"type": "session", "version": version, "id": id, "createdAt": START, "cwd": "/code/灯笼 app"})
}

fn event(kind: &str, seq: i64, data: &Value) -> Value {
    json!({"type": kind, "seq": seq, "time": START + seq * 1000, "data": data})
}

fn title(seq: i64, title: &str) -> Value {
    event("session/title", seq, &json!({"title": title, "source": {"kind": "user"}}))
}

fn step(seq: i64) -> Value {
    event("step/end", seq, &json!({}))
}

fn frames(lines: &[Value]) -> Vec<u8> {
    lines
        .iter()
        .flat_map(|line| zstd::bulk::compress(format!("{line}\n").as_bytes(), 1).unwrap())
        .collect()
}

impl World {
    fn log(&self, id: &str, file: &str, bytes: impl AsRef<[u8]>) {
        write(&self.dsh.root().join("sessions/--code--").join(id).join(file), bytes);
    }

    fn storage(&self, file: &str, value: &Value) {
        write(&self.dsh.root().join("storages").join(file), value.to_string());
    }

    pub fn session_names(&self) -> Vec<String> {
        let listed = self.json(&["sessions"]);
        let rows = listed["sessions"].as_array().unwrap();
        rows.iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
    }
}

#[test]
fn a_home_without_sessions_lists_none() {
    let world = World::new();
    assert_eq!(world.json(&["sessions"]), json!({"count": 0, "sessions": []}));
    let output = world.command(&["sessions"]).output().unwrap();
    assert!(output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("No DSH sessions"));
}

#[test]
fn a_session_shows_its_last_title_its_directory_and_its_last_activity() {
    let world = World::new();
    let id = "session-3fa1c9d2-5b7e";
    let decoy = event("user/message", 3, &json!({"type": "session/title", "title": "decoy"}));
    let packed = json!({"type": "text-chunks", "data": {}});
    world.log(
        id,
        NEW,
        frames(&[header(id, 4), title(1, "first"), title(2, "修复超时"), decoy, packed]),
    );
    let row = json!({
        "sessionId": id, "short": "3fa1c9d2", "name": "修复超时", "workspace": "灯笼 app",
        "cwd": "/code/灯笼 app", "updatedAt": "2026-05-28T20:26:43.000Z",
        "live": false, "running": false,
    });
    assert_eq!(world.json(&["sessions"]), json!({"count": 1, "sessions": [row]}));
    let listed = stdout(world.command(&["sessions"]).env("TZ", "CST-8").output().unwrap());
    assert_eq!(listed, "3fa1c9d2  2026-05-29 04:26  idle  修复超时  /code/灯笼 app");
}

#[test]
fn every_format_is_listed_most_recently_active_first() {
    let world = World::new();
    world.log("a", OLD, frames(&[header("a", 0), title(1, "old"), step(9)]));
    world.log("b", NEW, frames(&[header("b", 4), title(5, "new")]));
    world.log(
        "c",
        "session.jsonl",
        format!("{}\n{}\n{{\"type\":\"ste", header("c", 0), title(7, "plain")),
    );
    world.log("untitled", NEW, frames(&[header("untitled", 4)]));
    assert_eq!(world.session_names(), ["old", "plain", "new", "untitled"]);
}

#[test]
fn an_upgraded_session_is_read_from_its_newest_log() {
    let world = World::new();
    world.log("a", OLD, frames(&[header("a", 0), title(1, "before")]));
    world.log("a", NEW, frames(&[header("a", 4), title(1, "between")]));
    world.log("a", "session.v10.jsonl.zstd", frames(&[header("a", 10), title(1, "after")]));
    assert_eq!(world.session_names(), ["after"]);
}

#[test]
fn a_log_torn_at_any_byte_of_its_last_frame_keeps_the_earlier_title() {
    let world = World::new();
    let whole = frames(&[header("a", 0), title(1, "kept")]);
    let last = frames(&[step(2)]);
    for cut in 0..last.len() {
        world.log(&cut.to_string(), OLD, [&whole, &last[..cut]].concat());
    }
    assert_eq!(world.session_names(), vec!["kept"; last.len()]);
}

#[test]
fn bad_logs_do_not_hide_a_good_one() {
    let world = World::new();
    world.log("empty", OLD, "");
    world.log("garbage", NEW, "not zstd");
    world.log("headless", NEW, frames(&[step(1)]));
    world.log("locked", "session.lock", "");
    fs::create_dir_all(world.dsh.root().join("sessions/--code--/folder").join(OLD)).unwrap();
    write(&world.dsh.root().join("sessions/stray"), "");
    write(&world.dsh.root().join("storages/workspace.json"), "{");
    world.log("good", NEW, frames(&[header("good", 4), title(1, "fine")]));
    assert_eq!(world.session_names(), ["fine"]);
}

#[test]
fn sub_agents_and_archived_sessions_are_left_out_but_forks_are_not() {
    let world = World::new();
    let mut fork = header("fork", 4);
    fork["parentSession"] = json!("archived");
    let mut child = header("child", 4);
    child["origin"] = json!("subagent");
    for header in [fork, child, header("archived", 4)] {
        world.log(header["id"].as_str().unwrap(), NEW, frames(std::slice::from_ref(&header)));
    }
    world.storage("workspace.json", &json!({"global": {"archivedSessionIds": ["archived"]}}));
    assert_eq!(world.session_names(), ["fork"]);
}

#[test]
fn a_cached_title_stands_only_for_the_events_and_the_log_that_it_covers() {
    // The cache disagrees with the log on purpose, to show which of the two was believed.
    let cases = [(3, START, "cached"), (1, START, "renamed"), (3, START - 1, "renamed")];
    for (seq, created_at, name) in cases {
        let world = World::new();
        for (id, version, file) in [("old", 0, OLD), ("new", 4, NEW)] {
            world.log(
                id,
                file,
                frames(&[header(id, version), step(1), title(2, "renamed"), step(3), step(4)]),
            );
        }
        let rows = json!({"title": {"ver": 1, "seq": seq, "val": "cached"}});
        let old = json!({"identity": {"createdAt": created_at}, "rows": rows});
        let new = json!({"identity": {"createdAt": created_at, "formatVersion": 4}, "rows": rows});
        world.storage("session_projcache.json", &json!({"tables": {"sessions": {"old": old}}}));
        world.storage("session_projcache/sessions/new.json", &json!({"record": new}));
        assert_eq!(world.session_names(), [name; 2]);
    }
}

#[test]
fn a_title_cannot_leak_a_token_or_drive_the_terminal() {
    let world = World::new();
    let hostile = "use sk-abcdef0123456789abcdef0123456789\n\x1b[2Jnow";
    world.log("a", NEW, frames(&[header("a", 4), title(1, hostile)]));
    let shown = world.ok(&["sessions"]);
    assert!(!shown.contains("sk-abcdef") && !shown.contains('\x1b'), "{shown:?}");
    assert_eq!(shown.lines().count(), 1);
}
