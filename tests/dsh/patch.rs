//! What installing and uninstalling do to the text of the user's patch file.

use std::fs;
use std::path::Path;

use dsh_notes::dsh::{Home, Pins};
use dsh_notes::error::Kind;
use tempfile::TempDir;
use yaml_serde::Value;

struct Fixture {
    home: Home,
    _dir: TempDir,
}

fn patch_file(text: &str) -> Fixture {
    let dir = TempDir::new().unwrap();
    let home = Home::new(dir.path().to_owned());
    fs::write(home.patch_file(), text).unwrap();
    Fixture { home, _dir: dir }
}

fn pins(store: &str) -> Pins {
    Pins { binary: "/opt/dsh-notes".into(), store: store.into() }
}

fn rows(text: &str) -> Vec<Value> {
    yaml_serde::from_str(&format!("{}\n", text.trim_start_matches('\u{feff}'))).unwrap()
}

impl Fixture {
    fn text(&self) -> String {
        fs::read_to_string(self.home.patch_file()).unwrap()
    }

    /// Gives the text with `ROW` in place of our row.
    fn install(&self, store: &str) -> String {
        self.home.install(&pins(store), false).unwrap_or_else(|e| panic!("{e}\n{:?}", self.text()));
        let text = self.text();
        let start = text.find("{ insert: [{ id: dsh-notes-bridge").unwrap();
        let (_, rest) = text[start..].split_once("} }] }").unwrap();
        format!("{}ROW{rest}", &text[..start])
    }

    fn uninstall(&self) -> String {
        self.home.uninstall().unwrap_or_else(|e| panic!("{e}\n{:?}", self.text()));
        self.text()
    }
}

