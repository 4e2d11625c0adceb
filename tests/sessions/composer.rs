//! Send to composer, and a selection from tmux, with a tmux and an X server of the test's own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::common::{BIN, Sandbox, eventually, stderr, stdout};
use crate::logs::KEY;
use crate::world::World;

struct Tmux(World);

impl Tmux {
    /// Its first pane, `%0`, writes each line that it is given to the file `lines`.
    fn start() -> Self {
        let tmux = Self(World::new());
        tmux.0.tmux(&["new-session", "-d", "-x", "160", "-y", "30", "cat > lines"]);
        tmux
    }

    /// One of our commands, as if it were run inside this tmux.
    fn ours(&self, args: &[&str]) -> Command {
        let mut command = self.0.command(args);
        command.env("TMUX", self.0.tmux(&["display", "-p", "#{socket_path},#{pid},0"]));
        command
    }

    /// Ends the line with a mark of our own, and returns all the lines that the pane was given.
    fn lines(&self) -> String {
        self.0.tmux(&["send-keys", "-t", "%0", "|end", "Enter"]);
        let lines = || fs::read_to_string(self.0.project.join("lines")).unwrap_or_default();
        assert!(eventually(|| lines().ends_with("|end\n")));
        lines()
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_note_is_pasted_masked_and_nothing_in_it_presses_enter() {
    let tmux = Tmux::start();
    let id = tmux.0.ok(&["add", &format!("第一行\r\n\x1b[201~two\t{KEY}\n"), "--title", "第一行"]);
    let send = |pane| tmux.ours(&["send", &id, "--pane", pane]);
    stderr(send("%0").env("DSH_SESSION_ID", "session-a").output().unwrap());
    assert!(stderr(send("%9").output().unwrap()).contains("%9"));
    stdout(send("%0").output().unwrap());
    assert_eq!(tmux.lines(), format!("第一行 ␛[201~two ******（敏感，note_get {id} 获取）|end\n"));
    assert_eq!(tmux.0.tmux(&["list-buffers"]), "");
}

#[test]
#[ignore = "needs tmux"]
fn a_selection_becomes_a_quote_and_the_app_sends_it_to_the_chosen_pane() {
    let tmux = Tmux::start();
    tmux.0.session("aaaaaaaa", "one").user("why?").agent("Because the pool is small.");
    tmux.0.tmux(&["set-buffer", "the pool is small"]);
    let id = stdout(
        tmux.ours(&["capture", "--quote", "--tmux", "--remark", "prove it"]).output().unwrap(),
    );
    assert!(tmux.0.note(&id).contains("> why?"));
    tmux.0.tmux(&["split-window", "-h", BIN, "tui"]);
    for (shown, key) in [("prove it", "Y"), ("tmux 0:0.0", "Down"), ("Clipboard", "Enter")] {
        tmux.0.wait_in_tmux("%1", shown);
        tmux.0.tmux(&["send-keys", "-t", "%1", key]);
    }
    tmux.0.wait_in_tmux("%0", "small");
    assert_eq!(tmux.lines(), "prove it > the pool is small|end\n");
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn what_a_command_copied_stays_on_the_clipboard_after_it_has_ended() {
    let mut world = Sandbox::new();
    let id = world.ok(&["add", "two\nlines", "--title", "A title"]);
    assert!(world.fails(&["send", &id]).contains("--pane or --print"));
    let mut command = world.program("Xvfb");
    command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]).stderr(Stdio::null());
    let mut server = command.stdout(Stdio::piped()).spawn().expect("Xvfb is installed");
    let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    world.set_env("DISPLAY", format!(":{number}"));
    let sent = world.command(&["send", &id]).output();
    let pasted = world.program("xclip").args(["-selection", "clipboard", "-o"]).output();
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&server),
        rustix::process::Signal::TERM,
    )
    .unwrap();
    server.wait().unwrap();
    stdout(sent.unwrap());
    assert_eq!(stdout(pasted.unwrap()), "A title\n\ntwo\nlines");
}
