//! Where each motion leads, and whether an operator takes the character there.

use super::command::{Find, Motion, Operator};
use super::text::{Text, is_blank};
use super::words::Walk;
use super::{Outcome, Vim, brackets};
use crate::editor::{Editor, Surroundings};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Exclusive,
    Inclusive,
    Lines,
}

impl Kind {
    pub fn inclusive_if(inclusive: bool) -> Self {
        if inclusive { Self::Inclusive } else { Self::Exclusive }
    }
}

/// What a motion or a text object covers. `to` is the end that the cursor goes to.
pub struct Reach {
    pub from: usize,
    pub to: usize,
    pub kind: Kind,
}

/// The column to keep while moving up and down. Measuring one reads its line, so that is put off.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Place { at: usize, last_cell: bool },
    LineEnd,
}

impl Goal {
    pub fn column(self, text: Text<'_>) -> usize {
        let Self::Place { at, last_cell } = self else { return usize::MAX };
        let columns = text.columns(text.origin(text.snap(at)), at);
        if last_cell { columns.end - 1 } else { columns.start }
    }
}

/// A motion that failed, which may still have moved the cursor.
pub struct Miss {
    pub cursor: usize,
    pub outcome: Outcome,
}

impl Miss {
    pub fn at(cursor: usize) -> Self {
        Self { cursor, outcome: Outcome::Done }
    }
}

impl Vim {
    pub(super) fn reach(
        &mut self,
        editor: &mut Editor,
        motion: &Motion,
        count: Option<usize>,
        operator: Option<Operator>,
        around: &dyn Surroundings,
    ) -> Result<Reach, Miss> {
        let (from, times) = (editor.buffer.cursor(), count.unwrap_or(1));
        if let Motion::Row { down } = motion {
            editor.move_rows(if *down { 1 } else { -1 } * times as isize, false, around);
        }
        let text = self.text(&editor.buffer);
        // Normal mode cannot rest on the end of a line, but a selection can take it in.
        let visual = self.is_visual();
        let rest = |at: usize| if visual { at } else { text.on_character(at) };
        let exclusive = |to: usize| (to, Kind::Exclusive);
        let moved = |to: Option<usize>| {
            to.filter(|&to| operator.is_some() || rest(to) != from).map(exclusive)
        };
        let line = |start: Option<usize>| start.map(|start| (text.first_word(start), Kind::Lines));
        let found = match *motion {
            Motion::Step { forward } if operator.is_none() => {
                let step = |&at: &usize| {
                    if visual { text.step(at, forward) } else { text.step_character(at, forward) }
                };
                moved(std::iter::successors(Some(from), step).take(times + 1).last())
            }
            Motion::Left | Motion::Step { forward: false } => {
                moved(text.leftwards(from).take(times + 1).last())
            }
            Motion::Right | Motion::Step { forward: true } => {
                moved(text.rightwards(from).take(times + 1).last())
            }
            Motion::Row { .. } => Some(exclusive(text.snap(editor.buffer.cursor()))),
            Motion::Line { down } => {
                let start = text.line_away(from, times, down).ok_or(Miss::at(from))?;
                let goal = *self.goal.insert(self.goal(text, from));
                return Ok(Reach {
                    from,
                    to: rest(text.at_column(start, goal.column(text))),
                    kind: Kind::Lines,
                });
            }
            Motion::Lines if operator == Some(Operator::Yank) => {
                text.line_away(from, times - 1, true).map(|start| (start.max(from), Kind::Lines))
            }
            Motion::Lines => line(text.line_away(from, times - 1, true)),
            Motion::LineWord { down } => line(text.line_away(from, times, down)),
            Motion::LastLine if count.is_none() => line(Some(text.end())),
            Motion::FirstLine | Motion::LastLine => {
                line(text.lines(0, true).take(times.max(1)).last())
            }
            Motion::LineStart => Some(exclusive(text.line_start(from))),
            Motion::FirstWord => Some(exclusive(text.first_word(from))),
            Motion::LineEnd => {
                self.goal = Some(Goal::LineEnd);
                let start = text.line_away(from, times - 1, true).ok_or(Miss::at(from))?;
                return Ok(Reach { from, to: rest(text.line_end(start)), kind: Kind::Inclusive });
            }
            Motion::Word { big } | Motion::WordEnd { big } => {
                let mut walk = Walk { text, at: from, big };
                // `cw` on a word leaves the space after it.
                let changes_word = operator == Some(Operator::Change)
                    && !is_blank(text.char(from))
                    && !text.ends_line(from);
                let to_start = matches!(motion, Motion::Word { .. });
                (0..times).try_for_each(|done| match (to_start, changes_word) {
                    (true, false) => walk.next_start(operator.is_some() && done + 1 == times),
                    _ => walk.next_end(to_start && done == 0, false),
                });
                let to = if walk.at > from { rest(walk.at) } else { from };
                Some((to, Kind::inclusive_if(!to_start || changes_word || to != walk.at)))
            }
            Motion::WordBack { big } | Motion::WordEndBack { big } => {
                self.goal = None;
                let (mut walk, to_end) =
                    (Walk { text, at: from, big }, matches!(motion, Motion::WordEndBack { .. }));
                for _ in 0..times {
                    let began = walk.at;
                    if to_end { walk.previous_end(false) } else { walk.previous_start(false) }
                        .ok_or(Miss::at(walk.at))?;
                    // Running into the start of the text ends the motion; starting from there fails.
                    let stops_there = if to_end {
                        text.is_empty_line(0) || !walk.on_space() && !walk.same_word(began)
                    } else {
                        text.is_empty_line(0)
                    };
                    if walk.at == 0 && !stops_there {
                        break;
                    }
                }
                Some((walk.at, Kind::inclusive_if(to_end)))
            }
            Motion::Find(find) => {
                self.found = Some(find);
                find_in_line(text, from, find, times, false)
            }
            Motion::FindAgain { reverse } => self.found.and_then(|find| {
                find_in_line(
                    text,
                    from,
                    Find { forward: find.forward != reverse, ..find },
                    times,
                    true,
                )
            }),
            Motion::Bracket if count.is_some() => {
                let number = (times * text.lines(0, true).count()).div_ceil(100);
                line(text.lines(0, true).nth(number - 1))
            }
            Motion::Bracket => brackets::partner(text, from).map(|to| (to, Kind::Inclusive)),
            Motion::Paragraph { forward } => {
                self.goal = None;
                paragraph(text, from, times, forward)
            }
            Motion::Search { .. } | Motion::SearchAgain { .. } | Motion::SearchWord { .. } => {
                Some(exclusive(rest(self.search(text, from, motion, times)?)))
            }
        };
        let (to, kind) = found.ok_or(Miss::at(from))?;
        self.goal = None;
        Ok(Reach { from, to, kind })
    }

