//! Wiki links between notes.

use foldhash::HashMap;

use super::{Catalog, Entry, Flag, Notebook, Request};
use crate::error::Result;
use crate::note::Document;
use crate::note::links::{readings, retarget, wiki_links};
use crate::query::{Filter, QUOTES, Query};
use crate::secret::{Masked, scrub};
use crate::store::parallel;
use crate::workflow::linking::is_linkable;
use crate::{outbound, text};

outbound! {
    pub struct LinkRow {
        /// What stands between the brackets.
        pub link: Masked,
        /// The note at the other end; both are absent if the link is dead.
        pub id: Option<Masked>,
        pub title: Option<Masked>,
        /// The text around the link.
        pub context: Masked,
        /// The link names a title rather than an id, so a new title would break it.
        pub by_title: bool,
    }

    pub struct Links {
        pub links: Vec<LinkRow>,
        pub backlinks: Vec<LinkRow>,
    }
}

#[derive(Clone, Copy)]
pub struct Resolved<'a> {
    pub entry: &'a Entry,
    /// The part of the link that names the note.
    pub name: &'a str,
    pub heading: Option<&'a str>,
    by_title: bool,
}

/// Resolves many links in one pass over the catalog: by id, else the first exact title in list
/// order as the plugin does, else either in another letter case.
pub fn resolve_links<'a>(catalog: &'a Catalog, links: &[&'a str]) -> Vec<Option<Resolved<'a>>> {
    let names = links
        .iter()
        .flat_map(|link| readings(link))
        .map(|(name, _)| (name.to_lowercase(), Vec::new()));
    let mut candidates: HashMap<String, Vec<&Entry>> = names.collect();
    let cased =
        candidates.keys().any(|name| name.contains(|c: char| !c.is_ascii() && c.is_lowercase()));
    let lengths: foldhash::HashSet<usize> = candidates.keys().map(String::len).collect();
    for entry in catalog.notes().filter(|entry| !links.is_empty() && !entry.is(Flag::Trashed)) {
        let names = [
            Some(entry.name()),
            Some(entry.title()),
            entry.other_id().filter(|_| !entry.is(Flag::Copy)),
        ];
        for name in
            names.into_iter().flatten().filter(|name| cased || lengths.contains(&name.len()))
        {
            let lower = (cased || name.bytes().any(|byte| byte.is_ascii_uppercase()))
                .then(|| name.to_lowercase());
            candidates
                .get_mut(lower.as_deref().unwrap_or(name))
                .into_iter()
                .for_each(|found| found.push(entry));
        }
    }
    let resolve = |(name, heading): (&'a str, Option<&'a str>)| {
        let is_id = |entry: &Entry| {
            entry.name().eq_ignore_ascii_case(name) || entry.other_id() == Some(name)
        };
        let rank = |entry: &&&'a Entry| {
            (
                entry.name() != name,
                entry.other_id() != Some(name),
                entry.title() != name,
                entry.is(Flag::Copy),
                entry.list_order(),
            )
        };
        let entry = *candidates.get(&name.to_lowercase())?.iter().min_by_key(rank)?;
        Some(Resolved { entry, name, heading, by_title: !is_id(entry) })
    };
    links.iter().map(|link| readings(link).find_map(resolve)).collect()
}

