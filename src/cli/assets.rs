//! `assets add`, `assets list` and `assets prune`.

use std::path::{Path, PathBuf};

use super::Out;
use crate::error::Result;
use crate::ops::{AssetRow, NoteView, Notebook, StoredImage};
use crate::secret::{Masked, scrub};
use crate::{outbound, t, text};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Attach an image to the end of a note, shrinking it if it is large
    Add {
        /// An id, a unique id prefix or an exact title
        note: String,
        /// A PNG, JPEG, GIF or WebP file
        path: PathBuf,
    },
    /// List attached images, with their sizes and whether they are used (the default)
    List,
    /// List the images that no note, version or draft links to; remove them after a yes
    Prune,
}

outbound! {
    struct Added {
        note: NoteView,
        asset: StoredImage,
    }

    struct Assets {
        count: usize,
        assets: Vec<AssetRow>,
    }

    struct Pruned {
        count: usize,
        assets: Vec<AssetRow>,
        removed: usize,
    }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Add { note, path } => add(notes, &note, &path, out),
        Command::List => list(notes, out),
        Command::Prune => prune(notes, out),
    }
}

fn add(notes: &Notebook, wanted: &str, path: &Path, out: &Out) -> Result<()> {
    let (attached, edited) = notes.attach_to_note(notes.resolve_live(wanted)?.name(), path)?;
    out.say(&attached.message);
    if out.json {
        out.value(&Added { note: notes.show(&edited.note).note, asset: attached.asset })
    } else {
        out.line(&attached.asset.name)
    }
}

fn print(assets: &[AssetRow], out: &Out) -> Result<()> {
    assets.iter().try_for_each(|asset| {
        let state = match (asset.used, asset.recent) {
            (true, _) => t!("assets-used"),
            (false, true) => t!("assets-recent"),
            (false, false) => t!("assets-unused"),
        };
        let name = asset.name.map(text::one_line);
        out.line(&Masked::join([&name, &scrub(text::byte_size(asset.bytes)), &state], "\t"))
    })
}

fn list(notes: &Notebook, out: &Out) -> Result<()> {
    let assets = notes.assets()?;
    if out.json {
        return out.value(&Assets { count: assets.len(), assets });
    }
    if assets.is_empty() {
        out.say(&t!("assets-none"));
    }
    print(&assets, out)
}

fn prune(notes: &Notebook, out: &Out) -> Result<()> {
    let assets = notes.unused_assets()?;
    let (count, size) =
        (assets.len(), text::byte_size(assets.iter().map(|asset| asset.bytes).sum()));
    if !out.json {
        print(&assets, out)?;
    }
    let mut removed = 0;
    if count == 0 {
        out.say(&t!("assets-all-used"));
    } else if out.yes || !out.json && out.confirm(&t!("assets-ask", count = count, size = size)) {
        removed = notes.prune_assets(&assets)?;
        out.say(&t!("assets-removed", count = removed));
    } else {
        out.say(&t!("assets-previewed", count = count, size = size));
    }
    if out.json { out.value(&Pruned { count, assets, removed }) } else { Ok(()) }
}
