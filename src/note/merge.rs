//! Three-way merge of note bodies. No word of either side is dropped.
//!
//! A line merge would call two edits of one paragraph, or of neighbouring lines, a conflict.
//! Here only edits of the same words are.

pub mod files;
pub mod json;
pub mod keys;

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};
use unicode_segmentation::UnicodeSegmentation;

use crate::secret::Raw;
use crate::text;

const MINE: &str = "<<<<<<< mine";
const BETWEEN: &str = "=======";
const THEIRS: &str = ">>>>>>> theirs";

pub struct Merged {
    pub text: Raw,
    /// Both sides changed the same words; both versions stand between markers.
    pub conflict: bool,
}

pub fn merge(base: Raw<&str>, mine: Raw<&str>, theirs: Raw<&str>) -> Merged {
    let (base, mine, theirs) = (base.expose(), mine.expose(), theirs.expose());
    if mine == base || theirs == base || mine == theirs {
        return Merged { text: if mine == base { theirs } else { mine }.into(), conflict: false };
    }
    let end = text::line_end(if mine.contains('\n') { mine } else { theirs });
    let closed = |text: &str| closed(text, end);
    let theirs_closed =
        unglued(Raw::new(base), Raw::new(theirs)).map_or_else(|| closed(theirs), Raw::into_exposed);
    let mut conflict = false;
    let lines = |text| str::split_inclusive(text, '\n').collect();
    let mut merged =
        combine([&closed(base), &closed(mine), &theirs_closed], lines, |[base, mine, theirs]| {
            if base.is_empty() {
                return Some(if format!("\n{theirs}").contains(&format!("\n{mine}")) {
                    theirs.to_owned()
                } else {
                    format!("{mine}{theirs}")
                });
            }
            combine([base, mine, theirs], |text| text.split_word_bounds().collect(), |_| None)
                .or_else(|| {
                    conflict = true;
                    Some(marked(mine, theirs, end))
                })
        })
        .unwrap_or_default();
    if !conflict && !mine.ends_with('\n') && !theirs.ends_with('\n') && merged.ends_with(end) {
        merged.truncate(merged.len() - end.len());
    }
    Merged { text: merged.into(), conflict }
}

fn closed(text: &str, end: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}{end}") }
}

/// Two versions of one place, between markers.
fn marked(mine: &str, theirs: &str, end: &str) -> String {
    let [mine, theirs] = [mine, theirs].map(|side| closed(side, end));
    format!("{MINE}{end}{mine}{BETWEEN}{end}{theirs}{THEIRS}{end}")
}

/// If `now` is `before` with lines glued onto its unfinished last line, as `>>` does, the text
/// with those lines set apart.
pub fn unglued(before: Raw<&str>, now: Raw<&str>) -> Option<Raw> {
    let (before, now) = (before.expose(), now.expose());
    let more = now
        .strip_prefix(before)
        .filter(|more| more.ends_with('\n') && !more.starts_with(['\r', '\n']))?;
    (!before.is_empty() && !before.ends_with('\n'))
        .then(|| [before, text::line_end(before), more].concat().into())
}

/// What makes `new` of `old`. Every diff goes through here: each type that `similar` is used with
/// adds some hundred kilobytes of code.
pub fn steps(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    // Past the deadline the diff is coarser, never wrong.
    let deadline = Some(Instant::now() + Duration::from_secs(1));
    capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline)
}

