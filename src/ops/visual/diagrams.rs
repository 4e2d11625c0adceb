//! Making a diagram from a note or its links, and having one drawn by its format's own program.

use serde_json::json;

use super::each_note;
use super::files::{digest, name_in, new_stem};
use crate::artifact::diagram::{Description, Format, MOST_NODES, Subject};
use crate::artifact::linking::{line, linked, with_lines};
use crate::error::Result;
use crate::external::native::{self, Renderer};
use crate::note::Document;
use crate::ops::Notebook;
use crate::ops::model::{Chosen, Proposal, Work};
use crate::secret::{Masked, Raw, scrub};
use crate::store::assets::{address_of, escaped};
use crate::workflow::{Options, covered, covered_title};
use crate::{error, t, text};

const DESCRIBE: &str = include_str!("../../../assets/diagrams/describe.md");
pub const FORMATS: [&str; 8] =
    ["mermaid", "vega-lite", "canvas", "html", "svg", "drawio", "drawnix", "circuitikz"];
pub const MAP_FORMATS: [&str; 6] = ["mermaid", "canvas", "html", "svg", "drawio", "drawnix"];

fn wanted(options: &Options) -> Option<Format> {
    options.to.as_deref().and_then(Format::named)
}

/// A label is masked as the note is, and so is anything in it that the note hides.
fn describe(note: &Document, json: &str, format: Option<Format>) -> Result<Description> {
    let (mask, has_secrets) = (note.mask(), note.mask().hides_something(note.body()));
    let label = |text: &str| {
        if has_secrets { mask.beside(Raw::new(text), note.body()) } else { mask.value(text) }
    };
    let description = Description::parse(Raw::new(json), &note.masked_title(), &label)?;
    format.map_or(Ok(()), |format| description.check_format(format))?;
    Ok(description)
}

/// `kind` stands in the files' names. A new diagram takes the place of one of the same kind,
/// unless that is empty.
fn propose(
    note: &Document,
    description: &Description,
    format: Option<Format>,
    kind: &str,
) -> Result<Proposal> {
    let format = format.unwrap_or(description.usual_format());
    let written = description.write(format)?;
    let content = [&*written.source, &written.preview].concat();
    let ends =
        [format!("{kind}.{}.preview.svg", format.name()), format!("{kind}.{}", format.extension())];
    let same = format!("{}{}", digest(content.as_bytes()), ends[1]);
    if linked(note.body()).iter().any(|link| link.address.ends_with(&same)) {
        return Ok(Proposal::only(t!("diagram-present")));
    }
    let stem = new_stem(description.title(), content.as_bytes());
    let [preview, source] = ends.each_ref().map(|end| format!("{stem}{end}"));
    let lines = line(true, &t!("link-preview", title = description.title()), &address_of(&preview))
        + &line(false, &t!("link-source", format = format.title()), &address_of(&source));
    let superseded = |address: &str| {
        !kind.is_empty()
            && name_in(address).is_some_and(|name| ends.iter().any(|end| name.ends_with(end)))
    };
    let mut proposal = Proposal::default();
    proposal.edit(note).set_body(with_lines(note.body(), &lines, superseded, None).borrowed());
    proposal.attach(&source, written.source.into())?;
    proposal.attach(&preview, written.preview.into())?;
    Ok(proposal)
}

pub(super) fn ready_to_make(chosen: &Chosen<'_>) -> Result<Vec<Vec<String>>> {
    let steps = each_note(chosen, "diagram")?;
    match (&chosen.options.description, steps.first()) {
        (Some(json), Some(step)) => {
            drop(describe(&chosen.notes.read(&step[0])?, json, wanted(chosen.options))?)
        }
        (None, _) if !chosen.notes.model_status().ready => return Err(error!(NoDescription)),
        _ => {}
    }
    Ok(steps)
}

/// Asks once more if the first answer is refused, saying why.
fn ask(work: &Work<'_>, note: &Document, format: Option<Format>) -> Result<Description> {
    let body = covered(note.body());
    work.check_length(note, &body)?;
    let subjects = format.map_or(&[Subject::Graph, Subject::Series][..], Format::subjects);
    let examples: Vec<_> = subjects.iter().map(|subject| subject.example()).collect();
    let wish = work.options.instruction.as_ref().map(|wish| format!("\n\nThe user asks: {wish}"));
    let system = scrub(format!("{DESCRIBE}\n{}{}", examples.join("\n"), wish.unwrap_or_default()));
    let mut question = Masked::join([&Masked::literal("#"), &covered_title(note)], " ");
    question.push_literal("\n\n").push(&body);
    describe(note, &work.ask(&system, &question)?, format).or_else(|refusal| {
        let again = scrub(format!("{system}\n\nYour last answer was refused: {refusal}"));
        describe(note, &work.ask(&again, &question)?, format)
    })
}

pub(super) fn make(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let (note, format) = (&notes[0], wanted(work.options));
    let description = match &work.options.description {
        Some(json) => describe(note, json, format),
        None => ask(work, note, format),
    };
    propose(note, &description?, format, "")
}

