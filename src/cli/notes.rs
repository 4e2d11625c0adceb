//! Commands that make, show or change single notes.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::Out;
use super::args::{Edit, Fields, Set};
use crate::error::Result;
use crate::note::capture::Capture;
use crate::note::{Document, Key};
use crate::ops::{BodyEdit, Change, Edited, Listing, Notebook, Origin, Revise, read_text};
use crate::secret::{Masked, Raw, scrub};
use crate::{error, outbound, t, text};

outbound! {
    struct Location {
        id: Masked,
        path: Masked,
    }
}

/// The argument, or standard input if it is `-` or left out.
pub fn text_or_stdin(text: Option<String>, out: &Out) -> Result<Raw> {
    text.filter(|text| text != "-").map(|text| Ok(text.into())).unwrap_or_else(|| {
        if io::stdin().is_terminal() {
            out.say(&t!("cli-reading"));
        }
        read_text(io::stdin().lock(), Path::new("stdin"))
    })
}

fn change_of(fields: Fields) -> Change {
    let Fields { title, kind, status, tag, folder, sensitive } = fields;
    Change {
        title: title.map(Raw::from),
        kind,
        status,
        tag,
        folder,
        sensitive,
        ..Change::default()
    }
}

/// The result of a write: the note's id, or the note as JSON.
pub fn written(notes: &Notebook, note: &Document, out: &Out) -> Result<()> {
    notes.budget_warnings([note]).iter().for_each(|warning| out.say(warning));
    if out.json { out.value(&notes.show(note)) } else { out.line(&scrub(note.name())) }
}

pub fn add(notes: &Notebook, text: Option<String>, fields: Fields, out: &Out) -> Result<()> {
    let titled = fields.title.is_some();
    let body = if text.is_none() && titled && io::stdin().is_terminal() {
        Raw::default()
    } else {
        text_or_stdin(text, out)?
    };
    if body.is_blank() && !titled {
        return Err(error!(Empty));
    }
    let asked = fields.sensitive.is_some();
    let note = notes
        .add(Some(body).filter(|body| !body.is_blank()), &change_of(fields), &Origin::here()?)?
        .note;
    if note.flag(Key::Sensitive) && !asked {
        out.say(&t!("marked-sensitive"));
    }
    written(notes, &note, out)
}

pub fn capture(
    notes: &Notebook,
    text: Option<String>,
    quote: bool,
    new: bool,
    out: &Out,
) -> Result<()> {
    let typed = text.as_ref().is_some_and(|text| text != "-") && !quote;
    keep(notes, Capture::parse(text_or_stdin(text, out)?.borrowed(), typed), quote, new, out)
}

pub fn keep(
    notes: &Notebook,
    mut capture: Capture,
    quote: bool,
    new: bool,
    out: &Out,
) -> Result<()> {
    // What is quoted is someone else's text, and its `#words` are not the user's tags.
    capture.tags.retain(|_| !quote);
    let captured = notes.capture(&capture, &Origin::here()?, quote, !new)?;
    notes.do_chore_later(notes.capture_chore(&captured.note, captured.joined));
    if captured.joined {
        out.say(&t!("captured-joined", title = captured.note.masked_title()));
    } else if capture.convention {
        out.say(&t!("injected-convention", scope = notes.describe_scope(&captured.note.scope())));
    }
    if capture.text.holds_credential() {
        out.say(&t!("marked-sensitive"));
    }
    written(notes, &captured.note, out)
}

pub fn show(notes: &Notebook, wanted: &str, reveal: bool, out: &Out) -> Result<()> {
    let note = notes.resolve(wanted, false)?;
    if note.flag(Key::Deleted) {
        out.say(&error!(Trashed, note = note.name()).message());
    }
    if notes.is_agent() {
        notes.count_read(note.name());
    }
    if notes.is_reverted(&note) {
        out.say(&notes.reverted_warning(&note));
    }
    let one = if reveal { notes.reveal(&note)? } else { notes.show(&note) };
    if out.json {
        return out.value(&one);
    }
    // A pipe gets the body alone, so that it can come back through `edit --body -`.
    if out.is_terminal() {
        out.line(&one.note.title.map(|title| format!("# {}\n", text::one_line(title))))?;
    }
    out.document(&one.note.body.unwrap_or_default())
}

pub fn path(notes: &Notebook, wanted: &str, out: &Out) -> Result<()> {
    let note = notes.resolve(wanted, false)?;
    let location =
        Location { id: scrub(note.name()), path: scrub(notes.path(note.name()).display()) };
    if out.json { out.value(&location) } else { out.line(&location.path) }
}

pub fn edit(notes: &Notebook, edit: Edit, out: &Out) -> Result<()> {
    if edit.reapply {
        return written(notes, &notes.reapply(notes.resolve(&edit.note, false)?.name())?, out);
    }
    let note = notes.resolve_live(&edit.note)?;
    let body = match (edit.append, edit.body) {
        (text @ Some(_), _) => Some(BodyEdit::Append(text_or_stdin(text, out)?)),
        (_, text @ Some(_)) => Some(BodyEdit::Set(text_or_stdin(text, out)?)),
        _ => None,
    };
    let edited = if body.is_some() {
        let changed =
            notes.revise(note.name(), &Revise { body, may_clear: out.yes, ..Revise::default() })?;
        Edited { note: changed.note, conflict: changed.conflict }
    } else {
        notes.edit_outside(&note)?
    };
    if edited.conflict {
        out.say(&t!("cli-conflict", id = note.name()));
    }
    if notes.hints_at_credentials()
        && !edited.note.flag(Key::Sensitive)
        && edited.note.body().holds_credential()
        && !note.body().holds_credential()
    {
        out.say(&t!("cli-credential", id = note.name()));
    }
    written(notes, &edited.note, out)
}

pub fn set(notes: &Notebook, set: Set, out: &Out) -> Result<()> {
    let change = Change {
        untag: set.untag,
        hidden: set.hidden,
        own_id: set.own_id,
        ..change_of(set.fields)
    };
    let old = notes.resolve_live(&set.note)?;
    let before = change.title.is_some().then(|| notes.catalog()).transpose()?;
    let note = notes.change(old.name(), &change)?.note;
    if let Some(before) = before.filter(|_| note.title() != old.title()) {
        let sources = notes.linking_by_title(&before, note.name());
        if !sources.is_empty() && out.confirm(&t!("links-use-old-title", count = sources.len())) {
            notes.update_links(&before, &note, &sources)?;
        } else if !sources.is_empty() {
            out.say(&t!("cli-links-kept", ids = sources.join(" ")));
        }
    }
    written(notes, &note, out)
}

pub fn trash(notes: &Notebook, wanted: &[String], trashed: bool, out: &Out) -> Result<()> {
    let change = Change { trashed: Some(trashed), ..Change::default() };
    let names = notes.names(wanted, !trashed)?;
    match &names[..] {
        [name] => drop(notes.change(name, &change)?),
        _ => drop(super::organise::with_progress(notes, |_| notes.change_notes(&names, &change))?),
    }
    let mut listing = Listing { count: names.len(), notes: Vec::new(), problems: Vec::new() };
    for name in &names {
        let note = notes.read(name)?;
        if out.json {
            listing.notes.push(notes.show(&note).note);
        } else {
            written(notes, &note, out)?;
        }
    }
    if out.json { out.value(&listing) } else { Ok(()) }
}
