//! Filters, typed and as flags, and the orders.

use crate::common::{Sandbox, assert_has};

fn user() -> Sandbox {
    let user = Sandbox::new();
    user.write(
        "folders.json",
        r#"[{"id":"w","name":"My work"},{"id":"o","name":"Ops","parent":"w"}]"#,
    );
    let inside = format!("cwd: {}/src", user.project.display());
    let beside = format!("cwd: {}2", user.project.display());
    for (id, header, month) in [
        ("a", format!("kind: todo\ntags: red\nfolder: w\ninject: true\n{inside}"), 1),
        ("b", format!("kind: decision\ntags: red, blue\nfolder: o\ninjectEver: true\n{beside}"), 2),
        ("c", "kind: todo\ntags: blue\nstatus: resolved\nsensitive: true".to_owned(), 3),
        ("d", "status: pinned".to_owned(), 4),
        ("gone", "deleted: true\ntags: red".to_owned(), 5),
        ("sys", "kind: sys".to_owned(), 6),
    ] {
        user.put(id, &format!("title: ·\nupdatedAt: 2020-0{month}-15T12:00:00Z\n{header}"), "word");
    }
    user
}

#[test]
fn typed_filters_and_flags_agree_with_or_within_a_group_and_and_across() {
    let user = user();
    for (conditions, expected) in [
        (&[][..], "a b c d"),
        (&[("tag", "red")], "a b"),
        (&[("tag", "red"), ("tag", "#blue")], "a b c"),
        (&[("tag", "red"), ("tag", "blue"), ("kind", "todo")], "a c"),
        (&[("kind", "todo"), ("kind", "Decision"), ("status", "active")], "a b"),
        (&[("folder", "My work")], "a b"),
        (&[("folder", "My work/Ops"), ("folder", "")], "b c d sys"),
        (&[("project", ".")], "a"),
        (&[("project", "~")], "a b"),
        (&[("is", "injected")], "a"),
        (&[("is", "ever-injected")], "a b"),
        (&[("is", "sensitive"), ("is", "pinned")], "c d"),
        (&[("after", "2020-02-15"), ("before", "2020-04")], "b c"),
        (&[("before", "2020-02-15")], "a"),
        (&[("after", "7d")], ""),
        (&[("is", "trashed"), ("tag", "red")], "gone"),
        (&[("is", "system")], "a b c d sys"),
        (&[("kind", "sys")], "sys"),
    ] {
        let typed = conditions.iter().map(|(name, value)| format!(" {name}:\"{value}\""));
        let flags: Vec<_> =
            conditions.iter().map(|(name, value)| format!("--{name}={value}")).collect();
        let flags: Vec<&str> =
            ["search", "word"].into_iter().chain(flags.iter().map(|flag| &**flag)).collect();
        for mut ids in [user.hits(&format!("word{}", String::from_iter(typed))), user.ids(&flags)] {
            ids.sort();
            assert_eq!(ids.join(" "), expected, "{conditions:?}");
        }
    }
}

#[test]
fn a_typed_filter_needs_no_words_can_exclude_and_is_never_an_error() {
    let user = user();
    assert_eq!(user.hits("tag：blue -kind:todo"), ["b"]);
    assert_eq!(user.hits("folder:nowhere"), [""; 0]);
    assert_eq!(user.hits("after:someday"), [""; 0]);
    assert_has(&user.fails(&["list", "--folder", "nowhere"]), "nowhere");
    assert_eq!(user.run(&["list", "--after", "someday"]).status.code(), Some(2));
}

#[test]
fn hits_come_in_the_order_asked_for() {
    let user = Sandbox::new();
    user.put("a", "title: beta\ncreatedAt: 2020-03-01\nupdatedAt: 2021-01-01\nuseCount: 2", "x x");
    user.put("b", "title: Gamma x\ncreatedAt: 2020-01-01\nupdatedAt: 2021-02-01", "");
    user.put("c", "title: ALPHA\ncreatedAt: 2020-02-01\nupdatedAt: 2021-03-01", "x");
    user.write("telemetry.json", r#"{"facets":{"use":{"b":1,"c":9}}}"#);
    for (sort, expected) in [
        ("relevance", "bac"),
        ("updated", "cba"),
        ("created", "acb"),
        ("title", "cab"),
        ("use", "cab"),
    ] {
        assert_eq!(user.ids(&["search", "x", "--sort", sort]).concat(), expected, "{sort}");
        assert_eq!(user.ids(&["search", "x", "--sort", sort, "--limit=2"]).concat(), expected[..2]);
    }
}
