//! Search by meaning in the app.

use std::sync::Mutex;
use std::sync::mpsc::channel;

use crate::common::server::reply;
use crate::common::{Pty, Sandbox, eventually, keys};
use crate::hub::{hub, user_of};
use crate::model;
use crate::world::{World, config, write};

const BADGE: &str = "≈ by meaning";

fn started(user: &Sandbox) -> Pty {
    let mut app = user.tui(&[], 100, 24);
    app.wait_for("dsh-notes");
    app
}

fn answer(app: &mut Pty, question: &str, text: &str) {
    app.wait_for(question).paste(text).send(keys::ENTER);
}

fn choose(app: &mut Pty, choice: &str) {
    app.send(keys::ctrl('p')).paste("by meaning").wait_for("on, off or model").send(keys::ENTER);
    answer(app, "Use the default model", choice);
}

fn search<'a>(app: &'a mut Pty, query: &str) -> &'a mut Pty {
    app.send(keys::ctrl('k')).paste(query)
}

#[test]
fn a_hit_by_meaning_has_a_badge_and_opens() {
    let world = World::with(&[("pet", "the cat sleeps"), ("sky", "rain falls")]).switched_on();
    let mut app = started(&world.user);
    search(&mut app, "weather").wait_for(BADGE).wait_gone("pet");
    app.send(keys::ENTER).wait_for("rain falls").paste("wet ").quit();
    assert!(world.user.note("sky").contains("wet "));
}

#[test]
fn text_hits_show_and_open_while_the_model_is_thinking() {
    let world =
        World::with(&[("exact", "a feline"), ("near", "a cat"), ("other", "x")]).switched_on();
    let (release, held) = channel::<()>();
    world.fail_with(move |_| held.recv().ok().map(|()| vec![]));
    let mut app = started(&world.user);
    search(app.wait_for("other"), "feline").wait_gone("other").wait_for("a feline");
    assert!(!app.text().contains(BADGE));
    drop(release);
    app.wait_for(BADGE).wait_for("near").quit();
}

#[test]
fn an_open_search_follows_notes_that_are_saved_and_hidden() {
    let world = World::with(&[("sky", "rain")]).switched_on();
    let mut app = started(&world.user);
    search(app.wait_for("sky"), "feline");
    write(&world.user, "pet", "kind: note", "cat");
    app.wait_for(BADGE);
    write(&world.user, "pet", "sensitive: true", "cat");
    app.wait_gone(BADGE);
    assert!(eventually(|| !world.holds_vector_of("cat")));
    app.quit();
}

#[test]
fn the_status_line_says_why_only_text_answers() {
    let world = World::with(&[("pet", "a cat")]).switched_on();
    world.fail_with(|_| Some(reply("503 Away", "")));
    let mut app = started(&world.user);
    search(&mut app, "cat").wait_for("Text search only").wait_for("503").wait_for("a cat").quit();
}

#[test]
fn the_palette_downloads_the_model_behind_a_bar_and_turns_it_off_again() {
    let (release, held) = channel::<()>();
    let held = Mutex::new(held);
    let user = user_of(&hub(model::files(), move |reply| {
        held.lock().unwrap().recv().map_or(reply, |()| vec![])
    }));
    let mut app = started(&user);
    choose(&mut app, "default");
    app.wait_for("░ Text search only: downloading the model");
    search(&mut app, "猫猫猫猫");
    drop(release);
    app.wait_for(BADGE).wait_gone("Text search only");
    assert!(config(&user).contains("on = true"));
    choose(&mut app, "off");
    app.wait_for("is off").wait_gone(BADGE).quit();
    assert!(config(&user).contains("on = false"));
}

#[test]
fn the_palette_sets_up_an_endpoint() {
    let mut world = World::with(&[("pet", "a cat")]);
    world.user.set_env("MY_KEY", "opensesame");
    let mut app = started(&world.user);
    choose(&mut app, "endpoint");
    answer(&mut app, "Such as", &world.server.url);
    answer(&mut app, "model's name", "topics");
    answer(&mut app, "key's variable", "MY_KEY");
    search(app.wait_for("is on"), "feline").wait_for(BADGE).quit();
    assert_eq!(world.server.requests()[0].headers["authorization"], "Bearer opensesame");
    assert_eq!(world.search("feline"), ["pet~"]);
}

#[test]
fn turning_it_off_elsewhere_stops_an_open_app_from_sending() {
    let world = World::with(&[("pet", "a cat")]).switched_on();
    let mut app = started(&world.user);
    search(&mut app, "feline").wait_for(BADGE);
    world.user.ok(&["index", "meaning", "off"]);
    world.sent();
    write(&world.user, "later", "kind: note", "a feline");
    app.wait_for("later").wait_gone(BADGE).quit();
    assert!(world.sent().is_empty());
}
