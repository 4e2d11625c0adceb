//! Search by meaning: its settings in the palette, and the thread that keeps it ready.

use std::path::Path;
use std::sync::{Arc, Weak};

use crate::error::Result;
use crate::ops::{Follower, Meaning, Readiness};
use crate::secret::{Masked, Raw};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::jobs::Event;
use crate::tui::overlays::{Item, Picker, Prompt};
use crate::{t, text};

/// Exists only while search by meaning is on.
pub struct Embedding {
    follower: Follower,
    readiness: Readiness,
    /// Once this is dropped the thread stops, and what it has said is ignored.
    _wanted: Arc<()>,
}

/// A download reports far more often than its line changes.
fn looks_the_same(old: &Readiness, new: &Readiness) -> bool {
    matches!((old, new), (Readiness::Downloading(old), Readiness::Downloading(new))
        if old.done >> 20 == new.done >> 20)
}

impl App {
    /// Hands the catalog, which must have been checked, to the thread; and starts that if need be.
    pub fn embed_changes(&mut self) {
        if self.embedding.is_none() && self.notes.searches_by_meaning() {
            let (wanted, jobs, mut last) = (Arc::new(()), self.jobs.clone(), Readiness::Off);
            let alive = Arc::downgrade(&wanted);
            let report = move |readiness: Readiness| {
                if !looks_the_same(&std::mem::replace(&mut last, readiness.clone()), &readiness) {
                    let alive = alive.clone();
                    jobs.send(Event::Finish(Box::new(move |app| app.hear(&alive, readiness))));
                }
                alive.strong_count() > 0
            };
            let follower = Follower::start(self.notes.clone(), report);
            self.embedding =
                Some(Embedding { follower, readiness: Readiness::Loading, _wanted: wanted });
        }
        self.embedding.iter().for_each(|embedding| embedding.follower.follow(self.catalog.clone()));
    }

    fn hear(&mut self, from: &Weak<()>, new: Readiness) {
        let Some(embedding) = self.embedding.as_mut().filter(|_| from.strong_count() > 0) else {
            return;
        };
        let old = std::mem::replace(&mut embedding.readiness, new.clone());
        match new {
            Readiness::Embedding(_) | Readiness::Ready => self.repeat_search(),
            // While search is open, the status line tells it.
            Readiness::Failed(_) if old != new && self.search.is_none() => {
                self.say(new.message().unwrap_or_default());
                self.notices.toast.iter_mut().for_each(|toast| toast.failed = true);
            }
            _ => {}
        }
    }

    /// Why hits by meaning may be missing. Outside search, only a download is worth a line.
    pub fn meaning_line(&self) -> Option<Masked> {
        let readiness = &self.embedding.as_ref()?.readiness;
        let line = match (&self.search, readiness) {
            (Some(search), _) => {
                readiness.message().or_else(|| search.shown()?.found.notice.clone())
            }
            (None, Readiness::Downloading(_)) => readiness.message(),
            (None, _) => None,
        }?;
        let bar = readiness.progress().map(|at| text::bar(at.done, at.total, 10) + " ");
        Some(line.map(|line| bar.unwrap_or_default() + line))
    }

    pub fn choose_meaning(&mut self) {
        let settings = self.notes.meaning_settings();
        let Some(old) = self.report(settings) else { return };
        let item = |name| Item::new(name, crate::i18n::label("meaning-choice", name));
        let chosen_before = old.with_default_model() != Meaning { on: true, ..old.clone() };
        // Off is last, so that a stray Enter does not delete hours of work.
        let (on, off) =
            ((chosen_before && !old.on).then(|| item("on")), old.on.then(|| item("off")));
        let sources = [
            item("default").with_detail(t!("meaning-choice-default-detail")),
            item("hub"),
            item("folder"),
            item("endpoint").with_detail(t!("meaning-choice-endpoint-detail")),
            item("mirror"),
        ];
        let items = on.into_iter().chain(sources).chain(off).collect();
        let title = t!(if old.on { "meaning-is-on" } else { "meaning-is-off" });
        self.push(Picker::new(title, items, move |app, name| {
            app.follow_choice(&name, old.clone())
        }));
    }

    fn follow_choice(&mut self, choice: &str, old: Meaning) {
        let new = old.with_default_model();
        match choice {
            "hub" => self.ask("meaning-ask-hub", move |app, name| {
                app.set_meaning(Meaning { model: Some(name.to_owned()), ..new.clone() })
            }),
            "folder" => self.ask("meaning-ask-folder", move |app, path| {
                let folder = Some(app.notes.expand(Path::new(path)));
                app.set_meaning(Meaning { folder, ..new.clone() })
            }),
            "mirror" => self.ask("meaning-ask-mirror", move |app, address| {
                app.set_meaning(Meaning { mirror: unless_empty(address), ..old.clone() })
            }),
            "endpoint" => self.ask("meaning-ask-endpoint", move |app, address| {
                app.ask_model(Meaning { endpoint: Some(address.to_owned()), ..new.clone() });
                Ok(())
            }),
            _ => {
                let switched = Meaning { on: choice == "on", ..old };
                let set = self.set_meaning(if choice == "default" { new } else { switched });
                self.report(set);
            }
        }
    }

    fn ask_model(&mut self, settings: Meaning) {
        self.ask("meaning-ask-model", move |app, model| {
            let settings = Meaning { model: unless_empty(model), ..settings.clone() };
            app.ask("meaning-ask-key", move |app, name| {
                app.set_meaning(Meaning { key_env: unless_empty(name), ..settings.clone() })
            });
            Ok(())
        });
    }

    fn ask(&mut self, question: &str, done: impl Fn(&mut App, &str) -> Result<()> + 'static) {
        let done = move |app: &mut App, answer: &str, _| done(app, answer.trim());
        self.push(Prompt::new(Action::Meaning.label(), t!(question), Raw::new(""), done));
    }

    fn set_meaning(&mut self, settings: Meaning) -> Result<()> {
        self.notes.set_meaning(&settings)?;
        self.embedding = None;
        self.say(t!(if settings.on { "meaning-is-on" } else { "meaning-is-off" }));
        if self.loading.is_none() {
            self.embed_changes();
        }
        self.repeat_search();
        Ok(())
    }
}

fn unless_empty(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}
