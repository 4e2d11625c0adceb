//! Links in a note's text. What stands in code is not a link.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use regex::Regex;

use crate::secret::{Masked, Raw, scrub};

/// The dialect of Markdown that notes are in.
pub fn markdown_options() -> Options {
    // The older kind of footnote needs no definition in sight, which parsing by chunks relies on.
    Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_OLD_FOOTNOTES
        | Options::ENABLE_WIKILINKS
}

/// Runs code that drives the Markdown parser, and gives nothing if that panics on an odd note.
pub fn guarded<T: Default>(parse: impl FnOnce() -> T) -> T {
    let outer = GUARDED.replace(true);
    let parsed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(parse));
    GUARDED.set(outer);
    parsed.unwrap_or_default()
}

thread_local! {
    /// Whether a panic on this thread will be caught by [`guarded`], and so is no crash.
    pub static GUARDED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// All between the brackets of `[[title#heading|alias]]`.
    Wiki(String),
    /// The address of a Markdown link, or one that stands bare in the text.
    Address(String),
    Image(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub range: Range<usize>,
    pub target: Target,
}

pub fn is_web_address(text: &str) -> bool {
    let rest = text
        .split_once("://")
        .filter(|(scheme, _)| ["http", "https"].iter().any(|web| web.eq_ignore_ascii_case(scheme)));
    rest.is_some_and(|(_, rest)| {
        !rest.is_empty() && !rest.contains(|c: char| c.is_whitespace() || c.is_control())
    })
}

/// Every link, in order.
pub fn links(text: Raw<&str>) -> Vec<Link> {
    guarded(|| parse_links(text))
}

fn parse_links(text: Raw<&str>) -> Vec<Link> {
    static BARE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"https?://[!#-;=?-_a-~]*[\w/#=&%+\-&&[:ascii:]]"#).expect("valid pattern")
    });
    let text = text.expose();
    let (mut links, mut in_code) = (Vec::<Link>::new(), false);
    for (event, range) in Parser::new_ext(text, markdown_options()).into_offset_iter() {
        let source = &text[range.clone()];
        let target = match event {
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. }, .. }) => {
                let inner = source.strip_prefix("[[").and_then(|inner| inner.strip_suffix("]]"));
                inner
                    .filter(|inner| !inner.contains(['[', ']', '\n']))
                    .map(|inner| Target::Wiki(inner.to_owned()))
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                Some(Target::Address(dest_url.into_string()))
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                Some(Target::Image(dest_url.into_string()))
            }
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                in_code = !in_code;
                None
            }
            Event::Text(_)
                if !in_code
                    && source.contains("://")
                    && links.last().is_none_or(|last| last.range.end <= range.start) =>
            {
                // The parser ends a run of text at `_` or `*`, which an address may hold.
                let found = BARE
                    .find_iter(&text[range.start..])
                    .take_while(|found| found.start() < source.len());
                let link = |found: regex::Match<'_>| Link {
                    range: range.start + found.start()..range.start + found.end(),
                    target: Target::Address(found.as_str().to_owned()),
                };
                links.extend(found.map(link));
                None
            }
            _ => None,
        };
        links.extend(target.map(|target| Link { range, target }));
    }
    links
}

/// The wiki links of masked text, each with all that stands between its brackets.
pub fn wiki_links(text: &Masked) -> Vec<(Range<usize>, Masked)> {
    let all = if text.contains("[[") { links(Raw::new(text)) } else { Vec::new() };
    all.into_iter()
        .filter_map(|link| match link.target {
            Target::Wiki(inner) => Some((link.range, scrub(inner))),
            _ => None,
        })
        .collect()
}

/// The ways to read a wiki link, each a name and a heading, best first. The plugin takes all of it
/// as the name, so a title such as `fix #12` or `a|b` is tried whole before it is split.
pub fn readings(inner: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    // In a table the pipe is escaped.
    let unaliased = inner.split_once('|').map_or(inner, |(name, _)| name.trim_end_matches('\\'));
    let split = unaliased
        .rmatch_indices('#')
        .map(move |(at, _)| (unaliased[..at].trim(), Some(unaliased[at + 1..].trim())));
    [(inner, None), (unaliased.trim(), None)].into_iter().chain(split)
}

/// Gives the wiki links for which `name_in` finds the old name the new one, keeping heading and alias.
pub fn retarget(text: Raw<&str>, name_in: impl Fn(&str) -> Option<String>, new: &str) -> Raw {
    let (mut out, mut done, source) = (String::new(), 0, text.expose());
    for link in links(text) {
        let Target::Wiki(inner) = &link.target else { continue };
        if let Some((at, old)) =
            name_in(inner).and_then(|old| Some((link.range.start + 2 + inner.find(&old)?, old)))
        {
            out.extend([&source[done..at], new]);
            done = at + old.len();
        }
    }
    (out + &source[done..]).into()
}
