use super::common::keys::*;
use super::*;

const PASTE: &str = "- a\r\n\t- b\r\nq\r\n";

#[test]
fn everything_works_without_alt_or_a_bare_letter() {
    in_both_modes(|sandbox| {
        let mut app = editing(&sandbox, "", 50, 30);
        app.send(ctrl('n')).send("会议记录").send(ENTER).wait_for("Captured");
        app.send("˜【【").wait_for("Link to a note").send("会议").send(ENTER);
        app.send(ctrl('k')).send("会议").send(ENTER).wait_for("#quick").quit();
        assert_eq!(
            body(&sandbox, ID),
            format!("˜[[{}]]", sandbox.json(&["show", "会议记录"])["note"]["id"].as_str().unwrap())
        );
    });
}

#[test]
fn a_paste_is_one_undo_step_in_the_editor_marked_or_not() {
    for marked in [true, false] {
        in_both_modes(|sandbox| {
            let mut app = editing(&sandbox, "", 50, 30);
            if marked {
                app.paste(PASTE)
            } else {
                app.send(PASTE)
            };
            wait_for_body(&sandbox, ID, "- a\n\t- b\nq\n");
            app.send(ctrl('z')).quit();
            assert_eq!(body(&sandbox, ID), "");
        });
    }
}

#[test]
fn a_paste_into_capture_or_the_tree_is_one_note_and_runs_no_command() {
    for (opener, marked) in [(ALT_N, true), (ALT_N, false), ("", true), ("", false)] {
        let sandbox = Sandbox::new();
        let mut app = editing(&sandbox, "", 50, 30);
        app.send(ESC).send(opener);
        if marked {
            app.paste(PASTE)
        } else {
            app.send(PASTE)
        };
        app.wait_for("Quick capture").wait_for("- b").send(ENTER).wait_for("2 notes");
        assert_eq!(body(&sandbox, "a"), "- a\n\t- b\nq\n");
    }
}

#[test]
fn one_pasted_line_in_the_tree_runs_no_command_but_held_keys_do() {
    let sandbox = Sandbox::with_sample();
    let mut app = sandbox.tui(&[], 120, 40);
    app.wait_for("Every stored time").send("jjj").wait_for("List outdated dependencies");
    app.send("dump the queue").wait_for("Quick capture").wait_for("dump the queue");
    assert_eq!(sandbox.json(&["list", "--trash"])["count"], 1);
}

#[test]
fn modern_and_plain_spellings_of_a_key_do_the_same() {
    for (toggle, secret) in
        [("\x1f", "\x1bs"), ("\x1b[47;5u", "\x1b[115;6u"), ("\x1bOQ", "\x1b[83;6u")]
    {
        let sandbox = Sandbox::new();
        let mut app = editing(&sandbox, "pin\n**bold**", 50, 30);
        app.wait_for("**bold**").send(toggle).wait_gone("**bold**").send(secret).wait_gone("pin");
        app.send(ALT_N)
            .send("one")
            .send("\x1b[13;2u")
            .send("two")
            .send("\x1b\r")
            .send("three")
            .send(ENTER)
            .wait_for("Captured")
            .quit();
        assert_eq!(
            (&*body(&sandbox, "one"), &*body(&sandbox, ID)),
            ("one\ntwo\nthree\n", "```secret\npin\n```\n**bold**")
        );
    }
}

#[test]
fn the_users_keys_replace_ours_in_the_hints_too_and_a_bad_one_is_named() {
    let sandbox = Sandbox::with_sample();
    sandbox.configure("[keys.global]\ncapture = [\"F10\"]\nquit = [\"hyper+q\"]");
    let mut app = sandbox.tui(&[], 60, 30);
    app.wait_for("F10 capture")
        .wait_for("“hyper+q”")
        .send("\x1b[21~")
        .wait_for("Quick capture")
        .quit();
}

#[test]
fn escape_goes_back_one_layer_at_a_time_and_never_quits() {
    let sandbox = Sandbox::with_sample();
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("Pinned")
        .send("/")
        .send("locale")
        .wait_gone("Store times")
        .send(ENTER)
        .wait_for("saved")
        .send(F1)
        .wait_for("In thirty");
    app.send(ESC)
        .wait_for("saved")
        .send(ESC)
        .wait_for("/ locale")
        .send(ESC)
        .wait_for("Pinned")
        .send(ESC)
        .send("?")
        .wait_for("In thirty");
}

#[test]
fn the_mouse_clicks_selects_scrolls_and_drags_the_divider() {
    let sandbox = Sandbox::with_sample();
    sandbox.write("long.md", (1..100).map(|n| format!("row {n};\n")).collect::<String>());
    let mut app = sandbox.tui(&[], 120, 40);
    // This notice takes rows from the editor, which then returns to its cursor.
    app.wait_for("is due");
    let start = find(click(&mut app, "row 1;"), "row 2;");
    let drag = |from, to| mouse(0, from, 'M') + &mouse(32, to, 'M') + &mouse(0, to, 'm');
    app.send(drag(start, (start.0 + 3, start.1))).send("line").wait_for("line 2;");
    app.send(mouse(65, start, 'M').repeat(10)).wait_gone("line 2;").wait_for("row 60;");
    let divider = find(&mut app, "│");
    let has_moved = |app: &Pty| app.screen().cell(5, 60).unwrap().contents() == "│";
    app.send(drag(divider, (60, 5))).wait_until("the divider to move", has_moved);
    click(click(&mut app, "active"), "resolved").wait_gone("active").quit();
    assert_eq!(sandbox.json(&["show", "long"])["note"]["status"], "resolved");
    assert_eq!(find(&mut sandbox.tui(&[], 120, 40), "│").0, 60);
}

#[test]
fn escape_and_a_quick_next_key_are_not_taken_for_alt() {
    let sandbox = Sandbox::with_sample();
    sandbox
        .tui(&["Fix the cache key"], 120, 40)
        .wait_for("reproduce")
        .send("\x1bj")
        .wait_for("example.com/palette");
    sandbox.configure("vim = true");
    editing(&sandbox, "", 50, 30).send("iab").send("\x1bx").quit();
    assert_eq!(body(&sandbox, ID), "a");
}
