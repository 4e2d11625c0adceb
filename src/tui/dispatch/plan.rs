//! Scheduling: whom to, then when, with the first firing shown as it is typed.

use chrono::{Local, Utc};
use ratatui::layout::Rect;

use super::form::Form;
use super::send::NEW;
use crate::error::Result;
use crate::i18n::label;
use crate::note::Document;
use crate::schedule::rule::{Base, local};
use crate::schedule::{Declaration, Schedule, Setup, Target, words};
use crate::secret::{Masked, Raw};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::Canvas;
use crate::tui::overlays::{Flow, Item, Line, Overlay, Scroller};
use crate::{error, t};

const REMIND: &str = "remind";

/// Each is a phrase that could have been typed.
fn quick_picks() -> Vec<Masked> {
    t!("schedule-picks").lines().map(crate::secret::scrub).collect()
}

impl App {
    pub(super) fn choose_scheduled_recipient(&mut self, note: Document) {
        let old = Schedule::of(&note).and_then(|schedule| schedule.declaration().ok());
        let start = match old.as_ref().map(|old| &old.target) {
            Some(Target::Session(id)) => id,
            Some(Target::New) => NEW,
            _ => REMIND,
        };
        let others = vec![
            Item::new(REMIND, t!("recipient-remind")),
            Item::new(NEW, t!("recipient-dedicated")),
        ];
        self.pick_recipient(t!("schedule-to"), others, start.to_owned(), move |app, chosen| {
            let target = match &*chosen {
                REMIND => Target::Remind,
                NEW => Target::New,
                _ => Target::Session(chosen),
            };
            app.push(Planner::new(&note, target, old.clone()));
        });
    }
}

struct Planner {
    name: String,
    title: Masked,
    target: Target,
    old: Option<Declaration>,
    picks: Vec<Masked>,
    form: Form,
}

impl Planner {
    fn new(note: &Document, target: Target, old: Option<Declaration>) -> Self {
        let (mut form, mut picks) = (Form::default(), quick_picks());
        old.iter().for_each(|old| picks.insert(0, words::describe(&old.rule)));
        form.add_choice("pick", picks.clone(), 0);
        form.add_text("time", &picks[0]);
        if target != Target::Remind {
            form.add_text("instruction", old.as_ref().map_or("", |old| &old.instruction));
        }
        if target == Target::New {
            let setup = old.as_ref().map(|old| old.setup.clone()).unwrap_or_default();
            let model = if setup.model.is_empty() {
                String::new()
            } else {
                format!("{}/{}", setup.provider, setup.model)
            };
            form.add_text("model", &model);
            let presets = ["default"].into_iter().chain(Setup::PRESETS);
            let chosen = presets.clone().position(|preset| preset == setup.preset).unwrap_or(0);
            form.add_choice(
                "preset",
                presets.map(|preset| label("preset", preset)).collect(),
                chosen,
            );
        }
        let title = t!("schedule-title", title = note.masked_title());
        let mut planner = Self { name: note.name().to_owned(), title, target, old, picks, form };
        planner.explain();
        planner
    }

    fn declaration(&self) -> Result<Declaration> {
        let rule = words::rule(self.form.text("time"), &Local, Utc::now().timestamp_millis())?;
        let preset = self.form.choice("preset").checked_sub(1).map_or("", |at| Setup::PRESETS[at]);
        let setup = Setup { preset: preset.to_owned(), ..Setup::default() }
            .with_model("", self.form.text("model"));
        setup.check(true)?;
        // A field has one line, so an instruction of several that was left alone is kept as it was.
        let typed = self.form.text("instruction");
        let kept = self
            .old
            .as_ref()
            .map(|old| &*old.instruction)
            .filter(|old| crate::text::with_line_ends(old, " ") == typed);
        Ok(Declaration {
            setup,
            instruction: kept.unwrap_or(typed).to_owned(),
            ..Declaration::new(rule, self.target.clone())
        })
    }

    fn explain(&mut self) {
        let now = Utc::now().timestamp_millis();
        let first = self.declaration().and_then(|declared| {
            let due = declared.rule.due(&Local, Base::Declared(now));
            let time = local(&Local, due).format("%F %R");
            if due > now {
                Ok(t!("schedule-next", time = time))
            } else {
                Err(error!(TimePassed, time = time))
            }
        });
        self.form.result = Scroller::new(match first {
            Ok(first) => vec![
                Line::new(&first, |theme| theme.accent),
                Line::new(&t!("schedule-examples"), |theme| theme.muted),
            ],
            Err(cause) => vec![Line::new(&cause.message(), |theme| theme.warning)],
        });
    }
}

impl Overlay for Planner {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        match input {
            Input::Action(Action::Confirm) => {
                let changed = self
                    .declaration()
                    .and_then(|declared| app.notes.set_schedule(&self.name, Some(declared)));
                return app.report(changed).map_or(Flow::Stay, |changed| {
                    app.rescheduled(changed);
                    Flow::Close
                });
            }
            // Typing on the quick picks starts a time of one's own.
            Input::Char(_) | Input::Paste(_)
                if self.form.focus == 0 && !matches!(input, Input::Char(' ')) =>
            {
                self.form.set_text("time", "");
                self.form.focus = 1;
            }
            _ => {}
        }
        let pick = self.form.choice("pick");
        let handled = self.form.input(input);
        if self.form.choice("pick") != pick {
            self.form.set_text("time", &self.picks[self.form.choice("pick")]);
        }
        self.explain();
        Flow::stay_if(handled)
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        self.form.draw(canvas, area, &self.title, 4);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let change = self.form.is_at_choice().then_some((Action::Right, "hint-change"));
        let rest = [(Action::Next, "hint-next-field"), (Action::Back, "hint-close")];
        [(Action::Confirm, "hint-save")].into_iter().chain(change).chain(rest).collect()
    }

    fn selected(&self) -> Option<Raw> {
        self.form.selected()
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.form.focus = row;
        None
    }
}
