//! The injection manager: every note's state and use, changed one at a time or many at once.

mod draw;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Instant;

use foldhash::HashSet;
use ratatui::layout::Rect;

use super::{Flow, Item, Overlay, Picker};
use crate::error::{Error, Result};
use crate::note::Role;
use crate::ops::{Catalog, Entry, Roster, View};
use crate::query::Query;
use crate::secret::{Raw, scrub};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::Canvas;
use crate::tui::field::Field;
use crate::tui::jobs::Job;
use crate::tui::keymap::{self, Places};
use crate::{error, t, text};

/// What Enter offers, so that nothing here needs a bare letter.
const MENU: [Action; 11] = [
    Action::MakeConvention,
    Action::MakeReference,
    Action::StopInjecting,
    Action::SetScope,
    Action::SetWhen,
    Action::OpenNote,
    Action::CopyForChat,
    Action::PreviewPayload,
    Action::WorkLog,
    Action::RefreshLedgers,
    Action::UndoChange,
];

/// A batch writes each file durably while the screen waits, so one key must not start a huge one.
const MOST_TICKED: usize = 1000;

/// Click targets, in this order: the views, the search field, and the rows.
const FIELD: usize = View::ALL.len();
const FIRST_ROW: usize = FIELD + 1;

#[derive(Default)]
pub struct Manager {
    view: View,
    field: Field,
    typing: bool,
    roster: Roster,
    failure: Option<Error>,
    /// What `roster` is, or will be, made from.
    asked: Option<(View, String, Weak<Catalog>)>,
    /// The roster on its way, the flag that cancels it, and whether the selection starts afresh.
    loading: Option<(Job<Result<Roster>>, Arc<AtomicBool>, bool)>,
    ticked: HashSet<String>,
    selected: usize,
    top: usize,
    page: usize,
}

impl Manager {
    fn entry(&self) -> Option<&Entry> {
        self.roster.entries.get(self.selected)
    }

    /// Starts a new roster if the view, the search or the store has changed.
    fn refresh(&mut self, app: &App) {
        let (view, typed, current) = (self.view, self.field.text(), Arc::downgrade(&app.catalog));
        let same = self.asked.as_ref().filter(|asked| asked.0 == view && asked.1 == typed);
        // While the store loads, its catalog changes faster than a roster is made.
        if same.is_some_and(|asked| asked.2.ptr_eq(&current) || self.loading.is_some()) {
            return;
        }
        let afresh = same.is_none();
        if let Some((_, cancelled, _)) = &self.loading {
            cancelled.store(true, Ordering::Relaxed);
        }
        let (notes, catalog, here) = (app.notes.clone(), app.catalog.clone(), app.here());
        let (query, cancelled) = (Query::parse(typed), Arc::new(AtomicBool::new(false)));
        let flag = cancelled.clone();
        let job = app.jobs.start(move || notes.roster(&catalog, &here, view, &query?, &flag));
        self.asked = Some((view, typed.to_owned(), current));
        self.loading = Some((job, cancelled, afresh));
    }

    /// The selection follows its note when a change moves it.
    fn show(&mut self, roster: Result<Roster>, afresh: bool) {
        self.failure = roster.as_ref().err().cloned();
        let roster = roster.unwrap_or_default();
        let place = |old: &Entry| roster.entries.iter().position(|new| new.name() == old.name());
        self.selected =
            if afresh { 0 } else { self.entry().and_then(place).unwrap_or(self.selected) };
        self.roster = roster;
        self.scroll(0);
    }

    /// A key that follows a search at once must act on what the search finds.
    fn catch_up(&mut self, app: &App) {
        self.refresh(app);
        if let Some((job, _, afresh)) = self.loading.take_if(|(.., afresh)| *afresh)
            && let Some(roster) = job.wait()
        {
            self.show(roster, afresh);
        }
    }

    /// The ticked notes, or else the selected one.
    fn targets(&self) -> Vec<String> {
        let selected = self.entry().filter(|_| self.ticked.is_empty()).map(Entry::name);
        self.ticked.iter().map(String::as_str).chain(selected).map(str::to_owned).collect()
    }

    fn tick_selected(&mut self, app: &mut App) {
        let Some(entry) = self.entry().cloned() else { return };
        if entry.kind() == "log" {
            app.report::<()>(Err(error!(LogInjected)));
        } else if !self.ticked.remove(entry.name()) {
            self.ticked.insert(entry.name().to_owned());
        }
        self.scroll(1);
    }

    fn tick_all(&mut self, app: &mut App) {
        if self.roster.entries.len() > MOST_TICKED {
            return app.say(t!("manager-too-many", count = MOST_TICKED));
        }
        let shown = self.roster.entries.iter().filter(|entry| entry.kind() != "log");
        let before = self.ticked.len();
        self.ticked.extend(shown.map(|entry| entry.name().to_owned()));
        if self.ticked.len() == before {
            self.ticked.clear();
        }
    }

