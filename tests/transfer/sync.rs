//! Machines that share a bare repository on this disk.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::common::{Sandbox, stdout};
use crate::{SECRET_NOTE, all_text, column, contents, png, put};

/// The repository lies in the first one's home.
pub fn machines(first: Sandbox) -> [Sandbox; 2] {
    let machines = [first, Sandbox::new()];
    let remote = machines[0].home.join("remote.git");
    stdout(
        machines[0]
            .program("git")
            .args(["init", "--quiet", "--bare"])
            .arg(&remote)
            .output()
            .unwrap(),
    );
    machines.iter().for_each(|it| _ = it.ok(&["sync", "remote", remote.to_str().unwrap()]));
    machines
}

fn git(owner: &Sandbox, args: &[&str]) -> String {
    stdout(
        owner
            .program("git")
            .arg("--git-dir")
            .arg(owner.home.join("remote.git"))
            .args(args)
            .output()
            .unwrap(),
    )
}

fn sync(machine: &Sandbox) -> Value {
    machine.json(&["sync"])
}

#[track_caller]
fn converge(a: &Sandbox, b: &Sandbox) {
    [a, b, a].into_iter().for_each(|it| _ = sync(it));
    assert_eq!(contents(&a.store), contents(&b.store));
    let again = sync(b);
    assert_eq!(json!([again["sent"], again["received"]]), json!([[], []]));
}

/// Two machines that both have one note.
pub fn sharing(text: &str) -> ([Sandbox; 2], String) {
    let [a, b] = machines(Sandbox::new());
    let id = a.ok(&["add", text, "--title", "Shared"]);
    converge(&a, &b);
    ([a, b], id)
}

#[test]
fn random_edits_on_both_sides_converge_and_no_word_is_lost() {
    for seed in 0..3 {
        let (pair, first) = sharing("one\ntwo\nthree");
        let (mut rng, mut ids, mut words) =
            (fastrand::Rng::with_seed(seed), vec![first], Vec::new());
        for step in 0..40 {
            let (machine, word) = (&pair[rng.usize(..2)], format!("w{step}x"));
            let known = ids.iter().filter(|id| machine.store.join(format!("{id}.md")).exists());
            let id = rng.choice(known.cloned().collect::<Vec<_>>()).unwrap();
            match rng.usize(..8) {
                0 => ids.push(machine.ok(&["add", &format!("{word}\none\ntwo")])),
                1 => _ = machine.ok(&["edit", &id, "--append", &word]),
                2 => _ = machine.ok(&["set", &id, "--tag", &word]),
                3 | 4 => machine.rewrite(&id, "two", &format!("{word}two")),
                5 => {
                    _ = machine.ok(&[
                        "set",
                        &id,
                        "--folder",
                        &machine.ok(&["folder", "create", &word]),
                    ])
                }
                _ => {
                    sync(machine);
                    continue;
                }
            }
            words.push(word);
        }
        converge(&pair[0], &pair[1]);
        let all: String = contents(&pair[0].store).into_values().collect();
        assert!(words.iter().all(|word| all.contains(word)), "seed {seed}: {words:?}\n{all}");
    }
}

#[test]
fn keys_and_lines_merge_and_a_real_conflict_keeps_both_texts() {
    let ([a, b], id) = sharing("first\nuse npm\nlast");
    a.ok(&["set", &id, "--kind", "todo", "--tag", "a", "--title", "From A"]);
    b.ok(&["set", &id, "--status", "pinned", "--tag", "b", "--title", "From B"]);
    a.rewrite(&id, "first\nuse npm", "FIRST\nuse pnpm");
    b.rewrite(&id, "npm\nlast", "yarn\nlast");
    sync(&a);
    assert_eq!(column(&sync(&b)["conflicts"], "id"), [&*id]);
    converge(&a, &b);
    let note = a.shown(&id);
    assert_eq!(
        json!([note["kind"], note["status"], note["tags"]]),
        json!(["todo", "pinned", ["b", "a"]])
    );
    assert!(
        ["pnpm", "yarn", "From A", "From B"]
            .iter()
            .all(|it| note["body"].as_str().unwrap().contains(it))
    );
    assert_eq!(column(&a.json(&["sync", "conflicts"])["notes"], "id"), [&*id]);

    b.ok(&["sync", "resolve", &id, "--keep", "theirs"]);
    converge(&b, &a);
    assert_eq!(
        [a.field(&id, "title"), a.field(&id, "body")],
        ["From A", "FIRST\nuse pnpm\nlast\n"]
    );
}

