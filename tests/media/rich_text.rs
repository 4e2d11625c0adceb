//! HTML in the shapes that browsers, Word, Google Docs and code editors copy. The samples are
//! written for these tests, not captured from those programs.

use dsh_notes::media::html::to_markdown;
use dsh_notes::secret::Raw;

#[track_caller]
fn converts(html: &str, markdown: &str) {
    assert_eq!(to_markdown(Raw::new(html)).unwrap_or_default().expose(), markdown);
}

#[test]
fn a_web_page_keeps_its_structure_and_loses_its_machinery() {
    converts(
        r##"<meta charset="utf-8"><style>p { color: red }</style><script>alert(1)</script>
        <h2>部署<a href="#deploy"><svg><title>link</title></svg></a></h2>
        <p>Read&nbsp;<a href="https://example.com/a" title="A">the <b>guide</b></a>,
        <s>not</s> <a href="javascript:go()">this</a>, and run <kbd>make</kbd>.<button>Copy</button>
        <span style="display: none">hidden</span></p>
        <ol start="3"><li>one<ul><li>inner</li></ul></li><li>two</li></ol>
        <blockquote><p>said</p></blockquote>"##,
        "## 部署\n\nRead [the **guide**](https://example.com/a), ~~not~~ this, and run `make`.\n\n\
         3. one\n   - inner\n4. two\n\n> said",
    );
}

#[test]
fn highlighted_code_becomes_a_fence_with_its_language() {
    converts(
        "<div class='highlight highlight-source-rust'><pre><span style='font-weight:700'>let</span> \
         a_b = &amp;x[0];<br>  *y</pre></div>",
        "```rust\nlet a_b = &x[0];\n  *y\n```",
    );
    converts(
        "<pre><code class='language-md'>```\nx\n```\n</code></pre>",
        "````md\n```\nx\n```\n````",
    );
}

#[test]
fn lines_from_a_code_editor_become_a_fence() {
    converts(
        "<div style=\"font-family: 'Droid Sans Mono', monospace; white-space: pre;\">\
         <div><span>if a:</span></div><br><div><span>&nbsp; &nbsp; b()</span></div></div>",
        "```\nif a:\n\n    b()\n```",
    );
}

#[test]
fn empty_paragraphs_go_but_line_breaks_and_empty_lines_of_code_stay() {
    converts("<p>a<br>b<br></p><p>&nbsp;</p><pre>c \n\n\nd</pre>", "a  \nb\n\n```\nc \n\n\nd\n```");
}

#[test]
fn task_lists_keep_their_boxes() {
    converts(
        "<ul><li><input type=checkbox checked disabled> done</li><li><input type=checkbox> open</li></ul>",
        "- [x] done\n- [ ] open",
    );
    converts(
        "<ul><li role=checkbox aria-checked=true><img src='data:image/png;base64,AA' alt='checked'>\
         <p><span>done</span></p></li></ul>",
        "- [x] done",
    );
}

#[test]
fn only_images_on_the_web_keep_their_address() {
    converts(
        "<p><img src='https://example.com/a.png' alt=a> <img src='data:image/png;base64,AAAA' alt=b> \
         <img src='file:///tmp/clip_image001.png'></p>",
        "![a](https://example.com/a.png) b",
    );
}

#[test]
fn google_docs_styles_become_emphasis_and_its_lists_nest() {
    converts(
        r#"<b style="font-weight:normal;" id="docs-internal-guid-1">
        <h1 dir="ltr"><span style="font-weight:700">Plan</span></h1>
        <p dir="ltr"><span style="font-weight:400;white-space:pre-wrap">Plain </span><span
        style="font-weight:700">bold </span><span style="font-style:italic">slanted</span><span> </span><span
        style="font-family:'Roboto Mono',monospace">a_b</span></p>
        <ul><li aria-level="1"><p role="presentation"><span>outer</span></p></li>
        <ul><li aria-level="2"><p role="presentation"><span>inner</span></p></li></ul>
        <li aria-level="1"><p role="presentation"><span>next</span></p></li></ul></b>"#,
        "# Plan\n\nPlain **bold** *slanted* `a_b`\n\n- outer\n  - inner\n- next",
    );
}

