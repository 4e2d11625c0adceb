//! Text to read: the help, the payload, a list of problems.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Flow, Overlay};
use crate::editor::wrap_text;
use crate::secret::Masked;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::keymap::{self, Keymap, Places};
use crate::tui::theme::Theme;
use crate::{t, text};

/// A paragraph, with a lead such as a key in a column before it.
pub struct Line {
    pub lead: String,
    pub text: String,
    pub style: fn(&Theme) -> Style,
}

impl Line {
    pub fn of_diff(line: crate::ops::DiffLine) -> Self {
        let style: fn(&Theme) -> Style = match &*line.sign {
            "+" => |theme| theme.added,
            "-" => |theme| theme.removed,
            _ => |theme| theme.muted,
        };
        Self {
            lead: format!("{} ", line.sign.replace('@', " ")),
            ..Self::new(&line.text.for_people(), style)
        }
    }

    pub fn new(text: &str, style: fn(&Theme) -> Style) -> Self {
        Self { lead: String::new(), text: text.to_owned(), style }
    }
}

/// Lines that wrap and scroll.
#[derive(Default)]
pub struct Scroller {
    lines: Vec<Line>,
    /// The width that `rows` were wrapped for, and each row with its line and whether it is the first.
    wrapped: (u16, Vec<(usize, bool, String)>),
    top: usize,
    pub page: usize,
}

impl Scroller {
    pub fn new(lines: Vec<Line>) -> Self {
        Self { lines, ..Self::default() }
    }

    pub fn scroll(&mut self, rows: isize) {
        self.top = self
            .top
            .saturating_add_signed(rows)
            .min(self.wrapped.1.len().saturating_sub(self.page));
    }

    pub fn height(&mut self, width: u16) -> usize {
        if self.wrapped.0 != width {
            let rows = self.lines.iter().enumerate().flat_map(|(at, line)| {
                let rows = wrap_text(
                    &line.text,
                    usize::from(width).saturating_sub(text::width(&line.lead)),
                );
                rows.into_iter().enumerate().map(move |(index, row)| (at, index == 0, row))
            });
            self.wrapped = (width, rows.collect());
        }
        self.wrapped.1.len()
    }

    /// The right border, just outside `area`, shows where in the text this is.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, lead_style: Option<Style>) {
        let (total, mut rest) = (self.height(area.width), area);
        self.page = area.height.into();
        self.scroll(0);
        for (at, first, row) in self.wrapped.1.iter().skip(self.top).take(self.page) {
            let line = &self.lines[*at];
            let style = (line.style)(canvas.theme);
            let lead = if *first { line.lead.clone() } else { " ".repeat(text::width(&line.lead)) };
            let after = canvas.text(take_rows(&mut rest, 1), &lead, lead_style.unwrap_or(style));
            canvas.text(after, row, style);
        }
        if total > self.page && self.page > 0 {
            let y = area.y + (self.top * (self.page - 1) / (total - self.page)) as u16;
            canvas.text(Rect::new(area.right() + 1, y, 1, 1), "┃", canvas.theme.accent);
        }
    }
}

pub struct Pager {
    title: Masked,
    body: Scroller,
}

impl Pager {
    pub fn new(title: Masked, lines: Vec<Line>) -> Self {
        Self { title, body: Scroller::new(lines) }
    }

    pub fn text(title: Masked, about: &Masked, text: &Masked) -> Self {
        let lines = vec![
            Line::new(about, |theme| theme.muted),
            Line::new("", |_| Style::new()),
            Line::new(text, |_| Style::new()),
        ];
        Self { title, body: Scroller::new(lines) }
    }

    /// The core ideas, then every key as it is bound now.
    pub fn help(keymap: &Keymap) -> Self {
        let plain = |lead: String, text: &str| Line { lead, ..Line::new(text, |_| Style::new()) };
        let heading =
            |key: &str| [plain(String::new(), ""), Line::new(&t!(key), |theme| theme.heading)];
        let key = |action| keymap.key(keymap::TREE, action);
        let ideas = t!(
            "guide-ideas",
            capture = key(Action::Capture),
            inject = key(Action::Inject),
            payload = key(Action::PreviewPayload),
            secret = keymap.key(keymap::EDITOR, Action::MarkSecret),
            palette = keymap.key(keymap::EDITOR, Action::Palette),
        );
        let mut lines = vec![Line::new(&t!("guide-title"), |theme| theme.heading)];
        lines
            .extend(ideas.lines().zip(1..).map(|(idea, number)| plain(format!("{number} "), idea)));
        lines.extend(heading("guide-marks"));
        lines.extend(t!("guide-legend").lines().map(|line| plain(String::new(), line)));
        for place in keymap.places().into_iter().filter(|place| *place != "reader") {
            lines.extend(heading(&format!("guide-{place}")));
            for (action, chords) in keymap.bound_in(place) {
                let keys = chords
                    .iter()
                    .map(|chord| chord.label())
                    .filter(|label| !label.contains(['？', '、', '／', '：', '。', '，']));
                let mut keys: Vec<String> = keys.take(2).collect();
                keys.truncate(if text::width(&keys.join(" ")) > 19 { 1 } else { 2 });
                let keys = keys.join(" ");
                lines.extend((!keys.is_empty()).then(|| {
                    plain(
                        format!("{keys}{}", " ".repeat(20usize.saturating_sub(text::width(&keys)))),
                        &action.label(),
                    )
                }));
            }
        }
        Self { title: Action::Help.label(), body: Scroller::new(lines) }
    }
}

impl Overlay for Pager {
    fn input(&mut self, input: &Input, _: &mut App) -> Flow {
        match input {
            Input::Action(action) if let Some(step) = action.list_step(self.body.page) => {
                self.body.scroll(step)
            }
            Input::Action(Action::Confirm | Action::Help) => return Flow::Close,
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let rows = self.body.height(Canvas::popup_width(area, 84));
        let inner = canvas.popup(area, 84, rows, &self.title);
        self.body.draw(canvas, inner, Some(canvas.theme.accent));
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Down, "hint-scroll"),
            (Action::PageDown, "hint-page"),
            (Action::Back, "hint-close"),
        ]
    }

    fn places(&self) -> Places {
        keymap::READER
    }

    fn scroll(&mut self, rows: isize) {
        self.body.scroll(rows);
    }
}
