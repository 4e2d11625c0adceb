//! Making and following links.

use std::sync::Arc;

use crate::note::Document;
use crate::note::links::{Target, readings};
use crate::ops::sessions::Source;
use crate::ops::{self, Catalog, Change, LinkRow, complete_link, resolve_links};
use crate::secret::{Raw, scrub};
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::{Item, Picker};

const MOST_COMPLETIONS: usize = 100;
const BACKLINKS_UNFOLDED: usize = 8;

impl App {
    pub fn complete_link_if_opened(&mut self) {
        let Some(editor) = self.open.as_mut().map(|open| &mut open.editor) else { return };
        if let Some(start) = editor.buffer.link_opener().filter(|&start| !editor.in_code(start)) {
            self.complete_link(Some(start));
        }
    }

    /// Offers notes to link to, in place of the brackets typed at `opener`. The link holds the id,
    /// which the plugin resolves and a new title does not break.
    pub fn complete_link(&mut self, opener: Option<usize>) {
        let (catalog, own) =
            (self.catalog.clone(), self.open.as_ref().map(|open| open.name().to_owned()));
        let source = move |typed: &str| {
            let found = complete_link(&catalog, typed, MOST_COMPLETIONS)
                .into_iter()
                .filter(|entry| Some(entry.name()) != own.as_deref());
            found.map(|entry| Item::new(entry.name(), scrub(entry.title()))).collect()
        };
        let insert = move |app: &mut App, target: String| {
            if let Some(buffer) = app.open.as_mut().map(|open| &mut open.editor.buffer) {
                let start = opener.and_then(|_| buffer.link_opener()).unwrap_or(buffer.cursor());
                buffer.complete_link(start, Raw::new(&target));
            }
        };
        let picker = Picker::searching(Action::InsertLink.label(), source, insert, &self.jobs)
            .or_create("create-link", t!("placeholder-link"), insert);
        self.push(if opener.is_some() { picker.completing() } else { picker });
    }

    pub fn follow_link(&mut self) {
        let link =
            self.open.as_mut().and_then(|open| open.editor.link_at(open.editor.buffer.cursor()));
        let (address, attached) = match link.map(|link| link.target) {
            None if self.open_is_quote() => return self.go_to_source(None),
            None => return self.say(t!("no-link-here")),
            Some(Target::Address(address)) if let Some(source) = Source::parse(&address) => {
                return self.go_to_source(Some(source));
            }
            Some(Target::Wiki(link)) => return self.follow_wiki_link(&link),
            Some(Target::Image(address)) if !crate::note::links::is_web_address(&address) => {
                (address, true)
            }
            Some(Target::Address(address) | Target::Image(address)) => {
                let attached = address.starts_with("assets/");
                (address, attached)
            }
        };
        let notes = self.notes.clone();
        // Opening waits a moment to see whether the program fails.
        let open =
            move || if attached { notes.open_image(&address) } else { ops::open_web(&address) };
        self.jobs.then(open, |app, opened| {
            if app.report(opened).is_some() {
                app.say(t!("opened-outside"));
            }
        });
    }

    fn follow_wiki_link(&mut self, link: &str) {
        let catalog = self.catalog.clone();
        let (name, heading) = readings(link).last().unwrap_or((link, None));
        match resolve_links(&catalog, &[link])[0] {
            Some(to) => self.visit(Some(to.entry.name()), to.heading),
            None if name.is_empty() => self.visit(None, heading),
            None => {
                let change = Change { title: Some(name.into()), ..Change::default() };
                self.push(Picker::confirm(
                    t!("dead-link", title = name),
                    t!("dead-link-yes"),
                    move |app| {
                        app.leave_trail();
                        let created = app.create(&change);
                        app.report(created);
                    },
                ));
            }
        }
    }

    fn place(&self) -> Option<(String, usize)> {
        self.open.as_ref().map(|open| (open.name().to_owned(), open.editor.buffer.cursor()))
    }

