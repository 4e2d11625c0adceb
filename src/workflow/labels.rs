//! Titles, tags and other single lines from a model.

use crate::error::Result;
use crate::note::Document;
use crate::{error, text};

const MOST_TAGS: usize = 3;
/// These mean something to the program.
const RESERVED: [&str; 3] = ["quick", "quote", "convention"];

/// A reply that must be one line of at most `cells`, without the quotes or marks around it.
pub fn line(reply: &str, cells: usize) -> Result<String> {
    let mut bare = reply.trim().trim_start_matches('#').trim();
    for (open, close) in [("**", "**"), ("\"", "\""), ("“", "”"), ("《", "》"), ("「", "」")]
    {
        let inner = bare.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        bare = inner.filter(|inner| !inner.contains(close)).unwrap_or(bare);
    }
    let fits = !bare.contains('\n') && !bare.contains("******") && text::width(bare) <= cells;
    let usable = fits && bare.contains(char::is_alphanumeric) && !bare.starts_with('{');
    usable.then(|| text::one_line(bare)).ok_or_else(|| error!(ModelReply))
}

fn is_offered(tag: &str) -> bool {
    !RESERVED.contains(&tag) && !tag.starts_with("color-") && !tag.contains('*')
}

/// The usable ones among `proposed`, spelled as in `known` where they are there.
pub fn tags(proposed: &[String], known: &[&str]) -> Vec<String> {
    let mut tags: Vec<String> = Vec::new();
    for tag in proposed {
        let tag = tag.trim().trim_start_matches('#').to_lowercase();
        let plain = |tag: &String| {
            (1..=32).contains(&text::width(tag))
                && tag.starts_with(char::is_alphanumeric)
                && tag.chars().all(|c| c.is_alphanumeric() || "-_/.+".contains(c))
        };
        let known = known.iter().find(|known| known.to_lowercase() == tag);
        let tag =
            known.map(|known| (*known).to_owned()).or(Some(tag.replace(' ', "-")).filter(plain));
        tags.extend(tag.filter(|tag| is_offered(tag) && !tags.contains(tag)));
    }
    tags.truncate(MOST_TAGS);
    tags
}

/// The tags worth offering to a model, the most used first.
pub fn commonest<'a>(uses: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut counts = foldhash::HashMap::<&str, isize>::default();
    uses.for_each(|tag| *counts.entry(tag).or_default() += 1);
    let mut tags: Vec<&str> = counts.keys().copied().filter(|tag| is_offered(tag)).collect();
    tags.sort_by_key(|tag| (-counts[tag], *tag));
    tags
}

/// The tags that a note made from this one gets.
pub fn inherited(note: &Document) -> Vec<String> {
    let mut blank = Document::new("n", 0);
    let mut tags = note.tags();
    tags.retain(|tag| is_offered(tag) && blank.set_tags(std::slice::from_ref(tag)).is_ok());
    tags
}

/// Of the title, the tags and the kind, to tell later which of them has been changed.
pub fn fingerprints(note: &Document) -> [u64; 3] {
    [note.title().expose(), &note.tags().join("\n"), &note.kind()]
        .map(|text| xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_loses_its_wrapping_and_a_speech_is_refused() {
        assert_eq!(line("# “连接池”\n", 80).unwrap(), "连接池");
        assert_eq!(line("\"a\" and \"b\"", 80).unwrap(), "\"a\" and \"b\"");
        for bad in ["Sure!\nA title", "...", "key ******", "{\"title\": 1}", &"long ".repeat(30)] {
            assert!(line(bad, 80).is_err(), "{bad}");
        }
    }

    #[test]
    fn known_tags_keep_their_spelling_and_odd_ones_are_dropped() {
        let proposed =
            ["#REDIS", "convention", "a, b", "color-rose", "On Call", "redis", "运维", "x"];
        assert_eq!(tags(&proposed.map(String::from), &["Redis"]), ["Redis", "on-call", "运维"]);
    }
}
