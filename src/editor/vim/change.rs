//! Runs an editing command as one undo step, and keeps it for `.`.

use super::command::{Case, Edit, Operator, Target};
use super::motions::Miss;
use super::objects::Around;
use super::operate::Region;
use super::visual::Extent;
use super::{Key, Mode, Outcome, Vim};
use crate::editor::{Editor, Surroundings};

#[derive(Clone)]
pub struct Change {
    pub edit: Edit,
    pub count: Option<usize>,
    /// The size of the selection that it acted on.
    pub extent: Option<Extent>,
    /// The keys of its insertion.
    pub typed: Vec<Key>,
}

impl Vim {
    pub(super) fn change(
        &mut self,
        editor: &mut Editor,
        mut change: Change,
        around: &dyn Surroundings,
    ) -> Outcome {
        editor.buffer.begin_group();
        let (cursor, outcome) = match self.edit(editor, &mut change, around) {
            Ok(cursor) => {
                self.goal = None;
                (cursor, self.remember(editor, change))
            }
            Err(miss) => (miss.cursor, miss.outcome),
        };
        self.settle(&mut editor.buffer, cursor);
        editor.buffer.end_group();
        outcome
    }

    fn remember(&mut self, editor: &mut Editor, change: Change) -> Outcome {
        match change.edit {
            Edit::Operate(Operator::Yank, _) => return self.yanked(&editor.buffer),
            Edit::Insert(_) | Edit::Operate(Operator::Change, _) => {
                self.begin_insertion(&mut editor.buffer, change)
            }
            // Vim repeats only the deleting half of a put over a selection.
            Edit::Operate(Operator::Put { keep_register }, target) => {
                let operator = if keep_register { Operator::Discard } else { Operator::Delete };
                self.last = Some(Change { edit: Edit::Operate(operator, target), ..change });
            }
            _ => self.last = Some(change),
        }
        Outcome::Done
    }

    pub(super) fn repeat(
        &mut self,
        editor: &mut Editor,
        count: Option<usize>,
        around: &dyn Surroundings,
    ) -> Outcome {
        let Some(mut change) = self.last.clone() else { return Outcome::Done };
        match change.extent {
            Some(extent) => self.select_extent(&mut editor.buffer, extent),
            None => change.count = count.or(change.count),
        }
        let typed = std::mem::take(&mut change.typed);
        let outcome = self.change(editor, change, around);
        if self.mode == Mode::Insert {
            typed.into_iter().chain([Key::Esc]).for_each(|key| self.insert_key(editor, key));
        }
        outcome
    }

    /// Gives the cursor's next place.
    fn edit(
        &mut self,
        editor: &mut Editor,
        change: &mut Change,
        around: &dyn Surroundings,
    ) -> Result<usize, Miss> {
        let buffer = &mut editor.buffer;
        let (text, cursor, times) = (self.text(buffer), buffer.cursor(), change.count.unwrap_or(1));
        let characters = || text.rightwards(cursor).take(times + 1);
        let done = match change.edit.clone() {
            Edit::Operate(operator, target) => {
                let region = self.region(editor, operator, &target, change, around)?;
                // This is where undo puts the cursor back.
                editor.buffer.move_to(region.cursor, false);
                let times = if change.extent.is_some() { times } else { 1 };
                return self
                    .operate(&mut editor.buffer, operator, &region, times)
                    .ok_or(Miss::at(region.cursor));
            }
            Edit::Insert(place) => self.make_room(buffer, place),
            Edit::Put { before } => Some(self.put(buffer, before, times).unwrap_or(cursor)),
            Edit::Replace(with) => {
                let end = characters().nth(times);
                end.and_then(|end| self.replace_characters(buffer, cursor..end, with))
            }
            Edit::SwapCase => {
                let end = characters().skip(1).last();
                end.map(|end| self.rewrite(buffer, cursor..end, |part| Case::Swap.apply(part)))
            }
            Edit::Join => {
                let lines = text.lines(cursor, true).take(times.max(2)).count();
                change.count = Some(lines);
                (lines > 1 || times > 2).then(|| self.join(buffer, cursor, lines))
            }
        };
        done.ok_or(Miss::at(cursor))
    }

    fn region(
        &mut self,
        editor: &mut Editor,
        operator: Operator,
        target: &Target,
        change: &mut Change,
        around: &dyn Surroundings,
    ) -> Result<Region, Miss> {
        let (text, cursor) = (self.text(&editor.buffer), editor.buffer.cursor());
        let reach = match target {
            Target::Motion(motion) => {
                self.reach(editor, motion, change.count, Some(operator), around)?
            }
            Target::Object(object) => {
                self.goal = None;
                Around { text, cursor, anchor: None, whole_lines: false }
                    .object(*object, change.count.unwrap_or(1))?
            }
            Target::Selection | Target::SelectedLines => {
                if matches!(target, Target::SelectedLines) {
                    self.mode = Mode::VisualLine;
                }
                let mut region = self.selected(text, cursor);
                match change.extent {
                    Some(_) => region.cursor = self.anchor.min(cursor),
                    None => change.extent = Some(self.extent(text, cursor)),
                }
                self.mode = Mode::Normal;
                return Ok(region);
            }
        };
        Ok(Region::reached(self.text(&editor.buffer), &reach, operator))
    }
}
