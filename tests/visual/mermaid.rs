//! Drawing, checking and repairing Mermaid.

use dsh_notes::artifact::mermaid::{self, Drawing};
use dsh_notes::text::width;

use crate::common::snapshot;
use crate::world::{ID, REPAIRS, fence, with_note};

#[track_caller]
fn drawn(source: &str, columns: usize) -> Vec<String> {
    match mermaid::draw(source, columns) {
        Drawing::Drawn(rows) => rows.to_vec(),
        other => panic!("{source}: {other:?}"),
    }
}

#[test]
fn a_box_around_chinese_has_straight_sides() {
    let rows = drawn("flowchart TD\n  A[用户 request 请求]\n", 40);
    assert_eq!(rows.len(), 3);
    assert!(rows[1].contains("用户 request 请求"));
    assert!(rows.iter().all(|row| width(row) == width(&rows[0])), "{rows:#?}");
}

#[test]
fn a_sideways_flowchart_runs_down_a_pane_that_is_too_narrow_for_it() {
    let source =
        "flowchart LR\n  A[Receive the request] --> B[Check the cache] --> C[Query the database]\n";
    assert_eq!(drawn(source, 120).len(), 3);
    let narrow = drawn(source, 40);
    assert!(
        mermaid::width(&narrow) <= 40 && narrow.concat().contains("Query the database"),
        "{narrow:#?}"
    );
}

#[test]
fn every_usual_kind_shows_its_words_in_a_narrow_pane_and_nothing_meant_for_programs() {
    for source in [
        "sequenceDiagram\n  A->>B: 甲 #59; x\n",
        "stateDiagram-v2\n  [*] --> 甲\n",
        "classDiagram\n  A <|-- B : 甲\n",
        "erDiagram\n  A ||--o{ B : 甲\n",
        "pie\n  \"甲 #34;\" : 3\n  \"B\" : 5\n",
        "xychart-beta\n  x-axis [\"甲\", b]\n  bar [1, -2]\n  line [3, 0]\n",
        "gantt\n  dateFormat YYYY-MM-DD\n  section S\n  甲 :a, 2026-01-01, 3d\n  B :milestone, after a, 0d\n",
        "mindmap\n  root((甲))\n    a\n",
        "timeline\n  2020 : 甲\n",
        "journey\n  section S\n    甲: 5: Me\n",
        "kanban\n  Todo\n    x[甲]\n",
        "gitGraph\n  commit msg: \"甲\"\n",
        "C4Context\n  Person(a, \"A\")\n  System(b, \"B\")\n  Rel(a, b, \"甲\")\n",
    ] {
        let rows = drawn(source, 48);
        let text = rows.join("\n");
        assert!(text.contains('甲') && mermaid::width(&rows) <= 48, "{text}");
        assert!(
            !["bytes=", "details", "records", "¶"].iter().any(|noise| text.contains(noise)),
            "{text}"
        );
    }
}

#[test]
fn bars_are_as_long_as_their_values() {
    let rows = drawn("xychart-beta\n  x-axis [a, b, c]\n  bar [10, 5, 0]\n", 47);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.matches('█').count())), [41, 21, 0]);
}

#[test]
fn the_rules_mend_common_faults_and_nothing_else() {
    for (broken, mended) in REPAIRS {
        assert!(mermaid::fault(broken).is_some(), "{broken}");
        assert_eq!(mermaid::repair(broken).as_deref(), Some(mended));
    }
    assert_eq!(mermaid::repair("flowchart TD\n  A -->\n"), None);
    assert_eq!(mermaid::repair("just some words\n"), None);
}

