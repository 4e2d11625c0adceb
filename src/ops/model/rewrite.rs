//! Workflows in which a model writes a note's text or title.

use super::names::{link_name, redirect};
use super::{Proposal, Work};
use crate::error::Result;
use crate::note::{Document, Key};
use crate::secret::{Masked, Raw, scrub};
use crate::workflow::markup::{links_lost, untranslatable};
use crate::workflow::prompt::{gist, parts, prompt, sections};
use crate::workflow::{Shield, covered, covered_title, labels, reply};
use crate::{error, t};

pub(super) const TITLE_CELLS: usize = 100;
/// This much of a note's start is enough to name it.
pub(super) const GIST: usize = 4000;
/// A translation is as long as its source, and replies have a lower limit than questions.
const TRANSLATED_AT_ONCE: usize = 6000;

fn template(work: &Work<'_>, note: &Document) -> Result<Masked> {
    Ok(covered(work.notes.template(&note.kind())?.borrowed()))
}

pub fn organise(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let note = &notes[0];
    if work.notes.is_unwritten(note) {
        return Ok(Proposal::only(t!("remark-no-text")));
    }
    let (shield, template) = (Shield::new(note, Vec::new()), template(work, note)?);
    work.check_length(note, &shield.text)?;
    let operations =
        if template.is_empty() { t!("template-operations") } else { Masked::default() };
    let asked = sections(&[
        ("instruction", &work.instruction()),
        ("kind", &scrub(note.kind())),
        ("template", &template),
        ("operations-template", &operations),
        ("title", &covered_title(note)),
        ("note", &shield.text),
    ]);
    let said = work.ask(&prompt!("organise"), &asked)?;
    let (said, mut proposal) = (reply::body(&said, &shield.text)?, Proposal::default());
    let body = shield.restore(said)?;
    if said.len() < shield.text.len() / 2 {
        proposal.remark(t!("remark-much-shorter"));
    }
    if let count @ 1.. = links_lost(note.body(), body.borrowed()) {
        proposal.remark(t!("remark-links-lost", count = count));
    }
    proposal.edit(note).set_body(body.borrowed());
    Ok(proposal)
}

/// Links that name the note by its old title follow it.
pub fn title(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let note = &notes[0];
    if work.notes.is_unwritten(note) {
        return Ok(Proposal::only(t!("remark-no-text")));
    }
    let text = gist(&covered(note.body()), GIST);
    let asked = sections(&[("instruction", &work.instruction()), ("note", &text)]);
    let title = labels::line(&work.ask(&prompt!("title"), &asked)?, TITLE_CELLS)?;
    let mut proposal = Proposal::default();
    if note.title() != title.as_str().into() {
        let renamed = proposal.edit(note);
        renamed.set_title(Raw::new(&title))?;
        let name = link_name(work.catalog, renamed, &[]);
        redirect(work, &mut proposal, note, &name, true)?;
    }
    Ok(proposal)
}

pub fn body(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let note = &notes[0];
    if !work.notes.is_unwritten(note) {
        return Ok(Proposal::only(t!("remark-has-text")));
    }
    if matches!(note.get(Key::Title).trim(), "" | "Untitled") {
        return Ok(Proposal::only(t!("remark-no-title")));
    }
    let asked = sections(&[
        ("instruction", &work.instruction()),
        ("template", &template(work, note)?),
        ("title", &covered_title(note)),
    ]);
    let said = work.ask(&prompt!("body"), &asked)?;
    let mut proposal = Proposal::only(t!("remark-from-memory"));
    let written = proposal.edit(note);
    written.set_body(Raw::new(""));
    written.append(Raw::new(reply::body(&said, "")?));
    Ok(proposal)
}

/// The translation is a note of its own that links to the original.
pub fn translate(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let note = &notes[0];
    if work.notes.is_unwritten(note) {
        return Ok(Proposal::only(t!("remark-no-text")));
    }
    let language = work.options.to.as_ref().map(scrub).unwrap_or_default();
    let ask = |text: &Masked| {
        let asked = [("language", &language), ("instruction", &work.instruction()), ("text", text)];
        work.ask(&prompt!("translate"), &sections(&asked))
    };
    let old_title = covered_title(note).map(|title| title.replace("******", "…"));
    let mut title = labels::line(reply::unfenced(&ask(&old_title)?), 4 * TITLE_CELLS)?;
    if title == *old_title {
        title = format!("{title} ({language})");
    }
    let (shield, mut translated) = (Shield::new(note, untranslatable(note.body())), String::new());
    for part in parts(&shield.text, TRANSLATED_AT_ONCE.min(work.most_characters())) {
        if !part.contains(char::is_alphabetic) {
            translated += &part;
            continue;
        }
        let said = ask(&part)?;
        let said = reply::body(&said, &part)?;
        Shield::check(&part, said)?;
        let margin = &part[..part.len() - part.trim_start().len()];
        translated.extend([margin, said.trim(), &part[part.trim_end().len()..]]);
    }
    let body = shield.restore(&translated)?;
    if links_lost(note.body(), body.borrowed()) > 0 {
        return Err(error!(MarkerLost));
    }
    let mut proposal = Proposal::default();
    let new = proposal.create(work.notes, Some(note), Raw::new(&title))?;
    // The link comes first, where a block that the note leaves open cannot swallow it.
    let link = link_name(work.catalog, note, &[]);
    new.append(Raw::new(&format!("{}\n\n", t!("translated-from", link = link))));
    new.append(body.borrowed());
    new.set_tags(&labels::inherited(note))?;
    Ok(proposal)
}
