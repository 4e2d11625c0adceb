//! `links`.

use super::Out;
use crate::error::Result;
use crate::ops::{LinkRow, Notebook};
use crate::secret::Masked;
use crate::{t, text};

pub fn links(notes: &Notebook, wanted: &str, out: &Out) -> Result<()> {
    let note = notes.resolve(wanted, false)?;
    let links = notes.links(&notes.catalog()?, &note);
    if out.json {
        return out.value(&links);
    }
    if links.links.is_empty() && links.backlinks.is_empty() {
        out.say(&t!("no-links"));
    }
    let line = |direction: &'static str, row: &LinkRow| {
        let direction = Masked::literal(if row.id.is_some() { direction } else { "dead" });
        let title = row.title.as_ref().unwrap_or(&row.link).map(text::one_line);
        out.line(&Masked::join(
            [&direction, &row.id.clone().unwrap_or(Masked::literal("-")), &title, &row.context],
            "\t",
        ))
    };
    links.links.iter().try_for_each(|row| line("out", row))?;
    links.backlinks.iter().try_for_each(|row| line("in", row))
}
