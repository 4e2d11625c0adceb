use super::common::keys::*;
use super::*;

#[track_caller]
fn expect_cursor(app: &mut Pty, at: (u16, u16)) {
    app.wait_until(&format!("the cursor at {at:?}"), |app| app.cursor() == Some(at));
}

/// Opens each kind of text field in turn, empty, and leaves it again.
fn in_every_field(app: &mut Pty, test: impl Fn(&mut Pty)) {
    let fields: [&dyn Fn(&mut Pty); 6] = [
        &|_| {},
        &|app| _ = command(app, "rename").send(ctrl('u')),
        &|app| _ = app.send(ctrl('k')).wait_for("Search"),
        &|app| _ = app.send(ALT_N).wait_for("Quick capture"),
        &|app| _ = app.send(ctrl('p')).wait_for("Commands"),
        &|app| _ = command(app, "tags").wait_for("separated"),
    ];
    for open in fields {
        open(app);
        std::thread::sleep(std::time::Duration::from_millis(100));
        test(app);
        app.send(ctrl('a')).send(BACKSPACE).send(ESC);
    }
}

#[test]
fn the_cursor_is_counted_in_cells_and_stays_inside_its_field() {
    in_both_modes(|sandbox| {
        in_every_field(&mut editing(&sandbox, "", 40, 30), |app| {
            let (x, y) = app.cursor().unwrap();
            app.send("数据库".repeat(30)).wait_until("a moved cursor", |app| {
                app.cursor().is_some_and(|at| at != (x, y) && at.0 < 40)
            });
            app.send(HOME).send(RIGHT).send(RIGHT);
            expect_cursor(app, (x + 4, y));
        });
    });
}

#[test]
fn the_real_cursor_stays_at_the_caret_while_notes_arrive() {
    in_both_modes(|sandbox| {
        in_every_field(&mut editing(&sandbox, "", 100, 30), |app| {
            let (x, y) = app.cursor().unwrap();
            app.send("你好");
            sandbox.ok(&["add", "from outside"]);
            app.wait_for(&format!("{} notes", sandbox.json(&["list"])["count"]));
            expect_cursor(app, (x + 4, y));
        });
    });
}

#[test]
fn a_long_paragraph_wraps_moves_by_row_and_gains_no_line_break() {
    let paragraph: String = (0..300).map(|n| char::from_u32(0x4e00 + n).unwrap()).collect();
    in_both_modes(|sandbox| {
        let mut app = editing(&sandbox, &paragraph, 60, 30);
        let (x, y) = app.cursor().unwrap();
        expect_cursor(app.send(DOWN).send(DOWN), (x, y + 2));
        app.resize(41, 30)
            .wait_until("every character", |app| {
                app.rows().concat().replace(' ', "").contains(&paragraph)
            })
            .quit();
        assert_eq!(sandbox.note(ID), format!("{HEADER}{paragraph}"));
    });
}

#[test]
fn chinese_fills_the_first_row_and_no_row_starts_with_a_comma() {
    in_both_modes(|sandbox| {
        let mut app = editing(&sandbox, &format!("\nsee {}", "连接池，".repeat(20)), 45, 30);
        app.wait_for("see 连接池，连接池，连接池，连接池，");
        assert!(app.rows().iter().all(|row| !row.trim_start().starts_with('，')));
    });
}

#[test]
fn a_popup_never_cuts_a_wide_character() {
    in_both_modes(|sandbox| {
        let rows = format!("{0}\na{0}\n", "中文".repeat(27)).repeat(20);
        let mut app = editing(&sandbox, &rows, 120, 40);
        app.send("\x1b[20~").wait_gone("Unfiled    ").send(F1);
        let ((x, top), (_, bottom)) = (find(&mut app, "╭"), find(&mut app, "╰"));
        let screen = app.screen();
        assert!(
            (top + 1..bottom).all(|y| screen.cell(y, x).unwrap().contents() == "│"),
            "{}",
            app.text()
        );
    });
}

#[test]
fn emoji_leave_the_divider_straight_and_nothing_behind() {
    in_both_modes(|sandbox| {
        for title in ["plain", "⚠️ ① 👩‍💻 发布", "also plain"] {
            sandbox.ok(&["add", "text", "--title", title]);
        }
        let shown =
            |app: &Pty| app.rows().iter().map(|row| row.trim_end().to_owned()).collect::<Vec<_>>();
        let mut app = sandbox.tui(&[], 100, 20);
        let ((x, _), before) = (find(app.wait_for("1 word").wait_for("DSH"), "│"), shown(&app));
        for key in [DOWN, DOWN, UP, UP] {
            app.send(key).wait_until("a straight divider", |app| {
                (1..19).all(|y| app.screen().cell(y, x).unwrap().contents() == "│")
            });
        }
        eventually(|| shown(&app) == before);
        assert_eq!(shown(&app), before);
    });
}

#[test]
fn search_finds_any_part_of_mixed_text_and_opens_at_the_match() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["add", "上线后redis连接超时了", "--title", "事故"]);
    sandbox.ok(&["add", "nothing", "--title", "Dependency upgrade"]);
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("2 notes").send("、");
    for query in ["超", "redis", "连接 超时", "超时"] {
        app.send(ctrl('u'))
            .wait_for("Dependency")
            .send(query)
            .wait_gone("Dependency")
            .wait_for("事故");
    }
    app.send(ENTER)
        .send("‸")
        .send(ESC)
        .send(ctrl('u'))
        .send("depndncy")
        .wait_gone("事故")
        .wait_for("Dependency upgrade");
    assert_eq!(body(&sandbox, "事故"), "上线后redis连接‸超时了\n");
}

#[test]
fn the_language_follows_the_locale_and_switches_live() {
    let mut sandbox = Sandbox::with_sample();
    sandbox.set_env("LANG", "zh_CN.UTF-8");
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("无文件夹").send("？").wait_for("三十秒上手").send(ESC);
    command(&mut app, "yuyan").wait_for("Unfiled").quit();
    sandbox.tui(&[], 50, 30).wait_for("Unfiled");
}
