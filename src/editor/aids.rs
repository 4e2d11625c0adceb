//! Writing aids. They edit the source, so they work the same in both modes.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::motion::{self, Class};
use super::prefix::Prefix;
use super::{Buffer, Editor};
use crate::note::links::{guarded, is_web_address, markdown_options};
use crate::secret::{Fence, Raw};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Each Chinese character is a word, as word processors count them.
    pub words: usize,
    /// Graphemes other than white space.
    pub characters: usize,
}

pub struct Heading {
    pub at: usize,
    pub level: usize,
    pub text: Raw,
}

impl Counts {
    pub fn of(text: Raw<&str>) -> Self {
        use unicode_segmentation::UnicodeSegmentation;
        let (mut counts, mut in_word) = (Self::default(), false);
        for first in text.expose().graphemes(true).filter_map(|grapheme| grapheme.chars().next()) {
            let class = motion::class(first);
            counts.characters += usize::from(class != Class::Space);
            counts.words += usize::from(class == Class::Han || class == Class::Letter && !in_word);
            in_word = class == Class::Letter
                || in_word && (class == Class::Sign && first.is_ascii() || first == '’');
        }
        counts
    }
}

impl Editor {
    /// Enter: continues a list or quote, ends an empty one, and otherwise keeps the indentation.
    pub fn new_line(&mut self) {
        let in_code = self.in_code(self.buffer.cursor());
        let buffer = &mut self.buffer;
        let target = buffer.target();
        let line = motion::line_around(&buffer.text, target.start);
        let text = &buffer.text[line.clone()];
        let prefix = if in_code {
            Prefix::of(&text[..text.len() - text.trim_start().len()])
        } else {
            Prefix::of(text)
        };
        let indent = &text[..prefix.indent];
        if target.start - line.start < prefix.end {
            buffer.put(target, buffer.line_end());
        } else if !in_code
            && prefix.end > 0
            && text[prefix.end..].trim().is_empty()
            && target.is_empty()
        {
            if prefix.marker.is_some() && buffer.outer_item(line.start).is_some() {
                return buffer.shift_lines(false);
            }
            let kept = if prefix.marker.is_some() && indent.contains('>') {
                prefix.indent
            } else {
                indent.rfind('>').unwrap_or(0)
            };
            buffer.put(line.start + kept..line.end, "");
        } else {
            let marker = prefix.marker.map(|marker| {
                let (number, sign) = text[marker.clone()].split_at(marker.len() - 1);
                let number = number
                    .parse::<u64>()
                    .map(|number| (number + 1).to_string())
                    .unwrap_or_default();
                format!("{number}{sign} {}", if prefix.checkbox.is_some() { "[ ] " } else { "" })
            });
            let next = format!("{}{indent}{}", buffer.line_end(), marker.unwrap_or_default());
            buffer.group(|buffer| {
                if buffer.put(target, &next) && !in_code {
                    buffer.renumber_below();
                }
            });
        }
    }

    /// Tab and Shift+Tab: between table cells, or the depth of items and selected lines.
    /// Returns false if Shift+Tab had nothing to do.
    pub fn tab(&mut self, forward: bool) -> bool {
        let in_code = self.in_code(self.buffer.cursor());
        let buffer = &mut self.buffer;
        let line = &buffer.text[motion::line_around(&buffer.text, buffer.cursor())];
        let many = buffer.text[buffer.target()].contains('\n');
        let version = buffer.version();
        if !in_code && !many && line[Prefix::of(line).indent..].starts_with('|') {
            buffer.move_between_cells(forward);
            return true;
        } else if many || !forward || !in_code && Prefix::of(line).marker.is_some() {
            buffer.shift_lines(forward);
        } else {
            buffer.type_char('\t');
        }
        buffer.version() != version
    }
}

