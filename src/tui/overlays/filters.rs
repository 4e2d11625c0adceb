//! The filter panel: the order, and conditions with the number of hits that each would leave.

use std::sync::Arc;
use std::time::Instant;

use foldhash::{HashMap, HashSet};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Flow, Overlay};
use crate::ops::{Catalog, Notebook};
use crate::query::{Condition, Facet, Sort};
use crate::secret::{Masked, Raw};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, hit_count, keep_in_view, take_rows};
use crate::tui::field::Field;
use crate::tui::mouse::Target;
use crate::tui::search::Running;
use crate::{i18n, t, text};

const MOST_COLUMNS: u16 = 76;
const LEAST_CELL: u16 = 22;
/// A group shows this many and those that are chosen; typing finds the others.
const MOST_OF_A_GROUP: usize = 12;

#[derive(Clone, PartialEq)]
enum Choice {
    Sort(Sort),
    Condition(Condition),
}

impl Choice {
    fn group(&self) -> Option<Facet> {
        match self {
            Self::Sort(_) => None,
            Self::Condition(condition) => Some(condition.facet),
        }
    }

    fn label(&self, app: &App) -> Masked {
        match self {
            Self::Sort(sort) => i18n::label("sort", sort.name()),
            Self::Condition(condition) => app.condition_label(condition),
        }
    }

    fn is_chosen(&self, app: &App) -> bool {
        match self {
            Self::Sort(sort) => app.narrowing.sort == *sort,
            Self::Condition(condition) => app.narrowing.conditions.contains(condition),
        }
    }
}

enum Row {
    /// A group's name, and how many of its choices are not shown.
    Heading(Option<Facet>, usize),
    /// Places in `shown`.
    Choices(std::ops::Range<usize>),
}

pub struct Filters {
    field: Field,
    /// In the order in which they first came, so that none moves away under the cursor.
    offered: Vec<Condition>,
    counts: HashMap<Condition, usize>,
    counting: Option<Running<Vec<(Condition, usize)>>>,
    counted: Arc<Catalog>,
    shown: Vec<Choice>,
    /// For each group in `shown`, its length and how many were left out.
    groups: Vec<(usize, usize)>,
    rows: Vec<Row>,
    selected: usize,
    top: usize,
    /// It does not shrink while something is typed, so that the field does not move.
    height: usize,
}

impl Filters {
    pub fn new(app: &App) -> Self {
        let mut filters = Self {
            field: Field::default(),
            offered: Vec::new(),
            counts: HashMap::default(),
            counting: None,
            counted: app.catalog.clone(),
            shown: Vec::new(),
            groups: Vec::new(),
            rows: Vec::new(),
            selected: 0,
            top: 0,
            height: 0,
        };
        filters.recount(app);
        filters.arrange(app);
        filters
    }

    fn recount(&mut self, app: &App) {
        (self.counting, self.counted) =
            (Some(app.with_request(Notebook::facets)), app.catalog.clone());
    }

    fn take_counts(&mut self, counts: Vec<(Condition, usize)>, app: &App) {
        let mut known: HashSet<Condition> = self.offered.iter().cloned().collect();
        let all = counts.iter().map(|(condition, _)| condition).chain(&app.narrowing.conditions);
        self.offered.extend(all.filter(|&condition| known.insert(condition.clone())).cloned());
        self.counts = counts.into_iter().collect();
        let kept = self.shown.get(self.selected).cloned();
        self.arrange(app);
        self.selected = self
            .shown
            .iter()
            .position(|choice| Some(choice) == kept.as_ref())
            .unwrap_or(self.selected);
    }

