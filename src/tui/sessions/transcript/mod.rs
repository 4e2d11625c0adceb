//! The transcript view: a session's conversation to read and to quote from, live as it grows.

mod draw;
mod page;

use std::ops::Range;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Weak};
use std::time::Instant;

use ratatui::layout::{Position, Rect};

use self::page::Page;
use crate::editor::find::Finder;
use crate::editor::{Plain, motion};
use crate::error::Result;
use crate::ops::Catalog;
use crate::ops::sessions::{Growth, Message, Quote, Reading, SessionRow, Source, Speaker};
use crate::secret::{Masked, Raw};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::Canvas;
use crate::tui::field::Field;
use crate::tui::jobs::Job;
use crate::tui::keymap::{self, Places};
use crate::tui::overlays::{Flow, Overlay};
use crate::tui::typing;
use crate::{error, t};

const KEYS: Places = &["transcript", "global"];

enum News {
    /// With whether it is the whole conversation.
    Page(Box<Page>, bool),
    More(Vec<Message>),
}

/// A passage that a note quotes.
struct Highlight {
    range: Range<usize>,
    note: String,
    remark: Masked,
}

struct Transcript {
    id: String,
    session: Option<SessionRow>,
    naming: Option<Job<Option<SessionRow>>>,
    reading: (Reading, Receiver<Result<News>>),
    /// `None` until the first of it has been read.
    page: Option<Page>,
    whole: bool,
    outputs: bool,
    rich: bool,
    /// Where to go once it has been read.
    wanted: Option<Quote>,
    /// In the order of the text.
    highlights: Vec<Highlight>,
    /// The catalog that the highlights are from, or are being worked out from.
    highlighted: Weak<Catalog>,
    highlighting: Option<Job<Vec<(usize, Highlight)>>>,
    /// Moving extends the selection.
    selecting: bool,
    finding: Option<Field>,
    finder: Option<Finder>,
    /// Where the text was last drawn, and whether the cursor was in sight.
    drawn: (Rect, bool),
}

impl App {
    /// Opens the transcript of the session with this full id, at its end.
    pub fn open_transcript(&mut self, session: &str) {
        self.read_session(session.to_owned(), None);
    }

    pub(super) fn read_session(&mut self, id: String, wanted: Option<Quote>) {
        self.publish();
        let outputs = wanted.as_ref().is_some_and(|quote| quote.source.output);
        let reading = self.start_reading(&id, outputs);
        let Some(reading) = self.report(reading) else { return };
        let (notes, named) = (self.notes.clone(), id.clone());
        self.push(Transcript {
            naming: Some(self.jobs.start(move || notes.session(&named).ok().flatten())),
            session: None,
            page: None,
            whole: false,
            rich: true,
            highlights: Vec::new(),
            highlighted: Weak::new(),
            highlighting: None,
            selecting: false,
            finding: None,
            finder: None,
            drawn: (Rect::default(), true),
            id,
            reading,
            outputs,
            wanted,
        });
    }

    fn start_reading(&self, id: &str, outputs: bool) -> Result<(Reading, Receiver<Result<News>>)> {
        let ((sender, news), wake) = (channel(), self.jobs.waker());
        let report = move |growth: Result<Growth>| {
            let news = growth.map(|growth| match growth {
                Growth::Latest(messages) => News::Page(Page::new(messages).into(), false),
                Growth::All(messages) => News::Page(Page::new(messages).into(), true),
                Growth::More(messages) => News::More(messages),
            });
            sender.send(news).inspect(|()| wake()).is_ok()
        };
        Ok((self.notes.follow_transcript(id, outputs, report)?, news))
    }
}

impl Transcript {
    fn take_page(&mut self, mut page: Page, whole: bool, app: &mut App) {
        let buffer = &mut page.editor.buffer;
        if let Some(quote) = self.wanted.take() {
            let place = quote.place(&page.messages);
            if !quote.passage.is_empty() && place.as_ref().is_none_or(|(_, part)| part.is_empty()) {
                app.report::<()>(Err(error!(PassageGone)));
            }
            let later = || page.messages.iter().position(|message| message.at >= quote.source.at);
            if let Some((index, part)) = place.or_else(|| Some((later()?, 0..0))) {
                let start = page.range_of(index, &part).start;
                page.editor.buffer.move_to(start, false);
            }
        } else if let Some(latest) = self.page.as_ref().filter(|_| !self.whole) {
            // The earlier messages have come in above what the user is looking at.
            let (old, end) = (&latest.editor.buffer, buffer.end());
            let anchor =
                old.selection().map_or(old.cursor(), |it| it.start + it.end - old.cursor());
            for (at, select) in [(anchor, false), (old.cursor(), true)] {
                buffer.move_to(end.saturating_sub(old.end() - at), select);
            }
        }
        (self.page, self.whole) = (Some(page), whole);
        (self.highlights, self.highlighted, self.highlighting) = Default::default();
    }

