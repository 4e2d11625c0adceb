//! A note's tags as chips, and renaming or merging a tag in all notes.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::note::Document;
use crate::note::tags::{bare, color_of, under};
use crate::ops::Change;
use crate::ops::organise::{TagCount, tag_counts};
use crate::secret::{Masked, Raw, scrub};
use crate::tui::action::{Action, Input};
use crate::tui::app::App;
use crate::tui::draw::{Canvas, take_rows};
use crate::tui::field::Field;
use crate::tui::mouse::Target;
use crate::tui::overlays::{Flow, Item, Overlay, Picker, Prompt};
use crate::{t, text};

const OFFERS: usize = 6;
const SEPARATORS: [char; 3] = [',', '，', '、'];

struct Chip {
    tag: String,
    /// Only some of the notes have it, and that stays so.
    partial: bool,
}

struct TagEditor {
    /// The ticked notes; empty for the open one.
    names: Vec<String>,
    /// The tags that there were, and whether every note had each.
    old: Vec<(String, bool)>,
    chips: Vec<Chip>,
    /// The chip that Backspace removes, while the field is empty.
    chip: Option<usize>,
    field: Field,
    known: Vec<TagCount>,
    /// Places in `known`, and the one among them that the user has moved to.
    offers: Vec<usize>,
    offer: Option<usize>,
}

impl TagEditor {
    fn new(app: &App, names: Vec<String>, old: Vec<(String, bool)>) -> Self {
        let chips = old.iter().map(|(tag, all)| Chip { tag: tag.clone(), partial: !all }).collect();
        let (known, field) = (tag_counts(&app.catalog), Field::default());
        let mut editor =
            Self { names, old, chips, chip: None, field, known, offers: Vec::new(), offer: None };
        editor.complete();
        editor
    }

    fn complete(&mut self) {
        let ranked =
            text::fuzzy::rank(bare(self.field.text()), self.known.iter().map(|it| &*it.tag));
        let is_new = |at: &usize| {
            !self.chips.iter().any(|chip| !chip.partial && chip.tag == *self.known[*at].tag)
        };
        (self.offers, self.offer) =
            (ranked.into_iter().filter(is_new).take(OFFERS).collect(), None);
    }

    fn add(&mut self, typed: &str) {
        for tag in typed.split(SEPARATORS).flat_map(|part| part.split(" #")).map(bare) {
            self.add_whole(tag);
        }
    }

    fn add_whole(&mut self, tag: &str) {
        match self.chips.iter_mut().find(|chip| chip.tag == tag) {
            Some(chip) => chip.partial = false,
            None if tag.is_empty() => {}
            None => self.chips.push(Chip { tag: tag.to_owned(), partial: false }),
        }
    }

    /// Makes a chip of this offer, or else of what is typed.
    fn accept(&mut self, offer: Option<usize>) {
        let typed = std::mem::take(&mut self.field);
        match offer.and_then(|at| self.offers.get(at)) {
            Some(&at) => self.add_whole(&self.known[at].tag.clone()),
            None => self.add(typed.text()),
        }
        self.complete();
    }

    fn save(&mut self, app: &mut App) -> Flow {
        let (typed, before) = (self.field.text().to_owned(), self.chips.len());
        self.accept(self.offer);
        let added = self
            .chips
            .iter()
            .filter(|it| !it.partial && !self.old.contains(&(it.tag.clone(), true)));
        let gone =
            self.old.iter().filter(|(old, _)| self.chips.iter().all(|chip| chip.tag != *old));
        let change = Change {
            tag: added.map(|chip| chip.tag.clone()).collect(),
            untag: gone.map(|(tag, _)| tag.clone()).collect(),
            ..Change::default()
        };
        let names = self.names.clone();
        let saved = if names.is_empty() {
            app.try_change(&change)
        } else {
            app.try_batch(move |notes| notes.change_notes(&names, &change), |_, _| {})
        };
        if app.report(saved).is_some() {
            return Flow::Close;
        }
        self.chips.truncate(before);
        self.field = Field::new(Raw::new(&typed));
        self.complete();
        Flow::Stay
    }