    /// Chooses what to show for the typed text, and selects the best match.
    fn arrange(&mut self, app: &App) {
        let conditions = self.offered.iter().cloned().map(Choice::Condition);
        let all: Vec<Choice> = Sort::ALL.map(Choice::Sort).into_iter().chain(conditions).collect();
        let labels: Vec<Masked> = all.iter().map(|choice| choice.label(app)).collect();
        let fitting = text::fuzzy::rank(self.field.text(), labels.iter().map(|label| &**label));
        (self.shown, self.groups) = Default::default();
        for group in [None].into_iter().chain(Facet::ALL.map(Some)) {
            let members =
                fitting.iter().map(|&at| &all[at]).filter(|choice| choice.group() == group);
            let (shown, hidden): (Vec<_>, Vec<_>) = members
                .enumerate()
                .partition(|(at, choice)| *at < MOST_OF_A_GROUP || choice.is_chosen(app));
            self.groups.extend((!shown.is_empty()).then_some((shown.len(), hidden.len())));
            self.shown.extend(shown.into_iter().map(|(_, choice)| choice.clone()));
        }
        let best = fitting.first().map(|&at| &all[at]);
        self.selected = self.shown.iter().position(|choice| Some(choice) == best).unwrap_or(0);
    }

    fn lay_out(&mut self, columns: usize) {
        let mut start = 0;
        self.rows.clear();
        for &(len, hidden) in &self.groups {
            let end = start + len;
            self.rows.push(Row::Heading(self.shown[start].group(), hidden));
            self.rows.extend(
                (start..end).step_by(columns).map(|at| Row::Choices(at..end.min(at + columns))),
            );
            start = end;
        }
    }

    fn choose(&mut self, app: &mut App) {
        // Keys can come sooner than the first counts, and must choose among what those offer.
        if self.offered.is_empty()
            && let Some(Ok(counts)) = self.counting.take().and_then(|running| running.job.wait())
        {
            self.take_counts(counts, app);
        }
        match self.shown.get(self.selected) {
            Some(Choice::Sort(sort)) => app.sort_by(*sort),
            Some(Choice::Condition(condition)) => {
                app.toggle_condition(condition);
                self.recount(app);
            }
            None => {}
        }
        self.field.input(&Input::Action(Action::SelectAll));
    }

    fn draw_choice(&self, canvas: &mut Canvas<'_>, cell: Rect, at: usize, app: &App) {
        let (theme, choice) = (canvas.theme, &self.shown[at]);
        let chosen = choice.is_chosen(app);
        let (mark, count) = match choice {
            Choice::Sort(_) => (if chosen { " ● " } else { " ○ " }, None),
            Choice::Condition(condition) => (
                if chosen { " ☑ " } else { " ☐ " },
                Some(self.counts.get(condition).map_or(0, |count| *count)),
            ),
        };
        let style = match (chosen, count) {
            (true, _) => theme.accent.bold(),
            (_, Some(0)) => theme.muted,
            _ => Style::new(),
        };
        let count = count.map(|count| format!(" {count} ")).unwrap_or_default();
        let rest = canvas.text_right(cell, &count, theme.muted);
        let rest = canvas.text(rest, mark, if chosen { style } else { theme.muted });
        let label = text::one_line(&choice.label(app));
        let is_path = matches!(choice.group(), Some(Facet::Folder | Facet::Project));
        let label =
            if is_path { text::clip_start(&label, rest.width.into()) } else { (&*label).into() };
        canvas.text(rest, &label, style);
        canvas.target(cell, Target::Row(at));
        if at == self.selected {
            canvas.fill(cell, theme.selected);
        }
    }
}

