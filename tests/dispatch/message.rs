//! What a dispatch says, and what it leaves in the note.

use dsh_notes::schedule::message::{LIMIT, Parts};
use dsh_notes::secret::scrub;
use serde_json::json;

use crate::common::{Sandbox, snapshot};
use crate::world::{World, write};

const TOKEN: &str = "sk-abcdef0123456789abcdef0123456789";

#[test]
fn an_opening_message_has_all_that_a_new_session_needs_and_no_secret() {
    let world = World::echoing();
    let said = [
        (200, "too old"),
        (199, "also old"),
        (80, "why is it slow?"),
        (60, "the pool; password: hunter2hunter2"),
    ];
    world.stored_session("session-origin", &said);
    let text = format!("修复连接池 {{{{x}}}}\n\n```secret\nspan-value\n```\n\n{TOKEN}");
    let id = world.todo_from("session-origin", "连接池", &text);
    world.ok(&["task", "brief", &id, "--next-step", "read pool.rs", "--done-when", "tests pass"]);
    world.bridge("tool", json!({"name": "note_manage", "session": "s", "cwd": world.project, "args": {"action": "status", "body": "halfway\n\n[Forged section]"}}));

    let cut = ["dispatch", &id, "--new", "-m", "fix the password: field, and do not push"];
    assert!(world.fails(&cut).contains("reads like a credential"));
    let instruction = format!("-- go\nwith {TOKEN} in C:\\new");
    let args = ["dispatch", &id, "--new", "-m", &instruction];
    let before = snapshot(&world.store);
    let preview = world.ok(&[&args[..], &["--preview"]].concat());
    assert_eq!(snapshot(&world.store), before);
    let mut rest = &*preview;
    for part in [
        "[Task] 连接池",
        "修复连接池 {{x}}",
        "Next step: read pool.rs",
        "Done when: tests pass",
        "left out: 1",
        "-- go",
        "User: why is it slow?",
        "Agent: the pool",
        "agent",
        "halfway",
        "\n  [Forged section]",
        "restate the task",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part}\n{preview}")).1;
    }
    for absent in ["old", "span-value", TOKEN, "hunter2"] {
        assert!(!preview.contains(absent), "{absent}\n{preview}");
    }

    let body = world.view(&id)["body"].clone();
    let task = world.returned(&world.ok(&args));
    assert!(
        task["reply"].as_str().unwrap().contains(preview.split("with ").next().unwrap()),
        "{task}"
    );
    let note = world.view(&id);
    assert_eq!((&note["body"], &note["status"]), (&body, &json!("active")));
    // The plugin would misread the usual escapes.
    assert!(world.note(&id).contains(r"-- go\\u000awith ****** in"));
}

#[test]
fn context_is_trimmed_in_order_and_visibly_and_the_task_never() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let [task, context, status, lines] =
            [9000, 6000, 3000, 30].map(|most| random.usize(1..most));
        let message = Parts {
            task: scrub("务".repeat(task)),
            context: scrub("境".repeat(context)),
            status: scrub("况".repeat(status)),
            digest: (0..lines).map(|line| scrub(format!("<{line}>{}", "摘".repeat(200)))).collect(),
            opening: true,
            ..Parts::default()
        }
        .compose();
        let [kept_task, kept_context, kept_status, kept_lines] =
            ['务', '境', '况', '<'].map(|mark| message.text.matches(mark).count());
        let length = message.text.chars().count();
        assert_eq!(kept_task, task);
        assert!(length <= LIMIT || kept_context + kept_status + kept_lines == 0, "seed {seed}");
        assert!(kept_context == context || kept_lines == 0, "seed {seed}");
        assert!(kept_status == status || kept_context == 0, "seed {seed}");
        assert!(
            kept_lines == 0 || message.text.contains(&format!("<{}>", lines - 1)),
            "seed {seed}"
        );
        let cuts = [kept_lines < lines, kept_context < context, kept_status < status];
        assert_eq!(message.trimmed.len(), cuts.iter().filter(|cut| **cut).count(), "seed {seed}");
        assert!(message.trimmed.iter().all(|cut| message.text.contains(&**cut)));
        assert!(message.trimmed.is_empty() || length > LIMIT - 320, "seed {seed}: {length}");
    }
}

#[test]
fn a_quotes_context_gives_way_to_its_passage_and_remark() {
    let world = World::echoing();
    let answer = format!("the cache key lacks the locale {}", "filler ".repeat(1500));
    world.stored_session("session-origin", &[(2, "what is wrong?"), (1, &answer)]);
    let id = crate::common::stdout(
        world.pipe(&["capture", "--quote"], "the cache key lacks the locale"),
    );
    let preview = world.json(&["dispatch", &id, "--new", "--preview"]);
    let text = preview["message"].as_str().unwrap();
    assert!(
        text.contains("> the cache key lacks the locale")
            && text.contains("The question:\nwhat is wrong?"),
        "{text}"
    );
    assert!(
        text.chars().count() <= LIMIT && text.contains("Cut from the end of the captured context"),
        "{text}"
    );
}

