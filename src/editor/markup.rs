//! What each byte of a chunk is: text or markup, bold or code, and what rich mode shows instead.

use std::collections::BTreeMap;
use std::ops::{BitOr, Range};

use pulldown_cmark::{
    Alignment, BrokenLink, CodeBlockKind, Event, HeadingLevel, LinkType, Parser, Tag, TagEnd,
};

use super::chunks::OpenFence;
use super::figure::{Diagram, is_mermaid};
use super::layout::Code;
use super::motion;
use crate::note::links::{guarded, markdown_options};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u16);

impl Marks {
    pub const NONE: Self = Self(0);
    /// Syntax rather than content.
    pub const MARKUP: Self = Self(1);
    pub const BOLD: Self = Self(1 << 1);
    pub const ITALIC: Self = Self(1 << 2);
    pub const STRIKE: Self = Self(1 << 3);
    pub const CODE: Self = Self(1 << 4);
    pub const LINK: Self = Self(1 << 5);
    pub const DEAD_LINK: Self = Self(1 << 6);
    pub const HEADING: Self = Self(1 << 7);
    /// A top-level heading.
    pub const TITLE: Self = Self(1 << 8);
    pub const QUOTE: Self = Self(1 << 9);
    /// A bullet, number, checkbox or callout label.
    pub const ACCENT: Self = Self(1 << 10);
    pub const CODE_BLOCK: Self = Self(1 << 11);
    pub const SECRET: Self = Self(1 << 12);
    /// Markup that rich mode may leave out.
    pub(super) const HIDDEN: Self = Self(1 << 13);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What rich mode shows in place of some bytes.
pub enum Swap {
    Text(String),
    /// The title of the note that these bytes name.
    WikiTitle,
    /// A line across the pane.
    Rule,
}

pub struct Table {
    pub range: Range<usize>,
    pub alignments: Vec<Alignment>,
    /// The header and then each row: its range and its cells' ranges.
    pub rows: Vec<(Range<usize>, Vec<Range<usize>>)>,
    /// How wide each column would like to be, once that has been asked.
    pub natural: std::cell::OnceCell<Vec<usize>>,
}

/// Offsets are into the chunk.
#[derive(Default)]
pub struct Markup {
    pub marks: Vec<Marks>,
    /// By first byte, with the end.
    pub swaps: BTreeMap<usize, (usize, Swap)>,
    pub tables: Vec<Table>,
    pub code: Vec<Code>,
    pub diagrams: Vec<Diagram>,
    /// Where each image ends, and its address.
    pub images: Vec<(usize, String)>,
}

impl Markup {
    /// `is_defined` says whether a link label has a definition elsewhere in the note.
    pub fn of(
        text: &str,
        fence: Option<&OpenFence>,
        is_defined: &mut dyn FnMut(&str) -> bool,
    ) -> Self {
        if let Some(fence) = fence {
            let code = vec![Code { range: 0..text.len(), language: fence.language.clone() }];
            return Self { marks: vec![Marks::CODE_BLOCK; text.len()], code, ..Self::default() };
        }
        let mut markup = Self { marks: vec![Marks::MARKUP; text.len()], ..Self::default() };
        let friendly = chinese_friendly(text);
        let resolve =
            |link: BrokenLink<'_>| is_defined(&link.reference).then(|| ("".into(), "".into()));
        let mut in_code = false;
        let events: Vec<_> = guarded(|| {
            Parser::new_with_broken_link_callback(&friendly, markdown_options(), Some(resolve))
                .into_offset_iter()
                .collect()
        });
        for (event, range) in events {
            match event {
                Event::Start(tag) => {
                    in_code = matches!(tag, Tag::CodeBlock(_));
                    markup.open(text, tag, range);
                }
                Event::End(TagEnd::CodeBlock) => in_code = false,
                Event::Text(shown) => {
                    markup.content(range.clone());
                    if let Some(code) = markup.code.last_mut().filter(|_| in_code) {
                        // What looked like the closing fence may be indented too far to be one.
                        if let Some(closer) =
                            markup.swaps.last_entry().filter(|last| range.contains(last.key()))
                        {
                            closer.remove();
                            markup.diagrams.pop_if(|it| it.block.contains(&range.start));
                        }
                        if let Some(diagram) =
                            markup.diagrams.last_mut().filter(|it| it.block.contains(&range.start))
                        {
                            // The parser's copy may differ; it supplies only the spaces of a split tab.
                            diagram.source +=
                                if range.is_empty() { &shown } else { &text[range.clone()] };
                        }
                        code.range =
                            if code.range.is_empty() { range.start } else { code.range.start }
                                ..range.end;
                    } else if text[range.clone()].starts_with('&')
                        && *shown != friendly[range.clone()]
                    {
                        markup.swap(range, Swap::Text(shown.replace(char::is_control, " ")));
                    } else if text[..range.start].ends_with('\\')
                        && markup.marks[range.start - 1].has(Marks::MARKUP)
                    {
                        markup.add(range.start - 1..range.start, Marks::HIDDEN);
                    }
                }
                Event::Code(_) => markup.code_span(text, range),
                Event::Html(_) | Event::InlineHtml(_) => markup.content(range),
                Event::InlineMath(_) | Event::DisplayMath(_) => {
                    markup.add(range.clone(), Marks::CODE);
                    markup.content(range);
                }
                Event::FootnoteReference(_) => markup.footnote(text, range.start),
                Event::HardBreak => markup.add(
                    range.start..motion::line_end(text, range.start).min(range.end),
                    Marks::HIDDEN,
                ),
                Event::Rule => {
                    markup.swap(range.start..motion::line_end(text, range.start), Swap::Rule)
                }
                Event::TaskListMarker(done) => markup.checkbox(text, range, done),
                Event::End(_) | Event::SoftBreak => {}
            }
        }
        markup.quote_bars(text);
        markup
    }

