//! Random substrings of a generated store: search must find what a plain scan of the masked text does.

use std::collections::BTreeSet;
use std::sync::Mutex;

use dsh_notes::ops::{Notebook, Places, Request};
use dsh_notes::query::{Filter, Query};
use fastrand::Rng;

use crate::common::Sandbox;

const NOTES: usize = 100;
/// Few and alike, so that a substring of one note is in some others and nearly in many.
const PARTS: &str = "a|b|ab|aa|ba|Redis|re|dis|IS|1|10|0.|.|..|+|c++|_|()|-|:|/|连|接|池|超时|的|，|。|é|É|ß|ss|İ|\
    ｒｅ|Ａ|（|я|Я|😀|の|한| | | |  |\n|\n\n|\r\n|\t|\u{3000}";

fn text(rng: &mut Rng, most: usize) -> String {
    let parts: Vec<&str> = PARTS.split('|').collect();
    (0..rng.usize(1..most)).map(|_| parts[rng.usize(..parts.len())]).collect()
}

fn write_note(user: &Sandbox, rng: &mut Rng, number: usize) {
    let label = |rng: &mut Rng| format!("x{}", text(rng, 6).replace(char::is_whitespace, " "));
    let (title, tags) = (json(&label(rng)), [json(&label(rng)), json(&label(rng))].join(", "));
    let hidden = match rng.u8(..8) {
        0 => format!("\n```secret\n{}\n```\n", text(rng, 20)),
        1 => format!("\npassword: {}\n", text(rng, 20)),
        _ => String::new(),
    };
    let header = format!("title: {title}\ntags: [{tags}]\nsensitive: {}", rng.bool());
    user.put(&format!("n{number}"), &header, &[text(rng, 80), hidden, text(rng, 80)].concat());
}

fn json(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

/// Folding for just the characters of [`PARTS`] and of the masks, written apart from the real one.
fn plain(text: &str) -> String {
    let pairs = [
        ("İ", "i"),
        ("ß", "ss"),
        ("ｒ", "r"),
        ("ｅ", "e"),
        ("Ａ", "a"),
        ("（", "("),
        ("）", ")"),
        ("，", ","),
    ];
    let text = pairs.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn open(user: &Sandbox) -> Notebook {
    Notebook::open(Places::under(&user.home), Some(user.store.clone())).unwrap()
}

/// Returns each query with its hits in their order.
fn compare(notes: &Notebook, seed: u64, count: usize) -> Vec<(String, Vec<String>)> {
    let (catalog, mut rng) = (notes.catalog().unwrap(), Rng::with_seed(seed));
    let mut documents: Vec<_> =
        catalog.notes().map(|entry| notes.read(entry.name()).unwrap()).collect();
    documents.sort_by(|a, b| a.name().cmp(b.name()));
    let masked = documents.iter().map(|note| {
        let tags = note.tags().into_iter().map(|tag| note.mask().value(&tag));
        let fields = tags.chain([note.masked_title(), note.masked_body()]);
        (note.name(), fields.map(|field| plain(&field)).collect::<Vec<_>>())
    });
    let masked: Vec<_> = masked.collect();
    // These come from the whole file, so some lie in the header or in a secret.
    let substring = |rng: &mut Rng| loop {
        let file: Vec<char> =
            documents[rng.usize(..documents.len())].text().expose().chars().collect();
        let start = rng.usize(..file.len());
        let most = [2, 4, 8, 30][rng.usize(..4)];
        let part: String = file[start..].iter().take(rng.usize(1..=most)).collect();
        if !part.trim().is_empty() && !part.contains('"') {
            break part;
        }
    };
    let one = |_| {
        let terms: Vec<(String, bool)> = (0..[1, 1, 2, 3][rng.usize(..4)])
            .map(|at| (substring(&mut rng), at > 0 && rng.bool()))
            .collect();
        let typed = terms
            .iter()
            .map(|(term, excludes)| format!("{}\"{term}\" ", if *excludes { "-" } else { "" }));
        let typed = String::from_iter(typed);
        let terms: Vec<_> = terms.iter().map(|(term, excludes)| (plain(term), *excludes)).collect();
        let expected = masked.iter().filter(|(_, fields)| {
            terms.iter().all(|(term, excludes)| {
                fields.iter().any(|field| field.contains(term)) != *excludes
            })
        });
        let (query, filter) = (Query::parse(&typed).unwrap(), Filter::default());
        let found = notes.search(&catalog, Request::new(&query, &filter)).unwrap();
        let names: Vec<String> = found.hits.iter().map(|hit| hit.entry.name().to_owned()).collect();
        assert_eq!(
            BTreeSet::from_iter(names.iter().map(String::as_str)),
            expected.map(|(name, _)| *name).collect(),
            "{typed:?}"
        );
        (typed, names)
    };
    (0..count).map(one).collect()
}

#[test]
fn exact_hits_equal_a_plain_scan_before_during_and_after_indexing_and_after_outside_edits() {
    let (user, mut rng) = (Sandbox::new(), Rng::with_seed(1));
    (0..NOTES).for_each(|number| write_note(&user, &mut rng, number));
    std::thread::sleep(std::time::Duration::from_millis(50));
    let notes = open(&user);
    let indexed = || notes.index_status().unwrap().indexed;

    let before = compare(&notes, 1, 60);
    assert_eq!(indexed(), 0);
    assert!(before.iter().filter(|(_, hits)| (1..NOTES).contains(&hits.len())).count() > 20);

    let seen = Mutex::new(Vec::new());
    let during = |progress: dsh_notes::ops::Progress| {
        seen.lock().unwrap().push(indexed());
        compare(&notes, progress.done as u64, 15);
    };
    open(&user).update_index(false, &during).unwrap();
    assert!(seen.lock().unwrap().iter().any(|count| (1..NOTES).contains(count)), "{seen:?}");

    assert_eq!(indexed(), NOTES);
    // The order is the same too.
    assert_eq!(compare(&notes, 1, 800)[..60], before);

    for round in 0..3 {
        (0..10).for_each(|_| {
            let number = rng.usize(..NOTES + 20);
            write_note(&user, &mut rng, number)
        });
        std::fs::remove_file(user.store.join(format!("n{round}.md"))).unwrap();
        // One that has the old index open, and one that starts afresh.
        compare(&notes, 10 + round, 50);
        compare(&open(&user), 20 + round, 15);
        notes.update_index(false, &|_| {}).unwrap();
        compare(&notes, 30 + round, 50);
    }
}