#[test]
fn whatever_the_rules_propose_for_random_damage_parses() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut mended = 0;
    for _ in 0..300 {
        let mut source: Vec<char> = REPAIRS[random.usize(..REPAIRS.len())].1.chars().collect();
        let at = random.usize(..source.len());
        source.splice(
            at..at + random.usize(..2),
            random.choice("()[]{}\"|：→\n\u{1b}中 ".chars().collect::<Vec<_>>()),
        );
        let source = String::from_iter(source);
        match mermaid::draw(&source, random.usize(..60)) {
            Drawing::Drawn(rows) => assert!(!rows.concat().contains(char::is_control), "{source}"),
            Drawing::Broken(fault) => {
                assert!(fault.line < source.lines().count(), "{source}");
                let proposed = mermaid::repair(&source);
                assert!(proposed.iter().all(|it| mermaid::parse(it).is_ok()), "{source}");
                mended += usize::from(proposed.is_some());
            }
            Drawing::Undrawable(_) => {}
        }
    }
    assert!(mended > 20, "{mended}");
}

#[test]
fn check_names_the_line_and_passes_over_what_it_cannot_judge() {
    let body = [
        fence("graph TD\n  A --> B\n"),
        fence("quadrantChart\n  title x\n"),
        fence("pie\n  \"a\" : 1\n  b : 2\n"),
    ]
    .concat();
    let sandbox = with_note(&body);
    let said = sandbox.fails(&["diagram", "check", ID]);
    assert!(
        said.contains("n-one:12: unexpected pie statement")
            && said.contains("n-one:5: not checked (quadrantChart)"),
        "{said}"
    );
    let states = sandbox.json(&["diagram", "show", ID]);
    assert_eq!(
        [0, 1, 2].map(|at| states["diagrams"][at]["state"].as_str().unwrap()),
        ["ok", "unsupported", "broken"]
    );
}

#[test]
fn a_repair_waits_in_a_plan_and_keeps_quote_marks_and_line_ends() {
    let body = |label: &str| {
        format!(
            "intro\r\n\r\n> - ```mermaid\r\n>   graph TD\r\n>     A[{label}] --> B\r\n>   ```\r\n\r\n```mermaid\r\ngraph TD\r\n  A -->\r\n```\r\n"
        )
    };
    let sandbox = with_note(&body("f(x)"));
    let plan = sandbox.ok(&["diagram", "repair", ID]);
    assert_eq!(sandbox.body(), body("f(x)"));
    assert!(sandbox.json(&["plan", "show", &plan]).to_string().contains("Line 10 is still broken"));
    sandbox.ok(&["plan", "approve", &plan]);
    assert_eq!(sandbox.body(), body("\"f(x)\""));
    assert!(sandbox.fails(&["diagram", "repair", ID]).contains("no model is set up"));
}

#[test]
fn deep_and_huge_diagrams_get_an_answer() {
    let nested = |depth: usize| {
        format!(
            "graph TD\n{}A\n{}",
            String::from_iter((0..depth).map(|at| format!("subgraph s{at}\n"))),
            "end\n".repeat(depth)
        )
    };
    let sandbox = with_note(&[fence(&nested(2000)), fence(&nested(9000))].concat());
    assert_eq!(sandbox.json(&["diagram", "show", ID])["diagrams"][1]["state"], "unsupported");
    assert_eq!(sandbox.ok(&["diagram", "repair", ID]), "");
}

#[test]
fn secrets_in_diagrams_stay_out_of_drawings_and_reasons() {
    let key = "sk-abcdefghijklmnopqrstuvwxyz012345";
    let sandbox = with_note(
        &[
            fence(&format!("graph TD\n  A[{key}] --> B\n")),
            fence(&format!("pie\n  {key} : 1\n")),
            "```secret\n~~~mermaid\ngraph TD\n  hunter2\n~~~\n```\n".into(),
        ]
        .concat(),
    );
    let before = snapshot(&sandbox.store);
    let said = sandbox.json(&["diagram", "show", ID]).to_string()
        + &sandbox.fails(&["diagram", "check", ID]);
    assert!(
        said.contains("▒▒▒") && !said.contains("abcdefgh") && !said.contains("hunter2"),
        "{said}"
    );
    assert_eq!(snapshot(&sandbox.store), before);
}
