//! Other writers at the same moment, and being killed halfway.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use dsh_notes::ops::{Notebook, Places};
use dsh_notes::secret::Raw;

use crate::common::{Sandbox, assert_has, stdout};
use crate::support::Running;

#[test]
fn appends_from_commands_and_shells_all_survive_autosave() {
    let user = Sandbox::new();
    user.put("n", "title: T", "typed 0\n\n");
    let notes = Notebook::open(Places::under(&user.home), Some(user.store.clone())).unwrap();
    let done = AtomicBool::new(false);
    let (typed, output) = thread::scope(|scope| {
        let typist = scope.spawn(|| {
            let mut typed = 0;
            while !done.load(Ordering::Relaxed) {
                let base = notes.read("n").unwrap();
                typed += 1;
                let rest = base.body().expose().split_once('\n').unwrap().1.to_owned();
                notes.save(&base, Raw::new(&format!("typed {typed}\n{rest}")), false).unwrap();
                thread::sleep(std::time::Duration::from_millis(2));
            }
            typed
        });
        let output = user.shell(
            r#"for n in $(seq 20); do
                 "$0" edit n --append "command $n" &
                 for m in 1 2 3 4 5; do echo "shell $n $m" >>~/.dsh/notes/n.md; sleep 0.002; done
               done; wait"#,
        );
        done.store(true, Ordering::Relaxed);
        (typist.join().unwrap(), output)
    });
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "");
    let mut expected = vec![format!("typed {typed}"), String::new()];
    for n in 1..=20 {
        expected.push(format!("command {n}"));
        expected.extend((1..=5).map(|m| format!("shell {n} {m}")));
    }
    let body = user.ok(&["show", "n"]);
    let mut lines: Vec<_> = body.lines().collect();
    lines.sort();
    expected.sort();
    assert_eq!(lines, expected);
}

#[test]
fn parallel_captures_and_mounts_lose_nothing() {
    let user = Sandbox::new();
    stdout(user.shell(
        r#"for n in $(seq 10); do
             "$0" capture "thought $n." &
             "$0" inject "$("$0" add x)" reference --when "case $n." &
           done; wait"#,
    ));
    let [captured] = &user.ids(&["list", "--tag", "quick"])[..] else { panic!("not one capture") };
    let (captured, payload) = (user.note(captured), user.ok(&["payload"]));
    for n in 1..=10 {
        assert_has(&captured, &format!("thought {n}."));
        assert_has(&payload, &format!("case {n}."));
    }
    assert_eq!(user.json(&["list", "--kind", "sys"])["count"], 1);
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_text_or_the_new() {
    let user = Sandbox::new();
    let new = "new line\n".repeat(200_000);
    let input = user.write_home("new", &new);
    let staged = || {
        let names = fs::read_dir(&user.store).unwrap().map(|entry| entry.unwrap().path());
        names.filter(|path| path.extension().is_some_and(|end| end == "tmp")).collect::<Vec<_>>()
    };
    for pause in 0..5 {
        user.write("n.md", "old\n");
        let before = staged();
        let mut command = user.command(&["edit", "n", "--body", "-"]);
        command.stdin(fs::File::open(&input).unwrap()).stdout(std::process::Stdio::null());
        let mut writer = Running(command.spawn().unwrap());
        while staged().iter().all(|path| before.contains(path))
            && writer.0.try_wait().unwrap().is_none()
        {}
        thread::sleep(std::time::Duration::from_millis(pause));
        drop(writer);
        assert!(["old\n", &new].contains(&&*user.note("n")));
    }
    assert_eq!(user.ok(&["list", "--format", "{id}"]), "n");
    user.ok(&["set", "n", "--tag", "the lock is free"]);
}
