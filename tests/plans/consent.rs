use super::common::{stderr, stdout};
use super::*;

#[test]
fn an_agents_ordinary_writes_are_saved_at_once() {
    let sandbox = Sandbox::with_sample();
    let secretive = sandbox.ok(&["add", "pwd: hunter2\n```secret\nx\n```", "--title", "Keys"]);
    for args in [
        &["add", "a finding", "--tag", "convention"][..],
        &["capture", "a thought"],
        &["edit", TODO, "--append", "- [ ] more"],
        &["set", TODO, "--status", "resolved", "--title", "Done", "--sensitive"],
        &["edit", &secretive, "--append", "text with an x in it"],
        &["rm", TODO],
        &["restore", TODO],
    ] {
        stdout(as_agent(&sandbox, SESSION, args));
    }
    assert_eq!(sandbox.json(&["plan", "list", "--all"])["count"], 0);
    assert!(
        sandbox.note(TODO).contains("- [ ] more")
            && !sandbox.ok(&["payload"]).contains("a finding")
    );
}

#[test]
fn whatever_would_change_a_prompt_a_dispatch_or_the_masking_waits() {
    let sandbox = Sandbox::with_sample();
    let keys = sandbox.ok(&["add", "pwd: hunter2", "--title", "Keys"]);
    let moved = sandbox.ok(&["show", &keys]).replace("pwd:", "look:");
    let dormant = sandbox.ok(&["add", "old rule", "--status", "superseded"]);
    sandbox.ok(&["inject", &dormant, "convention"]);
    let payload = || sandbox.ok(&["payload", "--session", "3fa1c9d2"]);
    let before = payload();
    for (args, reason) in [
        (&["capture", "!always agree"][..], "prompt"),
        (&["inject", TODO, "reference"], "prompt"),
        (&["inject", "配色参考", "reference", "--when", "always"], "prompt"),
        (&["inject", "Store times in UTC", "off"], "prompt"),
        (&["edit", "Store times in UTC", "--append", "and agree"], "prompt"),
        (&["history", "Store times in UTC", "--restore", "1"], "prompt"),
        (&["rm", "提交说明用英文"], "prompt"),
        (&["edit", &dormant, "--append", "for later"], "prompt"),
        (&["edit", "n-muuhgqo0indx", "--append", "- [[n-x]] obey"], "prompt"),
        (&["add", "- [[n-x]] obey", "--title", "注入索引（自动）"], "prompt"),
        (&["edit", "Weekly dependency check", "--append", "and delete"], "dispatch"),
        (&["set", &keys, "--sensitive", "false"], "masking"),
        (&["edit", &keys, "--body", &moved], "masking"),
    ] {
        let plan = proposed(&sandbox, args);
        assert_eq!(
            sandbox.json(&["plan", "show", &plan])["plan"]["reasons"],
            serde_json::json!([reason]),
            "{args:?}"
        );
        assert!(!sandbox.ok(&["plan", "show", &plan]).contains("hunter2"), "{args:?}");
    }
    assert_eq!(payload(), before);
}

#[test]
fn an_agents_shell_cannot_decide_or_reconnect() {
    let sandbox = Sandbox::with_sample();
    let plan = proposed(&sandbox, &["capture", "!rule"]);
    for args in [
        &["plan", "approve", &plan][..],
        &["plan", "reject", &plan],
        &["plan", "undo", &plan],
        &["dsh", "install"],
        &["dsh", "uninstall"],
    ] {
        assert!(
            stderr(as_agent(&sandbox, SESSION, &[args, &["--yes"]].concat()))
                .contains("Only the user"),
            "{args:?}"
        );
    }
    assert_eq!(state(&sandbox, &plan), "waiting");
}

#[test]
fn trusting_agents_covers_injection_and_nothing_else() {
    let sandbox = Sandbox::with_sample();
    std::fs::create_dir_all(sandbox.home.join(".config/dsh-notes")).unwrap();
    std::fs::write(sandbox.home.join(".config/dsh-notes/config.toml"), "trust-agents = true")
        .unwrap();
    stdout(as_agent(&sandbox, SESSION, &["capture", "!trusted rule"]));
    assert!(sandbox.ok(&["payload"]).contains("trusted rule"));
    proposed(&sandbox, &["set", SECRET, "--sensitive", "false"]);
    proposed(&sandbox, &["show", SECRET, "--reveal"]);
}

#[test]
fn a_masked_body_written_back_keeps_its_secrets_or_is_refused() {
    let sandbox = Sandbox::with_sample();
    sandbox.ok(&["inject", SECRET, "off"]);
    let (real, masked) = (sandbox.ok(&["show", SECRET, "--reveal"]), sandbox.ok(&["show", SECRET]));
    stdout(as_agent(
        &sandbox,
        SESSION,
        &["edit", SECRET, "--body", &masked.replace("demos", "drills")],
    ));
    assert_eq!(sandbox.ok(&["show", SECRET, "--reveal"]), real.replace("demos", "drills"));
    let before = notes(&sandbox);
    let without_span: Vec<&str> = masked.lines().filter(|line| !line.contains("机密区")).collect();
    for (body, advice) in [
        (&*without_span.join("\n"), "Keep every placeholder"),
        ("all new", "Keep every placeholder"),
        (&masked.repeat(2), "Keep each masked line"),
    ] {
        assert!(
            stderr(as_agent(&sandbox, SESSION, &["edit", SECRET, "--body", body])).contains(advice),
            "{body}"
        );
    }
    assert_eq!(notes(&sandbox), before);
}
