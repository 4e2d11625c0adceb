//! `inject`, `payload` and `mention`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::channel;

use super::{Out, args, notes::written};
use crate::error::{Kind, Result};
use crate::note::{Role, Scope};
use crate::ops::{Audience, Change, Live, Notebook, Origin, Update};
use crate::payload::{self, Payload};
use crate::secret::{Masked, Raw, scrub};
use crate::{error, outbound, t};

#[derive(clap::Args)]
pub struct Reach {
    /// Only for agents in this directory or under it [default: the current git root]
    #[arg(long, group = "scope", value_name = "DIR", num_args = 0..=1)]
    project: Option<Option<PathBuf>>,
    /// Only for this session; may be repeated
    #[arg(long, group = "scope", value_name = "ID")]
    session: Vec<String>,
    /// For all sessions; with no scope given, the note keeps the one it has
    #[arg(long, group = "scope")]
    all: bool,
}

impl Reach {
    pub fn scope(self, notes: &Notebook) -> Result<Option<Scope>> {
        Ok(match self.project {
            Some(Some(dir)) => Some(notes.project_scope(&dir)?),
            Some(None) => Some(notes.project_scope(&Origin::here()?.project())?),
            None if !self.session.is_empty() => Some(notes.session_scope(&self.session)?),
            None => self.all.then_some(Scope::All),
        })
    }
}

outbound! {


    struct Mention {
        text: Masked,
    }
}

pub fn inject(notes: &Notebook, wanted: args::Inject, out: &Out) -> Result<()> {
    let role = match wanted.role {
        args::Role::Convention => Role::Convention,
        args::Role::Reference => Role::Reference,
        args::Role::Off => Role::Off,
    };
    if wanted.when.is_some() && role != Role::Reference {
        return Err(error!(BadArgument, cause = t!("cli-when-needs-reference")));
    }
    let scope = wanted.reach.scope(notes)?;
    let mut change =
        Change { role: Some(role), scope, when: wanted.when.map(Raw::from), ..Change::default() };
    if !wanted.also.is_empty() {
        return inject_many(notes, &[vec![wanted.note], wanted.also].concat(), &change, out);
    }
    let note = notes.resolve_live(&wanted.note)?;
    if role == Role::Reference && change.when.is_none() && notes.suggests_when(&note) {
        change.when = notes.suggest_when(&note).inspect_err(|error| out.say(&error.message())).ok();
        let said = change.when.iter().map(|when| note.mask().text(when.borrowed()));
        said.for_each(|when| out.say(&t!("when-suggested", when = when)));
    }
    let note = notes.change(note.name(), &change)?.note;
    notes.injection_messages(&note).iter().for_each(|message| out.say(message));
    written(notes, &note, out)
}

fn inject_many(notes: &Notebook, wanted: &[String], change: &Change, out: &Out) -> Result<()> {
    let names = notes.live_names(wanted)?;
    let done = super::organise::with_progress(notes, |_| notes.change_notes(&names, change))?;
    out.say(&done.message);
    let saved = Vec::from_iter(names.iter().filter_map(|name| notes.read(name).ok()));
    notes.budget_warnings(&saved).iter().for_each(|warning| out.say(warning));
    if out.json { out.value(&done) } else { done.plan.iter().try_for_each(|plan| out.line(plan)) }
}

pub fn mention(notes: &Notebook, wanted: &[String], out: &Out) -> Result<()> {
    let text = payload::mention(&notes.live_notes(wanted)?);
    if out.json { out.value(&Mention { text }) } else { out.line(&text) }
}

fn audience(notes: &Notebook, wanted: &args::Payload) -> Result<Audience> {
    let mut here = Origin::here()?;
    if let Some(file) = &wanted.agents_md {
        // Every session that works there reads the file, not only the one that writes it.
        here.session = None;
        here.dir.push(file);
        here.dir.pop();
    }
    match (&wanted.session, &wanted.cwd) {
        (Some(session), None) => notes.audience_of(session, &here.dir),
        (session, dir) => Ok(Audience {
            sessions: Vec::from_iter(session.clone().or(here.session)),
            dir: dir.clone().or(Some(here.dir)),
        }),
    }
}

fn sizes(payload: &Payload, out: &Out) -> Result<()> {
    for part in &payload.notes {
        let role = if part.dropped { Masked::literal("dropped") } else { part.role.clone() };
        let fields = [&part.id, &role, &scrub(part.characters), &scrub(part.tokens), &part.title];
        out.line(&Masked::join(fields, "\t"))?;
    }
    out.say(&payload.summary());
    Ok(())
}

pub fn run(notes: Notebook, wanted: args::Payload, out: &Out) -> Result<()> {
    let audience = audience(&notes, &wanted)?;
    let deliver = |notes: &Notebook, payload: &Payload| {
        match (&wanted.out, wanted.agents_md.as_ref().zip(audience.dir.as_ref())) {
            (Some(path), _) => notes.write_payload(payload, path)?,
            (_, Some((path, dir))) => notes.write_agents_md(payload, path, dir)?,
            _ if out.json => {}
            _ if wanted.sizes => sizes(payload, out)?,
            _ => out.document(&payload.text)?,
        }
        if out.json {
            out.value(payload)?;
        }
        payload.warnings().iter().for_each(|warning| out.say(warning));
        out.flush()
    };
    if !wanted.watch {
        let catalog = notes.catalog()?;
        deliver(&notes, &notes.payload_from(&catalog, &audience)?)?;
        super::problems(&notes, &catalog).iter().for_each(|problem| out.say(problem));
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
                    match deliver(&notes, &payload) {
                        // The next change may fit again.
                        Err(error) if error.kind == Kind::BlockTooLarge => {
                            out.say(&error.message())
                        }
                        other => other?,
                    }
                    last = Some(payload.text);
                }
            }
        }
    }
    Ok(())
}
