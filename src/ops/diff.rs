//! Differences between two masked texts.

use similar::{ChangeTag, group_diff_ops};

use crate::outbound;
use crate::secret::Masked;

outbound! {
    pub struct DiffLine {
        /// `-` for a line only in the old text, `+` only in the new, `@` for lines left out.
        pub sign: Masked,
        pub text: Masked,
    }
}

/// With their ends. A lone CR ends one too, or on a terminal the rest would print over it.
fn lines(text: &str) -> Vec<&str> {
    let ends = text.match_indices(['\r', '\n']).map(|(at, _)| at + 1);
    let ends = ends.filter(|&end| !text[end - 1..].starts_with("\r\n")).chain([text.len()]);
    let lines = ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]));
    lines.filter(|line| !line.is_empty()).collect()
}

pub(super) fn diff(old: &Masked, new: &Masked, context: usize) -> Vec<DiffLine> {
    let [before, after] = [old, new].map(|text| lines(text));
    let mut shown = Vec::new();
    for group in group_diff_ops(crate::note::merge::steps(&before, &after), context) {
        if group.first().is_some_and(|op| op.old_range().start > 0) && context > 0 {
            shown.push(DiffLine { sign: Masked::literal("@"), text: Masked::literal("…") });
        }
        shown.extend(group.iter().flat_map(|op| op.iter_changes(&before, &after)).map(|change| {
            DiffLine {
                sign: Masked::literal(match change.tag() {
                    ChangeTag::Delete => "-",
                    ChangeTag::Insert => "+",
                    ChangeTag::Equal => " ",
                }),
                text: old.map(|_| change.value().trim_end_matches(['\r', '\n']).to_owned()),
            }
        }));
    }
    shown
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_kind_of_line_end_ends_a_line() {
        assert_eq!(super::lines("a\rb\r\n\nc"), ["a\r", "b\r\n", "\n", "c"]);
    }
}
