//! Short ways to set up and look at a user's files.

use std::fs;
use std::path::PathBuf;
use std::process::Output;

use serde_json::Value;

use super::{Sandbox, eventually, stdout};

impl Sandbox {
    pub fn run(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    /// The stderr of a command that must succeed.
    #[track_caller]
    pub fn says(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Writes a note with these header lines.
    pub fn put(&self, id: &str, header: &str, body: &str) {
        self.write(&format!("{id}.md"), format!("---\nid: {id}\n{header}\n---\n{body}"));
    }

    /// Writes a file in the home directory.
    pub fn write_home(&self, file: &str, text: &str) -> PathBuf {
        let path = self.home.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn configure(&self, toml: &str) {
        let config =
            if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
        self.write_home(&format!("{config}/dsh-notes/config.toml"), toml);
    }

    #[track_caller]
    pub fn view(&self, id: &str) -> Value {
        self.json(&["show", id])["note"].take()
    }

    fn tmux_command(&self) -> std::process::Command {
        let mut command = self.program("tmux");
        command.args(["-u", "-f", "/dev/null", "-S"]).arg(self.home.join("tmux"));
        command
    }

    /// Talks to a stock tmux of this user's own, which ends with the sandbox.
    pub fn tmux(&self, args: &[&str]) -> String {
        stdout(self.tmux_command().args(args).output().unwrap())
    }

    #[track_caller]
    pub fn wait_in_tmux(&self, pane: &str, text: &str) {
        let screen = || self.tmux(&["capture-pane", "-pJ", "-t", pane]);
        assert!(eventually(|| screen().contains(text)), "no {text}:\n{}", screen());
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if self.home.join("tmux").exists() {
            let _ = self.tmux_command().arg("kill-server").output();
        }
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} in:\n{text}");
}
