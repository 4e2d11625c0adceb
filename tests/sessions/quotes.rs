//! Quotes from a pipe, and the note that a quote is kept in.

use dsh_notes::note::Document;
use dsh_notes::ops::sessions::{Quote, Source};
use dsh_notes::secret::{Masked, Raw, scrub};
use serde_json::json;

use crate::common::stdout;
use crate::world::World;

const ANSWER: &str =
    "Two causes.\n\nThe **pool** holds only `2` connections, so requests queue.\n\nRaise it.";

fn talked() -> (World, crate::logs::Log) {
    let world = World::new();
    let mut log = world.session("aaaaaaaa", "Timeouts [prod]");
    log.user("hello").agent("hi").user("为什么超时？").agent(ANSWER).user("thanks");
    (world, log)
}

fn quote_in(world: &World, id: &str) -> Quote {
    Quote::of(&Document::parse(id, world.note(id).into()).unwrap()).unwrap()
}

#[test]
fn text_copied_off_a_screen_finds_its_message_and_its_question() {
    let (world, log) = talked();
    let copied = "The pool holds only 2\r\n  connections";
    let id = stdout(world.pipe(&["capture", "--quote", "--remark", "check this #db"], copied));
    let quote = quote_in(&world, &id);
    assert_eq!(
        [&*quote.remark, &quote.question, &quote.message],
        ["check this #db", "为什么超时？", ANSWER]
    );
    assert_eq!(
        (&*quote.passage, &quote.source.session),
        ("The pool holds only 2\n  connections", &log.id)
    );
    let note = &world.json(&["show", &id])["note"];
    assert_eq!(
        [&note["title"], &note["kind"], &note["sessionId"]],
        ["check this", "quote", &log.id]
    );
    assert_eq!((&note["tags"], &note["inject"]), (&json!(["quote", "db"]), &json!(false)));
    assert_eq!(world.json(&["transcript"])["messages"][3]["quotes"], json!([id]));
    assert_eq!(world.said(&["--source", &id]), [format!("agent: {ANSWER}")]);
    assert_eq!(
        world.ok(&["send", &id, "--print"]),
        "check this #db\n\n> The pool holds only 2\n>   connections"
    );

    world.ok(&["set", &id, "--kind", "todo"]);
    assert_eq!(world.json(&["transcript"])["messages"][3]["quotes"], json!([id]));
    world.ok(&["rm", &id]);
    assert_eq!(world.json(&["transcript"])["messages"][3]["quotes"], json!([]));
    log.delete();
    assert!(world.fails(&["transcript", "--source", &id]).contains("has been deleted"));
}

#[test]
fn in_a_long_conversation_a_far_question_is_kept_and_a_cut_is_said() {
    let (world, mut log) = talked();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        log.agent(&(0..100_000).map(|_| random.char('!'..='9')).collect::<String>());
    }
    log.agent(&format!("{}the late passage", "池".repeat(20_000)));
    let late = quote_in(&world, &world.ok(&["capture", "--quote", "the late passage"]));
    assert_eq!(&*late.question, "thanks");
    assert!(late.message.starts_with("(… 9077 characters left out)\n\n池"));
    let early = world.ok(&["capture", "--quote", "so requests queue", "--session", "aaaaaaaa"]);
    assert_eq!(&*quote_in(&world, &early).message, ANSWER);
}

#[test]
fn a_quote_belongs_to_its_session_its_project_or_everywhere() {
    let (world, _) = talked();
    let [own, shared, _] = ["session", "project", "everywhere"]
        .map(|scope| world.ok(&["capture", "--quote", "so requests queue", "--scope", scope]));
    assert_eq!(world.json(&["follow"])["notes"], json!({"session": 1, "project": 2, "all": 3}));
    assert_eq!(world.ok(&["list", "--session", "aaaaaaaa", "--format", "{id}"]), own);
    assert_eq!(
        world.ok(&["list", "--project", ".", "--format", "{id}"]),
        format!("{shared}\n{own}")
    );
    assert_eq!(world.json(&["transcript"])["messages"][3]["quotes"].as_array().unwrap().len(), 3);
    assert_eq!(world.ok(&["payload", "--session", "aaaaaaaa"]), "");
}

#[test]
fn text_from_elsewhere_is_kept_whole_and_claims_no_source() {
    let (world, _) = talked();
    // "hi" is in the transcript, but so it would be in any.
    let plain = world.ok(&["capture", "--quote", "hi"]);
    assert_eq!(world.ok(&["capture", "--quote", "not from any session"]), plain);
    assert!(world.fails(&["transcript", "--source", &plain]).contains("does not link"));
    let table = "| password | PLANTED |";
    let id = world.ok(&["capture", "--quote", table, "--remark", "staging"]);
    assert!(world.note(&id).ends_with(&format!("---\nstaging\n\n{table}\n")));
    assert!(!world.ok(&["send", &id, "--print"]).contains("PLANTED"));
    assert!(
        world.fails(&["capture", "--quote", "x", "--session", "nobody"]).contains("not a session")
    );
    assert!(world.fails(&["capture", "--quote", " ", "--remark", "x"]).contains("no text"));
    assert_eq!(world.quotes().len(), 2);
}

#[test]
fn any_texts_come_back_out_of_a_quotes_body() {
    let pieces = [
        "word",
        "连接池",
        "\n",
        "\n\n",
        "> ",
        ">",
        "```",
        "### The question",
        "### 完整消息",
        "  ",
        "---",
        "[Source: x](dsh-session:other?at=1&offset=2)",
    ];
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = || {
            let text: String =
                (0..random.usize(..8)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            scrub(text.trim())
        };
        let source =
            Source {
                session: "odd (id)?&/ 会话".into(), at: 5, offset: 7, output: seed % 2 == 0
            };
        let remark = Masked::literal(["", "mine", "> mine\n\nmore"][seed as usize % 3]);
        let quote = Quote { remark, passage: text(), question: text(), message: text(), source };
        let mut note = Document::new("n", 0);
        note.append(Raw::new(&quote.body(&text())));
        assert_eq!(Quote::of(&note).as_ref(), Some(&quote), "seed {seed}");
        note.append(Raw::new("\nadded later"));
        assert!(Quote::of(&note).unwrap().remark.ends_with("added later"), "seed {seed}");
    }
}
