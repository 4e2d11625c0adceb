//! Search in the app, through a pseudo-terminal.

use crate::common::keys::{BACKSPACE, DOWN, ENTER, ESC, ctrl};
use crate::common::{Pty, Sandbox, assert_has, assert_lacks, eventually};

fn user() -> Sandbox {
    let user = Sandbox::new();
    user.put(
        "a",
        "title: Alpha\nkind: todo\ntags: red\nupdatedAt: 2020-01-01",
        "上线后redis连接超时了",
    );
    user.put("b", "title: Beta\nkind: decision\ntags: red\nupdatedAt: 2020-02-01", "redis");
    user.put("c", "title: Gamma\nkind: todo\ntags: blue\nupdatedAt: 2020-03-01", "redis");
    user.put("d", "title: 会议记录\nkind: todo\nupdatedAt: 2020-04-01", "nothing");
    user
}

/// One pane wide, so that only the hits show.
fn searching(user: &Sandbox) -> Pty {
    let mut app = user.tui(&[], 50, 30);
    app.wait_for("? help").send(ctrl('k')).wait_for("Search titles");
    app
}

#[track_caller]
fn wait_for_hits<'a>(app: &'a mut Pty, titles: &[&str]) -> &'a mut Pty {
    app.wait_until(&format!("{titles:?}"), |app| {
        let known = |row: &String| {
            ["Alpha", "Beta", "Gamma", "会议记录"].into_iter().find(|title| row.contains(title))
        };
        !app.rows()[1].contains('…')
            && Vec::from_iter(app.rows().iter().filter_map(known)) == titles
    })
}

/// Waits for a choice of the panel to have this count.
#[track_caller]
fn wait_for_count<'a>(app: &'a mut Pty, choice: &str, count: usize) -> &'a mut Pty {
    app.wait_until(&format!("{choice} {count}"), |app| {
        let text = app.text();
        text.split_once(choice).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok())
            == Some(count)
    })
}

fn click(app: &mut Pty, text: &str) {
    let rows = app.wait_for(text).rows();
    let row = rows.iter().position(|row| row.contains(text)).unwrap();
    let column = dsh_notes::text::width(&rows[row][..rows[row].find(text).unwrap()]);
    app.send(format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1));
}

#[test]
fn chinese_is_found_as_it_is_typed_and_pinyin_is_marked() {
    let user = user();
    let mut app = searching(&user);
    for query in ["超时", "超", "redis连", "连接 超时"] {
        wait_for_hits(app.send(ctrl('u')), &["会议记录", "Gamma", "Beta", "Alpha"]);
        wait_for_hits(app.send(query), &["Alpha"]).wait_for("连接超时了");
    }
    wait_for_hits(app.send(ctrl('u')).send("redis"), &["Gamma", "Beta", "Alpha"]);
    wait_for_hits(app.send(ctrl('u')).send("hyjl"), &["会议记录"]).wait_for("≈ title by pinyin");
}

#[test]
fn opening_a_hit_puts_the_cursor_on_the_match_and_not_in_a_secret() {
    for rich in [false, true] {
        let user = Sandbox::new();
        user.configure(&format!("rich = {rich}"));
        let body =
            format!("```secret\nstrasse\n```\n{}İİ **die Straße** hier", "line\n".repeat(100));
        user.put("n", "title: Far", &body);
        let mut app = searching(&user);
        app.send("STRASSE").send(ENTER).wait_for("hier").send("X").quit();
        assert_has(&user.note("n"), "die XStraße");
    }
}

#[test]
fn the_panel_counts_follow_the_words_and_the_other_groups() {
    let user = user();
    let mut app = searching(&user);
    app.send("redis").send(ctrl('f'));
    wait_for_count(&mut app, "☐ todo", 2);
    wait_for_count(&mut app, "☐ #red", 2);
    app.send("todo").send(ENTER).send(BACKSPACE);
    wait_for_count(&mut app, "☐ #red", 1);
    wait_for_count(&mut app, "☐ decision", 1).wait_for("Hits: 2");
    click(&mut app, "☐ decision");
    wait_for_count(&mut app, "☐ #red", 2).wait_for("Hits: 3");
    user.put("e", "title: Later\nkind: todo", "redis");
    wait_for_count(&mut app, "☑ todo", 3);
    app.send(ctrl('r')).wait_gone("☑");
}

#[test]
fn filters_and_order_are_remembered_and_chips_remove_them() {
    let user = user();
    let mut app = searching(&user);
    app.send(ctrl('f')).wait_for("#red");
    app.send("#red").send(ENTER).send("#blue").send(ENTER).send("title").send(ENTER).send(ESC);
    wait_for_hits(&mut app, &["Alpha", "Beta", "Gamma"]).quit();

    let mut app = searching(&user);
    wait_for_hits(&mut app, &["Alpha", "Beta", "Gamma"]).wait_for("↕ title ×");
    wait_for_hits(app.send(BACKSPACE), &["Gamma", "Beta", "Alpha"]);
    click(&mut app, "#red ×");
    wait_for_hits(&mut app, &["Gamma"]).send("zzz").wait_for("words and filters");
    // They are the app's, and leave commands alone.
    assert_eq!(user.hits("redis").len(), 3);
}

#[test]
fn the_panel_survives_any_size_in_both_languages() {
    for (language, title) in [("en", "Filter and sort"), ("zh", "筛选与排序")] {
        let user = user();
        user.configure(&format!(
            "language = \"{language}\"\nsearch-filters = \"tag:red after:2019\""
        ));
        let mut app = user.tui(&[], 120, 40);
        app.wait_for("dsh-notes").send("f").wait_for(title).wait_for("☑ #red");
        for (columns, rows) in [(1, 1), (5, 3), (13, 6), (30, 8), (50, 30)] {
            app.resize(columns, rows).send(DOWN);
        }
        app.wait_for(title).quit();
    }
}

#[test]
fn the_app_gets_the_index_built_and_takes_hidden_text_out_of_it() {
    let user = user();
    user.fill(100);
    user.put("n", "title: Keys\nupdatedAt: 2020-01-01", "hunter2");
    let mut app = user.tui(&[], 50, 30);
    assert!(eventually(|| user.cached_text().contains("hunter2") && user.is_indexed()));
    app.wait_for("? help").send(ctrl('k')).send("hunter").wait_for("Keys");
    user.put("n", "title: Keys", "```secret\nhunter2\n```");
    app.wait_for("No note holds");
    assert!(eventually(|| !user.cached_text().contains("hunter2") && user.is_indexed()));
    assert_lacks(&user.cached_text(), "hunter2");
}
