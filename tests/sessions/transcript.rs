//! Reading a conversation from its log, and which session is followed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use dsh_notes::dsh::log::Log as Stored;
use serde_json::{Value, json};

use crate::common::{eventually, snapshot, stderr, stdout};
use crate::logs::{KEY, content};
use crate::world::{World, write};

#[test]
fn only_what_was_said_is_shown() {
    let world = World::new();
    let mut log = world.session("aaaaaaaa", "one");
    log.user("为什么超时？");
    log.event(
        "user/message",
        json!({"source": {"kind": "runtime-context"}, "content": content("notes")}),
    );
    log.event("system/message", json!({"message": {"content": content("system prompt")}}));
    log.tool("bash", &json!({"command": "cat a\ncat b"}), "pool=2");
    let mut summary =
        log.line("assistant/message", json!({"message": {"content": content("summary")}}));
    summary["surfaceOp"] = json!({"op": "replace"});
    log.raw(&summary.to_string()).raw("{\"type\":\"user/message\", not JSON");
    let thought = json!([{"type": "reasoning", "text": "hmm"}, {"type": "text", "text": "池太小"}]);
    log.event("assistant/message", json!({"message": {"content": thought}}));
    let halved =
        log.line("assistant/message", json!({"message": {"content": content("cut HALF")}}));
    log.raw(&halved.to_string().replace("HALF", r"\ud83d"));

    let mut said = vec![
        "user: 为什么超时？",
        "call: bash command: cat a cat b",
        "agent: 池太小",
        "agent: cut \u{fffd}",
    ];
    assert_eq!(world.said(&[]), said);
    said.insert(2, "output: pool=2");
    assert_eq!(world.said(&["aaaa", "--output"]), said);
}

#[test]
fn no_secret_gets_out_however_a_tool_wrapped_it() {
    let world = World::new();
    let mut log = world.session("aaaaaaaa", "db password: PLANTED");
    let span = "```secret\nPLANTED\n```";
    let revealed = json!({"note": {"body": span, "more": format!("x\n{KEY}")}}).to_string();
    log.user(&format!("use {KEY}\npassword: PLANTED\n{span}\nafter"));
    log.tool("write", &json!({"content": span}), &revealed);
    log.tool(
        "login",
        &json!({"auth": {"token": "PLANTED"}, "all": format!("a\n{KEY}")}),
        &revealed[..revealed.len() - 2],
    );
    log.tool("read", &json!({}), "1: ```secret\n2: PLANTED\n3: ```");
    log.agent("postgres://me:PLANTED@db is set up \x1b[2J");
    let id = stdout(world.pipe(&["capture", "--quote", "--session", "aaaaaaaa"], "is set up"));
    for args in
        [&["transcript", "--output"][..], &["sessions"], &["follow"], &["send", &id, "--print"]]
    {
        for args in [args.to_vec(), [args, &["--json"]].concat()] {
            let printed = world.ok(&args);
            assert!(!printed.is_empty() && !printed.contains("PLANTED"), "{args:?}: {printed}");
        }
    }
    let note = world.note(&id);
    assert!(
        note.contains("> after") && note.contains("@db") && !note.contains("PLANTED"),
        "{note}"
    );
}

#[test]
fn a_tear_at_any_byte_costs_only_the_torn_message() {
    let world = World::new();
    let mut log = world.session("aaaaaaaa", "one");
    log.user("kept");
    let (before, torn, after) =
        (fs::read(&log.path).unwrap(), log.answer_frame("torn"), log.answer_frame("later"));
    let texts = |bytes: &[&[u8]]| {
        fs::write(&log.path, bytes.concat()).unwrap();
        let mut all = String::new();
        let stored = Stored::open(log.path.parent().unwrap()).unwrap();
        let next = stored.read_from(0, |line| all += &String::from_utf8_lossy(line)).unwrap();
        (all.contains("kept"), all.contains("later"), next as usize)
    };
    for cut in 0..torn.len() {
        assert_eq!(texts(&[&before, &torn[..cut]]), (true, false, before.len()), "{cut}");
        let end = before.len() + cut + after.len();
        assert_eq!(texts(&[&before, &torn[..cut], &after]), (true, true, end), "{cut}");
    }
}

