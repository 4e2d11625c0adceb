//! `inject` and `payload`.

use std::sync::Arc;
use std::sync::mpsc::channel;

use super::{Out, args, notes::written};
use crate::error::Result;
use crate::note::{Role, Scope};
use crate::ops::{Audience, Change, Live, Notebook, Origin, Update};
use crate::payload::Payload;
use crate::secret::Raw;
use crate::{error, t};

pub fn inject(notes: &Notebook, wanted: args::Inject, out: &Out) -> Result<()> {
    let role = match wanted.role {
        args::Role::Convention => Role::Convention,
        args::Role::Reference => Role::Reference,
        args::Role::Off => Role::Off,
    };
    if wanted.when.is_some() && role != Role::Reference {
        return Err(error!(BadArgument, cause = t!("cli-when-needs-reference")));
    }
    let scope = match wanted.project {
        Some(Some(dir)) => Some(notes.project_scope(&dir)?),
        Some(None) => Some(notes.project_scope(&Origin::here()?.project())?),
        None if !wanted.session.is_empty() => Some(notes.session_scope(&wanted.session)?),
        None => wanted.all.then_some(Scope::All),
    };
    let change =
        Change { role: Some(role), scope, when: wanted.when.map(Raw::from), ..Change::default() };
    let note = notes.change(notes.resolve_live(&wanted.note)?.name(), &change)?.note;
    notes.injection_messages(&note).iter().for_each(|message| out.say(message));
    written(notes, &note, out)
}

pub fn run(notes: Notebook, wanted: args::Payload, out: &Out) -> Result<()> {
    let here = Origin::here()?;
    let audience = Audience {
        sessions: Vec::from_iter(wanted.session.or(here.session)),
        dir: wanted.cwd.or(Some(here.dir)),
    };
    let deliver = |notes: &Notebook, payload: &Payload| {
        if let Some(path) = &wanted.out {
            notes.write_payload(payload, path)?;
        }
        match &wanted.out {
            _ if out.json => out.value(payload)?,
            None => out.document(&payload.text)?,
            Some(_) => {}
        }
        payload.warnings().iter().for_each(|warning| out.say(warning));
        out.flush()
    };
    if !wanted.watch {
        let catalog = notes.catalog()?;
        deliver(&notes, &notes.payload_from(&catalog, &audience)?)?;
        notes.problems(&catalog).iter().for_each(|problem| out.say(problem));
        std::mem::forget(catalog);
        return Ok(());
    }
    let (notes, (sender, updates)) = (Arc::new(notes), channel());
    let live = Live::start(notes.clone(), move |update| sender.send(update).is_ok());
    let mut last = None;
    for update in updates {
        match update {
            Update::Loading(_) => {}
            Update::Failed(error) => return Err(error),
            Update::Current { .. } => {
                let payload = notes.payload_from(&live.catalog(), &audience)?;
                if last.as_ref() != Some(&payload.text) {
                    deliver(&notes, &payload)?;
                    last = Some(payload.text);
                }
            }
        }
    }
    Ok(())
}
