//! The system clipboard, against an X server of the test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::common::{Sandbox, eventually, keys};
use crate::images::{flag, png};

const PASTE_AS_MARKDOWN: &str = "\x1bv";

struct Desktop {
    sandbox: Sandbox,
    server: Child,
}

impl Desktop {
    fn start() -> Self {
        let mut sandbox = Sandbox::new();
        let mut command = sandbox.program("Xvfb");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]).stderr(Stdio::null());
        let mut server = command.stdout(Stdio::piped()).spawn().expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        sandbox.set_env("DISPLAY", format!(":{number}"));
        Self { sandbox, server }
    }

    /// xclip stays behind to serve the bytes, until the server ends.
    fn offer(&self, kind: &str, bytes: impl AsRef<[u8]>) {
        let mut xclip = self.sandbox.program("xclip");
        xclip.args(["-selection", "clipboard", "-t", kind]).arg(self.sandbox.file("clip", &bytes));
        let status = xclip.stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.expect("xclip is installed").success());
        assert!(eventually(|| self.content(kind) == bytes.as_ref()));
    }

    fn content(&self, kind: &str) -> Vec<u8> {
        let args = ["-selection", "clipboard", "-o", "-t", kind];
        self.sandbox.program("xclip").args(args).output().expect("xclip is installed").stdout
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Unlike a kill, this lets it remove its socket.
        let pid = rustix::process::Pid::from_child(&self.server);
        let _ = rustix::process::kill_process(pid, rustix::process::Signal::TERM);
        let _ = self.server.wait();
    }
}

#[test]
fn without_a_desktop_pasting_says_so() {
    let sandbox = Sandbox::new();
    sandbox.editing("").send(keys::ctrl('v')).wait_for("no system clipboard").quit();
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn copied_text_is_served_to_other_programs_and_theirs_is_pasted() {
    let desktop = Desktop::start();
    let mut pty = desktop.sandbox.editing("复制 me");
    pty.send("\x1b[1;2F").send(keys::ctrl('c'));
    assert!(eventually(|| desktop.content("UTF8_STRING") == "复制 me".as_bytes()));
    desktop.offer("UTF8_STRING", "粘贴 <b>as is</b>");
    pty.send(keys::ctrl('v')).wait_for("as is").quit();
    assert!(desktop.sandbox.note("n").ends_with("---\n粘贴 <b>as is</b>"));
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn html_is_pasted_as_markdown() {
    let desktop = Desktop::start();
    desktop.offer("text/html", "<h1>标题</h1><ul><li><b>one</b><li>two</ul><script>x()</script>");
    desktop.sandbox.editing("").send(PASTE_AS_MARKDOWN).wait_for("two").quit();
    assert!(desktop.sandbox.note("n").ends_with("---\n# 标题\n\n- **one**\n- two"));
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn a_copied_image_is_attached() {
    let desktop = Desktop::start();
    desktop.offer("image/png", png(&flag(40, 40)));
    let sandbox = &desktop.sandbox;
    sandbox.editing("").send(keys::ctrl('v')).wait_for("Image attached").quit();
    let name = &sandbox.asset_names()[0];
    assert!(sandbox.note("n").ends_with(&format!("![image](assets/{name})")));
    let stored = image::load_from_memory(&sandbox.asset(name)).unwrap();
    assert_eq!(stored.into_rgb8(), flag(40, 40).into_rgb8());
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn an_empty_clipboard_is_told_apart_from_none() {
    let desktop = Desktop::start();
    desktop.sandbox.editing("").send(keys::ctrl('v')).wait_for("is empty").quit();
}
