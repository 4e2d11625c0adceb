//! The board: which notes it shows, and its keys. The selected card is the open note, so every
//! action on a note works here too.

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::error::Result;
use crate::i18n::label;
use crate::note::{COLORS, time};
use crate::ops::{By, Change, Entry, Request};
use crate::query::{Condition, Facet, Filter, Query, Sort};
use crate::secret::{Masked, Raw, scrub};
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::{App, Focus};
use crate::tui::draw::Canvas;
use crate::tui::field::Field;
use crate::tui::jobs::Job;
use crate::tui::overlays::{Flow, Item, Overlay, Picker, Prompt};
use crate::tui::tree::{Key, Test};

/// 0 fits the width.
const COLUMNS: [u8; 5] = [0, 2, 3, 4, 5];
/// The texts of so many cards on either side of the selected one are kept ready.
const READ_AHEAD: usize = 100;

enum Source {
    /// A group of the tree, or all of it.
    Group(Option<Key>),
    Notes(Arc<HashSet<String>>),
    /// The hits of a search with these filters.
    Search(Vec<Condition>),
}

pub struct Board {
    source: Source,
    pub(super) title: Masked,
    pub(super) query: String,
    pub(super) color: Option<&'static str>,
    pub(super) sort: Sort,
    pub(super) cards: Vec<Entry>,
    pub selected: usize,
    /// The note that the selection stays on while cards come and go.
    chosen: Option<String>,
    /// The first row in sight, and how many columns and rows were last drawn.
    pub(super) top: usize,
    pub(super) grid: (usize, usize),
    /// `None` until the first cards are there.
    pub(super) outcome: Option<Result<()>>,
    finding: Option<Job<Result<Vec<Entry>>>>,
    /// The version of the tree that `cards` are for; `None` after a change of filter or order.
    found_for: Option<u64>,
    pub(super) texts: HashMap<String, (Entry, Masked)>,
    reading: Option<Job<Vec<(Entry, Masked)>>>,
}

impl Board {
    pub fn selected_name(&self) -> Option<&str> {
        self.cards.get(self.selected).map(Entry::name)
    }

    pub fn columns(&self) -> usize {
        self.grid.0
    }

    pub fn step(&mut self, cards: isize) {
        let last = self.cards.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(cards).min(last);
        if cards != 0 {
            self.chosen = self.selected_name().map(str::to_owned);
        }
    }

    /// Selects this note's card, as soon as it has one.
    pub fn show(&mut self, name: &str) {
        self.chosen = Some(name.to_owned());
        self.find_chosen();
    }

    fn find_chosen(&mut self) {
        let at = self
            .chosen
            .as_ref()
            .and_then(|name| self.cards.iter().position(|it| it.name() == name));
        self.selected = at.unwrap_or(self.selected).min(self.cards.len().saturating_sub(1));
    }

    /// The group that a new note joins, and what else gets it onto the board.
    pub fn home(&self) -> (Option<Key>, Change) {
        let key = if let Source::Group(key) = &self.source { key.clone() } else { None };
        (key, Change { color: self.color.map(str::to_owned), ..Change::default() })
    }

    fn start_over(&mut self) {
        (self.found_for, self.chosen, self.selected) = (None, None, 0);
    }
}

/// The board's search field, under the cards that it narrows.
struct Sift(Field);

impl Overlay for Sift {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let flow = match input {
            Input::Action(Action::Confirm | Action::Down | Action::Next) => Flow::Close,
            Input::Action(Action::Back) => {
                self.0 = Field::default();
                Flow::Close
            }
            _ => Flow::stay_if(self.0.input(input)),
        };
        if let Some(board) = app.organise.board.as_mut().filter(|it| it.query != self.0.text()) {
            board.query = self.0.text().to_owned();
            board.start_over();
        }
        flow
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let row = canvas.text(area, " / ", canvas.theme.accent.bold());
        self.0.draw(canvas, row, Style::new(), &t!("placeholder-search"), true);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![(Action::Confirm, "hint-to-cards"), (Action::Back, "hint-clear")]
    }

    fn docked_rows(&self) -> u16 {
        1
    }

    fn selected(&self) -> Option<Raw> {
        self.0.selected()
    }
}

