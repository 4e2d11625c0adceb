//! An editor that is driven by Vim keys written as text.

use dsh_notes::editor::vim::{Key, Outcome, Vim};
use dsh_notes::editor::{Buffer, Editor, Plain};

pub struct Session {
    pub editor: Editor,
    pub vim: Vim,
}

impl Session {
    /// `‸` stands before the character that the cursor is on.
    pub fn new(marked: &str) -> Self {
        let text = marked.replace('‸', "");
        let mut buffer = Buffer::new(text.as_str().into(), dsh_notes::text::line_end(&text));
        buffer.move_to(marked.find('‸').unwrap_or(0), false);
        Self { editor: Editor::new(buffer), vim: Vim::default() }
    }

    /// Control characters are the keys that send them. Gives the last key's outcome.
    pub fn keys(&mut self, keys: &str) -> Outcome {
        let key = |c| match c {
            '\x1b' => Key::Esc,
            '\r' => Key::Enter,
            '\x08' => Key::Backspace,
            '\x12' => Key::CtrlR,
            c => Key::Char(c),
        };
        keys.chars().fold(Outcome::Done, |_, c| self.vim.key(&mut self.editor, key(c), &Plain))
    }

    pub fn text(&self) -> String {
        self.editor.buffer.text().expose().to_owned()
    }

    pub fn marked(&self) -> String {
        let mut text = self.text();
        text.insert(self.editor.buffer.cursor(), '‸');
        text
    }
}

/// `SEEDS` in the environment asks for a longer run.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap())
}

pub fn pick<'a>(rng: &mut fastrand::Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}
