//! Each workflow from the command to the approved change. `real_dsh` runs these through DSH too.

use serde_json::json;

use crate::common::Sandbox;
use crate::mock::{FACT, Mock, say};
use crate::{add, apply, body, plan, refused, with_model};

/// One of each kind, each holding `PLANTED`.
pub const SECRETS: &str =
    "db password: PLANTED-1\nkey sk-PLANTED2PLANTED2 too\n\n```secret\nPLANTED 3\n```\n";

macro_rules! scenarios {
    ($($name:ident),*) => {
        pub const ALL: &[fn(&Sandbox, &Mock)] = &[$($name),*];

        mod direct {
            $(
                #[test]
                fn $name() {
                    let (sandbox, mock) = crate::with_model();
                    super::$name(&sandbox, &mock);
                    assert_eq!(mock.asked("PLANTED"), 0);
                }
            )*
        }
    };
}

scenarios! {
    organising_follows_the_template_and_gives_secrets_back,
    a_note_edited_meanwhile_makes_its_plan_stale,
    a_new_title_takes_its_links_along,
    only_an_empty_note_is_written_from_its_title,
    links_lead_only_to_notes_that_exist,
    a_translation_keeps_code_links_formulas_and_secrets,
    a_concept_found_twice_gets_one_note,
    answers_are_verbatim,
    old_logs_are_summarised_once,
    conventions_are_checked_only_against_those_of_the_same_agent
}

fn organising_follows_the_template_and_gives_secrets_back(sandbox: &Sandbox, mock: &Mock) {
    let id = add(sandbox, "Choice password: PLANTED-0", &format!("we chose pgbouncer\n{SECRETS}"));
    sandbox.ok(&["set", &id, "--kind", "decision"]);
    mock.once("we chose", say("## Conclusion\n\ndb password: ⟦1⟧ ⟦2⟧"));
    assert_eq!(refused(sandbox, &["organise", &id]), "marker-lost");

    let made = plan(sandbox, &["organise", &id, "--instruction", "be brief, token: PLANTED-4"]);
    assert_eq!((mock.asked("be brief"), mock.asked("## Rationale")), (1, 2));
    let shown = sandbox.ok(&["plan", "show", &made]);
    assert!(shown.contains("+## Tidied") && !shown.contains("PLANTED"), "{shown}");
    sandbox.ok(&["plan", "approve", &made]);
    assert_eq!(body(sandbox, &id), format!("## Tidied\n\nwe chose pgbouncer\n{SECRETS}"));
    sandbox.ok(&["plan", "undo", &made]);
    assert_eq!(body(sandbox, &id), format!("we chose pgbouncer\n{SECRETS}"));

    let long = add(sandbox, "Long", &"overlong ".repeat(1400));
    assert_eq!(refused(sandbox, &["organise", &long]), "note-too-long");
    assert_eq!(mock.asked("overlong"), 0);
}

fn a_note_edited_meanwhile_makes_its_plan_stale(sandbox: &Sandbox, mock: &Mock) {
    // A translation changes nothing in its source, and is stale all the same.
    for (args, word) in
        [(&["organise"][..], "slow-one"), (&["translate", "--to", "French"], "slow-two")]
    {
        let id = add(sandbox, "Meanwhile", word);
        mock.always(word, crate::mock::Act::Hold);
        let job = sandbox.ok(&[&["job", "start"], args, &[&id]].concat());
        mock.wait_until_asked(word);
        sandbox.ok(&["edit", &id, "--append", "typed meanwhile"]);
        mock.clear();
        let step = crate::jobs::ended(sandbox, &job)["steps"][0].clone();
        assert_eq!(step["planState"], "stale");
        let said = sandbox.fails(&["plan", "approve", step["plan"].as_str().unwrap()]);
        assert!(said.contains("has changed since"), "{said}");
        assert_eq!(body(sandbox, &id), format!("{word}\ntyped meanwhile\n"));

        let again = sandbox.ok(&["job", "resume", &job]);
        assert!(sandbox.ok(&["plan", "show", &again]).to_lowercase().contains("slow-"));
        sandbox.ok(&["plan", "approve", &again]);
    }
}

fn a_new_title_takes_its_links_along(sandbox: &Sandbox, _: &Mock) {
    let id = add(sandbox, "tmp1", &format!("kafka lag\n{SECRETS}"));
    let other = add(sandbox, "Pointer", &format!("[[tmp1#lag|here]] and [[{id}]] and `[[tmp1]]`"));
    apply(sandbox, &["titles", &id]);
    assert_eq!(sandbox.json(&["show", &id])["note"]["title"], "About kafka");
    assert_eq!(
        body(sandbox, &other),
        format!("[[About kafka#lag|here]] and [[{id}]] and `[[tmp1]]`\n")
    );
}