    fn add(&mut self, range: Range<usize>, marks: Marks) {
        self.marks[range].iter_mut().for_each(|old| *old = *old | marks);
    }

    fn content(&mut self, range: Range<usize>) {
        self.marks[range]
            .iter_mut()
            .for_each(|old| *old = old.without(Marks::MARKUP | Marks::HIDDEN));
    }

    fn swap(&mut self, range: Range<usize>, swap: Swap) {
        if !range.is_empty() {
            self.swaps.insert(range.start, (range.end, swap));
        }
    }

    /// An element is all hidden markup until the events inside it say which bytes are content.
    fn open(&mut self, text: &str, tag: Tag<'_>, range: Range<usize>) {
        let first_line = range.start..motion::line_end(text, range.start).min(range.end);
        match tag {
            Tag::Strong => self.add(range, Marks::BOLD | Marks::HIDDEN),
            Tag::Emphasis => self.add(range, Marks::ITALIC | Marks::HIDDEN),
            Tag::Strikethrough => self.add(range, Marks::STRIKE | Marks::HIDDEN),
            Tag::Link { link_type, .. } => {
                self.add(range.clone(), Marks::LINK | Marks::HIDDEN);
                let is_wiki = matches!(link_type, LinkType::WikiLink { .. });
                if is_wiki && text[range.start + 2..range.end - 2].contains(['[', ']']) {
                    self.marks[range].fill(Marks::NONE);
                } else if link_type == (LinkType::WikiLink { has_pothole: false })
                    && range.end <= first_line.end
                {
                    self.swap(range.start + 2..range.end - 2, Swap::WikiTitle);
                } else if text[range.clone()].starts_with("[]") {
                    // With no text of its own, it would vanish.
                    self.content(range);
                }
            }
            // `![[name]]` may as well name a note, so it stays as it is written.
            Tag::Image { link_type: LinkType::WikiLink { .. }, dest_url, .. } => {
                self.content(range.clone());
                self.add(range.clone(), Marks::LINK);
                self.images.push((range.end, dest_url.into_string()));
            }
            Tag::Image { dest_url, .. } => {
                self.add(range.clone(), Marks::LINK | Marks::HIDDEN);
                self.swap(range.start..range.start + 1, Swap::Text("▣ ".into()));
                self.images.push((range.end, dest_url.into_string()));
            }
            Tag::Heading { level, .. } => {
                let title = if level == HeadingLevel::H1 { Marks::TITLE } else { Marks::NONE };
                self.add(range.clone(), Marks::HEADING | Marks::HIDDEN | title);
                let end = range.start + text[range.clone()].trim_end().len();
                let underline =
                    range.start + text[range.start..end].trim_end_matches(['=', '-']).len();
                if end > first_line.end {
                    self.swap(underline..end, Swap::Rule);
                }
            }
            Tag::BlockQuote(_) => {
                self.add(range, Marks::QUOTE);
                self.callout(text, first_line);
            }
            Tag::CodeBlock(kind) => self.code_block(text, range, kind),
            Tag::Item => {
                let rest = text[first_line.clone()].trim_start_matches([' ', '\t', '>']);
                let start = first_line.end - rest.len();
                let marker = start..start + rest.find([' ', '\t']).unwrap_or(rest.len());
                self.add(marker.clone(), Marks::ACCENT);
                if marker.len() == 1 {
                    let nested = text[..start].ends_with("  ") || text[..start].ends_with('\t');
                    self.swap(marker, Swap::Text(if nested { "◦" } else { "•" }.into()));
                }
            }
            Tag::FootnoteDefinition(_) => self.footnote(text, range.start),
            Tag::Table(alignments) => self.tables.push(Table {
                range,
                alignments,
                rows: Vec::new(),
                natural: Default::default(),
            }),
            Tag::TableHead | Tag::TableRow => {
                if matches!(tag, Tag::TableHead) {
                    self.add(range.clone(), Marks::BOLD);
                }
                self.tables
                    .last_mut()
                    .into_iter()
                    .for_each(|table| table.rows.push((range.clone(), Vec::new())));
            }
            Tag::TableCell => {
                let row = self.tables.last_mut().and_then(|table| table.rows.last_mut());
                row.into_iter().for_each(|(_, cells)| cells.push(range.clone()));
            }
            _ => {}
        }
    }