    /// The chips, cut into rows of this width.
    fn rows(&self, width: usize) -> Vec<Vec<(usize, String)>> {
        let (mut rows, mut used) = (Vec::<Vec<_>>::new(), usize::MAX);
        for (at, chip) in self.chips.iter().enumerate() {
            let tag = text::one_line(&chip.tag);
            let some = if chip.partial { format!(" {}", t!("tag-on-some")) } else { String::new() };
            let label = format!(" #{}{some} × ", text::clip(&tag, width.saturating_sub(12)));
            if used.saturating_add(text::width(&label)) > width {
                rows.push(Vec::new());
                used = 0;
            }
            used += text::width(&label) + 1;
            rows.last_mut().into_iter().for_each(|row| row.push((at, label.clone())));
        }
        rows
    }
}

impl Overlay for TagEditor {
    fn input(&mut self, input: &Input, app: &mut App) -> Flow {
        let (empty, last) = (self.field.text().is_empty(), self.chips.len().checked_sub(1));
        let chip = self.chip.take();
        match input {
            Input::Action(Action::Confirm) => return self.save(app),
            Input::Action(Action::Next) => self.accept(self.offer.or((!empty).then_some(0))),
            Input::Char(c) if SEPARATORS.contains(c) => self.accept(None),
            Input::Action(Action::Down) => self.scroll(1),
            Input::Action(Action::Up) => self.scroll(-1),
            Input::Action(Action::Left) if empty => {
                self.chip = chip.map_or(last, |at| Some(at.saturating_sub(1)))
            }
            Input::Action(Action::Right) if empty => {
                self.chip = chip.map(|at| at + 1).filter(|&at| Some(at) <= last)
            }
            Input::Action(Action::EraseLeft | Action::EraseRight) if empty || chip.is_some() => {
                chip.or(last).into_iter().for_each(|at| _ = self.chips.remove(at));
                self.complete();
            }
            Input::Action(Action::EraseToLineStart) if empty => {
                self.chips.clear();
                self.complete();
            }
            _ if self.field.input(input) => self.complete(),
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, _: &App) {
        let (theme, rows) = (canvas.theme, self.rows(Canvas::popup_width(area, 60).into()));
        let title = match self.names.len() {
            0 => Action::SetTags.label(),
            count => t!("tags-of-many", count = count),
        };
        let height = rows.len() + 1 + self.known.len().min(OFFERS);
        let mut rest = canvas.popup(area, 60, height, &title);
        // Where not all fit, the field and the chosen chip stay in sight.
        let room = usize::from(rest.height).saturating_sub(1).min(rows.len());
        let chosen = rows.iter().position(|row| row.iter().any(|(at, _)| Some(*at) == self.chip));
        let first = (rows.len() - room).min(chosen.unwrap_or(usize::MAX));
        for chips in &rows[first..first + room] {
            let mut row = take_rows(&mut rest, 1);
            for (at, label) in chips {
                let style = match Some(*at) == self.chip {
                    true => theme.selected.underlined(),
                    false => theme.tag.reversed(),
                };
                row = canvas.button(row, label, style, Target::Row(OFFERS + at));
                row = canvas.text(row, " ", Style::new());
            }
        }
        let row = canvas.text(take_rows(&mut rest, 1), "› ", theme.accent);
        self.field.draw(canvas, row, Style::new(), &t!("placeholder-tags"), true);
        for (at, known) in self.offers.iter().map(|&at| &self.known[at]).enumerate() {
            let line = take_rows(&mut rest, 1);
            let row = canvas.text_right(line, &format!(" {} ", known.notes), theme.muted);
            canvas.text(row, &format!("  #{}", text::one_line(&known.tag)), theme.tag);
            canvas.target(line, Target::Row(at));
            if Some(at) == self.offer {
                canvas.fill(line, theme.selected);
            }
        }
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        vec![
            (Action::Confirm, "hint-save"),
            (Action::Next, "hint-complete"),
            (Action::EraseLeft, "hint-untag"),
            (Action::Back, "hint-close"),
        ]
    }

    fn selected(&self) -> Option<Raw> {
        self.field.selected()
    }

    fn scroll(&mut self, rows: isize) {
        let next = self.offer.map_or(0, |at| at + 1).saturating_add_signed(rows.signum());
        self.offer = next.min(self.offers.len()).checked_sub(1);
    }

    fn click(&mut self, row: usize) -> Option<Action> {
        (self.chip, self.offer) = (row.checked_sub(OFFERS), Some(row).filter(|&row| row < OFFERS));
        Some(if self.chip.is_some() { Action::EraseLeft } else { Action::Next })
    }
}

fn tag_item(known: &TagCount) -> Item {
    Item::new(&*known.tag, scrub(format!("#{}", known.tag))).with_key(known.notes.to_string())
}

impl App {
    pub fn edit_tags(&mut self, note: &Document) {
        let tags = note.tags().into_iter().filter(|tag| color_of(tag).is_none());
        let old = tags.map(|tag| (note.mask().value(&tag).to_string(), true)).collect();
        self.push(TagEditor::new(self, Vec::new(), old));
    }

