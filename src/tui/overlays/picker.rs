//! A list to choose from, narrowed by typing.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Flow, Overlay};
use crate::editor::wrap_text;
use crate::secret::{Masked, Raw};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, keep_in_view, take_rows};
use crate::tui::field::Field;
use crate::tui::jobs::{Job, Jobs};
use crate::tui::mouse::Target;
use crate::{t, text};

#[derive(Clone, Default)]
pub struct Item {
    value: String,
    label: Masked,
    /// A second row.
    detail: Masked,
    key: String,
    indent: usize,
    /// It stands for what was typed.
    typed: bool,
}

impl Item {
    pub fn new(value: impl AsRef<str>, label: Masked) -> Self {
        Self { value: value.as_ref().to_owned(), label, ..Self::default() }
    }

    pub fn with_detail(self, detail: Masked) -> Self {
        Self { detail, ..self }
    }

    pub fn with_key(self, key: String) -> Self {
        Self { key, ..self }
    }

    pub fn indented(self, indent: usize) -> Self {
        Self { indent, ..self }
    }
}

type Choose = Box<dyn Fn(&mut App, String)>;
type Source = Arc<dyn Fn(&str) -> Vec<Item> + Send + Sync>;

pub struct Picker {
    title: Masked,
    /// Takes the place of the field.
    question: Option<Masked>,
    placeholder: Masked,
    field: Field,
    source: Source,
    /// A slow source runs in the background.
    background: Option<(Jobs, Option<Job<Vec<Item>>>)>,
    shown: Vec<Item>,
    selected: usize,
    top: usize,
    /// The height stays as it first was, so that the field does not move under the typing.
    rows: usize,
    choose: Choose,
    /// The key of the label for using the typed text itself, and what that does.
    create: Option<(&'static str, Choose)>,
    ticked: Option<Vec<String>>,
    /// It opened by itself during typing, and must not swallow any.
    completing: bool,
    chosen: bool,
    /// Tries out the selected value; with `None`, takes the trial back.
    preview: Option<fn(&mut App, Option<&str>)>,
}

impl Picker {
    pub fn new(
        title: Masked,
        items: Vec<Item>,
        choose: impl Fn(&mut App, String) + 'static,
    ) -> Self {
        let rows = items.iter().map(|item| 1 + usize::from(!item.detail.is_empty())).sum();
        let source = move |typed: &str| {
            // The value of a command or a kind is its English name, which finds it in any language.
            let worded = |item: &Item| {
                item.value.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
                    && !item.label.is_ascii()
            };
            let labels: Vec<String> = items
                .iter()
                .map(|item| {
                    format!("{}\t{}", item.label, if worded(item) { &item.value } else { "" })
                })
                .collect();
            text::fuzzy::rank(typed, labels.iter().map(String::as_str))
                .into_iter()
                .map(|at| items[at].clone())
                .collect()
        };
        Self {
            title,
            question: None,
            placeholder: t!("placeholder-filter"),
            field: Field::default(),
            shown: source(""),
            source: Arc::new(source),
            background: None,
            selected: 0,
            top: 0,
            rows,
            choose: Box::new(choose),
            create: None,
            ticked: None,
            completing: false,
            chosen: false,
            preview: None,
        }
    }

    /// With items that `source` finds for what is typed, off the drawing thread.
    pub fn searching(
        title: Masked,
        source: impl Fn(&str) -> Vec<Item> + Send + Sync + 'static,
        choose: impl Fn(&mut App, String) + 'static,
        jobs: &Jobs,
    ) -> Self {
        let mut picker = Self {
            source: Arc::new(source),
            background: Some((jobs.clone(), None)),
            rows: 10,
            ..Self::new(title, Vec::new(), choose)
        };
        picker.refilter();
        picker
    }