#[test]
fn words_paragraphs_become_the_lists_that_they_show() {
    let item = |level: u8, marker: &str, text: &str| {
        format!(
            "<p class=MsoListParagraph style='text-indent:-.25in;mso-list:l0 level{level} lfo1'>\
             <![if !supportLists]><span style='font-family:\"Courier New\"'><span style='mso-list:Ignore'>\
             {marker}<span>&nbsp;&nbsp;</span></span></span><![endif]>{text}<o:p></o:p></p>\n"
        )
    };
    let html = [
        "<html><head><!--[if gte mso 9]><xml>x</xml><![endif]--></head><body><!--StartFragment-->",
        &item(1, "1.", "第一"),
        &item(2, "o", "inner"),
        &item(2, "o", "<b>more</b>"),
        &item(1, "2.", "第二"),
        "<p class=MsoNormal><o:p>&nbsp;</o:p></p><p class=MsoNormal>Between</p>",
        &item(1, "·", "dot"),
    ];
    converts(&html.concat(), "1. 第一\n   - inner\n   - **more**\n2. 第二\n\nBetween\n\n- dot");
}

#[test]
fn a_table_without_headers_gets_its_first_row_as_them() {
    converts(
        "<table><colgroup><col></colgroup><tr><td><p><b>名称</b></p></td><td>B</td><td>C</td></tr>\
         <tr><th>x</th><td><p>one</p><p>two</p></td><td><a href='https://example.com'>l</a></td></tr>\
         <tr><td colspan=2>wide</td><td>z</td></tr></table>",
        "| 名称 | B | C |\n| - | - | - |\n| x | one two | [l](https://example.com) |\n| wide |   | z |",
    );
}

#[test]
fn a_cell_that_spans_rows_leaves_the_other_columns_in_place() {
    converts(
        "<table><tr><td>A</td><td>B</td></tr><tr><td rowspan=2>tall</td><td>1</td></tr>\
         <tr><td>2</td></tr></table>",
        "| A | B |\n| - | - |\n| tall | 1 |\n|   | 2 |",
    );
}

#[test]
fn a_table_used_for_layout_gives_up_its_content() {
    converts("<table><tr><td>1</td><td><pre>a\n b</pre></td></tr></table>", "1\n\n```\na\n b\n```");
}

#[test]
fn html_with_nothing_to_keep_or_nested_without_end_gives_nothing() {
    converts("<style>a {}</style><p> </p>", "");
    converts(&format!("{}deep", "<blockquote>".repeat(2000)), "");
    let deep = to_markdown(Raw::new(&format!("{}deep", "<ul><li>".repeat(95))));
    assert!(deep.unwrap().expose().ends_with("- deep"));
}

#[test]
fn bold_that_ends_in_chinese_punctuation_stays_bold() {
    converts("<p><b>注意：</b>不要</p>", "**注意：**不要");
}

#[test]
fn tags_in_any_order_never_lose_the_text_between_them() {
    let tags = "p,p style='mso-list:l0 level2',p style='mso-list:l0 level1',ul,ol,li,table,tr,th,\
        td rowspan=2,td colspan=3,thead,caption,pre,code,div,br,b style='font-weight:400',s,a,h1,\
        span style='font-weight:700',blockquote,li aria-checked=true";
    let (tags, mut random) = (Vec::from_iter(tags.split(',')), fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        let mut tag = || {
            format!("<{}{}>", ["", "", "/"][random.usize(..3)], tags[random.usize(..tags.len())])
        };
        let html: String = (0..12).map(|word| format!("{}{}w{word}w", tag(), tag())).collect();
        let markdown = to_markdown(Raw::new(&html)).unwrap();
        let lost = (0..12).find(|word| !markdown.expose().contains(&format!("w{word}w")));
        assert_eq!(lost, None, "{html}\n{}", markdown.expose());
    }
}
