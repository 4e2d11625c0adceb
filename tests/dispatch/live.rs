//! Dispatches to a real DSH, with a mock model.

use std::path::Path;

use serde_json::{Value, json};

use crate::host::{Dsh, Version};
use crate::model::{ANSWER, Act, REFUSAL};
use crate::support::HOUR_MS;
use crate::world::{World, write};

on_both_versions! {
    a_live_session_completes_fails_and_is_cancelled,
    a_dormant_session_is_woken_or_left_until_its_next_activity,
    a_new_session_completes_fails_and_is_cancelled,
    headless_completes_fails_and_is_cancelled,
    dsh_alone_fires_a_schedule_into_a_dedicated_session_with_its_own_model,
}

fn state(world: &World, dsh: &Dsh, task: &str, wanted: &str) -> Value {
    dsh.wait_for(wanted, || {
        let task = world.task(task);
        assert!(task["state"] == wanted || task["doneAt"].is_null(), "{task}\n{}", dsh.log());
        (task["state"] == wanted).then_some(task)
    })
}

fn asked(dsh: &Dsh, text: &str) -> crate::model::Request {
    dsh.wait_for(text, || {
        dsh.model.turns().into_iter().find(|request| request.text().contains(text))
    })
}

/// Sends one todo three times. `send` gives the dispatch's id.
fn three_endings(world: &World, dsh: &Dsh, mut send: impl FnMut(&[&str]) -> String) {
    let id = world.todo("修连接池", "fix {{it}}\n\n```secret\nspan-value\n```");
    let body = world.view(&id)["body"].take();
    let task = send(&["dispatch", &id, "-m", "first"]);
    assert_eq!(state(world, dsh, &task, "fast")["reply"], ANSWER);
    let request = asked(dsh, "fix {{it}}");
    assert!(request.text().contains("[Instruction from the sender]\nfirst"));
    assert!(request.context().contains(&format!("- [[{id}]] 修连接池")), "{}", request.context());

    dsh.model.will(Act::Fail);
    let task = send(&["dispatch", &id, "-m", "second"]);
    assert!(state(world, dsh, &task, "failed")["detail"].as_str().unwrap().contains(REFUSAL));

    dsh.model.will(Act::Hang);
    let task = send(&["dispatch", &id, "-m", "third"]);
    asked(dsh, "sender]\nthird");
    let session = state(world, dsh, &task, "running")["sessionId"].take();
    let payload = || world.ok(&["payload", "--session", session.as_str().unwrap()]);
    assert_eq!(payload().matches(&id).count(), 1);
    world.ok(&["task", "cancel", &task]);
    state(world, dsh, &task, "aborted");
    assert_eq!(payload(), "");

    let receipts: Vec<Value> =
        world.records(&id).iter().map(|record| record["receipt"].clone()).collect();
    assert_eq!(receipts, ["idle-fast", "failed", "aborted"]);
    let log = world.ok(&["task", "log", &id]);
    let signs: String = log.chars().filter(|c| "📥📤".contains(*c)).collect();
    assert!(signs == "📥📤📥📤📥📤" && log.contains("s 秒回）"), "{log}");
    let note = world.view(&id);
    assert_eq!((&note["body"], &note["status"]), (&body, &json!("active")));
    assert!(!dsh.model.everything().contains("span-value"));
}

fn a_live_session_completes_fails_and_is_cancelled(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let (web, bridge) = (dsh.web(), dsh.bridge());
    let session = web.session(&world.project);
    three_endings(world, dsh, |args| world.ok(&[args, &["--session", &session]].concat()));

    // The end of the turn before ours is not our receipt, and not ours to cause.
    dsh.model.will(Act::Hang);
    web.turn(&session);
    let id = world.todo("queued", "behind the user's turn");
    dsh.model.will(Act::Say("ours".into()));
    let task = world.ok(&["dispatch", &id, "--session", &session]);
    assert_eq!(world.task(&task)["state"], "sent");
    assert!(world.fails(&["task", "cancel", &task]).contains("not running"));
    bridge.cancel(&session).unwrap();
    dsh.wait_for("the turn to stop", || (!bridge.loaded().unwrap()[0].running).then_some(()));
    web.turn(&session);
    assert_eq!(state(world, dsh, &task, "fast")["reply"], "ours");

    // A minute is too long to wait for here, so the bridge's word for one is given by hand.
    for (ms, ending) in [(Some(60_000), "finished"), (None, "aborted")] {
        dsh.model.will(Act::Hang);
        let other = web.session(&world.project);
        let task = world.ok(&["dispatch", &id, "--session", &other]);
        state(world, dsh, &task, "running");
        let Some(ms) = ms else {
            drop(web);
            state(world, dsh, &task, ending);
            world.fire();
            return assert_eq!(world.records(&id)[2]["receipt"], ending);
        };
        world.bridge(
            "event",
            json!({"kind": "ended", "id": task, "session": other, "reason": "completed", "ms": ms}),
        );
        state(world, dsh, &task, ending);
    }
}

