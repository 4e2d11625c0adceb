//! Tags across the whole store. An old note's topic counts as one.

use foldhash::HashMap;

use super::Done;
use super::batch::Batch;
use crate::error::Result;
use crate::note::tags::{bare, under};
use crate::ops::{Catalog, Entry, Flag, Notebook};
use crate::secret::{Masked, scrub};
use crate::{error, outbound, t};

outbound! {
    pub struct TagCount {
        pub tag: Masked,
        pub notes: usize,
    }
}

/// The tags of the notes outside the trash, the most used first. Colours are left out.
pub fn tag_counts(catalog: &Catalog) -> Vec<TagCount> {
    let mut counts: HashMap<&str, usize> = HashMap::default();
    let live = catalog.notes().filter(|entry| !entry.is(Flag::Trashed));
    live.flat_map(Entry::labels).for_each(|tag| *counts.entry(tag).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|&(tag, notes)| (!notes, tag));
    counts.into_iter().map(|(tag, notes)| TagCount { tag: scrub(tag), notes }).collect()
}

impl Notebook {
    /// Renames tags, and those under them. If `to` is in use, that merges them.
    pub fn rename_tags(&self, from: &[String], to: &str) -> Result<Done> {
        let to = bare(to).trim_end_matches('/');
        if to.is_empty() {
            return Err(error!(BadTag, tag = to));
        }
        crate::ops::body::refuse_placeholders(crate::secret::Raw::new(to))?;
        self.retag(from, Some(to))
    }

    /// Takes a tag, and those under it, off every note.
    pub fn delete_tag(&self, tag: &str) -> Result<Done> {
        self.retag(&[tag.to_owned()], None)
    }

    /// Notes in the trash change too, so that they fit in when they come back.
    fn retag(&self, from: &[String], to: Option<&str>) -> Result<Done> {
        let from: Vec<&str> = from.iter().map(|tag| bare(tag)).collect();
        let having = |catalog: &Catalog| {
            let mut names = Vec::new();
            for top in &from {
                let has = |entry: &&Entry| entry.tags().any(|tag| under(tag, top).is_some());
                let known = names.len();
                names.extend(catalog.notes().filter(has).map(|entry| entry.name().to_owned()));
                if names.len() == known {
                    return Err(error!(NoTag, tag = top));
                }
            }
            Ok(names)
        };
        let (lock, catalog) = (self.lock()?, self.catalog()?);
        let merges = catalog.notes().any(|entry| entry.tags().any(|tag| Some(tag) == to));
        let changes = self.stage_many(&having(&catalog)?, None, |note| {
            let new = |tag: String| {
                // A tag is named as it is shown, which is masked.
                let whole = from.contains(&&*note.mask().value(&tag)).then_some("");
                match whole.or_else(|| from.iter().find_map(|top| under(&tag, top))) {
                    Some(rest) => to.map(|to| format!("{to}{rest}")),
                    None => Some(tag),
                }
            };
            let tags: Vec<String> = note.tags().into_iter().filter_map(new).collect();
            note.set_tags(&tags)
        })?;
        let old = from.join(" #");
        self.run_batch(&lock, Batch::of(changes), |count| match to {
            Some(to) if merges => t!("tag-merged", tag = old, to = to, count = count),
            Some(to) => t!("tag-renamed", tag = old, to = to, count = count),
            None => t!("tag-deleted", tag = old, count = count),
        })
    }
}
