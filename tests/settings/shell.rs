use super::*;
use crate::common::keys::{ENTER, TAB};
use crate::common::{BIN, Pty};

fn with_program_on_path() -> Sandbox {
    let mut user = Sandbox::new();
    let dir = std::path::Path::new(BIN).parent().unwrap().display();
    user.set_env("PATH", format!("{dir}:{}", std::env::var("PATH").unwrap()));
    user
}

/// Completes a title that a shell would otherwise split and run, and a tag, and runs the commands.
fn completes(shell: &str, args: &[&str], set_up: &str) {
    let user = with_program_on_path();
    user.ok(&[
        "add",
        "the right body",
        "--title",
        "Release 发布 $(touch ran) it's",
        "--tag",
        "ops/db",
    ]);
    let mut shell = Pty::spawn(&user, shell, args, 120, 40);
    shell.send(format!("{set_up}; echo READY''2\r")).wait_for("READY2");
    shell
        .send("dsh-notes show Rel")
        .send(TAB)
        .wait_for("touch")
        .send(ENTER)
        .wait_for("the right body");
    shell
        .send("dsh-notes list --format '{kind}!' --tag op")
        .send(TAB)
        .wait_for("ops/db")
        .send(ENTER)
        .wait_for("note!");
    assert!(!user.project.join("ran").exists());
}

#[test]
fn bash_completes_titles_and_tags() {
    completes("bash", &["--norc"], "source <(dsh-notes completions bash)");
}

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_titles_and_tags() {
    completes(
        "zsh",
        &["-f"],
        "autoload compinit; compinit -u; source <(dsh-notes completions zsh)",
    );
}

#[test]
#[ignore = "needs fish"]
fn fish_completes_titles_and_tags() {
    completes(
        "fish",
        &["--no-config"],
        "set fish_autosuggestion_enabled 0; dsh-notes completions fish | source",
    );
}

#[test]
#[ignore = "needs man"]
fn man_shows_a_page_for_the_program_and_for_each_command() {
    let user = Sandbox::new();
    user.ok(&["man", "--into", "man/man1"]);
    for (page, text) in
        [("dsh-notes", "dsh-notes-doctor(1)"), ("dsh-notes-config-set", "Check a value")]
    {
        let shown = user.program("man").args(["-M", "man", page]).output().unwrap();
        assert_has(&common::stdout(shown), text);
    }
    assert_has(&user.ok(&["man"]), ".TH dsh-notes 1");
}

#[test]
#[ignore = "needs tmux"]
fn the_manuals_tmux_lines_open_a_pane_and_a_capture_popup() {
    let user = with_program_on_path();
    let manual = include_str!("../../docs/install.md");
    let lines = manual.split("```tmux\n").nth(1).unwrap().split("```").next().unwrap();
    std::fs::write(user.home.join("tmux.conf"), lines).unwrap();
    let script =
        "exec tmux -S ~/socket -f ~/tmux.conf new-session sh ';' set destroy-unattached on";
    let mut tmux = Pty::spawn(&user, "sh", &["-c", script], 120, 40);
    tmux.wait_for("[0]").send("\x02").send("a").wait_for("Quick capture");
    tmux.send("from a popup").wait_for("from a popup").send(ENTER).wait_gone("─");
    assert_eq!(user.ok(&["list", "--format", "{title}"]), "from a popup");
    tmux.send("\x02").send("N").wait_for("from a popup").send("q").wait_gone("from a popup");
}