impl Overlay for Filters {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let before = self.field.text().to_owned();
        match input {
            Input::Action(Action::Confirm) | Input::Char(' ') => self.choose(app),
            Input::Action(Action::Filter) => return Flow::Close,
            Input::Action(Action::Sort) => app.next_sort(),
            Input::Action(Action::ConfirmAll) => {
                app.narrowing
                    .conditions
                    .clone()
                    .iter()
                    .for_each(|condition| app.toggle_condition(condition));
                self.recount(app);
            }
            Input::Action(Action::Right | Action::Next) => {
                self.selected = (self.selected + 1).min(self.shown.len().saturating_sub(1))
            }
            Input::Action(Action::Left | Action::Previous) => {
                self.selected = self.selected.saturating_sub(1)
            }
            Input::Action(action) if let Some(step) = action.list_step(10) => self.scroll(step),
            _ if !self.field.input(input) => return Flow::Ignored,
            _ if self.field.text() != before => self.arrange(app),
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, _: Instant, app: &mut App) -> Option<Instant> {
        if let Some(counts) = self.counting.as_ref().and_then(|running| running.job.finished()) {
            self.counting = None;
            // The search beneath shows the error, and the chosen conditions can still be taken back.
            self.take_counts(counts.unwrap_or_default(), app);
        }
        if self.counting.is_none() && !Arc::ptr_eq(&self.counted, &app.catalog) {
            self.recount(app);
        }
        None
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, app: &App) {
        let theme = canvas.theme;
        let width = Canvas::popup_width(area, MOST_COLUMNS);
        let columns = (width / LEAST_CELL).max(1);
        self.lay_out(columns.into());
        let least = if self.field.text().is_empty() { 0 } else { self.height };
        self.height = self.rows.len().max(least);
        let mut rest =
            canvas.popup(area, MOST_COLUMNS, 1 + self.height.max(1), &t!("filter-title"));
        let results = app.search.as_ref().and_then(|search| search.shown());
        let total = results.map(|results| t!("filter-hits", hits = hit_count(&results.found)));
        let row =
            canvas.text_right(take_rows(&mut rest, 1), &total.unwrap_or_default(), theme.accent);
        let row = canvas.text(row, "› ", theme.accent);
        self.field.draw(canvas, row, Style::new(), &t!("filter-placeholder"), true);
        if self.rows.is_empty() {
            canvas.text(rest, &t!("no-match"), theme.muted);
        }
        let holds_selected =
            |row: &Row| matches!(row, Row::Choices(places) if places.contains(&self.selected));
        let selected = self.rows.iter().position(holds_selected).unwrap_or(0);
        // A row stays in sight on either side, so that headings and the way on are seen.
        for row in [
            (selected + 1).min(self.rows.len().saturating_sub(1)),
            selected.saturating_sub(1),
            selected,
        ] {
            self.top = keep_in_view(self.top, row, rest.height.into(), self.rows.len());
        }
        for row in self.rows.iter().skip(self.top).take(rest.height.into()) {
            let line = take_rows(&mut rest, 1);
            match row {
                Row::Heading(group, hidden) => {
                    let name = i18n::label("facet", group.map_or("sort", Facet::name));
                    let more =
                        (*hidden > 0).then(|| format!(" {}", t!("filter-more", count = hidden)));
                    let line = canvas.text_right(line, &more.unwrap_or_default(), theme.muted);
                    let line = canvas.text(line, &format!("{name} "), Style::new().bold());
                    canvas.rule(line);
                }
                Row::Choices(places) => {
                    let cell = line.width / columns;
                    for (column, at) in (0..).zip(places.clone()) {
                        self.draw_choice(
                            canvas,
                            Rect { x: line.x + column * cell, width: cell, ..line },
                            at,
                            app,
                        );
                    }
                }
            }
        }
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Confirm, "hint-tick"),
            (Action::Back, "hint-close"),
            (Action::ConfirmAll, "hint-clear"),
        ]
    }

    fn selected(&self) -> Option<Raw> {
        self.field.selected()
    }

    fn scroll(&mut self, rows: isize) {
        let lines: Vec<_> = (self.rows.iter())
            .filter_map(|row| if let Row::Choices(places) = row { Some(places) } else { None })
            .collect();
        if let Some(from) = lines.iter().position(|places| places.contains(&self.selected)) {
            let to = lines[from.saturating_add_signed(rows).min(lines.len() - 1)];
            self.selected = (to.start + self.selected - lines[from].start).min(to.end - 1);
        }
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.selected = row;
        Some(Action::Confirm)
    }
}
