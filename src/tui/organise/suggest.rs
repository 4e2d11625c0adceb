//! The list of suggestions, where each leads, and their count for the badge.

use crate::note::Role;
use crate::ops::Change;
use crate::ops::organise::{Class, Finding, Suggestions};
use crate::os::give_back_free_memory;
use crate::secret::Masked;
use crate::tui::action::Action;
use crate::tui::app::{App, Focus};
use crate::tui::jobs::Job;
use crate::tui::overlays::{Item, Picker};
use crate::{t, text};

/// The list has so many rows of each class.
const ROWS: usize = 30;

#[derive(Default)]
pub struct Counting {
    job: Option<Job<usize>>,
    /// The store has changed since the last count began.
    due: bool,
}

impl App {
    /// Counting waits while the user is writing, since every save would start it anew.
    pub(super) fn follow_suggestions(&mut self, changed: bool) {
        let counting = &mut self.organise.counting;
        counting.due |= changed;
        if let Some(count) = counting.job.as_ref().and_then(Job::finished) {
            (self.organise.suggestions, counting.job) = (count, None);
        }
        if counting.due && counting.job.is_none() && matches!(self.focus, Focus::List) {
            let (notes, catalog) = (self.notes.clone(), self.catalog.clone());
            let count = move || notes.suggestion_count(&catalog);
            *counting = Counting {
                job: Some(self.jobs.start_then(count, give_back_free_memory)),
                due: false,
            };
        }
    }

    pub(super) fn show_suggestions(&mut self) {
        self.in_background(
            |notes, report| Ok(notes.suggest(&notes.catalog()?, report)),
            App::list_suggestions,
        );
    }

    fn list_suggestions(&mut self, all: Suggestions) {
        self.organise.suggestions = all.0.len();
        if all.0.is_empty() {
            return self.say(t!("suggest-none"));
        }
        let (mut items, mut start) = (Vec::new(), 0);
        for class in Class::ALL {
            let found = all.of(class);
            let idle = found.iter().filter(|it| !it.is_in_use()).count();
            if class == Class::Stale && idle > 1 {
                let item = Item::new("0 all", t!("suggest-tick-stale", count = idle));
                items.push(
                    item.with_detail(t!("suggest-tick-about")).with_key(class.label().to_string()),
                );
            }
            items.extend((start..).zip(found).take(ROWS).map(|(at, finding)| {
                let item = Item::new(at.to_string(), finding.title()).with_detail(finding.reason());
                item.with_key(class.label().to_string())
            }));
            start += found.len();
        }
        let title = t!("suggest-title", count = all.0.len());
        self.push(Picker::new(title, items, move |app, row| match row.parse::<usize>() {
            Ok(at) => app.act_on(&all.0[at]),
            Err(_) => {
                let stale = all
                    .of(Class::Stale)
                    .iter()
                    .filter(|it| !it.is_in_use())
                    .map(|it| it.notes[0].name().to_owned());
                app.focus_list();
                app.tree.ticked = stale.collect();
                app.context_menu();
            }
        }));
    }

    fn act_on(&mut self, finding: &Finding) {
        let choices: &[&str] = match finding.class {
            Class::Captures | Class::Logs => return self.preview_merge(vec![finding.group()]),
            Class::Hot | Class::DeadLinks => &[],
            Class::Unused => &["stop", "reword", "open"],
            Class::Orphans => &["open", "resolve", "trash"],
            Class::Stale => &["open", "keep", "trash"],
        };
        let name = finding.notes[0].name().to_owned();
        self.focus_list();
        self.tree.ticked.clear();
        self.go_to(&name);
        if finding.class == Class::Hot {
            return self.choose_scope(None, move |app, scope| {
                app.ask_when(vec![name.clone()], Some(scope));
                Ok(())
            });
        } else if let Some(link) = &finding.text {
            return self.open_at_link(link);
        }
        let items =
            choices.iter().map(|it| Item::new(it, crate::i18n::label("remedy", it))).collect();
        let title = finding.title().map(|title| text::clip(title, 40).into_owned());
        self.push(Picker::new(title, items, move |app, choice| {
            let (names, none) = (vec![name.clone()], Change::default());
            match &*choice {
                "stop" => app.set_role(&names, Role::Off),
                "reword" => app.ask_when(names, None),
                "resolve" => {
                    app.change_notes(names, Change { status: Some("resolved".into()), ..none })
                }
                "trash" => app.change_notes(names, Change { trashed: Some(true), ..none }),
                "keep" => app.run_batch(move |notes| notes.keep_current(&names)),
                _ => {
                    app.go_to(&name);
                    app.focus_editor();
                }
            }
        }));
    }

    fn open_at_link(&mut self, link: &Masked) {
        self.focus_editor();
        let Some(buffer) = self.open.as_mut().map(|open| &mut open.editor.buffer) else { return };
        let wanted = format!("[[{link}]]");
        let inside = |text: &str| text.find(&wanted).map(|at| at + 2..at + wanted.len());
        buffer.first_uncovered(inside).into_iter().for_each(|at| buffer.move_to(at, false));
        let key = self.keymap.key(crate::tui::keymap::EDITOR, Action::FollowLink);
        self.say(t!("dead-link-how", key = key));
    }
}
