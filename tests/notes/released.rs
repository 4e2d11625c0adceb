//! What version 0.1.0 stored opens whole: `tests/fixtures/store-0.1.0` was written by that program.

use crate::common::{Sandbox, assert_has};

#[test]
fn notes_history_plans_the_audit_log_and_drafts_of_0_1_0_open() {
    let user = Sandbox::with_store("store-0.1.0");
    user.configure(
        "theme = \"dark\"\nrich = true\nsearch-sort = \"updated\"\n[meaning]\non = false",
    );
    assert_eq!((user.ids(&["list"]).len(), user.says(&["list"])), (4, String::new()));
    assert_has(&user.ok(&["payload", "--session", "3fa1c9d2"]), "Use pnpm");
    assert_has(&user.ok(&["history", "Rule", "--show", "1"]), "Use pnpm");
    assert_has(&user.ok(&["audit"]), "Keys");
    let plans = user.json(&["plan", "list", "--all"])["plans"].take();
    let plan = |title: &str| {
        let plan = plans.as_array().unwrap().iter().find(|it| it["files"][0]["title"] == title);
        plan.unwrap()["id"].as_str().unwrap()
    };
    assert_has(&user.ok(&["plan", "show", plan("Guide")]), "new here");
    user.tui(&["Rule"], 80, 24).wait_for("unsaved Use pnpm");
    user.ok(&["plan", "undo", plan("Rule")]);
    assert_eq!(user.ok(&["payload", "--session", "3fa1c9d2"]), "");
}
