//! Input past, far past and just under each stated limit, with memory and processor time capped.

use std::fs;

use base64::prelude::*;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::*;
use crate::common::BIN;
use crate::common::server::{Server, reply};

const MIB: usize = 1 << 20;
const CPU_SECONDS: u32 = 60;

/// A shell line, its cap in MiB, its exit code, and words that it prints.
type Case<'a> = (&'a str, usize, i32, &'a str);

fn user() -> Sandbox {
    let user = Sandbox::new();
    put(&user, "n-one", "First", "old\n");
    user
}

fn file(user: &Sandbox, name: &str, bytes: impl AsRef<[u8]>) {
    let path = user.project.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// Makes a file 8 GiB long without using the disk.
fn stretch(user: &Sandbox, name: &str) {
    let file = fs::File::options().create(true).append(true).open(user.project.join(name));
    file.unwrap().set_len(8 << 30).unwrap();
}

fn prose(bytes: usize) -> String {
    let line = "The quick brown fox jumps over the lazy dog, and then it rests.\n";
    line.repeat(bytes / line.len() + 1)[..bytes].to_owned()
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// Runs every case, so that one failure does not hide the next.
#[track_caller]
fn check(user: &Sandbox, may_write: bool, cases: &[Case<'_>]) {
    // By size and time, since some files are too large to read. A lock is an empty file.
    let store = || -> Vec<_> {
        let entries = WalkDir::new(&user.store).sort_by_file_name().into_iter().flatten();
        let files = entries.filter_map(|it| Some((it.metadata().ok()?, it.into_path())));
        let files = files.filter(|(about, _)| about.is_file() && about.len() > 0);
        files.map(|(about, path)| (path, about.len(), about.modified().unwrap())).collect()
    };
    let failure = |&(line, mib, code, words): &Case<'_>| {
        let before = store();
        let caps = [format!("--data={}", mib * MIB), format!("--cpu={CPU_SECONDS}")];
        let script = format!(r#"notes() {{ "$0" "$@"; }}; exec 2>&1; {line}"#);
        let mut command = user.program("prlimit");
        let output = command.args(caps).args(["--core=0", "sh", "-c", &script, BIN]).output();
        let output = output.expect("prlimit, from util-linux");
        let (said, changed) = (String::from_utf8_lossy(&output.stdout), store() != before);
        (output.status.code() != Some(code) || !said.contains(words) || changed && !may_write).then(
            || format!("{line}\n  {}, store changed: {changed}\n  {said:.600}", output.status),
        )
    };
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn a_note_or_header_over_its_limit_is_refused() {
    let user = user();
    file(&user, "over", prose(64 * MIB + 1));
    stretch(&user, "huge.md");
    stretch(&user, "huge.jsonl");
    stretch(&user, "../.dsh/notes/n-huge.md");
    put(&user, "n-head", &"a".repeat(MIB), "");
    let cases = [
        ("notes add <over", 256, 1, "64 MiB"),
        ("yes | notes add", 256, 1, "64 MiB"),
        ("yes | notes capture --quote", 256, 1, "64 MiB"),
        ("yes | notes edit n-one --append -", 256, 1, "64 MiB"),
        ("yes | notes status -", 256, 1, "64 MiB"),
        ("notes import huge.md --yes", 64, 1, "64 MiB"),
        // A line may hold attachments too.
        ("notes import huge.jsonl --yes", 1280, 1, "64 MiB"),
        ("notes list", 64, 0, "64 MiB"),
        ("notes edit n-huge --append x", 64, 1, "64 MiB"),
        ("notes edit n-head --append x", 64, 1, "1 MiB"),
    ];
    check(&user, false, &cases);
    let mut app = common::Pty::spawn(&user, "prlimit", &["--data=134217728", BIN, "tui"], 120, 30);
    app.wait_for("over 64 MiB").wait_for("header over 1 MiB").quit();
}

#[test]
fn a_note_just_under_the_limit_is_kept_whole() {
    let (user, text) = (user(), prose(64 * MIB - 4096));
    put(&user, "n-big", "Big", &text);
    check(&user, true, &[("notes edit n-big --append end", 512, 0, "n-big")]);
    let saved = user.note("n-big");
    assert!(saved.len() > text.len() && saved.trim_end().ends_with("end"));
}

#[test]
fn a_header_under_the_limit_costs_no_more_than_its_size() {
    let headers = [
        ("tags", format!("tags: {}\n", numbered(100_000, |n| format!("t{n}, ")))),
        ("keys", numbered(90_000, |n| format!("k{n}: v\n"))),
        ("comments", "# again\n".repeat(100_000)),
        ("nested", format!("tags: {}{}\n", "[".repeat(400_000), "]".repeat(400_000))),
        ("aliases", format!("tags: [&a {}, {}]\n", "x".repeat(400_000), "*a,".repeat(100_000))),
    ];
    let user = user();
    let lines = headers.map(|(name, header)| {
        file(&user, &format!("{name}.md"), format!("---\ntitle: T\n{header}---\ntext\n"));
        format!("notes import {name}.md --dry-run")
    });
    check(&user, false, &lines.each_ref().map(|line| (&**line, 128, 0, "1 new")));
}

#[test]
fn an_agent_is_told_the_limit_over_either_protocol() {
    let user = user();
    let create = |name: &str, key: &str, value: Value| {
        let mut args = json!({"action": "create", "title": "T", "body": "text"});
        args[key] = value;
        file(&user, name, format!("{}\n", json!({"name": "note_manage", "args": args})));
        let client = json!({"name": "test", "version": "1"});
        let start =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        let call = json!({"name": "note_manage", "arguments": args});
        let start = json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": start});
        let call = json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": call});
        file(&user, &format!("{name}.mcp"), format!("{start}\n{call}\n"));
    };
    create("over", "body", "x".repeat(8 * MIB).into());
    create("under", "body", "x".repeat(8 * MIB - 1024).into());
    create("tags", "tags", (0..200_000).map(|n| format!("t{n}")).collect());
    let cases = [
        ("notes bridge tool <over", 64, 0, "8 MiB"),
        ("notes bridge tool </dev/zero", 64, 0, "8 MiB"),
        ("notes mcp <over.mcp", 128, 0, "8 MiB"),
        ("notes bridge tool <tags", 128, 0, "1 MiB"),
        ("notes bridge tool <under", 128, 0, "revision"),
    ];
    check(&user, false, &cases[..4]);
    check(&user, true, &cases[4..]);
}

#[test]
fn an_image_or_attachment_over_its_limit_is_refused() {
    let user = user();
    // One pixel on a canvas of any size.
    let gif = |width: u16, height: u16, padding: usize| {
        let rest = b"\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
        let size = [width.to_le_bytes(), height.to_le_bytes()].concat();
        [&b"GIF89a"[..], &size, rest, &vec![0; padding]].concat()
    };
    stretch(&user, "huge.png");
    file(&user, "wide.gif", gif(10_001, 10_000, 0));
    file(&user, "vast.gif", gif(u16::MAX, u16::MAX, 0));
    file(&user, "heavy.gif", gif(1, 1, 5 * MIB));
    file(&user, "under.gif", gif(10_000, 10_000, 5 * MIB - 100));
    file(&user, "vault/a.md", "[paper](paper.pdf)");
    stretch(&user, "vault/paper.pdf");
    let encoded = BASE64_STANDARD.encode(gif(1, 1, 8 * MIB));
    let line = json!({"body": "![](assets/a.gif)", "assets": {"a.gif": encoded}});
    file(&user, "heavy.jsonl", line.to_string());
    user.write("assets/b.gif", encoded);
    put(&user, "n-two", "Second", "![](assets/b.gif)");
    let cases = [
        ("notes assets add n-one huge.png", 64, 1, "50 MiB"),
        ("notes assets add n-one wide.gif", 64, 1, "100 megapixels"),
        ("notes assets add n-one vast.gif", 64, 1, "100 megapixels"),
        ("notes assets add n-one heavy.gif", 64, 1, "5 MiB"),
        ("notes import vault --dry-run", 64, 0, "50 MiB"),
        ("notes import heavy.jsonl --dry-run", 128, 0, "5 MiB"),
        ("notes export out --format folder", 128, 0, "5 MiB"),
    ];
    check(&user, false, &cases);
    check(&user, true, &[("notes assets add n-one under.gif", 1024, 0, "under.gif")]);
}

#[test]
fn queries_decks_and_diagrams_name_their_limits() {
    let user = user();
    file(&user, "query", "字".repeat(1000));
    put(&user, "n-long", "Long", &prose(MIB + 1));
    put(&user, "n-many", "Many", &"## a\nb\n".repeat(300));
    put(&user, "n-deck", "Deck", &"## a\nb\n".repeat(299));
    put(&user, "n-chart", "Chart", &format!("```mermaid\ngraph TD\n{}```", "a-->b\n".repeat(8400)));
    let nodes = Vec::from_iter((0..101).map(|n| json!({"id": format!("a{n}"), "label": "x"})));
    file(&user, "nodes", json!({"type": "graph", "nodes": nodes}).to_string());
    file(&user, "long", json!({"type": "graph", "title": "a".repeat(256 << 10)}).to_string());
    let cases = [
        ("notes search $(cat query)", 64, 0, ""),
        ("notes search $(cat query)x", 64, 1, "1000 characters"),
        ("notes folder create a/b/c/d", 64, 1, "3 deep"),
        ("notes slides show n-long", 64, 1, "1 MiB"),
        ("notes slides show n-many", 64, 1, "300 slides"),
        ("notes slides show n-deck", 64, 0, "Deck"),
        ("notes diagram show n-chart", 64, 0, "50.0 KB"),
        ("notes diagram new n-one --description nodes", 64, 1, "100 items"),
        ("notes diagram new n-one --description long", 64, 1, "256 KiB"),
    ];
    check(&user, false, &cases);
}

#[test]
fn a_page_that_is_too_large_or_too_deep_is_not_read() {
    let mut user = user();
    let server = Server::start(|request| match &*request.path {
        "/deep" => reply("200 OK\r\ncontent-type: text/html", "<div>".repeat(200_000)),
        _ => reply("200 OK\r\ncontent-type: text/html", "a".repeat(5 * MIB + 1)),
    });
    user.ok(&["config", "set", "model.endpoint", &server.url]);
    user.set_env("SITE", &server.url);
    let cases = [
        ("notes plan new research -q why --url $SITE/large", 128, 1, "5 MiB"),
        ("notes plan new research -q why --url $SITE/deep", 128, 1, "Cannot read"),
    ];
    // The failed jobs are recorded.
    check(&user, true, &cases);
    assert_eq!(user.json(&["list"])["count"], 1);
}

#[test]
fn a_damaged_session_log_does_not_hide_the_sessions() {
    let user = user();
    let log = |id: &str| format!("../.dsh/sessions/project/{id}/session.v4.jsonl");
    let header = |id: &str| format!("{}\n", json!({"type": "session", "version": 4, "id": id}));
    // A zstd frame of 128 KiB that holds 4 GiB, as runs of one letter.
    let runs = [&b"\x28\xb5\x2f\xfd\0\x58"[..], &b"\x02\0\x10a".repeat(1 << 15), b"\x01\0\0"];
    let start = zstd::bulk::compress(header("packed").as_bytes(), 1).unwrap();
    file(&user, &format!("{}.zstd", log("packed")), [start, runs.concat()].concat());
    check(&user, false, &[("notes sessions", 512, 0, "packed")]);
    file(&user, &log("endless"), header("endless"));
    stretch(&user, &log("endless"));
    let cases = [
        ("notes sessions", 512, 0, "endless"),
        ("notes transcript endless", 512, 1, "128 MiB"),
        ("notes transcript packed", 512, 1, "128 MiB"),
    ];
    check(&user, false, &cases);
}
