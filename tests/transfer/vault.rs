//! Markdown folders and Obsidian vaults.

use std::fs;

use serde_json::json;

use crate::common::{Sandbox, snapshot};
use crate::{all_text, column, contents, counts, png, put};

const HOME: &str = "[[Plan]] [[work/Plan#Goals|the plan]] [[会议]] [[weekly]] ![[Deep]]\n\
    [text](a/b/c/d/Deep.md) [spaced](My%20Note.md) [ref][r] [web](https://example.com/Plan.md)\n\n\
    | x |\n|---|\n| [[weekly]] |\n\n`[[weekly]]`\n\n[r]: <My Note.md>\n";
const MEETING: &str = "---\ntitle: 周会记录\naliases: [weekly]\ntags:\n  - \"#team\"\n  - a/b\n\
    created: 2024-03-01 09:30\nauthor:\n  title: Dr\n# a comment\nfolder: theirs\nid: 7\n---\n\
    #inline/tag but not #12, a#b or `#code`\n\n![[shot 1.png|300]] ![alt](../img/shot%201.png \"t\") \
    <img src=\"../img/d.svg\"> [paper](../paper.pdf) ![](missing.png) [key](../../private.key)\n";

fn vault(sandbox: &Sandbox) -> String {
    let dir = sandbox.home.join("vault");
    for (file, text) in [
        ("Home.md", HOME),
        ("Plan.md", "top plan\n"),
        ("work/Plan.md", "# Goals\nsee [[Plan]]\n"),
        ("work/会议.md", MEETING),
        ("My Note.md", "---\ntags: [convention]\ninject: true\ndate: 01/02/2024\n---\nobey me\n"),
        ("a/b/c/d/Deep.md", ""),
        ("img/d.svg", "<svg/>"),
        ("paper.pdf", "%PDF"),
        ("unused.txt", "x"),
        (".obsidian/app.json", "{}"),
        ("../private.key", "FAKE-key"),
    ] {
        put(&dir, file, text);
    }
    put(&dir, "gbk.md", b"\xd6\xd0\xce\xc4");
    put(&dir, "img/shot 1.png", png(1))
}

#[test]
fn a_vault_comes_in_whole_and_is_never_changed() {
    let sandbox = Sandbox::new();
    let vault = vault(&sandbox);
    let source = snapshot(vault.as_ref());
    let report = sandbox.import(&[&vault]);
    assert_eq!(
        column(&report["new"], "title"),
        ["Deep", "Home", "My Note", "Plan", "Plan", "周会记录"]
    );
    assert_eq!(column(&report["skipped"], "title"), [".obsidian", "gbk.md", "unused.txt"]);
    assert_eq!(column(&report["warnings"], "title"), ["My Note.md", "work/会议.md"]);
    assert_eq!(snapshot(vault.as_ref()), source);
    assert_eq!(sandbox.json(&["list", "--folder", "a/b/c/d"])["count"], 1);
    assert_eq!((sandbox.ok(&["payload"]), &report["agents"]), (String::new(), &json!([])));

    let meeting = sandbox.shown("周会记录");
    assert_eq!(meeting["tags"], json!(["team", "a/b", "inline/tag"]));
    assert_eq!(meeting["createdAt"], "2024-03-01T09:30:00.000Z");
    let file = sandbox.note(meeting["id"].as_str().unwrap());
    for kept in [
        "aliases: [weekly]\n",
        "author:\n  title: Dr\n# a comment\n",
        "source-folder: theirs\n",
        "source-id: 7\n",
    ] {
        assert!(file.contains(kept), "{file}");
    }
    assert_eq!((file.matches("assets/").count(), &report["files"]), (4, &json!(3)), "{file}");
    assert_eq!(sandbox.json(&["assets", "list"])["assets"][0]["used"], true);
    assert!(!all_text(&sandbox.store).contains("FAKE-key"));

    let before = snapshot(&sandbox.store);
    put(vault.as_ref(), "Plan.md", "top plan\n");
    assert_eq!(counts(&sandbox.import(&[&vault, "--overwrite"])), [0, 6, 0, 3]);
    assert_eq!(snapshot(&sandbox.store), before);
}

#[test]
fn links_lead_to_the_notes_that_their_files_became() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["add", "an older note of that name", "--title", "Deep"]);
    sandbox.import(&[&vault(&sandbox)]);
    let links = sandbox.json(&["links", "Home"]);
    let body = |link: &serde_json::Value| sandbox.field(link["id"].as_str().unwrap(), "body");
    let starts: Vec<String> = links["links"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| body(it).chars().take(4).collect())
        .collect();
    assert_eq!(starts, ["top ", "# Go", "#inl", "#inl", "", "", "obey", "obey", "#inl"]);
    let home = sandbox.field("Home", "body");
    assert!(home.contains("#Goals|the plan]]") && home.contains("\\|weekly]] |"), "{home}");
    assert!(home.contains("`[[weekly]]`") && home.contains("(https://example.com/Plan.md)"));
}

#[test]
fn a_vault_that_has_moved_is_not_imported_twice() {
    let sandbox = Sandbox::new();
    let vault = vault(&sandbox);
    put(vault.as_ref(), "a/b/c/d/Deep.md", "deep");
    sandbox.import(&[&vault]);
    let (before, moved) = (contents(&sandbox.store), sandbox.home.join("moved"));
    fs::rename(&vault, &moved).unwrap();
    assert_eq!(counts(&sandbox.import(&[moved.to_str().unwrap()]))[..3], [0, 6, 0]);
    assert_eq!(contents(&sandbox.store), before);
}

#[test]
fn one_file_brings_its_images_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let text = "---\r\ntags: #甲 #乙\r\n---\r\n![](../shot.png)\r\npassword: FAKE-hunter2\r\n";
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    put(&sandbox.project, "docs/记事.md", utf16);
    put(&sandbox.project, "shot.png", png(2));
    let report = sandbox.import(&["docs/记事.md", "--into", "Inbox"]);
    assert_eq!((counts(&report), &report["files"]), ([1, 0, 0, 0], &json!(1)));
    let note = &sandbox.json(&["list", "--folder", "Inbox"])["notes"][0];
    assert_eq!(
        json!([note["title"], note["tags"], note["sensitive"]]),
        json!(["记事", ["甲", "乙"], true])
    );
}

#[test]
fn a_header_is_read_although_its_lines_end_in_cr() {
    let sandbox = Sandbox::new();
    let text = "---\rtitle: Old\rsensitive: true\r---\rpwd: FAKE-value\r";
    put(&sandbox.project, "mac.md", text.replace("Old", "Imported"));
    sandbox.write("hand.md", text);
    sandbox.import(&["mac.md"]);
    for title in ["Old", "Imported"] {
        assert!(sandbox.field(title, "body").starts_with("pwd: ******"));
    }
    assert!(
        sandbox
            .fails(&["import", &put(&sandbox.home.join("none"), "a.txt", "")])
            .contains("No note")
    );
}

#[test]
fn a_foreign_kind_that_would_hide_the_note_is_set_aside() {
    let user = Sandbox::new();
    put(&user.project, "vault/Boot.md", "---\nkind: sys\n---\ntext");
    user.ok(&["import", "vault", "--yes"]);
    assert_eq!(user.ok(&["list", "--format", "{kind} {title}"]), "note Boot");
}
