//! `duplicates`.

use crate::cli::Out;
use crate::error::Result;
use crate::ops::Notebook;
use crate::ops::model::{Duplicates, Selection};
use crate::secret::scrub;
use crate::{outbound, t, text};

outbound! {
    struct Groups { count: usize, groups: Vec<Duplicates> }
}

pub fn run(selection: &Selection, notes: &Notebook, out: &Out) -> Result<()> {
    let groups = notes.duplicates(selection)?;
    if out.json {
        return out.value(&Groups { count: groups.len(), groups });
    }
    for (group, number) in groups.iter().zip(1..) {
        for note in &group.notes {
            let title = text::one_line(&note.title);
            out.line(&scrub(format!("{number}\t{}%\t{}\t{title}", group.likeness, note.id)))?;
        }
    }
    out.say(&t!("duplicates-found", count = groups.len()));
    Ok(())
}
