use std::collections::HashMap;

use super::*;

fn parse(text: &str) -> Document {
    Document::parse("n-1", text.into()).unwrap()
}

/// Reads a header by the plugin's rules, its three-pass unescaping included.
fn as_the_plugin_reads(text: &str) -> (HashMap<String, String>, String) {
    let rest = text.strip_prefix("---\n").or(text.strip_prefix("---\r\n")).unwrap();
    let (header, body) = rest.split_once("\n---").unwrap();
    let trim =
        |text: &str| text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned();
    let fields = header.lines().filter_map(|line| line.split_once(':')).map(|(key, value)| {
        let value = trim(value);
        let inner = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
        let unescape =
            |inner: &str| inner.replace("\\\"", "\"").replace("\\\\", "\\").replace("\\n", "\n");
        (trim(key), inner.map_or(value.clone(), unescape))
    });
    (fields.collect(), body.trim_start_matches(['\r', '\n']).to_owned())
}

fn noise(rng: &mut fastrand::Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

const AWKWARD: &[&str] = &[
    "a",
    "n",
    "中",
    "👩‍💻",
    " ",
    "\t",
    "\n",
    "\\",
    "\"",
    "'",
    ":",
    "#",
    ",",
    "，",
    "[",
    "]",
    "{",
    "|",
    ">",
    "-",
    "---",
    "null",
    "u0041",
    "\u{3000}",
    "\u{feff}",
];

#[test]
fn any_value_we_write_reads_back_the_same_here_and_in_the_plugin() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut written = 0;
    for _ in 0..20_000 {
        let value = noise(&mut rng, AWKWARD, 6);
        let mut note = Document::new("n-1", 0);
        if note.set(Key::Cwd, &value).is_err() {
            assert!(value.contains("\\n"), "refused {value:?}");
            continue;
        }
        written += 1;
        assert_eq!(parse(&note.text).get(Key::Cwd), value);
        assert_eq!(as_the_plugin_reads(&note.text).0["cwd"], value);
    }
    assert!(written > 19_000);
}

#[test]
fn any_tags_we_accept_read_back_the_same_here_and_in_the_plugin() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut written = 0;
    for _ in 0..20_000 {
        let tags = [noise(&mut rng, AWKWARD, 3), noise(&mut rng, AWKWARD, 3)];
        let mut note = Document::new("n-1", 0);
        if tags[0] != tags[1] && note.set_tags(&tags).is_ok() {
            written += 1;
            assert_eq!(parse(&note.text).tags(), tags);
            let line = &as_the_plugin_reads(&note.text).0["tags"];
            assert_eq!(line.split(',').map(str::trim).collect::<Vec<_>>(), tags);
        }
    }
    assert!(written > 500);
}

