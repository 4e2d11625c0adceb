//! The app's state, and where each event goes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use crossterm::cursor::SetCursorStyle;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::action::{Action, Input};
use super::field::Field;
use super::input::Typed;
use super::jobs::{Event, Jobs};
use super::keymap::{self, Chord, Keymap, Places};
use super::mouse::Pointer;
use super::notices::Notices;
use super::open::Open;
use super::overlays::{Capture, Flow, Overlay};
use super::pictures::Pictures;
use super::reach::Reach;
use super::search::{Indexing, Narrowing, Search};
use super::surroundings::Around;
use super::syntax::Syntax;
use super::theme::Theme;
use super::tree::Tree;
use crate::editor::find::Finder;
use crate::editor::vim;
use crate::error::{Error, Result};
use crate::note::Document;
use crate::ops::{Catalog, Draft, Live, Notebook, Origin, Progress, Undo, Update};
use crate::secret::{Masked, Raw, scrub};
use crate::{error, t};

pub enum Focus {
    /// The tree, or the search that stands in its place.
    List,
    /// The field, and its text before any typing.
    Title(Field, String),
    Chip(usize),
    Editor,
}

pub struct App {
    pub notes: Arc<Notebook>,
    pub jobs: Jobs,
    pub live: Live,
    pub catalog: Arc<Catalog>,
    pub origin: Origin,
    /// The project that the app was started in.
    pub project: std::path::PathBuf,
    pub keymap: Keymap,
    pub theme: Theme,
    pub around: Around,
    pub syntax: Syntax,

    pub tree: Tree,
    pub search: Option<Search>,
    pub narrowing: Narrowing,
    pub indexing: Indexing,
    pub embedding: Option<super::commands::Embedding>,
    pub open: Option<Open>,
    /// Why the selected file cannot be opened.
    pub unreadable: Option<Error>,
    pub focus: Focus,
    pub overlays: Vec<Box<dyn Overlay>>,
    pub notices: Notices,
    pub reach: Reach,
    pub pointer: Pointer,
    /// Until the first check has ended, how far it is.
    pub loading: Option<Progress>,

    pub sessions: super::sessions::State,
    pub dispatch: super::dispatch::State,
    pub organise: super::organise::State,
    pub work: super::work::Work,
    pub transfer: super::transfer::State,
    pub model: super::model::State,
    pub visual: super::visual::State,

    pub rich: bool,
    pub vim: bool,
    pub full_width: bool,
    pub tree_width: Option<u16>,
    /// How many rows the left pane had when it was last drawn.
    pub page: usize,

    pub undo: Vec<Undo>,
    /// The editors of notes that were changed and left, latest first.
    pub visited: Vec<(String, crate::editor::Editor)>,
    /// A title that could not be saved, and has been complained about once.
    pub refused_title: Option<String>,
    /// The notes and cursors that links were followed from, and those that going back has left.
    pub trail: [Vec<(String, usize)>; 2],
    /// What was last looked for in a note.
    pub finder: Option<Finder>,
    /// What was last cut or copied, for when there is no system clipboard.
    pub register: Raw,
    /// Text that is not in its note, by the note's name; quick capture's has an empty one.
    pub drafts: BTreeMap<String, Draft>,

    pub repaint: bool,
    pub wants_external_editor: bool,
    pub quitting: bool,
    pub ends_with_popup: bool,
    /// The catalog has changed, and the store's other files may have.
    refresh: Option<bool>,
}

