//! Finds where a Markdown text points at notes and files, in order to point it elsewhere.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};
use regex::Regex;

use super::write::Target;
use crate::note::Document;
use crate::note::links::{guarded, markdown_options};

pub enum Pointer<'a> {
    /// `[[inner]]`, or with a leading `!`.
    Wiki { inner: &'a str, embeds: bool },
    /// `[text](address)` or `[text][label]`, as a whole.
    Link { text: &'a str, address: &'a str },
    /// Only the address of a link, an image, a definition or an `<img>`.
    Address(&'a str),
}

/// The address at the start of `range`, without its angle brackets; `range` may go on to a title.
fn address_in(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    match rest.strip_prefix('<') {
        Some(inner) => start + 1..start + 1 + inner.find('>').unwrap_or(inner.len()),
        None => start..start + rest.find(char::is_whitespace).unwrap_or(rest.len()),
    }
}

/// The text with each pointer outside code replaced by what `with` gives for it, if anything.
/// Its second argument is how a pipe is written there, which in a table is with a backslash.
pub fn rewrite(text: &str, mut with: impl FnMut(Pointer<'_>, &str) -> Option<String>) -> String {
    static SOURCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i)<(?:img|a|source|video|audio)\b[^>]*?\s(?:src|href)\s*=\s*(?:"([^"]*)"|'([^']*)')"#)
            .expect("valid pattern")
    });
    if !text.contains(['[', '<']) {
        return text.to_owned();
    }
    let mut edits: Vec<(Range<usize>, String)> = guarded(|| {
        let events = Parser::new_ext(text, markdown_options()).into_offset_iter();
        let definitions = events.reference_definitions().iter().filter_map(|(_, it)| {
            Some(address_in(
                text,
                it.span.start + text[it.span.clone()].find("]:")? + 2..it.span.end,
            ))
        });
        let (mut addresses, mut edits, mut pipe) = (Vec::from_iter(definitions), Vec::new(), "|");
        for (event, range) in events {
            let source = &text[range.clone()];
            let (kind, address) = match &event {
                Event::Start(
                    Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. },
                ) => (*link_type, dest_url),
                other => {
                    match other {
                        Event::Start(Tag::Table(_)) => pipe = "\\|",
                        Event::End(TagEnd::Table) => pipe = "|",
                        Event::InlineHtml(_) | Event::Start(Tag::HtmlBlock) => {
                            let found = SOURCE.captures_iter(source);
                            let found = found.filter_map(|it| it.get(1).or(it.get(2)));
                            addresses.extend(
                                found.map(|it| range.start + it.start()..range.start + it.end()),
                            );
                        }
                        _ => {}
                    }
                    continue;
                }
            };
            let embeds = source.starts_with('!');
            let inner = source[usize::from(embeds)..].strip_prefix('[').unwrap_or_default();
            let whole = match kind {
                LinkType::WikiLink { .. } => {
                    let inner = inner.strip_prefix('[').and_then(|it| it.strip_suffix("]]"));
                    inner.map(|inner| Pointer::Wiki { inner, embeds })
                }
                _ => inner
                    .split_once(']')
                    .filter(|(text, _)| !embeds && !text.contains('['))
                    .map(|(text, _)| Pointer::Link { text, address }),
            };
            match (whole.and_then(|whole| with(whole, pipe)), source.rfind("](")) {
                (Some(new), _) => edits.push((range, new)),
                (None, Some(at)) if kind == LinkType::Inline => {
                    addresses.push(address_in(text, range.start + at + 2..range.end - 1))
                }
                _ => {}
            }
        }
        let moved = |at: Range<usize>| Some((at.clone(), with(Pointer::Address(&text[at]), "|")?));
        edits.extend(addresses.into_iter().filter_map(moved));
        edits
    });
    edits.sort_by_key(|(range, _)| range.start);
    let (mut out, mut done) = (String::with_capacity(text.len()), 0);
    for (range, new) in &edits {
        if range.start >= done {
            out.extend([&text[done..range.start], new]);
            done = range.end;
        }
    }
    out + &text[done..]
}

/// A wiki link to `target`, at a heading and under another text if there are any.
pub fn wiki(target: &str, heading: Option<&str>, shown: Option<&str>, pipe: &str) -> String {
    let plain = |text: &str| crate::text::one_line(text).replace(['[', ']', '|'], " ");
    let heading = heading.map(|heading| format!("#{}", plain(heading))).unwrap_or_default();
    let shown = shown.filter(|shown| *shown != target && !shown.trim().is_empty());
    let shown = shown.map(|shown| format!("{pipe}{}", plain(shown))).unwrap_or_default();
    format!("[[{target}{heading}{shown}]]")
}

/// The text after the pipe of a wiki link that names its note `name`.
pub fn alias<'a>(inner: &'a str, name: &str) -> Option<&'a str> {
    inner.split_once('|').filter(|_| inner != name).map(|(_, alias)| alias)
}

/// Whether two notes have the same text, however each spells its links to the same notes.
pub fn same_text(a: &Document, b: &Document, targets: &HashMap<String, Target>) -> bool {
    let by_ids = |note: &Document| {
        rewrite(note.body().expose(), |pointer, pipe| {
            let Pointer::Wiki { inner, .. } = pointer else { return None };
            let Target { id, name, heading } = targets.get(inner)?;
            Some(wiki(id, heading.as_deref(), None, pipe) + own_alias(inner, name, id, targets))
        })
    };
    by_ids(a) == by_ids(b)
}

/// A link's alias, unless that is just another name of its note, which a rewrite puts there.
fn own_alias<'a>(
    inner: &'a str,
    name: &str,
    id: &str,
    targets: &HashMap<String, Target>,
) -> &'a str {
    let names_it = |alias: &&str| targets.get(*alias).is_some_and(|target| target.id == id);
    alias(inner, name).filter(|alias| !names_it(alias)).unwrap_or_default()
}