#[test]
fn any_header_survives_a_body_edit_and_a_key_edit_changes_only_its_key() {
    let keys = [
        "title", "Tags", "tags", "kind", "x-mine", "  nested", "- item", "# note", "cwd",
        "schedule",
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..5000 {
        let end = ["\n", "\r\n"][rng.usize(..2)];
        let mut header = format!("{}---{end}id: n-1{end}", ["", "\u{feff}"][rng.usize(..2)]);
        for _ in 0..rng.usize(..6) {
            let value = noise(&mut rng, AWKWARD, 5).replace('\n', "");
            header += &format!("{}: {value}{end}", keys[rng.usize(..keys.len())]);
        }
        header += &format!("---{}", end.repeat(rng.usize(1..3)));
        let before = parse(&format!("{header}old"));
        let mut note = before.clone();
        note.set_body(Raw::new("new"));
        assert_eq!(note.text, format!("{header}new"));
        note.set_status("pinned").unwrap();
        assert_eq!(note.text.replace(&format!("status: pinned{end}"), ""), format!("{header}new"));
        assert_eq!(
            (note.status(), note.tags(), note.get(Key::Title)),
            ("pinned".into(), before.tags(), before.get(Key::Title)),
            "{header:?}"
        );
    }
}

#[test]
fn any_body_reads_back() {
    let mut rng = fastrand::Rng::with_seed(6);
    for start in ["by hand", "---\ntitle: a\n---", "---\r\ntitle: a\r\n---\r\n\r\nx"] {
        for _ in 0..2000 {
            let body = noise(&mut rng, &["---", "\n", "title: b", "x", " ", "-"], 8);
            let mut note = parse(start);
            note.set_body(Raw::new(&body));
            assert_eq!(
                parse(&note.text).body().expose().trim_start_matches('\n'),
                body.trim_start_matches('\n'),
                "{:?}",
                note.text
            );
        }
    }
}

#[test]
fn real_yaml_is_read() {
    for header in [
        "title: 'it''s: #1'\ntags: [a, \"b c\", 1.10]\nkind: Todo # soon\nsensitive: True",
        "# mine\nTitle: it's: #1\ntags:\n  - a\n  # why\n  - b c\n  - 1.10\nKIND: 'todo'\nsensitive: yes",
        "title: >-\n  it's:\n  #1\ntags:\n- a\n- b c\n- '1.10'\nkind: todo\n sensitive: true\nauthor:\n  title: Dr",
        "title: \"it\\u0027s: #1\" # escaped\ntags: a，b c, 1.10 # three\nkind:todo\nsensitive : TRUE",
    ] {
        let note = parse(&format!("---\n{header}\n---\nbody"));
        assert_eq!(note.title().expose(), "it's: #1", "{header}");
        assert_eq!(note.tags(), ["a", "b c", "1.10"], "{header}");
        assert_eq!(
            (&*note.kind(), note.flag(Key::Sensitive), note.body().expose()),
            ("todo", true, "body")
        );
    }
}

#[test]
fn single_quotes_that_the_plugin_wrote_are_part_of_the_title() {
    assert_eq!(parse("---\ntitle: 'a'\ndispatches: \"[]\"\n---\n").title().expose(), "'a'");
}

#[test]
fn a_comment_outlives_a_change_to_its_line() {
    let mut note = parse("---\nkind: todo # soon\ntags: [a] # few\n---\n");
    note.set_kind("link", "").unwrap();
    note.set_tags(&["b".into()]).unwrap();
    assert_eq!(note.text, "---\n# soon\nkind: link\n# few\ntags: b\n---\n");
}

#[test]
fn a_file_without_a_header_gets_one_only_for_metadata() {
    let mut note = parse("\u{feff}# 会议\r\ntext");
    note.append(Raw::new("more"));
    note.touch(0);
    assert_eq!(note.text, "\u{feff}# 会议\r\ntext\r\nmore\r\n");
    note.set_status("pinned").unwrap();
    assert_eq!(
        note.text,
        "\u{feff}---\r\nid: n-1\r\ntitle: 会议\r\nstatus: pinned\r\n---\r\n# 会议\r\ntext\r\nmore\r\n"
    );
}

#[test]
fn prose_between_two_rules_is_not_a_header() {
    let text = "---\nJust some words\n---\nmore";
    assert_eq!(parse(text).body().expose(), text);
}

#[test]
fn editing_tags_never_changes_injection() {
    let mut plain = parse("---\ntags: a\n---\n");
    plain.set_tags(&["convention".into()]).unwrap();
    let mut old_rule = parse("---\ntags: convention\n---\n");
    old_rule.set_tags(&[]).unwrap();
    assert_eq!((plain.role(), old_rule.role()), (Role::Off, Role::Convention));
}

#[test]
fn injecting_a_yaml_note_exposes_no_more_through_the_plugin() {
    let mut note = parse("---\ninjectTo:\n  - 3fa1c9d2\nsensitive: yes\n---\n");
    note.set_role(Role::Convention).unwrap();
    let fields = as_the_plugin_reads(&note.text).0;
    assert_eq!((&*fields["injectTo"], &*fields["sensitive"]), ("3fa1c9d2", "true"));
}

#[test]
fn mounts_change_one_line_of_the_index() {
    let body = "Mine, about n-b.\r\n\r\n\r\n## §1 挂载清单\r\n\r\n- [[n-a]] first\r\n\r\n- my own item\r\n";
    let mut index = parse(body);
    mounts::set_mount(&mut index, "n-b", Some(Raw::new("two\nlines"))).unwrap();
    assert_eq!(
        index.text,
        body.replace("first", "first\r\n- [[n-b]] 何时查我：two lines").replace('\r', "")
    );
    mounts::set_mount(&mut index, "n-b", None).unwrap();
    assert_eq!(index.text, body.replace('\r', ""));
    for n in 1..200 {
        mounts::set_mount(&mut index, &format!("n-{n}"), Some(Raw::new("x"))).unwrap();
    }
    assert_eq!(
        mounts::set_mount(&mut index, "n-z", Some(Raw::new("x"))).unwrap_err().kind,
        error::Kind::IndexFull
    );
    mounts::set_mount(&mut index, "n-a", Some(Raw::new("reworded"))).unwrap();
    assert_eq!(mounts::mounts(&index)[0].when().expose(), "reworded");
}