#[test]
fn only_notes_folders_and_their_files_travel_and_agents_news_is_listed() {
    let [a, b] = machines(Sandbox::with_sample());
    a.write("assets/unused.txt", "x");
    a.write("assets/d.svg", "<svg/>\r\n");
    a.ok(&["add", "![](assets/d.svg)"]);
    assert_eq!(a.json(&["sync", "--dry-run"])["applied"], false);
    assert_eq!(git(&a, &["for-each-ref"]), "");
    assert_eq!(column(&sync(&a)["heldBack"], "id"), [SECRET_NOTE]);
    let report = sync(&b);
    let mut expected = contents(&a.store);
    expected
        .retain(|path, _| !["unused.txt", "n-mvyqd8g0secr.md"].iter().any(|it| path.ends_with(it)));
    assert_eq!(contents(&b.store), expected);
    assert_eq!(git(&a, &["ls-tree", "-r", "main"]).lines().count(), expected.len());
    let news = column(&report["agents"], "id");
    assert!(
        ["n-mvyjxr40deci", "n-mvymm7c0link", "n-mw1pj9c0schd"]
            .iter()
            .all(|id| news.contains(&id.to_string()))
    );
    let elsewhere = [&a, &b].map(|it| it.ok(&["schedule", "list"]).contains("fires elsewhere"));
    assert_eq!(elsewhere, [false, true]);
    sync(&b);
    assert_eq!(b.note("n-mw1pj9c0schd"), a.note("n-mw1pj9c0schd"));
}

#[test]
fn a_note_that_gains_a_secret_is_held_back_but_not_removed_elsewhere() {
    let ([a, b], id) = sharing("start\n\nend");
    put(&a.project, "shot.png", png(4));
    a.ok(&["edit", &id, "--append", "```secret\nFAKE-span\n```"]);
    a.ok(&["assets", "add", &id, "shot.png"]);
    a.write("hand.md", "db password: FAKE-unflagged\n");
    b.rewrite(&id, "start", "START");
    sync(&b);
    let held = sync(&a)["heldBack"].take();
    assert_eq!(column(&held, "id"), ["hand", &id]);
    assert_eq!(held.to_string().matches("earlier version was already pushed").count(), 1);
    sync(&b);
    assert_eq!(b.field(&id, "body"), "START\n\nend\n");
    assert!(a.note(&id).contains("START") && a.note(&id).contains("FAKE-span"));
    let history = git(&a, &["log", "--all", "--patch", "--stat"]);
    assert!(!history.contains("FAKE") && !history.contains("shot"));

    a.ok(&["sync", "allow", &id]);
    assert_eq!(column(&sync(&a)["heldBack"], "id"), ["hand"]);
    a.ok(&["sync", "allow", "--all"]);
    converge(&a, &b);
}

#[test]
fn a_removal_travels_but_never_beats_an_edit_and_can_be_undone() {
    let ([a, b], edited) = sharing("edited elsewhere");
    let gone = a.ok(&["add", "gone"]);
    converge(&a, &b);
    for id in [&edited, &gone] {
        fs::remove_file(a.store.join(format!("{id}.md"))).unwrap();
    }
    b.ok(&["edit", &edited, "--append", "more"]);
    sync(&a);
    assert_eq!(column(&sync(&b)["removed"], "id"), [&*gone]);
    assert!(!b.store.join(format!("{gone}.md")).exists());
    assert!(b.fails(&["sync", "undo"]).contains("your other machines"));
    b.ok(&["sync", "undo", "--yes"]);
    converge(&b, &a);
    assert!(a.note(&edited).contains("more") && a.note(&gone).contains("gone"));
}

#[test]
fn accidents_on_either_side_remove_nothing() {
    let [a, b] = machines(Sandbox::new());
    (0..12).for_each(|n| a.write(&format!("n-{n}.md"), format!("note {n}\n")));
    converge(&a, &b);
    // Within one second, the same files would make the same commit again.
    b.write("later.md", "later\n");
    let all = contents(&b.store);

    a.write("n-0.md", b"\xff\xfe");
    assert_eq!(column(&sync(&a)["skipped"], "title"), ["n-0.md"]);
    (0..12).for_each(|n| fs::remove_file(a.store.join(format!("n-{n}.md"))).unwrap());
    assert!(a.fails(&["sync"]).contains("would remove them everywhere"));
    git(&a, &["update-ref", "-d", "refs/heads/main"]);
    converge(&b, &a);
    assert_eq!(contents(&a.store), all);
}

#[test]
fn a_refused_push_is_reported_with_what_came_in_and_sent_later() {
    let ([a, b], id) = sharing("x");
    b.ok(&["edit", &id, "--append", "from b"]);
    sync(&b);
    a.ok(&["edit", &id, "--append", "from a"]);
    let hook = a.home.join("remote.git/hooks/pre-receive");
    put(&a.home, "remote.git/hooks/pre-receive", "#!/bin/sh\necho closed today >&2\nexit 1\n");
    fs::set_permissions(&hook, fs::Permissions::from_mode(0o755)).unwrap();
    let said = a.fails(&["sync", "--json"]);
    assert!(said.contains("closed today") && said.contains("1 received"), "{said}");
    fs::remove_file(hook).unwrap();
    converge(&a, &b);
    assert_eq!(b.field(&id, "body"), "x\nfrom a\nfrom b\n");
}

