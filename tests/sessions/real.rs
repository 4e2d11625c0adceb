//! Logs that a real DSH wrote, and its word on which agents are running.

use std::fs;

use dsh_notes::secret::Masked;
use serde_json::json;

use crate::common::keys;
use crate::host::{Dsh, Version};
use crate::logs::KEY;
use crate::model::Act;
use crate::world::World;

on_both_versions! { a_conversation_is_followed_live_quoted_and_read_again_after_a_tear }

fn a_conversation_is_followed_live_quoted_and_read_again_after_a_tear(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    world.ok(&["capture", "!an injected rule"]);
    let web = dsh.web();
    let bridge = dsh.bridge();
    let mut app = world.tui(&[], 50, 30);
    app.wait_for("an injected rule");
    let id = web.session(&world.project);
    let ask = |text: &'static str| {
        bridge.prompt(&id, text, &Masked::literal(text), &world.store).unwrap()
    };
    let state = || {
        let listed = &world.json(&["sessions"])["sessions"][0];
        (listed["sessionId"] == id).then(|| (listed["live"] == true, listed["running"] == true))
    };
    let wait_until =
        |wanted| dsh.wait_for("the state", || state().filter(|state| *state == wanted));
    wait_until((true, false));

    dsh.model.will(Act::Call("note_manage", json!({"action": "status", "body": "查超时"})));
    dsh.model.will(Act::Say(format!("连接池太小 {KEY}")));
    ask("为什么超时？");
    dsh.wait_for("the answer", || dsh.model.turns().pop());
    app.wait_for("Current (agent): 查超时").wait_for("○ ").send("Q").wait_for("连接池太小 ******");
    dsh.model.will(Act::Say("调到 20".into()));
    ask("怎么办？");
    app.wait_for("调到 20")
        .send(keys::ENTER)
        .wait_for("This session")
        .send(keys::ENTER)
        .wait_for("Quoted");
    assert!(world.note(&world.quotes()[0]).contains("> 怎么办？"));

    dsh.model.will(Act::Hang);
    ask("还有呢？");
    wait_until((true, true));
    app.wait_for("还有呢？").wait_for("● ");
    drop(web);
    wait_until((false, false));
    app.wait_gone("● ").quit();

    let said = [
        "user: 为什么超时？",
        "call: note_manage action: status body: 查超时",
        "agent: 连接池太小 ******",
        "user: 怎么办？",
        "agent: 调到 20",
        "user: 还有呢？",
    ];
    assert_eq!(world.said(&[]), said);
    assert!(world.said(&["--output"])[2].starts_with("output: action: status"));

    // Cut the log inside the frame that holds the last question.
    let dir = world.dsh.session_dir(&id).unwrap().unwrap();
    let path = dsh_notes::dsh::log::Log::open(&dir).unwrap().path;
    let (bytes, mut start) = (fs::read(&path).unwrap(), 0);
    let torn = loop {
        let end = start + zstd::zstd_safe::find_frame_compressed_size(&bytes[start..]).unwrap();
        let text = String::from_utf8(zstd::decode_all(&bytes[start..end]).unwrap()).unwrap();
        if text.lines().any(|line| line.contains("\"user/message\"") && line.contains("还有呢"))
        {
            break start.midpoint(end);
        }
        start = end;
    };
    fs::write(&path, &bytes[..torn]).unwrap();
    assert_eq!(world.said(&[]), said[..5]);
    let mut app = world.tui(&[], 50, 30);
    app.wait_for("○ ").send("Q").wait_for("调到 20").wait_for("live");
    assert!(!app.text().contains("还有呢"));
    fs::write(&path, &bytes).unwrap();
    app.wait_for("还有呢？");
}