pub(super) fn map(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let note = &notes[0];
    let links = work.notes.links(work.catalog, note);
    let short = |title: &Masked| text::clip(&text::one_line(&title.for_people()), 60).into_owned();
    let mut nodes =
        vec![json!({"id": note.name(), "label": short(&note.masked_title()), "shape": "round"})];
    let (mut edges, mut left_out) = (Vec::new(), std::collections::HashSet::new());
    let rows = links
        .links
        .iter()
        .map(|row| (row, true))
        .chain(links.backlinks.iter().map(|row| (row, false)));
    for (row, outward) in rows {
        let (id, label) = match row.id.as_ref().zip(row.title.as_ref()) {
            Some((id, title)) => (id.to_string(), short(title)),
            None => (format!("/{}", row.link), t!("map-dead", link = short(&row.link)).to_string()),
        };
        if !nodes.iter().any(|node| node["id"] == id) {
            if nodes.len() == MOST_NODES {
                left_out.insert(id);
                continue;
            }
            nodes.push(json!({"id": id, "label": label}));
        }
        let edge = if outward {
            json!({"from": note.name(), "to": id})
        } else {
            json!({"from": id, "to": note.name()})
        };
        if id != note.name() && !edges.contains(&edge) {
            edges.push(edge);
        }
    }
    if edges.is_empty() {
        return Ok(Proposal::only(t!("map-empty")));
    }
    let title = t!("map-title", title = short(&note.masked_title()), count = left_out.len());
    let graph = json!({"type": "graph", "title": &*title, "direction": "right", "nodes": nodes, "edges": edges});
    propose(note, &describe(note, &graph.to_string(), None)?, wanted(work.options), ".map")
}

/// A source that a note links to, and that has a program of its own.
struct Stored {
    address: String,
    name: String,
    format: Format,
    source: Masked,
}

impl Stored {
    fn renderer(&self) -> Result<Renderer> {
        Renderer::find(self.format, !self.source.is_ascii()).map_err(|missing| {
            missing.error(&t!("capability-render", format = self.format.title()))
        })
    }
}

impl Notebook {
    fn stored_sources(&self, note: &Document) -> Result<Vec<Stored>> {
        let mut found: Vec<Stored> = Vec::new();
        for address in linked(note.body()).into_iter().map(|link| link.address) {
            if let Some(name) = name_in(&address)
                && let Some((format, _)) =
                    Format::of_file(&name).filter(|(it, _)| native::FORMATS.contains(it))
                && found.iter().all(|known| known.name != name)
            {
                found.push(Stored {
                    source: self.artifact_text(&address, note.mask())?.for_people(),
                    address,
                    name,
                    format,
                });
            }
        }
        Ok(found)
    }
}

pub(super) fn ready_to_render(chosen: &Chosen<'_>) -> Result<Vec<Vec<String>>> {
    let steps = each_note(chosen, "render-diagrams")?;
    let sources = steps.iter().flat_map(|step| {
        chosen.notes.read(&step[0]).and_then(|note| chosen.notes.stored_sources(&note))
    });
    let mut first_refusal = None;
    for stored in sources.flatten() {
        match stored.renderer() {
            Ok(_) => return Ok(steps),
            Err(error) => first_refusal = first_refusal.or(Some(error)),
        }
    }
    first_refusal.map_or(Ok(steps), Err)
}

pub(super) fn render(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let (note, mut proposal) = (&notes[0], Proposal::default());
    let (sources, mut failures) = (work.notes.stored_sources(note)?, Vec::new());
    for stored in &sources {
        let stem = Format::of_file(&stored.name).map_or("", |(_, stem)| stem);
        let (start, end) = (format!("{stem}.{}", stored.format.name()), ".native.svg");
        let name = format!("{start}{}{end}", digest(stored.source.as_bytes()));
        if linked(note.body()).iter().any(|link| name_in(&link.address).as_ref() == Some(&name)) {
            proposal.remark(t!("render-current", file = stored.name));
            continue;
        }
        let drawn = stored.renderer().and_then(|renderer| {
            let svg =
                renderer.render(&stored.name, &stored.source, work.notes.patience(), &|| {
                    work.control.is_cancelled()
                })?;
            Ok((svg, renderer))
        });
        let (svg, renderer) = match drawn {
            Ok(drawn) => drawn,
            Err(error) => {
                work.control.check()?;
                failures.push(error);
                continue;
            }
        };
        let program = renderer.program().file_name().unwrap_or_default().to_string_lossy();
        let words = t!("link-native", format = stored.format.title(), program = program);
        let address = address_of(&escaped(&name));
        let superseded = |address: &str| {
            name_in(address).is_some_and(|it| it.starts_with(&start) && it.ends_with(end))
        };
        let edited = proposal.edit(note);
        let body = with_lines(
            edited.body(),
            &line(true, &words, &address),
            superseded,
            Some(&stored.address),
        );
        edited.set_body(body.borrowed());
        proposal.attach(&name, svg.into())?;
    }
    match &failures[..] {
        [] if sources.is_empty() => proposal.remark(t!("render-nothing")),
        [first, ..] if failures.len() == sources.len() => return Err(first.clone()),
        _ => failures.iter().for_each(|error| proposal.remark(error.message())),
    }
    Ok(proposal)
}
