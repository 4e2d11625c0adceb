//! The workflows, by name.

use super::{
    Steps, Takes, Workflow, connect, conventions, duplicates, logs, research, reshape, rewrite,
};
use crate::error;
use crate::error::Result;

/// One that asks a model about each note, and takes an instruction.
const ASKING: Workflow = Workflow {
    name: "organise",
    needs_model: true,
    takes: &[Takes::Instruction],
    steps: Steps::EachNote,
    run: rewrite::organise,
};
const OFFLINE: Workflow = Workflow { needs_model: false, takes: &[], ..ASKING };

const WORKFLOWS: &[Workflow] = &[
    ASKING,
    Workflow { name: "title", run: rewrite::title, ..ASKING },
    Workflow { name: "body", run: rewrite::body, ..ASKING },
    Workflow { name: "links", takes: &[], run: connect::links, ..ASKING },
    Workflow {
        name: "translate",
        takes: &[Takes::Language, Takes::Instruction],
        run: rewrite::translate,
        ..ASKING
    },
    Workflow { name: "concepts", run: connect::concepts, ..ASKING },
    Workflow { name: "answers", takes: &[Takes::Questions], run: connect::answers, ..ASKING },
    Workflow { name: "split", run: reshape::split, ..OFFLINE },
    Workflow { name: "formulas", run: reshape::formulas, ..OFFLINE },
    Workflow {
        name: "duplicates",
        steps: Steps::Notebook(duplicates::groups),
        run: duplicates::merge,
        ..OFFLINE
    },
    Workflow {
        name: "logs",
        takes: &[Takes::OneOf(&["week", "month"]), Takes::Instruction],
        steps: Steps::Notebook(logs::groups),
        run: logs::summarise,
        ..ASKING
    },
    Workflow {
        name: "conventions",
        takes: &[],
        steps: Steps::Notebook(conventions::groups),
        run: conventions::check,
        ..ASKING
    },
    Workflow {
        name: "research",
        takes: &[Takes::Questions, Takes::Urls, Takes::Instruction],
        steps: Steps::Groups(research::topics),
        run: research::research,
        ..ASKING
    },
];

/// Every workflow, in the order that they are offered.
pub fn workflows() -> impl Iterator<Item = &'static Workflow> {
    WORKFLOWS.iter().chain(crate::ops::visual::WORKFLOWS)
}

/// By its name, in the singular or the plural, with either spelling of "organise".
pub fn workflow(name: &str) -> Result<&'static Workflow> {
    let wanted = name.trim().to_lowercase().replace("ize", "ise");
    let is_meant = |it: &&Workflow| it.name.trim_end_matches('s') == wanted.trim_end_matches('s');
    workflows().find(is_meant).ok_or_else(|| {
        let choices = workflows().map(|workflow| workflow.name).collect::<Vec<_>>().join(", ");
        error!(BadChoice, key = "workflow", value = name, choices = choices)
    })
}
