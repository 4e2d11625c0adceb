use super::common::keys::*;
use super::*;

fn with_meeting(sandbox: &Sandbox) {
    sandbox.write("n-meet.md", "---\ntitle: 会议记录 Notes\n---\nintro\n\n## Next Steps\n");
}

#[test]
fn completion_finds_a_title_by_pinyin_and_inserts_its_id() {
    in_both_modes(|sandbox| {
        with_meeting(&sandbox);
        let mut app = editing(&sandbox, "", 50, 30);
        app.wait_for("2 notes")
            .send("[[")
            .send("hyjl")
            .send(ENTER)
            .send(" [[")
            .send("as typed]]")
            .send(" [[")
            .send("kept")
            .send(ESC)
            .quit();
        assert_eq!(body(&sandbox, ID), "[[n-meet]] [[as typed]] [[kept");
    });
}

#[test]
fn links_are_followed_by_key_and_click_with_back_and_forward() {
    let sandbox = Sandbox::new();
    sandbox.configure("rich = true");
    with_meeting(&sandbox);
    let mut app =
        editing(&sandbox, "[[会议记录 notes#next steps|alias]]\n\n[[n-meet]] `[[n-meet]]`", 50, 30);
    app.wait_for("会议记录 Notes [[n-meet]]").send(ctrl('g')).wait_for("## Next Steps");
    app.send("\x1b[1;3D")
        .wait_for("|alias]]")
        .send("\x1b[1;3C")
        .wait_for("## Next Steps")
        .send("\x1b[1;3D");
    click(&mut app, "会议记录 Notes [[")
        .wait_for("intro")
        .send("\x1b[1;3D")
        .send(CTRL_END)
        .send(LEFT.repeat(4))
        .send(ctrl('g'))
        .wait_for("no link at the cursor");
}

#[test]
fn a_dead_link_offers_to_create_its_note() {
    let sandbox = Sandbox::new();
    let mut app = editing(&sandbox, "[[新想法]]", 50, 30);
    app.send(ctrl('g'))
        .wait_for("no note “新想法”")
        .send(ENTER)
        .wait_for("2 notes")
        .send("born")
        .quit();
    assert_eq!(body(&sandbox, "新想法"), "born");
    assert_eq!(sandbox.json(&["links", ID])["links"][0]["title"], "新想法");
}

#[test]
fn backlinks_show_their_context_and_fold_after_eight() {
    let sandbox = Sandbox::new();
    for n in 0..10 {
        sandbox.write(
            &format!("n-{n}.md"),
            format!(
                "---\ntitle: Source {n}\nupdatedAt: 2026-01-{}\n---\ntop\nabout {n} [[first]]\n",
                20 - n
            ),
        );
    }
    sandbox.write("code.md", "code\n```\n[[n-one]]\n```\n");
    let mut app = editing(&sandbox, "", 50, 30);
    app.wait_for("12 notes")
        .send("\x1b[19~")
        .wait_for("Backlinks (10)")
        .wait_for("about 7 [[first]]")
        .wait_for("… 2 more");
    assert!(!app.text().contains("Source 8"));
    app.send("\x1b[6~")
        .send(ENTER)
        .wait_for("Source 8")
        .send(ENTER)
        .wait_gone("Backlinks")
        .send("→")
        .quit();
    assert_eq!(body(&sandbox, "n-8"), "top\nabout 8 →[[first]]\n");
}

#[test]
fn renaming_offers_to_update_links_that_use_the_title() {
    let sandbox = Sandbox::new();
    let source = "[[First]] [[first#a|b]] [[n-one]] `[[First]]` [[First aid]]";
    sandbox.write("source.md", format!("Source\n{source}"));
    let mut app = editing(&sandbox, "", 50, 30);
    command(app.wait_for("2 notes"), "rename")
        .send(ctrl('u'))
        .send("改名")
        .send(ENTER)
        .wait_for("links here by the old title");
    assert!(sandbox.note("source").ends_with(source));
    app.send("\x1b[15~").wait_for("links are updated");
    assert_eq!(
        sandbox.note("source"),
        "Source\n[[改名]] [[改名#a|b]] [[n-one]] `[[First]]` [[First aid]]"
    );
    // A title that a link cannot hold gives way to the id.
    sandbox.ok(&["set", ID, "--title", "a [b]", "--yes"]);
    assert!(sandbox.note("source").contains("[[n-one]] [[n-one#a|b]] [[n-one]]"));
}

#[test]
fn the_links_command_lists_both_directions_and_dead_links() {
    let sandbox = Sandbox::with_sample();
    let ends = |note| {
        sandbox
            .ok(&["links", note])
            .lines()
            .map(|line| line.split('\t').take(3).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        ends("配色参考"),
        [
            "out n-mvyjxr40deci Store times in UTC",
            "out n-mvyqd8g0secr Staging access",
            "dead - No such note"
        ]
    );
    assert_eq!(ends("Staging access"), ["in n-mvymm7c0link 配色参考"]);
}