impl Buffer {
    /// The lines that the selection or cursor touches, last first, so that each can be edited in turn.
    fn lines_touched(&self) -> Vec<Range<usize>> {
        let target = self.target();
        let start = motion::line_start(&self.text, target.start);
        let end = if self.text[target.clone()].ends_with('\n') {
            motion::left(&self.text, target.end)
        } else {
            target.end
        };
        let text = &self.text[start..motion::line_end(&self.text, end)];
        let mut lines: Vec<_> = crate::text::lines(text)
            .map(|(at, line)| start + at..start + at + line.len())
            .collect();
        lines.extend(lines.is_empty().then_some(start..start));
        lines.reverse();
        lines
    }

    /// Makes one edit, or none, in each line touched. `edit` gives a range within the line.
    fn edit_lines(&mut self, edit: impl Fn(&str) -> Option<(Range<usize>, String)>) {
        self.group(|buffer| {
            let lines = buffer.lines_touched();
            let many = lines.len() > 1;
            for line in lines {
                let text = &buffer.text[line.clone()];
                if let Some((range, with)) = edit(text).filter(|_| {
                    !many || !text.trim().is_empty() && buffer.secret_at(line.start).is_none()
                }) {
                    buffer.replace(line.start + range.start..line.start + range.end, &with);
                }
            }
        });
    }

    /// The prefixes of the items above the line at `start`, nearest first.
    fn items_above(&self, start: usize) -> impl Iterator<Item = Prefix> {
        let above =
            self.text[..start].lines().rev().take(200).filter(|line| !line.trim().is_empty());
        above
            .map(Prefix::of)
            .take_while(|prefix| prefix.end > 0)
            .filter(|prefix| prefix.marker.is_some())
    }

    /// The indentation of the item that the one at `start` is nested in.
    fn outer_item(&self, start: usize) -> Option<usize> {
        let indent = Prefix::of(&self.text[start..motion::line_end(&self.text, start)]).indent;
        self.items_above(start).map(|prefix| prefix.indent).find(|&outer| outer < indent)
    }

    /// An item nests by the width of the marker above it, as Markdown requires.
    fn shift_lines(&mut self, deeper: bool) {
        let first = motion::line_around(&self.text, self.target().start);
        let (text, start) = (&self.text[first.clone()], first.start);
        let (prefix, tabs) = (Prefix::of(text), text.starts_with('\t'));
        let sibling = self
            .items_above(start)
            .find(|above| above.indent <= prefix.indent)
            .and_then(|above| above.marker);
        let step = match &prefix.marker {
            _ if tabs => 1,
            Some(own) if deeper => sibling.unwrap_or(own.clone()).len() + 1,
            Some(_) => prefix.indent - self.outer_item(start).unwrap_or(0),
            None => 4,
        };
        // A nested list must start at 1 to be a list at all.
        let renumber = deeper
            && self.lines_touched().len() == 1
            && self.items_above(start).next().is_some_and(|above| above.indent <= prefix.indent);
        self.edit_lines(|line| {
            let prefix = Prefix::of(line);
            let from = line[..prefix.indent].rfind('>').map_or(0, |at| (at + 2).min(prefix.indent));
            let indent = (if tabs { "\t" } else { " " }).repeat(step);
            Some(match prefix.marker.filter(|marker| renumber && marker.len() > 1) {
                Some(marker) => (marker.start..marker.end - 1, indent + "1"),
                None if deeper => (from..from, indent),
                None => (from..(from + step).min(prefix.indent), String::new()),
            })
        });
    }

