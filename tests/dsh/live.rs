//! Real DSH, the real binary, and a mock model that records what it is told.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::common::{BIN, eventually, keys};
use crate::host::{Dsh, Version};
use crate::model::Request;
use crate::world::{World, write};

const BRACES: &str = "{{.State}} ${{ env.X }} {{name}} {{";
const OUR_TOOLS: [&str; 4] = ["note_get", "note_manage", "note_search", "note_workflow"];

on_both_versions! {
    a_rule_captured_in_the_app_is_in_the_next_request_and_an_edit_in_the_one_after,
    other_scopes_and_secrets_are_in_no_request,
    a_sub_agent_gets_the_rules_of_its_session_and_is_not_listed,
    the_model_searches_and_reads_masked_notes,
    dsh_reads_an_unusual_patch_file_after_install_and_after_uninstall,
    a_failing_binary_never_fails_a_turn_and_shows_in_status,
    a_running_dsh_follows_install_and_uninstall,
    the_plugin_has_the_field_until_it_is_switched_off,
    the_plugin_in_another_profile_does_not_silence_us,
}

impl World {
    fn add(&self, title: &str, text: &str) -> String {
        self.ok(&["add", text, "--title", title])
    }

    fn convention(&self, text: &str, scope: &[&str]) -> String {
        let id = self.add("A rule", text);
        self.ok(&[&["inject", &id, "convention"], scope].concat());
        id
    }

    /// Pins a shell script in place of the binary, so that a test can make it misbehave.
    pub fn install_script(&self) -> PathBuf {
        let script = self.project.join("bin #3/dsh-notes");
        self.install_running(&script);
        script
    }
}

pub fn behave(script: &Path, body: &str) {
    write(script, format!("#!/bin/sh\nreal() {{ exec '{BIN}' \"$@\"; }}\n{body}\n"));
    fs::set_permissions(script, Permissions::from_mode(0o755)).unwrap();
}

fn has_ours(request: &Request) -> bool {
    // The plugin's tools have the same names.
    let plugins = request.tools().iter().any(|tool| tool["description"] == "stand-in");
    request.context().contains("use pnpm") && request.note_tools() == OUR_TOOLS && !plugins
}

fn a_rule_captured_in_the_app_is_in_the_next_request_and_an_edit_in_the_one_after(
    world: &World,
    dsh: &Dsh,
) {
    world.ok(&["dsh", "install"]);
    let web = dsh.web();
    let session = web.session(&world.project);
    let empty = web.turn(&session);
    assert!(!empty.text().contains("dsh_notes"), "{}", empty.context());

    let rule = format!("{BRACES} 不要展开");
    let mut app = world.tui(&[], 100, 30);
    app.wait_for("Alt+N").send(keys::ALT_N).send("!").send(&rule).wait_for("不要展开");
    app.send(keys::ENTER);
    assert!(eventually(|| world.ok(&["payload"]).contains(&rule)), "{}", app.text());
    assert!(web.turn(&session).context().contains(&rule));

    let id = world.json(&["list"])["notes"][0]["id"].as_str().unwrap().to_owned();
    world.ok(&["set", &id, "--title", &format!("title {BRACES}")]);
    world.ok(&["edit", &id, "--append", &format!("body {BRACES}")]);
    let edited = web.turn(&session);
    for part in ["title", "body"] {
        assert!(edited.context().contains(&format!("{part} {BRACES}")), "{}", edited.context());
    }
    let payload =
        world.ok(&["payload", "--session", &session, "--cwd", world.project.to_str().unwrap()]);
    assert!(edited.context().contains(payload.trim_end()));

    // Reading and unrelated writing must not make DSH append the notes again.
    let folder_stamp = || fs::metadata(world.dsh.bridge_dir()).unwrap().modified().unwrap();
    let before = folder_stamp();
    world.ok(&["show", &id]);
    world.add("Unrelated", "not injected");
    assert_eq!(
        web.turn(&session).text().matches("不要展开").count(),
        edited.text().matches("不要展开").count()
    );
    assert_eq!(folder_stamp(), before);

    app.quit();
    world.ok(&["inject", &id, "off"]);
    assert!(!web.turn(&session).context().contains("不要展开"));
    world.assert_healthy();
}