    pub fn confirm(question: Masked, yes: Masked, confirmed: impl Fn(&mut App) + 'static) -> Self {
        let choose = move |app: &mut App, answer: String| {
            if answer == "yes" {
                confirmed(app);
            }
        };
        Self {
            question: Some(question),
            ..Self::new(
                Masked::default(),
                vec![Item::new("yes", yes), Item::new("no", t!("answer-no"))],
                choose,
            )
        }
    }

    pub fn starting_at(self, value: &str) -> Self {
        Self {
            selected: self.shown.iter().position(|item| item.value == value).unwrap_or(0),
            ..self
        }
    }

    pub fn or_create(
        self,
        label: &'static str,
        placeholder: Masked,
        create: impl Fn(&mut App, String) + 'static,
    ) -> Self {
        Self { create: Some((label, Box::new(create))), placeholder, rows: self.rows + 1, ..self }
    }

    /// Lets several be chosen. They are handed over one to a line.
    pub fn ticking(self, ticked: Vec<String>) -> Self {
        Self { ticked: Some(ticked), ..self }
    }

    pub fn previewing(self, preview: fn(&mut App, Option<&str>)) -> Self {
        Self { preview: Some(preview), ..self }
    }

    pub fn completing(self) -> Self {
        Self { completing: true, ..self }
    }

    fn refilter(&mut self) {
        let (source, typed) = (self.source.clone(), self.field.text().to_owned());
        match &mut self.background {
            Some((jobs, job)) => *job = Some(jobs.start(move || source(&typed))),
            None => self.show(source(&typed)),
        }
    }

    fn show(&mut self, mut items: Vec<Item>) {
        let typed = self.field.text().trim();
        if let Some((label, _)) = self
            .create
            .as_ref()
            .filter(|_| !typed.is_empty() && !items.iter().any(|item| *item.label == *typed))
        {
            items.push(Item { typed: true, ..Item::new(typed, t!(label, name = typed)) });
        }
        (self.shown, self.selected) = (items, 0);
    }

    fn toggle(&mut self) {
        if let (Some(ticked), Some(item)) = (&mut self.ticked, self.shown.get(self.selected)) {
            match ticked.iter().position(|value| *value == item.value) {
                Some(at) => _ = ticked.remove(at),
                None => ticked.push(item.value.clone()),
            }
        }
    }

    fn confirm_selection(&mut self, app: &mut App) -> Flow {
        if let Some(items) =
            self.background.as_mut().and_then(|(_, job)| job.take()).and_then(Job::wait)
        {
            self.show(items);
        }
        match (
            self.ticked.as_ref().filter(|ticked| !ticked.is_empty()),
            self.shown.get(self.selected),
            &self.create,
        ) {
            (Some(ticked), ..) => (self.choose)(app, ticked.join("\n")),
            (_, Some(item), Some((_, create))) if item.typed => create(app, item.value.clone()),
            (_, Some(item), _) => (self.choose)(app, item.value.clone()),
            (_, None, _) => return Flow::Stay,
        }
        self.chosen = true;
        Flow::Close
    }

