//! The tools in a real DSH: writing, waiting for approval, and asking before a reveal.

use std::fs;

use serde_json::{Value, json};

use crate::common::BIN;
use crate::host::{Dsh, Version};
use crate::live::behave;
use crate::model::Request;
use crate::world::{World, write};

/// Stands in for the browser: it logs each question and gives the next of `config.answers`.
/// `null` gives none, as when nobody is looking.
const PERSON: &str = "
import { appendFileSync } from 'node:fs'
export const inject = ['userQuestions']
export function apply(ctx, { log, answers }) {
  const left = [...answers]
  const ask = async ({ questions: [question], signal }) => {
    appendFileSync(log, JSON.stringify(question) + '\\n')
    const answer = left.shift()
    if (answer) return { answers: [{ id: question.id, ...answer }] }
    return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
  }
  if (ctx.userQuestions.registerProvider) ctx.userQuestions.registerProvider({ ask })
  else ctx.on('user-questions/request', ask)
}";

on_both_versions! {
    the_model_uses_every_tool_and_its_note_appears_in_the_open_app,
    a_request_to_inject_reaches_no_prompt_until_it_is_approved,
    a_reveal_is_asked_in_dsh_and_only_a_yes_gives_the_secret,
    a_reveal_that_nobody_answers_waits_for_the_app_or_a_command,
    an_answer_given_in_dsh_notes_ends_the_question_in_dsh,
    full_pages_reach_the_model_uncut,
    the_mcp_server_works_in_dsh_without_the_bridge,
}

#[track_caller]
fn last_result(request: &Request) -> Value {
    let result = request.tool_results().pop().unwrap();
    serde_json::from_str(&result).unwrap_or_else(|_| panic!("{result}"))
}

fn the_model_uses_every_tool_and_its_note_appears_in_the_open_app(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let mut app = world.tui(&[], 100, 30);
    app.wait_for("Alt+N");
    let title = "连接池上限";
    for args in [
        json!({"action": "create", "title": title, "body": "ten {{at}} most", "color": "mint"}),
        json!({"action": "replace", "id": title, "oldText": "ten", "newText": "twenty"}),
        json!({"action": "append", "id": title, "body": "见压测"}),
        json!({"action": "update", "id": title, "kind": "decision", "pinned": true}),
        json!({"action": "move", "id": title, "folder": ""}),
        json!({"action": "delete", "id": title}),
        json!({"action": "restore", "id": title}),
        json!({"action": "list"}),
    ] {
        dsh.model.will_call("note_manage", args);
    }
    dsh.model.will_call("note_search", json!({"query": "压测"}));
    dsh.model.will_call("note_get", json!({"id": title}));

    let request = dsh.headless(&world.project);
    let results = request.tool_results();
    assert!(
        results.len() == 10 && results.iter().all(|result| result.contains("\"n-")),
        "{results:#?}"
    );
    let note = &last_result(&request)["note"];
    assert_eq!(note["body"], "twenty {{at}} most\n见压测\n");
    assert_eq!(note["cwd"], json!(world.project));
    assert_eq!(note["sessionId"], world.json(&["sessions"])["sessions"][0]["sessionId"]);
    app.wait_for(title).quit();
    world.assert_healthy();
}

fn a_request_to_inject_reaches_no_prompt_until_it_is_approved(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let web = dsh.web();
    let (asker, other) = (web.session(&world.project), web.session(&world.project));
    let rule = json!({"action": "create", "title": "A rule", "body": "use pnpm", "inject": true});
    dsh.model.will_call("note_manage", rule);
    let request = web.turn(&asker);
    let result = last_result(&request);
    assert_eq!(result["waiting"], true);
    assert!(!request.context().contains("use pnpm"));
    assert!(!web.turn(&other).0.to_string().contains("use pnpm"));

    world.ok(&["plan", "approve", result["plan"].as_str().unwrap()]);
    for session in [&asker, &other] {
        assert!(web.turn(session).context().contains("use pnpm"));
    }
    world.assert_healthy();
}

impl World {
    /// Returns the arguments that ask for its secret.
    fn add_secret(&self) -> Value {
        let id = self.ok(&["add", "```secret\nhunter2\n```", "--title", "Staging"]);
        json!({"id": id, "reveal": true})
    }

