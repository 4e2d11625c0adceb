//! The parts of a note that are not prose. Each function gives sorted ranges that do not touch.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};
use regex::Regex;

use crate::note::links::{Target, guarded, links, markdown_options};
use crate::secret::{Raw, spans};
use crate::text;

/// The ranges that `pick` makes of the parser's events, without their last line ends.
pub(super) fn picked(
    text: &str,
    options: Options,
    pick: impl Fn(Event<'_>, Range<usize>) -> Option<Range<usize>>,
) -> Vec<Range<usize>> {
    let trimmed = |range: Range<usize>| range.start..range.start + text[range].trim_end().len();
    guarded(|| {
        let events = Parser::new_ext(text, markdown_options() | options).into_offset_iter();
        events.filter_map(|(event, range)| pick(event, range)).map(trimmed).collect()
    })
}

pub(super) fn overlaps(sorted: &[Range<usize>], piece: &Range<usize>) -> bool {
    let next = sorted.partition_point(|range| range.end <= piece.start);
    sorted.get(next).is_some_and(|range| range.start < piece.end)
}

/// Code blocks, inline code and secret spans.
pub fn code(text: Raw<&str>) -> Vec<Range<usize>> {
    let mut ranges = picked(text.expose(), Options::empty(), |event, range| {
        matches!(event, Event::Start(Tag::CodeBlock(_)) | Event::Code(_)).then_some(range)
    });
    ranges.extend(spans(text.expose()));
    text::union(ranges)
}

/// What a translation must leave alone: code, formulas, HTML tags, wiki links, and where other
/// links lead.
pub fn untranslatable(body: Raw<&str>) -> Vec<Range<usize>> {
    static OTHERS: LazyLock<Regex> = LazyLock::new(|| {
        let formulas = r"\\\([^\n]+?\\\)|\\\[(?s:.){1,2000}?\\\]";
        let tags = r"<!--(?s:.)*?-->|</?[a-zA-Z][a-zA-Z0-9-]*(?:\s[^<>]*)?/?>";
        let references = r"\[\^[^\]\s]+\]|(?m:^ {0,3}\[[^\]\n^]+\]:[ \t]+\S[^\r\n]*)";
        Regex::new(&[formulas, tags, references].join("|")).expect("valid pattern")
    });
    let text = body.expose();
    let mut ranges = picked(text, Options::ENABLE_MATH, |event, range| match event {
        Event::InlineMath(_) | Event::DisplayMath(_) => Some(range),
        Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. }) => {
            let inside = |opener| Some(range.start + text[range.clone()].rfind(opener)? + 2);
            match link_type {
                LinkType::Inline => inside("](").map(|start| start..range.end - 1),
                LinkType::Reference => inside("][").map(|start| start..range.end - 1),
                _ => Some(range),
            }
        }
        _ => None,
    });
    let bare = links(body).into_iter().filter(|link| {
        matches!(&link.target, Target::Address(address) if text[link.range.clone()] == **address)
    });
    ranges.extend(bare.map(|link| link.range));
    let code = code(body);
    for part in crate::secret::outside(&code, text.len()) {
        let found = OTHERS.find_iter(&text[part.clone()]);
        ranges.extend(found.map(|found| part.start + found.start()..part.start + found.end()));
    }
    ranges.extend(code);
    ranges.retain(|range| !range.is_empty());
    text::union(ranges)
}

/// How many of the links and images of `before` are not in `after`.
pub fn links_lost(before: Raw<&str>, after: Raw<&str>) -> usize {
    let address = |link: crate::note::links::Link| match link.target {
        Target::Wiki(address) | Target::Address(address) | Target::Image(address) => address,
    };
    let kept: foldhash::HashSet<String> = links(after).into_iter().map(address).collect();
    links(before).into_iter().map(address).filter(|address| !kept.contains(address)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_but_the_prose_is_kept_from_a_translation() {
        let text = "Run `ls` or [this](a.md \"t\"), ![pic](assets/a.png), [[Note|alias]] and \
            https://a.example/x_y.\n\n$x^2$ costs $5 and \\(y\\) <b>bold</b>[^1] [ref][r]\n\n\
            ```sh\necho hi\n```\n\n[r]: https://b.example\n";
        let kept: Vec<&str> =
            untranslatable(Raw::new(text)).into_iter().map(|r| &text[r]).collect();
        let expected = "`ls`;a.md \"t\";assets/a.png;[[Note|alias]];https://a.example/x_y;$x^2$;\
            \\(y\\);<b>;</b>[^1];r;```sh\necho hi\n```;[r]: https://b.example";
        assert_eq!(kept.join(";"), expected);
    }
}
