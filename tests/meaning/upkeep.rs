//! The switch, and vectors that follow the notes.

use std::fs;

use crate::common::server::reply;
use crate::common::snapshot;
use crate::world::{World, config, configure, write};

#[test]
fn while_it_is_off_nothing_is_sent_or_stored() {
    let mut world = World::with(&[("a", "cat")]);
    world.user.set_env("HF_ENDPOINT", &world.server.url);
    for settings in ["", &format!("[meaning]\nendpoint = '{}'\nmodel = 'm'", world.server.url)] {
        configure(&world.user, settings);
        assert!(world.search("feline").is_empty());
        world.user.ok(&["edit", "a", "--append", "more"]);
        assert_eq!(world.user.json(&["index", "rebuild"])["meaning"]["on"], false);
        let mut app = world.user.tui(&[], 80, 24);
        app.wait_for("more").send("/").send("cat").wait_for(" 1 ").quit();
    }
    assert!(world.server.requests().is_empty() && !world.vectors_dir().exists());
    assert!(world.user.fails(&["search", "cat", "--by", "meaning"]).contains("index meaning on"));
}

#[test]
fn turning_it_off_deletes_the_vectors_and_keeps_the_choice_and_the_comments() {
    let world = World::with(&[("a", "cat")]);
    configure(&world.user, "# mine\nvim = true\n\n[meaning]\n# why\non = false # later\n");
    let world = world.switched_on();
    assert!(
        config(&world.user)
            .starts_with("# mine\nvim = true\n\n[meaning]\n# why\non = true # later\n")
    );
    assert_eq!(world.user.ok(&["index", "meaning", "off"]), "Search by meaning is off");
    assert!(world.search("feline").is_empty() && !world.vectors_dir().exists());
    world.user.ok(&["index", "meaning", "on"]);
    assert_eq!(world.search("feline"), ["a~"]);
}

#[test]
fn the_next_search_finds_a_note_that_was_just_saved() {
    let world = World::with(&[]).switched_on();
    let id = world.user.ok(&["add", "my cat"]);
    assert_eq!(world.search("feline"), [format!("{id}~")]);
}

#[test]
fn embedding_goes_newest_first_and_resumes_where_it_failed() {
    let world = World::with(&[]);
    for day in 1..=25 {
        write(
            &world.user,
            &format!("d{day}"),
            &format!("updatedAt: 2026-03-{day:02}T00:00:00.000Z"),
            "x",
        );
    }
    let mut calls = 0;
    world.fail_with(move |_| {
        calls += 1;
        (calls == 2).then(|| reply("500 Oops", ""))
    });
    assert!(world.user.fails(&world.switch()).contains("500"));
    let status = &world.user.json(&["index", "status"])["meaning"];
    assert_eq!([&status["embedded"], &status["notes"]], [10, 25]);
    let days = |days: std::ops::RangeInclusive<u32>| {
        Vec::from_iter(days.rev().map(|day| format!("d{day}\nx")))
    };
    assert_eq!(world.sent(), days(6..=25));
    assert!(world.user.ok(&["index", "meaning", "on"]).contains("25 of 25 notes"));
    assert_eq!(world.sent(), days(1..=15));
}

#[test]
fn an_edit_embeds_only_the_chunks_that_it_changed() {
    let body: String = (0..80).map(|n| format!("Line {n} is about the cat.\n")).collect();
    let world = World::with(&[("long", &body)]).switched_on();
    assert!(world.sent().len() > 4);
    world.user.ok(&["set", "long", "--tag", "pets"]);
    world.user.ok(&["index", "update"]);
    assert!(world.sent().is_empty());
    world.user.ok(&["edit", "long", "--append", "rain"]);
    world.user.ok(&["index", "update"]);
    assert!(matches!(&world.sent()[..], [last] if last.ends_with("rain")));
}

#[test]
fn a_command_that_hides_a_note_takes_its_vectors_out_at_once() {
    for command in [&["rm", "a"][..], &["set", "a", "--sensitive"]] {
        let world = World::with(&[("a", "cat"), ("b", "rain")]).switched_on();
        assert!(world.holds_vector_of("cat"));
        world.user.ok(command);
        assert!(!world.holds_vector_of("cat") && world.holds_vector_of("rain"), "{command:?}");
        assert!(world.search("feline").is_empty() && world.search("feline is:trashed").is_empty());
    }
}