    /// The real program, but with a deadline that a test can wait for.
    fn install_impatient(&self) {
        behave(&self.install_script(), r#"real "$@" | sed 's/"seconds":60/"seconds":2/'"#);
    }

    fn add_person(&self, answers: Value) {
        let plugin = self.home.join("person.mjs");
        write(&plugin, PERSON);
        let config = json!({"log": self.home.join("questions"), "answers": answers});
        let row = json!({"insert": [{"id": "person", "name": plugin, "config": config}]});
        write(&self.dsh.patch_file(), format!("- {row}\n"));
    }
}

fn a_reveal_is_asked_in_dsh_and_only_a_yes_gives_the_secret(world: &World, dsh: &Dsh) {
    let reveal = world.add_secret();
    world.add_person(json!([
        {"selected": ["Keep masked"]},
        {"selected": [], "custom": "Reveal"},
        null,
        {"selected": ["Reveal"]},
    ]));
    world.install_impatient();
    (0..5).for_each(|_| dsh.model.will_call("note_get", reveal.clone()));

    let results = dsh.headless(&world.project).tool_results();
    let [no, typed, ignored, yes, again] = &results[..] else { panic!("{results:?}") };
    assert!(no.contains("The user said no"), "{no}");
    for waiting in [typed, ignored] {
        assert!(waiting.contains(r#""waiting":true"#) && !waiting.contains("hunter2"), "{waiting}");
    }
    assert!(yes.contains("hunter2") && again.contains("hunter2"), "{yes}\n{again}");
    let questions = fs::read_to_string(world.home.join("questions")).unwrap();
    assert_eq!(questions.lines().filter(|line| line.contains("Staging")).count(), 4, "{questions}");
    assert_eq!(world.json(&["audit"])["count"], 2);
}

fn a_reveal_that_nobody_answers_waits_for_the_app_or_a_command(world: &World, dsh: &Dsh) {
    let reveal = world.add_secret();
    world.install_impatient();
    dsh.model.will_call("note_get", reveal.clone());
    assert_eq!(last_result(&dsh.headless(&world.project))["waiting"], true);

    let web = dsh.web();
    let (asker, other) = (web.session(&world.project), web.session(&world.project));
    let ask = |session: &str| {
        dsh.model.will_call("note_get", reveal.clone());
        last_result(&web.turn(session))
    };
    let waiting = ask(&asker);
    world.ok(&["plan", "approve", waiting["plan"].as_str().unwrap()]);
    assert_eq!(ask(&other)["waiting"], true);
    assert!(!dsh.model.everything().contains("hunter2"));
    assert!(ask(&asker).to_string().contains("hunter2"));
}

fn an_answer_given_in_dsh_notes_ends_the_question_in_dsh(world: &World, dsh: &Dsh) {
    let reveal = world.add_secret();
    world.ok(&["dsh", "install"]);
    let web = dsh.web();
    for (verb, told) in [("reject", "The user said no"), ("approve", "hunter2")] {
        dsh.model.will_call("note_get", reveal.clone());
        let session = web.session(&world.project);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let waiting = || world.json(&["plan", "list"])["plans"][0]["id"].clone();
                assert!(crate::common::eventually(|| waiting().is_string()));
                world.ok(&["plan", verb, waiting().as_str().unwrap()]);
            });
            let result = web.turn(&session).tool_results().pop().unwrap();
            assert!(result.contains(told), "{result}");
        });
    }
}

fn full_pages_reach_the_model_uncut(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let body = format!("[[n0]] {}", "长".repeat(300));
    (0..60).for_each(|number| world.write(&format!("n{number}.md"), format!("# T\n{body}")));
    world.write("n0.md", "长 x\n".repeat(10_000));
    dsh.model.will_call("note_search", json!({"query": "长"}));
    dsh.model.will_call("note_get", json!({"id": "n0", "backlinks": true}));
    let results = dsh.headless(&world.project).tool_results();
    assert_eq!(results.len(), 2);
    for result in results {
        let page: Value = serde_json::from_str(&result).unwrap_or_else(|_| panic!("{result}"));
        assert!(result.len() > 30_000 && page["nextOffset"].is_u64(), "{}", result.len());
    }
}

fn the_mcp_server_works_in_dsh_without_the_bridge(world: &World, dsh: &Dsh) {
    let args = json!(["--dir", world.store, "mcp"]);
    let config = json!({"serverName": "notes", "transport": "stdio", "command": BIN, "args": args});
    let row = json!({"id": "notes-mcp", "name": "@deepseek-ai/dsh-mcp-client", "config": config});
    write(&world.dsh.patch_file(), format!("- {}\n", json!({"insert": [row]})));
    let create = json!({"action": "create", "title": "T", "body": "over MCP"});
    dsh.model.will_call("mcp__notes__note_manage", create);
    let made = last_result(&dsh.headless(&world.project));
    assert_eq!(world.ok(&["show", made["id"].as_str().unwrap()]), "over MCP");
}
