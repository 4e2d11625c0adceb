//! The four formats, what goes into them, and what must not.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::{Sandbox, snapshot};
use crate::{all_text, png, put};

const FORMATS: [&str; 4] = ["plugin", "folder", "single", "jsonl"];

#[test]
fn every_format_masks_every_secret_unless_asked_and_says_how_many() {
    let sandbox = Sandbox::new();
    let token = "ghp_FAKE0000000000000000";
    let id = sandbox.ok(&["add", "intro\nFAKE-marked-later", "--title", "plain"]);
    sandbox.ok(&["edit", &id, "--append", "![](assets/d.svg)"]);
    sandbox.rewrite(
        &id,
        "FAKE-marked-later",
        "```secret\nFAKE-marked-later\n![](assets/hidden.txt)\n```",
    );
    sandbox.write("assets/d.svg", format!("<svg>{token}</svg>"));
    sandbox.write("assets/hidden.txt", "FAKE-attached");
    sandbox.write("n-title.md", format!("---\ntitle: key {token}\ntags: {token}\n---\nx\n"));
    sandbox.write("n-values.md", "---\ntitle: \"ssh: FAKE-title\"\nsensitive: true\npassword: FAKE-own\n---\npwd: FAKE-body\n");
    for format in FORMATS {
        let dir = sandbox.home.join(format);
        let export = |name: &str, more: &[&str]| {
            let path = dir.join(name).join("out");
            sandbox.json(
                &[&["export", path.to_str().unwrap(), "--format", format, "--history"], more]
                    .concat(),
            )
        };
        let report = export("masked", &[]);
        assert_eq!(
            json!([report["notes"], report["masked"], report["maskedIn"]]),
            json!([3, 7, 4]),
            "{format}"
        );
        assert_eq!(report["files"], 1, "{format}");
        let text = all_text(&dir);
        assert!(!text.contains("FAKE") && !text.contains("RkFLR"), "{text}");

        assert_eq!(export("open", &["--secrets"])["revealed"], 3);
        assert!(
            all_text(&dir).contains("FAKE-marked-later") && all_text(&dir).contains("FAKE-body")
        );
    }
    assert_eq!(sandbox.json(&["audit"])["count"], 12);
}

#[test]
fn a_folder_a_tag_a_search_or_one_note_can_be_chosen() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["folder", "create", "Work/Ops"]);
    sandbox.ok(&["folder", "create", "Private"]);
    sandbox.ok(&["add", "alpha", "--folder", "Work/Ops"]);
    sandbox.ok(&["add", "beta 超时", "--tag", "x", "--folder", "Private"]);
    sandbox.ok(&["add", "gamma", "--tag", "x"]);
    for (args, expected) in [
        (["--folder", "Work"], &["alpha"][..]),
        (["--tag", "x"], &["gamma", "beta 超时"]),
        (["--search", "超时"], &["beta 超时"]),
        (["--note", "gamma"], &["gamma"]),
    ] {
        let text =
            fs::read_to_string(sandbox.export("out.jsonl", &[&args[..], &["--yes"]].concat()))
                .unwrap();
        let title = |line| serde_json::from_str::<Value>(line).unwrap()["title"].take();
        assert_eq!(text.lines().map(title).collect::<Vec<_>>(), expected);
    }
    assert!(!all_text(sandbox.export("part", &["--folder", "Work"]).as_ref()).contains("Private"));
    assert!(sandbox.fails(&["export", "none.md", "--tag", "y"]).contains("No note matches"));
    assert!(snapshot(&sandbox.project).is_empty());
}

