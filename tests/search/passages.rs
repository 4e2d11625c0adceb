//! `search --passages`.

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_has, assert_lacks};
use crate::support::assert_fields;

const BODY: &str = "Intro.\n\n# Redis\n\n```secret\n# timeout\ntoken=FAKE-hunter2\n```\n\n\
    ## Limits\n\nThe pool has a timeout.\n\n```sh\n# not a heading\n```\n\n## Other\n\nA pool.\n";

fn passages(user: &Sandbox, args: &[&str]) -> Vec<Value> {
    user.json(&[&["search", "--passages"], args].concat())["passages"].as_array().unwrap().clone()
}

#[test]
fn the_best_section_comes_first_and_cites_the_lines_of_the_file() {
    for line_end in ["\n", "\r\n"] {
        let user = Sandbox::new();
        user.put("n", "title: Runbook", &BODY.replace('\n', line_end));
        let found = passages(&user, &["pool timeout"]);
        assert_eq!(found.len(), 2);
        assert_fields(
            &found[0],
            json!({"id": "n", "title": "Runbook", "heading": "Redis › Limits"}),
        );
        let file = user.note("n");
        for passage in &found {
            let line = |key: &str| passage[key].as_u64().unwrap() as usize;
            let cited = &Vec::from_iter(file.lines())[line("firstLine") - 1..line("lastLine")];
            assert_eq!(passage["text"], cited.join(line_end));
        }
        assert_has(
            &user.ok(&["search", "--passages", "timeout"]),
            "Runbook › Redis › Limits (n, lines 14–20,",
        );
    }
}

#[test]
fn a_passage_is_masked_and_follows_the_file() {
    let user = Sandbox::new();
    user.put("n", "title: Runbook", BODY);
    user.build_index();
    let before = passages(&user, &["redis"]).remove(0);
    assert_fields(&before, json!({"firstLine": 7, "lastLine": 12}));
    assert_lacks(&before.to_string(), "hunter");
    user.put("n", "title: Runbook", &format!("New line.\n{BODY}"));
    let after = passages(&user, &["redis"]).remove(0);
    assert_eq!(after["firstLine"], 8);
    assert_ne!(after["revision"], before["revision"]);
}

#[test]
fn passages_stay_within_the_budget_and_keep_the_hit() {
    let user = Sandbox::new();
    user.put("long", "title: a", &format!("{}连接池{}", "字".repeat(499), "字".repeat(500)));
    user.put("many", "title: b", &"连接池 again\n\n".repeat(200));
    for budget in [5, 100, 1000] {
        let found = passages(&user, &["连接池", "--budget", &budget.to_string()]);
        let texts: Vec<&str> =
            found.iter().map(|passage| passage["text"].as_str().unwrap()).collect();
        assert!((1..=budget).contains(&texts.concat().chars().count()), "{budget}: {texts:?}");
        assert!(texts.iter().all(|text| text.contains("连接池")));
    }
    assert_eq!(passages(&user, &["连接池 -again", "--budget", "100"]).len(), 1);
    assert_has(&user.says(&["search", "--passages", "连接池", "--budget", "100"]), "--budget");
}
