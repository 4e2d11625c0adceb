//! Quick capture. It says what Enter will do before it does it.

use std::time::Instant;

use ratatui::layout::Rect;

use super::{Flow, Overlay};
use crate::editor::{Buffer, Editor, Plain, motion, wrap_text};
use crate::note::capture;
use crate::ops::Draft;
use crate::secret::{Masked, Raw, scrub};
use crate::t;
use crate::tui::action::{Action, Input};
use crate::tui::app::{App, Focus};
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::keymap::{self, Places};
use crate::tui::open::AUTOSAVE;
use crate::tui::typing;

pub struct Capture {
    editor: Editor,
    /// The title of the note that this would join.
    target: Option<Masked>,
    join: bool,
    /// What the text says, as of the buffer's version.
    parsed: (u64, capture::Capture, bool),
    draft_at: Option<Instant>,
}

fn parse(buffer: &Buffer) -> (u64, capture::Capture, bool) {
    (
        buffer.version(),
        capture::Capture::parse(buffer.text(), true),
        buffer.text().holds_credential(),
    )
}

impl Capture {
    /// Starts from the draft that Esc left, if there is one.
    pub fn new(app: &mut App, pasted: Option<Raw>) -> Self {
        let mut buffer =
            Buffer::new(app.drafts.remove("").map(|draft| draft.text).unwrap_or_default(), "\n");
        buffer.go(motion::text_end, false);
        pasted.iter().for_each(|text| buffer.insert(text.borrowed()));
        // What was typed into the last capture decides whether this one joins it.
        app.open.iter_mut().filter(|open| !open.holds_back()).for_each(|open| open.flush(true));
        let target = app.notes.capture_target(&app.origin).map(|note| note.masked_title());
        Self {
            parsed: parse(&buffer),
            editor: Editor::new(buffer),
            target,
            join: true,
            draft_at: None,
        }
    }

    fn keep_draft(&self, app: &mut App) -> Option<Draft> {
        if self.editor.buffer.text().is_blank() {
            app.notes.discard_draft("");
            return None;
        }
        let draft = Draft { base: None, text: self.editor.buffer.text().owned() };
        // It is still in memory, and a failure is reported if that holds when the app ends.
        let _ = app.notes.keep_draft(&draft);
        Some(draft)
    }

    fn save(&mut self, app: &mut App) -> Flow {
        let (_, capture, sensitive) = parse(&self.editor.buffer);
        if capture.text.is_blank() {
            return Flow::Close;
        }
        let captured =
            app.notes.capture(&capture, &app.origin, false, self.join && self.target.is_some());
        let Some(captured) = app.report(captured) else { return Flow::Stay };
        self.editor = Editor::new(Buffer::new(Raw::default(), "\n"));
        let note = captured.note;
        app.undo.push(captured.undo);
        app.changed(note.name());
        app.assist_capture(&note, captured.joined);
        if matches!(app.focus, Focus::List) && app.overlays.is_empty() {
            app.go_to(note.name());
        }
        let said = match (captured.joined, capture.convention) {
            (true, _) => t!("captured-joined", title = note.masked_title()),
            (_, true) => t!("injected-convention", scope = app.notes.describe_scope(&note.scope())),
            _ => t!("captured", title = note.masked_title()),
        };
        app.say(Masked::join(
            [&said].into_iter().chain(&sensitive.then(|| t!("marked-sensitive"))),
            "\n",
        ));
        Flow::Close
    }
}

impl Overlay for Capture {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        match input {
            Input::Action(Action::Confirm) => return self.save(app),
            Input::Action(Action::ToggleJoin) => self.join ^= true,
            Input::Action(Action::MarkSecret) => _ = self.editor.buffer.toggle_secret(),
            // A list goes on in the editor; here a line is only a line.
            Input::Action(Action::NewLine) => self.editor.buffer.insert(Raw::new("\n")),
            _ if typing::apply(&mut self.editor, input, &Plain) => {}
            _ => return Flow::Ignored,
        }
        // There is no key to uncover with here, and the text was typed a moment ago.
        self.editor.buffer.reveal();
        Flow::Stay
    }

    fn tick(&mut self, now: Instant, app: &mut App) -> Option<Instant> {
        if self.parsed.0 != self.editor.buffer.version() {
            (self.parsed, self.draft_at) = (parse(&self.editor.buffer), Some(now + AUTOSAVE));
        }
        if self.draft_at.take_if(|at| *at <= now).is_some() {
            self.keep_draft(app);
        }
        self.draft_at
    }

    fn close(&mut self, app: &mut App) {
        if let Some(draft) = self.keep_draft(app) {
            app.drafts.insert(String::new(), draft);
            app.say(t!("capture-kept"));
        }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, app: &App) {
        let (theme, (_, parsed, sensitive)) = (canvas.theme, &self.parsed);
        let key = app.keymap.key(keymap::CAPTURE, Action::ToggleJoin);
        let mut facts = vec![match &self.target {
            _ if parsed.convention => {
                (t!("capture-convention", dir = app.notes.short_path(&app.project)), theme.injected)
            }
            Some(title) if self.join => (
                t!(
                    "capture-joins",
                    title = crate::text::clip(&crate::text::one_line(title), 30),
                    key = key
                ),
                theme.accent,
            ),
            Some(_) => (t!("capture-new-not-joined", key = key), theme.muted),
            None => (t!("capture-new"), theme.muted),
        }];
        facts.extend(
            (!parsed.tags.is_empty())
                .then(|| (scrub(format!("#{}", parsed.tags.join(" #"))), theme.tag)),
        );
        facts.extend(sensitive.then(|| (t!("capture-sensitive"), theme.sensitive)));
        let width = Canvas::popup_width(area, 72).into();
        let facts: Vec<_> = facts
            .iter()
            .flat_map(|(text, style)| {
                wrap_text(text, width).into_iter().take(2).map(|row| (row, *style))
            })
            .collect();
        let mut rest = canvas.popup(area, 72, 7 + facts.len(), &Action::Capture.label());
        let rows = usize::from(rest.height).saturating_sub(1 + facts.len()).max(1);
        let text = take_rows(&mut rest, rows);
        self.editor.resize(text.width.into(), text.height.into());
        let frame = self.editor.frame(&Plain);
        canvas.frame(text, &frame, self.editor.buffer.selection(), &[]);
        frame.cursor.into_iter().for_each(|(column, row)| canvas.place_cursor(text, column, row));
        if self.editor.buffer.end() == 0 {
            canvas.lines(text, &wrap_text(&t!("placeholder-capture"), width), theme.muted);
        }
        canvas.rule(take_rows(&mut rest, 1));
        for (row, style) in facts {
            canvas.text(take_rows(&mut rest, 1), &row, style);
        }
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Confirm, "hint-save"),
            (Action::NewLine, "hint-new-line"),
            (Action::Back, "hint-later"),
        ]
    }

    fn places(&self) -> Places {
        keymap::CAPTURE
    }

    fn selected(&self) -> Option<Raw> {
        self.editor.buffer.selected().map(|text| text.owned())
    }

    fn scroll(&mut self, rows: isize) {
        self.editor.scroll(rows, &Plain);
    }
}
