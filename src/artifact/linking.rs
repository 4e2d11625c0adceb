//! The lines of a note that link to what was made from it.

use std::ops::Range;

use crate::note::links::{Link, Target, links};
use crate::secret::{Raw, outside};
use crate::text;

/// A link or an image, with where it is.
pub struct Linked {
    pub range: Range<usize>,
    pub address: String,
    pub is_image: bool,
}

pub fn linked(body: Raw<&str>) -> Vec<Linked> {
    let each = |Link { range, target }| match target {
        Target::Wiki(_) => None,
        Target::Address(address) => Some(Linked { range, address, is_image: false }),
        Target::Image(address) => Some(Linked { range, address, is_image: true }),
    };
    links(body).into_iter().filter_map(each).collect()
}

/// The whole lines that hold nothing but one of the `wanted` links.
fn own_lines(body: &str, wanted: impl Fn(&Linked) -> bool) -> Vec<Range<usize>> {
    let line = |Linked { range, .. }: Linked| {
        let rest = body[range.end..].split_inclusive('\n').next().unwrap_or_default();
        let starts = range.start == 0 || body[..range.start].ends_with('\n');
        (starts && rest.trim().is_empty()).then(|| range.start..range.end + rest.len())
    };
    linked(Raw::new(body)).into_iter().filter(wanted).filter_map(line).collect()
}

pub fn without_lines(body: &str, unwanted: impl Fn(&Linked) -> bool) -> String {
    outside(&own_lines(body, unwanted), body.len()).map(|part| &body[part]).collect()
}

/// The body with `lines` in place of the links that they supersede, or else under the link that
/// they belong with, or else at its end.
pub fn with_lines(
    body: Raw<&str>,
    lines: &str,
    superseded: impl Fn(&str) -> bool,
    under: Option<&str>,
) -> Raw {
    let body = body.expose();
    let (old, end) = (own_lines(body, |link| superseded(&link.address)), text::line_end(body));
    let beside =
        || own_lines(body, |link| Some(&*link.address) == under).first().map(|line| line.end);
    // At the end of a note whose last fence is still open, a link would be code.
    let is_open =
        || own_lines(&format!("{body}\n\n[a](b)"), |link| link.range.start > body.len()).is_empty();
    let at = old.first().map(|line| line.start).or_else(beside).or_else(|| is_open().then_some(0));
    let mut out = body[..at.unwrap_or(body.len())].to_owned();
    if !out.is_empty() && !out.ends_with('\n') {
        out += end;
    }
    let rest = &body[out.len().min(body.len())..];
    if at.is_none() && !out.trim().is_empty() && !out.ends_with(&end.repeat(2)) {
        out += end;
    }
    out += &text::with_line_ends(lines, end);
    match old.is_empty() {
        true => out += rest,
        false => out.extend(outside(&old, body.len()).skip(1).map(|part| &body[part])),
    }
    out.into()
}

/// One line, with `words` kept from becoming markup.
pub fn line(is_image: bool, words: &str, address: &str) -> String {
    let words = words.replace(['[', ']', '\\', '`', '<', '>', '|', '*'], "");
    format!("{}[{words}]({address})\n", if is_image { "!" } else { "" })
}

/// The line, from 1, of each of some rising offsets.
pub fn line_numbers(body: Raw<&str>, offsets: impl Iterator<Item = usize>) -> Vec<usize> {
    let count = |(done, line): &mut (usize, usize), at| {
        *line += body.expose()[std::mem::replace(done, at)..at].matches('\n').count();
        Some(*line)
    };
    offsets.scan((0, 1), count).collect()
}
