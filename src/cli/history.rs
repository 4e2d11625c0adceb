//! `history`.

use super::Out;
use super::args::History;
use super::notes::written;
use crate::error::Result;
use crate::ops::{DiffLine, Notebook, VersionRow};
use crate::secret::{Masked, scrub};
use crate::{error, outbound, t, text};

outbound! {
    struct Versions { count: usize, versions: Vec<VersionRow> }
    struct Diff { diff: Vec<DiffLine> }
    struct Body { body: Masked }
}

pub fn history(notes: &Notebook, wanted: History, out: &Out) -> Result<()> {
    let note = notes.resolve(&wanted.note, false)?;
    let versions = notes.versions(note.name());
    let Some(number) = wanted.show.or(wanted.diff).or(wanted.restore) else {
        let versions: Vec<VersionRow> =
            versions.iter().zip(1..).map(|(version, number)| version.row(number)).collect();
        if out.json {
            return out.value(&Versions { count: versions.len(), versions });
        }
        if versions.is_empty() {
            out.say(&t!("no-versions"));
        }
        return versions.iter().try_for_each(|row| {
            out.line(&scrub(format!(
                "{}\t{}\t{}",
                row.version,
                row.time,
                text::byte_size(row.bytes)
            )))
        });
    };
    let version = number.checked_sub(1).and_then(|index| versions.get(index));
    let version = version.ok_or_else(|| error!(NoVersion, note = note.name(), version = number))?;
    if wanted.restore.is_some() {
        let restored = notes.restore_version(note.name(), version)?.note;
        if restored.text() != note.text() {
            out.say(&t!("cli-restored", id = note.name()));
        }
        written(notes, &restored, out)
    } else if wanted.show.is_some() {
        let body = version.masked_body(&note)?;
        if out.json { out.value(&Body { body }) } else { out.document(&body) }
    } else if out.json {
        out.value(&Diff { diff: version.diff(&note)? })
    } else {
        version
            .diff(&note)?
            .iter()
            .try_for_each(|line| out.line(&Masked::join([&line.sign, &line.text], "")))
    }
}
