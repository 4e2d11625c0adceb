//! Finding notes that say the same, and merging them.

use super::names::{link_name, redirect};
use super::{Chosen, Proposal, Selection, Work};
use crate::error::Result;
use crate::note::{Document, KINDS, Key, Role};
use crate::ops::{Catalog, Entry, Notebook};
use crate::secret::{Masked, scrub};
use crate::store::parallel;
use crate::workflow::similar::{self, ALIKE, Sketch, Wording};
use crate::workflow::unite::absorb;
use crate::{outbound, t};

outbound! {
    pub struct Duplicates {
        /// In percent, of the least alike pair that holds the group together.
        pub likeness: usize,
        /// The oldest first.
        pub notes: Vec<Duplicate>,
    }

    pub struct Duplicate { pub id: Masked, pub title: Masked }
}

impl Notebook {
    /// The groups that hold a selected note, or all of them; the most alike first.
    pub fn duplicates(&self, selection: &Selection) -> Result<Vec<Duplicates>> {
        let catalog = self.catalog()?;
        self.duplicates_in(&catalog, self.selected(&catalog, selection)?.as_deref())
    }

    /// Logs are left out, since one day's may rightly look like the next.
    fn duplicates_in(
        &self,
        catalog: &Catalog,
        names: Option<&[String]>,
    ) -> Result<Vec<Duplicates>> {
        let templates = KINDS.iter().map(|kind| self.template(kind)).collect::<Result<Vec<_>>>()?;
        let entries: Vec<&Entry> = catalog.own().filter(|entry| entry.kind() != "log").collect();
        let sketched = self.read_each(&entries, |entry, note| {
            let written = !templates.iter().any(|template| note.has_body(template.borrowed()));
            Some((entry, Sketch::of(&note).filter(|_| written)?))
        });
        let (entries, sketches): (Vec<&Entry>, Vec<Sketch>) = sketched.into_iter().unzip();
        let pairs = similar::candidates(&sketches);
        let mut involved: Vec<usize> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
        involved.sort_unstable();
        involved.dedup();
        let involved = Vec::from_iter(involved.into_iter().map(|at| entries[at]));
        let wordings = self.read_each(&involved, |it, note| Some((it.name(), Wording::of(&note))));
        let wordings: foldhash::HashMap<&str, Wording> = wordings.into_iter().collect();
        let alike = parallel::filter_map(
            &pairs,
            || (),
            |(), &(a, b)| {
                let likeness =
                    wordings.get(entries[a].name())?.likeness(wordings.get(entries[b].name())?);
                (likeness >= ALIKE).then_some((a, b, likeness))
            },
        );
        let wanted =
            names.map(|names| names.iter().map(String::as_str).collect::<foldhash::HashSet<_>>());
        let group = |(mut members, likeness): (Vec<usize>, usize)| {
            members.sort_by_key(|&at| (entries[at].created, entries[at].name()));
            let note = |&at: &usize| Duplicate {
                id: scrub(entries[at].name()),
                title: scrub(entries[at].title()),
            };
            Duplicates { likeness, notes: members.iter().map(note).collect() }
        };
        let mut groups: Vec<_> =
            similar::groups(entries.len(), &alike).into_iter().map(group).collect();
        if let Some(wanted) = wanted {
            groups.retain(|group| group.notes.iter().any(|note| wanted.contains(&*note.id)));
        }
        groups.sort_by(|a, b| (b.likeness, &a.notes[0].id).cmp(&(a.likeness, &b.notes[0].id)));
        Ok(groups)
    }
}

pub fn groups(chosen: &Chosen<'_>) -> Result<Vec<Vec<String>>> {
    let names = |group: Duplicates| group.notes.iter().map(|note| note.id.to_string()).collect();
    Ok(chosen.notes.duplicates_in(chosen.catalog, chosen.names)?.into_iter().map(names).collect())
}

/// Trashing a note must not end an injection or a schedule that the kept one does not carry on.
fn can_go(note: &Document, kept: &Document) -> bool {
    let same_reach = (note.live_role(), note.scope()) == (kept.live_role(), kept.scope());
    (note.live_role() == Role::Off || same_reach) && note.get(Key::Schedule).is_empty()
}

/// Keeps the note that is most in use, or else the oldest, and trashes the others.
pub fn merge(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let idle = |note: &&Document| {
        let unscheduled = note.get(Key::Schedule).is_empty();
        (
            note.live_role() == Role::Off,
            unscheduled,
            note.status() != "pinned",
            note.status() == "superseded",
        )
    };
    let (mut proposal, mut leaving) = (Proposal::default(), Vec::new());
    let Some(kept) = notes.iter().min_by_key(idle) else { return Ok(proposal) };
    let (wording, mut merged_from) = (Wording::of(kept), kept.list(Key::MergedFrom));
    for other in notes.iter().filter(|note| note.name() != kept.name()) {
        let (likeness, title) = (wording.likeness(&Wording::of(other)), other.masked_title());
        // A chain of near duplicates can lead far, and a note may have been rewritten since.
        if likeness < ALIKE / 2 || !can_go(other, kept) {
            let key = if likeness < ALIKE / 2 { "remark-unlike" } else { "remark-in-use" };
            proposal.remark(t!(key, title = title, id = other.name()));
            continue;
        }
        proposal.remark(t!("remark-merged", title = title, id = other.name(), likeness = likeness));
        let into = proposal.edit(kept);
        absorb(into, other);
        into.set_tags(&[into.tags(), crate::workflow::labels::inherited(other)].concat())?;
        if other.mask().sensitive {
            into.set_flag(Key::Sensitive, true);
        }
        merged_from.push(other.name().to_owned());
        into.set_merged_from(&merged_from);
        proposal.edit(other).set_flag(Key::Deleted, true);
        leaving.push(other);
    }
    let names: Vec<&str> = leaving.iter().map(|note| note.name()).collect();
    let name = link_name(work.catalog, kept, &names);
    leaving.iter().try_for_each(|other| redirect(work, &mut proposal, other, &name, false))?;
    Ok(proposal)
}
