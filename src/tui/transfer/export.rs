//! Export in three steps: which notes, in which format, to where.

use std::collections::BTreeSet;

use super::report::Report;
use crate::error::{Kind, Result};
use crate::i18n::label;
use crate::note::time;
use crate::ops::transfer::{Export, Format};
use crate::ops::{Flag, Notebook, Request};
use crate::query::{Condition, Facet, Filter, Query};
use crate::secret::{Masked, Raw, scrub};
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::{Item, Picker, Prompt};

#[derive(Clone)]
enum Scope {
    All,
    Notes(Vec<String>),
    Found(String, Vec<Condition>),
}

impl Scope {
    fn names(self, notes: &Notebook) -> Result<Option<Vec<String>>> {
        match self {
            Self::All => Ok(None),
            Self::Notes(names) => Ok(Some(names)),
            Self::Found(text, conditions) => {
                let (query, filter) = (Query::parse(&text)?, Filter::of(conditions));
                notes.names_found(&notes.catalog()?, Request::new(&query, &filter)).map(Some)
            }
        }
    }
}

impl App {
    /// What is in view comes first, then everything, then each folder and tag.
    fn scopes(&self) -> Vec<(Masked, Scope)> {
        let only =
            |facet, value: &str| Scope::Found(String::new(), vec![Condition::new(facet, value)]);
        let mut scopes = Vec::from_iter(self.search.as_ref().map(|search| {
            let conditions = self.narrowing.conditions.clone();
            (t!("export-scope-search"), Scope::Found(search.field.text().to_owned(), conditions))
        }));
        let targets = Some(self.targets()).filter(|names| !names.is_empty());
        let selected = || t!("export-scope-selected", what = self.targets_label().for_people());
        scopes.extend(targets.map(|names| (selected(), Scope::Notes(names))));
        scopes.push((t!("export-scope-all"), Scope::All));
        for (at, folder) in self.tree.folders.all().iter().enumerate() {
            let path = self.tree.folders.path(at);
            scopes.push((scrub(format!("{path}/")), only(Facet::Folder, &folder.id)));
        }
        let live = self.catalog.notes().filter(|it| !it.is(Flag::Trashed) && !it.is(Flag::System));
        let tags: BTreeSet<&str> = live.flat_map(|entry| entry.tags()).collect();
        scopes.extend(tags.iter().map(|tag| (scrub(format!("#{tag}")), only(Facet::Tag, tag))));
        scopes
    }

    pub(super) fn choose_export(&mut self) {
        if self.catalog.notes().next().is_none() {
            return self.say(t!("export-no-notes"));
        }
        let scopes = self.scopes();
        let item =
            |(at, (label, _)): (usize, &(Masked, _))| Item::new(at.to_string(), label.clone());
        let items = scopes.iter().enumerate().map(item).collect();
        self.push(Picker::new(t!("export-which"), items, move |app, at| {
            if let Some((_, scope)) = at.parse().ok().and_then(|at: usize| scopes.get(at)) {
                app.choose_format(scope.clone());
            }
        }));
    }

    fn choose_format(&mut self, scope: Scope) {
        let item = |format: Format| {
            let name = format.name();
            Item::new(name, label("format", name)).with_detail(label("format-about", name))
        };
        self.push(Picker::new(t!("export-how"), Format::ALL.map(item).into(), move |app, name| {
            let format = Format::ALL.into_iter().find(|format| format.name() == name);
            format.into_iter().for_each(|format| app.ask_for_target(scope.clone(), format));
        }));
    }

    /// The suggestion is in the home directory: in the project, it could be committed.
    fn ask_for_target(&mut self, scope: Scope, format: Format) {
        let stamp = time::local(chrono::Utc::now().timestamp_millis(), "%Y%m%d-%H%M%S");
        let name = if format == Format::Plugin { String::new() } else { format.dated_name(&stamp) };
        let export = move |app: &mut App, path: &str, choice: usize| {
            let (path, secrets) = (path.trim().into(), choice == 1);
            let export =
                Export { notes: None, format, path, secrets, history: false, replace: false };
            app.export(scope.clone(), export)
        };
        let suggested = format!("~/{name}");
        let prompt =
            Prompt::new(t!("export-where"), Masked::default(), Raw::new(&suggested), export);
        let choices = vec![t!("export-choose-masked"), t!("export-choose-secrets")];
        self.push(prompt.with_choices(choices).with_hints("hint-export", "hint-secrets"));
    }

    fn export(&mut self, scope: Scope, export: Export) -> Result<()> {
        let again = (scope.clone(), Export { replace: true, ..export.clone() });
        self.transferring(
            move |notes, watcher| match notes
                .export(&Export { notes: scope.names(notes)?, ..export }, watcher)
            {
                Err(taken) if taken.kind == Kind::ExportExists => Ok(None),
                other => other.map(Some),
            },
            |app, report| match report {
                Some(report) => {
                    let mut summary = report.summary();
                    summary.lines.push(app.notes.short_path((*report.path).as_ref()));
                    app.push(Report::new(Action::Export.label(), &summary))
                }
                None => {
                    let question = t!("export-ask", path = again.1.path.display());
                    app.push(Picker::confirm(question, t!("export-choose-replace"), move |app| {
                        let started = app.export(again.0.clone(), again.1.clone());
                        app.report(started);
                    }))
                }
            },
        )
    }
}