/// The links in `notes` that are `wanted`, each with the part of it that names its note.
pub(super) fn spellings(
    catalog: &Catalog,
    notes: &[Document],
    wanted: impl Fn(&Resolved<'_>) -> bool,
) -> HashMap<String, String> {
    let found =
        parallel::filter_map(notes, || (), |(), note| Some(wiki_links(&note.masked_body())));
    let links: foldhash::HashSet<&str> = found.iter().flatten().map(|(_, link)| &**link).collect();
    let links = Vec::from_iter(links);
    let pairs = links.iter().zip(resolve_links(catalog, &links));
    pairs
        .filter_map(|(link, to)| Some(((*link).to_owned(), to.filter(&wanted)?.name.to_owned())))
        .collect()
}

/// The links of a masked body, each with the text around it.
fn with_context(body: &Masked) -> Vec<(Masked, Masked)> {
    let context = |range: std::ops::Range<usize>| {
        body.map(|body| {
            let before =
                &body[body.floor_char_boundary(range.start.saturating_sub(200))..range.start];
            let after = &body[range.start..body.ceil_char_boundary(range.end + 200)];
            let before =
                text::harmless(before.rsplit('\n').next().unwrap_or_default().trim_start());
            text::one_line(&format!(
                "{}{}",
                text::clip_start(&before, 24),
                after.lines().next().unwrap_or_default()
            ))
        })
    };
    wiki_links(body).into_iter().map(|(range, link)| (link, context(range))).collect()
}

impl Notebook {
    /// Masked, and on one line.
    pub(super) fn title_by_id(&self, id: &str) -> Option<String> {
        let note = self.store.read(id).ok()?.filter(|note| !note.flag(crate::note::Key::Hidden))?;
        Some(text::one_line(&note.masked_title().for_people()))
    }

    /// A short text for people, with titles in place of the ids that its links name.
    pub fn with_link_titles(&self, text: &Masked) -> Masked {
        let titled = |part: &str| {
            let (id, rest) = part.split_once("]]")?;
            Some(format!("{}]]{rest}", self.title_by_id(id)?))
        };
        text.map(|text| {
            let mut parts = text.split("[[");
            let start = parts.next().unwrap_or_default().to_owned();
            parts.fold(start, |done, part| done + "[[" + titled(part).as_deref().unwrap_or(part))
        })
    }

    /// The links out of a note, and those into it from live notes.
    pub fn links(&self, catalog: &Catalog, note: &Document) -> Links {
        let own = with_context(&note.masked_body());
        let resolved =
            resolve_links(catalog, &own.iter().map(|(link, _)| &**link).collect::<Vec<_>>());
        let row = |((link, context), to): (&(Masked, Masked), Option<Resolved<'_>>)| LinkRow {
            link: link.clone(),
            id: to.map(|to| scrub(to.entry.name())),
            title: to.map(|to| scrub(to.entry.title())),
            context: context.clone(),
            by_title: to.is_some_and(|to| to.by_title),
        };
        Links {
            links: own.iter().zip(resolved).map(row).collect(),
            backlinks: self.backlinks(catalog, note.name()),
        }
    }

    /// In list order. A note's links to itself, and the lists in system notes, do not count.
    pub fn backlinks(&self, catalog: &Catalog, name: &str) -> Vec<LinkRow> {
        self.links_to(catalog, name, |from| from.name() != name && from.kind() != "sys")
    }

    /// The live notes that hold the first words of a name, which search finds without reading all.
    fn mentioning<'a>(&self, catalog: &'a Catalog, name: &str) -> Vec<&'a Entry> {
        let words = name
            .split(|c: char| c.is_whitespace() || QUOTES.contains(&c))
            .filter(|word| !word.is_empty());
        let words: Vec<String> =
            words.take(4).map(|word| format!("\"{}\"", text::utf16_prefix(word, 100))).collect();
        let filter = Filter::default();
        let found = Query::parse(&format!("is:system {}", words.join(" ")))
            .and_then(|query| self.matches(catalog, Request::new(&query, &filter)));
        found.map(|found| found.hits.iter().map(|hit| hit.entry).collect()).unwrap_or_default()
    }

    fn links_to(
        &self,
        catalog: &Catalog,
        name: &str,
        from: impl Fn(&Entry) -> bool,
    ) -> Vec<LinkRow> {
        let Some(target) = catalog.named(name) else { return Vec::new() };
        let names = [Some(name), Some(target.title()), target.other_id()].into_iter().flatten();
        let pattern = format!(
            r"(?i)\[\[\s*(?:{})",
            names.clone().map(regex::escape).collect::<Vec<_>>().join("|")
        );
        let Ok(mention) = regex::Regex::new(&pattern) else { return Vec::new() };
        let mut sources: Vec<&Entry> = names
            .flat_map(|name| self.mentioning(catalog, name))
            .filter(|entry| from(entry))
            .collect();
        sources.sort_unstable_by_key(|entry| entry.name());
        sources.dedup_by_key(|entry| entry.name());
        let mut found = parallel::filter_map(
            &sources,
            || (self.store.open().ok().flatten(), mention.clone()),
            |(dir, mention), entry| {
                let note = self.store.read_in(dir.as_ref()?, entry.name()).ok()??;
                note.body().matches(mention).then(|| (*entry, with_context(&note.masked_body())))
            },
        );
        found.sort_by_key(|(entry, _)| entry.list_order());
        let all = found.iter().flat_map(|(entry, links)| {
            links.iter().map(move |(link, context)| (*entry, link, context))
        });
        let resolved =
            resolve_links(catalog, &all.clone().map(|(_, link, _)| &**link).collect::<Vec<_>>());
        let row =
            |((entry, link, context), to): ((&Entry, &Masked, &Masked), Option<Resolved<'_>>)| {
                let by_title = to.filter(|to| to.entry.name() == name)?.by_title;
                Some(LinkRow {
                    link: link.clone(),
                    id: Some(scrub(entry.name())),
                    title: Some(scrub(entry.title())),
                    context: context.clone(),
                    by_title,
                })
            };
        all.zip(resolved).filter_map(row).collect()
    }

    /// The notes whose links name this one by the title that it has in `catalog`.
    pub fn linking_by_title(&self, catalog: &Catalog, name: &str) -> Vec<String> {
        let rows = self.links_to(catalog, name, |_| true).into_iter().filter(|row| row.by_title);
        let mut names: Vec<String> = rows.filter_map(|row| Some(row.id?.to_string())).collect();
        names.dedup();
        names
    }

    /// The notes with a link that leads nowhere now that a note is no longer called as `before`.
    pub fn left_behind(&self, before: &Document) -> Vec<Masked> {
        let (title, Ok(catalog)) = (before.masked_title(), self.catalog()) else {
            return Vec::new();
        };
        if resolve_links(&catalog, &[&title])[0].is_some() {
            return Vec::new();
        }
        let old = title.to_lowercase();
        self.read_each(&self.mentioning(&catalog, &title), |entry, note| {
            let links = wiki_links(&note.masked_body());
            let mut names = links.iter().flat_map(|(_, link)| readings(link));
            names.any(|(name, _)| name.to_lowercase() == old).then(|| scrub(entry.name()))
        })
    }

    /// Points the links in `sources` that named `renamed` by its title in `before` at it again:
    /// by its new title, or by its id where the title would not lead there or must stay hidden.
    pub fn update_links(
        &self,
        before: &Catalog,
        renamed: &Document,
        sources: &[String],
    ) -> Result<()> {
        let (title, now) = (renamed.masked_title(), self.catalog()?);
        let leads_here =
            resolve_links(&now, &[&title])[0].is_some_and(|to| to.entry.name() == renamed.name());
        let usable = leads_here && is_linkable(&title) && renamed.title() == (&*title).into();
        let notes = parallel::filter_map(sources, || (), |(), name| self.read(name).ok());
        let old = spellings(before, &notes, |to| to.by_title && to.entry.name() == renamed.name());
        let new = if usable { &title } else { renamed.name() };
        self.modify_many(sources, None, |note| {
            note.set_body(retarget(note.body(), |link| old.get(link).cloned(), new).borrowed());
            Ok(())
        })
        .map(drop)
    }
}

/// The live notes whose titles best fit what is typed, by fuzzy match or pinyin.
pub fn complete_link<'a>(catalog: &'a Catalog, typed: &str, limit: usize) -> Vec<&'a Entry> {
    let mut notes: Vec<&Entry> =
        catalog.notes().filter(|entry| !entry.is(Flag::Trashed) && entry.kind() != "sys").collect();
    notes.sort_unstable_by_key(|entry| -entry.updated);
    text::fuzzy::rank(typed, notes.iter().map(|entry| entry.title()))
        .into_iter()
        .take(limit)
        .map(|at| notes[at])
        .collect()
}
