//! One plan: who asks for what, its diff, and the decision.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::pager::{Line, Scroller};
use super::{Flow, Overlay};
use crate::i18n::label;
use crate::ops::PlanView;
use crate::secret::Masked;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_last_rows};
use crate::tui::keymap::{self, Places};
use crate::{t, text};

#[derive(Clone, Copy, PartialEq)]
pub enum Decision {
    Approve,
    Reject,
    Undo,
}

pub struct Review {
    id: Masked,
    title: Masked,
    body: Scroller,
    /// The first only closes, so that a stray Enter decides nothing.
    choices: Vec<(Option<Decision>, Masked)>,
    choice: usize,
}

impl Review {
    pub fn new(plan: PlanView) -> Self {
        let mut lines = vec![Line::new(&plan.summary, |_| Style::new().bold())];
        lines.extend(
            (&*plan.state == "stale")
                .then(|| Line::new(&t!("plan-is-stale"), |theme| theme.warning)),
        );
        lines.extend(
            plan.notes_for_review().iter().map(|line| Line::new(line, |theme| theme.warning)),
        );
        for file in plan.files {
            lines.extend([
                Line::new("", |_| Style::new()),
                Line::new(&text::one_line(&file.title), |theme| theme.heading),
            ]);
            lines.extend(file.diff.into_iter().map(Line::of_diff));
        }
        let (approve, reject) = (
            (Some(Decision::Approve), t!("decide-approve")),
            (Some(Decision::Reject), t!("decide-reject")),
        );
        let mut choices = vec![(None, t!("answer-no"))];
        choices.extend(match &*plan.state {
            "waiting" => vec![approve, reject],
            "stale" => vec![reject],
            "applied" => vec![(Some(Decision::Undo), t!("decide-undo"))],
            _ => Vec::new(),
        });
        Self {
            title: Masked::join([&plan.id, &label("plan-state", &plan.state)], " · "),
            id: plan.id,
            body: Scroller::new(lines),
            choices,
            choice: 0,
        }
    }
}

impl Overlay for Review {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let count = self.choices.len();
        match input {
            Input::Action(Action::Left) => self.choice = (self.choice + count - 1) % count,
            Input::Action(Action::Right) => self.choice = (self.choice + 1) % count,
            Input::Action(action) if let Some(step) = action.list_step(self.body.page) => {
                self.body.scroll(step)
            }
            Input::Action(Action::Confirm) => {
                self.choices[self.choice]
                    .0
                    .into_iter()
                    .for_each(|decision| app.decide(&self.id, decision));
                return Flow::Close;
            }
            // Consent takes Enter too, so a letter only moves to its choice.
            _ if let Some(yes) = input.answer() => {
                let wanted = Some(if yes { Decision::Approve } else { Decision::Reject });
                let place = self.choices.iter().position(|(decision, _)| *decision == wanted);
                self.choice = place.unwrap_or(self.choice);
            }
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let rows = self.body.height(Canvas::popup_width(area, 100));
        let mut rest = canvas.popup(area, 100, rows + 2, &self.title);
        let labels: Vec<Masked> = self.choices.iter().map(|(_, label)| label.clone()).collect();
        canvas.choices(take_last_rows(&mut rest, 1), &labels, self.choice);
        canvas.rule(take_last_rows(&mut rest, 1));
        self.body.draw(canvas, rest, None);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Right, "hint-other"),
            (Action::Confirm, "hint-choose"),
            (Action::Down, "hint-scroll"),
            (Action::Back, "hint-later"),
        ]
    }

    fn places(&self) -> Places {
        keymap::READER
    }

    fn scroll(&mut self, rows: isize) {
        self.body.scroll(rows);
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.choice = row;
        Some(Action::Confirm)
    }
}
