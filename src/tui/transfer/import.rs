//! Choosing what to import, and its preview.

use std::path::Path;

use super::report::Report;
use crate::error::Result;
use crate::i18n::label;
use crate::ops::transfer::{Cause, ImportOptions, Preview, Source};
use crate::secret::Raw;
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::keymap;
use crate::tui::overlays::{Item, Picker, Prompt};

impl App {
    pub(super) fn choose_source(&mut self) {
        let found = self.notes.found_sources(&self.project);
        if found.is_empty() {
            return self.ask_for_source();
        }
        let item = |source: &Source| {
            let place = self.notes.short_path(&source.path);
            Item::new(source.kind.name(), label("source", source.kind.name())).with_detail(place)
        };
        let other = Item::new("path", t!("import-other")).with_detail(t!("import-placeholder"));
        let items = found.iter().map(item).chain([other]).collect();
        self.push(Picker::new(Action::Import.label(), items, move |app, kind| {
            match found.iter().find(|source| source.kind.name() == kind) {
                Some(source) => app.preview_again(source.clone(), ImportOptions::default()),
                None => app.ask_for_source(),
            }
        }));
    }

    fn ask_for_source(&mut self) {
        let preview = |app: &mut App, typed: &str, _| {
            // A terminal quotes the path of a file that is dropped on it.
            let words = shell_words::split(typed).ok().filter(|words| words.len() == 1);
            let at = |path: &str| app.notes.source_at(Path::new(path), None);
            let source = at(typed.trim()).or_else(|bad| words.map_or(Err(bad), |it| at(&it[0])))?;
            app.preview_import(source, ImportOptions::default())
        };
        let prompt =
            Prompt::new(t!("import-where"), t!("import-placeholder"), Raw::new(""), preview);
        self.push(prompt.with_hints("hint-preview", "hint-other"));
    }

    fn preview_again(&mut self, source: Source, options: ImportOptions) {
        let started = self.preview_import(source, options);
        self.report(started);
    }

    fn preview_import(&mut self, source: Source, options: ImportOptions) -> Result<()> {
        let asked = (source.clone(), options.clone());
        self.transferring(
            move |notes, watcher| notes.preview_import(&asked.0, &asked.1, watcher),
            |app, preview| app.show_preview(preview, source, options),
        )
    }

    /// Each other way to import leads to a preview of its own.
    fn show_preview(&mut self, preview: Preview, source: Source, options: ImportOptions) {
        let mut summary = preview.report.summary();
        summary.lines.extend((!preview.changes_something()).then(|| t!("import-nothing")));
        let mut report = Report::new(t!("import-preview"), &summary);
        let ImportOptions { overwrite, no_inject, .. } = options;
        let others = [
            (
                !preview.report.different.is_empty(),
                if overwrite { "import-choose-keep" } else { "import-choose-overwrite" },
                ImportOptions { overwrite: !overwrite, ..options.clone() },
            ),
            (
                no_inject || !preview.report.agents.is_empty(),
                if no_inject { "import-choose-inject" } else { "import-choose-no-inject" },
                ImportOptions { no_inject: !no_inject, ..options },
            ),
        ];
        if preview.changes_something() {
            report.offer(t!("import-choose-go"), |app| app.import(preview));
        }
        for (_, label, options) in others.into_iter().filter(|(applies, ..)| *applies) {
            let source = source.clone();
            report.offer(t!(label), |app| app.preview_again(source, options));
        }
        self.push(report);
    }

    fn import(&mut self, preview: Preview) {
        let skipped = preview.report.skipped.len();
        let started = self.transferring(
            |notes, watcher| notes.import(preview, watcher),
            move |app, (report, backup)| {
                backup.into_iter().for_each(|backup| app.offer_undo(Cause::Import, backup));
                let key = app.keymap.key(keymap::TREE, Action::UndoChange);
                app.say(t!("import-done-undo", done = report.outcome(), key = key));
                if report.skipped.len() > skipped {
                    app.push(Report::new(report.outcome(), &report.summary()));
                }
            },
        );
        self.report(started);
    }
}
