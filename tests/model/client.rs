//! Where questions go, and what becomes of a failure.

use crate::common::{Sandbox, snapshot};
use crate::mock::{Act, Mock, say};
use crate::{KEY, add, apply, configure, newest_job, plan, refused, with_model};

/// Each failure, how many requests it takes to give up, and the error.
pub fn failures_lose_nothing(sandbox: &Sandbox, mock: &Mock) {
    let cases = [
        (Act::Status(401, 0), 1, "model-auth"),
        (Act::Status(402, 0), 1, "model-quota"),
        (Act::Status(400, 0), 1, "model-refused"),
        (Act::Status(429, 30), 1, "model-busy"),
        (Act::Status(503, 1), 6, "model-server"),
        (Act::Cut, 1, "model-cut"),
        (Act::Length, 1, "model-too-long"),
        (say(""), 6, "model-empty"),
    ];
    for (number, (act, requests, code)) in cases.into_iter().enumerate() {
        let word = format!("failing-{number}");
        let id = add(sandbox, "Failing", &word);
        mock.always(&word, act);
        assert_eq!(refused(sandbox, &["organise", &id]), code);
        assert_eq!(mock.asked(&word), requests, "{code}");
        let job = newest_job(sandbox)["id"].as_str().unwrap().to_owned();
        assert_eq!(sandbox.json(&["job", "show", &job])["job"]["steps"][0]["code"], code);
        mock.clear();
        assert!(sandbox.ok(&["job", "resume", &job]).starts_with("p-"), "{code}");
    }
    let id = add(sandbox, "Passing", "passing-trouble");
    [Act::Status(429, 1), Act::Status(500, 1), say("")]
        .into_iter()
        .for_each(|act| mock.once("passing-trouble", act));
    apply(sandbox, &["organise", &id]);
    assert_eq!(mock.asked("passing-trouble"), 4);
}

#[test]
fn failures_lose_nothing_and_the_key_is_kept_nowhere() {
    let (sandbox, mock) = with_model();
    failures_lose_nothing(&sandbox, &mock);
    assert_eq!(mock.server.requests()[0].headers["authorization"], format!("Bearer {KEY}"));
    let files = snapshot(&sandbox.home).into_iter();
    let texts: Vec<_> =
        files.map(|(_, (bytes, _))| String::from_utf8_lossy(&bytes).into_owned()).collect();
    assert!(texts.iter().any(|text| text.contains("mock refusal")));
    assert!(!texts.iter().any(|text| text.contains(KEY)));
}

#[test]
fn a_named_endpoint_gets_the_notes_and_only_its_own_key() {
    let ((mut sandbox, deepseek), local) = (with_model(), Mock::start());
    let id = add(&sandbox, "Local", "private words");
    let endpoint = format!("endpoint = '{}/v1/'", local.url());
    configure(&sandbox, &endpoint);
    local.once("private", say("<think>hm</think>\nOwn title"));
    apply(&sandbox, &["title", &id]);
    assert_eq!(sandbox.json(&["show", &id])["note"]["title"], "Own title");
    let request = &local.server.take()[0];
    assert_eq!(
        (&*request.path, request.headers.get("authorization")),
        ("/v1/chat/completions", None)
    );

    configure(&sandbox, &format!("{endpoint}\nkey-env = 'OWN_KEY'\nname = 'qwen'"));
    assert_eq!(refused(&sandbox, &["title", &id]), "no-key");
    sandbox.set_env("OWN_KEY", "own");
    assert!(sandbox.ok(&["model", "test"]).ends_with("It answers: ready"));
    let request = &local.server.take()[0];
    assert!(request.headers["authorization"] == "Bearer own" && request.body.contains("qwen"));

    // A slip in the file must not send notes to the default service.
    configure(&sandbox, "endpoint = 'localhost:8080'");
    refused(&sandbox, &["title", &id]);
    assert!(deepseek.server.requests().is_empty());
}

#[test]
fn a_silent_server_is_asked_again_after_the_timeout() {
    let (sandbox, mock) = with_model();
    configure(&sandbox, "timeout = 2");
    mock.once("silence", Act::Hold);
    apply(&sandbox, &["title", &add(&sandbox, "Quiet", "silence")]);
    assert!(mock.asked("silence") > 1);
}

#[test]
fn tokens_are_counted_by_workflow_and_the_budget_only_reminds() {
    let (sandbox, _mock) = with_model();
    let id = add(&sandbox, "Counted", "words");
    sandbox.write("settings.json", r#"{"usageBudgetMonthly": 300}"#);
    plan(&sandbox, &["title", &id]);
    let run = || {
        String::from_utf8(
            sandbox.command(&["plan", "new", "organise", &id]).output().unwrap().stderr,
        )
        .unwrap()
    };
    assert_eq!(run(), "");
    assert!(run().contains("321 tokens used this month"));
    let usage = sandbox.ok(&["model", "usage"]);
    assert!(
        usage.contains("organise\t2 calls, 200 tokens in, 14 out")
            && usage.contains("title\t1 call"),
        "{usage}"
    );
    assert_eq!(sandbox.json(&["plan", "list"])["count"], 2);
}
