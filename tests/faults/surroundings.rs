//! The store, the watcher, the clock and the terminal fail under a running app.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use super::*;
use crate::common::keys::ctrl;
use crate::common::{BIN, Pty, eventually};

fn editing(user: &Sandbox) -> Pty {
    put(user, "n-one", "First", "old\n");
    let mut app = user.tui(&["n-one"], 120, 30);
    app.wait_for("saved");
    app
}

#[track_caller]
fn wait_for_file(user: &Sandbox, text: &str) {
    let file = || fs::read_to_string(user.store.join("n-one.md")).unwrap_or_default();
    assert!(eventually(|| file().contains(text)), "no {text:?} in {:?}", file());
}

/// The app in a namespace of its own, where `script` may mount things without being root.
fn unshared(user: &Sandbox, script: &str) -> Pty {
    Pty::spawn(
        user,
        "unshare",
        &["--user", "--map-root-user", "--mount", "sh", "-c", script, BIN],
        120,
        30,
    )
}

/// Runs a command among the app's mounts.
#[track_caller]
fn beside(user: &Sandbox, app: &Pty, script: &str) -> String {
    let pid = app.pid().to_string();
    let args =
        ["--target", &pid, "--user", "--mount", "--preserve-credentials", "sh", "-c", script, BIN];
    common::stdout(user.program("nsenter").args(args).output().unwrap())
}

#[test]
fn a_store_that_vanishes_and_returns_keeps_what_was_typed_meanwhile() {
    let user = Sandbox::new();
    put(&user, "n-two", "Second", "");
    let mut app = editing(&user);
    let away = user.home.join("away");
    fs::rename(&user.store, &away).unwrap();
    app.wait_gone("Second");
    fs::rename(&away, &user.store).unwrap();
    app.wait_for("Second").send("back ");
    wait_for_file(&user, "back old");
    put(&user, "n-three", "Third", "");
    app.wait_for("Third");
    // The app may still be finishing its save in there.
    assert!(eventually(|| fs::remove_dir_all(&user.store).is_ok()));
    app.wait_gone("Third").send("again ");
    wait_for_file(&user, "back again old");
    app.quit();
}