impl App {
    pub fn new(notes: Arc<Notebook>, jobs: Jobs, first: Option<Document>) -> Result<Self> {
        let reporter = jobs.clone();
        let live = Live::start(notes.clone(), move |update| {
            // The first titles are waited for; whatever follows them is background work.
            crate::os::give_way_to_typing();
            reporter.send(Event::Store(update))
        });
        let (catalog, config) = (live.catalog(), notes.config());
        let (keymap, theme, errors) = super::settings::looks(&notes, &config);
        let name = |draft: &Draft| {
            draft.base.as_ref().map(|base| base.name().to_owned()).unwrap_or_default()
        };
        let origin = Origin::here()?;
        let mut app = Self {
            project: origin.project(),
            origin,
            theme,
            around: Around::new(
                catalog.clone(),
                Pictures::new(notes.clone(), jobs.waker()),
                keymap.key(keymap::EDITOR, Action::Reveal),
            ),
            syntax: Syntax::new(jobs.waker()),
            tree: Tree::default(),
            search: None,
            narrowing: Narrowing::remembered(&config),
            indexing: Indexing::default(),
            embedding: None,
            open: None,
            unreadable: None,
            focus: Focus::List,
            overlays: Vec::new(),
            notices: Notices::new(errors),
            reach: Reach::default(),
            pointer: Pointer::default(),
            loading: Some(Progress { done: 0, total: 0 }),
            sessions: Default::default(),
            dispatch: Default::default(),
            organise: Default::default(),
            work: Default::default(),
            transfer: Default::default(),
            model: Default::default(),
            visual: Default::default(),
            rich: config.rich,
            vim: config.vim,
            full_width: false,
            tree_width: config.tree_width,
            page: 20,
            undo: Vec::new(),
            visited: Vec::new(),
            refused_title: None,
            trail: Default::default(),
            finder: None,
            register: Raw::default(),
            drafts: notes.adopt_drafts().into_iter().map(|draft| (name(&draft), draft)).collect(),
            repaint: false,
            wants_external_editor: false,
            quitting: false,
            ends_with_popup: false,
            refresh: None,
            keymap,
            catalog,
            live,
            jobs,
            notes,
        };
        app.tree.folders = app.notes.folders().unwrap_or_default();
        app.tree.set_catalog(app.catalog.clone());
        if let Some(note) = first {
            app.tree.show(note.name());
            app.show_note(note);
            app.focus = Focus::Editor;
        } else if let Some(name) = app.drafts.keys().find(|name| !name.is_empty()).cloned() {
            app.go_to(&name);
        } else {
            app.preview();
        }
        Ok(app)
    }

