use super::find::Finder;
use super::*;
use crate::secret::Raw;

/// `‸` is the cursor; `«` and `»` select.
fn editor(marked: &str) -> Editor {
    let text = marked.replace(['‸', '«', '»'], "");
    let mut editor = Editor::new(Buffer::new(text.as_str().into(), crate::text::line_end(&text)));
    match (marked.find('«'), marked.replace('«', "").find(['‸', '»'])) {
        (Some(start), Some(end)) => editor.buffer.select(start..end),
        (_, at) => editor.buffer.move_to(at.unwrap_or(0), false),
    }
    editor
}

fn marked(editor: &Editor) -> String {
    let (mut text, buffer) = (editor.buffer.text.to_owned(), &editor.buffer);
    match buffer.selection() {
        Some(range) => {
            text.insert(range.end, '»');
            text.insert(range.start, '«');
        }
        None => text.insert(buffer.cursor(), '‸'),
    }
    text
}

/// Checks each edit, and that one undo takes it back.
#[track_caller]
fn edits(edit: impl Fn(&mut Editor), cases: &[(&str, &str)]) {
    for (before, after) in cases {
        let mut editor = editor(before);
        let original = editor.buffer.text.to_owned();
        edit(&mut editor);
        assert_eq!(marked(&editor), *after);
        editor.buffer.undo();
        assert_eq!(&*editor.buffer.text, original);
    }
}

fn rows(editor: &mut Editor, columns: usize) -> Vec<String> {
    editor.resize(columns + 1, 200);
    let text = |row: &Row| {
        row.cells.iter().map(|cell| &*cell.text).collect::<String>().trim_end().to_owned()
    };
    editor.frame(&Plain).rows.iter().map(text).collect()
}

fn preview(text: &str) -> Editor {
    let mut editor = editor(text);
    (editor.rich, editor.focused) = (true, false);
    editor
}

fn with_marks(text: &str, marks: Marks) -> String {
    let frame = preview(text).frame(&Plain);
    frame
        .rows
        .iter()
        .flat_map(|row| &row.cells)
        .filter(|cell| cell.marks.has(marks))
        .map(|cell| &*cell.text)
        .collect()
}

#[test]
fn chinese_fills_the_row_and_no_row_starts_with_a_comma() {
    for columns in 10..40 {
        let rows = rows(&mut editor(&format!("see {}", "连接池，".repeat(20))), columns);
        assert!(crate::text::width(&rows[0]) + 4 > columns, "{rows:?}");
        assert!(
            rows.iter().all(|row| !row.starts_with('，') && crate::text::width(row) <= columns),
            "{rows:?}"
        );
    }
}

#[test]
fn a_latin_word_inside_chinese_is_not_split() {
    assert_eq!(rows(&mut editor("上线以后pgbouncer超时"), 13), ["上线以后", "pgbouncer超时"]);
}

#[test]
fn down_moves_by_screen_row_and_keeps_its_column() {
    let mut editor = editor("一二‸三四五六七八\nx\nabcdefg");
    editor.resize(9, 5);
    let mut down = || {
        editor.move_rows(1, false, &Plain);
        marked(&editor)
    };
    assert_eq!(
        [down(), down(), down()],
        [
            "一二三四五六‸七八\nx\nabcdefg",
            "一二三四五六七八\nx‸\nabcdefg",
            "一二三四五六七八\nx\nabcd‸efg"
        ]
    );
}

#[test]
fn erasing_takes_whole_graphemes_and_words() {
    edits(
        |editor| editor.buffer.erase(motion::left),
        &[("a👩‍💻‸", "a‸"), ("a\r\n‸b", "a‸b"), ("a«bc»", "a‸")],
    );
    edits(
        |editor| editor.buffer.erase(motion::word_left),
        &[("用redis‸连接", "用‸连接"), ("a foo_bar ‸", "a ‸")],
    );
}

#[test]
fn undo_goes_word_by_word_and_restores_a_replaced_selection() {
    let mut editor = editor("«old»");
    "one two，三四".chars().for_each(|c| editor.buffer.type_char(c));
    let mut undo = || {
        editor.buffer.undo();
        marked(&editor)
    };
    assert_eq!([undo(), undo(), undo()], ["one two，‸", "one ‸", "«old»"]);
    editor.buffer.redo();
    assert_eq!(marked(&editor), "one ‸");
}

