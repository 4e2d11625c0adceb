//! Ledger notes, and the payload's daily figures.

use super::common::snapshot;
use super::*;

fn log(user: &Sandbox, id: &str, days_ago: u64, body: &str) {
    let date = day(days_ago);
    let header =
        format!("title: Log {id}\nkind: log\nlogDate: {date}\ncreatedAt: {date}T12:00:00Z");
    user.put(id, &header, body);
}

fn ledger_of(user: &Sandbox, subject: &str) -> String {
    let listing = user.json(&["list", "--kind", "sys", "--tag", "自动"]);
    let own = listing["notes"].as_array().unwrap().iter().filter(|note| note["refNote"] == subject);
    let [ledger] = own.collect::<Vec<_>>()[..] else { panic!("not one ledger: {listing}") };
    ledger["id"].as_str().unwrap().to_owned()
}

fn cited_store() -> Sandbox {
    let mut user = Sandbox::new();
    user.set_env("TZ", "UTC");
    user.put("cache", &format!("title: Cache\n{REFERENCE}"), "");
    user.put("lonely", &format!("title: Lonely\n{REFERENCE}"), "[[lonely]]");
    log(&user, "l1", 2, "[[cache]] and again [[cache]], `[[lonely]]`, [[nowhere]]");
    log(&user, "l2", 1, "by title: [[Cache]]");
    log(&user, "old", 20, "[[cache]]");
    user
}

#[test]
fn a_ledger_lists_each_of_the_weeks_logs_once_newest_first() {
    let user = cited_store();
    assert_eq!(user.ok(&["memory", "refresh"]), "cache\t2\tCache");
    let ledger = user.view(&ledger_of(&user, "cache"));
    let lines = format!("- [[l2]] {} 12:00 · Log l2\n- [[l1]] {} 12:00 · Log l1\n", day(1), day(2));
    assert_eq!(ledger["body"], format!("[[cache]]\n\n## 引用记录（自动）\n\n{lines}"));
    assert_eq!(
        (&ledger["title"], &ledger["inject"]),
        (&json!("记忆 @Cache · 档案"), &json!(false))
    );
    assert_eq!(
        user.stored("folders.json")[0],
        json!({"id": ledger["folder"], "name": "记忆档案", "order": 0, "sys": true})
    );
    let mut summary = user.stored("telemetry.json")["ledger"].take();
    assert!(summary["at"].take().is_string());
    assert_eq!(
        summary,
        json!({
            "at": null, "trigger": "manual", "mountTotal": 2, "weekLogs": 2, "weekRefs": 2,
            "top": [{"id": "cache", "count": 2}], "zeroRefCount": 1, "zeroRef": ["lonely"], "useRank": [],
        })
    );
    assert_eq!(user.json(&["memory", "refresh"])["written"], 0);
}

#[test]
fn a_refresh_keeps_the_users_text_and_older_lines_and_drops_a_withdrawn_citation() {
    let user = cited_store();
    user.ok(&["memory", "refresh"]);
    let id = ledger_of(&user, "cache");
    let (older, mine) =
        ("- [[old]] 2020-01-01 09:00 · Log old\n", "\n- my own item\n\n\nA remark.\n");
    user.write(&format!("{id}.md"), user.note(&id) + older + mine);
    log(&user, "l1", 2, "no link now");
    user.ok(&["memory", "refresh"]);
    assert!(user.note(&id).ends_with(&format!("Log l2\n{older}{mine}")), "{}", user.note(&id));
    (0..60).for_each(|number| log(&user, &format!("more{number}"), 0, "[[cache]]"));
    user.ok(&["memory", "refresh"]);
    assert_eq!(user.note(&id).matches("\n- [[").count(), 50);
    assert!(user.note(&id).ends_with(mine));
}

#[test]
fn a_run_log_is_neither_taken_for_a_ledger_nor_counted() {
    let user = cited_store();
    for (id, kind) in [("run", "log"), ("older-run", "sys")] {
        user.put(
            id,
            &format!("kind: {kind}\nrefNote: cache"),
            "## 执行记录（自动）\n\n- [[cache]]\n",
        );
    }
    let before = ["run", "older-run"].map(|id| user.note(id));
    assert_eq!(user.json(&["memory", "refresh"])["cited"][0]["count"], 2);
    assert_eq!(["run", "older-run"].map(|id| user.note(id)), before);
    assert_has(&user.note(&ledger_of(&user, "cache")), "[[l1]]");
}

#[test]
fn refreshes_at_the_same_time_make_one_ledger() {
    let user = cited_store();
    std::thread::scope(|scope| {
        (0..6).for_each(|_| _ = scope.spawn(|| user.ok(&["memory", "refresh"])))
    });
    assert_has(&user.note(&ledger_of(&user, "cache")), "[[l2]]");
}

#[test]
fn secrets_in_titles_and_links_in_spans_stay_out_of_ledgers() {
    let user = Sandbox::new();
    user.put("db", "title: db password=FAKE-one\nsensitive: true", "");
    user.put("hidden", "title: Hidden", "");
    user.put(
        "l",
        "title: set password=FAKE-two\nsensitive: true\nkind: log",
        "[[db]]\n```secret\n[[hidden]]\n```\n",
    );
    assert_eq!(user.json(&["memory", "refresh"])["written"], 1);
    assert_lacks(&user.note(&ledger_of(&user, "db")), "FAKE");
}

#[test]
fn the_payloads_figures_hold_for_a_day_whatever_happens_and_carry_no_clock() {
    let user = cited_store();
    user.ok(&["memory", "refresh"]);
    let store = snapshot(&user.store);
    let preview = user.ok(&["payload"]);
    assert_eq!(snapshot(&user.store), store);
    assert_has(&preview, "约 3 篇工作日志");
    assert!(preview.ends_with("\n\n（本周引用：cache×2｜零引用候选：lonely）"), "{preview}");

    user.tool("note_get", json!({"id": "cache"}));
    user.ok(&["add", "[[lonely]]", "--kind", "log"]);
    user.ok(&["memory", "refresh"]);
    user.age_figures(23);
    assert_eq!(user.prompt(SESSION), preview);

    user.age_figures(1);
    let next = user.prompt(SESSION);
    assert!(
        next.contains("约 4 篇") && next.ends_with("（本周引用：cache×2、lonely×1）"),
        "{next}"
    );
    assert_eq!(user.ok(&["payload"]), next);
    user.ok(&["inject", "cache", "off"]);
    assert_lacks(&user.prompt(SESSION), "cache");
    user.ok(&["inject", "lonely", "off"]);
    assert_eq!(user.prompt(SESSION), "");
}