    fn menu(&self, app: &mut App) {
        let item = |action: Action| {
            Item::new(action.name(), action.label())
                .with_key(app.keymap.key(keymap::MANAGER, action))
        };
        let title = match self.entry() {
            Some(entry) if self.ticked.is_empty() => scrub(text::one_line(entry.title())),
            _ => t!("manager-ticked", count = self.ticked.len()),
        };
        let run = |app: &mut App, name: String| {
            Action::named(&name).into_iter().for_each(|action| app.input(Input::Action(action)))
        };
        let menu = Picker::new(title, MENU.map(item).into(), run);
        app.push(menu);
    }

    fn act(&mut self, action: Action, app: &mut App) -> Flow {
        let views = View::ALL.len();
        let turn = |view: View, by: usize| View::ALL[(view as usize + by) % views];
        match action {
            Action::Right | Action::Next => self.view = turn(self.view, 1),
            Action::Left | Action::Previous => self.view = turn(self.view, views - 1),
            Action::Search => self.typing = true,
            Action::Back if !self.ticked.is_empty() => self.ticked.clear(),
            Action::Back if !self.field.text().is_empty() => self.field = Field::default(),
            Action::PreviewPayload
            | Action::WorkLog
            | Action::RefreshLedgers
            | Action::UndoChange => app.perform(action),
            _ => {
                self.catch_up(app);
                return self.act_on_notes(action, app);
            }
        }
        Flow::Stay
    }

    fn act_on_notes(&mut self, action: Action, app: &mut App) -> Flow {
        match action {
            _ if let Some(step) = action.list_step(self.page) => self.scroll(step),
            Action::Tick => self.tick_selected(app),
            Action::SelectAll => self.tick_all(app),
            Action::Confirm => self.menu(app),
            Action::Inject => app.choose_injection(self.targets()),
            Action::MakeConvention => app.set_role(&self.targets(), Role::Convention),
            Action::MakeReference => app.set_role(&self.targets(), Role::Reference),
            Action::StopInjecting => app.set_role(&self.targets(), Role::Off),
            Action::SetScope => app.rescope(self.targets()),
            Action::SetWhen => app.ask_when(self.targets(), None),
            Action::CopyForChat => app.copy_for_chat(&self.targets()),
            Action::OpenNote if let Some(entry) = self.entry() => {
                app.go_to(entry.name());
                app.focus_editor();
                return Flow::Close;
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }
}

impl Overlay for Manager {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        match input {
            Input::Paste(_) => self.typing = self.field.input(input),
            Input::Action(Action::Confirm | Action::Down) if self.typing => self.typing = false,
            Input::Action(Action::Back) if self.typing => {
                (self.typing, self.field) = (false, Field::default())
            }
            _ if self.typing && self.field.input(input) => {}
            Input::Action(action) => return self.act(*action, app),
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn tick(&mut self, _: Instant, app: &mut App) -> Option<Instant> {
        if let Some((job, _, afresh)) = &self.loading
            && let (Some(roster), afresh) = (job.finished(), *afresh)
        {
            self.loading = None;
            self.show(roster, afresh);
        }
        self.refresh(app);
        None
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, app: &App) {
        draw::draw(self, canvas, area, app);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        if self.typing {
            return vec![
                (Action::Confirm, "hint-to-list"),
                (Action::Next, "hint-view"),
                (Action::Back, "hint-back"),
            ];
        }
        vec![
            (Action::Confirm, "hint-change"),
            (Action::Tick, "hint-tick"),
            (Action::Right, "hint-view"),
            (Action::Back, "hint-close"),
            (Action::PreviewPayload, "hint-preview"),
            (Action::MakeConvention, "hint-convention"),
            (Action::MakeReference, "hint-reference"),
            (Action::StopInjecting, "hint-off"),
            (Action::SetScope, "hint-scope"),
            (Action::UndoChange, "hint-take-back"),
        ]
    }

    fn places(&self) -> Places {
        if self.typing { keymap::DIALOG } else { keymap::MANAGER }
    }

    fn selected(&self) -> Option<Raw> {
        self.field.selected()
    }

    fn scroll(&mut self, rows: isize) {
        let last = self.roster.entries.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(rows).min(last);
    }

    fn click(&mut self, target: usize) -> Option<Action> {
        self.typing = target == FIELD;
        self.view = View::ALL.get(target).copied().unwrap_or(self.view);
        let row = target.checked_sub(FIRST_ROW)?;
        (std::mem::replace(&mut self.selected, row) == row).then_some(Action::Confirm)
    }
}