#[test]
fn outside_text_leaves_the_cursor_by_its_words() {
    let mut editor = editor("a\nmi‸ne\nz\n");
    editor.buffer.become_text(Raw::new("new\na\nmine\nz\nmore\n"));
    assert_eq!(marked(&editor), "new\na\nmi‸ne\nz\nmore\n");
}

#[test]
fn enter_continues_lists_and_quotes_and_ends_empty_ones() {
    edits(
        Editor::new_line,
        &[
            ("- a‸", "- a\n- ‸"),
            ("x\r\n  9) a‸b", "x\r\n  9) a\r\n  10) ‸b"),
            ("> - [x] 完成‸", "> - [x] 完成\n> - [ ] ‸"),
            ("- a\n- ‸", "- a\n‸"),
            ("- a\n  - ‸", "- a\n- ‸"),
            ("> > ‸", "> ‸"),
            ("‸- a", "\n‸- a"),
            ("```\n  - a‸\n```", "```\n  - a\n  ‸\n```"),
        ],
    );
}

#[test]
fn tab_nests_items_and_walks_table_cells() {
    edits(
        |editor| assert!(editor.tab(true)),
        &[
            ("- a\n- b‸", "- a\n  - b‸"),
            ("1. a\n2. b‸", "1. a\n   1. b‸"),
            ("> - a\n> - b‸", "> - a\n>   - b‸"),
            ("x‸", "x\t‸"),
            ("| a‸ | b |", "| a | b‸ |"),
            ("| a | b‸ |\n|---|---|\n| 甲 | d |", "| a | b |\n|---|---|\n| 甲‸ | d |"),
            ("| a | b‸ |", "| a | b |\n| ‸ |  |"),
        ],
    );
    edits(
        |editor| assert!(editor.tab(false)),
        &[
            ("1. a\n   - b‸", "1. a\n- b‸"),
            ("| a | b |\n|-|-|\n| c‸ | d |", "| a | b‸ |\n|-|-|\n| c | d |"),
        ],
    );
}

#[test]
fn formatting_keys_toggle() {
    edits(
        |editor| editor.buffer.toggle_inline("**"),
        &[("a «b »c", "a **«b»** c"), ("**b‸c**", "b‸c"), ("«**b**»", "«b»"), ("‸", "**‸**")],
    );
    edits(
        |editor| editor.buffer.toggle_inline("*"),
        &[("**b‸c**", "***b‸c***"), ("***b‸c***", "**b‸c**")],
    );
    edits(
        |editor| editor.buffer.toggle_checkbox(),
        &[("a‸", "- [ ] a‸"), ("- [ ] a‸", "- [x] a‸"), ("1. [x] a‸", "1. [ ] a‸")],
    );
    edits(
        |editor| editor.buffer.cycle_heading(),
        &[("a‸", "# a‸"), ("# a‸", "## a‸"), ("### a‸", "a‸"), ("#tag‸", "# #tag‸")],
    );
    edits(
        |editor| editor.buffer.make_link(),
        &[("«a»", "[a](‸)"), ("«http://a.b»", "[‸](http://a.b)")],
    );
    edits(
        |editor| editor.buffer.paste(Raw::new("https://a.b/c")),
        &[("见«文档»", "见[文档](https://a.b/c)‸"), ("见‸", "见https://a.b/c‸")],
    );
}

#[test]
fn undo_after_completing_a_link_restores_what_was_typed() {
    let complete = |editor: &mut Editor| {
        editor.buffer.complete_link(editor.buffer.link_opener().unwrap(), Raw::new("n-1"))
    };
    edits(complete, &[("见 [[‸", "见 [[n-1]]‸"), ("见【【‸】】。", "见[[n-1]]‸。")]);
}

#[test]
fn one_key_wraps_and_unwraps_a_secret() {
    edits(
        |editor| _ = editor.buffer.toggle_secret(),
        &[
            ("a\npw: «x»\nb", "a\n```secret\npw: x\n```‸\nb"),
            ("a\n‸```secret\npw: x\n```\nb", "a\npw: x‸\nb"),
            ("«```sh\nx\n```»", "```secret\n ```sh\nx\n ```\n```‸"),
            ("‸", "```secret\n‸\n```"),
        ],
    );
    edits(
        |editor| editor.buffer.mark_credentials(),
        &[("a\n密码是abc123\nb‸", "a\n```secret\n密码是abc123\n```\nb‸")],
    );
}

