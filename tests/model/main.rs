//! The model, workflows, research and jobs, against a mock on the loopback interface.

#[path = "../common/mod.rs"]
mod common;
#[macro_use]
#[path = "../dsh/host.rs"]
mod host;
#[path = "../dsh/model.rs"]
mod model;
#[path = "../dsh/world.rs"]
mod world;

mod agent;
mod app;
mod client;
mod duplicates;
mod helpers;
mod jobs;
mod mock;
mod planted;
mod real_dsh;
mod research;
mod workflows;

use std::collections::BTreeMap;
use std::path::PathBuf;

use common::{Sandbox, snapshot};
use mock::Mock;

const KEY: &str = "made-up-key-4f2a";

/// A user whose DeepSeek is the mock.
fn with_model() -> (Sandbox, Mock) {
    let (mut sandbox, mock) = (Sandbox::new(), Mock::start());
    sandbox.set_env("DEEPSEEK_BASE_URL", mock.url());
    sandbox.set_env("DEEPSEEK_API_KEY", KEY);
    (sandbox, mock)
}

fn configure(sandbox: &Sandbox, model_table: &str) {
    world::write(
        &sandbox.home.join(".config/dsh-notes/config.toml"),
        format!("[model]\n{model_table}\n"),
    );
}

fn add(sandbox: &Sandbox, title: &str, body: &str) -> String {
    common::stdout(sandbox.pipe(&["add", "--title", title], body))
}

/// As it is on disk, secrets included.
fn body(sandbox: &Sandbox, wanted: &str) -> String {
    let id = sandbox.json(&["show", wanted])["note"]["id"].as_str().unwrap().to_owned();
    sandbox.note(&id).split_once("\n---\n").unwrap().1.to_owned()
}

fn notes(sandbox: &Sandbox) -> BTreeMap<PathBuf, Vec<u8>> {
    let is_note =
        |path: &PathBuf| path.iter().count() == 1 && path.extension().is_some_and(|it| it == "md");
    let files = snapshot(&sandbox.store).into_iter().filter(|(path, _)| is_note(path));
    files.map(|(path, (bytes, _))| (path, bytes)).collect()
}

/// Runs a workflow, which must change no note, and gives what it prints: its plans' ids.
#[track_caller]
fn plan(sandbox: &Sandbox, args: &[&str]) -> String {
    let before = notes(sandbox);
    let plans = sandbox.ok(&[&["plan", "new"], args].concat());
    assert_eq!(notes(sandbox), before, "{args:?}");
    plans
}

#[track_caller]
fn apply(sandbox: &Sandbox, args: &[&str]) {
    let plans = plan(sandbox, args);
    assert!(plans.starts_with("p-"), "{args:?} made no plan");
    plans.lines().for_each(|plan| drop(sandbox.ok(&["plan", "approve", plan])));
}

/// Runs a workflow that must fail with neither a change nor a plan, and gives the error's code.
#[track_caller]
fn refused(sandbox: &Sandbox, args: &[&str]) -> String {
    let before = (notes(sandbox), sandbox.ok(&["plan", "list"]));
    let output = sandbox.command(&[&["plan", "new", "--json"], args].concat()).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert_eq!((notes(sandbox), sandbox.ok(&["plan", "list"])), before, "{args:?}");
    let failure: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    failure["code"].as_str().unwrap().to_owned()
}

fn newest_job(sandbox: &Sandbox) -> serde_json::Value {
    sandbox.json(&["job", "list"])["jobs"][0].clone()
}
