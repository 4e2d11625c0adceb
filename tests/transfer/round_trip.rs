//! Export and then import into an empty store gives the same notes.

use base64::prelude::{BASE64_STANDARD, Engine};
use dsh_notes::note::{Document, KINDS, Key, Role, STATUSES, Scope};
use dsh_notes::secret::Raw;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::{contents, counts, png};

const NOTES: usize = 25;
const WORDS: [&str; 22] = [
    "plan",
    "Plan",
    "数据库",
    "👩‍💻",
    "a: b",
    "\"q\"",
    "'s'",
    "#1",
    "[x]",
    "a/b",
    "..",
    "C:\\new",
    "true",
    "a|b",
    "1.10",
    "- item",
    "<b>",
    "{{x}}",
    "%20",
    "é",
    "*",
    "---",
];
const LINES: [&str; 12] = [
    "",
    "---",
    "title: not a header",
    "  trailing  ",
    "```secret\nFAKE-span\n```",
    "password: FAKE-value",
    "![i](assets/20260101-000000-图.png)",
    "[source](assets/d.mmd)",
    "`[[code]]` and [[dead link]]",
    "```\n![i](assets/none.png)\n```",
    "#hash",
    "\ttab\u{1b}[2J",
];

fn id(n: usize) -> String {
    if n % 9 == 8 { format!("手写 {n}") } else { format!("n-m{n:011}") }
}

fn note(rng: &mut Rng, n: usize) -> String {
    let words = |rng: &mut Rng| {
        (0..rng.usize(1..4)).map(|_| rng.choice(WORDS).unwrap()).collect::<Vec<_>>().join(" ")
    };
    let line = |rng: &mut Rng| match rng.usize(..4) {
        0 => format!("see [[{}]]", id(rng.usize(..NOTES))),
        1 => words(rng),
        _ => rng.choice(LINES).unwrap().to_owned(),
    };
    let lines: Vec<_> = (0..rng.usize(..7)).map(|_| line(rng)).collect();
    let body = lines.join(if rng.usize(..5) == 0 { "\r\n" } else { "\n" });
    if n % 9 == 8 {
        return format!("# By hand {n}\n{body}");
    }
    let mut note = Document::new(&id(n), rng.i64(1 << 40..1 << 41));
    note.set_body(Raw::new(&body));
    // The plugin's format has no spelling for a few of these.
    let _ = note.set_title(Raw::new(&words(rng)));
    let _ =
        note.set_tags(&[words(rng), rng.choice(["x", "convention", "a/b"]).unwrap().to_owned()]);
    note.set_kind(rng.choice(KINDS).unwrap(), "2026-01-01").unwrap();
    note.set_status(rng.choice(STATUSES).unwrap()).unwrap();
    note.set(Key::Folder, rng.choice(["", "f-a", "f-b", "f-c"]).unwrap()).unwrap();
    for key in [Key::Sensitive, Key::Hidden, Key::Deleted] {
        note.set_flag(key, rng.usize(..5) == 0);
    }
    if rng.usize(..4) == 0 && note.kind() != "log" {
        note.set_role(Role::Convention).unwrap();
        note.set_scope(&Scope::Project("/a b/项目".into())).unwrap();
    }
    let own = rng.choice(["", "", "own: [1, 2]\n", "# why\nnested:\n  title: x\n"]).unwrap();
    note.text().expose().replacen("\ndeleted:", &format!("\n{own}deleted:"), 1)
}

