//! Opening one large note, and typing in it.

use std::process::Command;

use crate::generate::long_text;
use crate::lab::Lab;
use crate::table::Unit;
use crate::terminal::{PATIENCE_MS, Terminal};

/// Any screenful of the text has one. Its first word would not do: ekphos opens a very long line
/// somewhere in the middle.
const FULL_STOP: &str = "。";
/// The generated text has no capitals, so this one can be counted on the screen.
const LETTER: &str = "Z";
const BACKSPACE: &str = "\x7f";
/// From its preview into its editor, to the top, and down past the header.
const EKPHOS_EDIT: &str = "e\x1b[1;5H\x1b[B\x1b[B\x1b[B";
/// An edit moves the text on its shorter side, so the middle is our worst place. Find leads there.
const MIDDLE: &str = "7777";
const TO_THE_MIDDLE: [&str; 4] = ["\x06", MIDDLE, "\x1b", "\x1b[C"];
/// A name, the bytes, and whether they are one line.
const SIZES: [(&str, usize, bool); 4] = [
    ("10 KB", 10_000, false),
    ("1 MB", 1_000_000, false),
    ("10 MB", 10_000_000, false),
    ("one 5 MB line", 5_000_000, true),
];
/// So many times the rounds of other rows.
const TYPING_ROUNDS: usize = 3;
const MODES: [&str; 2] = ["source", "rich"];

/// Us in each mode, ekphos and Vim, each with a copy of the note to itself.
fn editors(lab: &Lab, text: &str) -> [Command; 4] {
    let (before, after) = text.split_at(text.floor_char_boundary(text.len() / 2));
    let text = format!("---\ntitle: Large\n---\n{before}{MIDDLE}{after}\n");
    let copy = |owner: &str| lab.write(&format!("large-{owner}-{}/large.md", text.len()), &text);
    let [source, mut rich] =
        MODES.map(|mode| lab.ours(copy(mode).parent().unwrap(), &["tui", "large"]));
    rich.env("XDG_CONFIG_HOME", lab.path("rich"));
    let [mut ekphos, mut vim] = ["ekphos", "vim"].map(|name| lab.program(name));
    ekphos.arg(copy("ekphos"));
    vim.args(["--clean", "-n"]).arg(copy("vim"));
    rustix::fs::sync();
    [source, rich, ekphos, vim]
}

/// Ten letters and ten backspaces. The pause between them makes the backspaces meet an autosave.
fn type_and_erase(editor: &mut Terminal) -> Vec<f64> {
    let letters = |screen: &str| screen.matches(LETTER).count();
    let mut timings = Vec::new();
    for (nth, key) in [[LETTER; 10], [BACKSPACE; 10]].concat().into_iter().enumerate() {
        editor.rest(if nth == 10 { 450 } else { 30 });
        let before = letters(&editor.text());
        timings.push(editor.press(key).until(|screen| letters(screen) != before));
        if timings.iter().sum::<f64>() >= PATIENCE_MS {
            break;
        }
    }
    editor.settle();
    timings
}

fn opening(lab: &Lab, size: &str, editors: &[Command; 4]) {
    let open = |command: &mut &Command| [Terminal::start(command).until_shown(FULL_STOP)];
    let [source, rich, ekphos, vim] =
        lab.take_turns(editors.each_ref(), open).map(|timings| timings.percentile(50));
    for (mode, ours) in MODES.iter().zip([source, rich]) {
        let work = format!("Opening, {mode}");
        Unit::Millis.row(&work, size, ours, ("Vim", vim), Some(1.0));
        Unit::Millis.row(&work, size, ours, ("ekphos", ekphos), Some(0.5));
    }
}

fn ready_to_type(command: &Command, is_ours: bool) -> Terminal {
    let mut editor = Terminal::start(command);
    editor.until_shown(FULL_STOP);
    for keys in if is_ours { &TO_THE_MIDDLE[..] } else { &[EKPHOS_EDIT] } {
        editor.settle().press(keys).settle();
    }
    assert!(!is_ours || editor.text().contains(MIDDLE));
    editor
}

pub fn large_notes(lab: &Lab, seed: u64) {
    let editors = SIZES.map(|(_, bytes, one_line)| editors(lab, &long_text(seed, bytes, one_line)));
    for ((size, ..), editors) in SIZES.iter().zip(&editors).skip(1) {
        opening(lab, size, editors);
    }
    // A 99th percentile needs many keys, and all sizes in the same spell of the machine.
    let ready: [_; 12] =
        std::array::from_fn(|at| ready_to_type(&editors[at / 3][at % 3], at % 3 < 2));
    let timings =
        lab.take_many_turns(TYPING_ROUNDS, ready, type_and_erase).map(|it| it.percentile(99));
    for ((size, bytes, _), taken) in SIZES.into_iter().zip(timings.chunks(3)) {
        for (at, mode) in MODES.iter().enumerate() {
            let work = format!("Key to screen, p99, {mode}");
            let target = (bytes >= 1_000_000).then_some(0.5);
            Unit::Millis.row(&work, size, taken[at], ("ekphos", taken[2]), target);
            if bytes > 1_000_000 {
                Unit::Millis.row(
                    &work,
                    size,
                    taken[at],
                    ("itself at 10 KB", timings[at]),
                    Some(2.0),
                );
            }
        }
    }
}
