//! Workflows that need no model and look at one note.

use super::names::link_name;
use super::{Proposal, Work};
use crate::error::Result;
use crate::note::{Document, Role};
use crate::secret::Raw;
use crate::t;
use crate::workflow::linking::add_paragraph;
use crate::workflow::{chapters, formulas, labels};

const MOST_CHAPTERS: usize = 1000;

pub fn formulas(_: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let mut proposal = Proposal::default();
    proposal.edit(&notes[0]).set_body(formulas::mend(&notes[0]).borrowed());
    Ok(proposal)
}

/// The note itself becomes the contents, so that links to it still lead somewhere.
pub fn split(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let (note, mut proposal) = (&notes[0], Proposal::default());
    let Some((intro, chapters)) = chapters::split(note) else {
        return Ok(Proposal::only(t!("remark-no-chapters")));
    };
    if chapters.len() > MOST_CHAPTERS {
        return Err(crate::error!(JobTooLarge, count = chapters.len(), most = MOST_CHAPTERS));
    }
    if note.live_role() != Role::Off {
        proposal.remark(t!("remark-split-injected"));
    }
    proposal.edit(note).set_body(intro.borrowed());
    let whole = t!("chapter-of", link = link_name(work.catalog, note, &[]));
    let (mut names, mut titles) = (Vec::new(), foldhash::HashSet::default());
    for chapter in chapters {
        let heading = note.mask().text(chapter.heading.borrowed()).without_placeholders();
        let title = format!("{} · {}", note.masked_title().without_placeholders(), heading.trim());
        let repeats = (1..).map(|n| if n == 1 { title.clone() } else { format!("{title} ({n})") });
        let title =
            repeats.into_iter().find(|title| titles.insert(title.clone())).unwrap_or_default();
        let new = proposal.create(work.notes, Some(note), Raw::new(&title))?;
        new.append(Raw::new(&format!("{whole}\n\n")));
        new.append(chapter.text.borrowed());
        new.set_tags(&labels::inherited(note))?;
        names.push(format!("{}. [[{}]]", names.len() + 1, link_name(work.catalog, new, &[])));
    }
    add_paragraph(
        proposal.edit(note),
        &format!("## {}\n\n{}", t!("heading-contents"), names.join("\n")),
    );
    Ok(proposal)
}
