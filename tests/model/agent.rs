//! `note_workflow`.

use serde_json::{Value, json};

use crate::common::{Sandbox, stderr};
use crate::mock::Act;
use crate::workflows::SECRETS;
use crate::{add, jobs, newest_job, notes, plan, with_model};

const SESSION: &str = "session-aaaaaaaa-0000";

fn call(sandbox: &Sandbox, args: Value) -> Value {
    let reply =
        sandbox.bridge("tool", json!({"name": "note_workflow", "args": args, "session": SESSION}));
    assert!(!reply.to_string().contains("PLANTED"));
    reply["ok"].as_str().map_or(reply.clone(), |ok| serde_json::from_str(ok).unwrap())
}

#[test]
fn an_agent_starts_stops_and_resumes_a_job_and_only_the_user_approves() {
    let (sandbox, mock) = with_model();
    let id = add(&sandbox, "Mine", &format!("held words\n{SECRETS}"));
    let (before, offered) = (notes(&sandbox), call(&sandbox, json!({}))["workflows"].to_string());
    assert!(offered.contains("week|month") && offered.contains("diagram"), "{offered}");

    mock.always("held words", Act::Hold);
    let started = call(
        &sandbox,
        json!({"workflow": "organise", "notes": ["Mine"], "folder": "", "job": "", "urls": []}),
    );
    let job = started["job"]["id"].as_str().unwrap();
    mock.wait_until_asked("held words");
    call(&sandbox, json!({"job": job, "action": "cancel"}));
    assert_eq!(jobs::ended(&sandbox, job)["state"], "cancelled");
    mock.clear();
    call(&sandbox, json!({"job": job, "action": "resume"}));
    assert!(crate::common::eventually(|| newest_job(&sandbox)["state"] == "done"));
    let made = call(&sandbox, json!({"job": job}))["steps"][0]["plan"].as_str().unwrap().to_owned();
    assert!(sandbox.ok(&["plan", "show", &made]).contains("agent of session aaaaaaaa"));

    let approved =
        sandbox.command(&["job", "approve", job]).env("DSH_SESSION_ID", SESSION).output();
    assert!(stderr(approved.unwrap()).contains("Only the user"));
    assert_eq!(notes(&sandbox), before);
    plan(&sandbox, &["title", &id]);
    let theirs = call(&sandbox, json!({"job": newest_job(&sandbox)["id"], "action": "cancel"}));
    assert!(theirs["error"].is_string(), "{theirs}");
}

#[test]
fn an_agents_batch_has_a_limit() {
    let sandbox = Sandbox::new();
    let ids: Vec<String> = (0..101).map(|number| format!("n-{number}")).collect();
    ids.iter().for_each(|id| sandbox.write(&format!("{id}.md"), "\\(x\\)"));
    let refusal = call(&sandbox, json!({"workflow": "formulas", "notes": ids}));
    assert!(refusal["error"].as_str().unwrap().contains("at most 100"), "{refusal}");
}
