//! Moving and typing among drawn diagrams.

use dsh_notes::editor::{Buffer, Editor, Figure, Surroundings};
use dsh_notes::secret::Raw;

/// Draws each source as itself, and finds fault with those that hold an `x`.
struct Echo;

impl Surroundings for Echo {
    fn title(&self, _: &str) -> Option<String> {
        None
    }

    fn picture_rows(&self, _: &str, _: usize) -> usize {
        0
    }

    fn cover(&self, _: usize) -> String {
        "covered".into()
    }

    fn diagram(&self, source: &str, _: usize) -> Option<Figure> {
        Some(match source.lines().position(|line| line.contains('x')) {
            Some(line) => {
                Figure::Remark { line, text: "a fault in this line".into(), is_fault: true }
            }
            None => Figure::Drawn {
                rows: source.lines().map(|line| format!("│{line}│")).collect(),
                if_cut: "cut".into(),
            },
        })
    }
}

#[test]
fn the_cursor_stays_in_sight_reaches_both_ends_and_uncovers_no_secret() {
    let bits = [
        "```mermaid\n",
        "~~~mermaid\r\n",
        "```\n",
        "~~~\n",
        "> ",
        "- ",
        "  ",
        "\t",
        "\n",
        "甲 --> 乙 --> 丙\n",
        "x\n",
        "a",
        "\n```secret\nQ\n```\n",
    ];
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..400 {
        let text: String = (0..random.usize(..25)).filter_map(|_| random.choice(bits)).collect();
        let mut editor = Editor::new(Buffer::new(Raw::from(&*text), "\n"));
        editor.rich = true;
        editor.resize(random.usize(2..30), random.usize(1..12));
        let is_hidden = !dsh_notes::secret::scrub(&text).contains('Q');
        for rows in [1, -1] {
            for _ in 0..=2 * text.len() {
                editor.move_rows(rows, false, &Echo);
                let frame = editor.frame(&Echo);
                assert!(frame.cursor.is_some(), "{text:?}");
                assert!(
                    !is_hidden
                        || frame
                            .rows
                            .iter()
                            .flat_map(|row| &row.cells)
                            .all(|cell| cell.text != "Q"),
                    "{text:?}"
                );
                if editor.buffer.cursor() == if rows > 0 { text.len() } else { 0 } {
                    break;
                }
            }
            assert_eq!(editor.buffer.cursor(), if rows > 0 { text.len() } else { 0 }, "{text:?}");
        }
        for _ in 0..10 {
            editor.scroll(random.isize(-9..9), &Echo);
            let at = editor.offset_at(random.usize(..30), random.isize(-3..15), &Echo);
            editor.buffer.move_to(at, false);
            editor.buffer.insert(Raw::new(bits[random.usize(..bits.len())]));
            editor.frame(&Echo);
        }
    }
}
