//! The body of a quote note. It is plain Markdown, so it survives any editor and the plugin:
//!
//! ```text
//! the remark
//!
//! > the passage
//!
//! [Source: title](dsh-session:ID?at=TIME&offset=BYTES)
//!
//! ### The question
//!
//! > …
//!
//! ### The whole message
//!
//! > …
//! ```

use std::ops::Range;
use std::sync::LazyLock;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex::Regex;

use super::{Message, Speaker};
use crate::i18n::Language;
use crate::note::Document;
use crate::secret::{Masked, scrub};
use crate::{t, text};

const SCHEME: &str = "dsh-session:";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
const HEADINGS: [&str; 2] = ["quote-heading-question", "quote-heading-message"];
/// With fewer letters, a passage that is not there exactly would match by chance.
pub(super) const FEWEST_LETTERS: usize = 8;

/// Where in which session a passage stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub session: String,
    /// The message's time, which unlike its number outlasts an upgrade of DSH; 0 if unknown.
    pub at: i64,
    /// The passage's start in the masked message.
    pub offset: usize,
    /// The message is a tool's output.
    pub output: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Quote {
    /// All the text that is none of the other parts.
    pub remark: Masked,
    pub passage: Masked,
    /// What the user had asked last.
    pub question: Masked,
    /// The message that holds the passage; empty if the passage is all of it.
    pub message: Masked,
    pub source: Source,
}

impl Source {
    fn address(&self) -> String {
        let Self { session, at, offset, output } = self;
        let (session, output) =
            (utf8_percent_encode(session, ESCAPED), ["", "&output"][*output as usize]);
        format!("{SCHEME}{session}?at={at}&offset={offset}{output}")
    }

    pub fn parse(address: &str) -> Option<Self> {
        let rest = address.strip_prefix(SCHEME)?;
        let (session, fields) = rest.split_once('?').unwrap_or((rest, ""));
        let field = |name: &str| fields.split('&').find_map(|field| field.strip_prefix(name));
        Some(Self {
            session: percent_decode_str(session).decode_utf8().ok()?.into_owned(),
            at: field("at=").and_then(|at| at.parse().ok()).unwrap_or(0),
            offset: field("offset=").and_then(|offset| offset.parse().ok()).unwrap_or(0),
            output: field("output").is_some(),
        })
    }

    /// Which message holds the passage, and where. Without a time, the latest that does. A passage
    /// that was copied off a screen or edited is found by its letters alone.
    pub fn locate(&self, passage: &str, messages: &[Message]) -> Option<(usize, Range<usize>)> {
        let passage = Some(passage.trim()).filter(|passage| !passage.is_empty())?;
        let candidates = || {
            let all = messages.iter().enumerate().rev();
            all.filter(|(_, message)| self.at == 0 || message.at == self.at)
        };
        let exact = candidates().find_map(|(index, message)| {
            let in_place =
                message.text.get(self.offset..).is_some_and(|rest| rest.starts_with(passage));
            let start = if in_place { self.offset } else { message.text.find(passage)? };
            Some((index, start..start + passage.len()))
        });
        exact.or_else(|| {
            let wanted: String = letters(passage).map(|(_, letter)| letter).collect();
            (wanted.chars().count() >= FEWEST_LETTERS).then_some(())?;
            candidates()
                .find_map(|(index, message)| Some((index, by_letters(&message.text, &wanted)?)))
        })
    }
}

fn letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter(|(_, c)| c.is_alphanumeric())
}

fn by_letters(text: &str, wanted: &str) -> Option<Range<usize>> {
    let all: String = letters(text).map(|(_, letter)| letter).collect();
    let before = all[..all.find(wanted)?].chars().count();
    let mut found = letters(text).skip(before).take(wanted.chars().count());
    let ((start, _), (last, letter)) = (found.next()?, found.last()?);
    Some(start..last + letter.len_utf8())
}

pub(super) fn quoted(text: &Masked) -> Masked {
    text.map(|text| crate::text::quoted(text).trim_end_matches('\n').to_owned())
}

/// The parts that hold something, with an empty line between them.
pub(super) fn paragraphs<'a>(parts: impl IntoIterator<Item = &'a Masked>) -> Masked {
    Masked::join(parts.into_iter().filter(|part| !part.trim().is_empty()), "\n\n")
}

impl Quote {
    /// `label` names the source for people.
    pub fn body(&self, label: &Masked) -> Masked {
        let label =
            label.map(|label| text::one_line(label).replace(['[', ']', '\\', '`', '<'], " "));
        let link =
            scrub(format!("[{}]({})", t!("quote-source", name = label), self.source.address()));
        let mut parts = vec![self.remark.clone(), quoted(&self.passage), link];
        for (heading, text) in HEADINGS.into_iter().zip([&self.question, &self.message]) {
            if !text.is_empty() {
                parts.extend([scrub(format!("### {}", t!(heading))), quoted(text)]);
            }
        }
        paragraphs(&parts)
    }

