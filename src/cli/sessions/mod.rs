//! Commands for sessions, quotes and the status note.

mod list;
mod quotes;
mod transcript;

pub use quotes::{Quoting, capture_quote};

use super::Out;
use super::notes::{text_or_stdin, written};
use crate::error::Result;
use crate::ops::sessions::{SessionRow, Status};
use crate::ops::{Notebook, Origin};
use crate::secret::Raw;
use crate::{error, outbound};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List DSH sessions by workspace, most recent first
    Sessions,
    /// Show or pick the session that this project follows, and count its notes
    Follow {
        /// A session's id, the start of one, or its exact title
        session: Option<String>,
        /// Go back to following the latest session here
        #[arg(long, conflicts_with = "session")]
        latest: bool,
    },
    /// Print a session's conversation, with secrets masked
    Transcript(transcript::Wanted),
    /// Put a note and its quote, masked, on the clipboard or into a tmux pane
    Send(quotes::Sending),
    /// Print or replace this project's status note
    Status {
        /// The new status; - for standard input
        text: Option<String>,
        /// Empty it
        #[arg(long, conflicts_with = "text")]
        clear: bool,
    },
}

outbound! {
    struct Current {
        status: Option<Status>,
    }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Sessions => list::sessions(notes, out),
        Command::Follow { session, latest } => list::follow(notes, session.as_deref(), latest, out),
        Command::Transcript(wanted) => transcript::run(notes, wanted, out),
        Command::Send(sending) => quotes::send(notes, sending, out),
        Command::Status { text, clear } => status(notes, text, clear, out),
    }
}

fn status(notes: &Notebook, text: Option<String>, clear: bool, out: &Out) -> Result<()> {
    let dir = Origin::here()?.dir;
    if text.is_some() || clear {
        let text = if clear { Raw::default() } else { text_or_stdin(text, out)? };
        // A failed pipe is empty too.
        if text.is_blank() && !clear {
            return Err(error!(Empty));
        }
        return written(notes, &notes.set_status(&dir, text.borrowed())?.note, out);
    }
    match notes.status(&dir)? {
        status if out.json => out.value(&Current { status })?,
        Some(status) => out.line(&status.labelled())?,
        None => out.say(&error!(NoStatus).message()),
    }
    Ok(())
}

/// The session that was named, or else the one whose shell this is, or else the followed one.
fn session_here(
    notes: &Notebook,
    wanted: Option<&str>,
    origin: &Origin,
) -> Result<Option<SessionRow>> {
    match (wanted, &origin.session) {
        // An archived session is not listed, but its full id still names it.
        (Some(wanted), _) => (notes.find_session(wanted).map(Some))
            .or_else(|unknown| notes.session(wanted)?.map(Some).ok_or(unknown)),
        (None, Some(own)) => notes.session(own),
        (None, None) => notes.followed_session(&origin.dir),
    }
}
