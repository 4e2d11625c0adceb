//! The app: following, narrowing, the transcript view and the status line.

use serde_json::json;

use crate::common::{Pty, eventually, keys, stdout};
use crate::logs::KEY;
use crate::world::World;

/// The text on the screen whose background is that of a highlight.
fn highlighted(app: &Pty) -> String {
    let screen = app.screen();
    let cells = (2..28).flat_map(|row| (0..50).map(move |column| (row, column)));
    let cells = cells.filter_map(|(row, column)| screen.cell(row, column));
    cells
        .filter(|cell| cell.bgcolor() == vt100::Color::Idx(179))
        .map(|cell| cell.contents())
        .collect()
}

fn press(app: &mut Pty, keys: &str) {
    keys.chars().for_each(|key| _ = app.send(key.to_string()));
}

fn start(world: &World) -> Pty {
    crate::world::write(&world.home.join(".config/dsh-notes/config.toml"), "theme = \"dark\"\n");
    world.tui(&[], 50, 30)
}

#[test]
fn the_app_follows_the_latest_session_and_narrows_the_tree_to_it() {
    let world = World::new();
    world.ok(&["add", "project note"]);
    stdout(world.command(&["add", "far note"]).current_dir(&world.home).output().unwrap());
    let mut app = start(&world);
    app.wait_for("far note");
    // DSH has not even made its home yet.
    let mut first = world.session("aaaaaaaa", "First");
    app.wait_for("○ First").wait_for("session 0  project 1  all 2");
    app.send(keys::ctrl('n'))
        .send("in first")
        .send(keys::ENTER)
        .wait_for("session 1  project 2  all 3");
    app.send("w").wait_gone("project note").wait_for("in first");
    app.send("w").wait_for("project note");
    assert!(!app.text().contains("far note"));
    app.send("w").wait_for("far note").send("w").wait_gone("far note");

    world.session_in(&world.home.join("far"), "cccccccc", "Elsewhere");
    world.session("bbbbbbbb", "Second");
    app.wait_for("○ Second").wait_for("No notes in this session yet");
    app.send(keys::ctrl('n')).wait_for("New note").send(keys::ESC).wait_gone("New note");
    first.user("back again");
    app.wait_for("○ First").wait_for("in first");

    app.send("S").wait_for("Elsewhere").wait_for("~/项目 one").wait_for("idle");
    app.send("seco").wait_gone("Elsewhere").send(keys::ENTER).wait_for("⚑ Second");
    assert_eq!(world.json(&["follow"])["followed"]["session"]["name"], "Second");
    app.send("S")
        .wait_for("Follow the latest")
        .send("\x1b[1;5H")
        .send(keys::ENTER)
        .wait_for("○ First");
    first.delete();
    app.wait_for("○ Second");
}

#[test]
fn a_quoted_passage_stays_highlighted_and_leads_to_its_note_and_back() {
    let world = World::new();
    let mut log = world.session("aaaaaaaa", "Timeouts");
    log.user("为什么超时？").agent("原因：连接池太小，连接池太小。");
    let mut app = start(&world);
    app.wait_for("○ Timeouts").send("Q").wait_for("连接池太小。").wait_for("live");
    press(&mut app, "hvhhhhh\r");
    app.wait_for("This session").send("要验证").send(keys::ESC).wait_gone("This session");
    press(&mut app, "vlllll\r");
    app.wait_for("› 要验证").send(keys::ENTER);
    app.wait_until("the highlight", |app| highlighted(app) == "连接池太小");
    let [id] = &world.quotes()[..] else { panic!("{:?}", world.quotes()) };
    let note = world.note(id);
    // It is the second of the two that was quoted.
    for part in [
        "---\n要验证\n\n> 连接池太小\n",
        "&offset=27)",
        "> 为什么超时？",
        "> 原因：",
        "injectTo: aaaaaaaa",
    ] {
        assert!(note.contains(part), "{part}: {note}");
    }

    (0..40).for_each(|nth| _ = log.agent(&format!("later {nth}")));
    app.wait_for("later 0").send("G").wait_for("later 39");
    app.send(keys::TAB).wait_for("❝ 要验证").send(keys::ENTER).wait_for("The question");
    app.send(keys::ctrl('g')).wait_for("❝ 要验证");
    assert_eq!(highlighted(&app), "连接池太小");
    assert_eq!(app.cursor().map(|(column, _)| column), Some(19));
    world.ok(&["rm", id]);
    app.wait_until("no highlight", |app| highlighted(app).is_empty());
}