#[test]
fn no_title_or_folder_name_leaves_the_target_or_takes_anothers_file() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "folders.json",
        json!([{"id": "f", "name": "../.."}, {"id": "g", "name": "same.md"}]).to_string(),
    );
    let long = "长".repeat(300);
    let titles =
        ["../../up", "/etc/x", "..", ".obsidian", "a\\b", "CON", "Same", "same", "Same 2", &long];
    for (title, n) in titles.iter().zip(0..) {
        let folder = ["f", "g", ""][n % 3];
        sandbox.write(
            &format!("n-{n}.md"),
            format!("---\ntitle: {title}\nfolder: {folder}\n---\nbody\n"),
        );
    }
    sandbox.ok(&["export", "a/b/out", "--format", "folder"]);
    let files = snapshot(&sandbox.project);
    assert_eq!(files.len(), titles.len());
    assert!(
        files
            .keys()
            .all(|path| path.starts_with("a/b/out") && !path.to_str().unwrap().contains("/."))
    );
}

#[test]
fn the_markdown_folder_has_yaml_real_images_and_links_by_file_name() {
    let sandbox = Sandbox::with_sample();
    let out = sandbox.export("vault", &["--format", "folder"]);
    let files = snapshot(out.as_ref());
    let stems: Vec<_> =
        files.keys().map(|path| path.file_stem().unwrap().to_str().unwrap()).collect();
    let mut images = 0;
    for (path, (bytes, _)) in files.iter().filter(|(path, _)| path.extension().unwrap() == "md") {
        let [_, header, body] =
            str::from_utf8(bytes).unwrap().splitn(3, "---\n").collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let header: Value = yaml_serde::from_str(header).unwrap();
        let id = header["id"].as_str().unwrap();
        assert_eq!(header["title"], sandbox.shown(id)["title"]);
        let live = sandbox.json(&["links", id])["links"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["id"].is_string())
            .count();
        let names = body.split("[[").skip(1).map(|rest| rest.split([']', '|']).next().unwrap());
        assert_eq!(names.filter(|name| stems.contains(name)).count(), live, "{body}");
        for address in body
            .split("](")
            .skip(1)
            .filter_map(|it| it.split(')').next())
            .filter(|it| it.ends_with(".png"))
        {
            image::open(Path::new(&out).join(path).with_file_name(address)).unwrap();
            images += 1;
        }
    }
    assert_eq!(images, 1);
}

#[test]
fn the_single_file_has_contents_inline_images_and_no_note_swallows_the_next() {
    let sandbox = Sandbox::new();
    put(&sandbox.project, "shot.png", png(3));
    let last = sandbox.ok(&["add", "the end"]);
    sandbox.ok(&["assets", "add", &last, "shot.png"]);
    sandbox.ok(&["add", &format!("[[{last}]]\n\n````\nunclosed"), "--title", "<b>[x]"]);
    let (mut html, text) = (Vec::new(), fs::read_to_string(sandbox.export("all.md", &[])).unwrap());
    for event in pulldown_cmark::Parser::new(&text) {
        use pulldown_cmark::{Event, Tag};
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                html.push(dest_url.chars().take(22).collect())
            }
            Event::InlineHtml(tag) if &*tag != "</a>" => html.push(tag.to_string()),
            _ => {}
        }
    }
    let expected = [
        "#note-1",
        "#note-2",
        "<a id=\"note-1\">",
        "#note-2",
        "<a id=\"note-2\">",
        "data:image/png;base64,",
    ];
    assert_eq!(html, expected);
}

#[test]
fn nothing_that_is_there_is_replaced_unasked() {
    let sandbox = Sandbox::with_sample();
    put(&sandbox.project, "README.md", "mine");
    assert!(sandbox.fails(&["export", "README.md"]).contains("exists"));
    assert!(
        sandbox
            .fails(&["export", ".", "--format", "folder", "--yes"])
            .contains("not an empty folder")
    );
    assert!(
        sandbox
            .fails(&["export", sandbox.store.join("x/all.md").to_str().unwrap()])
            .contains("inside the store")
    );
    assert_eq!(all_text(&sandbox.project), "README.md\nmine\n");
    assert_ne!(sandbox.ok(&["export", "."]), sandbox.ok(&["export", "."]));
}
