//! Notes as commands and tools give them out, in the plugin's shapes.

use std::sync::atomic::Ordering;

use serde_json::Value;

use super::{Catalog, Flag, Found, Hit, Notebook, Request};
use crate::error::Result;
use crate::note::{Document, Key, Role, time};
use crate::query::{Excerpt, Query, Rank};
use crate::secret::{Masked, MaskedJson, reveal, scrub, span_count};
use crate::store::parallel;
use crate::{outbound, text};

outbound! {
    pub struct NoteView {
        pub id: Masked,
        pub title: Masked,
        pub topic: Masked,
        pub workspace: Masked,
        pub folder: Masked,
        pub tags: Vec<Masked>,
        pub kind: Masked,
        pub status: Masked,
        pub inject: bool,
        pub inject_role: Masked,
        pub inject_ever: bool,
        pub inject_to: Vec<Masked>,
        pub recall: bool,
        pub sensitive: bool,
        pub hidden: bool,
        pub created_at: Masked,
        pub updated_at: Masked,
        pub session_id: Masked,
        pub cwd: Masked,
        pub log_date: Masked,
        pub merged_from: Vec<Masked>,
        pub entities: Vec<Masked>,
        pub summarized_at: Masked,
        pub contract_type: Masked,
        pub origin: Masked,
        pub ref_note: Masked,
        pub run_log: Masked,
        pub schedule: Option<MaskedJson>,
        pub dispatches: MaskedJson,
        pub use_count: u64,
        pub archived_at: Masked,
        pub deleted: bool,
        /// Changes whenever the file does.
        pub revision: Masked,
        /// The `id` key of a file that is named otherwise.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub header_id: Option<Masked>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub preview: Option<Masked>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub body: Option<Masked>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub span_count: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub reveal_hint: Option<Masked>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub matches: Option<Vec<Masked>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub excerpt: Option<Excerpt>,
        /// It was found by its meaning only.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        pub semantic: bool,
    }

    pub struct One {
        pub note: NoteView,
    }

    pub struct Listing {
        pub count: usize,
        pub notes: Vec<NoteView>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub problems: Vec<Masked>,
    }
}

fn view(note: &Document, use_counts: &Value) -> NoteView {
    let mask = note.mask();
    let text = |key| mask.value(&note.get(key));
    let list = |key| note.list(key).iter().map(|item| mask.value(item)).collect();
    let time = |key| note.time(key).map_or_else(|| text(key), |ms| scrub(time::format(ms)));
    let (role, kind) = (note.role(), note.kind());
    NoteView {
        id: scrub(note.name()),
        title: note.masked_title(),
        topic: if note.get(Key::Topic).is_empty() {
            Masked::literal("未分类")
        } else {
            text(Key::Topic)
        },
        workspace: text(Key::Workspace),
        folder: text(Key::Folder),
        tags: list(Key::Tags),
        kind: scrub(&kind),
        status: scrub(note.status()),
        inject: role != Role::Off,
        inject_role: Masked::literal(
            if role == Role::Off { Role::Convention } else { role }.name(),
        ),
        inject_ever: note.flag(Key::InjectEver) || role != Role::Off,
        inject_to: list(Key::InjectTo),
        recall: !matches!(&*kind, "log" | "sys"),
        sensitive: note.flag(Key::Sensitive),
        hidden: note.flag(Key::Hidden),
        created_at: time(Key::CreatedAt),
        updated_at: time(Key::UpdatedAt),
        session_id: text(Key::SessionId),
        cwd: text(Key::Cwd),
        log_date: text(Key::LogDate),
        merged_from: list(Key::MergedFrom),
        entities: list(Key::Entities),
        summarized_at: text(Key::SummarizedAt),
        contract_type: text(Key::ContractType),
        origin: text(Key::Origin),
        ref_note: text(Key::RefNote),
        run_log: text(Key::RunLog),
        schedule: note
            .json(Key::Schedule)
            .filter(Value::is_object)
            .map(|schedule| mask.json(&schedule)),
        dispatches: mask.json(
            &note.json(Key::Dispatches).filter(Value::is_array).unwrap_or(Value::Array(Vec::new())),
        ),
        use_count: note.use_count(use_counts),
        archived_at: time(Key::ArchivedAt),
        deleted: note.flag(Key::Deleted),
        revision: scrub(note.revision()),
        header_id: note.other_id().map(scrub),
        preview: None,
        body: None,
        span_count: None,
        reveal_hint: None,
        matches: None,
        excerpt: None,
        semantic: false,
    }
}

