//! English and Chinese say the same things, and everything that the code asks for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use dsh_notes::cli::Cli;
use dsh_notes::error::Kind;
use dsh_notes::i18n::Language;
use regex::Regex;

use crate::common::snapshot;
use crate::sources::sources;

/// Each message's key, with the variables that it uses.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let message = Regex::new(r"(?m)^([a-z][\w-]*) *=(.*(?:\n+[ }].*)*)").unwrap();
    let variable = Regex::new(r"\{\s*\$(\w+)").unwrap();
    let unresolved = Regex::new(r"\{[a-z]+-[a-z-]+\}").unwrap();
    let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/locales").join(language.code());
    let text: String =
        snapshot(&dir).into_values().map(|(bytes, _)| String::from_utf8(bytes).unwrap()).collect();
    let parse = |found: regex::Captures| {
        let said = language.lookup(&found[1], &[]).expect(&found[1]);
        assert!(!unresolved.is_match(&said), "{said}");
        (
            found[1].to_owned(),
            variable.captures_iter(&found[2]).map(|name| name[1].to_owned()).collect(),
        )
    };
    let all: BTreeMap<_, _> = message.captures_iter(&text).map(parse).collect();
    assert_eq!(all.len(), message.find_iter(&text).count(), "a message is defined twice");
    all
}

/// The keys that could translate a command and each of its arguments.
fn help_keys(command: &clap::Command, key: &str) -> Vec<Vec<String>> {
    let own =
        command.get_arguments().filter(|arg| !["help", "version"].contains(&arg.get_id().as_str()));
    let names = own.map(|arg| arg.get_id().as_str().replace('_', "-"));
    let mut keys: Vec<_> =
        names.map(|name| vec![format!("{key}-{name}"), format!("help-arg-{name}")]).collect();
    keys.push(vec![key.to_owned()]);
    for inner in
        command.get_subcommands().filter(|inner| !inner.is_hide_set() && inner.get_name() != "help")
    {
        keys.extend(help_keys(inner, &format!("{key}-{}", inner.get_name())));
    }
    keys
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_variables() {
    let (english, mut chinese) = (messages(Language::English), messages(Language::Chinese));
    // The English help of the command line is its doc comments.
    help_keys(&Cli::described(), "help").iter().flatten().for_each(|key| drop(chinese.remove(key)));
    // And the rest of it is clap's own.
    chinese.retain(|key, _| {
        !["usage-wrong-", "usage-heading-", "help-arg-help", "help-arg-version"]
            .iter()
            .any(|it| key.starts_with(it))
    });
    // English needs `count` to choose a plural even where it does not show it.
    let shown = |names: Option<&BTreeSet<String>>| {
        names.map(|names| names.iter().filter(|name| *name != "count").cloned().collect::<Vec<_>>())
    };
    for key in english.keys().chain(chinese.keys()) {
        assert_eq!(shown(english.get(key)), shown(chinese.get(key)), "{key}");
    }
}

#[test]
fn every_command_and_flag_has_chinese_help() {
    let chinese = messages(Language::Chinese);
    for keys in help_keys(&Cli::described(), "help") {
        assert!(keys.iter().any(|key| chinese.contains_key(key)), "{keys:?}");
    }
}

#[test]
fn every_error_has_a_message() {
    let english = messages(Language::English);
    for kind in Kind::ALL {
        assert!(english.contains_key(&format!("error-{}", kind.code())), "{kind:?}");
    }
}

#[test]
fn every_key_in_the_code_exists() {
    let (english, call) =
        (messages(Language::English), Regex::new(r#"\bt!\(\s*"([^"]+)""#).unwrap());
    let sources = sources();
    let used: Vec<_> = sources.iter().flat_map(|source| source.find(&call)).collect();
    let missing: Vec<_> = used.iter().filter(|key| !english.contains_key(**key)).collect();
    assert!(!used.is_empty() && missing.is_empty(), "{missing:?}");
}
