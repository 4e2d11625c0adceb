use super::common::keys::*;
use super::*;

const ACCEPT: &str = "\x1b[15~";

#[test]
fn a_span_is_covered_in_the_preview_the_editor_find_and_search() {
    in_both_modes(|sandbox| {
        sandbox.write("n-one.md", format!("{HEADER}a\n- ~~~Secret\n  # hunter2\n  ~~~\nb\n"));
        let mut app = sandbox.tui(&[], 100, 30);
        app.wait_for("secret, 1 line")
            .send("/")
            .send("hunter")
            .wait_gone("secret, 1 line")
            .send(ESC)
            .send(ENTER);
        app.send(ctrl('f'))
            .send("hunter")
            .wait_for("0/0")
            .send(ESC)
            .send(ctrl('o'))
            .wait_for("No headings");
        app.send(DOWN).send("x").wait_for("F4 reveals it");
        assert!(!app.output().contains("hunter2"));
        app.send("\x1bOS")
            .wait_for("hunter2")
            .send(DOWN)
            .send(END)
            .send("3")
            .wait_for("hunter23")
            .send(ESC)
            .wait_gone("hunter");
        assert!(body(&sandbox, ID).contains("# hunter23\n"));
    });
}

#[test]
fn a_revealed_span_covers_itself() {
    let sandbox = Sandbox::new();
    editing(&sandbox, "```secret\nhunter2\n```\n", 50, 30)
        .send("\x1br")
        .wait_for("hunter2")
        .wait_gone("hunter2");
}

#[test]
fn a_credential_is_pointed_out_on_save_and_marked_only_when_asked() {
    let sandbox = Sandbox::new();
    let mut app = editing(&sandbox, "", 50, 30);
    app.send("数据库密码是abc123别外传").wait_for("seems to hold a credential");
    wait_for_body(&sandbox, ID, "数据库密码是abc123别外传");
    app.send(ACCEPT)
        .wait_gone("abc123")
        .send(CTRL_END)
        .send(ENTER)
        .send("token: XY12")
        .wait_for("seems to hold")
        .send("\x1b[17~")
        .wait_gone("seems to hold")
        .quit();
    assert_eq!(body(&sandbox, ID), "```secret\n数据库密码是abc123别外传\n```\ntoken: XY12");
}

#[test]
fn turning_hints_off_leaves_masking_on() {
    let sandbox = Sandbox::new();
    sandbox.write("settings.json", r#"{"secretDetect": {"enabled": false}}"#);
    let mut app = editing(&sandbox, "\n```secret\nhunter2\n```\n", 50, 30);
    app.send(CTRL_END).send("token: XY12").wait_for("4 words · saved");
    assert!(
        !app.output().contains("seems to hold")
            && !app.output().contains("hunter2")
            && !sandbox.ok(&["show", ID]).contains("hunter2")
    );
}

#[test]
fn marking_a_captured_line_secret_takes_it_out_of_the_title() {
    let sandbox = Sandbox::new();
    let id = sandbox.ok(&["capture", "!db login plum-otter #ops"]);
    sandbox.tui(&[&id], 50, 30).wait_for("F1 help").send("\x1bs").wait_for("secret, 1 line").quit();
    assert_eq!(sandbox.note(&id).matches("plum-otter").count(), 1);
    sandbox.write(
        "n-one.md",
        "---\ntitle: plum-otter\ninject: true\n---\n```secret\n# plum-otter\n```\n",
    );
    assert!(!(sandbox.ok(&["payload"]) + &sandbox.ok(&["list"])).contains("otter"));
}

#[test]
fn a_credential_typed_into_a_rule_or_a_title_is_masked_unless_waved_on() {
    for (ignore, masked) in [(false, true), (true, false)] {
        let sandbox = Sandbox::new();
        let id = sandbox.ok(&["capture", "!rule"]);
        let mut app = sandbox.tui(&[&id], 50, 30);
        app.wait_for("F1 help").send(CTRL_END).send("password: Hunter2x").wait_for("seems to hold");
        if ignore {
            app.send("\x1b[17~");
        }
        app.quit();
        assert_eq!(sandbox.ok(&["payload"]).contains("Hunter2x"), !masked);
        sandbox.ok(&["set", &id, "--title", "pwd: Otter77"]);
        assert!(!sandbox.ok(&["list"]).contains("Otter77"));
    }
}
