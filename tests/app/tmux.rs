//! Through a stock tmux, which drops some keys and rewrites pastes.

use super::common::BIN;
use super::*;

struct Tmux<'a>(&'a Sandbox);

impl<'a> Tmux<'a> {
    fn start(sandbox: &'a Sandbox, note: &str) -> Self {
        let tmux = Self(sandbox);
        tmux.0.tmux(&["new-session", "-d", "-x", "100", "-y", "30", BIN, "tui", note]);
        tmux.0.wait_in_tmux("%0", "saved");
        tmux
    }

    fn keys(&self, keys: &[&str]) {
        for key in keys {
            self.0.tmux(&["send-keys", key]);
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_hinted_keys_work_and_the_cursor_is_real() {
    in_both_modes(|sandbox| {
        sandbox.write("n-one.md", HEADER);
        let tmux = Tmux::start(&sandbox, ID);
        let cursor = || tmux.0.tmux(&["display", "-p", "#{cursor_x},#{cursor_y},#{cursor_flag}"]);
        assert_eq!(cursor(), "32,4,1");
        tmux.keys(&["你好", "M-n"]);
        tmux.0.wait_in_tmux("%0", "Ctrl+J new line");
        tmux.keys(&["one", "C-j", "two", "Enter"]);
        tmux.0.wait_in_tmux("%0", "2 notes");
        assert_eq!((&*cursor(), &*body(&sandbox, "one")), ("36,4,1", "one\ntwo\n"));
        let rich = |config: std::io::Result<String>| config.unwrap().contains("true");
        let config =
            || rich(std::fs::read_to_string(sandbox.home.join(".config/dsh-notes/config.toml")));
        let before = config();
        tmux.keys(&["C-_", "M-s"]);
        tmux.0.wait_in_tmux("%0", "secret, 1 line");
        assert_ne!(config(), before);
    });
}

#[test]
#[ignore = "needs tmux"]
fn a_paste_is_one_note_or_one_undo_step_with_or_without_brackets() {
    for paste in [&["paste-buffer", "-p"][..], &["paste-buffer"]] {
        in_both_modes(|sandbox| {
            sandbox.write("n-one.md", HEADER);
            let tmux = Tmux::start(&sandbox, ID);
            let lines = |id: &str| {
                body(&sandbox, id)
                    .lines()
                    .filter(|line| !line.is_empty())
                    .collect::<Vec<_>>()
                    .join("|")
            };
            tmux.0.tmux(&["set-buffer", "--", "- a\r\n\t- b\r\nq\r\n"]);
            tmux.0.tmux(paste);
            assert!(eventually(|| lines(ID) == "- a|\t- b|q"), "{}", lines(ID));
            tmux.keys(&["C-z", "Escape"]);
            wait_for_body(&sandbox, ID, "");
            for opener in [&["M-n"][..], &[]] {
                tmux.keys(opener);
                tmux.0.tmux(paste);
                tmux.0.wait_in_tmux("%0", "│     - b");
                tmux.keys(&["Enter"]);
                tmux.0.wait_in_tmux("%0", "2 notes");
                assert_eq!(lines("a"), "- a|\t- b|q");
                tmux.keys(&["u"]);
                tmux.0.wait_in_tmux("%0", "1 note ");
            }
        });
    }
}

#[test]
#[ignore = "needs tmux"]
fn emoji_leave_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.write("n-one.md", HEADER);
    sandbox.ok(&["add", "text", "--title", "⚠️ ① 👩‍💻 发布"]);
    let tmux = Tmux::start(&sandbox, ID);
    tmux.keys(&["Escape"]);
    tmux.0.wait_in_tmux("%0", "0 words");
    // Without `-J`, which keeps the spaces that were written over a longer line.
    let screen = || tmux.0.tmux(&["capture-pane", "-p"]);
    let before = screen();
    assert_eq!(before.matches('│').count(), 28);
    tmux.keys(&["k", "k", "j", "j"]);
    assert!(eventually(|| screen() == before), "{before}\n{}", screen());
}
