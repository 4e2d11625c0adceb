//! What a model is asked for, and what an agent can start.

use std::sync::Mutex;

use serde_json::{Value, json};

use crate::common::server::{Server, reply};
use crate::common::{Sandbox, eventually};
use crate::world::{ID, fence, graph, read, series, with_note};

const KEY: &str = "sk-abcdefghijklmnopqrstuvwxyz012345";
const HOPELESS: &str = "graph TD\n  A -->\n";

/// A model that gives these answers in turn.
fn model(sandbox: &Sandbox, answers: &[&str]) -> Server {
    let answers = Mutex::new(Vec::from_iter(answers.iter().rev().map(|it| it.to_string())));
    let server = Server::start(move |_| {
        let content = answers.lock().unwrap().pop().expect("an answer");
        let event = json!({"choices": [{"delta": {"content": content}, "finish_reason": "stop"}]});
        reply(
            "200 OK\r\ncontent-type: text/event-stream",
            format!("data: {event}\n\ndata: [DONE]\n\n"),
        )
    });
    sandbox.configure(&format!("[model]\nendpoint = \"{}/v1\"\nname = \"mock\"\n", server.url));
    server
}

#[test]
fn the_model_describes_the_masked_note_and_is_told_why_an_answer_is_refused() {
    let sandbox = with_note(&format!("一月 1.5, 二月 3\n{KEY}\npassword: hunter2\n"));
    let good =
        format!("Here it is:\n```json\n{}\n```\nEnjoy {{it}}.", series("line", &["一月", "二月"]));
    let server = model(&sandbox, &[&graph(&["a"]).to_string(), &good]);
    sandbox.apply(&["diagram", "new", ID, "--format", "vega-lite", "--instruction", "by month"]);
    let spec: Value = serde_json::from_str(&read(&sandbox.linked()[1])).unwrap();
    assert_eq!(spec["data"]["values"][1]["label"], "二月");
    let [first, second] = &server.requests()[..] else { panic!("two questions") };
    assert!(first.body.contains("一月 1.5") && first.body.contains("by month"));
    assert!(!first.body.contains("abcdefgh") && !first.body.contains("hunter2"));
    assert!(second.body.contains("Vega-Lite cannot hold"));
}

#[test]
fn two_bad_descriptions_make_no_plan() {
    let sandbox = with_note("Text\n");
    let _server = model(&sandbox, &["I cannot.", "{\"type\": \"graph\", \"nodes\": []}"]);
    assert!(sandbox.fails(&["diagram", "new", ID]).contains("`nodes` takes 1 to 100"));
    assert_eq!(sandbox.json(&["plan", "list"])["count"], 0);
}

#[test]
fn the_model_gets_only_what_no_rule_mends_and_only_what_parses_is_proposed() {
    let secret = fence(&format!("graph TD\n  A[{KEY}] -->\n"));
    let sandbox =
        with_note(&[fence("graph TD\n  X -> Y\n"), fence(HOPELESS), secret.clone()].concat());
    let server = model(&sandbox, &["graph TD\n  A ==\n", &fence("graph TD\n  A --> B\n")]);
    sandbox.apply(&["diagram", "repair", ID]);
    assert_eq!(
        sandbox.body(),
        [fence("graph TD\n  X --> Y\n"), fence("graph TD\n  A --> B\n"), secret].concat()
    );
    let asked = server.requests();
    assert!(
        asked.len() == 2
            && asked[0].body.contains("Error at line 2")
            && asked[1].body.contains("A ==")
    );

    sandbox.set_body(&fence(HOPELESS));
    let _server = model(&sandbox, &["no", "graph TD\n  B -->\n"]);
    assert!(sandbox.fails(&["diagram", "repair", ID]).contains("did not parse either"));
}

#[test]
fn an_agent_starts_each_workflow_and_the_user_decides() {
    let sandbox =
        with_note(&format!("[[Other]]\n\n{}", fence("graph TD\n  X -> Y\n"))).without_programs();
    sandbox.diagram("drawio", &graph(&["a"]));
    let call = |mut args: Value| {
        args["notes"] = json!([ID]);
        sandbox
            .bridge(
                "tool",
                json!({"name": "note_workflow", "args": args, "sessionId": "session-1"}),
            )
            .to_string()
    };
    for (args, added) in [
        (
            json!({"workflow": "diagram", "to": "svg", "description": graph(&["b"]).to_string()}),
            "[SVG source]",
        ),
        (json!({"workflow": "link-map"}), ".map.mmd)"),
        (json!({"workflow": "repair-diagrams"}), "X --> Y"),
        (json!({"workflow": "slides"}), "[Slides (Slidev)]"),
    ] {
        let said = call(args);
        let waiting = || sandbox.json(&["plan", "list"])["plans"][0].clone();
        assert!(eventually(|| waiting().is_object()), "{said}");
        assert!(!sandbox.body().contains(added) && waiting()["session"].is_string());
        sandbox.ok(&["plan", "approve", waiting()["id"].as_str().unwrap()]);
        assert!(sandbox.body().contains(added));
    }
    for args in [json!({"workflow": "render-diagrams"}), json!({"workflow": "slides", "to": "pdf"})]
    {
        assert!(call(args).contains("unavailable"));
    }
}