fn a_dormant_session_is_woken_or_left_until_its_next_activity(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let web = dsh.web();
    let mut sessions = [(); 4].map(|()| web.session(&world.project)).to_vec();
    sessions.iter().for_each(|session| drop(web.turn(session)));
    let bridge = dsh.bridge();
    dsh.wait_for("rest", || {
        bridge.loaded().unwrap().iter().all(|live| !live.running).then_some(())
    });
    dsh.wait_for("the logs", || (world.dsh.sessions().unwrap().len() == 4).then_some(()));
    drop(web);

    let (id, left) = (world.todo("held", "when you next wake"), sessions.pop().unwrap());
    let held = world.ok(&["dispatch", &id, "--session", &left, "--later"]);
    let web = dsh.web();
    assert!(dsh.bridge().loaded().unwrap().is_empty());
    three_endings(world, dsh, |args| {
        world.ok(&[args, &["--session", &sessions.pop().unwrap()]].concat())
    });
    assert!(
        world.task(&held)["state"] == "held"
            && !dsh.model.everything().contains("when you next wake")
    );
    web.turn(&left);
    state(world, dsh, &held, "fast");
    asked(dsh, "when you next wake");
    assert_eq!(world.ok(&["task", "log", &id]).matches("📤").count(), 1);
}

fn a_new_session_completes_fails_and_is_cancelled(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let (web, bridge) = (dsh.web(), dsh.bridge());
    three_endings(world, dsh, |args| world.ok(&[args, &["--new"]].concat()));
    let made = bridge.loaded().unwrap();
    assert!(
        made.len() == 3 && made.iter().all(|live| Path::new(&live.cwd) == world.project),
        "{made:?}"
    );

    let origin = web.session(&world.project);
    dsh.model.will(Act::Say("the pool is too small".into()));
    web.turn(&origin);
    let id = world.todo_from(&origin, "follow up", "enlarge it");
    let preview = dsh.wait_for("the digest", || {
        Some(world.ok(&["dispatch", &id, "--new", "--preview"]))
            .filter(|text| text.contains("Agent: the pool is too small"))
    });
    assert_eq!(world.ok(&["dispatch", &id, "--new", "--wait"]), ANSWER);
    assert!(asked(dsh, "enlarge it").text().contains(&preview));
}

fn headless_completes_fails_and_is_cancelled(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    world.set_dsh_command(&shell_words::quote(dsh.program().to_str().unwrap()));
    // The key is where each version's web page saves it.
    let saved = match dsh.version {
        Version::Old => "DEEPSEEK_API_KEY: sk-made-up\n",
        Version::New => "version: 1\nrefs:\n  DEEPSEEK_API_KEY: sk-made-up\n",
    };
    let credentials = world.dsh.root().join(".credentials.yaml");
    write(&credentials, saved);
    std::fs::set_permissions(&credentials, std::os::unix::fs::PermissionsExt::from_mode(0o600))
        .unwrap();
    let env = || dsh.env.iter().filter(|(name, _)| *name != "DEEPSEEK_API_KEY").cloned();
    let send = |args: &[&str]| {
        crate::common::stdout(world.command(args).arg("--new").envs(env()).output().unwrap())
    };
    three_endings(world, dsh, send);

    let id = world.todo("terminated", "and so unfinished");
    dsh.model.will(Act::Interim("let me look", "note_search", json!({})));
    dsh.model.will(Act::Hang);
    let task = send(&["dispatch", &id, "--model", "deepseek-official/deepseek-v4-pro"]);
    assert_eq!(asked(dsh, "and so unfinished").0["model"], "deepseek-v4-pro");
    dsh.wait_for("its words so far", || {
        (world.task(&task)["reply"] == "let me look").then_some(())
    });
    let pid =
        std::fs::read_to_string(world.store.join(format!(".dsh-notes/dispatches/{task}.pid")))
            .unwrap();
    let pid = rustix::process::Pid::from_raw(pid.parse().unwrap()).unwrap();
    rustix::process::kill_process_group(pid, rustix::process::Signal::TERM).unwrap();
    state(world, dsh, &task, "aborted");
}

fn dsh_alone_fires_a_schedule_into_a_dedicated_session_with_its_own_model(
    world: &World,
    dsh: &Dsh,
) {
    world.ok(&["dsh", "install"]);
    let id = world.todo("nightly", "check the dependencies");
    let model = "deepseek-official/deepseek-v4-pro";
    world.ok(&[
        "schedule",
        "set",
        &id,
        "--every",
        "1h",
        "--model",
        model,
        "--preset",
        "danger-full-access",
    ]);
    world.age(&id, 9 * HOUR_MS);
    let web = dsh.web();
    let request = asked(dsh, "check the dependencies");
    assert_eq!(request.0["model"], "deepseek-v4-pro");
    assert!(request.text().contains("danger-full-access"), "{}", request.context());
    let first = state(world, dsh, &id, "fast");
    assert_eq!(first["sessionName"], format!("定时 · nightly · {}", &id[id.len() - 6..]));
    assert_eq!(world.view(&id)["schedule"]["target"], first["sessionId"]);
    assert_ne!(web.turn(&web.session(&world.project)).0["model"], "deepseek-v4-pro");

    world.age(&id, 2 * HOUR_MS);
    world.fire();
    let second = state(world, dsh, &id, "fast");
    assert!(second["id"] != first["id"] && second["sessionId"] == first["sessionId"], "{second}");
}
