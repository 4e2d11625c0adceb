use std::fs;
use std::io::Write;

use super::common::keys::*;
use super::common::{BIN, snapshot};
use super::*;

fn shell_append(sandbox: &Sandbox, line: &str) {
    fs::File::options()
        .append(true)
        .open(sandbox.store.join("n-one.md"))
        .unwrap()
        .write_all(line.as_bytes())
        .unwrap();
}

fn signal(sandbox: &Sandbox, app: &mut Pty, name: &str) {
    assert!(
        sandbox
            .program("sh")
            .args(["-c", &format!("kill -{name} {}", app.pid())])
            .status()
            .unwrap()
            .success()
    );
    app.exit_code();
}

/// A convention is held back for ten seconds, which gives a test time to act while text is unsaved.
fn editing_a_convention(sandbox: &Sandbox, body: &str) -> Pty {
    sandbox.write("n-one.md", format!("---\ntitle: Rule\ninject: true\n---\n{body}"));
    let mut app = sandbox.tui(&[ID], 60, 30);
    app.wait_for("saved");
    app
}

#[test]
fn opening_and_browsing_changes_no_file() {
    in_both_modes(|sandbox| {
        let sample = Sandbox::with_sample();
        snapshot(&sample.store)
            .iter()
            .for_each(|(path, (bytes, _))| sandbox.write(path.to_str().unwrap(), bytes));
        let before = snapshot(&sandbox.store);
        let mut app = sandbox.tui(&[], 120, 40);
        app.wait_for("Pinned").send(".").wait_for("注入索引");
        for _ in 0..18 {
            app.send(DOWN).send("r").send(DOWN).send(DOWN).send(CTRL_END).send(ESC);
        }
        app.send("v").wait_for("用户约定").send(ESC).send("/").send("a").send(ENTER).quit();
        assert_eq!(snapshot(&sandbox.store), before);
        assert!(!sandbox.store.join(".dsh-notes").exists());
    });
}

#[test]
fn one_letter_changes_one_byte_and_the_date_of_a_windows_file() {
    in_both_modes(|sandbox| {
        let file = "\u{feff}---\r\ntitle: 甲\r\nupdatedAt: x\r\n---\r\n* a_b [[n-abc]]  \r\n[r][1]\r\n\r\n|a|b|\r\n|-|-|\r\n|ragged\r\n\r\n[1]: x";
        sandbox.write("n-one.md", file);
        let before = snapshot(&sandbox.store);
        let mut app = sandbox.tui(&[ID], 50, 30);
        app.wait_for("甲").send("\x1f").send("\x1f").send(ctrl('s')).wait_for("Saved");
        assert_eq!(snapshot(&sandbox.store), before);
        app.send("z").quit();
        let date = sandbox.json(&["show", ID])["note"]["updatedAt"].to_string();
        assert_eq!(
            sandbox.note(ID),
            file.replace("At: x", &format!("At: {date}")).replace("* a", "z* a")
        );
    });
}

#[test]
fn typing_saves_by_itself_and_a_sitting_is_one_snapshot() {
    let sandbox = Sandbox::new();
    let mut app = editing(&sandbox, "old", 50, 30);
    for (key, saved) in [("a", "aold"), ("b", "abold"), ("c", "abcold")] {
        app.send(key);
        wait_for_body(&sandbox, ID, saved);
    }
    assert_eq!(sandbox.json(&["history", ID])["count"], 1);
    shell_append(&sandbox, "\ntheirs\n");
    app.wait_for("theirs").send("d").quit();
    assert_eq!(sandbox.json(&["history", ID])["count"], 2);
    assert_eq!(sandbox.ok(&["history", ID, "--show", "1"]), "abcold\ntheirs");
}

#[test]
fn leaving_quitting_and_signals_save_at_once() {
    let endings: [fn(&Sandbox, &mut Pty); 6] = [
        |_, app| _ = app.send(ESC).wait_for("Unfiled "),
        |_, app| _ = app.send(ctrl('s')).wait_for("Saved"),
        |_, app| _ = app.send("\x1b[O").wait_for("saved"),
        |_, app| app.quit(),
        |sandbox, app| signal(sandbox, app, "TERM"),
        |sandbox, app| signal(sandbox, app, "HUP"),
    ];
    for end in endings {
        let sandbox = Sandbox::new();
        let mut app = editing_a_convention(&sandbox, "rule");
        app.send("new ").wait_for("draft");
        assert!(!sandbox.ok(&["payload"]).contains("new"));
        end(&sandbox, &mut app);
        assert!(eventually(|| sandbox.ok(&["payload"]).contains("new rule")));
    }
}

#[test]
fn an_injected_note_is_published_after_a_long_pause() {
    let sandbox = Sandbox::new();
    editing_a_convention(&sandbox, "rule").send("new ").wait_for("draft").wait_for("saved");
    assert!(sandbox.ok(&["payload"]).contains("new rule"));
}

