//! A note's versions, each with what has changed since.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::pager::{Line, Scroller};
use super::{Flow, Overlay};
use crate::error::Result;
use crate::note::Document;
use crate::ops::{DiffLine, Version};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, keep_in_view, local_time, take_rows};
use crate::tui::jobs::Job;
use crate::tui::keymap::{self, Places};
use crate::tui::mouse::Target;
use crate::{t, text};

const VERSIONS_SHOWN: usize = 6;

pub struct History {
    note: Arc<Document>,
    versions: Vec<Version>,
    selected: usize,
    top: usize,
    /// The version that `diff` is, or will be, about.
    compared: Option<usize>,
    comparing: Option<Job<Result<Vec<DiffLine>>>>,
    diff: Scroller,
}

impl History {
    /// `None`, with a message, if the open note has no versions.
    pub fn new(app: &mut App) -> Option<Self> {
        let note = app.open.as_ref()?.base.clone();
        let versions = app.notes.versions(note.name());
        if versions.is_empty() {
            app.say(t!("no-versions"));
            return None;
        }
        Some(Self {
            note,
            versions,
            selected: 0,
            top: 0,
            compared: None,
            comparing: None,
            diff: Scroller::default(),
        })
    }
}

impl Overlay for History {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        match input {
            Input::Action(action @ (Action::PageUp | Action::PageDown)) => {
                self.scroll(action.list_step(self.diff.page).unwrap_or(0))
            }
            Input::Action(action) if let Some(step) = action.list_step(1) => {
                self.selected =
                    self.selected.saturating_add_signed(step).min(self.versions.len() - 1);
            }
            Input::Action(Action::Confirm) => {
                let restored =
                    app.notes.restore_version(self.note.name(), &self.versions[self.selected]);
                if app.report(restored).is_some() {
                    // It reaches the editor as any outside change does: as one undo step.
                    app.changed(self.note.name());
                    app.focus_editor();
                    app.say(t!(
                        "version-restored",
                        key = app.keymap.key(keymap::EDITOR, Action::Undo)
                    ));
                    return Flow::Close;
                }
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn tick(&mut self, _: Instant, app: &mut App) -> Option<Instant> {
        if self.compared.replace(self.selected) != Some(self.selected) {
            let (version, note) = (self.versions[self.selected].clone(), self.note.clone());
            self.comparing = Some(app.jobs.start(move || version.diff(&note)));
        }
        let say = |text: crate::secret::Masked| vec![Line::new(&text, |theme| theme.muted)];
        self.diff = Scroller::new(match self.comparing.as_ref()?.finished()? {
            Ok(lines) if lines.is_empty() => say(t!("version-same")),
            Ok(lines) => lines.into_iter().map(Line::of_diff).collect(),
            Err(error) => say(error.message()),
        });
        None
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let mut rest = canvas.popup(area, 100, usize::MAX, &Action::History.label());
        let shown =
            self.versions.len().min(VERSIONS_SHOWN).min(usize::from(rest.height / 2).max(1));
        self.top = keep_in_view(self.top, self.selected, shown, self.versions.len());
        for (at, version) in self.versions.iter().enumerate().skip(self.top).take(shown) {
            let row = take_rows(&mut rest, 1);
            let left = canvas.text_right(
                row,
                &format!("{} ", text::byte_size(version.bytes)),
                canvas.theme.muted,
            );
            canvas.text(
                left,
                &format!(" {:>2}/{}  {}", at + 1, self.versions.len(), local_time(version.time)),
                Style::new(),
            );
            canvas.target(row, Target::Row(at));
            if at == self.selected {
                canvas.fill(row, canvas.theme.selected);
            }
        }
        let rule = take_rows(&mut rest, 1);
        canvas.rule(rule);
        let rule = canvas.text(rule, &format!("{} ", t!("version-then")), canvas.theme.removed);
        canvas.text(rule, &format!(" {} ", t!("version-now")), canvas.theme.added);
        self.diff.draw(canvas, rest, None);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Confirm, "hint-restore"),
            (Action::Down, "hint-older"),
            (Action::PageDown, "hint-page"),
            (Action::Back, "hint-close"),
        ]
    }

    fn places(&self) -> Places {
        keymap::READER
    }

    fn scroll(&mut self, rows: isize) {
        self.diff.scroll(rows);
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.selected = row;
        None
    }
}
