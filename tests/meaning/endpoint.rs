//! What goes to an endpoint, and what happens when it fails.

use crate::common::server::{Server, reply};
use crate::common::{snapshot, stdout};
use crate::world::{World, config, hits, write};

const TOKEN: &str = "sk-MARKERa1b2c3d4e5f6g7h8i9j0k1l2";

#[test]
fn no_secret_is_in_any_request() {
    let world = World::with(&[
        ("span", "before\n```secret\nMARKER in a span\n```\nafter"),
        ("long-span", &format!("intro\n```secret\n{}```", "MARKER line.\n".repeat(200))),
        ("token", &format!("the key is {TOKEN} now")),
    ]);
    write(&world.user, "MARKER-sensitive", "sensitive: true", "MARKER body");
    write(&world.user, "MARKER-system", "kind: sys", "MARKER body");
    write(&world.user, "MARKER-trashed", "deleted: true", "MARKER body");
    world.user.write("title.md", format!("---\nid: title\ntitle: titled {TOKEN}\n---\nplain"));
    let world = world.switched_on();
    world.search(&format!("where is {TOKEN}"));
    world.search("body is:sensitive");
    let sent = world.sent().join("\n");
    for harmless in ["before", "after", "intro", "the key is", "titled", "where is"] {
        assert!(sent.contains(harmless), "{harmless} is not in {sent}");
    }
    assert!(!sent.contains("MARKER") && !sent.contains("note_get"), "{sent}");
}

#[test]
fn the_key_comes_from_its_variable_and_is_neither_stored_nor_shown() {
    let mut world = World::with(&[("a", "cat")]);
    world.user.set_env("MY_KEY", "opensesame");
    world.user.ok(&[world.switch(), vec!["--key-env", "MY_KEY"]].concat());
    let request = &world.server.requests()[0];
    assert_eq!(request.headers["authorization"], "Bearer opensesame");
    assert!(request.path == "/embeddings" && request.body.contains(r#""model":"topics""#));
    world.fail_with(|_| Some(reply("401 Unauthorized", "bad key opensesame")));
    let said = world.user.fails(&["search", "cat", "--by", "meaning"]);
    assert!(said.contains("401") && !said.contains("opensesame"), "{said}");
    for (path, (bytes, _)) in snapshot(&world.user.home) {
        assert!(!String::from_utf8_lossy(&bytes).contains("opensesame"), "{path:?}");
    }
}

#[test]
fn a_key_given_in_place_of_a_name_or_in_the_address_is_refused_and_not_kept() {
    let world = World::with(&[("a", "cat")]);
    let with_password = world.server.url.replace("//", "//me:opensesame@");
    for args in [
        [world.switch(), vec!["--key-env", "opensesame"]].concat(),
        vec!["index", "meaning", "on", "--model", "m", "--endpoint", &with_password],
    ] {
        let said = world.user.fails(&args);
        assert!(said.contains("key-env") && !said.contains("opensesame"), "{said}");
    }
    assert!(config(&world.user).is_empty() && world.server.requests().is_empty());
}

#[test]
fn when_the_endpoint_fails_text_answers_and_the_reason_is_given() {
    let world = World::with(&[("a", "cat")]).switched_on();
    for (answer, reason) in [
        (reply("500 Oops", ""), "500"),
        (reply("200 OK", "<html>"), "one vector for each text"),
        (reply("200 OK", r#"{"data":[{"embedding":[]}]}"#), "one vector for each text"),
        (reply("200 OK", r#"{"data":[{"embedding":[1,2]}]}"#), "index rebuild"),
    ] {
        world.fail_with(move |_| Some(answer.clone()));
        let output = world.user.command(&["search", "cat"]).output().unwrap();
        let said = String::from_utf8(output.stderr.clone()).unwrap();
        assert!(said.starts_with("Text search only") && said.contains(reason), "{said}");
        assert_eq!(stdout(output), "a\ta\tcat");
    }
}

#[test]
fn an_endpoint_that_never_answers_does_not_hang_a_search() {
    let world = World::with(&[("a", "cat")]).switched_on();
    world.fail_with(|_| {
        loop {
            std::thread::park()
        }
    });
    let found = world.user.json(&["search", "cat"]);
    assert_eq!(hits(&found), ["a"]);
    assert!(found["problems"][0].as_str().unwrap().contains("timeout"), "{found}");
}

#[test]
fn notes_do_not_follow_a_redirect() {
    let (world, other) = (World::with(&[("a", "cat")]), Server::start(|_| reply("200 OK", "")));
    let moved = reply(&format!("307 Moved\r\nlocation: {}/embeddings", other.url), "");
    world.fail_with(move |_| Some(moved.clone()));
    world.user.fails(&world.switch());
    assert!(other.requests().is_empty());
}

#[test]
fn the_proxy_variables_are_honoured() {
    let (mut world, proxy) = (World::with(&[("a", "cat")]), Server::start(|_| reply("403 No", "")));
    world.user.set_env("HTTP_PROXY", &proxy.url);
    world.user.fails(&world.switch());
    assert!(proxy.take()[0].path.starts_with(&world.server.url) && world.sent().is_empty());
    world.user.set_env("NO_PROXY", "127.0.0.1");
    assert_eq!(world.switched_on().search("feline"), ["a~"]);
}