fn only_an_empty_note_is_written_from_its_title(sandbox: &Sandbox, mock: &Mock) {
    sandbox.write("n-empty.md", "---\ntitle: 什么是幂等\n---\n");
    mock.once("什么是幂等", say("```markdown\n做两次和做一次一样。\n```"));
    apply(sandbox, &["body", "n-empty"]);
    assert_eq!(body(sandbox, "n-empty"), "做两次和做一次一样。\n");
    assert_eq!((plan(sandbox, &["body", "n-empty"]), mock.asked("什么是幂等")), (String::new(), 1));
}

fn links_lead_only_to_notes_that_exist(sandbox: &Sandbox, mock: &Mock) {
    add(sandbox, "连接池", "about pools");
    add(sandbox, "Redis setup", "about redis");
    add(sandbox, "login password: PLANTED-5", "hidden title");
    let id = add(
        sandbox,
        "Outage",
        &format!("`the cache` 的连接池满了, so the cache fell over\n{SECRETS}"),
    );
    let links = [
        ("连接池", "连接池"),
        ("the cache", "Redis setup"),
        ("fell", "Made up"),
        ("absent", "连接池"),
    ];
    let links = links.map(|(phrase, title)| json!({"phrase": phrase, "title": title}));
    mock.once("fell over", say("I would link the cache."));
    assert_eq!(refused(sandbox, &["links", &id]), "model-reply");
    mock.once("fell over", say(json!({"links": links})));
    apply(sandbox, &["links", &id]);
    let linked = "`the cache` 的[[连接池]]满了, so [[Redis setup|the cache]] fell over";
    assert_eq!(body(sandbox, &id), format!("{linked}\n{SECRETS}"));
}

fn a_translation_keeps_code_links_formulas_and_secrets(sandbox: &Sandbox, mock: &Mock) {
    let fixed = "`ls -l` $a_i$ [[other|x]] https://a.example/path\n\n```sh\necho kept\n```";
    let filler = "filler words\n\n".repeat(500);
    let text = format!("{fixed}\n\n{filler}see [this](assets/a.png)\n\n{SECRETS}");
    let id = add(sandbox, "guide", &text);
    apply(sandbox, &["translate", &id, "--to", "Shouting"]);
    let secrets =
        SECRETS.replace("db password", "DB PASSWORD").replace("key", "KEY").replace("too", "TOO");
    let filler = filler.to_uppercase();
    let expected = format!(
        "Translated from [[guide]]\n\n{fixed}\n\n{filler}SEE [THIS](assets/a.png)\n\n{secrets}"
    );
    assert_eq!((body(sandbox, "GUIDE"), body(sandbox, &id)), (expected, text));
    assert_eq!((mock.asked("Shouting"), mock.asked("echo kept")), (3, 0));
    assert!(!sandbox.ok(&["show", "GUIDE"]).contains("PLANTED"));
    assert_eq!(refused(sandbox, &["translate", &id]), "bad-option");
}

fn a_concept_found_twice_gets_one_note(sandbox: &Sandbox, mock: &Mock) {
    add(sandbox, "Quorum", "known already");
    let first = add(sandbox, "Raft A", &format!("raft: leaders need a quorum\n{SECRETS}"));
    let second = add(sandbox, "Raft B", "raft again");
    let concepts = [("Leader", "leaders"), ("quorum", "quorum")].map(
        |(name, phrase)| json!({"name": name, "phrase": phrase, "definition": "One that leads."}),
    );
    mock.always("raft", say(json!({"concepts": concepts})));
    apply(sandbox, &["concepts", &first, &second]);
    assert!(body(sandbox, &first).starts_with("raft: [[Leader|leaders]] need a [[quorum]]\n"));
    assert_eq!(body(sandbox, &second), "raft again\n\nConcepts: [[Leader]] · [[quorum]]\n");
    assert_eq!(body(sandbox, "Leader"), "One that leads.\n\nFrom [[Raft A]]\n");
    assert_eq!(body(sandbox, "Quorum"), "known already\n");
    mock.clear();
}

fn answers_are_verbatim(sandbox: &Sandbox, mock: &Mock) {
    let id = add(sandbox, "Sizing", &format!("Intro.\n{}\n{SECRETS}", FACT.replace(" 20", "\n20")));
    let made_up = json!({"question": 2, "quote": "It holds 50."});
    let args = ["answers", &id, "-q", "How many?", "-q", "Why?"];
    mock.once("How many?", say(json!({"passages": [made_up]})));
    assert_eq!(refused(sandbox, &args), "not-verbatim");
    mock.once("How many?", say(json!({"passages": [{"question": 1, "quote": FACT}, made_up]})));
    apply(sandbox, &args);
    assert_eq!(
        body(sandbox, "Answers from Sizing"),
        "From [[Sizing]]\n\n## How many?\n\n> The pool holds\n> 20 connections.\n\n## Why?\n\nNo passage answers this.\n"
    );
}

