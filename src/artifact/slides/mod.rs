//! A note cut into slides. The same note always gives the same deck.

mod slidev;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Parser, Tag, TagEnd};
pub use slidev::{Sources, plain_markdown};

use crate::editor::{chinese_friendly, is_mermaid};
use crate::error::Result;
use crate::note::links::{guarded, markdown_options};
use crate::secret::Masked;
use crate::{error, text};

const MOST_BYTES: usize = 1 << 20;
const MOST_SLIDES: usize = 300;
/// What fits under a heading on a slide of Slidev's default theme, in lines of text.
const ROOM: f32 = 12.0;
const CELLS_A_LINE: usize = 96;
const CODE_LINE: f32 = 0.58;
const TABLE_ROW: f32 = 1.7;
const FIGURE: f32 = 10.0;

/// The title of the note that has this id.
type TitleOf<'a> = &'a dyn Fn(&str) -> Option<String>;

pub struct Slide {
    /// Without the markup of a heading.
    pub title: String,
    /// Its Markdown, starting with its heading, which a continued slide repeats.
    pub text: String,
    /// Under 1 if one paragraph or item is more than a slide holds.
    zoom: f32,
}

pub struct Deck {
    /// The first is the cover.
    pub slides: Vec<Slide>,
    /// The note's link definitions, which any slide may need.
    definitions: String,
}

/// A part of the note that is not cut any further.
#[derive(Default)]
struct Piece {
    range: Range<usize>,
    /// The table or code block that it is a row of.
    frame: Option<Frame>,
    height: f32,
    heading: Option<(HeadingLevel, String)>,
    is_rule: bool,
}

/// The lines that each slide repeats around its share of a long table or code block.
#[derive(Clone, PartialEq)]
struct Frame {
    head: Range<usize>,
    tail: String,
    height: f32,
}

fn lines_of(text: &str) -> f32 {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| text::width(line).div_ceil(CELLS_A_LINE) as f32).sum()
}

/// Each block at the top level, with lists cut into items, and tables and code into rows.
fn pieces(body: &str, title_of: TitleOf<'_>) -> (Vec<Piece>, String) {
    let friendly = chinese_friendly(body);
    let parser = Parser::new_ext(&friendly, markdown_options());
    let mut spans: Vec<_> =
        parser.reference_definitions().iter().map(|(_, it)| it.span.clone()).collect();
    spans.sort_by_key(|span| span.start);
    let definitions = spans.into_iter().map(|span| format!("{}\n", &body[span])).collect();
    let (mut pieces, mut depth, mut names_a_note) = (Vec::<Piece>::new(), 0, false);
    for (event, range) in parser.into_offset_iter() {
        let start = body[..range.start].trim_end_matches([' ', '\t']).len();
        let (source, whole) = (&body[start..range.end], start..range.end);
        let piece = |height| Piece { range: whole.clone(), height, ..Piece::default() };
        let rows = |head: usize, closed: bool, tail: String, each: f32| {
            let lines: Vec<_> = text::lines(source)
                .map(|(at, _)| start + at)
                .filter(|&at| at < range.end)
                .chain([range.end])
                .collect();
            let head = head.min(lines.len() - 1);
            let frame = Frame { head: start..lines[head], tail, height: each.max(1.0) };
            let inner = &lines[head..(lines.len() - usize::from(closed)).max(head)];
            let row = |ends: &[usize]| Piece {
                range: ends[0]..ends[1],
                frame: Some(frame.clone()),
                height: each + 0.8 * (lines_of(&body[ends[0]..ends[1]]) - 1.0).max(0.0),
                ..Piece::default()
            };
            let rows: Vec<_> = inner.windows(2).map(row).collect();
            if rows.is_empty() { vec![piece(each)] } else { rows }
        };
        match (&event, depth) {
            // A list is only its items.
            (Event::Start(Tag::List(_)) | Event::End(TagEnd::List(_)), 0) => continue,
            (Event::Rule, 0) => pieces.push(Piece { is_rule: true, ..piece(0.0) }),
            (Event::Start(Tag::Heading { level, .. }), 0) => {
                pieces.push(Piece { heading: Some((*level, String::new())), ..piece(1.5) })
            }
            (Event::Start(Tag::Table(_)), 0) => {
                pieces.extend(rows(2, false, String::new(), TABLE_ROW))
            }
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), 0) if is_mermaid(info) => {
                pieces.push(piece(FIGURE))
            }
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))), 0) => {
                let opener = source.trim_start();
                let fence = &opener[..opener.len() - opener.trim_start_matches(&opener[..1]).len()];
                let closed = source
                    .lines()
                    .skip(1)
                    .last()
                    .is_some_and(|last| last.trim().starts_with(fence));
                pieces.extend(rows(1, closed, format!("{fence}\n"), CODE_LINE));
            }
            (Event::Start(Tag::Item), 0) => pieces.push(piece(lines_of(source))),
            (Event::Start(_), 0) => pieces.push(piece(0.85 * lines_of(source) + 0.55)),
            (Event::Start(Tag::Image { dest_url, .. }), _) if dest_url.contains("assets/") => {
                pieces.last_mut().into_iter().for_each(|piece| piece.height += FIGURE - 1.5)
            }
            (Event::Text(_) | Event::Code(_), _) => {
                if let Some((_, title)) = pieces.last_mut().and_then(|piece| piece.heading.as_mut())
                {
                    let words = body[range.clone()].trim_matches('`');
                    *title +=
                        names_a_note.then(|| title_of(words)).flatten().as_deref().unwrap_or(words);
                }
            }
            _ => {}
        }
        names_a_note = matches!(
            event,
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { has_pothole: false }, .. })
        );
        depth +=
            i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    (pieces, definitions)
}

