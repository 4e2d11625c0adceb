//! `note_manage`.

use serde_json::{Value, json};

use crate::client::{Agent, SESSION, over_both, text};
use crate::common::{Sandbox, assert_has, assert_lacks};
use crate::support::{assert_fields, ids_in, undated};

fn with_note(header: &'static str, body: &'static str) -> impl Fn() -> Sandbox {
    move || {
        let user = Sandbox::new();
        user.put("a", header, body);
        user
    }
}

/// `args` for note `a`.
fn on_a(action: &str, mut args: Value) -> Value {
    (args["action"], args["id"]) = (action.into(), "a".into());
    args
}

#[test]
fn a_note_is_created_moved_listed_trashed_and_restored_in_the_plugins_shapes() {
    over_both(Sandbox::new, |user, agent| {
        let folder = user.ok(&["folder", "create", "Work"]);
        let made = agent.manage(json!({
            "action": "create", "title": "连接池", "body": "上限 20", "kind": "decision",
            "tags": ["db"], "topic": "运维", "hidden": true,
        }));
        let expected = json!({"action": "create", "topic": "未分类", "kind": "decision", "status": "active", "topicMerged": true});
        assert_fields(&made, expected);
        let id = text(&made["id"]);
        let expected = json!({"title": "连接池", "body": "上限 20\n", "tags": ["db", "运维"], "hidden": true, "cwd": user.project, "workspace": "project", "revision": made["revision"]});
        assert_fields(&user.view(id), expected);

        let moved = agent.manage(json!({"action": "move", "id": id, "folder": "Work"}));
        assert_fields(
            &moved,
            json!({"action": "move", "id": id, "folder": folder, "folderName": "Work"}),
        );
        agent.manage(json!({"action": "update", "id": id, "folder": ""}));
        let listed = agent.manage(json!({"action": "list", "folder": "Work", "includeLogs": true}));
        assert_fields(&listed, json!({"action": "list", "count": 1, "message": null}));
        assert_eq!(ids_in(&listed), [id]);

        for (action, count) in [("delete", 0), ("restore", 1)] {
            let done = agent.manage(json!({"action": action, "id": id}));
            assert!(done["action"] == action && done["id"] == id && done["message"].is_string());
            assert_eq!(agent.manage(json!({"action": "list"}))["count"], count);
            assert_has(&user.note(id), "上限 20");
        }
    });
}

#[test]
fn a_new_note_names_the_session_and_directory_of_its_caller_unless_told_otherwise() {
    let user = Sandbox::new();
    let mut agent = Agent::Bridge(&user);
    let made = agent.manage(json!({"action": "create", "title": "T", "body": "x"}));
    assert_eq!(user.view(text(&made["id"]))["sessionId"], SESSION);
    let given = json!({"sessionId": "session-other", "cwd": "/srv/app", "workspace": "W", "logDate": "2026-03-01", "kind": "log"});
    let mut args = given.clone();
    (args["action"], args["title"], args["body"]) = ("create".into(), "T".into(), "x".into());
    assert_fields(&user.view(text(&agent.manage(args)["id"])), given);
}

#[test]
fn an_update_keeps_what_it_leaves_out_and_replaces_lists() {
    over_both(with_note("title: A\ntopic: old\ntags: x, y\nmine: kept", "text"), |user, agent| {
        let done = agent.manage(on_a("update", json!({"tags": ["z"], "status": "resolved"})));
        let expected = json!({"id": "a", "kind": "note", "status": "resolved", "dispatchClosed": 0, "injectForcedOff": false});
        assert_fields(&done, expected);
        assert_fields(
            &agent.note("a"),
            json!({"title": "A", "topic": "old", "tags": ["z"], "body": "text"}),
        );
        assert_has(&user.note("a"), "mine: kept");

        agent.manage(on_a("update", json!({"body": "", "confirmClearBody": true, "tags": []})));
        assert_fields(&agent.note("a"), json!({"tags": [], "body": ""}));
        assert_eq!(user.snapshots("a").len(), 2);
    });
}