    fn leave_trail(&mut self) {
        let here = self.place();
        self.trail[0].extend(here);
        self.trail[1].clear();
    }

    /// Goes to a heading of a note, or of this one.
    fn visit(&mut self, name: Option<&str>, heading: Option<&str>) {
        self.leave_trail();
        name.into_iter().for_each(|name| self.go_to(name));
        if let (Some(open), Some(heading)) = (&mut self.open, heading) {
            match open.editor.buffer.find_heading(heading) {
                Some(at) => open.editor.buffer.move_to(at, false),
                None => self.say(t!("no-such-heading", heading = heading)),
            }
        }
        self.focus_editor();
    }

    pub fn travel(&mut self, forward: bool) {
        let Some((name, cursor)) = self.trail[usize::from(forward)].pop() else {
            return self.say(t!("trail-ends"));
        };
        let here = self.place();
        self.trail[usize::from(!forward)].extend(here);
        self.go_to(&name);
        self.open.iter_mut().for_each(|open| open.editor.buffer.move_to(cursor, false));
        self.focus_editor();
    }

    pub fn show_backlinks(&mut self, note: &Document) {
        let (notes, catalog, name) =
            (self.notes.clone(), self.catalog.clone(), note.name().to_owned());
        self.jobs.then(
            move || notes.backlinks(&catalog, &name),
            |app, rows| app.list_backlinks(rows, BACKLINKS_UNFOLDED, 0),
        );
    }

    fn list_backlinks(&mut self, rows: Vec<LinkRow>, shown: usize, start: usize) {
        if rows.is_empty() {
            return self.say(t!("no-backlinks"));
        }
        let own = self.open.as_ref().map(|open| open.title.clone()).unwrap_or_default();
        let readable = |row: &LinkRow| {
            row.context.map(|text| {
                if row.by_title { text.to_owned() } else { text.replace(&*row.link, &own) }
            })
        };
        let item = |(at, row): (usize, &LinkRow)| {
            Item::new(at.to_string(), row.title.clone().unwrap_or_default())
                .with_detail(readable(row))
        };
        let mut items: Vec<Item> = rows.iter().enumerate().take(shown).map(item).collect();
        items.extend(
            (rows.len() > shown)
                .then(|| Item::new("more", t!("more-backlinks", count = rows.len() - shown))),
        );
        let title = t!("backlinks-title", count = rows.len());
        let picked = move |app: &mut App, at: String| {
            let Some(row) = at.parse().ok().and_then(|at: usize| rows.get(at)) else {
                return app.list_backlinks(rows.clone(), usize::MAX, shown);
            };
            app.visit(row.id.as_deref(), None);
            if let Some(buffer) = app.open.as_mut().map(|open| &mut open.editor.buffer) {
                let link = format!("[[{}]]", row.link);
                buffer.move_to(
                    buffer.first_uncovered(|text| text.find(&link).map(|at| at..at)).unwrap_or(0),
                    false,
                );
            }
        };
        self.push(Picker::new(title, items, picked).starting_at(&start.to_string()));
    }

    /// After a rename, offers to mend the links that used the title in `before`.
    pub fn offer_link_update(&mut self, before: Arc<Catalog>) {
        let Some(note) = self.open.as_ref().map(|open| open.base.clone()) else { return };
        let (notes, catalog, name) = (self.notes.clone(), before.clone(), note.name().to_owned());
        self.jobs.then(
            move || notes.linking_by_title(&catalog, &name),
            move |app, sources| {
                if !sources.is_empty() {
                    app.notices.relink =
                        Some(crate::tui::notices::Relink { before, note, sources });
                }
            },
        );
    }

    pub fn update_links(&mut self) {
        let Some(relink) = self.notices.relink.take() else { return };
        self.publish();
        let notes = self.notes.clone();
        let update = move || {
            notes.update_links(&relink.before, &notes.read(relink.note.name())?, &relink.sources)
        };
        self.jobs.then(update, |app, updated| {
            app.report(updated).into_iter().for_each(|()| app.say(t!("links-updated")))
        });
    }
}