impl App {
    /// Opens a board of the ticked notes, the hits, the selected group, or else all notes.
    pub(super) fn toggle_board(&mut self) {
        self.focus_list();
        if self.organise.board.is_some() {
            return self.close_board();
        }
        let (mut query, mut sort) = (String::new(), Sort::Relevance);
        let (source, title) = if !self.tree.ticked.is_empty() {
            let names = Arc::new(std::mem::take(&mut self.tree.ticked));
            (Source::Notes(names), t!("board-of-ticked"))
        } else if let Some(search) = &self.search {
            (query, sort) = (search.field.text().to_owned(), self.narrowing.sort);
            (Source::Search(self.narrowing.conditions.clone()), t!("board-of-hits"))
        } else if let Some(group) = self.selected_group() {
            (Source::Group(Some(group.key.clone())), self.targets_label())
        } else if self.tree.only_trash {
            (Source::Group(Some(Key::Trash)), t!("tree-trash"))
        } else {
            (Source::Group(None), t!("board-of-all"))
        };
        self.search = None;
        self.organise.board = Some(Board {
            source,
            title,
            query,
            color: None,
            sort,
            cards: Vec::new(),
            selected: 0,
            chosen: self.open.as_ref().map(|open| open.name().to_owned()),
            top: 0,
            grid: (1, 1),
            outcome: None,
            finding: None,
            found_for: None,
            texts: HashMap::default(),
            reading: None,
        });
    }

    pub fn close_board(&mut self) {
        if let Some((_, open)) = self.organise.board.take().zip(self.open.as_ref()) {
            self.tree.show(open.name());
        }
        self.preview();
    }

    pub fn board_columns(&self) -> u8 {
        self.organise.columns.unwrap_or(self.notes.config().board_columns)
    }

    fn set_board_columns(&mut self, columns: u8) {
        self.organise.columns = Some(columns);
        self.remember("board-columns", i64::from(columns));
    }

    /// False if the input is for the selected note, or for the app.
    pub fn board_input(&mut self, input: &Input) -> bool {
        let columns = self.board_columns();
        if let Input::Paste(text) = input {
            self.start_capture(Some(text.clone()));
        }
        let (Some(board), Input::Action(action)) = (&mut self.organise.board, input) else {
            return false;
        };
        match *action {
            Action::Left => self.move_in_list(-1),
            Action::Right => self.move_in_list(1),
            Action::Up if board.selected < board.grid.0 => {}
            Action::Down
                if board.selected / board.grid.0
                    >= board.cards.len().saturating_sub(1) / board.grid.0 => {}
            _ if let Some(rows) = action.list_step(board.grid.1) => {
                let step = rows.saturating_mul(board.grid.0 as isize);
                self.move_in_list(step)
            }
            Action::Confirm => self.focus_editor(),
            Action::Search => {
                let field = Field::new(Raw::new(&board.query));
                self.push(Sift(field))
            }
            Action::Filter => self.perform_on_board(Action::BoardColor),
            Action::Sort => {
                board.sort = Sort::ALL[(board.sort as usize + 1) % Sort::ALL.len()];
                board.start_over();
            }
            Action::FolderIn | Action::FolderOut => {
                let at = COLUMNS.iter().position(|count| *count == columns).unwrap_or(0);
                let step = if *action == Action::FolderIn { 1 } else { COLUMNS.len() - 1 };
                self.set_board_columns(COLUMNS[(at + step) % COLUMNS.len()]);
            }
            Action::Back
                if self.tree.ticked.is_empty()
                    && (board.color.is_some() || !board.query.is_empty()) =>
            {
                (board.color, board.query) = (None, String::new());
                board.found_for = None;
            }
            _ => return false,
        }
        true
    }

    pub(super) fn perform_on_board(&mut self, action: Action) {
        if self.organise.board.is_none() {
            self.toggle_board();
        }
        match action {
            Action::BoardColumns => {
                let item =
                    |count: &u8| Item::new(count.to_string(), t!("board-columns", count = count));
                let set = |app: &mut App, count: String| {
                    app.set_board_columns(count.parse().unwrap_or(0))
                };
                let picker = Picker::new(action.label(), COLUMNS.iter().map(item).collect(), set);
                self.push(picker.starting_at(&self.board_columns().to_string()));
            }
            Action::BoardColor => {
                let colors = COLORS.iter().map(|name| Item::new(name, label("color", name)));
                let items = [Item::new("all", t!("board-any-color"))].into_iter().chain(colors);
                self.push(Picker::new(action.label(), items.collect(), |app, name| {
                    if let Some(board) = &mut app.organise.board {
                        board.color = COLORS.into_iter().find(|color| *color == name);
                        board.start_over();
                    }
                }));
            }
            _ => self.ask_board_file(),
        }
    }

