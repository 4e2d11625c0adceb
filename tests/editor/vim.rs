//! The Vim keys, where real Vim is not the judge or not installed.

use dsh_notes::editor::vim::{Mode, Outcome};
use dsh_notes::editor::{Plain, motion};
use dsh_notes::secret::Raw;

use crate::keys::{Session, pick, seeds};

const SECRET: &str = "```secret\nhunter2 (x\n```";

/// Checks each result, and that one `u` takes it back.
#[track_caller]
fn gives(cases: &[(&str, &str, &str)]) {
    for (before, keys, after) in cases {
        let mut session = Session::new(before);
        session.keys(keys);
        assert_eq!(session.marked(), *after, "{keys:?}");
        session.keys("u");
        assert_eq!(session.text(), before.replace('‸', ""), "{keys:?}");
    }
}

#[test]
fn operators_take_motions_and_objects_as_one_undo_step() {
    gives(&[
        ("‸one two three", "2dw", "‸three"),
        ("‸one two", "cw1 2\x1b", "1 ‸2 two"),
        ("f(a, (‸b))", "d2i(", "f(‸)"),
        ("say \"a ‸b\" now", "ci\"c\x1b", "say \"‸c\" now"),
        ("a\n\n‸b\nc\n\nd\n", "dap", "a\n\n‸d\n"),
        ("‸a\nb\n", "yyG2p", "a\nb\n‸a\na\n"),
        ("‸a\n  b\nc", "3J", "a b‸ c"),
        ("‸ab\ncd\nef", "vjd", "‸d\nef"),
        ("‸a\nb", "Vj>", "    ‸a\n    b"),
        ("‸a b c", "d/c\r", "‸c"),
    ]);
}

#[test]
fn dot_repeats_a_change_with_its_text() {
    let mut session = Session::new("‸npm a\nnpm b\nnpm c\n");
    session.keys("*Ncwpnpm\x1bn.n.u");
    assert_eq!(session.marked(), "pnpm a\npnpm b\n‸npm c\n");
}

#[test]
fn words_end_between_chinese_latin_signs_and_emoji() {
    gives(&[
        ("‸连接池redis", "dw", "‸redis"),
        ("超时，‸重试。好", "diw", "超时，‸。好"),
        ("‸😀✅，", "de", "‸，"),
        ("a‸👩‍💻b", "x", "a‸b"),
        ("见（‸注释）", "di（", "见（‸）"),
    ]);
}

#[test]
fn new_lines_get_the_notes_line_end() {
    gives(&[
        ("‸a\r\nb\r\n", "ox\ry\x1b", "a\r\nx\r\n‸y\r\nb\r\n"),
        ("‸a\r\nb", "yyjp", "a\r\nb\r\n‸a"),
        ("‸a\r\nb", "J", "a‸ b"),
    ]);
}

#[test]
fn enter_continues_a_list() {
    gives(&[("‸1. a", "A\rb\x1b", "1. a\n2. ‸b")]);
}

#[test]
fn gj_moves_by_screen_row() {
    let mut session = Session::new("一‸二三四五六七八\nx");
    session.editor.resize(9, 5);
    session.keys("gj");
    assert_eq!(session.marked(), "一二三四五‸六七八\nx");
}

#[test]
fn a_covered_span_is_one_line_that_nothing_looks_into() {
    let note = format!("a\n{SECRET}\nb)");
    let mut session = Session::new(&note);
    assert_eq!(session.keys("/hunter\r"), Outcome::NotFound);
    assert_eq!(session.keys("j*"), Outcome::NotFound);
    session.keys("rx~Jr\r>>j$%");
    assert_eq!(session.marked(), note.replace("b)", "b‸)"));
    session.keys("kk");
    assert_eq!(session.editor.buffer.cursor(), 0);
    gives(&[
        (&note, "VGU", &format!("‸A\n{SECRET}\nB)")),
        (&note, "jdd", "a\n‸b)"),
        (&note, "dd", &format!("‸{SECRET}\nb)")),
        (&note, "Gdd", &format!("a\n‸{SECRET}")),
        (&note, "jylGp", &format!("a\n{SECRET}\n‸b\n{SECRET}\n)")),
    ]);
}

