//! Shows what a merge would make, and makes it.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::ops::organise::{Group, MergePreview};
use crate::secret::{Masked, Raw};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::field::Field;
use crate::tui::overlays::{Flow, Line, Overlay, Scroller};
use crate::{t, text};

/// So much of each result is shown.
const PREVIEW_BYTES: usize = 32 << 10;

struct Merge {
    groups: Vec<Group>,
    /// For a single group: what is typed as its title, and the title that it gets otherwise.
    title: Option<(Field, Masked)>,
    body: Scroller,
}

impl Merge {
    fn new(groups: Vec<Group>, previews: Vec<MergePreview>) -> Self {
        let mut lines = vec![Line::new(&t!("merge-about"), |theme| theme.muted)];
        for MergePreview { title, body, warnings, .. } in &previews {
            lines.extend(warnings.iter().map(|it| Line::new(it, |theme| theme.warning)));
            lines.push(Line::new("", |_| Style::new()));
            if previews.len() > 1 {
                lines.push(Line::new(&text::one_line(title), |theme| theme.accent.bold()));
            }
            let body = body.for_people();
            let shown = &body[..body.floor_char_boundary(PREVIEW_BYTES)];
            lines.extend(shown.lines().map(|line| match line.starts_with("##") {
                true => Line::new(line, |theme| theme.heading),
                false => Line::new(line, |_| Style::new()),
            }));
            lines.extend(
                (shown.len() < body.len()).then(|| Line::new(&t!("merge-more"), |it| it.muted)),
            );
        }
        let title = match &previews[..] {
            [only] => Some((Field::default(), only.title.map(text::one_line))),
            _ => None,
        };
        Self { groups, title, body: Scroller::new(lines) }
    }
}

impl Overlay for Merge {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        match input {
            Input::Action(Action::Confirm) => {
                let mut groups = self.groups.clone();
                if let Some((field, _)) = self.title.as_ref().filter(|it| !it.0.text().is_empty()) {
                    groups[0].title = Some(field.text().into());
                }
                let merged = app.try_batch(
                    move |notes| notes.archive(&groups).map(Into::into),
                    |app, done| {
                        app.tree.ticked.clear();
                        done.ids.iter().take(1).for_each(|result| app.go_to(result));
                    },
                );
                return app.report(merged).map_or(Flow::Stay, |()| Flow::Close);
            }
            Input::Action(action) if let Some(step) = action.list_step(self.body.page) => {
                self.body.scroll(step)
            }
            _ => return Flow::stay_if(self.title.as_mut().is_some_and(|(it, _)| it.input(input))),
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let members: usize = self.groups.iter().map(|group| group.members.len()).sum();
        let heading = t!("merge-title", notes = members, count = self.groups.len());
        let rows = self.body.height(Canvas::popup_width(area, 84));
        let mut rest =
            canvas.popup(area, 84, rows + 2 * usize::from(self.title.is_some()), &heading);
        if let Some((field, default)) = &mut self.title {
            let lead = format!("{} › ", t!("placeholder-title"));
            let row = canvas.text(take_rows(&mut rest, 1), &lead, canvas.theme.accent);
            field.draw(canvas, row, Style::new().bold(), default, true);
            canvas.rule(take_rows(&mut rest, 1));
        }
        self.body.draw(canvas, rest, None);
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Confirm, "hint-merge"),
            (Action::Down, "hint-scroll"),
            (Action::Back, "hint-close"),
        ]
    }

    fn selected(&self) -> Option<Raw> {
        self.title.as_ref()?.0.selected()
    }

    fn scroll(&mut self, rows: isize) {
        self.body.scroll(rows);
    }
}

impl App {
    pub(super) fn preview_merge(&mut self, groups: Vec<Group>) {
        self.in_background(
            move |notes, _| notes.archive_preview(&groups).map(|previews| (groups, previews)),
            |app, (groups, previews)| app.push(Merge::new(groups, previews)),
        );
    }

    pub(super) fn merge_captures(&mut self) {
        match self.notes.default_archive_groups(&self.catalog) {
            groups if groups.is_empty() => self.say(t!("merge-no-captures")),
            groups => self.preview_merge(groups),
        }
    }
}
