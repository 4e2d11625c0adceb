//! The Mermaid diagrams of a note: drawing, checking and repairing them.

use std::ops::Range;

use crate::artifact::linking::linked;
use crate::artifact::mermaid::{self, Drawing, Fault};
use crate::error::Result;
use crate::note::Document;
use crate::ops::Notebook;
use crate::ops::model::{Proposal, Work};
use crate::secret::{Fence, Masked, Raw, scrub};
use crate::workflow::covered;
use crate::{error, outbound, t};

const REPAIR: &str = include_str!("../../../assets/diagrams/repair.md");
const TRIES: usize = 2;

/// A fence, or the preview of a stored diagram.
pub struct Located {
    pub range: Range<usize>,
    pub source: String,
    pub is_broken: bool,
}

outbound! {
    pub struct DiagramView {
        /// The line of the body, from 1, at which it starts or, if it is broken, goes wrong.
        pub line: usize,
        /// `ok`, `broken` or `unsupported`.
        pub state: Masked,
        pub reason: Option<Masked>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub text: Option<Masked>,
    }
}

/// A fault's reason quotes the source, so it is taken from the masked one.
fn masked_reason(note: &Document, source: &str) -> Masked {
    let masked = note.mask().value(source).for_people();
    scrub(mermaid::fault(&masked).map(|fault| fault.reason).unwrap_or_default())
}

impl Notebook {
    /// For the editor, which shows a note as it is: nothing is masked.
    pub fn locate_diagrams(&self, body: Raw<&str>) -> Vec<Located> {
        let fences = mermaid::fences(body).into_iter().map(|fence| Located {
            is_broken: mermaid::fault(fence.source()).is_some(),
            source: fence.source().to_owned(),
            range: fence.block,
        });
        let previews = linked(body).into_iter().filter(|link| link.is_image).filter_map(|link| {
            Some(Located {
                source: self.preview_mermaid(&link.address)?,
                range: link.range,
                is_broken: false,
            })
        });
        let mut all: Vec<_> = fences.chain(previews).collect();
        all.sort_by_key(|it| it.range.start);
        all
    }

    /// Each diagram of a note, drawn to fit `columns` if that is given.
    pub fn diagrams(&self, note: &Document, columns: Option<usize>) -> Vec<DiagramView> {
        let view = |(line, source): (usize, &str)| {
            let masked = note.mask().value(source).for_people();
            let drawing = mermaid::parse(source).err().or_else(|| {
                // A cover may stand where Mermaid wants a name.
                Some(match mermaid::draw(&masked, columns?) {
                    Drawing::Broken(_) => Drawing::Undrawable(t!("diagram-covered").to_string()),
                    drawing => drawing,
                })
            });
            let (state, line, reason, text) = match drawing {
                None => ("ok", line, None, None),
                Some(Drawing::Drawn(rows)) => {
                    ("ok", line, None, Some(masked.map(|_| rows.join("\n"))))
                }
                Some(Drawing::Broken(fault)) => {
                    ("broken", line + 1 + fault.line, Some(masked_reason(note, source)), None)
                }
                Some(Drawing::Undrawable(reason)) => {
                    ("unsupported", line, Some(note.mask().value(&reason)), None)
                }
            };
            DiagramView { line, state: Masked::literal(state), reason, text }
        };
        let found = self.locate_diagrams(note.body());
        let lines = crate::artifact::linking::line_numbers(
            note.body(),
            found.iter().map(|it| it.range.start),
        );
        lines.into_iter().zip(found.iter().map(|it| &*it.source)).map(view).collect()
    }
}

/// A reply counts only if it parses. The model is told what is wrong with one that does not.
fn ask(work: &Work<'_>, note: &Document, source: &str, fault: &Fault) -> Result<Option<String>> {
    work.check_length(note, source)?;
    let question = |source: &str, fault: &Fault| {
        scrub(format!("Error at line {}: {}\n\n{source}", fault.line + 1, fault.reason))
    };
    let mut asked = question(source, fault);
    for _ in 0..TRIES {
        let reply = work.ask(&Masked::literal(REPAIR), &asked)?;
        let fenced = reply.split("```").nth(1).and_then(|block| block.split_once('\n'));
        let reply = format!("{}\n", fenced.map_or(&*reply, |(_, source)| source).trim_end());
        // A fence in it would end the one that it goes into.
        let stays_inside = reply.lines().all(|line| Fence::parse(line.trim_start()).is_none());
        match mermaid::parse(&reply) {
            Ok(()) => return Ok(stays_inside.then_some(reply)),
            Err(Drawing::Broken(fault)) => asked = question(&reply, &fault),
            Err(_) => break,
        }
    }
    Ok(None)
}

pub(super) fn repair(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let (note, mut proposal) = (&notes[0], Proposal::default());
    let (fences, mut changes, mut left) = (mermaid::fences(note.body()), Vec::new(), Vec::new());
    for fence in &fences {
        work.control.check()?;
        let source = fence.source();
        let Some(fault) = mermaid::fault(source) else { continue };
        let line = fence.line + fault.line + 1;
        let is_secret = *covered(Raw::new(source)) != *source;
        let outcome = match mermaid::repair(source) {
            Some(mended) => Ok((mended, t!("repaired-by-rule", line = line))),
            None if !work.has_model() => Err(t!("repair-no-model")),
            None if is_secret => Err(t!("repair-secret")),
            None => match ask(work, note, source, &fault) {
                Ok(reply) => reply
                    .map(|it| (it, t!("repaired-by-model", line = line)))
                    .ok_or_else(|| t!("repair-no-luck")),
                // What the rules have mended is worth having without the model.
                Err(error) => Err(work.control.check().map(|()| error.message())?),
            },
        };
        match outcome {
            Ok((mended, how)) => {
                changes.push((fence, mended));
                proposal.remark(how);
            }
            Err(why) => left.push(t!(
                "repair-left",
                line = line,
                reason = masked_reason(note, source),
                why = why
            )),
        }
    }
    match (&changes[..], &left[..]) {
        ([], []) => proposal.remark(t!("repair-nothing")),
        ([], _) => {
            return Err(error!(
                NotRepaired,
                note = note.name(),
                faults = Masked::join(&left, "\n")
            ));
        }
        _ => proposal.edit(note).set_body(mermaid::with_sources(note.body(), &changes).borrowed()),
    }
    left.into_iter().for_each(|remark| proposal.remark(remark));
    Ok(proposal)
}