    /// A link that is typed out to its closing brackets needs no choosing.
    fn finish_typed_link(&mut self, app: &mut App) -> Option<Flow> {
        let typed =
            ["]]", "】】"].iter().find_map(|closer| self.field.text().strip_suffix(closer))?;
        self.create.as_ref().filter(|_| self.completing)?.1(app, typed.to_owned());
        self.chosen = true;
        Some(Flow::Close)
    }
}

impl Overlay for Picker {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let before = self.field.text().to_owned();
        match input {
            Input::Action(Action::EraseLeft) if self.completing && before.is_empty() => {
                app.editor_input(input);
                return Flow::Close;
            }
            Input::Action(Action::Next) | Input::Char(' ') if self.ticked.is_some() => {
                self.toggle()
            }
            Input::Action(Action::Next) if self.completing => return self.confirm_selection(app),
            Input::Action(Action::Confirm) => return self.confirm_selection(app),
            _ if let Some(yes) = input.answer().filter(|_| self.question.is_some()) => {
                self.selected = usize::from(!yes);
                return self.confirm_selection(app);
            }
            Input::Action(Action::Next) => self.scroll(1),
            Input::Action(Action::Previous) => self.scroll(-1),
            Input::Action(action) if let Some(step) = action.list_step(10) => self.scroll(step),
            _ if self.question.is_none() && self.field.input(input) => {
                if self.field.text() != before {
                    self.refilter();
                }
                return self.finish_typed_link(app).unwrap_or(Flow::Stay);
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn close(&mut self, app: &mut App) {
        self.preview.into_iter().for_each(|preview| preview(app, None));
        if let Some(open) = app.open.as_mut().filter(|_| self.completing && !self.chosen) {
            open.editor.buffer.insert(Raw::new(self.field.text()));
        }
    }

    fn tick(&mut self, _: Instant, app: &mut App) -> Option<Instant> {
        if let Some(preview) = self.preview {
            preview(app, self.shown.get(self.selected).map(|item| item.value.as_str()));
        }
        let (_, job) = self.background.as_mut()?;
        let items = job.as_ref()?.finished()?;
        *job = None;
        self.show(items);
        None
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let theme = canvas.theme;
        let question = self
            .question
            .as_ref()
            .map(|question| wrap_text(question, Canvas::popup_width(area, 60).into()));
        let head = question.as_ref().map_or(1, Vec::len) + 1;
        let mut rest = canvas.popup(area, 60, head + self.rows.clamp(1, 19), &self.title);
        match question {
            Some(question) => {
                canvas.lines(take_rows(&mut rest, question.len()), &question, Style::new())
            }
            None => {
                let row = canvas.text(take_rows(&mut rest, 1), "› ", theme.accent);
                self.field.draw(canvas, row, Style::new(), &self.placeholder, true);
            }
        }
        let gap = usize::from(rest.height > 2);
        take_rows(&mut rest, gap);
        let tall = self.shown.iter().any(|item| !item.detail.is_empty())
            && usize::from(rest.height) < self.rows;
        self.top = keep_in_view(
            self.top,
            self.selected,
            usize::from(rest.height) / (1 + usize::from(tall)),
            self.shown.len(),
        );
        if self.shown.is_empty() && self.background.as_ref().is_none_or(|(_, job)| job.is_none()) {
            canvas.text(rest, &t!("no-match"), theme.muted);
        }
        for (at, item) in self.shown.iter().enumerate().skip(self.top).take(rest.height.into()) {
            let mut rows = take_rows(&mut rest, 1 + usize::from(!item.detail.is_empty()));
            let (whole, row) = (rows, take_rows(&mut rows, 1));
            let tick = self
                .ticked
                .as_ref()
                .map_or("", |ticked| if ticked.contains(&item.value) { "☑ " } else { "☐ " });
            let row = canvas.text_right(row, &format!(" {} ", item.key), theme.muted);
            canvas.text(
                row,
                &format!(" {tick}{}{}", "  ".repeat(item.indent), text::one_line(&item.label)),
                Style::new(),
            );
            canvas.text(rows, &format!("   {}", text::one_line(&item.detail)), theme.muted);
            canvas.target(whole, Target::Row(at));
            if at == self.selected {
                canvas.fill(whole, theme.selected);
            }
        }
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let tick = self.ticked.as_ref().map(|_| (Action::Next, "hint-tick"));
        tick.into_iter()
            .chain([(Action::Confirm, "hint-choose"), (Action::Back, "hint-close")])
            .collect()
    }

    fn selected(&self) -> Option<Raw> {
        self.field.selected()
    }

    fn scroll(&mut self, rows: isize) {
        self.selected =
            self.selected.saturating_add_signed(rows).min(self.shown.len().saturating_sub(1));
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.selected = row;
        Some(if self.ticked.is_some() { Action::Next } else { Action::Confirm })
    }
}