#[test]
fn machines_that_sync_at_once_both_get_through() {
    let ([a, b], _) = sharing("x");
    for round in 0..3 {
        std::thread::scope(|scope| {
            for machine in [&a, &b] {
                scope.spawn(move || {
                    (machine.ok(&["add", &format!("round {round}")]), sync(machine))
                });
            }
        });
    }
    converge(&a, &b);
    assert_eq!(contents(&a.store).len(), 7);
}

#[test]
fn two_injection_indexes_become_one() {
    let [a, b] = machines(Sandbox::new());
    for (machine, when) in [(&a, "when on a"), (&b, "when on b")] {
        machine.ok(&["inject", &machine.ok(&["add", "text"]), "reference", "--when", when]);
    }
    converge(&a, &b);
    for payload in [&a, &b].map(|it| it.ok(&["payload"])) {
        assert!(payload.contains("when on a") && payload.contains("when on b"), "{payload}");
    }
}

#[test]
fn conflict_copies_are_listed_never_sent_and_merge_into_their_notes() {
    for name in [
        "ID.sync-conflict-20270102-101500-ABCDEFG",
        "ID (Mira's conflicted copy 2027-01-02)",
        "ID (小王的冲突副本 2027-01-02)",
    ] {
        let ([a, _b], id) = sharing("same\nuse npm");
        let copy = name.replace("ID", &id);
        a.write(&format!("{copy}.md"), a.note(&id).replace("npm", "yarn"));
        assert_eq!(column(&a.json(&["sync", "conflicts"])["copies"], "id"), [&*copy]);
        assert_eq!(sync(&a)["sent"], json!([]));
        let left = a.json(&["sync", "conflicts", "--merge"]);
        assert_eq!((column(&left["notes"], "id"), &left["copies"]), (vec![id.clone()], &json!([])));
        assert_eq!(
            a.field(&id, "body"),
            "same\n<<<<<<< mine\nuse npm\n=======\nuse yarn\n>>>>>>> theirs\n"
        );
        a.ok(&["sync", "undo", "--yes"]);
        assert!(a.note(&copy).contains("yarn") && !a.note(&id).contains("yarn"));
    }
}

#[test]
fn set_up_calls_nothing_and_shows_no_password() {
    let mut sandbox = Sandbox::new();
    assert!(sandbox.fails(&["sync"]).contains("sync remote URL"));
    sandbox.ok(&["sync", "remote", "missing.git"]);
    assert!(sandbox.fails(&["sync"]).contains("git fetch failed"));
    assert!(!sandbox.ok(&["sync", "remote", "file://me:FAKE-pass@/missing.git"]).contains("FAKE"));
    sandbox.set_env("PATH", sandbox.project.clone());
    assert!(sandbox.fails(&["sync"]).contains("Install it"));
    sandbox.ok(&["sync", "off"]);
    assert!(!all_text(&sandbox.store).contains("FAKE"));
}

#[test]
fn secrets_in_attached_text_and_folder_names_reach_neither_git_nor_an_export() {
    let [a, _] = machines(Sandbox::new());
    let token = "ghp_FAKEabcdefghijklmnopqrstuvwxyz012345";
    let wide: Vec<u8> =
        "\u{feff}password: hunter2wide".encode_utf16().flat_map(u16::to_le_bytes).collect();
    put(&a.store, "assets/app.env", "DB_PASSWORD=hunter2narrow\n");
    put(&a.store, "assets/wide.txt", wide);
    put(&a.store, "n.md", "[a](assets/app.env) [b](assets/wide.txt)");
    a.ok(&["folder", "create", token]);
    assert_eq!(sync(&a)["heldBack"].as_array().unwrap().len(), 3);
    assert_eq!(git(&a, &["ls-tree", "-r", "--name-only", "main"]), "n.md");
    a.ok(&["export", "out", "--format", "folder"]);
    let exported = all_text(&a.project.join("out")).replace('\0', "");
    assert!(exported.contains("DB_PASSWORD=") && !exported.contains("hunter2"), "{exported}");
}

#[test]
fn folders_that_two_machines_made_under_one_name_can_be_told_apart() {
    let [a, b] = machines(Sandbox::new());
    [&a, &b].into_iter().for_each(|it| _ = it.ok(&["folder", "create", "Ideas"]));
    converge(&a, &b);
    let mut paths = column(&a.json(&["folder", "list"])["folders"], "path");
    paths.sort();
    assert_eq!(paths, ["Ideas", "Ideas (2)"]);
}
