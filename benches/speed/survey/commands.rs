//! The lines of `commands.txt`, each a fresh process.

use std::fs::File;
use std::process::Command;
use std::time::Instant;

use regex::{Captures, Regex};

use super::{Column, millis};
use crate::generate::Store;
use crate::lab::{self, Lab, time};

const ROUNDS: usize = 3;
/// These wait for a person, another program or a model. Other rows and pages time what is ours.
const LEFT_OUT: [&str; 5] = ["tui", "mcp", "slides present", "model test", "index meaning on"];

fn bare(line: &str) -> &str {
    line.trim_start_matches(['!', '?', ' '])
}

fn lines() -> Vec<&'static str> {
    let lines = Vec::from_iter(include_str!("commands.txt").lines().filter(|it| &it[..1] != "#"));
    let manual = include_str!("../../../docs/commands.md");
    for row in Regex::new(r"(?m)^\| `([a-z -]+[a-z])").unwrap().captures_iter(manual) {
        let timed = lines.iter().any(|it| bare(it).starts_with(&row[1]));
        assert!(timed || LEFT_OUT.contains(&&row[1]), "commands.txt lacks `{}`", &row[1]);
    }
    lines
}

fn command(lab: &Lab, store: &Store, line: &str) -> Command {
    let Some((name, _)) = line.split_once(" {") else {
        return lab.ours(&store.dir, &Vec::from_iter(line.split(' ')));
    };
    let (verb, args) = (if name == "prompt" { name } else { "tool" }, &line[name.len()..]);
    let request = lab.write("request", &format!(r#"{{"name": "{name}", "args": {args}}}"#));
    let mut command = lab.ours(&store.dir, &["bridge", verb]);
    command.stdin(File::open(request).unwrap());
    command
}

/// The files that the lines name.
fn furnish(lab: &Lab, store: &Store) {
    crate::sessions::session(&lab.path(".dsh"), &lab.path(""), 0, &["words".into()], 10_000);
    lab.write(".dsh/profiles/web/cordis.patch.yml", "");
    // Work is only queued, so this is never started.
    lab.write(".config/dsh-notes/config.toml", "dsh-command = \"false\"\n");
    lab.write("PAGE.md", "# A page\n\nIts text.\n");
    image::RgbImage::new(64, 64).save(lab.path("PICTURE.png")).unwrap();
    let example = lab.ours(&store.dir, &["diagram", "example"]).output().unwrap();
    lab.write("DESCRIPTION.json", str::from_utf8(&example.stdout).unwrap());
    time(&mut lab.ours(&store.dir, &["export", "EXPORTED.json", "--note", &store.other]), "");
    time(lab.program("git").args(["init", "--quiet", "--bare", "REMOTE.git"]), "");
}

pub fn commands(lab: &Lab, store: &Store) -> Column {
    furnish(lab, store);
    let (word, id) =
        (Regex::new("[A-Z]{3,}").unwrap(), Regex::new(r"\b[a-z]-[0-9a-z]{6,}").unwrap());
    let (lines, mut last) = (lines(), String::new());
    let mut timings = vec![Vec::new(); lines.len()];
    let mut failed = vec![false; lines.len()];
    for round in 1..=ROUNDS {
        for (nth, line) in lines.iter().enumerate() {
            if line.starts_with('!') && round < ROUNDS {
                continue;
            }
            let bare = bare(line);
            let filled = word.replace_all(bare, |word: &Captures| match &word[0] {
                "NOTE" => store.sample.clone(),
                "OTHER" => store.other.clone(),
                "LAST" => last.clone(),
                "NEW" => format!("new-{round}-{nth}"),
                "PAGE" => "PAGE.md".into(),
                "PICTURE" => "PICTURE.png".into(),
                "REMOTE" => lab.path("REMOTE.git").display().to_string(),
                name @ ("DESCRIPTION" | "EXPORTED") => format!("{name}.json"),
                other => other.into(),
            });
            let (mut command, started) = (command(lab, store, &filled), Instant::now());
            let output = command.output().unwrap();
            timings[nth].push(lab::millis(started.elapsed()));
            let printed = String::from_utf8_lossy(&output.stdout);
            let worked = output.status.success() && !printed.starts_with(r#"{"error""#);
            let said = String::from_utf8_lossy(&output.stderr);
            if !worked && !line.contains("? ") {
                eprintln!("`{filled}` failed: {said}{printed:.300}");
                failed[nth] = true;
            }
            let makes = ["add ", "create", "dispatch ", "duplicate ", " new ", "job start"];
            if makes.iter().any(|verb| bare.contains(verb)) && !bare.contains("s add") {
                last = id.find(&printed).map_or(printed.trim(), |id| id.as_str()).into();
            }
        }
    }
    let row = |(nth, mut taken): (usize, Vec<f64>)| {
        taken.sort_by(f64::total_cmp);
        let cell = if failed[nth] { "**failed**".into() } else { millis(taken[taken.len() / 2]) };
        (format!("`{}`", bare(lines[nth])), cell)
    };
    timings.into_iter().enumerate().map(row).collect()
}
