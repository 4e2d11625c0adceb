//! A note as a deck, and the deck as Slidev Markdown.

use dsh_notes::artifact::slides::{Deck, Sources};
use dsh_notes::secret::scrub;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::world::{ID, TALK, graph, read, with_note};

struct Nothing;

impl Sources for Nothing {
    fn image(&self, _: &str) -> Option<String> {
        None
    }

    fn title(&self, _: &str) -> Option<String> {
        None
    }
}

fn deck(body: &str) -> Deck {
    Deck::of(&scrub("Title"), &scrub(body), &|_| None).unwrap()
}

fn texts(body: &str) -> Vec<String> {
    deck(body).slides.iter().map(|slide| slide.text.trim_end().to_owned()).collect()
}

#[test]
fn slides_start_at_headings_and_rules() {
    assert_eq!(texts(""), ["# Title"]);
    assert_eq!(
        texts("Lead\n\n## A\n\na\n\n### Sub\n\ns\n\n---\n\nb\n"),
        ["# Title\n\nLead", "## A\n\na\n\n### Sub\n\ns", "b"]
    );
    assert_eq!(
        texts("# Own\r\n## A\r\n```\r\n# not\r\n---\r\n```\r\n"),
        ["# Own", "## A\n\n```\n# not\n---\n```"]
    );
    assert_eq!(texts("### A\n### B\n"), ["# Title", "### A", "### B"]);
}

#[test]
fn a_full_slide_goes_on_under_its_heading_with_its_table_head_or_fence() {
    let slides = texts(TALK);
    let under =
        |heading: &str| Vec::from_iter(slides.iter().filter_map(|text| text.strip_prefix(heading)));
    assert_eq!(under("## Numbers\n\n")[1], "| Month | 延迟 |\n|---|--:|\n| M7 | 49 |\n| M8 | 56 |");
    assert!(
        under("## Code\n\n").len() == 2
            && under("## Code\n\n")
                .iter()
                .all(|text| text.starts_with("```rust\n") && text.ends_with("行\n```"))
    );
    assert_eq!(under("## Long\n\n")[1], "- Point 13 要点\n- Point 14 要点");
}

#[test]
fn a_slide_with_one_item_that_is_too_long_is_shrunk() {
    let markdown = deck(&format!("## A\n\n- item\n{}\n## B\n\nb\n", "  - inner\n".repeat(23)))
        .slidev(&Nothing);
    assert!(
        markdown.contains("title: \"A\"\nzoom: 0.50\n---")
            && markdown.contains("title: \"B\"\n---"),
        "{markdown}"
    );
}

/// Outside fences, the only tags are ours and no brace is followed by another.
#[track_caller]
fn assert_inert(markdown: &str) {
    let ours = ["wbr", "br", "code", "em", "strong", "s"];
    let (mut in_fence, mut shown) = (false, String::new());
    for (event, range) in
        Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
            .into_offset_iter()
    {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                assert!(
                    markdown[..range.start].ends_with("\n\n")
                        && (!info.contains(['{', ' ']) || info.starts_with("mermaid {style:")),
                    "{markdown}"
                );
                in_fence = true;
            }
            Event::End(TagEnd::CodeBlock) => in_fence = false,
            Event::Html(html) | Event::InlineHtml(html) => {
                assert!(
                    html.split('<').skip(1).all(|tag| ours
                        .contains(&tag.trim_start_matches('/').split('>').next().unwrap())),
                    "{markdown}"
                );
                shown.push(' ');
            }
            Event::Start(Tag::Image { .. }) => panic!("{markdown}"),
            Event::Start(Tag::Link { dest_url, .. }) => {
                assert!(dest_url.starts_with("https://"), "{markdown}")
            }
            Event::Text(text) | Event::Code(text) if !in_fence => shown += &text,
            _ => {}
        }
    }
    assert!(!shown.contains("{{"), "{markdown}");
}

