//! Text objects: words, paragraphs, quotes and brackets.

use super::brackets::{Scan, is_escaped};
use super::command::{Object, Shape};
use super::motions::{Kind, Miss, Reach};
use super::text::{Text, is_blank};
use super::words::Walk;

/// What an object is looked for from.
pub struct Around<'a> {
    pub text: Text<'a>,
    pub cursor: usize,
    /// The other end of the visual selection, which most objects then make larger.
    pub anchor: Option<usize>,
    pub whole_lines: bool,
}

impl Around<'_> {
    pub fn object(&self, Object { shape, outer }: Object, times: usize) -> Result<Reach, Miss> {
        match shape {
            Shape::Word { big } => {
                let mut walk = Walk { text: self.text, at: self.cursor, big };
                let mut from = self.anchor.unwrap_or(self.cursor);
                match self.words(&mut walk, &mut from, outer, times) {
                    Some(kind) => Ok(Reach { from, to: walk.at, kind }),
                    // A selection keeps the words that there were.
                    None if self.anchor.is_some() => {
                        Ok(Reach { from, to: walk.at, kind: self.same_kind() })
                    }
                    None => Err(Miss::at(walk.at)),
                }
            }
            Shape::Paragraph => self.paragraphs(outer, times),
            Shape::Quote(quote) => self.quoted(quote, outer, times).ok_or(Miss::at(self.cursor)),
            Shape::Brackets(open, close) => {
                self.bracketed(open, close, outer, times).ok_or(Miss::at(self.cursor))
            }
        }
    }

    fn same_kind(&self) -> Kind {
        if self.whole_lines { Kind::Lines } else { Kind::Inclusive }
    }

    /// Inner words count the white space between them as words too.
    fn words(
        &self,
        walk: &mut Walk<'_>,
        from: &mut usize,
        outer: bool,
        mut times: usize,
    ) -> Option<Kind> {
        let text = self.text;
        let (mut inclusive, mut wants_space) = (true, false);
        if *from == self.cursor {
            walk.run_start();
            let start = walk.at;
            if walk.on_space() == outer {
                walk.next_end(true, true)?;
            } else {
                walk.next_start(true);
                walk.at = text.step_character(walk.at, false).unwrap_or(walk.at);
                wants_space = outer;
            }
            (*from, times) = (start, times - 1);
        }
        for left in (0..times).rev() {
            let forward = self.anchor.is_none() || walk.at >= *from;
            inclusive = true;
            walk.at = text.step_character(walk.at, forward).or_else(|| {
                walk.at = text.step(walk.at, forward).unwrap_or(walk.at);
                None
            })?;
            match (forward, walk.on_space() == outer) {
                (true, true) => walk.next_end(true, true)?,
                (true, false) => {
                    walk.next_start(true).or((left == 0).then_some(()))?;
                    inclusive = !text.starts_line(walk.at);
                    walk.at = text.left(walk.at).unwrap_or(walk.at);
                }
                (false, true) => walk.previous_start(true)?,
                (false, false) => {
                    walk.previous_end(true)?;
                    walk.at = text.step_character(walk.at, true).unwrap_or(text.end());
                }
            }
        }
        // With no space after the words, the space before them goes, unless it is the indentation.
        if wants_space
            && (!walk.on_space() || !inclusive)
            && let Some(at) = text.left(*from)
        {
            let mut before = Walk { at, ..*walk };
            before.run_start();
            if before.on_space() && !text.starts_line(before.at) {
                *from = before.at;
            }
        }
        Some(Kind::inclusive_if(inclusive))
    }

    fn is_white(&self, line: usize) -> bool {
        self.text.ends_line(self.text.skip_blanks(line))
    }

    /// The farthest line of the run of white lines, or of other lines, that `line` is in.
    fn run_end(&self, line: usize, down: bool) -> usize {
        let white = self.is_white(line);
        self.text
            .lines(line, down)
            .take_while(|&other| self.is_white(other) == white)
            .last()
            .unwrap_or(line)
    }

    fn next_run_end(&self, line: usize, down: bool) -> Option<usize> {
        self.text.line_beside(line, down).map(|next| self.run_end(next, down))
    }

    fn paragraphs(&self, outer: bool, times: usize) -> Result<Reach, Miss> {
        let line = self.text.line_start(self.cursor);
        let anchor = self.anchor.map(|anchor| (anchor, self.text.line_start(anchor)));
        if let Some((anchor, other)) = anchor.filter(|&(_, other)| other != line) {
            return self.more_paragraphs(anchor, line, line > other, outer, times);
        }
        let (white, mut start, mut end) =
            (self.is_white(line), self.run_end(line, false), self.run_end(line, true));
        for left in (1..if outer { 2 * times } else { times }).rev() {
            match self.next_run_end(end, true) {
                Some(next) => end = next,
                // The last paragraph has no white lines after it, so it takes those before it.
                None if outer && !white && left == 1 => {
                    start = self.next_run_end(start, false).unwrap_or(start)
                }
                None => return Err(Miss::at(self.cursor)),
            }
        }
        match anchor.filter(|_| start == line) {
            Some((anchor, _)) if self.whole_lines => {
                self.more_paragraphs(anchor, line, true, outer, times)
            }
            kept => Ok(Reach {
                from: kept.map_or(start, |(anchor, _)| anchor),
                to: end,
                kind: Kind::Lines,
            }),
        }
    }

    fn more_paragraphs(
        &self,
        from: usize,
        mut to: usize,
        down: bool,
        outer: bool,
        times: usize,
    ) -> Result<Reach, Miss> {
        for _ in 0..times {
            to = self.next_run_end(to, down).ok_or(Miss::at(to))?;
            to = self.next_run_end(to, down).filter(|_| outer).unwrap_or(to);
        }
        Ok(Reach { from, to, kind: self.same_kind() })
    }

    fn quoted(&self, quote: char, outer: bool, times: usize) -> Option<Reach> {
        let text = self.text;
        let is_quote = |&at: &usize| text.char(at) == quote;
        let closer = |open: usize| {
            text.rightwards(open).skip(1).filter(is_quote).find(|&at| !is_escaped(text, at))
        };
        let pair_from = |at: usize| {
            text.rightwards(at).find(is_quote).and_then(|open| Some((open, closer(open)?)))
        };
        let (mut from, close) = if is_quote(&self.cursor) {
            // Only counting from the start of the line tells whether this quote opens or closes.
            let mut pairs =
                std::iter::successors(pair_from(text.line_start(self.cursor)), |&(_, close)| {
                    pair_from(text.right(close)?)
                });
            pairs
                .find(|&(_, close)| self.cursor <= close)
                .filter(|&(open, _)| open <= self.cursor)?
        } else {
            let before =
                text.leftwards(self.cursor).filter(is_quote).find(|&at| !is_escaped(text, at));
            pair_from(before.unwrap_or_else(|| text.line_start(self.cursor)))?
        };
        let mut end = text.right(close)?;
        if outer && is_blank(text.char(end)) {
            end = text.skip_blanks(end);
        } else if outer {
            from = text
                .leftwards(from)
                .skip(1)
                .take_while(|&at| is_blank(text.char(at)))
                .last()
                .unwrap_or(from);
        } else if times == 1 {
            (from, end) = (text.right(from)?, close);
        }
        Some(match self.anchor {
            Some(_) => Reach { from, to: text.left(end)?, kind: Kind::Inclusive },
            None => Reach { from, to: end, kind: Kind::Exclusive },
        })
    }

    fn bracketed(&self, open: char, close: char, outer: bool, times: usize) -> Option<Reach> {
        let text = self.text;
        let opener = |at: usize, forward: bool| {
            Scan { wanted: open, nests: close, forward, minds_quotes: false, escaped: false }
                .from(text, at)
        };
        let closer = |at: usize| {
            Scan { wanted: close, nests: open, forward: true, minds_quotes: true, escaped: false }
                .from(text, at)
        };
        let other = self.anchor.unwrap_or(self.cursor);
        let (low, high) = (other.min(self.cursor), other.max(self.cursor));
        let mut at = low;
        if low == high {
            at = if open == '{' && text.in_indent(at) { text.skip_blanks(at) } else { at };
            at = if text.char(at) == open { text.right(at)? } else { at };
        }
        // Outside any pair, the next one is taken.
        let forward = opener(at, false).is_none();
        let mut start = (0..times).try_fold(at, |at, _| opener(at, forward))?;
        loop {
            let end = closer(start)?;
            if outer {
                return Some(Reach { from: start, to: end, kind: Kind::Inclusive });
            }
            let from = text.step_character(start, true)?;
            // A closing bracket on a line of its own keeps that line, and the lines of blanks above it.
            let own_line = text.in_indent(end);
            let mut to =
                text.step_character(if own_line { text.line_start(end) } else { end }, false)?;
            while is_blank(text.char(to)) && text.in_indent(to) {
                to = text.step_character(text.line_start(to), false)?;
            }
            let (to, kind) = match self.anchor {
                Some(_) if low <= from && to <= high && from != to => {
                    start = opener(text.step_character(low, false).unwrap_or(low), false)?;
                    continue;
                }
                Some(_) => (text.right(to).filter(|_| own_line).unwrap_or(to), Kind::Inclusive),
                None if own_line => (text.step_character(to, true)?, Kind::Exclusive),
                None => (to.max(from), Kind::inclusive_if(from <= to)),
            };
            return Some(Reach { from, to, kind });
        }
    }
}