    /// Whether there is nothing to show until the first files have been read.
    pub fn is_blank(&self) -> bool {
        self.catalog.entries().is_empty() && self.open.is_none()
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Typed(typed) => self.typed(typed),
            Event::Store(Update::Failed(error)) => self.notices.failure = Some(error),
            Event::Store(Update::Loading(progress)) => {
                (self.loading, self.tree.expected) = (Some(progress), progress.total);
                self.refresh = self.refresh.or(Some(false));
            }
            Event::Store(Update::Current { surroundings }) => {
                self.loading = None;
                self.notices.failure.take_if(|_| surroundings);
                self.refresh = Some(surroundings || self.refresh == Some(true));
            }
            Event::Terminate => self.quitting = true,
            Event::Crashed => std::panic::resume_unwind(Box::new(())),
            Event::Finish(finish) => finish(self),
            Event::Wake => {}
        }
    }

    fn typed(&mut self, typed: Typed) {
        if let (Some(open), Typed::Key(_) | Typed::Burst(..) | Typed::Paste(_) | Typed::Mouse(_)) =
            (&mut self.open, &typed)
        {
            open.touched_at = Instant::now();
        }
        match typed {
            Typed::Key(chord) => self.key(chord),
            Typed::Burst(text, chords) if self.is_stray_text(&chords) => {
                self.input(Input::Paste(text))
            }
            Typed::Burst(_, chords) => chords.into_iter().for_each(|chord| self.key(chord)),
            Typed::Paste(text) => self.input(Input::Paste(text)),
            Typed::Mouse(mouse) => self.mouse(mouse),
            Typed::Focus(true) => {
                // No watcher hears of a new mount, or of another machine's write to a network drive.
                self.live.recheck();
                self.reload_settings();
            }
            Typed::Focus(false) => self.publish(),
            Typed::Resize => self.repaint = true,
        }
    }

    /// Where letters are commands, words that arrive at once were pasted, and must not run.
    fn is_stray_text(&self, chords: &[Chord]) -> bool {
        let action = |chord: &Chord| self.keymap.action(self.places(), *chord);
        let moves = |chord: &&Chord| {
            action(chord).is_some_and(|action| {
                action.list_step(1).is_some()
                    || matches!(action, Action::Left | Action::Right | Action::Confirm)
            })
        };
        let opens_a_field = matches!(action(&chords[0]), Some(Action::Search | Action::Palette));
        [keymap::TREE, keymap::MANAGER].contains(&self.places())
            && !opens_a_field
            && chords.iter().filter(|chord| !moves(chord)).count() > 1
    }

    pub fn places(&self) -> Places {
        match (self.overlays.last(), &self.focus) {
            (Some(overlay), _) => overlay.places(),
            (_, Focus::List) if self.search.is_none() => keymap::TREE,
            (_, Focus::Editor) => keymap::EDITOR,
            _ => keymap::DIALOG,
        }
    }

    fn key(&mut self, chord: Chord) {
        if let Some(second) = self.key_after_escape(chord) {
            self.key(Chord(KeyCode::Esc, KeyModifiers::NONE));
            self.key(second);
        } else if !self.vim_key(chord)
            && let Some(input) = self.keymap.input(self.places(), chord)
        {
            self.input(input);
        }
    }

    /// Esc and a quick next key arrive as Alt and that key; stock tmux waits half a second for one.
    /// They are taken apart again where that is harmless, or is how Vim is used.
    fn key_after_escape(&self, chord: Chord) -> Option<Chord> {
        let second = chord
            .1
            .contains(KeyModifiers::ALT)
            .then_some(Chord(chord.0, chord.1 - KeyModifiers::ALT))?;
        let second = Chord::of(KeyEvent::new(second.0, second.1));
        let bound = self.keymap.action(self.places(), chord);
        let meant = self.keymap.action(keymap::TREE, second);
        let harmless = matches!(meant, Some(Action::Up | Action::Down | Action::Search))
            && second.typed().is_some()
            || second.1.contains(KeyModifiers::CONTROL);
        let in_vim = self.vim_mode() == Some(vim::Mode::Insert)
            && second.typed().is_some()
            && bound != Some(Action::Capture);
        (in_vim || harmless && bound.is_none()).then_some(second)
    }

    /// Gives input to whatever has the focus. What that leaves alone is an app-wide command.
    pub fn input(&mut self, input: Input) {
        self.notices.toast = None;
        if let Some(open) = &mut self.open {
            open.vim.interrupt(&mut open.editor);
        }
        let Some(mut overlay) = self.overlays.pop() else {
            return self.pane_input(input);
        };
        let depth = self.overlays.len();
        let flow = overlay.input(&input, self);
        let action = if let (Flow::Ignored, Input::Action(action)) = (flow, &input) {
            Some(*action)
        } else {
            None
        };
        if let Some(action @ (Action::Cut | Action::Copy | Action::Paste)) = action {
            let selected = overlay.selected();
            self.overlays.insert(depth, overlay);
            return self.clipboard(action, selected);
        }
        let leaves = matches!(action, Some(Action::Back | Action::Search | Action::Palette));
        if flow == Flow::Close || leaves {
            overlay.close(self);
        } else {
            self.overlays.insert(depth, overlay);
        }
        if let Some(
            action @ (Action::Search
            | Action::Palette
            | Action::Capture
            | Action::Help
            | Action::Quit),
        ) = action
        {
            self.perform(action);
        }
    }

    pub fn push(&mut self, overlay: impl Overlay + 'static) {
        self.overlays.push(Box::new(overlay));
    }

    pub fn start_capture(&mut self, pasted: Option<Raw>) {
        let capture = Capture::new(self, pasted);
        self.push(capture);
    }

    /// Does what is due, and says when something next will be.
    pub fn tick(&mut self, now: Instant) -> Option<Instant> {
        let changed = self.refresh.is_some() && self.loading.is_none();
        if let Some(surroundings) = self.refresh.take() {
            if surroundings {
                self.tree.folders = self.notes.folders().unwrap_or_default();
            }
            self.take_catalog();
            if self.loading.is_none() {
                self.open.iter_mut().for_each(Open::check);
                self.check_surroundings();
                self.catch_up_index();
                self.embed_changes();
            }
            self.repeat_search();
            self.follow_selection();
        }
        if self.search.as_mut().is_some_and(|search| search.poll(false)) {
            self.follow_selection();
        }
        let gone = self
            .open
            .as_ref()
            .filter(|open| open.missing && !open.is_dirty() && self.overlays.is_empty());
        let renamed = gone.and_then(|open| {
            self.catalog.with_id(open.name()).filter(|entry| entry.name() != open.name())
        });
        if let Some(name) = renamed.map(|entry| entry.name().to_owned()) {
            self.go_to(&name);
        }
        if self.loading.is_none() || !self.overlays.is_empty() {
            self.tree.settle();
        }
        // Commands act on the open note, so it must be the one that the tree highlights.
        let selected =
            self.tree.selected_entry().filter(|entry| entry.is_note()).map(|entry| entry.name());
        if self.search.is_none() && selected != self.open.as_ref().map(Open::name) {
            self.follow_selection();
        }
        self.follow_reach();
        let mut overlays = std::mem::take(&mut self.overlays);
        let overlay_due = overlays.iter_mut().filter_map(|overlay| overlay.tick(now, self)).min();
        self.overlays = overlays;
        let open_due = self.open.as_mut().and_then(|open| open.tick(now));
        if self.open.as_mut().is_some_and(|open| open.editor.buffer.take_refusal()) {
            self.say(t!("covered", key = self.keymap.key(keymap::EDITOR, Action::Reveal)));
        }
        if self.overlays.is_empty()
            && self.open.as_mut().is_some_and(|open| open.take_question(now))
        {
            self.ask_about_conflict();
        }
        [
            self.tick_sessions(now, changed),
            self.tick_dispatch(now, changed),
            self.tick_organise(now, changed),
            self.tick_transfer(now, changed),
            self.tick_model(now, changed),
            self.tick_visual(now, changed),
            overlay_due,
            open_due,
            self.notices.tick(now),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// A dialog is about the note that was open when it appeared, so that one stays.
    fn follow_selection(&mut self) {
        if matches!(self.focus, Focus::List)
            && self.overlays.is_empty()
            && !self.open.as_ref().is_some_and(Open::is_dirty)
        {
            self.preview();
        }
    }

    /// Searches again for what is typed, because the answer may have changed.
    pub fn repeat_search(&mut self) {
        if matches!(self.focus, Focus::List) {
            self.run_search(true);
        }
    }

    pub fn take_catalog(&mut self) {
        self.catalog = self.live.catalog();
        self.tree.set_catalog(self.catalog.clone());
        self.around.set_catalog(self.catalog.clone());
    }

    pub fn cursor_shape(&self) -> SetCursorStyle {
        match self.vim_mode() {
            None => SetCursorStyle::DefaultUserShape,
            Some(vim::Mode::Insert) => SetCursorStyle::SteadyBar,
            Some(_) => SetCursorStyle::SteadyBlock,
        }
    }

    /// Keeps everything that was typed, and returns what the user needs to be told about it.
    /// After a crash the text may be damaged, so it goes to a draft and not to its note.
    pub fn shut_down(&mut self, orderly: bool) -> Vec<Masked> {
        while let Some(mut overlay) = self.overlays.pop() {
            overlay.close(self);
        }
        if orderly {
            self.commit_title();
        }
        self.close_note(orderly);
        let mut words = Vec::new();
        for draft in self.drafts.values() {
            match (self.notes.keep_draft(draft), &draft.base) {
                (Ok(path), Some(base)) => {
                    words.push(t!("draft-kept", title = base.masked_title(), path = path.display()))
                }
                (Ok(_), None) => {}
                (Err(cause), _) => {
                    let mask = crate::secret::Mask::CAREFUL;
                    words.extend([
                        scrub(cause),
                        error!(Unsaved).message(),
                        mask.text(draft.text.borrowed()),
                    ]);
                }
            }
        }
        words
    }
}
