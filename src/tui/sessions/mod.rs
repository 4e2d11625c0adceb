//! The app's side of sessions, quotes and the status note.

mod bars;
mod list;
mod remark;
mod sending;
mod transcript;

use std::sync::Arc;
use std::time::Instant;

use super::action::Action;
use super::app::{App, Focus};
use super::jobs::{Event, Job};
use super::keymap;
use super::overlays::Prompt;
use super::tree::Narrow;
use crate::error::Result;
use crate::ops::sessions::{Circles, Followed, Following, Quote, Reach, Source, Status, Tally};
use crate::secret::{Masked, Raw};
use crate::{error, t};

#[derive(Default)]
pub struct State {
    following: Option<Following>,
    pub followed: Option<Followed>,
    circles: Option<Arc<Circles>>,
    /// What the tree is narrowed to.
    reach: Reach,
    tally: Option<Tally>,
    status: Option<Status>,
    /// Whether hidden notes were counted, if the count and the status are up to date or being read.
    counted: Option<bool>,
    counting: Option<Job<(Option<Tally>, Option<Status>)>>,
    /// A remark that Esc left unsaved.
    remark: Raw,
    /// The tmux pane that was last sent to.
    composer: String,
}

impl App {
    /// False if the action is not one of these.
    pub fn perform_sessions(&mut self, action: Action) -> bool {
        match action {
            Action::Sessions => self.list_sessions(),
            Action::Narrow => self.narrow_to(match self.sessions.reach {
                Reach::Everywhere if self.sessions.followed.is_some() => Reach::Session,
                Reach::Everywhere | Reach::Session => Reach::Project,
                Reach::Project => Reach::Everywhere,
            }),
            Action::ShowSession => self.narrow_to(Reach::Session),
            Action::ShowProject => self.narrow_to(Reach::Project),
            Action::ShowAll => self.narrow_to(Reach::Everywhere),
            Action::Transcript => match self.sessions.followed.clone() {
                Some(followed) => self.open_transcript(&followed.session.session_id),
                None => self.list_sessions(),
            },
            Action::QuoteSource => self.go_to_source(None),
            Action::SendToComposer => self.send_to_composer(),
            Action::SetCurrent => self.ask_status(),
            _ => return false,
        }
        true
    }

    /// Does what is due, and says when something next will be. `changed`: the catalog is new.
    pub fn tick_sessions(&mut self, _: Instant, changed: bool) -> Option<Instant> {
        // The notes come first.
        if self.loading.is_some() {
            return None;
        }
        if self.sessions.following.is_none() {
            let jobs = self.jobs.clone();
            let report =
                move |news| jobs.send(Event::Finish(Box::new(|app| app.take_followed(news))));
            self.sessions.following =
                Some(Following::start(self.notes.clone(), &self.project, report));
        }
        let (state, hidden) = (&mut self.sessions, self.tree.show_hidden);
        if let Some(found) = state.counting.as_ref().and_then(Job::finished) {
            ((state.tally, state.status), state.counting) = (found, None);
        }
        state.counted.take_if(|_| changed);
        if state.counting.is_none() && state.counted.replace(hidden) != Some(hidden) {
            let (notes, catalog, project) =
                (self.notes.clone(), self.catalog.clone(), self.project.clone());
            let circles = state.circles.clone();
            state.counting = Some(self.jobs.start(move || {
                let tally = circles.map(|circles| notes.tally(&catalog, &circles, hidden));
                // A status note that cannot be read is among the tree's problems.
                (tally, notes.status(&project).ok().flatten())
            }));
        }
        None
    }

    fn take_followed(&mut self, news: Result<Option<Followed>>) {
        let Some(followed) = self.report(news) else { return };
        let id = |followed: &Option<Followed>| {
            followed.as_ref().map(|it| it.session.session_id.to_string())
        };
        let (before, now) = (id(&self.sessions.followed), id(&followed));
        self.sessions.followed = followed;
        if before != now {
            // What is written from here on is that session's.
            self.origin.session = now;
            self.draw_circles();
            if self.sessions.reach == Reach::Session {
                self.narrow_to(Reach::Session);
            }
        }
    }

