//! Consent, plans and reveals, from an agent's shell and the user's side.

#[path = "../common/mod.rs"]
mod common;

mod consent;
mod crashes;
mod inbox;
mod lifecycle;
mod reveal;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Output;

use common::{Sandbox, snapshot};

const SESSION: &str = "session-aaaaaaaa-0000";
const SECRET: &str = "n-mvyqd8g0secr";
const TODO: &str = "n-mw015wlctodo";

fn as_agent(sandbox: &Sandbox, session: &str, args: &[&str]) -> Output {
    sandbox.command(args).env("DSH_SESSION_ID", session).output().unwrap()
}

/// The bytes of the notes, without our own state or the history.
fn notes(sandbox: &Sandbox) -> BTreeMap<PathBuf, Vec<u8>> {
    let is_note = |path: &PathBuf| {
        path.components().count() == 1
            && path.extension().is_some_and(|extension| extension == "md")
    };
    snapshot(&sandbox.store)
        .into_iter()
        .filter(|(path, _)| is_note(path))
        .map(|(path, (bytes, _))| (path, bytes))
        .collect()
}

/// Runs an agent's command that must wait for the user, changing no note, and returns the plan's id.
#[track_caller]
fn proposed(sandbox: &Sandbox, args: &[&str]) -> String {
    let before = notes(sandbox);
    let said = common::stderr(as_agent(sandbox, SESSION, args));
    assert!(said.contains("waits for the user"), "{args:?}: {said}");
    assert_eq!(notes(sandbox), before, "{args:?}");
    said.split_whitespace().last().unwrap().to_owned()
}

fn state(sandbox: &Sandbox, plan: &str) -> String {
    sandbox.json(&["plan", "show", plan])["plan"]["state"].as_str().unwrap().to_owned()
}
