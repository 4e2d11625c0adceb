//! Seeded key sequences must give the same text and cursor as real Vim, after every command.

use std::fs;
use std::process::{Command, Stdio};

use dsh_notes::editor::vim::{Mode, Outcome};
use fastrand::Rng;

use crate::keys::{Session, pick, seeds};

/// The options are those that docs/vim.md names. Keys are fed as if typed, so that each command is
/// an undo step and one that fails does not drop the next.
const SCRIPT: &str = r#"
set encoding=utf-8 backspace=indent,eol,start nojoinspaces tabstop=4 shiftwidth=4 expandtab
set nowrap nomore noshowmode noesckeys belloff=all shortmess+=s report=99999 paragraphs= sections=
let results = []
for [lines, steps] in json_decode(join(readfile('cases.json')))
  enew!
  setlocal bufhidden=wipe undolevels=-1
  call setline(1, lines)
  setlocal undolevels=1000
  let states = []
  for keys in steps
    try
      call feedkeys(substitute(keys, "\t", "\<C-V>\t", 'g'), 'ntx')
    catch
    endtry
    call add(states, [getline(1, '$'), line('.'), col('.')])
  endfor
  call feedkeys("\<Esc>", 'ntx')
  call add(results, json_encode(states))
endfor
call writefile(results, 'results.json')
qall!
"#;

const ENGLISH: &[&str] = &[
    "the ",
    "cat ",
    "a",
    "Word",
    " ",
    "  ",
    "foo_bar",
    "x1",
    ", ",
    ". ",
    "don't ",
    "(",
    ")",
    "(a b)",
    "\"",
    "\"so so\" ",
    "'",
    "{",
    "}",
    "\t",
    "\n",
    "\n",
    "\n\n",
    "\n  ",
    "café ",
    "o\u{301}",
    "--",
    "\\(",
    "\\\"",
];
const CHINESE: &[&str] = &[
    "连接池",
    "超时",
    "的",
    "，",
    "。",
    "：",
    "redis",
    "a",
    " ",
    "\u{3000}",
    "（注）",
    "“好”",
    "😀",
    "✅",
    "→",
    "ひらがな",
    "カナ",
    "한글",
    "ＡＢ",
    "(中)",
    "\"文\"",
    "\n",
    "\n",
    "\n\n",
];
const MARKDOWN: &[&str] = &[
    "\n# Title",
    "\n- item ",
    "\n  - [ ] a ",
    "\n1. the ",
    "\n> ",
    "\n\n",
    "\n \n",
    "**bold** ",
    "`code` ",
    "[a](b) ",
    "[[连接池]]",
    "<b>",
    "\n| a | 的 |",
    "\n```\n",
    "f(a, (b)) {\n    x[1];\n}",
    "{\n\ta\n  }",
    "the ",
    "a",
    " ",
];

const MOTIONS: &[&str] = &[
    "h", "j", "j", "k", "l", "l", "w", "w", "W", "b", "B", "e", "E", "ge", "gE", "^", "$", "gg",
    "G", ";", ",", "{", "}", "n", "N", "*", "#", "+", "-", "_", "\r",
];
/// None has a combining mark in the texts: Vim's `T` would stop on it and not after it.
const WANTED: &[&str] = &["a", "e", "t", " ", "，", "的", "(", "\"", "😀"];
const PATTERNS: &[&str] = &[
    "a",
    "the",
    "连接",
    "，",
    "^-",
    "t$",
    r"\<a",
    r"a\>",
    "[ab] ",
    r"\d\+",
    r"cat\|超时",
    r"\cWORD",
    "(a",
    r"\*\*",
    "o*d",
    "none",
    "",
];
const OBJECTS: &[&str] = &["w", "w", "w", "W", "p", "p", "(", "b", "[", "]", "{", "B", "<"];
const QUOTES: &[&str] = &["\"", "'", "`"];
const TYPED: &[&str] = &["x", "ab ", "中文", "，", " ", "\r", "\x08", "😀", "(", "\t"];

fn count(rng: &mut Rng) -> &'static str {
    pick(rng, &["", "", "", "", "", "", "", "2", "2", "3", "5", "12"])
}

fn motion(rng: &mut Rng) -> String {
    match rng.usize(..14) {
        0 | 1 => format!("{}{}{}", count(rng), pick(rng, &["f", "F", "t", "T"]), pick(rng, WANTED)),
        2 => format!("{}{}{}\r", count(rng), pick(rng, &["/", "?"]), pick(rng, PATTERNS)),
        3 => pick(rng, &["0", "0", "%", "%", "%", "60%"]).to_owned(),
        _ => format!("{}{}", count(rng), pick(rng, MOTIONS)),
    }
}