fn old_logs_are_summarised_once(sandbox: &Sandbox, mock: &Mock) {
    for (name, date) in [
        ("mon", "2020-03-02"),
        ("sun", "2020-03-08"),
        ("next", "2020-03-09"),
        ("future", "2999-01-01"),
    ] {
        let header = format!("title: {name}\nkind: log\nworkspace: api\nlogDate: {date}");
        sandbox
            .write(&format!("n-{name}.md"), format!("---\n{header}\n---\ndid {name}\n{SECRETS}"));
    }
    apply(sandbox, &["logs", "--by", "week"]);
    let week = "ready\n\n## Logs\n\n- 2020-03-02 [[mon]]\n- 2020-03-08 [[sun]]\n";
    assert_eq!(body(sandbox, "Work summary · api · 2020-W10"), week);
    assert_eq!((plan(sandbox, &["logs"]), mock.asked("did mon")), (String::new(), 1));
    apply(sandbox, &["logs", "--by", "month"]);
    assert_eq!(body(sandbox, "Work summary · api · 2020-03").matches("[[").count(), 3);
    assert_eq!(mock.asked("did future"), 0);
}

fn conventions_are_checked_only_against_those_of_the_same_agent(sandbox: &Sandbox, mock: &Mock) {
    for (name, to, rule) in [
        ("a", "s1", "use npm"),
        ("b", "", "use pnpm"),
        ("c", "s1", "use yarn"),
        ("d", "s2", "use bun"),
    ] {
        let header = format!("title: Rule {name}\ninject: true\ninjectTo: {to}");
        sandbox
            .write(&format!("n-rule{name}.md"), format!("---\n{header}\n---\n{rule}\n{SECRETS}"));
    }
    let superseded = [json!({"old": 1, "new": 2, "why": "Newer."}), json!({"old": 2, "new": 3})];
    mock.once("use npm", say(json!({"conflicts": [{"first": 2, "second": 3, "why": "Two tools."}], "superseded": superseded})));
    mock.once("use bun", say(json!({"conflicts": [], "superseded": []})));
    let made = plan(sandbox, &["conventions"]);
    assert_eq!(["use npm", "use pnpm", "use bun"].map(|rule| mock.asked(rule)), [1, 2, 1]);
    let shown = sandbox.ok(&["plan", "show", &made]);
    assert!(shown.contains("“Rule b” conflicts with “Rule c”. Two tools."), "{shown}");
    sandbox.ok(&["plan", "approve", &made]);
    // Rule c reaches fewer agents than Rule b, so it cannot take its place.
    let status = |id: &str| sandbox.json(&["show", id])["note"]["status"].clone();
    assert_eq!(["n-rulea", "n-ruleb"].map(status), ["superseded", "active"]);
}

#[test]
fn splitting_and_formulas_need_no_model_and_the_rest_say_what_to_set() {
    let sandbox = Sandbox::new();
    let id =
        add(&sandbox, "Book", &format!("intro \\(x\\)\n\n## One\n\nfirst\n\n## One\n\n{SECRETS}"));
    apply(&sandbox, &["formulas", &id]);
    apply(&sandbox, &["split", &id]);
    assert_eq!(
        body(&sandbox, &id),
        "intro $x$\n\n## Contents\n\n1. [[Book · One]]\n2. [[Book · One (2)]]\n"
    );
    assert_eq!(
        body(&sandbox, "Book · One (2)"),
        format!("Part of [[Book]]\n\n## One\n\n{SECRETS}")
    );
    assert!(!sandbox.ok(&["show", "Book · One (2)"]).contains("PLANTED"));

    let said = sandbox.fails(&["plan", "new", "organise", &id]);
    assert!(said.contains("DEEPSEEK_API_KEY") && said.contains("model.endpoint"), "{said}");
    assert_eq!(sandbox.json(&["job", "list"])["count"], 2);
    assert_eq!(refused(&sandbox, &["split"]), "none-chosen");
    assert_eq!(refused(&sandbox, &["split", &id, "--to", "French"]), "bad-option");
    assert_eq!(refused(&sandbox, &["tidy", &id]), "bad-choice");
}

#[test]
fn a_folder_means_its_notes_and_those_of_the_folders_in_it() {
    let (sandbox, _mock) = with_model();
    sandbox.write(
        "folders.json",
        r#"[{"id":"f-a","name":"A"},{"id":"f-b","name":"B","parent":"f-a"}]"#,
    );
    for (name, header) in [
        ("a", "folder: f-a"),
        ("b", "folder: f-b"),
        ("c", "folder: f-a\ndeleted: true"),
        ("d", "folder:"),
    ] {
        sandbox.write(&format!("n-{name}.md"), format!("---\ntitle: old\n{header}\n---\n{name}\n"));
    }
    apply(&sandbox, &["title", "--folder", "A"]);
    let renamed = ["n-a", "n-b", "n-c", "n-d"].map(|id| sandbox.note(id).contains("title: About"));
    assert_eq!(renamed, [true, true, false, false]);
}
