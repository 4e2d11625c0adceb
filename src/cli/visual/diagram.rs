//! `diagram …`

use std::path::PathBuf;

use super::plan;
use crate::artifact::diagram::Subject;
use crate::cli::Out;
use crate::error::Result;
use crate::ops::Notebook;
use crate::ops::visual::{Capability, DiagramView, FORMATS, MAP_FORMATS};
use crate::secret::{Masked, scrub};
use crate::workflow::Options;
use crate::{error, outbound, t};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print a note's diagrams as text
    Show {
        /// An id, a unique id prefix or an exact title
        note: String,
        /// The columns to fit, where that can be done
        #[arg(long, default_value_t = 80)]
        width: u16,
    },
    /// List the Mermaid diagrams that do not parse, and fail if there are any
    Check {
        /// Ids, unique id prefixes or exact titles
        #[arg(required = true)]
        notes: Vec<String>,
    },
    /// Plan a repair of broken Mermaid diagrams: by rule, then by the model
    Repair {
        /// Ids, unique id prefixes or exact titles
        #[arg(required = true)]
        notes: Vec<String>,
    },
    /// Plan a diagram of a note, described by the model or by you
    New {
        /// An id, a unique id prefix or an exact title
        note: String,
        /// What to write; by default mermaid, or circuitikz for a circuit
        #[arg(long, visible_alias = "to", value_parser = FORMATS)]
        format: Option<String>,
        /// A JSON file, `-` for stdin, or the JSON itself; see `diagram example`
        #[arg(long, value_name = "FILE")]
        description: Option<PathBuf>,
        /// What the model should draw
        #[arg(long, conflicts_with = "description")]
        instruction: Option<String>,
    },
    /// Plan a map of the links into and out of a note
    Map {
        /// An id, a unique id prefix or an exact title
        note: String,
        /// What to write
        #[arg(long, visible_alias = "to", value_parser = MAP_FORMATS, default_value = "mermaid")]
        format: String,
    },
    /// Plan pictures of a note's Vega-Lite, draw.io and Circuitikz files, by their own programs
    Render {
        /// Ids, unique id prefixes or exact titles
        #[arg(required = true)]
        notes: Vec<String>,
    },
    /// Print a description to start from
    Example {
        /// The kind of description
        #[arg(value_parser = Subject::ALL.map(Subject::name), default_value = "graph")]
        subject: String,
    },
    /// List what can be drawn and exported here, and how to get the rest
    Status,
}

outbound! {
    struct Diagrams { count: usize, diagrams: Vec<DiagramView> }
    struct Capabilities { count: usize, capabilities: Vec<Capability> }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Show { note, width } => {
            show(notes.diagrams(&notes.resolve_live(&note)?, Some(width.into())), out)
        }
        Command::Check { notes: wanted } => check(notes, &wanted, out),
        Command::Repair { notes: wanted } => {
            plan(notes, "repair-diagrams", wanted, Options::default(), out)
        }
        Command::Render { notes: wanted } => {
            plan(notes, "render-diagrams", wanted, Options::default(), out)
        }
        Command::New { note, format, description, instruction } => {
            let description = description.map(|given| match given.to_str() {
                Some(json) if json.trim_start().starts_with('{') => Ok(json.to_owned()),
                _ => notes.read_description(&given),
            });
            let options = Options {
                to: format,
                instruction,
                description: description.transpose()?,
                ..Options::default()
            };
            plan(notes, "diagram", vec![note], options, out)
        }
        Command::Map { note, format } => plan(
            notes,
            "link-map",
            vec![note],
            Options { to: Some(format), ..Options::default() },
            out,
        ),
        Command::Example { subject } => {
            let mut wanted = Subject::ALL.into_iter().filter(|it| it.name() == subject);
            wanted.try_for_each(|it| out.line(&Masked::literal(it.example())))
        }
        Command::Status => status(notes.capabilities(), out),
    }
}

fn show(diagrams: Vec<DiagramView>, out: &Out) -> Result<()> {
    if out.json {
        return out.value(&Diagrams { count: diagrams.len(), diagrams });
    }
    if diagrams.is_empty() {
        out.say(&t!("no-diagrams"));
    }
    for (at, DiagramView { line, state, reason, text }) in diagrams.into_iter().enumerate() {
        let reason = reason.unwrap_or_default();
        match text {
            Some(text) => out.line(Masked::literal(if at == 0 { "" } else { "\n" }).push(&text))?,
            None if &*state == "broken" => {
                out.say(&t!("diagram-fault-at", line = line, reason = reason))
            }
            None => out.say(&t!(
                "diagram-fault-at",
                line = line,
                reason = t!("diagram-undrawable", reason = reason)
            )),
        }
    }
    Ok(())
}

/// With `--json` the faults are in the failure's message, so that stdout holds one value.
fn check(notes: &Notebook, wanted: &[String], out: &Out) -> Result<()> {
    let (mut diagrams, mut faults) = (Vec::new(), Vec::new());
    for note in wanted.iter().map(|wanted| notes.resolve_live(wanted)) {
        let note = note?;
        for diagram in notes.diagrams(&note, None) {
            let reason = diagram.reason.clone().unwrap_or_default();
            let place = |reason| scrub(format!("{}:{}: {reason}", note.name(), diagram.line));
            match &*diagram.state {
                "broken" => faults.push(place(reason)),
                "unsupported" => out.say(&place(t!("diagram-unchecked", reason = reason))),
                _ => {}
            }
            diagrams.push(diagram);
        }
    }
    if !faults.is_empty() {
        return Err(error!(
            BrokenDiagrams,
            count = faults.len(),
            faults = Masked::join(&faults, "\n")
        ));
    }
    out.say(&t!("diagrams-sound", count = diagrams.iter().filter(|it| &*it.state == "ok").count()));
    if out.json { out.value(&Diagrams { count: diagrams.len(), diagrams }) } else { Ok(()) }
}

fn status(capabilities: Vec<Capability>, out: &Out) -> Result<()> {
    if out.json {
        return out.value(&Capabilities { count: capabilities.len(), capabilities });
    }
    capabilities
        .iter()
        .try_for_each(|it| out.line(&Masked::join([&it.state(), &it.title, &it.detail], "\t")))
}
