//! Turning words of a note into wiki links, and choosing the titles that a model is offered.

use foldhash::HashSet;
use pulldown_cmark::{Event, Options, Tag};

use super::markup::{overlaps, picked, untranslatable};
use super::similar::tokens;
use crate::note::Document;
use crate::note::derive::missing_fence;
use crate::secret::Raw;
use crate::text;

/// Whether a name can stand between the brackets of a wiki link and mean only itself.
pub fn is_linkable(name: &str) -> bool {
    !name.is_empty() && name.trim() == name && !name.contains(['[', ']', '|', '\n', '\\', '`'])
}

/// Links the first place where `phrase` stands as whole words in prose. False if there is none.
pub fn link_phrase(note: &mut Document, phrase: &str, name: &str) -> bool {
    let (body, phrase) = (note.body(), phrase.trim());
    let source = body.expose();
    let mut taken = picked(source, Options::empty(), |event, range| {
        let own = |tag| matches!(tag, Tag::Link { .. } | Tag::Image { .. } | Tag::Heading { .. });
        matches!(event, Event::Start(tag) if own(tag.clone())).then_some(range)
    });
    taken.extend(untranslatable(body));
    // A link around a value's label would uncover the value.
    taken.extend(body.credential_lines());
    let taken = text::union(taken);
    let in_word = |c: char| c.is_alphanumeric() && c < '\u{2e80}' || c == '_';
    let free = |&(at, _): &(usize, &str)| {
        let (before, after) = (&source[..at], &source[at + phrase.len()..]);
        !(overlaps(&taken, &(at..at + phrase.len()))
            || before.ends_with(in_word) && phrase.starts_with(in_word)
            || after.starts_with(in_word) && phrase.ends_with(in_word)
            || before.ends_with(['[', '!', '\\', '#', '/'])
            || after.starts_with([']', '/']))
    };
    let Some((at, _)) = source.match_indices(phrase).filter(|_| is_linkable(phrase)).find(free)
    else {
        return false;
    };
    let tables = picked(source, Options::empty(), |event, range| {
        matches!(event, Event::Start(Tag::Table(_))).then_some(range)
    });
    let pipe = if overlaps(&tables, &(at..at + 1)) { "\\|" } else { "|" };
    let alias = if phrase == name { String::new() } else { format!("{pipe}{phrase}") };
    let linked = format!("{}[[{name}{alias}]]{}", &source[..at], &source[at + phrase.len()..]);
    note.set_body(Raw::new(&linked));
    true
}

/// The `most` items whose titles have the greatest share of their words in `text`.
pub fn likeliest<'a, T>(
    text: &str,
    items: impl Iterator<Item = (&'a str, T)>,
    most: usize,
) -> Vec<T> {
    let mut known = HashSet::default();
    tokens(text, |token| _ = known.insert(token));
    let score = |title| {
        let (mut found, mut all) = (0, 0);
        tokens(title, |token| {
            (found, all) = (found + usize::from(known.contains(&token)), all + 1)
        });
        std::cmp::Reverse((100 * found / all.max(1), found))
    };
    let mut scored: Vec<_> = items.map(|(title, item)| ((score(title), title), item)).collect();
    scored.sort_by_key(|(key, _)| *key);
    scored.into_iter().take(most).map(|(_, item)| item).collect()
}

/// Adds text at the end, after an empty line and outside any block that the note leaves open.
pub fn add_paragraph(note: &mut Document, paragraph: &str) {
    let body = note.body().expose().trim_end().to_owned();
    let fence = missing_fence(&body).map(|fence| fence + "\n").unwrap_or_default();
    note.set_body(Raw::new(&body));
    note.append(Raw::new(&format!(
        "{fence}{}{paragraph}",
        if body.is_empty() { "" } else { "\n" }
    )));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_in_prose_become_links() {
        let before = "# Redis\n`Redis` Rediscover [Redis](x) https://a.example/Redis $Redis$\n\n";
        for (rest, name, expected) in [
            ("用Redis缓存 Redis", "Redis", "用[[Redis]]缓存 Redis"),
            ("| a |\n|---|\n| Redis |", "Cache", "| a |\n|---|\n| [[Cache\\|Redis]] |"),
            ("Redis password: abcd1234", "Redis", "Redis password: abcd1234"),
        ] {
            let mut note = Document::parse("n", format!("{before}{rest}").into()).unwrap();
            assert_eq!(link_phrase(&mut note, "Redis", name), rest != expected);
            assert_eq!(note.body().expose(), format!("{before}{expected}"));
        }
    }

    #[test]
    fn titles_that_the_text_mentions_come_first() {
        let titles =
            ["Holidays", "连接池配置", "Redis cluster", "redis"].map(|title| (title, title));
        let best = likeliest("Redis 的连接池满了", titles.into_iter(), 3);
        assert_eq!(best, ["redis", "连接池配置", "Redis cluster"]);
    }
}
