//! Workflows in which a model finds what a note is about: links, concepts and answers.

use serde::Deserialize;

use super::names::link_name;
use super::rewrite::TITLE_CELLS;
use super::{Proposal, Work};
use crate::error::Result;
use crate::note::links::wiki_links;
use crate::note::{Document, base36};
use crate::ops::{Entry, Flag, resolve_links};
use crate::secret::{Masked, Raw, scrub};
use crate::workflow::evidence::{quoted, verbatim};
use crate::workflow::linking::{is_linkable, likeliest, link_phrase};
use crate::workflow::prompt::{numbered, parts, prompt, sections};
use crate::workflow::{covered, covered_title, labels, reply};
use crate::{error, t};

const TITLES_OFFERED: usize = 150;
const MOST_CONCEPTS: usize = 12;

/// The note's masked text, in as many parts as one question can hold.
fn readable(work: &Work<'_>, note: &Document) -> Vec<Masked> {
    let mut parts = parts(&covered(note.body()), work.most_characters());
    parts.retain(|part| part.contains(char::is_alphanumeric));
    parts
}

/// The notes that a note links to, and itself.
fn linked(work: &Work<'_>, note: &Document) -> foldhash::HashSet<String> {
    let links = wiki_links(&note.masked_body());
    let links: Vec<&str> = links.iter().map(|(_, link)| &**link).collect();
    let found = resolve_links(work.catalog, &links).into_iter().flatten();
    found.map(|to| to.entry.name()).chain([note.name()]).map(str::to_owned).collect()
}

/// The model only picks words and titles. The text itself never passes through it.
pub fn links(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    #[derive(Deserialize)]
    struct Reply {
        links: Vec<Link>,
    }
    #[derive(Deserialize)]
    struct Link {
        phrase: String,
        title: String,
    }
    let (note, mut proposal) = (&notes[0], Proposal::default());
    let mut linked = linked(work, note);
    for part in readable(work, note) {
        let open = work.catalog.own().filter(|entry| {
            !entry.is(Flag::Hidden) && entry.kind() != "log" && !linked.contains(entry.name())
        });
        let mut offered: Vec<&Entry> =
            likeliest(&part, open.map(|it| (it.title(), it)), TITLES_OFFERED);
        offered.retain(|entry| {
            entry.title() != "Untitled" && *covered(Raw::new(entry.title())) == *entry.title()
        });
        if offered.is_empty() {
            break;
        }
        let titles: Vec<Masked> = offered.iter().map(|entry| scrub(entry.title())).collect();
        let asked = sections(&[("titles", &Masked::join(&titles, "\n")), ("note", &part)]);
        let Reply { links } = reply::json(&work.ask(&prompt!("links"), &asked)?)?;
        for Link { phrase, title } in links {
            let Some(entry) = offered.iter().find(|entry| entry.title() == title.trim()) else {
                continue;
            };
            let name = link_name(work.catalog, &work.notes.read(entry.name())?, &[]);
            if !linked.contains(entry.name()) && link_phrase(proposal.edit(note), &phrase, &name) {
                linked.insert(entry.name().to_owned());
            }
        }
    }
    Ok(proposal)
}