#[test]
fn deleting_the_line_beside_a_span_leaves_it_covered() {
    for keys in ["dd", "Gdd", "vlx"] {
        let mut session = Session::new(&format!("a\n{SECRET}\nb"));
        session.keys(keys);
        assert!(!session.editor.buffer.has_revealed(), "{keys}");
        assert_eq!(session.text().lines().count(), 4);
    }
}

#[test]
fn commands_reach_the_app_also_from_a_chinese_input_method() {
    let mut session = Session::new("a 连接\nb\n");
    for (keys, outcome) in [
        (":w\r", Outcome::Save),
        ("：wq\r", Outcome::SaveAndLeave),
        ("ZZ", Outcome::SaveAndLeave),
        (":q\r", Outcome::Leave),
        (":what\r", Outcome::NotFound),
        ("d\x1b", Outcome::Done),
        ("v\x1b", Outcome::Done),
        ("\x1b", Outcome::Leave),
        ("yy", Outcome::Yanked("a 连接\n".into())),
    ] {
        assert_eq!(session.keys(keys), outcome, "{keys:?}");
    }
    session.keys("、连x\x08");
    assert_eq!(session.vim.prompt(), Some("/连".into()));
    session.keys("\r");
    assert_eq!((session.vim.prompt(), session.marked().as_str()), (None, "a ‸连接\nb\n"));
}

#[test]
fn a_selection_passes_between_vim_and_the_buffer() {
    let mut session = Session::new("a ‸bold c");
    session.keys("viw");
    assert_eq!(session.vim.selection(&session.editor.buffer), Some(2..6));
    session.vim.interrupt(&mut session.editor);
    session.editor.buffer.toggle_inline("**");
    session.keys("U");
    assert_eq!(session.text(), "a **BOLD** c");
}

#[test]
fn an_interrupted_insertion_goes_on_as_a_new_undo_step() {
    let mut session = Session::new("");
    session.keys("iac");
    session.vim.interrupt(&mut session.editor);
    session.editor.buffer.go(motion::left, false);
    assert_eq!(session.vim.mode(), Mode::Insert);
    session.keys("b\x1b");
    assert_eq!(session.text(), "abc");
    session.keys("u");
    assert_eq!(session.text(), "ac");
}

#[test]
fn random_keys_never_panic_and_undoing_everything_gives_the_first_bytes() {
    let pieces = [
        "a",
        "word ",
        "中文",
        "，",
        "👩‍💻",
        "🇨🇳",
        "\u{301}",
        "ß",
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        "\t",
        "- ",
        "(",
        ")",
        "\"",
        "'",
        "{",
        "}",
        "\\",
        "```\n",
        "\n```secret\n",
        "\n```secret\nhunter2\n```\n",
    ];
    let keys: Vec<char> = "hjklwWbBeEg0^$GfFtT;,%{}nN*#+-_ dddcccyy><DCYxXsSr~JiiaaIAoOpppPuU..vvvV23/?:(\"中\u{301}\t\r\r\x08\x12\x1b\x1b\x1b\x1b\x1b\x1b".chars().collect();
    for seed in seeds(1500) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let first: String = (0..rng.usize(..20)).map(|_| pick(rng, &pieces)).collect();
        let mut session = Session::new(&first);
        for _ in 0..150 {
            if rng.usize(..25) == 0 {
                session.vim.interrupt(&mut session.editor);
                let buffer = &mut session.editor.buffer;
                match rng.usize(..5) {
                    0 => buffer.paste(Raw::new(pick(rng, &pieces))),
                    1 => _ = buffer.reveal(),
                    2 => buffer.cover(),
                    3 => _ = buffer.undo(),
                    _ => buffer.move_to(rng.usize(..=buffer.end()), rng.bool()),
                }
            }
            session.keys(&keys[rng.usize(..keys.len())].to_string());
            let selection = session.vim.selection(&session.editor.buffer).unwrap_or(0..0);
            assert!(session.text().get(selection).is_some(), "seed {seed}");
            if session.editor.buffer.end() > 5000 {
                break;
            }
        }
        assert!(session.editor.frame(&Plain).cursor.is_some(), "seed {seed}");
        session.vim.interrupt(&mut session.editor);
        while session.editor.buffer.undo() {}
        assert_eq!(session.text(), first, "seed {seed}");
    }
}