#[test]
fn a_draft_survives_a_kill_and_comes_back_unpublished() {
    let sandbox = Sandbox::new();
    let mut app = editing_a_convention(&sandbox, "rule\n");
    app.send("half ");
    let drafted = || {
        snapshot(&sandbox.store).iter().any(|(path, (bytes, _))| {
            path.extension() == Some("json".as_ref())
                && String::from_utf8_lossy(bytes).contains("half rule")
        })
    };
    assert!(eventually(drafted));
    // While its owner lives, a second app leaves the draft alone.
    sandbox.tui(&[ID], 60, 30).wait_for("saved").quit();
    signal(&sandbox, &mut app, "KILL");
    shell_append(&sandbox, "meanwhile\n");
    let mut app = sandbox.tui(&[], 100, 30);
    app.wait_for("brought back").wait_for("half rule");
    app.send("j").send("k").send(ALT_N).send(ESC).quit();
    assert!(!sandbox.ok(&["payload"]).contains("half"));
    sandbox.tui(&[], 100, 30).wait_for("half rule").send(ctrl('s')).wait_for("Saved").quit();
    assert_eq!(body(&sandbox, ID), "half rule\nmeanwhile\n");
    assert!(!drafted());
}

#[test]
fn outside_changes_appear_without_a_key_and_merge_with_unsaved_typing() {
    in_both_modes(|sandbox| {
        let mut app = editing_a_convention(&sandbox, "one\n");
        shell_append(&sandbox, "two\n");
        app.wait_for("two").send(CTRL_END).send("mine");
        shell_append(&sandbox, "three\n");
        app.wait_for("three").send(" too");
        let renamed = sandbox.store.join("next.tmp");
        fs::write(&renamed, sandbox.note(ID).replace("one", "ONE").replace("Rule", "Renamed"))
            .unwrap();
        fs::rename(renamed, sandbox.store.join("n-one.md")).unwrap();
        app.wait_for("ONE").wait_for("Renamed").quit();
        assert_eq!(body(&sandbox, ID), "ONE\ntwo\nmine too\nthree\n");
    });
}

#[test]
fn a_store_that_appears_later_and_a_linked_file_are_followed() {
    let sandbox = Sandbox::new();
    let mut app = sandbox.tui(&[], 100, 30);
    app.wait_for("No notes yet");
    sandbox.ok(&["add", "newcomer"]);
    app.wait_for("newcomer");
    let target = sandbox.project.join("real.md");
    fs::write(&target, "linked").unwrap();
    std::os::unix::fs::symlink(&target, sandbox.store.join("link.md")).unwrap();
    app.wait_for("linked");
    fs::write(&target, "edited elsewhere").unwrap();
    app.wait_for("edited elsewhere");
}

#[test]
fn twenty_parallel_appends_during_typing_all_stay() {
    in_both_modes(|sandbox| {
        let mut app = editing(&sandbox, "typed:\n", 50, 30);
        app.send(END);
        let script = |n| {
            if n % 2 == 0 {
                format!("'{BIN}' edit n-one --append line{n}.")
            } else {
                format!("echo line{n}. >> ~/.dsh/notes/n-one.md")
            }
        };
        let writers: Vec<_> = (0..20)
            .map(|n| {
                sandbox
                    .program("sh")
                    .args(["-c", &format!("sleep 0.{n:02}; {} 2>&1 | cat", script(n))])
                    .stdout(std::process::Stdio::null())
                    .spawn()
                    .unwrap()
            })
            .collect();
        for _ in 0..20 {
            app.send("x").send(ctrl('s'));
        }
        writers.into_iter().for_each(|mut writer| assert!(writer.wait().unwrap().success()));
        app.quit();
        let mut lines: Vec<String> = body(&sandbox, ID).lines().map(str::to_owned).collect();
        let mut expected: Vec<String> = (0..20)
            .map(|n| format!("line{n}."))
            .chain([format!("typed:{}", "x".repeat(20))])
            .collect();
        lines.sort();
        expected.sort();
        assert_eq!(lines, expected);
    });
}

#[test]
fn overlapping_edits_are_shown_side_by_side_until_one_is_chosen() {
    for (keys, kept) in [("", "use pnpm\nuse yarn\n"), (LEFT, "use yarn\n"), (RIGHT, "use pnpm\n")]
    {
        let sandbox = Sandbox::new();
        let mut app = editing_a_convention(&sandbox, "use npm\n");
        app.send(RIGHT.repeat(4)).send("p");
        sandbox.write("n-one.md", sandbox.note(ID).replace("npm", "yarn"));
        app.wait_for("Which text stays?")
            .send(ESC)
            .wait_for("changed the same words")
            .send("\x1b[O");
        assert!(!sandbox.ok(&["payload"]).contains("<<<"));
        app.send("\x1b[15~");
        app.wait_until("both texts in one row", |app| {
            app.rows().iter().any(|row| row.contains("use pnpm") && row.contains("use yarn"))
        });
        app.send(keys).send(ENTER).wait_gone("changed the same words").quit();
        assert_eq!(body(&sandbox, ID), kept);
    }
}

