//! Workflows in which a model writes a note's text.

use super::{Proposal, Steps, Takes, Work, Workflow};
use crate::error::Result;
use crate::note::Document;
use crate::note::links::links;
use crate::secret::scrub;
use crate::workflow::prompt::sections;
use crate::workflow::{Shield, covered, covered_title, reply};
use crate::{prompt, t};

pub const ORGANISE: Workflow = Workflow {
    name: "organise",
    needs_model: true,
    takes: &[Takes::Instruction],
    steps: Steps::EachNote,
    run: organise,
};

fn organise(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let note = &notes[0];
    if note.body().is_blank() {
        return Ok(Proposal::only(t!("remark-no-text")));
    }
    let shield = Shield::new(note, Vec::new());
    work.check_length(note, &shield.text)?;
    let template = covered(work.notes.template(&note.kind())?.borrowed());
    let operations =
        if template.is_empty() { t!("template-operations") } else { Default::default() };
    let asked = sections(&[
        ("instruction", &work.instruction()),
        ("kind", &scrub(note.kind())),
        ("template", &template),
        ("operations-template", &operations),
        ("title", &covered_title(note)),
        ("note", &shield.text),
    ]);
    let said = work.ask(&prompt!("organise"), &asked)?;
    let (said, mut proposal) = (reply::unfenced(&said), Proposal::default());
    let body = shield.restore(said)?;
    if said.len() < shield.text.len() / 2 {
        proposal.remark(t!("remark-much-shorter"));
    }
    let kept = links(body.borrowed());
    let is_lost = |link: &_| !kept.iter().any(|other| other.target == *link);
    let lost = links(note.body()).into_iter().map(|link| link.target).filter(is_lost).count();
    if lost > 0 {
        proposal.remark(t!("remark-links-lost", count = lost));
    }
    proposal.edit(note).set_body(body.borrowed());
    Ok(proposal)
}
