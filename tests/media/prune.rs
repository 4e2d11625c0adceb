//! `assets list` and `assets prune`.

use std::fs::File;
use std::time::{Duration, SystemTime};

use dsh_notes::ops::{Draft, Notebook, Places};
use serde_json::json;

use crate::common::{BIN, Pty, Sandbox, keys, snapshot};

fn with_old_assets(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.put_asset(name, b"pixels");
        let file = File::open(sandbox.store.join("assets").join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    }
    sandbox
}

fn notebook(sandbox: &Sandbox) -> Notebook {
    Notebook::open(Places::under(&sandbox.home), Some(sandbox.store.clone())).unwrap()
}

#[test]
fn without_a_yes_prune_only_previews() {
    let sandbox = with_old_assets(&["a.png", "b.png"]);
    sandbox.write("n.md", "![](assets/a.png)");
    let before = snapshot(&sandbox.store);
    assert_eq!(sandbox.ok(&["assets", "prune"]), "b.png\t8 B\tunused");
    let unused = json!({"name": "b.png", "bytes": 8, "used": false, "recent": false});
    let previewed = json!({"count": 1, "assets": [unused], "removed": 0});
    assert_eq!(sandbox.json(&["assets", "prune"]), previewed);
    assert_eq!(snapshot(&sandbox.store), before);
    assert_eq!(sandbox.json(&["assets", "prune", "--yes"])["removed"], 1);
    assert_eq!(sandbox.asset_names(), ["a.png"]);
}

#[test]
fn on_a_terminal_prune_asks() {
    let sandbox = with_old_assets(&["a.png"]);
    for (answer, left) in [("\r", 1), ("y\r", 0)] {
        let mut pty = Pty::spawn(&sandbox, BIN, &["assets", "prune"], 80, 10);
        assert_eq!(pty.wait_for("a.png").wait_for("[y/N]").send(answer).exit_code(), 0);
        assert_eq!(sandbox.asset_names().len(), left);
    }
}

#[test]
fn a_link_from_anything_that_can_become_a_note_again_keeps_its_image() {
    let kept = [
        "1-色.png",
        "2-色.png",
        "3-色.png",
        "bak.png",
        "draft.png",
        "html.JPEG",
        "my shot.png",
        "notes.txt",
        "old.png",
        "secret.png",
        "trashed.png",
    ];
    let sandbox = with_old_assets(&[&kept[..], &["4-色.png", "ld.png"]].concat());
    let utf16 = "![](assets/1-色.png)".encode_utf16().flat_map(u16::to_le_bytes);
    sandbox.write("utf16.md", utf16.collect::<Vec<u8>>());
    sandbox.write("gbk.md", b"![](assets/2-\xc9\xab.png)");
    sandbox.write("by hand.md", "![](assets/3-%E8%89%B2.png) ![](<assets/my shot.png>)");
    sandbox.write("html.md", "<img src=\"./assets/html.JPEG\">\n```secret\nassets/secret.png\n```");
    sandbox.write("n-t.md", "---\ndeleted: true\n---\n见assets/trashed.png。");
    sandbox.write("n-m.md.bak", "![](assets/bak.png)");
    sandbox.write(".history/n-x/2026-11-02T03-30-00.000Z.1.1.md", "![](assets/old.png)");
    let draft = Draft { base: None, text: "![](assets/draft.png)".into() };
    notebook(&sandbox).keep_draft(&draft).unwrap();

    sandbox.ok(&["assets", "prune", "--yes"]);
    assert_eq!(sandbox.asset_names(), kept);
}

#[test]
fn an_image_attached_a_moment_ago_is_spared() {
    let sandbox = Sandbox::new();
    sandbox.put_asset("new.png", b"pixels");
    assert_eq!(sandbox.json(&["assets", "prune", "--yes"])["count"], 0);
    assert_eq!(sandbox.ok(&["assets", "list"]), "new.png\t8 B\tjust attached");
}

#[test]
fn only_what_was_previewed_and_is_still_unused_is_removed() {
    let sandbox = with_old_assets(&["freed.png", "linked.png", "unused.png"]);
    sandbox.write("n.md", "![](assets/freed.png)");
    let notes = notebook(&sandbox);
    let previewed = notes.unused_assets().unwrap();
    sandbox.write("n.md", "![](assets/linked.png)");
    assert_eq!((previewed.len(), notes.prune_assets(&previewed).unwrap()), (2, 1));
    assert_eq!(sandbox.asset_names(), ["freed.png", "linked.png"]);
}

#[test]
fn a_note_that_cannot_be_opened_stops_the_pruning() {
    let sandbox = with_old_assets(&["a.png"]);
    std::os::unix::fs::symlink("loop.md", sandbox.store.join("loop.md")).unwrap();
    assert!(sandbox.fails(&["assets", "prune", "--yes"]).contains("loop.md"));
    assert_eq!(sandbox.asset_names(), ["a.png"]);
}

#[test]
fn the_plugins_image_is_listed_as_used_and_decodes() {
    let sandbox = Sandbox::with_sample();
    let listed = &sandbox.json(&["assets", "list"])["assets"][0];
    assert_eq!(listed["name"], "20261102-101500-色板-draft.png");
    assert_eq!(listed["used"], true);
    assert!(notebook(&sandbox).asset_pixels("assets/20261102-101500-色板-draft.png").is_ok());
}

#[test]
fn an_address_never_reaches_outside_the_assets_folder() {
    let sandbox = Sandbox::new();
    let image = crate::images::png(&crate::images::flag(2, 2));
    sandbox.put_asset("in.png", &image);
    sandbox.put_asset("../out.png", &image);
    let (notes, absolute) = (notebook(&sandbox), sandbox.store.join("out.png"));
    assert!(notes.asset_pixels("./assets/in.png").is_ok());
    let absolute = format!("assets/{}", absolute.display());
    for address in ["assets/../out.png", "assets/..%2Fout.png", "out.png", &absolute] {
        assert_eq!(notes.asset_pixels(address).unwrap_err().kind.code(), "no-asset", "{address}");
    }
}

#[test]
fn looking_at_an_empty_store_does_not_create_it() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json(&["assets", "list"])["count"], 0);
    assert_eq!(sandbox.ok(&["assets", "prune", "--yes"]), "");
    assert!(!sandbox.store.exists());
}

#[test]
fn the_palette_previews_and_then_removes() {
    let sandbox = with_old_assets(&["linked.png", "stray.png"]);
    let mut pty = sandbox.editing("![](assets/linked.png)\n");
    pty.send(keys::ctrl('p')).send("unused images").wait_for("Remove unused").send(keys::ENTER);
    pty.wait_for("stray.png");
    assert_eq!(sandbox.asset_names().len(), 2);
    pty.send("Remove them").send(keys::ENTER).wait_for("removed: 1");
    assert_eq!(sandbox.asset_names(), ["linked.png"]);
}
