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
const MODES: [&str; 2] = ["source", "rich"];

/// Us in each mode, ekphos and Vim, each with a copy of the note to itself.
fn editors(lab: &Lab, text: &str) -> [Command; 4] {
    let (before, after) = text.split_at(text.floor_char_boundary(text.len() / 2));
    let text = format!("---\ntitle: Large\n---\n{before}{MIDDLE}{after}\n");
    let copy = |owner: &str| lab.write(&format!("large-{owner}/large.md"), &text);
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

pub fn large_notes(lab: &Lab, seed: u64) {
    let mut on_small_note = [0.0; 2];
    for (size, bytes, one_line) in [
        ("10 KB", 10_000, false),
        ("1 MB", 1_000_000, false),
        ("10 MB", 10_000_000, false),
        ("one 5 MB line", 5_000_000, true),
    ] {
        let editors = editors(lab, &long_text(seed, bytes, one_line));
        let large = bytes >= 1_000_000;
        if large {
            let open = |command: &mut &Command| [Terminal::start(command).until_shown(FULL_STOP)];
            let [source, rich, ekphos, vim] =
                lab.take_turns(editors.each_ref(), open).map(|timings| timings.percentile(50));
            for (mode, ours) in MODES.iter().zip([source, rich]) {
                Unit::Millis.row(&format!("Opening, {mode}"), size, ours, ("Vim", vim), Some(1.0));
                Unit::Millis.row(
                    &format!("Opening, {mode}"),
                    size,
                    ours,
                    ("ekphos", ekphos),
                    Some(0.5),
                );
            }
        }

        let ready = [0, 1, 2].map(|which| {
            let mut editor = Terminal::start(&editors[which]);
            editor.until_shown(FULL_STOP);
            for keys in if which < 2 { &TO_THE_MIDDLE[..] } else { &[EKPHOS_EDIT] } {
                editor.settle().press(keys).settle();
            }
            assert!(which == 2 || editor.text().contains(MIDDLE));
            editor
        });
        let [source, rich, ekphos] =
            lab.take_turns(ready, type_and_erase).map(|timings| timings.percentile(99));
        for ((mode, ours), small) in MODES.iter().zip([source, rich]).zip(&mut on_small_note) {
            let work = format!("Key to screen, p99, {mode}");
            Unit::Millis.row(&work, size, ours, ("ekphos", ekphos), large.then_some(0.5));
            if !large {
                *small = ours;
            } else if bytes > 1_000_000 {
                Unit::Millis.row(&work, size, ours, ("itself at 10 KB", *small), Some(2.0));
            }
        }
    }
}