    fn refresh_highlights(&mut self, app: &App) {
        let Some(page) = &self.page else { return };
        if let Some(found) = self.highlighting.as_ref().and_then(Job::finished) {
            let placed = |(index, it): (usize, Highlight)| Highlight {
                range: page.range_of(index, &it.range),
                ..it
            };
            (self.highlights, self.highlighting) = (found.into_iter().map(placed).collect(), None);
            self.highlights.sort_by_key(|highlight| highlight.range.start);
        }
        let current = Arc::downgrade(&app.catalog);
        if self.highlighting.is_none() && !self.highlighted.ptr_eq(&current) {
            let (notes, catalog) = (app.notes.clone(), app.catalog.clone());
            let (id, messages) = (self.id.clone(), page.messages.clone());
            self.highlighted = current;
            self.highlighting = Some(app.jobs.start(move || {
                let found =
                    notes.quotes_of(&catalog, &id).into_iter().filter_map(|(note, quote)| {
                        let (index, range) = quote.source.locate(&quote.passage, &messages)?;
                        Some((index, Highlight { range, note, remark: quote.remark }))
                    });
                found.collect()
            }));
        }
    }

    /// The highlight under the cursor, the innermost if they overlap, while nothing is selected.
    fn highlight(&self) -> Option<&Highlight> {
        let buffer = &self.page.as_ref()?.editor.buffer;
        let under = self.highlights.iter().filter(|it| it.range.contains(&buffer.cursor()));
        under.min_by_key(|it| it.range.len()).filter(|_| buffer.selection().is_none())
    }

    /// Opens the note of a highlight, or quotes the selection, or else the cursor's line.
    fn confirm(&mut self, app: &mut App) -> Flow {
        if let Some(highlight) = self.highlight() {
            app.overlays.clear();
            app.go_to(&highlight.note);
            app.focus_editor();
            return Flow::Close;
        }
        let Some((page, session)) = self.page.as_mut().zip(self.session.clone()) else {
            return Flow::Stay;
        };
        let buffer = &mut page.editor.buffer;
        if buffer.selection().is_none() {
            buffer.go(motion::line_start, false);
            buffer.go(motion::line_end, true);
        }
        let range = buffer.selection().unwrap_or_default();
        match &page.parts_in(&range)[..] {
            [] => app.say(t!("transcript-nothing-here")),
            [(index, part)] => {
                app.ask_remark(
                    session,
                    Quote::cut_from(&self.id, &page.messages, *index, part.clone()),
                );
                let start = page.range_of(*index, part).start;
                page.editor.buffer.move_to(start, false);
                self.selecting = false;
            }
            _ => app.say(t!("transcript-one-message")),
        }
        Flow::Stay
    }

    fn toggle_output(&mut self, app: &mut App) {
        let reading = app.start_reading(&self.id, !self.outputs);
        let Some(reading) = app.report(reading) else { return };
        (self.reading, self.outputs, self.selecting) = (reading, !self.outputs, false);
        app.say(t!(if self.outputs { "transcript-output-on" } else { "transcript-output-off" }));
        let Some(page) = self.page.take() else { return };
        let cursor = page.editor.buffer.cursor();
        if let (index, [place]) = page.places_in(&(cursor..cursor))
            && cursor < page.editor.buffer.end()
        {
            let (at, output) = (page.messages[index].at, place.speaker == Speaker::Output);
            let source = Source {
                at,
                output,
                offset: cursor.saturating_sub(place.text.start),
                ..Source::default()
            };
            self.wanted = Some(Quote { source, ..Quote::default() });
        }
    }

    fn go_to_highlight(&mut self, forward: bool, app: &mut App) {
        let Some(buffer) = self.page.as_mut().map(|page| &mut page.editor.buffer) else { return };
        let (starts, cursor) = (self.highlights.iter().map(|it| it.range.start), buffer.cursor());
        let to = match forward {
            true => starts.clone().find(|&start| start > cursor).or(starts.min()),
            false => starts.clone().rfind(|&start| start < cursor).or(starts.max()),
        };
        self.selecting = false;
        match to {
            Some(to) => buffer.move_to(to, false),
            None => {
                app.say(t!("transcript-no-quotes", key = app.keymap.key(KEYS, Action::Confirm)))
            }
        }
    }

    /// Looks towards the start, since a transcript opens at its end.
    fn find_next(&mut self, app: &mut App) {
        let Some((page, finder)) = self.page.as_mut().zip(self.finder.as_ref()) else { return };
        let buffer = &mut page.editor.buffer;
        self.selecting = false;
        if !finder.select(buffer, buffer.selection().map_or(buffer.cursor(), |it| it.start), false)
        {
            app.say(t!("no-match"));
        }
    }

