//! The rules of `docs/architecture.md` that the compiler cannot check within one crate.

use std::collections::BTreeSet;

use regex::Regex;

use crate::sources::{Source, sources};

const LAYERS: [&[&str]; 5] = [
    &["error", "i18n", "os", "secret", "text"],
    &["artifact", "editor", "note", "payload", "query", "schedule", "workflow"],
    &[
        "config", "dsh", "embed", "exchange", "external", "history", "index", "llm", "media",
        "store",
    ],
    &["ops"],
    &["agent", "cli", "tui"],
];
const STORAGE: usize = 2;
const FRONT_ENDS: usize = 4;

/// Who may take the text out of a `Raw`.
const MAY_EXPOSE: &[&str] = &[
    "secret",
    "note",
    "editor",
    "artifact",
    "schedule",
    "workflow",
    "exchange",
    "store",
    "history",
    "media",
    "external/editor.rs",
    "tui/field.rs",
    "tui/syntax",
    "tui/terminal.rs",
];
/// Who may turn a `Raw` into a `Masked` that hides nothing.
const MAY_REVEAL: &[&str] = &["secret", "ops/view.rs", "tui/overlays/conflict.rs"];

fn layer(module: &str) -> usize {
    let layer = LAYERS.iter().position(|modules| modules.contains(&module));
    layer.unwrap_or_else(|| panic!("`{module}` has no layer"))
}

/// The top-level modules that a file names, through `crate::`, a macro, or enough of `super::`.
fn imports(source: &Source) -> BTreeSet<&str> {
    let depth = source.path.trim_end_matches("/mod.rs").split('/').count();
    let root = Regex::new(&format!(r"\bcrate::|(?:\bsuper::){{{depth}}}")).unwrap();
    let word = |text| str::split(text, |c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
    let mut names = Vec::new();
    for rest in root.find_iter(&source.code).map(|found| &source.code[found.end()..]) {
        names.push(word(rest));
        let mut open = 0;
        for (at, c) in rest.char_indices() {
            open += i32::from(c == '{') - i32::from(c == '}');
            match (open, c) {
                (0, _) => break,
                (1, '{' | ',') => names.push(word(rest[at + 1..].trim_start())),
                _ => {}
            }
        }
    }
    let home = |name| match name {
        "t" => "i18n",
        "outbound" => "secret",
        name => name,
    };
    names
        .into_iter()
        .map(home)
        .filter(|name| !name.is_empty() && *name != source.module())
        .collect()
}

fn library() -> Vec<Source> {
    sources().into_iter().filter(|source| !source.is_in(&["lib.rs", "main.rs"])).collect()
}

#[track_caller]
fn assert_only_in(pattern: &str, allowed: impl Fn(&Source) -> bool) {
    let pattern = Regex::new(&format!("({pattern})")).unwrap();
    let others = library().into_iter().filter(|source| !allowed(source));
    let found: Vec<_> = others
        .filter_map(|source| Some(format!("{}: {}", source.path, source.find(&pattern).next()?)))
        .collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn imports_are_found_in_every_spelling() {
    let code = "use crate::{ops::{a, b}, t,\n cli}; use super::super::store; use super::x; crate::tui::run()";
    let source = Source { path: "note/edit.rs".into(), code: code.into() };
    assert_eq!(Vec::from_iter(imports(&source)), ["cli", "i18n", "ops", "store", "tui"]);
}

#[test]
fn imports_point_down_and_front_ends_reach_storage_only_through_operations() {
    for source in library() {
        for import in imports(&source) {
            let (from, to) = (layer(source.module()), layer(import));
            let allowed =
                if from == FRONT_ENDS { to != FRONT_ENDS && to != STORAGE } else { to <= from };
            assert!(allowed, "{} imports {import}", source.path);
        }
    }
}

#[test]
fn modules_form_no_cycle() {
    let sources = library();
    let mut edges: BTreeSet<(&str, &str)> = sources
        .iter()
        .flat_map(|source| imports(source).into_iter().map(|import| (source.module(), import)))
        .collect();
    // An edge to a module that imports nothing is part of no cycle.
    while let Some(&edge) = edges.iter().find(|(_, to)| !edges.iter().any(|(from, _)| from == to)) {
        edges.remove(&edge);
    }
    assert!(edges.is_empty(), "{edges:?}");
}

#[test]
fn pure_layers_touch_no_file_network_clock_or_terminal() {
    let effects = r"\b(?:fs|net|env|process)::|\bFile::|\bstd(?:in|out|err)\(|\be?print(?:ln)?!|\b(?:SystemTime|Utc|Local)::now";
    let may = |source: &Source| layer(source.module()) >= STORAGE || source.is_in(&["os"]);
    assert_only_in(effects, may);
    assert_only_in(r"\bos::", may);
    // A merge gives its diff a deadline, so that two unrelated texts cannot hang a save.
    assert_only_in(r"\bInstant::now", |source| {
        layer(source.module()) >= STORAGE || source.is_in(&["note/merge.rs"])
    });
}

#[test]
fn each_big_dependency_has_one_home() {
    assert_only_in(r"\b(?:ratatui\w*|crossterm)::", |source| source.is_in(&["tui"]));
    assert_only_in(r"\b(?:rmcp|tokio)::", |source| source.is_in(&["agent/mcp"]));
    assert_only_in(r"\bclap::", |source| source.is_in(&["cli"]));
    assert_only_in(r"\b(?:ureq|tokenizers|ndarray)::", |source| source.is_in(&["embed", "llm"]));
    assert_only_in(r"\bnotify::", |source| source.is_in(&["store"]));
}

#[test]
fn what_differs_between_systems_has_one_home() {
    assert_only_in(r"\bos::(?:unix|windows|fd)\b|\b(?:rustix|libc|signal_hook)::", |source| {
        source.is_in(&["os"])
    });
}

#[test]
fn unmasked_text_has_few_ways_out() {
    assert_only_in(r"[.:](?:expose|into_exposed)\b", |source| source.is_in(MAY_EXPOSE));
    assert_only_in(r"secret::(?:\{[^}]*)?\breveal\b|secret::\*", |source| source.is_in(MAY_REVEAL));
    assert_only_in(r"\bOutbound\s+for\b", |source| source.is_in(&["secret"]));
}
