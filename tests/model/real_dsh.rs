//! The same, through the client of a real DSH. Our own process has no key and no address.

use serde_json::json;

use crate::host::{Dsh, Version};
use crate::mock::{Act, Mock, SNIPPET};
use crate::world::World;
use crate::{add, apply, body, client, research, workflows};

on_both_versions! { workflows_and_failures_go_through_dsh, an_agent_in_dsh_starts_a_job }

fn workflows_and_failures_go_through_dsh(world: &World, dsh: &Dsh) {
    let (mock, mut dsh) = (Mock::start(), Dsh::new(dsh.version, world.dsh.root()));
    dsh.env.extend(
        ["DEEPSEEK_BASE_URL", "DEEPSEEK_SEARCH_BASE_URL"].map(|name| (name, mock.url().into())),
    );
    world.ok(&["dsh", "install"]);
    let _web = dsh.web();
    dsh.bridge();
    assert!(world.ok(&["model", "status"]).contains("through DSH"));
    workflows::ALL.iter().for_each(|scenario| scenario(world, &mock));
    research::every_citation_points_at_stored_evidence(world, &mock);
    client::failures_lose_nothing(world, &mock);

    // What the search finds is on the mock itself, so it may not be fetched and its snippet serves.
    mock.server.requests().iter().for_each(|request| assert!(!request.body.contains("PLANTED")));
    mock.server.take();
    apply(world, &["research", "-q", "Discovered? password: PLANTED-6"]);
    assert!(body(world, "Found").contains(SNIPPET));
    assert!(
        mock.server.requests().iter().all(|it| it.path != "/page" && !it.body.contains("PLANTED"))
    );
    mock.always("Broken?", Act::Status(401, 0));
    assert_eq!(crate::refused(world, &["research", "-q", "Broken?"]), "no-discovery");

    let usage = world.json(&["model", "usage"])["usage"].clone();
    let title = usage.as_array().unwrap().iter().find(|row| row["workflow"] == "title").unwrap();
    assert_eq!((&title["input"], &title["output"]), (&json!(100), &json!(7)));
}

fn an_agent_in_dsh_starts_a_job(world: &World, dsh: &Dsh) {
    let id = add(world, "old", "words to name");
    world.ok(&["dsh", "install"]);
    let web = dsh.web();
    dsh.bridge();
    dsh.model.when("words to name", crate::model::Act::Say("New name".into()));
    dsh.model.will_call("note_workflow", json!({"workflow": "title", "notes": [id]}));
    let results = web.turn(&web.session(&world.project)).tool_results();
    assert!(results[0].contains(r#""workflow":"title""#), "{results:?}");
    let job = crate::newest_job(world)["id"].as_str().unwrap().to_owned();
    assert_eq!(crate::jobs::ended(world, &job)["steps"][0]["planState"], "waiting");
    world.ok(&["job", "approve", &job]);
    assert_eq!(world.json(&["show", &id])["note"]["title"], "New name");
}
