//! Listing sessions and opening a transcript. The peer only decompresses the logs, which is the
//! least that reading them whole could cost.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::generate::{Store, long_text};
use crate::lab::{Lab, time};
use crate::table::Unit;
use crate::terminal::Terminal;

const SESSIONS: usize = 1000;
const START_MS: i64 = 1_780_000_000_000;
/// The generated text has no capitals.
const FIRST_WORDS: &str = "FIRST QUESTION";
const LAST_WORDS: &str = "LAST ANSWER";
const TITLE: &str = "TALK";

/// Writes a session as DSH 0.2 does, a frame to an event, and returns its last event's number.
/// Turns are added until the log holds `bytes` of JSON.
pub fn session(home: &Path, cwd: &Path, number: usize, texts: &[String], bytes: usize) -> usize {
    let id = format!("session-{number:08x}");
    let header =
        json!({"type": "session", "version": 4, "id": id, "createdAt": START_MS, "cwd": cwd});
    let mut lines = vec![format!("{header}\n")];
    let mut add = |kind: &str, data: Value| {
        let (seq, at) = (lines.len(), START_MS + (number + lines.len() * 1000) as i64);
        let event =
            json!({"type": kind, "seq": seq, "time": at, "data": data, "surfaceOp": "append"});
        lines.push(format!("{event}\n"));
        lines[seq].len()
    };
    let content = |text: &str| json!([{"type": "text", "text": text}]);
    let question = |text: &str| json!({"source": {"kind": "user"}, "content": content(text)});
    let answer = |text: &str| json!({"message": {"content": content(text)}});
    let mut written = add("user/message", question(FIRST_WORDS));
    written += add("session/title", json!({"title": format!("{TITLE} {number}")}));
    let mut texts = texts.iter().cycle().skip(number);
    while written < bytes {
        let [asked, output, answered] = [(); 3].map(|()| texts.next().unwrap());
        written += add("user/message", question(&asked[..asked.floor_char_boundary(200)]));
        written += add("tool/result", answer(output));
        written += add("assistant/message", answer(answered));
    }
    add("assistant/message", answer(LAST_WORDS));
    let mut packer = zstd::bulk::Compressor::new(3).unwrap();
    let frames: Vec<u8> =
        lines.iter().flat_map(|line| packer.compress(line.as_bytes()).unwrap()).collect();
    let dir = home.join(format!("sessions/--{}--/{id}", cwd.file_name().unwrap().display()));
    fs::create_dir_all(&dir).unwrap();
    fs::write(dir.join("session.v4.jsonl.zstd"), frames).unwrap();
    lines.len() - 1
}

fn ours(lab: &Lab, home: &Path, args: &[&str]) -> Command {
    let mut command = lab.ours(&home.join("notes"), args);
    command.env("DSH_HOME", home).env("XDG_CACHE_HOME", home.join("cache"));
    command
}

fn decompress(lab: &Lab, home: &Path) -> f64 {
    time(lab.program("zstd").arg("-tqr").arg(home.join("sessions")), "")
}

fn listing(lab: &Lab, texts: &[String]) {
    let home = lab.path("dsh-many");
    for number in 0..SESSIONS {
        let cwd = lab.path(&format!("project-{}", number % 20));
        let seq = session(&home, &cwd, number, texts, 200_000);
        // DSH's cache of titles lags a little behind the log.
        let rows = json!({"title": {"seq": seq - 2, "val": format!("{TITLE} {number}")}});
        let record = json!({"identity": {"createdAt": START_MS, "formatVersion": 4}, "rows": rows});
        let file =
            format!("dsh-many/storages/session_projcache/sessions/session-{number:08x}.json");
        lab.write(&file, &json!({"record": record}).to_string());
    }
    let mut command = ours(lab, &home, &["sessions"]);
    let last = format!("{TITLE} {}", SESSIONS - 1);
    let mut list = |cached: bool| {
        if !cached {
            let _ = fs::remove_dir_all(home.join("cache"));
        }
        time(&mut command, &last)
    };
    for (work, cached, titles) in [
        ("`sessions`", true, true),
        ("`sessions`, no cache", false, true),
        ("`sessions`, no cache of ours or of DSH's", false, false),
    ] {
        if !titles {
            fs::remove_dir_all(home.join("storages")).unwrap();
        }
        rustix::fs::sync();
        let [listed, peer] = lab.medians([&mut || list(cached), &mut || decompress(lab, &home)]);
        Unit::Millis.row(work, "1,000 of 200 KB", listed, ("zstd -t", peer), None);
    }
}

fn opening(lab: &Lab, texts: &[String]) {
    let home = lab.path("dsh-long");
    let app = ours(lab, &home, &["tui"]);
    session(&home, app.get_current_dir().unwrap(), 0, texts, 50_000_000);
    rustix::fs::sync();
    let open = |awaited: &str| {
        let mut terminal = Terminal::start(&app);
        terminal.until_shown(TITLE);
        terminal.settle().press("Q").until_shown(awaited)
    };
    let mut print = ours(lab, &home, &["transcript"]);
    let [latest, whole, printed, peer] = lab.medians([
        &mut || open(LAST_WORDS),
        // The view says so once it has everything and is waiting for more.
        &mut || open("─ live"),
        &mut || time(&mut print, FIRST_WORDS),
        &mut || decompress(lab, &home),
    ]);
    for (work, taken) in [
        ("Opening a transcript: its latest messages", latest),
        ("Opening a transcript: all of it read and masked", whole),
        ("`transcript`", printed),
    ] {
        Unit::Millis.row(work, "50 MB", taken, ("zstd -t", peer), None);
    }
}

pub fn measure(lab: &Lab, _: &[Store], seed: u64) {
    let texts: Vec<String> = (0..500).map(|nth| long_text(seed + nth, 3000, false)).collect();
    listing(lab, &texts);
    opening(lab, &texts);
}
