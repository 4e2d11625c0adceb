//! Turns the HTML on a clipboard into Markdown that a person might have typed.

mod tidy;
mod word;

use std::sync::LazyLock;

use htmd::element_handler::{HandlerResult, Handlers};
use htmd::options::{BulletListMarker, HrStyle, NestingDepthLimit, Options};
use htmd::{Element, HtmlToMarkdown};
use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;

use crate::secret::Raw;
use crate::text;

/// The converter recurses, and must fit a thread's stack.
const DEEPEST: usize = 200;

/// Whether so many elements are open at once that parsing would take minutes. It only counts tags,
/// so it leaves out those that need no end, and allows for many that are never closed.
pub fn is_too_deep(html: &str) -> bool {
    const NO_END: &str = "area base br col embed hr img input link meta source track wbr \
        p li dt dd tr td th option path";
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("<(/?)([A-Za-z][A-Za-z0-9-]*)").expect("valid pattern"));
    let (mut open, mut depth) = (foldhash::HashMap::<String, usize>::default(), 0);
    TAG.captures_iter(html).any(|tag| {
        let name = tag[2].to_ascii_lowercase();
        if !NO_END.split_whitespace().any(|it| it == name) {
            let count = open.entry(name).or_default();
            let now = if tag[1].is_empty() { *count + 1 } else { count.saturating_sub(1) };
            depth = depth + now - std::mem::replace(count, now);
        }
        depth > 25 * DEEPEST
    })
}

/// `None` if there is nothing in it to keep, or it nests too deeply.
pub fn to_markdown(html: Raw<&str>) -> Option<Raw> {
    if is_too_deep(html.expose()) {
        return None;
    }
    let options = Options {
        hr_style: HrStyle::Dashes,
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        bare_pre_as_code_block: true,
        // Padding by characters misaligns Chinese, and rich mode aligns tables anyway.
        pad_table_cells: false,
        nesting_depth_limit: NestingDepthLimit::Error(DEEPEST),
        ..Options::default()
    };
    let converter = HtmlToMarkdown::builder()
        .options(options)
        .add_handler(vec!["del"], struck)
        .add_handler(vec!["input"], checkbox)
        .build();
    let markdown = converter.convert(&*tidy::tidy(html.expose())).ok()?;
    Some(Raw::from(without_padding(&markdown).trim())).filter(|markdown| !markdown.is_blank())
}

/// Drops what empty paragraphs and removed elements leave: spaces at line ends and runs of empty
/// lines. Code stays as it is.
fn without_padding(markdown: &str) -> String {
    let events = Parser::new(markdown).into_offset_iter();
    let blocks = events.filter(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(_))));
    let mut code = blocks.map(|(_, range)| range).peekable();
    let (mut out, mut lines) = (String::new(), text::lines(markdown).peekable());
    while let Some((start, line)) = lines.next() {
        while code.next_if(|block| block.end <= start).is_some() {}
        let in_code = code.peek().is_some_and(|block| block.start <= start);
        let goes_on = lines.peek().is_some_and(|(_, next)| !next.trim().is_empty());
        let hard_break = line.ends_with("  ") && goes_on && !line.trim().is_empty();
        let line = if in_code || hard_break { line } else { line.trim_end() };
        if in_code || !line.is_empty() || !out.ends_with("\n\n") {
            out.extend([line, "\n"]);
        }
    }
    out
}

fn struck(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let content = handlers.walk_children(element.node, element.context).content;
    let words = content.trim();
    let marked = (!words.is_empty()).then(|| content.replacen(words, &format!("~~{words}~~"), 1));
    Some(marked.unwrap_or(content).into())
}

/// Tidying leaves no other kind of input.
fn checkbox(_: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let checked = element.node.attr("checked").is_some();
    Some(if checked { "[x] " } else { "[ ] " }.into())
}
