//! Makes quote notes, and finds those of a session again.

use super::quote::{FEWEST_LETTERS, paragraphs, quoted};
use super::{Message, Quote, Reach, SessionRow, Source};
use crate::error;
use crate::error::Result;
use crate::note::capture::Capture;
use crate::note::{Document, Scope, short_session, title_from};
use crate::ops::{Catalog, Change, Changed, Flag, Notebook, Origin, Undo};
use crate::secret::{Mask, Masked, Raw};

/// It marks a quote whose kind has since been changed, as to a todo.
const TAG: &str = "quote";

/// What is to be quoted.
pub enum Excerpt {
    /// A passage that was chosen in a transcript.
    Chosen(Quote),
    /// Text from elsewhere, and its place in a transcript if that is known.
    Given(Raw, Option<Quote>),
}

impl Notebook {
    /// Where in a session's conversation a text stands that was copied off a screen. Unless it is
    /// `known` to be from there, only recent messages are searched, and not for a word or two:
    /// those would be found by chance.
    pub fn find_passage(
        &self,
        session: &str,
        text: Raw<&str>,
        known: bool,
    ) -> Result<Option<Quote>> {
        let passage = Mask::CAREFUL.text(text).for_people();
        if !known && passage.chars().filter(|c| c.is_alphanumeric()).count() < FEWEST_LETTERS {
            return Ok(None);
        }
        let look = |messages: &[Message]| {
            let (index, range) = Source::default().locate(&passage, messages)?;
            Some(Quote::cut_from(session, messages, index, range))
        };
        let (recent, whole) = self.recent_transcript(session)?;
        let found = look(&recent);
        let further = found.as_ref().map_or(known, |quote| quote.question.is_empty());
        Ok(if further && !whole { look(&self.transcript(session, true)?) } else { found })
    }

    /// Saves a quote. `#words` in the remark are tags. Without a session, its reach is the project.
    pub fn quote(
        &self,
        excerpt: Excerpt,
        remark: Raw<&str>,
        reach: Reach,
        session: Option<&SessionRow>,
        origin: &Origin,
    ) -> Result<Changed> {
        let remark = Capture::parse(remark, false);
        let label = session.map(|session| session.name.clone()).unwrap_or_default();
        let (passage, parts) = parts(excerpt, &label);
        if passage.is_blank() {
            return Err(error!(Empty));
        }
        let title = remark.title().or_else(|| title_from(passage.borrowed()));
        let change = Change {
            title: Some(title.unwrap_or_else(|| Raw::from(&*crate::i18n::label("kind", "quote")))),
            kind: Some("quote".to_owned()),
            tag: [TAG.to_owned()].into_iter().chain(remark.tags.clone()).collect(),
            sensitive: (remark.text.holds_credential() || passage.holds_credential())
                .then_some(true),
            ..Change::default()
        };
        let dir = session.map(|session| &*session.cwd).filter(|cwd| !cwd.is_empty());
        let origin = Origin {
            dir: dir.map_or_else(|| origin.dir.clone(), Into::into),
            session: session.map(|session| session.session_id.to_string()),
        };
        let parts = [remark.text].into_iter().chain(parts).filter(|part| !part.is_blank());
        let parts: Vec<Raw> = parts.collect();
        parts.iter().try_for_each(|part| crate::ops::body::refuse_placeholders(part.borrowed()))?;
        let note = self.create(&self.lock()?, None, |note| {
            for (at, part) in parts.iter().enumerate() {
                note.append(Raw::new(if at == 0 { "" } else { "\n" }));
                note.append(part.borrowed());
            }
            place(note, reach, &origin)?;
            self.apply(&change, note)
        })?;
        Ok(Changed { undo: Some(Undo::of_creation(&note)), note, conflict: false })
    }

    /// The notes that quote this session, each by its name, oldest first.
    pub fn quotes_of(&self, catalog: &Catalog, session: &str) -> Vec<(String, Quote)> {
        let notes = self.read_newest_first(catalog, |entry| {
            !entry.is(Flag::Trashed)
                && (entry.kind() == "quote" || entry.tags().any(|tag| tag == TAG))
        });
        let quotes =
            notes.iter().rev().filter_map(|note| Some((note.name().to_owned(), Quote::of(note)?)));
        quotes.filter(|(_, quote)| quote.source.session == session).collect()
    }
}

/// The passage, and the paragraphs of the note that follow the remark.
fn parts(excerpt: Excerpt, label: &Masked) -> (Raw, Vec<Raw>) {
    let raw = |text: &Masked| Raw::from(&**text);
    let (text, found) = match excerpt {
        Excerpt::Chosen(quote) => return (raw(&quote.passage), vec![raw(&quote.body(label))]),
        Excerpt::Given(text, found) => (text, found),
    };
    let source = |passage| found.map(|quote| Quote { passage, ..quote }.body(label));
    let mask = Mask::CAREFUL;
    // A secret that the user hands over is kept as it is: quotation marks could hide it from masking.
    let parts = if mask.hides_something(text.borrowed()) {
        vec![text.clone(), raw(&paragraphs(&source(Masked::default())))]
    } else {
        let passage = mask.text(text.borrowed());
        vec![raw(&source(passage.clone()).unwrap_or_else(|| quoted(&passage)))]
    };
    (text, parts)
}

fn place(note: &mut Document, reach: Reach, origin: &Origin) -> Result<()> {
    match (reach, &origin.session) {
        (Reach::Everywhere, _) => Ok(()),
        (Reach::Session, Some(session)) => {
            origin.stamp(note)?;
            note.set_scope(&Scope::Sessions(vec![short_session(session).to_owned()]))
        }
        _ => note.set_scope(&Scope::Project(origin.project().to_string_lossy().into_owned())),
    }
}
