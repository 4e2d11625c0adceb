//! Dispatching: whom to, then the instruction above the message as it will be sent.

use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::form::Form;
use crate::error::Result;
use crate::note::Document;
use crate::ops::dispatch::{Order, Outgoing, with_brief};
use crate::ops::sessions::SessionRow;
use crate::schedule::brief::Part;
use crate::secret::{Masked, Raw};
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::Canvas;
use crate::tui::jobs::Job;
use crate::tui::overlays::{Flow, Item, Line, Overlay, Picker, Scroller};

/// The value of the row that stands for a new session.
pub const NEW: &str = "new";
const SCHEDULE: &str = "schedule";
const BRIEF: [(&str, Part); 2] = [("next-step", Part::NextStep), ("done-when", Part::DoneWhen)];

fn item(session: &SessionRow) -> Item {
    let state = match (session.running, session.live) {
        (true, _) => "running",
        (_, true) => "idle",
        _ => "dormant",
    };
    let detail = Masked::join(
        [&crate::i18n::label("recipient", state), &session.workspace, &session.short],
        " · ",
    );
    Item::new(&*session.session_id, session.name.clone()).with_detail(detail)
}

impl App {
    /// Offers `others` and then the sessions, this project's first.
    pub(super) fn pick_recipient(
        &mut self,
        title: Masked,
        others: Vec<Item>,
        start: String,
        choose: impl Fn(&mut App, String) + Send + 'static,
    ) {
        let notes = self.notes.clone();
        self.jobs.then(
            move || notes.sessions(),
            move |app, sessions| {
                let Some(mut sessions) = app.report(sessions) else { return };
                sessions.sort_by_key(|session| {
                    !std::path::Path::new(&*session.cwd).starts_with(&app.project)
                });
                let items = others.into_iter().chain(sessions.iter().map(item)).collect();
                app.push(Picker::new(title, items, choose).starting_at(&start));
            },
        );
    }

    pub(super) fn choose_recipient(&mut self, note: Document) {
        let others = vec![
            Item::new(NEW, t!("recipient-new")),
            Item::new(SCHEDULE, t!("recipient-schedule")),
        ];
        let start = self.origin.session.clone().unwrap_or_default();
        self.pick_recipient(t!("dispatch-to"), others, start, move |app, chosen| {
            if chosen == SCHEDULE {
                return app.choose_scheduled_recipient(note.clone());
            }
            let sender =
                Sender::new(app, note.clone(), Some(chosen).filter(|chosen| chosen != NEW));
            app.push(sender);
        });
    }
}

struct Sender {
    note: Document,
    session: Option<String>,
    form: Form,
    drafting: Option<Job<Result<Outgoing>>>,
    draft: Option<Result<Outgoing>>,
}

impl Sender {
    fn new(app: &App, note: Document, session: Option<String>) -> Self {
        let (mut form, (name, unsent)) = (Form::default(), &app.dispatch.unsent);
        form.add_text("instruction", if name == note.name() { unsent } else { "" });
        for (name, part) in BRIEF {
            match part.get(&note) {
                Some(text) => form.add_text(name, &text),
                None if note.kind() == "todo" => form.add_text(name, ""),
                None => {}
            }
        }
        if session.is_some() {
            form.add_choice("deliver", vec![t!("deliver-now"), t!("deliver-later")], 0);
        }
        let mut sender = Self { note, session, form, drafting: None, draft: None };
        sender.redraft(app);
        sender
    }

    fn brief(&self) -> Vec<(Part, Raw)> {
        let shown = BRIEF.into_iter().filter(|(name, _)| self.form.has(name));
        let typed = |(name, part): &(&str, Part)| {
            *part.get(&self.note).unwrap_or_default() != *self.form.text(name)
        };
        shown.filter(typed).map(|(name, part)| (part, self.form.text(name).into())).collect()
    }

    fn state(&self) -> (String, Vec<Raw>, usize) {
        let brief = BRIEF.map(|(name, _)| self.form.text(name).into());
        (self.form.text("instruction").to_owned(), brief.into(), self.form.choice("deliver"))
    }

    fn redraft(&mut self, app: &App) {
        let order = Order {
            session: self.session.clone(),
            later: self.form.choice("deliver") == 1,
            instruction: self.form.text("instruction").to_owned(),
            ..Order::default()
        };
        let (notes, mut note, brief, project) =
            (app.notes.clone(), self.note.clone(), self.brief(), app.project.clone());
        self.drafting = Some(app.jobs.start(move || {
            with_brief(&mut note, &brief)?;
            notes.draft_dispatch(&note, &order, &project)
        }));
    }

    fn show(&mut self, draft: Result<Outgoing>) {
        self.form.result = Scroller::new(match &draft {
            Err(cause) => vec![Line::new(&cause.message(), |theme| theme.error)],
            Ok(Outgoing { about, message, .. }) => [Line::new(about, |theme| theme.accent)]
                .into_iter()
                .chain(message.trimmed.iter().map(|cut| Line::new(cut, |theme| theme.warning)))
                .chain([
                    Line::new("", |_| Style::new()),
                    Line::new(&message.text, |_| Style::new()),
                ])
                .collect(),
        });
        (self.drafting, self.draft) = (None, Some(draft));
    }

    fn save_brief(&mut self, app: &mut App) -> Result<()> {
        let brief = self.brief();
        if !brief.is_empty() {
            self.note = app.notes.set_brief(self.note.name(), &brief)?;
            app.changed(self.note.name());
        }
        Ok(())
    }

    fn send(&mut self, app: &mut App) -> Result<Flow> {
        self.drafting.take().and_then(Job::wait).into_iter().for_each(|draft| self.show(draft));
        let Some(Ok(outgoing)) = self.draft.clone() else {
            // What stood in the way may be gone by now.
            self.redraft(app);
            return Ok(Flow::Stay);
        };
        self.save_brief(app)?;
        let notes = app.notes.clone();
        app.dispatch.sending.push(app.jobs.start(move || notes.dispatch(&outgoing)));
        app.say(t!("dispatch-sending"));
        Ok(Flow::Close)
    }
}

impl Overlay for Sender {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        if let Input::Action(Action::Confirm) = input {
            let sent = self.send(app);
            return app.report(sent).unwrap_or(Flow::Stay);
        }
        let before = self.state();
        let handled = self.form.input(input);
        if self.state() != before {
            self.redraft(app);
        }
        Flow::stay_if(handled)
    }

    fn tick(&mut self, _: Instant, _: &mut App) -> Option<Instant> {
        let draft = self.drafting.as_ref()?.finished()?;
        self.show(draft);
        None
    }

    fn close(&mut self, app: &mut App) {
        let saved = self.save_brief(app);
        app.report(saved);
        app.dispatch.unsent =
            (self.note.name().to_owned(), self.form.text("instruction").to_owned());
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let title = t!("dispatch-title", title = self.note.masked_title());
        self.form.draw(canvas, area, &title, area.height.into());
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let change = self.form.is_at_choice().then_some((Action::Right, "hint-change"));
        let rest = [
            (Action::Next, "hint-next-field"),
            (Action::Back, "hint-close"),
            (Action::PageDown, "hint-scroll"),
        ];
        [(Action::Confirm, "hint-send-task")].into_iter().chain(change).chain(rest).collect()
    }

    fn selected(&self) -> Option<Raw> {
        self.form.selected()
    }

    fn scroll(&mut self, rows: isize) {
        self.form.result.scroll(rows);
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        self.form.focus = row;
        None
    }
}
