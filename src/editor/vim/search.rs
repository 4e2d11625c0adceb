//! `/`, `?`, `n` and `*`: Vim's patterns, matched a line at a time and never in a covered span.

use regex::{Regex, RegexBuilder};

use super::command::Motion;
use super::motions::Miss;
use super::text::Text;
use super::words::{Class, Walk};
use super::{Outcome, Vim};

pub struct Search {
    /// `None` if the pattern is not valid, which finds nothing.
    regex: Option<Regex>,
    /// `\<` and `\>`. They are checked apart from the regex, whose words do not end between
    /// Chinese and Latin letters.
    starts_word: bool,
    ends_word: bool,
    forward: bool,
}

impl Vim {
    pub(super) fn search(
        &mut self,
        text: Text<'_>,
        mut from: usize,
        motion: &Motion,
        times: usize,
    ) -> Result<usize, Miss> {
        let missed = |cursor| Miss { cursor, outcome: Outcome::NotFound };
        match *motion {
            Motion::Search { ref pattern, forward } if pattern.is_empty() => {
                self.search.iter_mut().for_each(|search| search.forward = forward)
            }
            Motion::Search { ref pattern, forward } => {
                self.search = Some(Search::new(pattern, forward))
            }
            Motion::SearchWord { forward } => {
                let (start, search) = Search::for_word(text, from, forward).ok_or(missed(from))?;
                (from, self.search) = (start, Some(search));
            }
            _ => {}
        }
        self.goal = None;
        let reverse = *motion == Motion::SearchAgain { reverse: true };
        self.search
            .as_ref()
            .and_then(|search| search.find(text, from, search.forward != reverse, times))
            .ok_or(missed(from))
    }
}

impl Search {
    fn new(pattern: &str, forward: bool) -> Self {
        let any_case = pattern.contains(r"\c");
        let pattern = pattern.replace(r"\c", "");
        let after_start = pattern.strip_prefix(r"\<");
        let rest = after_start.unwrap_or(&pattern);
        let before_end = rest.strip_suffix(r"\>");
        let regex = RegexBuilder::new(&translate(before_end.unwrap_or(rest)))
            .case_insensitive(any_case)
            .build()
            .ok();
        Self { regex, starts_word: after_start.is_some(), ends_word: before_end.is_some(), forward }
    }

    /// The first word from `at` on in its line, or failing that the first signs, and where it starts.
    fn for_word(text: Text<'_>, at: usize, forward: bool) -> Option<(usize, Self)> {
        let class = |at: usize| Class::of(text.char(at));
        let word = text.rightwards(at).find(|&at| class(at).is_word());
        let signs =
            || text.rightwards(at).find(|&at| class(at) == Class::Sign && !text.is_covered(at));
        let mut walk = Walk { text, at: word.or_else(signs)?, big: false };
        walk.run_start();
        let end = text.rightwards(walk.at).find(|&at| class(at) != class(walk.at))?;
        let regex = Regex::new(&regex::escape(text.slice(walk.at..end))).ok();
        Some((
            walk.at,
            Self { regex, starts_word: word.is_some(), ends_word: word.is_some(), forward },
        ))
    }

    /// The match that is `times` matches away, going round the ends of the note.
    fn find(&self, text: Text<'_>, from: usize, forward: bool, times: usize) -> Option<usize> {
        let (regex, own) = (self.regex.as_ref()?, text.line_start(from));
        let in_line = |start: usize| {
            let mut found = self.in_line(regex, text, start);
            if !forward {
                found.reverse();
            }
            found
        };
        let is_ahead = |&at: &usize| if forward { text.on_character(at) > from } else { at < from };
        let (ahead, behind): (Vec<_>, Vec<_>) = in_line(own).into_iter().partition(is_ahead);
        let round = text
            .lines(if forward { 0 } else { text.end() }, forward)
            .take_while(|&start| start != own);
        let others = text.lines(own, forward).skip(1).chain(round).flat_map(in_line);
        let found: Vec<_> = ahead.into_iter().chain(others).chain(behind).take(times).collect();
        Some(found[(times - 1).checked_rem(found.len())?])
    }

    fn in_line(&self, regex: &Regex, text: Text<'_>, start: usize) -> Vec<usize> {
        let (line, mut from, mut starts) = (text.slice(start..text.line_end(start)), 0, Vec::new());
        let class = |at: Option<usize>| at.map_or(Class::Space, |at| Class::of(text.char(at)));
        let is_edge = |inside: Class, outside: Class| inside.is_word() && inside != outside;
        while !text.is_covered(start)
            && let Some(found) = regex.find_at(line, from)
        {
            let (first, end) = (start + found.start(), start + found.end());
            let fits = text.snap(first) == first
                && text.snap(end) == end
                && (!self.starts_word || is_edge(class(Some(first)), class(text.left(first))))
                && (!self.ends_word || is_edge(class(text.left(end)), class(Some(end))));
            starts.extend(fits.then_some(first));
            from = if fits && !found.is_empty() {
                found.end()
            } else {
                line.ceil_char_boundary(found.start() + 1)
            };
            if from == line.len() {
                break;
            }
        }
        starts
    }
}

/// From Vim's usual ("magic") syntax, in which `+ ? | ( ) {` are text unless they follow a backslash.
fn translate(pattern: &str) -> String {
    let (mut out, mut rest, mut opens_branch) = (String::new(), pattern, true);
    while let Some(c) = rest.chars().next() {
        let escaped = rest.strip_prefix('\\').and_then(|rest| rest.chars().next());
        rest = &rest[escaped.map_or(c.len_utf8(), |c| 1 + c.len_utf8())..];
        match (c, escaped) {
            (_, Some(c @ ('+' | '?' | '|' | '(' | ')'))) => out.push(c),
            (_, Some('=')) => out.push('?'),
            (_, Some('<' | '>')) => out.push_str(r"\b"),
            (_, Some('t')) => out.push('\t'),
            (_, Some('s')) => out.push_str(r"[ \t]"),
            (_, Some('S')) => out.push_str(r"[^ \t]"),
            (_, Some('d')) => out.push_str("[0-9]"),
            (_, Some('D')) => out.push_str("[^0-9]"),
            (_, Some('w')) => out.push_str("[[:word:]]"),
            (_, Some('W')) => out.push_str("[[:^word:]]"),
            ('.', _) => out.push('.'),
            ('*', _) if !opens_branch && out != "^" && !out.ends_with('*') => out.push('*'),
            ('^', _) if opens_branch => out.push('^'),
            ('$', _) if rest.is_empty() || rest.starts_with(r"\|") || rest.starts_with(r"\)") => {
                out.push('$')
            }
            ('[', _)
                if let Some((set, after)) =
                    rest.split_once(']').filter(|(set, _)| !set.is_empty()) =>
            {
                out.push_str(&format!("[{}]", set.replace('[', r"\[")));
                rest = after;
            }
            (c, escaped) => {
                out.push_str(&regex::escape(escaped.unwrap_or(c).encode_utf8(&mut [0; 4])))
            }
        }
        opens_branch = matches!(escaped, Some('|' | '('));
    }
    out
}
