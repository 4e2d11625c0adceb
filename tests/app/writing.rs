use super::common::keys::*;
use super::*;

#[test]
fn bold_beside_chinese_punctuation_is_bold_and_the_mode_is_remembered() {
    let sandbox = Sandbox::new();
    editing(&sandbox, "top\n\n**注意：**不要重启", 50, 30).send("\x1f").wait_gone("**").quit();
    let mut app = sandbox.tui(&[ID], 50, 30);
    let (x, y) = find(&mut app, "注意：不要重启");
    assert!(
        app.screen().cell(y, x).unwrap().bold() && !app.screen().cell(y, x + 6).unwrap().bold()
    );
    app.send(DOWN).send(DOWN).wait_for("**注意：**不要重启").quit();
    assert_eq!(sandbox.note(ID), format!("{HEADER}top\n\n**注意：**不要重启"));
}

#[test]
fn the_writing_aids_have_keys_in_both_modes() {
    in_both_modes(|sandbox| {
        let mut app = editing(&sandbox, "", 50, 30);
        app.send("Plan")
            .send("\x1bh")
            .send(ENTER)
            .send("one")
            .send(ctrl('b'))
            .send(END)
            .send(ctrl('t'))
            .send(ENTER)
            .send(TAB)
            .send("two")
            .send("\x1bi")
            .send(END);
        app.send(ENTER)
            .send(ENTER)
            .send(ENTER)
            .send("docs")
            .send("\x1b[1;2H")
            .paste("https://example.com")
            .send(" x")
            .send("\x1bc")
            .quit();
        assert_eq!(
            body(&sandbox, ID),
            "# Plan\n- [ ] **one**\n  - [ ] *two*\n[docs](https://example.com) `x`"
        );
    });
}

#[test]
fn cut_copy_and_paste_work_and_tell_the_terminal() {
    let sandbox = Sandbox::new();
    let mut app = editing(&sandbox, "中文 two", 50, 30);
    app.send("\x1b[1;6C")
        .send(ctrl('x'))
        .send(END)
        .send(ctrl('v'))
        .send(ctrl('v'))
        .send(ctrl('z'))
        .send(ctrl('z'))
        .send(ctrl('y'))
        .quit();
    assert_eq!(body(&sandbox, ID), " two中文");
    assert!(app.output().contains("\x1b]52;c;5Lit5paH"));
}

#[test]
fn find_counts_and_replace_goes_one_by_one_or_all_at_once() {
    in_both_modes(|sandbox| {
        let mut app = editing(&sandbox, "npm a\nNPM b\nnpm c\nnpm d\n", 50, 30);
        app.send(ctrl('f'))
            .send("npm")
            .wait_for("1/4")
            .send(ENTER)
            .wait_for("2/4")
            .send(ctrl('r'))
            .send(TAB)
            .send("yarn")
            .send(ENTER)
            .wait_for("2/3");
        app.send(ctrl('u')).send("包").send(ctrl('r')).wait_for("Replaced 3").quit();
        assert_eq!(body(&sandbox, ID), "包 a\nyarn b\n包 c\n包 d\n");
    });
}

#[test]
fn the_outline_jumps_to_a_heading_and_chinese_is_counted_by_character() {
    let sandbox = Sandbox::new();
    let mut app = editing(
        &sandbox,
        &format!("# Top\n{}## 结论\n```\n# code\n```\n", "\n".repeat(100)),
        50,
        30,
    );
    app.wait_for("4 words").send(ctrl('o')).wait_for("  结论");
    assert!(!app.text().contains("code"));
    app.send("jl").send(ENTER).wait_for("## 结论");
    command(app.send("\x1b[1;2F"), "count words").wait_for("2 words, 4 characters");
}

#[test]
fn a_click_ticks_a_rendered_checkbox() {
    let sandbox = Sandbox::new();
    sandbox.configure("rich = true");
    let mut app = editing(&sandbox, "top\n- [ ] task\n", 50, 30);
    click(&mut app, "☐ task").wait_for("☑ task").quit();
    assert_eq!(body(&sandbox, ID), "top\n- [x] task\n");
}

#[test]
fn vim_keys_are_off_until_asked_for() {
    in_both_modes(|sandbox| {
        let mut app = editing(&sandbox, "one two three\nlast\n", 50, 30);
        command(app.send("x"), "vim")
            .wait_for("NORMAL")
            .send("0")
            .send("cw")
            .wait_for("INSERT")
            .send("1")
            .send(ESC)
            .send("w.");
        app.send("/la")
            .wait_for("/la")
            .send(ENTER)
            .send("yyP")
            .send("u")
            .send(ctrl('r'))
            .wait_for("NORMAL")
            .send(ESC)
            .wait_for("Unfiled ");
        assert_eq!(body(&sandbox, ID), "1 1 three\nlast\nlast\n");
    });
}