/// A concept that has a note already is only linked.
pub fn concepts(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    #[derive(Deserialize)]
    struct Reply {
        concepts: Vec<Concept>,
    }
    #[derive(Deserialize)]
    struct Concept {
        name: String,
        definition: String,
        #[serde(default)]
        phrase: String,
    }
    let (note, mut proposal) = (&notes[0], Proposal::default());
    let (mut linked, mut unplaced) = (linked(work, note), Vec::new());
    let source = link_name(work.catalog, note, &[]);
    proposal.edit(note);
    for part in readable(work, note) {
        let asked = [
            ("instruction", &work.instruction()),
            ("title", &covered_title(note)),
            ("note", &part),
        ];
        let Reply { concepts } = reply::json(&work.ask(&prompt!("concepts"), &sections(&asked))?)?;
        for Concept { name, definition, phrase } in concepts.into_iter().take(MOST_CONCEPTS) {
            let usable = |name: &String| is_linkable(name) && !definition.trim().is_empty();
            let Some(name) = labels::line(&name, TITLE_CELLS).ok().filter(usable) else { continue };
            let known = resolve_links(work.catalog, &[&name])[0].filter(|to| to.heading.is_none());
            let known = known.map(|to| to.entry.name().to_owned());
            let id = known.clone().unwrap_or_else(|| concept_id(work, &name));
            if !linked.insert(id.clone()) {
                continue;
            }
            if known.is_none() {
                let new = proposal.share(&id, note, Raw::new(&name))?;
                let text = format!("{}\n\n{}", definition.trim(), t!("taken-from", link = source));
                new.append(Raw::new(&text));
                new.set_tags(&[t!("tag-concept").to_string()])?;
            }
            if ![&phrase, &name].iter().any(|words| link_phrase(proposal.edit(note), words, &name))
            {
                unplaced.push(format!("[[{name}]]"));
            }
        }
    }
    if !unplaced.is_empty() {
        let line = t!("concepts-line", links = unplaced.join(" · "));
        crate::workflow::linking::add_paragraph(proposal.edit(note), &line);
    }
    Ok(proposal)
}

/// The same for every plan that finds this concept, so that approving several makes one note.
fn concept_id(work: &Work<'_>, name: &str) -> String {
    let id = |seed| {
        let hash = xxhash_rust::xxh3::xxh3_64_with_seed(name.to_lowercase().as_bytes(), seed);
        format!("n-{}", base36(hash >> 2))
    };
    (0..).map(id).find(|id| !work.notes.path(id).exists()).unwrap_or_default()
}

/// For each of `questions`, the passages of `text` that answer it, as `text` has them; and how many
/// more the model made up.
pub(super) fn passages(
    work: &Work<'_>,
    questions: &[Masked],
    text: &[Masked],
) -> Result<(Vec<Vec<Masked>>, usize)> {
    #[derive(Deserialize)]
    struct Reply {
        passages: Vec<Passage>,
    }
    #[derive(Deserialize)]
    struct Passage {
        question: Option<usize>,
        quote: String,
    }
    let (mut found, mut made_up) = (vec![Vec::new(); questions.len()], 0);
    for part in text {
        let asked = sections(&[("questions", &numbered(questions)), ("text", part)]);
        let Reply { passages } = reply::json(&work.ask(&prompt!("passages"), &asked)?)?;
        for Passage { question, quote } in passages {
            let place = question.unwrap_or(1).checked_sub(1).and_then(|at| found.get_mut(at));
            match place.zip(verbatim(part, &quote)) {
                Some((known, passage)) if known.contains(&passage) => {}
                Some((known, passage)) => known.push(passage),
                None => made_up += 1,
            }
        }
    }
    Ok((found, made_up))
}

pub fn answers(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let (note, questions) = (&notes[0], work.questions());
    let (found, made_up) = passages(work, &questions, &readable(work, note))?;
    if found.iter().all(Vec::is_empty) {
        let none = || Proposal::only(t!("remark-no-answer"));
        return if made_up > 0 { Err(error!(NotVerbatim)) } else { Ok(none()) };
    }
    let mut proposal = Proposal::default();
    if made_up > 0 {
        proposal.remark(t!("remark-made-up", count = made_up));
    }
    let title = t!("answers-title", title = covered_title(note));
    let new = proposal.create(work.notes, Some(note), Raw::new(&title))?;
    new.set_kind("quote", "")?;
    let mut blocks =
        vec![format!("{}\n", t!("taken-from", link = link_name(work.catalog, note, &[])))];
    for (question, passages) in questions.iter().zip(found) {
        blocks.push(format!("## {}\n", crate::text::one_line(question)));
        blocks.extend(passages.is_empty().then(|| format!("{}\n", t!("answers-none"))));
        blocks.extend(passages.iter().map(|passage| quoted(passage).to_string()));
    }
    new.append(Raw::new(&blocks.join("\n")));
    Ok(proposal)
}
