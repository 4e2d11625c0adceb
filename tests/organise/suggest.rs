use serde_json::{Value, json};

use super::*;

/// One note for each class, and one that just misses it.
fn untidy() -> Sandbox {
    let sandbox = Sandbox::new();
    let notes = [
        ("q1", 0, "tags: quick; sessionId: session-aaaabbbb-1", ""),
        ("q2", 0, "tags: quick; sessionId: session-aaaabbbb-1", ""),
        ("q-alone", 0, "tags: quick; sessionId: other", ""),
        ("stale", 100, "kind: link", ""),
        ("stale-read", 100, "kind: link", ""),
        ("stale-decision", 100, "kind: decision", ""),
        ("stale-trashed", 100, "deleted: true", "[[nowhere]]"),
        ("orphan", 4, "kind: note", ""),
        ("fresh", 0, "kind: note", ""),
        ("linked", 3, "kind: note", ""),
        (
            "linking",
            3,
            "kind: note",
            "[[linked#top|x]] [[#own]] `[[code]]`\n\nsee [[missing]] [[missing]]\n",
        ),
        ("hot", 3, "kind: note", ""),
        ("warm", 3, "kind: link", ""),
        ("unused", 20, "kind: link; inject: true; injectRole: reference", ""),
        ("used", 20, "inject: true; injectRole: reference", ""),
        ("young", 5, "inject: true; injectRole: reference", ""),
        ("m1", 0, "kind: log; workspace: it's; logDate: 2020-03-02", "did this\n"),
        ("m2", 0, "kind: log; workspace: it's; logDate: 2020-03-30", "did that\n"),
        ("m-elsewhere", 0, "kind: log; workspace: other; logDate: 2020-03-02", ""),
        ("w1", 20, "kind: log", ""),
        ("w2", 20, "kind: log", ""),
        ("run", 20, "kind: log; refNote: hot", ""),
    ];
    notes.iter().for_each(|(id, days, header, body)| note(&sandbox, id, *days, header, body));
    let (day, long_ago) = (&ago(2)[..10], &ago(30)[..10]);
    let telemetry = json!({
        "meta": {"lastFlush": ago(0)},
        "facets": {"use": {"stale-read": 1}},
        "byDay": {"search": {day: {"hot": 3, "warm": 2}, long_ago: {"warm": 9, "unused": 9}}},
        "receipts": {"inject": [{"ts": ago(1), "ids": ["used"]}, {"ts": ago(15), "ids": ["unused"]}]},
    });
    sandbox.write("telemetry.json", telemetry.to_string());
    sandbox
}

fn found(sandbox: &Sandbox) -> Value {
    let classes = sandbox.json(&["suggest"])["classes"].take();
    let rows = |class: &Value| {
        let rows = class["suggestions"].as_array().unwrap().iter().map(|row| row["ids"].clone());
        (class["class"].as_str().unwrap().to_owned(), rows.collect::<Value>())
    };
    classes.as_array().unwrap().iter().map(rows).collect()
}

#[test]
fn every_class_finds_its_notes_and_nothing_is_changed() {
    let sandbox = untidy();
    let before = common::snapshot(&sandbox.store);
    let mut expected = json!({
        "captures": [["q1", "q2"]],
        "logs": [["w1", "w2"], ["m1", "m2"]],
        "dead-links": [["linking"]],
        "hot": [["hot"]],
        "unused": [["unused"]],
        "orphans": [["orphan"]],
        "stale": [["stale"]],
    });
    assert_eq!(found(&sandbox), expected);
    assert_eq!(common::snapshot(&sandbox.store), before);

    sandbox.write("settings.json", r#"{"staleDays": 0, "logWeekAfterDays": 0}"#);
    sandbox.write("telemetry.json", "{}");
    for class in ["hot", "unused", "stale"] {
        expected[class] = json!([]);
    }
    (expected["logs"], expected["orphans"]) = (json!([["m1", "m2"]]), json!([["orphan"], ["hot"]]));
    assert_eq!(found(&sandbox), expected);
}

#[test]
fn each_rows_command_settles_it() {
    let sandbox = untidy();
    let classes = sandbox.json(&["suggest"])["classes"].take();
    let rows =
        classes.as_array().unwrap().iter().flat_map(|it| it["suggestions"].as_array().unwrap());
    for row in rows.filter(|row| row["link"].is_null()) {
        let line = row["command"].as_str().unwrap().replacen("dsh-notes", "\"$0\"", 1);
        common::stdout(sandbox.program("sh").args(["-c", &line, common::BIN]).output().unwrap());
    }
    assert!(sandbox.ok(&["show", "工作月志 · it's · 2020-03"]).contains("did that"));
    let left = found(&sandbox);
    let left: Vec<_> =
        left.as_object().unwrap().iter().filter(|(_, rows)| **rows != json!([])).collect();
    assert_eq!(
        left.iter().map(|(class, _)| *class).collect::<Vec<_>>(),
        ["dead-links"],
        "{left:?}"
    );
}

#[test]
fn the_badge_counts_and_rows_lead_to_their_actions() {
    let sandbox = untidy();
    let mut app = app(&sandbox, 120, 40, "✧ 8");
    press(&mut app, "Z").wait_for("Suggestions (8)").send("Quick").send(keys::ENTER);
    app.wait_for("Merge 2 notes").send(keys::ENTER).wait_for("✧ 7");
    press(&mut app, "Z").wait_for("Suggestions (7)").send("stale").send(keys::ENTER);
    app.wait_for("Still right").send(keys::DOWN).send(keys::ENTER).wait_for("✧ 6");
    press(&mut app, "Z").wait_for("Suggestions (6)").send("unused").send(keys::ENTER);
    app.wait_for("Stop injecting").send(keys::ENTER);
    assert!(common::eventually(|| field(&sandbox, "unused", "inject") == false));
    press(&mut app, "Z").wait_for("[[missing]] leads nowhere").send("linking").send(keys::ENTER);
    app.wait_for("Correct the link").send("x").quit();
    assert!(sandbox.note("linking").contains("see [[xmissing]]"));
}

#[test]
fn an_old_convention_is_to_be_checked_and_not_trashed() {
    let user = Sandbox::new();
    note(&user, "n-rule", 200, "inject: true", "Use pnpm");
    let advice = user.ok(&["suggest", "--class", "stale"]);
    assert!(advice.contains("suggest --keep n-rule") && !advice.contains(" rm "), "{advice}");
}