/// The Markdown of pieces that follow each other.
fn joined(body: &str, pieces: &[Piece]) -> String {
    let (Some(first), Some(last)) = (pieces.first(), pieces.last()) else { return String::new() };
    let head = first.frame.as_ref().map_or("", |frame| &body[frame.head.clone()]);
    let text = &body[first.range.start..last.range.end];
    let tail = last.frame.as_ref().map_or("", |frame| &frame.tail);
    format!("{head}{text}{}{tail}", if text.ends_with('\n') { "" } else { "\n" })
}

fn height(pieces: &[Piece]) -> f32 {
    let runs = pieces.chunk_by(|a, b| a.frame == b.frame);
    let frames = runs.filter_map(|run| Some(run[0].frame.as_ref()?.height));
    frames.chain(pieces.iter().map(|piece| piece.height)).sum()
}

/// How many of the pieces go on the next slide. A table, a code block or a smaller heading's text
/// starts on a new one rather than be cut, if that is enough.
fn fitting(pieces: &[Piece]) -> usize {
    let mut count = (2..=pieces.len())
        .find(|&count| height(&pieces[..count]) > ROOM)
        .map_or(pieces.len(), |count| count - 1);
    if let Some(frame) = pieces.get(count).map(|next| &next.frame).filter(|frame| frame.is_some()) {
        let start = pieces.iter().position(|piece| piece.frame == *frame).unwrap_or(0);
        let length =
            pieces[start..].iter().take(40).take_while(|piece| piece.frame == *frame).count();
        if start > 0 && height(&pieces[start..start + length]) <= ROOM {
            count = start;
        }
    }
    count - usize::from(1 < count && count < pieces.len() && pieces[count - 1].heading.is_some())
}

impl Deck {
    /// A slide starts at each `---` and each heading of the two largest sizes, and goes on to another
    /// when it is full. A note without such headings is cut at its largest.
    pub fn of(title: &Masked, body: &Masked, title_of: TitleOf<'_>) -> Result<Self> {
        if body.len() > MOST_BYTES {
            return Err(error!(DeckTooLarge, most = MOST_SLIDES));
        }
        let (title, body) =
            (text::one_line(&title.for_people()), text::harmless(&body.for_people()));
        let (mut pieces, definitions) = guarded(|| pieces(&body, title_of));
        let level = |piece: &Piece| piece.heading.as_ref().map(|(level, _)| *level);
        let mut cover = Slide { text: format!("# {}\n", plain_markdown(&title)), title, zoom: 1.0 };
        let opens =
            pieces.first().and_then(|piece| piece.heading.clone()).filter(|(size, words)| {
                *words == cover.title
                    || *size == HeadingLevel::H1
                        && pieces.iter().filter(|piece| level(piece) == Some(*size)).count() == 1
            });
        if let Some((_, title)) = opens {
            cover = Slide { title, text: joined(&body, &[pieces.remove(0)]), zoom: 1.0 };
        }
        let cuts_at = pieces.iter().filter_map(level).min().max(Some(HeadingLevel::H2));
        let cuts =
            |piece: &Piece| piece.is_rule || level(piece).is_some() && level(piece) <= cuts_at;
        let mut slides = vec![cover];
        for (at, section) in pieces.chunk_by(|_, next| !cuts(next)).enumerate() {
            let (lead, mut rest) = section.split_at(usize::from(cuts(&section[0])));
            let heading = lead.first().and_then(|piece| piece.heading.as_ref());
            match (heading, rest) {
                (None, []) => continue,
                (None, [line])
                    if at == 0 && lead.is_empty() && line.frame.is_none() && line.height < 3.0 =>
                {
                    slides[0].text += &format!("\n{}", joined(&body, rest));
                    continue;
                }
                _ => {}
            }
            let (title, head) = match heading {
                Some((_, title)) => (title.clone(), joined(&body, lead) + "\n"),
                None => (slides[0].title.clone(), String::new()),
            };
            loop {
                let (shown, later) = rest.split_at(fitting(rest));
                slides.push(Slide {
                    title: title.clone(),
                    text: head.clone() + &joined(&body, shown),
                    zoom: ROOM / height(shown).max(ROOM),
                });
                if slides.len() > MOST_SLIDES {
                    return Err(error!(DeckTooLarge, most = MOST_SLIDES));
                }
                rest = later;
                if rest.is_empty() {
                    break;
                }
            }
        }
        Ok(Self { slides, definitions })
    }

    /// A slide's Markdown, with what its links need.
    pub fn markdown(&self, slide: &Slide) -> String {
        let text = slide.text.to_lowercase();
        let used = |line: &&str| {
            line.split_inclusive(']')
                .next()
                .is_some_and(|label| text.contains(&label.trim().to_lowercase()))
        };
        let definitions: String =
            self.definitions.lines().filter(used).flat_map(|line| ["\n", line]).collect();
        format!("{}{definitions}", slide.text)
    }
}