fn other_scopes_and_secrets_are_in_no_request(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let inside = world.project.join("src");
    let sibling = world.project.with_file_name("项目 one-two");
    for dir in [&inside, &sibling] {
        fs::create_dir(dir).unwrap();
    }
    let web = dsh.web();
    let (ours, theirs) = (web.session(&inside), web.session(&sibling));
    web.turn(&ours);
    web.turn(&theirs);

    world.convention(
        "for-all\n\n```secret\nspan-value\n```\n\nsk-abcdef0123456789abcdef0123456789",
        &[],
    );
    world.convention("for-our-project", &["--project", world.project.to_str().unwrap()]);
    world.convention("for-their-project", &["--project", sibling.to_str().unwrap()]);
    world.convention("for-our-session", &["--session", &ours]);
    world.convention("for-their-session", &["--session", &theirs]);

    let request = web.turn(&ours);
    for rule in ["for-all", "for-our-project", "for-our-session"] {
        assert!(request.context().contains(rule), "{rule}: {}", request.context());
    }
    assert!(!dsh.model.everything().contains("for-their"));
    let request = web.turn(&theirs);
    assert!(
        request.context().contains("for-their-project")
            && request.context().contains("for-their-session")
    );
    assert!(!request.0.to_string().contains("for-our"));
    for secret in ["span-value", "sk-abcdef"] {
        assert!(!dsh.model.everything().contains(secret));
    }
}

fn a_sub_agent_gets_the_rules_of_its_session_and_is_not_listed(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let web = dsh.web();
    let session = web.session(&world.project);
    web.turn(&session);
    world.convention("use pnpm", &["--session", &session]);
    let task = json!({"description": "errand", "prompt": "an errand"});
    dsh.model.will_call("subagent", task);
    web.turn(&session);
    let is_the_childs = |request: &Request| !request.text().contains("prompt 0");
    let request =
        dsh.wait_for("the sub-agent", || dsh.model.turns().into_iter().find(is_the_childs));
    assert!(has_ours(&request), "{}", request.context());
    assert_eq!(world.json(&["sessions"])["count"], 1);
}

fn dsh_reads_an_unusual_patch_file_after_install_and_after_uninstall(world: &World, dsh: &Dsh) {
    world.convention("use pnpm", &[]);
    let block = "\u{feff}# 我的\r\n---\r\n  - id: absent\r\n    disabled: !!js 1 > 2\r\n    text: |\r\n      end";
    for text in [block, "[\n  { id: absent, disabled: !!js '1 > 2' }, # ]\n]\n"] {
        write(&world.dsh.patch_file(), text);
        world.ok(&["dsh", "install"]);
        assert!(has_ours(&dsh.headless(&world.project)));
        world.ok(&["dsh", "uninstall"]);
        assert_eq!(world.patch(), text);
    }
    assert!(dsh.headless(&world.project).note_tools().is_empty());
}

fn the_model_searches_and_reads_masked_notes(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let id = world.add(
        "网关配置",
        "请求超时是三十秒\n\n```secret\nspan-value 超时\n```\n\npassword: hunter2hunter2\n",
    );
    world.ok(&["set", &id, "--sensitive"]);
    world.add("Unrelated", "nothing here");
    dsh.model.will_call("note_search", json!({"query": "超时"}));
    dsh.model.will_call("note_get", json!({"id": id}));
    dsh.model.will_call("note_get", json!({"id": "n-unknown"}));
    dsh.model.will_call("note_get", json!({"id": 7}));

    let results = dsh.headless(&world.project).tool_results();
    let [found, read, unknown, malformed] = &results[..] else { panic!("{results:?}") };
    assert!(found.contains(&id) && !found.contains("Unrelated"), "{found}");
    assert!(read.contains("请求超时是三十秒") && read.contains("机密区"), "{read}");
    assert!(unknown.starts_with("Error") && unknown.contains("n-unknown"), "{unknown}");
    assert!(malformed.starts_with("Error"), "{malformed}");
    for secret in ["span-value", "hunter2"] {
        assert!(!dsh.model.everything().contains(secret));
    }
    world.assert_healthy();

    // The log that this DSH has just written is one that we can read.
    let listed = world.json(&["sessions"]);
    assert_eq!(listed["sessions"][0]["cwd"], json!(world.project));
    assert!(matches!(&*world.session_names()[0], "hello" | crate::model::ANSWER), "{listed}");
}