#[test]
fn reading_from_the_end_agrees_with_reading_from_the_start() {
    for seed in 0..6 {
        let (world, mut random) = (World::new(), fastrand::Rng::with_seed(seed));
        let mut log = world.session("aaaaaaaa", "first");
        let (mut title, mut times) = ("first".to_owned(), Vec::new());
        for nth in 0..60 {
            let size = [10, 3000, 40_000][random.usize(..3)];
            let text: String = (0..size).map(|_| random.alphanumeric()).collect();
            let event = log.line("step/end", json!({"text": text}));
            times.push(event["time"].as_i64().unwrap());
            log.raw(&event.to_string());
            if random.usize(..40) == 0 {
                title = format!("title {nth}");
                log.event("session/title", json!({"title": title}));
            }
        }
        if seed % 2 == 1 {
            let plain = zstd::decode_all(fs::File::open(&log.path).unwrap()).unwrap();
            fs::remove_file(&log.path).unwrap();
            fs::write(log.path.with_extension(""), plain).unwrap();
        }
        let stored = Stored::open(log.path.parent().unwrap()).unwrap();
        assert_eq!(stored.title(None), Some(title), "seed {seed}");
        for (at, &since) in times.iter().enumerate().step_by(13) {
            let (offset, mut found) = (stored.offset_of(since), Vec::new());
            let keep = |line: &[u8]| found.extend(serde_json::from_slice::<Value>(line));
            stored.read_from(offset, keep).unwrap();
            let steps = found
                .iter()
                .filter(|it| it["type"] == "step/end")
                .filter_map(|it| it["time"].as_i64());
            assert_eq!(
                Vec::from_iter(steps.filter(|&time| time >= since)),
                times[at..],
                "seed {seed}"
            );
            assert!(at < 40 || offset > 0, "seed {seed}");
        }
    }
}

#[test]
fn watching_prints_each_message_once_and_ends_with_its_reader() {
    let world = World::new();
    let mut log = world.session("aaaaaaaa", "one");
    log.user("first");
    let mut child =
        world.command(&["transcript", "--watch", "--json"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next =
        || serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()["text"].clone();
    assert_eq!(next(), "first");
    let [second, third] = ["second", "third"].map(|text| log.answer_frame(text));
    log.append(&[&second, &third[..20]].concat());
    assert_eq!(next(), "second");
    log.append(&third[20..]).agent("fourth");
    assert_eq!([next(), next()], ["third", "fourth"]);
    drop(lines);
    assert!(eventually(
        || log.agent("unheard").path.exists() && child.try_wait().unwrap().is_some()
    ));
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_latest_session_here_is_followed_until_one_is_picked() {
    let world = World::new();
    let followed = || {
        let followed = &world.json(&["follow"])["followed"];
        (
            followed["session"]["name"].as_str().unwrap_or_default().to_owned(),
            followed["picked"] == true,
        )
    };
    assert!(world.fails(&["transcript"]).contains("No DSH session has worked in this project"));
    let mut old = world.session("aaaaaaaa", "old");
    world.session_in(&world.project.join("sub"), "aaaabbbb", "new");
    let far = world.session_in(&world.home.join("项目 one-more"), "cccccccc", "far");
    assert_eq!(followed(), ("new".into(), false));
    old.user("back again");
    assert_eq!(followed(), ("old".into(), false));
    assert!(world.fails(&["follow", "aaaa"]).contains("matches 2 sessions"));
    world.ok(&["follow", "far"]);
    assert_eq!(followed(), ("far".into(), true));
    world.ok(&["follow", "--latest"]);
    assert_eq!(followed(), ("old".into(), false));
    world.ok(&["follow", "cccc"]);
    let archived = json!({"global": {"archivedSessionIds": [far.id]}});
    write(&world.dsh.root().join("storages/workspace.json"), archived.to_string());
    assert_eq!(followed(), ("old".into(), false));
    assert_eq!(world.json(&["transcript", &far.id])["count"], 0);
    assert!(!world.store.exists());
}

#[test]
fn the_list_is_never_stale_and_its_cache_holds_no_secret() {
    let world = World::new();
    let name = || world.json(&["sessions"])["sessions"][0]["name"].clone();
    let cache = world.home.join(".cache");
    let mut log = world.session("aaaaaaaa", "pwd: PLANTED");
    assert_eq!(name(), "pwd: ******");
    let cached = snapshot(&cache).into_values().flat_map(|(bytes, _)| bytes).collect();
    let cached = String::from_utf8(cached).unwrap();
    assert!(cached.contains(&log.id) && !cached.contains("PLANTED"), "{cached}");
    log.user("more");
    assert_eq!(name(), "pwd: ******");
    log.event("session/title", json!({"title": "renamed"})).user("more");
    assert_eq!(name(), "renamed");
    // The same id for a new and longer log, whose title comes before what had been read.
    log = world.session("aaaaaaaa", "begun again");
    (0..9).for_each(|_| _ = log.user("more"));
    assert_eq!(name(), "begun again");
    snapshot(&cache).keys().for_each(|file| write(&cache.join(file), "[{"));
    assert_eq!(name(), "begun again");
    log.delete();
    assert_eq!(name(), Value::Null);
}

#[test]
fn an_agent_reads_its_own_conversation_and_no_other() {
    let world = World::new();
    let mut own = world.session("aaaaaaaa", "own");
    own.user("mine");
    world.session("bbbbbbbb", "other").user("private words of another session");
    assert!(stdout(world.as_agent(&own.id, &["transcript"])).contains("mine"));
    assert!(stderr(world.as_agent(&own.id, &["transcript", "other"])).contains("only its own"));
    let id = stdout(
        world.as_agent(&own.id, &["capture", "--quote", "--session", "other", "private words"]),
    );
    assert!(!world.note(&id).contains("another session"));
    stderr(world.as_agent(&own.id, &["follow", "other"]));
    assert_eq!(world.json(&["follow"])["followed"]["picked"], false);
}