#[test]
fn a_covered_span_cannot_be_seen_found_or_cut_into() {
    let text = "a\n```secret\nhunter2\n```\nb";
    for rich in [false, true] {
        let mut editor = editor(text);
        editor.rich = rich;
        assert_eq!(rows(&mut editor, 40), ["a", "••••••", "b"]);
        assert_eq!(Finder::new(Raw::new("hunter")).unwrap().position(&editor.buffer).1, 0);
        editor.move_rows(1, false, &Plain);
        editor.buffer.type_char('x');
        editor.buffer.erase(motion::left);
        editor.buffer.erase(motion::right);
        assert!(editor.buffer.take_refusal());
        assert_eq!(&*editor.buffer.text, text);
        assert!(editor.buffer.reveal());
        assert_eq!(rows(&mut editor, 40)[2], "hunter2");
    }
}

#[test]
fn a_span_stays_open_while_it_is_typed() {
    let mut editor = editor("");
    for c in "```secret\npw\n```".chars() {
        if c == '\n' { editor.new_line() } else { editor.buffer.type_char(c) }
    }
    assert_eq!(rows(&mut editor, 40), ["```secret", "pw", "```"]);
}

#[test]
fn replacing_all_is_one_undo_step_and_spares_secrets() {
    let replace = |editor: &mut Editor| {
        assert_eq!(
            Finder::new(Raw::new("npm")).unwrap().replace_all(&mut editor.buffer, Raw::new("$0")),
            2
        )
    };
    edits(replace, &[("NPM\n```secret\nnpm\n```\nnpm.", "$0\n```secret\nnpm\n```\n$0‸.")]);
}

#[test]
fn chinese_characters_count_as_words() {
    assert_eq!(
        Counts::of(Raw::new("## 用redis连接，don't - stop 👩‍💻")),
        Counts { words: 6, characters: 22 }
    );
}

#[test]
fn rich_mode_hides_markup_except_on_the_cursors_line() {
    let text = "# Title\n**b** *i* ~~s~~ `c` [l](http://x) [[w|alias]] \\* &amp;[^1]\n\n> [!NOTE]\n> > deep\n\n- [x] done\n  - in\n\n---\n```rust\nlet x;\n```\n<b>\x1b</b>";
    let expected = [
        "Title",
        "b i s c l alias * &[1]",
        "",
        "▎ ▸ NOTE",
        "▎ ▎ deep",
        "",
        "☑ done",
        "  ◦ in",
        "",
        &"─".repeat(30),
        "╭─ rust",
        "let x;",
        "╰─",
        "<b>␛</b>",
    ];
    let mut editor = preview(text);
    assert_eq!(rows(&mut editor, 30), expected);
    editor.focused = true;
    assert_eq!(rows(&mut editor, 30)[..2], ["# Title", expected[1]]);
}

#[test]
fn bold_works_beside_chinese_punctuation() {
    assert_eq!(with_marks("**注意：**不要重启", Marks::BOLD), "注意：");
    assert_eq!(with_marks("见**“引文”**和**(a)**以及**好：**ok", Marks::BOLD), "“引文”(a)好：");
}

#[test]
fn wrapped_items_and_quotes_hang() {
    assert_eq!(rows(&mut preview("- > aaa bbb ccc"), 12), ["• ▎ aaa bbb", "  ▎ ccc"]);
    assert_eq!(
        rows(&mut preview("10. aaa bbb ccc\n\n> - aaa bbb ccc"), 12),
        ["10. aaa bbb", "    ccc", "", "▎ • aaa bbb", "▎   ccc"]
    );
}

#[test]
fn tables_align_by_cell_width_and_fit_the_pane() {
    let text = "| 名称 | n |\n|---|--:|\n| **连接池**超时重试 | 100 |\n| a |";
    assert_eq!(
        rows(&mut preview(text), 30),
        [
            "名称           │   n",
            "───────────────┼────",
            "连接池超时重试 │ 100",
            "a              │"
        ]
    );
    assert_eq!(rows(&mut preview(text), 14)[2..4], ["连接池超 │ 100", "时重试   │"]);
    assert_eq!(rows(&mut preview(text), 10)[2..5], ["名称: 连接", "池超时重试", "n: 100"]);
}