/// The runs of `old` that differ from `new`, each with the run of `new` that replaces it.
pub fn differences(
    old: &[&str],
    new: &[&str],
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + use<> {
    steps(old, new)
        .into_iter()
        .filter(|op| op.tag() != DiffTag::Equal)
        .map(|op| (op.old_range(), op.new_range()))
}

/// [`differences`] as byte ranges, cut down to the characters that differ.
pub fn changes(old: Raw<&str>, new: Raw<&str>) -> Vec<(Range<usize>, Range<usize>)> {
    let texts = [old.expose(), new.expose()];
    let narrow = |old: Range<usize>, new: Range<usize>| {
        let (start, end) = text::common_ends(&texts[0][old.clone()], &texts[1][new.clone()]);
        (old.start + start..old.end - end, new.start + start..new.end - end)
    };
    let (old, new) = narrow(0..texts[0].len(), 0..texts[1].len());
    let start = texts[0][..old.start].rfind('\n').map_or(0, |end| end + 1);
    let more = texts[0][old.end..].find('\n').map_or(texts[0].len() - old.end, |end| end + 1);
    let (old, new) = (start..old.end + more, start..new.end + more);
    let lines = [&texts[0][old.clone()], &texts[1][new.clone()]]
        .map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let starts = [(&lines[0], old.start), (&lines[1], new.start)].map(|(lines, start)| {
        lines
            .iter()
            .chain(&[""])
            .scan(start, |at, line| Some(std::mem::replace(at, *at + line.len())))
            .collect::<Vec<_>>()
    });
    let bytes =
        |side: usize, lines: Range<usize>| starts[side][lines.start]..starts[side][lines.end];
    let split = |(old, new): (Range<usize>, Range<usize>)| {
        // A last line that only gained a line end is still that line, with text around it.
        let kept =
            (!old.is_empty()).then(|| texts[1][new.clone()].find(&texts[0][old.clone()])).flatten();
        match kept.map(|at| new.start + at) {
            Some(at) => vec![
                (old.start..old.start, new.start..at),
                (old.end..old.end, at + old.len()..new.end),
            ],
            None => vec![narrow(old, new)],
        }
    };
    let changes = differences(&lines[0], &lines[1])
        .map(|(old, new)| (bytes(0, old), bytes(1, new)))
        .flat_map(split);
    changes.filter(|(old, new)| !old.is_empty() || !new.is_empty()).collect()
}

/// A run of base tokens that one side replaced.
struct Hunk {
    base: Range<usize>,
    side: usize,
    with: Range<usize>,
}

/// Applies both sides' changes to the base, token by token. `overlap` gets the three versions of
/// each stretch that both changed; if it gives `None`, so does this.
fn combine<'a>(
    texts: [&'a str; 3],
    split: impl Fn(&'a str) -> Vec<&'a str>,
    mut overlap: impl FnMut([&str; 3]) -> Option<String>,
) -> Option<String> {
    let tokens = texts.map(split);
    let base = &tokens[0];
    let mut hunks: Vec<Hunk> = Vec::new();
    for side in [1, 2] {
        hunks.extend(differences(base, &tokens[side]).map(|(base, with)| Hunk {
            base,
            side,
            with,
        }));
    }
    hunks.sort_by_key(|hunk| (hunk.base.start, hunk.base.end));
    let (mut out, mut done, mut rest) = (String::new(), 0, &hunks[..]);
    while let Some(first) = rest.first() {
        let mut span = first.base.clone();
        let touching = rest.iter().take_while(|hunk| {
            let touches = hunk.base.start < span.end || hunk.base == span;
            span.end = if touches { span.end.max(hunk.base.end) } else { span.end };
            touches
        });
        let group;
        (group, rest) = rest.split_at(touching.count());
        let [old, mine, theirs] = [0, 1, 2].map(|side| {
            let (mut text, mut at) = (String::new(), span.start);
            for hunk in group.iter().filter(|hunk| hunk.side == side) {
                text.extend(
                    base[at..hunk.base.start]
                        .iter()
                        .chain(&tokens[side][hunk.with.clone()])
                        .copied(),
                );
                at = hunk.base.end;
            }
            text + &base[at..span.end].concat()
        });
        out += &base[done..span.start].concat();
        out += &match (mine == old, theirs == old || theirs == mine) {
            (true, _) => theirs,
            (_, true) => mine,
            _ => overlap([&old, &mine, &theirs])?,
        };
        done = span.end;
    }
    Some(out + &base[done..].concat())
}

/// Which side of each conflict stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Mine,
    Theirs,
    Both,
}

/// Two versions of one place, between markers.
pub struct Conflict {
    range: Range<usize>,
    /// Mine and theirs.
    pub sides: [Range<usize>; 2],
}

pub fn has_conflict(text: Raw<&str>) -> bool {
    first_conflict(text).is_some()
}

pub fn first_conflict(text: Raw<&str>) -> Option<Conflict> {
    let text = text.expose();
    let from = text[..memchr::memmem::find(text.as_bytes(), MINE.as_bytes())?]
        .rfind('\n')
        .map_or(0, |end| end + 1);
    let after = |at: usize| text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
    let (mut open, mut between) = (None, None);
    for (at, line) in text::lines(&text[from..]).map(|(at, line)| (from + at, line)) {
        match (line, open, between) {
            (MINE, ..) => (open, between) = (Some(at), None),
            (BETWEEN, Some(_), None) => between = Some(at),
            (THEIRS, Some(start), Some(middle)) => {
                return Some(Conflict {
                    range: start..after(at),
                    sides: [after(start)..middle, after(middle)..at],
                });
            }
            _ => {}
        }
    }
    None
}

impl Conflict {
    /// The text without this conflict's markers, and without the side that is not kept.
    pub fn resolve(&self, text: Raw<&str>, keep: Keep) -> Raw {
        let text = text.expose();
        let side = |index: usize, dropped_by: Keep| {
            if keep == dropped_by { "" } else { &text[self.sides[index].clone()] }
        };
        [
            &text[..self.range.start],
            side(0, Keep::Theirs),
            side(1, Keep::Mine),
            &text[self.range.end..],
        ]
        .concat()
        .into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(base: &str, mine: &str, theirs: &str) -> (String, bool) {
        let merged = merge(Raw::new(base), Raw::new(mine), Raw::new(theirs));
        (merged.text.into_exposed(), merged.conflict)
    }

    #[test]
    fn edits_of_different_words_merge() {
        for [base, mine, theirs, expected] in [
            ["a\nb\n", "a1\nb\n", "a\nb2\n", "a1\nb2\n"],
            ["a\n", "a\ntyped", "a\nshell\n", "a\ntyped\nshell\n"],
            ["a\nty", "a\ntyped", "a\ntyshell\n", "a\ntyped\nshell\n"],
            ["one two three", "1 two three", "one two 3", "1 two 3"],
            [
                "连接超时了\r\n",
                "数据库连接超时了\r\n",
                "连接超时了吗\r\n",
                "数据库连接超时了吗\r\n",
            ],
        ] {
            assert_eq!(merged(base, mine, theirs), (expected.to_owned(), false));
        }
    }

    #[test]
    fn edits_of_the_same_word_both_survive_until_one_is_chosen() {
        let (text, conflict) = merged("x\nuse npm\n", "x\nuse pnpm\n", "x\nuse yarn\n");
        assert!(conflict && has_conflict(Raw::new(&text)));
        let kept = |keep| {
            first_conflict(Raw::new(&text)).unwrap().resolve(Raw::new(&text), keep).into_exposed()
        };
        assert_eq!(kept(Keep::Mine), "x\nuse pnpm\n");
        assert_eq!(kept(Keep::Theirs), "x\nuse yarn\n");
        assert_eq!(kept(Keep::Both), "x\nuse pnpm\nuse yarn\n");
    }

    #[test]
    fn no_added_word_is_ever_lost() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let base: Vec<String> = (0..rng.usize(..12))
                .map(|_| ["a ", "b ", "\n", "中"][rng.usize(..4)].to_owned())
                .collect();
            let [mine, theirs] = ["M", "T"].map(|mark| {
                let mut words = base.clone();
                for n in 0..rng.usize(..4) {
                    let at = rng.usize(..=words.len());
                    let gone = at..(at + rng.usize(..3)).min(words.len());
                    words.splice(gone, [format!("{mark}{n}{}", [" ", "\n"][rng.usize(..2)])]);
                }
                words.concat()
            });
            let (text, _) = merged(&base.concat(), &mine, &theirs);
            for word in ["M0", "M1", "M2", "T0", "T1", "T2"] {
                let written = mine.contains(word) || theirs.contains(word);
                assert_eq!(text.contains(word), written, "{base:?} {mine:?} {theirs:?} {text:?}");
            }
        }
    }
}
