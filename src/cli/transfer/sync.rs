//! `sync`, its set-up and its conflicts.

use std::io::IsTerminal;

use clap::builder::TypedValueParser;

use super::{Out, show, watched};
use crate::error::{Kind, Result};
use crate::note::merge::Keep;
use crate::ops::Notebook;
use crate::ops::transfer::{Cause, SyncOptions};
use crate::secret::Masked;
use crate::{error, t};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Sync {
    #[command(subcommand)]
    command: Option<Command>,
    /// Fetch and show what would happen, and change neither side
    #[arg(long)]
    dry_run: bool,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Show or set the git repository to sync with
    #[command(alias = "init")]
    Remote {
        /// A URL or a path, as git takes it
        address: Option<String>,
        /// The branch [default: main]
        #[arg(long, requires = "address")]
        branch: Option<String>,
    },
    /// Forget the remote. No note is removed on either side
    Off,
    /// Let notes travel although they hold secrets
    Allow(Which),
    /// Hold notes with secrets back again
    Hold(Which),
    /// List the notes with conflicts, and the conflict copies of Syncthing or Dropbox
    Conflicts {
        /// Put each copy's text into its note, between markers
        #[arg(long)]
        merge: bool,
    },
    /// Settle all conflicts of a note, or of a conflict copy, the same way
    Resolve {
        /// An id, a unique id prefix or an exact title
        note: String,
        /// Which text stays
        #[arg(long, value_parser = sides())]
        keep: Keep,
    },
    /// Take back what the latest sync changed here
    Undo,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Which {
    /// An id, a unique id prefix or an exact title
    notes: Vec<String>,
    /// Every note, now and later
    #[arg(long)]
    all: bool,
}

fn sides() -> impl TypedValueParser<Value = Keep> {
    clap::builder::PossibleValuesParser::new(["mine", "theirs", "both"]).map(|side| match &*side {
        "mine" => Keep::Mine,
        "theirs" => Keep::Theirs,
        _ => Keep::Both,
    })
}

pub fn run(sync: Sync, notes: &Notebook, out: &Out) -> Result<()> {
    match sync.command {
        None => return now(sync.dry_run, notes, out),
        Some(Command::Undo) if !out.confirm(&t!("sync-undo-ask")) => {
            return Err(crate::error!(SyncUndoUnconfirmed));
        }
        Some(Command::Undo) => return super::undo(Cause::Sync, notes, out),
        Some(Command::Conflicts { merge }) => return conflicts(merge, notes, out),
        Some(Command::Resolve { note, keep }) => {
            let note = notes.resolve_conflicts(notes.resolve(&note, false)?.name(), keep)?;
            out.say(&t!("sync-resolved", id = note.name()));
            return if out.json { out.value(&notes.show(&note)) } else { Ok(()) };
        }
        Some(Command::Off) => return notes.disconnect().map(|()| out.say(&t!("sync-is-off"))),
        Some(Command::Remote { address: None, .. }) => {}
        Some(Command::Remote { address: Some(address), branch }) => {
            notes.set_remote(&address, branch.as_deref())?;
            out.say(&t!("sync-hint-run"));
        }
        Some(Command::Allow(which)) => allow(&which, true, notes)?,
        Some(Command::Hold(which)) => allow(&which, false, notes)?,
    }
    let remote = notes.remote()?.ok_or_else(|| error!(NoRemote))?;
    if out.json { out.value(&remote) } else { out.line(&remote.described()) }
}

fn allow(which: &Which, allow: bool, notes: &Notebook) -> Result<()> {
    notes.allow_secrets(&notes.names(&which.notes, false)?, allow)
}

fn now(dry_run: bool, notes: &Notebook, out: &Out) -> Result<()> {
    let options =
        SyncOptions { dry_run, may_ask: std::io::stdin().is_terminal(), remove_many: out.yes };
    let (report, _) = match watched(|watcher| notes.sync(options, watcher)) {
        Err(many) if many.kind == Kind::SyncRemovesMany && out.confirm(&many.message()) => {
            watched(|watcher| notes.sync(SyncOptions { remove_many: true, ..options }, watcher))
        }
        other => other,
    }?;
    // With `--json`, the failure is the one value on stdout.
    if !out.json || report.push_error.is_none() {
        show(&report, &report.summary(), out)?;
    } else {
        out.say(&Masked::join(&super::lines(&report.summary()), "\n"));
    }
    let hints = [(&report.conflicts, "sync-hint-conflicts"), (&report.held_back, "sync-hint-held")];
    hints.iter().filter(|(rows, _)| !rows.is_empty()).for_each(|(_, hint)| out.say(&t!(hint)));
    report.push_error.map_or(Ok(()), |cause| Err(error!(NotPushed, cause = cause)))
}

fn conflicts(merge: bool, notes: &Notebook, out: &Out) -> Result<()> {
    if merge {
        notes.merge_copies(&notes.catalog()?)?;
    }
    let catalog = notes.catalog()?;
    let found = watched(|watcher| notes.conflicts(&catalog, watcher));
    let none = found.notes.is_empty() && found.copies.is_empty();
    out.say(&t!(if none { "sync-no-conflicts" } else { "sync-hint-conflicts" }));
    if out.json {
        return out.value(&found);
    }
    found.notes.iter().chain(&found.copies).try_for_each(|row| {
        let parts = [&row.id, &Some(row.title.map(crate::text::one_line)), &row.detail];
        out.line(&Masked::join(parts.into_iter().flatten(), "\t"))
    })
}