    pub(super) fn goal(&self, text: Text<'_>, at: usize) -> Goal {
        // Vim's cursor sits on the last cell of a tab, except at the start of a selection.
        let last_cell = text.char(at) == '\t' && (!self.is_visual() || at > self.anchor);
        self.goal.unwrap_or(Goal::Place { at, last_cell })
    }
}

fn find_in_line(
    text: Text<'_>,
    from: usize,
    find: Find,
    times: usize,
    again: bool,
) -> Option<(usize, Kind)> {
    let step = |at: usize, forward: bool| if forward { text.right(at) } else { text.left(at) };
    // Repeating `t` would otherwise find the character that it already stands beside.
    let skipped = 1 + usize::from(again && find.till && times == 1);
    let places = std::iter::successors(Some(from), |&at| step(at, find.forward)).skip(skipped);
    let found =
        places.filter(|&at| text.char(at) == find.wanted && !text.ends_line(at)).nth(times - 1)?;
    Some((
        if find.till { step(found, !find.forward)? } else { found },
        Kind::inclusive_if(find.forward),
    ))
}

fn paragraph(text: Text<'_>, from: usize, times: usize, forward: bool) -> Option<(usize, Kind)> {
    let mut at = from;
    for left in (0..times).rev() {
        let mut lines = text.lines(at, forward).skip_while(|&start| text.ends_line(start));
        at = match lines.find(|&start| text.ends_line(start)) {
            Some(start) => start,
            None if left > 0 => return None,
            None if forward => text.end(),
            None => 0,
        };
    }
    let to = text.on_character(at);
    Some((to, Kind::inclusive_if(to != at)))
}