#[test]
fn a_colour_is_one_tag_and_unpinning_leaves_other_statuses_alone() {
    over_both(with_note("title: A\ntags: x\nstatus: resolved", "text"), |_, agent| {
        for (args, tags, status) in [
            (json!({"color": "mint", "pinned": false}), json!(["x", "color-mint"]), "resolved"),
            (json!({"color": "rose", "pinned": true}), json!(["x", "color-rose"]), "pinned"),
            (json!({"color": "plain", "pinned": false}), json!(["x"]), "active"),
            (json!({"color": "sky", "tags": ["y"]}), json!(["y", "color-sky"]), "active"),
        ] {
            agent.manage(on_a("update", args));
            assert_fields(&agent.note("a"), json!({"tags": tags, "status": status}));
        }
        assert_eq!(agent.call("note_search", json!({"color": "sky"}))["count"], 1);
        assert_eq!(agent.manage(json!({"action": "list", "color": "rose"}))["count"], 0);
    });
}

#[test]
fn append_and_replace_change_only_their_own_text_and_honour_a_revision() {
    over_both(with_note("title: A", "one\ntwo\n"), |user, agent| {
        let first = agent.note("a")["revision"].take();
        let appended =
            agent.manage(on_a("append", json!({"body": "三", "expectedRevision": first})));
        for stale in [on_a("append", json!({"body": "lost"})), on_a("delete", json!({}))] {
            let mut stale = stale;
            stale["expectedRevision"] = first.clone();
            assert_has(&agent.refused("note_manage", stale), text(&appended["revision"]));
        }
        let replace =
            json!({"oldText": "two\n", "newText": "", "expectedRevision": appended["revision"]});
        agent.manage(on_a("replace", replace));
        assert_eq!(user.view("a")["body"], "one\n三\n");
    });
}

#[test]
fn twenty_appends_at_once_all_arrive() {
    let user = with_note("title: A", "")();
    std::thread::scope(|scope| {
        for number in 0..20 {
            let (mut agent, body) = (Agent::Bridge(&user), format!("line {number}."));
            scope.spawn(move || agent.manage(on_a("append", json!({"body": body}))));
        }
    });
    (0..20).for_each(|number| assert_has(&user.note("a"), &format!("line {number}.")));
}

#[test]
fn a_note_that_is_read_and_written_back_keeps_its_secrets() {
    let header = "title: \"db password: FAKE-title\"\ntags: pwd=FAKE-tag\nsensitive: true";
    let body = "intro\n```secret\ntoken=FAKE-hunter2\n```\npassword: FAKE-line\n";
    over_both(with_note(header, body), |user, agent| {
        let (before, note) = (user.note("a"), agent.note("a"));
        assert_lacks(&note.to_string(), "FAKE");
        let same = json!({"title": note["title"], "tags": note["tags"], "body": note["body"]});
        agent.manage(on_a("update", same));
        assert_eq!(user.note("a"), before);

        agent.manage(on_a("update", json!({"body": text(&note["body"]).replace("intro", "new")})));
        assert_eq!(undated(&user.note("a")), before.replace("intro", "new"));
        assert_has(&agent.refused("note_manage", on_a("update", json!({"body": "new"}))), "secret");
        let copy = json!({"action": "create", "title": "Copy", "body": note["body"]});
        assert_has(&agent.refused("note_manage", copy), "mask");
    });
}

#[test]
fn a_log_is_saved_without_the_injection_that_was_asked_for() {
    over_both(Sandbox::new, |user, agent| {
        let log =
            json!({"action": "create", "title": "T", "body": "x", "kind": "log", "inject": true});
        let made = agent.manage(log);
        assert_eq!(made["injectForcedOff"], true);
        assert_eq!(user.view(text(&made["id"]))["inject"], false);
    });
}