    fn draw_circles(&mut self) -> Arc<Circles> {
        self.sessions.counted = None;
        let circles = Arc::new(Circles::new(&self.project, self.origin.session.as_deref()));
        self.sessions.circles.insert(circles).clone()
    }

    fn narrow_to(&mut self, reach: Reach) {
        let circles = self.sessions.circles.clone().unwrap_or_else(|| self.draw_circles());
        self.sessions.reach = reach;
        self.tree.narrow((reach != Reach::Everywhere).then(|| Narrow {
            keeps: Arc::new(move |entry| circles.hold(reach, entry)),
            if_empty: if reach == Reach::Session {
                "narrow-empty-session"
            } else {
                "narrow-empty-project"
            },
        }));
        // The note that is being worked on stays, even if it is not among these.
        let busy = !matches!(self.focus, Focus::List) || !self.overlays.is_empty();
        if let Some(open) = self.open.as_ref().filter(|_| busy || reach == Reach::Everywhere) {
            self.tree.show(open.name());
        }
    }

    /// For the hint line of the tree or the editor.
    pub fn session_hint(&self) -> Option<(Action, &'static str)> {
        let source = if matches!(self.focus, Focus::List) {
            Action::QuoteSource
        } else {
            Action::FollowLink
        };
        let transcript =
            self.sessions.followed.as_ref().map(|_| (Action::Transcript, "hint-transcript"));
        self.open_is_quote().then_some((source, "hint-quote-source")).or(transcript)
    }

    pub fn open_is_quote(&self) -> bool {
        self.open.as_ref().is_some_and(|open| Quote::may_be(&open.base))
    }

    /// Opens the transcript at the passage that the open note quotes, or at a `link` in it.
    pub fn go_to_source(&mut self, link: Option<Source>) {
        self.publish();
        let Some(open) = &self.open else { return self.say(t!("no-note")) };
        let own = Quote::of(&open.base)
            .filter(|own| link.as_ref().is_none_or(|link| *link == own.source));
        let quote = own.or(link.map(|source| Quote { source, ..Quote::default() }));
        let quote = quote.ok_or_else(|| error!(NotAQuote, note = open.base.masked_title()));
        if let Some(quote) = self.report(quote) {
            self.read_session(quote.source.session.clone(), Some(quote));
        }
    }

    fn ask_status(&mut self) {
        self.publish();
        let status = self.notes.status(&self.project);
        let Some(status) = self.report(status) else { return };
        // Several lines, or a secret, are more than this field can hold: those are edited as a note.
        if let Some(status) =
            status.as_ref().filter(|it| it.text.contains('\n') || it.text.for_people() != it.text)
        {
            self.go_to(&status.id);
            return self.focus_editor();
        }
        let before = status.map(|status| status.text).unwrap_or_default();
        let start = Raw::from(&*before);
        let typed = move |app: &mut App, text: &str, _| {
            // An agent's words do not become the user's by being looked at.
            if text.trim() != &*before {
                let changed = app.notes.set_status(&app.project, Raw::new(text.trim()))?;
                app.undo.extend(changed.undo);
                app.changed(changed.note.name());
                app.sessions.counted = None;
            }
            Ok(())
        };
        let title = t!("current-prompt", project = self.notes.short_path(&self.project));
        self.push(Prompt::new(title, t!("current-placeholder"), start.borrowed(), typed));
    }

    /// Makes this session the project's; `None` goes back to the latest.
    fn follow_session(&mut self, session: Option<(&str, &Masked)>) {
        let picked = self.notes.follow(&self.project, session.map(|(id, _)| id));
        if self.report(picked).is_some() {
            self.sessions.following.iter().for_each(Following::recheck);
            let key = self.keymap.key(keymap::TREE, Action::Transcript);
            self.say(match session {
                Some((_, name)) => t!("session-following", name = name, key = key),
                None => t!("session-following-latest"),
            });
        }
    }
}