    fn code_span(&mut self, text: &str, range: Range<usize>) {
        let inner = text[range.clone()].trim_matches('`');
        let padded = inner
            .strip_prefix(' ')
            .and_then(|inner| inner.strip_suffix(' '))
            .filter(|inner| !inner.trim().is_empty());
        let edge = (range.len() - padded.unwrap_or(inner).len()) / 2;
        self.add(range.clone(), Marks::CODE | Marks::HIDDEN);
        self.content(range.start + edge..range.end - edge);
        // In a table, a bar needs its backslash even inside code.
        if self.tables.last().is_some_and(|table| table.range.contains(&range.start)) {
            for (at, _) in text[range.clone()].match_indices("\\|") {
                self.add(range.start + at..range.start + at + 1, Marks::MARKUP | Marks::HIDDEN);
            }
        }
    }

    fn code_block(&mut self, text: &str, range: Range<usize>, kind: CodeBlockKind<'_>) {
        self.add(range.clone(), Marks::CODE_BLOCK);
        let CodeBlockKind::Fenced(language) = kind else {
            return self.code.push(Code { range: 0..0, language: String::new() });
        };
        let is_diagram = is_mermaid(&language);
        self.code.push(Code { range: 0..0, language: language.into_string() });
        let block = text[range.clone()].trim_end();
        let sign = if block.starts_with('~') { '~' } else { '`' };
        let opener = block.len() - block.trim_start_matches(sign).len();
        self.swap(range.start..range.start + opener, Swap::Text("╭─ ".into()));
        let before_closer = block.trim_end_matches(sign);
        if block.len() - before_closer.len() >= opener
            && before_closer.trim_end_matches([' ', '\t', '>']).ends_with('\n')
        {
            self.swap(
                range.start + before_closer.len()..range.start + block.len(),
                Swap::Text("╰─".into()),
            );
            // A fence within it could open or close a secret span.
            if is_diagram && !before_closer[opener..].contains("```") {
                let block = range.start..range.start + block.len();
                self.diagrams.push(Diagram { block, source: String::new() });
            }
        }
    }