#[test]
fn the_row_follows_the_style_of_the_file_and_leaves_no_trace() {
    let cases = [
        ("[]", "- ROW"),
        ("# mine\n[]\n# more\n", "# mine\n- ROW\n# more\n"),
        ("[] # nothing yet\n", "[ROW] # nothing yet\n"),
        ("--- []\n", "--- [ROW]\n"),
        ("\u{feff}[]\r\n", "\u{feff}- ROW\r\n"),
        ("- id: a\n", "- id: a\n- ROW\n"),
        ("- id: a", "- id: a\n- ROW"),
        ("- id: a\n# the end", "- id: a\n# the end\n- ROW"),
        ("\u{feff}- id: 甲\r\n  x: 1", "\u{feff}- id: 甲\r\n  x: 1\r\n- ROW"),
        ("    - id: a\n      x: 1\n", "    - id: a\n      x: 1\n    - ROW\n"),
        (
            "%YAML 1.2\n---\n- id: a\n...\n# after\n",
            "%YAML 1.2\n---\n- id: a\n- ROW\n...\n# after\n",
        ),
        ("- id: a\n  x: !!js a ? 'b' + c\n", "- id: a\n  x: !!js a ? 'b' + c\n- ROW\n"),
        ("- id: a\n  x: |\n    - b\n    # c", "- id: a\n  x: |\n    - b\n    # c\n- ROW"),
        ("- id: a\n  x: |+\n    b\n\n\n", "- id: a\n  x: |+\n    b\n\n\n- ROW\n"),
        ("- &a {id: a}\n- *a\n", "- &a {id: a}\n- *a\n- ROW\n"),
        ("[{id: a}]", "[{id: a}, ROW]"),
        ("[\n  {id: a}, # it's ] fine\n]\n", "[\n  {id: a}, ROW, # it's ] fine\n]\n"),
        (r#"[{"id":"a\"]"},{"id":"b\\"}]"#, r#"[{"id":"a\"]"},{"id":"b\\"}, ROW]"#),
        ("[{id: it's, x: !!js '[,', y: a#b}]", "[{id: it's, x: !!js '[,', y: a#b}, ROW]"),
    ];
    for (before, installed) in cases {
        let file = patch_file(before);
        assert_eq!(file.install("/notes"), installed);
        assert_eq!(file.uninstall(), before);
    }
}

#[test]
fn a_file_without_a_list_ends_up_as_an_empty_list() {
    for (before, after) in
        [("", "[]\n"), ("# only this", "# only this\n[]"), ("---\n", "---\n[]\n")]
    {
        let file = patch_file(before);
        file.install("/notes");
        assert_eq!(file.uninstall(), after);
    }
}

#[test]
fn a_new_store_is_pinned_in_place_before_the_rows_that_the_user_added_since() {
    let file = patch_file("- id: a\n");
    file.install("/notes");
    fs::write(file.home.patch_file(), file.text() + "\n# about b\n- id: b\n").unwrap();
    assert_eq!(file.install("/other"), "- id: a\n- ROW\n\n# about b\n- id: b\n");
    assert_eq!(rows(&file.text())[1]["insert"][0]["config"]["dir"], "/other");
    assert_eq!(file.uninstall(), "- id: a\n\n# about b\n- id: b\n");
}

#[test]
fn our_row_is_still_ours_after_a_formatter_has_rewritten_the_file() {
    let as_block = |rows: &[Value]| yaml_serde::to_string(rows).unwrap();
    let as_json = |rows: &[Value]| serde_json::to_string_pretty(rows).unwrap();
    for format in [&as_block as &dyn Fn(&[Value]) -> String, &as_json] {
        for position in 0..=2 {
            let theirs = rows("[{id: a}, {id: b}]");
            let file = patch_file("[]");
            file.install("/notes");
            let mut all = theirs.clone();
            all.insert(position, rows(&file.text()).remove(0));
            fs::write(file.home.patch_file(), format(&all)).unwrap();

            file.home.install(&pins("/notes"), false).unwrap();
            assert_eq!(file.text(), format(&all));
            assert_eq!(rows(&file.uninstall()), theirs);
        }
    }
}

#[test]
fn a_file_that_cannot_be_edited_safely_is_refused_and_nothing_is_written() {
    let cases = [
        ("id: a\n", Kind::PatchNotList),
        ("- id: [a\n", Kind::Damaged),
        ("- id: a\n---\n- id: b\n", Kind::Damaged),
        ("null\n", Kind::PatchLayout),
        ("- insert:\n  - {id: theirs}\n  - {id: dsh-notes-bridge}\n", Kind::PatchLayout),
    ];
    for (text, kind) in cases {
        let file = patch_file(text);
        assert_eq!(file.home.install(&pins("/notes"), true).unwrap_err().kind, kind, "{text}");
        let _ = file.home.uninstall();
        assert_eq!(file.text(), text);
        assert!(!file.home.bridge_dir().exists());
    }
}

#[test]
fn any_path_reads_back_as_it_was_pinned() {
    for store in
        ["/a b/#c: d", "/it's \"q\"\\", "/笔记/😀", "/{{x}}, [y]", "/a\nb\t\u{85}\u{2028}\x7f"]
    {
        let file = patch_file("[]\n");
        file.install(store);
        assert_eq!(file.home.status(Path::new(store)).unwrap().pins, Some(pins(store)));
        assert_eq!(file.uninstall(), "[]\n");
    }
}

fn random_patch(random: &mut fastrand::Rng) -> String {
    const FLOW: &[&str] = &[
        "{id: a}",
        "{ id: '甲''s ]', disabled: !!js 'a, b' }",
        r#"{"id": "b\" # [", "config": {"list": [1, [2]]}}"#,
        "{id: it's, url: http://h/#x}",
        "{insert: [{id: dsh-notes, name: other}]}",
    ];
    const BLOCK: &[&str] = &[
        "- id: c # note\n  disabled: !!js process.platform === 'win32'",
        "- insert:\n  - id: d\n    name: \"# dsh-notes-bridge\"",
        "-\n  id: e",
        "- id: f\n  text: |\n    - not a row\n\n    ...\n    # not a comment",
        "- id: g\n  text: >+\n    folded\n",
        "- id: h\n  list: [\n    1,\n    2 ]",
        "- id: i\n  text: \"two\n    - lines\"",
    ];
    const GAPS: &[&str] = &["\n", "\n\n", "\n# - [ 'gap\n"];
    let count = random.usize(0..4);
    let flow = count == 0 || random.bool();
    let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];

    let mut list = String::new();
    for index in 0..count {
        if flow {
            list += if index > 0 { pick(&[",", ", ", " , # ]\n  "]) } else { "" };
            list += pick(FLOW);
        } else {
            list += if index > 0 { pick(GAPS) } else { "" };
            list += &pick(&["- FLOW", "BLOCK"])
                .replace("FLOW", pick(FLOW))
                .replace("BLOCK", pick(BLOCK));
        }
    }
    if flow {
        let comma = if count > 0 { pick(&["", ","]) } else { "" };
        list = format!("[{}{list}{comma}{}]", pick(&["", " ", "\n  "]), pick(&["", " # ,\n "]));
    }
    let indent = pick(&["", "", "  "]);
    let text = [
        pick(&["", "\u{feff}"]),
        pick(&["", "# 开头\n", "---\n", "# a\n--- # b\n\n"]),
        indent,
        &list.replace('\n', &format!("\n{indent}")),
        pick(&["", "\n", "\n\n", "\n# end", "\n...\n"]),
    ];
    text.concat().replace('\n', pick(&["\n", "\r\n"]))
}

#[test]
fn any_patch_file_keeps_its_rows_and_comes_back_byte_for_byte() {
    let file = patch_file("");
    for seed in 0..400 {
        let before = random_patch(&mut fastrand::Rng::with_seed(seed));
        fs::write(file.home.patch_file(), &before).unwrap();
        let shape = file.install("/notes");
        assert_eq!(file.install("/other"), shape, "seed {seed}");
        assert_eq!(rows(&file.text()).len(), rows(&before).len() + 1, "seed {seed}");
        assert_eq!(shape.contains("\r\n"), before.contains("\r\n"), "seed {seed}");
        assert_eq!(file.uninstall(), before, "seed {seed}");
    }
}