    /// Whether a note is a quote with a source. This is quick enough to ask for every frame.
    pub fn may_be(note: &Document) -> bool {
        static LINK: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&format!(r"\]\({SCHEME}")).expect("valid pattern"));
        note.kind() == "quote" && note.body().matches(&LINK)
    }

    /// The parts of a note that links to a place in a session, whatever its kind.
    pub fn of(note: &Document) -> Option<Self> {
        let body = note.masked_body();
        let lines: Vec<&str> = body.lines().collect();
        let (link, source) = lines.iter().enumerate().rev().find_map(|(at, line)| {
            let (_, address) =
                line.trim_end().strip_prefix('[')?.strip_suffix(')')?.rsplit_once("](")?;
            Some((at, Source::parse(address)?))
        })?;
        let mut used = vec![false; lines.len()];
        used[link] = true;
        // The quotation that is the next thing along these lines.
        let mut quotation = |along: &mut dyn Iterator<Item = usize>| {
            let along = along.skip_while(|&at| lines[at].trim().is_empty());
            let mut run: Vec<usize> = along.take_while(|&at| lines[at].starts_with('>')).collect();
            run.sort_unstable();
            run.iter().for_each(|&at| used[at] = true);
            let inner = |&at: &usize| lines[at].strip_prefix("> ").unwrap_or(&lines[at][1..]);
            body.map(|_| run.iter().map(inner).collect::<Vec<_>>().join("\n"))
        };
        let passage = quotation(&mut (0..link).rev());
        let headings = HEADINGS.map(|key| {
            let names =
                [Language::English, Language::Chinese].map(|language| language.lookup(key, &[]));
            (link..lines.len()).find(|&at| {
                let own = lines[at].trim_end().strip_prefix("### ");
                names.iter().any(|name| name.as_deref() == own)
            })
        });
        let [question, message] =
            headings.map(|at| quotation(&mut (at.map_or(lines.len(), |at| at + 1)..lines.len())));
        headings.into_iter().flatten().for_each(|at| used[at] = true);
        let runs = (0..lines.len()).collect::<Vec<_>>();
        let rest: Vec<Masked> = (runs.split(|&at| used[at]))
            .map(|run| run.iter().map(|&at| lines[at]).collect::<Vec<_>>().join("\n"))
            .map(|text| body.map(|_| text.trim_matches('\n').to_owned()))
            .collect();
        Some(Self { remark: paragraphs(&rest), passage, question, message, source })
    }

    /// Where to go for its source: the passage, or failing that its place in the message of its time.
    pub fn place(&self, messages: &[Message]) -> Option<(usize, Range<usize>)> {
        let Source { at, offset, output, .. } = self.source;
        self.source.locate(&self.passage, messages).or_else(|| {
            let own = |it: &Message| it.at == at && (it.speaker == Speaker::Output) == output;
            let index = messages.iter().position(own)?;
            let start = messages[index].text.floor_char_boundary(offset);
            Some((index, start..start))
        })
    }

    /// A passage of the message at `index`, with what surrounds it.
    pub fn cut_from(
        session: &str,
        messages: &[Message],
        index: usize,
        range: Range<usize>,
    ) -> Self {
        let message = &messages[index];
        let asked = messages[..index].iter().rfind(|earlier| earlier.speaker == Speaker::User);
        let asked = asked.filter(|_| message.speaker != Speaker::User);
        let chosen = &message.text[range.clone()];
        let offset = range.end - chosen.trim_start().len();
        let whole = chosen.trim() == message.text.trim();
        Self {
            remark: Masked::default(),
            passage: message.text.map(|_| chosen.trim().to_owned()),
            question: asked.map(|asked| around(&asked.text, 0..0)).unwrap_or_default(),
            message: if whole { Masked::default() } else { around(&message.text, range) },
            source: Source {
                session: session.to_owned(),
                at: message.at,
                offset,
                output: message.speaker == Speaker::Output,
            },
        }
    }
}

/// A message, or of a very long one what is near `range`, with a line that says what is left out.
fn around(message: &Masked, range: Range<usize>) -> Masked {
    const NEAR: usize = 32 << 10;
    let start = message.floor_char_boundary(range.start.saturating_sub(NEAR));
    let end = message.floor_char_boundary(range.end + NEAR);
    let [before, after] =
        [&message[..start], &message[end..]].map(|cut| match cut.chars().count() {
            0 => Masked::default(),
            count => t!("quote-left-out", count = count),
        });
    paragraphs([&before, &message.map(|text| text[start..end].to_owned()), &after])
}
