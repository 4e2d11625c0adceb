use dsh_notes::ops::settings::{SETTINGS, Shape};

use super::*;

fn complaints(user: &Sandbox) -> String {
    let output = user.command(&["config"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn every_setting_can_be_set_read_reverted_and_reset() {
    let user = configured("# mine\n");
    let shared = std::fs::read(user.store.join("settings.json")).unwrap();
    let obsolete = |bytes: &[u8]| {
        serde_json::from_slice::<serde_json::Value>(bytes).unwrap()["indexNoteId"].take()
    };
    for setting in SETTINGS {
        let (key, store) = (setting.key, user.store.display().to_string());
        let value = match setting.shape {
            Shape::Flag if setting.default == "true" => "false",
            Shape::Flag => "true",
            Shape::Number(..) | Shape::Columns(..) => "4",
            Shape::Fraction => "0.5",
            Shape::Choice(choices) => choices[1],
            Shape::Text if key == "theme" => "ember",
            Shape::Text => &store,
            Shape::Address => "http://127.0.0.1:9/v1",
            Shape::Variable | Shape::Keys => "MY_KEY",
        };
        let row = user.json(&["config", "set", key, value])["setting"].take();
        assert!(
            row["about"] != row["key"] && row["name"].as_str() != Some(&key.replace('.', "-")),
            "{row}"
        );
        assert_eq!(user.ok(&["config", "get", key]), value);
        user.ok(&["config", "reset", key]);
        assert_eq!(user.ok(&["config", "get", key]), setting.default);
        user.ok(&["config", "revert"]);
        assert_eq!(user.ok(&["config", "get", key]), value);
    }
    assert_eq!(complaints(&user), "");
    assert_has(&config_text(&user), "# mine\n");
    let now = std::fs::read(user.store.join("settings.json")).unwrap();
    assert!(obsolete(&now).is_string() && obsolete(&now) == obsolete(&shared));
    assert_has(&String::from_utf8(now).unwrap(), "\"staleDays\": 4");
}

#[test]
fn a_wrong_value_is_refused_with_what_is_wanted_and_nothing_is_written() {
    let user = Sandbox::new();
    for (key, value, wanted) in [
        ("rich", "maybe", "true or false"),
        ("board-columns", "1", "2 to 5"),
        ("stale-days", "-3", "whole number"),
        ("language", "fr", "auto, en, zh"),
        ("theme", "neon", "“neon”"),
        ("model.endpoint", "https://me:pw@example.com", "no user, password"),
        ("model.key-env", "sk-FAKEabcdefghijklmnopqrstuvwx", "never the key itself"),
        ("keys.global.capture", "hyper+n", "“hyper+n”"),
        ("keys.global.captrue", "f10", "“captrue”"),
        ("them", "dark", "Did you mean “theme”"),
    ] {
        let said = user.fails(&["config", "set", key, value]);
        assert_has(&said, wanted);
        assert!(!said.contains("FAKE"));
    }
    assert!(!config_file(&user).exists() && !user.store.exists());
}

#[test]
fn an_agent_cannot_change_a_setting() {
    let mut user = Sandbox::new();
    user.set_env("DSH_SESSION_ID", "session-1");
    user.fails(&["config", "set", "trust-agents", "true"]);
    assert_eq!(user.ok(&["config", "get", "trust-agents"]), "false");
}

#[test]
fn each_mistake_names_its_line_and_the_rest_of_the_file_holds() {
    for (wrong, cause) in [
        ("rich = yes", "not valid TOML"),
        ("rich = \"true\"", "true or false"),
        ("theme = “dark”", "not valid TOML"),
        ("theme ＝ \"dark\"", "not valid TOML"),
        ("theme = \"dark", "not valid TOML"),
        ("theme = \"neon\"", "“neon”"),
        ("keys.tree.pin = [\"p\"", "not valid TOML"),
        ("keys.tree.pin = [\"hyper+p\"]", "“hyper+p”"),
        ("vim = false", "duplicate"),
        ("tree_width = 30", "“tree-width”"),
        ("stale-days = 30", "settings.json"),
    ] {
        let user = configured(format!("vim = true\n\n{wrong}\nboard-columns = 3\n"));
        let said = complaints(&user);
        assert!(
            said.lines().count() == 1 && said.contains("line 3:") && said.contains(cause),
            "{wrong}: {said}"
        );
        assert_eq!(
            [user.ok(&["config", "get", "vim"]), user.ok(&["config", "get", "board-columns"])],
            ["true", "3"]
        );
    }
}

#[test]
fn the_app_starts_in_spite_of_a_mistake_and_names_it() {
    let user = configured("language = \"en\"\nrich = yes\n");
    user.tui(&[], 120, 30).wait_for("Store times").wait_for("line 2:").quit();
}

#[test]
fn a_file_as_windows_saves_it_reads_the_same() {
    let text = "# 设置\r\nvim = true\r\n";
    let utf16 =
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let gbk = b"# \xc9\xe8\xd6\xc3\r\nvim = true\r\n".to_vec();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, gbk] {
        let user = configured(bytes);
        assert_eq!(
            (complaints(&user), user.ok(&["config", "get", "vim"])),
            (String::new(), "true".into())
        );
    }
}

#[test]
fn a_store_that_cannot_be_made_out_is_not_guessed() {
    for wrong in ["store = \"C:\\Users\\notes\"", "stroe = \"~/notes\"", "store = 3"] {
        let user = configured(wrong);
        assert_has(&user.fails(&["add", "text"]), "line 1:");
        user.ok(&["--dir", "elsewhere", "add", "text"]);
    }
}

#[test]
fn keys_under_a_broken_heading_do_not_count_for_the_table_above() {
    let user = configured("[meaning]\non = false\n[model\nendpoint = \"http://127.0.0.1:9\"\n");
    assert_has(&complaints(&user), "line 3:");
    assert_eq!(user.ok(&["config", "get", "meaning.endpoint"]), "");
}

#[test]
fn no_text_in_the_file_stops_a_command_or_crashes_it() {
    let pieces = [
        "[keys",
        ".tree",
        "]",
        "[model]",
        "\n",
        "\n",
        "\n",
        "rich",
        "pin",
        " = ",
        "true",
        "[\"p\"]",
        "\"",
        "\x27\x27\x27",
        "{",
        "}",
        "中",
        "1",
        "\"a.b\"",
        "[[",
        "\r",
    ];
    let user = configured("");
    let places = dsh_notes::ops::Places::under(&user.home);
    let (mut random, mut mistakes) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..2000 {
        let text: String =
            (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        std::fs::write(config_file(&user), format!("vim = true\n{text}")).unwrap();
        let config = dsh_notes::ops::Config::load(&places);
        assert!(config.vim, "{text:?}");
        mistakes += config.mistakes.len();
    }
    assert!(mistakes > 2000);
}
