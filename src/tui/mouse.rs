//! The mouse. Drawing records what is where, and a click looks it up.

use std::time::{Duration, Instant};

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::action::{Action, Input};
use super::app::{App, Focus};

const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const WHEEL_ROWS: isize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// A row of the tree, a search hit, or an item of the overlay.
    Row(usize),
    Action(Action),
    /// A filter under the search field, which a click removes.
    Chip(usize),
    List,
    Divider,
    Editor,
    /// Inside the overlay, where a click does not close it.
    Overlay,
}

#[derive(Default)]
pub struct Pointer {
    /// Later ones lie on top.
    pub targets: Vec<(Rect, Target)>,
    pressed: Option<(Rect, Target)>,
    last_click: Option<(Position, Instant)>,
}

impl App {
    pub fn mouse(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let under = self.pointer.targets.iter().rev().find(|(area, _)| area.contains(at)).copied();
        if let Some(open) = &mut self.open {
            open.vim.interrupt(&mut open.editor);
        }
        match (mouse.kind, self.pointer.pressed) {
            (MouseEventKind::ScrollUp, _) => self.wheel(-WHEEL_ROWS, under),
            (MouseEventKind::ScrollDown, _) => self.wheel(WHEEL_ROWS, under),
            (MouseEventKind::Down(MouseButton::Left), _) => {
                let last = self.pointer.last_click.replace((at, Instant::now()));
                let double =
                    last.is_some_and(|(place, when)| place == at && when.elapsed() < DOUBLE_CLICK);
                self.pointer.pressed = under;
                self.click(under, at, double, mouse.modifiers);
            }
            (MouseEventKind::Drag(MouseButton::Left), Some((_, Target::Overlay))) => {
                self.overlays.last_mut().into_iter().for_each(|it| _ = it.point(at, true))
            }
            (MouseEventKind::Drag(MouseButton::Left), Some((_, Target::Divider))) => {
                self.tree_width = Some(at.x)
            }
            (MouseEventKind::Drag(MouseButton::Left), Some((area, Target::Editor))) => {
                if let Some(open) = &mut self.open {
                    let to = open.editor.offset_at(
                        at.x.saturating_sub(area.x).into(),
                        at.y as isize - area.y as isize,
                        &self.around,
                    );
                    open.editor.buffer.move_to(to, true);
                }
            }
            (MouseEventKind::Up(_), pressed) => {
                self.pointer.pressed = None;
                if let (Some((_, Target::Divider)), Some(width)) = (pressed, self.tree_width) {
                    self.remember("tree-width", i64::from(width));
                }
            }
            _ => {}
        }
    }

    fn wheel(&mut self, rows: isize, under: Option<(Rect, Target)>) {
        if let Some(overlay) = self.overlays.last_mut() {
            overlay.scroll(rows);
        } else if let (Some((_, Target::Editor)), Some(open)) = (under, &mut self.open) {
            open.editor.scroll(rows, &self.around);
        } else if let Some((_, Target::List | Target::Row(_))) = under {
            self.focus_list();
            self.move_in_list(rows);
        }
    }

    fn click(
        &mut self,
        under: Option<(Rect, Target)>,
        at: Position,
        double: bool,
        held: KeyModifiers,
    ) {
        match (under, self.overlays.last_mut()) {
            (Some((_, Target::Action(action))), _) => self.input(Input::Action(action)),
            (Some((_, Target::Row(row))), Some(overlay)) => {
                let action = overlay.click(row);
                action.into_iter().for_each(|action| self.input(Input::Action(action)));
            }
            (Some((_, Target::Overlay)), Some(overlay)) => {
                let action = overlay.point(at, false);
                action.into_iter().for_each(|action| self.input(Input::Action(action)));
            }
            (None, Some(_)) => self.input(Input::Action(Action::Back)),
            (Some((_, Target::Row(row))), None) => {
                self.focus_list();
                let before =
                    self.search.as_ref().map_or(self.tree.selected, |search| search.selected);
                self.move_in_list(row as isize - before as isize);
                if row == before || self.search.is_none() && self.tree.selected_entry().is_none() {
                    self.input(Input::Action(Action::Confirm));
                }
            }
            (Some((_, Target::Chip(at))), None) => self.remove_chip(at),
            (Some((_, Target::List)), None) => self.focus_list(),
            (Some((area, Target::Editor)), None) => {
                self.click_text(at.x - area.x, at.y - area.y, double, held)
            }
            _ => {}
        }
    }

    /// Where a line is shown as rich text, its links and checkboxes answer to a plain click.
    fn click_text(&mut self, column: u16, row: u16, double: bool, held: KeyModifiers) {
        let Some(open) = &mut self.open else { return };
        let at = open.editor.offset_at(column.into(), row as isize, &self.around);
        let on_text = open.editor.offset_at(usize::MAX, row as isize, &self.around) != at;
        let rendered = open.editor.shows_rich(at) && on_text;
        let follows = (rendered || held.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT))
            && open.editor.link_at(at).is_some_and(|link| at < link.range.end);
        let buffer = &mut open.editor.buffer;
        let (before, covered) = (buffer.cursor(), buffer.covered_at(at).is_some());
        buffer.move_to(at, held.contains(KeyModifiers::SHIFT));
        if rendered && buffer.is_checkbox(at) {
            buffer.toggle_checkbox();
            buffer.move_to(before, false);
            open.editor.hold_window();
        } else if double && !covered {
            buffer.select_word();
        }
        self.commit_title();
        self.focus = Focus::Editor;
        if follows {
            self.pointer.pressed = None;
            self.perform(Action::FollowLink);
        } else if double && covered {
            self.perform(Action::Reveal);
        }
    }
}