    fn move_between_cells(&mut self, forward: bool) {
        let mut line = motion::line_around(&self.text, self.cursor());
        let (mut from, columns) = (Some(self.cursor()), cells(&self.text, line.clone()).len());
        loop {
            let mut row = cells(&self.text, line.clone());
            let rule = row.iter().all(|cell| {
                self.text[cell.clone()].contains('-')
                    && self.text[cell.clone()].trim_matches([' ', '-', ':']).is_empty()
            });
            row.retain(|cell| {
                !rule
                    && from.is_none_or(
                        |from| if forward { cell.start > from } else { cell.end < from },
                    )
            });
            if let Some(cell) = if forward { row.first() } else { row.last() } {
                let content = self.text[cell.clone()].trim_end().len().max(cell.len().min(1));
                return self.move_to(cell.start + content, false);
            }
            let beside = if forward {
                motion::next_line(&self.text, line.end)
            } else {
                motion::left(&self.text, line.start)
            };
            let beside = motion::line_around(&self.text, beside);
            let text = &self.text[beside.clone()];
            if beside != line && text[Prefix::of(text).indent..].starts_with('|') {
                (line, from) = (beside, None);
                continue;
            }
            let indent =
                &self.text[line.start..line.start + Prefix::of(&self.text[line.clone()]).indent];
            let start = format!("{}{indent}| ", self.line_end());
            let row = format!("{start} |{}", "  |".repeat(columns.saturating_sub(1)));
            if forward && self.put(line.end..line.end, &row) {
                self.move_to(line.end + start.len(), false);
            }
            return;
        }
    }

    /// Ticks or clears the line's checkbox, or gives it one.
    pub fn toggle_checkbox(&mut self) {
        self.edit_lines(|line| {
            let prefix = Prefix::of(line);
            Some(match prefix.checkbox {
                Some(mark) => (
                    mark.start + 1..mark.end - 1,
                    if &line[mark] == "[ ]" { "x" } else { " " }.to_owned(),
                ),
                None => (
                    prefix.end..prefix.end,
                    if prefix.marker.is_some() { "[ ] " } else { "- [ ] " }.to_owned(),
                ),
            })
        });
    }

    /// Whether a click at `at` is on a checkbox.
    pub fn is_checkbox(&self, at: usize) -> bool {
        let line = motion::line_around(&self.text, at);
        let prefix = Prefix::of(&self.text[line.clone()]);
        prefix.checkbox.is_some_and(|mark| (prefix.indent..mark.end).contains(&(at - line.start)))
    }

    /// Goes from plain text through three levels of heading and back.
    pub fn cycle_heading(&mut self) {
        self.edit_lines(|line| {
            let start = Prefix::of(line).end;
            let level = line[start..].bytes().take_while(|&byte| byte == b'#').count();
            Some(match level {
                _ if level == 0 || !line[start + level..].starts_with(' ') => {
                    (start..start, "# ".to_owned())
                }
                1 | 2 => (start..start, "#".to_owned()),
                _ => (start..start + level + 1, String::new()),
            })
        });
    }

    /// Puts `mark` around the selection or the word at the cursor, or takes it away.
    pub fn toggle_inline(&mut self, mark: &str) {
        if self.text[self.target()].trim().contains('\n') {
            return self.toggle_inline_by_line(mark);
        }
        // After typing between the marks, the same key leaves them.
        let (typed, rest) = self.text.split_at(self.cursor());
        if self.selection().is_none()
            && rest.starts_with(mark)
            && typed.ends_with(|c: char| !c.is_whitespace() && !mark.contains(c))
        {
            return self.move_to(self.cursor() + mark.len(), false);
        }
        let range =
            self.selection().unwrap_or_else(|| motion::word_around(&self.text, self.cursor()));
        // Marks beside white space would not count.
        let (text, sign) = (&self.text[range.clone()], mark.chars().next().unwrap_or('*'));
        let outer = |c: char| c.is_whitespace() || c == sign;
        let start = range.end - text.trim_start_matches(outer).len();
        let end = start + text.trim_matches(outer).len();
        let before = start - self.text[..start].trim_end_matches(sign).len();
        let around =
            before.min(self.text[end..].len() - self.text[end..].trim_start_matches(sign).len());
        let (size, had_selection, cursor) =
            (mark.len(), self.selection().is_some(), self.cursor().clamp(start, end));
        let marked = if mark == "*" { around % 2 == 1 } else { around >= size };
        self.group(|buffer| {
            let (whole, with) = if marked {
                (start - size..end + size, buffer.text[start..end].to_owned())
            } else {
                (start..end, format!("{mark}{}{mark}", &buffer.text[start..end]))
            };
            if buffer.put(whole, &with) {
                let moved = |at: usize| if marked { at - size } else { at + size };
                buffer.select(if had_selection {
                    moved(start)..moved(end)
                } else {
                    moved(cursor)..moved(cursor)
                });
            }
        });
    }

