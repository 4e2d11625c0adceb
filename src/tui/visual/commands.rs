//! What the actions of diagrams and slides ask, and start.

use std::path::Path;

use super::show::Show;
use super::viewer::Viewer;
use crate::artifact::diagram::{Format, Subject};
use crate::i18n::label;
use crate::ops::visual::{Capability, EXPORTS, Located};
use crate::secret::{Masked, Raw, scrub};
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::{App, Focus};
use crate::tui::overlays::{Item, Pager, Picker, Prompt};
use crate::workflow::Options;

fn format_item(format: Format) -> Item {
    Item::new(format.name(), scrub(format.title()))
        .with_detail(label("format-about", format.name()))
}

fn to(format: String) -> Options {
    Options { to: Some(format), ..Options::default() }
}

impl App {
    pub(super) fn work_on_note(&mut self, workflow: &'static str, options: Options) {
        if let Some(name) = self.open.as_ref().map(|open| open.name().to_owned()) {
            self.start_workflow(workflow, vec![name], options);
        }
    }

    /// Opens the diagram at the cursor, or else the first in sight that needs it. A broken one in
    /// sight, whose remark names this key, is repaired instead.
    pub(super) fn view_diagram(&mut self) {
        let Some(open) = &mut self.open else { return };
        let (sight, columns) = (open.editor.frame(&self.around).range, open.editor.columns());
        let cursor = matches!(self.focus, Focus::Editor).then(|| open.editor.buffer.cursor());
        let (notes, body, name) =
            (self.notes.clone(), open.editor.buffer.text().owned(), open.name().to_owned());
        self.jobs.then(
            move || notes.locate_diagrams(body.borrowed()),
            move |app, found| {
                let in_sight =
                    |it: &Located| it.range.start <= sight.end && sight.start <= it.range.end;
                let rank = |it: &Located| {
                    let at_cursor =
                        cursor.is_some_and(|at| it.range.start <= at && at <= it.range.end);
                    let needs = in_sight(it)
                        && (it.is_broken || app.around.drawings.is_cut(&it.source, columns));
                    (
                        !(it.is_broken && in_sight(it)),
                        !at_cursor,
                        !needs,
                        !in_sight(it),
                        it.range.end < sight.start,
                    )
                };
                match (0..found.len()).min_by_key(|&at| rank(&found[at])) {
                    _ if app.open.as_ref().is_none_or(|open| open.name() != name) => {}
                    None => app.say(t!("no-diagrams")),
                    Some(at) if found[at].is_broken => app.perform(Action::RepairDiagrams),
                    Some(at) => {
                        app.push(Viewer::new(found.into_iter().map(|it| it.source).collect(), at))
                    }
                }
            },
        );
    }

    pub(super) fn start_show(&mut self) {
        let Some(open) = &self.open else { return };
        let (notes, mut note) = (self.notes.clone(), (*open.base).clone());
        note.set_body(open.editor.buffer.text());
        self.jobs.then(
            move || notes.deck(&note),
            |app, deck| app.report(deck).into_iter().for_each(|deck| app.push(Show::new(deck))),
        );
    }

    pub(super) fn make_diagram(&mut self) {
        let items = Format::ALL.map(format_item).into();
        self.push(Picker::new(Action::MakeDiagram.label(), items, |app, format| {
            let hint = t!(if app.notes.model_status().ready {
                "diagram-ask-model"
            } else {
                "diagram-ask-file"
            });
            app.push(Prompt::new(t!("diagram-ask"), hint, Raw::new(""), move |app, typed, _| {
                let (typed, mut options) = (typed.trim(), to(format.clone()));
                if typed.starts_with('{') {
                    options.description = Some(typed.to_owned());
                } else if typed.ends_with(".json") {
                    options.description = Some(app.notes.read_description(Path::new(typed))?);
                } else {
                    options.instruction = Some(typed.to_owned());
                }
                app.work_on_note("diagram", options);
                Ok(())
            }));
        }));
    }

    pub(super) fn map_links(&mut self) {
        let formats = Format::ALL.into_iter().filter(|it| it.subjects().contains(&Subject::Graph));
        self.push(Picker::new(
            Action::MapLinks.label(),
            formats.map(format_item).collect(),
            |app, format| app.work_on_note("link-map", to(format)),
        ));
    }

    pub(super) fn export_slides(&mut self) {
        let known = self.notes.capabilities();
        let item = |format: &str| {
            let missing =
                known.iter().find(|it| *it.name == format!("slides-{format}") && !it.available);
            let item = Item::new(format, label("slides-to", format));
            item.with_detail(missing.map(Capability::state).unwrap_or_default())
        };
        self.push(Picker::new(
            Action::ExportSlides.label(),
            EXPORTS.map(item).into(),
            |app, format| app.work_on_note("slides", to(format)),
        ));
    }

    pub(super) fn show_capabilities(&mut self) {
        let row = |it: &Capability| {
            scrub(format!(
                "{} {} · {}\n  {}",
                if it.available { '✓' } else { '✗' },
                it.title,
                it.state(),
                it.detail
            ))
        };
        let rows: Vec<Masked> = self.notes.capabilities().iter().map(row).collect();
        self.push(Pager::text(
            Action::DiagramStatus.label(),
            &t!("capabilities-about"),
            &Masked::join(&rows, "\n"),
        ));
    }
}
