//! `tag`.

use super::{Notes, Out, batch, change};
use crate::error::Result;
use crate::ops::organise::{TagCount, tag_counts};
use crate::ops::{Change, Notebook};
use crate::secret::scrub;
use crate::{outbound, t, text};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List tags, each after its number of notes (the default)
    List,
    /// Put a tag on notes
    Add {
        /// The tag
        tag: String,
        #[command(flatten)]
        notes: Notes,
    },
    /// Take a tag off notes
    Remove {
        /// The tag
        tag: String,
        #[command(flatten)]
        notes: Notes,
    },
    /// Rename a tag in every note; old/x becomes new/x
    Rename {
        /// The tag
        old: String,
        /// Its new name; one that is in use merges the two
        new: String,
    },
    /// Make one tag of several, in every note
    Merge {
        /// The tags that go
        #[arg(required = true)]
        tags: Vec<String>,
        /// The tag that takes their place
        #[arg(long, value_name = "TAG")]
        into: String,
    },
    /// Take a tag, and those under it, off every note
    Delete {
        /// The tag
        tag: String,
    },
}

outbound! {
    struct Tags { count: usize, tags: Vec<TagCount> }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::List => list(notes, out),
        Command::Add { tag, notes: wanted } => {
            change(notes, &wanted.notes, Change { tag: vec![tag], ..Change::default() }, out)
        }
        Command::Remove { tag, notes: wanted } => {
            change(notes, &wanted.notes, Change { untag: vec![tag], ..Change::default() }, out)
        }
        Command::Rename { old, new } => {
            batch(notes, out, || notes.rename_tags(&[old], &new)).map(drop)
        }
        Command::Merge { tags, into } => {
            batch(notes, out, || notes.rename_tags(&tags, &into)).map(drop)
        }
        Command::Delete { tag } => batch(notes, out, || notes.delete_tag(&tag)).map(drop),
    }
}

fn list(notes: &Notebook, out: &Out) -> Result<()> {
    let mut tags = tag_counts(&notes.catalog()?);
    tags.sort_by(|a, b| a.tag.split('/').cmp(b.tag.split('/')));
    if out.json {
        return out.value(&Tags { count: tags.len(), tags });
    }
    if tags.is_empty() && out.is_terminal() {
        out.say(&t!("tags-none"));
    }
    let line = |it: &TagCount| scrub(format!("{}\t{}", it.notes, text::one_line(&it.tag)));
    tags.iter().try_for_each(|tag| out.line(&line(tag)))
}
