use super::*;
use crate::common::{BIN, Pty, snapshot};

#[test]
fn a_new_user_has_advice_but_no_problem_and_nothing_is_created() {
    let mut user = Sandbox::new();
    user.set_env("PATH", "/nowhere");
    let said = user.ok(&["doctor"]);
    for advice in ["dsh-notes dsh install", "Sync needs git", "first note"] {
        assert_has(&said, advice);
    }
    assert!(!user.store.exists());
}

#[test]
fn each_problem_is_named_with_its_remedy_and_no_note_changes() {
    let user = configured("rich = yes\n[keys.tree]\npin = [\"hyper+p\"]\n");
    user.write("gbk.md", b"\xb1\xca\xbc\xc7");
    user.write("folders.json", "{cut");
    user.ok(&["dsh", "install"]);
    let bridge = snapshot(&user.home).into_keys().find(|path| path.ends_with("bridge.mjs"));
    std::fs::remove_file(user.home.join(bridge.unwrap())).unwrap();
    let notes = || {
        snapshot(&user.store)
            .into_iter()
            .filter(|(path, _)| !path.starts_with(".dsh-notes"))
            .collect::<Vec<_>>()
    };
    let before = notes();
    let output = user.command(&["doctor", "--json"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["problems"], 5, "{report}");
    for part in [
        "gbk.md is not UTF-8",
        "folders.json is damaged",
        "line 1:",
        "line 3:",
        "bridge file is gone",
    ] {
        assert_has(&report.to_string(), part);
    }
    assert_eq!(notes(), before);
}

#[test]
fn the_key_test_says_what_to_press_in_place_of_a_key_that_is_lost() {
    let user = Sandbox::new();
    let mut test = Pty::spawn(&user, BIN, &["doctor", "--keys"], 160, 30);
    // As a plain terminal sends them.
    for (key, bytes) in [
        ("Alt+N", "\x1bn"),
        ("Ctrl+/", "\x1f"),
        ("Shift+Enter", "\r"),
        ("Ctrl+Shift+S", "\x13"),
        ("F5", "\x1b[15~"),
    ] {
        test.wait_for(&format!("Press {key}")).send(bytes);
    }
    test.wait_for("Alt+N arrives").wait_for("Ctrl+/ arrives").wait_for("F5 arrives");
    test.wait_for("Shift+Enter does not arrive; Ctrl+J")
        .wait_for("Ctrl+Shift+S does not arrive; Alt+S");
    assert_eq!(test.exit_code(), 0);
}