fn a_failing_binary_never_fails_a_turn_and_shows_in_status(world: &World, dsh: &Dsh) {
    world.convention("use pnpm", &[]);
    let script = world.install_script();
    let shows = |advice: &str| {
        let status = world.complaint();
        assert!(status.contains(advice), "{advice}: {status}");
    };
    assert!(dsh.headless(&world.project).note_tools().is_empty());
    shows("could not start");
    behave(&script, "exec sleep 60");
    assert!(dsh.headless(&world.project).note_tools().is_empty());
    shows("too slow");

    fs::remove_file(&script).unwrap();
    let web = dsh.web();
    let session = web.session(&world.project);
    assert!(web.turn(&session).note_tools().is_empty());
    behave(&script, r#"real "$@""#);
    assert!(has_ours(&web.turn(&session)));
    world.assert_healthy();

    // The session keeps its rules through three failed steps, and no longer.
    let faults = [
        ("exec sleep 60", "too slow", true),
        ("echo 'not json'", "no usable answer", true),
        (r#"echo '{"error": "disk on fire"}'"#, "disk on fire", true),
        (r#"echo '{"ok": {"not": "text"}}'"#, "no usable answer", false),
        ("kill -KILL $$", "no usable answer", false),
    ];
    for (body, advice, kept) in faults {
        behave(&script, body);
        assert_eq!(web.turn(&session).context().contains("use pnpm"), kept, "{body}");
        shows(advice);
    }
    dsh.model.will_call("note_search", json!({"query": "pnpm"}));
    assert!(web.turn(&session).tool_results()[0].contains("dsh-notes is unavailable"));
}

fn a_running_dsh_follows_install_and_uninstall(world: &World, dsh: &Dsh) {
    world.convention("use pnpm", &[]);
    let web = dsh.web();
    let session = web.session(&world.project);
    assert!(web.turn(&session).note_tools().is_empty());
    world.ok(&["dsh", "install"]);
    web.turn_until(&session, "the bridge to load", has_ours);

    world.ok(&["--dir", "second", "capture", "!use yarn"]);
    world.ok(&["--dir", "second", "dsh", "install"]);
    let moved = |request: &Request| request.context().contains("use yarn");
    assert_eq!(web.turn_until(&session, "the second store", moved).note_tools(), OUR_TOOLS);

    world.ok(&["dsh", "uninstall"]);
    let request =
        web.turn_until(&session, "the bridge to unload", |request| request.note_tools().is_empty());
    assert!(!moved(&request));
    drop(web);
    assert!(dsh.headless(&world.project).note_tools().is_empty());
}

fn the_plugin_has_the_field_until_it_is_switched_off(world: &World, dsh: &Dsh) {
    let has_plugins = |request: &Request| {
        request.context().contains("from the stand-in")
            && !request.context().contains("use pnpm")
            && request.note_tools() == ["note_get", "note_manage", "note_search"]
    };
    world.convention("use pnpm", &[]);
    world.add_plugin("web", "notes");
    world.ok(&["dsh", "install"]);
    let web = dsh.web();
    let session = web.session(&world.project);
    let request = web.turn(&session);
    assert!(has_plugins(&request), "{:?}\n{}", request.note_tools(), dsh.log());
    world.assert_healthy();

    world.ok(&["dsh", "install", "--yes"]);
    let request = web.turn_until(&session, "our tools", has_ours);
    assert!(!request.context().contains("from the stand-in"));
    world.assert_healthy();

    world.ok(&["dsh", "uninstall"]);
    web.turn_until(&session, "the plugin to come back", has_plugins);
}

fn the_plugin_in_another_profile_does_not_silence_us(world: &World, dsh: &Dsh) {
    world.convention("use pnpm", &[]);
    world.add_plugin("web", "notes");
    world.ok(&["dsh", "install"]);
    assert!(has_ours(&dsh.headless(&world.project)));
    // Our switch-off row has no entry to act on in this profile.
    world.ok(&["dsh", "install", "--yes"]);
    assert!(has_ours(&dsh.headless(&world.project)));
}
