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

pub(super) fn diff(old: &Masked, new: &Masked, context: usize) -> Vec<DiffLine> {
    let [before, after] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut lines = Vec::new();
    for group in group_diff_ops(crate::note::merge::steps(&before, &after), context) {
        if group.first().is_some_and(|op| op.old_range().start > 0) && context > 0 {
            lines.push(DiffLine { sign: Masked::literal("@"), text: Masked::literal("…") });
        }
        lines.extend(group.iter().flat_map(|op| op.iter_changes(&before, &after)).map(|change| {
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
    lines
}