fn object(rng: &mut Rng, quotes: bool) -> String {
    let shapes = if quotes && rng.usize(..4) == 0 { QUOTES } else { OBJECTS };
    format!(
        "{}{}{}",
        pick(rng, &["", "", "", "", "2", "3"]),
        pick(rng, &["i", "a"]),
        pick(rng, shapes)
    )
}

/// A command that only moves or selects.
fn movement(rng: &mut Rng, visual: bool) -> String {
    match rng.usize(..12) {
        0 => format!("{}{}", count(rng), pick(rng, &[" ", "\x08"])),
        1 if visual => pick(rng, &["o", "o", "v", "V", "\x1b"]).to_owned(),
        2 | 3 if visual => object(rng, false),
        1 if rng.bool() => format!("{}{}", pick(rng, &["v", "V"]), object(rng, true)),
        1..=3 => pick(rng, &["v", "v", "V"]).to_owned(),
        _ => motion(rng),
    }
}

fn edit(rng: &mut Rng, visual: bool) -> String {
    if visual {
        let edits = [
            "d", "d", "x", "c", "c", "s", "y", "y", "D", "X", "C", "S", "Y", "J", ">", "2>", "<",
            "~", "u", "U", "rx", "r的", "p", "P", "2p",
        ];
        return pick(rng, &edits).to_owned();
    }
    let operator = pick(rng, &["d", "d", "d", "c", "c", "y", "y", ">", "<", "gU", "gu", "g~"]);
    match rng.usize(..12) {
        0..=2 => format!("{operator}{}", motion(rng)),
        3 | 4 => format!("{operator}{}", object(rng, true)),
        5 => format!("{}{operator}{}", count(rng), pick(rng, &[operator, operator, "w", "2e"])),
        6 | 7 => format!("{}{}", count(rng), pick(rng, &[".", ".", "p", "P"])),
        _ => {
            let edits = [
                "x", "X", "D", "C", "Y", "s", "S", "rx", "r的", "r\r", "~", "J", "i", "a", "I",
                "A", "o", "O",
            ];
            format!("{}{}", count(rng), pick(rng, &edits))
        }
    }
}

struct Case {
    text: String,
    steps: Vec<String>,
    /// Our text after each step, with the cursor marked.
    states: Vec<String>,
}

fn case(seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let pieces = [ENGLISH, CHINESE, MARKDOWN][rng.usize(..3)];
    let text: String = (0..rng.usize(4..30)).map(|_| pick(rng, pieces)).collect();
    let (line_end, closed) = (pick(rng, &["\n", "\n", "\r\n"]), rng.bool() || text.ends_with('\n'));
    // Vim carries its register, last search and last change from one case to the next.
    let text = format!("{}{text}", pick(rng, &["a\n", "- 的\n", "  x y\n"]));
    let mut steps = vec![format!("/a\rggfaylA\x1b{}G{}w", rng.usize(1..6), rng.usize(1..4))];
    let mut session =
        Session::new(&format!("{text}{}", if closed { "\n" } else { "" }).replace('\n', line_end));
    session.vim.plain = true;
    let state = |session: &Session| {
        let marked = session.marked();
        assert_eq!(marked.matches(line_end).count(), marked.matches('\n').count(), "seed {seed}");
        marked.strip_suffix(line_end).filter(|_| closed).unwrap_or(&marked).replace(line_end, "\n")
    };
    session.keys(&steps[0]);
    let mut states = vec![state(&session)];
    // Vim also makes an undo step of a command that changed nothing, so undo stops short of those.
    let (mut undoable, mut redoable, mut changed_lines) = (0, 0, false);
    let (mut changes_case, mut to_end, mut selected_to_end) = (false, false, false);
    for _ in 0..12 {
        let (visual, before) = (session.vim.mode() != Mode::Normal, session.text());
        let (mut keys, edits) = match rng.usize(..10) {
            0 | 1 if !visual && redoable > 0 => {
                (undoable, redoable) = (undoable + 1, redoable - 1);
                ("\x12".to_owned(), false)
            }
            0 | 2 if !visual && undoable > 0 => {
                (undoable, redoable) = (undoable - 1, redoable + 1);
                ("u".to_owned(), false)
            }
            0..=5 => (movement(rng, visual), false),
            _ => (edit(rng, visual), true),
        };
        // Undoing a change of several lines leaves Vim's cursor in the second; ours goes to where it began.
        if changed_lines && matches!(keys.as_str(), "u" | "\x12") {
            keys += &format!("{}G", rng.usize(1..6));
        }
        // Inside `try`, Vim would take the text of a repeat whose search fails as commands.
        if session.keys(&keys) == Outcome::NotFound && keys.ends_with('.') {
            break;
        }
        let inserts = session.vim.mode() == Mode::Insert;
        let lines = |text: &str| text.matches('\n').count();
        changed_lines |=
            (inserts || keys.ends_with('.')) && lines(&session.text()) < lines(&before);
        if inserts {
            let typed: String =
                (0..rng.usize(..4)).map(|_| pick(rng, TYPED)).chain(["\x1b"]).collect();
            session.keys(&typed);
            changed_lines |= typed.contains('\x08');
            keys += &typed;
        }
        changes_case |= ["gu", "gU", "g~"].iter().any(|operator| keys.contains(operator));
        // Three bugs of Vim 9.0 are not copied: `{` goes forward in a text of one line, changing the
        // case of nothing at the start of a line changes the line, and `.` after `v$` selects backwards.
        to_end |= keys.ends_with('$');
        selected_to_end |= to_end && visual && edits;
        let now = state(&session);
        let at_line_start = now.starts_with('‸') || now.contains("\n‸");
        let no_case =
            changes_case && edits && keys.contains(['g', '.']) && session.text() == before;
        let may_go_up = keys.contains('{') || keys.ends_with('.') && steps.concat().contains('{');
        if may_go_up && !states[states.len() - 1].contains('\n')
            || no_case && at_line_start
            || selected_to_end && keys.ends_with('.')
        {
            break;
        }
        if edits {
            (undoable, redoable) = (if session.text() == before { 0 } else { undoable + 1 }, 0);
        }
        steps.push(keys);
        let emptied = now == "‸";
        states.push(now);
        // Vim tells a text with no line from one with an empty line, which a note cannot.
        if emptied {
            break;
        }
    }
    Case { text, steps, states }
}

