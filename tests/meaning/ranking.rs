//! What is found, in which order, and how it is marked.

use serde_json::{Value, json};

use crate::world::{World, config, configure, hits, write};

fn pets() -> World {
    World::with(&[("a", "the cat sleeps"), ("b", "postgres is slow"), ("c", "今天下雨")])
        .switched_on()
}

#[test]
fn a_note_is_found_by_other_words_and_in_the_other_language() {
    let world = pets();
    assert_eq!(world.search("feline"), ["a~"]);
    assert_eq!(world.search("数据库"), ["b~"]);
    assert_eq!(world.search("weather"), ["c~"]);
    assert!(world.search("unrelated").is_empty());
}

#[test]
fn only_a_hit_that_lacks_the_words_has_the_badge() {
    let world = pets();
    assert_eq!(world.user.ok(&["search", "feline"]), "a\ta\t≈ by meaning");
    assert_eq!(world.user.ok(&["search", "cat"]), "a\ta\tthe cat sleeps");
    assert_eq!(world.search("cat"), ["a"]);
}

#[test]
fn the_agents_tool_marks_hits_as_semantic() {
    let call = json!({"name": "note_search", "args": {"query": "feline"}});
    let reply = pets().user.bridge("tool", call);
    let listing: Value = serde_json::from_str(reply["ok"].as_str().unwrap()).unwrap();
    assert_eq!(hits(&listing), ["a~"]);
    assert_eq!(listing["count"], 1);
}

#[test]
fn the_agent_is_told_when_only_text_answers() {
    let world = pets();
    world.fail_with(|_| Some(crate::common::server::reply("503 Away", "")));
    let reply = world.user.bridge("tool", json!({"name": "note_search", "args": {"query": "cat"}}));
    let listing: Value = serde_json::from_str(reply["ok"].as_str().unwrap()).unwrap();
    assert_eq!(hits(&listing), ["a"]);
    assert!(listing["problems"][0].as_str().unwrap().starts_with("Text search only"));
}

#[test]
fn ranks_fuse_so_that_second_in_both_beats_first_in_one() {
    let world = World::with(&[
        ("cat", &"rain ".repeat(9)),
        ("both", "cat feline rain"),
        ("near", "feline"),
        ("far", "feline rain"),
    ])
    .switched_on();
    let by = |ranking| hits(&world.user.json(&["search", "cat", "--by", ranking]));
    assert_eq!(by("text"), ["cat", "both"]);
    assert_eq!(by("meaning"), ["near~", "both", "far~"]);
    assert_eq!(by("both"), ["both", "cat", "near~", "far~"]);
}

#[test]
fn filters_exclusions_and_quotes_hold_for_hits_by_meaning() {
    let world = World::with(&[("plain", "cat one")]);
    write(&world.user, "tagged", "tags: [pets]", "cat two");
    let world = world.switched_on();
    assert_eq!(world.search("feline tag:pets"), ["tagged~"]);
    assert_eq!(world.search("feline -two"), ["plain~"]);
    assert!(world.search("\"feline\"").is_empty());
}

#[test]
fn the_end_of_a_long_note_is_found_and_shown() {
    let body = "Nothing of interest is here. ".repeat(200) + "\n# Later\nIt began to rain.";
    let world = World::with(&[("long", &body)]).switched_on();
    assert!(world.sent().iter().all(|chunk| chunk.len() <= 400));
    let found = world.user.json(&["search", "weather"]);
    assert_eq!(hits(&found), ["long~"]);
    assert!(found["notes"][0]["excerpt"]["text"].as_str().unwrap().contains("began to rain"));
    assert!(world.user.ok(&["search", "weather", "--passages"]).contains("began to rain"));
}

#[test]
fn the_least_similarity_is_a_setting() {
    let world = World::with(&[("half", "cat rain")]).switched_on();
    assert_eq!(world.search("feline"), ["half~"]);
    configure(&world.user, &(config(&world.user) + "least-similarity = 0.8\n"));
    assert!(world.search("feline").is_empty());
}

#[test]
fn at_most_fifty_notes_are_added_by_meaning() {
    let world = World::with(&[]);
    (0..60).for_each(|n| write(&world.user, &format!("n{n}"), "kind: note", "cat"));
    assert_eq!(world.switched_on().user.json(&["search", "feline"])["count"], 50);
}