fn store(seed: u64) -> Sandbox {
    let (sandbox, mut rng) = (Sandbox::new(), Rng::with_seed(seed));
    let folders = json!([
        {"id": "f-a", "name": "工作", "order": 0, "own": 1},
        {"id": "f-b", "name": "a: b?", "order": 1, "parent": "f-a", "hidden": true},
        {"id": "f-c", "name": "assets", "order": 2},
    ]);
    sandbox.write("folders.json", format!("{folders:#}"));
    sandbox.write("assets/20260101-000000-图.png", BASE64_STANDARD.encode(png(9)));
    sandbox.write("assets/d.mmd", "graph TD\r\n");
    for (folder, n) in ["f-a", "f-b", "f-c"].iter().zip(NOTES..) {
        let text = format!(
            "---\nid: n-m{n:011}\ntitle: {folder}\nfolder: {folder}\n---\n{}\n",
            LINES[6..8].join(" ")
        );
        sandbox.write(&format!("n-m{n:011}.md"), text);
    }
    (0..NOTES).for_each(|n| sandbox.write(&format!("{}.md", id(n)), note(&mut rng, n)));
    sandbox
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(6, |seeds| seeds.parse::<u64>().unwrap().min(300))
}

/// Imports into a new store, and checks that neither store then differs from the export.
fn through(from: &Sandbox, format: &str, seed: u64) -> Sandbox {
    let (export, to) =
        (from.export(&format!("out.{format}"), &["--format", format, "--secrets"]), Sandbox::new());
    let [new, _, _, skipped] = counts(&to.import(&[&export]));
    assert_eq!(skipped, 0, "seed {seed}, {format}");
    for store in [from, &to] {
        let again = store.json(&["import", &export]);
        assert_eq!(counts(&again), [0, new, 0, 0], "seed {seed}, {format}: {}", again["different"]);
    }
    to
}

#[test]
fn the_exact_formats_give_the_same_bytes() {
    for (seed, format) in seeds().flat_map(|seed| [(seed, "plugin"), (seed, "jsonl")]) {
        let from = store(seed);
        let [before, after] = [&from, &through(&from, format, seed)].map(|it| {
            let mut files = contents(&it.store);
            let folders = files.remove(std::path::Path::new("folders.json")).unwrap();
            (files, serde_json::from_str::<Value>(&folders).unwrap())
        });
        assert_eq!(before, after, "seed {seed}, {format}");
    }
}

/// What a note says, with each wiki link as the note that it leads to, and its folder by path.
fn meaning(sandbox: &Sandbox, id: &str, folders: &Value) -> Value {
    let mut note = sandbox.json(&["show", id, "--reveal"])["note"].take();
    let links = sandbox.json(&["links", id])["links"].take();
    let mut body = note["body"].as_str().unwrap().to_owned();
    for link in links.as_array().unwrap() {
        let [written, to] = ["link", "id"].map(|field| link[field].as_str().unwrap_or("dead"));
        body = body.replace(&format!("[[{written}]]"), &format!("[[{to}]]"));
    }
    let folder = folders.as_array().unwrap().iter().find(|folder| folder["id"] == note["folder"]);
    (note["body"], note["folder"]) = (body.into(), folder.map(|it| it["path"].clone()).into());
    let dated = !id.starts_with("手写") && !note["title"].as_str().unwrap().starts_with("f-");
    note.as_object_mut()
        .unwrap()
        .retain(|key, _| key != "revision" && (dated || !key.ends_with("atedAt")));
    note
}

#[test]
fn the_markdown_folder_gives_the_same_live_notes() {
    for seed in seeds() {
        let from = store(seed);
        let to = through(&from, "folder", seed);
        let [before, after] = [&from, &to].map(|it| {
            let ids = crate::column(&it.json(&["list", "--limit", "0"])["notes"], "id");
            let folders = it.json(&["folder", "list"])["folders"].take();
            let mut files = contents(&it.store);
            files.retain(|path, _| path.starts_with("assets"));
            (ids, folders, files)
        });
        assert_eq!((&before.0, &before.2), (&after.0, &after.2), "seed {seed}");
        for id in &before.0 {
            let [was, is] = [(&from, &before.1), (&to, &after.1)].map(|it| meaning(it.0, id, it.1));
            assert_eq!(was, is, "seed {seed}");
        }
    }
}
