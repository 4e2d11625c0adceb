//! What the budget leaves out, and who is told.

use super::common::keys::*;
use super::*;

/// Two references, of which `npm` is the older, and a budget that they fill exactly.
fn full() -> Sandbox {
    let user = Sandbox::new();
    user.put("npm", &format!("title: use npm\n{REFERENCE}\nupdatedAt: 2026-01-01"), "");
    user.put(
        "lint",
        &format!("title: run the linter first\n{REFERENCE}\nupdatedAt: 2026-01-02"),
        "",
    );
    let length = user.json(&["payload"])["length"].as_u64().unwrap();
    user.write("settings.json", json!({"injectBudgetChars": length + 2}).to_string());
    user.put("pnpm", "title: use pnpm", "");
    user
}

#[test]
fn a_new_rule_pushes_out_the_oldest_and_its_writer_is_told() {
    let user = full();
    assert_has(&user.says(&["inject", "pnpm", "reference"]), "left out: use npm (npm)");
    let prompt = user.prompt(SESSION);
    assert!(prompt.contains("use pnpm") && !prompt.contains("use npm"), "{prompt}");
    assert_has(&user.ok(&["payload", "--sizes"]), "npm\tdropped\t");
    assert_lacks(&user.says(&["add", "not injected"]), "budget");
}

#[test]
fn every_way_of_saving_an_injected_note_warns() {
    let user = full();
    assert_has(&user.says(&["capture", "!always use pnpm"]), "left out");
    let long = "x".repeat(400);
    assert_has(&user.says(&["edit", "always use pnpm", "--append", &long]), "Conventions alone");
    assert_has(&user.prompt(SESSION), &long);
    assert_has(&user.says(&["inject", "pnpm", "reference", "--also", "npm"]), "left out");
}

#[test]
fn whoever_lets_an_agents_reference_in_is_warned() {
    let ask = json!({"action": "update", "id": "pnpm", "inject": true, "injectRole": "reference"});
    let user = full();
    let plan = user.tool("note_manage", ask.clone())["plan"].take();
    assert_has(&user.says(&["plan", "approve", plan.as_str().unwrap()]), "left out: use npm");

    let trusting = full();
    let config = trusting.home.join(".config/dsh-notes");
    std::fs::create_dir_all(&config).unwrap();
    std::fs::write(config.join("config.toml"), "trust-agents = true").unwrap();
    assert_has(trusting.tool("note_manage", ask)["message"].as_str().unwrap(), "left out: use npm");
}

#[test]
fn a_note_for_everyone_warns_about_the_project_that_it_overfills() {
    let user = full();
    let other = user.add_session("session-bbbbbbbb-2", "Other", "other");
    user.ok(&["inject", "npm", "reference", "--project", other.to_str().unwrap()]);
    assert_has(&user.says(&["inject", "pnpm", "reference"]), "For ~/other: The budget");
    assert_eq!(user.json(&["payload"])["dropped"], json!([]));
}

#[test]
fn sizes_are_given_for_each_note_and_a_session_brings_its_directory() {
    let user = Sandbox::new();
    let other = user.add_session("session-bbbbbbbb-2", "Other", "other");
    user.put("a", "title: T\ninject: true\nupdatedAt: 2026-01-02", &"a".repeat(100));
    user.put(
        "b",
        &format!(
            "title: T\ninject: true\ninjectTo: project\ncwd: {}\nupdatedAt: 2026-01-01",
            other.display()
        ),
        &"规".repeat(100),
    );
    assert_eq!(user.ok(&["payload", "--sizes"]), "a\tconvention\t110\t33\tT");
    let preview = user.json(&["payload", "--session", "bbbbbbbb"]);
    assert_eq!(
        (&preview["notes"][1]["characters"], &preview["notes"][1]["tokens"]),
        (&json!(110), &json!(63))
    );
    let real = user.bridge("prompt", json!({"session": "session-bbbbbbbb-2", "cwd": other}));
    assert_eq!(preview["payload"], real["ok"]);
}

#[test]
fn the_app_warns_at_once_and_its_preview_names_what_is_left_out() {
    let user = full();
    let mut app = user.tui(&["pnpm"], 50, 30);
    app.wait_for("◆ 2 here")
        .send(ESC)
        .send("i")
        .wait_for("One line says")
        .send("ref")
        .send(ENTER)
        .send(ENTER)
        .send(ENTER);
    app.wait_for("Reference for ~/project").wait_for("(npm)");
    app.send("v").wait_for("Left out by the budget").wait_for("◇ use npm").wait_for("◇ use pnpm");
}

#[test]
fn typing_into_a_convention_warns_when_it_is_saved() {
    let user = Sandbox::new();
    user.put("rule", "title: Rule\ninject: true", "short");
    user.write("settings.json", r#"{"injectBudgetChars": 100}"#);
    let mut app = user.tui(&["rule"], 120, 40);
    app.wait_for("◆ 1 here")
        .paste(&"long ".repeat(30))
        .send(ctrl('s'))
        .wait_for("over the budget of 100");
}
