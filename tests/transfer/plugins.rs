//! The other note plugins, and rule files.

use std::path::Path;

use serde_json::json;

use crate::common::{Sandbox, snapshot};
use crate::{column, counts, put};

pub fn with_other_plugins() -> Sandbox {
    let sandbox = Sandbox::new();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/other-plugins");
    for (path, (bytes, _)) in snapshot(&sample) {
        put(&sandbox.home.join(".dsh"), path.to_str().unwrap(), bytes);
    }
    sandbox
}

#[test]
fn the_three_plugins_are_found_and_keep_scope_colour_pin_tasks_and_trash() {
    let mut sandbox = with_other_plugins();
    sandbox.set_env("TZ", "Asia/Shanghai");
    let sources = snapshot(&sandbox.home.join(".dsh"));
    let report = sandbox.import(&[]);
    assert_eq!(counts(&report), [9, 0, 0, 1]);
    assert_eq!(column(&report["agents"], "title"), ["Run the formatter before each commit."]);
    assert!(sandbox.ok(&["payload"]).is_empty());
    let rule = sandbox.shown("Run the formatter before each commit.");
    assert_eq!(
        json!([rule["inject"], rule["injectTo"], rule["cwd"]]),
        json!([true, ["project"], "/home/mira/code/lantern"])
    );
    assert_eq!(sandbox.shown("回答尽量简短。")["inject"], false);

    let sticky = sandbox.shown("演示安排: 周四");
    assert_eq!(json!([sticky["status"], sticky["tags"]]), json!(["pinned", ["color-mint"]]));
    assert_eq!(sticky["updatedAt"], "2026-11-06T07:01:30.000Z");
    assert_eq!(column(&sandbox.json(&["list", "--trash"])["notes"], "title"), ["Untitled"]);

    let task = sandbox.shown("Measure start-up time");
    assert_eq!(
        json!([task["kind"], task["injectTo"], task["schedule"]["enabled"]]),
        json!(["todo", ["b82e6f04"], false])
    );
    assert!(task["schedule"]["at"].as_str().unwrap().starts_with("2026-10-13T09:00"));
    for kept in [
        "> The index is rebuilt",
        "Time a cold start",
        "A number is written down",
        "That may be slow",
    ] {
        assert!(task["body"].as_str().unwrap().contains(kept), "{kept}");
    }
    assert_eq!(sandbox.field("Is a minute too long?", "kind"), "quote");
    assert_eq!(sandbox.shown("导出功能已完成一半")["injectTo"], json!(["project"]));

    sandbox.set_env("LANG", "zh_CN.UTF-8");
    assert_eq!(counts(&sandbox.import(&[])), [0, 9, 0, 1]);
    let now = snapshot(&sandbox.home.join(".dsh"));
    assert!(sources.iter().all(|(path, file)| now[path] == *file));
}

#[test]
fn json_of_another_shape_is_refused_and_an_empty_home_says_what_to_do() {
    let sandbox = Sandbox::new();
    put(&sandbox.project, "package.json", r#"{"name": "x", "files": ["a"]}"#);
    assert!(sandbox.fails(&["import", "package.json"]).contains("is not a file of Session Notes"));
    assert!(sandbox.fails(&["import"]).contains("--from rules"));
}

#[test]
fn rule_files_become_project_conventions_that_are_off() {
    let sandbox = Sandbox::new();
    let block = "<!-- dsh-notes:begin (edits inside this block are overwritten) -->\nours\n<!-- dsh-notes:end -->\n";
    put(&sandbox.project, "AGENTS.md", format!("Use pnpm.\n\n{block}"));
    put(&sandbox.project, "web/CLAUDE.md", "---\ninject: true\n---\nNo default exports.\n");
    put(
        &sandbox.project,
        ".cursor/rules/ts.mdc",
        "---\nglobs: *.ts\nalwaysApply: true\n---\nBe strict.\n",
    );
    put(&sandbox.project, ".cursorrules", "Be brief.\n");
    put(&sandbox.project, "node_modules/x/AGENTS.md", "Not ours.\n");
    let report = sandbox.import(&["--from", "rules"]);
    let titles =
        ["project · .cursorrules", "project · AGENTS.md", "project · ts.mdc", "web · CLAUDE.md"];
    assert_eq!(column(&report["new"], "title"), titles);
    assert_eq!(sandbox.ok(&["payload", "--cwd", "web"]), "");
    assert_eq!(sandbox.field(titles[1], "body"), "Use pnpm.\n");
    assert!(sandbox.note(&sandbox.field(titles[2], "id")).contains("globs: *.ts\n"));
    assert_eq!(counts(&sandbox.import(&["AGENTS.md"])), [0, 1, 0, 0]);

    sandbox.ok(&["inject", titles[3], "convention"]);
    assert!(sandbox.ok(&["payload", "--cwd", "web"]).contains("No default exports."));
    assert_eq!(sandbox.ok(&["payload"]), "");
}
