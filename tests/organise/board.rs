use serde_json::json;

use super::*;

fn cards() -> Sandbox {
    let sandbox = Sandbox::new();
    note(&sandbox, "first", 1, "tags: ops/db, color-mint", "- [ ] water the plants\n");
    note(&sandbox, "second", 2, "kind: note", &format!("中文内容\n\n```secret\n{SECRET}\n```\n"));
    note(&sandbox, "third", 3, "sensitive: true", &format!("password: {SECRET}\n```sh\nls\n"));
    note(&sandbox, "pinned", 9, "status: pinned; tags: color-rose", "on top\n");
    note(&sandbox, "unseen", 0, "hidden: true", "");
    sandbox
}

fn titles(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let cards = sandbox.json(&[&["board"], args].concat())["cards"].take();
    cards.as_array().unwrap().iter().map(|card| card["title"].as_str().unwrap().into()).collect()
}

#[test]
fn the_command_filters_sorts_tiles_and_exports_masked() {
    let sandbox = cards();
    assert_eq!(titles(&sandbox, &[]), ["pinned", "first", "second", "third"]);
    assert_eq!(titles(&sandbox, &["--sort", "title", "--limit", "2"]), ["pinned", "first"]);
    assert_eq!(titles(&sandbox, &["--color", "plain"]), ["second", "third"]);
    assert_eq!(titles(&sandbox, &["--tag", "ops"]), ["first"]);
    assert_eq!(titles(&sandbox, &["中文"]), ["second"]);
    let tiled = sandbox.ok(&["board", "--columns", "4"]);
    assert!(tiled.lines().all(|line| dsh_notes::text::width(line) == 100), "{tiled}");
    assert!(
        tiled.contains("★  rose") && tiled.contains("☐ water") && !tiled.contains(SECRET),
        "{tiled}"
    );

    sandbox.ok(&["board", "--out", "board.md"]);
    let text = std::fs::read_to_string(sandbox.project.join("board.md")).unwrap();
    assert!(text.starts_with(
        "# Board\n\n## pinned\n\npinned · rose\n\non top\n\n## first\n\nmint · #ops/db"
    ));
    assert!(text.ends_with("```sh\nls\n```\n") && !text.contains(SECRET), "{text}");
    assert!(sandbox.fails(&["board", "--out", "board.md"]).contains("exists already"));
    sandbox.fails(&["board", "--out", sandbox.store.join("board.md").to_str().unwrap()]);
}

#[test]
fn cards_are_walked_coloured_filtered_edited_and_exported() {
    let sandbox = cards();
    let mut app = app(&sandbox, 50, 30, "first");
    press(&mut app, "b").wait_for("water the plants").wait_for("中文内容").wait_for("1/4");
    assert_eq!(find(&mut app, "pinned").1, find(&mut app, "first").1);
    assert!(!app.text().contains("unseen") && !app.output().contains(SECRET));
    press(&mut app, "lj").wait_for("4/4");
    press(&mut app, "h").wait_for("3/4");
    press(&mut app, "C").send("violet").send(keys::ENTER).wait_for("Set 1 note to violet");
    assert_eq!(field(&sandbox, "second", "tags"), json!(["color-violet"]));
    press(&mut app, "f").send("mint").send(keys::ENTER).wait_for("1/1").wait_gone("second");
    app.send(keys::ENTER)
        .wait_for("saved")
        .send(keys::CTRL_END)
        .send("and the cat")
        .send(keys::ESC);
    app.wait_gone("saved").wait_for("and the cat");
    assert!(sandbox.note("first").ends_with("and the cat"));
    app.send(keys::ESC).wait_for("/4");
    press(&mut app, "/").send("中文").wait_for("1/1").send(keys::ENTER);
    press(&mut app, "e")
        .send(keys::ctrl('u'))
        .send("out.md")
        .send(keys::ENTER)
        .wait_for("Wrote 1 note");
    let text = std::fs::read_to_string(sandbox.project.join("out.md")).unwrap();
    assert!(text.contains("## second") && !text.contains(SECRET), "{text}");
}

#[test]
fn the_columns_are_remembered_and_any_size_is_drawn() {
    let sandbox = cards();
    let mut first = app(&sandbox, 120, 40, "first");
    press(&mut first, "b").wait_for("auto columns");
    press(&mut first, ">>").wait_for("3 columns").quit();
    let mut app = app(&sandbox, 120, 40, "first");
    press(&mut app, "b").wait_for("3 columns").wait_for("third");
    assert_eq!(find(&mut app, "third").0, find(&mut app, "pinned").0);
    for editing in [false, true] {
        for (columns, rows) in [(1, 1), (9, 3), (21, 8), (200, 2), (3, 40)] {
            app.resize(columns, rows).send(if editing { keys::DOWN } else { "l" });
        }
        app.resize(120, 40).wait_for(" help").send(keys::ENTER);
    }
    app.quit();
}

#[test]
fn a_board_is_made_of_a_tag_or_of_hits_and_follows_the_files() {
    let sandbox = cards();
    let mut app = app(&sandbox, 100, 30, "#ops");
    press(&mut app, "Gb").wait_for("1/1").wait_for("water the plants");
    note(&sandbox, "arrival", 0, "tags: ops", "from outside\n");
    app.wait_for("from outside");
    press(&mut app, "n")
        .send("made here")
        .send(keys::ENTER)
        .send("words")
        .send(keys::ESC)
        .wait_for("/3");
    assert_eq!(field(&sandbox, "made here", "tags"), json!(["ops"]));
    app.send(keys::ESC).wait_for("Unfiled");
    press(&mut app, "/").send("中文").wait_gone("third");
    command(&mut app, "Board of cards").wait_for("Search").wait_for("1/1");
}