#[test]
fn a_new_note_with_a_credential_is_marked_and_the_model_is_told() {
    let user = Sandbox::new();
    let mut agent = Agent::Bridge(&user);
    let made = agent.manage(json!({"action": "create", "title": "T", "body": "password: FAKE-1"}));
    assert_eq!(made["sensitiveSuggested"], true);
    assert_lacks(&agent.note(text(&made["id"])).to_string(), "FAKE");
}

#[test]
fn an_injection_waits_for_the_user_and_says_so() {
    over_both(with_note("title: A", "use pnpm"), |user, agent| {
        let inject = on_a("update", json!({"inject": true, "injectTo": ["project"]}));
        let asked = agent.manage(inject.clone());
        assert_fields(&asked, json!({"action": "update", "id": "a", "waiting": true}));
        assert_has(text(&asked["message"]), "Do not repeat");
        assert_eq!(agent.manage(inject)["plan"], asked["plan"]);
        assert_eq!(user.ok(&["payload"]), "");
        user.ok(&["plan", "approve", text(&asked["plan"])]);
        assert_has(&user.ok(&["payload"]), "use pnpm");
        assert_eq!(user.ok(&["payload", "--cwd", user.home.to_str().unwrap()]), "");

        let before = user.note("a");
        for args in [
            on_a("append", json!({"body": "and yarn"})),
            on_a("replace", json!({"oldText": "pnpm", "newText": "yarn"})),
            on_a("update", json!({"injectTo": []})),
            on_a("update", json!({"injectRole": "reference"})),
            on_a("update", json!({"inject": false})),
            on_a("delete", json!({})),
        ] {
            assert_eq!(agent.manage(args.clone())["waiting"], true, "{args}");
        }
        assert_eq!(user.note("a"), before);
    });
}

#[test]
fn a_new_reference_exists_only_once_it_is_approved() {
    over_both(Sandbox::new, |user, agent| {
        let asked = agent.manage(json!({
            "action": "create", "title": "Palette", "body": "teal", "inject": true,
            "injectRole": "reference", "when": "choosing colours",
        }));
        assert_fields(&asked, json!({"waiting": true, "id": null}));
        assert_eq!(user.json(&["list", "--system"])["count"], 0);
        user.ok(&["plan", "approve", text(&asked["plan"])]);
        assert_has(&user.ok(&["payload"]), "choosing colours");
    });
}

#[test]
fn a_running_server_follows_the_setting_that_trusts_agents() {
    over_both(with_note("title: A", "use pnpm"), |user, agent| {
        user.configure("trust-agents = true");
        let done = agent.manage(on_a("update", json!({"inject": true})));
        assert_has(text(&done["message"]), "Convention for all sessions");
        user.configure("trust-agents = false");
        assert_eq!(agent.manage(on_a("update", json!({"inject": false})))["waiting"], true);
    });
}

#[test]
fn reading_and_logging_leave_the_prompt_as_it_was() {
    over_both(with_note("title: A\ninject: true", "use pnpm"), |user, agent| {
        let prompt = || user.bridge("prompt", json!({"session": SESSION}))["ok"].take();
        let before = prompt();
        assert_has(text(&before), "use pnpm");
        agent.note("a");
        agent.call("note_search", json!({"query": "pnpm"}));
        agent.manage(json!({"action": "create", "title": "T", "body": "[[a]]", "kind": "log"}));
        assert_eq!(prompt(), before);
    });
}

#[test]
fn a_writer_who_overflows_the_budget_is_told_what_is_left_out() {
    let user = Sandbox::new();
    user.configure("trust-agents = true");
    user.put("old-pointer", "title: old-pointer\ninject: true\ninjectRole: reference", "use npm");
    user.write("settings.json", r#"{"injectBudgetChars": 600}"#);
    let rule =
        json!({"action": "create", "title": "T", "body": "use pnpm ".repeat(99), "inject": true});
    assert_has(text(&Agent::Bridge(&user).manage(rule)["message"]), "old-pointer");
}
