//! The helpers that work in the background once they are turned on.

use serde_json::{Value, json};

use crate::common::{Sandbox, eventually};
use crate::mock::{Act, say};
use crate::{add, configure, with_model};

fn note(sandbox: &Sandbox, id: &str) -> Value {
    sandbox.json(&["show", id])["note"].clone()
}

#[test]
fn a_capture_gets_a_title_and_tags_only_once_that_is_turned_on() {
    let (sandbox, mock) = with_model();
    sandbox.ok(&["add", "tagged", "--tag", "Redis"]);
    sandbox.ok(&["capture", "unasked"]);
    configure(&sandbox, "title-captures = true");
    sandbox.ok(&["capture", "--new", "!unasked rule"]);
    sandbox.command(&["capture", "unasked agent"]).env("DSH_SESSION_ID", "s").output().unwrap();

    mock.once(
        "pool is full",
        say(json!({"title": "Pool trouble", "tags": ["redis", "convention"]})),
    );
    let id = sandbox.ok(&["capture", "--new", "pool is full, password: PLANTED-1"]);
    assert!(eventually(|| note(&sandbox, &id)["title"] == "Pool trouble"));
    assert_eq!(note(&sandbox, &id)["tags"], json!(["quick", "Redis"]));
    assert_eq!(sandbox.ok(&["capture", "and more"]), id);
    assert_eq!(["<tags>\nRedis", "unasked", "PLANTED"].map(|text| mock.asked(text)), [1, 0, 0]);

    mock.once("broke", Act::Status(402, 0));
    sandbox.ok(&["capture", "--new", "broke"]);
    assert!(eventually(|| sandbox.ok(&["model", "status"]).contains("no credit")));
}

#[test]
fn a_title_that_the_user_gave_meanwhile_stays() {
    let (sandbox, mock) = with_model();
    configure(&sandbox, "title-captures = true");
    mock.always("slow", Act::Hold);
    let id = sandbox.ok(&["capture", "slow thought"]);
    mock.wait_until_asked("slow");
    sandbox.ok(&["set", &id, "--title", "Mine"]);
    mock.clear();
    assert!(eventually(|| note(&sandbox, &id)["tags"] == json!(["quick", "late"])));
    assert_eq!(note(&sandbox, &id)["title"], "Mine");
}

#[test]
fn when_to_read_comes_from_the_model_or_after_eight_seconds_from_the_title() {
    let (sandbox, mock) = with_model();
    configure(&sandbox, "suggest-when = true");
    mock.once("quick text", say("Before a release"));
    mock.always("slow text", Act::Hold);
    for (title, text) in [("Quick", "quick text"), ("Slow title", "slow text")] {
        sandbox.ok(&["inject", &add(&sandbox, title, text), "reference"]);
    }
    sandbox.ok(&["inject", "Quick", "reference"]);
    let payload = sandbox.ok(&["payload"]);
    assert!(
        payload.contains("Before a release")
            && payload.contains("Slow title")
            && !payload.contains("ready"),
        "{payload}"
    );
}

#[test]
fn a_remark_gives_tags_and_a_kind_and_only_proposes_the_injection() {
    let (sandbox, mock) = with_model();
    configure(&sandbox, "read-remarks = true");
    let advice = json!({"tags": ["deploy"], "kind": "decision", "inject": "reference", "when": "Before deploying"});
    mock.once("look this up", say(advice));
    let id = sandbox.ok(&["capture", "--quote", "ship on Tuesdays", "--remark", "look this up"]);
    assert!(eventually(|| sandbox.json(&["plan", "list"])["count"] == 1));
    let filed = note(&sandbox, &id);
    assert!(filed["kind"] == "decision" && filed["tags"].to_string().contains("deploy"), "{filed}");
    assert_eq!(sandbox.ok(&["payload"]), "");
    sandbox.ok(&[
        "plan",
        "approve",
        sandbox.json(&["plan", "list"])["plans"][0]["id"].as_str().unwrap(),
    ]);
    assert!(sandbox.ok(&["payload"]).contains("Before deploying"));
    assert_eq!(note(&sandbox, &id)["injectTo"], json!(["project"]));
}
