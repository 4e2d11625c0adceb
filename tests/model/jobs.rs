//! Batches: their limits, and stopping and resuming them.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::common::{Sandbox, eventually};
use crate::mock::{Act, Mock, say};
use crate::{add, configure, newest_job, notes, with_model};

#[track_caller]
pub fn ended(sandbox: &Sandbox, id: &str) -> Value {
    let job = || sandbox.json(&["job", "show", id])["job"].clone();
    assert!(eventually(|| job()["state"] != "running"));
    job()
}

/// The arguments that title four notes, one at a time.
fn batch() -> (Sandbox, Mock, Vec<String>) {
    let (sandbox, mock) = with_model();
    configure(&sandbox, "concurrency = 1");
    let ids = (0..4).map(|number| add(&sandbox, "old", &format!("word-{number}")));
    let args = ["plan", "new", "title"].map(String::from).into_iter().chain(ids).collect();
    (sandbox, mock, args)
}

fn times_asked(mock: &Mock) -> [usize; 4] {
    [0, 1, 2, 3].map(|number| mock.asked(&format!("word-{number}")))
}

#[test]
fn a_stopped_job_waits_and_then_pays_only_for_what_is_left() {
    for (signal, state) in
        [(Some(Signal::KILL), "interrupted"), (Some(Signal::INT), "cancelled"), (None, "cancelled")]
    {
        let (sandbox, mock, args) = batch();
        let before = notes(&sandbox);
        mock.always("word-2", Act::Hold);
        let mut command = sandbox.command(&[]);
        let mut child =
            command.args(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        mock.wait_until_asked("word-2");
        let id = newest_job(&sandbox)["id"].as_str().unwrap().to_owned();
        assert!(sandbox.fails(&["job", "resume", &id]).contains("running already"));
        match signal {
            Some(signal) => kill_process(Pid::from_child(&child), signal).unwrap(),
            None => drop(sandbox.ok(&["job", "cancel", &id])),
        }
        assert!(!child.wait().unwrap().success());
        assert!(sandbox.ok(&["job", "list"]).contains(&format!("{state} (2 of 4 done)")));
        assert_eq!(times_asked(&mock), [1, 1, 1, 0]);

        mock.clear();
        assert_eq!(sandbox.ok(&["job", "resume", &id]).lines().count(), 4);
        assert_eq!((times_asked(&mock), notes(&sandbox)), ([1, 1, 2, 1], before));
        assert_eq!(sandbox.json(&["job", "approve", &id])["decided"], 4);
        assert_eq!(sandbox.ok(&["list"]).matches("About word-").count(), 4);
    }
}

#[test]
fn a_crash_between_a_plan_and_its_checkpoint_costs_nothing_and_doubles_nothing() {
    let (sandbox, mock, args) = batch();
    let plans = crate::common::stdout(sandbox.command(&[]).args(args).output().unwrap());
    let id = newest_job(&sandbox)["id"].as_str().unwrap().to_owned();
    let file = format!(".dsh-notes/jobs/{id}/steps.jsonl");
    let log = std::fs::read(sandbox.store.join(&file)).unwrap();
    sandbox.write(&file, &log[..log.len() - 9]);
    assert_eq!(newest_job(&sandbox)["state"], "interrupted");
    assert_eq!((sandbox.ok(&["job", "resume", &id]), times_asked(&mock)), (plans, [1; 4]));
    assert_eq!(sandbox.json(&["plan", "list"])["count"], 4);
}

#[test]
fn a_bad_reply_fails_its_step_and_an_empty_account_stops_the_job() {
    let (sandbox, mock, args) = batch();
    mock.once("word-0", say("Two\nlines"));
    mock.once("word-2", Act::Status(402, 0));
    let output = sandbox.command(&[]).args(args).output().unwrap();
    assert_eq!(output.stdout.iter().filter(|&&byte| byte == b'\n').count(), 1);
    let said = crate::common::stderr(output);
    assert!(said.contains("no credit") && said.contains("3 steps are not done"), "{said}");
    assert_eq!(times_asked(&mock), [1, 1, 1, 0]);
    sandbox.ok(&["job", "resume", newest_job(&sandbox)["id"].as_str().unwrap()]);
    assert_eq!(times_asked(&mock), [2, 1, 2, 1]);
}

#[test]
fn no_more_notes_are_in_flight_than_allowed() {
    let (sandbox, mock, args) = batch();
    configure(&sandbox, "concurrency = 2");
    mock.always("word-", Act::Hold);
    let id = crate::common::stdout(
        sandbox.command(&["job", "start"]).args(&args[2..]).output().unwrap(),
    );
    ["word-0", "word-1"].into_iter().for_each(|word| mock.wait_until_asked(word));
    sandbox.ok(&["job", "cancel", &id]);
    assert_eq!(ended(&sandbox, &id)["state"], "cancelled");
    assert_eq!(times_asked(&mock), [1, 1, 0, 0]);
}
