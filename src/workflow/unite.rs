//! One text from two that are nearly the same, with nothing of either left out.

use super::markup::code;
use crate::note::Document;
use crate::note::derive::missing_fence;
use crate::note::merge::differences;
use crate::secret::Raw;
use crate::text;

/// The lines of a text, with a code block or secret span as one, so that none is cut into.
fn units(text: &str) -> Vec<&str> {
    let mut blocks = code(Raw::new(text)).into_iter().peekable();
    let (mut units, mut start) = (Vec::new(), 0);
    for (at, line) in text::lines(text) {
        let end = at + line.len();
        while blocks.next_if(|block| block.end <= end).is_some() {}
        if blocks.peek().is_none_or(|block| end <= block.start) {
            units.push(&text[start..end]);
            start = end + 1;
        }
    }
    units
}

fn closed(note: &Document) -> String {
    let body = text::with_line_ends(note.body().expose().trim_end(), "\n");
    missing_fence(&body).map_or_else(|| body.clone(), |fence| format!("{body}\n{fence}"))
}

/// Adds to `kept` the lines that only `other` has, each after the lines that it differs from.
pub fn absorb(kept: &mut Document, other: &Document) {
    let (ours, theirs) = (closed(kept), closed(other));
    let (ours, theirs) = (units(&ours), units(&theirs));
    let known: foldhash::HashSet<&str> = ours.iter().map(|unit| unit.trim()).collect();
    let (mut out, mut done) = (Vec::<&str>::new(), 0);
    for (old, new) in differences(&ours, &theirs) {
        let is_new = |unit: &&str| !unit.trim().is_empty() && !known.contains(unit.trim());
        if theirs[new.clone()].iter().any(is_new) {
            out.extend(&ours[done..old.end]);
            // A line that also stands elsewhere, such as a table's rule, belongs to this passage too.
            out.extend(&theirs[new]);
            done = old.end;
        }
    }
    if !out.is_empty() {
        out.extend(&ours[done..]);
        kept.set_body(Raw::new(&text::with_line_ends(&(out.join("\n") + "\n"), kept.line_end())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_added_passage_keeps_lines_that_also_stand_elsewhere() {
        let (first, second) = ("| a |\n|---|\n| 1 |\n", "\n| c |\n|---|\n| 1 |\n");
        let mut kept = Document::parse("n", first.into()).unwrap();
        absorb(&mut kept, &Document::parse("m", format!("{first}{second}").into()).unwrap());
        assert_eq!(kept.body().expose(), format!("{first}{second}"));
    }

    #[test]
    fn every_line_of_both_is_kept_and_code_stays_whole() {
        let note = |body: &str| Document::parse("n", body.into()).unwrap();
        let mut kept = note("- a\r\n- b\r\n\r\n```\r\nx\r\ny\r\n```\r\nend\r\n");
        let before = kept.clone();
        absorb(&mut kept, &note("- b\n- a"));
        assert_eq!(kept.text(), before.text());
        absorb(&mut kept, &note("- a\n- c\n\n```\nx\nz\n```\nend"));
        assert_eq!(
            kept.body().expose().replace("\r\n", "|"),
            "- a|- b|- c||```|x|y|```|```|x|z|```|end|"
        );
    }
}
