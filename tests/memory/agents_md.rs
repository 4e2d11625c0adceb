//! The payload as a block in an instruction file.

use std::fs;

use super::common::{eventually, snapshot};
use super::*;

const WRITE: [&str; 3] = ["payload", "--agents-md", "AGENTS.md"];

fn with_rule() -> (Sandbox, PathBuf) {
    let user = Sandbox::new();
    user.put("rule", "title: Rule\ninject: true", "use pnpm\n<!-- dsh-notes:end -->\n");
    let path = user.project.join("AGENTS.md");
    (user, path)
}

#[test]
fn one_block_is_kept_current_and_no_other_byte_changes() {
    let (user, path) = with_rule();
    let (above, below) = ("\u{feff}# Mine\r\nno line end", "\r\nmine too  \n");
    fs::write(&path, above).unwrap();
    user.ok(&WRITE);
    fs::write(&path, fs::read_to_string(&path).unwrap() + below).unwrap();
    user.ok(&["edit", "rule", "--append", "and tabs"]);
    user.ok(&WRITE);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.starts_with(above) && text.ends_with(below), "{text:?}");
    assert_eq!(text.matches(&user.ok(&["payload"]).replace('\n', "\r\n")).count(), 1);

    let before = snapshot(&user.project);
    user.ok(&WRITE);
    assert_eq!(snapshot(&user.project), before);
    user.ok(&["inject", "rule", "off"]);
    user.ok(&WRITE);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.ends_with(&format!("-->\r\n<!-- dsh-notes:end -->\r\n{below}")), "{text:?}");
}

#[test]
fn with_nothing_injected_no_file_is_made() {
    let user = Sandbox::new();
    user.ok(&WRITE);
    assert!(snapshot(&user.project).is_empty());
}

#[test]
fn the_block_is_for_the_files_directory_and_for_no_one_session() {
    let (mut user, path) = with_rule();
    user.ok(&["inject", "rule", "convention", "--project"]);
    user.put("own", "inject: true\ninjectTo: 3fa1c9d2", "only for one session");
    user.put("all", "inject: true", "for everyone");
    user.set_env("DSH_SESSION_ID", SESSION);
    user.ok(&WRITE);
    user.ok(&["payload", "--agents-md", "../.dsh/AGENTS.md"]);
    let [here, home] =
        [path, user.home.join(".dsh/AGENTS.md")].map(|path| fs::read_to_string(path).unwrap());
    assert!(here.contains("use pnpm") && !here.contains("only for one"), "{here}");
    assert!(home.contains("for everyone") && !home.contains("use pnpm"), "{home}");
}

#[test]
fn a_block_that_would_evict_any_of_the_users_files_is_refused_but_may_shrink() {
    let (user, path) = with_rule();
    user.ok(&["edit", "rule", "--append", &"规".repeat(10_000)]);
    user.ok(&WRITE);
    fs::write(user.home.join(".dsh/AGENTS.md"), "x".repeat(20_000)).unwrap();
    fs::write(user.project.join("CLAUDE.md"), "x".repeat(20_000)).unwrap();
    let before = snapshot(&user.project);
    user.ok(&["edit", "rule", "--append", "one more line"]);
    assert_has(&user.fails(&WRITE), "bytes over the 65536");
    assert_eq!(snapshot(&user.project), before);
    user.ok(&["edit", "rule", "--body", &"规".repeat(9_900)]);
    user.ok(&WRITE);
    assert_lacks(&fs::read_to_string(path).unwrap(), "use pnpm");
}

#[test]
fn broken_markers_and_files_that_are_not_text_are_left_alone() {
    let (user, path) = with_rule();
    user.ok(&WRITE);
    let good = fs::read_to_string(&path).unwrap();
    let unclosed = good.replace("\n<!-- dsh-notes:end -->\n", "\nmy own text\n");
    for (bytes, fault) in [
        (unclosed.into_bytes(), "exactly one"),
        (good.repeat(2).into_bytes(), "exactly one"),
        (b"\xff\xfe".to_vec(), "AGENTS.md"),
    ] {
        fs::write(&path, &bytes).unwrap();
        assert_has(&user.fails(&WRITE), fault);
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    assert_has(&user.fails(&["payload", "--agents-md", "../.dsh/notes/x.md"]), "inside the store");
}

#[test]
fn watching_follows_a_symlinked_file_and_keeps_the_link() {
    let (user, path) = with_rule();
    fs::write(user.project.join("shared.txt"), "mine\n").unwrap();
    std::os::unix::fs::symlink("shared.txt", &path).unwrap();
    let mut watch = user.command(&WRITE).arg("--watch").spawn().unwrap();
    let shows = |text: &str| eventually(|| fs::read_to_string(&path).unwrap().contains(text));
    let first = shows("use pnpm");
    user.put("rule", "inject: true", "use bun");
    let second = shows("use bun");
    watch.kill().unwrap();
    watch.wait().unwrap();
    assert!(first && second && path.is_symlink());
}