    pub(super) fn edit_tags_of(&mut self, names: Vec<String>) {
        let mut counts = std::collections::BTreeMap::<&str, usize>::new();
        for tag in self.entries_of(&names).into_iter().flat_map(|entry| entry.labels()) {
            *counts.entry(tag).or_default() += 1;
        }
        let old = counts.into_iter().map(|(tag, count)| (tag.to_owned(), count == names.len()));
        let old = old.collect();
        self.push(TagEditor::new(self, names, old));
    }

    pub(super) fn choose_tag(&mut self) {
        let items: Vec<Item> = tag_counts(&self.catalog).iter().map(tag_item).collect();
        if items.is_empty() {
            return self.say(t!("tags-none"));
        }
        self.push(Picker::new(Action::ManageTags.label(), items, App::ask_tag_name));
    }

    fn rename_tag(&mut self, tag: &str, to: &str) -> crate::error::Result<()> {
        let (from, to) = ([tag.to_owned()], bare(to).to_owned());
        let renamed = to.clone();
        self.try_batch(
            move |notes| notes.rename_tags(&from, &to),
            move |app, _| {
                if app.selected_group().is_some() {
                    app.tree.show_tag(&renamed);
                }
            },
        )
    }

    pub(super) fn ask_tag_name(&mut self, tag: String) {
        let start = Raw::from(tag.clone());
        let rename = move |app: &mut App, to: &str, _| app.rename_tag(&tag, to);
        self.push(Prompt::new(t!("menu-rename-tag"), Masked::default(), start.borrowed(), rename));
    }

    /// The key that trashes notes lands on a tag's row easily, so this asks.
    pub(super) fn ask_delete_tag(&mut self, tag: String) {
        let has = |entry: &&crate::ops::Entry| entry.tags().any(|own| under(own, &tag).is_some());
        let question =
            t!("tag-delete-question", tag = tag, count = self.catalog.notes().filter(has).count());
        self.push(Picker::confirm(question, t!("menu-delete-tag"), move |app| {
            let tag = tag.clone();
            app.run_batch(move |notes| notes.delete_tag(&tag))
        }));
    }

    pub(super) fn choose_tag_to_join(&mut self, tag: String) {
        let others = tag_counts(&self.catalog);
        let items = others.iter().filter(|other| *other.tag != *tag).map(tag_item).collect();
        self.push(Picker::new(t!("tag-merge-into", tag = tag), items, move |app, to| {
            let merged = app.rename_tag(&tag, &to);
            app.report(merged);
        }));
    }
}
