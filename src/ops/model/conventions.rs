//! Checks the conventions that one agent is told for those that contradict or replace others.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;

use super::{Chosen, Proposal, Work};
use crate::error::Result;
use crate::note::{Document, Key, Role, Scope, short_session, time};
use crate::ops::{Audience, Entry};
use crate::secret::{Masked, scrub};
use crate::workflow::prompt::{prompt, sections};
use crate::workflow::{covered, covered_title, reply};
use crate::{error, t, text};

/// Each set of conventions that reaches one agent together, unless a larger set holds it.
pub fn groups(chosen: &Chosen<'_>) -> Result<Vec<Vec<String>>> {
    let mut all = chosen.notes.read_newest_first(chosen.catalog, Entry::reaches_agents);
    all.retain(|note| note.live_role() == Role::Convention);
    let (mut audiences, sessions) =
        (vec![Audience::default()], chosen.notes.dsh.sessions().unwrap_or_default());
    for note in &all {
        match note.scope() {
            Scope::All => {}
            Scope::Project(dir) => {
                audiences.push(Audience { sessions: Vec::new(), dir: Some(dir.into()) })
            }
            Scope::Sessions(ids) => audiences.extend(ids.into_iter().map(|id| {
                let known = sessions.iter().find(|session| short_session(&session.id) == id);
                let dir = known.map_or(note.get(Key::Cwd), |session| session.cwd.as_str().into());
                let dir = Some(Path::new(&*dir).to_owned()).filter(|dir| dir.is_absolute());
                Audience { sessions: vec![id], dir }
            })),
        }
    }
    let reached = |audience: &Audience| {
        let reaches = audience.test();
        let notes = all.iter().filter(|note| reaches(&note.scope()));
        notes.map(|note| note.name().to_owned()).collect::<BTreeSet<_>>()
    };
    let sets: BTreeSet<_> = audiences.iter().map(reached).collect();
    let wanted = |set: &&BTreeSet<String>| {
        set.len() > 1
            && !sets.iter().any(|other| other.len() > set.len() && other.is_superset(set))
            && chosen.names.is_none_or(|names| names.iter().any(|name| set.contains(name)))
    };
    Ok(sets.iter().filter(wanted).map(|set| set.iter().cloned().collect()).collect())
}

#[derive(Deserialize)]
struct Reply {
    conflicts: Vec<Pair>,
    superseded: Vec<Pair>,
}

#[derive(Deserialize)]
struct Pair {
    #[serde(alias = "old")]
    first: usize,
    #[serde(alias = "new")]
    second: usize,
    #[serde(default)]
    why: String,
}

/// A conflict is only pointed out. A replaced convention is proposed as superseded, provided that
/// its successor reaches everyone that it does.
pub fn check(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let shown = |(note, number): (&Document, usize)| {
        let date = note.time(Key::UpdatedAt).map(time::format).unwrap_or_default();
        let heading = format!("{number}. {} ({date})", covered_title(note));
        sections(&[(
            "convention",
            &covered(note.body()).map(|text| format!("{heading}\n\n{text}")),
        )])
    };
    let asked = Masked::join(&notes.iter().zip(1..).map(shown).collect::<Vec<_>>(), "\n\n");
    let Reply { conflicts, superseded } = reply::json(&work.ask(&prompt!("conventions"), &asked)?)?;
    let (mut proposal, mut retired) = (Proposal::default(), Vec::new());
    let conflicts = conflicts.iter().map(|pair| ("remark-conflict", pair));
    for (key, pair) in superseded.iter().map(|pair| ("remark-superseded", pair)).chain(conflicts) {
        let [first, second] = [pair.first, pair.second].map(|n| notes.get(n.checked_sub(1)?));
        let both = first.zip(second).filter(|_| pair.first != pair.second);
        let (first, second) = both.ok_or_else(|| error!(ModelReply))?;
        let why = scrub(text::clip(&text::one_line(&pair.why), 400));
        proposal.remark(t!(
            key,
            first = first.masked_title(),
            second = second.masked_title(),
            why = why
        ));
        let covered = [Scope::All, first.scope()].contains(&second.scope());
        if key == "remark-superseded" && covered && !retired.contains(&pair.second) {
            proposal.edit(first).set_status("superseded")?;
            retired.push(pair.first);
        }
    }
    if proposal.remarks.is_empty() {
        proposal.remark(t!("remark-no-conflict", count = notes.len()));
    }
    Ok(proposal)
}