    fn checkbox(&mut self, text: &str, range: Range<usize>, done: bool) {
        let Some(start) = text[range.clone()].find('[').map(|at| range.start + at) else { return };
        let bullet = text[..start].trim_end_matches([' ', '\t']).len().saturating_sub(1);
        let from = if self.swaps.remove(&bullet).is_some() { bullet } else { start };
        self.add(from..range.end, Marks::ACCENT);
        self.swap(from..range.end, Swap::Text(if done { "☑" } else { "☐" }.into()));
    }

    /// `[^1]` shows as `[1]`.
    fn footnote(&mut self, text: &str, start: usize) {
        let Some((open, close)) = text[start..].find("[^").zip(text[start..].find(']')) else {
            return;
        };
        self.add(start + open..start + close + 1, Marks::ACCENT);
        self.content(start + open..start + close + 1);
        self.add(start + open + 1..start + open + 2, Marks::MARKUP | Marks::HIDDEN);
    }

    /// `> [!NOTE]` shows as a label.
    fn callout(&mut self, text: &str, line: Range<usize>) {
        let rest = text[line.clone()].trim_start_matches([' ', '>']);
        let name =
            rest.strip_prefix("[!").and_then(|rest| rest.split_once(']')).map(|(name, _)| name);
        if let Some(name) =
            name.filter(|name| !name.is_empty() && name.chars().all(char::is_alphabetic))
        {
            let start = line.end - rest.len();
            self.add(start..line.end, Marks::ACCENT | Marks::BOLD);
            let folds = usize::from(rest[name.len() + 3..].starts_with(['-', '+']));
            self.swap(
                start..start + name.len() + 3 + folds,
                Swap::Text(format!("▸ {}", name.to_uppercase())),
            );
        }
    }

    /// Indentation and quote marks stay, also in the middle of an element that spans lines.
    fn quote_bars(&mut self, text: &str) {
        for (start, line) in crate::text::lines(text) {
            for (at, byte) in (start..).zip(line.bytes()) {
                if !matches!(byte, b' ' | b'\t' | b'>') || !self.marks[at].has(Marks::MARKUP) {
                    break;
                }
                self.marks[at] = Marks::MARKUP;
            }
            let lead = line.bytes().take_while(|byte| b" \t>-*+.)0123456789".contains(byte));
            for (at, _) in (start..).zip(lead).filter(|(_, byte)| *byte == b'>') {
                if self.marks[at].has(Marks::MARKUP) && !self.marks[at].has(Marks::HIDDEN) {
                    self.swap(at..at + 1, Swap::Text("▎".into()));
                }
            }
        }
    }
}

/// CommonMark does not close `**注意：**不要`, because it expects a space after the punctuation.
/// The parser is given a copy in which the characters beside such marks are of the same sort.
/// Every offset stays the same.
pub fn chinese_friendly(text: &str) -> String {
    let mut copy = text.to_owned();
    let mut from = 0;
    while let Some(start) =
        memchr::memchr2(b'*', b'~', &text.as_bytes()[from..]).map(|at| from + at)
    {
        from = text.len() - text[start..].trim_start_matches(['*', '~']).len();
        let (Some(before), Some(after)) =
            (text[..start].chars().next_back(), text[from..].chars().next())
        else {
            continue;
        };
        let sides = [(before, start - before.len_utf8()), (after, from)];
        let sign = sides.iter().find(|(c, _)| !c.is_alphanumeric() && !c.is_whitespace());
        match (sign, sides.iter().find(|(c, _)| c.is_alphanumeric())) {
            (Some(&(sign, at)), Some(_)) if sign.len_utf8() == 3 && !('₠'..'⃐').contains(&sign) => {
                copy.replace_range(at..at + 3, "中")
            }
            (Some(_), Some(&(letter, at))) if letter.len_utf8() == 3 => {
                copy.replace_range(at..at + 3, "。")
            }
            _ => {}
        }
    }
    copy
}
