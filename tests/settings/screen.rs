use super::*;
use crate::common::Pty;
use crate::common::keys::{ENTER, ESC, ctrl};

fn background(app: &Pty) -> vt100::Color {
    app.screen().cell(28, 49).unwrap().bgcolor()
}

#[test]
fn a_change_takes_effect_at_once_and_can_be_taken_back() {
    let user = Sandbox::with_sample();
    let mut app = user.tui(&[], 50, 30);
    app.wait_for("Store times").send(",").wait_for("follows the locale");
    app.send(ENTER).send("中文").send(ENTER).wait_for("界面语言");
    assert_eq!(user.ok(&["config", "get", "language"]), "zh");
    app.send("u").wait_for("follows the locale");
    app.send("j")
        .send("j")
        .send(ENTER)
        .wait_for("rich = on")
        .send("\x1b[3~")
        .wait_for("rich = off");
    app.send("j").send("j").send(ENTER).send("wide").send(ENTER).wait_for("whole number");
    app.send(ctrl('u')).send("30").send(ENTER).wait_for("tree-width = 30").quit();
    assert_eq!(config_text(&user), "tree-width = 30\n");
}

#[test]
fn a_theme_shows_while_it_is_selected_and_escape_brings_the_old_one_back() {
    let user = configured("");
    let themes = config_file(&user).with_file_name("themes");
    std::fs::create_dir(&themes).unwrap();
    std::fs::write(themes.join("mine.toml"), "text = \"231 on 52\"").unwrap();
    let mut app = user.tui(&[], 50, 30);
    app.wait_for("Store times").send(ctrl('p')).send("theme").send(ENTER).wait_for("Ocean");
    app.send("mine").wait_until("the user's theme", |app| background(app) == vt100::Color::Idx(52));
    app.send(ESC)
        .wait_until("the old theme", |app| background(app) == vt100::Color::Default)
        .quit();
    assert_eq!(config_text(&user), "");
}

#[test]
fn a_key_is_changed_in_the_app_and_an_outside_edit_counts_on_coming_back() {
    let user = Sandbox::with_sample();
    let mut app = user.tui(&[], 60, 30);
    app.wait_for("Store times").send(ctrl('p')).send("change a key").send(ENTER);
    app.wait_for("alt+n ctrl+n").send(ENTER).send(ctrl('u')).send("f10").send(ENTER);
    app.wait_for("F10 capture");
    assert_eq!(config_text(&user), "[keys.global]\ncapture = [\"f10\"]\n");
    user.ok(&["config", "set", "keys.global.capture", "f11"]);
    app.send("\x1b[I").wait_for("F11 capture").quit();
}