#[test]
fn random_notes_lose_no_word_and_gain_no_code() {
    let bits = [
        "\n",
        "\n",
        "\n\n",
        "\n\n",
        " ",
        "# ",
        "## ",
        "- ",
        "1. ",
        "> ",
        "    ",
        "\n```\n",
        "\n~~~js {monaco}\n",
        "\n---\n",
        "**",
        "*",
        "`",
        "{{",
        "{",
        "\\{",
        "&#123;",
        "}}",
        " <script> ",
        "<<< /etc/passwd",
        "![a](/etc/passwd)",
        "[a](https://a.b/{{c}})",
        "\n| a | b |\n|-|-|\n",
        "注意：",
        "$$",
        "::a::",
        "[[x]]",
        "\t",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..1500 {
        let mut words = Vec::new();
        let body: String = (0..random.usize(..40))
            .map(|at| match random.choice(bits).filter(|_| random.u8(..4) > 0) {
                Some(bit) => bit.to_owned(),
                None => words.push_mut(format!("w{at}w")).clone(),
            })
            .collect();
        let markdown = deck(&body).slidev(&Nothing);
        assert_inert(&markdown);
        let parsed = Parser::new_ext(&body, dsh_notes::note::links::markdown_options());
        let visible: String = parsed
            .filter_map(|event| match event {
                Event::Text(text) | Event::Code(text) | Event::Html(text) => {
                    Some(text.into_string())
                }
                _ => None,
            })
            .collect();
        for word in words.iter().filter(|word| visible.contains(*word)) {
            assert!(markdown.contains(word), "{word} of {body:?} is not in {markdown}");
        }
    }
}

#[test]
fn the_markdown_is_the_same_every_time_and_needs_no_network() {
    let sandbox = with_note(TALK);
    let markdown = sandbox.ok(&["slides", "show", ID]);
    assert_inert(&markdown);
    assert!(
        markdown.contains("fonts:\n  provider: none\n")
            && markdown.contains("favicon: 'data:,'")
            && !markdown.contains("plantuml")
    );
    assert!(
        markdown.contains("<strong>注意：</strong>先做缓存")
            && markdown.contains("[a link](https://example.invalid/docs?a=1&amp;b=2)")
    );
    sandbox.apply(&["slides", "export", ID]);
    assert_eq!(read(&sandbox.linked()[0]).trim_end(), markdown);
    assert_eq!(sandbox.ok(&["slides", "show", ID]), markdown);

    sandbox.ok(&["edit", ID, "--append", "\n## More"]);
    sandbox.apply(&["slides", "export", ID]);
    assert!(sandbox.linked().len() == 1 && read(&sandbox.linked()[0]).contains("## More"));
}

#[test]
fn a_deck_holds_its_pictures_and_link_titles_and_no_secret() {
    let sandbox = with_note(
        "## A [[n-two]]\n\n[[n-two]] sk-abcdefghijklmnopqrstuvwxyz012345\n\n```secret\nhunter2\n```\n",
    );
    sandbox.write("n-two.md", "---\nid: n-two\ntitle: 第二\n---\n");
    sandbox.diagram("svg", &graph(&["a"]));
    let markdown = sandbox.ok(&["slides", "show", ID]);
    assert!(
        markdown.contains("第二 ▒▒▒") && markdown.contains("src=\"data:image/svg+xml;base64,"),
        "{markdown}"
    );
    assert!(
        !["hunter2", "abcdefgh", "SVG source", "n-two"].iter().any(|it| markdown.contains(it)),
        "{markdown}"
    );
}

#[test]
fn an_export_keeps_to_its_format_and_replaces_nothing_unasked() {
    let sandbox = with_note("## A\n");
    let export = |more: &[&'static str]| [&["slides", "export", ID], more].concat();
    sandbox.ok(&export(&["--out", "new/deck.md"]));
    assert!(read(sandbox.project.join("new/deck.md")).contains("## A"));
    assert!(sandbox.fails(&export(&["--out", "new/deck.md"])).contains("exists"));
    sandbox.ok(&export(&["--out", "new/deck.md", "--yes"]));
    assert!(
        sandbox
            .fails(&export(&["--out", "deck.pdf", "--format", "md"]))
            .contains("not a name for a md file")
    );
    assert!(
        sandbox.fails(&export(&["--out", "~/.dsh/notes/deck.md"])).contains("inside the store")
    );
    sandbox.set_body(&"## A\n".repeat(301));
    assert!(sandbox.fails(&["slides", "show", ID]).contains("300 slides"));
}