#[test]
fn a_note_that_cannot_be_written_says_so_and_keeps_the_text() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let mode = |mode| {
        fs::set_permissions(sandbox.store.join("n-one.md"), fs::Permissions::from_mode(mode))
            .unwrap()
    };
    let mut app = editing(&sandbox, "old", 100, 30);
    mode(0o444);
    app.send("precious ")
        .wait_for("read-only")
        .wait_for("not saved")
        .wait_for("precious old")
        .quit();
    app.wait_for("has unsaved text");
    mode(0o644);
    let mut app = sandbox.tui(&[], 100, 30);
    app.wait_for("precious old").quit();
    assert_eq!(body(&sandbox, ID), "precious old");
}

#[test]
fn on_a_full_disk_the_text_stays_and_quitting_asks_twice() {
    let sandbox = Sandbox::new();
    sandbox.write("n-one.md", format!("{HEADER}old"));
    let mut app = Pty::spawn(
        &sandbox,
        "sh",
        &["-c", &format!("trap '' XFSZ; ulimit -f 0; exec '{BIN}' tui n-one")],
        100,
        30,
    );
    app.wait_for("old").send("precious ").wait_for("The disk is full").wait_for("precious old");
    app.send(ctrl('q')).wait_for("not saved anywhere").quit();
    app.wait_for("Here it is").wait_for("precious old");
    assert_eq!(sandbox.note(ID), format!("{HEADER}old"));
}

#[test]
fn typing_brings_back_a_note_whose_file_was_removed() {
    let sandbox = Sandbox::new();
    let mut app = editing(&sandbox, "old", 100, 30);
    fs::remove_file(sandbox.store.join("n-one.md")).unwrap();
    app.wait_for("file removed").send("still ").quit();
    assert_eq!(body(&sandbox, "First"), "still old");
}

#[test]
fn a_copy_is_marked_and_never_saved_over_the_first() {
    let sandbox = Sandbox::new();
    for file in ["n-one.md", "n-one (conflict).md"] {
        sandbox.write(file, format!("{HEADER}old"));
    }
    let mut app = sandbox.tui(&["n-one (conflict)"], 100, 30);
    app.wait_for("copy │").wait_for("a copy of n-one").send("new ").quit();
    assert_eq!((&*body(&sandbox, ID), &*body(&sandbox, "n-one (conflict)")), ("old", "new old"));
}

#[test]
fn when_the_plugin_puts_an_older_text_back_ours_is_offered_again() {
    let sandbox = Sandbox::new();
    let profile = sandbox.home.join(".dsh/profiles/web");
    fs::create_dir_all(profile.join("node_modules/dsh-notes-plugin")).unwrap();
    fs::write(
        profile.join("package.json"),
        r#"{"dsh": {"profile": {"bundles": ["dsh-notes-plugin"]}}}"#,
    )
    .unwrap();
    fs::write(
        profile.join("node_modules/dsh-notes-plugin/cordis.patch.yml"),
        "- insert:\n    - {id: notes, name: dsh-notes-plugin}\n",
    )
    .unwrap();
    let mut app = editing(&sandbox, "old\n", 100, 30);
    app.wait_for("injection and tools are left to it").send(CTRL_END).send("mine\r");
    wait_for_body(&sandbox, ID, "old\nmine\n");
    sandbox.write("n-one.md", format!("{HEADER}the agent's\nold\n"));
    app.wait_for("put an older text back")
        .send("\x1b[15~")
        .wait_for("Your change is back")
        .wait_for("mine");
    assert_eq!(body(&sandbox, ID), "the agent's\nold\nmine\n");
}

#[test]
fn the_users_own_editor_gets_the_keyboard_and_its_text_comes_back() {
    let mut sandbox = Sandbox::new();
    sandbox.set_env("EDITOR", "sh -c 'echo your turn; read line; echo \"$line\" >> \"$0\"'");
    let mut app = editing(&sandbox, "old\n", 50, 30);
    app.send("unsaved ")
        .send(ctrl('e'))
        .wait_for("your turn")
        .send("from outside\r")
        .wait_for("First")
        .wait_for("from outside");
    app.send("and ").quit();
    assert_eq!(body(&sandbox, ID), "unsaved and old\nfrom outside\n");
}

#[test]
fn a_shell_append_never_joins_the_line_being_typed_and_undo_leaves_it() {
    let sandbox = Sandbox::new();
    let mut app = editing(&sandbox, "", 50, 30);
    app.send("hel");
    wait_for_body(&sandbox, ID, "hel");
    shell_append(&sandbox, "shell\n");
    app.wait_for("shell").send("p");
    wait_for_body(&sandbox, ID, "help\nshell\n");
    app.send(ctrl('z')).send(ctrl('z')).send(ctrl('z')).quit();
    assert_eq!(body(&sandbox, ID).trim_start(), "shell\n");
}

#[test]
fn a_file_that_is_renamed_while_open_is_followed() {
    let sandbox = Sandbox::new();
    let mut app = editing(&sandbox, "old", 100, 30);
    fs::rename(sandbox.store.join("n-one.md"), sandbox.store.join("moved.md")).unwrap();
    app.wait_for("another id").send("new ").quit();
    assert_eq!(
        (&sandbox.json(&["list"])["count"], &*body(&sandbox, "moved")),
        (&1.into(), "new old")
    );
}
