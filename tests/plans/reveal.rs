use super::common::{stderr, stdout};
use super::*;

const ASK: [&str; 3] = ["show", SECRET, "--reveal"];

#[test]
fn a_yes_holds_for_one_note_one_session_and_ten_minutes_and_is_logged() {
    let sandbox = Sandbox::with_sample();
    let other = sandbox.ok(&["add", "pwd: hunter2"]);
    let plan = proposed(&sandbox, &ASK);
    assert_eq!(sandbox.json(&["audit"])["count"], 0);
    assert!(
        sandbox.ok(&["plan", "approve", &plan]).contains("read the secrets in “Staging access”")
    );
    assert!(stdout(as_agent(&sandbox, SESSION, &ASK)).contains("plum otter violin"));
    assert!(
        stderr(as_agent(&sandbox, "session-bbbbbbbb-0000", &ASK)).contains("waits for the user")
    );
    proposed(&sandbox, &["show", &other, "--reveal"]);

    sandbox.ok(&ASK);
    let log = &sandbox.json(&["audit"])["reveals"];
    assert_eq!(
        serde_json::json!([
            log[0]["session"],
            log[1]["session"],
            log[1]["plan"],
            log[1]["note"],
            log[2]
        ]),
        serde_json::json!([null, SESSION, plan, SECRET, null])
    );

    let receipt = format!(".dsh-notes/plans/{plan}.receipt");
    let mut aged: serde_json::Value =
        serde_json::from_slice(&std::fs::read(sandbox.store.join(&receipt)).unwrap()).unwrap();
    aged["at"] = (aged["at"].as_i64().unwrap() - 11 * 60 * 1000).into();
    sandbox.write(&receipt, aged.to_string());
    assert_ne!(proposed(&sandbox, &ASK), plan);
}

#[test]
fn an_agent_gets_no_secret_through_an_editor_or_without_the_log() {
    let mut sandbox = Sandbox::with_sample();
    sandbox.set_env("EDITOR", "cat");
    let plan = proposed(&sandbox, &["edit", SECRET]);
    sandbox.ok(&["plan", "approve", &plan]);
    std::fs::create_dir(sandbox.store.join(".dsh-notes/audit.jsonl")).unwrap();
    assert!(stderr(as_agent(&sandbox, SESSION, &ASK)).contains("audit.jsonl"));
    assert!(sandbox.ok(&ASK).contains("plum otter violin"));
}