    /// False if the action does not move or select.
    fn go(&mut self, action: Action, select: bool) -> bool {
        let Some(page) = &mut self.page else { return false };
        let cursor = page.editor.buffer.cursor();
        match action {
            Action::NextMessage | Action::PreviousMessage => {
                let to = page.message_from(cursor, action == Action::NextMessage);
                to.into_iter().for_each(|to| page.editor.buffer.move_to(to, select));
            }
            Action::SelectAll => {
                let text =
                    page.places_in(&(cursor..cursor)).1.first().map(|place| place.text.clone());
                page.editor.buffer.select(text.unwrap_or_default());
            }
            Action::SelectPassage => {
                self.selecting ^= true;
                page.editor.buffer.move_to(cursor, false);
            }
            Action::Back if self.selecting || page.editor.buffer.selection().is_some() => {
                self.selecting = false;
                page.editor.buffer.move_to(cursor, false);
            }
            _ if typing::motion(action).is_some() || action.list_step(1).is_some() => {
                let input = if select { Input::Select(action) } else { Input::Action(action) };
                typing::apply(&mut page.editor, &input, &Plain);
            }
            _ => return false,
        }
        true
    }
}

impl Overlay for Transcript {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        if let Some(field) = &mut self.finding {
            match input {
                Input::Action(Action::Confirm) => {
                    self.finder = Finder::new(Raw::new(field.text()));
                    self.find_next(app);
                }
                Input::Action(Action::Back) => {}
                _ => return Flow::stay_if(field.input(input)),
            }
            self.finding = None;
            return Flow::Stay;
        }
        match *input {
            Input::Action(Action::Confirm) => return self.confirm(app),
            Input::Action(Action::Find) => self.finding = Some(Field::default()),
            Input::Action(Action::FindNext) => self.find_next(app),
            Input::Action(Action::ToggleOutput) => self.toggle_output(app),
            Input::Action(Action::ToggleRich) => self.rich ^= true,
            Input::Action(action @ (Action::Next | Action::Previous)) => {
                self.go_to_highlight(action == Action::Next, app)
            }
            Input::Action(action) => return Flow::stay_if(self.go(action, self.selecting)),
            Input::Select(action) => return Flow::stay_if(self.go(action, true)),
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn tick(&mut self, _: Instant, app: &mut App) -> Option<Instant> {
        if let Some(session) = self.naming.as_ref().and_then(Job::finished) {
            self.session = session;
        }
        let followed = app.sessions.followed.as_ref().map(|followed| &followed.session);
        if let Some(session) = followed.filter(|session| *session.session_id == *self.id) {
            self.session = Some(session.clone());
        }
        while let Ok(news) = self.reading.1.try_recv() {
            match (app.report(news), &mut self.page) {
                (Some(News::Page(_, false)), _) if self.wanted.is_some() => {}
                (Some(News::Page(page, whole)), _) => self.take_page(*page, whole, app),
                (Some(News::More(messages)), Some(page)) => {
                    page.extend(messages);
                    // Someone who has scrolled away is reading, and must not be pulled back.
                    if !self.drawn.1 {
                        page.editor.hold_window();
                    }
                }
                (_, page) => {
                    page.get_or_insert_with(|| Page::new(Vec::new()));
                    self.whole = true;
                }
            }
        }
        self.refresh_highlights(app);
        None
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        self.draw_all(canvas, area);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let close = (Action::Back, "hint-close");
        if self.finding.is_some() {
            return vec![(Action::Confirm, "hint-find"), close];
        }
        let confirm = if self.highlight().is_some() { "hint-open-quote" } else { "hint-quote" };
        let mut hints = vec![(Action::Confirm, confirm)];
        if self.selecting
            || self.page.as_ref().is_some_and(|it| it.editor.buffer.selection().is_some())
        {
            hints.extend([(Action::Copy, "hint-copy-passage"), (Action::Back, "hint-back")]);
            hints.extend(self.finder.as_ref().map(|_| (Action::FindNext, "hint-next")));
            return hints;
        }
        hints.extend([(Action::SelectPassage, "hint-select-passage"), close]);
        hints.extend((!self.highlights.is_empty()).then_some((Action::Next, "hint-next-quote")));
        hints.extend([(Action::Find, "hint-find"), (Action::ToggleOutput, "hint-tool-output")]);
        hints.push((Action::Help, "hint-help"));
        hints
    }

    fn places(&self) -> Places {
        if self.finding.is_some() { keymap::DIALOG } else { KEYS }
    }

    fn selected(&self) -> Option<Raw> {
        self.finding.as_ref().map_or_else(|| self.page.as_ref()?.selected(), Field::selected)
    }

    fn scroll(&mut self, rows: isize) {
        self.page.iter_mut().for_each(|page| page.editor.scroll(rows, &Plain));
    }

    /// A second click on a highlight opens its note.
    fn point(&mut self, at: Position, dragged: bool) -> Option<Action> {
        let (area, before) = (self.drawn.0, self.highlight().map(|it| it.range.clone()));
        let editor = &mut self.page.as_mut().filter(|_| dragged || area.contains(at))?.editor;
        let to = editor.offset_at(
            at.x.saturating_sub(area.x).into(),
            at.y as isize - area.y as isize,
            &Plain,
        );
        let again = !dragged && editor.buffer.cursor() == to && before.is_some();
        editor.buffer.move_to(to, dragged);
        (self.selecting, self.finding) = (false, None);
        again.then_some(Action::Confirm)
    }
}