#[test]
#[ignore = "needs user namespaces"]
fn a_store_that_turns_read_only_keeps_the_text_until_it_can_be_written() {
    let user = Sandbox::new();
    put(&user, "n-one", "First", "old\n");
    let mut app =
        unshared(&user, r#"mount --bind ~/.dsh/notes ~/.dsh/notes && exec "$0" tui n-one"#);
    app.wait_for("saved");
    beside(&user, &app, "mount -o remount,bind,ro ~/.dsh/notes");
    app.send("kept ").wait_for("read-only");
    assert!(beside(&user, &app, r#""$0" show n-one; ! "$0" add text 2>&1"#).contains("read-only"));
    beside(&user, &app, "mount -o remount,bind,rw ~/.dsh/notes");
    wait_for_file(&user, "kept old");
    app.quit();
}

#[test]
#[ignore = "needs user namespaces"]
fn a_store_that_is_mounted_anew_is_followed() {
    let user = Sandbox::new();
    put(&user, "n-one", "First", "old\n");
    let mount = "mount -t tmpfs none ~/.dsh/notes && echo $1 >~/.dsh/notes/n-new.md";
    let mut app = unshared(&user, &format!(r#"{} && exec "$0""#, mount.replace("$1", "Mounted")));
    app.wait_for("Mounted");
    beside(&user, &app, "umount ~/.dsh/notes");
    app.wait_for("First");
    // Linux tells no watcher of a mount over it, so that shows on coming back to the pane.
    beside(&user, &app, &mount.replace("$1", "Again"));
    app.send("\x1b[I").wait_for("Again");
    beside(&user, &app, r#""$0" add Followed"#);
    app.wait_for("Followed").quit();
}

#[test]
#[ignore = "needs user namespaces"]
fn a_disk_that_fills_up_tears_no_note_and_saves_when_there_is_room() {
    let user = Sandbox::new();
    fs::create_dir_all(&user.store).unwrap();
    let script = r#"mount -t tmpfs -o size=256k none ~/.dsh/notes && echo old >~/.dsh/notes/n-one.md && exec "$0" tui n-one"#;
    let mut app = unshared(&user, script);
    app.wait_for("saved");
    beside(&user, &app, "! cat /dev/zero >~/.dsh/notes/filler");
    app.send("kept ").wait_for("disk is full");
    assert_eq!(beside(&user, &app, "cat ~/.dsh/notes/n-one.md"), "old");
    beside(&user, &app, "rm ~/.dsh/notes/filler");
    assert!(eventually(|| beside(&user, &app, r#""$0" show n-one"#) == "kept old"));
    app.quit();
}

#[test]
#[ignore = "needs user namespaces"]
fn without_a_watcher_the_app_says_so_and_still_merges_and_reloads() {
    let user = Sandbox::new();
    put(&user, "n-one", "First", "old\n\nend\n");
    let mut app =
        unshared(&user, r#"echo 0 >/proc/sys/user/max_inotify_instances && exec "$0" tui n-one"#);
    app.wait_for("cannot be watched");
    user.ok(&["edit", "n-one", "--append", "theirs"]);
    put(&user, "n-two", "Second", "");
    app.send("mine ").wait_for("theirs");
    wait_for_file(&user, "mine old\n\nend\ntheirs");
    app.send("\x1b[I").wait_for("Second").quit();
}

#[test]
fn changes_that_overflow_the_watchers_queue_are_all_found() {
    let user = Sandbox::new();
    let mut app = editing(&user);
    let queue = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap();
    let pid = Pid::from_raw(app.pid() as i32).unwrap();
    kill_process(pid, Signal::STOP).unwrap();
    let [one, other] = ["a.tmp", "b.tmp"].map(|name| user.store.join(name));
    fs::write(&one, "").unwrap();
    for _ in 0..queue.trim().parse::<usize>().unwrap() / 4 + 1 {
        fs::rename(&one, &other).and_then(|()| fs::rename(&other, &one)).unwrap();
    }
    put(&user, "n-two", "Unheard", "");
    put(&user, "n-one", "First", "rewritten\n");
    kill_process(pid, Signal::CONT).unwrap();
    app.wait_for("Unheard").wait_for("rewritten").quit();
}

#[test]
#[ignore = "needs faketime"]
fn a_clock_that_jumps_loses_no_write_and_serves_nothing_stale() {
    let user = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(seed());
    let mut jumped = |args: &[&str]| {
        let jump =
            format!("{:+}", [1, 60, 3600, 86_400 * 30][random.usize(..4)] * random.i64(-99..99));
        let mut command = user.program("faketime");
        // Only the clock is wrong: the files keep the times that they were given.
        command.env("NO_FAKE_STAT", "1").args(["--exclude-monotonic", "-f", &jump, BIN]).args(args);
        common::stdout(command.output().unwrap())
    };
    let id = jumped(&["add", "start"]);
    for round in 0..40 {
        let (word, captured) = (format!("word{round:02}"), format!("jotted{round:02}"));
        jumped(&["edit", &id, "--append", &word]);
        let capture = jumped(&["capture", &captured]);
        assert_eq!(jumped(&["search", &word, "--format", "{id}"]), id);
        assert_eq!(jumped(&["search", &captured, "--format", "{id}"]), capture);
        let replaced = jumped(&["history", &id, "--show", "1"]);
        assert_eq!(replaced.lines().count(), round + 1, "the version before is the newest kept");
    }
    assert_eq!(body(&user, &id).lines().count(), 41);
}

#[test]
fn closing_the_terminal_saves_the_text_and_ends_the_app() {
    // With the signal ignored, only the failing reads and writes tell the app.
    for script in [r#"exec "$0" tui n-one"#, r#"trap '' HUP; "$0" tui n-one"#] {
        let user = Sandbox::new();
        put(&user, "n-one", "First", "old\n");
        let mut app = Pty::spawn(&user, "sh", &["-c", script, BIN], 60, 30);
        app.wait_for("saved").send(ctrl('n')).send("half a thought").send(common::keys::ESC);
        app.wait_gone("half a thought").send("last words ").wait_for("last words");
        app.hang_up();
        wait_for_file(&user, "last words old");
        user.tui(&[], 60, 30).wait_for("First").send(ctrl('n')).wait_for("half a thought");
    }
}