#[test]
fn wrapped_table_rows_are_ruled_and_a_table_keeps_its_bullet() {
    let text = "- | a | b |\n  |-|-|\n  | `x\\|y` | one two |\n  | c | d |";
    assert_eq!(
        rows(&mut preview(text), 14),
        [
            "• a   │ b",
            "  ────┼───────",
            "  x|y │ one",
            "      │ two",
            "  ┄┄┄┄┼┄┄┄┄┄┄┄",
            "  c   │ d"
        ]
    );
}

#[test]
fn a_long_code_block_and_a_long_line_lose_nothing_where_they_are_cut() {
    let text = format!("```\n{}```\n{}\n**end**", "*a*\n\n".repeat(5000), "汉字，".repeat(9000));
    let mut editor = preview(&text);
    editor.resize(51, 20_000);
    let shown: String = editor
        .frame(&Plain)
        .rows
        .iter()
        .flat_map(|row| &row.cells)
        .map(|cell| &*cell.text)
        .collect();
    assert_eq!((shown.matches("*a*").count(), shown.matches("汉字，").count()), (5000, 9000));
    assert!(shown.ends_with("，end"));
}

const PIECES: &[&str] = &[
    "a",
    "word ",
    "中文",
    "，",
    "👩‍💻",
    "⚠️",
    "e\u{301}",
    "\u{200b}",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "\t",
    "# ",
    "- ",
    "1. ",
    "> ",
    "- [ ] ",
    "**",
    "*",
    "`",
    "~~",
    "```\n",
    "```secret\n",
    "| a | b |\n|-|-|\n",
    "|",
    "[[",
    "]]",
    "[x](y)",
    "![",
    "[^1]",
    "]: ",
    "[",
    "]",
    "---\n",
    "===\n",
    "&amp;",
    "\\",
    "<b>",
    "\x1b",
    "[!x]",
];

fn noise(rng: &mut fastrand::Rng, most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn random_use_never_panics_and_undoing_everything_gives_the_first_bytes() {
    for seed in seeds(400) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let first = noise(&mut rng, 30);
        let (mut editor, mut copy) = (editor(&first), Raw::from(&*first));
        for _ in 0..60 {
            let (buffer, select) = (&mut editor.buffer, rng.bool());
            let motions = [
                motion::left,
                motion::right,
                motion::word_left,
                motion::word_right,
                motion::line_start,
                motion::line_end,
            ];
            match rng.usize(..20) {
                0 => noise(&mut rng, 1)
                    .chars()
                    .filter(|c| !c.is_control())
                    .for_each(|c| buffer.type_char(c)),
                1 => buffer.paste(Raw::new(&noise(&mut rng, 4))),
                2 => buffer.erase(motions[rng.usize(..6)]),
                3 => buffer.go(motions[rng.usize(..6)], select),
                4 => buffer.move_to(rng.usize(..=buffer.end()), select),
                5 => _ = buffer.undo(),
                6 => _ = buffer.redo(),
                7 => buffer.toggle_inline(["**", "*", "`"][rng.usize(..3)]),
                8 => [
                    Buffer::toggle_checkbox,
                    Buffer::cycle_heading,
                    Buffer::make_link,
                    Buffer::cover,
                    Buffer::select_word,
                ][rng.usize(..5)](buffer),
                9 => _ = buffer.toggle_secret(),
                10 => _ = buffer.reveal(),
                11 => buffer.become_text(Raw::new(&format!(
                    "{}{}",
                    noise(&mut rng, 2),
                    &*buffer.text
                ))),
                12 => editor.new_line(),
                13 => _ = editor.tab(select),
                14 => editor.move_rows([-9, -1, 1, 9][rng.usize(..4)], select, &Plain),
                15 => editor.rich ^= true,
                16 => editor.resize(rng.usize(..50), rng.usize(..12)),
                17 => editor.scroll(rng.isize(-5..5), &Plain),
                18 => _ = editor.link_at(editor.buffer.cursor()),
                _ => {
                    let at = editor.offset_at(rng.usize(..50), rng.isize(-2..12), &Plain);
                    editor.buffer.move_to(at, select);
                }
            }
            if rng.bool() {
                copy = editor.buffer.take_patch().apply(copy.borrowed());
                assert_eq!(copy.borrowed(), editor.buffer.text(), "seed {seed}");
            }
            let frame = editor.frame(&Plain);
            assert!(
                frame
                    .rows
                    .iter()
                    .flat_map(|row| &row.cells)
                    .all(|cell| !cell.text.contains(char::is_control))
            );
            assert_eq!(
                editor.buffer.secrets(),
                crate::secret::spans(&editor.buffer.text),
                "seed {seed}"
            );
        }
        while editor.buffer.undo() {}
        assert_eq!(&*editor.buffer.text, first, "seed {seed}");
    }
}