    fn ask_board_file(&mut self) {
        let stamp = time::local(chrono::Utc::now().timestamp_millis(), "%Y%m%d-%H%M%S");
        let start = self.notes.short_path(&self.origin.dir.join(format!("board-{stamp}.md")));
        let export = |app: &mut App, path: &str, _| {
            let Some(board) = &app.organise.board else { return Ok(()) };
            let (title, cards, path) =
                (board.title.clone(), board.cards.clone(), path.trim().to_owned());
            app.try_in_background(
                move |notes, _| notes.export_board(&title, &cards, Path::new(&path)),
                App::say,
            )
        };
        self.push(Prompt::new(
            Action::BoardExport.label(),
            scrub("board.md"),
            Raw::new(&start),
            export,
        ));
    }

    fn find_cards(&self, board: &Board) -> Job<Result<Vec<Entry>>> {
        let is = |state| Condition::new(Facet::Is, state);
        let mut conditions = Vec::from_iter(self.tree.show_hidden.then(|| is("system")));
        let keeps: Test = match &board.source {
            Source::Group(key) => {
                conditions.extend((*key == Some(Key::Trash)).then(|| is("trashed")));
                self.tree.test_for(key.as_ref())
            }
            Source::Notes(names) => {
                let names = names.clone();
                conditions.extend(self.tree.only_trash.then(|| is("trashed")));
                Arc::new(move |entry| names.contains(entry.name()))
            }
            Source::Search(chosen) => {
                conditions.extend(chosen.iter().cloned());
                Arc::new(|_| true)
            }
        };
        let (notes, catalog) = (self.notes.clone(), self.catalog.clone());
        let (query, color, sort) = (board.query.clone(), board.color, board.sort);
        self.jobs.start(move || {
            let (query, filter) = (Query::parse(&query)?, Filter::of(conditions));
            let request =
                Request { sort, near: true, by: By::Text, ..Request::new(&query, &filter) };
            notes.cards(&catalog, request, |card| {
                color.is_none_or(|it| card.color() == it) && keeps(card)
            })
        })
    }

    /// Keeps the cards, and the texts of those near the selection, in step with the store.
    pub(super) fn follow_board(&mut self) {
        let Some(mut board) = self.organise.board.take() else { return };
        let found = board.finding.as_ref().and_then(Job::finished);
        let arrived = found.is_some();
        if let Some(found) = found {
            board.cards.clear();
            (board.outcome, board.finding) = (Some(found.map(|cards| board.cards = cards)), None);
            board.find_chosen();
        }
        // A new query replaces a running search. A changing store waits for it, or none would end.
        if board.found_for.is_none_or(|seen| seen != self.tree.version && board.finding.is_none()) {
            (board.finding, board.found_for) =
                (Some(self.find_cards(&board)), Some(self.tree.version));
        }
        let near = board.selected.saturating_sub(READ_AHEAD)
            ..board.cards.len().min(board.selected + READ_AHEAD);
        let near = board.cards.get(near).unwrap_or_default();
        if let Some(read) = board.reading.as_ref().and_then(Job::finished) {
            let names: HashSet<&str> = near.iter().map(Entry::name).collect();
            board.texts.retain(|name, _| names.contains(&**name));
            board.texts.extend(read.into_iter().map(|read| (read.0.name().to_owned(), read)));
            board.reading = None;
        }
        let is_unread =
            |card: &&Entry| board.texts.get(card.name()).is_none_or(|(of, _)| of != *card);
        let unread: Vec<Entry> = near.iter().filter(is_unread).cloned().collect();
        if board.reading.is_none() && !unread.is_empty() {
            let notes = self.notes.clone();
            board.reading = Some(self.jobs.start(move || {
                let texts =
                    notes.card_texts(&unread).into_iter().map(|it| notes.with_link_titles(&it));
                unread.into_iter().zip(texts).collect()
            }));
        }
        self.organise.board = Some(board);
        if arrived && matches!(self.focus, Focus::List) && self.overlays.is_empty() {
            self.preview();
        }
    }
}
