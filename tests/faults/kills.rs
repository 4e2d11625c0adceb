//! SIGKILL at random moments. `KILLS=1000` is the long run, which `.ci/extended` makes.

use std::process::Stdio;
use std::time::{Duration, Instant};

use super::*;

const PARTS: usize = 6;

fn part(nth: usize) -> String {
    format!("start of {nth}\n{}end of {nth}\n", "一行字 and some words\n".repeat(300))
}

fn put_parts(user: &Sandbox) {
    (0..PARTS).for_each(|nth| put(user, &format!("n-{nth}"), &format!("Part {nth}"), &part(nth)));
}

/// The bodies of the notes outside the trash. Listing them is also the next start after a kill.
fn live_bodies(user: &Sandbox) -> Vec<String> {
    let listing = user.json(&["list"]);
    assert!(listing["problems"].as_array().is_none_or(Vec::is_empty), "{listing}");
    let body = |note: &serde_json::Value| {
        let file = user.note(note["id"].as_str().unwrap());
        file.split_once("\n---\n").unwrap().1.to_owned()
    };
    listing["notes"].as_array().unwrap().iter().map(body).collect()
}

fn times_whole(bodies: &[String], nth: usize) -> usize {
    bodies.iter().filter(|body| body.contains(part(nth).trim())).count()
}

/// `prepare` gives the command. `check` looks at the store afterwards and says if the work is done.
fn kill_during(name: &str, prepare: fn(&Sandbox) -> Vec<String>, check: fn(&Sandbox) -> bool) {
    let wanted = std::env::var("KILLS").map_or(32, |count| count.parse::<usize>().unwrap()) / 4;
    let mut random = fastrand::Rng::with_seed(seed());
    let (mut lasts, mut kills, mut done_though_killed) = (None::<Duration>, 0, 0);
    while kills < wanted {
        let user = Sandbox::new();
        let mut command = user.command(&[]);
        command.args(prepare(&user)).stdout(Stdio::null()).stderr(Stdio::null());
        let (started, mut child) = (Instant::now(), command.spawn().unwrap());
        // The first run only shows how long one lasts. Later moments are likelier: it starts by reading.
        if let Some(lasts) = lasts {
            std::thread::sleep(lasts.mul_f64(random.f64().sqrt()));
            child.kill().unwrap();
        }
        let (status, took) = (child.wait().unwrap(), started.elapsed());
        let done = check(&user);
        if status.code().is_some() {
            assert!(status.success() && done, "{name}: {status}, and done is {done}");
            lasts = Some(took);
        } else {
            kills += 1;
            done_though_killed += usize::from(done);
            lasts = lasts.map(|lasts| lasts.mul_f64(1.05));
        }
        user.ok(&["add", "the lock is free"]);
    }
    println!("{name}: {kills} kills, {done_though_killed} of them after the point of no return");
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

#[test]
fn a_killed_save_leaves_the_old_text_or_the_new() {
    let prepare = |user: &Sandbox| {
        put(user, "n-0", "Part", &part(0));
        words(&["edit", "n-0", "--body", &part(1)])
    };
    kill_during("saving", prepare, |user| {
        let done = live_bodies(user) == [part(1)];
        let old =
            if done { user.ok(&["history", "n-0", "--show", "1"]) } else { body(user, "n-0") };
        assert_eq!(old.trim(), part(0).trim());
        done
    });
}

#[test]
fn a_killed_import_leaves_whole_notes_and_finishes_when_run_again() {
    let prepare = |user: &Sandbox| {
        for nth in 0..PARTS {
            let dir = user.project.join(format!("vault/folder {}", nth % 2));
            std::fs::create_dir_all(&dir).unwrap();
            std::fs::write(dir.join(format!("{nth}.md")), part(nth)).unwrap();
        }
        words(&["import", "vault", "--yes"])
    };
    kill_during("importing", prepare, |user| {
        let before = live_bodies(user);
        assert!(before.iter().all(|body| (0..PARTS).any(|nth| *body == part(nth))));
        user.ok(&["import", "vault", "--yes"]);
        let after = live_bodies(user);
        assert!(after.len() == PARTS && (0..PARTS).all(|nth| times_whole(&after, nth) == 1));
        assert_eq!(user.json(&["list", "--folder", "folder 1"])["count"], PARTS / 2);
        before.len() == PARTS
    });
}

/// Each text is in exactly one note outside the trash, and the notes are as many as before or after.
fn all_or_nothing(user: &Sandbox, before: usize, after: usize) -> bool {
    let bodies = live_bodies(user);
    assert!((0..PARTS).all(|nth| times_whole(&bodies, nth) == 1));
    assert!([before, after].contains(&bodies.len()), "{} notes", bodies.len());
    bodies.len() == after
}

#[test]
fn a_killed_merge_is_made_whole_or_not_at_all() {
    let prepare = |user: &Sandbox| {
        put_parts(user);
        words(&["archive", "--yes", "n-0", "n-1", "n-2", "n-3", "n-4", "n-5"])
    };
    kill_during("merging", prepare, |user| all_or_nothing(user, PARTS, 1));
}

#[test]
fn a_killed_plan_is_applied_whole_or_not_at_all() {
    let prepare = |user: &Sandbox| {
        let book: String =
            (0..PARTS).map(|nth| format!("# Chapter {nth}\n\n{}\n", part(nth))).collect();
        put(user, "n-book", "Book", &book);
        words(&["plan", "approve", &user.ok(&["plan", "new", "split", "n-book"])])
    };
    kill_during("applying a plan", prepare, |user| all_or_nothing(user, 1, PARTS + 1));
}