#[test]
fn one_typed_letter_is_a_one_letter_change_in_either_mode() {
    for seed in seeds(1000) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text = noise(&mut rng, 30).replace("secret", "");
        let mut editor = editor(&text);
        editor.rich = rng.bool();
        editor.resize(rng.usize(2..50), 10);
        let at = editor.offset_at(rng.usize(..50), rng.isize(0..10), &Plain);
        editor.buffer.move_to(at, false);
        text.insert(editor.buffer.cursor(), 'x');
        editor.buffer.type_char('x');
        assert!(editor.frame(&Plain).cursor.is_some(), "seed {seed}");
        assert_eq!(&*editor.buffer.text, text, "seed {seed}");
    }
}

#[test]
fn no_edit_unmasks_a_span_by_touching_its_fences() {
    let span = "```secret\nhunter2\n```";
    edits(
        |editor| editor.buffer.paste(Raw::new(span)),
        &[("see: ‸after", "see: \n```secret\nhunter2\n```\n‸after")],
    );
    edits(|editor| editor.buffer.make_link(), &[(&format!("«{span}»"), &format!("«{span}»"))]);
    edits(
        |editor| editor.buffer.toggle_inline("**"),
        &[(&format!("«a\n{span}»"), &format!("«**a**\n{span}»"))],
    );
    let mut editor = editor("‸```secret\nx\n```");
    editor.buffer.reveal();
    editor.buffer.move_to(11, false);
    editor.buffer.paste(Raw::new("\n```\nviolin\n```\n"));
    assert_eq!(editor.buffer.secrets().first(), Some(&(0..editor.buffer.end())));
}

#[test]
fn the_cursor_stays_in_my_own_text_when_a_conflict_arises() {
    for mine in ["use pnpm‸", "use pn‸pm\n", "‸use pnpm", "a\nuse pnpm‸\nb"] {
        let mut editor = editor(mine);
        let [base, theirs] = ["npm", "yarn"].map(|word| editor.buffer.text.replace("pnpm", word));
        let merged =
            crate::note::merge::merge(Raw::new(&base), editor.buffer.text(), Raw::new(&theirs));
        editor.buffer.take_outside(merged.text.borrowed());
        let line = mine.lines().find(|line| line.contains('‸')).unwrap();
        assert!(marked(&editor).contains(&format!("mine\n{line}\n=======")), "{}", marked(&editor));
    }
}

#[test]
fn undo_takes_back_my_typing_and_never_someone_elses() {
    let mut editor = editor("a‸\n");
    "b c".chars().for_each(|c| editor.buffer.type_char(c));
    editor.buffer.take_outside(Raw::new("ab c\ntheirs\n"));
    let mut texts = Vec::new();
    for step in [Buffer::undo, Buffer::undo, Buffer::undo, Buffer::redo, Buffer::redo] {
        step(&mut editor.buffer);
        texts.push(editor.buffer.text.replace("\ntheirs\n", "+"));
    }
    assert_eq!(texts, ["ab +", "a+", "a+", "ab +", "ab c+"]);
}

#[test]
fn emphasis_is_left_by_its_own_key_and_goes_line_by_line() {
    edits(
        |editor| editor.buffer.toggle_inline("**"),
        &[("**a b‸**", "**a b**‸"), ("«- a\n\n# b»", "«- **a**\n\n# **b**»")],
    );
}

#[test]
fn a_new_item_renumbers_those_after_it() {
    edits(
        Editor::new_line,
        &[("1. a‸\n2. b\n   - c\n3. d\n7. e", "1. a\n2. ‸\n3. b\n   - c\n4. d\n7. e")],
    );
}