#[test]
fn the_view_grows_masked_and_leaves_a_reader_where_they_are() {
    let world = World::new();
    let mut log = world.session("aaaaaaaa", "Long");
    let mut random = fastrand::Rng::with_seed(1);
    log.user("the very first");
    // Longer than what is read for the first screen.
    for _ in 0..100 {
        log.agent(&(0..3000).map(|_| random.alphanumeric()).collect::<String>());
    }
    log.agent("```\nleft open");
    let mut app = start(&world);
    app.wait_for("○ Long").send("Q").wait_for("left open").wait_for("live");
    log.tool("bash", &json!({"command": "env"}), &format!("A=1 {KEY}"));
    log.agent(&format!("**strong** {KEY} \x1b[31m\nend"));
    app.wait_for("strong ****** ␛[31m").wait_for("bash command: env");
    assert!(!app.text().contains("A=1") && !app.text().contains("**strong"));
    app.send("o").wait_for("A=1 ******").wait_for("live");
    app.send("\x1b[<64;9;9M".repeat(10)).wait_gone("A=1");
    log.agent("unseen").event("session/title", json!({"title": "Longer"}));
    app.wait_for("○ Longer");
    assert!(!app.text().contains("unseen"));
    app.send("h").wait_for("unseen");
    app.send("/").send("very first").send(keys::ENTER).wait_for("the very first").send(keys::ESC);
    log.agent("newest");
    app.send("v").send("G").wait_for("newest").send(keys::ENTER).wait_for("from one message");
    for (columns, rows) in [(1, 1), (9, 4), (120, 40)] {
        app.resize(columns, rows).send("k");
    }
    app.wait_for("Long");
    assert!(!app.output().contains("PLANTED"));
    app.quit();
}

#[test]
fn the_mouse_selects_a_passage_and_opens_a_highlight() {
    let world = World::new();
    world.session("aaaaaaaa", "Mouse").user("one two three");
    let mut app = start(&world);
    app.wait_for("○ Mouse").send("Q").wait_for("one two three");
    let row = app.rows().iter().position(|row| row.contains("one two")).unwrap() + 1;
    app.send(format!("\x1b[<0;6;{row}M\x1b[<32;9;{row}M\x1b[<0;9;{row}m")).send(keys::ENTER);
    app.wait_for("This session").send(keys::ENTER);
    app.wait_until("the highlight", |app| highlighted(app) == "two");
    let click = format!("\x1b[<0;7;{row}M\x1b[<0;7;{row}m");
    app.send(&click).send(&click).wait_for("The whole message");
}

#[test]
fn the_current_line_shows_who_wrote_it_and_can_be_replaced() {
    let world = World::new();
    let mut app = start(&world);
    app.wait_for("0 notes").send("U").send("写测试").send(keys::ENTER).wait_for("Current: 写测试");
    stdout(world.as_agent("session-a", &["status", "tests pass"]));
    app.wait_for("Current (agent): tests pass");
    app.send("U").wait_for("› tests pass").send(keys::ENTER).wait_gone("› tests pass");
    assert_eq!(world.json(&["status"])["status"]["byAgent"], true);
    app.send("U").send(keys::ctrl('u')).send(keys::ENTER).wait_gone("Current (agent)");
    app.send("u");
    assert!(eventually(|| world.json(&["status"])["status"]["byAgent"] == true));
}