/// Each leaves nothing about cats that may be embedded.
const OUTSIDE_CHANGES: [fn(&World); 6] = [
    |world| write(&world.user, "a", "kind: note", "dog"),
    |world| write(&world.user, "a", "kind: note", "```secret\ncat\n```"),
    |world| write(&world.user, "a", "sensitive: true", "cat"),
    |world| write(&world.user, "a", "kind: sys", "cat"),
    |world| write(&world.user, "a", "deleted: true", "cat"),
    |world| fs::remove_file(world.user.store.join("a.md")).unwrap(),
];

#[test]
fn after_an_outside_change_old_vectors_leave_even_if_the_endpoint_is_down() {
    for (case, change) in OUTSIDE_CHANGES.iter().enumerate() {
        let world = World::with(&[("a", "cat"), ("b", "rain")]).switched_on();
        change(&world);
        world.fail_with(|_| Some(reply("503 Away", "")));
        assert!(world.search("feline").is_empty(), "{case}");
        assert!(!world.holds_vector_of("cat") && world.holds_vector_of("rain"), "{case}");
    }
}

#[test]
fn old_vectors_never_answer_while_another_process_holds_the_file() {
    for (case, change) in OUTSIDE_CHANGES.iter().enumerate() {
        let world = World::with(&[("a", "cat"), ("b", "猫 rain")]).switched_on();
        let file = snapshot(&world.vectors_dir()).into_keys().next().unwrap();
        let held = fs::File::open(world.vectors_dir().join(file)).unwrap();
        held.lock().unwrap();
        change(&world);
        assert_eq!(world.search("feline is:system"), ["b~"], "{case}");
        assert!(world.search("feline is:trashed").is_empty(), "{case}");
        assert!(world.holds_vector_of("cat"), "{case}");
    }
}

#[test]
fn a_damaged_vectors_file_is_mended_without_a_word() {
    let world = World::with(&[("a", "cat"), ("b", "rain")]).switched_on();
    let (file, (whole, _)) = snapshot(&world.vectors_dir()).into_iter().next().unwrap();
    let flipped = |at: usize| {
        Vec::from_iter(whole.iter().enumerate().map(|(n, byte)| byte ^ u8::from(n == at)))
    };
    for damaged in [vec![], flipped(20), flipped(40), whole[..whole.len() - 3].to_vec()] {
        fs::write(world.vectors_dir().join(&file), damaged).unwrap();
        assert_eq!(world.user.json(&["search", "feline"]).get("problems"), None);
        assert_eq!([world.search("feline"), world.search("weather")], [["a~"], ["b~"]]);
    }
}

#[test]
fn another_model_or_a_rebuild_embeds_everything_again() {
    let world = World::with(&[("a", "cat")]).switched_on();
    world.sent();
    world.user.ok(&["index", "meaning", "on", "--endpoint", &world.server.url, "--model", "new"]);
    assert_eq!(world.sent(), ["a\ncat"]);
    assert!(world.user.ok(&["index", "rebuild"]).contains("1 of 1 notes embedded"));
    assert_eq!(world.sent(), ["a\ncat"]);
}

#[test]
fn a_note_without_words_is_not_counted_as_waiting() {
    let world = World::with(&[("a", "cat")]);
    world.user.write("blank.md", "---\nid: blank\ntitle: '?'\n---\n");
    let status = &world.switched_on().user.json(&["index", "status"])["meaning"];
    assert_eq!([&status["embedded"], &status["notes"]], [1, 1]);
}

#[test]
fn processes_that_embed_at_once_share_the_work() {
    let world = World::with(&[]).switched_on();
    (0..100).for_each(|n| write(&world.user, &format!("n{n}"), "kind: note", "cat"));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                assert!(world.user.ok(&["index", "meaning", "on"]).contains("100 of 100"))
            });
        }
    });
    assert_eq!(world.sent().len(), 100);
}
