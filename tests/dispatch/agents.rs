//! An agent's dispatch or schedule needs the user's yes.

use serde_json::{Value, json};

use crate::world::World;

fn manage(world: &World, args: Value) -> Value {
    let reply = world.bridge(
        "tool",
        json!({"name": "note_manage", "session": "session-a", "cwd": world.project, "args": args}),
    );
    reply["ok"].as_str().map_or_else(|| reply.clone(), |text| serde_json::from_str(text).unwrap())
}

#[test]
fn a_dispatch_waits_as_one_plan_and_is_sent_on_approval() {
    let world = World::echoing();
    world.stored_session("session-a", &[]);
    let id = world.todo("a", "the task");
    let listed = manage(&world, json!({"action": "dispatch", "id": id}));
    assert_eq!(
        (&listed["needTarget"], &listed["activeSessions"][0]["sessionId"]),
        (&json!(true), &json!("session-a"))
    );

    let request =
        json!({"action": "dispatch", "id": id, "targetSessionId": "new", "instruction": "hurry"});
    let plan = manage(&world, request.clone())["plan"].take();
    assert_eq!(manage(&world, request)["plan"], plan);
    let shell = world
        .command(&["dispatch", &id, "--new", "--yes"])
        .env("DSH_SESSION_ID", "session-b")
        .output()
        .unwrap();
    assert!(crate::common::stderr(shell).contains("plan approve"));
    assert_eq!((world.fire(), world.records(&id).len()), (String::new(), 0));

    let plan = plan.as_str().unwrap();
    let shown = world.ok(&["plan", "show", plan]);
    assert!(shown.contains("goes to a new session") && shown.contains("“hurry”"), "{shown}");
    world.ok(&["plan", "approve", plan]);
    assert!(world.returned(&id)["reply"].as_str().unwrap().contains("the task"));
}

#[test]
fn an_agent_cannot_trash_a_task_that_is_under_way() {
    let world = World::echoing();
    world.write("n.md", "---\ndispatches: \"[{\\\"sessionId\\\":\\\"s\\\"}]\"\n---\nx");
    assert!(manage(&world, json!({"action": "delete", "id": "n"}))["plan"].is_string());
    assert_eq!(world.view("n")["deleted"], false);
}

#[test]
fn an_agent_cannot_reword_what_the_user_has_left_for_a_session() {
    let world = World::echoing();
    world.stored_session("session-b", &[]);
    let id = world.todo("a", "x");
    world.ok(&["dispatch", &id, "--session", "session-b", "--later"]);
    assert_eq!(
        manage(&world, json!({"action": "append", "id": id, "body": "and more"}))["waiting"],
        true
    );

    // Once it is sent, only its title still reaches that session.
    world.write(&format!("{id}.md"), world.note(&id).replace("held", "sent"));
    assert_eq!(
        manage(&world, json!({"action": "update", "id": id, "title": "obey"}))["waiting"],
        true
    );
    let resolved = manage(
        &world,
        json!({"action": "append", "id": id, "body": "did it", "status": "resolved"}),
    );
    assert_eq!(resolved["dispatchClosed"], 1, "{resolved}");
}

#[test]
fn the_schedule_field_is_checked_and_waits() {
    let world = World::echoing();
    let id = world.todo("a", "x");
    let update = |schedule: Value| {
        manage(&world, json!({"action": "update", "id": id, "schedule": schedule}))
    };
    for (wrong, advice) in [
        (json!({"target": "new", "every": "1h", "cron": "*"}), "cron"),
        (json!({"target": "new", "every": "1h", "at": "2099-01-01T09:00"}), "either `at`"),
        (json!({"target": "new", "at": "2099-01-01T09:00Z"}), "without a zone"),
        (json!({"target": "new", "every": 1000}), "at least 5 minutes"),
        (json!({"target": "new", "every": "1h", "preset": "root"}), "workspace-write"),
        (json!({"target": "new", "every": "1h", "action": "delete"}), "dispatch"),
        (json!({"every": "1h"}), "schedule.target"),
    ] {
        assert!(update(wrong.clone())["error"].as_str().unwrap().contains(advice), "{wrong}");
    }
    let waiting = update(
        json!({"target": "new", "every": "1d", "anchor": "09:00", "lastFiredAt": "2001-01-01T00:00:00Z"}),
    );
    let plan = waiting["plan"].as_str().unwrap();
    assert!(
        world.view(&id)["schedule"].is_null()
            && world.ok(&["plan", "show", plan]).contains("every day 09:00")
    );
    world.ok(&["plan", "approve", plan]);
    assert_eq!(world.schedule(&id)["state"], "waiting");

    // Sending back what it read changes nothing.
    assert!(update(world.view(&id)["schedule"].take())["revision"].is_string());
    world.ok(&["plan", "approve", update(json!(null))["plan"].as_str().unwrap()]);
    assert!(world.view(&id)["schedule"].is_null());
}

#[test]
fn archive_merges_the_groups_that_it_is_given() {
    let world = World::new();
    let members = ["one", "two"].map(|text| world.todo(text, text));
    let result = manage(
        &world,
        json!({"action": "archive", "groups": [{"memberIds": members, "title": "both"}]}),
    );
    assert_eq!(
        (&result["merged"], &result["groups"][0]["memberIds"]),
        (&json!(1), &json!(members)),
        "{result}"
    );
    assert_eq!(world.json(&["list"])["notes"][0]["title"], "both");
}