/// Vim's text after each step of each case, with the cursor marked.
fn run_vim(cases: &[Case]) -> Vec<Vec<String>> {
    let dir = tempfile::tempdir().unwrap();
    let input: Vec<_> =
        cases.iter().map(|case| (case.text.split('\n').collect::<Vec<_>>(), &case.steps)).collect();
    fs::write(dir.path().join("cases.json"), serde_json::to_string(&input).unwrap()).unwrap();
    fs::write(dir.path().join("run.vim"), SCRIPT).unwrap();
    let mut vim = Command::new("vim");
    vim.args([
        "-u",
        "NONE",
        "-i",
        "NONE",
        "-N",
        "-n",
        "--not-a-term",
        "-T",
        "dumb",
        "-S",
        "run.vim",
    ]);
    let status = vim.current_dir(dir.path()).stdin(Stdio::null()).stdout(Stdio::null()).status();
    assert!(status.expect("vim is installed").success());
    let mark = |(mut lines, line, column): (Vec<String>, usize, usize)| {
        lines[line - 1].insert(column - 1, '‸');
        lines.join("\n")
    };
    let states =
        |line: &str| serde_json::from_str::<Vec<_>>(line).unwrap().into_iter().map(mark).collect();
    fs::read_to_string(dir.path().join("results.json")).unwrap().lines().map(states).collect()
}

#[test]
#[ignore = "needs vim"]
fn seeded_keys_give_the_same_text_and_cursor_as_real_vim() {
    let cases: Vec<_> = seeds(4000).map(case).collect();
    let results = run_vim(&cases);
    assert_eq!(results.len(), cases.len());
    let difference = |(seed, (case, vim)): (usize, (&Case, &Vec<String>))| {
        let step = (0..case.steps.len()).find(|&step| case.states[step] != vim[step])?;
        let before = step.checked_sub(1).map_or(&case.text, |before| &vim[before]);
        let (earlier, keys) = (&case.steps[step.min(1)..step], &case.steps[step]);
        Some(format!(
            "seed {seed}: {earlier:?} then {keys:?}\n from {before:?}\n  vim {:?}\n ours {:?}",
            vim[step], case.states[step]
        ))
    };
    let mut differences: Vec<_> =
        cases.iter().zip(&results).enumerate().filter_map(difference).collect();
    differences.sort_by_key(String::len);
    let shortest = differences[..differences.len().min(30)].join("\n");
    assert!(
        differences.is_empty(),
        "{} cases differ; the shortest:\n{shortest}",
        differences.len()
    );
}