    /// Emphasis cannot reach from one block into the next.
    fn toggle_inline_by_line(&mut self, mark: &str) {
        self.edit_lines(|line| {
            let content = line[Prefix::of(line).end..].trim_start_matches('#').trim_start();
            let (start, content) = (line.len() - content.len(), content.trim_end());
            let inner = content.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
            let with = inner.map_or_else(|| format!("{mark}{content}{mark}"), str::to_owned);
            (!content.is_empty() && Fence::parse(line).is_none())
                .then_some((start..start + content.len(), with))
        });
    }

    /// Numbers the items after the cursor's on from it, as far as they had been counting up.
    fn renumber_below(&mut self) {
        let item = |text: &str, start: usize| {
            let line = &text[start..motion::line_end(text, start)];
            let prefix = Prefix::of(line);
            let number = prefix.marker.map(|marker| start + marker.start..start + marker.end - 1);
            (
                prefix.indent,
                number.and_then(|digits| Some((text[digits.clone()].parse::<u64>().ok()?, digits))),
            )
        };
        let mut at = motion::line_start(&self.text, self.cursor());
        let (indent, Some((mut last, _))) = item(&self.text, at) else { return };
        while motion::next_line(&self.text, at) < self.end() {
            at = motion::next_line(&self.text, at);
            match item(&self.text, at) {
                (deeper, _) if deeper > indent => {}
                (same, Some((number, digits))) if same == indent && number == last => {
                    last += 1;
                    self.replace(digits, &last.to_string());
                }
                _ => return,
            }
        }
    }

    /// Makes the selection a link, with the cursor where the missing half goes.
    pub fn make_link(&mut self) {
        let range = self.target();
        let text = self.text[range.clone()].to_owned();
        let (link, cursor) = if text.is_empty() || is_web_address(&text) {
            (format!("[]({text})"), 1)
        } else {
            (format!("[{text}]()"), text.len() + 3)
        };
        self.group(|buffer| {
            if buffer.put(range.clone(), &link) {
                buffer.move_to(range.start + cursor, false);
            }
        });
    }

    /// Inserts pasted text as it is, except that a web address over selected words links them.
    pub fn paste(&mut self, pasted: Raw<&str>) {
        let (address, words) = (pasted.expose().trim(), &self.text[self.target()]);
        if is_web_address(address)
            && !words.trim().is_empty()
            && !words.contains(['\n', '[', ']'])
            && !is_web_address(words)
        {
            let address = if address.contains(['(', ')']) {
                format!("<{address}>")
            } else {
                address.to_owned()
            };
            self.put(self.target(), &format!("[{words}]({address})"));
        } else {
            self.insert(pasted);
        }
    }

    /// If the cursor follows `[[`, or the `【【` that an input method gives, where that starts.
    pub fn link_opener(&self) -> Option<usize> {
        ["[[", "【【"]
            .iter()
            .find_map(|opener| self.text[..self.cursor()].strip_suffix(opener))
            .map(str::len)
    }

    /// Puts a wiki link in place of the opener at `start` and any closer that was typed with it.
    pub fn complete_link(&mut self, start: usize, target: Raw<&str>) {
        let rest = &self.text[self.cursor()..];
        let closer = ["]]", "】】"]
            .iter()
            .find(|closer| rest.starts_with(**closer))
            .map_or(0, |closer| closer.len());
        self.put(start..self.cursor() + closer, &format!("[[{}]]", target.expose()));
    }

