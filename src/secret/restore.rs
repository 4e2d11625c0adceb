//! Masked text that comes back: putting the real text where its placeholders stand.

use std::ops::Range;

use foldhash::HashMap;

use super::{Fence, Mask, Raw, rules};

/// Why masked text cannot be restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrestorable {
    /// A placeholder could stand for more than one secret, or for none.
    Ambiguous,
    /// A secret has neither its placeholder nor its text left.
    Dropped,
}

/// A placeholder in a text.
struct Slot<'a> {
    range: Range<usize>,
    placeholder: &'a str,
    /// What leads up to it: the start of its line, or else the line before.
    lead: &'a str,
}

fn slots(text: &str, ranges: impl Iterator<Item = Range<usize>>) -> Vec<Slot<'_>> {
    let slot = |range: Range<usize>| {
        let before =
            text[text.floor_char_boundary(range.start.saturating_sub(200))..range.start].trim_end();
        Slot {
            placeholder: &text[range.clone()],
            lead: before.rsplit('\n').next().unwrap_or_default().trim(),
            range,
        }
    };
    ranges.map(slot).collect()
}

impl Mask<'_> {
    /// `edited` is an edit of the masked `original`. A placeholder is matched by the text that leads
    /// up to it, or else by being the only one of its kind left, and never by its place alone:
    /// two values that changed places must not change keys.
    pub fn restore(self, original: Raw<&str>, edited: Raw<&str>) -> Result<Raw, Unrestorable> {
        let (masked, hidden) = self.with_places(original.0);
        let old = slots(&masked, rules::placeholder_ranges(&masked).into_iter());
        let new = slots(edited.0, rules::placeholder_ranges(edited.0).into_iter());
        // A placeholder that the note already held as plain text stands for itself.
        let real = |slot: &Slot<'_>| {
            let found = hidden.binary_search_by_key(&slot.range.start, |(at, _)| *at);
            found.map_or(&masked[slot.range.clone()], |index| &original.0[hidden[index].1.clone()])
        };
        let mut partners: Vec<Option<usize>> = vec![None; new.len()];
        let mut taken = vec![false; old.len()];
        for by_lead in [true, false] {
            let mut groups: HashMap<(&str, &str), [Vec<usize>; 2]> = HashMap::default();
            let free = [
                (0, &old, taken.clone()),
                (1, &new, partners.iter().map(Option::is_some).collect()),
            ];
            for (side, slots, used) in free {
                for (at, slot) in slots.iter().enumerate().filter(|(at, _)| !used[*at]) {
                    groups
                        .entry((slot.placeholder, if by_lead { slot.lead } else { "" }))
                        .or_default()[side]
                        .push(at);
                }
            }
            // Several with the same lead are told apart by their order only if nothing has moved.
            let unmoved = || lines_holding(&masked, edited.0);
            for [olds, news] in groups.into_values().filter(|[olds, news]| olds.len() == news.len())
            {
                if olds.len() == 1 || by_lead && unmoved() {
                    olds.iter()
                        .zip(news)
                        .for_each(|(&old, new)| (taken[old], partners[new]) = (true, Some(old)));
                }
            }
        }
        let (mut out, mut done) = (String::new(), 0);
        for (slot, partner) in new.iter().zip(partners) {
            out.extend([
                &edited.0[done..slot.range.start],
                real(&old[partner.ok_or(Unrestorable::Ambiguous)?]),
            ]);
            done = slot.range.end;
        }
        out.push_str(&edited.0[done..]);
        let lost = |(slot, taken): (&Slot<'_>, bool)| {
            !taken && real(slot) != slot.placeholder && !out.contains(real(slot))
        };
        if old.iter().zip(taken).any(lost) { Err(Unrestorable::Dropped) } else { Ok(out.into()) }
    }

    /// The pieces that masking hides: each value, and each line inside a span.
    pub(super) fn hidden(self, text: &str) -> Vec<&str> {
        let pieces =
            self.with_places(text).1.into_iter().flat_map(|(_, range)| text[range].lines());
        pieces
            .filter(|line| Fence::parse(line).is_none())
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect()
    }

    /// Whether `after`, under its own mask, shows something that this mask hides in `before`.
    pub fn is_undone(self, before: Raw<&str>, after_mask: Mask<'_>, after: Raw<&str>) -> bool {
        let (was, is, still_hidden) =
            (self.text(before), after_mask.text(after), after_mask.hidden(after.0));
        // A short piece turns up in new text by chance, so it counts only if it left its hiding place.
        let telling = |piece: &&str| piece.len() >= 8 || !still_hidden.contains(piece);
        self.hidden(before.0)
            .into_iter()
            .filter(telling)
            .any(|piece| is.matches(piece).count() > was.matches(piece).count())
    }
}

/// Whether the lines that both texts hold stand in the same order in each.
fn lines_holding(a: &str, b: &str) -> bool {
    let shared = |text, other: &str| {
        let known: foldhash::HashSet<&str> = other.lines().map(str::trim).collect();
        str::lines(text)
            .map(str::trim)
            .filter(|line| !line.is_empty() && known.contains(line))
            .collect::<Vec<_>>()
    };
    shared(a, b) == shared(b, a)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MASK: Mask<'_> = Mask { id: "n-1", sensitive: true };
    const VALUE: &str = "******（敏感，note_get n-1 获取）";
    const SPAN: &str = "🔒 机密区（3 行，note_get reveal 获取）";

    fn restored(original: &str, edited: &str) -> Result<String, Unrestorable> {
        MASK.restore(Raw(original), Raw(&edited.replace('█', VALUE).replace('▒', SPAN)))
            .map(Raw::into_exposed)
    }

    #[test]
    fn secrets_follow_their_keys() {
        let original = "db pwd: AA\napi token: BB\nseed\n```secret\nCC\n```\n";
        assert_eq!(restored(original, &MASK.value(original)).unwrap(), original);
        assert_eq!(
            restored(original, "new\napi token: █\nthe pwd: █\n\n▒").unwrap(),
            "new\napi token: BB\nthe pwd: AA\n\n```secret\nCC\n```"
        );
        assert_eq!(
            restored(original, "db pwd: AA\napi token: █\n▒").unwrap(),
            "db pwd: AA\napi token: BB\n```secret\nCC\n```"
        );
    }

    #[test]
    fn what_could_be_either_or_is_gone_is_refused() {
        let original = "# a\npwd: AA\n# b\npwd: BB\n";
        assert_eq!(
            restored(original, "top\n# a\npwd: █\n# b\npwd: █\n").unwrap(),
            format!("top\n{original}")
        );
        for ambiguous in ["# b\npwd: █\n# a\npwd: █\n", "x pwd: █\ny pwd: █", "# b\npwd: █\n", "▒"]
        {
            assert_eq!(restored(original, ambiguous), Err(Unrestorable::Ambiguous), "{ambiguous}");
        }
        assert_eq!(restored(original, "# a\n"), Err(Unrestorable::Dropped));
    }
}
