//! Cutting a note at its headings.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::markup::overlaps;
use crate::note::Document;
use crate::note::links::{guarded, markdown_options};
use crate::secret::{Raw, spans};

pub struct Chapter {
    pub heading: Raw,
    /// With its heading, and the definitions of the links and footnotes that it uses.
    pub text: Raw,
}

#[derive(Default)]
struct Outline {
    /// Level, start and words.
    headings: Vec<(usize, usize, String)>,
    /// A label such as `[^1]`, and where it is defined.
    definitions: Vec<(String, Range<usize>)>,
}

fn outline(text: &str) -> Outline {
    let (parser, secret) = (Parser::new_ext(text, markdown_options()), spans(text));
    let known = parser.reference_definitions().iter();
    let definitions = known.map(|(label, it)| (format!("[{label}]"), it.span.clone())).collect();
    let (mut outline, mut depth, mut in_heading) =
        (Outline { definitions, headings: Vec::new() }, 0, false);
    for (event, range) in parser.into_offset_iter() {
        match &event {
            Event::Start(Tag::Heading { level, .. })
                if depth == 0 && !overlaps(&secret, &range) =>
            {
                outline.headings.push((*level as usize, range.start, String::new()));
                in_heading = true;
            }
            Event::End(TagEnd::Heading(_)) => in_heading = false,
            Event::Text(words) | Event::Code(words) if in_heading => {
                outline.headings.last_mut().into_iter().for_each(|heading| heading.2 += words)
            }
            Event::Start(Tag::FootnoteDefinition(label)) => {
                outline.definitions.push((format!("[^{label}]"), range));
            }
            _ => {}
        }
        depth +=
            i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    outline.definitions.retain(|(_, range)| !overlaps(&secret, range));
    outline.definitions.sort_by_key(|(_, range)| range.start);
    outline
}

/// What stands before the first chapter, and the chapters. They begin at the highest level that
/// has two headings, and at any higher heading after that.
pub fn split(note: &Document) -> Option<(Raw, Vec<Chapter>)> {
    let (body, end) = (note.body(), note.line_end());
    let text = body.expose();
    let Outline { mut headings, definitions } = guarded(|| outline(text));
    let level = (1..=6).find(|level| headings.iter().filter(|it| it.0 == *level).count() > 1)?;
    headings.drain(..headings.iter().position(|heading| heading.0 == level)?);
    headings.retain(|heading| heading.0 <= level);
    let part = |range: Range<usize>| {
        let (mut part, lower) =
            (text[range.clone()].trim_end().to_owned(), text[range.clone()].to_lowercase());
        for (label, place) in &definitions {
            if !range.contains(&place.start) && lower.contains(&label.to_lowercase()) {
                part.extend([end, end, text[place.clone()].trim_end()]);
            }
        }
        Raw::from(part)
    };
    let ends = headings.iter().skip(1).map(|heading| heading.1).chain([text.len()]);
    let chapters = headings.iter().zip(ends).map(|((_, start, words), end)| Chapter {
        heading: words.as_str().into(),
        text: part(*start..end),
    });
    Some((part(0..headings[0].1), chapters.collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chapters_begin_at_real_headings_and_take_their_definitions_along() {
        let body = "# Book\nintro\n\n## One `a`\n[x][R]\n```\n## code\n```\n### deep\n> ## quoted\n\n\
            Two\n---\n```secret\n## hidden\n```\n\n[r]: https://a.example\n";
        let (intro, chapters) = split(&Document::parse("n", body.into()).unwrap()).unwrap();
        assert_eq!(intro.expose(), "# Book\nintro");
        let headings: Vec<&str> = chapters.iter().map(|it| it.heading.expose()).collect();
        assert_eq!(headings, ["One a", "Two"]);
        assert!(chapters[0].text.expose().ends_with("> ## quoted\n\n[r]: https://a.example"));
        assert!(split(&Document::parse("n", "# One\n## Two\n".into()).unwrap()).is_none());
    }
}
