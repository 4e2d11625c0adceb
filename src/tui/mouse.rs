//! The mouse. Drawing records what is where, and a click looks it up.

use std::time::{Duration, Instant};

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::action::{Action, Input};
use super::app::{App, Focus};
use super::organise::Landing;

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
    /// The row that is held is to open or fold when it is let go, unless it is dragged first.
    opens: bool,
    /// The row that a dragged one is over, and what letting go would do.
    pub dragging: Option<(Option<usize>, Landing)>,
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
                // A row of a popup that closes must not drag the row of the tree behind it.
                let in_popup =
                    !self.overlays.is_empty() && matches!(under, Some((_, Target::Row(_))));
                self.pointer.pressed = under.filter(|_| !in_popup);
                (self.pointer.opens, self.pointer.dragging) = (false, None);
                self.click(under, at, double, mouse.modifiers);
            }
            (MouseEventKind::Down(MouseButton::Right), _) if self.overlays.is_empty() => {
                if let Some((_, Target::Row(row))) = under {
                    self.select_row(row);
                    self.perform(Action::Menu);
                }
            }
            (MouseEventKind::Drag(MouseButton::Left), Some((held, Target::Row(_)))) => {
                self.pointer.opens &= held.contains(at);
                self.drag_row(under, at);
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
                let (opens, dragging) =
                    (std::mem::take(&mut self.pointer.opens), self.pointer.dragging.take());
                match dragging {
                    _ if !self.overlays.is_empty() => {}
                    Some((_, landing)) => self.land(landing),
                    None if opens => self.input(Input::Action(Action::Confirm)),
                    None => {}
                }
            }
            _ => {}
        }
    }

    /// Returns whether it was selected already.
    fn select_row(&mut self, row: usize) -> bool {
        self.focus_list();
        let before = match (&self.organise.board, &self.search) {
            (Some(board), _) => board.selected,
            (_, Some(search)) => search.selected,
            _ => self.tree.selected,
        };
        self.move_in_list(row as isize - before as isize);
        row == before
    }

    fn drag_row(&mut self, under: Option<(Rect, Target)>, at: Position) {
        let in_tree =
            self.search.is_none() && self.organise.board.is_none() && self.overlays.is_empty();
        let row = match under.filter(|_| in_tree) {
            Some((_, Target::Row(row))) => Some(Some(row)),
            Some((_, Target::List)) => Some(None),
            _ => None,
        };
        (self.pointer.dragging, self.notices.toast) = (None, None);
        if let Some((row, (landing, words))) =
            row.and_then(|row| Some((row, self.landing(row, at.x)?)))
        {
            self.pointer.dragging = Some((row, landing));
            self.say(words);
        }
    }

    fn wheel(&mut self, rows: isize, under: Option<(Rect, Target)>) {
        if let Some(overlay) = self.overlays.last_mut() {
            overlay.scroll(rows);
        } else if let (Some((_, Target::Editor)), Some(open)) = (under, &mut self.open) {
            open.editor.scroll(rows, &self.around);
        } else if let Some((_, Target::List | Target::Row(_))) = under {
            self.focus_list();
            let on_board = self.organise.board.as_ref().map(|board| board.columns() as isize);
            self.move_in_list(on_board.map_or(rows, |columns| rows.signum() * columns));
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
                let again = self.select_row(row);
                if held.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) {
                    self.toggle_tick();
                } else if held.contains(KeyModifiers::SHIFT) {
                    self.tick_range();
                } else {
                    self.pointer.opens = again || self.selected_group().is_some();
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