    /// Wraps the selected lines in a `secret` fence, or unwraps the span at the cursor.
    /// Returns whether the text is secret now.
    pub fn toggle_secret(&mut self) -> bool {
        let target = self.target();
        if let Some(span) = self
            .secret_at(target.start)
            .filter(|span| target.end <= motion::next_line(&self.text, span.end))
        {
            let inside =
                &self.text[motion::next_line(&self.text, span.start).min(span.end)..span.end];
            let last = motion::line_start(inside, inside.len());
            let closed = Fence::parse(&inside[last..]).is_some_and(|fence| fence.info.is_empty());
            let inside =
                inside[..if closed { motion::left(inside, last) } else { inside.len() }].to_owned();
            self.put(span, &inside);
            return false;
        }
        let lines = self.lines_touched();
        self.wrap_secret(lines[lines.len() - 1].start..lines[0].end);
        true
    }

    /// A fence must stand on lines of its own, so `lines` are whole lines.
    fn wrap_secret(&mut self, lines: Range<usize>) {
        // The plugin ends a span at any backtick fence in the first column, whatever its length,
        // so an inner one is indented.
        let indented =
            |line: &str| if line.starts_with("```") { format!(" {line}") } else { line.to_owned() };
        let (end, inside): (_, String) = (
            self.line_end(),
            self.text[lines.clone()].split_inclusive('\n').map(indented).collect(),
        );
        let opener = format!("```secret{end}");
        self.group(|buffer| {
            // An empty span is about to be typed into.
            if buffer.put(lines.clone(), &format!("{opener}{inside}{end}```")) && inside.is_empty()
            {
                buffer.reveal();
                buffer.move_to(lines.start + opener.len(), false);
            }
        });
    }

    /// Wraps each run of lines that seem to hold a credential, in one undo step.
    pub fn mark_credentials(&mut self) {
        let runs = self.text().credential_lines();
        let cursor = self.cursor();
        self.group(|buffer| {
            let (mut moved, mut inside) = (0, None);
            for run in runs.into_iter().rev() {
                let before = buffer.end();
                buffer.wrap_secret(run.clone());
                moved += if run.start <= cursor { buffer.end() - before } else { 0 };
                inside =
                    inside.or((run.start <= cursor && cursor <= run.end).then(|| run.end - cursor));
            }
            buffer.move_to(cursor + moved + inside.unwrap_or(0), false);
        });
    }

    /// Where the heading with this text is, in any letter case.
    pub fn find_heading(&self, wanted: &str) -> Option<usize> {
        let same = |heading: &&Heading| {
            heading.text.expose().trim().to_lowercase() == wanted.to_lowercase()
        };
        self.outline().iter().find(same).map(|heading| heading.at)
    }

    /// The headings outside secret spans.
    pub fn outline(&self) -> Vec<Heading> {
        guarded(|| self.parse_outline())
    }

    fn parse_outline(&self) -> Vec<Heading> {
        let friendly = super::markup::chinese_friendly(&self.text);
        let (mut headings, mut open) = (Vec::new(), None::<(usize, usize, String)>);
        for (event, range) in Parser::new_ext(&friendly, markdown_options()).into_offset_iter() {
            match (event, &mut open) {
                (Event::Start(Tag::Heading { level, .. }), _) => {
                    open = Some((range.start, level as usize, String::new()))
                }
                (Event::Text(part), Some((.., text))) if *part == friendly[range.clone()] => {
                    text.push_str(&self.text[range])
                }
                (Event::Text(part) | Event::Code(part), Some((.., text))) => text.push_str(&part),
                (Event::End(TagEnd::Heading(_)), _) => {
                    headings.extend(open.take().map(|(at, level, text)| Heading {
                        at,
                        level,
                        text: text.into(),
                    }))
                }
                _ => {}
            }
        }
        headings.retain(|heading| self.secret_at(heading.at).is_none());
        headings
    }
}

/// The ranges between the unescaped pipes of a table row.
fn cells(text: &str, line: Range<usize>) -> Vec<Range<usize>> {
    let pipes = text[line.clone()].match_indices('|').map(|(at, _)| line.start + at);
    let mut pipes: Vec<usize> = pipes.filter(|&at| !text[..at].ends_with('\\')).collect();
    pipes.extend((!text[line.clone()].trim_end().ends_with('|')).then_some(line.end));
    pipes.windows(2).map(|pair| pair[0] + 1..pair[1]).collect()
}
