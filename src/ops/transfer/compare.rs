//! Tells whether an incoming note is one that the store has, and what it would mean for agents.

use foldhash::HashMap;

use crate::exchange::Row;
use crate::exchange::write::Target;
use crate::note::exposure::{Reason, reasons};
use crate::note::links::{Target as Leads, links};
use crate::note::merge::has_conflict;
use crate::note::merge::keys::agree;
use crate::note::mounts::{INDEX_TITLE, mounts};
use crate::note::{Document, Key, Role};
use crate::ops::{Catalog, Notebook, resolve_links};
use crate::secret::Masked;
use crate::t;

fn wiki_links(note: &Document) -> impl Iterator<Item = String> {
    let all = if note.may_link() { links(note.body()) } else { Vec::new() };
    all.into_iter().filter_map(|link| match link.target {
        Leads::Wiki(inner) => Some(inner),
        _ => None,
    })
}

/// Where the wiki links of these notes lead, by what stands between their brackets.
pub(super) fn targets(catalog: &Catalog, notes: &[&Document]) -> HashMap<String, Target> {
    let found = crate::store::parallel::filter_map(
        notes,
        || (),
        |(), it| Some(Vec::from_iter(wiki_links(it))),
    );
    // An alias is looked up too, to tell whether it only names the note again.
    let with_alias =
        found.iter().flatten().flat_map(|it| [Some(&**it), it.split_once('|').map(|it| it.1)]);
    let distinct: foldhash::HashSet<&str> = with_alias.flatten().collect();
    let distinct = Vec::from_iter(distinct);
    let resolved = distinct.iter().zip(resolve_links(catalog, &distinct));
    resolved
        .filter_map(|(inner, to)| {
            let to = to?;
            let (id, name) = (to.entry.name().to_owned(), to.name.to_owned());
            Some((inner.to_string(), Target { id, name, heading: to.heading.map(String::from) }))
        })
        .collect()
}

/// Whether two headers differ in nothing that a user set. `undated`: nor in when it was made.
pub(super) fn same_header(a: &Document, b: &Document, undated: bool) -> bool {
    let ignored = [Key::UpdatedAt, Key::InjectEver, Key::CreatedAt];
    agree(a, b, &ignored[..2 + usize::from(undated)])
}

pub(super) fn is_index(note: &Document) -> bool {
    note.title() == INDEX_TITLE.into() && !note.flag(Key::Deleted)
}

impl Notebook {
    /// What a change means for agents, if anything. `after` is `None` for a note that is removed.
    pub(super) fn effect_on_agents(
        &self,
        before: Option<&Document>,
        after: Option<&Document>,
    ) -> Option<Row> {
        let note = after.or(before)?;
        let [was, is] = [before, after].map(|it| it.map_or(Role::Off, Document::live_role));
        let lines = |note: Option<&Document>| {
            let lines = note.filter(|note| is_index(note)).into_iter().flat_map(mounts);
            lines.map(|mount| (mount.id.to_owned(), mount.when())).collect::<Vec<_>>()
        };
        let armed =
            |note: &Document| crate::schedule::Schedule::of(note).is_some_and(|it| it.is_on());
        let scope = self.describe_scope(&note.scope());
        let mut effects = Vec::new();
        effects.extend(match (was, is) {
            (Role::Off, Role::Off) => None,
            (_, Role::Off) => Some(t!("transfer-effect-ends")),
            (_, Role::Convention) => Some(t!("transfer-effect-convention", scope = scope)),
            (_, Role::Reference) => Some(t!("transfer-effect-reference", scope = scope)),
        });
        let undecided = is == Role::Convention && has_conflict(note.body());
        effects.extend(undecided.then(|| t!("transfer-effect-conflict")));
        effects.extend((lines(before) != lines(after)).then(|| t!("transfer-effect-index")));
        // A schedule's own progress is no news.
        let sends_other_text = before.is_none_or(|it| !armed(it) || it.body() != note.body());
        effects.extend(
            (after.is_some_and(armed) && sends_other_text).then(|| t!("transfer-effect-schedule")),
        );
        let unmasks = before.is_some() && reasons(before, note, None).contains(&Reason::Masking);
        effects.extend(unmasks.then(|| t!("transfer-effect-unmasks")));
        (!effects.is_empty()).then(|| Row::note(note).because(Masked::join(&effects, "; ")))
    }
}
