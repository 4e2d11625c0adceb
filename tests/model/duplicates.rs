//! Finding duplicates and merging them, with no model.

use crate::common::Sandbox;
use crate::planted::{edited, score};
use crate::{apply, body, plan};

const TEXT: &str = "Restart the gateway before the workers, and watch the queue until it is empty.\n\
    Then raise the limit to forty and tell the person on call that the window is open.\n";

/// Words from a small stock, the first ones most often, so that unrelated notes share many.
fn prose(random: &mut fastrand::Rng) -> String {
    let (chinese, length) = (random.bool(), random.usize(40..300));
    let word = |_| {
        let number = (random.f64().powi(3) * 400.0) as u32;
        let hanzi = [0x4e00, 0x5e00].map(|start| char::from_u32(start + number).unwrap());
        if chinese { String::from_iter(hanzi) } else { format!("word{number} ") }
    };
    (0..length).map(word).collect()
}

#[test]
fn planted_near_duplicates_are_found_and_nothing_else() {
    let (sandbox, mut random, mut pairs) =
        (Sandbox::new(), fastrand::Rng::with_seed(8), Vec::new());
    for number in 0..1500 {
        let text = prose(&mut random);
        sandbox.write(&format!("n-{number}.md"), &text);
        if number % 5 == 0 {
            sandbox.write(&format!("n-copy{number}.md"), edited(&text, 150, &mut random));
            pairs.push((format!("n-{number}"), format!("n-copy{number}")));
        }
    }
    let (found, others) = score(&sandbox.json(&["duplicates"]), &pairs);
    println!("{found} of {} planted pairs, and {others} other notes", pairs.len());
    assert!(found * 100 >= pairs.len() * 99 && others == 0, "{found}, {others}");
}

#[test]
fn a_merge_keeps_every_line_redirects_links_and_can_be_undone() {
    let sandbox = Sandbox::new();
    let note = |name: &str, header: &str, body: &str| {
        sandbox
            .write(&format!("n-{name}.md"), format!("---\ntitle: {name}\n{header}\n---\n{body}"));
    };
    note("old", "createdAt: 2020-01-01T00:00:00Z\ntags: ops", TEXT);
    note("near", "tags: runbook", &format!("{TEXT}Only here.\n"));
    note("same", "kind: note", &TEXT.replace('\n', "\r\n"));
    note("pointer", "kind: note", "[[near#top|this]], [[n-same]] and [[old]]\n");
    let made = plan(&sandbox, &["duplicates"]);
    sandbox.ok(&["plan", "approve", &made]);
    assert_eq!(body(&sandbox, "old"), format!("{TEXT}Only here.\n"));
    assert_eq!(body(&sandbox, "pointer"), "[[old#top|this]], [[old]] and [[old]]\n");
    assert_eq!(
        sandbox.json(&["show", "old"])["note"]["tags"],
        serde_json::json!(["ops", "runbook"])
    );
    assert_eq!(
        (sandbox.json(&["list"])["count"].as_u64(), plan(&sandbox, &["duplicates"])),
        (Some(2), String::new())
    );
    sandbox.ok(&["plan", "undo", &made]);
    assert_eq!(
        (sandbox.json(&["list"])["count"].as_u64(), body(&sandbox, "old")),
        (Some(4), TEXT.into())
    );
}

#[test]
fn look_alikes_that_mean_different_things_are_left_alone() {
    let sandbox = Sandbox::new();
    for side in ["a", "b"] {
        let note = |name: &str, header: &str, body: &str| {
            sandbox.write(
                &format!("n-{name}{side}.md"),
                format!("---\ntitle: {name} {side}\n{header}\n---\n{body}"),
            );
        };
        note("secret", "kind: note", &format!("{TEXT}```secret\nvalue-{side}\n```\n"));
        note("short", "kind: todo", "done\n");
        let mut random = fastrand::Rng::with_seed(side.as_bytes()[0].into());
        note(
            "table",
            "kind: note",
            &String::from_iter((0..2000).map(|_| format!("{} ", random.u8(..9)))),
        );
        note("log", "kind: log", TEXT);
        note("rule", &format!("inject: true\ninjectTo: s{side}"), &TEXT.replace(' ', "s "));
    }
    assert_eq!(sandbox.json(&["duplicates"])["count"], 1);
    assert_eq!(plan(&sandbox, &["duplicates"]), "");
    sandbox.ok(&["inject", "n-rulea", "off"]);
    apply(&sandbox, &["duplicates", "n-rulea"]);
    assert!(
        sandbox.note("n-rulea").contains("deleted: true")
            && !sandbox.note("n-ruleb").contains("deleted")
    );
}
