//! What goes wrong in a working day, on purpose. `SEED` chooses other random moments and inputs.

#[path = "../common/mod.rs"]
mod common;

mod kills;
mod limits;
mod parsers;
mod surroundings;
mod writers;

use common::Sandbox;

fn seed() -> u64 {
    std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap())
}

fn body(user: &Sandbox, id: &str) -> String {
    user.json(&["show", id, "--reveal"])["note"]["body"].as_str().unwrap().to_owned()
}

fn put(user: &Sandbox, id: &str, title: &str, body: &str) {
    user.write(&format!("{id}.md"), format!("---\nid: {id}\ntitle: {title}\n---\n{body}"));
}