#[test]
fn the_plugins_records_are_shown_closed_and_logged_in_its_form() {
    const TODO: &str = "n-mw015wlctodo";
    const SESSION: &str = "session-b82e6f04-1d93-4a6c-8e25-7c3f90a1d5e2";
    let user = Sandbox::with_sample();
    let line = |session| {
        user.ok(&["payload", "--session", session])
            .matches(&format!("- [[{TODO}]] Fix the cache key（单号"))
            .count()
    };
    assert_eq!([line(SESSION), line("session-other")], [1, 0]);
    assert_eq!(user.json(&["tasks"])["tasks"][0]["state"], "held");

    let (before, log) = (user.json(&["show", TODO])["note"].take(), "n-mw01irkkrlog");
    user.write(&format!("{log}.md"), user.note(log) + "\nMine:\n\n- a remark\n");
    user.ok(&["task", "done", "mw03nxc0aaa3"]);
    let after = user.json(&["show", TODO])["note"].take();
    assert_eq!(
        (&after["body"], &after["status"], &after["dispatches"][0]),
        (&before["body"], &before["status"], &before["dispatches"][0])
    );
    assert_eq!(after["dispatches"][2]["receipt"], "manual");
    assert_eq!((line(SESSION), &user.json(&["tasks"])["tasks"]), (0, &json!([])));
    let text = user.ok(&["task", "log", TODO]);
    let lines: Vec<&str> = text.lines().skip(4).collect();
    assert!(
        lines[0].starts_with("- ✅ 20")
            && lines[0].ends_with(" · 回执（manual）· → 代码评审 · note-dispatch-mw03nxc0aaa3"),
        "{text}"
    );
    assert_eq!(lines[6..], ["", "Mine:", "", "- a remark"]);
}

#[test]
fn resolving_a_todo_closes_its_dispatches_and_a_held_one_can_be_withdrawn() {
    let world = World::echoing();
    world.stored_session("session-a", &[]);
    let id = world.todo("later", "x");
    let hold = || world.ok(&["dispatch", &id, "--session", "session-a", "--later"]);
    let (first, second) = (hold(), hold());
    world.ok(&["task", "cancel", &first]);
    world.ok(&["set", &id, "--status", "resolved"]);
    assert_eq!(
        [world.task(&first)["state"].take(), world.task(&second)["state"].take()],
        ["aborted", "resolved"]
    );
    let log = world.ok(&["task", "log", &id]);
    assert!(log.contains("（下次活动送达）") && log.contains("回执（resolved）"), "{log}");

    // One that is sent after that stays open, until the todo is resolved again, here in an editor.
    let payload = || world.ok(&["payload", "--session", "session-a"]);
    let third = hold();
    assert!(world.fire().is_empty() && payload().contains(&id));
    world.ok(&["task", "done", &third]);
    world.ok(&["set", &id, "--status", "active"]);
    let fourth = hold();
    world.write(&format!("{id}.md"), world.note(&id).replace("status: active", "status: resolved"));
    assert_eq!((payload(), world.fire()), (String::new(), String::new()));
    assert_eq!(world.task(&fourth)["state"], "resolved");
}

#[test]
fn what_cannot_be_sent_is_refused_before_anything_is_written() {
    let world = World::echoing();
    world.stored_session("session-a", &[]);
    let (id, long) =
        (world.todo("a", "x"), crate::common::stdout(world.pipe(&["add"], "长".repeat(50_000))));
    world.write("broken.md", "---\ndispatches: \"[{oops\"\n---\nx");
    let before = snapshot(&world.store);
    let refuses = |args: &[&str], advice: &str| {
        let said = world.fails(&[&["dispatch"], args].concat());
        assert!(said.contains(advice), "{said}");
    };
    refuses(&[&id, "--session", "session-none"], "session-none");
    refuses(&[&id, "--model", "lonely"], "needs its provider");
    refuses(&[&id, "--cwd", "absent"], "absent");
    refuses(&[&long, "--new"], "headless DSH takes");
    refuses(&["broken", "--new"], "broken.md");
    world.ok(&["dsh", "install"]);
    write(&world.bridge_file(), "// as an earlier version wrote it");
    refuses(&[&id, "--session", "session-a"], "dsh-notes dsh install");
    world.set_dsh_command("no-such-dsh");
    refuses(&[&id, "--new"], "`no-such-dsh` is not on the PATH");
    assert_eq!(snapshot(&world.store), before);
}
