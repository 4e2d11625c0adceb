//! Quotations that are really in their source, and citations that really point at them.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, TagEnd};
use regex::Regex;

use super::markup::{code, overlaps};
use crate::error::Result;
use crate::note::links::{Target, guarded, links};
use crate::secret::{Masked, Raw, scrub};
use crate::{error, text};

/// The passage as `source` has it, if the two differ in nothing but white space.
pub fn verbatim(source: &Masked, passage: &str) -> Option<Masked> {
    let wanted: String = passage.split_whitespace().collect();
    let (mut dense, mut places) = (String::new(), Vec::new());
    for (at, c) in source.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        dense.push(c);
        places.extend(at..at + c.len_utf8());
    }
    let start = dense.find(&wanted).filter(|_| wanted.contains(char::is_alphanumeric))?;
    Some(source.map(|source| source[places[start]..=places[start + wanted.len() - 1]].to_owned()))
}

/// A passage of a note as a block quote.
pub fn quoted(passage: &Masked) -> Masked {
    passage.map(crate::text::quoted)
}

/// A stranger's words on one line, in which Markdown finds no link, image, tag or fence.
pub fn inert(words: &Masked) -> Masked {
    let escaped = |c| if "\\[<`~".contains(c) { vec!['\\', c] } else { vec![c] };
    words.map(|words| text::one_line(words).chars().flat_map(escaped).collect())
}

/// The words of a Markdown text without its markup, a block to a line.
pub fn plain(markdown: Raw<&str>) -> Masked {
    let piece = |event| match event {
        Event::Text(words) | Event::Code(words) => words.into_string(),
        Event::SoftBreak | Event::HardBreak => " ".to_owned(),
        Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => {
            String::new()
        }
        Event::End(_) => "\n".to_owned(),
        _ => String::new(),
    };
    scrub(guarded(|| Parser::new(markdown.expose()).map(piece).collect::<String>()))
}

/// Turns each `[2]` of a model's text into a link to the note `ids[1]`. The text must cite, may cite
/// nothing else, and may link only to addresses that stand in `evidence`.
pub fn cite(reply: &str, ids: &[&str], evidence: &str) -> Result<Masked> {
    static CITATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[\[【]\^?([0-9]+(?:\s*[,，、–-]\s*[0-9]+)*)[\]】]").expect("valid pattern")
    });
    let is_known = |target| matches!(target, Target::Address(url) if evidence.contains(&url));
    if !links(Raw::new(reply)).into_iter().all(|link| is_known(link.target)) {
        return Err(error!(BadCitation));
    }
    let (code, mut out, mut done) = (code(Raw::new(reply)), String::new(), 0);
    for found in CITATION.captures_iter(reply) {
        let place = found.get_match().range();
        if overlaps(&code, &place) {
            continue;
        }
        let link = |number: &str| {
            let id = ids.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
            let in_table = reply[..place.start].rsplit('\n').next()?.trim_start().starts_with('|');
            Some(format!("[[{id}{}|{number}]]", if in_table { "\\" } else { "" }))
        };
        let numbers = found[1].split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let cited: Option<Vec<String>> = numbers.map(link).collect();
        let cited = cited.ok_or_else(|| error!(BadCitation))?.join(", ");
        out.extend([&reply[done..place.start], "(", &cited, ")"]);
        done = place.end;
    }
    if done == 0 { Err(error!(BadCitation)) } else { Ok(scrub(out + &reply[done..])) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passage_may_differ_in_white_space_only() {
        let source = scrub("The pool holds\n  20 连接。 Not more.");
        assert_eq!(&*verbatim(&source, " holds 20连接。").unwrap(), "holds\n  20 连接。");
        for other in ["holds 21", "the pool", " ", "."] {
            assert_eq!(verbatim(&source, other), None, "{other}");
        }
    }

    #[test]
    fn a_strangers_words_hold_no_link() {
        let words = inert(&scrub("![a](assets/x.png)\n```secret\n\\[[Note]] <img src=x>"));
        assert!(links(Raw::new(&words)).is_empty() && crate::secret::spans(&words).is_empty());
    }

    #[test]
    fn every_citation_must_point_at_evidence() {
        let cited = |reply| cite(reply, &["n-a", "n-b"], "https://a.example/x");
        assert_eq!(
            &*cited("Yes【2】 `a[9]` [1, 2] https://a.example/x").unwrap(),
            "Yes([[n-b|2]]) `a[9]` ([[n-a|1]], [[n-b|2]]) https://a.example/x"
        );
        for bad in [
            "none",
            "[3]",
            "[0]",
            "[1] https://b.example",
            "[1] ![](https://a.example/x)",
            "[1] [[x]]",
        ] {
            assert_eq!(cited(bad), Err(error!(BadCitation)), "{bad}");
        }
    }
}