impl Notebook {
    /// One note with its masked body.
    pub fn show(&self, note: &Document) -> One {
        let span_count = Some(span_count(note.body())).filter(|&count| count > 0);
        let reveal_hint = span_count.map(|_| crate::t!("reveal-hint", id = note.name()));
        let view = view(note, &self.store.use_counts().unwrap_or_default());
        One { note: NoteView { body: Some(note.masked_body()), span_count, reveal_hint, ..view } }
    }

    /// One note with nothing hidden, for a person who asked for exactly that.
    pub fn reveal(&self, note: &Document) -> Result<One> {
        self.allow_reveal(note)?;
        let view = view(note, &self.store.use_counts().unwrap_or_default());
        Ok(One {
            note: NoteView {
                title: reveal(note.title().borrowed()),
                body: Some(reveal(note.body())),
                ..view
            },
        })
    }

    /// Reads the notes that were found, for their previews and, given a query, their excerpts.
    pub fn listing(&self, found: &Found, query: Option<&Query>) -> Result<Listing> {
        let use_counts = self.store.use_counts().unwrap_or_default();
        let notes = parallel::filter_map_notes(
            &found.hits,
            || self.store.open().ok().flatten(),
            |dir, hit| {
                let note = self.store.read_in(dir.as_ref()?, hit.entry.name()).ok()??;
                let body = note.masked_body();
                let excerpt =
                    query.map(|query| query.excerpt(hit.passage.as_ref().unwrap_or(&body)));
                let matches = query.zip(excerpt.as_ref()).map(|(query, excerpt)| {
                    let places = [
                        ("title", query.first_hit(hit.entry.title()).is_some()),
                        ("tags", hit.entry.tags().any(|tag| query.first_hit(tag).is_some())),
                        ("body", !excerpt.marks.is_empty()),
                    ];
                    let places = places.iter().filter(|(_, found)| *found).map(|(place, _)| *place);
                    let names =
                        hit.rank.badge().map_or_else(|| places.collect(), |badge| vec![badge]);
                    names.into_iter().map(Masked::literal).collect()
                });
                let preview = Some(body.map(|body| text::utf16_prefix(body, 200).to_owned()));
                let semantic = hit.rank == Rank::Meaning;
                Some(NoteView { preview, matches, excerpt, semantic, ..view(&note, &use_counts) })
            },
        );
        Ok(Listing { count: found.count, notes, problems: Vec::from_iter(found.notice.clone()) })
    }

    /// The excerpts of [`Notebook::listing`] alone, one for each hit.
    pub fn excerpts(&self, hits: &[Hit], request: Request<'_>) -> Vec<Option<Excerpt>> {
        let wanted = || !request.cancelled.load(Ordering::Relaxed);
        parallel::filter_map(
            hits,
            || self.store.open().ok().flatten(),
            |dir, hit| {
                if let Some(passage) = &hit.passage {
                    return Some(Some(request.query.excerpt(passage)));
                }
                let dir = dir.as_ref().filter(|_| hit.rank.badge().is_none() && wanted());
                let note = dir.and_then(|dir| self.store.read_in(dir, hit.entry.name()).ok()?);
                Some(note.map(|note| request.query.excerpt(&note.masked_body())))
            },
        )
    }

    /// Everything that a user should hear about the store: damage, unreadable files and copies.
    pub fn problems(&self, catalog: &Catalog) -> Vec<Masked> {
        let odd = catalog.entries().iter().filter(|entry| {
            entry.is(Flag::Unreadable) || entry.other_id().is_some() && !entry.is(Flag::Trashed)
        });
        let mut problems: Vec<Masked> = odd
            .map(|entry| {
                let key = if entry.is(Flag::Copy) { "problem-copy" } else { "problem-renamed" };
                let mismatch = || {
                    crate::t!(key, name = entry.name(), id = entry.other_id().unwrap_or_default())
                };
                entry.problem().map_or_else(mismatch, |problem| problem.message())
            })
            .collect();
        problems.sort();
        problems.extend(self.warnings(catalog));
        problems
    }
}
